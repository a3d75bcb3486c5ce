"""Checking, listing and showing, off a terminal, and what bad input gets."""

import re
import subprocess
import sys

import pytest

from memory_dojo.catalog import all_katas, find_kata
from memory_properties import Result

PLATFORM = Result("crashes", "cannot_check", detail="It needs strace.", obstacle="platform")


@pytest.mark.parametrize("name", ["6", "06", "key_scoping", "Key-Scoping", "k06_key_scoping/"])
def test_a_kata_goes_by_its_name_or_its_number(name):
    assert find_kata(name).name == "key_scoping"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("check key_scopin", "Did you mean 'key_scoping'?"),
        ("hint 99", "There is no kata 99"),
        ("check", "Name a kata"),
        ("check 1 --all", "give no KATA"),
        ("check 1 --solution absent.py", "There is no file absent.py"),
        ("check 1 --solution workspace", "workspace is a folder"),
        ("check 1 --profile quik", "Did you mean 'quick'?"),
        ("check 1 --soluton x", "--solution"),
        ("solution", "Missing argument"),
        ("reset", "Missing argument"),
        ("quiz", "Give either a kata"),
        ("quiz 1 --stage during", "during"),
    ],
)
def test_a_wrong_call_names_its_cause_and_counts_for_nothing(learner, arguments, cause):
    outcome = learner.kata(*arguments.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert not learner.db.exists()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("class EpisodeLog:", "class EpisodeLog", "line 4: SyntaxError"),
        ("class EpisodeLog:", "class Log:", "does not define EpisodeLog. It defines Log"),
        ("def recent", "def recnet", "Is 'recnet' meant to be 'recent'?"),
        ("class Ep", "import no_such_thing\nclass Ep", "No module named 'no_such_thing'"),
        ("class Ep", "OPTIONS = {'known_gap': {}}\nclass Ep", "Did you mean 'known_gaps'?"),
    ],
)
def test_a_broken_file_gets_one_message_and_no_traceback_of_ours(learner, old, new, cause):
    learner.file(1).write_text(learner.file(1).read_text().replace(old, new))
    outcome = learner.kata("check", 1)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert "memory_dojo" not in outcome.err and "memory_properties" not in outcome.err


def test_a_missing_file_says_how_to_get_it_back(learner):
    learner.file(1).unlink()
    assert "kata init" in learner.kata("check", 1).err
    assert learner.row(1) == (False, 0, 0)


def test_a_failure_is_wrapped_between_words_and_ends_with_the_next_step(learner, monkeypatch):
    monkeypatch.setenv("COLUMNS", "44")
    outcome = learner.kata("check", 1)
    assert outcome.status == 1
    lines = [line for line in outcome.out.splitlines() if "Again: kata check" not in line]
    assert max(map(len, lines)) <= 44
    words = " ".join(outcome.out.split())
    assert "plus the question's first 60 characters" in words
    assert re.search(r"kata hint 1 --seed \d+$", words)


def test_bare_kata_stops_at_the_first_unsolved_kata(learner, quick_verdicts):
    learner.solve(1)
    learner.solve(3)
    for attempts in (1, 2):
        outcome = learner.kata()
        assert outcome.status == 0
        assert "Kata 2: preference_overwrite" in outcome.out
        assert [learner.row(n) for n in (1, 2, 3)] == [
            (True, 1, 100),
            (False, attempts, 0),
            (False, 0, 0),
        ]


def test_a_kata_that_was_reset_is_current_again_and_keeps_its_xp(learner, quick_verdicts):
    learner.solve(1)
    learner.kata("check", 1)
    learner.kata("reset", 1)
    assert "Kata 1: rotating_episodes" in learner.kata().out
    assert learner.row(1) == (True, 2, 100)


def test_the_course_has_an_end(learner, quick_verdicts):
    for kata in all_katas():
        learner.solve(kata.number)
    assert "Every kata is passed" in learner.kata().out


@pytest.mark.parametrize(
    ("result", "passed"),
    [
        (PLATFORM, True),
        (Result("erases", "cannot_check", detail="It hides its files.", obstacle="store"), False),
    ],
)
def test_only_the_platforms_cannot_check_lets_a_learner_on(learner, quick_verdicts, result, passed):
    quick_verdicts.append(result)
    learner.solve(1)
    assert learner.kata("check", 1).status == 3
    assert learner.row(1) == (passed, 1, 100 * passed)
    assert f"Kata {1 + passed}: " in learner.kata().out


def test_a_learner_cannot_pass_by_declaring_a_known_gap(learner):
    source = find_kata("1").reference.read_text().replace("if limit < 0:", "if False:")
    gaps = "OPTIONS = {'known_gaps': {'refuses_negative_numbers': 'later'}}\n"
    learner.file(1).write_text(source + gaps)
    assert "earns no XP" in learner.kata("check", 1).out
    assert learner.row(1) == (False, 1, 0)


def test_checking_another_file_records_nothing(learner, quick_verdicts):
    assert learner.kata("check", 1, "--solution", find_kata("1").reference).status == 0
    assert not learner.db.exists()


def test_check_all_reports_and_records_every_kata(learner, quick_verdicts):
    learner.solve(2)
    outcome = learner.kata("check", "--all", "--json")
    assert (outcome.status, outcome.json["verdict"]) == (1, "fail")
    assert [(each["kata"], each["verdict"]) for each in outcome.json["katas"]] == [
        (kata.name, "pass" if kata.number == 2 else "fail") for kata in all_katas()
    ]
    assert [learner.row(1), learner.row(2)] == [(False, 1, 0), (True, 1, 100)]
    for kata in all_katas():
        learner.solve(kata.number)
    outcome = learner.kata("check", "--all")
    assert (outcome.status, len(outcome.out.splitlines())) == (0, len(all_katas()) + 1)


def test_the_scorecard_lists_every_kata_in_order(learner):
    assert learner.kata("list", "--json").json == {
        "katas": [
            {
                "number": kata.number,
                "name": kata.name,
                "file": str(learner.file(kata.number)),
                "passed": False,
                "attempts": 0,
                "xp": 0,
            }
            for kata in all_katas()
        ]
    }
    assert all(kata.name in learner.kata("list").out for kata in all_katas())
    assert not learner.db.exists()


@pytest.mark.parametrize("kata", all_katas(), ids=lambda kata: kata.name)
def test_show_renders_the_task_within_the_width(newcomer, monkeypatch, kata):
    monkeypatch.setenv("COLUMNS", "50")
    shown = newcomer.kata("show", kata.name).out
    headings = re.findall(r"^## ([\w ]+)$", kata.readme.read_text(encoding="utf-8"), re.MULTILINE)
    assert headings and set(headings) <= {line.strip() for line in shown.splitlines()}
    assert max(map(len, shown.splitlines())) <= 50


def test_the_shell_completes_kata_names(newcomer, monkeypatch):
    monkeypatch.setenv("_KATA_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "kata hint key")
    monkeypatch.setenv("COMP_CWORD", "2")
    assert newcomer.kata().out.split() == ["key_scoping"]


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "memory_dojo", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "memory_dojo.cli" in imported
    assert not [name for name in ("hypothesis", "pytest", "dojo.watch") if name in imported]
