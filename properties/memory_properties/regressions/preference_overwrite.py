"""Kata 2's laws again, with the inputs and orders of calls that have caught wrong solutions."""

from collections import deque
from itertools import product

from hypothesis import strategies as st

from memory_properties.authoring import (
    add_common_laws,
    add_long_life,
    add_walks,
    expect_not_held,
    pin,
    same,
    varied,
)
from memory_properties.canaries import marker
from memory_properties.lives.preference_overwrite import story
from memory_properties.preference_overwrite import (
    ALLOWED,
    Allowed,
    Choice,
    Choices,
    suite,
)
from memory_properties.strategies import (
    AWKWARD_TEXT,
    LOOKALIKES,
    id_families,
    relatives,
    texts,
)


@suite.regression(
    "reads_back_what_was_set", values=st.lists(st.booleans() | texts, min_size=1, max_size=2)
)
@pin(values=["short", True])
@pin(values=[False, ""])
@pin(values=["True", "False", "Long", *AWKWARD_TEXT])
def _(m: Choices, values: list[Choice]) -> None:
    m.open({f"n{number}": [value] for number, value in enumerate(values)})
    m.get("n0")
    m.get("unknown")
    m.snapshot()
    for number, value in enumerate(values):
        m.choose(f"n{number}", value)
        m.get(f"n{number}")


@suite.regression(
    "the_last_value_wins",
    values=st.lists(st.sampled_from(["short", "long", "", True, False]), max_size=6),
)
@pin(values=["short", "long"])
@pin(values=["short", "long", "short"])
@pin(values=[True, False, True, True, "short", "", False, ""])
def _(m: Choices, values: list[Choice]) -> None:
    m.open({"style": ["short", "long", "", True, False]})
    for value in values:
        m.choose("style", value)
        m.assert_matches_model()


@suite.regression("other_names_are_untouched", family=id_families())
@pin(family=["a", "b"])
@pin(family=list(dict.fromkeys(["get", "set", "allowed", "_values", *LOOKALIKES, *AWKWARD_TEXT])))
def _(m: Choices, family: list[str]) -> None:
    m.open({name: ["a", "b"] for name in family})
    for number, name in enumerate(family):
        m.get(name)
        m.choose(name, "ab"[number % 2])
    m.assert_matches_model()
    m.choose(family[0], "b")


@suite.regression("only_allowed_choices_are_stored")
@pin(names=["colour", "", *relatives("style")[1:]], values=["short"])
@pin(names=["style"], values=["I like it short, please", True, *relatives("short")[1:]])
@pin(names=["emoji"], values=[1, 0, "short", "True", "false", ""])
@pin(names=["accent"], values=[it for it in LOOKALIKES if it != "é"])
def _(m: Choices, names: list[str], values: list[Choice]) -> None:
    m.open({**ALLOWED, "accent": ["é"]})
    for already_set in ([], [*m.allowed.get(names[0], ())][:1]):
        for value in already_set:
            m.choose(names[0], value)
        for name, value in product(names, values):
            if not any(same(value, each) for each in m.allowed.get(name, ())):
                m.try_to_choose(name, value)
                m.get(name)
        m.assert_matches_model()


suite.split("refuses_unknown_names", off="only_allowed_choices_are_stored")
suite.split("refuses_values_not_allowed", off="only_allowed_choices_are_stored")


@suite.regression("refuses_unknown_names", unknown=st.lists(texts, min_size=1, max_size=2))
@pin(unknown=["colour", "", "short", *relatives("style")])
def _(m: Choices, unknown: list[str]) -> None:
    m.choose("style", "long")
    for name in unknown:
        m.choose(name, "short")
    m.get(unknown[0])


@suite.regression(
    "refuses_values_not_allowed",
    name=st.sampled_from(list(ALLOWED)),
    values=st.lists(st.integers(0, 1) | texts.filter(bool), max_size=2),
)
@pin(name="style", values=["I like it short, please"])
@pin(name="emoji", values=[1, 0, 1.0])
@pin(name="emoji", values=["short", "True", "true", "False", "yes", "1", ""])
@pin(name="style", values=[True, False, *relatives("short")[1:]])
@pin(name="n", values=["a", "", True, False], allowed={"n": []})
@pin(name="n", values=["True", False, 1], allowed={"n": (True,)})
@pin(name="n", values=[True, "", "T"], allowed={"n": {"True"}})
@pin(name="n", values=LOOKALIKES, allowed={"n": ["é", "ss", "K", "fi", "1", " "]})
def _(m: Choices, name: str, values: list[Choice], allowed: Allowed = ALLOWED) -> None:
    m.open(allowed)
    for already_set in ([], [*allowed[name]][:1]):
        for value in (*already_set, *values):
            m.choose(name, value)
        m.assert_matches_model()


@suite.regression("values_are_copied")
@pin(allowed={"style": ["short", "long"]})
@pin(allowed={"style": {"short", "long"}})
@pin(allowed={"style": {"short": "A line", "long": "A page"}})  # A dict is a collection too.
@pin(allowed={"style": deque(["short", "long"])})
def _(m: Choices, allowed: Allowed) -> None:
    m.example.mutating_arguments = True
    m.open(allowed)
    m.snapshot()
    m.choose("style", "short")
    m.snapshot()
    m.assert_matches_model()


@suite.regression("holds_no_refused_text")
@pin(name="style", value=f"I said {marker(0)}")
@pin(name=marker(0), value=marker(1))
def _(m: Choices, name: str, value: str) -> None:
    m.choose("style", "short")
    m.choose(name, value)
    expect_not_held(m, m.refused)


def exercise_every_write(m: Choices, name: str, value: str) -> None:
    if not m.allowed:  # Each store allows something else, in case they share their rules.
        m.open({"k": [value, value.replace("one", "two")], value: [True]})
    m.choose("k", value)
    m.choose("k", "one")
    m.choose("one", True)
    m.choose("k", value)


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, _: m.choose("style", "short"),
        lambda m, _: m.choose("style", ""),
        lambda m, n: m.choose("style", varied(m, n)),
        lambda m, _: m.choose("emoji", False),
        lambda m, _: m.get("style"),
        lambda m, _: m.snapshot(),
    ],
)
add_walks(suite)
add_long_life(suite, story)
