"""Kata 16's machine. The store chooses the ids, so a step names a memory by when it was added."""

from collections.abc import Callable
from functools import partial
from typing import Any
from zlib import crc32

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.authoring import (
    Example,
    Id,
    Machine,
    StoreRaised,
    Text,
    accepts,
    expect_error,
    expect_gone,
    expect_vectors_gone,
    show,
    step,
)
from memory_properties.canaries import marker, markers_in
from memory_properties.models.memories import (
    EMBED_ERRORS,
    TOLERANCE,
    Embedder,
    Memory,
    Tags,
    how_similar,
    right_answer,
)
from memory_properties.strategies import family_ids, relatives, texts
from memory_properties.vectors import embed

RANKING, FILTERS = "the_most_similar_come_first", "where_matches_every_pair"
BEFORE_THE_LIMIT = "filters_apply_before_the_limit"
EXACT_TAGS, ANY_TAG_NAME = "tag_values_are_compared_exactly", "any_text_can_name_a_tag"
NEW_IDS, UPDATING = "each_add_makes_a_new_memory", "update_replaces_only_the_text"
DELETING, FORGETTING = "deleted_memories_are_never_found", "forget_removes_only_its_owner"
MISSING, EXACT_IDS = "updating_a_missing_memory_creates_nothing", "ids_are_compared_exactly"
NOTHING_TO_DELETE = "deleting_nothing_is_fine"
TEXT_ERASED, VECTOR_ERASED = "old_text_is_erased", "old_vectors_are_erased"
FAILING, SPARING = "a_failed_embedding_changes_nothing", "embeds_only_what_it_must"

TAG_VALUES: list[str | int | bool] = ["a", 1, True, "1", 0, False, "", "A", 2**63 - 1, 2**63 - 2]
#: There are about this many ways to make an id into a similar one.
SIMILAR_IDS = 60

owners = family_ids("owner")
memory_texts = st.integers(0, 9).map(marker) | texts.filter(bool)
tag_sets = st.dictionaries(st.sampled_from(["t", "u"]), st.sampled_from(TAG_VALUES), max_size=2)
#: From the first memory that was added, or back from the latest.
places = st.integers(-2, 2)


class Searching(Machine[Any]):
    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self.model: dict[str, Memory] = {}
        self.by_owner: dict[str, dict[str, Memory]] = {}
        #: Every id that has been given out, in order.
        self.ids: list[str] = []
        #: Each text with a marker that has been replaced or removed.
        self.old_texts: set[str] = set()
        self.embedder = Embedder(self.log)

    def open(self) -> None:
        # A script of `kata debug` can import the plain function, but only replay the other.
        is_watched = self.is_checking(FAILING) or self.is_checking(SPARING)
        self.construct(self.embedder if is_watched else embed)

    @rule(owner=owners, text=memory_texts, tags=tag_sets)
    @step
    def add(self, owner: Id, text: Text, tags: Tags | None = None) -> None:
        tags = self.usable(tags or {})
        id = self.store.add(owner, text, tags)
        assert isinstance(id, str), f"expected an id, which is text    got {show(id)}"
        if self.is_checking(NEW_IDS):
            assert id not in self.ids, f"the id {show(id)} has been given out before"
        if id in self.model:  # That is for the law about ids to report.
            self.remove([id])
        self.ids.append(id)
        self.model[id] = self.by_owner.setdefault(owner, {})[id] = Memory(owner, text, tags)

    @rule(owner=owners, query=memory_texts, limit=st.integers(1, 4), where=st.none() | tag_sets)
    @step
    def search(self, owner: Id, query: Text, limit: int, where: Tags | None = None) -> None:
        where = self.usable(where) if where is not None and self.can_rely_on(FILTERS) else None
        store, calls = self.store, self.embedder.calls
        got = store.search(owner, query, limit, *[where] * (where is not None))
        if self.is_checking(SPARING):
            assert self.embedder.calls <= calls + 1, "the search called embed more than once"
        own = self.by_owner.get(owner, {})
        matches = {id: it.text for id, it in own.items() if not where or it.matches(where)}
        tolerance = TOLERANCE if self.can_rely_on(RANKING) else 1
        expected = right_answer(got, matches, query, limit, tolerance)
        is_crowded = len(self.model) > max(limit, len(matches))
        if is_crowded and isinstance(got, list) and not self.is_checking(BEFORE_THE_LIMIT):
            expected = expected[: len(got)]  # If other memories took the places, that law says so.
        assert got == expected, how_similar(query, got, expected)

    @rule(place=places, text=memory_texts)
    @step(relies_on=UPDATING)
    def update(self, place: int, text: Text) -> None:
        if (id := self.id_at(place)) not in self.model:
            return self.update_missing(id, text)
        self.store.update(id, text)
        old, self.model[id].text = self.model[id].text, text
        self.expect_erased([old])

    @step(only_in=MISSING)
    def update_missing(self, id: str, text: Text) -> None:
        store = self.store
        if id not in self.model:
            expect_error(lambda: store.update(id, text))

    @rule(place=places)
    def delete(self, place: int) -> None:
        self.delete_id(self.id_at(place))

    @step(relies_on=DELETING)
    def delete_id(self, id: str) -> None:
        if id in self.model or self.is_checking(NOTHING_TO_DELETE):
            self.store.delete(id)
            self.expect_erased(self.remove([id] if id in self.model else []))

    @rule(owner=owners)
    @step(relies_on=FORGETTING)
    def forget(self, owner: Id) -> None:
        if (ids := [*self.by_owner.get(owner, ())]) or self.is_checking(NOTHING_TO_DELETE):
            self.store.forget(owner)
            self.expect_erased(self.remove(ids))

    @rule(place=places, change=st.integers(0, SIMILAR_IDS))
    @step(only_in=EXACT_IDS)
    def use_a_similar_id(self, place: int, change: int) -> None:
        """Whether the store raises is for other laws. The next search shows any harm."""
        own, store = self.id_at(place), self.store
        similar = [own[: len(own) // 2], own.replace("-", ""), f"{own}.0", *relatives(own)]
        if (id := similar[change % len(similar)]) not in self.model:
            if self.guarded.has("update"):
                accepts(lambda: store.update(id, "new"))
            accepts(lambda: store.delete(id))

    @rule(
        method=st.sampled_from(["add", "update", "search"]),
        place=places,
        error=st.sampled_from(EMBED_ERRORS),
    )
    @step(only_in=FAILING)
    def fail_to_embed(self, method: str, place: int, error: type[Exception]) -> None:
        """A store that can do without `embed` just now has to carry out the call."""
        if memory := self.model.get(self.id_at(place)):
            text = f"new{self.embedder.calls}"
            call: dict[str, Callable[[], None]] = {
                "add": partial(self.add, memory.owner, text),
                "update": partial(self.update, place, text),
                "search": partial(self.search, memory.owner, text, 1),
            }
            self.while_embed_raises(error, call[method])

    def while_embed_raises(self, error: type[Exception], call: Callable[[], None]) -> None:
        embedder = self.embedder
        calls, embedder.error = embedder.calls, error
        try:
            with self.expecting_errors():
                call()
        except StoreRaised as raised:
            if embedder.calls == calls:
                self.guarded.excuse(raised)
            assert isinstance(raised.error, error) or self.example.tolerates(raised), (
                f"expected embed's {error.__name__}, but got\n{raised.problem}"
            )
            self.log(f"# raised {type(raised.error).__name__}, as it should")
        else:
            assert embedder.calls == calls, f"expected embed's {error.__name__}    got no error"
        finally:
            embedder.error = None

    @rule()
    def reopen(self) -> None:
        if self.can_reopen and self.is_checking(SPARING):
            self.guarded.close()  # Closing is free to embed.
        calls = self.embedder.calls
        super().reopen()
        if self.is_checking(SPARING):
            assert self.embedder.calls == calls, "opening the store called embed"

    def assert_matches_model(self) -> None:
        for owner, own in self.by_owner.items():
            self.find_all(owner)
            tag_sets = {repr(it.tags): it.tags for it in own.values() if it.tags}
            for where in [*tag_sets.values()][:8]:
                self.find_all(owner, where)

    def find_all(self, owner: str, where: Tags | None = None) -> None:
        """With room for every memory, a match that is missing has not been crowded out."""
        self.search(owner, "q", len(self.model) + 1, where)

    def id_at(self, place: int) -> str:
        return self.ids[place % len(self.ids)] if self.ids else "0"

    def remove(self, ids: list[str]) -> list[str]:
        """Take them out of the model, and give their texts."""
        return [self.by_owner[self.model.pop(id).owner].pop(id).text for id in ids]

    def usable(self, tags: Tags) -> Tags:
        """Odd names and values are made plain, if the store is known to mishandle them."""
        name_of = str if self.can_rely_on(ANY_TAG_NAME) else plain
        if self.can_rely_on(EXACT_TAGS):
            return {name_of(name): value for name, value in tags.items()}
        return {name_of(name): plain(value) for name, value in tags.items()}

    def expect_erased(self, texts: list[str]) -> None:
        self.old_texts.update(marked := [it for it in texts if markers_in(it)])
        if not marked or not (self.is_checking(TEXT_ERASED) or self.is_checking(VECTOR_ERASED)):
            return
        live = markers_in([[it.owner, it.text, it.tags] for it in self.model.values()])
        if self.is_checking(TEXT_ERASED):
            expect_gone(self, markers_in([*self.old_texts]) - live, stored_by=remember)
        if self.is_checking(VECTOR_ERASED):
            gone = [it for it in self.old_texts if live.isdisjoint(markers_in(it))]
            expect_vectors_gone(self, gone, stored_by=remember)


def plain(part: str | int | bool) -> str:
    is_plain = isinstance(part, str) and part.isascii() and part.isalpha() and part.islower()
    return str(part) if is_plain and len(str(part)) == 1 else f"w{crc32(repr(part).encode())}"


def remember(store: Any, text: str) -> None:
    store.add("ann", text, {})
