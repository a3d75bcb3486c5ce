"""A failure as code that runs its schedule again, for `kata debug`."""

import json
from collections.abc import Iterable

from memory_properties._base.display import CODE
from memory_properties._engine.scribe import Scribe
from memory_properties.races.arena import Arena
from memory_properties.races.calls import OPEN, REOPEN, Op, Race, Turn
from memory_properties.races.referee import Failure
from memory_properties.races.table import answer_names

IMPORTS = "from memory_properties.races import OPEN, REOPEN, Race, Turn, call, race_test"


def as_code(failure: Failure, arena: Arena, protocol: type, model: object) -> str:
    """A line of a transcript, in the form that `_engine/scribe.py` describes."""
    scribe, race, names = Scribe(protocol), failure.run.race, answer_names(failure)

    def spelt_out(op: Op) -> str:
        if not isinstance(op.method, str):
            return scribe.literal(op.method)
        args = [one(it) if isinstance(it, Op) else scribe.literal(it) for it in op.args]
        view = f".then({scribe.literal(op.view)})" if op.view else ""
        caught = f".catching(*{scribe.literal(op.caught)})" if op.caught else ""
        return f"call.{op.method}({', '.join(args)}){view}{caught}"

    def one(op: Op | Turn) -> str:
        if isinstance(op, Turn):
            return one(op.op) if op.actor == "A" else f'Turn("B", {one(op.op)})'
        return str({OPEN: "OPEN", REOPEN: "REOPEN", **names}.get(op) or spelt_out(op))

    def listed(ops: Iterable[Op | Turn]) -> str:
        return f"[{', '.join(map(one, ops))}]"

    changed = [
        it for it in ("may_raise", "linger", "may_wait") if vars(race)[it] != vars(Race())[it]
    ]
    arguments = ", ".join(["directory", *map(scribe.literal, arena.target.args)])
    lines = [
        *(f"{name} = {spelt_out(op)}" for op, name in names.items()),
        "race = Race(",
        f"    before={listed(race.before)},",
        *(f"    {name.lower()}={listed(ops)}," for name, ops in race.calls.items()),
        f"    after={listed(race.after)},",
        *(f"    {name}={scribe.literal(vars(race)[name])}," for name in changed),
        ")\n\n",
        "def open_store(directory):",
        f"    return kata.{protocol.__name__}({arguments})\n\n",
        'if __name__ == "__main__":',
        "    race_test(",
        "        open_store,",
        "        race,",
        f"        concurrency={arena.setting!r},",
        f"        model={scribe.literal(model)},",
        "        # Without this line, every schedule is tried.",
        f"        schedule={[*failure.run.schedule]},",
        "    )",
    ]
    return CODE + json.dumps({"race": "\n".join(lines), "once": [IMPORTS, *scribe.imports]})
