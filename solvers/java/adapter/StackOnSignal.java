package sweepbench;

/** A shutdown hook that says where the solver is when sweepbench, at a timeout, sends SIGTERM. */
final class StackOnSignal extends Thread {
    private final Thread solver = Thread.currentThread();
    private final ErrorReply reply;

    StackOnSignal(ErrorReply reply) {
        super("sweepbench stack");
        this.reply = reply;
    }

    @Override
    public void run() {
        // System.exit runs the hooks too. Only the signal has a thread of this name.
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().equals("SIGTERM handler")) {
                reply.sendStack(solver);
            }
        }
    }
}
