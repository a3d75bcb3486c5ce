"""The worker of `kata check`, for a suite whose pins and regressions are off."""

import json
import sys
from importlib import import_module
from typing import Any

from memory_dojo.checking import worker
from memory_dojo.checking.channel import Channel
from memory_dojo.checking.confinement import serve


def work(channel: Channel) -> None:
    kata: Any = import_module(f"memory_properties.{json.loads(sys.argv[1])['kata']}")
    kata.suite = kata.suite.without_pins()
    worker.work(channel)


if __name__ == "__main__":
    serve(work)
