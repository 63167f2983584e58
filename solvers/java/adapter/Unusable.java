package sweepbench;

/** The file compiled, but cannot play. The message is the whole story, so no trace is sent. */
final class Unusable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unusable(String message) {
        super(message);
    }
}
