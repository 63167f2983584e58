"""The base of the apps that take over the terminal."""

from textual.app import App

from sweepbench.errors import INTERRUPTED
from sweepbench.system.signals import on_interrupt

_SIGNAL_SECONDS = 0.1


class FullScreenApp(App[None]):
    """A signal ends it as Ctrl-C does, so that the terminal is put back."""

    _was_signalled = False

    def show(self, mouse: bool) -> None:
        # A handler may run in the middle of anything, so it only leaves word for a timer.
        with on_interrupt(lambda: setattr(self, "_was_signalled", True)):
            self.run(mouse=mouse)

    def on_ready(self) -> None:
        self.set_interval(_SIGNAL_SECONDS, self._obey_signal)

    def _obey_signal(self) -> None:
        if self._was_signalled:
            self.action_interrupt()

    def action_interrupt(self) -> None:
        self.exit(return_code=INTERRUPTED)
