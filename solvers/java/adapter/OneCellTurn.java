package sweepbench;

import java.util.List;
import java.util.Map;

/** Most turns reveal or flag one cell. This reads those in a fraction of {@link Json}'s time. */
final class OneCellTurn {
    private static final int MAX_DIGITS = 9;

    private final byte[] line;
    private int offset;

    private OneCellTurn(byte[] line) {
        this.line = line;
    }

    /** The message, or null for any other line. The bytes must hold the line's newline. */
    static Map<?, ?> parse(byte[] line) {
        return new OneCellTurn(line).message();
    }

    private Map<?, ?> message() {
        int turn = numberAfter("{\"type\":\"turn\",\"turn\":");
        int x = numberAfter(",\"cells\":[{\"x\":");
        int y = numberAfter(",\"y\":");
        int value = numberAfter(",\"state\":\"revealed\",\"value\":");
        boolean isWhole = accept(value < 0 ? ",\"state\":\"flagged\",\"value\":null}]}\n" : "}]}\n");
        if (turn < 0 || x < 0 || y < 0 || !isWhole) {
            return null;
        }
        Map<?, ?> cell = value < 0 ? Map.of("x", x, "y", y, "state", "flagged")
                : Map.of("x", x, "y", y, "state", "revealed", "value", value);
        return Map.of("type", "turn", "turn", turn, "cells", List.of(cell));
    }

    /** Read this text and the number that follows it. Gives -1 if they are not next. */
    private int numberAfter(String text) {
        if (!accept(text)) {
            return -1;
        }
        int start = offset;
        int number = 0;
        while (line[offset] >= '0' && line[offset] <= '9' && offset - start < MAX_DIGITS) {
            number = number * 10 + line[offset++] - '0';
        }
        return offset > start ? number : -1;
    }

    private boolean accept(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (line[offset + i] != text.charAt(i)) {
                return false;
            }
        }
        offset += text.length();
        return true;
    }
}
