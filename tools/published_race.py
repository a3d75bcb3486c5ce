"""Show that the compaction example finds OpenAI Agents' published races, or that they are gone."""

import argparse
import re
import runpy
from importlib.metadata import version
from pathlib import Path

from memory_properties.races import RaceFailure

EXAMPLE = Path(__file__).parents[1] / "examples" / "test_openai_agents_compaction_races.py"
TESTS = [
    "test_a_message_that_comes_meanwhile_is_kept",
    "test_a_conversation_that_is_cleared_meanwhile_stays_empty",
]
#: Both races leave the summary of the old message, as if the other call had not been made.
STALE_SUMMARY = re.compile(r"""got +\["summary of \['old'\]"\]""")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("expected", choices=["found", "gone"], help="found in 0.20.0, gone in 0.28")
    expected = parser.parse_args().expected
    example = runpy.run_path(str(EXAMPLE))
    for test in TESTS:
        print(f"openai-agents {version('openai-agents')}, {test}")
        try:
            example[test]()
        except RaceFailure as failure:
            print(f"{failure}\n")
            outcome = "found" if STALE_SUMMARY.search(str(failure)) else "another race"
        else:
            print("No schedule fails.\n")
            outcome = "gone"
        if outcome != expected:
            raise SystemExit(f"The published race should be {expected}, but this is {outcome}.")


if __name__ == "__main__":
    main()
