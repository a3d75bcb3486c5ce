"""The subcommands. Each imports what is heavy only as it runs, so that `kata --help` is quick."""
