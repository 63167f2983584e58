// sweepbench API: a copy beside a solver is for the editor alone, and is never built.

public enum Direction { Up, Down, Left, Right }
