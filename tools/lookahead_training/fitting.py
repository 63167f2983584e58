"""Fit the two networks by gradient descent. The layers mirror search/networks.py."""

import numpy as np
from numpy.lib.recfunctions import repack_fields
from scipy.special import expit

from lookahead_training import compiled
from lookahead_training.examples import Array, Guesses, Indices, Positions, Steps, gather
from sweepbench.games.minesweeper.search import workspace as rows
from sweepbench.games.minesweeper.search.networks import SUM_SCALE
from sweepbench.games.minesweeper.search.simd import pool
from sweepbench.games.minesweeper.search.workspace import LANES

BATCH = 256
TRACE = 0.7  # how much of a target comes from further on than the next position
POLICY_TEMPERATURE = 0.01  # A guess that is worth 1% less is e times less likely to be wanted.
DECAY = 0.01


def random_weights(rng: np.random.Generator) -> Array:
    weights = rng.normal(0, 0.2, (rows.WEIGHT_ROWS, LANES)).astype(np.float32)
    weights[rows.HEAD_1 : rows.HEAD_2] /= 2
    weights[rows.VALUE_OUT : rows.POLICY_1] /= 10
    return weights


class Network:
    """Forward and backward passes over one array of weights, and Adam's updates to it."""

    def __init__(self, weights: Array) -> None:
        self.weights = weights
        self.gradient, self.mean, self.mean_square = (np.zeros_like(weights) for _ in range(3))
        self.updates = 0
        self.tape: list[tuple[int, Array, Array]] = []

    def layers(self, inputs: Array, *first_rows: int) -> Array:
        for row in first_rows:
            out = inputs @ self.weights[row + 1 : row + 1 + inputs.shape[1]]
            _shift_and_rectify(out, self.weights[row])
            self.tape.append((row, inputs, out))
            inputs = out
        return inputs

    def back_through_layers(self, slope: Array, count: int) -> Array:
        for _ in range(count):
            row, inputs, out = self.tape.pop()
            own = slice(row + 1, row + 1 + inputs.shape[1])
            _gate(slope, out, self.gradient[row])
            self.gradient[own] = inputs.T @ slope
            if self.tape:
                slope = slope @ self.weights[own].T
        return slope

    def output(self, hidden: Array, row: int) -> Array:
        return np.asarray(hidden @ self.weights[row + 1] + self.weights[row, 0])

    def back_through_output(self, slope: Array, row: int) -> Array:
        self.gradient[row, 0], self.gradient[row + 1] = slope.sum(), slope @ self.tape[-1][2]
        return np.outer(slope, self.weights[row + 1])

    def update(self, rate: float, part: slice) -> None:
        self.updates += 1
        self.mean += 0.1 * (self.gradient - self.mean)
        self.mean_square += max(0.002, 1 / self.updates) * (self.gradient**2 - self.mean_square)
        step = self.mean / (np.sqrt(self.mean_square) + 1e-6) + DECAY * self.weights
        self.weights[part] -= rate * step[part]
        self.gradient.fill(0)
        # Unused weights decay towards the subnormal floats, which are very slow to work with.
        for array in (self.weights, self.mean, self.mean_square):
            array[np.abs(array) < 1e-15] = 0

    def values(self, data: Positions, chosen: Indices, targets: Array | None = None) -> Array:
        """The value of some positions. With targets, also find the gradient of the error."""
        self.tape.clear()
        cells, bounds = gather(data.cells, data.starts, chosen)
        hidden = self.layers(cells, rows.CELL_1, rows.CELL_2)
        pooled = _pool(hidden, bounds)
        head = self.layers(np.hstack([pooled, data.boards[chosen]]), rows.HEAD_1, rows.HEAD_2)
        values: Array = data.upper_bounds[chosen] * expit(self.output(head, rows.VALUE_OUT))
        if targets is not None:
            slope = self.back_through_output(values - targets[chosen], rows.VALUE_OUT)
            slope = self.back_through_layers(slope, 2)
            self.back_through_layers(_back_through_pool(slope, hidden, pooled, bounds), 2)
        return values


def links(steps: Steps) -> Steps:
    """What `fit_value` needs of the steps, without their bulky grids."""
    return np.asarray(repack_fields(steps[["gain", "goes_on", "is_stuck"]]))


def fit_value(
    net: Network,
    rounds: list[tuple[Positions, Steps]],
    passes: int,
    rate: float,
    rng: np.random.Generator,
) -> float:
    """TD(λ), at a learning rate that falls to zero. Returns the last mean squared error."""
    rates = np.linspace(rate, 0, passes * len(rounds) + 1)
    for (data, steps), start, end in zip(rounds * passes, rates[:-1], rates[1:], strict=True):
        playing = np.flatnonzero(data.upper_bounds)
        values = np.zeros(len(steps), np.float32)
        for chosen in np.array_split(playing, len(playing) // BATCH):
            values[chosen] = net.values(data, chosen)
        targets = _returns(steps, values)
        batches = np.array_split(rng.permutation(playing), len(playing) // BATCH)
        for now, chosen in zip(np.linspace(start, end, len(batches)), batches, strict=True):
            values[chosen] = net.values(data, chosen, targets)
            net.update(float(now), slice(0, rows.POLICY_1))
    return float(np.mean((values - targets)[playing] ** 2))


def fit_policy(net: Network, data: Guesses, passes: int, rng: np.random.Generator) -> None:
    """Make the softmax of the scores match that of the searched values."""
    count = len(data.starts) - 1
    wanted = _softmax(np.log(data.values + 1e-9) / POLICY_TEMPERATURE, data.starts)
    for rate in np.linspace(0.005, 0.0002, passes):
        for chosen in np.array_split(rng.permutation(count), count // 64):
            cells, bounds = gather(data.cells, data.starts, chosen)
            offsets = np.repeat(data.starts[chosen] - bounds[:-1], np.diff(bounds))
            hidden = net.layers(cells, rows.POLICY_1, rows.POLICY_2)
            found = _softmax(net.output(hidden, rows.POLICY_OUT), bounds)
            slope = found - wanted[offsets + np.arange(len(cells))]
            net.back_through_layers(net.back_through_output(slope, rows.POLICY_OUT), 2)
            net.update(float(rate), slice(rows.POLICY_1, None))


def _softmax(scores: Array, bounds: Indices) -> Array:
    sizes = np.diff(bounds)
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, bounds[:-1]), sizes))
    return np.asarray(odds / np.repeat(np.add.reduceat(odds, bounds[:-1]), sizes), np.float32)


@compiled
def _returns(steps: Steps, values: Array) -> Array:
    targets = np.empty(steps.size, np.float32)
    onward = 0.0
    for i in range(steps.size - 1, -1, -1):
        step = steps[i]
        targets[i] = step["gain"] + step["goes_on"] * onward
        # A search has already improved on the network's value of a stuck position.
        trace = 1.0 if step["is_stuck"] or not step["goes_on"] else TRACE
        onward = trace * targets[i] + (1 - trace) * values[i]
    return targets


@compiled
def _shift_and_rectify(out: Array, bias: Array) -> None:
    for i in range(out.shape[0]):
        for k in range(out.shape[1]):
            out[i, k] = max(out[i, k] + bias[k], np.float32(0))


@compiled
def _gate(slope: Array, out: Array, bias_gradient: Array) -> None:
    for i in range(out.shape[0]):
        for k in range(out.shape[1]):
            slope[i, k] *= np.float32(out[i, k] > 0)
            bias_gradient[k] += slope[i, k]


@compiled
def _pool(hidden: Array, bounds: Indices) -> Array:
    pooled = np.zeros((bounds.size - 1, 2 * LANES), np.float32)
    for i in range(bounds.size - 1):
        for cell in range(bounds[i], bounds[i + 1]):
            pool(pooled[i], hidden[cell])
        for k in range(LANES):
            pooled[i, k] *= SUM_SCALE
    return pooled


@compiled
def _back_through_pool(slope: Array, hidden: Array, pooled: Array, bounds: Indices) -> Array:
    out = np.empty_like(hidden)
    for i in range(bounds.size - 1):
        of_sum, of_max, peak = slope[i, :LANES], slope[i, LANES:].copy(), pooled[i, LANES:]
        for cell in range(bounds[i], bounds[i + 1]):
            row, own = out[cell], hidden[cell]
            for k in range(own.size):
                share = of_max[k] * np.float32(own[k] == peak[k])
                of_max[k] -= share  # Of equal cells, only the first is the maximum.
                row[k] = np.float32(SUM_SCALE) * of_sum[k] + share
    return out
