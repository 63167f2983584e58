"""Prints how a drill went."""

from sweepbench.terminal.board import Scene, draw_board
from sweepbench.terminal.console import out, print_json, shown
from sweepbench.terminal.viewer.panels import has_colour
from sweepbench.text import counted, one_line, percent
from sweepbench.workflows.drill import Attempt

_MOST_LISTED = 10


class DrillSheet:
    def __init__(self, solver: str) -> None:
        self.solver = solver
        self.positions = 0
        self.failures: list[dict[str, str | None]] = []
        self._example: Attempt | None = None

    def add(self, attempt: Attempt) -> None:
        self.positions += 1
        if not attempt.passed:
            grade = attempt.grade.name if attempt.grade else None
            self.failures.append(
                {"position": attempt.name, "grade": grade, "detail": attempt.words}
            )
            self._example = self._example or attempt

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
        for failure in self.failures[:_MOST_LISTED]:
            out().print(shown(f"{failure['position']}: {failure['detail']}"), soft_wrap=True)
        if failed > _MOST_LISTED:
            out().print(f"… and {failed - _MOST_LISTED:,} more; --json lists them all.")
        positions = counted(self.positions, "position")
        if failed:
            out().print(
                shown(f"\n{name} still goes wrong in {failed:,} of {positions}.", "bold red")
            )
        elif self.positions:
            out().print(shown(f"{name} makes no mistake in {positions}.", "bold green"))
        else:
            out().print("That run has no mistakes to drill.")

    @staticmethod
    def _draw(example: Attempt) -> None:
        match, console = example.match, out()
        spot = match.spot(match.moves[-1]) if example.grade else None
        scene = Scene(match.tiles(), spot, odds=match.odds())
        usual = f" ({percent(risk)} where none is shown)" if (risk := scene.usual_risk()) else ""
        console.print(shown(f"{example.name}, with each cell's % risk{usual}:", "dim"))
        width = 3 if 3 * scene.size[0] <= console.width else 2
        console.print(
            draw_board(scene, has_colour(console), (console.width, 40), width), end="\n\n"
        )
