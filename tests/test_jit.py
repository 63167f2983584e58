import subprocess
import sys

import numba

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


def test_a_callee_is_compiled_once_whatever_literals_it_is_given():
    @kernel
    def double(number):
        return 2 * number

    assert numba.njit(lambda: double(1) + double(2))() == 6
    assert double.signatures == [(numba.int64,)]
