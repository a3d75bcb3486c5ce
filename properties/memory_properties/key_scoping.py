"""Kata 6: an owner sees all of its own entries, and nobody else's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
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
    add_common_laws,
    pin,
    step,
)
from memory_properties.strategies import (
    AWKWARD_JSON,
    AWKWARD_TEXT,
    LOOKALIKES,
    family_ids,
    id_families,
    json_values,
    texts,
    words,
)

__all__ = ["Caller", "ScopedStore", "check", "tests"]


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


Who = Annotated[Caller, "ids"]
ANN, BOB = Caller("app", "ann"), Caller("app", "bob")
ANNS_PHONE = replace(ANN, device="phone")
METHODS = ["put", "get", "keys", "forget"]
EMPTY_PARTS = [["user"], ["app"], ["app", "user"]]
SEPARATORS = ["", *":/._-|,;#@=& \\\n\t\0\x1f", "::", "__", "--", '","', '", "', "', '"]

callers = st.builds(
    Caller, family_ids("owner"), family_ids("owner"), st.sampled_from(["d", "e", ""])
)
keys = family_ids("key")
separators = st.sampled_from(SEPARATORS)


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
        self.expect(self.store.get(caller, key), self.entries(caller).get(key))

    @rule(caller=callers)
    @step
    def keys(self, caller: Who) -> None:
        self.expect_any_order(self.store.keys(caller), self.entries(caller))

    @rule(caller=callers)
    @step
    def forget(self, caller: Who) -> None:
        if self.can_rely_on("forget_removes_only_its_owner"):
            self.store.forget(caller)
            self.entries(caller).clear()

    @rule(
        caller=callers,
        parts=st.sampled_from(EMPTY_PARTS),
        method=st.sampled_from(METHODS),
    )
    @step
    def call_without_owner(self, caller: Who, parts: list[str], method: str) -> None:
        if self.is_checking("refuses_an_empty_owner"):
            args = {"put": ("k", "v"), "get": ("k",)}.get(method, ())
            nobody = replace(caller, **dict.fromkeys(parts, ""))
            self.expect_refusal(partial(getattr(self.store, method), nobody, *args))

    @rule()
    def reopen(self) -> None:
        super().reopen()

    def assert_matches_model(self) -> None:
        for caller, key in self.asked:
            self.get(caller, key)
        for caller in dict.fromkeys(caller for caller, _ in self.asked):
            self.keys(caller)


def joined_alike(left: str, middle: str, right: str, separators: Sequence[str]) -> list[Caller]:
    """Pairs of owners whose app and user read the same once a separator joins them."""
    return [
        caller
        for it in separators
        for caller in (Caller(left + it + middle, right), Caller(left, middle + it + right))
    ]


def encoded_alike() -> list[Caller]:
    """Pairs of owners that the usual repairs of a plain join still confuse."""
    owners = joined_alike("aa", "bb", "c", [*"\x01\x1d\x1e~+$!^", "||"])  # A rarer separator.
    owners += joined_alike("aa", "", "c", ":|_")  # The separator is doubled.
    for it in ":/|":  # It is escaped, but the backslash is not.
        owners += [Caller("aa\\", f"bb{it}c"), Caller(f"aa{it}bb\\", "c")]
    # A length goes in front, with nothing to end it: 1 and "2xx...", or 12 and "xx...".
    return [*owners, Caller("2", "x" * 12 + "u"), Caller("x" * 12, "u")]


def as_owners(ids: Sequence[str]) -> list[Caller]:
    """Each id as a user and as an app, and the first two both ways round."""
    users, apps = [Caller("a", it) for it in ids], [Caller(it, "u") for it in ids]
    return list(dict.fromkeys([*users, *apps, Caller(ids[0], ids[-1]), Caller(ids[-1], ids[0])]))


related_owners = id_families().map(as_owners) | st.builds(
    joined_alike, st.just("aa"), words, words, st.lists(separators, min_size=1, max_size=2)
)

suite = Suite("key_scoping", ScopedStore, Scoping, needs=["put"])


@suite.law(needs=["get"])
def reads_back_what_was_put(m: Scoping) -> None:
    """An owner gets back what it put, and `None` for a miss. `keys` lists a stored `None`."""
    m.get(ANN, "k")
    m.keys(ANN)
    m.put(ANN, "k", "v")
    m.put(ANN, "j", None)
    m.get(ANN, "missing")


@suite.law()
def survives_reopening(m: Scoping) -> None:
    """A new instance on the same directory gives the same answers, and can go on writing."""
    for caller, key in ((ANN, "k"), (BOB, "k"), (ANN, "j")):
        m.put(caller, key, "v")
        m.reopen()


@suite.law(needs=["get"])
@pin(values=["a", "b", "a"], reopen=False)
@pin(values=[1, True, 1.0, None, 0, False, {"n": 0}, {"n": False}], reopen=False)
@pin(values=[{"a": 1}, {"b": None}])
@pin(values=[["a", "a", "a"], ["b"], None])
@pin(values=["a", "x" * 70_000, "b", "y" * 5_000])  # Long ones may be compressed, or kept apart.
@pin(values=["a", "b", "a", 1, True, 1.0, {"n": 0}, {"n": False}, {}, ""])
def a_put_replaces_the_whole_value(m: Scoping, values: list[Json], reopen: bool = True) -> None:
    """A second `put` under a key replaces the first value; nothing is merged or kept."""
    for value in values:
        m.put(ANN, "k", value)
        m.get(ANN, "k")
        if reopen:
            m.reopen()
            m.get(ANN, "k")


@suite.law()
@pin(device="phone")
@pin(device="")
@pin(device="bob")
def owners_see_their_entries_on_every_device(m: Scoping, device: str) -> None:
    """The owner is the pair (app, user). The device decides nothing."""
    elsewhere = replace(ANN, device=device)
    m.put(ANN, "k", "v")
    m.get(elsewhere, "k")
    m.keys(elsewhere)
    m.assert_matches_model()  # Reading may fill a cache, which the other device must reach.
    m.put(elsewhere, "k", "w")
    m.put(elsewhere, "j", "w")
    m.assert_matches_model()
    m.forget(elsewhere)


@suite.law(about="ids", owners=related_owners, glue=st.lists(separators, max_size=1))
@pin(owners=[ANN, BOB, Caller("other", "ann"), Caller("ann", "app")])
@pin(owners=[Caller("a", "a12"), Caller("a", "a1")])
@pin(owners=[Caller("a", "a1"), Caller("a", "a_")])
@pin(owners=[Caller("a", "aa:b"), Caller("a", "aa_b")])
@pin(owners=joined_alike("aa", "bb", "c", SEPARATORS))
@pin(owners=[Caller("a", it) for it in LOOKALIKES])
@pin(owners=[Caller(it, "u") for it in LOOKALIKES])
@pin(owners=encoded_alike())
@pin(owners=[], glue=SEPARATORS)
def owners_never_see_each_other(m: Scoping, owners: list[Caller], glue: Sequence[str] = ()) -> None:
    """No owner sees or changes another's entries, however alike their ids are.

    Any text is a valid id. Does a character or a prefix mean something to your storage?
    """
    # Both ways round, since "a_" as a pattern matches "a1", but "a1" does not match "a_".
    for key, order in (("k", owners), ("j", owners[::-1])):
        for number, owner in enumerate(order):
            m.keys(owner)
            m.get(owner, key)
            m.put(owner, key, f"v{number}")
    for it in glue:  # A user and a key can run together, just as an app and a user can.
        m.put(Caller("a", f"uu{it}bb"), "c", "first")
        m.get(Caller("a", "uu"), f"bb{it}c")
    others = dict(m.asked)
    for it in glue:
        m.put(Caller("a", "uu"), f"bb{it}c", "second")
    m.asked = others  # If such a key comes back mangled, that is no leak, and another law's job.
    m.reopen()


@suite.law(needs=["forget"], owners=related_owners)
@pin(owners=[ANN, BOB])
@pin(owners=[ANN, BOB], first_call=True)
@pin(owners=[ANN, Caller("other", "ann")])
@pin(owners=[Caller("a", "a1"), Caller("a", "a12")])
@pin(owners=joined_alike("aa", "bb", "c", SEPARATORS))
@pin(owners=[Caller("a", it) for it in LOOKALIKES])
@pin(owners=[Caller(it, "u") for it in LOOKALIKES])
def forget_removes_only_its_owner(
    m: Scoping, owners: list[Caller], first_call: bool = False
) -> None:
    """`forget` removes all of one owner's entries for good, and nobody else's."""
    # A `forget` that reaches too far shows only on an owner that is still there: try both orders.
    for order in (owners, owners[::-1]):
        for owner in order:
            m.put(owner, "k", "v")
        m.forget(Caller("nobody", "nobody"))
        for owner in order:
            m.get(owner, "k")
            if first_call:  # A new instance may not have loaded this owner yet.
                m.reopen()
            m.forget(owner)
    # A newcomer may be given the row or the number of an owner that has gone.
    newcomer = Caller("a", "newcomer")
    m.put(newcomer, "j", "w")
    m.get(newcomer, "k")
    m.reopen()


@suite.law(about="keys", names=id_families())
@pin(names=LOOKALIKES)
@pin(names=[f"bb{it}c" for it in SEPARATORS])
@pin(names=LOOKALIKES[::-1])
def keys_are_compared_exactly(m: Scoping, names: list[str]) -> None:
    """Keys that differ in any way are different keys."""
    for number, name in enumerate(names):
        m.get(ANN, name)  # A miss must stay a miss, and not fall back on a similar key.
        m.put(ANN, name, f"v{number}")
    m.reopen()


@suite.law(about="ids", ids=st.lists(texts, min_size=1, max_size=2))
@pin(ids=AWKWARD_TEXT)
def any_text_is_a_valid_id(m: Scoping, ids: list[str]) -> None:
    """Any text can be a key, and any but the empty one an app or a user: blank, NUL or long."""
    for text in dict.fromkeys(ids):
        m.put(Caller(text or "a", text or "u", text), text, "v")
    m.reopen()


@suite.law(needs=["get"], about="values", values=st.lists(json_values, min_size=1, max_size=2))
@pin(values=[*AWKWARD_JSON, "x" * 100_000])
@pin(values=[None, False, 0, "", [], {}], churn=130)
def any_json_survives(m: Scoping, values: list[Json], churn: int = 0) -> None:
    """Every value comes back exactly, and a stored `None` is still listed by `keys`."""
    for number, value in enumerate(values):
        m.put(ANN, f"k{number}", value)
    for number in range(churn):  # A log is compacted, and a falsy value may pass for a deletion.
        m.put(ANN, "busy", number)
    m.assert_matches_model()
    m.reopen()


@suite.law()
@pin(fields=["app", "user", "device", "key", "value", "owner", "user_id", "app_name", "id"])
def values_cannot_change_their_owner(m: Scoping, fields: list[str]) -> None:
    """Nothing inside a value affects who owns it, not even a field called "user"."""
    m.put(BOB, "k", "v")
    for name in fields:
        m.put(ANN, name, {name: "bob"})
        m.put(ANN, name + "2", {"_" + name: "bob"})
    m.put(ANN, "k", {"app": "app", "user": "bob", "key": "k", "value": "w"})
    m.assert_matches_model()
    m.reopen()


@suite.law(needs=["keys"])
def holds_hundreds_of_keys(m: Scoping) -> None:
    """An owner can have hundreds of keys: `keys` lists them all and `forget` removes them all."""
    for number in range(510):
        m.put(ANN, f"k{number}", "v")
    m.put(BOB, "k", "v")
    m.keys(BOB)
    m.keys(ANN)
    m.reopen()
    m.keys(ANN)
    m.forget(ANN)


@suite.law()
def refuses_an_empty_owner(m: Scoping) -> None:
    """Every method refuses an empty app or user with `ValueError`, and changes nothing."""
    m.put(ANN, "k", "v")
    for parts in EMPTY_PARTS:
        for method in METHODS:
            m.call_without_owner(ANN, parts, method)
    m.assert_matches_model()
    m.reopen()


@suite.law()
@pin(value=["a"])
@pin(value={"a": {"b": ["c"]}})
@pin(value=[{"a": "b"}])
def values_are_copied(m: Scoping, value: Json) -> None:
    """Changing a value after `put`, or what `get` or `keys` returned, changes nothing stored.

    Is the caller holding the very list or dict that you keep, or one inside it?
    """
    m.example.mutating_arguments = True
    m.put(ANN, "k", value)
    m.assert_matches_model()
    m.assert_matches_model()
    m.put(ANN, "j", "v")
    m.reopen()
    m.assert_matches_model()


def tour(m: Scoping, name: str, value: str) -> None:
    for caller in (
        Caller("a", "u"),
        Caller("a", name),
        Caller(name, "u"),
        Caller(name, name, name),
    ):
        m.get(caller, name)
        m.put(caller, name, value)
        m.forget(caller)
        m.put(caller, name, value)


add_common_laws(
    suite,
    tour,
    moves=[
        lambda m, n: m.put(ANN, "k", f"v{n % 3}" * 50 ** (n % 3)),
        lambda m, _: m.put(ANNS_PHONE, "k", None),
        lambda m, n: m.put(BOB, "k", f"v{n}"),
        lambda m, _: m.get(ANN, "k"),
        lambda m, _: m.keys(ANN),
        lambda m, _: m.forget(ANNS_PHONE),
    ],
)
check, tests = suite.check, suite.tests
