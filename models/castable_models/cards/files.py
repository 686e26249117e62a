"""Streams the cards out of a provider's file, whatever its shape, compression and encoding."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import IO, Any

import ijson
import msgspec

from castable_models.cards.arena_ids import ArenaId, is_id_table, read_id_table
from castable_models.cards.mistaken import MTGJSON_KEYS, mistaken_for_cards
from castable_models.cards.mtgjson import records_from_mtgjson
from castable_models.cards.name_table import MAX_TABLE, NameTable, is_name_table, read_name_table
from castable_models.cards.records import CardRecord, Skipped
from castable_models.cards.scryfall import record_from_scryfall
from castable_models.decoding import Chunks, decode_unicode, open_text, open_unicode
from castable_models.errors import CardDataError

GZIP_MAGIC = b"\x1f\x8b"
MAX_RECORD = 1 << 20
"""Bytes. A card takes a few thousand, and parsed JSON can take thirty times its size."""
MAX_DEPTH = 1000
_CHUNK = 1 << 16
_COUNTS = frozenset({"count", "quantity", "qty"})
_EXPECTED = (
    "Scryfall cards (JSON Lines or an array), MTGJSON's AtomicCards, "
    "or a two-column table of translated names or of Arena's ids"
)

Advance = Callable[[int], None]


def read_records(
    file: IO[bytes], label: str, advance: Advance, translated: bool = False
) -> Iterator[CardRecord | ArenaId | NameTable | Skipped]:
    """Every record of `file`, telling `advance` of each run of bytes that it reads.

    A table of names is one record. With `translated`, no table is taken for Arena's ids.
    """
    try:
        unpacked = _unpacked(_buffered(_counted(file, advance)))
        content = _buffered(iter(lambda: unpacked.read(_CHUNK), b""))
        head = decode_unicode(content.peek(), "replace")
        if other := mistaken_for_cards(head):
            raise CardDataError(f"this is {other}")
        has_ids = is_id_table(head)
        if is_name_table(head) and (translated or not has_ids):
            yield read_name_table(content.read(MAX_TABLE + 1))
        elif has_ids:
            text = open_text(content)
            yield from read_id_table(iter(lambda: text.readline(MAX_RECORD), ""))
        else:
            yield from _cards(_utf8(content))
    except CardDataError as error:
        raise CardDataError(f"{label}: {error}") from None
    except EOFError:
        raise CardDataError(f"{label}: the compressed data is cut short") from None
    except (gzip.BadGzipFile, zlib.error, lzma.LZMAError) as error:
        raise CardDataError(f"{label}: the compressed data is damaged ({error})") from None
    except UnicodeError:
        raise CardDataError(f"{label}: the text is damaged, or not UTF-8 or UTF-16") from None
    except OSError as error:
        raise CardDataError(f"{label}: cannot be read ({error.strerror or error})") from None


def _counted(file: IO[bytes], advance: Advance) -> Iterator[bytes]:
    while chunk := file.read(_CHUNK):
        advance(len(chunk))
        yield chunk


def _buffered(chunks: Iterable[bytes]) -> "io.BufferedReader[Chunks]":
    return io.BufferedReader(Chunks(chunks), _CHUNK)


def _unpacked(file: "io.BufferedReader[Chunks]") -> io.BufferedIOBase:
    head = file.peek()
    if head.startswith(GZIP_MAGIC):
        return gzip.GzipFile(fileobj=file)
    if head.startswith(b"\xfd7zXZ"):
        return lzma.LZMAFile(file)
    if head.startswith(b"BZh"):
        return bz2.BZ2File(file)
    if head.startswith(b"PK\x03\x04"):
        raise CardDataError("this is a zip archive; unpack it and import the JSON file inside")
    return file


def _utf8(file: io.BufferedIOBase) -> "io.BufferedReader[Chunks]":
    """`file` in UTF-8, which is all that the JSON parsers take."""
    text = open_unicode(file, newline="")
    return _buffered(iter(lambda: text.read(_CHUNK).encode(), b""))


def _cards(file: "io.BufferedReader[Chunks]") -> Iterator[CardRecord | Skipped]:
    shape = _shape(file.peek())
    source = _BoundedJson(file)
    if shape == "atomic":
        for number, (name, atoms) in source.parsed(ijson.kvitems(source, "data", use_float=True)):
            if name in MTGJSON_KEYS:
                raise CardDataError(f"this is {MTGJSON_KEYS[name]}")
            try:
                yield from records_from_mtgjson(atoms)
            except CardDataError as error:
                yield Skipped(problem=f"card {number}, {name[:150]!r}: {error}")
        return
    if shape == "lines":
        unit, records = "line", _lines(file)
    else:
        objects = ijson.items(source, shape, use_float=True, multiple_values=True)
        unit, records = "card", source.parsed(objects)
    for number, record in records:
        if isinstance(record, dict) and not _COUNTS.isdisjoint(record):
            raise CardDataError(f"{unit} {number} has a count, so this is a deck or a collection")
        try:
            yield record_from_scryfall(record)
        except CardDataError as error:
            yield Skipped(problem=f"{unit} {number}: {error}")


def _shape(head: bytes) -> str:
    """`atomic`, `lines`, or the path at which ijson finds Scryfall's objects."""
    head = head.lstrip()
    if not head:
        raise CardDataError(f"the file is empty; expected {_EXPECTED}")
    if head.startswith(b"["):
        return "item"
    if not head.startswith(b"{"):
        raise CardDataError(f"this is not JSON; expected {_EXPECTED}")
    first_line = head.partition(b"\n")[0].strip()
    with suppress(ijson.JSONError, CardDataError):  # faults are reported by the real reading
        for path, event, _ in ijson.parse(_BoundedJson(io.BytesIO(head)), buf_size=256):
            if path == "data":
                return "atomic" if event == "start_map" else "data.item"
            if (path, event) == ("", "end_map"):
                break
    return "lines" if first_line.endswith(b"}") and b"\r" not in first_line else ""


class _BoundedJson(Chunks):
    """A file for ijson, refused once a record is absurdly large or deep.

    ijson builds a record whole, and its memory grows with the square of the depth.
    """

    def __init__(self, file: io.BufferedIOBase) -> None:
        self._records = self._size = 0
        super().__init__(self._checked(file))

    def _checked(self, file: io.BufferedIOBase) -> Iterator[bytes]:
        depth = 0
        while chunk := file.read(4096):
            # Brackets inside text are counted too, but on cards they come in pairs.
            depth += chunk.count(b"[") + chunk.count(b"{") - chunk.count(b"]") - chunk.count(b"}")
            if depth > MAX_DEPTH:
                raise CardDataError(f"the JSON is nested past the limit of {MAX_DEPTH} levels")
            self._size += len(chunk)
            if self._size > MAX_RECORD:
                limit = f"the limit of {MAX_RECORD >> 20} MB a card"
                raise CardDataError(f"card {self._records + 1} is past {limit}")
            yield chunk

    def parsed(self, items: Iterable[Any]) -> Iterator[tuple[int, Any]]:
        """What ijson makes of this file, each record after its number."""
        try:
            for item in items:
                self._records, self._size = self._records + 1, 0
                yield self._records, item
        except ijson.JSONError as error:
            cause = re.split(r"\n|\\n", str(error))[0].removeprefix("b'")[:100]
            place = f"after card {self._records}" if self._records else "before the first card"
            raise CardDataError(f"the JSON is cut short or malformed {place} ({cause})") from None


def _lines(file: "io.BufferedReader[Chunks]") -> Iterator[tuple[int, object]]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_RECORD), b""), 1):
        if len(line) == MAX_RECORD:
            raise CardDataError(f"line {number} is past the limit of {MAX_RECORD >> 20} MB a line")
        # Files that were joined with `cat` have a byte order mark at each seam.
        if line := line.removeprefix(codecs.BOM_UTF8).strip():
            try:
                yield number, msgspec.json.decode(line)
            except (msgspec.DecodeError, RecursionError) as error:
                raise CardDataError(f"line {number} is cut short or not JSON ({error})") from None
