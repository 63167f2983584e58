"""Prints how a drill went."""

from sweepbench.games.base import Game
from sweepbench.terminal.board import draw_board, widest_tile
from sweepbench.terminal.console import has_colour, out, plain_text, print_json
from sweepbench.text import counted, one_line, percent
from sweepbench.views.diagram import BoardDiagram
from sweepbench.workflows.drill import DrillAnswer

_MAX_LISTED = 10


class DrillResults:
    def __init__(self, solver: str, game: Game) -> None:
        self.solver, self._grader = solver, game.grader
        self.positions = 0
        self.failures: list[dict[str, str | None]] = []
        self._example: DrillAnswer | None = None

    def add(self, answer: DrillAnswer) -> None:
        self.positions += 1
        if not answer.passed:
            grade = answer.grade.name if answer.grade else None
            self.failures.append({"position": answer.name, "grade": grade, "detail": answer.detail})
            self._example = self._example or answer

    def show(self, as_json: bool) -> None:
        failed, name = len(self.failures), one_line(self.solver)
        if as_json:
            counts = {"positions": self.positions, "passed": self.positions - failed}
            print_json(
                {"solver": self.solver, **counts, "failed": failed, "failures": self.failures}
            )
            return
        if self._example:
            self._draw(self._example)
        for failure in self.failures[:_MAX_LISTED]:
            out().print(plain_text(f"{failure['position']}: {failure['detail']}"), soft_wrap=True)
        if failed > _MAX_LISTED:
            out().print(f"… and {failed - _MAX_LISTED:,} more; --json lists them all.")
        positions = counted(self.positions, "position")
        if failed:
            out().print(
                plain_text(f"\n{name} still goes wrong in {failed:,} of {positions}.", "bold red")
            )
        elif self.positions:
            out().print(plain_text(f"{name} makes no mistake in {positions}.", "bold green"))
        else:
            out().print("That run has no mistakes to drill.")

    def _draw(self, example: DrillAnswer) -> None:
        match, console = example.match, out()
        target = match.target(match.moves[-1]) if example.grade else None
        diagram = BoardDiagram(
            match.tiles(), target, odds=self._grader.odds(match) if self._grader else None
        )
        usual = f" ({percent(risk)} where none is shown)" if (risk := diagram.usual_risk) else ""
        console.print(plain_text(f"{example.name}, with each cell's % risk{usual}:", "dim"))
        width = widest_tile(diagram, console.width)
        console.print(
            draw_board(diagram, has_colour(console), (console.width, 40), width), end="\n\n"
        )
