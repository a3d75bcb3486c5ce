"""What a supervisor can read of a worker that has stopped answering."""

from contextlib import closing

import pytest

from memory_dojo.checking.board import SIZE, Board


@pytest.fixture
def boards(tmp_path):
    with closing(Board(tmp_path, new=True)) as supervisor, closing(Board(tmp_path)) as worker:
        yield supervisor, worker


def test_it_shows_the_current_example_only(boards):
    supervisor, worker = boards
    for lines in (["a long first example"], ["⚡ killed", "", "two\nlines"]):
        worker.start_example()
        for line in lines:
            worker.add_line(line)
    assert (supervisor.examples, supervisor.transcript) == (2, ["⚡ killed", "", "two\nlines"])


def test_a_transcript_that_overflows_keeps_its_last_line(boards):
    supervisor, worker = boards
    for number in range(25):
        worker.add_line(f"{number} " + "é" * (SIZE // 20))
        assert supervisor.transcript[-1].startswith(f"{number} ")


def test_lines_alone_are_no_progress(boards):
    """A solution that is stuck in a loop may keep calling a callback that logs."""
    supervisor, worker = boards
    before = supervisor.position
    worker.add_line("ask(...)")
    assert supervisor.position == before


def test_each_call_is_progress_even_if_nothing_is_logged(boards):
    supervisor, worker = boards
    worker.start_call(5)
    before = supervisor.position
    worker.end_call()
    assert supervisor.call_limit == 0
    worker.start_call(5)
    assert supervisor.call_limit == 5
    assert supervisor.position != before
