"""`kata debug`: a failure as a script that runs."""
