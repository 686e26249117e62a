"""Reading decks. Every format holds the same invented deck."""

import json
import random

import pytest

import castable
from castable import CardDataError, Deck, UnknownCardError
from castable_models.decks.reading import parse_deck
from tests.cards.samples import card, face, faced, load, load_names, token

ZOG, SPLIT = "Zog, the Wise", "Up // Down"
MAIN = ("Bog",) * 3 + (SPLIT,) * 2
PLAIN = Deck(main=MAIN, sideboard=("Dûl Imp",))
LED = Deck(main=MAIN, commanders=(ZOG,))


@pytest.fixture(autouse=True)
def _cards():
    legends = [card(name, type_line="Legendary Creature — Elf") for name in (ZOG, "Pal")]
    odd = [card(name) for name in ("Bog", "Dûl Imp", "10 Bells", "Hat (Used)", "Sacrifice")]
    load([*legends, *odd, faced("split", face("Up"), face("Down")), token("Gnat")])


def deck(text):
    found, bad_lines, _ = parse_deck(text)
    assert bad_lines == ()
    return found


def parts(found):
    return found.main, found.sideboard, found.companion, found.commanders


def entries(key, **counts):
    return [{key: count, "name": name} for name, count in counts.items()]


WITH_A_SIDEBOARD = {
    "MTGO text": "3 Bog\n2 Up/Down\n\n1 Dul Imp\n",
    "Arena": "About\nName Mine\n\nDeck\n3 Bog (ABC) 12\n2 Up /// Down (ABC) 7p\n\n1 Dûl Imp (A1) 3",
    "tags": "3 Bog (ABC) 1 *F* #Land #!Mine\n2 Up (PLST) AB-1★\n\nSIDEBOARD:\n1 Dûl Imp #Hate",
    "counts last": "Bog x3\nUp // Down x2\nSideboard (1)\nDûl Imp",
    "a title": "My best deck\n\n3 LANDS\n3 Bog\n\n2 OTHER SPELLS\n2 Up\n\nSIDEBOARD\n1 Dûl Imp",
    "categories": "Bogs\n3x Bog\n\nSideboard\n1x Dûl Imp\n\nSacrifice\n2x Up\n\nMaybeboard\n1x Fen",
    "nested": "Lands\n3 Bog\nSpells\n2 Up\nSideboard\nCreatures\n1 Dûl Imp",
    "token makers": "3 Bog\n// Tokens\n2 Up\n// Sideboard\n1 Dûl Imp",
    "tokens": "3 Bog\n2 Up\nSideboard\n1 Dûl Imp\nTokens\n1 Gnat\n1 Sacrifice",
    "fenced": "```text\n\uff13 Bog\n2 Up\n\n1 Dûl Imp\n```",
    "tabs": "3\tBog\n2\tUp\nSideboard\n1\tDûl Imp",
    "Forge": "[metadata]\nName=A\nTags=x\n[Main]\n3 Bog+|AB|1\n2 Up // Down|AB|[7]\n"
    "[Planes]\n1 Fen\n[Sideboard]\n1 Dûl Imp|AB",
    "XMage": "NAME:A\n3 [AB:1*] Bog\n2 [AB:2] Up // Down\nSB: 1 [AB:3] Dûl Imp\nLAYOUT MAIN:()",
    "Workstation": "// NAME : A\n    3 [AB] Bog (2)\n    2 [] Up/Down\nSB:  1 [AB] Dûl Imp",
    "MTGO": '<?xml version="1.0" encoding="utf-16"?>\n<Deck><NetDeckID>0</NetDeckID>'
    '<Cards Quantity="3" Sideboard="false" Name="Bog"/><Cards Quantity="2" Name="Up/Down"/>'
    '<Cards Quantity="1" Sideboard="true" Name="D&#251;l Imp"/></Deck>',
    "Cockatrice": '\n<cockatrice_deck><bannerCard>Bog</bannerCard><zone name="main">'
    '<card number="3" name="Bog"/><card number="2" name="Up"/></zone><zone name="side">'
    '<card number="1" name="Dûl Imp"/></zone><zone name="tokens"><card number="1" name="Fen"/>'
    "</zone></cockatrice_deck>",
    "OCTGN": '<deck><section name="Main"><card qty="3">Bog</card><card qty="2">Up</card></section>'
    '<section name="Sideboard"><card qty="1">Dûl Imp</card></section></deck>',
    "MTGO CSV": "Card Name,Quantity,ID #,Sideboarded\nBog,3,9,No\nUp/Down,2,8,No\nDûl Imp,1,7,Yes",
    "a spreadsheet": "sep=;\nMine;;\n\nBoard;Qty;Name\nmain;3,0;Bog\n;;\nmain;2;Up\nmaybe;1;Fen\n"
    "side;1;Dûl Imp\n;6;Total",
    "Scryfall CSV": "section,count,name\nlands,3,Bog\nnonlands,2,Up\noutside,1,Dûl Imp",
    "MTGJSON": json.dumps(
        {
            "data": {
                "mainBoard": entries("count", Bog=3, Up=2),
                "sideBoard": [{"count": 1, "name": "Dûl Imp"}],
                "tokens": entries("count", Fen=1),
            }
        }
    ),
    "Moxfield JSON": json.dumps(
        {
            "main": {"name": "Bog"},
            "mainboard": {"Bog": {"quantity": 3}, "x": {"quantity": 2, "card": {"name": SPLIT}}},
            "sideboard": {"Dûl Imp": {"quantity": 1}},
        }
    ),
}
WITH_A_COMMANDER = {
    "Arena": f"Commander\n1 {ZOG} (AB) 1\n\nDeck\n3 Bog\n2 Up",
    "no second heading": f"Commander\n1 {ZOG}\n\n3 Bog\n2 Up",
    "listed twice": f"COMMANDER: {ZOG}\n3 Bog\n2 Up\n1 {ZOG}",
    "Archidekt": f"1x {ZOG} (ab) 4 *F* [Commander{{top}}] ^Have,#37d67a^\n3x Bog [Tokens,Land]\n"
    "2x Up [Ramp] ^No, never,#f47373^\n1x Fen [Cuts{noDeck}{noPrice}]",
    "Deckstats": f"//Main\n1 [AB#4] {ZOG} # !Foil !Commander\n3 Bog # mine\n2 Up",
    "TappedOut": f"1x {ZOG} *CMDR*\n3x Bog\n2x Up // Down // Up",
    "Forge": f"[Commander]\n1 {ZOG}|AB|1\n[Main]\n3 Bog\n2 Up\n[Sideboard]\n",
    "MTGO": f'<Deck><Cards Quantity="1" Sideboard="true" Name="{ZOG}" Annotation="16777728"/>'
    '<Cards Quantity="3" Name="Bog"/><Cards Quantity="2" Name="Up"/></Deck>',
    "TappedOut CSV": f'Board,Qty,Name,Commander\nmain,1,"{ZOG}",True\nmain,3,Bog,\nmain,2,Up,',
    "Scryfall JSON": json.dumps(
        {
            "entries": {
                "commanders": [{"count": 1, "card_digest": {"name": ZOG}}],
                "lands": [{"count": 3, "card_digest": {"name": "Bog"}}],
                "nonlands": [{"count": 2, "card_digest": {"name": SPLIT}}, {"raw_text": ""}],
            }
        }
    ),
}


@pytest.mark.parametrize("shape", WITH_A_SIDEBOARD)
def test_a_deck_with_a_sideboard(shape):
    assert parts(deck(WITH_A_SIDEBOARD[shape])) == parts(PLAIN)


@pytest.mark.parametrize("shape", WITH_A_COMMANDER)
def test_a_deck_with_a_commander(shape):
    assert deck(WITH_A_COMMANDER[shape]) == LED


@pytest.mark.parametrize(
    "text",
    [
        "3,Bog,abc\n2,Up,abc",
        "Bog;3\nUp;2",
        '"Count","Tradelist Count","Name"\n"3","0","Bog"\n"2","1","Up"\n"0","1","Pal"',
        "Name,Set\nBog,a\nBog,b\nBog,c\nUp,a\nUp,b",
    ],
)
def test_a_table_with_no_parts(text):
    assert deck(text) == Deck(main=MAIN)


def test_the_companion_is_not_in_the_sideboard_too():
    found = deck("Companion\n1 Pal\n\nDeck\n1 Pal\n\nSideboard\n1 Pal\n1 Bog")
    assert parts(found) == (("Pal",), ("Bog",), ("Pal",), ())


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        (f"99 Bog\n\n1 {ZOG}", (99, 0, 1)),
        (f"1 {ZOG}\n1 Pal\n\n98 Bog", (98, 0, 2)),
        (f"99 Bog\nSB: 1 {ZOG}", (99, 0, 1)),
        (f"99 Bog\n\nSIDEBOARD:\n3 Up\n\n1 {ZOG}", (99, 3, 1)),
        (f"60 Bog\n\n1 {ZOG}", (60, 1, 0)),
        (f"59 Bog\n\n1 {ZOG}", (60, 0, 0)),
        ("36 Up\n\n24 Bog", (60, 0, 0)),
        ("20 Up\n\n25 Pal\n\n15 Bog", (60, 0, 0)),
        ("36 Up\n\n24 Bog\n\n15 Pal", (60, 15, 0)),
        ("40 Up\n\n44 Bog", (40, 44, 0)),
        (f"Commander\n1 {ZOG}\n\n89 Up\n\n10 Bog", (99, 0, 1)),
    ],
)
def test_what_a_blank_line_means(text, sizes):
    found = deck(text)
    assert (len(found.main), len(found.sideboard), len(found.commanders)) == sizes


@pytest.mark.parametrize(
    "words",
    [
        "Commandant Compagnon Deck Réserve",
        "Kommandeur Gefährte Deck Sideboard",
        "Comandante Compañero Mazo Banquillo",
        "Comandante Compagno Mazzo Sideboard",
        "Comandante Companheiro Deck Reserva",
        "統率者 相棒 デッキ サイドボード",
        "커맨더 단짝 덱 사이드보드",
        "Командир Компаньон Колода Сайдборд",
        "指挥官 行侣 套牌 备牌",
        "指揮官 行侶 套牌 備牌",
    ],
)
def test_headings_in_other_languages(words):
    text = "{}\n1 Zog, the Wise\n{}\n1 Pal\n{}\n1 Bog\n{}\n1 Up".format(*words.split())
    assert parts(deck(text)) == (("Bog",), (SPLIT,), ("Pal",), (ZOG,))


def test_the_headings_say_which_language_a_shared_name_is_in():
    load_names("Bog\tTourbière\nDûl Imp\tSacrifice\n")
    assert deck("1 Tourbière\n1 Sacrifice").main == ("Bog", "Sacrifice")
    assert deck("1 Sacrifice\nRéserve\n1 Tourbière").main == ("Dûl Imp",)


def test_a_name_that_looks_like_a_count_or_a_tag():
    found = deck("10 Bells\n2 10 Bells\n1 Hat (Used) (AB) 1\nSacrifice")
    assert found.main == ("10 Bells",) * 3 + ("Hat (Used)", "Sacrifice")


def test_the_good_lines_are_kept_beside_the_bad():
    found, bad_lines, _ = parse_deck("Bgo\n3 Bog\n2 Dul Ipm\n1.5 Up\n-1 Up\n999999999 Up")
    assert found.main == ("Bog",) * 3
    assert [line.number for line in bad_lines] == [1, 3, 4, 5, 6]
    assert "Did you mean 'Dûl Imp'" in bad_lines[1].message
    assert "'1.5' is not a number of cards" in bad_lines[2].message
    assert "at most" in bad_lines[4].message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("shape", ["Arena", "Cockatrice", "MTGO CSV"])
def test_a_file_saved_on_windows(tmp_path, shape, encoding):
    path = tmp_path / "deck"
    path.write_bytes(WITH_A_SIDEBOARD[shape].replace("\n", "\r\n").encode(encoding))
    assert parts(castable.load_deck(path)) == parts(PLAIN)


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("1 Bog\n1 Fen\n1 Mire", UnknownCardError, r"line 2: no card named 'Fen'.*line 3\)"),
        ('<Deck>\n<Cards Quantity="1" CatID="5"/></Deck>', UnknownCardError, "line 2: .* no name"),
        ('Name,Count,Note\nBog,1,"a\nb"\nBog,few,', CardDataError, "line 4: 'few' is not a number"),
        ('{"mainBoard": [{"name": "Fen"}]}', UnknownCardError, "entry 1: no card named"),
        ("<Deck>\n<Cards", CardDataError, "malformed at line 2"),
        ('<!DOCTYPE d [<!ENTITY a "b">]><Deck>&a;</Deck>', CardDataError, "DOCTYPE"),
        ("Count,Name\n#N/A,Bog", CardDataError, "line 2: '#N/A' is not a number"),
        pytest.param("1 Fen\n" * 1001, CardDataError, "line 1: .*or more are wrong", id="junk"),
        pytest.param("\n" * 100_001, CardDataError, "past the limit", id="endless"),
        ("<rss/>", CardDataError, "not a deck"),
        ('{"you": {}}', CardDataError, "not a deck"),
        ('{"data": [', CardDataError, "cut short"),
        ("PK\x03\x04", CardDataError, "spreadsheet"),
        ("Deck\n", CardDataError, "no card is listed"),
    ],
)
def test_a_bad_file_names_place_and_cause(tmp_path, text, kind, cause):
    path = tmp_path / "mine.txt"
    path.write_text(text)
    with pytest.raises(kind, match=f"mine.txt.*{cause}"):
        castable.load_deck(path)


def test_a_damaged_file_gives_a_deck_or_an_error():
    samples = [*WITH_A_SIDEBOARD.values(), *WITH_A_COMMANDER.values()]
    refused = 0
    for seed in range(600):
        rng = random.Random(seed)
        text = list(rng.choice(samples))
        for _ in range(3):
            at = rng.randrange(len(text))
            text[at : at + rng.randrange(9)] = rng.choice([*'\n\0",[]{}<>:²İ ', "null", "[[", ""])
        try:
            parse_deck("".join(text), most_advised=0)
        except CardDataError:
            refused += 1
    assert 0 < refused < 300


def test_the_shared_decks(shared, full_home, monkeypatch):
    monkeypatch.setenv("CASTABLE_HOME", str(full_home))
    folder = shared / "faults" / "files"
    rows = [line.split("\t") for line in (folder / "expected.tsv").read_text().splitlines()[1:]]
    for name, main, sideboard, commanders, distinct in (row for row in rows if row[1] != "-"):
        found = castable.load_deck(folder / name)
        sizes = len(found.main), len(found.sideboard), len(set(sum(parts(found), ())))
        assert sizes == (int(main), int(sideboard), int(distinct)), name
        assert "; ".join(found.commanders) == commanders
