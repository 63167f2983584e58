"""Serves a Python solver file over the protocol: `python run_solver.py FILE [API]`."""

import sys

from sweepbench_adapter.main import main

if __name__ == "__main__":
    main(*sys.argv[1:])
