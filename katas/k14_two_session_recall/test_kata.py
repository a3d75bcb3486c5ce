"""Your own tests for kata 14, which `pytest test_kata.py` tries on your kata.py."""

from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from memory_properties.recall.episodes import generate
from memory_properties.recall.rehearsal import rehearse

SOLUTION = Path(__file__).with_name("kata.py")
episodes = st.builds(generate, seed=st.integers(0, 10**6), index=st.integers(0, 22))


@settings(max_examples=10, deadline=None)  # If your solution calls a model, each example costs.
@given(episode=episodes)
def test_something_is_stored(episode):
    assert rehearse(SOLUTION, episode).stored


# One more for you to write, a metamorphic relation: deleting every marked file from a workspace
# never changes what is stored. dataclasses.replace(episode, files=...) makes the second episode.
