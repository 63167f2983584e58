"""Stands in for the UCI CS171 module of this name, where a solver's folder has none."""


class Action:
    def __init__(self, action: object, x: int = 1, y: int = 1) -> None:
        self._action, self._x, self._y = action, x, y

    def getMove(self) -> object:
        return self._action

    def getX(self) -> int:
        return self._x

    def getY(self) -> int:
        return self._y
