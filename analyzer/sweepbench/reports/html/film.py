"""A saved game as the page's viewer plays it: every position drawn, so that it needs no rules.

A board is a string with a letter for each tile, which stands for one of the film's faces.
Successive boards are nearly alike, so they cost little once compressed.
"""

import base64
import zlib
from itertools import chain

import msgspec

from sweepbench.games.base import Match, Tile
from sweepbench.terminal.board import Scene, window
from sweepbench.text import one_line, percent, printable
from sweepbench.views import theme
from sweepbench.views.replay import Frame, Replay

FIRST_LETTER = 48  # The viewer has this number too. Earlier letters let the tile show through.
_NO_ODDS, _UNSAID = " ", "!"
_ROOM = (60, 40)  # Of a larger board, the part around the last move is shown.
_MOST_WORK = 1_000_000  # Tiles drawn for one game. Of a longer one, the end is shown.
_WORK_A_MOVE = 150  # What a move costs besides its tiles.
_MOST_NOTES = 200_000  # Characters, counted from the last move back.
_NOTE_LENGTH, _LOG_LENGTH = 400, 4000
_GLYPHS = {"flag": "⚑", "wrong_flag": "✕", "mine": "●", "exploded": "✸"}
_UNKNOWN_KIND = theme.Paint("#ffffff", "#585858")


class Face(msgspec.Struct, frozen=True):
    text: str
    ink: str
    ground: str
    kind: str
    title: str = ""


class Still(msgspec.Struct, omit_defaults=True):
    """A position, and the move that led to it."""

    tiles: str
    status: str
    odds: str = ""
    usual: str = ""  # The risk that most tiles share, which is said once and not on each.
    move: str = ""
    spot: int | None = None
    note: str = ""
    grade: str = ""
    guess: bool = False
    mistake: bool = False


class Film(msgspec.Struct):
    solver: str
    outcome: str
    detail: str
    log: str
    width: int
    cropped: str  # What is shown, if it is not the whole board.
    skipped: int  # Moves before the first still.
    faces: list[Face]
    stills: list[Still]
    work: int

    def packed(self) -> str:
        """Base 64 has no character that could end a script or start a tag."""
        return base64.b64encode(zlib.compress(msgspec.json.encode(self))).decode()


class _Faces(dict[Tile | float, str]):
    """The letter for a tile or a risk. Each gets its face when it is first seen."""

    def __init__(self) -> None:
        self.letters: dict[Face, str] = {}

    def __missing__(self, shown: Tile | float) -> str:
        face = _tile_face(shown) if isinstance(shown, Tile) else _risk_face(shown)
        self[shown] = self.letters.setdefault(face, chr(FIRST_LETTER + len(self.letters)))
        return self[shown]


def _tile_face(tile: Tile) -> Face:
    ink, ground = theme.PAINTS.get(tile.kind, _UNKNOWN_KIND)
    return Face(_GLYPHS.get(tile.kind, tile.text), ink, ground, tile.kind)


def risk_label(risk: float) -> str:
    return theme.risk_text(risk).lstrip("0 ")


def _risk_face(risk: float) -> Face:
    ink, ground = theme.risk_paint(risk)
    # Only a certain cell may round to none or all.
    shown = risk if risk in (0, 1) else min(max(risk, 0.001), 0.999)
    return Face(risk_label(risk), ink, ground, "odds", f"{percent(shown)} risk")


def film_of(reel: Replay) -> Film:
    match, frames, faces = reel.match, reel.frames, _Faces()
    scene = Scene(match.tiles(), match.spot(frames[-1].move) if frames else None)
    columns, rows = window(scene, _ROOM)
    work_a_move = scene.size[0] * scene.size[1] + _WORK_A_MOVE
    skipped = max(len(frames) - max(_MOST_WORK // work_a_move, 1), 0)

    stills = []
    for position in range(skipped, len(frames) + 1):
        reel.seek(position)
        coming = match.spot(frames[position].move) if position < len(frames) else None
        shown = Scene(match.tiles(), coming, odds=None if match.result else match.odds())
        still = _still(shown, match.status(), faces, columns, rows)
        if position > skipped:
            _caption(still, match, frames[position - 1], columns, rows)
        stills.append(still)
    _ration_notes(stills)
    cropped = f"columns {columns[0]} to {columns[-1]}, rows {rows[0]} to {rows[-1]}"
    return Film(
        solver=one_line(reel.label),
        outcome=(reel.outcome or "").replace("_", " "),
        detail=one_line(reel.detail or "", 600),
        log=printable("\n".join(filter(None, (reel.log, reel.trace)))[-_LOG_LENGTH:]),
        width=len(columns),
        cropped=cropped if (len(columns), len(rows)) != scene.size else "",
        skipped=skipped,
        faces=list(faces.letters),
        stills=stills,
        work=len(stills) * work_a_move,
    )


def _still(scene: Scene, status: str, faces: _Faces, columns: range, rows: range) -> Still:
    """The scene's spot is that of the move to come."""
    tiles = (row[columns.start : columns.stop] for row in scene.tiles[rows.start : rows.stop])
    still = Still("".join(map(faces.__getitem__, chain.from_iterable(tiles))), status)
    if not (odds := scene.odds):
        return still
    usual = scene.usual_risk()

    def letter(x: int, y: int) -> str:
        if (risk := odds[y][x]) is None:
            return _NO_ODDS
        obvious = risk == usual or (risk == 1 and scene.tiles[y][x].kind == "flag")
        return _UNSAID if obvious and (x, y) != scene.spot else faces[risk]

    still.odds = "".join([letter(x, y) for y in rows for x in columns])
    still.usual = percent(usual) if usual else ""
    return still


def _caption(still: Still, match: Match, frame: Frame, columns: range, rows: range) -> None:
    still.move, still.note = match.describe(frame.move), one_line(frame.note or "", _NOTE_LENGTH)
    if (spot := match.spot(frame.move)) and spot[0] in columns and spot[1] in rows:
        still.spot = (spot[1] - rows.start) * len(columns) + spot[0] - columns.start
    if grade := frame.grade:
        still.grade, still.guess, still.mistake = grade.words, grade.guess, grade.mistake


def _ration_notes(stills: list[Still]) -> None:
    room = _MOST_NOTES
    for still in reversed(stills):
        room -= len(still.note)
        if room < 0 and still.note:
            still.note = "…"


def parting(a: Film, b: Film) -> tuple[int, int] | None:
    """The last stills at which two solvers knew the same, whatever order they had learnt it in.

    None if they ended alike, or if what is filmed of them has nothing in common.
    """
    places = {_knowledge(b, still): at for at, still in enumerate(b.stills)}
    for at in reversed(range(len(a.stills))):
        if (other := places.get(_knowledge(a, a.stills[at]))) is not None:
            return None if (at + 1, other + 1) == (len(a.stills), len(b.stills)) else (at, other)
    return None


def _knowledge(film: Film, still: Still) -> str:
    """A tile with odds is still unknown, whatever a solver has marked on it."""
    names = [f"{face.kind} {face.text}" for face in film.faces]
    odds = still.odds or _NO_ODDS * len(still.tiles)
    return ",".join(
        names[ord(tile) - FIRST_LETTER] if risk == _NO_ODDS else "?"
        for tile, risk in zip(still.tiles, odds, strict=True)
    )
