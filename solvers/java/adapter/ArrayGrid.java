package sweepbench;

import java.util.Map;

/** The board as a {@code byte[][]}: a number is itself, a hidden cell is -1, and a flag is -2. */
final class ArrayGrid implements MinesweeperGrid {
    private int width;
    private int height;

    @Override
    public String updates() {
        return "compact";
    }

    @Override
    public void reset(int width, int height) {
        this.width = width;
        this.height = height;
    }

    @Override
    public Object grid(Map<?, ?> message) {
        String board = (String) message.get("board");
        byte[][] grid = new byte[height][];
        for (int y = 0; y < height; y++) {
            grid[y] = row(board, y);
        }
        return grid;
    }

    private byte[] row(String board, int y) {
        byte[] row = new byte[width];
        for (int x = 0; x < width; x++) {
            char letter = board.charAt(y * width + x);
            row[x] = (byte) (letter == 'H' ? -1 : letter == 'F' ? -2 : letter - '0');
        }
        return row;
    }
}
