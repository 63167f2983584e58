"""The errors that reach a user. Each message names the cause and the fix."""

INTERRUPTED = 130  # The exit code after Ctrl-C.


class SweepbenchError(Exception):
    """Something that the user can put right. The command line prints it without a traceback."""

    exit_code = 2


class InputError(SweepbenchError, ValueError):
    """Bad usage, an unknown solver, or a missing or bad input file."""


class SolverError(SweepbenchError):
    """A solver could not be built or started."""

    exit_code = 3
