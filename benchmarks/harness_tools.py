"""What the harness benchmarks share: running the command line, and measuring it."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

SWEEPBENCH = str(Path(sys.executable).with_name("sweepbench"))


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # The peak of the largest process.


def cost_of(*command: object) -> Cost:
    began = time.perf_counter()
    nowhere = subprocess.DEVNULL
    with subprocess.Popen(list(map(str, command)), stdout=nowhere, stderr=nowhere) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{command} exited with {process.returncode}")
    scale = 2**20 if sys.platform == "darwin" else 2**10
    return Cost(time.perf_counter() - began, usage.ru_maxrss / scale)


def json_of(*words: object, folder: str | None = None) -> Any:
    """What a command prints with --json. It runs in `folder`, or in a temporary one."""
    with tempfile.TemporaryDirectory() as temporary:
        command = [SWEEPBENCH, *map(str, words), "--json"]
        done = subprocess.run(command, cwd=folder or temporary, stdout=subprocess.PIPE, check=False)
    if done.returncode:
        raise SystemExit(done.returncode)
    return json.loads(done.stdout)
