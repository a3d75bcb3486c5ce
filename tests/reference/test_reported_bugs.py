"""The inputs of bugs that real projects reported, on every right solution of katas 15 and 16."""

from contextlib import ExitStack
from runpy import run_path

import pytest

from memory_dojo.catalog import find_kata
from memory_properties.models.talks import calls, one_each, reply, result, system, user
from memory_properties.vectors import embed
from tools.solutions import right_solutions


def opener(name):
    kata = find_kata(name)

    @pytest.fixture(params=right_solutions(kata), ids=lambda it: it.path.stem)
    def fixture(request, tmp_path):
        make = run_path(str(request.param.path))[kata.entry]

        def reopen(*args):
            last.close()
            store = make(tmp_path, *args)
            last.callback(getattr(store, "close", lambda: None))
            return store

        with ExitStack() as last:
            yield reopen

    return fixture


conversation, index = opener("conversation_window"), opener("search_index")


def told(store, *messages):
    for message in messages:
        store.add(message)
    return store


def test_the_newest_messages_are_read(conversation):
    told(conversation(2, one_each), *(user(str(number)) for number in range(101)))
    assert conversation(2, one_each).window() == [user("99"), user("100")]


def test_no_cut_falls_between_a_call_and_its_result(conversation):
    messages = user("a"), calls("c1"), result("c1", "ok"), reply("b"), user("c")
    window = told(conversation(3, one_each), *messages).window()
    assert window in ([user("c")], [reply("b"), user("c")])


def test_the_system_message_is_not_trimmed(conversation):
    store = told(conversation(2, one_each), system("s"), user("a"), user("b"), user("c"))
    assert store.window() == [system("s"), user("c")]


def test_every_field_is_stored(conversation):
    messages = [user("a"), calls("c1", arguments='{"a": 1}'), result("c1", "ok")]
    told(conversation(9, one_each), *messages)
    assert conversation(9, one_each).window() == messages


def test_a_deletion_reaches_the_index(index):
    store = index(embed)
    store.delete(store.add("ann", "tea", {}))
    store.add("bob", "tea", {})
    store.forget("bob")
    assert store.search("ann", "tea", 5) == store.search("bob", "tea", 5) == []


def test_a_memory_without_the_tag_is_passed_over(index):
    store = index(embed)
    tagged, _ = store.add("ann", "tea", {"t": "a"}), store.add("ann", "jam", {})
    assert store.search("ann", "jam", 5, {"t": "a"}) == [(tagged, "tea")]


def test_the_querys_own_text_is_the_best_match(index):
    store = index(embed)
    _, same = store.add("ann", "jam", {}), store.add("ann", "tea", {})
    assert store.search("ann", "tea", 1) == [(same, "tea")]
