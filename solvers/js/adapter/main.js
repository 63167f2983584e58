// Serves the protocol: `node main.js SOLVER [HELPER...] 3<requests 4>replies`.
"use strict";

const { inspect } = require("node:util");
const api = require("../api.js");
const { seedRandom } = require("./global_random.js");
const { MOVE_METHODS, UnusableError, findMethod, loadSolver } = require("./loading.js");
const { Minesweeper } = require("./minesweeper.js");
const { makeOutputBlocking, quote, readLine, send } = require("./pipes.js");
const { readSource } = require("./syntax.js");
const { Twenty48 } = require("./twenty48.js");

const GAMES = new Map([["minesweeper", Minesweeper], ["2048", Twenty48]]);
const MAX_ERROR_LENGTH = 20_000;

/** Play game after game, with a new solver for each. @param {any} hello @param {string[]} sources */
async function serve(hello, sources) {
  const Game = GAMES.get(hello.game);
  if (!Game) throw new UnusableError(`The JavaScript adapter does not know the game ${hello.game}.`);
  refuseOtherGames(hello.game, sources);
  const game = new Game(hello);
  seedRandom(0);
  const newSolver = await loadSolver(sources, { ...hello.options });
  send(`{"type":"ready","updates":"changes","confirm":${Boolean(hello.confirm)}}`);

  let solver, nextMove;
  for (let line = readLine(); line !== null; line = readLine()) {
    const message = game.parseTurn?.(line) ?? JSON.parse(line);
    if (message.type === "turn") {
      let answer = nextMove(game.grid(message));
      if (typeof answer?.then === "function") answer = await answer;
      send(`{"type":"moves","turn":${message.turn},"moves":[${encodeAll(game, answer)}]}`);
    } else if (message.type === "start") {
      seedRandom(message.seed);
      const info = game.start(message);
      solver = newSolver();
      nextMove = findMethod(solver, ...MOVE_METHODS);
      await findMethod(solver, "onStart")?.(info);
    } else if (message.type === "end") {
      await findMethod(solver, "onEnd")?.(game.end(message));
      // Let the callbacks that the solver has queued run, or they would pile up for ever.
      await new Promise(setImmediate);
      if (hello.confirm) send('{"type":"ended"}');
    }
  }
  await findMethod(solver, "onExit")?.();
}

/** @param {string} wanted @param {string[]} sources */
function refuseOtherGames(wanted, sources) {
  const text = sources.map(readSource).join("\n");
  const isPlayed = (name) => GAMES.get(name).SOURCE_PATTERN.test(text);
  const [first, ...others] = [...GAMES.keys()].filter(isPlayed);
  if (first !== undefined && first !== wanted && others.length === 0) {
    throw new UnusableError(`This solver plays ${first}, not ${wanted}. Use --game ${first}.`);
  }
}

/** @param {Minesweeper | Twenty48} game @param {any} answer no move, one, or several @returns {string} */
function encodeAll(game, answer) {
  if (answer === null || answer === undefined) return "";
  if (typeof answer !== "object" || !answer[Symbol.iterator]) return game.encode(answer);
  const moves = [...answer].filter((move) => move !== null && move !== undefined);
  return moves.map((move) => game.encode(move)).join(",");
}

/** @param {any} error anything can be thrown */
function sendErrorAndExit(error) {
  const isError = typeof error?.stack === "string";
  const isUnusable = error instanceof UnusableError;
  const message = isUnusable ? error.message : isError ? String(error) : `threw ${inspect(error)}`;
  const isAdapterFrame = (line) => line.includes(__dirname) || /^\s+at .*\bnode:/.test(line);
  const lines = isError && !isUnusable ? error.stack.split("\n") : [];
  const trace = lines.filter((line) => !isAdapterFrame(line)).join("\n");
  const encode = (text) => quote(text.slice(0, MAX_ERROR_LENGTH));
  try {
    send(`{"type":"error","message":${encode(message)},"trace":${encode(trace)}}`);
  } finally {
    process.exit(1);
  }
}

Object.assign(globalThis, api);
Error.stackTraceLimit = 30;
makeOutputBlocking();
process.on("uncaughtException", sendErrorAndExit);
process.on("beforeExit", () =>
  sendErrorAndExit(new UnusableError("The solver's promise can never be settled.")),
);

const sources = process.argv.splice(2);
const hello = readLine();
if (hello === null) process.exit(0);
serve(JSON.parse(hello), sources).then(() => process.exit(0), sendErrorAndExit);
