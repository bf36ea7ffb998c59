"""The decorator of the model's nodes.

mypyc makes a native class only of what it takes for a dataclass, so that is all that it is told.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

__all__ = ["immutable"]

if TYPE_CHECKING:
    from dataclasses import dataclass as immutable
else:
    # `Node` has these methods for all its kinds. Generating them for each slows imports.
    immutable = dataclass(frozen=True, eq=False, repr=False)
