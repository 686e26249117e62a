import bz2
import codecs
import gzip
import io
import json
import lzma
import os
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from castable_models.cards import catalog, writer
from castable_models.cards.catalog import all_cards, current, find_card
from castable_models.cards.importer import import_cards
from castable_models.errors import CardDataError
from tests.cards.samples import card, face, faced, lines, load, many, stored

RECORDS = [card("Dûl Imp", cmc=1.0), faced("split", face("Up", "{W}"), face("Down", "{B}"))]
LINES = lines(RECORDS)
ARRAY = json.dumps(RECORDS, indent=2, ensure_ascii=False).encode()
IMPORT = """
import sys
from castable_models.cards.importer import import_cards
import_cards(sys.stdin.buffer, "input")
"""


def names():
    return [card.name for card in all_cards()]


def files(home):
    return [path.name for path in stored(home)]


SHAPES = {
    "lines": LINES,
    "no final newline": LINES.rstrip(),
    "blank lines and CRLF": b"\r\n" + LINES.replace(b"\n", b"\r\n\r\n"),
    "CR": LINES.replace(b"\n", b"\r"),
    "BOM": codecs.BOM_UTF8 + LINES,
    "joined files": b"".join(codecs.BOM_UTF8 + lines([record]) for record in RECORDS),
    "UTF-16": LINES.decode().encode("utf-16"),
    "array": ARRAY,
    "array on one line": json.dumps(RECORDS).encode(),
    "array in UTF-16": ARRAY.decode().encode("utf-16-be"),
    "gzip": gzip.compress(LINES),
    "gzip array": gzip.compress(codecs.BOM_UTF8 + ARRAY),
    "xz": lzma.compress(LINES),
    "bzip2": bz2.compress(LINES),
    "indented objects": "".join(json.dumps(r, indent=1) for r in RECORDS).encode(),
    "search reply": json.dumps({"object": "list", "data": RECORDS}).encode(),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_cards(shape):
    report = load(SHAPES[shape])
    assert (report.cards, report.malformed) == (2, 0)
    assert names() == ["Dûl Imp", "Up // Down"]


def atom(name, **facts):
    return {"name": name, "type": "Sorcery", "layout": "normal"} | facts


def test_mtgjson_atomic_cards():
    half = {"layout": "aftermath", "colors": ["W", "B"], "legalities": {"modern": "Legal"}}
    french = [{"language": "French", "name": "Haut // Bas", "faceName": "Bas"}]
    data = {
        "Up // Down": [
            atom("Up // Down", faceName="Down", side="b", manaCost="{B}", foreignData=french)
            | half,
            atom("Up // Down", faceName="Up", side="a", manaCost="{W}") | half,
        ],
        "Half // Whole": [atom("Half // Whole", faceName="Half", side="a", layout="meld")],
        "Zog": [atom("Zog", text="[+1]: Scry 1.\n[−X]: Draw a card.", loyalty="3")],
        "Odd": [atom("Odd", layout="cube")],
        "Bad": [{"name": "Bad"}],
    }
    report = load({"meta": {"version": "5"}, "data": data})
    assert (report.cards, report.skipped_layouts, report.malformed) == (3, {"cube": 1}, 1)
    assert names() == ["Half", "Up // Down", "Zog"]
    split, index = find_card("bas", "fr")
    assert (split.layout, index, [face.colors for face in split.faces]) == ("split", 1, ["W", "B"])
    assert list(all_cards("modern")) == [split]
    assert find_card("Zog")[0].faces[0].oracle_text == "+1: Scry 1.\n−X: Draw a card."


def test_odd_records_are_skipped_and_counted():
    report = load([card("A"), card("B", layout="cube"), {"layout": "cube"}, card("C", power=[]), 7])
    assert (report.cards, report.skipped_layouts, report.malformed) == (1, {"cube": 2}, 2)
    assert report.problems[0].startswith("line 4: 'C'")


@pytest.mark.parametrize("step", [1, -1])
def test_of_duplicates_the_latest_tournament_printing_is_kept(step):
    legal = {"legalities": {"legacy": "legal"}}
    side = face("A", oracle_text="Reversible.")
    records = [
        card("A", oracle_text="Old.", released_at="2001-01-01", arena_id=1) | legal,
        card("A", oracle_text="New.", released_at="2020-01-01", arena_id=2) | legal,
        card("A", oracle_text="Playtest.", released_at="2024-01-01"),
        faced("reversible_card", side, side, released_at="2025-01-01") | legal,
    ]
    report = load(records[::step])
    assert (report.cards, report.duplicates) == (1, 3)
    assert find_card("A")[0].faces[0].oracle_text == "New."
    assert current().find_arena_card(1) == current().find_arena_card(2) == find_card("A")


def test_translations_and_arena_ids_outlive_an_import():
    load([card("Bog", lang="fr", printed_name="Tourbière", arena_id=5)])
    load([card("Abbey"), card("Bog", oracle_text="New.")])
    assert find_card("tourbiere", "fr") == current().find_arena_card(5) == find_card("Bog")


def mtgjson(**data):
    return json.dumps({"meta": {}, "data": data}).encode()


@pytest.mark.parametrize("step", [1, -1])
def test_a_reversible_printing_does_not_hide_the_card_and_its_omen(step):
    whole = [
        atom("Wyrm // Gust", layout="adventure", faceName=name, side=side)
        for name, side in (("Wyrm", "a"), ("Gust", "b"))
    ]

    def twice(name, face):
        return [atom(name, layout="reversible_card", faceName=face, side=side) for side in "ab"]

    data = {"Wyrm // Gust": whole, "W": twice("Wyrm // Gust // Wyrm", "Wyrm")}
    data["Lone // Lone"] = twice("Lone // Lone", "Lone")
    load(mtgjson(**dict(list(data.items())[::step])))
    assert names() == ["Lone", "Wyrm // Gust"]
    assert find_card("Wyrm")[0] == find_card("Gust")[0]


def test_roles_on_one_flip_card_are_tokens():
    roles = [face(name, type_line="Token Enchantment — Aura Role") for name in ("Royal", "Jester")]
    report = load([faced("flip", *roles), faced("flip", face("Monk"), face("Sage"))])
    assert (report.cards, report.tokens, names()) == (1, 1, ["Monk // Sage"])
    assert find_card("Royal")[0] == current().find_token("Royal")
    assert find_card("Jester")[0].faces[1].type_line == "Enchantment — Aura Role"


def test_ids_are_read_from_the_column_of_names():
    load([card("Zog, the Wise"), card("Ice")])
    load(b'id,expansion,name,rarity\n70001,ICE,"Zog, the Wise",rare\n')
    assert current().find_arena_card(70001)[0].name == "Zog, the Wise"


def test_the_cards_held_in_memory_are_limited(monkeypatch):
    monkeypatch.setattr(writer, "MAX_HELD", 50_000)
    assert load(many(50) * 5).cards == 50
    with pytest.raises(CardDataError, match="past the limit"):
        load(many(250))


def test_two_imports_at_once_take_turns():
    def names_arrive_meanwhile(_):
        if not table.ident:
            table.start()
            assert waiting.wait(60)

    waiting, pairs = threading.Event(), io.BytesIO(b"Bog\tFange")
    table = threading.Thread(
        target=lambda: import_cards(pairs, "names-fr.tsv", on_wait=waiting.set)
    )
    import_cards(io.BytesIO(lines([card("Bog")])), "cards", names_arrive_meanwhile)
    table.join()
    assert find_card("Fange", "fr")[0].name == "Bog"
    assert names() == ["Bog"]


BIG = lines(many(2000))
PACKED = gzip.compress(BIG)
BAD_FILES = {
    "empty": (b" \n", "is empty"),
    "no cards": (b"[]", "found no"),
    "other records": (b'{"comment": "A ruling."}\n', "found no.*line 1.*`name`"),
    "a decklist": (b"4 Swamp\n", "is a deck"),
    "prose": (b"Dear all\n", "not JSON"),
    "a deck in XML": (b'<?xml version="1.0"?>\n<Deck></Deck>', "is a deck"),
    "an MTGJSON deck": (
        mtgjson(code="A", mainBoard=[atom("A", count=1)]),
        "MTGJSON file of a deck",
    ),
    "an MTGJSON set": (mtgjson(cards=[atom("A")]), "one set's printings"),
    "all sets": (mtgjson(LEA={"baseSetSize": 1}), "AllPrintings"),
    "counted cards": (lines([card("A", quantity=2)]), "a deck or a collection"),
    "a collection": (b'"Count","Tradelist Count","Name"\n"4","0","Old"', "a deck or a collection"),
    "MTGO's table": (b"Card Name,Quantity,ID #\nOld,4,77", "a deck or a collection"),
    "counts and names": (b"4,Old\n2,Older", "a deck or a collection"),
    "other numbers": (b"2024,rain\n2025,snow", "no row has a card's name"),
    "a position": (b"you:\n  hand: [Old, Older]\n", "is a position"),
    "rulings": (b'{"object": "ruling"}', "Scryfall's rulings"),
    "an endless card": (gzip.compress(b"[[" + b"{}," * 400_000, 1), "card 1 is past the limit"),
    "an endless text": (gzip.compress(b'[{"a": "' + b"a" * (1 << 21), 1), "past the limit"),
    "an endless table": (gzip.compress(b"a\tb\n" * 300_000, 1), "past the limit"),
    "a comment above": (b"# exported\n" + LINES, "not JSON"),
    "zip": (b"PK\x03\x04....", "zip archive"),
    "Latin-1": (LINES.decode().encode("latin-1"), "not UTF-8"),
    "cut line": (BIG[:-9], "line 2000 is cut short"),
    "cut array": (ARRAY[:-2], "cut short or malformed after card 2"),
    "cut AtomicCards": (json.dumps({"data": {"A": [atom("A")]}}).encode()[:-1], "cut short"),
    "AllPrintings": (b'{"meta": {}, "data": {"LEA": {"cards": []}}}', "found no.*AtomicCards"),
    "cut gzip": (PACKED[:-3], "cut short"),
    "cut xz": (lzma.compress(LINES)[:-3], "cut short"),
    "wrong CRC": (PACKED[:-8] + b"\0\0\0\0" + PACKED[-4:], "damaged.*CRC"),
    "deep nesting": (LINES + b"[" * 100_000, "line 3"),
    "deep array": (b"[" * 100_000, "nested past the limit"),
    "deep object": (b'{"a": ' + b"[" * 100_000, "nested past the limit"),
    "endless line": (gzip.compress(LINES + b" " * (1 << 23), 1), "line 3 is past the limit"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_leaves_the_old_store(kind, castable_home):
    load([card("Old")])
    data, cause = BAD_FILES[kind]
    with pytest.raises(CardDataError, match=f"cards.json: .*{cause}"):
        load(data)
    assert names() == ["Old"]
    assert files(castable_home) == ["cards.sqlite"]


def test_a_full_disk_leaves_the_old_store(castable_home):
    pytest.importorskip("resource")
    load([card("Old")])
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))"
    command = [sys.executable, "-B", "-c", limit + IMPORT]
    done = subprocess.run(command, input=BIG, capture_output=True)
    assert b"CardDataError: cannot write the card store" in done.stderr
    assert names() == ["Old"]
    assert files(castable_home) == ["cards.sqlite"]


def test_a_kill_leaves_the_old_store_and_its_litter_is_cleared_later(castable_home):
    load([card("Old")])
    with subprocess.Popen([sys.executable, "-c", IMPORT], stdin=subprocess.PIPE) as importer:
        importer.stdin.write(BIG * 3)  # more than a pipe holds, so the import is under way
        importer.stdin.flush()
        assert names() == ["Old"]
        importer.kill()
    assert names() == ["Old"]
    (litter,) = castable_home.glob("*.partial")
    load([card("New")])
    assert litter.exists()
    os.utime(litter, (0, 0))
    load([card("New")])
    assert files(castable_home) == ["cards.sqlite"]


def test_a_running_reader_keeps_its_edition():
    load(many(1200))
    reading = all_cards()
    next(reading)
    load([card("New")])
    assert len(list(reading)) == 1199
    assert names() == ["New"]


def test_a_home_that_is_a_file(castable_home):
    castable_home.write_text("")
    with pytest.raises(CardDataError, match="cannot write the card store"):
        load([card("A")])


def test_a_later_format_is_neither_read_nor_overwritten(castable_home):
    load([card("A")])
    with closing(sqlite3.connect(castable_home / "cards.sqlite")) as db:
        db.execute("PRAGMA user_version = 2")
    for use in (current, lambda: load([card("B")])):
        with pytest.raises(CardDataError, match=r"has format 2.*upgrade castable"):
            use()


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda _: b"junk" * 500, lambda d: d[:9000], lambda d: d[:8192].ljust(len(d))],
)
def test_a_damaged_store_says_so_and_an_import_mends_it(damage, castable_home):
    load(many(50))
    path = castable_home / "cards.sqlite"
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(CardDataError, match=r"is damaged.*cards import"):
        find_card("Spell 1")
    load([card("New")])
    assert names() == ["New"]


def test_a_home_with_odd_characters(monkeypatch, tmp_path):
    monkeypatch.setenv("CASTABLE_HOME", str(tmp_path / "a b#c%20é"))
    load([card("A")])
    assert names() == ["A"]


@pytest.mark.parametrize(
    ("sample", "skipped"),
    [("scryfall-sample.json", {"art_series": 2}), ("mtgjson-atomic-sample.json", {})],
)
def test_provider_samples_agree_with_the_full_data(sample, skipped, shared, full_home, monkeypatch):
    report = load((shared / "data" / sample).read_bytes())
    assert (report.malformed, report.skipped_layouts) == (0, skipped)
    cards = list(all_cards("vintage"))
    monkeypatch.setenv("CASTABLE_HOME", str(full_home))
    pairs = [(card, real[0]) for card in cards if (real := catalog.lookup(card.name))]
    assert len(pairs) > 60

    def facts(card):
        return card.name, [(face.name, face.mana_cost, face.colors) for face in card.faces]

    assert [card.name for card, real in pairs if facts(card) != facts(real)] == []
