"""Runs a whole program that speaks a text protocol: `python run_program.py FILE SETTINGS`."""

from __future__ import annotations

import json
import os
import random
import runpy
import sys
import types
from typing import Any

from sweepbench_adapter import debugging, importing


def main(path: str, settings: dict[str, Any]) -> None:
    sys.argv = [path]
    importing.set_up(settings)
    random.seed(int(os.environ.get("SWEEPBENCH_SEED", 0)))
    debugging.set_breakpoint_hook()
    if settings["module"]:
        runpy.run_module(settings["module"], run_name="__main__", alter_sys=True)
    else:
        module = sys.modules["__main__"] = types.ModuleType("__main__")
        module.__file__ = path
        exec(importing.code("__main__", path), vars(module))


if __name__ == "__main__":
    sys.excepthook = lambda _kind, error, _frames: print(debugging.trace_of(error), file=sys.stderr)
    main(sys.argv[1], json.loads(sys.argv[2]))
