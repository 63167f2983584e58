import random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from support.screen_pictures import (
    as_jpeg,
    classic,
    google,
    on_page,
    sample_rows,
    scaled,
    with_pointer,
)
from sweepbench.screen.vision.board_reader import read_board

ROWS = sample_rows(12, 9, 40)
both_skins = pytest.mark.parametrize(("skin", "tile"), [(google, 25), (classic, 16)])


def test_the_drawn_position_has_every_kind_of_tile():
    assert set("".join(ROWS)) == set("012345678HF")


@both_skins
@pytest.mark.parametrize("zoom", [0.75, 1, 1.1, 2, 3])
def test_a_board_on_a_page_reads_exactly_at_any_zoom(skin, tile, zoom):
    assert read_board(scaled(on_page(skin(ROWS, tile), skin), zoom)).rows == ROWS


@both_skins
def test_a_board_reads_exactly_through_blur_or_jpeg_noise(skin, tile):
    page = on_page(skin(ROWS, tile), skin)
    assert read_board(page.filter(ImageFilter.GaussianBlur(0.7))).rows == ROWS
    assert read_board(as_jpeg(page, 75)).rows == ROWS


@both_skins
def test_a_picture_cut_to_the_board_reads_exactly(skin, tile):
    assert read_board(skin(ROWS, tile)).rows == ROWS


@both_skins
def test_a_small_new_game_is_found_on_a_busy_desktop(skin, tile):
    blank = ("H" * 9,) * 9
    reading = read_board(on_page(skin(blank, tile), skin, (1600, 900), at=(1011, 503)))
    assert reading.rows == blank
    assert reading.grid[:4] == pytest.approx((1011, 503, 1011 + 9 * tile, 503 + 9 * tile), abs=1.5)


@pytest.mark.parametrize("tile", [9, 10, 11, 33])
def test_the_size_is_right_where_small_tiles_blend_or_text_lines_up_with_large_ones(tile):
    blank = ("H" * 8,) * 8
    assert read_board(as_jpeg(on_page(classic(blank, tile), classic), 70)).rows == blank


def test_highlighted_tiles_read_as_they_are():
    assert (
        read_board(google(ROWS, highlighted={(1, 1), (0, 0), (7, 1), (1, 6), (5, 5)})).rows == ROWS
    )


@both_skins
def test_the_pointer_on_a_hidden_tile_changes_nothing(skin, tile):
    blank = ("H" * 9,) * 9
    assert read_board(with_pointer(skin(blank, tile), 3 * tile + 6, 4 * tile + 5)).rows == blank


@pytest.mark.parametrize("side", [4, 12, 20])
def test_a_tile_under_flying_grass_is_unsure_and_never_empty(side):
    rows = ("0001H", "0001H", "0001H", "0001H")
    image = google(rows, 30)
    for x in (45, 105):
        ImageDraw.Draw(image).regular_polygon((x, 45, side * 0.7), 4, 20, fill="#a2d149")
    assert read_board(image).rows == ("0001H", "0?0?H", "0001H", "0001H")


@both_skins
def test_a_mine_is_no_number(skin, tile):
    rows = ("HHHHHHHH", "H1*1HHHH", "H111HHHH", *["HHHHHHHH"] * 3, "HHHHH*HH")
    assert read_board(skin(rows, tile)).rows == rows


def random_image(case):
    """A skin, a seed, a tile size, a JPEG quality and where the pointer is."""
    rng = random.Random(case)
    skin, pointer = (google, classic)[case % 2], (rng.randint(70, 250), rng.randint(110, 230))
    return skin, rng.randint(0, 99), rng.randint(16, 36), rng.randint(50, 95), pointer


# A limit that docs/screen.md states.
POINTER_MAKES_A_7 = pytest.mark.xfail(strict=True, reason="A 2 under the pointer reads as a 7.")


@pytest.mark.parametrize(
    ("skin", "seed", "tile", "quality", "pointer"),
    [
        *map(random_image, range(14)),
        pytest.param(google, 14, 21, 73, (157, 225), marks=POINTER_MAKES_A_7),
    ],
)
def test_a_tile_is_read_rightly_or_said_to_be_unsure(skin, seed, tile, quality, pointer):
    rows = sample_rows(12, 9, 40, seed)
    image = as_jpeg(with_pointer(on_page(skin(rows, tile), skin), *pointer), quality)
    reading = read_board(image)
    pairs = list(zip("".join(reading.rows), "".join(rows), strict=True))
    # The pointer can hide all of a flag, and a flag is no clue.
    assert [pair for pair in pairs if pair[0] not in ("?", pair[1]) and pair != ("H", "F")] == []
    assert len(reading.points("?")) <= 8


def test_things_that_are_not_boards_are_not_found():
    paper = Image.new("RGB", (300, 300), "white")
    for at in range(0, 300, 20):
        ImageDraw.Draw(paper).line([(at, 0), (at, 300), (0, 300), (0, at), (300, at)], "grey")
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (200, 200, 3), np.uint8))
    plain_green = Image.new("RGB", (300, 240), "#aad751")
    for image in (
        paper,
        noise,
        plain_green,
        on_page(plain_green, google),
        Image.new("RGB", (1, 1)),
    ):
        assert read_board(image) is None
