"""Copies a JavaScript solver's sources, for the adapter's `snapshot.js` to read during a run."""

import json
import os
import re
from pathlib import Path

from sweepbench.solvers.build.cache import cached_folder
from sweepbench.solvers.build.languages.node.imports import ImportGraph
from sweepbench.solvers.build.languages.node.syntax import (
    JAVASCRIPT,
    has_module_syntax,
    specifiers_in,
)
from sweepbench.solvers.source_files import read_source

# With these, a file may be run or read by its path, out of the reach of our hooks.
_USES_PATHS = re.compile(
    r"""["'](node:)?(worker_threads|child_process|cluster)["']|\b(require|meta)\.resolve\b"""
)


def can_snapshot(graph: ImportGraph) -> bool:
    """Not where Node reads the disk by itself: for native code, or between CommonJS and ES."""
    if any(path.suffix not in (*JAVASCRIPT, ".json") for path in graph.sources):
        return False
    is_module = {x: has_module_syntax(x) for x in graph.sources if x.suffix != ".json"}
    for path in is_module:
        if _USES_PATHS.search(read_source(path)):
            return False
        for specifier, how in specifiers_in(path).items():
            target = graph.imports[path][specifier].source
            if target in is_module and is_module[target] != (how == "import"):
                return False
    return True


def snapshot(graph: ImportGraph) -> Path:
    """Its folder in the cache. As in Node, a file goes by its path with all links followed."""
    files = {
        str(path.resolve()): {
            "text": read_source(path),
            "imports": {
                specifier: str(found.source.resolve())
                for specifier, found in imports.items()
                if found.source and _leads_to_one_place(specifier, path)
            },
        }
        for path, imports in graph.imports.items()
    }
    return cached_folder("snapshot", {"files.json": json.dumps(files).encode(), "main.mjs": b""})


def _leads_to_one_place(specifier: str, importer: Path) -> bool:
    """We start from a link, and Node starts from the file that it leads to."""
    folders = (importer.parent, importer.resolve().parent)
    return len({os.path.realpath(os.path.normpath(x / specifier)) for x in folders}) == 1
