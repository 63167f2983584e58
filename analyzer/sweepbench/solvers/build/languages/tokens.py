"""Splits source code into tokens with tree-sitter.

Callers get the leaves of the syntax tree and not its shape, since one missing brace can change the
shape of a whole file, and half-written code must still get as far as its compiler.
"""

import importlib
from collections.abc import Iterator

# The endings of node types.
_NOT_CODE = ("comment", "interpolation_brace", "interpolation_format_clause", "escape_sequence")
_STRING_TEXT = ("_fragment", "_content", "string_literal", "character_literal", "regex_pattern")


def tokenize(text: str, grammar: str) -> Iterator[str]:
    """`grammar` names a tree-sitter module. Comments and preprocessor lines are left out.

    The text of a string follows one `"`, so that it cannot pass for a name. Code that is
    interpolated into a string is code.
    """
    import tree_sitter

    parser = tree_sitter.Parser(tree_sitter.Language(importlib.import_module(grammar).language()))
    source = f"{text}\n".encode()
    pending = [parser.parse(source).root_node]
    done = 0  # The number of bytes that have been dealt with.
    while pending:
        node = pending.pop()
        if node.child_count and not node.type.endswith(_NOT_CODE):
            pending += reversed(node.children)
        elif node.start_byte >= done:
            # A word that the parser skipped to get past an error has no leaf.
            yield from source[done : node.start_byte].decode().split()
            token, done = source[node.start_byte : node.end_byte].decode(), node.end_byte
            if node.type.startswith("#"):
                done = source.index(b"\n", done)
            elif node.type == "string_fragment" and "\n" in token and grammar.endswith("java"):
                # An unclosed string must end with its line, or it would swallow the code below.
                source, done = source[source.index(b"\n", node.start_byte) :], 0
                pending = [parser.parse(source).root_node]
            elif node.type.endswith(_STRING_TEXT):
                yield f'"{token}'
            elif not node.type.endswith(_NOT_CODE):
                yield from token.strip("\"'`").split()
    yield from source[done:].decode().split()
