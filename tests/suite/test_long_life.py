"""A long life finds what only age shows, shrinks it to the least age, and honours known gaps."""

import re

import pytest

from memory_properties import key_scoping, reset
from memory_properties._base.display import folded
from memory_properties._engine.options import parse_options
from memory_properties._engine.scenarios import essential
from memory_reference.key_scoping import ScopedStore
from memory_reference.reset import SessionMemory

pytestmark = pytest.mark.slow

AGE = "holds_up_with_age"


def judge(kata, factory, *names, **options):
    suite = kata.suite
    options = parse_options({"profile": "quick", "seed": 0, **options}, suite.laws)
    with suite.running(factory, options) as run:
        run.context.shrink_seconds *= 10  # So that a busy machine gets as far.
        for name in names:
            run.judge(suite.laws[name])
        return run.report()


class DropsNoneAt100(ScopedStore):
    puts = 0

    def put(self, caller, key, value):
        self.puts += 1
        if self.puts == 100:
            kept = {name: it for name, it in self._load(caller).items() if it is not None}
            self.forget(caller)
            for name, it in kept.items():
                super().put(caller, name, it)
        super().put(caller, key, value)


class ResetsAHundred(SessionMemory):
    def reset(self):
        left = dict(list(self._values.items())[100:])
        super().reset()
        for name, value in left.items():
            self.set(name, value)


class LimitsValues(ScopedStore):
    def put(self, caller, key, value):
        if len(str(value)) > 120_000:
            raise OverflowError("too long")
        super().put(caller, key, value)


def test_a_failure_shrinks_to_the_least_age_and_a_few_lines():
    lines = judge(reset, ResetsAHundred, AGE)[AGE].detail.splitlines()
    (hidden,) = re.findall(r"(\d+) more like these", "\n".join(lines[:6]))
    assert int(hidden) + sum("store.set(" in line for line in lines) == 101
    assert len(lines) < 14


def test_housekeeping_meets_what_was_planted():
    detail = judge(key_scoping, DropsNoneAt100, AGE)[AGE].detail
    assert ", None)" in detail
    assert len(detail.splitlines()) < 20


def test_a_gap_that_only_age_shows_stays_open_and_covers_the_life():
    gaps = ["reset_empties_the_store", "reset_erases_the_files", "holds_nothing_after_reset"]
    report = judge(reset, ResetsAHundred, *gaps, AGE, known_gaps=dict.fromkeys(gaps, "accepted"))
    assert [report[name].verdict for name in gaps] == ["known_gap"] * 3
    assert report.verdict == "pass"


def test_a_gap_on_the_state_machine_covers_the_life():
    gaps = {"behaves_like_the_model": "accepted"}
    report = judge(reset, ResetsAHundred, *gaps, AGE, known_gaps=gaps)
    assert [it.verdict for it in report.properties] == ["known_gap"] * 2


@pytest.mark.parametrize(("rejects", "verdict"), [((), "fail"), ((OverflowError,), "pass")])
def test_rejects_excuses_a_limit_on_size(rejects, verdict):
    assert judge(key_scoping, LimitsValues, AGE, rejects=rejects)[AGE].verdict == verdict


def test_rounds_of_several_calls_are_folded():
    rounds = [line for n in range(50) for line in (f"s.set({n})", f"s.get({n})", "# reopening")]
    assert folded(["s = S()", *rounds, "s.reset()"]) == [
        "s = S()",
        *rounds[:3],
        "… 144 more like these",
        *rounds[-3:],
        "s.reset()",
    ]


def test_only_what_a_failure_needs_is_kept():
    assert essential([*range(40)], lambda items: {3, 17} <= {*items}) == [3, 17]
