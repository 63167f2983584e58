// Loaded before a whole program, which keeps its own stdin and stdout.
"use strict";

const Module = require("node:module");
const { hookImports } = require("./hooks.js");
const { missingPackage } = require("./packages.js");
const { readLine } = require("./pipes.js");
const snapshot = require("./snapshot.js");
const { compileCommonJs } = require("./syntax.js");

// A program written on CodinGame has these without an import.
globalThis.readline = () => readLine(0);
globalThis.print = console.log;
globalThis.printErr = console.error;

// Node would look for the program on the disk.
const { runMain } = Module;
Module.runMain = (main = process.argv[1]) => {
  if (!snapshot.has(main)) return runMain(main);
  if (compileCommonJs(main) !== null) return Module._load(main, null, true);
  // This empty file makes Node start an ES module, and our hook puts the program in its place.
  process.env.SWEEPBENCH_MAIN = main;
  hookImports();
  return runMain(`${snapshot.FOLDER}/main.mjs`);
};

process.on("uncaughtExceptionMonitor", (error) => {
  const message = missingPackage(error);
  if (message) console.error(message);
});
