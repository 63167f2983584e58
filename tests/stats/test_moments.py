import pytest

from sweepbench.stats.moments import Moments


@pytest.mark.parametrize(
    ("values", "interval", "p_value"),
    [([8], None, 1), ([0, 0, 0], (0, 0), 1), ([4, 4, 4], (4, 4), 0.25)],
)
def test_values_without_spread_prove_no_more_than_their_signs_do(values, interval, p_value):
    moments = Moments()
    for value in values:
        moments.add(value)
    assert (moments.interval(), moments.p_value()) == (interval, p_value)
