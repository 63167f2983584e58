import copy
import pickle
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import sweepbench
from sweepbench.envs import OneHot, VectorOneHot, one_hot
from sweepbench.games import game_named

MINESWEEPER, TWENTY48 = "sweepbench/Minesweeper-v0", "sweepbench/2048-v0"
CASES = [
    (MINESWEEPER, {"board": "7x5/6", "odds": True}),
    (MINESWEEPER, {"board": "beginner", "no_guess": True}),
    (MINESWEEPER, {"board": "5x5/3", "first_click": "unprotected"}),
    (TWENTY48, {}),
]


def mines_of(game_id, first):
    return game_named("minesweeper").replay(game_id, [4 * first]).state.mines


@pytest.mark.parametrize(("name", "arguments"), CASES)
def test_gymnasiums_checker_has_no_complaint(name, arguments):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(name, render_mode="ansi", **arguments).unwrapped)


@pytest.mark.parametrize(("name", "arguments"), CASES)
def test_each_vectorised_episode_is_the_single_one_of_its_id(name, arguments):
    vector = gymnasium.make_vec(name, 4, **arguments)
    singles = [gymnasium.make(name, **arguments) for _ in range(4)]
    vector.action_space.seed(0)
    observations, info = vector.reset(seed=3)
    ended, ids, rewards = np.ones(4, bool), [], np.zeros(4)
    terminated = truncated = np.zeros(4, bool)
    actions = vector.action_space.sample()
    for _ in range(400):
        for slot, single in enumerate(singles):
            if ended[slot]:
                ids.append(vector.game_ids()[slot])
                seen, own_info = single.reset(options={"id": ids[-1]})
                result = [0, False, False]
            else:
                seen, *result, own_info = single.step(actions[slot])
            assert (seen == observations[slot]).all()
            assert result == [rewards[slot], terminated[slot], truncated[slot]]
            assert all(np.array_equal(info[x][slot], own_info[x]) for x in own_info if x != "id")
        assert observations in vector.observation_space
        ended, actions = terminated | truncated, vector.action_space.sample()
        observations, rewards, terminated, truncated, info = vector.step(actions)
    assert len(ids) > 8
    assert [x.split("-")[-2:] for x in ids] == [["t3", str(n)] for n in range(len(ids))]


def test_without_a_seed_two_environments_play_other_boards():
    first, second = (gymnasium.make(MINESWEEPER).reset()[1]["id"] for _ in range(2))
    assert first != second
    assert first.startswith("16x16x40-safe-t")


def test_a_click_is_rewarded_for_the_first_thing_that_applies():
    rewards = {"win": 5, "loss": -4, "progress": 0.25, "guess": -0.5, "idle": -0.125}
    plain, shaped = (gymnasium.make(MINESWEEPER, board="6x1/1", rewards=x) for x in (None, rewards))
    game_id = next(x for n in range(99) if mines_of(x := f"6x1x1-safe-0-{n}", 0) == [1])
    for env, wanted in ((plain, [0, 0, 1, 0, -1]), (shaped, [-0.5, -0.125, 5, -0.5, -4])):
        env.reset(options={"id": game_id})
        steps = [env.step(action) for action in (0, 0, 5)]
        env.reset(options={"id": game_id})
        steps += [env.step(action) for action in (0, 1)]
        assert [step[1] for step in steps] == wanted
        assert [step[2] for step in steps] == [False, False, True, False, True]
        assert [step[4]["is_success"] for step in steps] == [False, False, True, False, False]
    shaped.reset(options={"id": game_id})
    assert [shaped.step(action)[1] for action in (0, 2)] == [-0.5, -0.5]
    both = next(x for n in range(99) if mines_of(x := f"6x1x2-safe-0-{n}", 2) == [1, 4])
    shaped.reset(options={"id": both})
    assert [shaped.step(action)[1] for action in (2, 3)] == [-0.5, 0.25]


@pytest.mark.parametrize(("name", "idle"), [(MINESWEEPER, 256), (TWENTY48, 200)])
def test_a_stall_truncates_the_episode(name, idle):
    env = gymnasium.make(name)
    _, info = env.reset(seed=0)
    while info["action_mask"][0]:
        *_, info = env.step(0)
    assert [env.step(0)[2:4] for _ in range(idle)] == [(False, False)] * (idle - 1) + [
        (False, True)
    ]


def test_the_mask_of_2048_is_the_moves_that_change_the_board_and_the_rewards_are_its_score():
    env, random = gymnasium.make(TWENTY48).unwrapped, np.random.default_rng(0)
    board, _ = env.reset(options={"id": "2048-0-0"})
    match, score, is_over = game_named("2048").new_match("2048-0-0"), 0, False
    while not is_over:
        action, before, mask = random.integers(4), board, env.action_masks()
        board, reward, is_over, _, _ = env.step(action)
        match.play(["up", "down", "left", "right"].index(["up", "right", "down", "left"][action]))
        score += reward
        assert (board != before).any() == mask[action]
        assert np.where(board, 2 ** board.astype(int), 0).tolist() == match.grid
    assert (score, env.action_masks().any()) == (match.score, False)


def test_the_odds_are_exact_and_zero_on_a_clue():
    env = gymnasium.make(MINESWEEPER, board="beginner", odds=True)
    env.reset(seed=1)
    board, *_, info = env.step(40)
    rows = ["".join("H" if cell < 0 else str(cell) for cell in row) for row in board]
    exact = np.nan_to_num(sweepbench.mine_probabilities(rows, 10))
    assert np.allclose(info["probability"], exact, atol=1e-6)


def test_a_board_that_its_start_clears_is_won_by_any_action():
    env = gymnasium.make(MINESWEEPER, board="5x5/0", no_guess=True, render_mode="ansi")
    env.reset()
    assert env.step(3)[1:3] == (1, True)


@pytest.mark.parametrize(("name", "planes"), [(MINESWEEPER, 10), (TWENTY48, 18)])
def test_one_hot_sets_one_plane_for_each_cell(name, planes):
    for env in (OneHot(gymnasium.make(name)), VectorOneHot(gymnasium.make_vec(name, 3))):
        seen, _ = env.reset(seed=0)
        assert seen in env.observation_space
        assert seen.shape[-3] == planes
        assert (seen.sum(axis=-3) == 1).all()
    assert one_hot(np.array([[-1, 0, 8]], np.int8)).argmax(axis=0).tolist() == [[9, 0, 8]]
    with pytest.raises(ValueError, match="planes=18"):
        one_hot(np.array([[11]], np.int8))


def test_a_game_renders_as_text_and_as_a_picture():
    text, picture = (
        gymnasium.make(MINESWEEPER, board="6x1/1", render_mode=x) for x in ("ansi", "rgb_array")
    )
    game_id = next(x for n in range(99) if mines_of(x := f"6x1x1-safe-0-{n}", 0) == [3])
    for env in (text, picture):
        env.reset(options={"id": game_id})
        env.step(0)
    assert text.render().splitlines()[0].split() == [".", ".", "1", "#", "#", "#"]
    tiles = np.hsplit(picture.render(), 6)
    assert (tiles[0].shape, tiles[0].dtype) == ((24, 24, 3), np.uint8)
    assert [(tile == tiles[0]).all() for tile in tiles] == [True, True] + [False] * 4
    vector = gymnasium.make_vec(TWENTY48, 2, render_mode="rgb_array")
    vector.reset()
    assert [frame.shape for frame in vector.render()] == [(320, 320, 3)] * 2


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        (MINESWEEPER, {"board": "huge"}, "not a board"),
        (MINESWEEPER, {"mines": 3}, "no argument 'mines'"),
        (MINESWEEPER, {"rewards": {"lose": -1}}, "win, loss"),
        (MINESWEEPER, {"board": "30x16/200", "no_guess": True}, "too dense"),
        (TWENTY48, {"rewards": {}}, "Drop `rewards`"),
        (TWENTY48, {"odds": True}, "no odds"),
    ],
)
def test_a_bad_argument_is_named(name, arguments, words):
    with pytest.raises(sweepbench.SweepbenchError, match=words):
        gymnasium.make(name, **arguments).reset()


def test_a_bad_action_or_id_changes_nothing():
    env = gymnasium.make_vec(MINESWEEPER, 2, board="beginner")
    env.reset(seed=0)
    for actions, words in [([0, 81], "81, which is off"), ([-1, 0], "off"), ([0], r"shape \(1,\)")]:
        with pytest.raises(ValueError, match=words):
            env.step(actions)
    assert env.action_masks().all()
    env.step([0, 0])
    with pytest.raises(ValueError, match='board="30x16/99"'):
        env.reset(options={"id": ["9x9x10-safe-0-0", "30x16x99-safe-0-0"]})
    with pytest.raises(ValueError, match="one for each"):
        env.reset(options={"id": 5})
    assert not env.action_masks()[:, 0].any()


@pytest.mark.parametrize("name", [MINESWEEPER, TWENTY48])
@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(name, copied):
    env = gymnasium.make(name, render_mode="ansi").unwrapped
    before, _ = env.reset(seed=0)
    clone, text, action = copied(env), env.render(), env.action_masks().argmax()
    after = clone.step(action)[0]
    assert (after != before).any()
    assert env.render() == text != clone.render()
    assert (env.step(action)[0] == after).all()


def test_without_gymnasium_the_import_names_the_extra():
    code = "import sys; sys.modules['gymnasium'] = None; import sweepbench.envs"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install ".[learn]"' in done.stderr.splitlines()[-1]
