// Hands a Minesweeper solver the board as rows of cells.
//
// Checking a cell is several times cheaper than making one. So grids share their cells, and each
// turn replaces only those that have changed or that the solver has written to.
"use strict";

const { Cell, CellState } = require("../api.js");
const { Minesweeper } = require("./minesweeper.js");

const STATES = { hidden: CellState.HIDDEN, flagged: CellState.FLAGGED, revealed: CellState.REVEALED };
const ONE_CELL_TURN =
  /^{"type":"turn","turn":(\d+),"cells":\[{"x":(\d+),"y":(\d+),"state":"(\w+)","value":(?:null|(\d))}]}$/;

// A write to a field that a cell does not have, such as `cell.visited`, ends up in this trap.
let fieldAdded = false;
class SharedCell extends Cell {}
Object.setPrototypeOf(
  SharedCell.prototype,
  new Proxy(Object.create(Cell.prototype), {
    set(...write) {
      fieldAdded = true;
      return Reflect.set(...write);
    },
  }),
);

class MinesweeperCells extends Minesweeper {
  /** @param {number} width @param {number} height */
  reset(width, height) {
    this.width = width;
    this.states = new Uint8Array(width * height);
    this.values = new Uint8Array(width * height);
    this.rows = Array.from({ length: height }, (_, y) => this.newRow(y));
  }

  /** Most turns change one cell, and a pattern reads those in a fraction of JSON.parse's time.
   * @param {string} line @returns {any} the message, or null for any other line */
  parseTurn(line) {
    const match = ONE_CELL_TURN.exec(line);
    if (match === null) return null;
    const value = match[5] === undefined ? null : +match[5];
    const cell = { x: +match[2], y: +match[3], state: match[4], value };
    return { type: "turn", turn: match[1], cells: [cell] };
  }

  /** @param {any} message @returns {Cell[][]} */
  grid(message) {
    const { rows, states, values, width } = this;
    for (const { x, y, state, value } of message.cells) {
      states[y * width + x] = STATES[state];
      values[y * width + x] = value;
    }
    if (fieldAdded) rows.forEach((_, y) => (rows[y] = this.newRow(y)));
    fieldAdded = false;
    return rows.map((row, y) => this.refresh(row, y).slice());
  }

  /** @param {Cell[]} row @param {number} y @returns {Cell[]} */
  refresh(row, y) {
    const { states, values, width } = this;
    for (let x = 0, index = y * width; x < width; x++, index++) {
      const cell = row[x];
      const state = states[index];
      const value = values[index];
      const revealed = state === STATES.revealed;
      // A comparison that meets both numbers and null is slow, so each kind has its own.
      const unchanged =
        cell.state === state && cell.x === x && cell.y === y &&
        cell.State === state && cell.X === x && cell.Y === y &&
        (revealed
          ? cell.value !== null && cell.value === value && cell.Value === value
          : cell.value === null && cell.Value === null);
      if (!unchanged) row[x] = new SharedCell(x, y, state, revealed ? value : null);
    }
    return row;
  }

  /** @param {number} y @returns {Cell[]} */
  newRow(y) {
    const row = [];
    for (let x = 0; x < this.width; x++) row.push(new SharedCell(x, y));
    return row;
  }
}

module.exports = { MinesweeperCells };
