// Tells an ES module from CommonJS by its syntax, whatever a package.json above it may claim.
"use strict";

const { readFileSync } = require("node:fs");
const { fileURLToPath } = require("node:url");
const vm = require("node:vm");

const ES_MODULE_ERROR = /import statement|'export'|import\.meta|await is only valid/;
/** Whether the solver was built from TypeScript. */
const IS_BUNDLE = process.execArgv.includes("--enable-source-maps");
const COMMONJS_PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];

/** @param {string} filename @returns {string} */
function readSource(filename) {
  return readFileSync(filename, "utf8").replace(/^\uFEFF/, "");
}

/** @param {string} filename @returns {Function | null} its body, or null for an ES module */
function compileCommonJs(filename) {
  if (/\.mjs$/i.test(filename)) return null;
  const source = readSource(filename);
  try {
    return vm.compileFunction(source, COMMONJS_PARAMETERS, { filename });
  } catch (error) {
    if (ES_MODULE_ERROR.test(error.message) || /^(import|export)\s/m.test(source)) return null;
    throw error;
  }
}

/** Node's hook for loading a module. @param {string} url @param {object} context
 * @param {Function} nextLoad */
function load(url, context, nextLoad) {
  if (/^file:.*\.m?js$/i.test(url) && !url.includes("/node_modules/")) {
    const filename = fileURLToPath(url);
    if (compileCommonJs(filename) === null) {
      return { format: "module", source: readSource(filename), shortCircuit: true };
    }
  }
  return nextLoad(url, context);
}

module.exports = { IS_BUNDLE, compileCommonJs, load, readSource };
