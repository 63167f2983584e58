// The protocol's pipes. They arrive as descriptors 3 and 4, so a solver may print and read freely.
"use strict";

const { readSync, writeSync } = require("node:fs");
const { inspect } = require("node:util");

const REQUESTS = 3;
const REPLIES = 4;
const SHORT = 128;
const NEWLINE = 10;
const USUAL_TURN =
  /^{"type":"turn","turn":(\d+),"cells":\[{"x":(\d+),"y":(\d+),"state":"(\w+)","value":(?:null|(\d))}]}$/;
const buffer = Buffer.allocUnsafe(1 << 16);
const decoder = new (require("node:string_decoder").StringDecoder)();
let unread = "";

/** Block for the next line: the event loop would cost more than the rest of a turn.
 * @returns {any} the message, or null once the analyzer has closed the pipe */
function receive() {
  let end = unread.indexOf("\n");
  while (end < 0) {
    const count = readSync(REQUESTS, buffer, 0, buffer.length, null);
    if (count === 0) return null;
    const text = decode(count);
    end = text.indexOf("\n");
    if (end >= 0) end += unread.length;
    unread += text;
  }
  const line = unread.slice(0, end);
  unread = unread.slice(end + 1);
  return parse(line);
}

/** Most turns change one cell, and a pattern reads those in a fraction of JSON.parse's time.
 * @param {string} line @returns {any} */
function parse(line) {
  const usual = USUAL_TURN.exec(line);
  if (usual === null) return JSON.parse(line);
  const value = usual[5] === undefined ? null : +usual[5];
  return { type: "turn", turn: usual[1], cells: [{ x: +usual[2], y: +usual[3], state: usual[4], value }] };
}

/** A read may end inside a character, but nearly always holds one whole line.
 * @param {number} count @returns {string} */
function decode(count) {
  const isWhole = buffer[count - 1] === NEWLINE && unread === "" && !decoder.lastNeed;
  return isWhole ? buffer.toString("utf8", 0, count) : decoder.write(buffer.subarray(0, count));
}

/** @param {string} json */
function send(json) {
  const line = `${json}\n`;
  let sent = writeSync(REPLIES, line);
  // A pipe takes a short line whole.
  while (line.length > SHORT && sent < Buffer.byteLength(line)) sent += writeSync(REPLIES, Buffer.from(line), sent);
}

/** Node queues output for the event loop when a pipe is full, and that loop seldom runs here. */
function printAtOnce() {
  for (const stream of [process.stdout, process.stderr]) stream._handle?.setBlocking?.(true);
}

/** Text as JSON. Half of a surrogate pair is not UTF-8, so it is replaced.
 * @param {unknown} text @returns {string} */
function quote(text) {
  const json = JSON.stringify(String(text));
  return json.includes("\\ud") ? JSON.stringify(Buffer.from(String(text)).toString()) : json;
}

/** Any value as a short JSON string. @param {unknown} value @returns {string} */
function describe(value) {
  return quote(inspect(value, { breakLength: Infinity }).slice(0, 200));
}

module.exports = { describe, printAtOnce, quote, receive, send };
