"""Kata 12's laws again, with the inputs and orders of calls that have caught wrong solutions."""

from functools import partial

from memory_properties.authoring import (
    State,
    add_common_laws,
    add_long_life,
    add_walks,
    pin,
    stopped_clock,
)
from memory_properties.large_artifacts import (
    Attach,
    Workspaces,
    assert_little_is_left,
    changes,
    suite,
)
from memory_properties.lives.large_artifacts import story
from memory_properties.models.states import MIB, counted, histories, noise, sized
from memory_properties.strategies import (
    AWKWARD_JSON,
    AWKWARD_TEXT,
    LOOKALIKES,
    id_families,
)

#: More than the directory may hold beyond what is live.
LARGE = MIB + 50_000
#: Names that a store might use for files of its own.
FILE_NAMES = ["state", "state.json", "manifest", "manifest.json", "checkpoint.json", "blobs", ".."]
#: A hash of the length and of either end does not tell these apart.
NEAR_TWINS = [noise(MIB + 1) + middle + noise(70_000) for middle in (b"1", b"2")]
#: Too large for a store that keeps small contents in its checkpoint.
OLD, NEW = noise(5_000, 1), noise(5_000, 2)


@suite.regression("load_gives_the_last_save", history=histories)
@pin(history=[{"a": 1, "b": {"c": 1}}, {"b": {}}, {}, {"n": 1}, {"n": True}, {"n": 1.0}])
@pin(history=[{"values": AWKWARD_JSON}, {text: text for text in AWKWARD_TEXT}])
@pin(history=[dict.fromkeys(("state", "artifacts", "files", "blobs", "$ref"), "mine")])
@pin(history=[sized(1_200_000), *counted(12)])
def _(m: Workspaces, history: list[State]) -> None:
    m.assert_matches_model()
    for state in history:
        m.save(state)
        m.load()
        m.reopen()
        m.load()


@suite.regression("artifacts_stay_until_replaced_or_removed", history=changes)
@pin(history=[{"a": b"1"}, {"b": b"2"}, {}, {"a": b"3"}, {"a": b"1"}, {"b": None}])
@pin(history=[{"a": None}, {"a": b""}, {"a": None, "b": None}, {"a": None}, {"a": b""}])
@pin(history=[{"a": b"1", "b": b"1"}, {"a": None}, {"a": b"1"}, {"b": b"2"}])
@pin(history=[{"a": b"1", "b": b"2"}, {"a": b"2", "b": b"1"}, {"c": b"2", "a": None}])
@pin(history=[{"a": OLD, "b": OLD}, {"a": None}, {"b": None, "c": OLD}, {"a": OLD, "c": NEW}])
@pin(history=[{"a": bytes(70_000) + b"1"}, {"a": bytes(70_000) + b"2"}])
@pin(history=[{"a": bytes(2 * MIB)}])  # Cut into chunks, it has the same one several times.
@pin(history=[{"a": b" \r\n\0\xff\x1a\n"}, {"a": b"plumless", "b": b"buckeroo"}])
@pin(history=[{"a": NEAR_TWINS[0]}, {"a": NEAR_TWINS[1]}, {"b": NEAR_TWINS[0]}])
def _(m: Workspaces, history: list[Attach]) -> None:
    m.read("a")
    for reopening in (False, True):
        for attach in history:
            m.save({"n": 0}, attach)  # The same state, so that only the artifacts are news.
            if reopening:
                m.reopen()
            m.assert_matches_model()
        m.save({"n": 1})


@suite.regression("every_name_is_its_own_artifact", names=id_families())
@pin(names=LOOKALIKES)
@pin(names=AWKWARD_TEXT)
@pin(names=FILE_NAMES)
def _(m: Workspaces, names: list[str]) -> None:
    numbered: Attach = {name: b"%d" % number for number, name in enumerate(names)}
    m.save({"n": 0}, {name: numbered[name] for name in names[::2]})
    for name in names[1::2]:
        m.read(name)
    m.save({"n": 1}, {name: numbered[name] for name in names[1::2]})
    m.reopen()
    m.assert_matches_model()
    m.save({"n": 2}, dict.fromkeys(names[::2]))


@suite.regression("saves_at_one_instant_keep_their_order")
@pin(numbers=[5, 9, 1, 7, 3, 8, 2, 6])
def _(m: Workspaces, numbers: list[int]) -> None:
    m.log("# the clock stands still")
    with stopped_clock():
        for number in numbers:
            m.save({"n": number}, {"a": b"%d" % number, f"b{number % 2}": b"b%d" % number})
            m.reopen()
            m.assert_matches_model()


suite.pin("checkpoints_stay_small", count=50, size=4_000, state_size=0)
suite.pin("checkpoints_stay_small", count=2, size=4 * MIB, state_size=0)
suite.pin("checkpoints_stay_small", count=1, size=10, state_size=100_000)
suite.pin("checkpoints_stay_small", count=2, size=200_000, state_size=0, recorded=True)


suite.pin(
    "crash_at_any_point_keeps_state_consistent",
    history=[{"a": b"old", "b": b"more"}, {"a": None, "c": noise(9_000)}],
    then={},
)


suite.pin("acknowledged_saves_survive", history=[{"a": OLD}, {"a": NEW}], then={"a": OLD})
suite.pin(
    "acknowledged_saves_survive", history=[{"a": b"old", "b": b""}, {"a": None}], then={"b": b"new"}
)
suite.pin("acknowledged_saves_survive", history=[{"a": noise(MIB + 1)}], then=None)


@suite.regression("nothing_piles_up")
@pin(saves=1, size=LARGE, state_size=0, last={"a": None})
@pin(saves=1, size=LARGE, state_size=0, last={"a": b""})
@pin(saves=1, size=LARGE, state_size=0, last={"a": None}, kills=1)
@pin(saves=1, size=0, state_size=0, last={"b": noise(LARGE)}, kills=1)
@pin(saves=1, size=0, state_size=125_000, last={}, kills=10)
def _(
    m: Workspaces,
    saves: int,
    size: int,
    state_size: int,
    last: Attach,
    kills: int = 0,
) -> None:

    def save_and_measure() -> None:
        m.save({"n": 0})
        assert_little_is_left(m)

    for number in range(saves):
        m.save(sized(state_size, number), {"a": noise(size, number)})
    last_save = partial(m.save, sized(state_size, saves), last)
    if kills:
        m.crash_in_a_row(last_save, save_and_measure, kills)
    else:
        last_save()
        assert_little_is_left(m)


def exercise_every_write(m: Workspaces, name: str, value: str) -> None:
    m.save({}, {name: b"shared", "kept": b"shared"})
    m.save({}, {name: None})
    m.save({"nested": {name: [value]}}, {name: value.encode()})


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, n: m.save({"n": 0}, {"a": b"%d" % n, "b": OLD}),
        lambda m, _: m.save({"n": 1}, {"a": OLD}),
        lambda m, _: m.save({"n": 2}, {"b": None}),
        lambda m, n: m.save({"n": n}),
        lambda m, _: m.assert_matches_model(),
    ],
)
add_walks(suite)
add_long_life(suite, story)
