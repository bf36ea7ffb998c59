"""Stat blocks as they are printed, typed and pasted."""
