"""Properties that judge how a store remembers, forgets and survives a crash."""
