"""From a solver spec to a running process that answers turns."""
