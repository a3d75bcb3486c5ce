"""Runs a command, and prints its output, exit status, seconds and peak memory as JSON.

A process of its own, since Linux starts a child's peak memory from that of its parent.
"""

import json
import resource
import subprocess
import sys
import time

if __name__ == "__main__":
    start = time.perf_counter()
    done = subprocess.run(sys.argv[1:], capture_output=True, encoding="utf-8")
    seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    found = {"out": done.stdout, "err": done.stderr, "status": done.returncode, "seconds": seconds}
    print(json.dumps({**found, "peak": peak if sys.platform == "darwin" else peak * 1024}))
