"""The process that judges a solution. It confines itself first, and reports every step."""

import gc
import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from memory_dojo.checking.channel import Channel
from memory_dojo.checking.confinement import confined, first_load, serve
from memory_dojo.checking.job import Job
from memory_dojo.checking.scout import Scout, can_scout
from memory_properties._errors import Escaped
from memory_properties._profiles import profile_named
from memory_properties._report import Report, Result
from memory_properties._runner import Run
from memory_properties._sandbox import Sandbox
from memory_properties._suite import Suite
from memory_properties._trial import STAYS_INSIDE
from memory_properties.crash import shim

SHRINK_SECONDS = 2.0


def work(channel: Channel) -> None:
    gc.disable()  # Importing makes much that lasts and little garbage.
    job = Job(**json.loads(sys.argv[1]))
    if not job.solution:  # On standby: load all that can be loaded, and wait for the job.
        import_module(f"memory_properties.{job.kata or 'strategies'}")
        job = Job(**json.load(sys.stdin))
    suite: Suite[Any] = import_module(f"memory_properties.{job.kata}").suite
    shim.install()  # Before the solution can take hold of the real os.fsync.
    gc.freeze()  # What is loaded by now stays, so collections need not look at it again.
    gc.set_threshold(10_000)  # The default of 700 collects several times in every example.
    gc.enable()
    with confined(job, channel) as zone:
        subject = suite.read(Path(job.solution))
        modules = set(sys.modules)
        try:
            options = first_load(subject, suite, job, zone, channel)
        except Escaped as escape:
            failure = Result(STAYS_INSIDE, "fail", detail=escape.problem)
            return channel.send("report", {"properties": [failure.to_dict()]})
        first = next(it for it in (job.seed, options.seed, job.fallback_seed) if it is not None)
        settled: list[Result] = []
        for seed in range(first, first + job.seeds):
            run = suite.runner(
                suite=suite,
                subject=subject,
                options=options,
                profile=profile_named(job.profile or options.profile or "quick"),
                seed=seed,
                sandbox=Sandbox(Path(job.sandbox)),
                listener=channel,
                shrink_seconds=SHRINK_SECONDS if job.for_a_reader else 0,
                shrink_first_only=True,
            )
            for result in settled:
                run.adopt(result)
            scouted = job.for_a_reader and can_scout(run, sys.modules.keys() - modules)
            report = _judge(run, job, channel, scouted)
            if report.verdict != job.expected:
                break
            settled = run.settled_by_pins() if run.laws_stand_alone else []
        channel.send("report", report.to_dict())


def _judge(run: Run, job: Job, channel: Channel, scouted: bool) -> Report:
    statements = {law.name: law.statement for law in run.laws}
    channel.send("plan", {"seed": run.seed, "profile": run.profile.name, "laws": statements})
    laws = [law for law in run.laws if not job.only or law.name in job.only]
    scout = Scout(run, laws) if scouted and len(laws) > 1 else None
    for law in laws:
        if law.is_machine and any(it.verdict != "pass" for it in run.results.values()):
            scout = None  # Its state machine took it that all the other properties hold.
        if scout and (result := scout.take_over(law)):
            run.adopt(result)
        if run.judge(law).verdict == "fail" and job.fail_fast:
            break
    return run.report()


if __name__ == "__main__":
    serve(work)
