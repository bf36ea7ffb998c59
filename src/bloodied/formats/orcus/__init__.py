"""Orcus as published in Markdown: its monsters, heroes and power blocks."""
