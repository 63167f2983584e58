"""The parts of the screen that answer to the mouse."""

from textual import events
from textual.message import Message
from textual.widgets import Static

from sweepbench.games.base import Point
from sweepbench.terminal.board import draw_board, widest_tile
from sweepbench.views.diagram import BoardDiagram, Size


class NewGameButton(Static):
    class Pressed(Message):
        pass

    def on_mouse_down(self) -> None:
        self.post_message(self.Pressed())


class BoardView(Static):
    class Pressed(Message):
        def __init__(self, point: Point, secondary: bool) -> None:
            super().__init__()
            self.point, self.secondary = point, secondary

    _tile_width = 2
    _shown = (range(0), range(0))

    def show(self, diagram: BoardDiagram, colour: bool, room: Size) -> None:
        self._tile_width = widest_tile(diagram, room[0])
        self._shown = diagram.window((room[0] // self._tile_width, room[1]))
        self.update(draw_board(diagram, colour, room, self._tile_width))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        columns, rows = self._shown
        column = event.x // self._tile_width
        if 0 <= column < len(columns) and 0 <= event.y < len(rows):
            # Ctrl-click too, for trackpads and for terminals that keep the right button.
            secondary = event.button == 3 or event.ctrl
            self.post_message(self.Pressed((columns[column], rows[event.y]), secondary))
