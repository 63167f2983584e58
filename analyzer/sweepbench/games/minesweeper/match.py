"""One game of Minesweeper as a solver and a spectator meet it."""

from collections.abc import Iterable, Sequence
from typing import Literal

from sweepbench.games.base import IllegalMove, JsonDict, Match, Move, Point, Tile
from sweepbench.games.minesweeper.board import ACTIONS, CLICK, FLAG, UNFLAG, neighbours
from sweepbench.games.minesweeper.layout import Layout
from sweepbench.games.minesweeper.rules import BORDER, FLAGGED, HIDDEN, LETTERS, OUTSIDE, BoardState

_ACTION_CODES = {name: code for code, name in enumerate(ACTIONS)}
_CELL_JSON = [b'{"x":%%d,"y":%%d,"state":"revealed","value":%d}' % value for value in range(9)] + [
    b'{"x":%d,"y":%d,"state":"hidden","value":null}',
    b'{"x":%d,"y":%d,"state":"flagged","value":null}',
]
_LONE_CELL_JSON = [b'"cells":[' + cell + b"]" for cell in _CELL_JSON]
_TO_LETTER = bytes.maketrans(bytes(range(len(LETTERS))), LETTERS.encode())
_BORDER_CODE = bytes([OUTSIDE])
TILES = [Tile(str(value) if value else "", f"number{value}") for value in range(9)] + [
    Tile("", "hidden"),
    Tile("F", "flag"),
]


class CellMove(Move, gc=False):
    x: int
    y: int
    action: Literal["click", "flag", "unflag"]


class MinesweeperMatch(Match):
    def __init__(self, game_id: str, layout: Layout) -> None:
        super().__init__(game_id)
        self.layout = layout
        self.board = layout.board
        self._width, self._height, _ = layout.board
        self.state = BoardState(layout.board, layout.mines)
        if layout.start is not None:
            self.start_move = 4 * layout.start + CLICK
        self._stall_limit = max(200, layout.board.cells)
        self._last_change = self._last_reveal = 0
        self._every_cell: dict[int, bytes] = {}

    def start_fields(self) -> JsonDict:
        self._every_cell = {}
        if self.state.visible.count(HIDDEN) < self.board.cells:
            visible = self.state.visible
            self.state.changed[:] = [p for p in self.state.padded if visible[p] != HIDDEN]
        rules = {"first_click": self.layout.first_click, "seed": self.layout.solver_seed}
        start = {} if self.start_move is None else {"start": self.target(self.start_move)}
        return self.board._asdict() | rules | start

    def turn_fields(self, full: bool) -> bytes:
        state = self.state
        visible, stride, changed = state.visible, state.stride, state.changed
        if len(changed) == 1 and not full:  # By far the commonest turn.
            p = changed.pop()
            return _LONE_CELL_JSON[visible[p]] % (p % stride - BORDER, p // stride - BORDER)
        cells = {
            p: _CELL_JSON[visible[p]] % (p % stride - BORDER, p // stride - BORDER)
            for p in (state.padded if full and not self._every_cell else changed)
        }
        changed.clear()
        if full:
            self._every_cell.update(cells)
            cells = self._every_cell
        return b'"cells":[%b]' % b",".join(cells.values())

    def compact_fields(self) -> bytes:
        self.state.changed.clear()
        return b'"board":"%b"' % bytes(self.state.visible).translate(_TO_LETTER, _BORDER_CODE)

    def move_code(self, move: CellMove) -> int:
        x, y, width, height = move.x, move.y, self._width, self._height
        if not (0 <= x < width and 0 <= y < height):
            raise IllegalMove(
                f"({x}, {y}) is off the board: x runs from 0 to {width - 1} "
                f"and y from 0 to {height - 1}"
            )
        return 4 * (y * width + x) + _ACTION_CODES[move.action]

    def play(self, move: int) -> None:
        self._play((move,))

    def play_all(self, moves: Sequence[CellMove]) -> None:
        self._play(map(self.move_code, moves))

    def _play(self, moves: Iterable[int]) -> None:
        made, state = self.moves, self.state
        for move in moves:
            made.append(move)
            if state.apply(move >> 2, move & 3):
                self._last_change = len(made)
                if move & 3 == CLICK:
                    self._last_reveal = self._last_change
                    if state.safe_left and state.exploded is None:
                        continue
                    self.outcome = "won" if state.exploded is None else "lost"
                    return
            count, limit = len(made), self._stall_limit
            if count - self._last_change >= limit or count - self._last_reveal >= 4 * limit:
                self.outcome = "stalled"
                return

    def open_or_chord(self, cell: int) -> list[int]:
        """A player's click: a flag blocks it, and a clue with all its flags opens the rest."""
        visible = self._visible([cell, *neighbours(self.board, cell)])
        chords = 0 < visible[cell] == [*visible.values()].count(FLAGGED)
        cells = visible if chords else [cell]
        return [4 * each + CLICK for each in cells if visible[each] == HIDDEN]

    def toggle_flag(self, cell: int) -> list[int]:
        action = {HIDDEN: FLAG, FLAGGED: UNFLAG}.get(self._visible([cell])[cell])
        return [] if action is None else [4 * cell + action]

    def _visible(self, cells: list[int]) -> dict[int, int]:
        return {cell: self.state.visible[self.state.padded[cell]] for cell in cells}

    def rows(self) -> list[str]:
        """What a player knows, as digits, H and F."""
        return [row.translate(_TO_LETTER).decode() for row in self.state.rows()]

    def tiles(self) -> list[list[Tile]]:
        tiles = [[TILES[code] for code in row] for row in self.state.rows()]
        if self.outcome in ("won", "lost"):
            self._show_mines(tiles)
        return tiles

    def _show_mines(self, tiles: list[list[Tile]]) -> None:
        mines = set(self.state.mines or ())
        for y, row in enumerate(tiles):
            for x, tile in enumerate(row):
                cell = y * self.board.width + x
                if cell == self.state.exploded:
                    row[x] = Tile("*", "exploded")
                elif cell in mines and tile.kind != "flag":
                    row[x] = TILES[FLAGGED] if self.outcome == "won" else Tile("*", "mine")
                elif cell not in mines and tile.kind == "flag":
                    row[x] = Tile("X", "wrong_flag")

    def cleared(self) -> float:
        """The share of the safe cells that are revealed."""
        return 1 - self.state.safe_left / (self.board.cells - self.board.mines)

    def status(self) -> str:
        left = 0 if self.outcome == "won" else self.board.mines - self.state.visible.count(FLAGGED)
        return f"mines {left}  cleared {int(self.cleared() * 100)}%"

    def target(self, move: int) -> Point:
        y, x = divmod(move >> 2, self.board.width)
        return x, y

    def describe(self, move: int) -> str:
        return f"{ACTIONS[move & 3]} {self.target(move)}"

    def stats(self) -> JsonDict:
        stats = {"cleared": round(self.cleared(), 4)}
        return stats | {"spot": self.target(self.moves[-1])} if self.outcome == "lost" else stats

    def training_info(self) -> JsonDict:
        if self.state.mines is None:
            return {"mines": None}
        return {"mines": [self.target(4 * cell) for cell in self.state.mines]}
