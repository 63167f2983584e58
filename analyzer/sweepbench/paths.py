"""Where the shipped data and the user's cache are."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries `solvers/` and `protocol/` inside the package; a checkout has them at its top.
DATA = PACKAGE / "data" if (PACKAGE / "data").is_dir() else PACKAGE.parents[1]


def cache_dir() -> Path:
    """The folder for builds and toolchains. Deleting it loses nothing that cannot be made again."""
    if chosen := os.environ.get("SWEEPBENCH_CACHE"):
        return Path(chosen).absolute()
    import platformdirs

    return platformdirs.user_cache_path("sweepbench")
