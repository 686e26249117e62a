"""Downloads Scryfall's Oracle cards and imports them."""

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
from castable_models.cards.importer import Report, import_cards, open_old_store, scratch_file
from castable_models.errors import CardDataError

ORACLE_CARDS = "https://api.scryfall.com/bulk-data/oracle-cards"
ATTEMPTS = 5
DEFAULT_WAIT = 30.0
MAX_WAIT = 300.0
MAX_LISTING = 1 << 20
TIMEOUT = 30.0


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
    held = _edition_held()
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


def _edition_held() -> str:
    """When Scryfall made the cards in the store; nothing if it is damaged, so that it is mended."""
    store = open_old_store()
    if store is None:
        return ""
    try:
        sound = store.rows("PRAGMA quick_check") == [("ok",)]
    except CardDataError:
        sound = False
    store.close()
    return store.meta.get("updated_at", "") if sound else ""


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
            if response.status_code != httpx.codes.TOO_MANY_REQUESTS:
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
    """Scryfall gives no checksum: the size is checked here, and gzip's CRC as it is imported."""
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
