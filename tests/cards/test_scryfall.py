import json

import pytest

from castable_models.cards.card import Card, Face
from castable_models.cards.scryfall import card_from_scryfall
from castable_models.errors import CardDataError
from tests.cards.samples import card, face, faced, token


def test_a_custom_card_needs_few_facts():
    given = face("Moss Imp", "{1}{g}{b}", "Creature — Imp", power=2, toughness="*")
    assert card_from_scryfall(given) == Card(
        "Moss Imp",
        (Face("Moss Imp", "{1}{G}{B}", "Creature — Imp", "", "BG", "2", "*"),),
        "normal",
        "BG",
    )


@pytest.mark.parametrize(
    ("given", "colors"),
    [
        (faced("split", face("A", "{R}"), face("B", "{W/U}"), colors=["R", "U", "W"]), ["R", "WU"]),
        (faced("adventure", face("A", "", "Land"), face("B", "{2}{U}"), colors=["U"]), ["", "U"]),
        (faced("flip", face("A", "{G}"), face("B"), colors=["G"]), ["G", "G"]),
        (faced("transform", face("A", "{G}"), face("B", color_indicator=["R"])), ["G", "R"]),
        (faced("modal_dfc", face("A", "{B}", colors=["B"]), face("B", colors=[])), ["B", ""]),
        (card("A", mana_cost="{2}{R}", oracle_text="Devoid (It has no color.)"), [""]),
        (card("A", mana_cost="{2}{R}", colors=[]), [""]),
        (card("A", mana_cost="{C}{S}{X}{G/P}"), ["G"]),
    ],
)
def test_each_face_has_its_own_colors(given, colors):
    assert [face.colors for face in card_from_scryfall(given).faces] == colors


def test_color_identity_counts_rules_text_but_not_reminders():
    given = card("A", mana_cost="{R}", oracle_text="Extort (Pay {W/B}.)\n{G}: Scry 1.")
    assert card_from_scryfall(given).color_identity == "RG"


def test_retyped_facts_are_the_same_facts():
    clean = card(
        "Moss Imp", type_line="Creature — Imp", oracle_text="Flash\nSplit second", power="2"
    )
    retyped = card("Moss\u00a0Imp ", type_line="Creature - Imp", power=2.0, arena_id="7")
    retyped["oracle_text"] = "Flash\r\nSplit\u00a0second\n"
    assert card_from_scryfall(retyped) == card_from_scryfall(clean)


def test_token_is_not_a_type():
    assert card_from_scryfall(token("Newt")).faces[0].type_line == "Creature — Newt"


def test_a_reversible_printing_is_the_ordinary_card():
    side = face("Twin", "{U}", layout="normal")
    assert card_from_scryfall(faced("reversible_card", side, side)) == card_from_scryfall(side)
    parts = face("Drake", "{U}", layout="adventure"), face("Gust", "{W}", layout="adventure")
    reversible = faced("reversible_card", *parts, name="Drake // Gust // Drake")
    assert card_from_scryfall(reversible) == card_from_scryfall(faced("adventure", *parts))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("Imp", "not a Scryfall card object"),
        ({"type_line": "Land"}, "`name`"),
        ({"name": "A"}, "'A' has no `type_line`"),
        (card(" "), "empty `name`"),
        (card("A", mana_cost="2B"), "mana cost '2B'"),
        (card("A", oracle_text=["Flash"]), "oracle_text"),
        (card("A", colors=["green"]), "colour 'GREEN'"),
        (card("A", layout="cube"), "unknown layout 'cube'"),
        (card("A", layout="split"), "not two `card_faces`"),
        (faced("normal", face("A"), face("B")), "its `layout` must be"),
        (card("A", oracle_txt="Flash"), "did you mean 'oracle_text'"),
        (card("A", text="Flash"), "did you mean 'oracle_text'"),
        (faced("split", face("A"), face("B", manaCost="{1}")), "did you mean 'mana_cost'"),
    ],
)
def test_a_bad_card_names_the_cause(given, cause):
    with pytest.raises(CardDataError, match=cause):
        card_from_scryfall(given)


def test_no_real_key_is_taken_for_a_misspelling(shared):
    records = json.loads((shared / "data" / "scryfall-sample.json").read_bytes())
    keys = {key for r in records for part in (r, *r.get("card_faces", ())) for key in part}
    unused = keys - {"card_faces", "scryfall_uri", "layout", "name", "type_line"}
    assert card_from_scryfall(card("A") | dict.fromkeys(unused)).name == "A"
