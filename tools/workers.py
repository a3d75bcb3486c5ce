"""Quick workers, for the tools that judge hundreds of files."""

from memory_dojo.catalog import all_katas
from memory_dojo.checking.forked import start_the_server
from memory_dojo.checking.job import Job


def preload(*more: str) -> None:
    packages = ("memory_properties", "memory_properties.regressions")
    suites = [f"{package}.{kata.name}" for package in packages for kata in all_katas()]
    start_the_server([Job.worker, *suites, *more])
