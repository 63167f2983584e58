// Loads the user's file, as CommonJS or as an ES module.
"use strict";

const Module = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { findMethod, findSolver, isClass } = require("./choosing.js");
const { hookImports } = require("./hooks.js");
const { wake } = require("./sleeping.js");
const { readSource } = require("./snapshot.js");
const syntax = require("./syntax.js");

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
  module._compile(readSource(filename), filename);
  module.loaded = true;
  return module.exports;
}

/** @param {string[]} sources @returns {Promise<any>} the exports of the first */
async function importModule(sources) {
  // A bundle needs no hooks, unless it imports a package.
  const text = readSource(sources[0]);
  if (!syntax.IS_BUNDLE || text.includes('"file:') || syntax.MAY_IMPORT.test(text)) hookImports();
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
    const options = { input: readSource(filename), encoding: "utf8" };
    const check = spawnSync(process.execPath, ["--input-type=module", "--check"], options);
    if (check.status) return check.stderr.split("\n    at ")[0].replace("[stdin]", () => filename);
  }
  return undefined;
}

/**
 * Run the solver's file.
 * @param {string[]} sources that file, then its helpers
 * @param {string | null} className
 * @param {Record<string, string>} options
 * @returns {Promise<{ newSolver: () => object, gridFormat: unknown }>} a factory for each game's
 *   solver, and the form in which it wants the board
 */
async function loadSolver(sources, className, options) {
  const filename = sources[0];
  const body = syntax.compileCommonJs(filename);
  const imports = syntax.MAY_IMPORT.test(readSource(filename));
  const run = () => (imports ? evaluateWithImport(filename) : evaluate(filename, body));
  const exported = body === null ? await importModule(sources) : run();
  wake();
  const found = findSolver(exported, className);
  await (findMethod(found, "onLoad") ?? findMethod(exported, "onLoad"))?.(options);
  const gridFormat = found.gridFormat ?? found.constructor?.gridFormat ?? exported.gridFormat;
  if (isClass(found)) return { newSolver: () => new found(), gridFormat };
  return { newSolver: body === null ? () => found : () => findSolver(run(), className), gridFormat };
}

module.exports = { loadSolver };
