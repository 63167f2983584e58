"""Plays game after game on the display, or tells what it would do."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from sweepbench.errors import SolverError
from sweepbench.games.minesweeper.board import BoardSize, check_fits
from sweepbench.games.minesweeper.generator import SeededLayout
from sweepbench.games.minesweeper.position import Position
from sweepbench.games.minesweeper.position_match import PositionMatch
from sweepbench.runner.trial import Trial
from sweepbench.screen.bot.desktop import Hand, Stopped
from sweepbench.screen.bot.live import LiveGame, steady
from sweepbench.screen.bot.match import ScreenMatch
from sweepbench.screen.bot.view import View
from sweepbench.screen.vision.grid import HIDDEN, MINE, UNSURE
from sweepbench.screen.vision.reading import named
from sweepbench.solvers.protocol.client import SolverClient

_PAUSE = 0.1  # Seconds between looks for a new game.
_ASK_AFTER = 50  # looks


class Played(NamedTuple):
    outcome: str
    detail: str | None
    seconds: float
    rows: list[str]  # as they were read
    clicks: list[tuple[int, int, str]]


def _deal(view: View, board: BoardSize, number: int) -> SeededLayout:
    check_fits(board, view.skin.first_click)
    return SeededLayout(board, view.skin.first_click, "0", number)


def rehearse(client: SolverClient, view: View, position: Position) -> PositionMatch:
    """The solver's moves up to its first click, which the screen never gets."""
    puzzle = PositionMatch(position)
    puzzle.layout = _deal(view, position.board, 0)
    trial = Trial(client, puzzle)
    trial.play_out()
    if trial.fault:
        raise SolverError(f"{client.program.label} made no move: {trial.fault.detail}")
    return puzzle


class Bot:
    def __init__(
        self, view: View, hand: Hand, board: BoardSize, patience: float, say: Callable[[str], None]
    ) -> None:
        self.view, self.hand, self.board = view, hand, board
        self.patience, self.say = patience, say

    def play(self, client: SolverClient, games: int) -> Iterator[Played]:
        """Raises Stopped when it cannot go on."""
        self.hand.take()
        steady(self.view, self.hand.check)
        for number in range(games):
            if number or self._is_over():
                self._new_game(has_focus=number > 0)
            if unsure := self.view.reading().spots(UNSURE):
                raise Stopped(
                    f"These tiles cannot be read: {named(unsure)}. Uncover them, or zoom in."
                )
            yield self._play_one(client, number)

    def _play_one(self, client: SolverClient, number: int) -> Played:
        client.launch()
        began = time.monotonic()
        live = LiveGame(self.view, self.hand, self.board.mines)
        trial = Trial(client, ScreenMatch(_deal(self.view, self.board, number), live))
        outcome = trial.play_out()
        detail = trial.fault.detail if trial.fault else None
        return Played(outcome, detail, time.monotonic() - began, live.rows(), live.clicks)

    def _is_over(self) -> bool:
        letters = self.view.letters
        return MINE in letters or (~np.strings.isdigit(letters)).sum() == self.board.mines

    def _new_game(self, has_focus: bool) -> None:
        """Use the game's own way to restart, or else leave the mouse to the user for a while."""
        view, hand = self.view, self.hand
        pressed, looks = False, 0
        is_there = view.in_place or view.ending(self.board.mines)
        if has_focus and is_there and view.skin.restart_button is None:
            hand.press_f2()
        give_up = float("inf")
        while time.monotonic() < give_up:
            hand.check() if looks < _ASK_AFTER else hand.check_escape()
            view.look_at_all()
            if view.in_place and view.still and (view.letters == HIDDEN).all():
                hand.take()
                steady(view, hand.check)
                return
            if not pressed and not hand.is_taken() and view.ending(self.board.mines):
                pressed = self._press_restart()
            if (looks := looks + 1) == _ASK_AFTER:
                self.say("Start a new game of the same size, then let go of the mouse.")
                give_up = time.monotonic() + self.patience
            time.sleep(_PAUSE)
        raise Stopped("Stopped, because no new game was started. Allow longer with --wait.")

    def _press_restart(self) -> bool:
        """Only a button that is at rest, over a finished game and inside the board."""
        if not (button := self.view.restart_button()):
            return False
        time.sleep(_PAUSE)
        self.view.look_at_all()
        if self.view.restart_button() != button:
            return False
        self.hand.click(button)
        return True
