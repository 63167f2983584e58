import socket

import pytest

from support import sweepbench
from support.adapters import build, exchange, start, turn, write
from sweepbench.errors import SolverError
from sweepbench.solvers.build.languages import LANGUAGES
from sweepbench.solvers.build.toolchains import FINISHED

TOOLCHAINS = {key: each.toolchain for key, each in LANGUAGES.items() if each.toolchain}
NODE, JDK = TOOLCHAINS["js"], TOOLCHAINS["java"]
REAL = {key: toolchain.require() for key, toolchain in TOOLCHAINS.items()}


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A machine with no toolchain. Returns the one folder on its PATH."""
    monkeypatch.setenv("SWEEPBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    for name in filter(None, (toolchain.variable for toolchain in TOOLCHAINS.values())):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "bin").mkdir()
    return tmp_path / "bin"


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


@pytest.mark.parametrize("key", TOOLCHAINS)
def test_a_run_without_its_toolchain_prints_the_line_to_type(key, bare):
    solver = write(bare.parent, LANGUAGES[key].starter("minesweeper"))
    done = sweepbench("run", solver, cwd=bare, code=3)
    assert f"sweepbench setup {key}" in done.stderr


def test_a_version_that_is_too_old_counts_as_missing(bare):
    script(bare / "node", "echo v12.22.9")
    with pytest.raises(SolverError, match=r"Node\.js 18\.19, or 20\.6 or later, but .* 12\.22\.9"):
        NODE.require()


@pytest.mark.parametrize("version", ["18.18.2", "18.19.0", "19.9.0", "20.5.1", "20.6.0", "21.0.0"])
def test_node_must_have_module_hooks(version, bare):
    script(bare / "node", f"echo v{version}")
    assert bool(NODE.find()) == (version in ("18.19.0", "20.6.0", "21.0.0"))


@pytest.mark.parametrize("key", TOOLCHAINS)
def test_a_toolchain_that_does_not_run_is_quoted(key, bare):
    script(bare / TOOLCHAINS[key].name, "echo no libfoo >&2; exit 1")
    with pytest.raises(SolverError, match=rf"does not run \(no libfoo\).\n.*setup {key}"):
        TOOLCHAINS[key].require()


@pytest.mark.parametrize(
    ("key", "name", "value", "words"),
    [
        ("js", "NODE_OPTIONS", "--no-such-flag", "is not allowed"),
        ("ts", "NODE_OPTIONS", "--require=./gone", "Cannot find module"),
        ("java", "JAVA_TOOL_OPTIONS", "-XX:+Nope", "Unrecognized VM option"),
        ("java", "JDK_JAVA_OPTIONS", "--nope", "Unrecognized option"),
    ],
)
def test_a_setting_that_stops_a_toolchain_is_named(key, name, value, words, tmp_path, monkeypatch):
    monkeypatch.setenv("_JAVA_OPTIONS", "-Dharmless=1")
    monkeypatch.setenv(name, value)
    with pytest.raises(SolverError) as raised:
        build(write(tmp_path, LANGUAGES[key].starter("minesweeper")))
    message = str(raised.value)
    assert words in message
    assert f"runs without {name}={value}," in message
    assert not any(text in message for text in ("Picked up", "harmless", "sweepbench setup"))


def test_java_plays_with_the_users_collector_heap_and_properties(tmp_path, monkeypatch):
    text = """public class Bot { public Move getNextMove(Cell[][] grid) {
        System.out.print(System.getProperty("my") + (Runtime.getRuntime().maxMemory() < 13 << 20));
        return null; } }"""
    entry = write(tmp_path, {"Bot.java": text})
    names = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
    for name, collector in zip(names, ("G1", "Parallel", "G1"), strict=True):
        with monkeypatch.context() as patch:
            patch.setenv(name, f"-XX:+Use{collector}GC -Xmx12m -Dmy='a b'")
            assert exchange(entry, start(), turn()).log == "a btrue"


def test_a_version_may_be_too_old_by_its_second_number(bare):
    script(bare / "esbuild", "echo 0.9.7")
    assert TOOLCHAINS["ts"].find() is None
    script(bare / "esbuild", "echo 0.21.0")
    assert TOOLCHAINS["ts"].find().version == "0.21.0"


def test_a_java_without_a_compiler_counts_as_missing(bare):
    (bare / "java").symlink_to(REAL["java"].program)
    assert JDK.find() is None


def test_a_jdk_is_found_behind_a_version_managers_shim(bare):
    script(bare / "javac", f'exec "{REAL["java"].program.with_name("javac")}" "$@"')
    assert JDK.find() == REAL["java"]


def test_java_home_and_dotnet_root_are_honoured(bare, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(REAL["java"].program.parents[1]))
    monkeypatch.setenv("DOTNET_ROOT", str(REAL["csharp"].program.parent))
    assert [TOOLCHAINS[key].find() for key in ("java", "csharp")] == [REAL["java"], REAL["csharp"]]


def test_an_install_counts_only_once_it_is_finished(bare):
    (NODE.prefix / "bin").mkdir(parents=True)
    (NODE.prefix / "bin" / "node").symlink_to(REAL["js"].program)
    assert NODE.find() is None
    (NODE.prefix / FINISHED).touch()
    assert NODE.find().version == REAL["js"].version


def test_setup_shows_what_it_found():
    lines = sweepbench("setup", "JavaScript", *TOOLCHAINS, "c#").stdout.splitlines()
    for line, (key, found) in zip(lines, REAL.items(), strict=True):
        assert line.startswith(key)
        assert found.version in line


def test_setup_of_a_language_takes_in_the_toolchains_that_it_needs():
    lines = sweepbench("setup", "typescript").stdout.splitlines()
    assert [line.split()[1] for line in lines] == ["Node.js", "esbuild"]


def test_setup_without_a_terminal_installs_nothing_unasked(bare):
    shown = sweepbench("setup", stdin="y\ny\ny\n").stdout
    assert shown.count("missing") == len(TOOLCHAINS)
    assert shown.endswith(f"To install: sweepbench setup {' '.join(TOOLCHAINS)}\n")
    assert not NODE.prefix.parent.exists()


def test_setup_refuses_an_unknown_language_before_it_installs_anything(bare):
    assert "no language 'cobol'" in sweepbench("setup", "js", "cobol", code=2).stderr
    assert not NODE.prefix.parent.exists()


def test_an_install_without_a_network_fails_clearly_and_leaves_nothing(bare):
    with socket.socket() as nobody_listens:
        nobody_listens.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{nobody_listens.getsockname()[1]}"
        offline = {"HTTPS_PROXY": proxy, "https_proxy": proxy, "NO_PROXY": "", "no_proxy": ""}
        done = sweepbench("setup", "js", env=offline, code=3)
    assert "Could not install Node.js from conda-forge" in done.stderr
    assert [path.name for path in NODE.prefix.parent.iterdir()] == ["js.lock"]
