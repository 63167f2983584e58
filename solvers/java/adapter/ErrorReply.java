package sweepbench;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.InvocationTargetException;
import java.util.Map;

/** Turns what a solver threw into the protocol's error message. */
final class ErrorReply {
    private static final int MAX_ERROR_LENGTH = 20_000;
    private static final int MAX_FRAMES = 30;
    private static final String ADAPTER_FRAME = "\\s+at (sweepbench\\.|java\\.base/("
            + "jdk\\.internal\\.(reflect|misc)|java\\.lang\\.(reflect|invoke|Class))\\.).*";

    private ErrorReply() {}

    /** {@code realNames} gives the user's own path for each file that was compiled. */
    static StringBuilder encode(Throwable error, Map<String, String> realNames) {
        while (error.getCause() != null && (error instanceof InvocationTargetException
                || error instanceof ExceptionInInitializerError)) {
            error = error.getCause();
        }
        StringBuilder json = new StringBuilder("{\"type\":\"error\",\"message\":");
        if (error instanceof UnusableException) {
            Json.quote(error.getMessage(), json);
        } else {
            Json.quote(truncate(error.toString()), json);
            Json.quote(stackTrace(error, realNames), json.append(",\"trace\":"));
        }
        return json.append('}');
    }

    private static String stackTrace(Throwable error, Map<String, String> realNames) {
        StringWriter printed = new StringWriter();
        error.printStackTrace(new PrintWriter(printed));
        StringBuilder trace = new StringBuilder();
        int frames = 0;
        for (String line : printed.toString().split("\n")) {
            if (line.matches(ADAPTER_FRAME)) {
                continue;
            }
            frames = line.startsWith("\tat ") ? frames + 1 : 0;
            for (Map.Entry<String, String> name : realNames.entrySet()) {
                line = line.replace("(" + name.getKey() + ":", "(" + name.getValue() + ":");
            }
            if (frames <= MAX_FRAMES && trace.length() < 2 * MAX_ERROR_LENGTH) {
                trace.append(frames == MAX_FRAMES ? "\t..." : truncate(line)).append('\n');
            }
        }
        return trace.toString();
    }

    private static String truncate(String text) {
        return text.substring(0, Math.min(text.length(), MAX_ERROR_LENGTH));
    }
}
