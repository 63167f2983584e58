package sweepbench;

import java.util.List;
import java.util.Map;

/** Hands a 2048 solver its tiles, and writes its moves as JSON. */
final class Twenty48 implements Game {
    static final String REQUIREMENT = "In 2048, GetNextMove must take an `int[][] grid`.";

    private final boolean notes;

    Twenty48(boolean notes) {
        this.notes = notes;
    }

    static boolean accepts(Class<?> gridType) {
        return gridType == int[][].class;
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
        Members members = Members.of(move.getClass());
        Object direction =
                members.field("direction") == null ? move : members.read(move, "direction");
        String name =
                Game.describe(direction instanceof Enum<?> constant ? constant.name() : direction);
        Json.quote(Members.normalize(name), out.append("{\"direction\":"));
        Object note = notes ? members.read(move, "note") : null;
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
