package sweepbench;

/** The games that the adapter knows. The type of a solver's grid shows which one it plays. */
final class Games {
    private Games() {}

    static Game create(String name, Class<?> gridType, boolean notes, boolean marks) {
        switch (name) {
            case "minesweeper":
                if (Twenty48.accepts(gridType)) {
                    throw new UnusableException(
                            Minesweeper.REQUIREMENT + " If this solver plays 2048, use --game 2048.");
                }
                return new Minesweeper(gridType, notes, marks);
            case "2048":
                if (!Twenty48.accepts(gridType)) {
                    throw new UnusableException(Twenty48.REQUIREMENT
                            + " If this solver plays Minesweeper, drop --game 2048.");
                }
                return new Twenty48(notes);
            default:
                throw new UnusableException("The Java adapter does not know the game " + name + ".");
        }
    }
}
