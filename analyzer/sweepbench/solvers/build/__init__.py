"""From a solver's sources to a command that starts it: languages, toolchains and the cache."""
