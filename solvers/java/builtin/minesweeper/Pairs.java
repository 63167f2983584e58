// One clue at a time, then two clues together, then a random guess.

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;

public class Pairs {
    private static final int MODULUS = Integer.MAX_VALUE;

    /** A revealed number: {@code needs} more mines lie among the undecided cells around it. */
    private record Clue(int x, int y, int needs, List<Cell> cells) {
        String point() {
            return "(" + x + ", " + y + ")";
        }

        boolean overlaps(Clue other) {
            boolean near = Math.abs(x - other.x) <= 2 && Math.abs(y - other.y) <= 2;
            return near && !Collections.disjoint(cells, other.cells);
        }

        List<Cell> without(Clue other) {
            return cells.stream().filter(cell -> !other.cells.contains(cell)).toList();
        }
    }

    private final Queue<Move> queue = new ArrayDeque<>();
    // Flags on the board may be somebody else's, and wrong. Only these are proved.
    private boolean[][] mines;
    private boolean[][] safe;
    private GameInfo game;
    private long randomState;

    public void OnStart(GameInfo game) {
        this.game = game;
        mines = new boolean[game.Height][game.Width];
        safe = new boolean[game.Height][game.Width];
        randomState = game.Seed % (MODULUS - 1) + 1;
    }

    public Move GetNextMove(Cell[][] grid) {
        while (!queue.isEmpty() || deduce(clues(grid))) {
            Move move = queue.remove();
            CellState resulting =
                    move.MoveType == MoveType.Flag ? CellState.Flagged : CellState.Revealed;
            if (grid[move.Y][move.X].State != resulting) {
                return move;
            }
        }
        List<Cell> cells = Arrays.stream(grid).flatMap(Arrays::stream).toList();
        if (cells.stream().allMatch(cell -> cell.Value == null)) {
            return new Move(MoveType.Click, 0, 0, "A corner is the likeliest cell to open an area.");
        }
        return guess(cells.stream().filter(c -> c.Value == null && !mines[c.Y][c.X]).toList());
    }

    /** The numbers that still have undecided neighbours, row by row. */
    private List<Clue> clues(Cell[][] grid) {
        List<Clue> found = new ArrayList<>();
        for (Cell[] row : grid) {
            for (Cell cell : row) {
                if (cell.Value != null && cell.Value > 0) {
                    found.add(clue(grid, cell));
                }
            }
        }
        found.removeIf(clue -> clue.cells.isEmpty());
        return found;
    }

    private Clue clue(Cell[][] grid, Cell revealed) {
        int needs = revealed.Value;
        List<Cell> cells = new ArrayList<>();
        for (int y = Math.max(revealed.Y - 1, 0); y <= revealed.Y + 1 && y < game.Height; y++) {
            for (int x = Math.max(revealed.X - 1, 0); x <= revealed.X + 1 && x < game.Width; x++) {
                if (mines[y][x]) {
                    needs--;
                } else if (grid[y][x].Value == null) {
                    cells.add(grid[y][x]);
                }
            }
        }
        return new Clue(revealed.X, revealed.Y, needs, cells);
    }

    /** Queue what the clues prove, and tell whether there was anything. */
    private boolean deduce(List<Clue> clues) {
        for (Clue clue : clues) {
            if (clue.needs == 0) {
                String note = "The clue at " + clue.point() + " has all its mines.";
                prove(MoveType.Click, clue.cells, note, clue);
            } else if (clue.needs == clue.cells.size()) {
                String note = "The clue at " + clue.point() + " needs every cell that it has left.";
                prove(MoveType.Flag, clue.cells, note, clue);
            }
        }
        if (queue.isEmpty()) {
            for (Clue a : clues) {
                for (Clue b : clues) {
                    if (a != b && a.overlaps(b)) {
                        compare(a, b);
                    }
                }
            }
        }
        return !queue.isEmpty();
    }

    /**
     * If A needs as many more mines than B as it has cells of its own, those are mines.
     * The shared cells then hold all of B's mines, so B's own cells are safe.
     */
    private void compare(Clue a, Clue b) {
        List<Cell> onlyA = a.without(b);
        if (a.needs - b.needs == onlyA.size()) {
            String note = "The clues at " + a.point() + " and " + b.point() + " settle this together.";
            prove(MoveType.Flag, onlyA, note, a, b);
            prove(MoveType.Click, b.without(a), note, a, b);
        }
    }

    private void prove(MoveType action, List<Cell> cells, String note, Clue... clues) {
        boolean[][] known = action == MoveType.Flag ? mines : safe;
        List<Mark> marks = new ArrayList<>();
        if (game.Marks) {
            String color = action == MoveType.Flag ? "red" : "green";
            List.of(clues).forEach(clue -> marks.add(new Mark(clue.x, clue.y, "blue")));
            cells.forEach(cell -> marks.add(new Mark(cell.X, cell.Y, color)));
        }
        for (Cell cell : cells) {
            if (!known[cell.Y][cell.X]) {
                known[cell.Y][cell.X] = true;
                queue.add(new Move(action, cell.X, cell.Y, note, marks));
            }
        }
    }

    private Move guess(List<Cell> undecided) {
        // Lehmer's generator, so that this solver guesses alike in all four languages.
        randomState = randomState * 48271 % MODULUS;
        Cell cell = undecided.get((int) (randomState % undecided.size()));
        return new Move(MoveType.Click, cell.X, cell.Y, "Nothing is certain: a random guess.");
    }
}
