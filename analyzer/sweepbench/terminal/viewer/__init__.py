"""The viewer behind `watch`, `replay` and `--live`."""
