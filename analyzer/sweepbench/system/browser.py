"""Opens a page in the user's browser."""

import subprocess
import sys


def open_browser(url: str) -> None:
    """From another process: some browsers do not return until closed, and many write to stdout."""
    command, null = [sys.executable, "-P", "-m", "webbrowser", "-t", url], subprocess.DEVNULL
    subprocess.Popen(command, stdin=null, stdout=null, stderr=null, start_new_session=True)
