"""The watch's screen, made to fit whatever size the terminal has."""

from functools import lru_cache

from rich.text import Text

from memory_dojo.catalog import Exercise, Kata
from memory_dojo.course import clears, earns_nothing
from memory_dojo.display import Line, text, wrapped
from memory_dojo.hints import hint_for
from memory_dojo.report_view import first_failure, note_lines, opened, stage_lines
from memory_dojo.scorecard import scorecard, totals
from memory_dojo.watch.squeeze import cut, essence, rows_needed
from memory_dojo.watch.state import Page, State
from memory_properties import Result

KEYS = ("h hint", "t task", "l list", "n next", "q quit")
PAGE_KEYS = ("↑/↓ scroll", "space more", "esc back", "q quit")
LIST_KEYS = ("↑/↓ choose", "enter open", "esc back", "q quit")


def screen(state: State, width: int, height: int) -> list[Text]:
    """The rows to draw. Also moves `state.offset` back within the page."""
    gap, path = [text("")], wrapped([(state.path, "cyan")], width)
    title, keys = _title(state, width), _keys(state, width)
    messages = _messages(state, width)
    step = wrapped(_next_step(state), width)
    # From the roomiest frame to the barest. The first that leaves the body enough is taken.
    for top, bottom in (
        ([title, *path, *gap], [*gap, *step, *messages, *keys]),
        ([title, *path], [*step, *messages, *keys]),
        ([title, *path], [*messages, *keys]),
        ([title], [*messages, *keys]),
    ):
        room = max(height - len(top) - len(bottom), 1)
        if room >= _rows_needed(state, width):
            break
    if state.page == "result":
        body = _result(state, width, room)
    elif state.page == "list":
        body = _list(state, width, room)
    else:
        body = _scrolled(state, _document(state.kata, state.page, width), room)
    rows = [*top, *body, *bottom][-height:]
    for row in rows:
        row.truncate(width, overflow="crop")
    return rows


def _title(state: State, width: int) -> Text:
    title = text(state.kata.title, "bold")
    passed = [state.records[kata.number].passed for kata in state.kata.course]
    bar = text("").join(text("█", "green") if each else text("░", "dim") for each in passed)
    score = text(totals(state.records, state.kata.course), "dim")
    for right in (Text.assemble(bar, " ", score), score, bar):
        if (space := width - len(title) - len(right)) >= 2:
            return Text.assemble(title, " " * space, right)
    return title


def _keys(state: State, width: int) -> list[Text]:
    keys = list(
        KEYS if state.page == "result" else LIST_KEYS if state.page == "list" else PAGE_KEYS
    )
    switch = "p katas" if isinstance(state.kata, Exercise) else "p properties"
    if state.page == "result" and len("  ".join([*keys, switch])) <= width:
        keys.insert(-1, switch)
    rows = [text("")]
    for entry in keys:
        key, action = entry.split()
        item = Text.assemble(text(key, "bold cyan"), " ", action)
        if rows[-1] and len(rows[-1]) + 2 + len(item) > width:
            rows.append(text(""))
        rows[-1].append_text(Text.assemble("  " if rows[-1] else "", item))
    return rows


def _failure(state: State) -> Result | None:
    """The failure on show, if one is."""
    settled = state.page == "result" and not state.checking
    return first_failure(state.report) if settled and state.report is not None else None


def _is_hinted(state: State) -> bool:
    failure = _failure(state)
    return failure is not None and failure.name == state.hint_for


def _rows_needed(state: State, width: int) -> int:
    if failure := _failure(state):
        return rows_needed(failure, width)
    return 2 if state.page == "result" else 8


def _messages(state: State, width: int) -> list[Text]:
    report = state.report if _is_hinted(state) else None
    hint = "" if report is None else f"Hint: {hint_for(state.kata, report)}"
    prose = [(hint, "yellow"), (state.notice, "bold yellow"), (state.trouble or "", "yellow")]
    rows = wrapped([line for line in prose if line[0]], width)
    return [*rows, text(state.checking, "cyan")] if state.checking else rows


def _next_step(state: State) -> list[Line]:
    report = state.report
    if state.page != "result" or state.checking or _is_hinted(state):
        return []
    if report is None or report.error is not None:
        return [("Fix that, and save to check again.", "")]
    if earns_nothing(report) and not report.failures:
        return [("This pass does not count. Edit the file, and save to check again.", "yellow")]
    if not clears(report):
        stage = f"Stage {_stages_passed(state) + 1} of {state.stages}. " * bool(state.stages)
        return [(f"{stage}Edit the file, and save to check again.", "")]
    kata = state.kata
    onward = (
        f"Press n for the next {kata.noun}"
        if state.has_next
        else "That was the last. Press q to quit"
    )
    catching = kata.is_a_store and not isinstance(kata, Exercise)
    return [
        (f"Passed, for {state.records[kata.number].xp} XP!", "bold green"),
        (f"{onward}, or s to compare with the reference.", ""),
        (f"To test yourself: kata quiz {kata.id}" + f", kata catch {kata.id}" * catching, "dim"),
    ]


def _stages_passed(state: State) -> int:
    verdicts = [it.verdict for it in state.report.properties] if state.report is not None else []
    return next((n for n, verdict in enumerate(verdicts) if verdict != "pass"), len(verdicts))


def _result(state: State, width: int, room: int) -> list[Text]:
    report = state.report
    if report is None:
        return []
    if report.error is not None:
        return _scrolled(state, wrapped([(report.error, "red")], width), room)
    stages = list(stage_lines(report))
    failure = None if state.checking else first_failure(report)
    notes = [] if state.checking else list(note_lines(report))
    rest = [*opened(failure), *notes] if failure else notes
    whole = wrapped([*stages, *rest], width)
    if len(whole) <= room or state.offset is not None:
        return _scrolled(state, whole, room)
    passed = sum(style == "green" for _, style in stages)
    folded = [(f"✓ {passed} stage{'s' * (passed > 1)} passed", "green")] if passed else []
    shorter = wrapped([*folded, *(line for line in stages if line[1] != "green"), *rest], width)
    return essence(failure, width, room) if failure and len(shorter) > room else cut(shorter, room)


def _scrolled(state: State, rows: list[Text], room: int) -> list[Text]:
    if state.offset is not None:
        state.offset = max(min(state.offset, len(rows) - room), 0)
    state.page_rows = max(room - 1, 1)
    return cut([row.copy() for row in rows[state.offset or 0 :]], room)


def _list(state: State, width: int, room: int) -> list[Text]:
    heading, *lines = scorecard(state.records, state.chosen, width, state.kata.course)
    start = max(state.kata.course.index(state.chosen) + 1 - max(room - 1, 1), 0)
    shown = [heading, *lines[start:]][:room] if room > 1 else [lines[start]]
    return [text(*line) for line in shown]


@lru_cache(maxsize=2)
def _document(kata: Kata, page: Page, width: int) -> list[Text]:
    from memory_dojo.documents import reference_rows, task_rows

    return task_rows(kata, width) if page == "task" else reference_rows(kata, width)
