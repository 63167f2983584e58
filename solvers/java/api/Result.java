// sweepbench API: a copy beside a solver is for the editor alone, and is never built.

/** What {@code OnEnd} receives. */
public class Result {
    /** "won", "lost", "gave_up" or "stalled". */
    public String Outcome;
    public boolean Won;
    /** In training, the {x, y} of every mine; otherwise null. */
    public int[][] Mines;

    @Override
    public String toString() {
        return Outcome;
    }
}
