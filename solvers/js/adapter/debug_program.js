// Loaded before a whole program under `sweepbench debug`.
"use strict";

require("./debugging.js").waitForDebugger();
debugger; // Set your breakpoints, and continue.
