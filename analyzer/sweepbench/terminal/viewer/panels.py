"""Lays out one or more games side by side, each with its name, its last move and its note."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from sweepbench.games.optional import Proof
from sweepbench.terminal.board import draw_board, tile_size, widest_tile
from sweepbench.terminal.console import plain_text
from sweepbench.text import one_line, percent, printable
from sweepbench.views.diagram import BoardDiagram, Size
from sweepbench.views.replay import Replay

_GAP = 2
_MIN_CAPTION = 32
_OUTCOME_STYLES = {"won": "bold green", "lost": "bold red"}


def draw_panels(
    replays: Sequence[Replay],
    width: int,
    height: int | None,
    colour: bool,
    odds: bool = False,
    proofs: bool = False,
) -> RenderableType:
    """Fit the games into the room: first with narrower tiles, then by showing part of a board."""
    diagrams = [replay.diagram(odds, proofs) for replay in replays]
    first, alone = diagrams[0], len(replays) == 1
    room = max((width - _GAP * (len(replays) - 1)) // len(replays), 4)
    tile_width = 1 if not alone and 2 * first.size[0] > room else 2
    if odds:
        tile_width = widest_tile(first, room)

    def space(lines_kept: int) -> Size:
        usual = first.size[1] * tile_size(first, colour)[1]
        return room, usual if height is None else height - lines_kept

    def drawn_width(space: Size) -> int:
        return min(first.size[0] * tile_size(first, colour, space, tile_width)[0], room)

    # A lone board has its caption beside it where there is space, which leaves room for long notes.
    beside = alone and height is not None and width - drawn_width(space(1)) - _GAP >= _MIN_CAPTION
    board_room = space(1 if beside else 4)
    board_width = drawn_width(board_room)

    grid = Table.grid(padding=(0, _GAP, 0, 0))
    panels: list[RenderableType] = []
    for replay, diagram in zip(replays, diagrams, strict=True):
        board = draw_board(diagram, colour, board_room, tile_width)
        if beside:
            grid.add_column(width=board_width)
            grid.add_column(width=min(width - board_width - _GAP, 70))
            panels += [Group("", board), Group(_title(replay, diagram), _caption(replay, diagram))]
        else:
            grid.add_column(width=min(room, max(board_width, 78 // len(replays), _MIN_CAPTION)))
            panels.append(Group(_title(replay, diagram), board, _caption(replay, diagram)))
    grid.add_row(*panels)
    return grid


def _title(replay: Replay, diagram: BoardDiagram) -> Text:
    title = plain_text(one_line(replay.label, 40), "bold")
    if replay.at_end and replay.outcome:
        style = _OUTCOME_STYLES.get(replay.outcome, "bold yellow")
        title.append(f"  {replay.outcome.replace('_', ' ')}", style)
    if not diagram.large:
        title.append(f"  {replay.match.status()}", "not bold dim")
    title.no_wrap, title.overflow = True, "ellipsis"
    return title


def move_line(replay: Replay) -> Text:
    """The last move and its grade."""
    if (step := replay.step) is None:
        return Text(
            "Before the first move" if replay.steps or replay.outcome else "Thinking…", "dim"
        )
    line = Text.assemble((f"{replay.move_number}. ", "dim"), replay.match.describe(step.move))
    if grade := step.grade:
        style = "bold red" if grade.mistake else "yellow" if grade.guess else "green"
        line.append(f"  {grade.text}", style)
    return line


def proof_line(proof: Proof) -> Text:
    return Text(proof.text, "bold")


def usual_risk_line(diagram: BoardDiagram) -> Text:
    return Text(f"Each other hidden cell: {percent(diagram.usual_risk)}", "dim")


def _caption(replay: Replay, diagram: BoardDiagram) -> Text:
    # Large tiles leave the title too little room for the status.
    lines = [Text(replay.match.status())] if diagram.large else []
    lines.append(move_line(replay))
    if diagram.proof:
        lines.append(proof_line(diagram.proof))
    if diagram.usual_risk:
        lines.append(usual_risk_line(diagram))
    if replay.at_end and replay.detail:
        lines.append(plain_text(replay.detail, "yellow"))
    if replay.step and replay.step.note:
        lines.append(Text(printable(replay.step.note[:2000]), "italic"))
    if replay.step and replay.move_number == len(replay.steps) and not replay.outcome:
        lines.append(Text("Thinking…", "dim"))
    return Text("\n").join(lines)
