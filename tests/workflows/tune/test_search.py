from sweepbench.storage.tuning import Tuning, TuningTrial
from sweepbench.workflows.tune.search import Search


def searched(parameters, score, trials, seed=0):
    """With a function in the solver's place. It returns None for values that fail."""
    tuning = Tuning(spec="", parameters=parameters, boards=(), seed=seed, max_trials=trials)
    search = Search(tuning)
    while len(tuning.trials) < trials and not search.is_exhausted:
        values = search.next_values()
        if (found := score(**{name: float(x) for name, x in values.items()})) is None:
            trial = TuningTrial(values=values, state="failed")
        else:
            figures = {"score": found, "objective": found, "moves_hash": str(found)}
            trial = TuningTrial(values=values, state="complete", **figures)
        tuning.trials.append(trial)
    return tuning, search


def test_the_search_closes_in_on_the_best_value_and_names_the_parameter_that_mattered():
    parameters = ["x=0.0..1.0", "y=0.0..1.0"]
    tuning, search = searched(parameters, lambda x, y: y / 100 - abs(x - 0.7), 40)
    near = [abs(float(trial.values["x"]) - 0.7) < 0.1 for trial in tuning.trials[20:]]
    assert sum(near) >= 10  # Chance would give 4.
    assert search.importances()["x"] > 0.6
    assert search.without_effect() == []


def test_the_search_moves_away_from_values_that_fail():
    tuning, _ = searched(["x=0.0..1.0"], lambda x: -abs(x - 0.15) if x < 0.3 else None, 40)
    assert sum(trial.state == "failed" for trial in tuning.trials[20:]) <= 7  # Chance: 14.


def test_a_grid_is_tried_once_through_and_a_parameter_without_effect_gets_no_share():
    tuning, search = searched(["x=1..8", "y=1,2,3"], lambda x, y: x, 100)
    assert len({tuple(trial.values.values()) for trial in tuning.trials}) == 24
    assert len(tuning.trials) == 24
    assert search.importances() == {"x": 1, "y": 0}


def test_a_parameter_that_matters_only_beside_another_is_not_called_ignored():
    _, search = searched(["x=1..4", "y=0,1"], lambda x, y: x * y, 100)
    assert search.without_effect() == []


def test_trials_that_all_play_alike_give_no_importances():
    _, search = searched(["x=0.0..1.0", "y=0.0..1.0"], lambda x, y: 0.5, 6)
    assert (search.importances(), search.without_effect()) == (None, ["x", "y"])


def test_another_seed_tries_other_values():
    first, second = (searched(["x=1..1000"], lambda x: x, 3, seed)[0] for seed in (0, 1))
    assert first.trials != second.trials
