import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from sweepbench.errors import SolverError
from sweepbench.solvers.build import cache


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SWEEPBENCH_CACHE", str(tmp_path))


def compiler(script):
    return lambda folder: cache.run_compiler([sys.executable, "-c", script], folder, {}, "it", {})


def test_builders_that_race_share_one_build(tmp_path):
    make = compiler("open('../../count', 'a').write('x')")
    with ThreadPoolExecutor(6) as pool:
        folders = set(pool.map(lambda _: cache.cached_build("t", {"a": "1"}, [], make), range(6)))
    assert folders == set((tmp_path / "builds").iterdir())
    assert (tmp_path / "count").read_text() == "x"


def test_another_source_or_compiler_gets_another_build():
    inputs = [({"a": "1"}, [17]), ({"a": "2"}, [17]), ({"a": "1"}, [21])]
    folders = [cache.cached_build("t", *each, lambda folder: None) for each in inputs]
    assert len(set(folders)) == 3
    assert [(folder / "a").read_text() for folder in folders] == ["1", "2", "1"]


def test_a_failed_build_is_not_kept_and_a_long_complaint_is_cut(tmp_path):
    with pytest.raises(SolverError, match=r"(?s)it does not compile:\nbad\n.*and 60 more lines$"):
        cache.cached_build("t", {"a": "1"}, [], compiler("print('bad\\n' * 100); exit(1)"))
    assert not any(path.is_dir() for path in (tmp_path / "builds").iterdir())


def test_a_compiler_that_hangs_is_stopped(monkeypatch):
    monkeypatch.setattr(cache, "COMPILE_SECONDS", 0.1)
    with pytest.raises(SolverError, match=r"took more than 0\.1 s"):
        cache.cached_build("t", {"a": "1"}, [], compiler("import signal; signal.pause()"))


def test_a_cache_that_cannot_be_written_names_the_fix(tmp_path):
    (tmp_path / "builds").touch()
    with pytest.raises(SolverError, match="SWEEPBENCH_CACHE"):
        cache.cached_build("t", {"a": "1"}, [], lambda folder: None)
