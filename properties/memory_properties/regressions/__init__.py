"""Each kata's armour: what its laws are also run with, kept out of the lesson to keep that short.

A script here makes its law's claims through the steps of the kata's machine. Those compare every
answer with the model, and know how to go round a team's known gaps. The scripts run in every
profile, and a failure is reported under the name of the law.
"""
