"""Kata 2: a preference has one value, the last one, from a list of those allowed."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Protocol

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from memory_properties.authoring import (
    Example,
    Id,
    Machine,
    Suite,
    add_common_laws,
    expect_not_held,
    pin,
    same,
    step,
    varied,
)
from memory_properties.canaries import marker, markers_in
from memory_properties.strategies import (
    AWKWARD_TEXT,
    LOOKALIKES,
    family_ids,
    id_families,
    marked_texts,
    relatives,
    texts,
)

__all__ = ["Preferences", "check", "tests"]


class Preferences(Protocol):
    def __init__(self, allowed: Mapping[str, Collection[str | bool]]) -> None: ...
    def set(self, name: str, value: str | bool) -> None: ...
    def get(self, name: str) -> str | bool | None: ...
    def snapshot(self) -> dict[str, str | bool]: ...


Choice = str | bool
Allowed = Mapping[str, Collection[Choice]]

REFUSES_NAMES, REFUSES_VALUES = "refuses_unknown_names", "refuses_values_not_allowed"
ALLOWED: Allowed = {"style": ["short", "long", ""], "emoji": [True, False]}

names = family_ids("name")
choices = st.booleans() | st.just("") | family_ids("choice")
collections = st.builds(
    lambda kind, items: kind(items),
    st.sampled_from([list, tuple, set, frozenset]),
    st.lists(choices, max_size=4),
)


class Choices(Machine[Preferences]):
    """The model is a dict."""

    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self.allowed: Allowed = {}
        self.model: dict[str, Choice] = {}
        self.refused: set[str] = set()

    @initialize(allowed=st.dictionaries(names, collections, min_size=1, max_size=3))
    def open(self, allowed: Allowed = ALLOWED) -> None:
        if self.stand_ins.pools:
            swap = self.stand_ins.swap
            allowed = {swap("ids", name): [*map(self.own, it)] for name, it in allowed.items()}
        self.construct(allowed)
        self.allowed = allowed

    def own(self, value: Choice) -> Choice:
        return self.stand_ins.swap("values", value) if isinstance(value, str) else value

    @rule(name=names | marked_texts, value=choices | marked_texts | st.sampled_from([0, 1]))
    @step
    def choose(self, name: Id, value: Choice) -> None:
        value = self.own(value)
        call = partial(self.store.set, name, value)
        if any(same(value, each) for each in self.allowed.get(name, ())):
            if name not in self.model or self.can_rely_on("the_last_value_wins"):
                call()
                self.model[name] = value
        elif self.can_rely_on(REFUSES_VALUES if name in self.allowed else REFUSES_NAMES):
            self.expect_refusal(call)
            self.refused |= markers_in([name, value])

    @rule(pick=st.integers(0, 11))
    def choose_an_allowed_value(self, pick: int) -> None:
        pairs = [(name, it) for name in self.allowed for it in sorted(self.allowed[name], key=repr)]
        if pairs:
            self.choose(*pairs[pick % len(pairs)])

    @rule(name=names)
    @step
    def get(self, name: Id) -> None:
        self.expect(self.store.get(name), self.model.get(name))

    @rule()
    @step
    def snapshot(self) -> None:
        self.expect(self.store.snapshot(), self.model)

    def assert_matches_model(self) -> None:
        self.snapshot()
        for name in self.allowed:
            self.get(name)
        if self.is_checking("holds_no_refused_text"):
            expect_not_held(self, self.refused - markers_in(self.allowed))


suite = Suite("preference_overwrite", Preferences, Choices, needs=["set"])


@suite.law(
    needs=["get"], about="values", values=st.lists(st.booleans() | texts, min_size=1, max_size=2)
)
@pin(values=["short", True])
@pin(values=[False, ""])
@pin(values=["True", "False", "Long", *AWKWARD_TEXT])
def reads_back_what_was_set(m: Choices, values: list[Choice]) -> None:
    """`get` and `snapshot` give back exactly what was set, `False` and "" included.

    A name that is not set, allowed or not, gives `None` and is left out of the snapshot.
    """
    m.open({f"n{number}": [value] for number, value in enumerate(values)})
    m.get("n0")
    m.get("unknown")
    m.snapshot()
    for number, value in enumerate(values):
        m.choose(f"n{number}", value)
        m.get(f"n{number}")


@suite.law(values=st.lists(st.sampled_from(["short", "long", "", True, False]), max_size=6))
@pin(values=["short", "long"])
@pin(values=["short", "long", "short"])
@pin(values=[True, False, True, True, "short", "", False, ""])
@pin(values=["short", "long", ""] * 40)
def the_last_value_wins(m: Choices, values: list[Choice]) -> None:
    """A name has one value, the last one set, even if that is falsy or was set once before."""
    m.open({"style": ["short", "long", "", True, False]})
    for value in values:
        m.choose("style", value)
        m.assert_matches_model()


@suite.law(about="ids", family=id_families())
@pin(family=["a", "b"])
@pin(family=list(dict.fromkeys(["get", "set", "allowed", "_values", *LOOKALIKES, *AWKWARD_TEXT])))
def other_names_are_untouched(m: Choices, family: list[str]) -> None:
    """Setting one name changes no other, however alike the two are."""
    m.open({name: ["a", "b"] for name in family})
    for number, name in enumerate(family):
        m.get(name)
        m.choose(name, "ab"[number % 2])
    m.assert_matches_model()
    m.choose(family[0], "b")


@suite.law(unknown=st.lists(texts, min_size=1, max_size=2))
@pin(unknown=["colour", "", "short", *relatives("style")])
def refuses_unknown_names(m: Choices, unknown: list[str]) -> None:
    """A name that is not in `allowed` raises `ValueError`, and changes nothing."""
    m.choose("style", "long")
    for name in unknown:
        m.choose(name, "short")
    m.get(unknown[0])


@suite.law(name=st.sampled_from(list(ALLOWED)), values=st.lists(st.booleans() | texts, max_size=2))
@pin(name="style", values=["I like it short, please"])
@pin(name="emoji", values=[1, 0])
@pin(name="emoji", values=["short", "True", "true", "False", "yes", "1", ""])
@pin(name="style", values=[True, False, *relatives("short")[1:]])
@pin(name="n", values=["a", "", True, False], allowed={"n": []})
@pin(name="n", values=["True", False, 1], allowed={"n": (True,)})
@pin(name="n", values=[True, "", "T"], allowed={"n": {"True"}})
@pin(name="n", values=LOOKALIKES, allowed={"n": ["é", "ss", "K", "fi", "1", " "]})
def refuses_values_not_allowed(
    m: Choices, name: str, values: list[Choice], allowed: Allowed = ALLOWED
) -> None:
    """A value that is not exactly one of that name's raises `ValueError`, and changes nothing.

    In Python `1 == True` and `0 == False`, but a number is not a bool.
    """
    m.open(allowed)
    for already_set in ([], [*allowed[name]][:1]):
        for value in (*already_set, *values):
            m.choose(name, value)
        m.assert_matches_model()


@suite.law(needs=["snapshot"])
@pin(allowed={"style": ["short", "long"]})
@pin(allowed={"style": {"short", "long"}})
@pin(allowed={"style": {"short": "A line", "long": "A page"}})  # A dict is a collection too.
def values_are_copied(m: Choices, allowed: Allowed) -> None:
    """Changing `allowed` afterwards, or a snapshot, changes nothing in the store.

    Is the caller holding the very dict that you keep, or a collection inside it?
    """
    m.example.mutating_arguments = True
    m.open(allowed)
    m.snapshot()
    m.choose("style", "short")
    m.snapshot()
    m.assert_matches_model()


@suite.law()
@pin(name="style", value=f"I said {marker(0)}")
@pin(name=marker(0), value=marker(1))
def holds_no_refused_text(m: Choices, name: str, value: str) -> None:
    """The object keeps nothing of a refused call: not as a history, nor as a last error."""
    m.choose("style", "short")
    m.choose(name, value)
    expect_not_held(m, m.refused)


def tour(m: Choices, name: str, value: str) -> None:
    if not m.allowed:  # Each store allows something else, in case they share their rules.
        m.open({"k": [value, value.replace("one", "two")], value: [True]})
    m.choose("k", value)
    m.choose("k", "one")
    m.choose("one", True)
    m.choose("k", value)


add_common_laws(
    suite,
    tour,
    moves=[
        lambda m, _: m.choose("style", "short"),
        lambda m, _: m.choose("style", ""),
        lambda m, n: m.choose("style", varied(m, n)),
        lambda m, _: m.choose("emoji", False),
        lambda m, _: m.get("style"),
        lambda m, _: m.snapshot(),
    ],
)
check, tests = suite.check, suite.tests
