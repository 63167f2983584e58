// Loaded before a whole program, which keeps its own stdin and stdout.
"use strict";

const { missingPackage } = require("./packages.js");
const { readLine } = require("./pipes.js");

// A program written on CodinGame has these without an import.
globalThis.readline = () => readLine(0);
globalThis.print = console.log;
globalThis.printErr = console.error;

process.on("uncaughtExceptionMonitor", (error) => {
  const message = missingPackage(error);
  if (message) console.error(message);
});
