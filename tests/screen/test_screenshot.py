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
    assert summary("analyze", picture) == typed | {"unsure": [], "size_unsure": False}


def test_an_unsure_tile_is_named_and_neither_advised_nor_called_safe(tmp_path):
    image = classic(("00000000",) * 5 + ("00000111", "000001HH", "000001HH"), 24)
    ImageDraw.Draw(image).rectangle((24, 24, 47, 47), "orange")
    picture = write_image(tmp_path, encoded(image))
    done = sweepbench("analyze", picture, "--mines", 1)
    assert "Could not be read with confidence: (1, 1)." in done.stderr
    assert "\n1   .  ?  ." in done.stdout and "Safe: (7,6) (6,7) (7,7)\n" in done.stdout
    result = summary("analyze", picture, "--mines", 1)
    assert result["unsure"] == [{"x": 1, "y": 1}] and result["rows"][1][1] == "H"
    assert result["probability"][1][1] is None and result["best"] == {"x": 7, "y": 7}


def test_a_board_that_may_go_on_past_the_pictures_edge_says_so(tmp_path):
    picture = write_image(tmp_path, encoded(classic(("HHHHH",) * 6)))
    done = sweepbench("analyze", picture, "--mines", 4, "--json")
    assert "read as 5x6, but part of it may be cut off" in done.stderr
    assert json.loads(done.stdout)["size_unsure"] is True


def flat_skin():
    """Tiles with white gaps and no bevel, and black digits."""
    image = Image.new("RGB", (18 * 36 + 4, 14 * 36 + 4), "white")
    pen = ImageDraw.Draw(image)
    for y, row in enumerate(MEDIUM):
        for x, symbol in enumerate(row):
            face = "#babdb6" if symbol in "HF" else "#dededc" if symbol == "0" else "#ddfac3"
            pen.rectangle((36 * x + 4, 36 * y + 4, 36 * x + 35, 36 * y + 35), face)
            pen.text((36 * x + 14, 36 * y + 8), symbol.strip("H0"), "#2e3436", font_size=20)
    return image


def test_numbers_that_contradict_each_other_name_a_tile_and_show_what_was_read(tmp_path):
    rows = ("4HHHHHHHH", *["H" * 9] * 8)
    done = sweepbench("analyze", write_image(tmp_path, encoded(classic(rows))), code=2)
    assert "the 4 at x=0, y=0" in done.stderr and "9x9x10\n4HHHHHHHH\n" in done.stderr


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (lambda: encoded(Image.new("RGB", (200, 200), "white")), "No board was found"),
        (lambda: encoded(flat_skin()), "write the position as text"),
        (lambda: encoded(classic(MEDIUM, inks=["black"] * 8)), "tiles could not be read"),
        (lambda: encoded(classic(MEDIUM).crop((0, 0, 264, 224))), "part of it is cut off"),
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
