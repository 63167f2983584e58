// Takes the move that scores most, and keeps its large tiles in the top left corner.

import java.util.List;

public class Corner {
    // In order of preference. Down would pull the large tiles out of the top row, so it comes last.
    private static final List<Direction> PREFERRED =
            List.of(Direction.Up, Direction.Left, Direction.Right);

    public Slide GetNextMove(int[][] grid) {
        Slide best = new Slide(Direction.Down, "Nothing else moves.");
        int bestScore = -1;
        for (Direction direction : PREFERRED) {
            int score = 0;
            boolean isLegal = false;
            for (int[] line : lines(grid, direction)) {
                score += points(line);
                isLegal |= canMove(line);
            }
            if (isLegal && score > bestScore) {
                best = new Slide(direction, "Scores " + score + ".");
                bestScore = score;
            }
        }
        return best;
    }

    /** The rows or columns, each starting at the wall that its tiles slide to. */
    private static int[][] lines(int[][] grid, Direction direction) {
        int last = grid.length - 1;
        int[][] lines = new int[grid.length][grid.length];
        for (int line = 0; line <= last; line++) {
            for (int i = 0; i <= last; i++) {
                lines[line][i] = switch (direction) {
                    case Up -> grid[i][line];
                    case Down -> grid[last - i][line];
                    case Left -> grid[line][i];
                    case Right -> grid[line][last - i];
                };
            }
        }
        return lines;
    }

    private static boolean canMove(int[] line) {
        for (int i = 1; i < line.length; i++) {
            if (line[i] > 0 && (line[i - 1] == 0 || line[i - 1] == line[i])) {
                return true;
            }
        }
        return false;
    }

    private static int points(int[] line) {
        int total = 0;
        int unmerged = 0;
        for (int tile : line) {
            if (tile > 0) {
                total += tile == unmerged ? 2 * tile : 0;
                unmerged = tile == unmerged ? 0 : tile;
            }
        }
        return total;
    }
}
