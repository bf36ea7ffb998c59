"""A referee for fourth-edition-style tactical combat.

The command line is the supported interface. Every subpackage is private.
"""

__all__: list[str] = []
