import pytest

from support.adapters import END, exchange, sources, start, turn, write
from sweepbench.solvers.build.languages import LANGUAGES

JS = LANGUAGES["js"]
BODY = "(grid) { return new Move(MoveType.CLICK, 2, 1); }"
FORMS = {
    "object.js": f"module.exports = {{ getNextMove{BODY} }};",
    "named.cjs": f"#!/usr/bin/env node\nexports.Bot = class {{ GetNextMove{BODY} }};",
    "function.js": f"module.exports = function getNextMove{BODY};",
    "field.js": f"module.exports = class {{ getNextMove = function {BODY} }};",
    "default.mjs": f"export default class {{ async getNextMove{BODY} }}",
    "syntax.js": f"\ufeffawait 0;\r\nexport class Solver {{ getNextMove{BODY} }}",
    "export.js": f"export function getNextMove{BODY}",
    "generator.js": "exports.getNextMoves = function* () { yield new Move(0, 2, 1); };",
}


@pytest.mark.parametrize("name", FORMS)
def test_a_solver_may_be_exported_in_any_usual_way(name, tmp_path):
    entry = write(tmp_path, {f"é #1/{name}": FORMS[name]})
    assert JS.is_solver(entry)
    assert exchange(entry, start(), turn()).actions == [("click", 2, 1)]


@pytest.mark.parametrize(
    ("claimed", "solver", "helper"),
    [
        ("commonjs", "import { x } from './lib/x.js'; export default", "export const x = 2;"),
        ("module", "const { x } = require('./lib/x.cjs'); module.exports =", "exports.x = 2;"),
    ],
)
def test_the_syntax_decides_and_not_a_package_json(claimed, solver, helper, tmp_path):
    helper_name = "lib/x.js" if claimed == "commonjs" else "lib/x.cjs"
    files = {
        "bot.js": solver + " { getNextMove: () => new Move(0, x, 1) };",
        helper_name: helper,
        "package.json": f'{{"type": "{claimed}"}}',
    }
    assert exchange(write(tmp_path, files), start(), turn()).actions == [("click", 2, 1)]


def test_a_plain_object_is_evaluated_anew_each_game_and_its_helpers_are_not(tmp_path):
    files = {
        "bot.js": """const total = require("./total"); let turns = 0;
            exports.getNextMove = () => new Move(0, turns++, total.turns++);""",
        "total.js": "exports.turns = 0;",
    }
    result = exchange(write(tmp_path, files), start(), turn(), turn(), END, start(), turn())
    assert result.actions == [("click", 0, 0), ("click", 1, 1), ("click", 0, 2)]


def test_a_commonjs_solver_may_wait_for_timers_and_imports(tmp_path):
    text = """exports.getNextMove = async () => {
        await (await import("node:timers/promises")).setTimeout(1);
        return new Move(0, 2, 1);
    };"""
    assert exchange(write(tmp_path, {"bot.js": text}), start(), turn()).actions == [("click", 2, 1)]


def test_a_copy_of_the_grid_answers_to_both_spellings(tmp_path):
    text = """exports.getNextMove = (grid) =>
        new Move(0, structuredClone(grid)[1][2].X, JSON.parse(JSON.stringify(grid))[1][2].y);"""
    assert exchange(write(tmp_path, {"bot.js": text}), start(), turn()).actions == [("click", 2, 1)]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("new Promise(() => {})", "can never be settled"),
        ("Promise.reject(new RangeError('late'))", "RangeError: late"),
        ("{ throw 'text'; }", "threw 'text'"),
    ],
)
def test_every_way_to_fail_becomes_an_error_message(body, message, tmp_path):
    entry = write(tmp_path, {"bot.js": f"exports.getNextMove = () => {body};"})
    result = exchange(entry, start(), turn())
    assert message in result.replies[-1]["message"]
    assert result.status == 1


def test_coordinates_that_are_not_whole_numbers_are_not_made_so(tmp_path):
    text = "exports.getNextMove = () => [new Move(0, 1.5, '1'), new Move(MoveType.Oops, NaN)];"
    assert exchange(write(tmp_path, {"bot.js": text}), start(), turn()).actions == [
        ("click", 1.5, "'1'"),
        ("undefined", "NaN", "undefined"),
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"bad.js": "exports.a = 1;\nlet = = 2;"},
        {"bad.js": "export const a = 1;\nlet = = 2;"},
        {"bot.mjs": "import './bad.mjs';", "bad.mjs": "export const a = 1;\nconst = 2;"},
    ],
)
def test_a_syntax_error_names_its_file_and_line(files, tmp_path):
    [error] = exchange(write(tmp_path, files)).replies
    assert error["message"].startswith("SyntaxError")
    assert f"{tmp_path / list(files)[-1]}:2" in error["trace"]


def test_the_sources_are_the_files_that_are_required_or_imported(tmp_path):
    files = {
        "bot.js": "require('./a'); // require('./unused')\nimport('./lib/b.mjs'); require('fs');",
        "a.js": "require('./bot.js'); require('./weights');",
        "lib/b.mjs": "export * from '../c.js';",
        "weights.json": "[]",
        "c.js": "",
    }
    entry = write(tmp_path, files | {"unused.js": ""})
    assert sources(entry) == [tmp_path / name for name in files]
