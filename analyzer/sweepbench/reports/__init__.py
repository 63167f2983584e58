"""One report model, and a file or folder for each format."""
