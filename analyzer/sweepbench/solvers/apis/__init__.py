"""The APIs of other projects whose solvers run unchanged."""
