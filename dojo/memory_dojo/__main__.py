"""Starts `kata`. It is also `python -m memory_dojo`, for when pip's scripts are not on the PATH."""

import sys
from contextlib import closing

from memory_dojo.checking.standby import ANY_KATA, HEAD_START


def main() -> None:
    with closing(HEAD_START):
        if sys.argv[1:2] == ["check"]:
            HEAD_START.prepare(ANY_KATA)  # It imports Hypothesis while we import the command.
        from memory_dojo import cli

        cli.main()


if __name__ == "__main__":
    main()
