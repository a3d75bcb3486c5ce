"""Kata 10: thousands of saves, a long line of versions, and large files."""

from memory_properties.authoring import Growth, LifeStory, Span
from memory_properties.lives.materials import BRIEF, BULKY, SHORT, ballasted, bulk, odd_state
from memory_properties.models.migrations import Migrations
from memory_properties.models.state_files import EFFECTS, STEP_ERRORS, unreadable_files
from memory_properties.models.states import sized


def save(m: Migrations, number: int) -> None:
    m.save({"n": number})


def upgrade(m: Migrations, number: int) -> None:
    """By more versions each time, and with a file of another size."""
    m.save(sized(bulk(number), number))
    m.start_at(m.version + 1 + number % 30)
    m.load()
    if number % 3 == 0:
        m.migrate_and_fail(m.version - 1, STEP_ERRORS[number % len(STEP_ERRORS)])
    m.migrate(EFFECTS[number % len(EFFECTS)])


def meet_a_large_file(m: Migrations, number: int) -> None:
    """Its version, or what is wrong with it, comes at the far end."""
    state = {"schema_version": m.version, **sized(bulk(number), number)}
    m.plant(m.version + (1 if number % 4 else -1), state)
    m.save({"n": number})
    m.load()
    m.plant(m.version, {})
    m.save(state)
    m.plant_unreadable((m.read_file() or b"")[:-5])
    m.load()
    m.save({"n": number})
    m.plant(m.version, {})


def meet_a_bad_file(m: Migrations, number: int) -> None:
    """Which files are only just unreadable depends on the program's version."""
    m.version, files = number % 4, unreadable_files(number % 4)
    m.plant_unreadable(files[number // 4 % len(files)])
    m.load()
    m.save({"n": number})


story = LifeStory[Migrations](
    growths=[
        Growth(SHORT, save, read=lambda m, _: m.load()),
        Growth(BULKY, upgrade, read=lambda m, _: m.load()),
        Growth(BULKY, meet_a_large_file),
        Growth(BRIEF, lambda m, n: m.save(ballasted(n)), read=lambda m, _: m.load()),
        Growth(Span(0, 120), meet_a_bad_file),
    ],
    changes=[lambda m, n: m.save(odd_state(n % 12)), lambda m, _: m.migrate(spare=True)],
)
