"""Kata 16's races: no memory is lost, and none that was deleted comes back."""

from collections import Counter
from collections.abc import Iterator

from memory_properties.models.memories import Hit
from memory_properties.races import OPEN, Op, Race, call


def hidden(id: str) -> str:
    return "<an id>"


def texts_of(hits: list[Hit]) -> list[str]:
    """Ids differ from run to run, and so may the order of near ties."""
    uses = Counter(id for id, _ in hits)
    return sorted(text if uses[id] == 1 else f"{text} <with a shared id>" for id, text in hits)


def best_for(query: str) -> Op:
    return call.search("ann", query, 1).then(texts_of)


OLD = call.add("ann", "tea", {})
ADD, ADD_OTHER = (call.add("ann", text, {}).then(hidden) for text in ("jam", "rum"))
ADD_BOBS = call.add("bob", "pie", {}).then(hidden)
UPDATE, DELETE, FORGET = call.update(OLD, "ale"), call.delete(OLD), call.forget("ann")
SEARCH, SEARCH_BOBS = (call.search(it, "tea", 5).then(texts_of) for it in ("ann", "bob"))


def races() -> Iterator[Race]:
    yield Race(ADD, ADD_OTHER, after=SEARCH, both_ways=False)
    for a, b in ((UPDATE, DELETE), (UPDATE, FORGET), (DELETE, DELETE), (ADD, DELETE)):
        yield Race(a, b, before=OLD, after=SEARCH, preemptions=1)
    for add in (ADD, ADD_BOBS):
        yield Race(FORGET, add, before=OLD, after=[SEARCH, SEARCH_BOBS], preemptions=1)
    for write in (ADD, UPDATE, DELETE):
        yield Race(write, SEARCH, before=OLD, after=SEARCH, preemptions=1)
    for read, write in ((SEARCH, FORGET), (best_for("tea"), DELETE)):
        yield Race(write, read, before=[OLD, ADD], after=SEARCH, preemptions=1)
    # "rum" is more like "ale" than "jam" is, so the best match shows which vector has stayed.
    other, ranking = call.update(OLD, "jam"), [SEARCH, best_for("ale")]
    yield Race(UPDATE, other, before=[OLD, ADD_OTHER], after=ranking, preemptions=1)
    yield Race([OPEN, ADD], [OPEN, ADD_OTHER], after=SEARCH, both_ways=False)
    yield Race(OPEN, ADD, before=OLD, after=SEARCH, preemptions=1)
