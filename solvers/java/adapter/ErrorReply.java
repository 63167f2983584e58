package sweepbench;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sends the protocol's error message, for what a solver threw or for where it is. */
final class ErrorReply implements Thread.UncaughtExceptionHandler {
    private static final int MAX_ERROR_LENGTH = 20_000;
    private static final int MAX_FRAMES = 30;

    private final Pipes pipes;
    private final Map<String, String> realNames;

    /** {@code realNames} gives the user's own path for the PACKAGE/NAME of each compiled file. */
    ErrorReply(Pipes pipes, Map<String, String> realNames) {
        this.pipes = pipes;
        this.realNames = realNames;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        try {
            while (error.getCause() != null && (error instanceof InvocationTargetException
                    || error instanceof ExceptionInInitializerError)) {
                error = error.getCause();
            }
            if (error instanceof UnusableException) {
                send(error.getMessage(), "");
            } else {
                keepSolverFrames(error, Collections.newSetFromMap(new IdentityHashMap<>()));
                StringWriter printed = new StringWriter();
                error.printStackTrace(new PrintWriter(printed));
                send(truncate(error.toString()), shorten(printed.toString()));
            }
        } finally {
            System.exit(1); // The solver may have threads that never end.
        }
    }

    void sendStack(Thread thread) {
        StringBuilder trace = new StringBuilder();
        for (StackTraceElement frame : solverFrames(thread.getStackTrace())) {
            trace.append("\tat ").append(frame).append('\n');
        }
        send("The solver was told to stop.", shorten(trace.toString()));
    }

    private void send(String message, String trace) {
        StringBuilder json = new StringBuilder("{\"type\":\"error\",\"message\":");
        Json.quote(message, json);
        if (!trace.isEmpty()) {
            Json.quote(trace, json.append(",\"trace\":"));
        }
        try {
            pipes.send(json.append('}'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void keepSolverFrames(Throwable error, Set<Throwable> seen) {
        if (error != null && seen.add(error)) {
            error.setStackTrace(solverFrames(error.getStackTrace()).toArray(new StackTraceElement[0]));
            keepSolverFrames(error.getCause(), seen);
            for (Throwable suppressed : error.getSuppressed()) {
                keepSolverFrames(suppressed, seen);
            }
        }
    }

    /** With the user's paths, and without our frames or those of the JDK that we called through. */
    private List<StackTraceElement> solverFrames(StackTraceElement[] stack) {
        List<StackTraceElement> frames = new ArrayList<>();
        int outermost = 0;
        for (StackTraceElement frame : stack) {
            String type = frame.getClassName();
            String folder = type.substring(0, Math.max(type.lastIndexOf('.'), 0));
            if (folder.equals("sweepbench") || folder.equals("jdk.internal.reflect")) {
                continue;
            }
            String file = realNames.getOrDefault(folder + "/" + frame.getFileName(), frame.getFileName());
            frames.add(new StackTraceElement(
                    null, frame.getModuleName(), null, type, frame.getMethodName(), file, frame.getLineNumber()));
            if (frame.getModuleName() == null) {
                outermost = frames.size();
            }
        }
        return frames.subList(0, outermost);
    }

    private static String shorten(String printed) {
        StringBuilder trace = new StringBuilder();
        int frames = 0;
        for (String line : printed.lines().toList()) {
            frames = line.startsWith("\tat ") ? frames + 1 : 0;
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
