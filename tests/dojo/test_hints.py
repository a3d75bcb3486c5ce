"""Hints, solutions and what they cost."""

import pytest

from memory_dojo.catalog import find_kata
from memory_dojo.commands import hint

KATA = find_kata("1")
HINT = KATA.hints["keeps_episodes_in_order"]


def xp_once_solved(learner):
    learner.solve(1)
    learner.kata("check", 1)
    return learner.row(1)[2]


def test_the_hint_is_for_the_property_that_fails_now(learner):
    assert KATA.hints["episodes_are_cut_to_60_characters"] in learner.kata("hint", "--yes").out
    learner.file(1).write_text(KATA.reference.read_text().replace("limit < 0", "False"))
    assert KATA.hints["refuses_negative_numbers"] in learner.kata("hint", 1).out


def test_a_hint_is_for_the_check_that_offered_it(learner, monkeypatch):
    offer = learner.kata("check", 1, "--seed", 7).out.splitlines()[-1]
    check, reports = hint.check_in_workspace, []

    def noting(*args, **kwargs):
        reports.append(check(*args, **kwargs))
        return reports[-1]

    monkeypatch.setattr(hint, "check_in_workspace", noting)
    learner.kata(*offer.removeprefix("For a hint: kata ").split(), "--yes")
    assert [it.seed for it in reports] == [7]


@pytest.mark.parametrize(
    ("taken", "xp"),
    [
        ("", 100),
        ("hint", 70),
        ("hint hint hint", 70),
        ("solution solution", 30),
        ("hint solution", 30),
        ("solution hint", 30),
    ],
)
def test_prices_do_not_stack_and_nothing_is_earned_until_a_pass(learner, quick_verdicts, taken, xp):
    for command in taken.split():
        assert learner.kata(command, 1, "--yes").status == 0
    assert learner.row(1) == (False, 0, 0)
    assert xp_once_solved(learner) == xp


@pytest.mark.parametrize("command", ["hint", "solution"])
@pytest.mark.parametrize("typed", ["n\n", "\n", "maybe\n", ""])
def test_without_a_yes_nothing_is_shown_or_charged(learner, quick_verdicts, command, typed):
    outcome = learner.kata(command, 1, typed=typed)
    assert (outcome.status, outcome.out) == (1, "")
    assert "from 100 XP" in outcome.err
    assert xp_once_solved(learner) == 100


def test_a_price_is_asked_once(learner, quick_verdicts):
    assert HINT in learner.kata("hint", 1, typed="Y\r\n").out
    again = learner.kata("hint", 1)
    assert HINT in again.out and again.err == ""
    assert "from 70 XP to 30 XP" in learner.kata("solution", 1, typed="yes\n").err


def test_nothing_costs_once_the_kata_is_passed(learner, quick_verdicts):
    xp_once_solved(learner)
    learner.kata("reset", 1)
    assert HINT in learner.kata("hint", 1).out
    assert learner.kata("solution", 1).out == KATA.reference.read_text()
    assert learner.row(1) == (True, 1, 100)


def test_a_hint_costs_nothing_when_nothing_fails(learner, quick_verdicts):
    learner.solve(1)
    assert "Nothing fails" in learner.kata("hint", 1, "--yes").out
    assert learner.row(1) == (True, 1, 100)


def test_a_hint_costs_nothing_when_the_file_does_not_load(learner):
    learner.file(1).write_text("class EpisodeLog(:\n")
    outcome = learner.kata("hint", 1, "--yes")
    assert outcome.status == 2 and "SyntaxError" in outcome.err
    assert not learner.db.exists()
