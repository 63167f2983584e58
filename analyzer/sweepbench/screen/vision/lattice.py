"""Finds the grid of the classic skin.

Hidden or open, a classic tile begins where dark grey turns lighter, along both its left and its top
side. Where two such edges meet is a tile's corner. A square of corners seeds a lattice, which is
fitted to ever more of them, and the board is the block of that lattice whose tiles have both edges.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from scipy.spatial import KDTree

from sweepbench.screen.vision.grid import FEWEST_TILES, SMALLEST_TILE, Grid, Mask, sides_hold

Points = NDArray[np.float64]

_PAD = 4  # A picture cut to the board has lost the dark frame, so it gets one back.
_SEEDS_TRIED = 8
_REACHES = (1, 2, 3, 5, 8, 12, 18, 27, 40, 60, 100)  # in tiles


def find(image: Image.Image) -> list[Grid]:
    """Large, soft tiles have sharp edges only in a smaller copy."""
    found: list[Grid] = []
    for shrink in (1, 2, 4):
        if min(image.size) >= shrink * FEWEST_TILES * SMALLEST_TILE:
            for grid in _grids(image.reduce(shrink)):
                if not any(_is_seen_again(grid.scaled(shrink), other) for other in found):
                    found.append(grid.scaled(shrink))
    return found


def in_place(image: Image.Image, grid: Grid) -> bool:
    shrink = max(int(grid.pitch // 20), 1)
    small = grid.scaled(1 / shrink).moved(_PAD, _PAD)
    pitch = np.array([small.pitch, (small.bottom - small.top) / small.rows])
    origin = np.array([small.left, small.top]) + pitch / 32
    edges = _edges(image.reduce(shrink))
    good = _edged(edges, origin, pitch, np.arange(grid.columns), np.arange(grid.rows))
    return bool(good.mean() > 0.8) and sides_hold(good, 0.6)


def _is_seen_again(grid: Grid, other: Grid) -> bool:
    x, y = grid.centre(grid.columns // 2, grid.rows // 2)
    inside = other.left < x < other.right and other.top < y < other.bottom
    # In a copy that is too small, two tiles can pass for one.
    is_coarser = grid.columns * grid.rows <= other.columns * other.rows
    return inside and (is_coarser or abs(grid.pitch / other.pitch - 1) < 0.1)


def _edges(image: Image.Image) -> tuple[Mask, Mask]:
    """Where grey turns lighter going right, and going down."""
    light = np.pad(np.asarray(image.convert("L")), _PAD, constant_values=110).astype(np.int16)
    red, green, blue = np.moveaxis(np.asarray(image), 2, 0)
    spread = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    grey = np.pad(spread < 60, _PAD, constant_values=True) & (light > 60)

    def rising(light: NDArray[np.int16], grey: Mask) -> Mask:
        edge = np.zeros_like(grey)
        # Over two pixels for a soft edge, and over one where a digit follows at once.
        for span, rise in ((2, 14), (1, 9)):
            lighter = (light[:, span:] - light[:, :-span] > rise) & (light[:, span:] > 145)
            edge[:, 1 : edge.shape[1] + 1 - span] |= lighter & grey[:, span:] & grey[:, :-span]
        return edge

    return rising(light, grey), rising(light.T, grey.T).T


def _corners(edges: tuple[Mask, Mask]) -> Points:
    """The x and y of each place from which one edge runs down and another right."""
    left, top = edges
    meet = np.ones((left.shape[0] - 6, left.shape[1] - 6), np.bool_)
    for step in range(2, 6):
        meet &= left[step : step - 6, :-6] & top[:-6, step : step - 6]
    labels, count = ndimage.label(meet)
    ys, xs = np.nonzero(meet)
    owners = labels[ys, xs] - 1
    sizes = np.bincount(owners, minlength=count)
    return np.stack([np.bincount(owners, at, count) / sizes + 0.5 for at in (xs, ys)], axis=1)


def _seeds(corners: Points) -> tuple[Points, Points]:
    """The corners whose next ones to the right and below are equally far, and that distance."""
    _, near = KDTree(corners).query(corners, k=min(16, len(corners)))
    steps = corners[near] - corners[:, None]
    gaps = []
    for along, aside in ((steps[..., 0], steps[..., 1]), (steps[..., 1], steps[..., 0])):
        in_line = (along >= SMALLEST_TILE - 1) & (np.abs(aside) <= 0.1 * along + 0.5)
        gaps.append(np.where(in_line, along, 1e9).min(axis=1))
    square = (gaps[0] < 1e9) & (np.abs(gaps[0] - gaps[1]) <= 0.1 * gaps[0] + 0.5)
    return corners[square], (gaps[0] + gaps[1])[square] / 2


def _grids(image: Image.Image) -> Iterator[Grid]:
    edges = _edges(image)
    corners = _corners(edges)
    if len(corners) < FEWEST_TILES**2:
        return
    seeds, gaps = _seeds(corners)
    if len(seeds) < FEWEST_TILES:
        return
    _, near = KDTree(seeds).query(seeds, k=min(24, len(seeds)))
    alike = np.abs(gaps[near] / gaps[:, None] - 1) < 0.12
    alike &= np.abs(seeds[near] - seeds[:, None]).max(axis=2) < 3.5 * gaps[:, None]
    support = alike.sum(axis=1)
    for _ in range(_SEEDS_TRIED):
        if support[at := support.argmax()] < FEWEST_TILES:
            return
        fellows = np.asarray(near)[at][alike[at]]
        gap = float(gaps[fellows].mean())
        origin, pitch, reach = _grow(corners, seeds[at], gap)
        support[fellows] = 0
        if grid := _board_in(edges, origin, pitch, reach):
            low, high = origin + (reach + np.array([[-1], [1]])) * pitch
            support[((seeds > low) & (seeds < high)).all(axis=1)] = 0
            yield grid.moved(-_PAD, -_PAD)


def _grow(corners: Points, seed: Points, gap: float) -> tuple[Points, Points, NDArray[np.intp]]:
    """The lattice's origin and pitch, and the lowest and highest nodes that have a corner."""
    origin, pitch = seed.copy(), np.array([gap, gap])
    nodes = np.zeros((1, 2), np.intp)
    for reach in _REACHES:
        places = (corners - origin) / pitch
        whole = np.rint(places).astype(np.intp)
        on = ((np.abs(places - whole) < 0.17) & (np.abs(whole) <= reach)).all(axis=1)
        taken = np.zeros((2 * reach + 1,) * 2, np.bool_)
        taken[reach, reach] = taken[*(whole[on] + reach).T] = True
        labels, _ = ndimage.label(taken, np.ones((3, 3)))
        on[on] = labels[*(whole[on] + reach).T] == labels[reach, reach]
        if not on.any() or np.ptp(whole[on], axis=0).min() < 1:
            continue
        nodes = whole[on]
        for axis in (0, 1):
            pitch[axis], origin[axis] = np.polyfit(nodes[:, axis], corners[on, axis], 1)
    return origin, pitch, np.array([nodes.min(axis=0), nodes.max(axis=0)])


def _edged(
    edges: tuple[Mask, Mask],
    origin: Points,
    pitch: Points,
    columns: NDArray[np.intp],
    rows: NDArray[np.intp],
) -> Mask:
    """Which tiles have a straight edge along most of their left side and most of their top."""

    def along(edge: Mask, starts: Points, lines: Points, size: float) -> Mask:
        ys = (starts[:, None] + size * np.linspace(0.1, 0.85, 12)).astype(np.intp)
        xs = (lines[:, None] + size * np.linspace(-0.1, 0.1, 7)).astype(np.intp)
        ys, xs = ys.clip(0, len(edge) - 1), xs.clip(0, edge.shape[1] - 1)
        hits = edge[ys[:, :, None, None], xs]
        # A small digit may wash out the middle of an edge. What lies beside a board misses an end.
        has_ends = (hits[:, :4].sum(axis=1) >= 2) & (hits[:, -3:].sum(axis=1) >= 2)
        enough = np.interp(size, [11, 20], [0.6, 0.9])
        found: Mask = ((hits.mean(axis=1) > enough) & has_ends).any(axis=2)
        return found

    xs, ys = origin[0] + columns * pitch[0], origin[1] + rows * pitch[1]
    return along(edges[0], ys, xs, pitch[0]) & along(edges[1].T, xs, ys, pitch[1]).T


def _board_in(
    edges: tuple[Mask, Mask], origin: Points, pitch: Points, reach: NDArray[np.intp]
) -> Grid | None:
    if pitch.min() < SMALLEST_TILE or abs(pitch[0] / pitch[1] - 1) > 0.05:
        return None
    # Only whole tiles count.
    low = np.maximum(reach[0] - 2, np.ceil((_PAD - origin) / pitch - 0.2)).astype(np.intp)
    room = (np.array(edges[0].shape[::-1]) - _PAD - origin) / pitch
    high = np.minimum(reach[1] + 3, np.floor(room + 0.2)).astype(np.intp)
    good = _edged(edges, origin, pitch, np.arange(low[0], high[0]), np.arange(low[1], high[1]))
    whole, first = good, low.copy()
    while min(good.shape) >= FEWEST_TILES:
        shares = [line.mean() for line in (good[:, 0], good[0], good[:, -1], good[-1])]
        if shares[worst := int(np.argmin(shares))] >= 0.55:
            break
        good = (good[:, 1:], good[1:], good[:, :-1], good[:-1])[worst]
        if worst < 2:
            low[worst] += 1
    if min(good.shape) < FEWEST_TILES or good.mean() < 0.8:
        return None
    if _goes_on(whole, low - first, good.shape):
        return None
    # The edge is at the very start of a hidden tile, and a sixteenth into an open one.
    left, top = (origin + (low - 1 / 32) * pitch).tolist()
    rows, columns = good.shape
    return Grid(
        left, top, left + columns * pitch.item(0), top + rows * pitch.item(1), columns, rows
    )


def _goes_on(good: Mask, start: NDArray[np.intp], shape: tuple[int, ...]) -> bool:
    """Whether there are more tiles beside a block. A part must never pass for the whole board."""
    around = np.pad(good, 1)[start[1] :, start[0] :][: shape[0] + 2, : shape[1] + 2]
    sides = (around[0], around[-1], around[:, 0], around[:, -1])
    return any(side[1:-1].mean() > 0.3 for side in sides)
