"""Exercise p8: a model answer."""

from kata import Checkpoint

from memory_properties.crash import crash_test

TEXTS = ["first", "second"]


def write(directory, promise):
    checkpoint = Checkpoint(directory)
    for text in TEXTS:
        checkpoint.save(text)
        promise(text)


def check(directory, promises):
    checkpoint = Checkpoint(directory)
    # Whole and durable: the last text that was promised, or the one after it.
    done = len(promises)
    assert checkpoint.load() in [None, *TEXTS][done : done + 2]
    # Alive.
    checkpoint.save("third")
    assert checkpoint.load() == "third"


def test_a_crash_does_no_harm():
    crash_test(write, check)
