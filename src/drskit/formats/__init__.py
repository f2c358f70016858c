"""Reading and writing: a module for each format, and the file handling that all of them share."""
