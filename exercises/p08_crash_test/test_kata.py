"""Exercise p8. The task is in README.md."""

from kata import Checkpoint

from memory_properties.crash import crash_test


def write(directory, promise):
    Checkpoint(directory).save("first")


def check(directory, promises):
    Checkpoint(directory).load()


def test_a_crash_does_no_harm():
    crash_test(write, check)
