"""Serves a Python solver file over the protocol: `python run_solver.py FILE [API]`."""

import sys

from sweepbench_adapter.serve import main

if __name__ == "__main__":
    main(*sys.argv[1:])
