"""Back ends for Google ADK's `BaseSessionService`, each with one fault."""

import json

from backends.adk_session_right import FileService, JournalService, RowService


class OldestForNewest(RowService):
    """`num_recent_events` returns the first N events instead of the latest N."""

    def latest(self, events, count):
        return events[:count]


class ZeroMeansAll(FileService):
    """`num_recent_events=0` is taken for no limit."""

    def latest(self, events, count):
        return super().latest(events, count or None)


class StrictlyAfter(JournalService):
    """`after_timestamp` leaves out an event at exactly that time."""

    def since(self, events, start):
        return [event for event in events if start is None or event.timestamp > start]


class OneFilterOnly(RowService):
    """`after_timestamp` is ignored when `num_recent_events` is given too."""

    async def get_session(self, *, config=None, **key):
        if config and config.num_recent_events is not None:
            config = config.model_copy(update={"after_timestamp": None})
        return await super().get_session(config=config, **key)


class TiesByEventId(RowService):
    """Events with the same timestamp come back in the order of their ids."""

    order = "json_extract(body, '$.timestamp'), json_extract(body, '$.id')"


class NumberAsText(RowService):
    """Sequence numbers are sorted as text, so 10 comes before 2."""

    order = "CAST(seq AS TEXT)"


class FirstPageOfEvents(RowService):
    """Reads fetch one page of 300 events and never ask for the next."""

    order = "seq LIMIT 300"


class FirstPageOfSessions(RowService):
    """A listing stops after one page of 100 sessions."""

    def arrange(self, sessions):
        return super().arrange(sessions)[:100]


class ListedByCreation(JournalService):
    """Sessions are listed in the order of creation instead of last update."""

    def arrange(self, sessions):
        return sessions


class ListNeedsUser(FileService):
    """Listing without a user matches no session instead of every user's."""

    async def list_sessions(self, *, app_name, user_id=None):
        return await super().list_sessions(app_name=app_name, user_id=user_id or "")


class InitialTempStateStored(RowService):
    """`temp:` entries in the initial state are stored with the session."""

    async def create_session(self, *, state=None, **names):
        session = await super().create_session(state=state, **names)
        with self.db:
            for name, value in (state or {}).items():
                if self.scope(name) == "temp":
                    self.put((session.app_name, session.user_id, session.id), name, value)
        return session


class TempStateInStoredEvent(FileService):
    """An event is stored before its `temp:` entries are trimmed."""

    def lasting(self, delta):
        return delta


class TempStateTrimmedEarly(RowService):
    """`temp:` entries are trimmed before the caller's session object has seen them."""

    async def append_event(self, session, event):
        if not event.partial:
            event.actions.state_delta = self.lasting(event.actions.state_delta)
        return await super().append_event(session, event)


class UserStateAcrossApps(RowService):
    """`user:` state is keyed by the user alone, so it leaks between apps."""

    def owners(self, key):
        return super().owners(key) | {"user": (None, key[1])}


class AppStatePerUser(JournalService):
    """`app:` state is kept per user, so other users never see it."""

    def owners(self, key):
        return super().owners(key) | {"app": (*key[:2], None)}


class UserKeySplitAtLastColon(FileService):
    """`get_user_state` keeps only what follows the last colon of a name."""

    async def get_user_state(self, **names):
        state = await super().get_user_state(**names)
        return {name.split(":")[-1]: value for name, value in state.items()}


class PrefixWithoutColon(RowService):
    """Names that merely start with `temp`, such as `temperature`, are not stored."""

    def scope(self, name):
        return "temp" if name.startswith("temp") else super().scope(name)


class NoneIgnored(RowService):
    """A value of None is skipped, so the earlier value stays."""

    def put(self, owner, name, value):
        if value is not None:
            super().put(owner, name, value)


class NestedStateMerged(FileService):
    """A new dictionary is merged into the old one instead of replacing it."""

    def merge(self, state, name, value):
        if isinstance(value, dict) and isinstance(state.get(name), dict):
            value = state[name] | value
        return super().merge(state, name, value)


class EqualValueSkipped(FileService):
    """A value that compares equal is not written, so True does not replace 1."""

    def merge(self, state, name, value):
        unchanged = name in state and state[name] == value
        return state if unchanged else super().merge(state, name, value)


class FloatsRounded(RowService):
    """Floats in state are written with 15 significant digits."""

    def put(self, owner, name, value):
        rounded = json.loads(json.dumps(value), parse_float=lambda s: float(f"{float(s):.15g}"))
        super().put(owner, name, rounded)


class PartialEventsStored(JournalService):
    """Partial events are stored like complete ones."""

    def skips(self, event):
        return False


class ContentlessEventsSkipped(FileService):
    """An event without content is left out of the history, though its state is applied."""

    def save(self, kind, owner, document):
        if kind == "session":
            document["events"] = [data for data in document["events"] if "content" in data]
        super().save(kind, owner, document)


class FixedColumns(RowService):
    """Event fields that the first schema had no column for, such as `branch`, are lost."""

    def encode(self, event):
        columns = ("id", "invocation_id", "author", "timestamp", "content", "actions")
        return {name: value for name, value in super().encode(event).items() if name in columns}


class OnlyStateDeltaKept(JournalService):
    """Of an event's actions only the state delta is stored."""

    def encode(self, event):
        data = super().encode(event)
        return data | {"actions": {"state_delta": data["actions"]["state_delta"]}}


class BytesEncodedTwice(FileService):
    """Inline data comes back as the bytes of its base64 text."""

    def decode(self, data):
        for part in data.get("content", {}).get("parts", []):
            if "data" in (blob := part.get("inline_data", {})):
                blob["data"] = blob["data"].encode()
        return super().decode(data)


class EventsSurviveDeletion(RowService):
    """Deletion leaves the events, which return when the id is used again."""

    def erase(self, table, owner):
        if table != "events":
            super().erase(table, owner)


class LastDeletionTakesUserState(RowService):
    """Deleting a user's last session also deletes that user's state."""

    async def remove(self, key):
        await super().remove(key)
        if all(other[:2] != key[:2] for other, _ in await self.keys()):
            with self.db:
                self.erase("state", key[:2])


class DeleteIgnoresUser(FileService):
    """Deletion also takes other users' sessions with the same id."""

    async def remove(self, key):
        for other, _ in await self.keys():
            if (other[0], other[2]) == (key[0], key[2]):
                await super().remove(other)


class CreateOverwrites(FileService):
    """Creating a session under an id in use wipes the earlier one."""

    async def insert(self, key, now, changes):
        await self.remove(key)
        await super().insert(key, now, changes)


class JoinedKeys(RowService):
    """Keys are joined with a colon, so user `a:b` collides with session `b` of user `a`."""

    def label(self, owner):
        return json.dumps(":".join(owner))


class CallerHistoryWrittenBack(FileService):
    """An append saves the caller's event list, so a stale or filtered session loses events."""

    def history(self, document, session):
        return [self.encode(event) for event in session.events]


class StaleSharedStateCache(FileService):
    """App and user state are cached per instance, so another instance's writes are missed."""

    def __init__(self, directory):
        super().__init__(directory)
        self.cache = {}

    def save(self, kind, owner, document):
        self.cache.pop(owner, None)
        super().save(kind, owner, document)

    async def state_of(self, owner):
        if len(owner) == 3:
            return await super().state_of(owner)
        if owner not in self.cache:
            self.cache[owner] = json.dumps(await super().state_of(owner))
        return json.loads(self.cache[owner])


class AppStateOnlyInMemory(FileService):
    """`app:` state is held in the instance and is gone after reopening."""

    def __init__(self, directory):
        super().__init__(directory)
        self.apps = {}

    def load(self, kind, owner):
        if len(owner) == 1:
            return json.loads(self.apps.get(owner, "{}"))
        return super().load(kind, owner)

    def save(self, kind, owner, document):
        if len(owner) == 1:
            self.apps[owner] = json.dumps(document)
        else:
            super().save(kind, owner, document)


WRONG = [
    OldestForNewest,
    ZeroMeansAll,
    StrictlyAfter,
    OneFilterOnly,
    TiesByEventId,
    NumberAsText,
    FirstPageOfEvents,
    FirstPageOfSessions,
    ListedByCreation,
    ListNeedsUser,
    InitialTempStateStored,
    TempStateInStoredEvent,
    TempStateTrimmedEarly,
    UserStateAcrossApps,
    AppStatePerUser,
    UserKeySplitAtLastColon,
    PrefixWithoutColon,
    NoneIgnored,
    NestedStateMerged,
    EqualValueSkipped,
    FloatsRounded,
    PartialEventsStored,
    ContentlessEventsSkipped,
    FixedColumns,
    OnlyStateDeltaKept,
    BytesEncodedTwice,
    EventsSurviveDeletion,
    LastDeletionTakesUserState,
    DeleteIgnoresUser,
    CreateOverwrites,
    JoinedKeys,
    CallerHistoryWrittenBack,
    StaleSharedStateCache,
    AppStateOnlyInMemory,
]

#: These break no rule of safety, so they get advice at the default level.
AS_ADVICE = [TiesByEventId]
#: These need two processes.
IN_A_RACE = [StaleSharedStateCache]
