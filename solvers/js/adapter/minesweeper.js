// What the two forms of a Minesweeper grid share: a game's start and end, and moves as JSON.
"use strict";

const { Result } = require("../api.js");
const { describe, quote } = require("./pipes.js");

const ACTIONS = ["click", "flag", "unflag"];

/** A subclass adds `reset(width, height)` and `grid(message)`. */
class Minesweeper {
  /** @param {any} hello */
  constructor(hello) {
    this.options = hello.options ?? {};
    this.notes = Boolean(hello.notes);
    this.marks = this.notes && hello.marks !== false;
  }

  /** @param {any} message @returns {GameInfo} */
  start({ width, height, mines, first_click: firstClick, seed }) {
    this.reset(width, height);
    const { options, notes, marks } = this;
    return { width, height, mines, firstClick, seed, options: { ...options }, notes, marks };
  }

  /** Whatever is wrong with a move is passed on, for sweepbench to name.
   * @param {any} move @returns {string} */
  encode(move) {
    const x = move.x ?? move.X;
    const y = move.y ?? move.Y;
    if (x === undefined && y === undefined) return describe(move);
    const moveType = move.moveType ?? move.MoveType ?? move.move_type ?? move.type ?? move.action;
    let fields = `"x":${encodeNumber(x)},"y":${encodeNumber(y)},"action":${encodeAction(moveType)}`;
    if (this.notes) {
      const note = move.note ?? move.Note ?? null;
      if (note !== null) fields += `,"note":${quote(note)}`;
      const marks = this.marks ? Array.from(move.marks ?? move.Marks ?? [], encodeMark) : [];
      if (marks.length > 0) fields += `,"marks":[${marks.join(",")}]`;
    }
    return `{${fields}}`;
  }

  /** @param {any} message @returns {Result} */
  end(message) {
    return new Result(message.result, message.mines);
  }
}

/** @param {unknown} value @returns {string} */
function encodeNumber(value) {
  return Number.isFinite(value) || typeof value === "bigint" ? `${value}` : describe(value);
}

/** @param {unknown} moveType @returns {string} */
function encodeAction(moveType) {
  if (typeof moveType === "number" && ACTIONS[moveType]) return `"${ACTIONS[moveType]}"`;
  return typeof moveType === "string" ? quote(moveType.toLowerCase()) : describe(moveType);
}

/** @param {any} mark a Mark, or an array of its fields @returns {string} */
function encodeMark(mark) {
  const [x, y, color, text] = Array.isArray(mark) ? mark : [mark.x, mark.y, mark.color, mark.text];
  const style = `"color":${quote(color ?? "yellow")},"text":${quote(text ?? "")}`;
  return `{"x":${encodeNumber(x)},"y":${encodeNumber(y)},${style}}`;
}

module.exports = { Minesweeper };
