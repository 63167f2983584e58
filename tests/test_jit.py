import os
import subprocess
import sys

import numba
import pytest

from sweepbench.jit import kernel

HEADER = "from sweepbench.jit import kernel\n"
CALLER = """from callee import base
from constants import BONUS
import unrelated
@kernel
def total():
    return base() + BONUS
print(total(), "cached" if total.stats.cache_hits else "compiled")
"""


def test_the_cache_is_dropped_when_and_only_when_something_that_a_kernel_uses_changes(tmp_path):
    def run(**files):
        for name, text in files.items():
            (tmp_path / f"{name}.py").write_text(HEADER + text)
        command = [sys.executable, "-B", "caller.py"]
        return subprocess.check_output(command, cwd=tmp_path, text=True).strip()

    def returning(number):
        return f"@kernel\ndef base():\n    return {number}\n"

    first = run(caller=CALLER, callee=returning(1), constants="BONUS = 10", unrelated=returning(0))
    assert first == "11 compiled"
    assert run(unrelated=returning(5)) == "11 cached"
    assert run(callee=returning(2)) == "12 compiled"
    assert run(constants="BONUS = 20") == "22 compiled"


def twice():
    """A new kernel each time, which has to load its code or compile it."""

    @kernel
    def doubled(number):
        return 2 * number

    return doubled


DAMAGE = {
    "empty": lambda data: b"",
    "cut off": lambda data: data[: len(data) // 2],
    "garbage": lambda data: data[::-1],
    "zeros inside": lambda data: data[: len(data) // 2] + bytes(64) + data[len(data) // 2 + 64 :],
}


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_file_is_compiled_again_once(tmp_path, monkeypatch, suffix, damage):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    twice()(1)
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    for is_cached in (False, True):
        doubled = twice()
        assert doubled(4) == 8
        assert bool(doubled.stats.cache_hits) == is_cached


def test_the_code_of_another_signature_is_not_loaded(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert [*map(twice(), (1, 1.5))] == [2, 3]
    for_integers, for_floats = sorted(tmp_path.rglob("*.nbc"))
    for_integers.replace(for_floats)
    assert twice()(1.25) == 2.5


def test_a_read_only_install_and_home_compile_into_our_own_cache(tmp_path):
    (tmp_path / "__pycache__").touch()  # Not even root can make a folder where a file is.
    (tmp_path / "one.py").write_text(HEADER + "@kernel\ndef one():\n    return 1\nprint(one())")
    nowhere = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), os.devnull)
    env = os.environ | nowhere | {"SWEEPBENCH_CACHE": str(tmp_path / "cache")}
    assert subprocess.check_output([sys.executable, "one.py"], cwd=tmp_path, env=env) == b"1\n"
    assert list((tmp_path / "cache").rglob("*.nbc"))


def test_a_callee_is_compiled_once_whatever_literals_it_is_given():
    @kernel
    def double(number):
        return 2 * number

    assert numba.njit(lambda: double(1) + double(2))() == 6
    assert double.signatures == [(numba.int64,)]
