"""Turns the bytes of a file or a request into text. No other module chooses an encoding.

What programs write must be Unicode, and the standard library reads it. What people save may also be
Windows-1252, and `UnicodeDammit` reads it. Statistical detectors misread short files.
"""

import codecs
import io
from collections.abc import Iterable
from json import detect_encoding
from typing import Any, NamedTuple

_LONGEST_LINE = 1 << 26
"""Bytes. No reader takes a line so long, so it does not matter where one is cut."""


class Text(NamedTuple):
    text: str
    is_unicode: bool


class Chunks(io.RawIOBase):
    """A file over an iterator of byte strings, so that pipes can be peeked at too."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._left = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._left = self._left or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._left))
        buffer[:size], self._left = self._left[:size], self._left[size:]
        return size


def decode(data: bytes) -> Text:
    """The text of what a person saved, without its byte order mark."""
    if data.isascii():  # There is nothing to tell apart, and the import takes a tenth of a second.
        return Text(decode_unicode(data, "replace"), True)
    from bs4 import UnicodeDammit

    read = UnicodeDammit(data, user_encodings=[detect_encoding(data), "cp1252", "latin-1"])
    return Text(read.unicode_markup or "", (read.original_encoding or "").startswith("utf"))


def open_text(file: Any) -> io.TextIOWrapper:
    """The text of a buffered binary file that a person saved, a line at a time as it comes."""
    if not detect_encoding(file.peek(4)[:4]).startswith("utf-8"):  # Its line ends are not bytes.
        return open_unicode(file, "replace")
    lines = iter(lambda: file.readline(_LONGEST_LINE), b"")
    recoded = Chunks(decode(line).text.encode() for line in lines)
    return io.TextIOWrapper(io.BufferedReader(recoded), "utf-8")


def decode_unicode(data: bytes, errors: str = "strict") -> str:
    """The text of UTF-8, UTF-16 or UTF-32, without its byte order mark."""
    return data.decode(detect_encoding(data), errors)


def open_unicode(file: Any, errors: str = "strict", newline: str | None = None) -> io.TextIOWrapper:
    """The same for a buffered binary file, which is decoded only as it is read."""
    return io.TextIOWrapper(file, detect_encoding(file.peek(4)[:4]), errors, newline)


def encode_like(original: bytes, text: str) -> bytes:
    """`text` in the encoding of `original`, which was decoded with `surrogateescape`."""
    encoding: str = detect_encoding(original)
    if original.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        encoding, text = f"{encoding}-be", f"\ufeff{text}"
    return text.encode(encoding, "surrogateescape")
