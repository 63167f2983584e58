"""Tables for other tools, one module a format."""
