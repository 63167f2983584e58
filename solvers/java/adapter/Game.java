package sweepbench;

import java.util.Map;

/** What differs from one game to another. */
interface Game {
    int MAX_DESCRIPTION_LENGTH = 200;

    /** The protocol's name for the turns that it reads. */
    default String updates() {
        return "changes";
    }

    /** Begin a game, and return its own fields of GameInfo, by name. */
    Map<String, Object> start(Map<?, ?> message) throws Throwable;

    /** The argument of GetNextMove for this turn. */
    Object grid(Map<?, ?> message) throws Throwable;

    /** Write one move as JSON. Whatever is wrong with it is passed on, for sweepbench to name. */
    void encode(Object move, StringBuilder out) throws Throwable;

    /** The game's own fields of Result, by name. */
    Map<String, Object> end(Map<?, ?> message);

    /** Any value as short text, so that sweepbench can show what was wrong with a move. */
    static String describe(Object value) {
        String text = String.valueOf(value);
        return text.substring(0, Math.min(text.length(), MAX_DESCRIPTION_LENGTH));
    }
}
