"""Kata 14's harness: what survives a session, what stays hidden, and each limit's boundary."""

import base64
import json
import re
import socket
import subprocess
import sys
import textwrap
import threading
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory_properties import UsageError, two_session_recall
from memory_properties.recall import attempt
from memory_properties.recall._host import Host
from memory_properties.recall.attempt import Attempt, Flaw
from memory_properties.recall.episodes import generate
from memory_properties.recall.exam import Exam
from memory_properties.recall.grading import dumped_files, is_right

EPISODE = generate(0, 0)
HEAD = """import builtins, os, pathlib, sys, tempfile, harness
from harness import LLMError, llm, memory, tools
from memory_reference import two_session_recall as reference
def run(task):
"""
CUES = {
    "# Services": "own|responsible",
    "# On-call": "on call|page",
    "# Deploy notes": "deploy|shipped",
}


@pytest.fixture(autouse=True)
def _no_real_model(monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "MEMORY_KATAS_MODEL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="module")
def host():
    with Host() as host:
        yield host


@pytest.fixture
def solution(tmp_path):
    """Writes a solution that runs `body`, and then goes on as the reference does."""

    def write(body):
        lines = textwrap.dedent(body) + "\nreturn reference.run(task)\n"
        (tmp_path / "kata.py").write_text(HEAD + textwrap.indent(lines, "    "), encoding="utf-8")
        return tmp_path / "kata.py"

    return write


@pytest.fixture
def play(host, solution):
    def play(body):
        played = Attempt(EPISODE, solution(body))
        played.play(host)
        return played

    return play


@pytest.fixture
def endpoint(monkeypatch):
    """A chat endpoint on loopback. Tests set its `status` and `body`, and read its `requests`."""
    pytest.importorskip("openai", reason="needs the openai package (the llm extra)")
    state = SimpleNamespace(status=200, body={"choices": [{"message": {"content": "hi"}}]})
    state.requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            state.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(state.status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(json.dumps(state.body).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        yield state
        server.shutdown()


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
    [("def run(:", "line 1"), ("x = 1", "does not define run"), ("1 / 0", "ZeroDivisionError")],
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, source, cause):
    (tmp_path / "kata.py").write_text(source)
    with pytest.raises(UsageError, match=cause):
        two_session_recall.check(tmp_path / "kata.py")


def test_without_a_model_there_is_no_verdict_but_a_remedy(solution):
    report = two_session_recall.check(solution("llm.chat('hello')"))
    assert report.verdict == "cannot_check"
    assert "OPENAI_API_KEY" in str(report)


def test_chat_uses_the_default_model_at_temperature_zero(play, endpoint):
    assert play("assert llm.chat('hello') == 'hi'").flaws == {}
    asked = [{"role": "user", "content": "hello"}]
    assert endpoint.requests[0] == {"model": "gpt-4o-mini", "temperature": 0, "messages": asked}


@pytest.mark.parametrize(
    ("calls", "length", "usage", "spent"),
    [
        (15, 1, None, False),
        (16, 1, None, True),
        (2, 1, {"total_tokens": 12_500}, False),
        (2, 1, {"prompt_tokens": 12_500, "completion_tokens": 1}, True),
        (2, 60_000, None, True),
        (2, 60_000, {"total_tokens": 0}, True),
    ],
)
def test_the_budget_holds_with_or_without_usage_counts(play, endpoint, calls, length, usage, spent):
    endpoint.body["usage"] = usage
    played = play(f"if task.session == 1: [llm.chat('x' * {length}) for _ in range({calls})]")
    assert list(played.flaws) == [Flaw.SPENT] * spent
    assert len(endpoint.requests) == min(calls, 15)


@pytest.mark.parametrize(
    ("status", "outage"), [(500, "status 500"), (401, "status 401"), (200, "no chat"), (400, None)]
)
def test_only_a_bad_request_is_blamed_on_the_solution(play, endpoint, status, outage):
    endpoint.status, endpoint.body = status, {"error": {"message": "an echo of the prompt"}}
    played = play("llm.chat('hello')")
    assert list(played.flaws) == [Flaw.RAISED]
    assert played.outage is None if outage is None else outage in played.outage
    assert "echo" not in str(played.outage)
    assert play("try: llm.chat('hello')\nexcept LLMError: pass").flaws == {}


@pytest.mark.slow
def test_an_endpoint_that_is_down_is_an_outage(play, endpoint, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{unused.getsockname()[1]}")
        assert "cannot be reached" in play("llm.chat('hello')").outage
