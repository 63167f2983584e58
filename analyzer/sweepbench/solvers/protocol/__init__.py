"""Our side of the protocol, and the process that it speaks to."""
