"""`kata drill`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from memory_dojo.display import remark, say
from memory_dojo.drill.scenario import KeyedBy, Policy, Returning, Scenario

MOST_DAYS = 1_000_000
STYLES = {"good": "bold green", "bad": "bold red", "neutral": "bold yellow"}


def drill(
    policy: Annotated[
        Policy, typer.Option(case_sensitive=False, help="When things are written for good.")
    ] = Scenario.policy,
    approve: Annotated[
        bool, typer.Option("--approve", help="Say yes when asked. Matters only with ask.")
    ] = Scenario.approve,
    keyed_by: Annotated[
        KeyedBy, typer.Option(case_sensitive=False, help="What memory is filed under.")
    ] = Scenario.keyed_by,
    returning: Annotated[
        Returning, typer.Option(case_sensitive=False, help="Who starts the second session.")
    ] = Scenario.returning,
    days: Annotated[
        int, typer.Option(min=0, max=MOST_DAYS, metavar="N", help="Days between the sessions.")
    ] = Scenario.days,
    retention: Annotated[
        int, typer.Option(min=1, max=MOST_DAYS, metavar="N", help="Days that an item is kept.")
    ] = Scenario.retention,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page that plays the drill.")
    ] = None,
) -> None:
    """Simulate two sessions on a shared tablet, and see what is remembered, and for whom."""
    from memory_dojo.drill.page import write_page
    from memory_dojo.drill.simulation import VERDICTS, simulate

    scenario = Scenario(policy, approve, keyed_by, returning, days, retention)
    if html is not None:
        write_page(html, scenario)
        remark(f"Wrote {html}. Open it in a browser.", "green")
    outcome = simulate(scenario).to_dict(days=_period(days), retention=_period(retention))
    if as_json:
        print(json.dumps(outcome))
    elif html is None:
        for number, event in enumerate(outcome["events"][:-1], 1):
            say(f"{number:2}. {event['text']}", "red" if event["kind"] in ("write", "leak") else "")
        tone, lesson = VERDICTS[outcome["verdict"]]
        say(f"\n{outcome['verdict']}", STYLES[tone])
        say(f"{lesson}\nItems written: {outcome['stored']}. Recalled: {outcome['recalled']}.")
        say("Change the story with --policy, --approve, --keyed-by, --returning or --days.", "dim")


def _period(days: int) -> str:
    return f"{days} day{'s' * (days != 1)}"
