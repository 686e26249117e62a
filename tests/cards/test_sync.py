"""`cards sync`, against a stand-in for Scryfall on loopback."""

import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from castable.cli import main
from castable_models.cards.catalog import all_cards
from castable_models.cards.sync import ATTEMPTS, DEFAULT_WAIT, sync_cards
from castable_models.errors import CardDataError
from tests.cards.samples import card, lines, load, stored

LISTING, FILE = "/bulk-data/oracle-cards", "/oracle-cards.jsonl.gz"
PACKED = gzip.compress(lines([card("New")]))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.asked.append(self.path)
        body = server.file if self.path == FILE else json.dumps(server.listing).encode()
        status, headers = (server.first.get(self.path) or [(200, {})]).pop(0)
        if not (self.headers["User-Agent"].startswith("castable") and self.headers["Accept"]):
            status = 400
        self.send_response(status)
        for header in ({"Content-Length": len(body)} | headers).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def scryfall(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        root = f"http://127.0.0.1:{server.server_port}"
        server.url, server.file, server.asked, server.first = root + LISTING, PACKED, [], {}
        server.listing = {
            "object": "bulk_data",
            "type": "oracle_cards",
            "updated_at": "2026-09-08T09:01:57.053+00:00",
            "jsonl_download_uri": root + FILE,
            "compressed_size": len(PACKED),
        }
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        yield server
        server.shutdown()
        thread.join()


def names():
    return [card.name for card in all_cards()]


def test_it_downloads_only_what_is_new(scryfall, castable_home):
    assert sync_cards(scryfall.url).report.cards == 1
    assert names() == ["New"]
    assert sync_cards(scryfall.url).report is None
    assert scryfall.asked == [LISTING, FILE, LISTING]
    assert sync_cards(scryfall.url, force=True).report
    scryfall.listing["updated_at"] = "2026-09-09T09:00:00.000+00:00"
    assert sync_cards(scryfall.url).report
    assert [path.name for path in stored(castable_home)] == ["cards.sqlite"]


def test_it_downloads_again_after_an_import_or_damage(scryfall, castable_home):
    sync_cards(scryfall.url)
    load([card("Other")])
    assert sync_cards(scryfall.url).report
    path = castable_home / "cards.sqlite"
    path.write_bytes(path.read_bytes()[:-4096] + b"x" * 4096)
    assert sync_cards(scryfall.url).report
    assert names() == ["New"]


@pytest.mark.parametrize("busy", [429, 503])
def test_it_waits_out_a_busy_server(scryfall, busy):
    past = "Wed, 21 Oct 2015 07:28:00 GMT"
    scryfall.first[LISTING] = [(busy, {"Retry-After": "7"}), (busy, {})]
    scryfall.first[FILE] = [(busy, {"Retry-After": past})]
    waits = []
    sync_cards(scryfall.url, wait=waits.append)
    assert waits == [7, DEFAULT_WAIT, 0]
    assert names() == ["New"]


@pytest.mark.parametrize(("retry_after", "requests"), [("1", ATTEMPTS), ("86400", 1)])
def test_it_does_not_wait_for_ever(scryfall, retry_after, requests):
    scryfall.first[LISTING] = [(429, {"Retry-After": retry_after})] * 10
    with pytest.raises(CardDataError, match=f"429.*try again in {retry_after} s"):
        sync_cards(scryfall.url, wait=lambda _: None)
    assert len(scryfall.asked) == requests


def test_it_follows_a_redirect_and_bears_a_content_encoding(scryfall):
    scryfall.first[LISTING] = [(302, {"Location": "/moved"})]
    scryfall.first[FILE] = [(200, {"Content-Encoding": "gzip"})]
    sync_cards(scryfall.url)
    assert scryfall.asked == [LISTING, "/moved", FILE]
    assert names() == ["New"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"file": PACKED[:-5]}, r"sent \d+ of the \d+ bytes"),
        ({"file": PACKED + b"more"}, "sent more than"),
        ({"file": PACKED[:-8] + b"\0\0\0\0" + PACKED[-4:]}, "CRC"),
        ({"file": b"x" * len(PACKED)}, "did not send gzip"),
        ({"file": PACKED[:9], "first": {FILE: [(200, {"Content-Length": 99})]}}, "cannot download"),
        ({"first": {FILE: [(404, {})]}}, "answered 404"),
        ({"first": {LISTING: [(500, {})]}}, "answered 500"),
        ({"listing": {"updated_at": "2022", "download_uri": "x"}}, "jsonl_download_uri"),
        ({"listing": "<html>"}, "did not describe a bulk file"),
    ],
)
def test_a_bad_download_leaves_the_old_store(scryfall, castable_home, fault, cause):
    load([card("Old")])
    vars(scryfall).update(fault)
    with pytest.raises(CardDataError, match=cause):
        sync_cards(scryfall.url)
    assert names() == ["Old"]
    assert [path.name for path in stored(castable_home)] == ["cards.sqlite"]


def test_it_reads_scryfalls_own_reply(scryfall, shared):
    real = json.loads((shared / "data" / "scryfall-bulk-data-oracle-cards.json").read_bytes())
    ours = {key: scryfall.listing[key] for key in ("jsonl_download_uri", "compressed_size")}
    assert ours.keys() <= real.keys()
    scryfall.listing = real | ours
    assert sync_cards(scryfall.url).updated_at == real["updated_at"]


def test_the_command(scryfall, capsys):
    scryfall.first[LISTING] = [(429, {"Retry-After": "0"})]
    assert main(["cards", "sync", "--url", scryfall.url, "--json"]) == 0
    out, err = capsys.readouterr()
    assert (json.loads(out)["downloaded"], json.loads(out)["cards"]) == (True, 1)
    assert "busy" in err
    assert main(["cards", "sync", "--url", scryfall.url]) == 0
    assert "up to date" in capsys.readouterr().out
