"""The back end that plays in worker processes on this machine."""
