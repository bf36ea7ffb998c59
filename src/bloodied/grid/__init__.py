"""Squares, walls, paths, areas, sight and flanking. Knows no rule of combat."""
