import random
import shlex
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import exported, summary, sweepbench, write
from sweepbench.errors import InputError
from sweepbench.games import GAMES
from sweepbench.games.minesweeper.board import BoardSize
from sweepbench.games.minesweeper.formats import WRITERS, read_layout
from sweepbench.games.minesweeper.layout import FixedLayout

GAME = GAMES["minesweeper"]
seeded = settings(derandomize=True, deadline=None, max_examples=300)

BOARD = (BoardSize(5, 3, 2), (3, 14))
UCI = "3 5\n1 3\n0 0 0 1 0 \n0 0 0 0 0 \n0 0 0 0 1 \n"
TEXTS = [
    "5x3x2\n001Mh\n0012h\n0001m\nSaved by some program 1.04\n",
    "5x3x2\n001FH\n0012H\n0001?\n",
    UCI,
    "...*.\n.....\n....*\n",
    "3 5\n...*.\n.....\n....*\n",
    "5x3/2\n...*.\n.....\n....*\n",
    "0503000203000402\n...\n",
    "05 03 00 02\n03 00\n04 02\n",
]
VARIANTS = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without its mark": lambda text: text.encode("utf-16-le"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "tabs": lambda text: text.replace(" ", "\t").replace("\n", "\n\t").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "other case": lambda text: text.swapcase().encode(),
    "title": lambda text: f"My hard board, no. 2\n{text}".encode(),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_format_reads_alike_however_it_was_saved(variant):
    assert [read_layout(VARIANTS[variant](text))[:2] for text in TEXTS] == [BOARD] * len(TEXTS)


def test_a_stray_byte_below_the_rows_does_not_cost_the_first_row():
    assert read_layout(TEXTS[3].encode("utf-8-sig") + b"Saved by Jos\xe9")[:2] == BOARD


def test_a_uci_start_counts_from_one_at_the_bottom():
    assert read_layout(UCI.replace("1 3", "2 1").encode()).start == 11


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"5x3x2\nhhhmh\nhh\0hhh\nhhhhm\n", "not text"),
        (b"5x1x1\nhhhmh\nhhhhh\n", "Line 3 is one row too many"),
        (b"hello", "no known format: line 1 is 'hello'"),
        (b"5x3x2\nhhhmh\nhhhhh\n", "cut off"),
        (b"5x3x2\nhhhmh\nhhhh\nhhhhm\n", "Line 3 has 4 cells"),
        (b"5x3x3\nhhhmh\nhhhhh\nhhhhm\n", "gives 3 mines, but the rows show 2"),
        (b"5x3x2\nhh2mh\nhhhhh\nhhhhm\n", "contradicts"),
        (b"5x1x1\nhhhmh\n5x1x1\nmhhhh\n", "a file of its own"),
        (b"5000x3x2\nh\n", "1 to 1000"),
        (UCI.replace("1 3", "3 3").encode(), "beside a mine"),
        (UCI.replace("1 3", "0 3").encode(), "off the board"),
        (UCI[:-11].encode(), "cut off"),
        (b"...*.\n..x..\n....*\n", "Line 2 should be a row"),
        (b"...*.\n.....\n...", "Line 3 has 3 cells"),
        (b"xxxxx\n12221\n.....\n.....\n", "Line 1 should be a row"),
        (b"Todo\n...\n...\n", "no mine"),
        (b"*..*\n....\nMM.M\n", "Line 3 should be a row"),
        (b"Beginner 9x9/10\n*........\n.........\n", "gives 9x9/10, but the rows make 9x2/1"),
        (b"*..\n...\n\n..*\n...\n", "several boards"),
        (b"2 3\n*..\n...\n2 4\n*...\n....\n", "a file of its own"),
        (b"0503000203000402\nand\n0503000203000401\n", "several boards"),
        (b"#####\n...*.\n....*\n", "Line 1 should be a row"),
        (b"...*.\n....*\no o o o o\n", "Line 3 should be a row"),
        (b"*.... <- top row\n...*.\n....*\n", "Line 1 should be a row"),
        (b"*..\n...\n2 4\n*...\n....\n", "Line 1 starts rows that no header covers"),
        (UCI.replace("3 5", "5 3").encode(), "line 1 gives a width of 3"),
        (bytes.fromhex("050300020300040200"), "too long"),
        (b"**\n**\n", "too many mines"),
        (bytes.fromhex("05030002030004"), "cut off"),
        (bytes.fromhex("0503000203000300"), "twice"),
        (b"05 03 00 02 03 00 09 02", "off the"),
        (b"05030002030004020", "odd number"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(content, words):
    with pytest.raises(InputError, match=words):
        read_layout(content)


@pytest.mark.parametrize(
    "start",
    [
        b"",
        b"*rmv\0\1",
        b"\x11\x4d0.97",
        b"\x34\x10\0\x21",
        b"\3\x80\0\x10",
        b"PK\3\4",
        b"\x1f\x8b\x08\0",
    ],
)
def test_a_replay_or_other_binary_file_is_of_no_known_format(start):
    dice = random.Random(0)
    for _ in range(30):
        with pytest.raises(InputError, match=r"no known format.*\.mine layout, MBF or ABF, a UCI"):
            read_layout(start + dice.randbytes(dice.randint(200, 3000)))


@pytest.mark.parametrize(
    "text",
    [
        "1,10,1\n2,2,2\n1,10,1",
        "10,10,11\n12,12,12\n",
        "3,4\n1,2\n1,0\n",
        "20240105\n",
        "Todo\n...\nask around\n***\nlater\n",
        "RawVF_Version: Rev6\nWidth: 3\nBoard:\n*00\n000\nEvents:\n0.00 lc 1 1 (8 8)\n",
        '{"width": 3, "mines": [[0, 0]]}',
    ],
)
def test_text_of_another_kind_is_of_no_known_format(text):
    with pytest.raises(InputError, match="no known format"):
        read_layout(text.encode())


@seeded
@given(st.integers(1, 255), st.integers(1, 60), st.integers(0, 10**6))
def test_a_layout_survives_each_format_and_its_id(width, height, seed):
    dice = random.Random(seed)
    cells = sorted(dice.sample(range(width * height), dice.randrange(min(width * height, 400))))
    layout = FixedLayout(BoardSize(width, height, len(cells)), tuple(cells))
    assert [read_layout(write(layout)) for write in WRITERS.values()] == [layout] * 2
    assert read_layout(WRITERS["mbf"](layout).hex(" ").encode()) == layout
    assert GAME.new_match(layout.id).layout == layout


@seeded
@given(st.sampled_from([*TEXTS, "5x3x2-file-0-at0-mbbaa"]), st.randoms(use_true_random=False))
def test_a_mangled_file_or_id_is_a_playable_board_or_a_clear_error(text, dice):
    data = bytearray(text.encode())
    for _ in range(dice.randint(1, 4)):
        at = dice.randrange(len(data) + 1)
        data[at : at + dice.randint(0, 3)] = dice.choices(
            b"0159x*.m \n\0\xff", k=dice.randint(0, 3)
        )
    try:
        game_id = data.decode("latin-1") if "file" in text else read_layout(bytes(data)).id
        match = GAME.new_match(game_id)
    except InputError as error:
        assert str(error).endswith(".")
    else:
        match.play(0)
        assert len(match.state.mines) == match.board.mines


def test_a_run_plays_each_file_once_and_keeps_the_layouts(tmp_path):
    write(tmp_path / "boards/w2.txt", UCI)
    write(tmp_path / "boards/w10.mine", "5x3x1\nmhhhh\nhhhhh\nhhhhh\n")
    write(tmp_path / "boards/w11", "....*\n.....\n*....\n")
    write(tmp_path / "boards/README.md", "Some boards.")
    command = ("run", "pairs", "--boards-from", "boards")
    assert [x["games"] for x in summary(*command, "-n", 2, cwd=tmp_path)["results"]] == [1, 1]
    assert "--board" in sweepbench(*command, "--board", "expert", cwd=tmp_path, code=2).stderr
    assert summary(*command, "--out", "a", cwd=tmp_path)["results"][0]["adjusted_win_rate"] is None
    write(tmp_path / "boards/bad", "5x3x1\nm")
    assert "boards/bad: " in sweepbench(*command, cwd=tmp_path, code=2).stderr
    shutil.rmtree(tmp_path / "boards")

    world, plain, corner = exported("a", cwd=tmp_path)
    assert (world["mines"], plain["mines"]) == ([[3, 0], [4, 2]], [[4, 0], [0, 2]])
    assert (world["moves"][0]["risk"], corner["outcome"], len(corner["moves"])) == (0, "lost", 1)
    assert (
        "file opens this cell"
        in sweepbench("replay", "a", "--id", world["id"], cwd=tmp_path).stdout
    )
    sweepbench("resume", "a", cwd=tmp_path)


@pytest.mark.parametrize("style", WRITERS)
def test_a_game_written_out_plays_again_with_the_same_mines(tmp_path, style):
    sweepbench(
        "run", "pairs", "-n", 3, "--no-grade", "--board", "7x4/5", "--out", "a", cwd=tmp_path
    )
    sweepbench("layout", "a", "--index", 2, "--out", f"b.{style}", cwd=tmp_path)
    assert (
        "exists"
        in sweepbench(
            "layout", "a", "--index", 1, "--out", f"b.{style}", cwd=tmp_path, code=2
        ).stderr
    )
    assert ((tmp_path / f"b.{style}").read_bytes()[0] == 7) == (style == "mbf")
    sweepbench("run", "pairs", "--no-grade", "--boards-from", f"b.{style}", cwd=tmp_path)
    assert exported(cwd=tmp_path)[0]["mines"] == exported("a", cwd=tmp_path)[2]["mines"]


def test_layout_on_a_2048_run_suggests_a_command_that_works(tmp_path):
    sweepbench("run", "corner", "--game", "2048", "-n", 1, "--out", "my run", cwd=tmp_path)
    advice = sweepbench("layout", "my run", cwd=tmp_path, code=2).stderr
    command = shlex.split(advice.partition("use: sweepbench")[2])
    assert '"direction"' in sweepbench(*command, cwd=tmp_path).stdout
