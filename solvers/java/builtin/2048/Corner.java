// Takes the move that scores most, and keeps its large tiles in the top left corner.

import java.util.List;

public class Corner {
    // In order of preference. Down would pull the large tiles out of the top row, so it comes last.
    private static final List<Direction> USUAL =
            List.of(Direction.Up, Direction.Left, Direction.Right);

    public Slide GetNextMove(int[][] grid) {
        Slide best = new Slide(Direction.Down, "Nothing else moves.");
        int most = -1;
        for (Direction way : USUAL) {
            int score = 0;
            boolean moves = false;
            for (int[] line : lines(grid, way)) {
                score += points(line);
                moves |= canMove(line);
            }
            if (moves && score > most) {
                best = new Slide(way, "Scores " + score + ".");
                most = score;
            }
        }
        return best;
    }

    /** The rows or columns, each starting at the wall that its tiles slide to. */
    private static int[][] lines(int[][] grid, Direction way) {
        int last = grid.length - 1;
        int[][] lines = new int[grid.length][grid.length];
        for (int line = 0; line <= last; line++) {
            for (int at = 0; at <= last; at++) {
                lines[line][at] = switch (way) {
                    case Up -> grid[at][line];
                    case Down -> grid[last - at][line];
                    case Left -> grid[line][at];
                    case Right -> grid[line][last - at];
                };
            }
        }
        return lines;
    }

    private static boolean canMove(int[] line) {
        for (int at = 1; at < line.length; at++) {
            if (line[at] > 0 && (line[at - 1] == 0 || line[at - 1] == line[at])) {
                return true;
            }
        }
        return false;
    }

    private static int points(int[] line) {
        int total = 0;
        int waiting = 0;
        for (int tile : line) {
            if (tile > 0) {
                total += tile == waiting ? 2 * tile : 0;
                waiting = tile == waiting ? 0 : tile;
            }
        }
        return total;
    }
}
