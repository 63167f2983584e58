"""Proofs, against a list of every layout that fits."""

import random
from collections import Counter
from itertools import combinations

import pytest

import sweepbench
from support import ROOT, exported
from support.reference_grader import ReferenceGame
from sweepbench.games import game_of
from sweepbench.games.minesweeper.board import BoardSize
from sweepbench.games.minesweeper.grading.proof import prove_cell, prove_safe_cell
from sweepbench.games.minesweeper.position import Position

OLD_RUN = ROOT / "tests" / "fixtures" / "release-0.1.0" / "compare.run"


def forces(game, cell, is_mine, clues, mine_count):
    """Whether every layout that fits these clues, and maybe the count, agrees on the cell."""
    hidden = set(game.hidden)
    layouts, placed = [frozenset(), frozenset([cell])], {cell}
    for clue in clues:
        near = game.near(clue) & hidden
        layouts = [
            layout.union(more)
            for layout in layouts
            if (need := game.shown[clue] - len(layout & near)) >= 0
            for more in combinations(near - placed, need)
        ]
        placed |= near
    if mine_count:
        layouts = [x for x in layouts if 0 <= game.board.mines - len(x) <= len(hidden - placed)]
    return {cell in layout for layout in layouts} == {is_mine}


def check(game, fields):
    """The proof is sound and has nothing spare. Returns its cell and clues."""
    cell, *clues = (y * game.board.width + x for x, y in [fields["cell"], *fields["clues"]])
    is_mine, mine_count = fields["mine"], fields["mine_count"]
    assert cell in game.hidden
    assert forces(game, cell, is_mine, clues, mine_count)
    assert not (mine_count and forces(game, cell, is_mine, clues, False))
    for spare in clues:
        assert not forces(game, cell, is_mine, [x for x in clues if x != spare], mine_count)
    return cell, clues


def positions(seed, games):
    """Those of small games, with flags anywhere. The player mostly clicks what is easily safe."""
    rng = random.Random(seed)
    for _ in range(games):
        board = BoardSize(*rng.choice([(4, 4, 4), (5, 3, 4), (7, 2, 4), (4, 4, 5), (12, 1, 3)]))
        game = ReferenceGame(board, rng.sample(range(board.cells), board.mines))
        while not game.over:
            easy = game.deduce(use_pairs=rng.random() < 0.7)[0]
            if game.shown and (not easy or rng.random() < 0.2):
                rows = (
                    "".join(rng.choice("HF") if c == "H" else c for c in x) for x in game.rows()
                )
                yield game, Position(*board, tuple(rows)), rng.choice(game.hidden)
            game.click(rng.choice(sorted(easy or set(game.hidden) - game.mines)))


def test_a_safe_cell_is_proved_by_the_least_reasoning_with_no_clue_spare():
    seen = Counter()
    for game, position, click in positions(seed=1, games=150):
        proof = prove_safe_cell(position, divmod(click, position.width)[::-1])
        if proof is None:
            assert not any(forces(game, x, False, game.shown, True) for x in game.hidden)
            continue
        cell, _ = check(game, proof.fields)
        reasons = {
            "one_clue": game.deduce(use_pairs=False)[0],
            "two_clues": game.deduce(use_pairs=True)[0],
            "frontier": {x for x in game.hidden if forces(game, x, False, game.shown, False)},
            "mine_count": game.hidden,
        }
        reason = next(name for name, safe in reasons.items() if safe)
        assert cell in reasons[reason]
        assert proof.fields["mine_count"] == (reason == "mine_count")
        seen[reason] += 1
    assert len(seen) == 4
    assert min(seen.values()) >= 10


def test_a_given_cell_is_proved_with_no_clue_spare_just_when_it_is_certain():
    seen = Counter()
    for game, position, click in positions(seed=2, games=120):
        for is_mine in (False, True):
            proof = prove_cell(position, divmod(click, position.width)[::-1], is_mine)
            assert (proof is not None) == forces(game, click, is_mine, game.shown, True)
            if proof:
                assert (check(game, proof.fields)[0], proof.fields["mine"]) == (click, is_mine)
                seen[is_mine, proof.fields["mine_count"]] += 1
    assert len(seen) == 4


@pytest.mark.parametrize(
    ("rows", "mines", "click", "text"),
    [
        (["HH1H11H1HH"], 2, (9, 0), "(8, 0) is safe: the clues at (5, 0) (7, 0) prove it."),
        (["HH1H11H1HH"], 2, (0, 0), "(1, 0) is safe: the clues at (2, 0) (4, 0) prove it."),
        (["0HH"], 1, (2, 0), "(1, 0) is safe: the clue at (0, 0) proves it."),
        (["H1HH"], 1, (0, 0), "(3, 0) is safe: the clue at (1, 0) proves it, with the mine count."),
        (["HH"], 0, (1, 0), "(1, 0) is safe: the mine count proves it."),
        (["H1H"], 1, (0, 0), None),
    ],
)
def test_the_sentence_names_the_nearest_of_the_easiest_cells_and_its_clues(
    rows, mines, click, text
):
    proof = prove_safe_cell(Position(len(rows[0]), len(rows), mines, tuple(rows)), click)
    assert (proof and proof.text) == text


def test_on_the_largest_board_a_proof_is_found_far_from_the_click():
    rows = ("H" * 1000,) * 999 + ("H" * 998 + "11",)
    proof = prove_safe_cell(Position(1000, 1000, 150_000, rows), (0, 0))
    assert (proof.cell, proof.clues) == ((997, 998), [(998, 999), (999, 999)])


def test_a_proof_past_the_budget_is_left_out_and_never_given_with_spare_clues():
    position = Position(5, 2, 2, ("HHHHH", "11HHH"))
    found = [prove_safe_cell(position, (0, 0), budget) for budget in range(0, 3000, 50)]
    assert {x and x.text for x in found} == {None, prove_safe_cell(position, (0, 0)).text}


def test_a_position_too_tangled_to_count_has_no_proof():
    rng = random.Random(0)
    mines = {cell for cell in range(3600) if cell % 2 == 0 or cell // 60 % 2 == 0}
    game = ReferenceGame(BoardSize(60, 60, 1300), rng.sample(sorted(mines), 1300))
    game.shown = {x: len(game.near(x) & game.mines) for x in range(3600) if x not in mines}
    with pytest.raises(ValueError, match="too tangled"):
        sweepbench.mine_probabilities(game.rows(), 1300)
    assert prove_cell(Position(*game.board, game.rows()), (30, 30), is_mine=True) is None


def test_an_old_runs_export_proves_each_mistake_and_no_other_move():
    seen = set()
    for record in exported(OLD_RUN):
        board = game_of(record["id"]).new_match(record["id"]).board
        game = ReferenceGame(board, [y * board.width + x for x, y in record["mines"] or ()])
        for move in record["moves"]:
            click = move["y"] * board.width + move["x"]
            assert ("proof" in move) == (move["grade"] in ("needless", "blunder"))
            if "proof" in move:
                cell, _ = check(game, move["proof"])
                assert move["proof"]["mine"] == (cell == click) == (move["grade"] == "blunder")
                seen.add(move["grade"])
            if move["action"] == "click":
                game.click(click)
    assert seen == {"needless", "blunder"}


def test_the_table_of_moves_has_the_same_proofs_in_flat_columns():
    table = sweepbench.open_run(OLD_RUN).moves().sort_values(["solver", "board", "index", "move"])
    games = sorted(exported(OLD_RUN), key=lambda game: (game["solver"], game["board"]))
    proofs = [x["proof"] for game in games for x in game["moves"] if "proof" in x]
    columns = table.filter(like="proof")
    assert not columns[~table.grade.isin(["needless", "blunder"])].notna().any(axis=None)
    assert columns.dropna().to_dict("records") == [
        {
            "proof_x": x["cell"][0],
            "proof_y": x["cell"][1],
            "proof_clues": " ".join(str(tuple(clue)) for clue in x["clues"]),
            "proof_mine": x["mine"],
            "proof_mine_count": x["mine_count"],
        }
        for x in proofs
    ]
