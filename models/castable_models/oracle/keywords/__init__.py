"""The keyword abilities of CR 702."""

from castable_models.oracle.keywords.lines import granted_keyword, read_keyword
from castable_models.oracle.keywords.plain import why_irrelevant
from castable_models.oracle.keywords.shields import read_qualities

__all__ = ["granted_keyword", "read_keyword", "read_qualities", "why_irrelevant"]
