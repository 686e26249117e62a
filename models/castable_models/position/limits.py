"""How large a position may be. Each limit is far above real use; docs/positions.md lists them."""

MAX_OBJECTS = 10_000
MAX_OPPONENTS = 100
MAX_NUMBER = 1_000_000_000
MAX_NAME = 300
MAX_TEXT = 10_000

MAX_BYTES = 10_000_000
MAX_VALUES = 200_000
MAX_DEPTH = 50
MAX_FILE_BYTES = 25_000_000
"""For YAML and JSON, which are read whole. JSON Lines may be of any length."""
MAX_SKIPPED_BYTES = 100_000_000
"""How far to look for the end of a line that is too long."""
MAX_STRAYS = 1_000
"""So many items in a row that are no position show that the file is of some other kind."""
MAX_BLANK_LINES = 100_000
MAX_REPAIRED_BYTES = 1_000_000
"""Larger YAML was not typed by a person, and is not searched for slips."""

TOO_MANY_OBJECTS = f"past the limit of {MAX_OBJECTS:,} objects in a position"
TOO_LARGE_A_NUMBER = f"past the limit of {MAX_NUMBER:,} for a number"
TOO_MANY_BYTES = f"past the limit of {MAX_BYTES // 10**6} MB for a position"
TOO_MANY_VALUES = f"past the limit of {MAX_VALUES:,} values in a position"
TOO_MANY_STRAYS = f"past the limit of {MAX_STRAYS:,} items in a row that are not positions"
TOO_DEEP = f"past the limit of {MAX_DEPTH} levels of nesting"
TOO_LARGE_A_FILE = (
    f"past the limits of {MAX_BYTES // 10**6} MB for a position and {MAX_FILE_BYTES // 10**6} MB"
    " for a YAML or JSON file; JSON Lines can hold any number of positions"
)
TOO_MANY_IN_FILE = (
    f"past the limit of {10 * MAX_VALUES:,} values in a JSON array;"
    " JSON Lines can hold any number of positions"
)
