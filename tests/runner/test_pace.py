from sweepbench.runner.pace import Pace


def test_a_solver_is_slow_beside_those_that_have_played_and_not_those_that_wait():
    pace = Pace()
    for solver in (0, 1):
        pace.begin(solver, 1)
        pace.finish(solver, 6.0)
    assert pace.straggler(range(40)) is None
    pace.begin(2, 1)
    pace.finish(2, 70.0)
    assert pace.straggler(range(40)) == 2
