"""The bot against a drawn classic game, which can be slow and odd in ways that a test chooses."""

import pytest

from support.screen_pictures import classic, on_page
from sweepbench.config import RunConfig
from sweepbench.games.minesweeper.board import CLICK, FLAG, UNFLAG, BoardSize
from sweepbench.games.minesweeper.rules import BoardState
from sweepbench.runner.session import Session
from sweepbench.screen.bot import bot, live, view
from sweepbench.screen.bot.desktop import Box, Stopped

BOARD, MINES = BoardSize(8, 8, 6), [2, 20, 29, 42, 47, 59]
LEFT, TOP, TILE = 70, 110, 16


class Game:
    """A dense display, and the hand on it. A clicked tile stays held down for a few captures."""

    whole = Box(0, 0, 328, 298)
    monitors = (whole,)

    def __init__(self, mines=MINES):
        self.state = BoardState(BOARD, lambda _: mines)
        self.mines, self.held, self.lag, self.deaf, self.restarts = mines, None, 0, False, 0
        self.captured, self.drawn = [], {}

    def rows(self):
        letters = ["012345678HF"[code] for row in self.state.rows() for code in row]
        if self.held is not None:
            letters[self.held] = "0"
        for cell in self.mines if self.state.exploded is not None else ():
            letters[cell] = "*"
        return tuple("".join(letters[at : at + 8]) for at in range(0, 64, 8))

    def capture(self, box):
        self.captured.append(box)
        self.lag -= 1
        if self.lag <= 0:
            self.let_go()
        if (rows := self.rows()) not in self.drawn:
            board = classic(rows, 2 * TILE)
            self.drawn[rows] = on_page(board, classic, (656, 596), (2 * LEFT, 2 * TOP))
        left, top, width, height = (2 * x for x in box)
        return self.drawn[rows].crop((left, top, left + width, top + height))

    def let_go(self):
        if self.held is not None:
            self.state.apply(self.held, CLICK)
        self.held = None

    def click(self, spot, right=False):
        self.let_go()
        x, y = (spot[0] - LEFT) // TILE, (spot[1] - TOP) // TILE
        assert 0 <= x < 8 and 0 <= y < 8
        letter = self.rows()[y][x]
        if right:
            self.state.apply(8 * y + x, UNFLAG if letter == "F" else FLAG)
        elif letter == "H" and not self.deaf:
            self.held, self.lag = 8 * y + x, 4

    def press_f2(self):
        self.restarts += 1
        self.state = BoardState(BOARD, lambda _: self.mines)

    def is_taken(self):
        return False

    take = check = check_escape = is_taken


@pytest.fixture
def play(monkeypatch):
    for module, name in ((live, "PAUSE"), (bot, "_PAUSE"), (view, "_SEARCH_PAUSE")):
        monkeypatch.setattr(module, name, 0)

    def play(game, games=1, board=BOARD):
        with Session(RunConfig(("exact",), move_timeout=120), print).clients() as (player,):
            found = view.find_view(game, None, 0, print)
            game.captured.clear()
            return list(bot.Bot(found, game, board, 0, print).play(player, games))

    return play


def test_a_tile_that_is_held_down_is_not_taken_for_empty_and_only_the_board_is_captured(play):
    game = Game()
    (played,) = play(game)
    assert played.outcome == "won" and game.state.safe_left == 0
    assert played.rows == [row.replace("F", "H") for row in game.rows()]
    (box,) = set(game.captured)
    assert box == pytest.approx((LEFT, TOP, 8 * TILE, 8 * TILE), abs=1)


def test_a_game_under_way_is_finished_in_spite_of_the_players_wrong_flags(play):
    game = Game()
    game.state.apply(0, CLICK)
    for cell in (7, 63):
        game.state.apply(cell, FLAG)
    assert [played.outcome for played in play(game)] == ["won"]
    assert game.state.safe_left == 0


def test_a_loss_is_seen_and_f2_starts_the_next_game(play):
    game = Game([0, *MINES[1:]])
    assert [played.outcome for played in play(game, games=2)] == ["lost", "lost"]
    assert game.restarts == 1


def test_a_game_that_ignores_clicks_stops_the_bot(play):
    game = Game()
    game.deaf = True
    with pytest.raises(Stopped, match=r"does not answer at \(0, 0\)"):
        play(game)


def test_a_mine_count_that_cannot_be_right_stops_the_bot(play):
    game = Game()
    game.state.apply(0, CLICK)
    with pytest.raises(Stopped, match="60 mines do not fit"):
        play(game, board=BoardSize(8, 8, 60))
