// Does what the option `mode` says, and reports what it sees in its notes.
package org.example.bots;

import java.io.*;
import java.util.*;
import java.util.concurrent.ThreadLocalRandom;

public class Solver {
    static int games;
    static {
        System.out.print("loading");
    }

    GameInfo game;
    Cell[][] first;
    int turns;

    public static void OnLoad(Map<String, String> options) {
        System.out.print(options.containsKey("model") ? " " + options.get("model") : "");
    }

    public void OnStart(GameInfo game) {
        this.game = game;
        games++;
    }

    public List<Object> GetNextMoves(Cell[][] grid) throws IOException {
        turns++;
        switch (game.Options.get("mode")) {
            case "info":
                return List.of(say(game.Width + " " + game.Height + " " + game.Mines + " " + game.FirstClick
                        + " " + game.Seed + " " + game.Options.get("text") + " " + game.Notes + " " + game.Marks));
            case "count":
                return List.of(say(games + " " + turns));
            case "write":
                String seen = show(grid);
                grid[0][0].State = CellState.Revealed;
                grid[0][0].Value = 7;
                grid[1][0].X = 9;
                grid[1][1] = null;
                return List.of(say(seen));
            case "keep":
                first = first == null ? grid : first;
                return List.of(say(show(first)));
            case "noise":
                System.out.print("x".repeat(300_000));
                new FileOutputStream(FileDescriptor.out).write("{\"type\":\"moves\"".getBytes());
                return Arrays.asList(say("read " + System.in.readAllBytes().length), null, say("é\ud800"));
            case "random":
                List<Integer> cards = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6, 7, 8, 9));
                Collections.shuffle(cards);
                return List.of(say(Math.random() + " " + cards + ThreadLocalRandom.current().nextLong()));
            case "linger":
                new Timer().schedule(new TimerTask() { public void run() {} }, 0, 1000);
                return null;
            case "wrong":
                return List.of(new Move(null, -1, 99), "left");
            case "overflow":
                return List.of(descend(0));
            default:
                throw new IllegalStateException("no idea é"); // thrown here
        }
    }

    public void OnEnd(Result result) {
        String mine = result.Mines == null ? "none" : result.Mines[0][0] + "," + result.Mines[0][1];
        System.out.println("end " + result + " " + result.Won + " " + mine);
    }

    public void OnExit() {
        System.out.print("goodbye");
    }

    static int descend(int depth) {
        return descend(depth + 1) + 1;
    }

    static Move say(String note) {
        return new Move(MoveType.Flag, 1, 0, note, List.of(new Mark(2, 1, "red", "é!")));
    }

    static String show(Cell[][] grid) {
        StringJoiner text = new StringJoiner(" ");
        for (Cell[] row : grid) {
            for (Cell c : row) {
                text.add("" + c.X + c.Y + c.State.ordinal() + (c.Value == null ? "-" : c.Value));
            }
        }
        return text.toString();
    }
}
