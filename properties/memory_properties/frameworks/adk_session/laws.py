"""What Google ADK documents of a session service. A source is in `google.adk.sessions`."""

from typing import Any

from hypothesis import strategies as st

from memory_properties.authoring import Json, StoreRaised, accepts, expect_gone, pin
from memory_properties.canaries import marker
from memory_properties.frameworks._inputs import ODD_IDS, ODD_VALUES, id_groups, joined_alike
from memory_properties.frameworks._suite import FrameworkSuite
from memory_properties.frameworks.adk_session.bridge import RELEASE, OldCopy, Service
from memory_properties.frameworks.adk_session.model import Sessions
from memory_properties.strategies import json_values

suite = FrameworkSuite("adk_session", Service, Sessions)
suite.release = RELEASE


def saying(text: str) -> dict[str, Any]:
    return {"role": "user", "parts": [{"text": text}]}


CALL = {"function_call": {"id": "c1", "name": "f", "args": {"a": [1], "snake_case": True}}}
RESULT = {"function_response": {"id": "c1", "name": "f", "response": {"ok": 1.5}}}
IMAGE = {"inline_data": {"mime_type": "image/png", "data": b"\x89\xff\0"}}
THOUGHT = {"text": "a", "thought": True, "thought_signature": b"\xff\0"}
SUMMARY = {"start_timestamp": 1.5, "end_timestamp": 2.5, "compacted_content": saying("a")}
EVENTS: list[dict[str, Any]] = [
    {"content": {"role": "user", "parts": [{"text": "a"}, {"text": "b"}, IMAGE]}},
    {"author": "agent", "invocation_id": "run2", "branch": "root.agent", "turn_complete": True},
    {"content": {"role": "model", "parts": [CALL]}, "long_running_tool_ids": ["c1"]},
    {"content": {"role": "user", "parts": [RESULT]}, "custom_metadata": {"own": [1]}},
    {"actions": {"transfer_to_agent": "other", "escalate": True, "artifact_delta": {"f": 2}}},
    {"content": {"role": "model", "parts": [THOUGHT]}, "model_version": "m1"},
    {"actions": {"compaction": SUMMARY, "skip_summarization": True, "agent_state": {"a": 1}}},
    {"error_code": "SAFETY", "error_message": "no", "usage_metadata": {"total_token_count": 7}},
]


@suite.law()
def a_session_is_found_as_it_was_created(m: Sessions) -> None:
    """`get_session` gives a session with its first state, or `None`. Made-up ids differ.

    Source: `create_session`, `get_session`.
    """
    for where in (m.at(), m.at(id="t"), m.at(user="bob"), m.at(app="app2")):
        m.get(where)
        m.create(where, {"a": len(m.events), "b": {"c": [1]}})
    for _ in range(2):
        app, user, _ = m.at()
        made = m.call("create_session", app_name=app, user_id=user)["session"]
        assert made not in m.events, f"{made} was there already"
        m.events[made] = []


@suite.law()
def events_come_back_in_order(m: Sessions) -> None:
    """Each event is added to its own session, and to the object passed in. A partial one is not.

    Source: `append_event`, `append_events`.
    """
    places = [m.at(), m.at(id="t"), m.at(user="bob"), m.at(app="app2")]
    for where in places:
        m.create(where)
    for where in places * 2:
        m.append(where, content=saying("a"))
        m.get(where)
    m.append(m.at(), {"a": 1}, content=saying("b"), partial=True)
    m.append_several(m.at(), [{"b": number} for number in range(4)])


@suite.law()
def events_keep_every_field(m: Sessions) -> None:
    """An event comes back with its content, tool calls, actions and all its other fields.

    Source: `Event`.
    """
    m.create(m.at())
    for fields in EVENTS:
        m.append(m.at(), **fields)
    m.reopen()


@suite.law()
def a_delta_replaces_only_its_keys(m: Sessions) -> None:
    """Each key of a `state_delta` gets that very value, be it `None` or a dict. Others stay.

    Source: `EventActions.state_delta`, `append_event`.
    """
    m.create(m.at(), {"a": {"x": 1}, "b": 1, "user:a": {"x": 1}, "app:a": {"x": 1}})
    values: list[Json] = [{"y": 2}, [1], [2], 0, None, 1, True]
    for value in values:
        for name in ("a", "user:a", "app:a"):
            m.append(m.at(), {name: value})
        m.get(m.at())


@suite.law()
def app_and_user_state_is_shared(m: Sessions) -> None:
    """An `app:` key is one for the whole app, and a `user:` key for that user's sessions in it.

    Source: `State`, `get_user_state`.
    """
    places = [m.at(), m.at(id="t"), m.at(user="bob"), m.at(app="app2")]
    for number, where in enumerate(places):
        m.create(where, {f"{scope}k{number % 3}": number for scope in ("", "user:", "app:")})
    for number, where in enumerate(places * 2):
        m.append(where, {f"{scope}n{number % 3}": number for scope in ("", "user:", "app:")})
        m.assert_matches_model()
    # Only the very start of a key is its scope.
    m.append(
        m.at(), dict.fromkeys(["my:user:a", "user:user:a", "user:app:a", "users", "user:sure"], 1)
    )
    m.create(m.at(id="u"))
    for where in (*places, m.at(user="nobody")):
        m.get_user_state(where)


@suite.law()
def temp_state_is_never_stored(m: Sessions) -> None:
    """A `temp:` key shows in the object that was passed in, and in no stored state or event.

    Source: `append_event`, `State`.
    """
    m.create(m.at(), {"temp:a": 1, "a": 1})
    m.get(m.at())
    for delta in ({"temp:b": 2, "b": 2}, {"temp:c": 3}, {"tempo": 4}):
        m.append(m.at(), delta)
    m.get(m.at())
    m.reopen()


@suite.law()
def a_config_picks_the_latest_events(m: Sessions) -> None:
    """`num_recent_events` gives the latest, and `after_timestamp` those from then on, in order.

    The state is whole either way. Source: `GetSessionConfig`.
    """
    m.create(m.at())
    for number in range(4):
        m.append(m.at(), {f"k{number}": 1})
    for after in (None, *(it["timestamp"] for it in m.events[m.at()][1::2])):
        for recent in (None, 2, 1, 0, 6):
            m.get(m.at(), recent, after)
    m.append(m.at())


@suite.law()
def sessions_are_listed(m: Sessions) -> None:
    """`list_sessions` gives each session of a user in an app, or of all its users, once.

    Source: `list_sessions`.
    """
    m.list_all("app", "ann")
    for where in (m.at(), m.at(id="t"), m.at(user="bob"), m.at(app="app2")):
        m.create(where)
        m.list_all("app", "ann")
    for _ in range(2):
        m.append(m.at())
    for app, user in (("app", "ann"), ("app", "bob"), ("app", None), ("app2", "bob"), ("no", None)):
        m.list_all(app, user)


@suite.law()
def the_latest_session_is_listed_last(m: Sessions) -> None:
    """Sessions are listed by their last update, the oldest first.

    Source: `list_sessions`.
    """
    for id in "bca":
        m.create(m.at(id=id))
    for id, delta in (("c", {"a": 1}), ("b", None), ("a", None)):
        m.list_all("app", "ann")
        m.append(m.at(id=id), delta)
    m.create(m.at(user="al"))


@suite.law()
def delete_session_removes_only_that_session(m: Sessions) -> None:
    """Its events and own state go, also for a new session of that id. Shared state stays.

    Source: `delete_session`, `get_user_state`.
    """
    for where in (m.at(user="bob"), m.at(app="app2"), m.at(id="ss"), m.at()):
        m.create(where, {"a": 1, "user:a": 1, "app:a": 1})
        m.append(where, {"b": 2})
    for where in (m.at(id="ss"), m.at(), m.at()):
        m.get(where)
        m.delete(where)
        m.assert_matches_model()
    m.create(m.at())
    m.append(m.at())
    m.reopen()


@suite.law()
def creating_it_again_loses_nothing(m: Sessions) -> None:
    """A second `create_session` with the same ids is refused, or leaves the session as it was.

    Source: `AlreadyExistsError`.
    """
    m.create(m.at(), {"a": 1})
    m.append(m.at(), {"b": 2})
    if not accepts(lambda: m.store.create_session(**m.at()._asdict())):
        accepts(lambda: m.store.create_session(**m.at()._asdict(), state={"user:a": 1}))


@suite.law()
def a_stale_append_loses_nothing(m: Sessions) -> None:
    """An append to an object that is out of date is refused whole, or keeps what came in between.

    Source: `append_event`, on `StaleSessionError`.
    """
    m.create(m.at(), {"a": 0, "user:a": 0})
    for number in (1, 2):
        m.call("keep_a_copy", m.at())
        m.append(m.at(), {"a": number, "user:a": number})
        try:
            m.append(OldCopy(*m.at()), {"b": number, "user:b": number})
        except StoreRaised as raised:
            m.log(f"# raised {type(raised.error).__name__}, as it may")
        m.get(m.at())


@suite.law()
def survives_reopening(m: Sessions) -> None:
    """A new instance on the same directory gives the same answers, after any kind of write.

    Source: this suite. Pass `durable=False` for a service in memory.
    """
    m.create(m.at(id="t"))
    for write in (m.create, m.append, m.append):
        write(m.at(), dict.fromkeys(["a", "user:a", "app:a"], m.count))
        m.reopen()
        m.assert_matches_model()
    m.delete(m.at())
    m.reopen()


@suite.law(about="ids", ids=id_groups)
@pin(ids=ODD_IDS)
def look_alike_ids_stay_apart(m: Sessions, ids: list[str]) -> None:
    """However alike two apps, users or sessions are, each has its own data, or is refused.

    Source: this suite.
    """
    for role, name in (("app", "app:a"), ("user", "user:a"), ("id", "a")):
        places = [*dict.fromkeys(m.at(**{role: it}) for it in ids)]
        for number, where in enumerate(places):
            m.create(where, {name: number})
        for where in places[::3]:
            m.append(where)
        for where in places[1::2]:
            m.delete(where)
        for where in places:
            m.get(where)
            if role != "id":
                m.list_all(where.app_name, where.user_id)


@suite.regression("look_alike_ids_stay_apart")
def _(m: Sessions) -> None:
    places = [it for a, b in joined_alike() for it in (m.at(a, b), m.at("app", a, b))]
    for number, where in enumerate(places):
        m.create(where, {"a": number, "user:a": number})
    for where in places:
        m.get(where)


@suite.law(about="values", values=st.lists(json_values, max_size=3))
@pin(values=ODD_VALUES)
def any_value_survives(m: Sessions, values: list[Json]) -> None:
    """Any Json in the state, and any text in an event, comes back exactly or is refused.

    Source: `Session.state`.
    """
    m.create(m.at())
    for number, value in enumerate(values):
        value = m.stand_ins.swap("values", value)
        content = {"content": saying(value)} if isinstance(value, str) else {}
        m.append(m.at(), {f"{['', 'user:', 'app:'][number % 3]}k{number}": value}, **content)
    for name in ("a.b", "a b", "é", '"', "$", "a[0]"):
        m.append(m.at(), {name: name})
    m.reopen()


@suite.law()
def deleted_text_is_erased(m: Sessions) -> None:
    """Nothing of a deleted session's events or own state is in any file.

    Source: the option `erasure`.
    """
    m.create(m.at(id="t"))
    m.create(m.at(), {"a": marker(0)})
    m.append(m.at(), {"b": marker(1)}, content=saying(marker(2)))
    m.delete(m.at())
    expect_gone(m, [*map(marker, range(3))], lambda m, text: m.create(m.at(), {"a": text}))


@suite.convention()
def a_late_append_brings_no_session_back(m: Sessions) -> None:
    """An append to a deleted session leaves nothing, not even for a new one of that id.

    Source: none. The built-in services raise an error.
    """
    m.create(m.at(), {"a": 1})
    m.call("keep_a_copy", m.at())
    m.delete(m.at())
    accepts(lambda: m.store.append_event(OldCopy(*m.at()), m.new_event()))
    m.get(m.at())
    m.create(m.at())


@suite.convention()
def events_of_one_moment_keep_their_order(m: Sessions) -> None:
    """Events with the same timestamp come back in the order in which they were appended.

    Source: none, and the built-in services differ.
    """
    m.create(m.at())
    first = m.new_event()
    for id in "bca":
        event = {**first, "id": id}
        m.call("append_event", m.at(), event)
        m.record(m.at(), event)
    m.get(m.at(), 2)


@suite.convention()
def values_are_copied(m: Sessions) -> None:
    """Changing a state that was given, or one that was read, changes nothing stored.

    Source: none. The built-in services copy it.
    """
    m.example.mutating_arguments = True
    m.create(m.at(), {name: [1] for name in ("a", "user:a", "app:a")})
    m.assert_matches_model()
