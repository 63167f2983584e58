"""Checks a Dask worker and builds a run's solvers on it, before it is given any game."""

import pkgutil
import platform
from typing import Any

from sweepbench import __version__
from sweepbench.errors import InputError
from sweepbench.runner.cluster import worker


class WorkerGone(Exception):
    """It was lost while it was being asked."""


def check_versions(dask: Any, address: str) -> None:
    """Raises InputError or WorkerGone.

    Functions are sent by their names alone, as code from another Python can crash a worker.
    """
    python = _call(dask, address, platform.python_version)
    if isinstance(python, Exception):
        raise WorkerGone(python)
    if python.split(".")[:2] != platform.python_version().split(".")[:2]:
        raise InputError(
            f"The worker at {address} runs Python {python}, and this run has Python "
            f"{platform.python_version()}. Dask needs the same first two numbers on both."
        )
    version = _call(dask, address, pkgutil.resolve_name, "sweepbench:__version__")
    if isinstance(version, OSError):
        raise WorkerGone(version)
    if version != __version__:
        raise InputError(
            f"The worker at {address} needs sweepbench {__version__}, and has "
            f"{version if isinstance(version, str) else 'none'}. Install the same version there."
        )


def build_solver(dask: Any, address: str, packed_setup: bytes) -> str | None:
    """What stands in the way, if anything. Raises WorkerGone."""
    problem = _call(dask, address, worker.prepare, packed_setup)
    if isinstance(problem, OSError):
        raise WorkerGone(problem)
    return problem and f"On the worker at {address}: {problem}"


def _call(dask: Any, address: str, function: Any, *arguments: Any) -> Any:
    """Its result, or the exception that it raised."""
    try:
        return dask.run(function, *arguments, workers=[address], on_error="return")[address]
    except Exception as error:  # Dask has many ways to say that a worker or the scheduler is gone.
        raise WorkerGone(error) from None
