"""Kata 1: a log that turns over a thousand times, or whose capacity is in the thousands."""

from memory_properties.authoring import Growth, LifeStory, files_written
from memory_properties.canaries import marker
from memory_properties.lives.materials import BULKY, LONG, SHORT, bulky, odd_text
from memory_properties.rotating_episodes import Episodes


def record(m: Episodes, number: int) -> None:
    m.record(marker(number))


def record_in_runs(m: Episodes, number: int) -> None:
    """The same question many times over, and then another."""
    m.record(marker(number.bit_length()))


def read_some(m: Episodes, number: int) -> None:
    m.recent([1, None, 3, number // 2][number % 4])


def open_large(m: Episodes, age: int) -> None:
    m.open(age * 2 // 5)


def end(m: Episodes) -> None:
    if m.is_checking("writes_no_file"):
        written = files_written(m)
        assert not written, f"wrote the file {written[0]!r}"


story = LifeStory[Episodes](
    growths=[
        Growth(LONG, record, read=lambda m, _: m.recent()),
        Growth(LONG, record, read=read_some, open=open_large),
        Growth(SHORT, record_in_runs, read=read_some, open=open_large),
        Growth(BULKY, lambda m, n: m.record(bulky(m, n)), open=open_large),
    ],
    plants=[lambda m, n: m.record(odd_text(n))],
    changes=[
        lambda m, n: m.recent(n),
        lambda m, n: m.ask_for_fewer_than_none(-1 - n),
    ],
    end=end,
)
