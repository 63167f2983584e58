// Loads the user's file and finds the solver in it.
"use strict";

const { realpathSync } = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const syntax = require("./syntax.js");

const MOVE_METHODS = ["getNextMoves", "getNextMove"];

/** The solver cannot play as asked. The user sees the message, and no stack trace. */
class UnusableError extends Error {}

/**
 * The solver's method in any of its spellings, bound to it.
 * @param {any} solver @param {string[]} names @returns {Function | undefined}
 */
function findMethod(solver, ...names) {
  for (const name of names) {
    const snake = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    for (const spelling of [name, name[0].toUpperCase() + name.slice(1), snake]) {
      if (typeof solver?.[spelling] === "function") return solver[spelling].bind(solver);
    }
  }
  return undefined;
}

/** @param {any} candidate @returns {boolean} */
function canMove(candidate) {
  return findMethod(candidate, ...MOVE_METHODS) !== undefined;
}

/** @param {any} exported @returns {any} the class or the object that plays */
function findSolver(exported) {
  const likely = [exported?.Solver, exported?.default, exported];
  const all = [...likely, ...Object.values(exported ?? {})];
  const moveFunction = likely.find(
    (it) => typeof it === "function" && /^get_?next_?move/i.test(it.name),
  );
  const found =
    all.find((it) => canMove(it?.prototype) || canMove(it)) ??
    (moveFunction && { getNextMove: moveFunction }) ??
    // A class whose method is a field shows it only on an instance.
    likely.find((it) => typeof it === "function" && it.prototype && canMove(new it()));
  if (found) return found;
  throw new UnusableError(
    "The file must export a class or an object with a method getNextMove(grid), as in " +
      "`module.exports = Solver;` or `export default Solver;`.",
  );
}

/** @param {any} found @returns {boolean} */
function isClass(found) {
  return typeof found === "function" && !canMove(found);
}

/** @param {string} filename @param {Function} body @returns {any} the exports */
function evaluate(filename, body) {
  const module = new Module(filename);
  module.filename = filename;
  const require = Module.createRequire(filename);
  require.cache[filename] = module;
  body.call(module.exports, module.exports, require, module, filename, path.dirname(filename));
  module.loaded = true;
  return module.exports;
}

/** Code compiled by hand cannot call import(), so such a file goes through Node's own loader.
 * @param {string} filename @returns {any} the exports */
function evaluateWithImport(filename) {
  const module = (require.cache[filename] = new Module(filename));
  module.filename = filename;
  module.paths = Module._nodeModulePaths(path.dirname(filename));
  module._compile(syntax.readSource(filename), filename);
  module.loaded = true;
  return module.exports;
}

/** @param {string[]} sources @returns {Promise<any>} the exports of the first */
async function importModule(sources) {
  if (Module.registerHooks) Module.registerHooks({ load: syntax.load });
  else Module.register?.(pathToFileURL(require.resolve("./syntax.js")));
  try {
    return await import(pathToFileURL(sources[0]).href);
  } catch (error) {
    if (error instanceof SyntaxError) error.stack = locateSyntaxError(sources) ?? error.stack;
    throw error;
  }
}

/** A failed import() does not say where the mistake is; `node --check` does.
 * @param {string[]} sources @returns {string | undefined} */
function locateSyntaxError(sources) {
  const { spawnSync } = require("node:child_process");
  for (const filename of sources.filter((name) => /\.m?js$/i.test(name))) {
    if (syntax.compileCommonJs(filename) !== null) continue;
    const options = { input: syntax.readSource(filename), encoding: "utf8" };
    const check = spawnSync(process.execPath, ["--input-type=module", "--check"], options);
    if (check.status) return check.stderr.split("\n    at ")[0].replace("[stdin]", () => filename);
  }
  return undefined;
}

/**
 * Run the solver's file.
 * @param {string[]} sources that file, then its helpers
 * @param {Record<string, string>} options
 * @returns {Promise<() => object>} a factory for each game's solver
 */
async function loadSolver(sources, options) {
  const filename = realpathSync(sources[0]);
  const body = syntax.compileCommonJs(filename);
  const imports = /\bimport\s*\(/.test(syntax.readSource(filename));
  const run = () => (imports ? evaluateWithImport(filename) : evaluate(filename, body));
  const exported = body === null ? await importModule(sources) : run();
  const found = findSolver(exported);
  await (findMethod(found, "onLoad") ?? findMethod(exported, "onLoad"))?.(options);
  if (isClass(found)) return () => new found();
  return body === null ? () => found : () => findSolver(run());
}

module.exports = { MOVE_METHODS, UnusableError, findMethod, loadSolver };
