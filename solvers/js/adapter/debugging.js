// Waits for a debugger, and stops it in the solver's code.
"use strict";

const { writeSync } = require("node:fs");
const inspector = require("node:inspector");
const { IS_BUNDLE } = require("./syntax.js");

/** Say how to attach, and go on once a debugger has. */
function waitForDebugger() {
  inspector.open(0, "127.0.0.1");
  const { host, port } = new URL(inspector.url());
  const lines = [
    `Waiting for a debugger on port ${port}. Attach one of these:`,
    `  in another terminal:  node inspect ${host}`,
    `  in VS Code:           a "node" configuration with "request": "attach", "port": ${port}`,
    `  in Chrome:            chrome://inspect, with ${host} under Configure`,
    "To stop at a crash, turn on uncaught exceptions (in node inspect: breakOnUncaught).",
  ];
  if (IS_BUNDLE) {
    lines.push(
      'Chrome shows your TypeScript, and so does VS Code with "resolveSourceMapLocations": null.',
      "node inspect reads no source maps, and shows the JavaScript that was built from it.",
    );
  }
  writeSync(2, `${lines.join("\n")}\n`);
  // Node would not exit until the debugger had left.
  process.on("exit", () => inspector.close());
  inspector.waitForDebugger();
}

/** A session that leaves at the first pause, so that only the user's debugger holds the solver.
 * @returns {inspector.Session} */
function sessionForOnePause() {
  const session = new inspector.Session();
  session.connect();
  session.post("Debugger.enable");
  session.once("Debugger.paused", () => session.disconnect());
  return session;
}

/** Stop at the first line of this function, when it is next called. @param {Function} method */
function stopIn(method) {
  const session = sessionForOnePause();
  globalThis.sweepbenchMethod = method;
  session.post("Runtime.evaluate", { expression: "sweepbenchMethod" }, (_, { result }) =>
    session.post("Debugger.setBreakpointOnFunctionCall", { objectId: result.objectId }),
  );
  delete globalThis.sweepbenchMethod;
}

module.exports = { stopIn, waitForDebugger };
