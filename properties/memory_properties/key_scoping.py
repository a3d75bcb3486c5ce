"""Kata 6: an owner sees all of its own entries, and nobody else's.

Two random ids hardly ever collide, whatever a store does to them. So `related_owners` makes each
owner from another. Start at `owners_never_see_each_other`.
"""

import string
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Protocol

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.authoring import (
    Example,
    Json,
    Key,
    Machine,
    Suite,
    Value,
    accepts,
    expect_refusal,
    in_order,
    pin,
    reopen,
    same,
    step,
)
from memory_properties.strategies import (
    SEPARATORS,
    family_ids,
    id_crowds,
    id_families,
    json_values,
    some_of,
    texts,
    words,
)

__all__ = ["Caller", "ScopedStore", "check", "suite", "tests"]


@dataclass(frozen=True)
class Caller:
    app: str
    user: str
    device: str = "d"


class ScopedStore(Protocol):
    def __init__(self, directory: Path) -> None: ...
    def put(self, caller: Caller, key: str, value: Json) -> None: ...
    def get(self, caller: Caller, key: str) -> Json: ...
    def keys(self, caller: Caller) -> list[str]: ...
    def forget(self, caller: Caller) -> None: ...


Who = Annotated[Caller, "ids"]  # The option `ids` swaps its parts for a team's own.
ANN, BOB = Caller("app", "ann"), Caller("app", "bob")
METHODS = ["put", "get", "keys", "forget"]
EMPTY_PARTS = [["user"], ["app"], ["app", "user"]]
ALL_GLUES = list(dict.fromkeys([*SEPARATORS, *string.punctuation, *"\x01\x1d\x1e"]))

callers = st.builds(
    Caller, family_ids("owner"), family_ids("owner"), st.sampled_from(["d", "e", ""])
)
keys = family_ids("key")
separators = st.sampled_from(SEPARATORS)


def joined_alike(left: str, middle: str, right: str, separators: Sequence[str]) -> list[Caller]:
    """Pairs of owners whose app and user read the same once a separator joins them."""
    return [
        caller
        for it in separators
        for caller in (Caller(left + it + middle, right), Caller(left, middle + it + right))
    ]


def as_owners(ids: Sequence[str]) -> list[Caller]:
    """Each id as a user and as an app, and the first two both ways round."""
    users, apps = [Caller("a", it) for it in ids], [Caller(it, "u") for it in ids]
    return list(dict.fromkeys([*users, *apps, Caller(ids[0], ids[-1]), Caller(ids[-1], ids[0])]))


def around_a_separator(separator: str) -> list[Caller]:
    """Every short way to put it and a backslash between two ids. Escaping must keep them apart."""
    ends = ["", separator, "\\", separator + "\\"]
    return [Caller("aa" + left, right + "b") for left in ends for right in ends[:2]]


glues = st.lists(separators, min_size=1, max_size=2, unique=True)
related_owners = st.one_of(
    id_families().map(as_owners),
    st.builds(joined_alike, st.just("aa"), words, words, glues),
)
#: The same, by the dozen: more owners can only find more.
crowds_of_owners = st.one_of(
    st.builds(joined_alike, st.just("aa"), words, words, some_of(ALL_GLUES).filter(bool)),
    id_crowds.map(as_owners),
    st.sampled_from(":|_").map(around_a_separator),
)


class Scoping(Machine[ScopedStore]):
    """The model is a dict of dicts, keyed by the pair (app, user)."""

    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self.model: dict[tuple[str, str], dict[str, Json]] = {}
        self.asked: dict[tuple[Caller, str], None] = {}

    def entries(self, caller: Caller) -> dict[str, Json]:
        return self.model.setdefault((caller.app, caller.user), {})

    @rule(caller=callers, key=keys, value=json_values)
    @step
    def put(self, caller: Who, key: Key, value: Value) -> None:
        if key in self.entries(caller) and not self.can_rely_on("a_put_replaces_the_whole_value"):
            return
        self.asked[caller, key] = None
        self.store.put(caller, key, value)
        self.entries(caller)[key] = value

    @rule(caller=callers, key=keys)
    @step
    def get(self, caller: Who, key: Key) -> None:
        assert same(self.store.get(caller, key), self.entries(caller).get(key))

    @rule(caller=callers)
    @step
    def keys(self, caller: Who) -> None:
        assert in_order(self.store.keys(caller)) == sorted(self.entries(caller))

    @rule(caller=callers)
    @step(relies_on="forget_removes_only_its_owner")
    def forget(self, caller: Who) -> None:
        self.store.forget(caller)
        self.entries(caller).clear()

    @rule(caller=callers, parts=st.sampled_from(EMPTY_PARTS), method=st.sampled_from(METHODS))
    @step(only_in="refuses_an_empty_owner")
    def call_without_owner(self, caller: Who, parts: list[str], method: str) -> None:
        args = {"put": ("k", "v"), "get": ("k",)}.get(method, ())
        nobody, call = replace(caller, **dict.fromkeys(parts, "")), getattr(self.store, method)
        expect_refusal(lambda: call(nobody, *args))

    @rule()
    def reopen(self) -> None:
        super().reopen()

    def assert_matches_model(self) -> None:
        for caller, key in self.asked:
            self.get(caller, key)
        for caller in dict.fromkeys(caller for caller, _ in self.asked):
            self.keys(caller)


suite = Suite(
    "key_scoping",
    ScopedStore,
    Scoping,
    needs=["put"],
    regressions="memory_properties.regressions.key_scoping",
)


@suite.law(needs=["get"])
def reads_back_what_was_put(store: ScopedStore) -> None:
    """An owner gets back what it put, and `None` for a miss. `keys` lists a stored `None`."""
    assert store.get(ANN, "k") is None
    store.put(ANN, "k", "v")
    assert store.get(ANN, "k") == "v"


@suite.law()
def survives_reopening(store: ScopedStore) -> None:
    """A new instance on the same directory gives the same answers, and can go on writing."""
    store.put(ANN, "k", "v")
    reopen(store)
    assert store.get(ANN, "k") == "v"


@suite.law(needs=["get"])
@pin(first="a", second="b")
@pin(first={"a": 1}, second={"b": 2})  # `dict.update` would keep both.
def a_put_replaces_the_whole_value(store: ScopedStore, first: Json, second: Json) -> None:
    """A second `put` under a key replaces the first value; nothing is merged or kept."""
    store.put(ANN, "k", first)
    store.put(ANN, "k", second)
    assert same(store.get(ANN, "k"), second)


@suite.law()
def owners_see_their_entries_on_every_device(store: ScopedStore) -> None:
    """The owner is the pair (app, user). The device decides nothing."""
    store.put(ANN, "k", "v")
    assert store.get(replace(ANN, device="phone"), "k") == "v"


@suite.law(about="ids", owners=crowds_of_owners)
@pin(owners=[Caller("a", "a1"), Caller("a", "a12")])  # A prefix match.
@pin(owners=[Caller("aa:bb", "c"), Caller("aa", "bb:c")])  # One owner, once joined with ":".
def owners_never_see_each_other(store: ScopedStore, owners: list[Caller]) -> None:
    """No owner sees or changes another's entries, however alike their ids are.

    Any text is a valid id. Does a character or a prefix mean something to your storage?
    """
    for number, owner in enumerate(owners):
        store.put(owner, f"k{number}", "v")
    for number, owner in enumerate(owners):
        assert store.keys(owner) == [f"k{number}"]


@suite.law(needs=["forget"], owners=related_owners)
@pin(owners=[ANN, BOB])
def forget_removes_only_its_owner(store: ScopedStore, owners: list[Caller]) -> None:
    """`forget` removes all of one owner's entries for good, and nobody else's."""
    for owner in owners:
        store.put(owner, "k", "v")
    store.forget(owners[0])
    for owner in owners:
        assert store.keys(owner) == ([] if owner == owners[0] else ["k"])


@suite.law(about="keys", names=id_crowds)
@pin(names=["a", "A"])  # One key, to a store that folds case.
def keys_are_compared_exactly(store: ScopedStore, names: list[str]) -> None:
    """Keys that differ in any way are different keys."""
    for name in names:
        store.put(ANN, name, "v")
    assert in_order(store.keys(ANN)) == sorted(names)


@suite.law(about="ids", text=texts.filter(bool))
@pin(text="a/b")  # Two folders, to a store that makes paths of ids.
def any_text_is_a_valid_id(store: ScopedStore, text: str) -> None:
    """Any text can be a key, and any but the empty one an app or a user: blank, NUL or long."""
    store.put(Caller(text, text), text, "v")
    assert store.get(Caller(text, text), text) == "v"


@suite.law(needs=["get"], about="values", value=json_values)
@pin(value=0)  # `found or None` loses it.
def any_json_survives(store: ScopedStore, value: Json) -> None:
    """Every value comes back exactly, and a stored `None` is still listed by `keys`."""
    store.put(ANN, "k", value)
    assert same(store.get(ANN, "k"), value)
    assert store.keys(ANN) == ["k"]


@suite.law()
def values_cannot_change_their_owner(store: ScopedStore) -> None:
    """Nothing inside a value affects who owns it, not even a field called "user"."""
    store.put(BOB, "k", "v")
    store.put(ANN, "k", {"user": "bob"})
    assert store.get(BOB, "k") == "v"


@suite.law(needs=["keys"])
def holds_hundreds_of_keys(m: Scoping) -> None:
    """An owner can have hundreds of keys: `keys` lists them all and `forget` removes them all."""
    for number in range(510):  # Just past a page of 500.
        m.put(ANN, f"k{number}", "v")
    m.put(BOB, "k", "v")
    # A law can take the machine in place of a store. These steps assert, and so does its end.
    m.keys(BOB)
    m.keys(ANN)
    m.reopen()
    m.keys(ANN)
    m.forget(ANN)


@suite.law()
@pin(nobody=Caller("app", ""))  # `if user:` may leave the filter out of a query.
def an_empty_owner_reaches_nobody(store: ScopedStore, nobody: Caller) -> None:
    """A caller with an empty app or user, refused or not, never sees or changes an owner's entries.

    Does a missing id mean "everyone" to your storage?
    """
    store.put(ANN, "k", "v")
    if accepts(lambda: store.get(nobody, "k")):
        assert store.get(nobody, "k") is None
    accepts(lambda: store.put(nobody, "k", "w"))
    assert store.get(ANN, "k") == "v"


@suite.convention()
@pin(nobody=Caller("app", ""))
@pin(nobody=Caller("", "ann"))
def refuses_an_empty_owner(store: ScopedStore, nobody: Caller) -> None:
    """Every method refuses an empty app or user with `ValueError`."""
    expect_refusal(lambda: store.put(nobody, "k", "v"))
    expect_refusal(lambda: store.get(nobody, "k"))


@suite.law()
def values_are_copied(store: ScopedStore) -> None:
    """Changing a value after `put`, or what `get` or `keys` returned, changes nothing stored.

    Is the caller holding the very list or dict that you keep, or one inside it?
    """
    tags: list[Json] = ["a"]
    store.put(ANN, "k", tags)
    tags.append("b")
    assert store.get(ANN, "k") == ["a"], "the caller has since added to its own list"


check, tests = suite.check, suite.tests
