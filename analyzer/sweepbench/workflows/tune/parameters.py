"""Reads `--param`: an option's name, and the values that it may take."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from sweepbench.errors import InputError
from sweepbench.text import one_line

MAX_DIGITS = 15  # Optuna computes in doubles, which hold this many.
_MIN_STEPS = 1000  # In a range that is not of whole numbers.
_NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?"
_RANGE = re.compile(rf"({_NUMBER})\s*\.\.(?!\.)\s*({_NUMBER})")
_FORMS = "Write NAME=LOW..HIGH or NAME=A,B,C, as in depth=1..5, weight=0.0..1.0 or mode=fast,deep."


@dataclass(frozen=True)
class Range:
    """The numbers from low to high, counted in steps of the last decimal."""

    name: str
    low: int
    size: int
    decimals: int

    def value(self, index: int) -> str:
        return f"{Decimal(self.low + index).scaleb(-self.decimals):f}"

    def index(self, value: str) -> int:
        return int(Decimal(value).scaleb(self.decimals)) - self.low


@dataclass(frozen=True)
class Choices:
    name: str
    values: tuple[str, ...]

    @property
    def size(self) -> int:
        return len(self.values)

    def value(self, index: int) -> str:
        return self.values[index]

    def index(self, value: str) -> int:
        return self.values.index(value)


Parameter = Range | Choices


def parse_parameters(texts: Sequence[str]) -> list[Parameter]:
    """Raises InputError."""
    if not texts:
        raise InputError(f"Name an option to tune with --param. {_FORMS}")
    parameters: dict[str, Parameter] = {}
    for text in texts:
        parameter = _parse(text)
        if parameter.name in parameters:
            raise InputError(f"--param {parameter.name} is given twice. Keep one.")
        parameters[parameter.name] = parameter
    return list(parameters.values())


def _parse(text: str) -> Parameter:
    flag = f"--param {one_line(text, 80)}"
    name, _, rest = (part.strip() for part in text.partition("="))
    if not re.fullmatch(r"[\w.-]+", name) or not rest:
        raise InputError(f"{flag} needs a name and values. {_FORMS}")
    if name in ("name", "api"):
        raise InputError(f"{flag}: sweepbench keeps {name}= for itself. Rename the option.")
    if bounds := _RANGE.fullmatch(rest):
        return _range(flag, name, bounds[1], bounds[2])
    values = tuple(value.strip() for value in rest.split(","))
    if len(values) == 1:
        raise InputError(f"{flag} is neither a range of numbers nor a list. {_FORMS}")
    if "=" in rest:
        raise InputError(f"{flag} has a second =. Give each option a --param of its own.")
    if any(re.match(rf"{_NUMBER}\s*\.\.", value) for value in values):
        raise InputError(f"{flag} mixes a range with a list. {_FORMS}")
    if "" in values or len(set(values)) < len(values):
        raise InputError(f"{flag} has an empty or repeated value. List each value once.")
    return Choices(name, values)


def _range(flag: str, name: str, low_text: str, high_text: str) -> Range:
    low, high = Decimal(low_text), Decimal(high_text)
    if low > high:
        raise InputError(f"{flag} has the higher bound first. Write {name}={high_text}..{low_text}")
    typed_decimals = (-int(bound.as_tuple().exponent) for bound in (low, high))
    decimals = max(*typed_decimals, int("." in low_text + high_text))
    while decimals and 0 < (high - low).scaleb(decimals) < _MIN_STEPS:
        decimals += 1
    first, last = (int(bound.scaleb(decimals)) for bound in (low, high))
    if max(abs(first), abs(last)) >= 10**MAX_DIGITS:
        raise InputError(
            f"{flag} has values of more than {MAX_DIGITS} digits. Use shorter bounds, or a list."
        )
    return Range(name, first, last - first + 1, decimals)
