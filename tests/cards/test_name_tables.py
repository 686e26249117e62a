"""Importing translated names."""

import gzip
import io
import json

import pytest

from castable.cli import main
from castable_models.cards.catalog import current, data_version, find_card
from castable_models.cards.importer import import_cards
from castable_models.cards.languages import language_code, language_of_file
from castable_models.errors import CardDataError, UnknownCardError
from tests.cards.samples import card, face, faced, lines, load, load_names, stored

CARDS = [card("Bog"), card("Zog, the Wise"), faced("split", face("Up"), face("Down"))]
TABLE = "Bog\tTourbière\nZog, the Wise\tZog, le sage\nUp\tHaut\n"
NAMES = {"Bog": "Tourbière", "Zog, the Wise": "Zog, le sage", "Up": "Haut"}
SHAPES = {
    "plain": TABLE.encode(),
    "Windows": TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac line ends": TABLE.replace("\n", "\r").encode(),
    "UTF-16": TABLE.encode("utf-16"),
    "UTF-16 without a mark": TABLE.encode("utf-16-be"),
    "Windows-1252": TABLE.replace("\t", ";").encode("cp1252"),
    "gzip": gzip.compress(TABLE.encode()),
    "heading": f"English name\tNom français\n{TABLE}".encode(),
    "plain heading": f"name\ttranslation\n{TABLE}".encode(),
    "comments and blanks": f"# Mine\n\n{TABLE}\t\n".encode(),
    "padding": TABLE.replace("\t", " \t ").replace("\n", "\t\t\n").encode(),
    "lower case": TABLE.replace("Bog", "bog").encode(),
    "swapped": "Tourbière\tBog\nZog, le sage\tZog, the Wise\nHaut\tUp\n".encode(),
    "CSV": 'Bog,Tourbière\n"Zog, the Wise","Zog, le sage"\nUp,Haut\n'.encode(),
    "CSV without quotes": TABLE.replace("\t", ",").encode(),
    "a few remarks": TABLE.replace("Haut", "Haut\tto check").encode(),
    "remarks throughout": TABLE.replace("\n", "\tseen, in print\n").encode(),
    "remarks first": "".join(
        f"{note}\t{line}\n"
        for note, line in zip(
            ("Notes", "a", "", "b"), ["name\ttranslation", *TABLE.splitlines()], strict=True
        )
    ).encode(),
    "remarks under a heading": f"English\tFrench\tNotes\n{TABLE}".replace(
        "Haut", "Haut\t?"
    ).encode(),
    "remarks in CSV": 'Bog,Tourbière,\n"Zog, the Wise","Zog, le sage",old\nUp,Haut,\n'.encode(),
    "numbered rows": "1;Bog;Tourbière\n2;Zog, the Wise;Zog, le sage\n3;Up;Haut".encode(),
    "more columns": (
        "n;fr;de;en\n1;Tourbière;Moor;Bog\n2;Zog, le sage;;Zog, the Wise\n3;Haut;Auf;Up".encode()
    ),
}


def french(english):
    return current().translations.translate(english, "fr")


@pytest.mark.parametrize("shape", SHAPES)
def test_a_table_as_people_save_it(shape):
    load(CARDS)
    version = data_version()
    report = load_names(SHAPES[shape])
    assert (report.translations, report.lang, report.unknown_names) == (3, "fr", 0)
    assert report.problems == []
    assert {english: french(english) for english in NAMES} == NAMES
    assert find_card("tourbiere", "fr") == find_card("Bog")
    assert data_version() == report.version == version


def test_a_second_language_is_not_taken_for_remarks():
    load(CARDS)
    with pytest.raises(CardDataError, match="got 3 columns"):
        load_names("".join(f"Bog {n}\tMoor {n}\tTourbière {n}\n" for n in range(30)))


def test_bad_lines_are_named_and_unknown_cards_counted():
    load(CARDS)
    report = load_names("Bog\tTourbière\nUp\nFen\tMarécage\nDown\t#N/A\n")
    assert (report.translations, report.unknown_names, report.malformed) == (2, 1, 2)
    assert report.problems == [
        "line 2: expected an English name and its translation, got one column",
        "line 3: no card is named 'Fen'",
        "line 4: '#N/A' is no card's name",
    ]
    load([card("Fen")])
    assert find_card("Marécage", "fr")[0].name == "Fen"


@pytest.mark.parametrize(
    ("data", "label", "lang", "cause"),
    [
        (TABLE, "names.tsv", None, "which language"),
        (TABLE, "liste-de-noms.tsv", None, "which language"),
        (f"English\tGerman\n{TABLE}", "names.tsv", "fr", "heading says de"),
        ("English\tFrench\n", "names.tsv", None, "no name in French"),
        ("cat\tchat\n", "fr.tsv", None, "neither column"),
        ("Bog,Moor,Tourbière\n", "fr.tsv", None, "line 1.*3 columns"),
        ("Bog\tБолото\n".encode("cp1251"), "ru.tsv", None, "save the table as UTF-8"),
        ("Up\tÉté\n".encode() + "Bog\tÉté\n".encode("cp1252"), "fr.tsv", None, "damaged"),
        (gzip.compress(TABLE.encode(), mtime=0)[:-9], "fr.tsv.gz", None, "cut short"),
        (lines(CARDS), "cards.json", "fr", "no name in French"),
    ],
)
def test_a_refused_table_changes_nothing(data, label, lang, cause, castable_home):
    load(CARDS)
    before = (castable_home / "cards.sqlite").read_bytes()
    with pytest.raises(CardDataError, match=f"{label}: .*{cause}"):
        load_names(data, label, lang)
    assert [path.read_bytes() for path in stored(castable_home)] == [before]


def test_the_flag_beats_the_heading_and_that_the_files_name():
    assert load_names("Opt\tX\n", "names-fr.tsv", "it").lang == "it"
    assert load_names("English\tDeutsch\nOpt\tX\n", "names-fr.tsv").lang == "de"


@pytest.mark.parametrize(
    ("path", "lang"),
    [
        ("de/names-fr.tsv", "fr"),
        ("ZHS.TSV.gz", "zhs"),
        ("noms de cartes français (2).csv", "fr"),
        ("names_pt-BR.txt", "pt"),
        ("en-ja.tsv", "ja"),
        ("fr-de.tsv", None),
        ("africa.tsv", None),
    ],
)
def test_the_language_of_a_file(path, lang):
    assert language_of_file(path) == lang


def test_the_code_of_a_language():
    words = ["FR", "fr_FR", "French", "zh-TW", "pl", "Klingon", ""]
    assert list(map(language_code, words)) == ["fr", "fr", "fr", "zht", "pl", None, None]


def test_names_can_come_before_the_cards():
    version = data_version()
    report = load_names("Opt\tAbwägen\nBog\tMoor\n", "names-de.tsv")
    assert (report.translations, report.unknown_names, report.problems) == (2, 1, [])
    assert data_version() == version
    assert find_card("Abwägen", "de") == find_card("Opt")
    assert len(list(current().all_cards())) > 100
    assert current().search("moor", lang="de") == current().search("moor")
    with pytest.raises(UnknownCardError, match="German for 'Bog', which is not in the built-in"):
        find_card("Moor", "de")
    with pytest.raises(CardDataError, match="import the cards first"):
        load(b"7\tOpt\n")
    load(CARDS)
    assert find_card("Moor", "de")[0].name == "Bog"


def test_a_later_table_mends_a_name():
    load(CARDS)
    load_names("Bog\tTourbe\nUp\tHaut\n")
    load_names("Bog\tTourbière\nBog\tVieille tourbière\n")
    assert current().lookup("Tourbe", "fr") is None
    assert current().lookup("Vieille tourbière", "fr") == find_card("Bog")
    assert (french("Bog"), french("Up")) == ("Tourbière", "Haut")


@pytest.mark.parametrize("table", ["Up // Down\tHaut // Bas\n", "Up\tHaut\nDown\tBas\n"])
def test_a_card_of_two_faces_by_either_or_both(table):
    load(CARDS)
    load_names(table)
    assert find_card("Bas", "fr") == find_card("Down")
    assert find_card("Haut // Bas", "fr") == find_card("Up // Down")
    assert french("Up // Down") == "Haut // Bas"
    assert current().lookup("Bas // Haut", "fr") is None


def test_furigana_are_no_part_of_a_name():
    load(CARDS)
    load_names("Bog\t泥（どろ）の沼（ぬま）\n", "ja.tsv")
    assert current().translations.translate("Bog", "ja") == "泥の沼"
    assert find_card("泥（どろ）の沼（ぬま）", "ja") == find_card("Bog")


def test_with_a_language_a_file_of_cards_gives_only_its_names():
    load(CARDS)
    printings = [card("Bog", lang=code, printed_name=code * 3) for code in ("fr", "de")]
    report = import_cards(io.BytesIO(lines(printings)), "cards.json", lang="fr")
    assert (report.cards, report.translations) == (0, 1)
    assert (french("Bog"), current().translations.imported) == ("frfrfr", ("fr",))
    assert current().lookup("Up")


def test_the_command_says_what_it_did(tmp_path, capsys, castable_home):
    load(CARDS)
    (path := tmp_path / "mine.csv").write_text("Bog;Tourbière\nFen;Marécage\nUp\n", "utf-8")
    assert main(["cards", "import", str(path), "--lang", "French"]) == 0
    out, err = capsys.readouterr()
    assert out.splitlines() == [
        f"Imported 2 French names into {castable_home / 'cards.sqlite'}.",
        "Kept 1 name of cards that are not in the store.",
        "Skipped 1 malformed record.",
    ]
    assert "line 3" in err
    assert main(["cards", "import", str(path), "--lang", "fr", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["unknown_names"] == 1


def test_the_providers_samples_give_their_names(shared):
    load((shared / "data" / "mtgjson-atomic-sample.json").read_bytes())
    assert find_card("Désir du cœur", "fr") == find_card("Heart's Desire")
    sample = (shared / "data" / "scryfall-sample.json").read_bytes()
    load(sample)
    printed = [c for c in json.loads(sample) if c["lang"] != "en" and c.get("printed_name")]
    assert printed
    for each in printed:
        assert find_card(each["printed_name"], each["lang"]) == find_card(each["name"])
