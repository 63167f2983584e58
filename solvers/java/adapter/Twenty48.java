package sweepbench;

import java.util.List;
import java.util.Map;

/** Hands a 2048 solver its tiles, and writes its moves as JSON. */
final class Twenty48 implements Game {
    private static final int LONGEST_DESCRIPTION = 200;

    private final boolean notes;

    Twenty48(Class<?> gridType, boolean notes) {
        if (gridType != int[][].class) {
            throw new Unusable("In 2048, GetNextMove must take an `int[][] grid`. "
                    + "If this solver plays Minesweeper, drop --game 2048.");
        }
        this.notes = notes;
    }

    @Override
    public Map<String, Object> start(Map<?, ?> message) {
        int size = Json.integer(message.get("size"));
        return Map.of("width", size, "height", size);
    }

    @Override
    public Object grid(Map<?, ?> message) {
        List<?> rows = (List<?>) message.get("tiles");
        int[][] grid = new int[rows.size()][rows.size()];
        for (int y = 0; y < grid.length; y++) {
            for (int x = 0; x < grid.length; x++) {
                grid[y][x] = Json.integer(((List<?>) rows.get(y)).get(x));
            }
        }
        return grid;
    }

    @Override
    public void encode(Object move, StringBuilder out) throws IllegalAccessException {
        Shape shape = Shape.of(move.getClass());
        Object way = shape.field("direction") == null ? move : shape.read(move, "direction");
        String name = way instanceof Enum<?> constant ? constant.name() : String.valueOf(way);
        name = name.substring(0, Math.min(name.length(), LONGEST_DESCRIPTION));
        Json.quote(Shape.plain(name), out.append("{\"direction\":"));
        Object note = notes ? shape.read(move, "note") : null;
        if (note != null) {
            Json.quote(note.toString(), out.append(",\"note\":"));
        }
        out.append('}');
    }

    @Override
    public Map<String, Object> end(Map<?, ?> message) {
        return Map.of();
    }
}
