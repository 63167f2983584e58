// Makes `require` and `import` read from the snapshot, and tell of every other file that they load.
// Every thread loads this first.
"use strict";

const Module = require("node:module");
const { fileURLToPath, pathToFileURL } = require("node:url");
const { isMainThread } = require("node:worker_threads");
const { noteLibrary } = require("./libraries.js");
const snapshot = require("./snapshot.js");
const { IS_BUNDLE, MAY_IMPORT, compileCommonJs } = require("./syntax.js");

let hasImportHooks = false;

/** Before Node 22.15 they take a thread, so they wait for code that may need them. */
function hookImports() {
  if (hasImportHooks) return;
  hasImportHooks = true;
  if (Module.registerHooks) Module.registerHooks({ resolve, load });
  else if (isMainThread) Module.register(pathToFileURL(__filename));
}

/** Node's hook. @param {string} specifier @param {any} context @param {Function} nextResolve */
function resolve(specifier, context, nextResolve) {
  const toPath = (text) => (text.startsWith("file:///") ? fileURLToPath(text) : text);
  // See program.js.
  const isMain = snapshot.FOLDER && !context.parentURL && specifier.endsWith("/main.mjs");
  const found = isMain
    ? process.env.SWEEPBENCH_MAIN
    : snapshot.find(toPath(specifier), toPath(context.parentURL ?? ""));
  if (!found) return nextResolve(specifier, context);
  const query = /^file:[^?]*(.*)/.exec(specifier)?.[1] ?? "";
  return { url: pathToFileURL(found).href + query, shortCircuit: true };
}

/** Node's hook. @param {string} url @param {object} context @param {Function} nextLoad */
function load(url, context, nextLoad) {
  if (!url.startsWith("file:")) return nextLoad(url, context);
  const filename = fileURLToPath(url);
  const as = (format) => ({ format, source: snapshot.readSource(filename), shortCircuit: true });
  const isCopied = snapshot.has(filename);
  if (!isCopied) noteLibrary(filename);
  if (isCopied && filename.endsWith(".json")) return as("json");
  const isOwn = isCopied || !(IS_BUNDLE || url.includes("/node_modules/"));
  const isModule = isOwn && /\.m?js$/i.test(filename) && compileCommonJs(filename) === null;
  return isModule ? as("module") : nextLoad(url, context);
}

function hookRequire() {
  const resolveFilename = Module._resolveFilename;
  Module._resolveFilename = function (request, parent, isMain, options) {
    const found = options?.paths ? undefined : snapshot.find(request, parent?.filename ?? "");
    return found ?? resolveFilename.call(this, request, parent, isMain, options);
  };
  for (const [suffix, loadFromDisk] of Object.entries(Module._extensions)) {
    Module._extensions[suffix] = function (module, filename) {
      if (!snapshot.has(filename)) {
        noteLibrary(filename);
        loadFromDisk.call(this, module, filename);
      } else if (suffix === ".json") module.exports = parseJson(filename);
      else module._compile(snapshot.readSource(filename), filename);
    };
  }
  const compile = Module.prototype._compile;
  Module.prototype._compile = function (source, filename, ...rest) {
    if (!filename.startsWith(__dirname) && MAY_IMPORT.test(source)) hookImports();
    return compile.call(this, source, filename, ...rest);
  };
}

/** @param {string} filename @returns {any} */
function parseJson(filename) {
  try {
    return JSON.parse(snapshot.readSource(filename));
  } catch (error) {
    throw new SyntaxError(`${filename}: ${error.message}`);
  }
}

hookRequire();
module.exports = { hookImports, load, resolve };
