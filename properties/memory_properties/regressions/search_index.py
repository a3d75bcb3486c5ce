"""Kata 16's laws again, with the inputs and orders of calls that have caught wrong solutions."""

from contextlib import suppress
from functools import partial

from memory_properties.authoring import (
    StepSkipped,
    accepts,
    add_common_laws,
    add_long_life,
    add_race_laws,
    add_walks,
    expect_error,
    in_order,
    pin,
    varied,
)
from memory_properties.canaries import marker
from memory_properties.lives.search_index import story
from memory_properties.models.memories import EMBED_ERRORS, Tags
from memory_properties.models.searching import TAG_VALUES, TEXT_ERASED, VECTOR_ERASED, Searching
from memory_properties.overlaps.search_index import races
from memory_properties.search_index import FIELDS, suite
from memory_properties.strategies import AWKWARD_TEXT, LONG_TEXT, LONGEST_ID, LOOKALIKES, SEPARATORS
from memory_properties.vectors import embed

SOME_TEXT = [it for it in AWKWARD_TEXT if it]
UNKNOWN_IDS = ["unknown", "", "0", "1", "2", "-1", "9" * 30, "*", "%", "a/b", "a\0b", "é" * 200]


@suite.regression("finds_what_was_added")
def _(m: Searching) -> None:
    m.search("ann", "tea", 5)
    for count in range(1, 13):  # A default limit is often 4, 5 or 10.
        m.add("ann", f"t{count}")
        m.search("ann", "q", count + count % 2)


@suite.regression("the_most_similar_come_first")
@pin(count=3)
@pin(count=40)
def _(m: Searching, count: int) -> None:
    for number in range(count):
        m.add("ann", f"t{number}")
    for query, limit in (("t1", 1), ("q", 2), ("Q", count - 1), ("t0", count)):
        m.search("ann", query, limit)


@suite.regression("the_most_similar_come_first")
@pin(text="t1230", query="t1408")  # With a similarity of 0.425, few pairs are further apart.
def _(m: Searching, text: str, query: str) -> None:
    """A match is a match, however far away it is."""
    m.add("ann", text)
    m.search("ann", query, 1)


@suite.regression("survives_reopening")
def _(m: Searching) -> None:
    for number, owner in enumerate(["ann", "bob", "ann", "ann"]):
        m.add(owner, f"t{number}", {"t": "a"})
        m.reopen()
    m.search("ann", "t2", 2)


@suite.regression("owners_never_see_each_other")
@pin(owners=["ann", "bob"])
@pin(owners=LOOKALIKES)
def _(m: Searching, owners: list[str]) -> None:
    for number, owner in enumerate(owners):
        m.add(owner, f"t{number}")
    m.search("nobody", "q", 5)
    m.reopen()


@suite.regression("where_matches_every_pair")
def _(m: Searching) -> None:
    kinds: list[Tags] = [{"t": "a", "u": "b"}, {"t": "a"}, {}, {"u": "a"}, {"t": "b", "u": "b"}]
    for number, tags in enumerate(kinds):
        m.add("ann", f"t{number}", tags)
        m.add("bob", f"b{number}", tags)
    others: list[Tags] = [{"v": "a"}, {"t": "c"}, {"u": "b", "t": "a"}, {"t": "c", "u": "b"}]
    for where in kinds + others:
        m.find_all("ann", where)
    m.reopen()


@suite.regression("tag_values_are_compared_exactly")
@pin(values=[*TAG_VALUES, "True", "true", "None", -1, -(2**63), 2**53, 2**53 + 1, 12, "01"])
@pin(values=["a", "a b", "ab", "a ", "*", "%", "_", "'", '"', "a\0b", "é", "e\u0301", "a,b", "[a]"])
def _(m: Searching, values: list[str | int | bool]) -> None:
    m.add("ann", "untagged")
    for number, value in enumerate(values):
        m.add("ann", f"t{number}", {"t": value})
    for _ in range(2):
        for value in values:
            m.find_all("ann", {"t": value})
        m.reopen()


@suite.regression("each_add_makes_a_new_memory")
@pin(reopen=False)
@pin(reopen=True)
def _(m: Searching, reopen: bool) -> None:
    def add() -> None:
        if reopen:
            m.reopen()
        m.add("ann", "tea")

    m.add("ann", "tea")
    add()
    m.add("bob", "tea")
    m.assert_matches_model()
    for place in (-1, 0):
        m.delete(place)
        add()
    m.forget("ann")
    add()


@suite.regression("update_replaces_only_the_text")
@pin(texts=["rum", "rum", "tea", "Tea", "jam"])
def _(m: Searching, texts: list[str]) -> None:
    for number in range(6):
        m.add("ann", ["tea", "jam", f"t{number}"][number % 3], {"t": "a"})
    for text in texts:
        m.search("ann", text, 2)
        m.update(0, text)
        m.search("ann", text, 2)
        m.assert_matches_model()
    m.reopen()


@suite.regression("deleted_memories_are_never_found")
@pin(reopen=False)
@pin(reopen=True)
def _(m: Searching, reopen: bool) -> None:
    for text in ("tea", "jam", "tea", "rum"):
        m.add("ann", text, {"t": "a"})
    for place in (0, -1, 1):
        m.reopen() if reopen else m.assert_matches_model()
        m.delete(place)
        m.search("ann", "tea", 1)
    m.reopen()


@suite.regression("forget_removes_only_its_owner")
@pin(owners=["ann", "bob"], reopen=False)
@pin(owners=["ann", "bob"], reopen=True)  # A new instance may not have loaded this owner yet.
@pin(owners=["a1", "a12", "A1", "a1 ", "a_", "a%", "*", "a*", "aa:b", "aa"], reopen=False)
def _(m: Searching, owners: list[str], reopen: bool) -> None:
    # A `forget` that reaches too far shows only on an owner that is still there: try both orders.
    for order in (owners, owners[::-1]):
        for owner in [*order, order[0]]:
            m.add(owner, "tea")
        for owner in order:
            m.search(owner, "q", 3)
            if reopen:
                m.reopen()
            m.forget(owner)
            m.search(owner, "q", 3)
    m.add(owners[0], "jam")
    m.reopen()


@suite.regression("deleting_nothing_is_fine")
@pin(unknown=UNKNOWN_IDS)
def _(m: Searching, unknown: list[str]) -> None:
    for _ in range(2):  # One of these ids may be given out afterwards.
        m.forget("bob")
        for id in unknown:
            if id not in m.model:
                m.delete_id(id)
        for owner in ("ann", "ann", "cy"):
            m.add(owner, "tea")
    for _ in range(2):
        m.delete(0)
        m.forget("cy")
    m.add("bob", "tea")
    m.assert_matches_model()
    m.reopen()


@suite.regression("updating_a_missing_memory_creates_nothing")
@pin(unknown=UNKNOWN_IDS)
def _(m: Searching, unknown: list[str]) -> None:
    for owner in ("ann", "bob", "ann"):
        m.add(owner, "tea")
    m.delete(0)
    m.forget("bob")
    for id in [*m.ids, *unknown]:
        m.update_missing(id, "new")
    m.assert_matches_model()
    m.reopen()
    for id in m.ids:
        m.update_missing(id, "new")


@suite.regression("a_missing_memory_is_a_key_error")
@pin(unknown=UNKNOWN_IDS)
def _(m: Searching, unknown: list[str]) -> None:
    m.add("ann", "tea")
    m.delete(0)
    for id in [*m.ids, *unknown]:
        if id not in m.model:
            expect_error(partial(m.store.update, id, "new"), KeyError)


@suite.regression("tags_cannot_change_the_owner")
@pin(names=[*FIELDS, "owner_id", "namespace", "$or", "OR", "$ne"])
def _(m: Searching, names: list[str]) -> None:
    ann, bob = (m.stand_ins.swap("ids", it, "owner") for it in ("ann", "bob"))
    m.add(bob, "jam")
    bobs, store = m.id_at(0), m.store
    for name in names:
        with suppress(StepSkipped):
            accepts(partial(store.add, ann, "tea", {name: bobs if name == "id" else bob}))
            if accepts(search := partial(store.search, ann, "q", 50, {name: bob})):
                assert (bobs, m.model[bobs].text) not in search(), "that is the other owner's"
    m.assert_matches_model()
    m.reopen()
    m.assert_matches_model()
    anns = in_order(store.search(ann, "q", 50))
    m.forget(bob)
    assert in_order(store.search(ann, "q", 50)) == anns


@suite.regression("tags_cannot_change_the_owner")
@pin(separators=SEPARATORS)
def _(m: Searching, separators: list[str]) -> None:
    """An owner and a tag's name can run together."""
    m.add("aa", "jam")
    for it in separators:
        m.add(f"aa{it}bb", "tea", {"c": "a"})
        m.find_all("aa", {f"bb{it}c": "a"})


@suite.regression("any_text_survives")
@pin(items=SOME_TEXT)
@pin(items=[LONG_TEXT, LONG_TEXT + "x", "t1"])
def _(m: Searching, items: list[str]) -> None:
    for text in items:
        m.add(text[:LONGEST_ID], text)
    m.update(-1, items[0])
    m.search(items[0][:LONGEST_ID], items[0], 1)
    m.reopen()


@suite.regression("any_text_survives")
def _(m: Searching) -> None:
    """A query is embedded as it is, white space and all."""
    for number in range(8):
        m.add("ann", f"t{number}")
    for query in ("q ", "\nq", "q  r"):
        m.search("ann", query, 8)


@suite.regression("a_failed_embedding_changes_nothing")
@pin(errors=EMBED_ERRORS)
def _(m: Searching, errors: list[type[Exception]]) -> None:
    m.add("ann", "tea", {"t": "a"})
    for number, error in enumerate(errors):
        for method in ("update", "add", "search"):
            m.fail_to_embed(method, 0, error)
        m.add("ann", f"t{number}")  # This may save what the failure has left in the object.
        m.assert_matches_model()
    m.reopen()


@suite.regression("embeds_only_what_it_must")
def _(m: Searching) -> None:
    for owner in ("ann", "ann", "bob"):
        m.add(owner, marker(len(m.ids)), {"t": "a"})
    m.update(0, "new")
    m.assert_matches_model()
    m.update(1, "newer")
    m.delete(2)
    m.reopen()


@pin(then="delete")
@pin(then="update")
@pin(then="forget")
@pin(then="search delete")  # The query, or its vector, may be kept.
@pin(then="reopen update")
@pin(then="reopen forget")
@pin(then="twin delete delete")
@pin(then="update update delete")
@pin(then="update", padding=300)  # Too long for the new text to cover it.
@pin(then="delete", padding=70_000)
@pin(then="delete", others=40)  # So little to gain that it may seem not worth a rewrite.
def erase(m: Searching, then: str, padding: int = 0, others: int = 1) -> None:
    """One owner's memory goes, and the others' have to stay."""
    text, place = marker(0) + " x" * (padding // 2), 0
    m.add("ann", text, {"t": "a"})
    for number in range(others):
        m.add("bob", marker(100 + number))
    for number, action in enumerate(then.split(), 1):
        if action == "update":
            m.update(0, marker(number))
        elif action == "delete":
            m.delete(place)
            place = -1
        elif action == "twin":
            m.add("cy", text)
        elif action == "search":
            m.search("ann", text, 1)
        else:
            m.forget("ann") if action == "forget" else m.reopen()


suite.regression(TEXT_ERASED)(erase)
suite.regression(VECTOR_ERASED)(erase)


@suite.regression("any_text_can_name_a_tag")
@pin(names=[*FIELDS, "t", "T", "t ", "$and", "a.b", "a", "a[0]"])
@pin(names=SOME_TEXT)
def _(m: Searching, names: list[str]) -> None:
    for number, name in enumerate(names):
        m.add("ann", f"t{number}", {name: "a"})
    m.update(0, "new")
    m.reopen()
    for name in names:
        m.find_all("ann", {name: "a"})


@suite.regression("any_text_can_name_a_tag")
@pin(separators=SEPARATORS)
def _(m: Searching, separators: list[str]) -> None:
    """A tag's name and its value can run together."""
    for it in separators:
        m.add("ann", "tea", {f"aa{it}bb": "c"})
        m.find_all("ann", {"aa": f"bb{it}c"})


def exercise_every_write(m: Searching, name: str, value: str) -> None:
    m.add(name, "old")
    m.forget(name)
    m.add(name, "old", {"t": "a"})
    m.add(name, "gone")
    m.delete(-1)
    with suppress(StepSkipped):
        accepts(partial(m.store.delete, name))
    m.update(-2, value)


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, n: m.add("ann", f"t{n}", {"t": "ab"[n % 2]}),
        lambda m, n: m.update(-1, varied(m, n) if n % 15 == 2 else f"u{n % 3}"),
        lambda m, _: m.search("ann", "q", 2),
        lambda m, n: m.delete(-1) if n % 3 else m.forget("ann"),
    ],
)
add_walks(suite)
add_long_life(suite, story)
add_race_laws(suite, races, args=(embed,))
