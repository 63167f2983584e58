import io

import numpy as np
import pytest
from rich.console import Console
from rich.text import Text

from sweepbench.games.minesweeper.best_move import Analysis, analyze
from sweepbench.games.minesweeper.position import Position
from sweepbench.terminal.output.minesweeper.analyze import show_analysis


def drawn(mines, *rows, colour=False):
    console = Console(
        file=io.StringIO(),
        width=80,
        force_terminal=True,
        color_system="256" if colour else None,
        no_color=False,
    )
    show_analysis(analyze(Position(len(rows[0]), len(rows), mines, rows)), console)
    return Text.from_ansi(console.file.getvalue()).plain


@pytest.mark.parametrize("colour", [True, False])
def test_an_expert_board_fits_eighty_columns_with_all_its_cells(colour):
    text = drawn(99, "H" * 29 + "1", *["H" * 30] * 15, colour=colour)
    assert max(map(len, text.splitlines())) <= 80
    assert text.count("33") == 3
    # The interior has a sign on each cell but the best, and one in the key.
    assert text.count("·" if colour else "#") == 476
    assert "476 cells at 20.6%" in text


def test_flags_are_checked_against_the_odds():
    text = drawn(2, "1FFHF")
    assert "0   1  F  #  #>33\n" in text
    assert "Unproved flags: (2,0) (4,0)" in text
    assert "Wrong flags: (2,0)" in drawn(1, "1HF")
    assert "Mines to flag: (1,0)" in drawn(1, "1HF")


def test_a_finished_game_has_no_best_move():
    assert "The game is won" in drawn(1, "1H")
    assert analyze(Position(2, 1, 1, ("1H",))).to_json()["best"] is None


def test_unsure_tiles_are_marked_and_withheld_odds_are_explained():
    def drawn_without(risks, best):
        console = Console(file=io.StringIO(), width=80)
        position = Position(4, 1, 1, ("1HHH",))
        show_analysis(Analysis(position, np.array([risks]), best), console, [(3, 0)])
        return console.file.getvalue()

    text = drawn_without([np.nan, np.nan, 0, np.nan], (2, 0))
    assert "0   1  #>ok  ?\n" in text and "Only certain cells are shown" in text
    text = drawn_without([np.nan, 1, 1, np.nan], None)
    assert "No move is left" in text and "won" not in text and "Only certain" not in text


def test_a_huge_board_is_drawn_around_its_best_move():
    text = drawn(1000, *["H" * 500] * 299, "H" * 499 + "0")
    assert "Best move: x=499, y=298, which is safe." in text
    assert ">ok" in text and "Use --json for every cell" in text
    assert len(text.splitlines()) < 500
