"""The model of a session service: events for each session, and state at three scopes."""

from collections import defaultdict
from itertools import pairwise
from typing import Any

from hypothesis import strategies as st
from hypothesis.stateful import rule

from memory_properties.authoring import Example, Id, Value, same, step
from memory_properties.frameworks._machine import BackendMachine, sample
from memory_properties.frameworks.adk_session.bridge import DEFAULTS, Moment, Where, next_moment
from memory_properties.strategies import family_ids, json_values

Event = dict[str, Any]
State = dict[str, Any]

SCOPES, TEMP = "app_and_user_state_is_shared", "temp_state_is_never_stored"
apps = st.sampled_from(["app", "app", "app2"])
users, sessions = family_ids("user"), family_ids("id")
names = st.sampled_from(["a", "b", "user:a", "user:b", "app:a", "temp:a"])


class Sessions(BackendMachine):
    def __init__(self, example: Example) -> None:
        super().__init__(example)
        #: The session that was updated last comes last.
        self.events: dict[Where, list[Event]] = {}
        #: By the app, by the app and the user, and by the session.
        self.states: defaultdict[tuple[str, ...], State] = defaultdict(dict)
        self.deleted: dict[Where, None] = {}
        self.count = 0

    def at(self, app: str = "app", user: str = "ann", id: str = "s") -> Where:
        """With a team's own ids. The framework strips a session's by design."""
        parts = {"app": app, "user": user, "id": id.strip() or "blank"}
        return Where(*(self.stand_ins.swap("ids", it, role) for role, it in parts.items()))

    @rule(app=apps, user=users, id=sessions, name=names, value=json_values)
    @step
    def change(self, app: Id, user: Id, id: Id, name: str, value: Value) -> None:
        """In an event, or as the first state of a session that is not there yet."""
        where = self.at(app, user, id)
        (self.append if where in self.events else self.create)(where, {name: value})

    @rule(app=apps, user=users, id=sessions, recent=st.none() | st.integers(0, 2))
    @step
    def look(self, app: Id, user: Id, id: Id, recent: int | None) -> None:
        self.get(self.at(app, user, id), recent)

    @rule(app=apps, user=users, id=sessions)
    @step
    def remove(self, app: Id, user: Id, id: Id) -> None:
        self.delete(self.at(app, user, id))

    @step
    def create(self, where: Where, state: State | None = None) -> None:
        if where in self.events or not self._may_use(state or {}):
            return
        named = {**where._asdict(), **({"state": state} if state else {})}
        got = self.call("create_session", **named, given=(where, [*(state or {}).values()]))
        self.events[where] = []
        self._apply(where, state or {})
        got["state"] = _lasting(got["state"])  # It may still have what is for this run only.
        self._expect(got, where, [])

    @step
    def append(self, /, where: Where, delta: State | None = None, **fields: object) -> None:
        if where not in self.events or not self._may_use(delta or {}):
            return
        event = self.new_event(delta, **fields)
        given = [*(delta or {}).values(), *_texts(fields)]
        held = self.call("append_event", where, event, given=given)
        if not event.get("partial"):
            self.record(where, event)
            self.expect_fields(held["state"], delta or {}, "the state of the object passed in")
            ids = [it["id"] for it in self.events[where][-3:]]
            assert type(where) is not Where or held["last"] == ids, "its object's last events:"

    @step
    def append_several(self, where: Where, deltas: list[State]) -> None:
        events = [*map(self.new_event, deltas)]
        self.call("append_events", where, events)
        for event in events:
            self.record(where, event)

    def new_event(self, delta: State | None = None, **fields: object) -> Event:
        self.count += 1
        event: Event = {"id": f"e{self.count}", "timestamp": next_moment(), **fields}
        event["timestamp"].name = f"t{self.count}"
        return _with_delta(event, delta) if delta else event

    def record(self, where: Where, event: Event) -> None:
        self._apply(where, _delta(event))
        self.events[Where(*where)] = self.events.pop(where)
        self.events[where].append(event)

    @step
    def get(self, where: Where, recent: int | None = None, after: Moment | None = None) -> None:
        config = {"num_recent_events": recent, "after_timestamp": after}
        config = {name: it for name, it in config.items() if it is not None}
        if config and not self.can_rely_on("a_config_picks_the_latest_events"):
            return
        named = {**where._asdict(), **({"config": config} if config else {})}
        got = self.call("get_session", **named, given=() if where in self.events else where)
        if where not in self.events:
            assert (got and got["session"]) is None
            return
        events = [it for it in self.events[where] if after is None or it["timestamp"] >= after]
        self._expect(got, where, events if recent is None else events[::-1][:recent][::-1])

    @step(relies_on="delete_session_removes_only_that_session")
    def delete(self, where: Where) -> None:
        self.call("delete_session", **where._asdict(), given=() if where in self.events else where)
        if self.events.pop(where, None) is not None:
            self.states[where], self.deleted[where] = {}, None

    @rule(app=apps, user=st.none() | users)
    @step(relies_on="sessions_are_listed")
    def list_all(self, app: str, user: str | None = None) -> None:
        where = self.at(app, user or "ann")
        owner = where[:2] if user else where[:1]
        expected = [it for it in self.events if it[: len(owner)] == owner]
        named = dict(zip(Where._fields, owner, strict=False))
        got = self.call("list_sessions", **named, given=() if expected else owner)
        assert sorted(it["session"] for it in got) == sorted(expected)
        if self.is_checking("the_latest_session_is_listed_last"):
            order = {it: number for number, it in enumerate(expected)}
            for a, b in pairwise(got):
                is_a_tie = a["last_update_time"] == b["last_update_time"]
                is_in_order = is_a_tie or order[a["session"]] < order[b["session"]]
                problem = f"{a['session']} was updated after {b['session']}, and comes first"
                assert is_in_order, problem

    @step(relies_on=SCOPES)
    def get_user_state(self, where: Where) -> None:
        got = self.call("get_user_state", app_name=where.app_name, user_id=where.user_id)
        state = self.states[where[:2]]
        assert same(got, {name.removeprefix("user:"): it for name, it in state.items()})

    def assert_matches_model(self) -> None:
        for where in [*sample([*self.events]), *sample([*self.deleted], 2)]:
            self.get(where)
        for app in sample([*dict.fromkeys(it.app_name for it in self.events)], 2):
            self.list_all(app)

    def _may_use(self, state: State) -> bool:
        laws = {"app": SCOPES, "user": SCOPES, "temp": TEMP}
        return all(self.can_rely_on(laws[it]) for it in laws if any(f"{it}:" in n for n in state))

    def _apply(self, where: Where, delta: State) -> None:
        for name, value in _lasting(delta).items():
            depth = 1 if name.startswith("app:") else 2 if name.startswith("user:") else 3
            self.states[where[:depth]][name] = value

    def _expect(self, got: Any, where: Where, events: list[Event]) -> None:
        state = self.states[where[:1]] | self.states[where[:2]] | self.states[where]
        self.expect_fields(got, {"session": where, "state": state}, f"{where}")
        assert [it.get("id") for it in got["events"]] == [it["id"] for it in events], "its events:"
        for each, event in zip(got["events"], events, strict=True):
            expected = DEFAULTS | _with_delta(event, _lasting(_delta(event)))
            found = _with_delta(each, _delta(each))  # An empty one is left out of a dump.
            off = abs(found.pop("timestamp") - expected.pop("timestamp"))
            assert off < 0.001, f"the timestamp of event {event['id']} is out by {off:.3f} seconds"
            self.expect_fields(found, expected, f"event {event['id']}")


def _lasting(state: State) -> State:
    return {name: it for name, it in state.items() if not name.startswith("temp:")}


def _delta(event: Event) -> State:
    return dict(event.get("actions", {}).get("state_delta", {}))


def _with_delta(event: Event, delta: State) -> Event:
    return event | {"actions": event.get("actions", {}) | {"state_delta": delta}}


def _texts(fields: dict[str, Any]) -> list[object]:
    return [part.get("text") for part in fields.get("content", {}).get("parts", ())]
