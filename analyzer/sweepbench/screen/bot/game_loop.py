"""Plays game after game on the display, or tells what it would do."""

import time
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sweepbench.errors import SolverError
from sweepbench.games.minesweeper.board import check_fits
from sweepbench.games.minesweeper.layout import SeededLayout
from sweepbench.games.minesweeper.position_match import PositionMatch
from sweepbench.runner.trial import Trial
from sweepbench.screen.bot.board_watcher import BoardWatcher
from sweepbench.screen.bot.devices import Mouse, PlayStopped
from sweepbench.screen.bot.game_tracker import GameTracker
from sweepbench.screen.bot.match import ScreenMatch
from sweepbench.screen.vision.skin import HIDDEN_SYMBOL, MINE_SYMBOL, UNSURE
from sweepbench.solvers.protocol.client import SolverClient
from sweepbench.text import Say, list_points

_POLL_INTERVAL = 0.1  # seconds, while waiting for a new game
_POLLS_BEFORE_ASKING = 50


class ScreenGame(NamedTuple):
    outcome: str
    detail: str | None
    seconds: float
    rows: tuple[str, ...]  # as they were read
    clicks: list[tuple[int, int, str]]


class ScreenBot:
    def __init__(
        self, client: SolverClient, watcher: BoardWatcher, mines: int | None, wait: float, say: Say
    ) -> None:
        """`wait` is the seconds that the user gets to start a new game."""
        self.client, self.watcher, self.wait, self.say = client, watcher, wait, say
        watcher.wait_until_stable()
        self.position = watcher.reading().position(mines)
        self.board = self.position.board

    def dry_run(self) -> PositionMatch:
        """The solver's moves up to its first click, which the screen never gets.

        As in play, there are none while a tile is unsure.
        """
        match = PositionMatch(self.position)
        if UNSURE in self.watcher.symbols:
            return match
        match.layout = self._layout(0)
        trial = Trial(self.client, match)
        trial.play_out()
        if trial.fault:
            raise SolverError(f"{self.client.program.label} made no move: {trial.fault.detail}")
        return match

    def play(self, mouse: Mouse, games: int) -> Iterator[ScreenGame]:
        """Raises PlayStopped when it cannot go on."""
        mouse.wait_until_released()
        self.watcher.wait_until_stable(mouse.check_interrupt)
        for index in range(games):
            if index or self._is_over():
                self._new_game(mouse, has_focus=index > 0)
                mouse.wait_until_released()
                self.watcher.wait_until_stable(mouse.check_interrupt)
            if unsure := self.watcher.reading().points(UNSURE):
                raise PlayStopped(
                    f"These tiles cannot be read: {list_points(unsure)}. Uncover them, or zoom in."
                )
            self.client.launch()
            began = time.monotonic()
            tracker = GameTracker(self.watcher, mouse, self.board.mines)
            trial = Trial(self.client, ScreenMatch(self._layout(index), tracker))
            outcome = trial.play_out()
            seconds, detail = time.monotonic() - began, trial.fault.detail if trial.fault else None
            yield ScreenGame(outcome, detail, seconds, tracker.rows(), tracker.clicks)

    def _layout(self, index: int) -> SeededLayout:
        """It gives the solver the rules and a seed. Its mines are never placed."""
        check_fits(self.board, self.watcher.skin.first_click)
        return SeededLayout(self.board, self.watcher.skin.first_click, "0", index)

    def _is_over(self) -> bool:
        symbols = self.watcher.symbols
        return MINE_SYMBOL in symbols or (~np.strings.isdigit(symbols)).sum() == self.board.mines

    def _new_game(self, mouse: Mouse, has_focus: bool) -> None:
        """Use the game's own way to restart, or else leave the mouse to the user for a while."""
        watcher, pressed, polls = self.watcher, False, 0
        is_visible = watcher.is_aligned or watcher.outcome(self.board.mines)
        if has_focus and is_visible and watcher.skin.find_restart_button is None:
            mouse.press_f2()
        deadline = float("inf")
        while time.monotonic() < deadline:
            mouse.check_interrupt() if polls < _POLLS_BEFORE_ASKING else mouse.check_escape()
            watcher.poll_all()
            is_new = (watcher.symbols == HIDDEN_SYMBOL).all()
            if is_new and watcher.is_aligned and watcher.unchanged_polls:
                return
            if not pressed and not mouse.moved_by_user() and watcher.outcome(self.board.mines):
                pressed = self._press_restart(mouse)
            if (polls := polls + 1) == _POLLS_BEFORE_ASKING:
                self.say("Start a new game of the same size, then let go of the mouse.")
                deadline = time.monotonic() + self.wait
            time.sleep(_POLL_INTERVAL)
        raise PlayStopped("Stopped, because no new game was started. Allow longer with --wait.")

    def _press_restart(self, mouse: Mouse) -> bool:
        """Only a button that has stopped moving, over a finished game and inside the board."""
        if not (button := self.watcher.find_restart_button()):
            return False
        time.sleep(_POLL_INTERVAL)
        self.watcher.poll_all()
        if self.watcher.find_restart_button() != button:
            return False
        mouse.click(button)
        return True
