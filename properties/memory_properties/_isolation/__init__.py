"""Keeping a store away from what is not its own: files, other threads, the machine's memory."""
