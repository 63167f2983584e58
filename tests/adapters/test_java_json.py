"""The Java adapter's JSON reader, against Python's."""

import json
import random
import subprocess

from support.adapters import SAMPLES
from sweepbench.solvers.build.languages import LANGUAGES
from sweepbench.solvers.build.languages.java.language import Java

LETTERS = 'ab "\\/\b\f\n\r\t\0\x1f\x7fé٣\u2028😀'
CORRUPTIONS = '{}[]",:\\-+.eEu019 \ttnf٣\0'


def any_value(rng, depth=0):
    def text():
        return "".join(rng.choices(LETTERS, k=rng.randrange(6)))

    makers = [
        text,
        lambda: rng.choice([None, True, False]),
        lambda: rng.randrange(-(10 ** rng.randrange(17)), 10 ** rng.randrange(17)),
        lambda: rng.uniform(-1, 1) * 10 ** rng.randrange(-30, 30),
        lambda: [any_value(rng, depth + 1) for _ in range(rng.randrange(4))],
        lambda: {text(): any_value(rng, depth + 1) for _ in range(rng.randrange(4))},
    ]
    return rng.choice(makers if depth < 4 else makers[:4])()


def any_document(rng):
    style = {"ensure_ascii": rng.random() < 0.5, "indent": rng.choice([None, 1, "\t"])}
    text = json.dumps(any_value(rng), **style)
    if rng.random() < 0.5:
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(["", *CORRUPTIONS]) + text[at + rng.choice([0, 1, 1, 99]) :]
    return text


def canonical(text):
    def whole(digits):
        return int(digits) if len(digits) <= 18 else float(digits)

    try:
        value = json.loads(text, parse_int=whole)
    except ValueError:
        return "refused"
    # As UTF-16, since damage can split a surrogate pair or join two halves.
    return json.dumps(value).encode()


def test_it_accepts_and_refuses_what_python_does(tmp_path):
    rng = random.Random(0)
    documents = [any_document(rng) for _ in range(5000)]
    java = Java.toolchain.require().program
    sources = [LANGUAGES["java"].home / "adapter" / "Json.java", SAMPLES / "JsonEcho.java"]
    subprocess.run([java.with_name("javac"), "-d", tmp_path, *sources], check=True)
    lines = "".join(text.encode("utf-16-be").hex() + "\n" for text in [*documents, "[" * 100_000])
    command = [java, "-cp", tmp_path, "sweepbench.JsonEcho"]
    done = subprocess.run(command, input=lines, text=True, capture_output=True, check=True)
    echoed = [bytes.fromhex(x).decode("utf-16-be", "surrogatepass") for x in done.stdout.split()]
    expected = [*map(canonical, documents), "refused"]
    assert 1000 < expected.count("refused") < 2500
    assert [text if text == "refused" else canonical(text) for text in echoed] == expected
    assert echoed.count("refused") == expected.count("refused")
