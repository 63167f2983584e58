"""A damaged position or board file is read right, or refused.

No reader can tell a file from a sound one of another board. That is so if a cell becomes another
valid cell, if a number that nothing else confirms changes (a position's mine count, MBF's sides
and coordinates, a UCI start), or if a grid with no header loses whole rows. Those are left out.
"""

import random

import pytest

from support.reference_grader import ReferenceGame
from sweepbench.errors import InputError
from sweepbench.games.minesweeper.board import BoardSize
from sweepbench.games.minesweeper.formats import WRITERS, read_layout, read_position
from sweepbench.games.minesweeper.layout import FixedLayout

BOARDS = 60
STRANGE = "#-_+@UB■"  # No format has these cells.
TITLES = [
    "Board",
    "Game 12",
    "# saved by Ann",
    "// seed 48151",
    "2024-01-05",
    "My café game",
    "```",
]
FORMATS = ["position", "minesweepr", "mine", "uci", "plain", "sized plain", "hex"]
HEADERLESS = ["minesweepr", "plain"]


def sample(kind, dice):
    """A file's header lines and rows, and a function that reads such a file."""
    width, height = dice.randint(4, 12), dice.randint(3, 9)
    free = (0, 1, width, width + 1)
    cells = [cell for cell in range(width * height) if cell not in free]
    mines = sorted(dice.sample(cells, dice.randint(1, len(cells) // 4)))
    layout = FixedLayout(BoardSize(width, height, len(mines)), tuple(mines))
    game = ReferenceGame(layout.board, mines)
    game.click(0)

    separator = dice.choice(["", " ", ","])

    def drawn(letters, between=separator):
        return [
            between.join(letters[y * width + x in mines] for x in range(width))
            for y in range(height)
        ]

    size, mbf = f"{width}x{height}x{len(mines)}", WRITERS["mbf"](layout)
    head, rows = {
        "position": ([size], list(game.rows())),
        "minesweepr": ([], [row.replace("0", ".").replace("H", "x") for row in game.rows()]),
        "mine": ([size], drawn("hm")),
        "uci": ([f"{height} {width}", f"1 {height}"], drawn("01", " ")),
        "plain": ([], drawn(".*")),
        "sized plain": ([f"{height} {width}"], drawn(".*")),
        "hex": ([mbf[:4].hex(" ")], [mbf[at : at + 2].hex(" ") for at in range(4, len(mbf), 2)]),
    }[kind]

    def read(lines):
        data = "\n".join(lines).encode()
        if kind in ("position", "minesweepr"):
            return read_position(data, len(mines))
        return read_layout(data)[:2]

    return head, rows, read


def line_dropped(lines, at, dice):
    return lines[:at] + lines[at + 1 :]


def symbol_changed(lines, at, dice):
    place = dice.randrange(len(lines[at]))
    changed = lines[at][:place] + dice.choice("#_@U■") + lines[at][place + 1 :]
    return [*lines[:at], changed, *lines[at + 1 :]]


def symbol_dropped(lines, at, dice):
    return [*lines[:at], lines[at][:-1], *lines[at + 1 :]]


def row_in_other_symbols(lines, at, dice):
    symbols = dice.sample(STRANGE, 2)
    row = "".join(x if x in " ," else dice.choice(symbols) for x in lines[at])
    return [*lines[:at], row, *lines[at + 1 :]]


def note_beside_a_row(lines, at, dice):
    return [*lines[:at], lines[at] + "  <- look here", *lines[at + 1 :]]


def cut_within_a_row(lines, at, dice):
    at = max(at, 1)  # A part of the first row alone is a sound board.
    return [*lines[:at], lines[at][: dice.randrange(1, len(lines[at]))]]


DAMAGE = [
    line_dropped,
    symbol_changed,
    symbol_dropped,
    row_in_other_symbols,
    note_beside_a_row,
    cut_within_a_row,
]


@pytest.mark.parametrize(
    ("kind", "damage"),
    [(x, y) for x in FORMATS for y in DAMAGE if not (x in HEADERLESS and y is line_dropped)],
)
def test_a_damaged_file_is_read_right_or_refused(kind, damage):
    dice, refused = random.Random(1), 0
    for _ in range(BOARDS):
        head, rows, read = sample(kind, dice)
        lines, right = head + rows, read(head + rows)
        damaged = damage(lines, dice.choice([0, dice.randrange(len(lines)), len(lines) - 1]), dice)
        try:
            assert read(damaged) == right, damaged
        except InputError:
            refused += 1
    assert refused


@pytest.mark.parametrize("kind", FORMATS)
def test_titles_comments_and_blank_lines_are_no_damage(kind):
    dice = random.Random(2)
    for _ in range(BOARDS):
        head, rows, read = sample(kind, dice)
        above, below = dice.sample(TITLES, 2), dice.sample(TITLES, 2)
        assert read([*above, "", *head, *rows, *below, ""]) == read(head + rows)


def test_mbf_that_is_cut_off_or_lacks_a_byte_is_refused():
    dice = random.Random(3)
    for _ in range(BOARDS):
        mines = sorted(dice.sample(range(480), dice.randint(2, 99)))
        data = WRITERS["mbf"](FixedLayout(BoardSize(30, 16, len(mines)), tuple(mines)))
        at = dice.randrange(len(data))
        for damaged in (data[:at], data[:at] + data[at + 1 :]):
            with pytest.raises(InputError):
                read_layout(damaged)
        with pytest.raises(InputError, match="As MBF it is cut off"):
            read_layout(data[:-1])
