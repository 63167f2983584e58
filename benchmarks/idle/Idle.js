// Plays the moves in the file IDLE_SCRIPT, one a turn, round and round.
const script = require("node:fs").readFileSync(process.env.IDLE_SCRIPT, "utf8").split(" ").map(Number);
let at = 0;

module.exports = class Solver {
  /** @returns {Move} */
  getNextMove() {
    at %= script.length;
    return new Move(script[at++], script[at++], script[at++]);
  }
};
