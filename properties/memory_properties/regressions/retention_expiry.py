"""Kata 7's laws again, with the inputs and orders of calls that have caught wrong solutions."""

from functools import partial

from hypothesis import strategies as st

from memory_properties.authoring import (
    accepts,
    add_common_laws,
    add_long_life,
    add_race_laws,
    add_walks,
    pin,
    varied,
)
from memory_properties.canaries import marker
from memory_properties.lives.retention_expiry import story
from memory_properties.overlaps.retention_expiry import clock, races
from memory_properties.retention_expiry import (
    BAD_TTLS,
    HOUR,
    TEN_YEARS,
    TICK,
    Expiry,
    suite,
    ttls,
)
from memory_properties.strategies import (
    AWKWARD_TEXT,
    LONG_TEXT,
    LONGEST_ID,
    LOOKALIKES,
    id_families,
    texts,
)


@suite.regression("reads_back_what_was_put")
def _(m: Expiry) -> None:
    m.get("k")
    m.keys()
    m.put("k", "v", HOUR)
    m.put("j", "", HOUR)
    m.get("missing")


@suite.regression("expires_exactly_on_time", ttl=ttls, first=st.sampled_from(["get", "keys"]))
@pin(ttl=10.0, first="get")
@pin(ttl=10.0, first="keys")
@pin(ttl=TICK, first="get")
@pin(ttl=1.5, first="keys")
@pin(ttl=HOUR, first="get")
@pin(ttl=TEN_YEARS, first="keys")
@pin(ttl=10.0, first="get", at_zero=True)
def _(m: Expiry, ttl: float, first: str, at_zero: bool = False) -> None:
    if at_zero:
        m.start_the_clock(0.0)
    m.put("k", "v", ttl)
    m.wait_for("k")
    if first == "get":
        m.get("k")
    m.assert_matches_model()
    m.put("j", "v", ttl)
    m.wait_for("j", early=True)


@suite.regression("survives_reopening", ttl=ttls)
@pin(ttl=10.5)
@pin(ttl=HOUR)
@pin(ttl=TEN_YEARS)
def _(m: Expiry, ttl: float) -> None:
    m.put("k", "v", ttl)
    m.reopen()
    m.put("j", "w", TEN_YEARS)
    m.wait_for("k", early=True)
    m.reopen()
    m.assert_matches_model()
    m.wait_for("k")
    m.reopen()


@suite.regression("purge_keeps_live_entries")
@pin(count=0)
@pin(count=2)
def _(m: Expiry, count: int) -> None:
    for number in range(count):
        m.put(f"k{number}", f"v{number}", 2 * HOUR if number % 2 else HOUR)
    m.wait_for("k1", early=True)
    m.purge()
    m.keys()
    m.put("later", "v", HOUR)
    m.reopen()
    m.assert_matches_model()
    m.wait_for("k1")
    m.purge()


@suite.regression(
    "reading_extends_nothing", ttl=ttls, read=st.sampled_from(["get", "keys", "purge"])
)
@pin(ttl=10.0, read="get")
@pin(ttl=HOUR, read="get")
@pin(ttl=HOUR, read="keys")
@pin(ttl=HOUR, read="purge")
def _(m: Expiry, ttl: float, read: str) -> None:
    m.put("k", "v", ttl)
    m.wait_for("k", early=True)
    getattr(m, read)(*["k"] if read == "get" else [])
    m.wait_for("k")
    m.keys()
    m.purge()


@suite.regression(
    "each_put_starts_its_own_period",
    first=ttls,
    pause=st.just(0.0) | ttls,
    second=ttls,
    value=st.sampled_from("vw"),
)
@pin(first=10.0, pause=5.0, second=10.0, value="w")
@pin(first=HOUR, pause=HOUR / 2, second=HOUR, value="v")
@pin(first=HOUR, pause=0.0, second=10.0, value="w")
@pin(first=HOUR, pause=1.0, second=10.0, value="v")
@pin(first=10.0, pause=0.0, second=HOUR, value="v")
@pin(first=10.0, pause=20.0, second=HOUR, value="v")
def _(m: Expiry, first: float, pause: float, second: float, value: str) -> None:
    m.put("k", "v", first)
    m.wait(pause)
    m.put("k", value, second)
    m.wait_for("k", early=True)
    m.purge()  # The first deadline must not take the second value with it,
    m.reopen()
    m.put("j", "v", first)
    m.put("j", value, second)
    m.assert_matches_model()
    m.wait_for("j")  # nor may the first value come back when the second expires.
    m.reopen()
    m.assert_matches_model()
    m.purge()


@suite.regression(
    "any_text_survives", items=id_families() | st.lists(texts, min_size=1, max_size=2)
)
@pin(items=AWKWARD_TEXT)
@pin(items=[LONG_TEXT])
@pin(items=LOOKALIKES)
def _(m: Expiry, items: list[str]) -> None:
    for text in items:
        key = text[:LONGEST_ID]
        m.get(key)  # A miss must stay a miss, and not fall back on a similar key.
        m.put(key, text, HOUR)
    m.purge()
    m.reopen()


@suite.regression("a_bad_ttl_spoils_nothing")
@pin(bad=BAD_TTLS)
def _(m: Expiry, bad: list[float]) -> None:
    m.put("other", "v", HOUR)
    for number, ttl in enumerate(bad):
        m.put(f"k{number}", "v", HOUR)
        key = m.stand_ins.swap("ids", f"k{number}")
        if accepts(partial(m.store.put, key, "w", ttl)):
            m.model.pop(key, None)  # Whether it lives now is the store's own affair.
        for _ in range(2):
            for name in m.model:
                m.get(name)
            m.reopen()
        m.put(key, "v", HOUR)


suite.split("refuses_a_bad_ttl", off="a_bad_ttl_spoils_nothing")


@suite.regression("refuses_a_bad_ttl")
@pin(bad=BAD_TTLS)
def _(m: Expiry, bad: list[float]) -> None:
    m.put("k", "v", HOUR)
    for ttl in bad:
        m.put_with_a_bad_ttl("new", ttl)
        m.put_with_a_bad_ttl("k", ttl)
    m.get("new")
    m.assert_matches_model()
    m.reopen()


@suite.regression("purge_erases_the_files")
@pin(count=1, then="expire")
@pin(count=1, then="overwrite")
@pin(count=1, then="expire agree")
@pin(count=1, then="expire reopen")
@pin(count=1, then="overwrite reopen")
@pin(count=3, then="expire overwrite", live=1)
@pin(count=3, then="purge expire", live=1)
@pin(count=1, then="almost purge expire")
@pin(count=1, then="purge overwrite")
@pin(count=1, then="overwrite", padding=100)  # Too long for the new value to cover it.
@pin(count=1, then="purge overwrite", padding=100)
@pin(count=1, then="overwrite", padding=70_000)  # It fills a file, and the next is begun.
@pin(count=1, then="overwrite reopen", padding=70_000)
@pin(count=1, then="expire", live=60)  # So little to gain that it may seem not worth a rewrite.
def _(m: Expiry, count: int, then: str, padding: int = 0, live: int = 0) -> None:
    for number in range(live):
        m.put(f"live{number}", "v" * 20, TEN_YEARS)
    for number in range(count):
        value = (marker(2) + " ") * 500 if number == 2 else marker(number) + "x" * padding
        m.put(f"k{number}", value, HOUR)
    for action in then.split():
        if action == "overwrite":
            m.put("k0", "new", HOUR)
        elif action in ("expire", "almost"):
            m.wait_for("k0", early=action == "almost")
        else:
            getattr(m, action)()
    m.purge()


def exercise_every_write(m: Expiry, name: str, value: str) -> None:
    m.get(name)
    m.put(name, "old", 10.0)
    m.wait_for(name)
    m.purge()
    m.put(name, value, HOUR)


add_common_laws(
    suite,
    exercise_every_write,
    operations=[
        lambda m, n: m.put("k", varied(m, n), HOUR),
        lambda m, n: m.put("k", varied(m, n), 2 * HOUR),
        lambda m, _: m.get("k"),
        lambda m, _: m.keys(),
        lambda m, _: m.wait(HOUR),
        lambda m, _: m.purge(),
    ],
)
add_walks(suite)
add_long_life(suite, story)
add_race_laws(suite, races, args=(clock,))
