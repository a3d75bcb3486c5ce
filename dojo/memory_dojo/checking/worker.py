"""The process that judges a solution. It confines itself first, and reports every step."""

import gc
import json
import sys
from importlib import import_module
from pathlib import Path

from memory_dojo.checking.breakpoints import Breakpoints
from memory_dojo.checking.channel import Channel
from memory_dojo.checking.confinement import confined, first_load, serve
from memory_dojo.checking.job import Job
from memory_dojo.checking.scout import Scout, can_scout
from memory_dojo.imports import import_folders
from memory_properties import Report, Result
from memory_properties.crash import shim
from memory_properties.runner import STAYS_INSIDE, Context, Contract, Escaped, Options, Run
from memory_properties.supervising import Sandbox, profile_named

SHRINK_SECONDS = 2.0


def work(channel: Channel) -> None:
    gc.disable()  # Importing makes much that lasts and little garbage.
    job = Job(**json.loads(sys.argv[1]))
    if not job.solution:  # On standby: load all that can be loaded, and wait for the job.
        _load(job.kata or "reset")  # Most of what any kata imports, all of them do.
        job = Job(**json.load(sys.stdin))
    suite = _load(job.kata)
    shim.install()  # Before the solution can take hold of the real os.fsync.
    gc.freeze()  # What is loaded by now stays, so collections need not look at it again.
    gc.set_threshold(10_000)  # The default of 700 collects several times in every example.
    gc.enable()
    with confined(job, channel) as policy:
        subject = suite.read(Path(job.solution))
        sys.path += map(str, import_folders(Path(job.solution)))
        breakpoints = Breakpoints()
        modules = set(sys.modules)
        try:
            options = first_load(subject, suite, job, policy, channel)
        except Escaped as escape:
            failure = Result(STAYS_INSIDE, "fail", detail=escape.problem)
            return channel.send("report", {"properties": [failure.to_dict()]})
        first = next(it for it in (job.seed, options.seed, job.fallback_seed) if it is not None)
        settled: list[Result] = []
        for seed in range(first, first + job.seeds):
            context = Context(
                subject=subject,
                options=options,
                profile=profile_named(job.profile or options.profile or "quick"),
                seed=seed,
                sandbox=Sandbox(Path(job.sandbox)),
                listener=channel,
                shrink_seconds=SHRINK_SECONDS if job.for_a_reader else 0,
                shrink_first_only=True,
                is_a_learners=job.is_a_learners or job.as_code,
                as_code=job.as_code,
            )
            run = suite.start(context)
            for result in settled:
                run.record(result)
            scouted = (
                job.for_a_reader
                and not job.as_code
                and can_scout(run, sys.modules.keys() - modules)
            )
            report = _judge(suite, run, job, channel, scouted)
            if report.verdict != job.expected:
                break
            settled = [it for it in run.results.values() if it.name not in run.executor.seeded]
        report.notes[:0] = breakpoints.notes
        channel.send("report", report.to_dict())


def _load(kata: str) -> Contract:
    suite: Contract = import_module(f"memory_properties.{kata}").suite
    suite.laws_for(Options())  # This imports its regressions.
    return suite


def _judge(suite: Contract, run: Run, job: Job, channel: Channel, scouted: bool) -> Report:
    statements = {law.name: law.statement for law in run.laws}
    seed, profile = run.context.seed, run.context.profile.name
    channel.send("plan", {"seed": seed, "profile": profile, "laws": statements})
    laws = [law for law in run.laws if not job.only or law.name in job.only]
    scout = Scout(suite, run, laws) if scouted and len(laws) > 1 else None
    machines = [law for law in laws if law.is_machine]
    for law in laws:
        if (
            scout
            and law in machines[:1]
            and any(it.verdict != "pass" for it in run.results.values())
        ):
            scout = Scout(suite, run, machines[1:])  # The first took it that the others all hold.
        if scout and (result := scout.take_over(law)):
            run.record(result)
        if run.judge(law).verdict == "fail" and job.fail_fast:
            break
    return run.report()


if __name__ == "__main__":
    serve(work)
