// sweepbench API: a copy beside a solver is for the editor alone, and is never built.

/** A direction in 2048, with a note that says why, to whoever is watching. */
public class Slide {
    public Direction Direction;
    public String Note;

    public Slide(Direction direction, String note) {
        Direction = direction;
        Note = note;
    }
}
