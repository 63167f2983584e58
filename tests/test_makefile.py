import shutil
import subprocess
import sys

import pytest

from support import ROOT, write


@pytest.fixture
def make(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    return lambda *words: subprocess.run(
        ["make", *words], cwd=tmp_path, capture_output=True, text=True
    )


def old_python(path):
    """Our own interpreter, giving its version as 3.9."""
    script = f"""
        #!{sys.executable}
        import sys
        sys.version_info = (3, 9, 2)
        print("Python 3.9.2") if sys.argv[1] == "--version" else exec(sys.argv[2])
    """
    write(path, script).chmod(0o755)
    return path


@pytest.mark.parametrize("has_stale_environment", [False, True])
def test_too_old_a_python_is_refused_and_leaves_no_environment(
    tmp_path, make, has_stale_environment
):
    if has_stale_environment:
        for name in ("bin/python", "bin/pip", "pyvenv.cfg", ".installed"):
            old_python(tmp_path / ".venv" / name)
    done = make("demo", f"PYTHON={old_python(tmp_path / 'old')}")
    assert done.returncode
    assert "needs Python 3.11 or later" in done.stderr and "is Python 3.9.2" in done.stderr
    assert not (tmp_path / ".venv").exists()
