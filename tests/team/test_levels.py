"""The safety level: harm fails, and a broken convention is advice."""

import json
import pickle
from importlib import import_module

import pytest

from memory_dojo.catalog import all_katas
from memory_properties import (
    UsageError,
    atomic_checkpoints,
    idempotent_retries,
    key_scoping,
    large_artifacts,
    reset,
    retention_expiry,
    schema_migration,
)
from team.stores import Scoped, adapter, judge, named, reference

ERRORS, MACHINE = "raises_only_the_agreed_errors", "behaves_like_the_model"
LEAK, EMPTY = "owners_never_see_each_other", "refuses_an_empty_owner"
NOBODY, RICH = "an_empty_owner_reaches_nobody", "what_save_accepts_load_gives_back"


def scoping(store, *names, **options):
    return judge(key_scoping, store, *names, **{"durable": False, "level": "safety", **options})


class Lenient(Scoped):
    def entries(self, caller):
        return self.server.setdefault(self.owner(caller), {})


class NoUserIsEveryUser(Lenient):
    def keys(self, caller):
        owners = [it for it in self.server if caller.user in ("", it[2]) and it[1] == caller.app]
        return [key for owner in owners for key in self.server[owner]]


class RefusesDots(Scoped):
    def entries(self, caller):
        if "." in caller.app + caller.user:
            raise LookupError("no dots")
        return super().entries(caller)


def test_a_broken_convention_is_advice_and_fails_only_by_default():
    report = scoping(Lenient)
    assert (report.verdict, named(report, "advice")) == ("pass", {EMPTY})
    assert (report[EMPTY].kind, report[LEAK].kind) == ("convention", "safety")
    assert "expected ValueError" in str(report)
    assert named(scoping(Lenient, level="all"), "fail") == {EMPTY}


def test_the_harm_in_a_broken_convention_still_fails():
    report = scoping(NoUserIsEveryUser, NOBODY, EMPTY)
    assert (named(report, "fail"), named(report, "advice")) == ({NOBODY}, {EMPTY})


def test_refusing_odd_input_is_advice_until_rejects_lists_the_error():
    report = scoping(RefusesDots)
    assert (report.verdict, named(report, "advice")) == ("pass", {ERRORS})
    assert "LookupError: no dots" in report[ERRORS].detail
    assert not named(scoping(RefusesDots, rejects=(LookupError,)), "advice")


def test_refusals_hide_no_leak_between_the_other_ids():
    leaky = type("Leaky", (RefusesDots,), {"owner": lambda _, it: (it.app, it.user.lower())})
    assert named(scoping(leaky, LEAK), "fail") == {LEAK}


def test_an_error_about_what_the_store_has_taken_is_no_refusal():
    class QuotesBreakReads(Scoped):
        def get(self, caller, key):
            if "'" in key:
                raise SyntaxError("unterminated string")
            return super().get(caller, key)

    assert scoping(QuotesBreakReads, "any_text_is_a_valid_id").verdict == "fail"


def test_an_artifact_that_cannot_be_read_is_no_refusal():
    class LosesSlashes(reference(large_artifacts)):
        def read(self, name):
            return super().read(name.replace("/", "?!"))

    law = "every_name_is_its_own_artifact"
    assert judge(large_artifacts, LosesSlashes, law, level="safety").verdict == "fail"


@pytest.mark.parametrize(
    "kata", [it for it in all_katas() if it.is_a_store], ids=lambda it: it.name
)
def test_a_store_whose_every_call_raises_refuses_nothing(kata):
    def broken(call):
        return lambda *args: 1 / 0

    kata = import_module(f"memory_properties.{kata.name}")
    first = next(iter(kata.suite.laws))
    assert judge(kata, adapter(kata, around=broken), first, level="safety").verdict == "fail"


def translating(kind):
    def around(call):
        def method(*args):
            try:
                return call(*args)
            except kind as error:
                raise ArithmeticError from error

        return method

    return around


@pytest.mark.parametrize(
    ("kata", "kind", "law"),
    [
        (schema_migration, ValueError, "other_versions_are_refused"),
        (idempotent_retries, ValueError, "changed_arguments_are_refused"),
        (idempotent_retries, (RuntimeError, TimeoutError), "doubt_is_settled_or_reported"),
        (large_artifacts, KeyError, "artifacts_stay_until_replaced_or_removed"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_the_kind_of_an_error_is_a_convention(kata, kind, law):
    store = adapter(kata, around=translating(kind))
    assert judge(kata, store, law, durable=False).verdict == "fail"
    report = judge(kata, store, law, ERRORS, level="safety", durable=False)
    assert (report[law].verdict, report[ERRORS].verdict) == ("pass", "advice")


def test_a_store_with_a_longest_ttl_is_checked_for_erasure():
    class Capped(reference(retention_expiry)):
        def put(self, key, value, ttl):
            if ttl > 30 * 86_400:
                raise OverflowError("30 days at most")
            super().put(key, value, ttl)

    assert judge(retention_expiry, Capped, "purge_erases_the_files", level="safety").passed


class Pickles:
    dumps, loads = staticmethod(pickle.dumps), staticmethod(pickle.loads)

    def __init__(self, directory):
        self.path = directory / "state"

    def save(self, state):
        self.path.write_bytes(self.dumps(state))

    def load(self):
        return self.loads(self.path.read_bytes()) if self.path.exists() else None


class Stringifies(Pickles):
    dumps = staticmethod(lambda state: json.dumps(state, default=str).encode())
    loads = staticmethod(json.loads)


class LoadsNoClass(Pickles):
    def loads(self, data):
        if b"Point" in data:
            raise pickle.UnpicklingError("not among the classes allowed")
        return pickle.loads(data)


@pytest.mark.parametrize(
    ("store", "verdict"), [(Pickles, "pass"), (Stringifies, "fail"), (LoadsNoClass, "fail")]
)
def test_storing_rich_types_well_is_told_from_losing_them(store, verdict):
    report = judge(atomic_checkpoints, store, RICH, "bad_states_are_refused", level="safety")
    assert [result.verdict for result in report.properties] == [verdict, "advice"]


def test_a_gap_covers_what_was_split_from_it_and_says_so():
    class LosesTheOldValue(reference(retention_expiry)):
        def put(self, key, value, ttl):
            self._entries.pop(key, None)
            super().put(key, value, ttl)

    laws = ("a_bad_ttl_spoils_nothing", "refuses_a_bad_ttl", MACHINE)
    report = judge(retention_expiry, LosesTheOldValue, *laws, known_gaps={laws[1]: "accepted"})
    assert (report.verdict, named(report, "known_gap")) == ("pass", {*laws[:2]})
    assert "also covers a_bad_ttl_spoils_nothing" in str(report)


def history(window, erases=True):
    class History:
        def __init__(self, directory):
            self.path = directory / "history"

        def record(self, text):
            with self.path.open("a") as file:
                file.write(json.dumps(text) + "\n")

        def recent(self):
            lines = self.path.read_text().splitlines() if self.path.exists() else []
            return [json.loads(line) for line in lines[-window:]]

        def reset(self):
            if self.path.exists():
                self.path.unlink() if erases else self.path.replace(self.path.with_name("old"))

    return History


FIVE, ERASES = "recent_gives_the_last_five", "reset_erases_the_files"


@pytest.mark.parametrize("window", [3, 10, 200, 10**6])
def test_a_history_of_any_window_has_a_way_through(window):
    assert named(judge(reset, history(window)), "fail") == {FIVE}
    for way in ({"level": "safety"}, {"known_gaps": {FIVE: "ours is another size"}}):
        assert named(judge(reset, history(window, erases=False), **way), "fail") == {ERASES}


def test_gaps_that_only_followed_from_the_window_keep_working():
    report = judge(reset, history(10), FIVE, ERASES, known_gaps=dict.fromkeys([FIVE, ERASES], "x"))
    assert report.verdict == "pass"
    assert f"It seems to follow from {FIVE}, so try without it." in str(report)


def test_an_unknown_level_is_refused():
    with pytest.raises(UsageError, match="Did you mean 'safety'"):
        key_scoping.tests(Scoped, level="safe")
