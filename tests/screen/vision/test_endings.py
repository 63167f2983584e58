import pytest
from PIL import Image, ImageDraw

from support.screen_pictures import google, position
from sweepbench.screen.vision.google import SKIN
from sweepbench.screen.vision.grid import Grid

ROWS = position(18, 14, 40)
GRID = Grid(0, 0, 540, 420, 18, 14)


def ending(image, light=1.0):
    return SKIN.ending(GRID.tiles(image.point(lambda level: level * light)), 40)


@pytest.mark.parametrize("light", [1, 0.3])
def test_water_is_a_win_and_mines_are_a_loss_even_when_dimmed(light):
    flooded = google(("H" * 18,) * 14)
    ImageDraw.Draw(flooded).rectangle((0, 60, 540, 420), "#8fcaf9")
    assert ending(flooded, light) == "won"
    assert ending(google([row.replace("F", "*") for row in ROWS]), light) == "lost"
    assert ending(google(ROWS), light) is None


def test_a_blue_window_over_the_board_is_no_win():
    covered = google(ROWS)
    ImageDraw.Draw(covered).rectangle((0, 0, 300, 420), "#8fcaf9")
    assert ending(covered) is None
    assert ending(Image.new("RGB", covered.size, "#8fcaf9")) is None
