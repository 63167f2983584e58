// Tells where an async solver went to sleep, if it runs out of time then.
//
// On SIGINT, --trace-sigint prints the frames that are running, and a sleeping solver has none.
// A listener for SIGINT turns that flag off, so there is one only between a timer's start and end.
"use strict";

const timers = require("node:timers");
const promises = require("node:timers/promises");

const { clearImmediate, setImmediate } = timers;
/** @type {NodeJS.Immediate | null} */
let whenIdle = null;
/** @type {() => void} */
let listener;

/** The solver's code is about to run again. */
function wake() {
  if (whenIdle === null) return;
  clearImmediate(whenIdle);
  whenIdle = null;
  process.off("SIGINT", listener);
}

/** @param {(error: Error) => void} report is given an error with the stack that set the timer */
function watchTimers(report) {
  let asleep;
  listener = () => report(asleep);
  const sleep = () => {
    wake();
    asleep = { name: "It was waiting for a timer" };
    Error.captureStackTrace(asleep);
    whenIdle = setImmediate(() => process.on("SIGINT", listener));
  };
  globalThis.setTimeout = timers.setTimeout = new Proxy(timers.setTimeout, {
    apply(start, self, [callback, ...rest]) {
      if (typeof callback !== "function") return start(callback, ...rest);
      sleep();
      return start(function (...values) {
        wake();
        callback.apply(this, values);
      }, ...rest);
    },
  });
  promises.setTimeout = new Proxy(promises.setTimeout, {
    apply(start, self, values) {
      sleep();
      return start(...values).finally(wake);
    },
  });
}

module.exports = { wake, watchTimers };
