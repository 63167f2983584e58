import pytest
from PIL import Image, ImageDraw

from support.screen_pictures import google, sample_rows
from sweepbench.screen.vision.google import SKIN
from sweepbench.screen.vision.tile_grid import TileGrid

ROWS = sample_rows(18, 14, 40)
GRID = TileGrid(0, 0, 540, 420, 18, 14)


def outcome(image, light=1.0):
    return SKIN.outcome(GRID.cut_tiles(image.point(lambda level: level * light)), 40)


@pytest.mark.parametrize("light", [1, 0.3])
def test_water_is_a_win_and_mines_are_a_loss_even_when_dimmed(light):
    under_water = google(("H" * 18,) * 14)
    ImageDraw.Draw(under_water).rectangle((0, 60, 540, 420), "#8fcaf9")
    assert outcome(under_water, light) == "won"
    assert outcome(google([row.replace("F", "*") for row in ROWS]), light) == "lost"
    assert outcome(google(ROWS), light) is None


def test_a_blue_window_over_the_board_is_no_win():
    covered = google(ROWS)
    ImageDraw.Draw(covered).rectangle((0, 0, 300, 420), "#8fcaf9")
    assert outcome(covered) is None
    assert outcome(Image.new("RGB", covered.size, "#8fcaf9")) is None
