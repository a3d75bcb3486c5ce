"""What LangGraph documents of a `BaseStore`. A source is a docstring in `langgraph.store.base`."""

import time
from typing import Any

from hypothesis import strategies as st

from memory_properties.authoring import Json, accepts, expect_gone, pin, same
from memory_properties.canaries import marker
from memory_properties.frameworks._inputs import ODD_IDS, ODD_VALUES, id_groups, joined_alike
from memory_properties.frameworks._suite import FrameworkSuite
from memory_properties.frameworks.langgraph_store.bridge import RELEASE, Operation, Store
from memory_properties.frameworks.langgraph_store.model import (
    COMPARISON,
    EQUALITY,
    OPERATORS,
    Items,
    as_label,
)
from memory_properties.strategies import json_values

suite = FrameworkSuite("langgraph_store", Store, Items, needs=["put", "get"])
suite.release = RELEASE

TREE = ["a", "a/b", "a/b/c", "a/b/d", "a/c", "a/bb", "b", "b/a", "b/a/b", "b/b/c", "ab", "ab/c"]


def plant_a_tree(m: Items) -> None:
    for path in [*TREE, "a/b"]:
        m.put_ranked(path.split("/"), f"k{len(m.items) % 2}", len(path))


@suite.law()
def get_gives_what_was_put(m: Items) -> None:
    """`get` gives the item under that namespace and key, or `None`. A `put` replaces it whole.

    Source: `BaseStore.get`, `BaseStore.put`.
    """
    m.get(["a"], "k")
    values: list[Any] = [{"a": 1, "b": {"c": 2}}, {"b": {"d": 3}}, {"a": 1}, {}, {"a": 2}, {}]
    for value in values:
        m.put(["a"], "k", value)
        m.get(["a"], "k")
    for namespace, key in ((["a"], "j"), (["b"], "k"), (["a", "b"], "k"), (["a", "k"], "k")):
        m.get(namespace, key)
        m.put(namespace, key, {"of": key})
    m.get(["a"], "k")


@suite.law()
def index_and_refresh_ttl_change_no_item(m: Items) -> None:
    """Whatever `index` and `refresh_ttl` say, an item is stored whole, and is found.

    Source: `PutOp.index`, `GetOp.refresh_ttl`.
    """
    for number, index in enumerate([False, False, ["x"], ["x"]]):
        m.put_as_it_is(["a"], f"k{number}", {"x": "a", "y": "b"}, index)
        m.get(["a"], f"k{number}", refresh_ttl=bool(number % 2))


@suite.law(needs=["delete"])
def delete_removes_only_its_item(m: Items) -> None:
    """`delete` removes that item and no other, also below it. Its key can then be used again.

    Source: `BaseStore.delete`.
    """
    for namespace, key in ((["a"], "k"), (["a"], "kk"), (["a", "k"], "k"), (["b"], "k")):
        m.put(namespace, key, {"old": 1})
    for _ in range(2):
        m.assert_matches_model()
        m.delete(["a"], "k")
        m.assert_matches_model()
        m.put(["a"], "k", {"new": 2})
    m.delete(["a"], "unknown")
    m.delete(["b"], "k")


@suite.law()
def survives_reopening(m: Items) -> None:
    """A new instance on the same directory gives the same answers, after any kind of write.

    Source: this suite. Pass `durable=False` for a store in memory.
    """
    for key in "kj":
        for value in (1, 2):
            m.put(["a", "b"], key, {"n": value})
            m.reopen()
            m.get(["a", "b"], key)
    for key in "kj":
        m.batch(["c"], [key, "i"], 0)
        m.reopen()
        m.delete(["a", "b"], key)
        m.reopen()
        m.assert_matches_model()


@suite.law(needs=["search"])
def search_stays_under_its_prefix(m: Items) -> None:
    """`search` gives the items whose namespace begins with those very labels, and no others.

    Source: `SearchOp.namespace_prefix`.
    """
    plant_a_tree(m)
    for path in [*TREE, "c", "a/b/c/d"]:
        m.search(path.split("/"))


@suite.law(needs=["search"])
def search_pages_cover_every_match(m: Items) -> None:
    """`limit` and `offset` cut the matches into pages, which together hold each once.

    Source: `SearchOp.limit`, `SearchOp.offset`.
    """
    for number in range(24):
        m.put_ranked([["a"], ["a", "b"], ["b"]][number % 3], f"k{number}", 1, "ab"[number % 2])
    for size in (5, 16):
        m.page_through(["a"], size)
    if m.can_rely_on(EQUALITY):
        m.page_through(["a"], 3, {"tag": "b"})
    for page in m.answers("search", ()):
        assert len(page) == 10, "the number of items, whose limit is 10 by default:"


@suite.law(needs=["search"])
@pin(values=["a", "A", "ab", "", "a b", "a%", "a_", "'", '"', "é", "a\\", "1", "true", "null"])
@pin(values=[0, 1, 10, -1, 1.5, "1", "0"])
@pin(values=[False, True, "true"])
def filters_match_equal_values(m: Items, values: list[Json]) -> None:
    """A filter keeps the items whose fields equal all of its values, and none that lacks a field.

    Source: `SearchOp.filter`.
    """
    m.put_as_it_is(["a"], "bare", {"other": "a"})
    for number, value in enumerate(values):
        m.put_as_it_is(["a"], f"k{number}", {"tag": value, "half": "ab"[number % 2]})
    for value in values:
        m.search([], {"tag": value})
        m.search(["a"], {"tag": value, "half": "a"})


@suite.law(needs=["search"])
@pin(ranks=[0, 1, 2], bounds=[0, 1])
@pin(ranks=[2, 9, 10, 100, -1, -10], bounds=[9, -1])  # As text, these sort in another order.
@pin(ranks=[1.25, 1.5, 1.75, 10.5], bounds=[1.5])
def filters_compare_numbers(m: Items, ranks: list[Any], bounds: list[Any]) -> None:
    """`$eq`, `$ne`, `$gt`, `$gte`, `$lt` and `$lte` compare numbers as numbers, and combine.

    Source: `SearchOp.filter`.
    """
    for number, rank in enumerate(ranks):
        m.put_ranked(["a"], f"k{number}", rank, "ab"[number % 2])
    for bound in bounds:
        for op in OPERATORS:
            m.search_by_rank(["a"], op, bound)
        m.search(["a"], {"rank": {"$gte": bound, "$lt": max(ranks)}})
        m.search(["a"], {"rank": {"$lte": bound}, "tag": "a"})


@suite.law(needs=["search"])
@pin(values=["a", "b", "A"])
@pin(values=[["x"], ["x", "y"], ["y"]])
def eq_is_the_same_as_a_plain_value(m: Items, values: list[Json]) -> None:
    """A text or a list is found by `{"$eq": value}` as by the value, and the others by `$ne`.

    Source: `SearchOp.filter`.
    """
    for number, value in enumerate(values):
        m.put_as_it_is(["a"], f"k{number}", {"tag": value})
    for wanted in (values[0], {"$eq": values[0]}, {"$ne": values[0]}):
        m.search(["a"], {"tag": wanted})


@suite.law(needs=["list_namespaces"])
def namespaces_are_listed(m: Items) -> None:
    """Each namespace with an item is listed once, by prefix and suffix, cut to a depth, in pages.

    Source: `BaseStore.list_namespaces`, `ListNamespacesOp`.
    """
    plant_a_tree(m)
    for prefix, suffix in (([], []), (["a"], []), (["a", "b"], []), ([], ["b"]), (["a"], ["c"])):
        for max_depth in (None, None, 1, 2):
            m.list_namespaces(prefix, suffix, max_depth)
    m.list_namespaces([], ["b", "c"])
    for prefix, max_depth in (([], None), (["b"], None), ([], 1), ([], 2)):
        m.list_namespaces(prefix, [], max_depth, size=2)


@suite.law(needs=["list_namespaces"])
def a_star_matches_any_one_label(m: Items) -> None:
    """In the prefix or the suffix of a listing, `"*"` stands for exactly one label.

    Source: `NamespacePath`, `MatchCondition`.
    """
    plant_a_tree(m)
    for pattern in 2 * ["a/*", "*/b", "*/c", "a/*/c", "*/*/*"]:
        m.list_namespaces(pattern.split("/"), [])
        m.list_namespaces([], pattern.split("/"))
        m.list_namespaces(["b"], pattern.split("/"))


@suite.law(
    needs=["batch"], keys=st.lists(st.sampled_from("kji"), max_size=4), mix=st.integers(0, 80)
)
@pin(keys=["k", "j", "i", "k"], mix=40)  # Four gets.
@pin(keys=["k", "k", "i", "i"], mix=0)  # Four puts, of which the later win.
@pin(keys=["k", "k", "j", "j"], mix=56)  # A put after a deletion, and a deletion after a put.
@pin(keys=["i", "k", "j", "j"], mix=30)  # Gets between puts.
def a_batch_answers_in_order(m: Items, keys: list[str], mix: int) -> None:
    """A batch has an answer for each operation, in their order, and its last write of a key wins.

    Source: `BaseStore.batch`, `PutOp.value`.
    """
    for namespace in (["a"], ["b"]):
        m.put_ranked(namespace, "k", 7)
        m.put_ranked(namespace, "j", 8)
        m.batch(namespace, keys, mix)
        m.assert_matches_model()
    m.read_in_a_batch([["b"], ["c"], ["a"]], "j")


@suite.law(about="ids", ids=id_groups)
@pin(ids=ODD_IDS)
def look_alike_ids_stay_apart(m: Items, ids: list[str]) -> None:
    """However alike two labels or keys are, each has items of its own, or is refused.

    Source: this suite.
    """
    places = [([as_label(it)], "k") for it in ids] + [(["a"], it) for it in ids]
    for number, (namespace, key) in enumerate(places):
        m.put_ranked(namespace, key, number)
    for namespace, key in places:
        m.get(namespace, key)
    for label in map(as_label, ids):
        m.search([label])
        m.list_namespaces([label], [])
        m.list_namespaces([], [label])
    m.reopen()
    for namespace, key in places[::2]:
        m.delete(namespace, key)


@suite.regression("look_alike_ids_stay_apart")
def _(m: Items) -> None:
    for number, (left, right) in enumerate(joined_alike()):
        m.put_ranked([as_label(left), as_label(right)], "k", number)
        m.put_ranked([as_label(left)], right, number)
    for namespace, key in [*m.items]:
        m.get([*namespace], key)
    m.search(["aa"])
    m.list_namespaces([], [])


@suite.law(needs=["batch"])
def a_period_reaches_no_other_namespace(m: Items) -> None:
    """In a batch, which no method has checked, `("a.b",)` is refused or is not `("a", "b")`.

    Source: `validate_op_namespace`.
    """
    m.put(["a", "b"], "k", {"of": "ann"})
    answers: list[Any] = []
    accepts(lambda: answers.extend(m.store.batch([Operation("GetOp", ("a.b",), "k")])))
    assert answers in ([], [None]), "it gave the item of another namespace"
    accepts(lambda: m.store.batch([Operation("PutOp", ("a.b",), "k", None)]))


@suite.law(about="values", values=st.lists(json_values, max_size=3))
@pin(values=ODD_VALUES)
def any_value_survives(m: Items, values: list[Json]) -> None:
    """Any Json comes back exactly, also after reopening, or is refused.

    Source: `PutOp.value`.
    """
    for number, value in enumerate(values):
        m.put(["a"], f"k{number}", {"v": value})
        m.put(["a"], "k", {"v": value})
        m.get(["a"], "k")
    m.reopen()


@suite.law(needs=["delete"])
def deleted_text_is_erased(m: Items) -> None:
    """A value that has been deleted or replaced is in no file.

    Source: the option `erasure`.
    """
    for number, key in enumerate("kjik"):
        m.put(["a"], key, {"text": marker(number)})
    m.delete(["a"], "j")
    expect_gone(m, [marker(0), marker(1)], lambda m, text: m.put(["a"], "k", {"text": text}))


@suite.convention(needs=["delete", "list_namespaces"])
def empty_namespaces_are_not_listed(m: Items) -> None:
    """A namespace is not listed for having been read, nor once its last item has gone.

    Source: none, and the built-in stores differ.
    """
    m.put(["a"], "k", {"n": 1})
    m.delete(["a"], "k")
    m.get(["b"], "k")
    m.list_namespaces([], [])


@suite.convention(needs=["search"])
def a_comparison_passes_over_an_item_without_the_field(m: Items) -> None:
    """`$gt` and `$lt` neither match an item that lacks the field, nor raise for it.

    Source: none, and the built-in stores differ.
    """
    m.put_as_it_is(["a"], "bare", {"tag": "a"})
    m.put_ranked(["a"], "k", 1)
    for op in ("$gt", "$lt") if m.can_rely_on(COMPARISON) else ():
        m.search(["a"], {"rank": {op: 1}})


@suite.convention(needs=["batch"])
def a_batch_may_be_an_iterator(m: Items) -> None:
    """`batch` goes through its operations only once.

    Source: its signature. The framework itself passes a list.
    """
    for got in m.answers("batch", Operation("iter", [Operation("GetOp", ("a",), "k")])):
        assert got == [None]


@suite.convention()
def an_update_keeps_created_at(m: Items) -> None:
    """A second `put` moves `updated_at` on, and leaves `created_at` as it was.

    Source: `SearchItem`. No item is harmed if it does not.
    """
    m.put_as_it_is(["a"], "k", {"n": 1})
    (address,) = m.items
    m.guarded.instance.fields = ("created_at", "updated_at")
    first = m.call("get", *address)
    time.sleep(1.01)  # Some keep only whole seconds.
    m.put_as_it_is(["a"], "k", {"n": 2})
    second = m.call("get", *address)
    del m.guarded.instance.fields
    assert same(second["created_at"], first["created_at"]), "created_at:"
    assert second["updated_at"] > first["updated_at"], "updated_at has not moved on"


@suite.convention()
def values_are_copied(m: Items) -> None:
    """Changing a value after `put`, or one that was read, changes nothing stored.

    Source: none, and the built-in stores differ.
    """
    m.example.mutating_arguments = True
    for key in "kj":
        m.put(["a"], key, {"list": [1]})
    m.assert_matches_model()
