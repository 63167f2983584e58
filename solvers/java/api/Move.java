// sweepbench API: a copy beside a solver is for the editor alone, and is never built.

import java.util.ArrayList;
import java.util.List;

/** What to do and where. The note and the marks say why, to whoever is watching. */
public class Move {
    public MoveType MoveType;
    public int X;
    public int Y;
    public String Note;
    public List<Mark> Marks = new ArrayList<>();

    public Move() {}

    public Move(MoveType moveType, int x, int y) {
        this(moveType, x, y, null);
    }

    public Move(MoveType moveType, int x, int y, String note) {
        MoveType = moveType;
        X = x;
        Y = y;
        Note = note;
    }

    public Move(MoveType moveType, int x, int y, String note, List<Mark> marks) {
        this(moveType, x, y, note);
        Marks = marks;
    }

    @Override
    public String toString() {
        return "Move(" + MoveType + ", " + X + ", " + Y + ")";
    }
}
