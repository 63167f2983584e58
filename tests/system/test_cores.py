import pytest

from support.adapters import write
from sweepbench.system import cores

V1 = "3:memory:/other\n2:cpu,cpuacct:/docker/a\n0::/"


@pytest.mark.parametrize(
    ("own", "files", "expected"),
    [
        ("0::/", {"cpu.max": "250000 100000\n"}, 3),
        ("0::/", {"cpu.max": "max 100000\n"}, 64),
        ("0::/a/b", {"a/cpu.max": "50000 100000", "a/b/cpu.max": "400000 100000"}, 1),
        (V1, {"cpu,cpuacct/cpu.cfs_quota_us": "4000", "cpu,cpuacct/cpu.cfs_period_us": "1000"}, 4),
        (V1, {"cpu,cpuacct/cpu.cfs_quota_us": "-1", "cpu,cpuacct/cpu.cfs_period_us": "1000"}, 64),
    ],
)
def test_the_cores_follow_a_containers_quota(own, files, expected, tmp_path, monkeypatch):
    monkeypatch.setattr(cores, "_OWN_GROUPS", write(tmp_path, {"own": own} | files))
    monkeypatch.setattr(cores, "_GROUPS", tmp_path)
    monkeypatch.setattr(cores, "allowed_cores", lambda: set(range(64)))
    assert cores.core_count() == expected
