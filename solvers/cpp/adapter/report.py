"""Turns the addresses on a stack into the user's own files and lines. faults.cpp starts it."""

import json
import os
import re
import signal
import subprocess
import sys
from itertools import groupby
from pathlib import Path

_REPLIES = 4  # The descriptor of the protocol's pipe.
_MAX_FRAMES = 30
_PLACE = re.compile(r"(.*):([1-9]\d*)( \(discriminator \d+\))?")


def user_frames(addr2line: str, executable: Path, addresses: list[str]) -> list[str]:
    """Innermost first. There are none where addr2line is missing, as on macOS."""
    command = [addr2line, "--functions", "--demangle", "--inlines", "-e", str(executable)]
    try:
        found = subprocess.run(command + addresses, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return []
    sources = json.loads(executable.with_name("sources.json").read_bytes())
    lines = found.stdout.decode(errors="replace").splitlines()
    return [
        f"  at {short_name(function)} ({place[1]}:{place[2]})"
        for function, line in zip(lines[::2], lines[1::2], strict=False)
        if (place := _PLACE.fullmatch(line)) and place[1] in sources
    ]


def short_name(function: str) -> str:
    """Spelled out, the types of the standard library would fill several lines."""
    if function.startswith(("_GLOBAL__sub_I", "__static_initialization", "__cxx_global_var_init")):
        return "static code"
    name = function.replace("(anonymous namespace)::", "")
    return re.split(r"(?<!operator)[(<[]", name)[0]


def main(
    addr2line: str, executable: str, destination: str, number: str, cause: str, addresses: str
) -> None:
    cause = os.fsencode(cause).decode(errors="replace")
    lines = []
    for frame, repeats in groupby(user_frames(addr2line, Path(executable), addresses.split())):
        lines.append(frame + (", and again" if len(list(repeats)) > 1 else ""))
    if len(lines) > _MAX_FRAMES:
        lines[_MAX_FRAMES:] = ["  ..."]
    if destination == "reply":
        trace = "\n".join(lines if int(number) == signal.SIGUSR1 else [cause, *lines])
        reply = {"type": "error", "message": cause, "trace": trace}
        with os.fdopen(_REPLIES, "w") as replies:
            print(json.dumps(reply), file=replies)
    else:
        print(cause, *lines, sep="\n", file=sys.stderr, flush=True)
        # End as the program would have without us.
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [int(number)])
        signal.raise_signal(int(number))
    sys.exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
