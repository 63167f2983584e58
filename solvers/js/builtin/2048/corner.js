// Takes the move that scores most, and keeps its large tiles in the top left corner.

// In order of preference. Down would pull the large tiles out of the top row, so it comes last.
const PREFERRED = [Direction.UP, Direction.LEFT, Direction.RIGHT];

class Solver {
  /** @param {number[][]} grid @returns {Slide} */
  getNextMove(grid) {
    let best = new Slide(Direction.DOWN, "Nothing else moves.");
    let bestScore = -1;
    for (const direction of PREFERRED) {
      const lines = linesOf(grid, direction);
      const score = lines.reduce((sum, line) => sum + points(line), 0);
      if (score > bestScore && lines.some(canMove)) {
        best = new Slide(direction, `Scores ${score}.`);
        bestScore = score;
      }
    }
    return best;
  }
}

/**
 * The rows or columns, each starting at the wall that its tiles slide to.
 * @param {number[][]} grid @param {Direction} direction @returns {number[][]}
 */
function linesOf(grid, direction) {
  const vertical = direction === Direction.UP || direction === Direction.DOWN;
  const lines = grid.map((row, i) => (vertical ? grid.map((each) => each[i]) : [...row]));
  const backwards = direction === Direction.DOWN || direction === Direction.RIGHT;
  return backwards ? lines.map((line) => line.reverse()) : lines;
}

/** @param {number[]} line @returns {boolean} */
function canMove(line) {
  return line.some((tile, i) => tile > 0 && (line[i - 1] === 0 || line[i - 1] === tile));
}

/** @param {number[]} line @returns {number} */
function points(line) {
  let total = 0;
  let unmerged = 0;
  for (const tile of line.filter(Boolean)) {
    if (tile === unmerged) total += 2 * tile;
    unmerged = tile === unmerged ? 0 : tile;
  }
  return total;
}

module.exports = Solver;
