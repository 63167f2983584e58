import asyncio
import itertools

import pytest

from support import sweepbench, wait_until, write
from support.tmux import Terminal
from sweepbench.games import game_of
from sweepbench.games.base import Choices
from sweepbench.solvers.protocol.client import Manners
from sweepbench.solvers.spec import parse_spec
from sweepbench.terminal.play.app import Play
from sweepbench.terminal.play.hints import Sidekick

STEM = "9x9x10-opening-0"
MINES = [divmod(cell, 9)[::-1] for cell in game_of(STEM).deal(f"{STEM}-0").deal.mines(40)]


class Hand:
    def __init__(self, app, pilot):
        self.app, self.pilot, self.press = app, pilot, pilot.press

    async def click(self, x, y, button=1):
        await self.pilot.click("BoardView", offset=(3 * x + 1, y), button=button)

    async def until(self, condition):
        async with asyncio.timeout(300):
            while not condition():
                await self.pilot.pause(0.02)
        await self.pilot.pause()

    async def until_it_says(self, words):
        await self.until(lambda: words in self.text("#words"))

    def text(self, part):
        return str(self.app.query_one(part).content)

    @property
    def match(self):
        return self.app.sitting.reel.match


@pytest.fixture
def play(tmp_path):
    def run(script, solver="pairs", stem=STEM):
        game = game_of(f"{stem}-0")
        spec = parse_spec(solver, game.name, tmp_path)
        sidekick = Sidekick(spec, "bot", game, Manners(900, notes=True, marks=True))
        app = Play(game, (f"{stem}-{n}" for n in itertools.count()), sidekick, colour=True)

        async def drive():
            async with app.run_test(size=(80, 24)) as pilot:
                await script(Hand(app, pilot))

        try:
            asyncio.run(drive())
        finally:
            sidekick.close()

    return run


def test_the_mouse_opens_flags_chords_and_starts_anew(play):
    async def script(hand):
        await hand.click(4, 4)
        rows = hand.match.rows()

        def near(x, y):
            return [(a, b) for a in range(9) for b in range(9) if max(abs(a - x), abs(b - y)) == 1]

        def safe_near(x, y):
            return [(a, b) for a, b in near(x, y) if rows[b][a] == "H" and (a, b) not in MINES]

        x, y = next(
            (x, y) for x in range(9) for y in range(9) if rows[y][x] == "1" and safe_near(x, y)
        )
        (mine,) = set(near(x, y)) & set(MINES)
        await hand.click(x, y)
        assert hand.match.rows() == rows
        for flags in (1, 0, 1):
            await hand.click(*mine, button=3)
            assert f"mines {10 - flags} " in hand.text("#status")
        await hand.click(*mine)
        await hand.click(x, y)
        assert all(hand.match.rows()[b][a].isdigit() for a, b in safe_near(x, y))
        assert hand.match.result != "lost"
        await hand.pilot.click("Face")
        assert (hand.match.id, hand.match.moves) == (f"{STEM}-1", [])

    play(script)


def test_a_lost_game_grades_the_players_own_clicks_and_steps_through_them(play):
    async def script(hand):
        await hand.press(*["right"] * 4, *["down"] * 4, "space", "h")
        await hand.until(lambda: len(hand.match.moves) == 2)
        await hand.click(*next((x, y) for x, y in MINES if hand.match.rows()[y][x] == "H"))
        await hand.until_it_says("Your clicks: 1 first, 1 ")
        assert "1 mistake." in hand.text("#words")
        assert "X-(" in hand.text("Face")
        await hand.press("left")
        assert "You: 1. click (4, 4)" in hand.text("#words")
        await hand.press("m")
        assert "You: 3. " in hand.text("#words")

    play(script)


@pytest.mark.parametrize("solver", ["pairs", "java:pairs", "exact"])
def test_a_solver_takes_over_and_is_not_misled_by_wrong_flags(play, solver):
    async def script(hand):
        await hand.click(4, 4)
        for x, y in itertools.product(range(9), repeat=2):
            if hand.match.rows()[y][x] == "H" and (x, y) not in MINES and (x + y) % 3 == 0:
                await hand.click(x, y, button=3)
        await hand.press("v", "h")
        await hand.until_it_says("bot: ")
        assert "mines=10" in hand.text("#words")
        assert "marked: (" in hand.text("#words")
        await hand.press("s")
        await hand.until(lambda: hand.app.sitting.graded)
        frames = [frame for frame in hand.app.sitting.reel.frames if frame.note]
        assert {hand.match.spot(x.move) for x in frames if x.move & 3 == 1} <= set(MINES)
        assert hand.match.result == "won" or "guess" in frames[-1].note
        assert hand.match.cleared() > 0.8

    play(script, solver)


def test_the_odds_are_laid_over_the_board(play):
    async def script(hand):
        await hand.click(4, 4)
        await hand.press("o")
        await hand.until(lambda: "!!" in hand.text("BoardView"))
        risks = [risk for row in hand.match.odds() for risk in row]
        assert hand.text("BoardView").count("!!") == risks.count(1)

    play(script)


def test_the_game_goes_on_while_a_solver_hangs_and_after_it_crashes(play, tmp_path):
    source = """
        import time
        class Solver:
            def GetNextMove(self, grid):
                if grid[4][4].Value is None:
                    open("asleep", "w").close()
                    time.sleep(900)
                raise ValueError("[bold]oops")
        """
    write(tmp_path / "S.py", source)

    async def script(hand):
        await hand.press("s")
        await hand.until((tmp_path / "asleep").exists)
        assert "thinking" in hand.text("#words")
        await hand.press("escape")
        assert "thinking" not in hand.text("#words")
        await hand.click(4, 4)
        await hand.press("h")
        await hand.until_it_says("ValueError: [bold]oops")
        await hand.click(*MINES[0], button=3)
        assert "mines 9" in hand.text("#status")

    play(script, "S.py")


def test_2048_has_arrow_keys_one_move_and_play_on(play):
    async def script(hand):
        await hand.press("left", "up", "right", "down")
        own = len(hand.match.moves)
        assert own >= 3
        await hand.press("h")
        await hand.until(lambda: len(hand.match.moves) == own + 1)
        await hand.press("v", "s")
        await hand.until(lambda: len(hand.match.moves) > own + 4)
        await hand.press("escape")
        assert not hand.app.solving
        assert "tiles=[[" in hand.text("#words")

    play(script, "corner", game_of("2048-0-0").decks(Choices())[0].stem)


def test_play_fits_a_real_terminal_and_says_so_without_one(tmp_path):
    with Terminal("play", "expert", cwd=tmp_path) as terminal:
        terminal.wait_for("q quit")
        wait_until(lambda: terminal.screen().count("·") == 480)
        terminal.press("q")
        assert "play --id 30x16x99-safe-" in terminal.wait_for("[exit 0]")
    assert "needs a terminal" in sweepbench("play", code=2).stderr
