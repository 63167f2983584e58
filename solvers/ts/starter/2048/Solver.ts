// A 2048 solver to build on.
//
// sweepbench run Solver.ts --game 2048               how high does it score?
// sweepbench watch Solver.ts --game 2048             see it play
// sweepbench compare Solver.ts corner --game 2048    is it better than a built-in?

// Each direction with its step in x and y, the favourite first.
const STEPS: [Direction, number, number][] = [
  [Direction.UP, 0, -1],
  [Direction.LEFT, -1, 0],
  [Direction.RIGHT, 1, 0],
  [Direction.DOWN, 0, 1],
];

/** Each game gets a new Solver, so `this` is the place for what you learn during one. */
export default class Solver {
  /** Return a Direction, or `new Slide(direction, "why")`. `grid[y][x]` is a tile's value, or 0. */
  getNextMove(grid: number[][]): Direction | Slide | undefined {
    // Your turn: work out the grid after each move, and take the one that looks best.
    return STEPS.find(([, dx, dy]) => canMove(grid, dx, dy))?.[0];
  }
}

/** Whether some tile has an empty cell or an equal tile one step away. */
function canMove(grid: number[][], dx: number, dy: number): boolean {
  return grid.some((row, y) =>
    row.some((tile, x) => tile > 0 && [0, tile].includes(grid[y + dy]?.[x + dx])),
  );
}
