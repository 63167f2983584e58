"""Says why a run file cannot be read or written."""

import sqlite3

from sweepbench.errors import DamagedRecord, InputError

# What SQLite calls a file whose bytes or tables are not as we wrote them.
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
NO_LOCKS = "Its folder does not support locks, as on some network drives. Use a local folder."


FAILURES = (sqlite3.DatabaseError, DamagedRecord)


def read_failure(name: object, error: BaseException) -> InputError:
    if cause := cause_and_fix(error):
        return InputError(f"Cannot read {name}: {error}. {cause}")
    return InputError(f"{name} is damaged ({error}). Use a copy of it, or play the run again.")


def cause_and_fix(error: BaseException) -> str | None:
    """None if the file itself is damaged."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
    if code == sqlite3.SQLITE_IOERR_LOCK:
        return NO_LOCKS
    match code & 0xFF:  # The rest of an extended code is detail.
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return "Another program has it locked. Close that program."
        case sqlite3.SQLITE_FULL:
            return "Make room on the disk."
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return "Check that it is still there, and that it and its folder can be written."
        case primary if primary not in _DAMAGE_CODES:
            return "Check that its disk works and has room."
    return None
