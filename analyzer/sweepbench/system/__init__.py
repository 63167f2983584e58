"""All that differs by operating system: processes, pipes, locks and affinity."""
