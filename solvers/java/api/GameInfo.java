// sweepbench API: a copy beside a solver is for the editor alone, and is never built.

import java.util.Map;

/** What {@code OnStart} receives. */
public class GameInfo {
    public int Width;
    public int Height;
    public int Mines;
    /** "safe", "opening" or "unprotected". */
    public String FirstClick;
    /** For the solver's own random choices, as in {@code new Random(game.Seed)}. */
    public int Seed;
    public Map<String, String> Options;
    /** Whether anyone will see the notes of moves. */
    public boolean Notes;
    /** Whether anyone will see the marks of moves. */
    public boolean Marks;
}
