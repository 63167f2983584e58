"""Check the picture reader against answers, with each picture at several sizes.

    python benchmarks/screen_reading.py FOLDER [--scales 75 100 200] [--jpeg QUALITY]

Each PNG or JPEG in FOLDER needs a `.mine` file of the same name. A tile is *wrong* if the position
differs from the answer and the reader was sure of it. It exits 1 unless every position is exact.
"""

import argparse
import io
import sys
from pathlib import Path

from PIL import Image

from sweepbench.errors import InputError
from sweepbench.games.minesweeper.formats import read_position
from sweepbench.games.minesweeper.position import Position
from sweepbench.screen.vision.board_reader import read_board
from sweepbench.screen.vision.images import open_image
from sweepbench.screen.vision.skin import UNSURE
from sweepbench.text import list_points


def degraded(image: Image.Image, percent: int, quality: int | None) -> Image.Image:
    size = (round(image.width * percent / 100), round(image.height * percent / 100))
    image = image.resize(size, Image.Resampling.LANCZOS)
    if quality is None:
        return image
    image.save(file := io.BytesIO(), "JPEG", quality=quality)
    return open_image(file.getvalue())


def compare(image: Image.Image, answer: Position) -> tuple[bool, str]:
    if (reading := read_board(image)) is None:
        return False, "no board found"
    try:
        rows, unsure = reading.position(answer.mines).rows, reading.points(UNSURE)
    except InputError:
        return False, "refused"
    if (size := (reading.grid.columns, reading.grid.rows)) != (answer.width, answer.height):
        return False, f"WRONG size {size}"
    wrong = [
        (x, y)
        for y, row in enumerate(rows)
        for x, symbol in enumerate(row)
        if symbol != answer.rows[y][x] and (x, y) not in unsure
    ]
    exact = rows == answer.rows
    words = "exact" if exact else f"WRONG {list_points(wrong)}" if wrong else "incomplete"
    return exact, words + (f", unsure of {list_points(unsure)}" if unsure else "")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scales", type=int, nargs="+", default=[75, 100, 200])
    parser.add_argument("--jpeg", type=int, metavar="QUALITY")
    arguments = parser.parse_args()
    results = []
    for path in sorted(arguments.folder.glob("*")):
        if path.suffix.lower() in (".png", ".jpg", ".jpeg"):
            try:
                image = open_image(path.read_bytes())
                answer = read_position(path.with_suffix(".mine").read_bytes())
            except (InputError, OSError) as error:
                parser.error(f"{path}: {error}")
            for percent in arguments.scales:
                exact, words = compare(degraded(image, percent, arguments.jpeg), answer)
                print(f"{path.name:32} {percent:4}%  {words}")
                results.append(exact)
    if not results:
        parser.error(f"{arguments.folder} holds no pictures.")
    print(f"{sum(results)} of {len(results)} exact")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
