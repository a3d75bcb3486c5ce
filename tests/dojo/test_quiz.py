"""`kata quiz`, on our quizzes and on a teacher's."""

import json
from pathlib import Path

import pytest

from memory_dojo.catalog import all_katas


def question(words, stage="pre", **changes):
    fields = {"options": ["red", "green", "blue"], "correct": 1, "explanation": f"Why {words}"}
    return {"stage": stage, "question": words, **fields, **changes}


QUESTIONS = [question("One?", "post"), question("Two?", correct=0), question("Three?", "post")]


@pytest.fixture
def quiz(newcomer, tmp_path):
    def run(content=QUESTIONS, *arguments, typed=""):
        if isinstance(content, list):
            content = json.dumps({"lesson": "l", "title": "T", "questions": content}).encode()
        (tmp_path / "mine.json").write_bytes(content)
        return newcomer.kata("quiz", "--file", "mine.json", *arguments, typed=typed)

    return run


@pytest.mark.parametrize("kata", all_katas(), ids=lambda kata: kata.name)
def test_each_katas_quiz_can_be_won_and_is_not_recorded(newcomer, kata):
    questions = json.loads(kata.quiz.read_bytes())["questions"]
    typed = "".join(f"{each['correct'] + 1}\n" for each in questions)
    outcome = newcomer.kata("quiz", kata.number, typed=typed)
    assert outcome.out.splitlines()[-1] == f"{len(questions)}/{len(questions)}"
    assert not newcomer.db.exists()


def test_order_is_kept_and_every_answer_is_explained(quiz):
    outcome = quiz(typed="2\n3\n2\n")
    expected = [
        "One?",
        "1. red",
        "2. green",
        "3. blue",
        "Why One?",
        "Two?",
        "is 1: red",
        "Why Two?",
    ]
    places = [outcome.out.index(each) for each in expected]
    assert places == sorted(places)
    assert (outcome.status, outcome.out.splitlines()[-1]) == (0, "2/3")


def test_a_stage_picks_its_questions(quiz):
    outcome = quiz(QUESTIONS, "--stage", "post", typed="2\n1\n")
    assert "Two?" not in outcome.out and outcome.out.endswith("\n1/2\n")
    assert "no question for the stage check" in quiz(QUESTIONS, "--stage", "check").err


def test_what_is_not_an_option_is_asked_again(quiz):
    assert quiz(typed="0\n4\ngreen\n\n²\n 2 \r\n1.\n2").out.endswith("\n3/3\n")


def test_input_that_ends_early_still_gives_the_score(quiz):
    outcome = quiz(typed="2\n")
    assert "2 left unanswered" in outcome.out and outcome.out.endswith("\n1/3\n")


def test_a_teachers_text_stays_text(quiz):
    shown = quiz([question("[/bold] :smile: \x1b[2J?")], typed="2\n").out
    assert "[/bold] :smile: \\x1b[2J?" in shown and "\x1b" not in shown


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(quiz, encoding):
    content = json.dumps({"questions": [question("Été?", "Pre")]}, indent=1, ensure_ascii=False)
    shown = quiz(content.replace("\n", "\r\n").encode(encoding), typed="2\n").out
    assert "Été?" in shown and shown.endswith("\n1/1\n")


@pytest.mark.parametrize(
    ("second", "fault"),
    [
        (question("Two?", correct=3), '"correct" must be a whole number from 0 to 2'),
        (question("Two?", correct=-1), "not -1"),
        (question("Two?", correct=True), "not true"),
        (question("Two?", correct="1"), 'not "1"'),
        (question("Two?", "later"), '"stage" must be'),
        (question("Two?", options=["only"]), "at least two"),
        (question("Two?", options="abc"), '"options" must be a list'),
        (question("Two?", options=["a", None]), 'entry 2 of "options" must be text'),
        (question("Two?", explanation=[]), '"explanation" must be text'),
        (question(" "), '"question" is empty'),
        ({"stage": "pre", "question": "Two?"}, '"options" is missing'),
        ({"Stage": "pre"}, 'Is "Stage" meant'),
        ("Two?", "must be an object"),
    ],
)
def test_a_malformed_question_is_named_before_any_is_asked(quiz, second, fault):
    outcome = quiz([question("One?"), second])
    assert (outcome.status, outcome.out) == (2, "")
    assert "mine.json: question 2" in outcome.err and fault in outcome.err


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b'{\n"questions": [}', "line 2, column 15"),
        (b"", "not valid JSON"),
        (b"[]", "must be an object"),
        (b"{}", '"questions" is missing'),
        (b'{"questions": []}', "at least one question"),
        (b'{"questions": [{"stage": "pre", "stage": "post"}]}', '"stage" is given twice'),
        (b'{"title": "\xe9"}', "UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (2**20 + 1), "larger than 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_file_gets_its_fault(quiz, content, fault):
    outcome = quiz(content)
    assert outcome.status == 2 and fault in outcome.err


def test_a_missing_file_is_named(newcomer):
    assert "absent.json: No such file" in newcomer.kata("quiz", "--file", "absent.json").err


def test_the_manuals_example_is_a_quiz(quiz):
    manual = (Path(__file__).parents[2] / "docs" / "dojo.md").read_bytes()
    assert quiz(manual.split(b"```json")[1].split(b"```")[0], typed="2\n").out.endswith("\n1/1\n")
