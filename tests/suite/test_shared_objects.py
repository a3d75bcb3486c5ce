"""Kata 4 saves a record in which one dict, and one list, stands in two places."""

import pytest

from memory_properties import refused_fields
from team.stores import adapter, coroutine, judge, named, reference

LAWS = ("drops_refused_fields_at_any_depth", "masks_emails_and_keys", "cuts_strings_after_masking")


def remembering(kind, again):
    """A notebook that calls `again(value, cleaned)` when it meets an object for the second time."""

    class Notebook(reference(refused_fields)):
        def save(self, record):
            self.seen = {}
            super().save(record)
            del self.seen

        def _clean(self, value):
            if isinstance(value, kind) and id(value) in self.seen:
                return again(value, self.seen[id(value)])
            cleaned = self.seen[id(value)] = super()._clean(value)
            return cleaned

    return Notebook


def circular(value, cleaned):
    raise ValueError("circular reference")


@pytest.mark.parametrize("kind", [dict, list])
@pytest.mark.parametrize("again", [lambda value, _: value, lambda *_: None, circular])
def test_mishandling_the_second_place_fails_and_the_transcript_says_why(kind, again):
    report = judge(refused_fields, remembering(kind, again), *LAWS)
    assert named(report, "fail") == set(LAWS)
    assert all("one and the same object" in result.detail for result in report.properties)


@pytest.mark.parametrize(
    "store",
    [
        remembering(dict | list, lambda _, cleaned: cleaned),
        adapter(refused_fields, around=coroutine),
    ],
    ids=["reuses the clean copy", "async"],
)
def test_a_store_that_cleans_both_places_passes(store):
    assert named(judge(refused_fields, store, *LAWS), "pass") == set(LAWS)
