// Hands a 2048 solver its tiles, and writes its moves as JSON.
"use strict";

const { Result } = require("../api.js");
const { describe, quote } = require("./pipes.js");

const DIRECTIONS = ["up", "down", "left", "right"];

class Twenty48 {
  /** @param {any} hello */
  constructor(hello) {
    this.options = hello.options ?? {};
    this.notes = Boolean(hello.notes);
  }

  /** @param {any} message @returns {GameInfo} */
  start({ size, seed }) {
    return { width: size, height: size, seed, options: { ...this.options }, notes: this.notes };
  }

  /** @param {any} message @returns {number[][]} */
  grid(message) {
    return message.tiles;
  }

  /** Whatever is wrong with a move is passed on, for sweepbench to name.
   * @param {any} move @returns {string} */
  encode(move) {
    const direction = move.direction ?? move.Direction ?? move;
    const name = typeof direction === "number" ? DIRECTIONS[direction] : direction;
    const json = typeof name === "string" ? quote(name.toLowerCase()) : describe(direction);
    const note = this.notes ? (move.note ?? move.Note ?? null) : null;
    return `{"direction":${json}${note === null ? "" : `,"note":${quote(note)}`}}`;
  }

  /** @param {any} message @returns {Result} */
  end(message) {
    return new Result(message.result);
  }
}

module.exports = { Twenty48 };
