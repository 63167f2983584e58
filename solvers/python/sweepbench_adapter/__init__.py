"""Speaks the protocol on behalf of a Python solver, with the standard library alone."""
