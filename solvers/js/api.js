// The types that a JavaScript solver works with. The adapter makes them global.
"use strict";

const CellState = Object.freeze({ HIDDEN: 0, FLAGGED: 1, REVEALED: 2 });
const MoveType = Object.freeze({ CLICK: 0, FLAG: 1, UNFLAG: 2 });

// `Direction.Up` is there too, but hidden, so that Object.values() gives each direction once.
const Direction = { UP: "up", DOWN: "down", LEFT: "left", RIGHT: "right" };
for (const [name, value] of Object.entries(Direction)) {
  Object.defineProperty(Direction, name[0] + value.slice(1), { value });
}
Object.freeze(Direction);

/** One cell of the board. Both spellings are plain fields, so that any kind of copy has both. */
class Cell {
  x = 0; y = 0; state = 0; value = null;
  X = 0; Y = 0; State = 0; Value = null;

  /** @param {number} x @param {number} y @param {number} state @param {number | null} value */
  constructor(x, y, state = CellState.HIDDEN, value = null) {
    this.x = this.X = x;
    this.y = this.Y = y;
    this.state = this.State = state;
    this.value = this.Value = value;
  }
}

/** A cell to point out while watching. */
class Mark {
  /** @param {number} x @param {number} y @param {string} color @param {string} text */
  constructor(x, y, color = "yellow", text = "") {
    this.x = x;
    this.y = y;
    this.color = color;
    this.text = text;
  }
}

/** What to do and where. `note` and `marks` say why, to whoever is watching. */
class Move {
  /**
   * @param {number} moveType @param {number} x @param {number} y
   * @param {string | null} note @param {Mark[]} marks
   */
  constructor(moveType, x, y, note = null, marks = []) {
    this.moveType = moveType;
    this.x = x;
    this.y = y;
    this.note = note;
    this.marks = marks;
  }
}

for (const name of ["MoveType", "X", "Y", "Note", "Marks"]) {
  const field = name[0].toLowerCase() + name.slice(1);
  Object.defineProperty(Move.prototype, name, {
    get() { return this[field]; },
    set(value) { this[field] = value; },
  });
}

/** A direction in 2048, with a note that says why, to whoever is watching. */
class Slide {
  /** @param {string} direction @param {string | null} note */
  constructor(direction, note = null) {
    this.direction = direction;
    this.note = note;
  }
}

/** How a game ended. As text, it is its outcome. */
class Result {
  /** @param {string} outcome @param {[number, number][] | null} mines */
  constructor(outcome, mines = null) {
    this.outcome = outcome;
    this.won = outcome === "won";
    this.mines = mines;
  }

  /** @returns {string} */
  toString() {
    return this.outcome;
  }
}

module.exports = { Cell, CellState, Direction, Mark, Move, MoveType, Result, Slide };
