"""A real terminal to run commands in: a private tmux server."""

import secrets
import shlex
import subprocess

from support import COMMAND, wait_until


class Terminal:
    def __init__(self, *arguments, cwd, size=(80, 24), env=()):
        self._tmux = ["tmux", "-u", "-f", "/dev/null", "-L", f"sweepbench-{secrets.token_hex(6)}"]
        line = shlex.join(["env", *env, *COMMAND, *map(str, arguments)])
        shell = f'trap : INT; {line}; echo "[exit $?]"; read _'
        self._run("new", "-d", "-x", str(size[0]), "-y", str(size[1]), "-c", cwd, "sh", "-c", shell)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._run("kill-server")

    def _run(self, *arguments):
        done = subprocess.run([*self._tmux, *arguments], capture_output=True, check=True)
        return done.stdout.decode()

    def press(self, *keys):
        self._run("send-keys", *keys)

    def state(self, variables):
        return self._run("display-message", "-p", variables).strip()

    def screen(self, colours=False):
        return self._run("capture-pane", "-p", *["-e"] * colours)

    def wait_for(self, text):
        try:
            return wait_until(lambda: text in (screen := self.screen()) and screen)
        except AssertionError:
            raise AssertionError(f"{text!r} never showed on:\n{self.screen()}") from None
