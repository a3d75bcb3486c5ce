"""`rejects`, `ids`, `values`, `episode` and `stored_form`."""

import re
from uuid import UUID

import pytest
from hypothesis import strategies as st

from memory_properties import key_scoping, preference_overwrite, refused_fields, rotating_episodes
from team.stores import Scoped, judge, named, reference

LEAK, KEYS = "owners_never_see_each_other", "keys_are_compared_exactly"


class Invalid(Exception):
    pass


def rejecting(is_bad, *names, base=Scoped):
    class Store(base):
        def put(self, caller, key, value):
            if is_bad(self, caller, key, value):
                raise Invalid(key)
            super().put(caller, key, value)

    return judge(key_scoping, Store, *names, rejects=(Invalid,), durable=False)


def test_a_rule_about_the_input_is_accepted_and_its_share_reported():
    report = rejecting(lambda store, caller, key, value: "." in key, KEYS)
    assert report.verdict == "pass"
    assert re.search(r"refused [1-9]\d* of \d+ calls \([\d.]+%\).*such as put\(", str(report))


def test_a_rejection_satisfies_a_required_refusal():
    class Store(Scoped):
        def entries(self, caller):
            if not (caller.app and caller.user):
                raise Invalid
            return super().entries(caller)

    law = "refuses_an_empty_owner"
    assert judge(key_scoping, Store, law, durable=False).verdict == "fail"
    assert judge(key_scoping, Store, law, durable=False, rejects=(Invalid,)).verdict == "pass"


def test_a_rejection_must_change_nothing():
    def stores_and_raises(store, caller, key, value):
        Scoped.put(store, caller, key, value)
        return "." in key

    assert "expected" in rejecting(stores_and_raises, KEYS).failures[0].detail


def test_a_rejection_must_not_depend_on_what_is_stored():
    report = rejecting(lambda store, caller, key, value: "." in key and store.keys(caller), KEYS)
    assert "an empty store accepts the same call" in report.failures[0].detail


def test_plain_input_must_not_be_rejected():
    report = rejecting(lambda store, caller, key, value: "1" in key, KEYS)
    assert "does not excuse refusing plain input" in report.failures[0].detail


@pytest.mark.parametrize(("pattern", "verdict"), [(r"\w+", "pass"), ("[A-Z]+", "fail")])
def test_a_constructor_may_reject_odd_names_but_not_plain_ones(pattern, verdict):
    class Store(reference(preference_overwrite)):
        def __init__(self, allowed):
            if not all(re.fullmatch(pattern, name) for name in allowed):
                raise Invalid
            super().__init__(allowed)

    assert judge(preference_overwrite, Store, rejects=(Invalid,)).verdict == verdict


def test_only_the_teams_ids_and_values_reach_the_store():
    class Store(Scoped):
        def put(self, caller, key, value):
            UUID(caller.app), UUID(caller.user), UUID(key), value["n"]
            super().put(caller, key, value)

    values = st.fixed_dictionaries({"n": st.integers()})
    assert judge(key_scoping, Store, ids=st.uuids().map(str), values=values, durable=False)


@pytest.mark.parametrize(
    "matches",
    [
        lambda asked, owner: owner.startswith(asked),
        lambda asked, owner: owner.lower() == asked.lower(),
        lambda asked, owner: re.fullmatch(asked.replace("_", "."), owner),
    ],
    ids=["prefix", "case", "like"],
)
def test_leaks_between_the_teams_own_ids_are_found(matches):
    class Store(Scoped):
        def keys(self, caller):
            owners = [it for it in self.server if it[1] == caller.app]
            return [key for it in owners if matches(caller.user, it[2]) for key in self.server[it]]

    ids = st.from_regex("[A-Za-z0-9_]{1,20}", fullmatch=True)
    assert named(judge(key_scoping, Store, LEAK, ids=ids, durable=False), "fail") == {LEAK}


def test_an_empty_id_never_stands_in_for_an_owner():
    assert judge(key_scoping, Scoped, LEAK, ids=st.sampled_from(["", "a", "b"]), durable=False)


def test_an_episode_can_be_the_teams_own():
    def episode(question):
        return f"asked: {question[:20]}"

    class Log(reference(rotating_episodes)):
        def record(self, question):
            super().record(question[:20])

        def recent(self, limit=None):
            return [episode(it.removeprefix("Q: ")) for it in super().recent(limit)]

    assert judge(rotating_episodes, Log, episode=episode)
    assert not judge(rotating_episodes, reference(rotating_episodes), episode=episode)


def without_note(record, keep, refuse):
    return refused_fields.stored_form(record, set(keep) - {"note"}, refuse)


def test_a_stored_form_can_be_the_teams_own():
    class Notebook(reference(refused_fields)):
        def save(self, record):
            super().save({name: it for name, it in record.items() if name != "note"})

    assert judge(refused_fields, Notebook, stored_form=without_note)
    report = judge(refused_fields, reference(refused_fields), stored_form=without_note)
    assert "survives_reopening" in named(report, "fail")


def test_a_stored_form_may_take_the_record_alone():
    def only_the_task(record, keep=("task",), refuse=("email",)):
        return refused_fields.stored_form(record, keep, refuse)

    def factory(directory, keep, refuse):
        return reference(refused_fields)(directory, ["task"], ["email"])

    assert judge(refused_fields, factory, stored_form=only_the_task)
