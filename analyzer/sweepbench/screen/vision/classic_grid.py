"""Finds the grid of the classic skin.

Hidden or revealed, a classic tile begins where dark grey turns lighter, along its left and its top
side. Where two such edges meet is a tile's corner. A square of corners seeds a lattice, which is
fitted to ever more of them, and the board is the block of that lattice whose tiles have both edges.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps
from scipy import ndimage
from scipy.spatial import KDTree

from sweepbench.screen.vision.tile_grid import MIN_PITCH, MIN_TILES, Mask, TileGrid, border_means

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Levels = NDArray[np.int16]
Edges = tuple[Mask, Mask]  # The pixels that could be a tile's left edge, and its top edge.

_PAD = 4  # An image cut to the board has lost the dark frame, so it gets one back.
_MAX_SEEDS = 8
_MIN_RISE = 4  # in brightness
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
    origin = np.array([small.left, small.top])
    luma = _bands(image.reduce(shrink))[0]
    good = _tiles_with_edges(luma, origin, pitch, np.zeros(2, np.intp), np.array(grid[4:]))
    return bool(good.mean() > 0.8) and min(border_means(good)) >= 0.6


def _is_duplicate(grid: TileGrid, other: TileGrid) -> bool:
    x, y = grid.centre(grid.columns // 2, grid.rows // 2)
    inside = other.left < x < other.right and other.top < y < other.bottom
    # In a copy that is too small, two tiles can pass for one.
    is_coarser = grid.columns * grid.rows <= other.columns * other.rows
    return inside and (is_coarser or abs(grid.pitch / other.pitch - 1) < 0.1)


def _bands(image: Image.Image) -> list[Levels]:
    """The brightness, the blueness and the redness of the padded image."""
    padded = ImageOps.expand(image, _PAD, (110, 110, 110)).convert("YCbCr")
    return [np.asarray(band).astype(np.int16) for band in padded.split()]


def _edges(luma: Levels, blue: Levels, red: Levels) -> Edges:
    """Where grey turns lighter going right, and going down. A tint leaves the step itself grey."""
    grey = (np.abs(blue - 128) + np.abs(red - 128)) < 36

    def rising(luma: Levels, blue: Levels, red: Levels, grey: Mask) -> Mask:
        edge = np.zeros_like(grey)
        # Over two pixels for a soft edge, and over one where a digit follows at once.
        for span, rise in ((2, 12), (1, 8)):
            before, after = np.s_[:, :-span], np.s_[:, span:]
            step = luma[after] - luma[before]
            hue_step = np.abs(blue[after] - blue[before]) + np.abs(red[after] - red[before])
            is_grey = (grey[before] & grey[after]) | (3 * hue_step < step)
            is_shadow = (3 * luma[before] > luma[after]) & (luma[after] > 80)  # Ink is darker.
            edge[:, 1 : edge.shape[1] + 1 - span] |= (step > rise) & is_grey & is_shadow
        return edge

    return rising(luma, blue, red, grey), rising(luma.T, blue.T, red.T, grey.T).T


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
    luma, blue, red = _bands(image)
    corners = _corners(_edges(luma, blue, red))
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
        origin, pitch = _refit(luma, origin, pitch, extent)
        if grid := _find_board(luma, origin, pitch, extent):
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


def _refit(luma: Levels, origin: Floats, pitch: Floats, extent: Ints) -> tuple[Floats, Floats]:
    """The lattice again, to a fraction of a pixel, from the edges of the tiles in `extent`."""
    origin, pitch = origin.copy(), pitch.copy()
    for axis, levels in enumerate((luma, luma.T)):
        nodes, others = (np.arange(extent[0, i], extent[1, i] + 1) for i in (axis, 1 - axis))
        if len(nodes) < MIN_TILES:
            continue
        ys = origin[1 - axis] + pitch[1 - axis] * (others[:, None] + np.linspace(0.13, 0.87, 7))
        offsets = np.arange(-3, 30) / 32
        xs = origin[axis] + pitch[axis] * (nodes[:, None] + offsets)
        across = np.sort(_sample(levels, ys, xs), axis=1)[:, -2]  # Light, to leave out the ink.
        rises = np.diff(across[..., :9]).clip(0) ** 2
        edges = rises @ (offsets[:8] + 1 / 64) / (rises.sum(axis=2) + 1e-6)
        # The edge is at the very start of a hidden tile, and a sixteenth into a revealed one.
        is_raised = across[..., 4:8].mean(axis=2) > across[..., -2:].mean(axis=2) + 20
        shifts = np.median(edges - ~is_raised / 16, axis=0)
        slope, shift = np.polyfit(nodes, shifts, 1)
        origin[axis], pitch[axis] = origin[axis] + shift * pitch[axis], pitch[axis] * (1 + slope)
    return origin, pitch


def _sample(luma: Levels, ys: Floats, xs: Floats) -> Floats:
    """By the two axes of `ys`, then the two of `xs`."""
    points = np.broadcast_arrays(ys[:, :, None, None] - 0.5, xs - 0.5)
    return ndimage.map_coordinates(luma, points, np.float64, order=1, mode="nearest")


def _tiles_with_edges(luma: Levels, origin: Floats, pitch: Floats, low: Ints, high: Ints) -> Mask:
    """Which tiles from `low` to `high` turn lighter at both ends of their left and top sides."""

    def rise(luma: Levels, starts: Floats, lines: Floats, size: float) -> Floats:
        ys = starts[:, None] + size * np.array([[0.1, 0.14, 0.18], [0.78, 0.82, 0.86]]).ravel()
        xs = lines[:, None] + max(size / 16, 0.6) * np.arange(-2, 4)
        ends = _sample(luma, ys, xs).reshape(len(starts), 2, 3, len(lines), -1).mean(axis=2)
        steps = ends[..., 2:] - ends[..., :-2]
        # A digit may blur the middle of an edge away. What lies beside a board misses an end.
        weakest: Floats = steps.min(axis=1).max(axis=2)
        return weakest

    xs, ys = (origin[i] + np.arange(low[i], high[i]) * pitch[i] for i in (0, 1))
    if not (len(xs) and len(ys)):
        return np.zeros((0, 0), np.bool_)
    rises = np.minimum(rise(luma, ys, xs, pitch[0]), rise(luma.T, xs, ys, pitch[1]).T)
    return rises > _MIN_RISE


def _find_board(luma: Levels, origin: Floats, pitch: Floats, extent: Ints) -> TileGrid | None:
    if pitch.min() < MIN_PITCH or abs(pitch[0] / pitch[1] - 1) > 0.05:
        return None
    # Only whole tiles count.
    low = np.maximum(extent[0] - 2, np.ceil((_PAD - origin) / pitch - 0.2)).astype(np.intp)
    limit = (np.array(luma.shape[::-1]) - _PAD - origin) / pitch
    high = np.minimum(extent[1] + 3, np.floor(limit + 0.2)).astype(np.intp)
    good = _tiles_with_edges(luma, origin, pitch, low, high)
    padded, first = np.pad(good, 1), low.copy()
    while min(good.shape) >= MIN_TILES:
        # Print beside a frame can pass for a line of tiles, but the frame cannot.
        means = np.minimum(border_means(good), np.add(border_means(good[1:-1, 1:-1]), 0.3))
        if means[worst := int(np.argmin(means))] >= 0.55:
            break
        good = (good[:, 1:], good[1:], good[:, :-1], good[:-1])[worst]
        if worst < 2:
            low[worst] += 1
    if min(good.shape) < MIN_TILES or good.mean() < 0.7:
        return None
    # A part must never pass for the whole board, so no tiles may lie around the block.
    (x, y), (rows, columns) = low - first, good.shape
    ring = padded[y : y + rows + 2, x : x + columns + 2]
    if max(side[1:-1].mean() for side in (ring[0], ring[-1], ring[:, 0], ring[:, -1])) > 0.22:
        return None
    for _ in range(3):  # A soft edge is wider than what one fit looks at.
        origin, pitch = _refit(luma, origin, pitch, np.array([low, low + good.shape[::-1] - 1]))
    left, top = (origin + low * pitch).tolist()
    right, bottom = left + columns * pitch.item(0), top + rows * pitch.item(1)
    return TileGrid(left, top, right, bottom, columns, rows)
