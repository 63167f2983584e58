"""Serves a Python solver file over the protocol: `python run_solver.py FILE SETTINGS`."""

import json
import sys
from pathlib import Path

from sweepbench_adapter.main import main

if __name__ == "__main__":
    main(Path(sys.argv[1]), json.loads(sys.argv[2]))
