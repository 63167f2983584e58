// Finds the solver among a file's exports, and the methods of a solver.
"use strict";

const { IS_BUNDLE } = require("./syntax.js");

const MOVE_METHODS = ["getNextMoves", "getNextMove"];
const MOVE_NAME = /^get_?next_?move/i;
const MOVE_FIELD = /(?<![.\w])get_?next_?moves?\s*=|\bthis\.get_?next_?moves?\s*=(?!=)/i;

/** The solver cannot play as asked. The user sees the message, and no stack trace. */
class UnusableError extends Error {}

/**
 * The solver's method in any of its spellings.
 * @param {any} solver @param {string[]} names @returns {Function | undefined}
 */
function unboundMethod(solver, ...names) {
  for (const name of names) {
    const snake = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    for (const spelling of [name, name[0].toUpperCase() + name.slice(1), snake]) {
      if (typeof solver?.[spelling] === "function") return solver[spelling];
    }
  }
  return undefined;
}

/** @param {any} solver @param {string[]} names @returns {Function | undefined} */
function findMethod(solver, ...names) {
  return unboundMethod(solver, ...names)?.bind(solver);
}

/** @param {any} candidate @returns {boolean} */
function canMove(candidate) {
  return unboundMethod(candidate, ...MOVE_METHODS) !== undefined;
}

/** A class whose method is a field shows it only in its text. @param {any} it @returns {boolean} */
function hasMoveField(it) {
  const text = typeof it === "function" ? Function.prototype.toString.call(it) : "";
  if (!text.startsWith("class")) return false;
  return MOVE_FIELD.test(text) || hasMoveField(Object.getPrototypeOf(it));
}

/** @param {any} it @returns {boolean} */
function isCandidate(it) {
  return canMove(it?.prototype) || canMove(it) || hasMoveField(it);
}

/** @param {any} exported @returns {Map<string, any>} what can play, by each of its names */
function candidatesIn(exported) {
  // A bundle of CommonJS has all of its exports in its default one.
  const named = { ...exported?.default, ...exported };
  const all = [["default", exported], ...Object.entries(named)].filter(([, it]) => isCandidate(it));
  const isDefault = (name) => name === "default" || name === "module.exports";
  return new Map(all.map(([name, it]) => [(isDefault(name) && ownName(it)) || name, it]));
}

/** In a bundle, a class that refers to itself has an underscore before its name.
 * @param {any} it @returns {string | undefined} */
function ownName(it) {
  if (typeof it !== "function") return undefined;
  return IS_BUNDLE ? it.name.replace(/^_/, "") : it.name;
}

/** @param {any} exported @param {string} className @returns {any} */
function findNamed(exported, className) {
  const candidates = candidatesIn(exported);
  if (candidates.has(className)) return candidates.get(className);
  const names = [...candidates.keys()].join(", ");
  const instead = names ? `Choose from ${names}.` : "Export it, with a method getNextMove(grid).";
  throw new UnusableError(`The file exports no solver called ${className}. ${instead}`);
}

/** @param {any} exported @returns {any} the one candidate that no other extends, if there are any */
function findOnly(exported) {
  const candidates = candidatesIn(exported);
  const all = [...new Set(candidates.values())];
  const isBase = (it) => it.prototype && all.some((x) => (x.prototype ?? x) instanceof it);
  const left = all.filter((it) => !isBase(it));
  if (left.length < 2) return left[0];
  const names = [...candidates.keys()].filter((name) => left.includes(candidates.get(name)));
  throw new UnusableError(
    `The file exports several solvers: ${names.join(", ")}. Name one, as in FILE:${names[0]}.`,
  );
}

/** @param {any} exported @param {string | null} className @returns {any} a class or an object */
function findSolver(exported, className) {
  if (className) return findNamed(exported, className);
  const main = exported?.default;
  const likely = [exported?.Solver, main?.Solver, main?.default, main, exported];
  const functions = likely.filter((it) => typeof it === "function");
  const moveFunction = functions.find((it) => MOVE_NAME.test(it.name));
  const found =
    likely.find(isCandidate) ??
    findOnly(exported) ??
    (moveFunction && { getNextMove: moveFunction }) ??
    // A constructor may add the method, or return another object.
    functions.find((it) => it.prototype && canMove(new it()));
  if (found) return found;
  throw new UnusableError(
    "The file must export a class or an object with a method getNextMove(grid), as in " +
      "`module.exports = Solver;` or `export default Solver;`.",
  );
}

/** @param {any} found @returns {boolean} */
function isClass(found) {
  return typeof found === "function" && !canMove(found);
}

module.exports = { MOVE_METHODS, UnusableError, findMethod, findSolver, isClass, unboundMethod };
