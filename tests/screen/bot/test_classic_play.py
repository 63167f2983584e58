"""The bot against a drawn classic game, which can be slow and odd in ways that a test chooses."""

import pytest
from PIL import ImageDraw

from support.screen_pictures import classic, on_page
from sweepbench.config import RunConfig
from sweepbench.games.minesweeper.board import CLICK, FLAG, UNFLAG, BoardSize
from sweepbench.games.minesweeper.board_state import BoardState
from sweepbench.games.minesweeper.layout import FixedLayout
from sweepbench.runner.foreground import ForegroundSolvers
from sweepbench.screen.bot import board_watcher, game_loop
from sweepbench.screen.bot.devices import Box, PlayStopped

BOARD, MINES = BoardSize(8, 8, 6), [2, 20, 29, 42, 47, 59]
LEFT, TOP, TILE = 70, 110, 16


class FakeDesktop:
    """A HiDPI display and its mouse. A clicked tile stays held down for a few captures."""

    bounds = Box(0, 0, 328, 298)
    monitors = (bounds,)

    def __init__(self, mines=MINES):
        self.state = BoardState(FixedLayout(BOARD, tuple(mines)))
        self.mines, self.held, self.lag, self.ignores_clicks, self.restarts = (
            mines,
            None,
            0,
            False,
            0,
        )
        self.captured, self.drawn = [], {}

    def rows(self):
        symbols = ["012345678HF"[code] for row in self.state.rows() for code in row]
        if self.held is not None:
            symbols[self.held] = "0"
        for cell in self.mines if self.state.exploded is not None else ():
            symbols[cell] = "*"
        return tuple("".join(symbols[at : at + 8]) for at in range(0, 64, 8))

    def capture(self, box):
        self.captured.append(box)
        self.lag -= 1
        if self.lag <= 0:
            self.release()
        if (rows := self.rows()) not in self.drawn:
            board = classic(rows, 2 * TILE)
            self.drawn[rows] = on_page(board, classic, (656, 596), (2 * LEFT, 2 * TOP))
        left, top, width, height = (2 * x for x in box)
        return self.drawn[rows].crop((left, top, left + width, top + height))

    def release(self):
        if self.held is not None:
            self.state.play([4 * self.held + CLICK])
        self.held = None

    def click(self, point, right=False):
        self.release()
        x, y = (point[0] - LEFT) // TILE, (point[1] - TOP) // TILE
        assert 0 <= x < 8 and 0 <= y < 8
        symbol = self.rows()[y][x]
        if right:
            self.state.play([4 * (8 * y + x) + (UNFLAG if symbol == "F" else FLAG)])
        elif symbol == "H" and not self.ignores_clicks:
            self.held, self.lag = 8 * y + x, 4

    def press_f2(self):
        self.restarts += 1
        self.state = BoardState(FixedLayout(BOARD, tuple(self.mines)))

    def moved_by_user(self):
        return False

    wait_until_released = check_interrupt = check_escape = moved_by_user


@pytest.fixture
def play(monkeypatch):
    monkeypatch.setattr(board_watcher, "_POLL_INTERVAL", 0)
    monkeypatch.setattr(board_watcher, "_SEARCH_INTERVAL", 0)
    monkeypatch.setattr(game_loop, "_POLL_INTERVAL", 0)

    def play(desktop, games=1, mines=BOARD.mines):
        with ForegroundSolvers(RunConfig(("exact",), move_timeout=120), print).clients() as (
            client,
        ):
            watcher = board_watcher.find_board(desktop, None, 0, print)
            desktop.captured.clear()
            return list(game_loop.ScreenBot(client, watcher, mines, 0, print).play(desktop, games))

    return play


def test_a_tile_that_is_held_down_is_not_taken_for_empty_and_only_the_board_is_captured(play):
    desktop = FakeDesktop()
    (played,) = play(desktop)
    assert played.outcome == "won" and desktop.state.safe_left == 0
    assert list(played.rows) == [row.replace("F", "H") for row in desktop.rows()]
    (box,) = set(desktop.captured)
    assert box == pytest.approx((LEFT, TOP, 8 * TILE, 8 * TILE), abs=1)


def test_a_game_under_way_is_finished_in_spite_of_the_players_wrong_flags(play):
    desktop = FakeDesktop()
    desktop.state.play([CLICK])
    for cell in (7, 63):
        desktop.state.play([4 * cell + FLAG])
    assert [played.outcome for played in play(desktop)] == ["won"]
    assert desktop.state.safe_left == 0


def test_a_loss_is_seen_and_f2_starts_the_next_game(play):
    desktop = FakeDesktop([0, *MINES[1:]])
    assert [played.outcome for played in play(desktop, games=2)] == ["lost", "lost"]
    assert desktop.restarts == 1


def test_a_dry_run_names_no_click_while_a_tile_is_unsure(play):
    desktop = FakeDesktop()
    with ForegroundSolvers(RunConfig(("exact",), move_timeout=120), print).clients() as (client,):
        watcher = board_watcher.find_board(desktop, None, 0, print)
        assert game_loop.ScreenBot(client, watcher, BOARD.mines, 0, print).dry_run().moves
        left, top = 2 * (LEFT + TILE), 2 * (TOP + TILE)
        page = desktop.drawn[desktop.rows()]
        ImageDraw.Draw(page).rectangle((left, top, left + 2 * TILE, top + 2 * TILE), "orange")
        assert not game_loop.ScreenBot(client, watcher, BOARD.mines, 0, print).dry_run().moves


def test_a_game_that_ignores_clicks_stops_the_bot(play):
    desktop = FakeDesktop()
    desktop.ignores_clicks = True
    with pytest.raises(PlayStopped, match=r"does not answer at \(0, 0\)"):
        play(desktop)


def test_a_mine_count_that_cannot_be_right_stops_the_bot(play):
    desktop = FakeDesktop()
    desktop.state.play([CLICK])
    with pytest.raises(PlayStopped, match="60 mines do not fit"):
        play(desktop, mines=60)
