import shlex

import pytest

from sweepbench.cli.run import command as run_command
from sweepbench.config import DEFAULTS, FIELDS, RunConfig
from sweepbench.errors import InputError


def parsed(words):
    given = run_command.make_context("run", ["pairs", *words]).params
    return RunConfig.from_options(
        **{k: v for k, v in given.items() if k in {*FIELDS, "first_click"}}
    )


def test_the_flags_have_the_defaults_of_the_config():
    assert parsed([]) == DEFAULTS


@pytest.mark.parametrize(
    "line",
    [
        "--board expert --board 5x5/3 --first-click opening",
        "--game 2048 --games 7 --seed 3 --no-grade --no-notes",
        "--move-timeout 0.5 --fresh --keep-going --boards-from 'my boards'",
    ],
)
def test_a_config_is_written_as_flags_that_give_it_back(line):
    config = parsed(shlex.split(line))
    assert config != DEFAULTS
    assert parsed(config.flags(*sorted(FIELDS))) == config


@pytest.mark.parametrize(
    ("name", "value"),
    [("games", 0), ("seed", -1), ("jobs", 2000), ("move_timeout", float("nan"))],
)
def test_a_value_out_of_range_is_refused_by_the_name_of_its_flag(name, value):
    with pytest.raises(InputError, match=f"--{name.replace('_', '-')} is .* out of range"):
        RunConfig(**{name: value})
