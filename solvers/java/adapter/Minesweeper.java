package sweepbench;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Keeps the grid that a Minesweeper solver sees, and writes its moves as JSON.
 *
 * <p>Checking a cell is far cheaper than making one. So grids share their cells, and each turn
 * replaces only those that have changed or that the solver has written to.
 */
final class Minesweeper implements Game {
    private static final List<String> ACTIONS = List.of("click", "flag", "unflag");
    private static final int LONGEST_DESCRIPTION = 200;

    private final CellType cellType;
    private final boolean notes;
    private final boolean marks;
    private int width;
    private Object[][] rows;
    private Object[] states;
    private Integer[] values;

    Minesweeper(Class<?> gridType, boolean notes, boolean marks) {
        if (gridType == int[][].class) {
            throw new Unusable("In Minesweeper, GetNextMove must take a `Cell[][] grid`. "
                    + "If this solver plays 2048, use --game 2048.");
        }
        if (!gridType.getName().startsWith("[[L")) {
            throw new Unusable("GetNextMove must take a `Cell[][] grid`.");
        }
        cellType = new CellType(gridType.getComponentType().getComponentType());
        this.notes = notes;
        this.marks = marks;
    }

    @Override
    public Map<String, Object> start(Map<?, ?> message) {
        int height = Json.integer(message.get("height"));
        width = Json.integer(message.get("width"));
        rows = (Object[][]) Array.newInstance(cellType.type, height, width);
        states = new Object[width * height];
        values = new Integer[width * height];
        Arrays.fill(states, cellType.state("hidden"));
        return Map.of("width", width, "height", height,
                "mines", Json.integer(message.get("mines")), "firstclick", message.get("first_click"));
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
            grid[y] = refresh(rows[y], y).clone();
        }
        return grid;
    }

    private Object[] refresh(Object[] row, int y) throws Throwable {
        for (int x = 0, index = y * width; x < row.length; x++, index++) {
            if (!cellType.isIntact(row[x], x, y, states[index], values[index])) {
                row[x] = cellType.make(x, y, states[index], values[index]);
            }
        }
        return row;
    }

    @Override
    public void encode(Object move, StringBuilder out) throws IllegalAccessException {
        Shape shape = Shape.of(move.getClass());
        if (shape.field("x") == null && shape.field("y") == null) {
            describe(move, out);
            return;
        }
        openWithPlace(move, shape, out);
        Object kind = shape.read(move, "movetype");
        kind = kind != null ? kind : shape.read(move, "type");
        kind = kind != null ? kind : shape.read(move, "action");
        Json.quote(action(kind), out.append(",\"action\":"));
        Object note = notes ? shape.read(move, "note") : null;
        if (note != null) {
            Json.quote(note.toString(), out.append(",\"note\":"));
        }
        if (marks) {
            encodeMarks(shape.read(move, "marks"), out);
        }
        out.append('}');
    }

    @Override
    public Map<String, Object> end(Map<?, ?> message) {
        if (!(message.get("mines") instanceof List<?> listed)) {
            return Map.of();
        }
        int[][] mines = new int[listed.size()][];
        for (int i = 0; i < mines.length; i++) {
            List<?> mine = (List<?>) listed.get(i);
            mines[i] = new int[] {Json.integer(mine.get(0)), Json.integer(mine.get(1))};
        }
        return Map.of("mines", mines);
    }

    private static String action(Object kind) {
        if (kind instanceof Integer number && number >= 0 && number < ACTIONS.size()) {
            return ACTIONS.get(number);
        }
        return Shape.plain(kind instanceof Enum<?> constant ? constant.name() : String.valueOf(kind));
    }

    private static void encodeMarks(Object marks, StringBuilder out) throws IllegalAccessException {
        boolean any = false;
        for (Object mark : Main.several(marks)) {
            if (mark != null) {
                Shape shape = Shape.of(mark.getClass());
                openWithPlace(mark, shape, out.append(any ? "," : ",\"marks\":["));
                Object color = shape.read(mark, "color");
                Object text = shape.read(mark, "text");
                Json.quote(color == null ? "yellow" : color.toString(), out.append(",\"color\":"));
                Json.quote(text == null ? "" : text.toString(), out.append(",\"text\":"));
                out.append('}');
                any = true;
            }
        }
        out.append(any ? "]" : "");
    }

    private static void openWithPlace(Object target, Shape shape, StringBuilder out)
            throws IllegalAccessException {
        number(shape.read(target, "x"), out.append("{\"x\":"));
        number(shape.read(target, "y"), out.append(",\"y\":"));
    }

    private static void number(Object value, StringBuilder out) {
        if (value instanceof Integer || value instanceof Long || value instanceof Short
                || value instanceof Byte) {
            out.append(((Number) value).longValue());
        } else {
            describe(value, out);
        }
    }

    private static void describe(Object value, StringBuilder out) {
        String text = String.valueOf(value);
        Json.quote(text.substring(0, Math.min(text.length(), LONGEST_DESCRIPTION)), out);
    }
}
