"""The model of a `BaseStore` is a dict, from a namespace and a key to a value."""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.authoring import Example, Id, Key, State, any_of, copied, same, step
from memory_properties.frameworks._machine import BackendMachine, sample
from memory_properties.frameworks.langgraph_store.bridge import Operation
from memory_properties.strategies import family_ids, json_objects, words

Namespace = tuple[str, ...]
Filter = Mapping[str, Any]

ALL = 10_000
EQUALITY, COMPARISON = "filters_match_equal_values", "filters_compare_numbers"
PAGING, LISTING = "search_pages_cover_every_match", "namespaces_are_listed"
OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "$eq": same,
    "$ne": lambda a, b: not same(a, b),
    "$gt": operator.gt,
    "$gte": operator.ge,
    "$lt": operator.lt,
    "$lte": operator.le,
}


def as_label(id: str) -> str:
    """The framework itself refuses a period or a NUL."""
    return id.replace(".", "·").replace("\0", "␀")


labels = family_ids("label").map(as_label)
namespaces = st.lists(labels, min_size=1, max_size=3)
prefixes = st.lists(labels, max_size=2)
keys = family_ids("key")
numbers = st.sampled_from([0, 1, 2, 9, 10, -1])
patterns = st.lists(labels | st.just("*"), max_size=2)


def matches(value: State, filter: Filter) -> bool:
    def holds(name: str, wanted: Any) -> bool:
        conditions = wanted if isinstance(wanted, dict) else {"$eq": wanted}
        tests = ((OPERATORS[op], operand) for op, operand in conditions.items())
        return name in value and all(test(value[name], operand) for test, operand in tests)

    return all(holds(*pair) for pair in filter.items())


def fits(labels: Sequence[str], pattern: Sequence[str]) -> bool:
    pairs = zip(labels, pattern, strict=False)
    return len(labels) >= len(pattern) and all(it in ("*", label) for label, it in pairs)


class Items(BackendMachine):
    def __init__(self, example: Example) -> None:
        super().__init__(example)
        self.items: dict[tuple[Namespace, str], State] = {}
        self.deleted: dict[tuple[Namespace, str], None] = {}
        #: Any of these may be listed although it holds nothing.
        self.mentioned: set[Namespace] = set()

    @rule(namespace=namespaces, key=keys, value=json_objects)
    @step
    def put(self, namespace: list[Id], key: Key, value: State) -> None:
        self.put_as_it_is(namespace, key, value)

    @rule(namespace=namespaces, key=keys, rank=numbers, tag=words)
    @step
    def put_ranked(self, namespace: list[Id], key: Key, rank: int, tag: str = "a") -> None:
        self.put_as_it_is(namespace, key, {"rank": rank, "tag": tag})

    @step
    def put_as_it_is(
        self, namespace: list[Id], key: Key, value: dict[str, Any], index: object = None
    ) -> None:
        address, how = self._address(namespace, key), {} if index is None else {"index": index}
        self.call("put", *address, value, given=(address, value), **how)
        self.items[address] = value

    @rule(namespace=namespaces, key=keys)
    @step
    def get(self, namespace: list[Id], key: Key, refresh_ttl: bool | None = None) -> None:
        how = {} if refresh_ttl is None else {"refresh_ttl": refresh_ttl}
        address = self._address(namespace, key)
        for got in self.answers("get", *address, given=self._unless_held(address), **how):
            assert same(got, self._item(address))

    @rule(namespace=namespaces, key=keys)
    @step(relies_on="delete_removes_only_its_item")
    def delete(self, namespace: list[Id], key: Key) -> None:
        address = self._address(namespace, key)
        self.call("delete", *address, given=self._unless_held(address))
        self._remove(address)

    @rule(prefix=prefixes)
    @step
    def search(self, prefix: list[Id], filter: Filter | None = None) -> None:
        if prefix and not self.can_rely_on("search_stays_under_its_prefix"):
            return
        how = {"filter": filter} if filter else {}
        given = (self._unless_used(prefix), [*(filter or {}).values()] if _is_exact(filter) else ())
        for got in self.answers("search", tuple(prefix), given=given, **how, limit=ALL):
            self._expect_items(got, self._under(prefix, filter))

    @rule(prefix=prefixes, tag=words)
    @step(relies_on=EQUALITY)
    def search_by_tag(self, prefix: list[Id], tag: str) -> None:
        self.search(prefix, {"tag": tag})

    @rule(prefix=prefixes, op=st.sampled_from([*OPERATORS]), rank=numbers)
    @step(relies_on=COMPARISON)
    def search_by_rank(self, prefix: list[Id], op: str, rank: int) -> None:
        """Back ends disagree about an item that lacks the field."""
        if all("rank" in self.items[it] for it in self._under(prefix)):
            self.search(prefix, {"rank": {op: rank}})

    @rule(prefix=prefixes, size=st.integers(1, 3))
    @step(relies_on=[PAGING, "search_stays_under_its_prefix"])
    def page_through(self, prefix: list[Id], size: int, filter: Filter | None = None) -> None:
        expected, found = self._under(prefix, filter), []
        how: dict[str, Any] = {"filter": filter} if filter else {}
        for offset in range(0, len(expected) + 1, size):
            how |= {"limit": size, "offset": offset}
            page = self.call("search", tuple(prefix), given=self._unless_used(prefix), **how)
            assert len(page) == min(size, len(expected) - offset), "the number of items:"
            found += page
        self.log("# all the pages together")
        self._expect_items(found, expected)

    @rule(prefix=patterns, suffix=patterns, max_depth=st.none() | st.integers(1, 3))
    @step(relies_on=LISTING)
    def list_namespaces(
        self, prefix: list[Id], suffix: list[Id], max_depth: int | None = None, size: int = ALL
    ) -> None:
        def listed(among: set[Namespace]) -> set[Namespace]:
            fitting = (it for it in among if fits(it, prefix) and fits(it[::-1], suffix[::-1]))
            return {it[:max_depth] for it in fitting}

        if {"*"} & {*prefix, *suffix} and not self.can_rely_on("a_star_matches_any_one_label"):
            return
        held = {namespace for namespace, _ in self.items}
        asked = {"prefix": tuple(prefix), "suffix": tuple(suffix), "max_depth": max_depth}
        how = {name: it for name, it in asked.items() if it}
        given = [it for it in (*prefix, *suffix) if it != "*"]
        found, page = list[Namespace](), None
        while page is None or (len(page) == size and len(found) <= len(self.mentioned)):
            offset = {"offset": len(found)} if found else {}
            page = self.call("list_namespaces", given=given, **how, limit=size, **offset)
            assert len(page) <= size, f"got {len(page)} namespaces, and the limit is {size}"
            found += page
        is_strict = self.is_checking("empty_namespaces_are_not_listed")
        may_be_empty = set() if is_strict else listed(self.mentioned) - listed(held)
        got = sorted((it for it in found if it not in may_be_empty), key=repr)
        assert got == sorted(listed(held), key=repr)

    @rule(namespace=namespaces, keys=st.lists(keys, min_size=1, max_size=5), mix=st.integers(0, 80))
    @step(relies_on=["a_batch_answers_in_order", "delete_removes_only_its_item"])
    def batch(self, namespace: list[Id], keys: list[Key], mix: int) -> None:
        """`mix`, in base 3, says which are puts, gets and deletions.

        A get need not see its own batch's writes, and may see those that come after it.
        """
        addresses = [self._address(namespace, key) for key in keys]
        operations, after = [], dict[tuple[Namespace, str], State | None]()
        allowed = {it: [self._item(it)] for it in addresses}
        for number, address in enumerate(addresses):
            if (digit := mix // 3**number % 3) == 1:
                operations.append(Operation("GetOp", *address))
                continue
            value = after[address] = None if digit else {"rank": number, "tag": "b"}
            operations.append(Operation("PutOp", *address, copied(value)))
            allowed[address].append(value and _as_item(address, value))
        answers = self.call("batch", operations, given=addresses)
        assert len(answers) == len(operations), "the number of answers:"
        for operation, address, got in zip(operations, addresses, answers, strict=True):
            if operation.kind == "GetOp":
                assert got in any_of(allowed[address])
        for address, value in after.items():
            if value is None:
                self._remove(address)
            else:
                self.items[address] = value

    @step
    def read_in_a_batch(self, prefixes: list[list[Id]], key: Key) -> None:
        operations = [Operation("ListNamespacesOp", limit=ALL)]
        for prefix in prefixes:
            operations.append(Operation("SearchOp", tuple(prefix), limit=ALL))
            operations.append(Operation("GetOp", *self._address(prefix, key)))
        for listing, *answers in self.answers("batch", operations):
            assert {it for it, _ in self.items} <= {*listing}, "the listing lacks a namespace"
            for prefix, found, got in zip(prefixes, answers[::2], answers[1::2], strict=True):
                self._expect_items(found, self._under(prefix))
                assert same(got, self._item((tuple(prefix), key)))

    def assert_matches_model(self) -> None:
        for namespace, key in [*sample([*self.items]), *sample([*self.deleted], 3)]:
            self.get([*namespace], key)
        self.search([])

    def _address(self, namespace: Sequence[str], key: str) -> tuple[Namespace, str]:
        self.mentioned.add(tuple(namespace))
        return tuple(namespace), key

    def _remove(self, address: tuple[Namespace, str]) -> None:
        if self.items.pop(address, None) is not None:
            self.deleted[address] = None

    def _item(self, address: tuple[Namespace, str]) -> object:
        return _as_item(address, self.items[address]) if address in self.items else None

    def _under(self, prefix: Sequence[str], filter: Filter | None = None) -> list[Any]:
        under = (it for it in self.items if it[0][: len(prefix)] == tuple(prefix))
        return [it for it in under if matches(self.items[it], filter or {})]

    def _unless_held(self, address: tuple[Namespace, str]) -> object:
        return () if address in self.items else address

    def _unless_used(self, prefix: Sequence[str]) -> object:
        return () if self._under(prefix) else prefix

    def _expect_items(self, got: list[Any], addresses: list[Any]) -> None:
        found = sorted(((it["namespace"], it["key"]) for it in got), key=repr)
        assert found == sorted(addresses, key=repr)
        for item in got:
            assert same(item, self._item((item["namespace"], item["key"])))


def _as_item(address: tuple[Namespace, str], value: State) -> dict[str, object]:
    return {"namespace": address[0], "key": address[1], "value": value}


def _is_exact(filter: Filter | None) -> bool:
    return not any(isinstance(it, dict | list) for it in (filter or {}).values())
