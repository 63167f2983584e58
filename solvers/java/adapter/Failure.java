package sweepbench;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.util.Map;

/** Turns what a solver threw into the protocol's error message. */
final class Failure {
    private static final int LONGEST_TEXT = 20_000;
    private static final int MOST_FRAMES = 30;
    private static final String OUR_FRAME = "\\s+at (sweepbench\\.|java\\.base/("
            + "jdk\\.internal\\.(reflect|misc)|java\\.lang\\.(reflect|invoke|Class))\\.).*";

    private Failure() {}

    /** {@code realNames} gives the user's own path for each file that was compiled. */
    static StringBuilder describe(Throwable error, Map<String, String> realNames) {
        while (error.getCause() != null && (error instanceof InvocationTargetException
                || error instanceof ExceptionInInitializerError)) {
            error = error.getCause();
        }
        StringBuilder json = new StringBuilder("{\"type\":\"error\",\"message\":");
        if (error instanceof Unusable) {
            Json.quote(error.getMessage(), json);
        } else {
            Json.quote(shorten(error.toString()), json);
            Json.quote(trace(error, realNames), json.append(",\"trace\":"));
        }
        return json.append('}');
    }

    private static String trace(Throwable error, Map<String, String> realNames) {
        StringWriter printed = new StringWriter();
        error.printStackTrace(new PrintWriter(printed));
        StringBuilder trace = new StringBuilder();
        int frames = 0;
        for (String line : printed.toString().split("\n")) {
            if (line.matches(OUR_FRAME)) {
                continue;
            }
            frames = line.startsWith("\tat ") ? frames + 1 : 0;
            for (Map.Entry<String, String> name : realNames.entrySet()) {
                line = line.replace("(" + name.getKey() + ":", "(" + name.getValue() + ":");
            }
            if (frames <= MOST_FRAMES && trace.length() < 2 * LONGEST_TEXT) {
                trace.append(frames == MOST_FRAMES ? "\t..." : shorten(line)).append('\n');
            }
        }
        return trace.toString();
    }

    private static String shorten(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST_TEXT));
    }
}
