"""Reading and writing: a module for each format."""
