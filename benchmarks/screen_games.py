"""Let the screen bot play our own page with the real mouse, and check it against the page's log.

    python benchmarks/screen_games.py [-n GAMES] [--solver SPEC] [--level easy|medium|hard]

It needs Chromium and Xvfb, and leaves your own display alone. It exits 1 on any error of the bot's.
"""

import argparse
import json
import os
import subprocess
import sys

from screen_game_page import open_game_page


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", "--games", type=int, default=20)
    parser.add_argument("--solver", default="exact")
    parser.add_argument("--level", choices=["easy", "medium", "hard"], default="hard")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    command = [sys.executable, "-m", "sweepbench", "screen", arguments.solver, "--json"]
    with open_game_page() as page:
        page.show(f"level={arguments.level}&seed={arguments.seed}")
        done = subprocess.run(
            [*command, "-n", str(arguments.games)],
            env=os.environ | page.env,
            stdout=subprocess.PIPE,
        )
        if done.returncode:
            return 1
        result = json.loads(done.stdout)
        audit = page.audit(result["played"])
    print(f"{result['games']} games of {result['board']}, {result['wins']} won")
    print(f"misread tiles     {audit.misread_tiles} of {audit.tiles:,}")
    print(f"stray clicks      {audit.stray_clicks} of {audit.clicks:,}")
    print(f"misjudged endings {audit.wrong_outcomes}")
    print(f"seconds a game    {result['seconds_per_game']:.1f}")
    return int(bool(audit.misread_tiles or audit.stray_clicks or audit.wrong_outcomes))


if __name__ == "__main__":
    sys.exit(main())
