"""Kata 6's laws again, with the inputs and orders of calls that have caught wrong solutions."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from hypothesis import strategies as st

from memory_properties.authoring import (
    Json,
    StepSkipped,
    accepts,
    add_common_laws,
    add_long_life,
    add_race_laws,
    add_walks,
    pin,
)
from memory_properties.key_scoping import (
    ANN,
    BOB,
    EMPTY_PARTS,
    METHODS,
    Caller,
    Scoping,
    joined_alike,
    related_owners,
    separators,
    suite,
)
from memory_properties.lives.key_scoping import story
from memory_properties.overlaps.key_scoping import races
from memory_properties.strategies import (
    AWKWARD_JSON,
    AWKWARD_TEXT,
    LOOKALIKES,
    SEPARATORS,
    id_families,
    json_values,
    texts,
)

ANNS_PHONE = replace(ANN, device="phone")


def encoded_alike() -> list[Caller]:
    """Pairs of owners that the usual repairs of a plain join still confuse."""
    owners = joined_alike("aa", "bb", "c", [*"\x01\x1d\x1e~+$!^", "||"])  # A rarer separator.
    owners += joined_alike("aa", "", "c", ":|_")  # The separator is doubled.
    for it in ":/|":  # It is escaped, but the backslash is not.
        owners += [Caller("aa\\", f"bb{it}c"), Caller(f"aa{it}bb\\", "c")]
    # A length goes in front, with nothing to end it: 1 and "2xx...", or 12 and "xx...".
    return [*owners, Caller("2", "x" * 12 + "u"), Caller("x" * 12, "u")]


@suite.regression("reads_back_what_was_put")
def _(m: Scoping) -> None:
    m.get(ANN, "k")
    m.keys(ANN)
    m.put(ANN, "k", "v")
    m.put(ANN, "j", None)
    m.get(ANN, "missing")


@suite.regression("survives_reopening")
def _(m: Scoping) -> None:
    for caller, key in ((ANN, "k"), (BOB, "k"), (ANN, "j")):
        m.put(caller, key, "v")
        m.reopen()


@suite.regression("a_put_replaces_the_whole_value")
@pin(values=["a", "b", "a"], reopen=False)
@pin(values=[1, True, 1.0, None, 0, False, {"n": 0}, {"n": False}], reopen=False)
@pin(values=[{"a": 1}, {"b": None}])
@pin(values=[["a", "a", "a"], ["b"], None])
@pin(values=["a", "x" * 70_000, "b", "y" * 5_000])  # Long ones may be compressed, or kept apart.
@pin(values=["a", "b", "a", 1, True, 1.0, {"n": 0}, {"n": False}, {}, ""])
def _(m: Scoping, values: list[Json], reopen: bool = True) -> None:
    for value in values:
        m.put(ANN, "k", value)
        m.get(ANN, "k")
        if reopen:
            m.reopen()
            m.get(ANN, "k")


@suite.regression("owners_see_their_entries_on_every_device")
@pin(device="phone")
@pin(device="")
@pin(device="bob")
def _(m: Scoping, device: str) -> None:
    elsewhere = replace(ANN, device=device)
    m.put(ANN, "k", "v")
    m.get(elsewhere, "k")
    m.keys(elsewhere)
    m.assert_matches_model()  # Reading may fill a cache, which the other device must reach.
    m.put(elsewhere, "k", "w")
    m.put(elsewhere, "j", "w")
    m.assert_matches_model()
    m.forget(elsewhere)


@suite.regression(
    "owners_never_see_each_other", owners=related_owners, glue=st.lists(separators, max_size=1)
)
@pin(owners=[ANN, BOB, Caller("other", "ann"), Caller("ann", "app")])
@pin(owners=[Caller("a", "a12"), Caller("a", "a1")])
@pin(owners=[Caller("a", "a1"), Caller("a", "a_")])
@pin(owners=[Caller("a", "aa:b"), Caller("a", "aa_b")])
@pin(owners=joined_alike("aa", "bb", "c", SEPARATORS))
@pin(owners=[Caller("a", it) for it in LOOKALIKES])
@pin(owners=[Caller(it, "u") for it in LOOKALIKES])
@pin(owners=encoded_alike())
@pin(owners=[], glue=SEPARATORS)
def _(m: Scoping, owners: list[Caller], glue: Sequence[str] = ()) -> None:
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


@suite.regression("forget_removes_only_its_owner", owners=related_owners)
@pin(owners=[ANN, BOB])
@pin(owners=[ANN, BOB], first_call=True)
@pin(owners=[ANN, Caller("other", "ann")])
@pin(owners=[Caller("a", "a1"), Caller("a", "a12")])
@pin(owners=joined_alike("aa", "bb", "c", SEPARATORS))
@pin(owners=[Caller("a", it) for it in LOOKALIKES])
@pin(owners=[Caller(it, "u") for it in LOOKALIKES])
def _(m: Scoping, owners: list[Caller], first_call: bool = False) -> None:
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


@suite.regression("keys_are_compared_exactly", names=id_families())
@pin(names=LOOKALIKES)
@pin(names=[f"bb{it}c" for it in SEPARATORS])
@pin(names=LOOKALIKES[::-1])
def _(m: Scoping, names: list[str]) -> None:
    for number, name in enumerate(names):
        m.get(ANN, name)  # A miss must stay a miss, and not fall back on a similar key.
        m.put(ANN, name, f"v{number}")
    m.reopen()


@suite.regression("any_text_is_a_valid_id", ids=st.lists(texts, min_size=1, max_size=2))
@pin(ids=AWKWARD_TEXT)
def _(m: Scoping, ids: list[str]) -> None:
    for text in dict.fromkeys(ids):
        m.put(Caller(text or "a", text or "u", text), text, "v")
    m.reopen()


@suite.regression("any_json_survives", values=st.lists(json_values, min_size=1, max_size=2))
@pin(values=[*AWKWARD_JSON, "x" * 100_000])
def _(m: Scoping, values: list[Json]) -> None:
    for number, value in enumerate(values):
        m.put(ANN, f"k{number}", value)
    m.assert_matches_model()
    m.reopen()


@suite.regression("values_cannot_change_their_owner")
@pin(fields=["app", "user", "device", "key", "value", "owner", "user_id", "app_name", "id"])
def _(m: Scoping, fields: list[str]) -> None:
    m.put(BOB, "k", "v")
    for name in fields:
        m.put(ANN, name, {name: "bob"})
        m.put(ANN, name + "2", {"_" + name: "bob"})
    m.put(ANN, "k", {"app": "app", "user": "bob", "key": "k", "value": "w"})
    m.assert_matches_model()
    m.reopen()


@suite.regression("an_empty_owner_reaches_nobody")
@pin(parts=["user"])
@pin(parts=["app"])
@pin(parts=["app", "user"])
def _(m: Scoping, parts: list[str]) -> None:
    for owner in (ANN, BOB, Caller("other", "ann"), Caller("app", "app")):
        m.put(owner, "k", "v")
    nobody = replace(m.stand_ins.swap("ids", ANN), **dict.fromkeys(parts, ""))
    store, key = m.store, m.stand_ins.swap("keys", "k")
    for method, args, nothing in (("get", [key], None), ("keys", [], [])):
        with suppress(StepSkipped):
            if accepts(read := partial(getattr(store, method), nobody, *args)):
                assert read() == nothing
    for write in (partial(store.put, nobody, key, "w"), partial(store.forget, nobody)):
        with suppress(StepSkipped):
            accepts(write)
        m.assert_matches_model()
    m.reopen()


suite.split("refuses_an_empty_owner", off="an_empty_owner_reaches_nobody")


@suite.regression("refuses_an_empty_owner")
def _(m: Scoping) -> None:
    m.put(ANN, "k", "v")
    for parts in EMPTY_PARTS:
        for method in METHODS:
            m.call_without_owner(ANN, parts, method)
    m.assert_matches_model()
    m.reopen()


@suite.regression("values_are_copied")
@pin(value=["a"])
@pin(value={"a": {"b": ["c"]}})
@pin(value=[{"a": "b"}])
def _(m: Scoping, value: Json) -> None:
    m.example.mutating_arguments = True
    m.put(ANN, "k", value)
    m.assert_matches_model()
    m.assert_matches_model()
    m.put(ANN, "j", "v")
    m.reopen()
    m.assert_matches_model()


def exercise_every_write(m: Scoping, name: str, value: str) -> None:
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
    exercise_every_write,
    operations=[
        lambda m, n: m.put(ANN, "k", f"v{n % 3}" * 50 ** (n % 3)),
        lambda m, _: m.put(ANNS_PHONE, "k", None),
        lambda m, n: m.put(BOB, "k", f"v{n}"),
        lambda m, _: m.get(ANN, "k"),
        lambda m, _: m.keys(ANN),
        lambda m, _: m.forget(ANNS_PHONE),
    ],
)
add_walks(suite)
add_long_life(suite, story)
add_race_laws(suite, races)
