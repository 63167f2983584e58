// Clicks the first hidden cell, with types of its own as MineSweeperAnalyzer's solvers have.
module.exports = {
  getNextMove: function (grid) {
    for (var y = 0; y < grid.length; y++) {
      for (var x = 0; x < grid[y].length; x++) {
        var cell = grid[y][x];
        if (cell.State === CellState.HIDDEN && cell.value === null && !cell.visited) {
          cell.visited = true;
          return new Move(MoveType.CLICK, cell.X, cell.y);
        }
      }
    }
    return null;
  },
};

var CellState = { HIDDEN: 0, FLAGGED: 1, REVEALED: 2 };
var MoveType = { CLICK: 0, FLAG: 1 };

class Cell {}

function Move(moveType, x, y) {
  this.moveType = moveType;
  this.x = x;
  this.y = y;
}
