import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sweepbench.text import decode

seeded = settings(derandomize=True, deadline=None, max_examples=300)


@seeded
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
@example("")
@example(".\n")
@example("1×1/0\nh")
@example("* . . . * * . . .\n" * 400)
@example("# coding: cp1252\nname = 'é'")
def test_unicode_reads_back_as_it_was_written(text):
    saved = [text.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32")]
    saved += [f"\ufeff{text}".encode(encoding) for encoding in ("utf-16-be", "utf-32-be")]
    assert [decode(data) for data in saved] == [text] * len(saved)


@seeded
@given(st.lists(st.sampled_from(["café", "Größe", "3×2", "€", "¿", "..*", "0 1", "\n", "{}"])))
def test_windows_1252_reads_back_as_it_was_written(words):
    assert decode(" ".join(words).encode("cp1252")) == " ".join(words)


@pytest.mark.parametrize("encoding", ["shift_jis", "gbk", "cp1251"])
def test_a_comment_in_another_code_page_leaves_the_code_whole(encoding):
    text = decode("int a; // Ѓ…\nint b;".encode(encoding, "ignore"))
    first, second = text.splitlines()
    assert (first[:10], second) == ("int a; // ", "int b;")


@seeded
@given(st.binary())
def test_any_bytes_are_read_without_an_error(data):
    text = decode(b" " + data + b" ")
    assert text if b"\0" in data else text.startswith(" ")
