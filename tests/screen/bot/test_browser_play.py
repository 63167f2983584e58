"""`sweepbench screen` with the real mouse, in Chromium on a display of the tests' own."""

import contextlib
import json
import os
import subprocess

import pytest
from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext.xtest import fake_input

from screen_game_page import open_game_page
from support import COMMAND, summary, sweepbench, wait_until, write

X11 = {"WAYLAND_DISPLAY": "", "XDG_SESSION_TYPE": "x11"}
FIRST_HIDDEN = """
    class Solver:
        def get_next_move(self, grid):
            cell = next(cell for row in grid for cell in row if cell.value is None)
            return Move(MoveType.CLICK, cell.x, cell.y)
"""


@pytest.fixture(scope="module")
def page():
    with open_game_page() as running:
        yield running


def test_a_game_is_won_with_no_misread_tile_and_no_stray_click(page):
    page.show("level=easy&seed=3")
    result = summary("screen", "exact", env=page.env)
    assert (result["board"], result["wins"], result["complete"]) == ("10x8/10", 1, True)
    audit = page.audit(result["played"])
    assert audit.tiles > 50 and (audit.misread_tiles, audit.stray_clicks, audit.wrong_outcomes) == (
        0,
        0,
        0,
    )


def test_losses_are_seen_and_the_next_game_is_started(page, tmp_path):
    page.show("level=medium&seed=1&deaf=1")
    done = sweepbench(
        "screen", write(tmp_path / "first_hidden.py", FIRST_HIDDEN), "-n", 2, env=page.env
    )
    assert "won 0 of 2 games on 18x14/40" in done.stdout and "Game 2: lost" in done.stderr
    wait_until(lambda: page.logged("outcome") == ["lost", "lost"])
    assert page.logged("stray") == []


@pytest.mark.parametrize("how", ["move", "hide"])
def test_it_stops_when_the_board_moves_or_disappears(page, how):
    page.show(f"level=easy&seed=3&after=1&then={how}")
    done = sweepbench("screen", "pairs", env=page.env, code=2)
    assert "the board has moved or is covered" in done.stderr
    assert len(page.logged("click")) == 1 and page.logged("stray") == []


@pytest.mark.parametrize("reason", ["Escape was pressed", "the mouse was moved"])
def test_it_stops_when_the_user_takes_over(page, reason):
    page.show("level=easy&deaf=99")
    command = [*COMMAND, "screen", "pairs", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen(command, env=os.environ | page.env, **pipes) as bot,
        contextlib.closing(Display(page.env["DISPLAY"])) as user,
    ):
        wait_until(lambda: page.logged("click") or bot.poll() is not None)
        if "Escape" in reason:
            for event in (X.KeyPress, X.KeyRelease):
                fake_input(user, event, user.keysym_to_keycode(XK.XK_Escape))
        else:
            fake_input(user, X.MotionNotify, x=20, y=20)
        user.sync()
        output, errors = bot.communicate(timeout=120)
    assert bot.returncode == 130 and reason in errors
    assert json.loads(output)["complete"] is False


def test_a_dry_run_opens_the_browser_and_tells_its_click_without_making_it(page, tmp_path):
    page.show("level=hard")
    browser = write(tmp_path / "browser", f'#!/bin/sh\necho "$1" > {tmp_path}/address\n')
    browser.chmod(0o755)
    # Without a PATH, no real browser can be found if the fake one fails.
    env = page.env | {"BROWSER": str(browser), "PATH": str(tmp_path)}
    seen = summary("screen", "pairs", "--dry-run", "--open", "--region", "50,60,700,600", env=env)
    assert (seen["mines"], seen["rows"]) == (99, ["H" * 24] * 20)
    assert seen["region"] == [83, 101, 600, 500]
    (move,) = seen["moves"]
    assert move["pixel"] == [83 + 25 * move["x"] + 12, 101 + 25 * move["y"] + 12]
    assert page.events == []
    address = tmp_path / "address"
    wait_until(lambda: address.exists() and "minesweeper" in address.read_text())


@pytest.mark.parametrize(
    ("region", "message"),
    [
        ("0,0,60,60", "No board was found in that region"),
        ("800,0,600,500", "not all on the display, which is 0,0,900,700"),
        ("1,2,3", "LEFT,TOP,WIDTH,HEIGHT"),
    ],
)
def test_a_region_that_will_not_do_is_refused(page, region, message):
    done = sweepbench("screen", "pairs", "--region", region, "--wait", 0, env=page.env, code=2)
    assert message in done.stderr


@pytest.mark.parametrize(
    ("env", "message"),
    [
        (X11 | {"DISPLAY": ""}, "There is no display"),
        (X11 | {"DISPLAY": "nonsense"}, "cannot be opened"),
        ({"DISPLAY": "", "WAYLAND_DISPLAY": "wayland-0"}, "Wayland"),
    ],
)
def test_a_display_that_cannot_be_used_gets_a_clear_message(env, message):
    assert message in sweepbench("screen", "pairs", env=env, code=2).stderr
