// Takes the move that scores most, and keeps its large tiles in the top left corner.

// In order of preference. Down would pull the large tiles out of the top row, so it comes last.
const USUAL = [Direction.UP, Direction.LEFT, Direction.RIGHT];

class Solver {
  /** @param {number[][]} grid @returns {Slide} */
  getNextMove(grid) {
    let best = new Slide(Direction.DOWN, "Nothing else moves.");
    let most = -1;
    for (const way of USUAL) {
      const lines = linesOf(grid, way);
      const score = lines.reduce((sum, line) => sum + points(line), 0);
      if (score > most && lines.some(canMove)) {
        best = new Slide(way, `Scores ${score}.`);
        most = score;
      }
    }
    return best;
  }
}

/**
 * The rows or columns, each starting at the wall that its tiles slide to.
 * @param {number[][]} grid @param {Direction} way @returns {number[][]}
 */
function linesOf(grid, way) {
  const upright = way === Direction.UP || way === Direction.DOWN;
  const lines = grid.map((row, i) => (upright ? grid.map((each) => each[i]) : [...row]));
  const backwards = way === Direction.DOWN || way === Direction.RIGHT;
  return backwards ? lines.map((line) => line.reverse()) : lines;
}

/** @param {number[]} line @returns {boolean} */
function canMove(line) {
  return line.some((tile, at) => tile > 0 && (line[at - 1] === 0 || line[at - 1] === tile));
}

/** @param {number[]} line @returns {number} */
function points(line) {
  let total = 0;
  let waiting = 0;
  for (const tile of line.filter(Boolean)) {
    if (tile === waiting) total += 2 * tile;
    waiting = tile === waiting ? 0 : tile;
  }
  return total;
}

module.exports = Solver;
