package sweepbench;

import java.util.Map;

/** The board, in the form that a Minesweeper solver's parameter asks for. */
interface MinesweeperGrid {
    static MinesweeperGrid of(Class<?> gridType) {
        if (gridType == byte[][].class) {
            return new ArrayGrid();
        }
        if (!gridType.getName().startsWith("[[L")) {
            throw new UnusableException("GetNextMove must take a `Cell[][] grid`.");
        }
        return new CellGrid(new CellType(gridType.getComponentType().getComponentType()));
    }

    /** The protocol's name for the turns that it reads. */
    String updates();

    void reset(int width, int height);

    /** The argument of GetNextMove for this turn. */
    Object grid(Map<?, ?> message) throws Throwable;
}
