// Hands a Minesweeper solver the board as rows of numbers, with no object for each cell.
"use strict";

const { Minesweeper } = require("./minesweeper.js");

// By a letter's character code.
const VALUES = new Int8Array(128);
[..."FH012345678"].forEach((letter, index) => (VALUES[letter.charCodeAt(0)] = index - 2));

/** A number is itself, a hidden cell is -1, and a flag is -2. */
class MinesweeperArray extends Minesweeper {
  updates = "compact";

  /** @param {number} width @param {number} height */
  reset(width, height) {
    this.width = width;
    this.height = height;
  }

  /** @param {any} message @returns {Int8Array[]} */
  grid({ board }) {
    const { width, height } = this;
    const rows = [];
    for (let y = 0; y < height; y++) {
      const row = new Int8Array(width);
      for (let x = 0; x < width; x++) row[x] = VALUES[board.charCodeAt(y * width + x)];
      rows.push(row);
    }
    return rows;
  }
}

module.exports = { MinesweeperArray };
