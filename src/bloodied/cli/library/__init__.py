"""The commands that fill, search and change the library."""
