from sweepbench.storage.tuning import Tuning, TuningTrial
from sweepbench.workflows.tune.effects import parameter_shares, without_effect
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
    return tuning


def test_the_search_closes_in_on_the_best_value_and_names_the_parameter_that_mattered():
    parameters = ["x=0.0..1.0", "y=0.0..1.0"]
    tuning = searched(parameters, lambda x, y: y / 100 - abs(x - 0.7), 40)
    near = [abs(float(trial.values["x"]) - 0.7) < 0.1 for trial in tuning.trials[20:]]
    assert sum(near) >= 10  # Chance would give 4.
    assert parameter_shares(tuning)["x"] > 0.95
    assert without_effect(tuning) == []


def test_the_search_moves_away_from_values_that_fail():
    tuning = searched(["x=0.0..1.0"], lambda x: -abs(x - 0.15) if x < 0.3 else None, 40)
    assert sum(trial.state == "failed" for trial in tuning.trials[20:]) <= 7  # Chance: 14.


def test_a_grid_is_tried_once_through_and_a_parameter_without_effect_gets_no_share():
    tuning = searched(["x=1..8", "y=1,2,3"], lambda x, y: x, 100)
    assert len({tuple(trial.values.values()) for trial in tuning.trials}) == 24
    assert len(tuning.trials) == 24
    assert parameter_shares(tuning) == {"x": 1, "y": 0}


def test_a_parameter_that_matters_only_beside_another_is_not_called_ignored():
    tuning = searched(["x=1..4", "y=0,1"], lambda x, y: x * y, 100)
    assert without_effect(tuning) == []


def test_trials_that_all_play_alike_give_no_importances():
    tuning = searched(["x=0.0..1.0", "y=0.0..1.0"], lambda x, y: 0.5, 6)
    assert (parameter_shares(tuning), without_effect(tuning)) == (None, ["x", "y"])


def test_another_seed_tries_other_values():
    first, second = (searched(["x=1..1000"], lambda x: x, 3, seed) for seed in (0, 1))
    assert first.trials != second.trials


def test_a_choice_that_the_search_soon_settles_still_gets_the_largest_share():
    parameters = ["x=0.0..1.0", "choice=0,1", "unread=0.0..9.0"]
    tuning = searched(parameters, lambda x, choice, unread: choice - abs(x - 0.7) / 2, 24)
    shares = parameter_shares(tuning)
    assert list(shares) == ["choice", "x", "unread"] and shares["choice"] > 0.9
