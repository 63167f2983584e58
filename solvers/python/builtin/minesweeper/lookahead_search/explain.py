"""Say why `choose` chose as it did, for whoever is watching."""

from lookahead_search.memory import COIN_TOSS, ENDGAME, POCKET
from lookahead_search.tree import ROOT
from sweepbench.games.minesweeper.odds.workspace import Record, Workspace


def explain(memory: Workspace, workspace: Workspace, risk: float) -> tuple[str, list[int]]:
    """A note on the latest choice, and the indices of the cells that it was made among."""
    search, stride = memory[0], int(workspace[0]["width"]) + 2
    squares = search["bit_squares"][: search["bit_count"]]
    layouts, chance = search["layout_count"], search["chance"]
    if search["reason"] == COIN_TOSS:
        note = "Nothing can ever tell these two cells apart, so waiting gains nothing."
    elif search["reason"] == POCKET:
        note = (
            f"Nothing outside can help with these cells. Of their {layouts:,} layouts, "
            f"perfect play from here survives {chance:.1%}."
        )
    elif search["reason"] == ENDGAME:
        note = f"Only {layouts:,} layouts are left, and perfect play from here wins {chance:.1%}."
    else:
        moves = search["moves"][: search["nodes"][ROOT]["move_count"]]
        note, squares = _about_the_search(search, moves), moves["square"]
    cells = (squares // stride - 1) * (stride - 2) + squares % stride - 1
    return f"A guess at a risk of {risk:.1%}. {note}", cells.tolist()


def _about_the_search(search: Record, moves: Record) -> str:
    chosen = moves[moves["value"] == search["chance"]][0]
    children = search["nodes"][chosen["first_child"] :][: chosen["child_count"]]
    progress = children["chance"][children["progress"]].sum()
    note = f"If safe, it proves another cell safe {progress:.0%} of the time."
    if not search["trusts_value"]:
        return f"{note} Of {len(moves)} tried, it is the likeliest to survive two moves."
    return (
        f"{note} Of {len(moves)} tried, over {search['node_count']:,} positions, "
        f"it has the best chance to win: about {search['chance']:.0%}."
    )
