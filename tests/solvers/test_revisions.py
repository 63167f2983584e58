"""SPEC@REV, on real git repositories."""

import os
import shlex
import shutil
import sqlite3
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import sweepbench as library
from support import exported, summary, sweepbench, write
from support.projects import GAME, IDS, contents
from sweepbench.config import RunConfig
from sweepbench.errors import InputError, SolverError
from sweepbench.runner.cluster.bundle import pack, unpack
from sweepbench.runner.trial import Trial
from sweepbench.solvers.build.program import build
from sweepbench.solvers.labels import labels
from sweepbench.solvers.protocol.text_client import client_for
from sweepbench.solvers.spec import parse_spec, warn_of_ignored_options
from sweepbench.storage.run_file import RunFile

FLAGS = ("--board", "5x5/3", "--no-grade", "-j", 1)
SOLVER = """
    from helper import VERSION
    class Solver:
        def GetNextMove(self, grid): print(VERSION, open("data.txt").read())
    """


def git(folder, *arguments):
    options = ("user.name=a", "user.email=a@example.org", "protocol.file.allow=always")
    command = ["git", *(word for x in options for word in ("-c", x)), *map(str, arguments)]
    return subprocess.check_output(command, cwd=folder, text=True).strip()


def write_all(folder, files):
    for name, text in files.items():
        write(folder / name, text)


def commit(folder, files, message="a change"):
    write_all(folder, files)
    if not (folder / ".git").exists():
        git(folder, "init", "-qb", "main")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", message)
    return git(folder, "rev-parse", "HEAD")


def version(name):
    return {"helper.py": f"VERSION = {name!r}", "data.txt": name}


def printing(expression, before=""):
    return f"{before}\ndef get_next_move(grid): print({expression})"


def parse(text, folder):
    return parse_spec(text, GAME.name, folder)


def output(spec):
    """What a solver prints before it gives up."""
    with client_for(build(spec, "bot"), GAME, RunConfig()) as client:
        trial = Trial(client, GAME.new_match(IDS[0]))
        assert trial.play_out() == "gave_up", (trial.detail, client.log.text())
        return client.log.text().strip()


@pytest.fixture(autouse=True)
def plain_git(monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)


@pytest.fixture
def repo(tmp_path):
    """The solver is `one` at HEAD~1, `two` at HEAD, and `edited` in the working tree."""
    top = tmp_path / "my bot"
    commit(top, {"Solver.py": SOLVER, ".gitattributes": "* export-ignore", **version("one")}, "Go")
    git(top, "tag", "-am", "a tag", "bot@1.0")
    git(top, "branch", "try/first")
    commit(top, version("two"))
    write_all(top, version("edited"))
    return top


def test_compare_plays_each_version_and_leaves_the_repository_alone(repo, tmp_path):
    git(repo, "stash", "-q")
    write_all(repo, version("staged"))
    git(repo, "add", "-A")
    write_all(repo, version("edited"))
    git(repo, "config", "core.splitIndex", "true")
    write(repo / ".git/hooks/post-index-change", f"#!/bin/sh\ntouch '{repo}/ran'").chmod(0o755)
    before, run = contents(repo), tmp_path / "a.run"
    specs = ["Solver.py", "Solver.py@HEAD", "Solver.py@HEAD~1,depth=2"]
    played = summary("compare", *specs, "-n", 1, *FLAGS, "--out", run, cwd=repo)
    assert [result["solver"] for result in played["results"]] == specs
    logs = [game["log"] for game in exported(run, "--logs")]
    assert logs == ["edited edited\n", "two two\n", "one one\n"]
    assert contents(repo) == before


def test_resume_and_suggested_commands_keep_to_the_commit_after_head_moves(repo, tmp_path):
    pinned = commit(repo, {"Solver.py": printing("VERSION, end='') or (1 / 0", "VERSION = 'old'")})
    run = tmp_path / "a.run"
    shown = sweepbench("run", "Solver.py@HEAD,x=1", "-n", 2, *FLAGS, "--out", run, cwd=repo)
    assert f"sweepbench watch Solver.py@{pinned},x=1 --id" in shown.stdout + shown.stderr
    with RunFile(run) as saved:
        assert f"Solver.py@{pinned},x=1" in shlex.split(saved.plan.command)
    database = sqlite3.connect(run)
    with database:
        assert database.execute("DELETE FROM games").rowcount == 2
    database.close()
    commit(repo, {"Solver.py": printing("'new'")})
    sweepbench("resume", run, cwd=tmp_path)
    assert [game["log"] for game in exported(run, "--logs")] == ["old", "old"]


def test_the_library_takes_a_revision(repo, tmp_path, monkeypatch):
    monkeypatch.chdir(repo)
    run = library.run(".@try/first", games=1, grade=False, jobs=1, out=tmp_path / "a.run")
    assert run.games(logs=True)[["solver", "log"]].values.tolist() == [
        ["my bot@try/first", "one one\n"]
    ]


def test_any_name_that_git_has_for_a_commit_is_pinned_to_its_hash(repo):
    first = git(repo, "rev-parse", "HEAD~1")
    for name in ("HEAD^", "@~1", "HEAD@{1}", "@{1}", "try/first", "bot@1.0", ":/Go", first[:7]):
        spec = parse(f"Solver.py:Solver@{name},mail=a@b", repo)
        assert spec.text == f"Solver.py:Solver@{first},mail=a@b"
        assert (spec.class_name, spec.options) == ("Solver", {"mail": "a@b"})
        assert labels([spec]) == [f"Solver.py:Solver@{name}"]


def test_an_at_sign_may_be_part_of_a_path_or_a_command(repo):
    names = ("@me/a@b/v@2.py", "gone@1.py", "Solver.py@main")
    commit(repo, {name: printing(repr(name)) for name in names})
    (repo / "gone@1.py").unlink()
    (repo / "Solver.py@main").chmod(0o755)
    assert output(parse("@me/a@b/v@2.py@HEAD@{0}", repo)) == "@me/a@b/v@2.py"
    assert output(parse("gone@1.py@HEAD", repo)) == "gone@1.py"
    assert parse("@me/a@b/v@2.py", repo).entry == repo / "@me/a@b/v@2.py"
    assert parse("Solver.py@main", repo).command == (str(repo / "Solver.py@main"),)
    for line in ("sh me@HEAD", "sh Solver.py@host", "sh helper.py Solver.py@HEAD", "sh -c @"):
        assert parse(f"cmd:{line}", repo).command == tuple(line.split())
    with pytest.raises(InputError, match=r"Did you mean @me/a@b/v@2\.py"):
        parse("@me/a@b/v2.py", repo)


def test_a_revision_is_found_from_any_folder_worktree_or_hook(repo, tmp_path, monkeypatch):
    where = printing("open('../data.txt').read()")
    commit(repo, {"where.py": where, "data.txt": "old", "name.py": printing("'old'")})
    write_all(repo, {"data.txt": "new", "name.py": "", "results/notes.txt": ""})
    git(repo, "worktree", "add", "-q", tmp_path / "linked", "try/first")
    git(tmp_path / "linked", "sparse-checkout", "set", "--no-cone", "/Solver.py")
    (tmp_path / "link.py").symlink_to(repo / "name.py")
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "another"))
    assert output(parse("../where.py@HEAD", repo / "results")) == "old"
    assert output(parse("my bot/name.py@HEAD", tmp_path)) == "old"
    assert output(parse("link.py@HEAD", tmp_path)) == "old"
    assert output(parse("Solver.py@HEAD", tmp_path / "linked")) == "one one"


def test_a_renamed_file_plays_under_its_old_name_which_the_error_gives(repo):
    git(repo, "mv", "Solver.py", "New.py")
    commit(repo, {})
    assert output(parse("Solver.py@HEAD~1", repo)) == "two two"
    with pytest.raises(InputError, match=r"did not exist at HEAD~1.*then: Solver\.py@HEAD~1"):
        parse("New.py@HEAD~1", repo)


PROJECTS = {
    "python": {
        "src/bot/__init__.py": "",
        "src/bot/play.py": printing("NAME", "from .name import NAME"),
        "src/bot/name.py": "NAME = 'WORD'",
    },
    "js": {
        "bot.js": "exports.getNextMove = () => console.error(require('./lib/name'));",
        "lib/name.json": '"WORD"',
    },
    "ts": {
        "bot.ts": """import { name } from "./name";
            export default class Solver { getNextMove() { console.error(name); } }""",
        "name.ts": "export const name: string = 'WORD';",
    },
    "java": {
        "Solver.java": """public class Solver {
            public Move GetNextMove(Cell[][] g) { System.err.println(Name.IS); return null; } }""",
        "Name.java": 'class Name { static final String IS = "WORD"; }',
    },
    "csharp": {
        "Solver.cs": """public class Solver { public Move GetNextMove(Cell[,] grid) {
            System.Console.Error.WriteLine(Name.Is); return null; } }""",
        "Name.cs": 'static class Name { public const string Is = "WORD"; }',
    },
    "cpp": {
        "Solver.cpp": """#include <cstdio>
            #include "name.h"
            class Solver { public: std::optional<Move> GetNextMove(const Grid&) {
                std::fputs(NAME, stderr); return std::nullopt; } };""",
        "name.h": '#define NAME "WORD"',
    },
}


@pytest.mark.parametrize("language", PROJECTS)
def test_a_folder_in_any_language_is_the_whole_project_as_it_stood(language, tmp_path):
    commit(tmp_path, {f"team/{name}": text for name, text in PROJECTS[language].items()})
    write_all(tmp_path / "team", dict.fromkeys(PROJECTS[language], "broken ("))
    assert output(parse("team@HEAD", tmp_path)) == "WORD"


def test_a_cluster_is_sent_the_old_code_and_data(repo):
    spec = parse("Solver.py@HEAD~1", repo)
    bundle = pack(spec, "bot")
    shutil.rmtree(spec.folder)
    assert output(unpack(bundle)) == "one one"


def test_untracked_data_is_todays_but_untracked_code_stays_out(repo):
    files = "open('nets/a').read(), os.path.exists('dist'), os.path.exists('later.txt')"
    needs_code = printing("''", "import extra")
    commit(repo, {"a.py": printing(files, "import os"), "b.py": needs_code, ".gitignore": "nets"})
    commit(repo, {"later.txt": ""})
    write_all(repo, {"nets/a": "weights", "dist/bundle": "", "extra.py": ""})
    assert output(parse("a.py@HEAD~1", repo)) == "weights False False"
    with pytest.raises(SolverError, match="No module named 'extra'"):
        output(parse("b.py@HEAD~1", repo))


def test_a_path_in_an_option_is_the_revisions_file_or_else_todays(repo):
    commit(repo, {"later.txt": "later"})
    write(repo.parent / "outside.txt", "outside")
    spec = parse("Solver.py@HEAD~2,a=data.txt,b=later.txt,model=../outside.txt,name=..", repo)
    read = [(spec.folder / spec.options[name]).read_text() for name in ("a", "b", "model")]
    assert read == ["one", "later", "outside"]


def test_the_projects_environment_serves_but_not_its_installed_copy_of_the_project(repo):
    solver = printing("only_here.NAME, core.NAME", "import only_here, core")
    commit(repo, {"a.py": solver, "src/core.py": "NAME = 'old'"})
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", repo / ".venv"], check=True)
    (packages,) = repo.glob(".venv/lib/*/site-packages")
    write_all(packages, {"only_here.py": "NAME = 'library'", "editable.pth": str(repo / "src")})
    write(repo / "src/core.py", "NAME = 'new'")
    assert output(parse("a.py@HEAD", repo)) == "library old"


@pytest.mark.parametrize("workspace", [False, True])
def test_node_modules_is_todays_but_a_workspace_in_it_is_the_revisions(workspace, tmp_path):
    core = "@me/core" if workspace else "./core"
    solver = f"exports.getNextMove = () => console.error(require('dep'), require('{core}'));"
    commit(tmp_path, {"bot.js": solver, "core/index.js": "module.exports = 'old';"})
    write(tmp_path / "core/index.js", "module.exports = 'new';")
    write(tmp_path / "node_modules/dep/index.js", "module.exports = 'library';")
    if workspace:
        (tmp_path / "node_modules/@me").mkdir()
        (tmp_path / "node_modules/@me/core").symlink_to("../../core")
    spec = parse("bot.js@HEAD", tmp_path)
    assert output(spec) == output(unpack(pack(spec, "bot"))) == "library old"


def test_links_lead_where_they_did_at_the_revision(repo):
    write(repo.parent / "shared.txt", "shared")
    links = {"best.py": "a.py", "absolute": repo / "data.txt", "outside": "../shared.txt"}
    for name, target in links.items():
        (repo / name).symlink_to(target)
    solver = printing("open('absolute').read(), open('outside').read()")
    commit(repo, {"a.py": solver, "data.txt": "old"})
    write(repo / "data.txt", "new")
    (repo / "best.py").unlink()
    (repo / "best.py").symlink_to("Solver.py")
    assert output(parse("best.py@HEAD", repo)) == "old shared"


def test_a_file_that_the_solver_overwrote_is_put_back_for_the_next_run(repo):
    commit(repo, {"a.py": printing("open('data.txt').read(), open('data.txt', 'w').write('x')")})
    assert [output(parse("a.py@HEAD", repo)) for _ in range(2)] == ["edited 1"] * 2
    assert (repo / "data.txt").read_text() == "edited"


def test_a_submodule_is_as_it_stood_even_once_removed_or_else_is_refused(repo, tmp_path):
    commit(tmp_path / "origin", {"name.py": "NAME = 'old'"})
    git(repo, "submodule", "add", "-q", tmp_path / "origin", "shared")
    commit(repo, {"a.py": printing("NAME", "from shared.name import NAME")})
    commit(repo / "shared", {"name.py": "NAME = 'new'"})
    assert output(parse("a.py@HEAD", repo)) == "old"
    git(tmp_path, "clone", "-q", repo, "clone")
    with pytest.raises(InputError, match="git submodule update --init"):
        parse("a.py@HEAD", tmp_path / "clone")
    git(repo, "rm", "-qf", "shared")
    commit(repo, {})
    assert output(parse("a.py@HEAD~1", repo)) == "old"


def test_bad_input_is_told_its_cause_and_the_fix(repo):
    commit(repo, {"docs/notes.txt": ""})
    write_all(repo, {"new.py": SOLVER, "../loose.py": SOLVER, "../broken/.git": "?"})
    cases = {
        "Solver.py@nope": "no revision 'nope'.*git log",
        "Solver.py@": "no revision ''",
        "Solver.py@HEAD~9": "no revision",
        "Solver.py@HEAD@{99}": "no revision",
        "Solver.py@--all": "no revision '--all'",
        "Solver.py@^HEAD": "no revision",
        "Solver.py@HEAD~1..HEAD": "no revision",
        "Solver.py@HEAD:Solver": "SPEC:Name@REV",
        "new.py@HEAD": "git does not track new.py.*Commit it",
        "docs@HEAD~1": "docs did not exist at HEAD~1",
        "Slover.py@HEAD": "did not exist at HEAD. Check the path",
        "docs@HEAD": "At HEAD, docs holds no solver",
        "../loose.py@HEAD": "not in a git repository.*git init",
        "../lose.py@HEAD": "There is no file ../lose.py",
        "../broken@HEAD": "git failed in .*broken",
        "js:pairs@HEAD,name=a": "js:pairs is a built-in.*Drop @HEAD",
        "cmd:sh -e Solver.py@HEAD --fast": "cmd: .* cannot have a revision",
        "cmd@HEAD:sh Solver.py": "cmd: .* cannot have a revision",
    }
    for text, words in cases.items():
        with pytest.raises(InputError, match=words):
            parse(text, repo)


def test_without_git_the_error_says_to_install_it(repo):
    refused = sweepbench("check", "Solver.py@HEAD", cwd=repo, env={"PATH": str(repo)}, code=2)
    assert "Install git" in refused.stderr


def test_train_refuses_a_revision(repo):
    refused = sweepbench("train", "Solver.py@HEAD", "--model", "m", cwd=repo, code=2)
    assert "Drop @HEAD" in refused.stderr
    assert not (repo / "m").exists()


def test_a_revision_after_the_options_is_warned_of(repo):
    said = []
    warn_of_ignored_options([parse("Solver.py,name=at@HEAD,depth=2@HEAD~1", repo)], said.append)
    assert [line.partition(" ")[0] for line in said] == ["depth=2@HEAD~1"]


PIECES = ["@", "HEAD", "Solver.py", "~1", "^", "/", "{", "}", ":", "-", ".", " ", ",a=", "x" * 300]


@settings(max_examples=30, derandomize=True, suppress_health_check=list(HealthCheck))
@given(*[st.lists(st.sampled_from(PIECES), max_size=3).map("".join)] * 2)
def test_any_spec_with_an_at_sign_is_refused_or_keeps_its_meaning_once_pinned(repo, path, name):
    try:
        spec = parse(f"{path or 'Solver.py'}@{name or 'HEAD'}", repo)
    except InputError:
        return
    again = parse(spec.text, repo)
    assert (again.text, again.entry, again.options) == (spec.text, spec.entry, spec.options)
