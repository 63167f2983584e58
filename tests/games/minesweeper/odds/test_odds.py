import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sweepbench.errors import InputError
from sweepbench.games.minesweeper import odds
from sweepbench.games.minesweeper.odds import mine_probabilities
from sweepbench.games.minesweeper.odds.graph import mine_share
from sweepbench.games.minesweeper.odds.workspace import IMPOSSIBLE, OK, OVER_BUDGET
from sweepbench.games.minesweeper.padded_grid import HIDDEN


def around(x, y):
    return {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - {(x, y)}


def brute_force(rows, mine_counts):
    """The share of fitting layouts with a mine on each cell, or None if none fits."""
    cells = {(x, y): c for y, row in enumerate(rows) for x, c in enumerate(row)}
    hidden = [cell for cell, c in cells.items() if c == "H"]
    clues = [(around(*cell), int(c)) for cell, c in cells.items() if c != "H"]
    layouts = [
        layout
        for count in mine_counts
        for layout in itertools.combinations(hidden, count)
        if all(len(near.intersection(layout)) == number for near, number in clues)
    ]
    if not layouts:
        return None
    shares = np.full((len(rows), len(rows[0])), np.nan)
    for x, y in hidden:
        shares[y, x] = sum((x, y) in layout for layout in layouts) / len(layouts)
    return shares


@st.composite
def positions(draw):
    """Small positions, some of which have a wrong clue or a wrong mine count."""
    rng = draw(st.randoms(use_true_random=True))
    width, height = rng.randint(1, 9), rng.randint(1, 3)
    cells = list(itertools.product(range(width), range(height)))
    hidden = rng.sample(cells, min(12, rng.randint(len(cells) // 2, len(cells))))
    mines = {cell for cell in hidden if rng.random() < 0.4}
    grid = [
        ["H" if (x, y) in hidden else str(len(around(x, y) & mines)) for x in range(width)]
        for y in range(height)
    ]
    if rng.random() < 0.15:
        grid[rng.randrange(height)][rng.randrange(width)] = str(rng.randint(0, 4))
    return ["".join(row) for row in grid], len(mines) + rng.choice([0, 0, 0, 1])


def as_clues(rows):
    return np.array([[HIDDEN if c == "H" else int(c) for c in row] for row in rows], np.int8)


def scattered(width, height, mines, share, seed):
    """A layout, and the rows that show a random share of its safe cells."""
    rng = np.random.default_rng(seed)
    layout = (rng.permutation(width * height) < mines).reshape(height, width)
    padded = np.pad(layout, 1).astype(int)
    numbers = sum(padded[y : y + height, x : x + width] for x in range(3) for y in range(3))
    shown = ~layout & (rng.random(layout.shape) < share)
    return layout, ["".join(row) for row in np.where(shown, numbers.astype(str), "H")]


def assert_same_certainties(found, expected):
    assert np.array_equal(found == 0, expected == 0)
    assert np.array_equal(found == 1, expected == 1)


@settings(derandomize=True, deadline=None, max_examples=600)
@given(positions())
def test_odds_agree_with_brute_force(position):
    rows, mines = position
    expected = brute_force(rows, [mines])
    if expected is None:
        with pytest.raises(ValueError, match="No layout fits"):
            mine_probabilities(rows, mines)
    else:
        found = mine_probabilities(rows, mines)
        np.testing.assert_allclose(found, expected, rtol=0, atol=1e-12)
        assert_same_certainties(found, expected)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(positions())
def test_what_the_clues_alone_prove_holds_under_every_mine_count(position):
    rows, _ = position
    clues = as_clues(rows)
    expected = brute_force(rows, range(14))
    out = np.empty(clues.shape)
    workspace = odds.this_thread.workspace
    status = odds.fill_odds(workspace, clues, odds.ANY_MINE_COUNT, odds.DEFAULT_BUDGET, out)
    assert status == (IMPOSSIBLE if expected is None else OK)
    if expected is not None:
        assert_same_certainties(out, expected)


@pytest.mark.parametrize(
    ("width", "height", "mines", "share"),
    [(30, 16, 99, 0.15), (30, 16, 99, 0.5), (50, 50, 500, 0.08), (1000, 1000, 200_000, 0.001)],
)
def test_odds_add_up_to_the_mine_count_and_never_contradict_the_layout(width, height, mines, share):
    layout, rows = scattered(width, height, mines, share, seed=1)
    found = mine_probabilities(rows, mines)
    assert np.nansum(found) == pytest.approx(mines, abs=1e-6)
    assert (found[layout] > 0).all()
    assert not (found[~layout] == 1).any()


@pytest.mark.parametrize("extra", [0, 1, 70, 165, 166])
def test_many_regions_share_the_mine_count_exactly(extra):
    # Each H1H1H holds one mine in its middle or one at each end. The sixth cell is interior.
    regions = 166
    ways = [math.comb(regions, k) * math.comb(regions, extra - k) for k in range(extra + 1)]
    ends = Fraction(sum(k * w for k, w in enumerate(ways)), regions * sum(ways))
    found = mine_probabilities(["H1H1HH" * regions], regions + extra)
    assert found[0, 0] == pytest.approx(float(ends), abs=1e-12)
    assert found[0, 2] == pytest.approx(float(1 - ends), abs=1e-12)
    assert (found[0, 2] == 1) == (extra == 0)


def test_a_tiny_chance_on_a_huge_board_is_not_mistaken_for_certainty():
    # Each mine that the clues share frees one for the interior, which has a million cells.
    rows = [row.ljust(1000, "H") for row in ["HHHHH", "H3H3H"]] + ["H" * 1000] * 998
    found = mine_probabilities(rows, 6)
    ways = [math.comb(3, k) * math.comb(5, 3 - k) ** 2 * math.comb(999_985, k) for k in range(4)]
    between = Fraction(sum(k * w for k, w in enumerate(ways)), 3 * sum(ways))
    assert found[0, 2] == pytest.approx(float(between), abs=1e-13)
    assert 0 < found[0, 0] < 1e-4 and found[0, 2] < 1


@pytest.mark.parametrize(("mines", "safe"), [(1e-320, 1e300), (1.0, 1e-20)])
def test_a_risk_is_never_rounded_to_zero_or_one(mines, safe):
    assert 0 < mine_share(mines, safe) < 1


def test_flags_are_not_trusted():
    np.testing.assert_array_equal(mine_probabilities(["1HF"], 1), [[np.nan, 1, 0]])


def test_an_eight_is_surrounded_by_mines():
    assert np.nansum(mine_probabilities(["HHHH", "H8HH", "HHHH"], 9)[:, :3]) == 8


def test_the_budget_is_counted_in_steps_and_leaves_the_workspace_usable():
    clues, out = as_clues(scattered(30, 16, 99, 0.2, 2)[1]), np.empty((16, 30))
    work = odds.this_thread.workspace
    assert odds.fill_odds(work, clues, 99, 100, out) == OVER_BUDGET
    assert odds.fill_odds(work, clues, 99, odds.DEFAULT_BUDGET, out) == OK
    assert np.nansum(out) == pytest.approx(99)


@pytest.mark.parametrize(
    ("rows", "mines", "clue"), [(["HHHH", "HH3H", "HHH4"], 5, (3, 2)), (["1HH"], 0, None)]
)
def test_an_impossible_position_points_at_its_clue_or_at_the_mine_count(rows, mines, clue):
    with pytest.raises(odds.NoLayoutFits) as caught:
        odds.exact_odds(as_clues(rows), mines)
    assert caught.value.clue == clue


def test_a_side_past_the_limit_never_reaches_the_kernels():
    with pytest.raises(InputError, match="sides run from 1 to 1000"):
        odds.exact_odds(as_clues(["H" * 1001]), 1)


@pytest.mark.parametrize("side", [100, 1000])
def test_a_tangled_position_is_refused(side):
    rows = ["H" * side if y % 2 == 0 else "H3" * (side // 2) for y in range(side)]
    with pytest.raises(InputError, match="too tangled"):
        mine_probabilities(rows, side * side // 3)


@pytest.mark.parametrize(
    ("rows", "mines", "message"),
    [
        ([], 0, "empty"),
        ([""], 0, "empty"),
        ("1HH", 1, "list of strings"),
        (None, 1, "list of strings"),
        ([[1, 2]], 1, "list of strings"),
        (["HH", "H"], 1, "Row y=1 has 1 cells"),
        (["HH", "H9"], 1, "x=1, y=1 is '9'"),
        (["Hé"], 1, "x=1, y=0 is 'é'"),
        (["H" * 1001], 1, "1001x1"),
        (["HH"], -1, "cannot hold -1 mines"),
        (["HH"], 10**30, "cannot hold"),
        (["HH"], 1.5, "whole number"),
        (["1HH"], 0, "mine count of 0"),
        (["H3H"], 2, "the 3 at x=1, y=0"),
    ],
)
def test_bad_input_names_its_cause(rows, mines, message):
    with pytest.raises(InputError, match=message):
        mine_probabilities(rows, mines)
