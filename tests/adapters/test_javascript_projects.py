import json

import pytest

from support.adapters import exchange, sources, start, turn, write
from support.projects import GAME, assert_plays_like, games_of
from sweepbench.solvers.build.languages import LANGUAGES
from sweepbench.solvers.build.languages.base import Project
from sweepbench.solvers.spec import parse_spec

JS = LANGUAGES["js"]
COVERED = "const covered = grid.flat().filter((cell) => cell.value === null);"
ONE_FILE = f"""exports.getNextMove = (grid) => {{ {COVERED}
    const {{ x, y }} = covered[(2 * 3 + 5 + 7) % covered.length];
    return new Move(MoveType.CLICK, x, y);
}};"""
MANIFEST = {"dependencies": {"@me/steps": "1", "local": "file:../../local"}}
LIBRARIES = {
    "node_modules/@me/steps/package.json": '{"main": "lib/main", "dependencies": {"two": "1"}}',
    "node_modules/@me/steps/lib/main.js": "exports.step = require('two') * require('../three');",
    "node_modules/@me/steps/three.json": "3",
    "node_modules/two/index.js": "module.exports = 2;",
    "node_modules/unused/index.js": "",
    "../local/package.json": '{"exports": "./local.js", "dependencies": {"two": "2"}}',
    "../local/local.js": "exports.extra = require('two');",
    "../local/node_modules/two/index.js": "module.exports = 5;",
    "bot/data/offset.txt": "7",
}
HEADS = {
    "commonjs": """const { step } = require("@me/steps"), { extra } = require("local");
        const { offset } = require("#lib/offset");
        module.exports =""",
    "module": """import { step } from "@me/steps"; import { extra } from "local";
        import { offset } from "#lib/offset";
        export default""",
}
OFFSETS = {
    "commonjs": """const file = require("path").join(__dirname, "../../data/offset.txt");
        exports.offset = +require("fs").readFileSync(file, "utf8");""",
    "module": """import { readFileSync } from "node:fs";
        const file = new URL("../../data/offset.txt", import.meta.url);
        export const offset = +readFileSync(file, "utf8");""",
}


@pytest.mark.parametrize("kind", HEADS)
def test_a_project_with_packages_subfolders_and_data_plays_like_one_file(kind, tmp_path):
    top = tmp_path / "work" / "repo"
    manifest = MANIFEST | {"type": kind, "imports": {"#lib/*": {"node": "./src/lib/*.js"}}}
    files = {
        "bot/src/player.js": f"""{HEADS[kind]} class {{ getNextMove(grid) {{ {COVERED}
            const {{ x, y }} = covered[(step + extra + offset) % covered.length];
            return new Move(MoveType.CLICK, x, y);
        }} }};""",
        "bot/src/lib/offset.js": OFFSETS[kind],
        "bot/src/player.test.js": "exports.getNextMove = () => null;",
        "bot/package.json": json.dumps(manifest),
    }
    entry = write(top, files | LIBRARIES)
    (top / "bot" / "node_modules").mkdir()
    (top / "bot" / "node_modules" / "local").symlink_to("../../../local")  # As npm does.
    assert top.parent / "local" / "local.js" in sources(entry)
    sent = JS.support_files(Project(entry, top))
    assert top / "node_modules" / "two" / "index.js" in sent
    assert top / "node_modules" / "unused" / "index.js" not in sent
    assert_plays_like(top / "bot", write(tmp_path, {"one.js": ONE_FILE}))


def test_packages_that_need_each_other_through_links_are_sent_once(tmp_path):
    files = {"bot.js": "require('a');"}
    for name, other in ("ab", "ba"):  # As pnpm lays them out.
        manifest = json.dumps({"dependencies": {other: "1", "absent": "1"}})
        files[f"node_modules/.pnpm/{name}/node_modules/{name}/package.json"] = manifest
    entry = write(tmp_path, files)
    modules = tmp_path / "node_modules"
    for folder, name in (("", "a"), (".pnpm/a/node_modules", "b"), (".pnpm/b/node_modules", "a")):
        (modules / folder / name).symlink_to(modules / ".pnpm" / name / "node_modules" / name)
    assert list(JS.support_files(Project(entry, tmp_path))) == [
        modules / "a" / "package.json",
        modules / "a" / "node_modules" / "b" / "package.json",
    ]


@pytest.mark.parametrize("text", ["\nrequire('@me/absent');", "import '@me/absent';"])
def test_a_missing_package_is_named_with_the_command_that_installs_it(text, tmp_path):
    [error] = exchange(write(tmp_path, {"bot.js": text})).replies
    assert "The package @me/absent is missing. Run `npm install`" in error["message"]
    assert "adapter" not in error["trace"]


def classes(*heads):
    body = "{ getNextMove() { return new Move(0, 0, 0, this.constructor.name); } }"
    return "\n".join(f"export {head} {body}" for head in heads)


@pytest.mark.parametrize(
    ("text", "name", "outcome"),
    [
        (classes("class A", "class Solver"), None, "Solver"),
        (classes("class A", "default class B"), None, "B"),
        (classes("class A", "class B extends A"), None, "B"),
        (classes("class A", "default class B", "class Solver"), "B", "B"),
        (classes("class A", "class B"), None, "several solvers: A, B. Name one, as in FILE:A."),
        (classes("class A", "class B"), "C", "no solver called C. Choose from A, B."),
    ],
)
def test_a_class_is_chosen_by_rule_or_else_the_candidates_are_named(
    text, name, outcome, tmp_path, monkeypatch
):
    entry = write(tmp_path, {"bot.mjs": text})
    command = JS.build(Project(entry, tmp_path, class_name=name), print)
    monkeypatch.setattr("support.adapters.build", lambda path: command)
    result = exchange(entry, start(), turn())
    assert (result.notes or [result.replies[0]["message"]])[0].endswith(outcome)


@pytest.mark.parametrize(
    ("game", "text", "helper"),
    [
        ("minesweeper", "const Direction = { UP: 0 }; Direction.UP;", ""),
        ("minesweeper", "// Direction.UP\n'new Slide(Direction.UP)';", ""),
        ("minesweeper", "const { Direction } = require('./helper'); () => Direction.UP;", ""),
        ("minesweeper", "(Direction) => Direction.UP;", ""),
        ("minesweeper", "require('./helper');", "exports.up = Direction.UP;"),
        ("minesweeper", "require('./helper'); Direction.UP;", "globalThis.Direction = {};"),
        ("minesweeper", "const { CLICK } = MoveType; Direction.UP;", ""),
        ("2048", "class MoveType {} let CellState = {}; MoveType.CLICK; CellState.EMPTY;", ""),
    ],
)
def test_a_solvers_own_names_never_get_it_refused_as_the_other_games(game, text, helper, tmp_path):
    files = {"bot.js": f"{text}\nexports.getNextMove = () => null;", "helper.js": helper}
    assert exchange(write(tmp_path, files), game=game).replies[0]["type"] == "ready"


def test_a_whole_program_keeps_its_own_input_and_may_use_codingames_readline(tmp_path):
    text = """if (require.main === module) for (let line; (line = readline()); ) {
        const [width, height] = line.split(" ").map(Number);
        const cells = Array.from({ length: height }, readline).join("");
        const covered = [...cells.matchAll("H")];
        const { index } = covered[18 % covered.length];
        console.log(index % width, Math.floor(index / width));
    }"""
    files = {"one.js": ONE_FILE, "main.js": text, "main.ts": f"export const a: number = 1;\n{text}"}
    write(tmp_path, files)
    specs = ["one.js", "main.js,api=text", "main.ts,api=text"]
    one, *programs = (games_of(parse_spec(spec, GAME.name, tmp_path)) for spec in specs)
    assert programs == [one, one]
