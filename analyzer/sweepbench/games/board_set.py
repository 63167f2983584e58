"""The games that a run plays on one board."""

from collections.abc import Iterator

import msgspec


class BoardSet(msgspec.Struct, frozen=True):
    """Numbered ids with a common prefix, or else a list of ids. Run files store it."""

    board: str
    games: int
    id_prefix: str = msgspec.field(default="", name="stem")
    ids: tuple[str, ...] = ()
    is_filtered: bool = False  # Whether only boards of some kind are dealt.

    @property
    def is_random(self) -> bool:
        """Whether each board is drawn uniformly at random, as the luck adjustment needs."""
        return not self.ids and not self.is_filtered

    def id(self, index: int) -> str:
        return self.ids[index] if self.ids else f"{self.id_prefix}-{index}"

    def index_of(self, name: str) -> int | None:
        """The game with this id, or with this index."""
        if name in self.ids:
            return self.ids.index(name)
        digits = name if self.ids else name.lower().removeprefix(f"{self.id_prefix}-")
        fits = digits.isdecimal() and len(digits) < 12 and int(digits) < self.games
        return int(digits) if fits else None


def ids_from(first_id: str, count: int) -> Iterator[str]:
    """An id, and if it is numbered, those that follow it."""
    prefix, _, index = first_id.rpartition("-")
    if not index.isdecimal():
        return iter([first_id])
    return (f"{prefix}-{int(index) + later}" for later in range(count))
