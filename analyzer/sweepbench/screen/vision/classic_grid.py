"""Finds the grid of the classic skin.

Hidden or revealed, a classic tile begins where dark grey turns lighter, along its left and its top
side. Where two such edges meet is a tile's corner. A square of corners seeds a lattice, which is
fitted to ever more of them, and the board is the block of that lattice whose tiles have both edges.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from scipy.spatial import KDTree

from sweepbench.screen.vision.tile_grid import MIN_PITCH, MIN_TILES, Mask, TileGrid, border_means

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Edges = tuple[Mask, Mask]  # The pixels that could be a tile's left edge, and its top edge.

_PAD = 4  # An image cut to the board has lost the dark frame, so it gets one back.
_MAX_SEEDS = 8
_FIT_RADII = (1, 2, 3, 5, 8, 12, 18, 27, 40, 60, 100)  # in tiles


def find_grids(image: Image.Image) -> list[TileGrid]:
    """Large, soft tiles have sharp edges only in a smaller copy."""
    found: list[TileGrid] = []
    for shrink in (1, 2, 4):
        if min(image.size) >= shrink * MIN_TILES * MIN_PITCH:
            for grid in _grids(image.reduce(shrink)):
                if not any(_is_duplicate(grid.scaled(shrink), other) for other in found):
                    found.append(grid.scaled(shrink))
    return found


def is_aligned(image: Image.Image, grid: TileGrid) -> bool:
    shrink = max(int(grid.pitch // 20), 1)
    small = grid.scaled(1 / shrink).moved(_PAD, _PAD)
    pitch = np.array([small.pitch, (small.bottom - small.top) / small.rows])
    origin = np.array([small.left, small.top]) + pitch / 32
    edges = _edges(image.reduce(shrink))
    good = _tiles_with_edges(edges, origin, pitch, np.zeros(2, np.intp), np.array(grid[4:]))
    return bool(good.mean() > 0.8) and min(border_means(good)) >= 0.6


def _is_duplicate(grid: TileGrid, other: TileGrid) -> bool:
    x, y = grid.centre(grid.columns // 2, grid.rows // 2)
    inside = other.left < x < other.right and other.top < y < other.bottom
    # In a copy that is too small, two tiles can pass for one.
    is_coarser = grid.columns * grid.rows <= other.columns * other.rows
    return inside and (is_coarser or abs(grid.pitch / other.pitch - 1) < 0.1)


def _edges(image: Image.Image) -> Edges:
    """Where grey turns lighter going right, and going down."""
    luma = np.pad(np.asarray(image.convert("L")), _PAD, constant_values=110).astype(np.int16)
    red, green, blue = np.moveaxis(np.asarray(image), 2, 0)
    spread = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    grey = np.pad(spread < 60, _PAD, constant_values=True) & (luma > 60)

    def rising(luma: NDArray[np.int16], grey: Mask) -> Mask:
        edge = np.zeros_like(grey)
        # Over two pixels for a soft edge, and over one where a digit follows at once.
        for span, rise in ((2, 14), (1, 9)):
            lighter = (luma[:, span:] - luma[:, :-span] > rise) & (luma[:, span:] > 145)
            edge[:, 1 : edge.shape[1] + 1 - span] |= lighter & grey[:, span:] & grey[:, :-span]
        return edge

    return rising(luma, grey), rising(luma.T, grey.T).T


def _corners(edges: Edges) -> Floats:
    """The x and y of each point from which one edge runs down and another right."""
    left, top = edges
    is_corner = np.ones((left.shape[0] - 6, left.shape[1] - 6), np.bool_)
    for step in range(2, 6):
        is_corner &= left[step : step - 6, :-6] & top[:-6, step : step - 6]
    labels, count = ndimage.label(is_corner)
    ys, xs = np.nonzero(is_corner)
    groups = labels[ys, xs] - 1
    sizes = np.bincount(groups, minlength=count)
    return np.stack([np.bincount(groups, v, count) / sizes + 0.5 for v in (xs, ys)], axis=1)


def _seeds(corners: Floats) -> tuple[Floats, Floats]:
    """The corners whose next ones to the right and below are equally far, and that distance."""
    _, near = KDTree(corners).query(corners, k=min(16, len(corners)))
    steps = corners[near] - corners[:, None]
    spacings = []
    for along, sideways in ((steps[..., 0], steps[..., 1]), (steps[..., 1], steps[..., 0])):
        in_line = (along >= MIN_PITCH - 1) & (np.abs(sideways) <= 0.1 * along + 0.5)
        spacings.append(np.where(in_line, along, 1e9).min(axis=1))
    square = (spacings[0] < 1e9) & (np.abs(spacings[0] - spacings[1]) <= 0.1 * spacings[0] + 0.5)
    return corners[square], (spacings[0] + spacings[1])[square] / 2


def _grids(image: Image.Image) -> Iterator[TileGrid]:
    edges = _edges(image)
    corners = _corners(edges)
    if len(corners) < MIN_TILES**2:
        return
    seeds, spacings = _seeds(corners)
    if len(seeds) < MIN_TILES:
        return
    _, near = KDTree(seeds).query(seeds, k=min(24, len(seeds)))
    similar = np.abs(spacings[near] / spacings[:, None] - 1) < 0.12
    similar &= np.abs(seeds[near] - seeds[:, None]).max(axis=2) < 3.5 * spacings[:, None]
    support = similar.sum(axis=1)
    for _ in range(_MAX_SEEDS):
        if support[best := support.argmax()] < MIN_TILES:
            return
        cluster = np.asarray(near)[best][similar[best]]
        spacing = float(spacings[cluster].mean())
        origin, pitch, extent = _fit_lattice(corners, seeds[best], spacing)
        support[cluster] = 0
        if grid := _find_board(edges, origin, pitch, extent):
            low, high = origin + (extent + np.array([[-1], [1]])) * pitch
            support[((seeds > low) & (seeds < high)).all(axis=1)] = 0
            yield grid.moved(-_PAD, -_PAD)


def _fit_lattice(corners: Floats, seed: Floats, spacing: float) -> tuple[Floats, Floats, Ints]:
    """The lattice's origin and pitch, and the lowest and highest nodes that have a corner."""
    origin, pitch = seed.copy(), np.array([spacing, spacing])
    nodes = np.zeros((1, 2), np.intp)
    for radius in _FIT_RADII:
        coordinates = (corners - origin) / pitch
        nearest = np.rint(coordinates).astype(np.intp)
        inliers = ((np.abs(coordinates - nearest) < 0.17) & (np.abs(nearest) <= radius)).all(axis=1)
        occupied = np.zeros((2 * radius + 1,) * 2, np.bool_)
        occupied[radius, radius] = occupied[*(nearest[inliers] + radius).T] = True
        labels, _ = ndimage.label(occupied, np.ones((3, 3)))
        inliers[inliers] = labels[*(nearest[inliers] + radius).T] == labels[radius, radius]
        if not inliers.any() or np.ptp(nearest[inliers], axis=0).min() < 1:
            continue
        nodes = nearest[inliers]
        for axis in (0, 1):
            pitch[axis], origin[axis] = np.polyfit(nodes[:, axis], corners[inliers, axis], 1)
    return origin, pitch, np.array([nodes.min(axis=0), nodes.max(axis=0)])


def _tiles_with_edges(edges: Edges, origin: Floats, pitch: Floats, low: Ints, high: Ints) -> Mask:
    """Which tiles from `low` to `high` have a straight edge along most of their left and top."""

    def along(edge: Mask, starts: Floats, lines: Floats, size: float) -> Mask:
        ys = (starts[:, None] + size * np.linspace(0.1, 0.85, 12)).astype(np.intp)
        xs = (lines[:, None] + size * np.linspace(-0.1, 0.1, 7)).astype(np.intp)
        ys, xs = ys.clip(0, len(edge) - 1), xs.clip(0, edge.shape[1] - 1)
        hits = edge[ys[:, :, None, None], xs]
        # A small digit may wash out the middle of an edge. What lies beside a board misses an end.
        has_ends = (hits[:, :4].sum(axis=1) >= 2) & (hits[:, -3:].sum(axis=1) >= 2)
        threshold = np.interp(size, [11, 20], [0.6, 0.9])
        found: Mask = ((hits.mean(axis=1) > threshold) & has_ends).any(axis=2)
        return found

    xs, ys = (origin[i] + np.arange(low[i], high[i]) * pitch[i] for i in (0, 1))
    return along(edges[0], ys, xs, pitch[0]) & along(edges[1].T, xs, ys, pitch[1]).T


def _find_board(edges: Edges, origin: Floats, pitch: Floats, extent: Ints) -> TileGrid | None:
    if pitch.min() < MIN_PITCH or abs(pitch[0] / pitch[1] - 1) > 0.05:
        return None
    # Only whole tiles count.
    low = np.maximum(extent[0] - 2, np.ceil((_PAD - origin) / pitch - 0.2)).astype(np.intp)
    limit = (np.array(edges[0].shape[::-1]) - _PAD - origin) / pitch
    high = np.minimum(extent[1] + 3, np.floor(limit + 0.2)).astype(np.intp)
    good = _tiles_with_edges(edges, origin, pitch, low, high)
    padded, first = np.pad(good, 1), low.copy()
    while min(good.shape) >= MIN_TILES:
        means = border_means(good)
        if means[worst := int(np.argmin(means))] >= 0.55:
            break
        good = (good[:, 1:], good[1:], good[:, :-1], good[:-1])[worst]
        if worst < 2:
            low[worst] += 1
    if min(good.shape) < MIN_TILES or good.mean() < 0.8:
        return None
    # A part must never pass for the whole board, so no tiles may lie around the block.
    (x, y), (rows, columns) = low - first, good.shape
    ring = padded[y : y + rows + 2, x : x + columns + 2]
    if max(side[1:-1].mean() for side in (ring[0], ring[-1], ring[:, 0], ring[:, -1])) > 0.3:
        return None
    # The edge is at the very start of a hidden tile, and a sixteenth into a revealed one.
    left, top = (origin + (low - 1 / 32) * pitch).tolist()
    right, bottom = left + columns * pitch.item(0), top + rows * pitch.item(1)
    return TileGrid(left, top, right, bottom, columns, rows)
