from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sweepbench.errors import InputError
from sweepbench.solvers.spec import parse_spec
from sweepbench.workflows.tune.parameters import parse_parameters

QUICK = settings(derandomize=True, max_examples=200, database=None)


def ends(text):
    (parameter,) = parse_parameters([text])
    return parameter.value(0), parameter.value(parameter.size - 1), parameter.size


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x=1..5", ("1", "5", 5)),
        ("x=-2..2", ("-2", "2", 5)),
        ("x=1e2..1e3", ("100", "1000", 901)),
        ("x=0..1.0", ("0.000", "1.000", 1001)),
        ("x=1e-4..1e-3", ("0.0001000", "0.0010000", 9001)),
        ("x=0.0..5000.0", ("0.0", "5000.0", 50001)),
        ("x = a, b ,c", ("a", "c", 3)),
        ("model=../a.json,../b.json", ("../a.json", "../b.json", 2)),
    ],
)
def test_a_parameter_has_the_values_that_it_reads_as(text, expected):
    assert ends(text) == expected


@pytest.mark.parametrize(
    ("texts", "fix"),
    [
        ([], "Name an option to tune"),
        (["x=5..1"], "Write x=1..5"),
        *[([text], "needs a name and values") for text in ("x", "x=", "=1..2", "a b=1..2")],
        *[
            ([f"x={values}"], "NAME=LOW..HIGH")
            for values in ("1-5", "1..", "..5", "a..b", "1..2..3", "0...5", "nan..inf", "1..5,7")
        ],
        (["x=1,,2"], "each value once"),
        (["x=1,1"], "each value once"),
        (["x=1,y=2"], "a --param of its own"),
        (["x=1..2", "x=a,b"], "given twice"),
        (["x=0..1e40"], "15 digits"),
        (["name=a,b"], "Rename the option"),
    ],
)
def test_a_bad_parameter_is_refused_with_the_fix(texts, fix):
    with pytest.raises(InputError, match=fix):
        parse_parameters(texts)


@QUICK
@given(st.text("0123456789.,-+e= a", max_size=12), st.data())
def test_any_text_is_refused_or_has_values_that_lead_back_to_their_index(text, data):
    try:
        (parameter,) = parse_parameters([f"x={text}"])
    except InputError:
        return
    index = data.draw(st.integers(0, parameter.size - 1))
    assert parameter.index(parameter.value(index)) == index


@QUICK
@given(st.lists(st.decimals(-999, 999, places=4), min_size=2, max_size=2).map(sorted))
def test_a_range_runs_from_one_bound_to_the_other(bounds):
    first, last, _ = ends("x={:f}..{:f}".format(*bounds))
    assert [Decimal(first), Decimal(last)] == bounds


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("pairs", "pairs,x=2"),
        ("js:pairs, y=a,b,x=1,name=mine", "js:pairs,y=a,b,x=2,name=mine"),
        ("cmd:sh -c 'a:b,x=1'", "cmd,x=2:sh -c 'a:b,x=1'"),
        ("cmd,x=1,y=3:sh", "cmd,x=2,y=3:sh"),
    ],
)
def test_values_go_into_a_spec_in_place_of_those_that_it_had(text, expected):
    assert parse_spec(text, "minesweeper", Path.cwd()).with_options({"x": "2"}) == expected
