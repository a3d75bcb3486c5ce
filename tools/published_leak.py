"""Show that the SqliteStore example finds LangGraph's published leak, or that the leak is gone."""

import argparse
import runpy
from importlib.metadata import version
from pathlib import Path

from memory_properties import key_scoping

EXAMPLES = Path(__file__).parents[1] / "examples"
LAW = "owners_never_see_each_other"


def leaks_without_the_suite() -> bool:
    try:
        runpy.run_path(str(EXAMPLES / "reproductions" / "sqlite_store_leak.py"))
    except AssertionError:
        return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("expected", choices=["found", "gone"], help="found in 3.1.0, gone since")
    parser.add_argument("--seeds", type=int, default=1, help="how many seeds it must hold with")
    args = parser.parse_args()
    leaks = args.expected == "found"
    release = f"langgraph-checkpoint-sqlite {version('langgraph-checkpoint-sqlite')}"
    example = runpy.run_path(str(EXAMPLES / "test_langgraph_sqlite_store_scoping.py"))
    if leaks_without_the_suite() != leaks:
        raise SystemExit(
            f"{release} is the wrong release: it {'has no' if leaks else 'has the'} leak."
        )
    for seed in range(args.seeds):
        rejects = (example["InvalidNamespaceError"],)
        report = key_scoping.check(example["Memories"], rejects=rejects, profile="quick", seed=seed)
        result = report[LAW]
        print(f"{release}, seed {seed}\n{result}")
        if result.verdict != ("fail" if leaks else "pass") or (
            leaks and "a12" not in result.detail
        ):
            raise SystemExit(f"The leak from a12 to a1 should be {args.expected}.")


if __name__ == "__main__":
    main()
