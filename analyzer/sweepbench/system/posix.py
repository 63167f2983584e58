"""Starts a child so that it, and all that it starts, ends when its owner does.

No code of the owner's runs after `kill -9`. So a small shell leads the child's process group and
waits on a pipe that only the owner holds. When the pipe closes, for whatever reason, the shell ends
the group. Descendants that left the group are found by a token in their environment (on Linux).
"""

import contextlib
import os
import secrets
import signal
import subprocess

_GUARD = """trap '' HUP INT TERM
read _
for found in $(grep -lsF "SWEEPBENCH_FAMILY=$1" /proc/[0-9]*/environ); do
  found=${found#/proc/}; kill -9 "${found%/environ}"
done
kill -9 0"""


class Family:
    def __init__(self, command: list[str], folder: str, environment: dict[str, str]) -> None:
        token = secrets.token_hex(12)
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", _GUARD, "sweepbench-guard", token],
            stdin=pipe,
            stdout=nowhere,
            stderr=nowhere,
            env={"PATH": f"{os.defpath}:{os.environ.get('PATH', '')}"},
            process_group=0,
        )
        try:
            self.child = subprocess.Popen(
                command,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                bufsize=0,
                cwd=folder,
                env=environment | {"SWEEPBENCH_FAMILY": token},
                process_group=self._guard.pid,
            )
        except BaseException:
            self._guard.communicate()
            raise

    def end(self) -> None:
        """End every member. The child's pipes stay open, for what is left in them."""
        if self._guard.returncode is not None:
            return
        self.child.kill()
        # Until the guard is waited for, its id cannot come to mean another group.
        with contextlib.suppress(OSError):
            os.killpg(self._guard.pid, signal.SIGCONT)
        self._guard.communicate()
        self.child.wait()
