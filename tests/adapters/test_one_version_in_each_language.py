"""A result never mixes two versions of a solver, whatever its language."""

import os
import subprocess

import pytest

from support import sweepbench
from support.adapters import END, exchange, start, turn, write
from support.projects import GAME, IDS
from sweepbench.config import RunConfig
from sweepbench.errors import InputError, SolverError
from sweepbench.runner.trial import Trial
from sweepbench.solvers.build.fingerprints import changed_sources, fingerprint
from sweepbench.solvers.build.languages import LANGUAGES
from sweepbench.solvers.build.program import build
from sweepbench.solvers.protocol.text_client import client_for
from sweepbench.solvers.spec import parse_spec


def spec_in(folder, text):
    return parse_spec(text, GAME.name, folder)


def play(program):
    """The log of a game in a new process, and the libraries that were told of."""
    with client_for(program, GAME, RunConfig()) as client:
        trial = Trial(client, GAME.new_match(IDS[0]))
        assert trial.play_out() == "gave_up", (trial.detail, client.log.text())
        return client.log.text(), client.loaded


PACKAGES = {
    "node_modules/old/index.js": "module.exports = 1;",
    "node_modules/old/package.json": "{}",
    "node_modules/new/index.js": "export { default } from './deep.js';",
    "node_modules/new/deep.js": "export default 2;",
    "node_modules/new/package.json": '{"type": "module", "main": "index.js"}',
}
PROJECTS = {
    "commonjs": {
        "bot.js": """const think = async () => console.error(...require("#lib"));
            const isMain = require.main === module;
            if (isMain) { readline(); think().then(() => print("quit")); }
            exports.getNextMove = think;""",
        "lib/index.js": 'module.exports = [require("../data").n + require("old"), __filename];',
    },
    "module": {
        "bot.js": """const think = async () => console.error(...(await import("#lib")).default);
            const isMain = import.meta.main ?? import.meta.url.endsWith(process.argv[1]);
            if (isMain) { readline(); await think(); print("quit"); }
            export const getNextMove = think;""",
        "lib/index.js": """import one from "old";
            const { default: data } = await import("../data.json", { with: { type: "json" } });
            export default [data.n + one, new URL(import.meta.url).pathname];""",
    },
}


@pytest.mark.parametrize("api", ["", ",api=text"])
@pytest.mark.parametrize("kind", PROJECTS)
def test_javascript_plays_on_while_its_sources_are_edited_and_deleted(
    kind, api, tmp_path, monkeypatch
):
    monkeypatch.setenv("NODE_NO_WARNINGS", "1")  # Of JSON modules, in Node 18.
    files = PROJECTS[kind] | {"data.json": '{"n": 6}'}
    files["package.json"] = '{"imports": {"#lib": "./lib/index.js"}}'
    write(tmp_path, files | PACKAGES)
    program = build(spec_in(tmp_path, f"bot.js{api}"), "bot")
    write(tmp_path, dict.fromkeys(files, "{}"))
    assert play(program)[0] == f"7 {tmp_path}/lib/index.js\n"
    for name in files:
        (tmp_path / name).unlink()
    assert play(program)[0] == f"7 {tmp_path}/lib/index.js\n"


@pytest.mark.parametrize(
    ("spec", "text", "edited"),
    [
        ("bot.js", "import './a.js';", "a.js"),
        ("bot.js", "require('node:worker_threads'); require('./a.js');", "a.js"),
        ("bot.js", "() => require('old');", "node_modules/old/package.json"),
        ("bot.js,api=text", "import 'new';", "node_modules/new/deep.js"),
        ("bot.ts,api=text", "import 'new';", "node_modules/new/deep.js"),
    ],
)
def test_a_file_that_node_must_read_where_it_lies_stops_the_run(spec, text, edited, tmp_path):
    write(tmp_path, {spec.partition(",")[0]: text, "a.js": "exports.a = 1;"} | PACKAGES)
    program = build(spec_in(tmp_path, spec), "bot")
    write(tmp_path, {edited: "{ }"})
    with pytest.raises(SolverError, match=f"{edited} was edited while bot was playing"):
        play(program)


@pytest.mark.parametrize("name", ["bot.js", "bot.ts"])
def test_node_tells_of_every_other_module_by_a_name_that_survives_a_move(name, tmp_path):
    text = """require("old");
        exports.getNextMove = async () => {
          await import("new"); require(["./computed"][0]); require(["shared"][0]); };"""
    write(tmp_path, {"path/shared.js": ""})
    entry = write(tmp_path / "a/b", {name: text} | PACKAGES)
    write(entry.parent, {"computed.js": ""})
    variables = {"NODE_PATH": str(tmp_path / "path")}
    replies = exchange(entry, start(), turn(), END, libraries=True, environment=variables).replies
    told = {name: path for reply in replies for name, path in reply.get("files", {}).items()}
    assert told == {
        "NODE_PATH[0]/shared.js": str(tmp_path / "path/shared.js"),
        **{name: str(entry.parent / name) for name in (*PACKAGES, "computed.js")},
    }


def test_a_module_that_a_worker_thread_loads_is_told_of(tmp_path):
    text = """const { Worker } = require("worker_threads");
        exports.getNextMove = () => new Promise((done) =>
          new Worker(__dirname + "/work.js").on("exit", () => done()));"""
    write(tmp_path, {"bot.js": text, "work.js": ""})
    assert list(play(build(spec_in(tmp_path, "bot.js"), "bot"))[1]) == ["work.js"]


def test_a_package_that_changes_stops_the_run_and_its_resume(tmp_path):
    text = """const fs = require("fs"); require("old");
        exports.getNextMove = () => {
          fs.appendFileSync("games", ".");
          if (fs.statSync("games").size === 2) fs.writeFileSync("node_modules/old/index.js", "");
        };"""
    write(tmp_path, {"bot.js": text} | PACKAGES)
    flags = ("-n", 4, "--fresh", "--board", "5x5/3", "--no-grade", "-j", 1, "--out", "a")
    stopped = sweepbench("run", "bot.js", *flags, cwd=tmp_path, code=3)
    assert "old/index.js was edited" in stopped.stderr
    assert "old/index.js" in sweepbench("resume", "a", cwd=tmp_path, code=2).stderr


def test_java_plays_from_copies_and_tells_of_a_resource_with_a_computed_name(tmp_path):
    text = """public class Bot { public Move getNextMove(Cell[][] grid) throws Exception {
        System.out.write(Bot.class.getResourceAsStream("/known").readAllBytes());
        Bot.class.getResource("level " + grid.length);
        return null; } }"""
    write(tmp_path, {"Bot.java": text, "known": "old", "level 5": "", "level 6": ""})
    program = build(spec_in(tmp_path, "Bot.java"), "bot")
    write(tmp_path, {"Bot.java": "(", "known": "new"})
    log, told = play(program)
    assert log == "old"
    assert [path for path, _ in told.values()] == [str(tmp_path / "level 5")]


def test_csharp_plays_with_a_copy_of_a_library_that_is_named_by_its_absolute_path(tmp_path):
    dotnet = LANGUAGES["csharp"].toolchain
    real = dotnet.compiler(dotnet.require()).with_name("Microsoft.CodeAnalysis.dll")
    library = write(tmp_path, {real.name: real.read_bytes()})
    files = {
        "Bot.cs": """public class Bot { public Move GetNextMove(Cell[,] grid) {
            System.Console.Write(typeof(Microsoft.CodeAnalysis.SyntaxNode).Name);
            return null; } }""",
        "bot.csproj": f"""<Project Sdk="Microsoft.NET.Sdk">
            <PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup>
            <ItemGroup><Reference Include="{library}" /></ItemGroup></Project>""",
    }
    write(tmp_path / "bot", files)
    program = build(spec_in(tmp_path, "bot/Bot.cs"), "bot")
    library.write_bytes(b"")
    assert play(program)[0] == "SyntaxNode"


CPP = """#include <iostream>
    extern "C" int outer();
    struct Bot { std::vector<Move> GetNextMoves(const Grid&) { std::cout << outer(); return {}; } };
    """


def test_cpp_plays_with_copies_of_its_libraries_and_of_those_that_they_need(tmp_path, monkeypatch):
    def compile_library(name, code, *flags):
        command = [LANGUAGES["cpp"].toolchain.require().program, "-shared", "-fPIC", "-xc", "-"]
        command += [f"-Wl,-soname,{name}", "-o", name, *flags]
        subprocess.run(command, input=code.encode(), cwd=tmp_path, check=True)

    compile_library("libinner.so", "int inner(void) { return 1; }")
    compile_library("libouter.so", "int inner(); int outer() { return inner(); }", "-L.", "-linner")
    write(tmp_path, {"bot/bot.cpp": CPP})
    spec = spec_in(tmp_path / "bot", f"bot.cpp,flags=-Wl,-rpath,{tmp_path} -L{tmp_path} -louter")
    program, before = build(spec, "bot"), fingerprint(spec)
    compile_library("libinner.so", "int inner(void) { return 2; }")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path), prepend=os.pathsep)
    assert play(program)[0] == "1"
    assert changed_sources(spec, before) == ["../libinner.so"]


@pytest.mark.parametrize("flag", ["gone.a", "'open", "-fnope", "-lnope", "-Wl,--nope"])
def test_a_bad_flag_for_cpp_is_bad_usage(flag, tmp_path):
    write(tmp_path, {"bot.c": "int main() {}"})
    with pytest.raises(InputError, match=flag[-4:]):
        build(spec_in(tmp_path, f"bot.c,api=text,flags={flag}"), "bot")
