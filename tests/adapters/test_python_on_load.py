from support import summary, sweepbench, write

NEEDS_OPTION = """
    def on_load(options):
        global column
        if not options.get("column", "").isdecimal():
            raise Unusable("Give column=NUMBER.")
        column = int(options["column"])

    def get_next_move(grid):
        return Move(MoveType.CLICK, column, 0)
"""


def test_on_load_gets_the_options_before_the_first_game(tmp_path):
    write(tmp_path / "solver.py", NEEDS_OPTION)
    ran = summary(
        "run", "solver.py,column=5", "--board", "2x1/1", "-n2", "--no-grade", cwd=tmp_path
    )
    assert "(5, 0) is off the board" in ran["faults"][0]["detail"]


def test_an_unusable_solver_is_one_message_and_no_games(tmp_path):
    write(tmp_path / "solver.py", NEEDS_OPTION)
    done = sweepbench("run", "solver.py,column=x", "--no-grade", cwd=tmp_path, code=3)
    assert done.stderr.count("Give column=NUMBER.") == 1
    assert "Traceback" not in done.stderr
    assert not (tmp_path / "sweepbench-runs").exists()
