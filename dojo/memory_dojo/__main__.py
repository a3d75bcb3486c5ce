"""`python -m memory_dojo` is `kata`, for when pip's scripts are not on the PATH."""

from memory_dojo.cli import main

main()
