"""What the dojo remembers of a learner. docs/dojo.md gives the format and the policy."""
