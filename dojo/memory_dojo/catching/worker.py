"""The process in which pytest runs a learner's tests, with one solution in the place of `kata`."""

import json
import os
import random
import runpy
import sys
import tempfile
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NoReturn

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from platformdirs import user_cache_path

from memory_dojo.catching.effort import Meter
from memory_dojo.catching.reporter import Reporter
from memory_dojo.catching.trial import Trial
from memory_dojo.checking.breakpoints import Breakpoints
from memory_dojo.checking.channel import Channel
from memory_dojo.checking.confinement import confined, serve
from memory_dojo.imports import import_folders
from memory_properties.crash import shim
from memory_properties.runner import every_rule_in_every_run, no_local_constants
from memory_properties.supervising import Sandbox

UNWANTED_PLUGINS = ("cacheprovider", "doctest", "faulthandler", "junitxml", "pastebin")


def work(channel: Channel) -> None:
    trial = Trial(**json.loads(sys.argv[1]))
    load_unicode_tables()
    shim.install()  # Before the solution can take hold of the real os.fsync.
    with confined(trial, channel) as policy, no_local_constants(), every_rule_in_every_run():
        # Deep inside the sandbox, so that an id with ".." in it stays there.
        tempfile.tempdir = str(Sandbox(Path(trial.sandbox)).stores)
        Breakpoints()
        meter = Meter(channel, trial.budget)
        sys.modules["kata"] = _in_disguise(trial, meter)
        sys.path += map(str, import_folders(Path(trial.tests)))
        phases = [*[Phase.explicit] * trial.pins, Phase.generate, *[Phase.shrink] * trial.shrink]
        reporter = Reporter(trial, channel, meter, policy)
        status = run_pytest(Path(trial.tests), trial.seed or 0, phases, reporter)
        if status in (pytest.ExitCode.USAGE_ERROR, pytest.ExitCode.INTERNAL_ERROR):
            channel.send("error", f"pytest could not run {trial.tests}:\n{channel.output()}")
    channel.send("done")


def load_unicode_tables() -> None:
    """`st.text()` needs them. They take two seconds to make, so they are kept between runs."""
    set_hypothesis_home_dir(user_cache_path("memory-katas", appauthor=False))
    st.characters(codec="utf-8").validate()
    set_hypothesis_home_dir(None)


def run_pytest(tests: Path, seed: int, phases: list[Phase], *plugins: object) -> int:
    """With no setting from the machine or the project, and none that depends on time."""
    profile = settings(
        max_examples=100,
        phases=phases,
        database=None,
        deadline=None,
        derandomize=False,
        print_blob=False,
        report_multiple_bugs=False,
        suppress_health_check=[HealthCheck.too_slow],
    )
    settings.register_profile("kata catch", profile)
    settings.load_profile("kata catch")
    random.seed(seed)
    os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS="", PYTEST_PLUGINS="")
    arguments = [
        *(str(tests), "-c", os.devnull, "-s", "-q", "--tb=no", "--import-mode=importlib"),
        *(f"--rootdir={tests.parent}", f"--confcutdir={import_folders(tests)[-1]}"),
        *("-p", "hypothesis.extra.pytestplugin", f"--hypothesis-seed={seed}"),
        *(f"-pno:{name}" for name in UNWANTED_PLUGINS),
    ]
    return pytest.main(arguments, list(plugins))


def _in_disguise(trial: Trial, meter: Meter) -> ModuleType:
    """The starter's module with the solution in it, so that only behaviour tells them apart."""
    path = Path(trial.solution)
    package = sys.modules["solutions"] = ModuleType("solutions")
    package.__path__ = [str(path.parent)]
    subject = getattr(import_module(f"solutions.{path.stem}"), trial.attribute)

    def lacking(name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        raise ImportError(
            f"The other solutions have no {name}. Import only {trial.entry} from kata."
        )

    module = ModuleType("kata")
    names = runpy.run_path(trial.starter)
    vars(module).update({name: it for name, it in names.items() if not name.startswith("_")})
    vars(module).update({trial.entry: meter.watch(subject), "__getattr__": lacking})
    return module


if __name__ == "__main__":
    serve(work)
