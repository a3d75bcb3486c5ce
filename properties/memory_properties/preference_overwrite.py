"""Kata 2: a preference has one value, the last one, from a list of those allowed.

In Python `1 == True`, and this contract tells them apart. So the claims use `same`, not `==`.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Protocol

from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from memory_properties.authoring import (
    Example,
    Id,
    Machine,
    Suite,
    accepts,
    expect_not_held,
    expect_refusal,
    mutate,
    pin,
    same,
    step,
)
from memory_properties.canaries import marker, markers_in
from memory_properties.strategies import family_ids, id_families, marked_texts, relatives, texts

__all__ = ["Preferences", "check", "suite", "tests"]


class Preferences(Protocol):
    def __init__(self, allowed: Mapping[str, Collection[str | bool]]) -> None: ...
    def set(self, name: str, value: str | bool) -> None: ...
    def get(self, name: str) -> str | bool | None: ...
    def snapshot(self) -> dict[str, str | bool]: ...


Choice = str | bool
Allowed = Mapping[str, Collection[Choice]]
NewStore = Callable[[Allowed], Preferences]

#: What a law's `store` allows.
ALLOWED: Allowed = {"style": ["short", "long", ""], "emoji": [True, False]}

names = family_ids("name")
choices = st.booleans() | st.just("") | family_ids("choice")
collections = st.builds(
    lambda kind, items: kind(items),
    st.sampled_from([list, tuple, set, frozenset, dict.fromkeys]),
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
        """The team's own text in place of ours, if it has given the option `values`."""
        return self.stand_ins.swap("values", value) if isinstance(value, str) else value

    @rule(name=names | marked_texts, value=choices | marked_texts | st.sampled_from([0, 1, 1.0]))
    @step
    def choose(self, name: Id, value: Choice) -> None:
        value, store = self.own(value), self.store
        refusal = "refuses_values_not_allowed" if name in self.allowed else "refuses_unknown_names"
        if any(same(value, each) for each in self.allowed.get(name, ())):
            if name not in self.model or self.can_rely_on("the_last_value_wins"):
                store.set(name, value)
                self.model[name] = value
        elif self.can_rely_on(refusal):
            expect_refusal(lambda: store.set(name, value))
            self.refused |= markers_in([name, value])
        else:
            self.try_to_choose(name, value)

    @step(relies_on="only_allowed_choices_are_stored")
    def try_to_choose(self, name: str, value: Choice) -> None:
        """The choice is not allowed, so the model stays as it is, whether `set` raises or not."""
        accepts(lambda: self.store.set(name, value))
        self.refused |= markers_in([name, value])

    @rule(pick=st.integers(0, 11))
    def choose_an_allowed_value(self, pick: int) -> None:
        """Left to chance, nearly every choice would be refused."""
        pairs = [(name, it) for name in self.allowed for it in sorted(self.allowed[name], key=repr)]
        if pairs:
            self.choose(*pairs[pick % len(pairs)])

    @rule(name=names, start=st.integers(0, 3))
    def choose_near_misses(self, name: str, start: int) -> None:
        """A quarter of all that a careless store might take for one of the name's values."""
        for value in sorted(map(str, self.allowed.get(name, ())))[:1]:
            for near in (*relatives(value)[start::4], f"make it {value}, please"):
                self.choose(name, near)

    @rule(name=names)
    @step
    def get(self, name: Id) -> None:
        assert same(self.store.get(name), self.model.get(name))

    @rule()
    @step
    def snapshot(self) -> None:
        assert same(self.store.snapshot(), self.model)

    def assert_matches_model(self) -> None:
        self.snapshot()
        for name in self.allowed:
            self.get(name)
        if self.is_checking("holds_no_refused_text"):
            expect_not_held(self, self.refused - markers_in(self.allowed))


suite = Suite(
    "preference_overwrite",
    Preferences,
    Choices,
    needs=["set"],
    regressions="memory_properties.regressions.preference_overwrite",
)


@suite.law(needs=["get"], about="values", value=st.booleans() | texts)
@pin(value="short")
@pin(value=False)  # `value or None` loses it.
def reads_back_what_was_set(new_store: NewStore, value: Choice) -> None:
    """`get` and `snapshot` give back exactly what was set, `False` and "" included.

    A name that is not set, allowed or not, gives `None` and is left out of the snapshot.
    """
    store = new_store({"n": [value]})
    assert store.get("n") is None
    store.set("n", value)
    assert same(store.get("n"), value)
    assert same(store.snapshot(), {"n": value})


@suite.law(values=st.lists(st.sampled_from(["short", "long", ""]), min_size=1, max_size=6))
@pin(values=["short", "long"])
@pin(values=["short", "long", "short"])  # Going back to a value is a change too.
def the_last_value_wins(store: Preferences, values: list[str]) -> None:
    """A name has one value, the last one set, even if that is falsy or was set once before."""
    for value in values:
        store.set("style", value)
    assert store.snapshot() == {"style": values[-1]}
    assert store.get("style") == values[-1]


@suite.law(about="ids", family=id_families())
@pin(family=["a", "A"])  # One name, to a store that folds case.
def other_names_are_untouched(new_store: NewStore, family: list[str]) -> None:
    """Setting one name changes no other, however alike the two are."""
    wanted = {name: f"v{number}" for number, name in enumerate(family)}
    store = new_store({name: [*wanted.values()] for name in family})
    for name, value in wanted.items():
        store.set(name, value)
    assert store.snapshot() == wanted


@suite.law(name=st.sampled_from([*ALLOWED, "colour"]), value=st.booleans() | texts)
@pin(name="style", value="I like it short, please")
@pin(name="colour", value="short")
def only_allowed_choices_are_stored(store: Preferences, name: str, value: Choice) -> None:
    """A name or a value that is not allowed is never stored, and leaves the old value in place."""
    assume(not any(same(value, each) for each in ALLOWED.get(name, ())))
    store.set("style", "long")
    accepts(lambda: store.set(name, value))
    assert store.snapshot() == {"style": "long"}


@suite.convention(name=texts)
@pin(name="colour")
def refuses_unknown_names(store: Preferences, name: str) -> None:
    """A name that is not in `allowed` raises `ValueError`."""
    assume(name not in ALLOWED)
    expect_refusal(lambda: store.set(name, "short"))


@suite.convention(name=st.sampled_from(list(ALLOWED)), value=st.booleans() | texts)
@pin(name="style", value="I like it short, please")
@pin(name="emoji", value=1)  # `1 in [True, False]` is true.
def refuses_values_not_allowed(store: Preferences, name: str, value: Choice) -> None:
    """A value that is not exactly one of that name's raises `ValueError`.

    In Python `1 == True` and `0 == False`, but a number is not a bool.
    """
    assume(not any(same(value, each) for each in ALLOWED[name]))
    expect_refusal(lambda: store.set(name, value))


@suite.law(needs=["snapshot"])
def values_are_copied(store: Preferences) -> None:
    """Changing `allowed` afterwards, or a snapshot, changes nothing in the store.

    Is the caller holding the very dict that you keep, or a collection inside it?
    """
    store.set("style", "short")
    mutate(store.snapshot())
    assert store.snapshot() == {"style": "short"}, "the caller has changed the first snapshot"


@suite.law()
def holds_no_refused_text(store: Preferences) -> None:
    """The object keeps nothing of a refused call: not as a history, nor as a last error."""
    assume(not accepts(lambda: store.set("style", f"I said {marker(0)}")))
    expect_not_held(store, marker(0))


check, tests = suite.check, suite.tests
