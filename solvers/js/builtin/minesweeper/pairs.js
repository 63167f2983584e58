// One clue at a time, then two clues together, then a random guess.

const MODULUS = 2 ** 31 - 1;

/**
 * A revealed number: `needs` more mines lie among the undecided `cells` around it.
 * @typedef {{x: number, y: number, needs: number, cells: Cell[]}} Clue
 */

module.exports = class Solver {
  /** @type {Move[]} */
  queue = [];
  // Flags on the board may be somebody else's, and wrong. Only these are proved.
  mines = new Set();
  safe = new Set();
  satisfied = new Set();

  /** @param {GameInfo} game */
  onStart(game) {
    this.game = game;
    this.randomState = (game.seed % (MODULUS - 1)) + 1;
  }

  /** @param {Cell[][]} grid @returns {Move} */
  getNextMove(grid) {
    while (this.queue.length > 0 || this.deduce(this.clues(grid))) {
      const move = this.queue.shift();
      const resulting = move.moveType === MoveType.FLAG ? CellState.FLAGGED : CellState.REVEALED;
      if (grid[move.y][move.x].state !== resulting) return move;
    }
    if (grid.every((row) => row.every((cell) => cell.value === null))) {
      return new Move(MoveType.CLICK, 0, 0, "A corner is the likeliest cell to open an area.");
    }
    return this.guess(grid);
  }

  /** The numbers that still have undecided neighbours. @param {Cell[][]} grid @returns {Clue[]} */
  clues(grid) {
    const found = [];
    for (const row of grid) {
      for (const cell of row) {
        if (!cell.value || this.satisfied.has(this.indexOf(cell))) continue;
        const hidden = hiddenAround(grid, cell);
        const cells = hidden.filter((other) => !this.mines.has(this.indexOf(other)));
        const needs = cell.value - (hidden.length - cells.length);
        if (cells.length > 0) found.push({ x: cell.x, y: cell.y, needs, cells });
        else this.satisfied.add(this.indexOf(cell));
      }
    }
    return found;
  }

  /** Queue what the clues prove, and tell whether there was anything. @param {Clue[]} clues */
  deduce(clues) {
    for (const clue of clues) {
      const name = `The clue at (${clue.x}, ${clue.y})`;
      if (clue.needs === 0) {
        this.prove(MoveType.CLICK, clue.cells, `${name} has all its mines.`, clue);
      } else if (clue.needs === clue.cells.length) {
        this.prove(MoveType.FLAG, clue.cells, `${name} needs every cell that it has left.`, clue);
      }
    }
    if (this.queue.length > 0) return true;
    for (const a of clues) {
      for (const b of clues) {
        const near = a !== b && Math.abs(a.x - b.x) <= 2 && Math.abs(a.y - b.y) <= 2;
        if (near && a.cells.some((cell) => b.cells.includes(cell))) this.compare(a, b);
      }
    }
    return this.queue.length > 0;
  }

  /**
   * If A needs as many more mines than B as it has cells of its own, those are mines.
   * The shared cells then hold all of B's mines, so B's own cells are safe.
   * @param {Clue} a @param {Clue} b
   */
  compare(a, b) {
    const onlyA = a.cells.filter((cell) => !b.cells.includes(cell));
    if (a.needs - b.needs !== onlyA.length) return;
    const onlyB = b.cells.filter((cell) => !a.cells.includes(cell));
    const note = `The clues at (${a.x}, ${a.y}) and (${b.x}, ${b.y}) settle this together.`;
    this.prove(MoveType.FLAG, onlyA, note, a, b);
    this.prove(MoveType.CLICK, onlyB, note, a, b);
  }

  /** @param {MoveType} action @param {Cell[]} cells @param {string} note @param {Clue[]} clues */
  prove(action, cells, note, ...clues) {
    const [known, color] = action === MoveType.FLAG ? [this.mines, "red"] : [this.safe, "green"];
    const marks = [];
    if (this.game.marks) {
      marks.push(...clues.map(({ x, y }) => new Mark(x, y, "blue")));
      marks.push(...cells.map(({ x, y }) => new Mark(x, y, color)));
    }
    for (const cell of cells) {
      if (known.has(this.indexOf(cell))) continue;
      known.add(this.indexOf(cell));
      this.queue.push(new Move(action, cell.x, cell.y, note, marks));
    }
  }

  /** @param {Cell[][]} grid @returns {Move} */
  guess(grid) {
    const cells = grid.flat().filter((c) => c.value === null && !this.mines.has(this.indexOf(c)));
    // Lehmer's generator, so that this solver guesses alike in all four languages.
    this.randomState = (this.randomState * 48271) % MODULUS;
    const { x, y } = cells[this.randomState % cells.length];
    return new Move(MoveType.CLICK, x, y, "Nothing is certain: a random guess.");
  }

  /** A key that stays the same from turn to turn. @param {Cell} cell @returns {number} */
  indexOf(cell) {
    return cell.y * this.game.width + cell.x;
  }
};

/** Unrevealed neighbours, row by row. @param {Cell[][]} grid @param {Cell} centre */
function hiddenAround(grid, { x, y }) {
  const hidden = [];
  for (const row of grid.slice(Math.max(y - 1, 0), y + 2)) {
    for (let column = Math.max(x - 1, 0); column <= x + 1 && column < row.length; column++) {
      if (row[column].value === null) hidden.push(row[column]);
    }
  }
  return hidden;
}
