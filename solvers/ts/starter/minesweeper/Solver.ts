// A Minesweeper solver to build on.
//
// sweepbench run Solver.ts              how often does it win?
// sweepbench watch Solver.ts            see it play
// sweepbench compare Solver.ts pairs    is it better than a built-in?

/** Each game gets a new Solver, so `this` is the place for what you learn during one. */
export default class Solver {
  /** Return one move. `grid[y][x]` has x, y, state and value (null unless revealed). */
  getNextMove(grid: Cell[][]): Move {
    for (const row of grid) {
      for (const clue of row) {
        if (!clue.value) continue;
        const near = neighbours(grid, clue);
        const hidden = near.filter((cell) => cell.state === CellState.HIDDEN);
        const flags = near.filter((cell) => cell.state === CellState.FLAGGED).length;
        if (hidden.length === 0) continue;
        const { x, y } = hidden[0];
        if (flags === clue.value) {
          return new Move(MoveType.CLICK, x, y, "All its mines are flagged.");
        }
        if (flags + hidden.length === clue.value) {
          return new Move(MoveType.FLAG, x, y, "It needs every cell left.");
        }
      }
    }

    // Your turn: two clues that share cells often prove what neither proves alone.

    // Math.random() is seeded for each game, so a run can be repeated. console.log() goes to the log.
    const unrevealed = grid.flat().filter((cell) => cell.value === null);
    const hidden = unrevealed.filter((cell) => cell.state === CellState.HIDDEN);
    const choices = hidden.length > 0 ? hidden : unrevealed;
    const guess = choices[Math.floor(Math.random() * choices.length)];
    return new Move(MoveType.CLICK, guess.x, guess.y, "A random guess.");
  }
}

/** The cells that touch this one: up to eight. */
function neighbours(grid: Cell[][], centre: Cell): Cell[] {
  const near: Cell[] = [];
  for (let y = centre.y - 1; y <= centre.y + 1; y++) {
    for (let x = centre.x - 1; x <= centre.x + 1; x++) {
      const cell = grid[y]?.[x];
      if (cell && cell !== centre) near.push(cell);
    }
  }
  return near;
}
