"""Starts `kata`. It is also `python -m memory_dojo`, for when pip's scripts are not on the PATH."""

import gc
import sys
from contextlib import closing

from memory_dojo.checking.standby import ANY_KATA, HEAD_START


def main() -> None:
    with closing(HEAD_START):
        if sys.argv[1:2] == ["check"]:
            HEAD_START.prepare(ANY_KATA)  # It imports Hypothesis while we import the command.
        from memory_dojo import cli

        gc.freeze()  # Or the last collection, on exit, goes through all that was imported.
        cli.main()


if __name__ == "__main__":
    main()
