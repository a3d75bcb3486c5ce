"""Kata 16: a search finds the owner's most similar memories, and what is deleted leaves no trace.

No model is needed: `vectors.embed` makes a vector from a hash of the text. So a law can work out
how similar any two texts are, and can look for a deleted text's vector in the store's files.
"""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Protocol

from hypothesis import strategies as st

from memory_properties.authoring import (
    Suite,
    accepts,
    expect_error,
    expect_gone,
    expect_refusal,
    expect_vectors_gone,
    pin,
    reopen,
    same,
)
from memory_properties.canaries import marker
from memory_properties.models.memories import TOLERANCE, Hit, Tags
from memory_properties.models.searching import SIMILAR_IDS, TAG_VALUES, Searching, remember
from memory_properties.strategies import LONGEST_ID, id_crowds, texts
from memory_properties.vectors import similarity

__all__ = ["SearchableMemory", "check", "suite", "tests"]


class SearchableMemory(Protocol):
    def __init__(self, directory: Path, embed: Callable[[str], list[float]]) -> None: ...
    def add(self, owner: str, text: str, tags: Tags) -> str: ...
    def update(self, id: str, text: str) -> None: ...
    def delete(self, id: str) -> None: ...
    def forget(self, owner: str) -> None: ...
    def search(
        self, owner: str, query: str, limit: int, where: Tags | None = None
    ) -> list[Hit]: ...


#: Names that a store might use for a field of its own.
FIELDS = ["owner", "user_id", "user", "id", "text", "data", "vector", "tags", "_owner", "deleted"]

some_texts = texts.filter(bool)
tag_values = st.sampled_from(TAG_VALUES)

suite = Suite(
    "search_index",
    SearchableMemory,
    Searching,
    needs=["add", "search"],
    regressions="memory_properties.regressions.search_index",
)


@suite.law()
def finds_what_was_added(store: SearchableMemory) -> None:
    """`search` gives (id, text) pairs: `limit` of them, or all if there are fewer."""
    assert store.search("ann", "tea", 5) == []
    id = store.add("ann", "tea", {})
    assert store.search("ann", "tea", 5) == [(id, "tea")]


@suite.law(count=st.integers(2, 9), query=st.integers(0, 9).map("t{}".format))
@pin(count=2, query="t1")  # Nothing is as similar to a text as that text.
def the_most_similar_come_first(store: SearchableMemory, count: int, query: str) -> None:
    """No result is more than 0.001 less similar to the query than a later or an omitted one.

    A larger cosine is closer, but a larger distance is further away.
    """
    for number in range(count):
        store.add("ann", f"t{number}", {})
    scores = [similarity(query, text) for _, text in store.search("ann", query, count)]
    for score, later in pairwise(scores):
        assert score >= later - TOLERANCE, f"similarity {score:.3f} comes before {later:.3f}"


@suite.law()
def survives_reopening(store: SearchableMemory) -> None:
    """A new instance on the same directory finds the same memories, under the same ids."""
    id = store.add("ann", "tea", {})
    reopen(store)
    assert store.search("ann", "tea", 5) == [(id, "tea")]


@suite.law(about="ids", owners=id_crowds)
@pin(owners=["ann", "bob"])
@pin(owners=["ann", "Ann", "ann ", "*"])  # To some stores, "*" means anyone.
def owners_never_see_each_other(store: SearchableMemory, owners: list[str]) -> None:
    """No owner finds another's memories, however alike their names are."""
    ids = [store.add(owner, "tea", {}) for owner in owners]
    for owner, id in zip(owners, ids, strict=True):
        assert store.search(owner, "tea", len(owners)) == [(id, "tea")]


@suite.law()
def where_matches_every_pair(store: SearchableMemory) -> None:
    """A memory matches if its tags hold every pair in `where`. One that lacks the tag does not."""
    both = store.add("ann", "tea", {"t": "a", "u": "b"})
    store.add("ann", "jam", {"t": "a"})
    assert store.search("ann", "tea", 5, {"t": "a", "u": "b"}) == [(both, "tea")]


@suite.law(tagged=tag_values, wanted=tag_values)
@pin(tagged=1, wanted=True)  # Equal, to Python and to SQLite.
@pin(tagged="a", wanted=0)  # `if value:` drops the condition.
def tag_values_are_compared_exactly(
    store: SearchableMemory, tagged: str | int, wanted: str | int
) -> None:
    """`True`, `1` and `"1"` are three different tag values, and `0` and `""` are values too."""
    id = store.add("ann", "tea", {"t": tagged})
    assert store.search("ann", "tea", 5, {"t": wanted}) == [(id, "tea")] * same(tagged, wanted)


@suite.law()
@pin(others=1)
@pin(others=520)  # To fetch ten times the limit, and then filter, only puts the problem off.
def filters_apply_before_the_limit(m: Searching, others: int) -> None:
    """The owner and `where` apply first and the limit last, among hundreds of memories."""
    least, *better = sorted(
        map("t{}".format, range(others + 1)), key=lambda it: similarity("q", it)
    )
    m.add("ann", least, {"t": "a"})
    for text in better:
        m.add("ann", text, {"t": "b"})
    m.add("bob", least, {"t": "b"})
    m.search("bob", "q", 1)  # A step of the machine compares the answer with the model's.
    m.search("bob", "q", 1, {"t": "b"})
    m.search("ann", "q", 1, {"t": "a"})


@suite.law()
def each_add_makes_a_new_memory(store: SearchableMemory) -> None:
    """Each `add` gives an id that this directory has never given out, also for an equal text.

    A count of the memories goes down again, and so does the highest id.
    """
    first = store.add("ann", "tea", {})
    assert store.add("ann", "tea", {}) != first, "that id has been given out before"


@suite.law(needs=["update"])
def update_replaces_only_the_text(store: SearchableMemory) -> None:
    """`update` keeps the id, owner and tags, and the memory then ranks by its new text alone."""
    id, _ = store.add("ann", "tea", {"t": "a"}), store.add("ann", "jam", {"t": "a"})
    store.update(id, "rum")
    assert store.search("ann", "rum", 1, {"t": "a"}) == [(id, "rum")]


@suite.law(needs=["delete"])
def deleted_memories_are_never_found(store: SearchableMemory) -> None:
    """What was deleted is never found again, and takes no other memory's place in a search."""
    id = store.add("ann", "tea", {})
    store.delete(id)
    assert store.search("ann", "tea", 5) == []


@suite.law(needs=["forget"], owners=id_crowds)
@pin(owners=["ann", "bob"])
def forget_removes_only_its_owner(store: SearchableMemory, owners: list[str]) -> None:
    """`forget` removes all of one owner's memories for good, and nobody else's."""
    ids = [store.add(owner, "tea", {}) for owner in owners[:5]]
    store.forget(owners[0])
    for owner, id in zip(owners, ids, strict=False):
        assert store.search(owner, "tea", 5) == [(id, "tea")] * (owner != owners[0])


@suite.law(needs=["delete"], name=some_texts)
@pin(name="unknown")
def deleting_nothing_is_fine(store: SearchableMemory, name: str) -> None:
    """Deleting an unknown or a deleted id, or forgetting an unknown owner, does nothing."""
    store.delete(name)
    id = store.add("ann", "tea", {})
    assert store.search("ann", "tea", 5) == [(id, "tea")]


@suite.law(needs=["update"], id=texts)
@pin(id="unknown")
def updating_a_missing_memory_creates_nothing(store: SearchableMemory, id: str) -> None:
    """For an unknown id or a deleted one, `update` raises an error and changes nothing."""
    expect_error(lambda: store.update(id, "tea"))
    assert store.search("ann", "tea", 5) == []


@suite.law(needs=["delete"])
@pin(changes=[*range(SIMILAR_IDS)])
def ids_are_compared_exactly(m: Searching, changes: list[int]) -> None:
    """An id that only looks like one of the store's own is unknown, and reaches no memory.

    Is the id made into a number, or matched by a prefix or a pattern?
    """
    m.add("ann", "tea")
    for change in changes:
        m.use_a_similar_id(0, change)


@suite.law(name=st.sampled_from(FIELDS))
@pin(name="owner")
def tags_cannot_change_the_owner(store: SearchableMemory, name: str) -> None:
    """Whatever a tag is called or holds, in `add` or in `where`, it leads to no other owner.

    Do tags and the owner share one dict?
    """
    accepts(lambda: store.add("ann", "tea", {name: "bob"}))
    assert store.search("bob", "tea", 5) == []


@suite.law(about="both", text=some_texts)
@pin(text="a\nb")  # Two records, to a store that keeps one on each line.
def any_text_survives(store: SearchableMemory, text: str) -> None:
    """Any text but the empty one can be an owner, a memory or a query."""
    id = store.add(text[:LONGEST_ID], text, {})
    reopen(store)
    assert store.search(text[:LONGEST_ID], text, 5) == [(id, text)]


@suite.law()
def a_failed_embedding_changes_nothing(m: Searching) -> None:
    """If `embed` raises, that error propagates and nothing changes.

    Is anything written or removed before the vector is in hand?
    """
    m.add("ann", "tea")
    for method in ("add", "update", "search"):
        m.fail_to_embed(method, 0, RuntimeError)
        m.assert_matches_model()
    m.reopen()


@suite.law()
def embeds_only_what_it_must(m: Searching) -> None:
    """`search` calls `embed` at most once, and opening never does.

    A real embedding costs time and money, so keep each vector with its text.
    """
    m.add("ann", "tea")
    m.search("ann", "q", 1)
    m.reopen()
    m.search("ann", "q", 1)


@suite.law(needs=["delete"])
def old_text_is_erased(store: SearchableMemory) -> None:
    """When `update`, `delete` or `forget` returns, no file's name or bytes hold the old text.

    Histories, caches, free pages and write-ahead logs all count.
    """
    store.add("bob", "tea", {})  # Another owner stays, so the files cannot simply be removed.
    store.delete(store.add("ann", marker(0), {}))
    expect_gone(store, marker(0), stored_by=remember)


@suite.law(needs=["delete"])
def old_vectors_are_erased(store: SearchableMemory) -> None:
    """When `update`, `delete` or `forget` returns, no file holds the old text's vector.

    Text can be recovered from its embedding. Does your index only mark an entry as deleted?
    """
    store.add("bob", "tea", {})
    store.delete(store.add("ann", marker(0), {}))
    expect_vectors_gone(store, marker(0), stored_by=remember)


@suite.convention(name=st.sampled_from(FIELDS) | some_texts)
@pin(name="a.b")  # A path into the tags, to some query languages.
def any_text_can_name_a_tag(store: SearchableMemory, name: str) -> None:
    """Any text but the empty one can name a tag, even one that the store uses for itself."""
    id, _ = store.add("ann", "tea", {name: "a"}), store.add("ann", "jam", {})
    assert store.search("ann", "tea", 5, {name: "a"}) == [(id, "tea")]


@suite.convention()
def a_limit_of_zero_gives_nothing(m: Searching) -> None:
    """With a limit of zero, `search` gives `[]`, and no error."""
    m.add("ann", "tea")
    with m.expecting_errors():  # So that `rejects` excuses none.
        m.search("ann", "tea", 0)


@suite.convention()
def refuses_a_negative_limit(store: SearchableMemory) -> None:
    """A limit below zero raises `ValueError`, whether or not anything matches."""
    expect_refusal(lambda: store.search("ann", "tea", -1))
    store.add("ann", "tea", {})
    expect_refusal(lambda: store.search("ann", "tea", -1))


@suite.convention(needs=["update"], id=texts)
@pin(id="unknown")
def a_missing_memory_is_a_key_error(store: SearchableMemory, id: str) -> None:
    """The error that `update` raises for an unknown id or a deleted one is `KeyError`."""
    expect_error(lambda: store.update(id, "tea"), KeyError)


check, tests = suite.check, suite.tests
