"""Printed text to powers: layouts, the grammar, and the tree read back as plain words."""
