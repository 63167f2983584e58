import pytest

from support import summary, sweepbench


def test_a_position_on_standard_input_gives_the_documented_json():
    assert summary("analyze", "-", stdin="3x1x1\n1HH\n") == {
        "width": 3,
        "height": 1,
        "mines": 1,
        "rows": ["1HH"],
        "probability": [[None, 1.0, 0.0]],
        "best": {"x": 2, "y": 0},
    }


def test_a_minesweepr_file_saved_by_notepad_is_drawn_with_its_best_move(tmp_path):
    path = tmp_path / "game.txt"
    path.write_bytes("My game\r\n\r\n  1xxx\r\n  xxxx\r\n".encode("utf-16"))
    drawn = sweepbench("analyze", path, "--mines", 2).stdout
    assert "0   1 33  #>25\n1  33 33  #  #\n" in drawn
    assert "Best move: x=3, y=0. Nothing is safe, and its risk is 25.0%." in drawn


@pytest.mark.parametrize(
    ("text", "message"),
    [("3x2x1\n1HH\nHH\n", "Line 3 has 2 cells"), ("3x1x1\n3HH\n", "the 3 at (0, 0), on line 2")],
)
def test_a_bad_position_gets_exit_2_with_the_file_and_the_place(tmp_path, text, message):
    (tmp_path / "bad.mine").write_text(text)
    done = sweepbench("analyze", "bad.mine", "--json", cwd=tmp_path, code=2)
    assert "bad.mine: " in done.stderr and message in done.stderr
    assert done.stdout == ""


def test_a_missing_file_gets_exit_2(tmp_path):
    assert "none.mine" in sweepbench("analyze", "none.mine", cwd=tmp_path, code=2).stderr
