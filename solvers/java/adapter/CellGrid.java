package sweepbench;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The board as a {@code Cell[][]}.
 *
 * <p>Checking a cell is far cheaper than making one. So grids share their cells, and each turn
 * replaces only those that have changed or that the solver has written to.
 */
final class CellGrid implements MinesweeperGrid {
    private final CellType cellType;
    private int width;
    private Object[][] rows;
    private Object[] states;
    private Integer[] values;

    CellGrid(CellType cellType) {
        this.cellType = cellType;
    }

    @Override
    public String updates() {
        return "changes";
    }

    @Override
    public void reset(int width, int height) {
        this.width = width;
        rows = (Object[][]) Array.newInstance(cellType.type, height, width);
        states = new Object[width * height];
        values = new Integer[width * height];
        Arrays.fill(states, cellType.state("hidden"));
    }

    @Override
    public Object grid(Map<?, ?> message) throws Throwable {
        for (Object item : (List<?>) message.get("cells")) {
            Map<?, ?> change = (Map<?, ?>) item;
            int index = Json.integer(change.get("y")) * width + Json.integer(change.get("x"));
            states[index] = cellType.state((String) change.get("state"));
            values[index] = change.get("value") instanceof Number value ? value.intValue() : null;
        }
        Object[][] grid = rows.clone();
        for (int y = 0; y < rows.length; y++) {
            grid[y] = copyOfRow(y);
        }
        return grid;
    }

    /** Not in {@code grid}, which is lightly compiled: a clone is several times slower there. */
    private Object[] copyOfRow(int y) throws Throwable {
        Object[] row = rows[y];
        for (int x = nextStale(row, 0, y); x < width; x = nextStale(row, x + 1, y)) {
            row[x] = cellType.create(x, y, states[y * width + x], values[y * width + x]);
        }
        return row.clone();
    }

    /** The next column to replace, or the width. A loop that only reads compiles to far less. */
    private int nextStale(Object[] row, int from, int y) throws Throwable {
        for (int x = from; x < width; x++) {
            if (!cellType.isUnchanged(row[x], x, y, states[y * width + x], values[y * width + x])) {
                return x;
            }
        }
        return width;
    }
}
