"""The bases of the solver's own records.

In plain Python they are msgspec Structs. In a compiled build, `compiling/native_structs.py` takes
this module's place, and they are C structures that msgspec cannot encode. So a record that callers
see inherits from `msgspec.Struct` itself, in a module that is not compiled.
"""

from typing import dataclass_transform

from msgspec import Struct
from msgspec.structs import replace

__all__ = ["FrozenStruct", "KeyStruct", "MutableStruct", "ValueStruct", "replace"]


@dataclass_transform(frozen_default=True)
class ValueStruct(Struct, frozen=True):
    """Frozen, and equal to another with the same fields."""


class KeyStruct(ValueStruct, cache_hash=True):
    """A value that remembers its hash."""


class FrozenStruct(ValueStruct, eq=False):
    """Frozen, and equal only to itself."""


class MutableStruct(Struct, eq=False):
    """Mutable, and equal only to itself."""
