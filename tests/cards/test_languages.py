"""Translated names in positions, in arguments and in answers."""

import json
import pickle
import unicodedata
from pathlib import Path

import pytest

from castable import Position, legal_plays
from castable.api.answers import legal_answer
from castable.api.roster import Roster
from castable.cli import main
from castable.cli.columns import columns, wrap
from castable.service.page_operations import BoardRequest, NamesRequest
from castable_models.cards.catalog import current
from castable_models.cards.names import fold
from castable_models.cards.translations import built_in_translations
from castable_models.errors import CastableError
from castable_models.position.documents import Document
from castable_models.position.files import read_documents
from tests.cards.samples import card, load, load_names

EXAMPLES = Path(__file__).parents[2] / "examples"
FRENCH = str(EXAMPLES / "francais.yaml")
BASICS = ("Plains", "Island", "Swamp", "Mountain", "Forest")
CHARGER = "Batailleur du Monde souterrain"


def hand(cards, **keys):
    state = Position.from_dict({"you": {"hand": cards}, **keys})._state
    return [entry.card.name for entry in state.players[0].hand]


def read_as(cards, **keys):
    return legal_answer(Position.from_dict({"you": {"hand": cards}, **keys}))["read_as"]


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(words) == status
        return "".join(capsys.readouterr())

    return run


@pytest.fixture
def clash():
    load([card(name) for name in ("Grit", "Patience", "Bear It", "Dusk", "Evening")])
    load_names("Bear It\tPatience\nPatience\tCalme\nGrit\tCran, enfin\nDusk\tSoir\nEvening\tSoir\n")


def untranslated_in_examples():
    documents = [each for path in EXAMPLES.glob("*.yaml") for each in read_documents(path)]
    cards = {card for each in documents for card in Roster(each.parse()).cards}
    names = {face.name for card in cards if current().is_trimmed(card) for face in card.faces}
    assert len(names) > 50
    return {name for name in names if not current().translations.translate(name, "fr")}


def shared_french(shared):
    rows = (shared / "data" / "names-fr.tsv").read_text("utf-8").splitlines()
    return dict(row.split("\t") for row in rows)


def test_the_starter_pool_knows_the_examples_in_french(request):
    # Add what is missing to cards/pool/names-fr.txt. Only the data can excuse a card.
    if missing := untranslated_in_examples():
        printed = shared_french(request.getfixturevalue("shared"))
        assert {name: printed[name] for name in missing if name in printed} == {}


def test_the_built_in_names_are_the_printed_ones(shared):
    printed = shared_french(shared)
    rows = [row for row in built_in_translations() if row.english in printed]
    assert len(rows) > 50
    assert [row for row in rows if row.key != fold(printed[row.english])] == []


def test_each_built_in_name_finds_its_card():
    english = {row.english for row in built_in_translations()}
    assert {*BASICS, "Wastes", *(f"Snow-Covered {name}" for name in BASICS)} <= english
    for row in built_in_translations():
        card, face = current().find_card(row.name, "fr")
        assert card.faces[face].name == row.english


def test_a_french_position_is_the_english_one():
    def position(swamps, charger, token):
        you = {"battlefield": [swamps, {"token": token}], "graveyard": [charger, "3 Opt"]}
        return Position.from_dict({"lang": "fr", "you": you})

    french = position("5 Marais", CHARGER, "Trésor")
    assert french == position("5 Swamp", "Underworld Charger", "Treasure")
    assert legal_answer(french)["read_as"] == []
    assert "Underworld Charger" in [play.card for play in legal_plays(french)]


def test_without_lang_a_foreign_name_is_read_and_noted_each_time():
    note = {"name": "Marais", "lang": "fr", "card": "Swamp", "instead_of": None}
    assert read_as(["2 Marais", "Opt"]) == read_as(["2 Marais"]) == [note]
    position = Position.from_dict({"you": {"hand": ["Marais"]}})
    assert Position.from_dict(position.to_dict()) == position
    assert hash(Position.from_dict(position.to_dict())) == hash(position)
    assert legal_answer(pickle.loads(pickle.dumps(position)))["read_as"] == [note]


def test_lang_decides_between_two_cards_and_the_answer_says_so(clash):
    assert hand(["Patience", "Calme"], lang="fr") == ["Bear It", "Patience"]
    assert read_as(["Patience", "Calme"], lang="fr") == [
        {"name": "Patience", "lang": "fr", "card": "Bear It", "instead_of": "Patience"}
    ]
    assert hand(["Patience"]) == hand(["Patience (en)"], lang="fr") == ["Patience"]
    assert read_as(["Patience"]) == [
        {"name": "Patience", "lang": "en", "card": "Patience", "instead_of": "Bear It"}
    ]
    both = Position.from_dict({"lang": "fr", "you": {"hand": ["Patience", "Calme"]}})
    assert Position.from_dict(both.to_dict()) == both


def test_a_card_that_keeps_its_english_name_gives_way(clash):
    load_names("Patience\tPatience\n")
    assert hand(["Patience", "2 Patience (en)"], lang="fr") == ["Bear It", "Patience", "Patience"]


def test_another_programs_names_are_english(clash):
    data = {"you": {"hand": ["Patience"]}}
    for converted, name in ((True, "Patience"), (False, "Bear It")):
        state = Document("game", 1, data, is_converted=converted, lang="fr").parse()
        assert state.players[0].hand[0].card.name == name


def test_a_comma_that_only_the_translation_has(clash):
    assert hand("Cran, enfin, Calme", lang="fr") == ["Grit", "Patience"]


def test_a_custom_card_answers_to_the_real_ones_translation():
    data = {"lang": "fr", "cards": [card("Opt")], "you": {"hand": ["Option", "Opt"]}}
    first, second = Position.from_dict(data)._state.players[0].hand
    assert first.card is second.card


def test_a_chosen_name_and_a_face_are_translated():
    def plays(chosen):
        mage = {"card": "Ingérence du mage", "chosen": chosen}
        you = {"battlefield": ["Île"], "hand": ["Option"]}
        data = {"lang": "fr", "you": you, "opponent": {"battlefield": [mage]}}
        return [play.card for play in legal_plays(Position.from_dict(data))]

    assert (plays("Option"), plays("Contrainte")) == ([], ["Opt"])
    spell = Position.from_dict({"lang": "fr", "stack": [{"card": "Feu", "face": "Glace"}]})
    assert spell._state.stack[0].entry.face == 1


@pytest.mark.parametrize(
    ("name", "lang", "advice"),
    [
        ("Bataileur du monde souterain", "fr", f"Did you mean '{CHARGER}'"),
        ("Batailleur", "fr", f"Did you mean '{CHARGER}'"),
        ("Contrinte", "en", "Did you mean 'Contrainte'"),
        ("Soir", "fr", "could be 'Dusk' or 'Evening'"),
        ("Soir", "en", "could be 'Dusk' or 'Evening'"),
        ("Sumpf", "de", "`castable cards sync --lang de`.*German"),
        ("Болото", "en", "`castable cards sync --lang CODE`"),
        ("Bagno", "pl", "`castable cards import TABLE --lang pl`"),
    ],
)
def test_an_unknown_name_gets_advice(name, lang, advice, clash):
    with pytest.raises(CastableError, match=advice):
        hand([name], lang=lang)


def test_the_page_completes_and_shows_translated_names():
    assert NamesRequest(text="monde", lang="fr").answer()["names"] == [
        CHARGER,
        "Brèche du Monde souterrain",
    ]
    board = BoardRequest(position={"lang": "fr", "you": {"hand": ["Opt", "Fire"]}}).answer()
    assert (board["names"]["Opt"], board["names"]["Fire // Ice"]) == ("Option", "Feu // Glace")
    load_names("Opt\t選択\n", "ja.tsv")
    assert current().search("択", lang="ja") == ["選択"]


def test_lang_shows_translated_names_but_json_keeps_english(run):
    table = run("legal", FRENCH, "--lang", "fr")
    assert CHARGER in table
    assert "5 Marais" in table
    assert "Swamp" not in table
    assert "5 Swamp" in run("legal", FRENCH)
    assert run("legal", FRENCH, "--lang", "fr", "--json") == run("legal", FRENCH, "--json")
    assert "Marais" not in run("legal", FRENCH, "--json")


def test_reasons_are_translated_and_rules_text_is_not(run):
    flags = ("--battlefield", "Pierre de l'esprit; Marais", "--lang", "fr")
    out = run("why", "pierre", *flags, "--opponent-battlefield", "Baguette de cassation")
    assert "Baguette de cassation" in out
    assert "Null Rod" not in out
    out = run("why", "Hébétude", "--hand", "Hébétude", "--exile", "Île", "--lang", "fr")
    assert "an Island" in out
    assert "Île" not in out


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (("why", FRENCH, "ouro"), "Cast Ouro, titan"),
        (("pay", FRENCH, "Contrainte", "--keep", "Lame du destin"), "Marais"),
        (("pay", FRENCH, "Contrainte", "--keep", "Batailleur"), "while keeping"),
        (("plan", FRENCH, "--cast", CHARGER), f"1. Cast {CHARGER}"),
        (("apply", FRENCH, "Contrainte"), "# cast Contrainte"),
        (("verify", FRENCH, "Contrainte", "{tapped: [Marais]}"), "Legal: cast Contrainte"),
        (("why", str(EXAMPLES / "escape.yaml"), "Batailleur"), f"Cast {CHARGER}"),
        (("legal", "--battlefield", "5 marais", "--graveyard", "Batail; 3 ?"), CHARGER),
        (("cards", "show", "batailleur"), f"{CHARGER} (Underworld Charger)"),
    ],
)
def test_every_command_takes_and_shows_translated_names(words, shown, run):
    assert shown in run(*words, "--lang", "fr")


def test_the_flag_is_only_a_default_for_reading(clash, run, tmp_path):
    cases = [{"you": {"hand": ["Patience"]}} | keys for keys in ({}, {"lang": "en"})]
    (path := tmp_path / "cases.json").write_text(json.dumps(cases))
    answers = run("legal", str(path), "--lang", "fr", "--json").splitlines()
    assert [json.loads(line)["read_as"][0]["card"] for line in answers] == ["Bear It", "Patience"]
    out = run("why", "Patience", "--hand", "Patience", "--lang", "fr")
    assert "Read 'Patience' as French for Bear It; write 'Patience (en)'" in out


@pytest.mark.parametrize("suffix", ["json", "jsonl"])
def test_expectations_in_french(suffix, clash, run, tmp_path):
    case = {
        "you": {"battlefield": ["2 Marais"], "hand": ["Contrainte", "Patience"]},
        "expect": [
            {"card": "Contrainte", "tapped": ["Marais"]},
            {"card": "Bear It", "legal": False},
        ],
    }
    (path := tmp_path / f"case.{suffix}").write_text(json.dumps(case))
    run("check", str(path), "-j", "1", "--lang", "fr")
    assert "no card named 'Bear It'" in run("check", str(path), "-j", "1", status=2)


def test_whole_english_words_beat_a_language_not_asked_for(run):
    load_names("Opt\tVedalken\n", "it.tsv")
    assert "Cast Vedalken Orrery" in run("why", "Vedalken", "--hand", "Vedalken")


def test_showing_a_language_that_is_not_there_says_how_to_get_it(run):
    out = run("legal", FRENCH, "--lang", "de")
    assert "5 Swamp" in out
    assert out.count("`castable cards sync --lang de`") == 1


@pytest.mark.parametrize("width", [44, 60, 200])
@pytest.mark.parametrize(
    "name", ["死の国の突撃馬、とても長い名前の馬", "冥界奔马", "Скакун Подземья"]
)
def test_columns_line_up_in_any_script(name, width, run, monkeypatch):
    load_names(f"Underworld Charger\t{name}\nSwamp\t{name[:3]}\nDuress\tе\u0301\n", lang="ja")
    monkeypatch.setenv("COLUMNS", str(width))
    flags = ("--battlefield", "5 Swamp", "--hand", "Duress; Underworld Charger")
    out = run("legal", *flags, "--lang", "ja")
    cells = {"W": "##", "F": "##"}
    lines = [
        "".join(cells.get(unicodedata.east_asian_width(c), c) for c in line if c != "\u0301")
        for line in out.splitlines()
    ]
    assert name[:2] in out
    assert max(map(len, lines)) <= width
    assert {line.index("{") for line in lines if "{" in line} == {lines[0].index("Cost")}


def test_wide_text_wraps_without_loss():
    text = "Cast 自然の怒りのタイタン、ウーロ from graveyard"
    for width in range(6, 50):
        lines = wrap(text, width, "", "  ")
        assert max(map(columns, lines)) <= width
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
