"""Text and screens fit any terminal, and lose nothing that matters."""

import os
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory_dojo.catalog import find_kata
from memory_dojo.display import showable, wrapped
from memory_dojo.progress.record import Record
from memory_dojo.watch.saves import Saves
from memory_dojo.watch.state import State
from memory_dojo.watch.view import screen
from memory_properties import Report, Result

QUICK = settings(max_examples=100, deadline=None, database=None)
CALLS = "".join(f'  store.record("question number {n}")\n' for n in range(20))
DETAIL = f"{CALLS}  store.recent()\n    expected []    got [1]\n" + "The law is long. " * 8


def failing_state(**more):
    kata = find_kata("1")
    stages = [Result(f"stage_{n}", "pass") for n in range(12)]
    report = Report(kata.name, 0, "quick", [*stages, Result("writes_no_file", "fail", 1, DETAIL)])
    return State(kata, "workspace/kata.py", defaultdict(Record), kata, report, stages=14, **more)


@QUICK
@given(st.text('ab "(\\ 語✓\n', max_size=120), st.sampled_from([0, 2, 6]), st.integers(8, 60))
def test_wrapping_keeps_every_character_within_the_width(content, margin, width):
    rows = wrapped([(" " * margin + content, "")], width)
    assert all(row.cell_len <= width for row in rows)
    assert "".join("".join(row.plain for row in rows).split()) == "".join(showable(content).split())


def test_a_transcript_does_not_break_inside_a_string():
    rows = wrapped([('    store.record("a long question")', "")], 32)
    assert [row.plain.strip() for row in rows] == ["store.record(", '"a long question")']


@QUICK
@given(
    st.integers(1, 120),
    st.integers(1, 50),
    st.sampled_from(["result", "list"]),
    st.none() | st.integers(0, 99),
    st.sampled_from(["", "writes_no_file"]),
)
def test_the_screen_fits_any_terminal(width, height, page, offset, hint_for):
    rows = screen(failing_state(page=page, offset=offset, hint_for=hint_for), width, height)
    assert len(rows) <= height and all(row.cell_len <= width for row in rows)


@pytest.mark.parametrize("height", range(5, 46, 2))
@pytest.mark.parametrize("width", [40, 80])
def test_a_short_terminal_keeps_the_failure_and_the_keys(width, height):
    shown = "\n".join(row.plain for row in screen(failing_state(), width, height))
    for essential in ("Kata 1", "writes_no_file", "store.recent()", "got [1]", "q quit"):
        assert essential in shown


def test_a_save_is_noticed_once_even_if_size_and_time_are_unchanged(tmp_path):
    path = tmp_path / "answer.md"
    path.write_text("one")
    saves, before = Saves(path), path.stat()
    (tmp_path / ".answer.md.swp").write_text("an editor's own")
    assert [saves.happened(), saves.happened()] == [False, False]
    path.write_text("two")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert [saves.happened() for _ in range(3)] == [False, True, False]
