"""The races that the option `concurrency` adds to a kata whose contract does not promise it.

The kata's other laws hold the store to its model, one call at a time. These hold it to what it does
one call at a time, so a known gap or a fault that needs no race is not reported twice.
"""
