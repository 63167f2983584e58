import os
import tempfile

import pytest

from support import sweepbench
from sweepbench.errors import InputError
from sweepbench.paths import cache_dir


@pytest.fixture(autouse=True)
def no_home(tmp_path, monkeypatch):
    """Not even root can make a folder in this home."""
    for name in ("SWEEPBENCH_CACHE", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "MPLCONFIGDIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", os.devnull)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)


def test_with_a_read_only_home_the_cache_is_one_private_temporary_folder(tmp_path):
    folder = cache_dir()
    assert (folder.parent, folder.stat().st_mode & 0o777) == (tmp_path, 0o700)
    assert cache_dir() == folder


def test_a_link_in_place_of_the_temporary_cache_is_refused(tmp_path):
    folder = cache_dir()
    folder.rmdir()
    folder.symlink_to(tmp_path)
    with pytest.raises(InputError, match=r"not yours.*SWEEPBENCH_CACHE"):
        cache_dir()


def test_with_a_read_only_home_a_run_plays_and_its_page_is_made_with_no_complaint(tmp_path):
    sweepbench("run", "pairs", "--board", "5x5/3", "-n", 2, "--no-grade", cwd=tmp_path)
    said = sweepbench("report", "--html", "page.html", cwd=tmp_path).stderr
    assert "MPLCONFIGDIR" not in said and "<svg" in (tmp_path / "page.html").read_text()
