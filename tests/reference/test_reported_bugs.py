"""The inputs of bugs that real projects reported, on every right solution of katas 15 to 18."""

import asyncio
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from inspect import isawaitable
from runpy import run_path

import pytest

from memory_dojo.catalog import find_kata
from memory_properties.models.histories import fail, summarise
from memory_properties.models.shared import add_one
from memory_properties.models.talks import calls, one_each, reply, result, system, user
from memory_properties.vectors import embed
from tools.solutions import right_solutions


@pytest.fixture
def run():
    with asyncio.Runner() as runner:
        yield runner.run


def opener(name):
    kata = find_kata(name)

    @pytest.fixture(params=right_solutions(kata), ids=lambda it: it.path.stem)
    def fixture(request, tmp_path, run):
        make = run_path(str(request.param.path))[kata.entry]

        def close(store):
            if isawaitable(closing := getattr(store, "close", lambda: None)()):
                run(closing)

        def reopen(*args):
            last.close()
            store = make(tmp_path, *args)
            last.callback(close, store)
            return store

        with ExitStack() as last:
            yield reopen

    return fixture


conversation, index = opener("conversation_window"), opener("search_index")
shared, history = opener("two_writers"), opener("compaction")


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


def test_no_writer_saves_over_what_it_read_earlier(shared, tmp_path):
    one = shared()
    other = type(one)(tmp_path)
    one.update("n", add_one)
    other.update("n", add_one)
    getattr(other, "close", lambda: None)()
    assert one.get("n") == 2


def test_an_append_in_the_middle_of_a_write_is_not_dropped(shared):
    store, appends = shared(), []

    def change(value):
        if not appends:
            appends.append(pool.submit(store.append, "b"))
            wait(appends, timeout=0.05)
        return 1

    store.append("a")
    with ThreadPoolExecutor() as pool:
        store.update("n", change)
    appends[0].result()
    assert (store.items(), store.get("n")) == (["a", "b"], 1)


def test_a_compaction_does_not_undo_a_reset(history, run):
    async def reset_meanwhile(items):
        await asyncio.create_task(store.reset())
        return "summary"

    store = history()
    run(store.append("x"))
    assert run(store.compact(reset_meanwhile)) is False
    assert run(store.items()) == []


def test_a_failed_summary_drops_nothing(history, run):
    store = history()
    run(store.append("x"))
    run(store.append("y"))
    with pytest.raises(RuntimeError):
        run(store.compact(fail))
    assert run(store.items()) == ["x", "y"]


def test_no_cursor_outlives_its_items(history, run):
    store = history()
    for step in (store.append("x"), store.append("y"), store.compact(summarise), store.reset()):
        run(step)
    run(store.append("z"))
    assert run(history().items()) == ["z"]
