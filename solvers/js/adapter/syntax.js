// Tells an ES module from CommonJS by its syntax, whatever a package.json above it may claim.
"use strict";

const vm = require("node:vm");
const { readSource } = require("./snapshot.js");

const ES_MODULE_ERROR = /import statement|'export'|import\.meta|await is only valid/;
const MAY_IMPORT = /\bimport\s*\(/;
/** Whether the solver was built from TypeScript. */
const IS_BUNDLE = process.execArgv.includes("--enable-source-maps");
const COMMONJS_PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];

/** @param {string} filename @returns {Function | null} its body, or null for an ES module */
function compileCommonJs(filename) {
  if (/\.mjs$/i.test(filename)) return null;
  const source = readSource(filename);
  try {
    return vm.compileFunction(source, COMMONJS_PARAMETERS, { filename });
  } catch (error) {
    if (ES_MODULE_ERROR.test(error.message) || /^(import|export)\s|\bawait\s/m.test(source)) return null;
    throw error;
  }
}

module.exports = { IS_BUNDLE, MAY_IMPORT, compileCommonJs };
