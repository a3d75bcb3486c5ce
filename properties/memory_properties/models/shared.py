"""Kata 17's model, the changes that its laws make, and a machine that keeps a store beside it."""

from collections.abc import Callable
from typing import Any

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.authoring import (
    Example,
    Id,
    Json,
    Machine,
    Text,
    Value,
    copied,
    expect_error,
    same,
    show,
    step,
)
from memory_properties.strategies import family_ids, json_values, texts

Change = Callable[[Json], Json]

#: Each is an error that a store may be catching for a reason of its own.
ERRORS: list[type[Exception]] = [ValueError, KeyError, OSError, TimeoutError, FileExistsError]


class Model:
    """What any order of calls has to answer."""

    def __init__(self) -> None:
        self.reset()

    def append(self, text: str) -> None:
        self.texts.append(text)

    def items(self) -> list[str]:
        return self.texts

    def get(self, key: str) -> Json:
        return self.values.get(key)

    def update(self, key: str, change: Change) -> Json:
        self.values[key] = change(self.values.get(key))
        return self.values[key]

    def claim(self, job: str) -> bool:
        is_new = job not in self.jobs
        self.jobs.add(job)
        return is_new

    def reset(self) -> None:
        self.texts: list[str] = []
        self.values: dict[str, Json] = {}
        self.jobs: set[str] = set()


def add_one(value: Any) -> Json:
    return (value or 0) + 1


def in_a_list(value: Json) -> Json:
    return [value]


def make_true(value: Json) -> Json:
    return True


def fail(value: Json) -> Json:
    raise ValueError("this change cannot be made")


def set_to(value: Json) -> Change:
    def change(_: Json) -> Json:
        return copied(value)  # type: ignore[no-any-return]

    change.__name__ = f"lambda _: {show(value)}"
    return change


def raising(error: type[Exception]) -> Change:
    def fails(_: Json) -> Json:
        raise error("this change cannot be made")

    return fails


names = family_ids("key")


class Sharing(Machine[Any]):
    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self.model = Model()
        #: Every key ever used, in order.
        self.keys: dict[str, None] = {}

    @rule(text=texts)
    @step
    def append(self, text: Text) -> None:
        self.store.append(text)
        self.model.append(text)

    @rule()
    @step
    def items(self) -> None:
        assert same(self.store.items(), self.model.items())

    @rule(key=names)
    @step
    def get(self, key: Id) -> None:
        assert same(self.store.get(key), self.model.get(key))

    @step
    def update(self, key: Id, change: Change) -> None:
        self.keys[key] = None
        assert same(self.store.update(key, change), self.model.update(key, change))

    @rule(key=names, value=json_values)
    @step
    def set(self, key: Id, value: Value) -> None:
        self.update(key, set_to(value))

    @rule(key=names)
    @step
    def wrap(self, key: Id) -> None:
        """This shows what `change` was given."""
        if not isinstance(self.model.get(key), list):
            self.update(key, in_a_list)

    @rule(key=names, error=st.sampled_from(ERRORS))
    @step(relies_on="a_failed_change_changes_nothing")
    def fail_to_update(self, key: Id, error: type[Exception]) -> None:
        self.get(key)  # The step ends here if the store does not take this key.
        expect_error(lambda: self.store.update(key, raising(error)), error)

    @rule(job=names)
    @step
    def claim(self, job: Id) -> None:
        assert same(self.store.claim(job), self.model.claim(job))

    @rule()
    @step(relies_on="reset_clears_everything")
    def reset(self) -> None:
        self.store.reset()
        self.model.reset()

    @rule()
    def reopen(self) -> None:
        super().reopen()

    def assert_matches_model(self) -> None:
        self.items()
        for key in self.keys:
            self.get(key)
        for job in sorted(self.model.jobs):
            self.claim(job)
