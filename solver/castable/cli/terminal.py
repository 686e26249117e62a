"""Writes text that may hold anything a user typed to a terminal of any encoding."""

import os
import re
import sys
import unicodedata
from contextlib import suppress
from typing import TextIO

from castable_models.errors import CastableError

BAD_INPUT = 2

# Control characters, and those that reorder or break the text around them.
_UNSAFE = re.compile("[\0-\t\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_PLAIN = str.maketrans("—–−’‘“”•×", "---''\"\"*x")


def printable(text: str, stream: TextIO | None = None) -> str:
    """`text` with control characters but newlines escaped, in letters that the stream has."""
    text = _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
    if text.isascii():
        return text
    encoding = getattr(stream or sys.stdout, "encoding", None) or "utf-8"
    return "".join(_nearest(letter, encoding) for letter in text)


def one_line(text: object) -> str:
    """As `printable`, for a name, which must not start a line of its own."""
    return printable(str(text).replace("\n", "\\n"))


def _nearest(letter: str, encoding: str) -> str:
    for spelling in (letter, unicodedata.normalize("NFKD", letter.translate(_PLAIN))[0]):
        with suppress(UnicodeEncodeError):
            spelling.encode(encoding)
            return spelling
    return letter.encode("unicode_escape").decode()


def say(text: str = "") -> None:
    print(printable(text))


def warn(text: str) -> None:
    with suppress(OSError):
        print(printable(text, sys.stderr), file=sys.stderr)


def explain(error: Exception) -> str:
    """The message for an error. CASTABLE_TRACEBACK=1 adds where an unexpected one came from."""
    if isinstance(error, CastableError):
        return str(error)
    if os.environ.get("CASTABLE_TRACEBACK") == "1":
        import traceback

        warn("".join(traceback.format_exception(error)))
    return f"internal error, a fault in castable: {type(error).__name__}: {str(error)[:300]}"
