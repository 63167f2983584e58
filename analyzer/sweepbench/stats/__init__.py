"""Pure functions: intervals, tests and control variates."""
