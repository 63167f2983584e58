import codecs
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.reference_grader import ReferenceGame
from sweepbench.errors import InputError
from sweepbench.games.minesweeper.board import BoardSize
from sweepbench.games.minesweeper.formats import read_position, write_position
from sweepbench.games.minesweeper.position import Position

SMALL = Position(5, 3, 3, ("01FHH", "012HH", "001HH"))
MINE = "5x3x3\n01FHH\n012HH\n001HH\n"
MINESWEEPR = ".1*xx\n.12xx\n..1xx\n"
ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENCODINGS += ["utf-32-le", "utf-32-be"]
thorough = settings(derandomize=True, deadline=None, max_examples=300)


@pytest.mark.parametrize(
    "text",
    [
        MINE,
        MINESWEEPR,
        MINE.replace("5x3x3", "5 × 3 / 3"),
        MINE.replace("F", "O"),
        MINE.replace("F", "?"),
        MINE.replace("F", "I") + "MSG: look at this",
        MINE.partition("\n")[2],
        MINE.replace("\n", ",,\n") + "\x1a",
        MINE.replace("1", "\uff11").replace("\n", "\u00a0\u200b\n"),
        "5x3x3\n0 1 F H H\n0,1,2,H,H\n0\t0\t1\tH\tH",
        '"0","1","F","H","H"\n0,1,2,"H","H"\n0,0,1,"H","H"',
        "> " + MINE.replace("\n", "\n> "),
        f"```\n{MINESWEEPR}```",
        f"2024\n\n{MINESWEEPR}\n...",
        f"{MINESWEEPR}From a game of\n5x3x3 or so",
    ],
)
def test_a_position_reads_the_same_however_it_is_written(text):
    assert read_position(text.encode(), mines=3) == SMALL


def test_a_layout_gives_none_of_its_mines_away():
    assert read_position(b"4x1x2\r\n1Mhm\r\n").rows == ("1HHH",)


def test_a_minesweepr_row_is_not_taken_for_a_header():
    assert read_position(b"1x2x1\nxxxxx", 2).rows == ("1H2H1", "HHHHH")
    assert read_position(b"xxxxx\n1x2x1", 2).rows == ("HHHHH", "1H2H1")
    assert read_position(b"1x2x1", 2).rows == ("1H2H1",)
    assert read_position(b"5x1x1\n01H10").board == BoardSize(5, 1, 1)


def test_a_comment_that_looks_like_a_row_stays_a_comment():
    assert read_position(write_position(SMALL, "HHHHH\n9x9x10").encode()) == SMALL
    assert write_position(SMALL) == MINE


@pytest.mark.parametrize(
    ("text", "mines", "message"),
    [
        ("", None, "empty"),
        (" \r\n\r\n", None, "empty"),
        ("Dear diary", None, "no known format: line 1.*minesweepr"),
        ("5x3x3\n01FHH\n\n012H\n001HH", None, "Line 4 has 4 cells, but line 1 gives a width of 5"),
        ("5x3x3\n01FHH\n012HH", None, "cut off after line 3: it has 2 of the 3 rows"),
        ("8x8x10", None, "cut off after line 1"),
        (MINE + "001HH", None, "Line 5 is one row too many"),
        (MINE.replace("2", "9"), None, "Line 3 should be a row, but its cell 3 is '9'"),
        (MINE, 4, "Line 1 gives 3 mines, but --mines gives 4"),
        ("1001x1x1\n" + "H" * 1001, None, "Line 1 gives a size of 1001x1"),
        ("0x0x0", None, "sides from 1 to 1000"),
        ("x\n" * 1001, 1, "is 1x1001"),
        (MINESWEEPR, None, "Pass --mines N, or put a line 5x3xN"),
        (MINESWEEPR[:-3], 3, "Line 3 has 3 cells, but line 1 has 5"),
        (MINESWEEPR.replace("*", "z"), 3, "Line 1 should be a row"),
        (MINESWEEPR.replace("2", "z"), 3, "Line 2 should be a row"),
        (MINESWEEPR[:-2] + "z", 3, "Line 3 should be a row"),
        (".1*xx\n.12xx\nand then\n..1xx", 3, "Line 3 should be a row"),
        ("# # # # #\n# # # # #\n* 2 * 2 *\n1 2 1 2 1\n0 0 0 0 0", 3, "Line 1 should be a row"),
        ("########\n########\n\n...\n...", 0, "Line 1 should be a row"),
        ("Scores\nBest:\n2048\nby Ann", 0, "no known format"),
        (f"{MINESWEEPR}0 0 1 -1 -1", 3, "Line 4 should be a row"),
        (f"{MINESWEEPR}..1xx  <- this row", 3, "Line 4 should be a row"),
        (f"My board: {MINESWEEPR}", 3, "Line 1 should be a row"),
        (f"{MINESWEEPR}\n..1x", 3, "Line 5 has 4 cells"),
        ("x,x,x\n1,10,1\nx,x,x", 1, "Line 2 should be a row, but its cell 2 is '10'"),
        ("1,,x\n1,,x", 1, "no known format"),
        (f"Level 5x4/3\n{MINESWEEPR}", 3, "Line 1 gives a height of 4, but the rows make 3"),
        (f"{MINE}and then\n{MINE}", None, "Line 6 goes on past the 3 rows"),
        (f"{MINESWEEPR}{MINE}", None, "Line 1 starts rows that no header covers"),
        ("..*\n*..", 2, "a layout of mines, not a position"),
        (MINESWEEPR, 8, "7 unrevealed cells cannot hold 8 mines"),
        (MINESWEEPR, -1, "cannot hold -1 mines"),
        (MINESWEEPR, 1, "no layout with a mine count of 1"),
        ("Title\n3x2x1\nHHH\nH7H", None, r"the 7 at \(1, 1\), on line 4, cannot be met"),
    ],
)
def test_a_bad_position_is_refused_with_the_place_at_fault(text, mines, message):
    with pytest.raises(InputError, match=message):
        read_position(text.encode(), mines)


def test_what_is_no_text_file_is_refused():
    with pytest.raises(InputError, match="not text"):
        read_position(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    with pytest.raises(InputError, match="larger than 16 MB"):
        read_position(b"H" * (2**24 + 1))
    with pytest.raises(InputError, match="100,000 lines"):
        read_position(b"\n" * 200_000)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_utf_16_and_utf_32_read_with_or_without_their_byte_order_mark(encoding):
    assert read_position(f"\ufeff{MINE}".encode(encoding)) == SMALL
    assert read_position(MINE.encode(encoding)) == SMALL


def test_the_largest_position_is_read():
    position = Position(1000, 1000, 5, ("H" * 1000,) * 1000)
    assert read_position(write_position(position).encode("utf-32")) == position


@st.composite
def positions(draw):
    width, height = draw(st.integers(1, 9)), draw(st.integers(1, 9))
    board = BoardSize(width, height, draw(st.integers(0, width * height // 3)))
    rng = random.Random(draw(st.integers(0, 1000)))
    cells = rng.sample(range(board.cells), board.cells)
    game = ReferenceGame(board, cells[: board.mines])
    for cell in cells[board.mines :][: draw(st.integers(0, 6))]:
        game.click(cell)
    return Position(*board, game.rows())


@thorough
@given(
    positions(),
    st.booleans(),
    st.sampled_from(["\n", "\r\n", "\r", "\r\r\n", "\n\n", "  \n\t", "\n    "]),
    st.sampled_from([str, str.upper, str.lower]),
    st.sampled_from(["", "My café game, level 3"]),
    st.sampled_from(["", "What should I click?"]),
    st.sampled_from(ENCODINGS),
)
def test_any_position_survives_being_saved_and_pasted(
    position, as_minesweepr, line_end, case, title, footer, encoding
):
    lines = write_position(position).splitlines()
    if as_minesweepr:
        lines = [row.replace("0", ".").replace("H", "x") for row in position.rows]
    data = case(line_end.join([title, *lines, footer])).encode(encoding)
    assert read_position(data, position.mines if as_minesweepr else None) == position


@thorough
@given(
    st.sampled_from([MINE, MINESWEEPR]),
    st.lists(st.tuples(st.integers(0, 24), st.integers(0, 3), st.binary(max_size=3)), max_size=3),
    st.sampled_from([b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF32_BE]),
)
def test_a_mangled_file_gives_a_sound_position_or_a_clear_error(text, edits, mark):
    data = bytearray(text.encode())
    for at, removed, added in edits:
        data[at : at + removed] = added
    try:
        position = read_position(mark + data, 3)
    except InputError as error:
        assert str(error).endswith(".") and str(error).isprintable()
    else:
        assert read_position(write_position(position).encode()) == position
