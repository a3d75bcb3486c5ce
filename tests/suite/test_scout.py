"""The second process that `kata check` uses may shorten a check, and never changes its result."""

import os
import sys

import pytest

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs a second core"
)
# A file that imports more than the standard library gets no scout.
ALONE = "\n    import typer\n"


def recording(in_the_scout):
    """The worker waits a moment, so that the scout is sure to get to the last property first."""
    return f"""
    import os, sys, time
    class EpisodeLog(EpisodeLog):
        def record(self, question):
            if os.getpid() != os.getpgid(0):
                {in_the_scout}
            elif not hasattr(sys, "waited"):
                sys.waited = time.sleep(0.5)
            super().record(question)
    """


def test_the_report_is_the_same_with_a_scout_and_without(check):
    with_one, without = (check("rotating_episodes", recording("pass") + it) for it in ("", ALONE))
    assert with_one["status"] == 0
    assert with_one == without


@pytest.mark.slow
@pytest.mark.parametrize("fate", ["raise KeyError", "os._exit(0)", "time.sleep(600)"])
def test_the_worker_judges_what_the_scout_did_not_finish(check, fate):
    report = check("rotating_episodes", recording(fate))
    assert report["status"] == 0
    assert all(each["examples"] for each in report["properties"])


def test_the_worker_takes_the_scouts_passes(check):
    """Only the worker breaks the last property, by failing on its state machine's stack."""
    source = """
    import os, sys, time, traceback
    class EpisodeLog(EpisodeLog):
        def record(self, question):
            if os.getpid() == os.getpgid(0):
                if not hasattr(sys, "waited"):
                    sys.waited = time.sleep(0.5)
                stack = traceback.walk_stack(sys._getframe())
                assert not any("state_machine" in frame.f_code.co_name for frame, _ in stack)
            super().record(question)
    """
    assert check("rotating_episodes", source)["status"] == 0
    assert [*check("rotating_episodes", source + ALONE)["failed"]] == ["behaves_like_the_model"]
