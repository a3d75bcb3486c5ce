"""One module for each subcommand. Imports here stay light, so that `kata --help` is quick."""
