"""`tune`: searches a solver's options. In here a *trial* is one set of values on many games."""
