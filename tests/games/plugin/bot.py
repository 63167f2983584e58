"""Guesses a number that lies the given share of the way up the range that is left."""

import json
import sys

for message in map(json.loads, sys.stdin):
    if message["type"] == "hello":
        print('{"type":"ready"}', flush=True)
    elif message["type"] == "turn":
        number = message["low"] + int(float(sys.argv[1]) * (message["high"] - message["low"]))
        print(json.dumps({"type": "moves", "moves": [{"number": number}]}), flush=True)
