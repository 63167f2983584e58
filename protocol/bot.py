#!/usr/bin/env python3
"""A whole solver with no adapter, to copy into any language. It clicks the first hidden cell."""

import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"type": "ready", "name": "tiny bot"}), flush=True)
    elif message["type"] == "turn":
        cell = next(cell for cell in message["cells"] if cell["state"] != "revealed")
        move = {"x": cell["x"], "y": cell["y"], "action": "click"}
        print(json.dumps({"type": "moves", "turn": message["turn"], "moves": [move]}), flush=True)
