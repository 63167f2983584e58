import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Plays the moves in the file IDLE_SCRIPT, one a turn, round and round. */
public class Idle {
    private static final MoveType[] ACTIONS = MoveType.values();
    private static final int[] SCRIPT = read();
    private static int at;

    public Move GetNextMove(Cell[][] grid) {
        at %= SCRIPT.length;
        return new Move(ACTIONS[SCRIPT[at++]], SCRIPT[at++], SCRIPT[at++]);
    }

    private static int[] read() {
        try {
            String text = Files.readString(Path.of(System.getenv("IDLE_SCRIPT")));
            return Arrays.stream(text.split(" ")).mapToInt(Integer::parseInt).toArray();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
