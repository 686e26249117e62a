"""Downloads and imports Scryfall's Oracle cards, and MTGJSON's translated names."""

import hashlib
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from importlib.metadata import PackageNotFoundError, version
from typing import IO, Annotated

import httpx
import msgspec

from castable_models.cards.files import GZIP_MAGIC, Advance
from castable_models.cards.importer import (
    NAMES_FROM,
    import_cards,
    open_old_store,
    scratch_file,
)
from castable_models.cards.languages import LANGUAGES
from castable_models.cards.writer import Report
from castable_models.decoding import decode_unicode
from castable_models.errors import CardDataError

ORACLE_CARDS = "https://api.scryfall.com/bulk-data/oracle-cards"
ATOMIC_CARDS = "https://mtgjson.com/api/v5/AtomicCards.json.xz"
ATTEMPTS = 5
DEFAULT_WAIT = 30.0
MAX_WAIT = 300.0
MAX_LISTING = 1 << 20
MAX_DOWNLOAD = 1 << 30
TIMEOUT = 30.0
_BUSY = (httpx.codes.TOO_MANY_REQUESTS, httpx.codes.SERVICE_UNAVAILABLE)


class _Listing(msgspec.Struct):
    updated_at: Annotated[str, msgspec.Meta(min_length=1)]
    jsonl_download_uri: str
    compressed_size: Annotated[int, msgspec.Meta(gt=0)]


@dataclass(frozen=True)
class Synced:
    updated_at: str
    report: Report | None
    """None if the store already held this edition."""


def sync_cards(
    url: str = ORACLE_CARDS,
    force: bool = False,
    stage: Callable[[str, int], Advance] = lambda title, size: lambda _: None,
    wait: Callable[[float], None] = time.sleep,
) -> Synced:
    """Bring the store up to date. `stage` hears of each long step and its size in bytes."""
    held = _held("updated_at")
    with _client() as client:
        listing = _listing(client, url, wait)
        if listing.updated_at == held and not force:
            return Synced(held, None)
        size, address = listing.compressed_size, listing.jsonl_download_uri
        with scratch_file() as scratch, scratch.open("w+b") as file:
            with _get(client, address, "*/*", wait) as response:
                _download(response, file, size, stage("Downloading", size))
            report = import_cards(file, address, stage("Importing", size), listing.updated_at)
    return Synced(listing.updated_at, report)


def sync_names(
    lang: str,
    url: str = ATOMIC_CARDS,
    force: bool = False,
    stage: Callable[[str, int | None], Advance] = lambda title, size: lambda _: None,
    wait: Callable[[float], None] = time.sleep,
) -> tuple[str, Report | None]:
    """Add a language's names. Gives the file's checksum, and no report if they were up to date."""
    if lang not in LANGUAGES:
        raise CardDataError(f"MTGJSON has no names in {lang!r}, only in {', '.join(LANGUAGES)}")
    held = _held(NAMES_FROM + lang)
    with _client() as client:
        checksum = _checksum(client, f"{url}.sha256", wait)
        if checksum == held and not force:
            return checksum, None
        with scratch_file() as scratch, scratch.open("w+b") as file:
            with _get(client, url, "*/*", wait) as response:
                length = response.headers.get("Content-Length", "")
                size = int(length) if length.isdecimal() else None
                _download_checked(response, file, checksum, stage("Downloading", size))
            advance = stage("Importing", file.tell())
            file.seek(0)
            return checksum, import_cards(file, url, advance, lang=lang, checksum=checksum)


def _checksum(client: httpx.Client, url: str, wait: Callable[[float], None]) -> str:
    """The digest alone, or before the file's name as `sha256sum` writes it."""
    with _get(client, url, "*/*", wait) as response:
        body = next(response.iter_bytes(1024), b"")
    match = re.match(r"\s*([0-9a-f]{64})(?:\s|$)", decode_unicode(body, "replace").lower())
    if match is None:
        raise CardDataError(f"{url} did not send a SHA-256 checksum")
    return match[1]


def _download_checked(
    response: httpx.Response, file: IO[bytes], checksum: str, advance: Advance
) -> None:
    digest = hashlib.sha256()
    for chunk in response.iter_raw():
        if file.tell() + len(chunk) > MAX_DOWNLOAD:
            raise CardDataError(f"{response.url} is past the limit of {MAX_DOWNLOAD >> 20} MB")
        digest.update(chunk)
        file.write(chunk)
        advance(len(chunk))
    if digest.hexdigest() != checksum:
        raise CardDataError(
            f"{response.url} does not match its SHA-256 checksum, so nothing was imported. "
            "It may have been replaced during the download; try again"
        )


def _held(key: str) -> str:
    """Which download the store came from; nothing if it is damaged, so that it is mended."""
    store = open_old_store()
    if store is None:
        return ""
    try:
        sound = store.rows("PRAGMA quick_check") == [("ok",)]
    except CardDataError:
        sound = False
    store.close()
    return store.meta.get(key, "") if sound else ""


def _client() -> httpx.Client:
    try:
        agent = f"castable/{version('castable')}"
    except PackageNotFoundError:
        agent = "castable"
    # With no content encoding, the bytes that arrive are the bytes that `compressed_size` counts.
    headers = {"User-Agent": agent, "Accept-Encoding": "identity"}
    try:
        return httpx.Client(headers=headers, timeout=TIMEOUT, follow_redirects=True)
    except (ImportError, OSError, ValueError, httpx.InvalidURL) as error:
        raise CardDataError(f"the proxy or certificate settings are unusable: {error}") from None


@contextmanager
def _get(
    client: httpx.Client, url: str, accept: str, wait: Callable[[float], None]
) -> Iterator[httpx.Response]:
    try:
        for attempt in range(1, ATTEMPTS + 1):
            with client.stream("GET", url, headers={"Accept": accept}) as response:
                if response.status_code == httpx.codes.OK:
                    yield response
                    return
            refusal = f"{url} answered {response.status_code} {response.reason_phrase}"
            if response.status_code not in _BUSY:
                raise CardDataError(refusal)
            delay = _delay(response.headers.get("Retry-After", ""))
            if attempt == ATTEMPTS or delay > MAX_WAIT:
                raise CardDataError(f"{refusal}; try again in {delay:.0f} s")
            wait(delay)
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise CardDataError(
            f"cannot download {url}: {str(error) or type(error).__name__}. "
            "Without a network, use `castable cards import FILE`"
        ) from None


def _delay(retry_after: str) -> float:
    """`Retry-After` holds a number of seconds, or a date."""
    try:
        if retry_after.isdecimal():
            return float(retry_after)
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    except (ValueError, OverflowError):
        return DEFAULT_WAIT


def _listing(client: httpx.Client, url: str, wait: Callable[[float], None]) -> _Listing:
    body = b""
    with _get(client, url, "application/json", wait) as response:
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > MAX_LISTING:
                break
    try:
        listing = msgspec.json.decode(body, type=_Listing)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise CardDataError(f"{url} did not describe a bulk file of cards: {error}") from None
    address = listing.jsonl_download_uri
    if response.url.scheme == "https" and not address.lower().startswith("https:"):
        raise CardDataError(f"{url} offers the cards at {address!r}, which is not secure")
    return listing


def _download(response: httpx.Response, file: IO[bytes], size: int, advance: Advance) -> None:
    """Downloads the file and checks its size. Gzip's CRC is checked as it is imported."""
    received = 0
    for chunk in response.iter_raw():
        received += len(chunk)
        if received > size:
            raise CardDataError(f"{response.url} sent more than the {size:,} bytes announced")
        file.write(chunk)
        advance(len(chunk))
    if received < size:
        raise CardDataError(f"{response.url} sent {received:,} of the {size:,} bytes announced")
    file.seek(0)
    if file.read(len(GZIP_MAGIC)) != GZIP_MAGIC:
        raise CardDataError(f"{response.url} did not send gzip data")
    file.seek(0)
