"""Lays out one or more games side by side, each with its name, its last move and its note."""

from collections.abc import Sequence

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from sweepbench.terminal.board import Scene, Spot, draw_board
from sweepbench.terminal.console import shown
from sweepbench.text import one_line, percent, printable
from sweepbench.views.replay import Replay

_GAP = 2
_LEAST_CAPTION = 32
_OUTCOME_STYLES = {"won": "bold green", "lost": "bold red"}


def has_colour(console: Console) -> bool:
    return console.color_system is not None and not console.no_color


def draw_stage(
    reels: Sequence[Replay], width: int, height: int | None, colour: bool, odds: bool = False
) -> RenderableType:
    """Fit the games into the room: first with narrower tiles, then by showing part of a board."""
    scenes = [reel.scene(odds) for reel in reels]
    first, alone = scenes[0], len(reels) == 1
    room = max((width - _GAP * (len(reels) - 1)) // len(reels), 4)
    tile_width = 1 if not alone and 2 * first.size[0] > room and not odds else 2
    if odds and 3 * first.size[0] <= room:
        tile_width = 3

    def space(lines_kept: int) -> Spot:
        usual = first.size[1] * first.tile_size(colour)[1]
        return room, usual if height is None else height - lines_kept

    def drawn_width(space: Spot) -> int:
        return min(first.size[0] * first.tile_size(colour, space, tile_width)[0], room)

    # A lone board has its caption beside it where there is space, which leaves room for long notes.
    beside = alone and height is not None and width - drawn_width(space(1)) - _GAP >= _LEAST_CAPTION
    board_room = space(1 if beside else 4)
    board_width = drawn_width(board_room)

    grid = Table.grid(padding=(0, _GAP, 0, 0))
    panels: list[RenderableType] = []
    for reel, scene in zip(reels, scenes, strict=True):
        board = draw_board(scene, colour, board_room, tile_width)
        if beside:
            grid.add_column(width=board_width)
            grid.add_column(width=min(width - board_width - _GAP, 70))
            panels += [Group("", board), Group(_title(reel, scene), _caption(reel, scene))]
        else:
            grid.add_column(width=min(room, max(board_width, 78 // len(reels), _LEAST_CAPTION)))
            panels.append(Group(_title(reel, scene), board, _caption(reel, scene)))
    grid.add_row(*panels)
    return grid


def _title(reel: Replay, scene: Scene) -> Text:
    title = shown(one_line(reel.label, 40), "bold")
    if reel.at_end and reel.outcome:
        style = _OUTCOME_STYLES.get(reel.outcome, "bold yellow")
        title.append(f"  {reel.outcome.replace('_', ' ')}", style)
    if not scene.large:
        title.append(f"  {reel.match.status()}", "not bold dim")
    title.no_wrap, title.overflow = True, "ellipsis"
    return title


def move_line(reel: Replay) -> Text:
    """The last move and its grade."""
    if (frame := reel.frame) is None:
        return Text("Before the first move" if reel.frames or reel.outcome else "Thinking…", "dim")
    line = Text.assemble((f"{reel.position}. ", "dim"), reel.match.describe(frame.move))
    if grade := frame.grade:
        style = "bold red" if grade.mistake else "yellow" if grade.guess else "green"
        line.append(f"  {grade.words}", style)
    return line


def _caption(reel: Replay, scene: Scene) -> Text:
    # Large tiles leave the title too little room for the status.
    lines = [Text(reel.match.status())] if scene.large else []
    lines.append(move_line(reel))
    if usual := scene.usual_risk():
        lines.append(Text(f"Each other hidden cell: {percent(usual)}", "dim"))
    if reel.at_end and reel.detail:
        lines.append(shown(reel.detail, "yellow"))
    if reel.frame and reel.frame.note:
        lines.append(Text(printable(reel.frame.note[:2000]), "italic"))
    if reel.frame and reel.position == len(reel.frames) and not reel.outcome:
        lines.append(Text("Thinking…", "dim"))
    return Text("\n").join(lines)
