import json

import pytest
from PIL import Image, ImageDraw

from support import summary, sweepbench
from support.screen_pictures import classic, encoded, google, on_page, sample_rows
from sweepbench.errors import InputError
from sweepbench.screen.screenshot import is_image
from sweepbench.screen.vision.board_reader import read_board
from sweepbench.screen.vision.images import open_image

MEDIUM = sample_rows(18, 14, 40)


def write_image(tmp_path, data, name="shot.png"):
    (tmp_path / name).write_bytes(data)
    return tmp_path / name


def test_a_jpeg_under_any_name_gives_the_odds_of_its_position(tmp_path):
    picture = write_image(
        tmp_path, encoded(on_page(google(MEDIUM), google), "JPEG", quality=90), "a.txt"
    )
    typed = summary("analyze", "-", stdin="\n".join(["18x14x40", *MEDIUM]))
    assert summary("analyze", picture) == typed | {"unsure": []}


def test_a_tile_that_cannot_be_read_is_named_and_taken_as_hidden(tmp_path):
    image = classic(sample_rows(12, 9, 40), 24)
    ImageDraw.Draw(image).rectangle((24, 24, 47, 47), "orange")
    done = sweepbench("analyze", write_image(tmp_path, encoded(image)), "--mines", 40, "--json")
    assert "taken as hidden: (1, 1)." in done.stderr
    result = json.loads(done.stdout)
    assert result["unsure"] == [{"x": 1, "y": 1}] and result["rows"][1][1] == "H"


def test_numbers_that_contradict_each_other_name_a_tile_and_show_what_was_read(tmp_path):
    rows = ("4HHHHHHHH", *["H" * 9] * 8)
    done = sweepbench("analyze", write_image(tmp_path, encoded(classic(rows))), code=2)
    assert "the 4 at x=0, y=0" in done.stderr and "9x9x10\n4HHHHHHHH\n" in done.stderr


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (lambda: encoded(Image.new("RGB", (200, 200), "white")), "No board was found"),
        (lambda: encoded(google(MEDIUM))[:3000], "damaged"),
        (lambda: b"\xff\xd8\xff and no more", "damaged"),
        (lambda: encoded(Image.new("1", (8000, 6000))), "40 million pixels"),
        (lambda: encoded(classic(("HHHHH",) * 6)), "5x6, which is no standard size. Pass --mines"),
    ],
)
def test_a_picture_that_will_not_do_gets_exit_2_and_the_reason(tmp_path, data, message):
    done = sweepbench("analyze", write_image(tmp_path, data()), code=2)
    assert "shot.png: " in done.stderr and message in done.stderr


def test_a_file_past_the_limit_is_refused_before_it_is_decoded():
    with pytest.raises(InputError, match="64 MB"):
        open_image(b"\x89PNG" + bytes(64 * 2**20))


def test_palettes_transparency_and_rotation_read_like_a_plain_picture():
    rows = sample_rows(10, 8, 10)
    plain = google(rows)
    clear = Image.new("RGBA", (400, 300))
    clear.paste(plain, (20, 20))
    turned = Image.Exif()
    turned[0x0112] = 6
    for data in (
        encoded(plain.quantize(256)),
        encoded(plain, "GIF"),
        encoded(plain, "WEBP", lossless=True),
        encoded(clear),
        encoded(plain.rotate(90, expand=True), "JPEG", quality=95, exif=turned),
    ):
        assert is_image(data)
        assert read_board(open_image(data)).rows == rows
