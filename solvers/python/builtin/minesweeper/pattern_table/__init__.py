"""What `patterns` knows, how it is kept in a file, and how it is shown."""
