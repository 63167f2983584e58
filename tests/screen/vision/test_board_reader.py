from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from support.screen_damage import FONTS
from support.screen_pictures import (
    BLOCKY,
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


def misread(reading, rows):
    pairs = zip("".join(reading.rows), "".join(rows), strict=True)
    return [seen for seen, true in pairs if seen != true]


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


def test_a_2_under_the_pointer_is_unsure_and_no_7():
    rows = sample_rows(12, 9, 40, 14)
    image = as_jpeg(with_pointer(on_page(google(rows, 21), google), 157, 225), 73)
    reading = read_board(image)
    assert any(rows[y][x] == "2" for x, y in reading.points("?"))
    assert set(misread(reading, rows)) == {"?"}


@pytest.mark.parametrize("font", [BLOCKY, *FONTS], ids=lambda font: Path(font).stem)
def test_classic_digits_read_in_fonts_that_the_reader_has_no_template_from(font):
    assert read_board(on_page(classic(ROWS, 20, font), classic)).rows == ROWS


def test_tinted_tiles_read_as_they_are_though_they_fill_a_side():
    image = classic(ROWS, 24, BLOCKY)
    pen = ImageDraw.Draw(image, "RGBA")
    pen.rectangle((0, 0, 3 * 24 - 1, image.height), (255, 165, 0, 128))
    pen.rectangle((7 * 24, 5 * 24, 10 * 24 - 1, 8 * 24 - 1), (0, 0, 0, 110))
    assert read_board(on_page(image, classic)).rows == ROWS


@both_skins
def test_a_gif_that_is_dithered_to_the_web_colours_reads_exactly(skin, tile):
    assert read_board(on_page(skin(ROWS, tile), skin).convert("P").convert("RGB")).rows == ROWS


@pytest.mark.parametrize("tile", [10, 11])
def test_small_classic_tiles_read_exactly(tile):
    assert read_board(on_page(classic(ROWS, tile, BLOCKY), classic)).rows == ROWS


@both_skins
@pytest.mark.parametrize("colour", ["red", "blue"])
def test_a_ring_over_empty_tiles_makes_no_number(skin, tile, colour):
    rows = ("0000001H",) * 8
    image = skin(rows, tile)
    ImageDraw.Draw(image).ellipse([tile * at for at in (1.5, 1.5, 4.5, 5.5)], None, colour, 3)
    assert set(misread(read_board(image), rows)) == {"?"}


@pytest.mark.parametrize("line", [(0, 38, 120, 42), (56, 0, 30, 90)])
def test_a_red_line_over_grass_is_no_flag(line):
    rows = ("H" * 10,) * 8
    image = google(rows)
    ImageDraw.Draw(image).line(line, "red", 5)
    assert set(misread(read_board(image), rows)) == {"?"}


def test_a_tile_that_is_held_down_is_unsure_and_not_empty():
    rows = ("00001HHH", "00001HHH", "00001H0H", "00001HHH")
    assert misread(read_board(classic(rows)), rows) == ["?"]


def test_a_number_on_a_raised_tile_is_unsure_and_not_hidden():
    image = classic(("H" * 8,) * 8, 32)
    ImageDraw.Draw(image).text((80, 80), "2", "green", anchor="mm", font_size=24, stroke_width=1)
    assert read_board(image).points("?") == [(2, 2)]


@pytest.mark.parametrize(
    ("box", "extent"),
    [
        ((0, 0, 392, 314), "whole"),
        ((0, 0, 70 + 9 * 16, 314), "unsure"),
        ((0, 110 + 2 * 16, 392, 314), "unsure"),
        ((0, 0, 70 + 9 * 16 + 8, 314), "cut"),
        ((0, 110 + 2 * 16 - 8, 392, 314), "cut"),
    ],
)
def test_a_board_is_whole_only_if_its_frame_is_seen(box, extent):
    assert read_board(on_page(classic(ROWS), classic).crop(box)).extent == extent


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
