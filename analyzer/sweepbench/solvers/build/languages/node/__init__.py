"""JavaScript and TypeScript, which share Node, its packages and one adapter."""
