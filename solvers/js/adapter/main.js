// The conversation with the analyzer: `node main.js SOLVER [HELPER...] 3<requests 4>replies`.
"use strict";

const { inspect } = require("node:util");
const api = require("../api.js");
const { MOVE_METHODS, Unusable, loadSolver, method } = require("./loading.js");
const { Minesweeper } = require("./minesweeper.js");
const { printAtOnce, quote, receive, send } = require("./pipes.js");
const { seedRandom } = require("./random.js");
const { readSource } = require("./syntax.js");
const { Twenty48 } = require("./twenty48.js");

const GAMES = new Map([["minesweeper", Minesweeper], ["2048", Twenty48]]);
const LONGEST_TEXT = 20_000;

/** Play game after game, with a new solver for each. @param {any} hello @param {string[]} sources */
async function serve(hello, sources) {
  const Game = GAMES.get(hello.game);
  if (!Game) throw new Unusable(`The JavaScript adapter does not know the game ${hello.game}.`);
  refuseOtherGames(hello.game, sources);
  const game = new Game(hello);
  seedRandom(0);
  const newSolver = await loadSolver(sources, { ...hello.options });
  send(`{"type":"ready","updates":"changes","confirm":${Boolean(hello.confirm)}}`);

  let solver, nextMove;
  for (let message = receive(); message !== null; message = receive()) {
    if (message.type === "turn") {
      let answer = nextMove(game.grid(message));
      if (typeof answer?.then === "function") answer = await answer;
      send(`{"type":"moves","turn":${message.turn},"moves":[${encodeAll(game, answer)}]}`);
    } else if (message.type === "start") {
      seedRandom(message.seed);
      const info = game.start(message);
      solver = newSolver();
      nextMove = method(solver, ...MOVE_METHODS);
      await method(solver, "onStart")?.(info);
    } else if (message.type === "end") {
      await method(solver, "onEnd")?.(new api.Result(message.result, message.mines));
      // Let the callbacks that the solver has queued run, or they would pile up for ever.
      await new Promise(setImmediate);
      if (hello.confirm) send('{"type":"ended"}');
    }
  }
  await method(solver, "onExit")?.();
}

/** @param {string} wanted @param {string[]} sources */
function refuseOtherGames(wanted, sources) {
  const text = sources.map(readSource).join("\n");
  const [first, ...others] = [...GAMES.keys()].filter((name) => GAMES.get(name).WORDS.test(text));
  if (first !== undefined && first !== wanted && others.length === 0) {
    throw new Unusable(`This solver plays ${first}, not ${wanted}. Use --game ${first}.`);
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
function fail(error) {
  const isError = typeof error?.stack === "string";
  const explained = error instanceof Unusable;
  const message = explained ? error.message : isError ? String(error) : `threw ${inspect(error)}`;
  const isOurs = (line) => line.includes(__dirname) || /^\s+at .*\bnode:/.test(line);
  const lines = isError && !explained ? error.stack.split("\n") : [];
  const trace = lines.filter((line) => !isOurs(line)).join("\n");
  const [first, second] = [message, trace].map((text) => quote(text.slice(0, LONGEST_TEXT)));
  try {
    send(`{"type":"error","message":${first},"trace":${second}}`);
  } finally {
    process.exit(1);
  }
}

Object.assign(globalThis, api);
Error.stackTraceLimit = 30;
printAtOnce();
process.on("uncaughtException", fail);
process.on("beforeExit", () => fail(new Unusable("The solver's promise can never be settled.")));

const sources = process.argv.splice(2);
const hello = receive();
if (hello === null) process.exit(0);
serve(hello, sources).then(() => process.exit(0), fail);
