// Plays the moves in the file IDLE_SCRIPT, one a turn, round and round.
import { readFileSync } from "node:fs";

const script = readFileSync(process.env.IDLE_SCRIPT!, "utf8").split(" ").map(Number);
let at = 0;

export default class Solver {
  getNextMove(): Move {
    at %= script.length;
    return new Move(script[at++] as MoveType, script[at++], script[at++]);
  }
}
