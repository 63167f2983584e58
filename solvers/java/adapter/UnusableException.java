package sweepbench;

/** The solver cannot play as asked. The user sees the message, and no stack trace. */
final class UnusableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnusableException(String message) {
        super(message);
    }
}
