package sweepbench;

import java.util.List;
import java.util.Map;

/** Reads Minesweeper's messages, and writes a solver's moves as JSON. */
final class Minesweeper implements Game {
    static final String REQUIREMENT = "In Minesweeper, GetNextMove must take a `Cell[][] grid`.";
    private static final List<String> ACTIONS = List.of("click", "flag", "unflag");

    private final MinesweeperGrid grid;
    private final boolean notes;
    private final boolean marks;

    Minesweeper(Class<?> gridType, boolean notes, boolean marks) {
        grid = MinesweeperGrid.of(gridType);
        this.notes = notes;
        this.marks = marks;
    }

    @Override
    public String updates() {
        return grid.updates();
    }

    @Override
    public Map<String, Object> start(Map<?, ?> message) {
        int height = Json.integer(message.get("height"));
        int width = Json.integer(message.get("width"));
        grid.reset(width, height);
        return Map.of("width", width, "height", height,
                "mines", Json.integer(message.get("mines")), "firstclick", message.get("first_click"));
    }

    @Override
    public Object grid(Map<?, ?> message) throws Throwable {
        return grid.grid(message);
    }

    @Override
    public void encode(Object move, StringBuilder out) throws IllegalAccessException {
        Members members = Members.of(move.getClass());
        if (members.field("x") == null && members.field("y") == null) {
            Json.quote(Game.describe(move), out);
            return;
        }
        beginPoint(move, members, out);
        Object moveType = members.read(move, "movetype");
        moveType = moveType != null ? moveType : members.read(move, "type");
        moveType = moveType != null ? moveType : members.read(move, "action");
        Json.quote(action(moveType), out.append(",\"action\":"));
        Object note = notes ? members.read(move, "note") : null;
        if (note != null) {
            Json.quote(note.toString(), out.append(",\"note\":"));
        }
        if (marks) {
            encodeMarks(members.read(move, "marks"), out);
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

    private static String action(Object moveType) {
        if (moveType instanceof Integer index && index >= 0 && index < ACTIONS.size()) {
            return ACTIONS.get(index);
        }
        return Members.normalize(
                moveType instanceof Enum<?> constant ? constant.name() : String.valueOf(moveType));
    }

    private static void encodeMarks(Object marks, StringBuilder out) throws IllegalAccessException {
        boolean any = false;
        for (Object mark : Main.asIterable(marks)) {
            if (mark != null) {
                Members members = Members.of(mark.getClass());
                beginPoint(mark, members, out.append(any ? "," : ",\"marks\":["));
                Object color = members.read(mark, "color");
                Object text = members.read(mark, "text");
                Json.quote(color == null ? "yellow" : color.toString(), out.append(",\"color\":"));
                Json.quote(text == null ? "" : text.toString(), out.append(",\"text\":"));
                out.append('}');
                any = true;
            }
        }
        out.append(any ? "]" : "");
    }

    private static void beginPoint(Object target, Members members, StringBuilder out)
            throws IllegalAccessException {
        encodeNumber(members.read(target, "x"), out.append("{\"x\":"));
        encodeNumber(members.read(target, "y"), out.append(",\"y\":"));
    }

    private static void encodeNumber(Object value, StringBuilder out) {
        if (value instanceof Integer || value instanceof Long || value instanceof Short
                || value instanceof Byte) {
            out.append(((Number) value).longValue());
        } else {
            Json.quote(Game.describe(value), out);
        }
    }
}
