"""Your own tests for kata 18.

`pytest test_kata.py` tries them on your kata.py. `kata catch 18` tries them on right solutions,
which they must accept, and on wrong ones, which they should catch. New to this? Run `kata track`.
"""

import asyncio
from contextlib import asynccontextmanager
from inspect import isawaitable
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from kata import History


@asynccontextmanager
async def new_history():
    """Some right solutions have a close(), which may be async."""
    with TemporaryDirectory() as directory:
        history = History(Path(directory))
        try:
            yield history
        finally:
            if hasattr(history, "close") and isawaitable(closing := history.close()):
                await closing


async def join(items):
    return "+".join(items)


@given(said=st.lists(st.text(), min_size=1, max_size=5))
def test_a_summary_takes_the_place_of_the_items(said):
    async def scenario():
        async with new_history() as history:
            for text in said:
                await history.append(text)
            assert await history.compact(join) is True
            assert await history.items() == ["+".join(said)]

    asyncio.run(scenario())


# One more for you to write: what is appended during a compaction is kept. You need no luck for that
# race. Have your summarise set one asyncio.Event and wait for another, start compact as a task, and
# append between the two. Then try a reset there, a second compaction, and a cancellation.
