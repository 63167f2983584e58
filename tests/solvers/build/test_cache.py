import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from sweepbench.errors import SolverError
from sweepbench.solvers.build import cache


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SWEEPBENCH_CACHE", str(tmp_path))


def build(script="", text="1", version="17"):
    command = [sys.executable, "-c", script]
    return cache.cached_build("Python", {"a": text}, command, version, {}, {"copy": Path("it")})


def test_builders_that_race_share_one_build(tmp_path):
    script = "open('../../count', 'a').write('x')"
    with ThreadPoolExecutor(6) as pool:
        folders = set(pool.map(build, [script] * 6))
    assert folders == set((tmp_path / "builds").iterdir())
    assert (tmp_path / "count").read_text() == "x"


def test_another_source_or_compiler_gets_another_build():
    folders = [build(), build(text="2"), build(version="21"), build("pass")]
    assert len(set(folders)) == 4
    assert [(folder / "a").read_text() for folder in folders] == ["1", "2", "1", "1"]


def test_a_failed_build_is_not_kept_and_a_long_complaint_is_cut(tmp_path):
    with pytest.raises(SolverError, match=r"(?s)it does not compile:\nbad\n.*and 60 more lines$"):
        build("print('bad\\n' * 100); exit(1)")
    assert not any(path.is_dir() for path in (tmp_path / "builds").iterdir())


def test_a_compiler_that_hangs_is_stopped(monkeypatch):
    monkeypatch.setattr(cache, "COMPILE_SECONDS", 0.1)
    with pytest.raises(SolverError, match=r"took more than 0\.1 s"):
        build("import signal; signal.pause()")


def test_a_cache_that_cannot_be_written_names_the_fix(tmp_path):
    (tmp_path / "builds").touch()
    with pytest.raises(SolverError, match="SWEEPBENCH_CACHE"):
        build()
