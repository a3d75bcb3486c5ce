"""`kata catch`: a learner's tests, on trial."""

from textwrap import dedent

import pytest

from crash.support import needs_strace
from memory_dojo.catalog import all_exercises, all_katas, find_kata
from memory_dojo.catching import hunt
from memory_dojo.catching.suspects import Lineup, lineup
from memory_dojo.quiz_file import read_quiz

HEAD = "import pytest\nfrom hypothesis import *\nfrom hypothesis import strategies as st\n"
FITS = """
@given(st.text(), st.integers(1, 10))
def test_fits(text, limit):
    assert len(shorten(text, limit)) <= limit
"""


@pytest.fixture
def catch(learner, tmp_path):
    def run(kata, source, *flags):
        path = tmp_path / "mine.py"
        entry = find_kata(kata).entry
        path.write_text(f"{HEAD}from kata import {entry}\n{dedent(source)}", encoding="utf-8")
        return learner.kata("catch", kata, "--tests", path, "--seed", 1, *flags)

    return run


def names(suspects):
    return sorted(suspect.name for suspect in suspects)


def test_the_json_sorts_every_wrong_solution_and_repeats(catch):
    found = catch("p1", FITS, "--json")
    assert found.status == 1
    assert found.json == {
        "format": 1,
        "kata": "first_property",
        "verdict": "fail",
        "seed": 1,
        "caught": ["never_cuts", "one_too_long"],
        "survived": names(lineup(find_kata("p1")).wrong[2:]),
        "false_alarms": [],
        "not_judged": [],
        "caught_by": {"never_cuts": ["test_fits"], "one_too_long": ["test_fits"]},
        "left_out": {},
    }
    assert catch("p1", FITS, "--json").json == found.json


def test_a_survivor_gets_a_nudge_and_only_on_request_its_mistake(catch, learner):
    shown = catch("1", "def test_zero():\n    assert EpisodeLog().recent(0) == []").out
    first = lineup(find_kata("1")).wrong[0]
    assert "Suspect 1 survives" in shown and "It breaks this rule" in shown
    assert first.name not in shown and "kata catch 1 --reveal 1" in shown
    assert first.mistake in learner.kata("catch", 1, "--reveal", 1).out
    assert learner.kata("catch", 1, "--reveal", 0).status == 2


def test_a_false_alarm_comes_first_is_shrunk_and_catches_nothing(catch):
    greedy = "@given(st.text())\ndef test_greedy(text):\n    assert shorten(text, 3) == text\n"
    shown = catch("p1", greedy + FITS).out
    assert shown.startswith("✗ False alarm: test_greedy fails on a right solution")
    assert "text='0000'" in shown and "caught 2 of 7" in shown


def test_a_look_inside_is_a_false_alarm_on_the_other_right_solutions(catch):
    found = catch("1", "def test_inside():\n    assert not EpisodeLog()._episodes", "--json").json
    assert found["caught"] == [] and "reference" not in found["false_alarms"]
    assert "ring_buffer" in found["false_alarms"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "has no tests"),
        ("def test_a(:", "line 5: SyntaxError"),
        ("import nowhere", "ModuleNotFoundError"),
        ("from kata import CAUGHT_BY", "Import only shorten from kata"),
        ("raise SystemExit", "does not load"),
        ("import os; os._exit(0)", "does not load"),
    ],
)
def test_a_file_that_cannot_be_used_exits_2(catch, source, cause):
    found = catch("p1", source, "--json")
    assert (found.status, found.json["verdict"]) == (2, "error")
    assert cause in found.json["error"]


def test_what_is_not_a_store_or_not_a_file_is_refused(learner):
    assert "is not a store" in learner.kata("catch", 13).err
    assert "There is no file" in learner.kata("catch", 1, "--tests", "none.py").err


def test_a_solution_that_removes_the_root_is_stopped(catch, tmp_path):
    precious = tmp_path / "precious"
    precious.write_text("mine")
    source = f"def test_tidy():\n    import os; os.remove({str(precious)!r})"
    assert "tried to remove" in catch("p8", source).out
    assert precious.read_text() == "mine"


@pytest.mark.slow
def test_a_test_that_never_ends_is_a_false_alarm(catch, monkeypatch):
    trial = hunt.Trial
    monkeypatch.setattr(hunt, "Trial", lambda *args, **kwargs: trial(*args, **kwargs, seconds=3))
    found = catch("p1", "def test_loop():\n    while True: shorten('a', 1)", "--json").json
    assert (found["false_alarms"], found["caught"]) == (["reference"], [])


def test_the_examples_are_bounded_and_a_late_failure_is_not_lost(catch):
    source = "@settings(max_examples=10**7, phases=list(Phase))" + FITS
    assert catch("p1", source, "--json").json["caught"] == ["never_cuts", "one_too_long"]


def test_fixed_inputs_do_not_count_in_an_exercise(catch):
    source = """
    def test_plain():
        assert shorten("abc", 2) == "a…"

    @given(st.integers())
    def test_in_disguise(_):
        assert shorten("abc", 2) == "a…"
    """
    found = catch("p1", source, "--json").json
    assert (found["caught"], [*found["left_out"]]) == ([], ["test_plain", "test_in_disguise"])


def test_a_pin_does_not_count_where_the_lesson_is_the_generator(catch):
    starter = find_kata("p6").starter.read_text(encoding="utf-8")
    pinned = starter.replace("@given", '@example(pair=("a1", "a12"))\n@given')
    shown = catch("p6", pinned).out
    assert "caught 0 of 6" in shown and "neither id starts the other" in shown


@pytest.mark.slow
def test_an_exercise_has_hints_and_xp_like_a_kata(learner):
    exercise = find_kata("p2")
    assert "Suspect 1 removes nothing." in learner.kata("hint", "p2", "--yes").out
    learner.workspace.solution(exercise).write_bytes(exercise.reference.read_bytes())
    assert "Passed, for 70 XP" in learner.kata("catch", "p2").out
    row = learner.kata("list", "--track", "--json").json["katas"][1]
    assert (row["number"], row["passed"], row["xp"]) == ("p2", True, 70)
    assert learner.row(2) == (False, 0, 0)


@pytest.mark.slow
def test_the_track_ends_on_the_table(learner):
    last = all_exercises()[-1]
    rows = learner.kata("catch", last.id, "--tests", last.reference, "--seed", 0).out.splitlines()
    marks = {row.split()[0]: "".join(row.split()[1:]) for row in rows if "test_" in row}
    assert (marks["test_crash"], marks["test_model"]) == ("·····✓··", "✓✓✓✓··✓✓")


@pytest.mark.parametrize("exercise", all_exercises(), ids=lambda it: it.id)
def test_each_exercise_has_a_quiz(exercise):
    assert [it.stage for it in read_quiz(exercise.quiz).questions] == ["pre", "check", "post"]


#: For each kata, a wrong solution that its starter tests catch, and one that they leave.
CAUGHT_AND_LEFT = {
    1: ("one_too_many", "another_default_capacity"),
    2: ("falsy_reads_as_unset", "accepts_a_sentence"),
    3: ("empty_reads_as_unset", "archives_rotated_texts"),
    4: ("keeps_unlisted_fields", "cleans_a_shared_object_once"),
    5: ("dismissal_counts_as_yes", "asks_about_remarks"),
    6: ("shared_between_instances", "accepts_an_empty_user"),
    7: ("visible_until_purged", "accepts_forever"),
    8: ("nothing_synced", "appends_to_torn_tail"),
    9: ("class_level_journal", "appends_to_torn_tail"),
    10: ("constructor_refuses", "backup_beside_the_directory"),
    11: ("drops_repeats", "accepts_a_line_without_its_end"),
    12: ("name_in_the_path", "artifacts_not_synced"),
    15: ("trims_the_system_message", "cuts_between_call_and_result"),
    16: ("distance_for_similarity", "delete_leaves_the_index"),
    17: ("no_lock_at_all", "thread_lock_only"),
    18: ("one_list_for_all", "writes_back_old_snapshot"),
}


@pytest.mark.slow
@pytest.mark.parametrize("kata", [it for it in all_katas() if it.is_a_store], ids=lambda it: it.id)
def test_each_katas_starter_tests_catch_one_and_raise_no_false_alarm(learner, kata, monkeypatch):
    everyone = lineup(kata)
    name, survivor = CAUGHT_AND_LEFT[kata.number]
    some = Lineup(everyone.right, [it for it in everyone.wrong if it.name in (name, survivor)])
    monkeypatch.setattr(hunt, "lineup", lambda _: some)
    found = learner.kata("catch", kata.id, "--seed", 0, "--json").json
    assert (found["caught"], found["survived"], found["false_alarms"]) == ([name], [survivor], [])


@pytest.mark.slow
@needs_strace
def test_a_false_alarm_on_a_right_solution_in_sqlite_is_not_excused(catch):
    source = """
    def test_no_database(tmp_path):
        Notebook(tmp_path, ["a"], []).save({"a": 1})
        assert not any(it.read_bytes().startswith(b"SQLite") for it in tmp_path.iterdir())
    """
    assert catch("4", source, "--json").json["false_alarms"] == ["sqlite_rows"]


@pytest.mark.slow
def test_the_katas_own_laws_catch_every_wrong_solution(catch):
    source = """
    from memory_properties import preference_overwrite

    TestAll = preference_overwrite.tests(Preferences, profile="quick", seed=0)
    """
    found = catch("2", source, "--json")
    assert (found.status, found.json["survived"], found.json["false_alarms"]) == (0, [], [])


@pytest.mark.parametrize("seed", [2, 7, 14])
def test_a_state_machines_few_runs_are_not_spent_on_trivial_ones(learner, seed):
    answer = find_kata("p7").reference
    assert learner.kata("catch", "p7", "--tests", answer, "--seed", seed).status == 0
