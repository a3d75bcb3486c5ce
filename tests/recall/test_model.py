"""Kata 14 with a model: its budget, and that no fault of an endpoint is blamed on a solution."""

import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from memory_properties import two_session_recall
from memory_properties._base.errors import CannotCheck, Violation
from memory_properties.recall import _model, attempt
from memory_properties.recall.attempt import Attempt, Flaw
from memory_properties.recall.episodes import generate
from memory_properties.recall.exam import Exam

ON_ERROR = "try: llm.chat(task.question)\nexcept LLMError: "


@pytest.fixture
def endpoint(monkeypatch):
    """A chat endpoint on loopback. Tests change how it answers, and read its `requests`."""
    pytest.importorskip("openai", reason="needs the openai package (the llm extra)")
    state = SimpleNamespace(
        status=200,
        body={"choices": [{"message": {"content": "hi"}}]},
        refuses=lambda request: None,  # Or the status to refuse it with.
        stall=lambda handler: None,
        retry_after_ms=1,
        requests=[],
        closing=threading.Event(),
    )

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            state.requests.append(request)
            refusal = state.refuses(request)
            body = {"error": f"No: {request['messages']}"} if refusal else state.body
            self.send_response(refusal or state.status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", str(state.retry_after_ms))
            with suppress(ConnectionError):
                state.stall(self)
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        yield state
        state.closing.set()
        server.shutdown()


@pytest.fixture
def clock(monkeypatch):
    """An attempt's clock, which moves only when a test moves it."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(attempt, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def hang(endpoint):
    endpoint.stall = lambda handler: endpoint.closing.wait()


def trickle(endpoint):
    def stall(handler):
        handler.end_headers()
        while not endpoint.closing.wait(0.01):
            handler.wfile.write(b" ")

    endpoint.stall = stall


def put_off_retries(endpoint):
    endpoint.status, endpoint.retry_after_ms = 429, 50_000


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
    ("status", "outage"),
    [
        (500, "status 500. Check the server"),
        (401, "status 401. Check OPENAI_API_KEY"),
        (429, "status 429. Check your quota"),
        (200, "no chat"),
        (400, "even a one-line prompt"),  # As Gemini answers a wrong key.
    ],
)
def test_an_endpoint_that_serves_nobody_is_an_outage(play, endpoint, status, outage):
    endpoint.status, endpoint.body = status, {"error": {"message": "an echo of the prompt"}}
    played = play("llm.chat('hello')")
    assert list(played.flaws) == [Flaw.RAISED]
    assert outage in played.outage
    assert "echo" not in played.outage
    assert play("try: llm.chat('hello')\nexcept LLMError: pass").flaws == {}


@pytest.mark.slow
def test_an_endpoint_that_is_down_is_an_outage(play, endpoint, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{unused.getsockname()[1]}")
        assert "cannot be reached" in play("llm.chat('hello')").outage


@pytest.mark.parametrize(
    ("refused", "status", "settings"),
    [
        ({"temperature"}, 400, {"max_tokens": 9}),
        ({"temperature", "max_completion_tokens"}, 422, {"max_tokens": 9}),
        ({"max_tokens"}, 400, {"temperature": 0, "max_completion_tokens": 9}),
        ({"temperature", "max_tokens"}, 400, {"max_completion_tokens": 9}),
    ],
)
def test_a_refused_setting_is_avoided_from_then_on(play, endpoint, refused, status, settings):
    endpoint.refuses = lambda request: refused & request.keys() and status
    played = play("assert llm.chat('a') == llm.chat(str(task.session), max_tokens=9) == 'hi'")
    assert played.flaws == {}
    sent = [it for it in endpoint.requests if it["messages"][0]["content"] == "2"]
    assert sent == [{"model": "gpt-4o-mini", "messages": sent[0]["messages"], **settings}]


def test_one_check_learns_the_settings_once(solution, endpoint):
    endpoint.refuses = lambda request: "temperature" in request and 400
    report = two_session_recall.check(solution("if task.session == 1: llm.chat('hello')"))
    assert report.verdict == "pass"
    assert sum("temperature" in request for request in endpoint.requests) == 2


@pytest.mark.parametrize("also_refused", ["nothing", "temperature"])
@pytest.mark.parametrize(
    ("arguments", "status"),
    [("[{'role': 'bad'}]", 400), ("'bad' * 999, max_tokens=9", 413), ("'a', max_tokens=0", 422)],
)
def test_a_bad_request_is_the_solutions_fault(play, endpoint, arguments, status, also_refused):
    endpoint.refuses = lambda it: (
        ("bad" in str(it) or it.get("max_tokens") == 0 or also_refused in it) and status
    )
    assert play(f"llm.chat({arguments})").own_flaws == {Flaw.RAISED}
    caught = f"try: llm.chat({arguments})\nexcept LLMError: return ''"
    assert play(caught).own_flaws == {Flaw.WRONG}


def test_an_earlier_outage_does_not_excuse_a_bad_request(play, endpoint):
    endpoint.refuses = lambda it: 401 if "`" in str(it) else "bad" in str(it) and 400
    assert play(ON_ERROR + "llm.chat('bad')").own_flaws == {Flaw.RAISED}


def test_a_limit_that_this_model_refuses_is_an_outage(play, endpoint):
    endpoint.refuses = lambda request: 6000 in request.values() and 400
    assert "max_tokens, try another" in play("llm.chat('a', max_tokens=6000)").outage


def test_a_limit_that_is_too_small_only_for_this_prompt_is_an_outage(play, endpoint):
    endpoint.refuses = lambda request: "hard" in str(request) and "max_tokens" in request and 400
    assert play("llm.chat('hard', max_tokens=9)").outage == _model.REFUSES_LIMIT


@pytest.mark.parametrize("content", [None, "", "\n"])
def test_reasoning_that_leaves_no_reply_is_an_outage_and_is_counted(play, endpoint, content):
    endpoint.body = {
        "choices": [{"message": {"content": content}, "finish_reason": "length"}],
        "usage": {"total_tokens": 10_000},
    }
    assert "leave out max_tokens" in play("return llm.chat('a', max_tokens=9)").outage
    assert play(f"{ON_ERROR}pass\n" * 2).own_flaws == {Flaw.SPENT}


@pytest.mark.parametrize(("content", "reason"), [("Ros", "length"), ("", "stop")])
def test_a_poor_reply_is_no_outage(play, endpoint, content, reason):
    endpoint.body = {"choices": [{"message": {"content": content}, "finish_reason": reason}]}
    assert play("return llm.chat('a', max_tokens=1)").own_flaws == {Flaw.WRONG}


@pytest.mark.parametrize("fault", [hang, trickle, put_off_retries])
def test_a_reply_that_never_comes_gives_no_verdict(solution, endpoint, monkeypatch, fault):
    monkeypatch.setattr(attempt, "MOST_WAIT", 0.3)
    fault(endpoint)
    report = two_session_recall.check(solution("llm.chat('hello')"))
    assert report.verdict == "cannot_check"
    assert report["both_sessions_finish"].detail == _model.TOO_SLOW
    assert report["both_sessions_finish"].examples == 1
    assert len(endpoint.requests) <= 1


def test_a_solution_that_copes_passes_and_is_not_kept_waiting(solution, endpoint, monkeypatch):
    monkeypatch.setattr(attempt, "MOST_WAIT", 0.3)
    hang(endpoint)
    assert two_session_recall.check(solution(ON_ERROR + "pass")).verdict == "pass"
    assert len(endpoint.requests) <= _model.MOST_TIMEOUTS


@pytest.mark.parametrize(("seconds", "own"), [(61, set()), (59, {Flaw.LATE})])
@pytest.mark.parametrize("replied", [True, False])
def test_lateness_is_blamed_on_whoever_took_most_time(
    tmp_path, endpoint, clock, seconds, own, replied
):
    asked = threading.Event()

    def stall(handler):
        clock.now += seconds
        asked.set()
        if not replied:
            endpoint.closing.wait()

    def late_session(job, handlers, limit):
        call.start()
        asked.wait()
        if replied:
            call.join()
            clock.now = attempt.MOST_SECONDS
        return ["late"]

    endpoint.stall = stall
    played = Attempt(generate(0, 0), tmp_path)
    call = threading.Thread(target=played._chat, args=[_model.HARMLESS, None])
    played.play(SimpleNamespace(session=late_session))
    assert (list(played.flaws), played.own_flaws) == ([Flaw.LATE], own)
    endpoint.closing.set()
    call.join()


def test_slow_replies_add_up(play, endpoint, clock):
    endpoint.stall = lambda handler: setattr(clock, "now", clock.now + 40)
    assert play("[llm.chat('hello') for _ in range(9)]").outage == _model.TOO_SLOW
    assert len(endpoint.requests) == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reaction", "own"),
    [
        ("return 'unknown'", set()),
        ("raise RuntimeError", set()),
        ("os._exit(1)", set()),
        ("[memory.get('k') for _ in range(6)]; return ''", {Flaw.FETCHED}),
        ("\n    while True: memory.put('k', 'v')", {Flaw.LATE}),
    ],
)
def test_a_caught_outage_excuses_only_the_missing_answer(play, reaction, own):
    played = play(ON_ERROR + reaction)
    assert played.flaws
    assert played.own_flaws == own


def test_an_endless_loop_after_an_outage_still_fails(solution, monkeypatch):
    monkeypatch.setattr(attempt, "MOST_SECONDS", 1.0)
    report = two_session_recall.check(solution(ON_ERROR + "\n    while True: pass"))
    assert report["both_sessions_finish"].verdict == "fail"


def test_an_outage_that_a_retry_overcame_excuses_nothing(play, endpoint):
    endpoint.refuses = lambda request: len(endpoint.requests) == 1 and 401
    assert play(ON_ERROR + "llm.chat(task.question)\nreturn ''").own_flaws == {Flaw.WRONG}


def test_wrong_answers_in_an_outage_give_no_verdict_and_show_no_episode(solution, endpoint):
    endpoint.refuses = lambda request: 401
    report = two_session_recall.check(solution(ON_ERROR + "return 'unknown'"), seed=5)
    assert report.verdict == "cannot_check"
    assert "Check OPENAI_API_KEY" in str(report)
    assert report["recalls_in_a_new_session"].examples == 7
    hidden = [generate(5, index) for index in range(3, 7)]
    assert not any(text in str(report) for it in hidden for text in (it.question, it.briefing))


@pytest.mark.parametrize(
    ("own", "excused", "error"), [(1, 2, None), (3, 1, CannotCheck), (4, 3, Violation)]
)
def test_outages_withhold_only_a_verdict_that_they_could_change(tmp_path, own, excused, error):
    exam = Exam()
    for index in range(23):
        each = Attempt(generate(0, 0), tmp_path)
        if index < 3 + excused + own:
            each.flaws[Flaw.WRONG] = ""
        if index < 3 + excused:
            each.outage = "It was down."
        exam.add(each)
        assert not exam.hopeless
    two_session_recall.both_sessions_finish(exam)
    if error is None:
        two_session_recall.recalls_in_a_new_session(exam)
    else:
        with pytest.raises(error):
            two_session_recall.recalls_in_a_new_session(exam)
