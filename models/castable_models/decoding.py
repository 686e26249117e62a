"""Turns the bytes of a file or a request into text. No other module chooses an encoding.

The standard library tells UTF-8, UTF-16 and UTF-32 apart by the first four bytes, with or without
a byte order mark. Statistical detectors are not used: they misread short files, and cannot answer
a stream line by line.
"""

import codecs
import io
import re
from json import detect_encoding
from typing import Any

WINDOWS_1252 = "castable.windows-1252"
"""As `errors`: bytes that are not UTF-8 are read as Windows-1252, which older editors save."""

_MAY_BE_UTF8 = re.compile(rb"[\xc2-\xf4](?:[\x80-\xbf]|\Z)|\Z")


def open_text(file: Any, errors: str = "strict", newline: str | None = None) -> io.TextIOWrapper:
    """The text of a buffered binary file, decoded only as it is read."""
    return io.TextIOWrapper(file, detect_encoding(file.peek(4)[:4]), errors, newline)


def decode(data: bytes, errors: str = "strict") -> str:
    """The text of `data`, without its byte order mark."""
    return data.decode(detect_encoding(data), errors)


def decode_table(data: bytes) -> tuple[str, bool]:
    """The text of a spreadsheet's export, and whether it was Unicode and not Windows-1252.

    The whole file has one encoding, for `ß“` in Windows-1252 is valid UTF-8 too.
    """
    try:
        return decode(data), True
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
        has_utf8 = not data.decode(errors="ignore").isascii() and re.search("Ã[\xa0-\xbf]", text)
        if has_utf8 or detect_encoding(data) != "utf-8":
            raise
        return text, False


def encode_like(original: bytes, text: str) -> bytes:
    """`text` in the encoding of `original`, which was decoded with `surrogateescape`."""
    encoding: str = detect_encoding(original)
    if original.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        encoding, text = f"{encoding}-be", f"\ufeff{text}"
    return text.encode(encoding, "surrogateescape")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    if error.encoding != "utf-8":
        return "\ufffd", error.end
    # A run at a time, or a file that is no text would cost one call for each byte.
    following = _MAY_BE_UTF8.search(error.object, error.end)
    assert following
    end = following.start()
    return error.object[error.start : end].decode("cp1252", "replace"), end


codecs.register_error(WINDOWS_1252, _as_windows_1252)
