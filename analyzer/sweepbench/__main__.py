"""`python -m sweepbench`."""

from sweepbench.cli.main import main

main()
