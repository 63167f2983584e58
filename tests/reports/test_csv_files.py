import codecs
import subprocess

import pytest

from support import COMMAND, sweepbench


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    for name in ("José", "Joe"):
        flags = ("--board", "5x5/3", "-n", 2, "--no-grade", "--out", name)
        sweepbench("run", f"pairs,name={name}", *flags, cwd=folder)
    return folder


@pytest.mark.parametrize("command", [("report", "--csv"), ("export", "--format", "csv")])
def test_csv_gets_a_byte_order_mark_only_at_the_start_of_a_file_with_accents(
    folder, tmp_path, command
):
    def appended(run):
        with (tmp_path / run).open("ab") as file:
            subprocess.run([*COMMAND, *command, run], cwd=folder, stdout=file, check=True)
        return (tmp_path / run).read_bytes()

    piped = subprocess.check_output([*COMMAND, *command, "José"], cwd=folder)
    assert piped.startswith(b"solver,") and "José".encode() in piped
    assert appended("José") == codecs.BOM_UTF8 + piped
    assert appended("José") == codecs.BOM_UTF8 + piped + piped
    assert appended("Joe").startswith(b"solver,")
