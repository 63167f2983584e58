"""Gymnasium environments. Importing this registers one for each game, as sweepbench/NAME-v0."""

try:
    import gymnasium
except ModuleNotFoundError:
    raise ModuleNotFoundError(
        "The environments need Gymnasium, the extra `learn`. In sweepbench's folder, run: "
        'pip install ".[learn]"',
        name="gymnasium",
    ) from None

from sweepbench.envs.environments import GameEnv, VectorGameEnv
from sweepbench.envs.wrappers import OneHot, VectorOneHot, one_hot
from sweepbench.games import GAMES

__all__ = ["GameEnv", "OneHot", "VectorGameEnv", "VectorOneHot", "one_hot"]

for _name in GAMES:
    gymnasium.register(
        f"sweepbench/{_name.capitalize()}-v0",
        entry_point=f"{__name__}:GameEnv",
        vector_entry_point=f"{__name__}:VectorGameEnv",
        kwargs={"game": _name},
    )
