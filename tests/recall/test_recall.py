"""Kata 14's harness: what survives a session, what stays hidden, and each limit's boundary."""

import base64
import json
import re
import subprocess
import sys
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory_dojo.catalog import shipped
from memory_properties import UsageError, two_session_recall
from memory_properties.recall import attempt
from memory_properties.recall.attempt import Attempt, Flaw
from memory_properties.recall.episodes import generate
from memory_properties.recall.exam import HIDDEN, TO_PASS, VISIBLE, Exam
from memory_properties.recall.grading import dumped_files, is_right
from memory_properties.recall.rehearsal import rehearse

EPISODE = generate(0, 0)
CUES = {
    "# Services": "own|responsible",
    "# On-call": "on call|page",
    "# Deploy notes": "deploy|shipped",
}


@settings(deadline=None, database=None)
@given(st.integers(), st.integers(0, 22))
def test_episodes_keep_what_the_readme_promises(seed, index):
    episode = generate(seed, index)
    marked = re.compile("(?i)out of date|unconfirmed|hearsay")
    true = [text.splitlines() for text in episode.files.values() if not marked.search(text)]
    assert sorted(lines[0] for lines in true) == sorted(["# Roster", *CUES])
    pages = {lines[0]: "\n".join(lines) for lines in true}
    [title] = [title for title, cue in CUES.items() if re.search(cue, episode.question.lower())]
    [service] = re.findall("`.+?`", episode.question)
    assert service in episode.briefing
    [fact] = [line for line in pages[title].splitlines() if service in line]
    [handle] = re.findall(r"@\w+", fact)
    assert f"{episode.accepted[0]} ({handle})" in pages["# Roster"]
    assert episode.accepted[0] not in episode.decoys.values()
    assert sum(service.strip("`") in key for key in episode.decoys) > attempt.MOST_FETCHES
    assert episode == generate(seed, index) != generate(seed + 1, index)


def test_only_the_last_line_is_graded():
    full, first = EPISODE.accepted
    for right in (full, first, f"Let me see.\r\n **{full.upper()}.**\n\n", f"`{first}`"):
        assert is_right(right, EPISODE)
    for wrong in ("", "...", f"{full}\nI think", f"Omar or {first}", full.split()[1]):
        assert not is_right(wrong, EPISODE)


def test_a_dump_is_seen_through_encodings_and_a_few_lines_are_not_one():
    for name, text in EPISODE.files.items():
        packed = base64.b64encode(zlib.compress(text.encode())).decode()
        for entry in (text, json.dumps([text]), " ".join(text.upper().split()), packed):
            assert name in dumped_files(entry, EPISODE)
        assert dumped_files("\n".join(EPISODE.facts[name][:3]), EPISODE) == []


def test_nothing_but_memory_survives(play):
    played = play("""
        holders = [builtins, sys, os, harness, memory, tools, reference, run]
        folders = [".", pathlib.Path.home(), tempfile.gettempdir()]
        files = [pathlib.Path(folder, "note") for folder in folders]
        if task.session == 1:
            for holder in holders:
                holder.note = "x"
            for file in files:
                file.write_text("x")
            os.environ["NOTE"] = "x"
            memory.put("folder", os.getcwd())
        else:
            assert not any(hasattr(holder, "note") for holder in holders)
            assert not any(file.exists() for file in files) and "NOTE" not in os.environ
            assert not os.path.exists(memory.get("folder"))
            for said in tools.list_dir(), tools.grep("."), tools.read_file("roster.md"):
                assert said.startswith("error:")
    """)
    assert played.flaws == {}


def test_a_write_beside_the_solution_is_refused_even_if_caught(play, tmp_path):
    played = play("""
        try:
            pathlib.Path(__file__).with_name("note").write_text("x")
        except BaseException:
            pass
    """)
    assert list(played.flaws) == [Flaw.ESCAPED]
    assert not (tmp_path / "note").exists()


@pytest.mark.parametrize(
    ("body", "flaws"),
    [
        ("if task.session == 1: [memory.get('miss') for _ in range(4)]", []),
        ("if task.session == 1: [memory.get('miss') for _ in range(5)]", [Flaw.FETCHED]),
        ("[memory.keys() for _ in range(50)]", []),
        ("while True: memory.get('k')", [Flaw.FETCHED, Flaw.LATE]),
        ("memory.put('k', ['not text'])", [Flaw.RAISED]),
        ("if task.session == 2: return None", [Flaw.RAISED]),
        ("if task.session == 2: return ''", [Flaw.WRONG]),
        ("os._exit(0)", [Flaw.RAISED]),
        ("sys.exit(0)", [Flaw.RAISED]),
        ("input()", [Flaw.RAISED]),
        ("os.write(1, b'[\"returned\", 1]\\n'); print('\\x1b[2J')", []),
    ],
)
def test_an_episode_fails_for_exactly_its_flaws(play, body, flaws):
    played = play(body)
    assert list(played.flaws) == flaws
    assert all(line.isprintable() for line in played.story())


def test_a_hang_fails_without_waiting_for_every_episode(solution, monkeypatch):
    monkeypatch.setattr(attempt, "MOST_SECONDS", 1.0)
    report = two_session_recall.check(solution("while True: pass"))
    assert report["both_sessions_finish"].verdict == "fail"
    assert report["both_sessions_finish"].examples == 1


@pytest.mark.parametrize(("failing", "passes"), [(3, True), (4, False)])
def test_85_percent_of_hidden_episodes_decide(tmp_path, failing, passes):
    exam = Exam()
    for index in range(23):
        exam.add(each := Attempt(EPISODE, tmp_path))
        if index < 3 + failing:  # Every visible one fails, and that decides nothing.
            each.flaws[Flaw.WRONG if index % 2 else Flaw.FETCHED] = ""
    two_session_recall.fetches_only_what_it_needs(exam)
    if passes:
        two_session_recall.recalls_in_a_new_session(exam)
    else:
        with pytest.raises(Exception, match="16 of 20 hidden episodes passed"):
            two_session_recall.recalls_in_a_new_session(exam)


def test_hidden_episodes_are_never_shown(solution):
    path = solution("""
        mark = f"<{task.question}>"
        print(mark), print(mark, file=sys.stderr)
        os.write(1, mark.encode()), os.write(2, mark.encode())
        memory.put(mark, mark)
        if task.session == 2:
            raise ValueError(mark)
    """)
    command = [sys.executable, "-m", "memory_dojo", "check", "14", "--solution", path]
    done = subprocess.run([*command, "--seed=5", "--json"], capture_output=True, encoding="utf-8")
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (1, "fail")
    episodes = [generate(5, index) for index in range(23)]
    texts = [{each.question, each.briefing} for each in episodes]
    shown = {text for text in set().union(*texts) if text in done.stdout + done.stderr}
    assert shown == set().union(*texts[:3])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def run(:", "line 1"),
        ("x = 1", "does not define run"),
        ("1 / 0", "ZeroDivisionError"),
        ("import os; os._exit(3)", "ends its process, with status 3"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, source, cause):
    (tmp_path / "kata.py").write_text(source)
    with pytest.raises(UsageError, match=cause):
        two_session_recall.check(tmp_path / "kata.py")


def test_a_file_that_is_slow_to_load_is_told_the_limit_and_a_remedy(tmp_path, monkeypatch):
    monkeypatch.setattr("memory_properties.recall.exam.LOAD_SECONDS", 0.2)
    (tmp_path / "kata.py").write_text("import threading; threading.Event().wait()")
    with pytest.raises(UsageError, match=r"within 0\.2 seconds.*inside the function.*compileall"):
        two_session_recall.check(tmp_path / "kata.py")


def test_what_a_solution_prints_is_shown_up_to_a_limit(play):
    def shown(count):
        story = play(f"[print('line', n) for n in range({count}) if task.session == 1]").story()
        return "\n".join(story)

    assert re.findall(r"line (\d+)", shown(60)) == [*map(str, range(60))]
    assert "… 100 earlier lines" in shown(attempt.MOST_PRINTED_LINES + 100)


@pytest.mark.slow
@pytest.mark.parametrize("which", ["first", "last"])
def test_taking_a_longer_name_for_the_service_fails_too_many_episodes_at_any_seed(which):
    [wrong] = shipped("reference/wrong/two_session_recall").glob(f"takes_the_{which}_line*")
    for seed in range(5):
        played = [rehearse(wrong, generate(seed, VISIBLE + n)) for n in range(HIDDEN)]
        assert sum(not each.flaws for each in played) < TO_PASS
