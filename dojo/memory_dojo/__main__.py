"""Starts `kata`. It is also `python -m memory_dojo`, for when pip's scripts are not on the PATH."""

import gc
import sys
from contextlib import closing

from memory_dojo.catalog import Exercise, find_kata
from memory_dojo.checking.standby import ANY_KATA, HEAD_START
from memory_properties import UsageError


def main() -> None:
    with closing(HEAD_START):
        if sys.argv[1:2] == ["check"]:
            HEAD_START.prepare(_likely_kata())  # It imports the suite while we import the command.
        from memory_dojo import cli

        gc.freeze()  # Or the last collection, on exit, goes through all that was imported.
        cli.main()


def _likely_kata() -> str:
    try:
        kata = find_kata(sys.argv[2])
    except (IndexError, UsageError):  # The command line has yet to be read properly.
        return ANY_KATA
    return ANY_KATA if isinstance(kata, Exercise) else kata.name


if __name__ == "__main__":
    main()
