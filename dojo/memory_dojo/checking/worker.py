"""The process that runs a solution. It confines itself first, and reports every step."""

import faulthandler
import gc
import json
import os
import signal
import sys
import traceback
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from memory_dojo.checking import scout
from memory_dojo.checking.channel import Channel
from memory_dojo.checking.job import LOAD_SECONDS, Job
from memory_properties._confine import confine_writes, limit_resources
from memory_properties._errors import Escaped, UsageError
from memory_properties._guard import Refused, Zone, guarded
from memory_properties._options import make_folders, parse_options
from memory_properties._profiles import profile_named
from memory_properties._report import Report, Result
from memory_properties._runner import Run
from memory_properties._sandbox import Sandbox
from memory_properties._subject import SourceFile
from memory_properties._suite import Suite
from memory_properties._trial import STAYS_INSIDE
from memory_properties.crash import shim

SHRINK_SECONDS = 2.0


def work(job: Job, channel: Channel) -> None:
    suite: Suite[Any] = import_module(f"memory_properties.{job.kata}").suite
    sandbox = Sandbox(Path(job.sandbox))
    writable = [job.sandbox, *job.writes_to]
    sys.dont_write_bytecode = True
    sandbox.move_in()
    shim.install()  # Before the solution can take hold of the real os.fsync.
    limit_resources()
    make_folders(job.writes_to)
    confine_writes(writable)
    gc.freeze()  # What is loaded by now stays, so collections need not look at it again.
    gc.enable()
    # This zone covers the time between calls too, when a solution's threads may still run.
    with guarded(zone := Zone(writable)):
        subject = suite.read(Path(job.solution))
        modules = set(sys.modules)
        try:
            options = parse_options(_first_load(subject, zone, channel), suite.laws)
        except Escaped as escape:
            failure = Result(STAYS_INSIDE, "fail", detail=escape.problem)
            return channel.send("report", {"properties": [failure.to_dict()]})
        if set(options.writes_to) - set(job.writes_to):
            return channel.send("writes_to", options.writes_to)
        first = next(it for it in (job.seed, options.seed, job.fallback_seed) if it is not None)
        settled: list[Result] = []
        for seed in range(first, first + job.seeds):
            run = suite.runner(
                suite=suite,
                subject=subject,
                options=options,
                profile=profile_named(job.profile or options.profile or "quick"),
                seed=seed,
                sandbox=sandbox,
                listener=channel,
                shrink_seconds=SHRINK_SECONDS if job.for_a_reader else 0,
                shrink_first_only=True,
            )
            for result in settled:
                run.adopt(result)
            imported = sys.modules.keys() - modules
            scouted = job.for_a_reader and not job.only and scout.can_scout(run, imported)
            report = _judge(run, job, channel, scouted)
            if report.verdict != job.expected:
                break
            # A suite with a runner of its own may use the seed in its pinned scripts.
            settled = run.settled_by_pins() if type(run) is Run else []
        channel.send("report", report.to_dict())


def _judge(run: Run, job: Job, channel: Channel, scouted: bool) -> Report:
    laws = {law.name: law.statement for law in run.laws}
    channel.send("plan", {"seed": run.seed, "profile": run.profile.name, "laws": laws})
    if scouted:
        scout.send_scout(run)
    for law in run.laws:
        if job.only and law.name not in job.only:
            continue
        if scouted and (result := scout.take_over(run, law.name)):
            run.adopt(result)
        verdict = run.judge(law).verdict
        scouted = scouted and verdict == "pass"  # The scout took it that all before it hold.
        if verdict == "fail" and job.fail_fast:
            break
    return run.report()


def _first_load(subject: SourceFile, zone: Zone, channel: Channel) -> Mapping[str, Any]:
    channel.call_started(LOAD_SECONDS)
    try:
        return subject.first_load()
    except Refused:
        return {}
    finally:
        channel.call_ended()
        if zone.refused:
            raise Escaped(f"While the file loaded:\n{zone.refused[0]}")


def main() -> None:
    gc.disable()  # Importing makes much that lasts and little garbage.
    channel = Channel()
    faulthandler.enable(2)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, 2)  # The supervisor's "where are you stuck?".
    try:
        job = Job(**json.loads(sys.argv[1]))
        if not job.solution:  # On standby: load all that can be loaded, and wait for the job.
            import_module(f"memory_properties.{job.kata}")
            job = Job(**json.load(sys.stdin))
        work(job, channel)
    except UsageError as error:
        channel.send("error", str(error))
    except Exception:
        channel.send("error", f"A fault in the checker itself:\n{traceback.format_exc()}")
    os._exit(0)  # Without waiting for a solution's threads, or running its exit handlers.


if __name__ == "__main__":
    main()
