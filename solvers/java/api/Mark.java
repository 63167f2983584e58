// sweepbench API: a copy beside a solver is for the editor alone, and is never built.

/** A cell to point out while watching. */
public class Mark {
    public int X;
    public int Y;
    /** "green", "red", "yellow" or "blue". */
    public String Color;
    /** Up to two characters. */
    public String Text;

    public Mark(int x, int y) {
        this(x, y, "yellow");
    }

    public Mark(int x, int y, String color) {
        this(x, y, color, "");
    }

    public Mark(int x, int y, String color, String text) {
        X = x;
        Y = y;
        Color = color;
        Text = text;
    }
}
