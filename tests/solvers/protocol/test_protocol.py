import json
import re
import subprocess
import sys

import jsonschema
import pytest

from support import ROOT, sweepbench

PROTOCOL = ROOT / "protocol"
SCHEMAS = {
    arrow: jsonschema.Draft202012Validator(json.loads((PROTOCOL / "schemas" / name).read_text()))
    for arrow, name in (("→", "to-solver.json"), ("←", "from-solver.json"))
}


def validated(text):
    messages = [(arrow, json.loads(x)) for arrow, x in re.findall(r"([→←]) (\{.*\})$", text, re.M)]
    for arrow, message in messages:
        SCHEMAS[arrow].validate(message)
    return messages


@pytest.mark.parametrize("path", [PROTOCOL / "README.md", *sorted(PROTOCOL.glob("transcripts/*"))])
def test_the_examples_fit_the_schemas(path):
    assert len(validated(path.read_text())) >= 4


@pytest.mark.parametrize(
    "solver", [PROTOCOL / "bot.py", "pairs", "exact", "js:pairs", "java:pairs", "csharp:pairs"]
)
def test_real_traffic_fits_the_schemas_and_gives_no_mine_away(tmp_path, solver):
    sweepbench(
        "watch", solver, "-n", 2, "--board", "6x4/4", "--no-grade", "--trace", "t", cwd=tmp_path
    )
    messages = [message for _, message in validated((tmp_path / "t").read_text())]
    kinds = [message["type"] for message in messages if message["type"] != "ended"]
    assert re.fullmatch("hello ready( start( turn moves)+ end){2}", " ".join(kinds))
    turns = [message["turn"] for message in messages if message["type"] == "turn"]
    assert turns == list(range(1, len(turns) + 1))
    assert all(set(x) == {"type", "result"} for x in messages if x["type"] == "end")


@pytest.mark.parametrize("solver", ["corner", "js:corner", "java:corner", "csharp:corner"])
def test_real_traffic_of_2048_fits_the_schemas(tmp_path, solver):
    sweepbench("watch", solver, "--id", "2048-0-0", "--trace", "t", cwd=tmp_path)
    kinds = [message["type"] for _, message in validated((tmp_path / "t").read_text())]
    assert re.fullmatch("hello ready start( turn moves)+ end ended", " ".join(kinds))


def test_the_tiny_bot_answers_as_its_transcript_says():
    messages = validated((PROTOCOL / "transcripts" / "full-updates.txt").read_text())
    asked = "".join(json.dumps(message) + "\n" for arrow, message in messages if arrow == "→")
    said = subprocess.check_output([sys.executable, PROTOCOL / "bot.py"], input=asked, text=True)
    assert list(map(json.loads, said.splitlines())) == [x for arrow, x in messages if arrow == "←"]


@pytest.mark.parametrize(
    "move", [{"x": 0, "y": 0}, {"x": "0", "y": 0, "action": "click"}, {"direction": "north"}]
)
def test_the_schema_refuses_a_malformed_move(move):
    assert not SCHEMAS["←"].is_valid({"type": "moves", "moves": [move]})
