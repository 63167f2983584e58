"""Parses source code with tree-sitter, and runs a query on the syntax tree."""

import importlib
from collections import defaultdict
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Language, Query


class Capture(NamedTuple):
    """A node that a query has picked. Offsets count bytes."""

    start: int
    parent_end: int
    text: str


class Grammar:
    """The name of a language's tree-sitter module, and our query of its trees."""

    def __init__(self, module: str, query: str, function: str = "language") -> None:
        self._module, self._query, self._function = module, query, function

    @cached_property
    def _loaded(self) -> "tuple[Language, Query]":
        from tree_sitter import Language, Query

        language = Language(getattr(importlib.import_module(self._module), self._function)())
        return language, Query(language, self._query)

    def parse(self, text: str) -> tuple[dict[str, list[Capture]], str]:
        """What each `@name` captures, in order; and the text with each `@ignored` blanked out.

        A syntax error can hide any part of the tree. What must be found in spite of one is looked
        for in that text.
        """
        from tree_sitter import Parser, QueryCursor

        language, query = self._loaded
        source = f"{text}\n".encode()
        tree, code = Parser(language).parse(source), bytearray(source)
        captures: dict[str, list[Capture]] = defaultdict(list)
        for name, nodes in QueryCursor(query).captures(tree.root_node).items():
            for node in sorted(nodes, key=lambda node: node.start_byte):
                start, end = node.byte_range
                if name == "ignored":
                    code[start:end] = b" " * (end - start)
                else:
                    parent_end = (node.parent or node).end_byte
                    captures[name].append(Capture(start, parent_end, source[start:end].decode()))
        return captures, code.decode()
