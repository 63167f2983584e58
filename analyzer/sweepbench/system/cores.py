"""The cores that this process may use."""

import os
import sys


def allowed_cores() -> set[int]:
    """Empty where the system does not say."""
    return os.sched_getaffinity(0) if sys.platform == "linux" else set()


def core_count() -> int:
    return len(allowed_cores()) or os.cpu_count() or 1
