"""A `BaseCheckpointSaver`. Its arguments are long dicts, so the laws have short forms of them."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from memory_properties.authoring import Opener, show_call
from memory_properties.frameworks._releases import Release
from memory_properties.frameworks._twins import Twins

RELEASE = Release(
    *("langgraph-checkpoint", "4.4.2", "langgraph"),
    *("langgraph.checkpoint.base", "BaseCheckpointSaver"),
    methods={
        "put": "config checkpoint metadata new_versions",
        "put_writes": "config writes task_id task_path",
        "get_tuple": "config",
        "list": "config filter before limit",
        "delete_thread": "thread_id",
        "get_next_version": "current channel",
    },
)
#: With a rising number after it, this is a `uuid6`. The laws say "c1" for the first.
ID_PREFIX = "1f0a0000-0000-6000-8000-"
EPOCH = datetime(2025, 1, 1, tzinfo=UTC)


class Config(NamedTuple):
    thread_id: str
    checkpoint_ns: str | None = ""
    checkpoint_id: str | None = None

    def __repr__(self) -> str:
        named = {"ns": self.checkpoint_ns} if self.checkpoint_ns != "" else {}
        named |= {"id": self.checkpoint_id} if self.checkpoint_id else {}
        return show_call("config", [self.thread_id], named)


class NewVersions(NamedTuple):
    versions: Mapping[str, Any]

    def __repr__(self) -> str:
        return show_call("new_versions", [*self.versions], {})


class Checkpoint(NamedTuple):
    id: str
    channel_values: dict[str, Any]
    #: Each is the saver's own, or else `Nth`.
    channel_versions: Mapping[str, Any]

    def __repr__(self) -> str:
        return show_call("checkpoint", [self.id, self.channel_values], {})

    def fields(self) -> dict[str, Any]:
        versions = dict(self.channel_versions)
        return {
            "v": 4,
            "id": self.id,
            "ts": (EPOCH + timedelta(seconds=int(self.id[1:]))).isoformat(),
            "channel_values": self.channel_values,
            "channel_versions": versions,
            "versions_seen": {"node": dict(versions)},
            "updated_channels": sorted(versions),
        }


class Nth(NamedTuple):
    """For a call that is written down beforehand: the saver's own version of that number."""

    number: int


class Saver(Twins):
    RELEASE = RELEASE
    METHODS = (
        *("put", "put_writes", "get_tuple", "list", "delete_thread"),
        *("copy_thread", "prune", "delete_for_runs", "get_delta_channel_history"),
    )

    def connect(self, open_: Opener) -> None:
        super().connect(open_)
        self._versions: list[object] = [None]

    def get_next_version(self, current: object) -> object:
        return self.backend.get_next_version(current, None)

    def real(self, argument: object) -> object:
        if isinstance(argument, Config):
            fields = argument._replace(checkpoint_id=_long(argument.checkpoint_id))._asdict()
            return {"configurable": {name: it for name, it in fields.items() if it is not None}}
        if isinstance(argument, Checkpoint):
            own = argument._replace(channel_versions=self._own(argument.channel_versions))
            return own.fields() | {"id": _long(argument.id)}
        return self._own(argument.versions) if isinstance(argument, NewVersions) else argument

    def plain(self, answer: Any) -> object:
        if isinstance(answer, list):
            return [*map(self.plain, answer)]
        if hasattr(answer, "checkpoint"):
            return {
                **answer.checkpoint,
                "id": _short(answer.checkpoint.get("id")),
                "config": self.plain(answer.config),
                "parent_config": self.plain(answer.parent_config),
                "metadata": answer.metadata,
                "pending_writes": [[*it] for it in answer.pending_writes or ()],
            }
        if isinstance(answer, Mapping) and "configurable" in answer:
            thread, ns, id = map(answer["configurable"].get, Config._fields)
            return Config(thread, ns or "", _short(id))
        return answer

    def _own(self, versions: Mapping[str, Any]) -> dict[str, Any]:
        known = self._versions
        for version in versions.values():
            while isinstance(version, Nth) and len(known) <= version.number:
                known.append(self.get_next_version(known[-1]))
        return {
            name: known[it.number] if isinstance(it, Nth) else it for name, it in versions.items()
        }


def _long(id: str | None) -> str | None:
    return id and f"{ID_PREFIX}{int(id[1:]):012x}"


def _short(id: Any) -> Any:
    is_ours = isinstance(id, str) and id.startswith(ID_PREFIX)
    return f"c{int(id.removeprefix(ID_PREFIX), 16)}" if is_ours else id
