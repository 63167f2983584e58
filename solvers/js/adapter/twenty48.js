// Hands a 2048 solver its tiles, and writes its moves as JSON.
"use strict";

const { describe, quote } = require("./pipes.js");

const DIRECTIONS = ["up", "down", "left", "right"];

/** One process's view of the game. */
class Twenty48 {
  /** What only a solver for this game would say. */
  static WORDS = /\bDirection\.(?:UP|DOWN|LEFT|RIGHT|Up|Down|Left|Right)\b|\bnew Slide\(/;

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

  /** Whatever is wrong with a move is passed on, for the analyzer to name.
   * @param {any} move @returns {string} */
  encode(move) {
    const way = move.direction ?? move.Direction ?? move;
    const name = typeof way === "number" ? DIRECTIONS[way] : way;
    const direction = typeof name === "string" ? quote(name.toLowerCase()) : describe(way);
    const note = this.notes ? (move.note ?? move.Note ?? null) : null;
    return `{"direction":${direction}${note === null ? "" : `,"note":${quote(note)}`}}`;
  }
}

module.exports = { Twenty48 };
