"""C++, and C for whole programs."""
