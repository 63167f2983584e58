"""The parts of `patterns`: its table, its model file, its board and its explanations."""
