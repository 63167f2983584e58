// Does what the option `mode` says, and reports what it sees in its notes.
process.stdout.write("loading");
let games = 0;

function descend(depth) {
  return descend(depth + 1) + 1;
}

const show = (grid) => grid.flat().map((c) => `${c.x}${c.Y}${c.state}${c.Value ?? "-"}`).join(" ");
const say = (note) => new Move(MoveType.FLAG, 1, 0, note, [new Mark(2, 1, "red", "é!")]);

module.exports = class {
  turns = 0;

  static onLoad(options) {
    if (options.model) process.stdout.write(` ${options.model}`);
  }

  onStart(game) {
    this.game = game;
    games++;
  }

  getNextMoves(grid) {
    const game = this.game;
    this.turns++;
    switch (game.options.mode) {
      case "info": {
        const { width, height, mines, firstClick, seed, options, notes, marks } = game;
        return [say([width, height, mines, firstClick, seed, options.text, notes, marks].join(" "))];
      }
      case "count":
        return [say(`${games} ${this.turns}`)];
      case "write": {
        const seen = show(grid);
        Object.assign(grid[0][0], { state: CellState.REVEALED, Value: 7 });
        grid[1][0].x = 9;
        grid[1][1] = null;
        return [say(seen)];
      }
      case "keep":
        this.first ??= grid;
        return [say(show(this.first))];
      case "noise":
        process.stdout.write("x".repeat(300_000));
        require("fs").writeSync(1, '{"type":"moves"');
        return [say(`read ${require("fs").readFileSync(0).length}`), null, say("é\ud800")];
      case "random":
        return [say(Math.random())];
      case "linger":
        setInterval(() => {}, 1000);
        return null;
      case "wrong":
        return [new Move(7, -1, 99), "left"];
      case "overflow":
        return descend(0);
      default:
        throw new Error("no idea é"); // thrown here
    }
  }

  onEnd(result) {
    console.log(`end ${result} ${result.won} ${result.mines?.[0].join(",") ?? "none"}`);
  }

  onExit() {
    process.stdout.write("goodbye");
  }
};
