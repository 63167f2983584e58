"""Serves a Python solver file over the protocol: `python run_solver.py FILE SETTINGS`."""

import json
import os
import sys
from pathlib import Path

from sweepbench_adapter import importing
from sweepbench_adapter.main import main

if __name__ == "__main__":
    main(Path(sys.argv[1]), json.loads(sys.argv[2]))
elif __name__ == "__mp_main__":  # A process that multiprocessing has started for the solver.
    importing.set_up(json.loads(os.environ[importing.SETTINGS_VARIABLE]))
