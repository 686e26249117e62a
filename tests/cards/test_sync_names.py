"""`cards sync --lang`, against a stand-in for MTGJSON on loopback."""

import hashlib
import json
import lzma
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from castable.cli import main
from castable_models.cards.catalog import all_cards, current, find_card
from castable_models.cards.sync import sync_names
from castable_models.errors import CardDataError
from tests.cards.samples import card, load, stored

FILE = "/api/v5/AtomicCards.json.xz"
CHECKSUM = f"{FILE}.sha256"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.files.get(self.path)
        self.send_response(404 if body is None else 200)
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


def published(french):
    foreign = [{"language": "French", "name": french}, {"language": "German", "name": "Moor"}]
    data = {"Bog": [{"name": "Bog", "type": "Land", "foreignData": foreign}]}
    packed = lzma.compress(json.dumps({"meta": {}, "data": data}).encode(), preset=0)
    return {FILE: packed, CHECKSUM: hashlib.sha256(packed).hexdigest().encode()}


@pytest.fixture
def mtgjson(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}{FILE}"
        server.files, server.asked = published("Tourbière"), []
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        yield server
        server.shutdown()
        thread.join()


def test_it_adds_one_language_and_leaves_the_cards(mtgjson, castable_home):
    load([card("Bog"), card("Fen")])
    before = list(all_cards())
    assert sync_names("fr", mtgjson.url)[1].translations == 1
    assert find_card("Tourbière", "fr") == find_card("Bog")
    assert (list(all_cards()), current().translations.imported) == (before, ("fr",))
    assert [path.name for path in stored(castable_home)] == ["cards.sqlite"]


def test_it_downloads_only_what_is_new(mtgjson):
    sync_names("fr", mtgjson.url)
    load([card("Bog")])
    assert sync_names("fr", mtgjson.url)[1] is None
    assert mtgjson.asked == [CHECKSUM, FILE, CHECKSUM]
    assert sync_names("de", mtgjson.url)[1]
    assert sync_names("fr", mtgjson.url, force=True)[1]
    mtgjson.files = published("Marécage")
    assert sync_names("fr", mtgjson.url)[1]
    assert current().translations.translate("Bog", "fr") == "Marécage"


def test_the_command_takes_the_cards_too_if_there_are_none(mtgjson, capsys):
    mtgjson.files[CHECKSUM] = mtgjson.files[CHECKSUM].upper() + b"  AtomicCards.json.xz\r\n"
    command = ["cards", "sync", "--lang", "fr", "--url", mtgjson.url]
    assert main(command) == main(command) == 0
    first, second = capsys.readouterr().out.splitlines()
    assert first.startswith("Imported 1 card, 0 tokens and 1 French name into")
    assert second == "The French names are up to date."
    assert find_card("Tourbière", "fr")[0].name == "Bog"


@pytest.mark.parametrize(
    ("change", "lang", "cause"),
    [
        ({FILE: published("Autre")[FILE]}, "fr", "does not match its SHA-256"),
        ({FILE: published("Tourbière")[FILE][:-20]}, "fr", "does not match its SHA-256"),
        ({CHECKSUM: b"<html>Sign in</html>"}, "fr", "did not send a SHA-256"),
        ({CHECKSUM: None}, "fr", "sha256 answered 404"),
        ({}, "ja", "no name in Japanese"),
        ({}, "pl", "no names in 'pl', only in de, "),
    ],
)
def test_a_failure_changes_nothing(change, lang, cause, mtgjson, castable_home):
    load([card("Bog")])
    before = (castable_home / "cards.sqlite").read_bytes()
    mtgjson.files |= change
    with pytest.raises(CardDataError, match=cause):
        sync_names(lang, mtgjson.url)
    assert [path.read_bytes() for path in stored(castable_home)] == [before]
