import multiprocessing
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from castable_models.cards import catalog
from castable_models.cards.catalog import all_cards, current, data_version, find_card, find_token
from castable_models.errors import UnknownCardError
from tests.cards.samples import card, face, faced, load, many, token

LEGAL = {"vintage": "legal"}


def named(name, lang="en"):
    found, index = find_card(name, lang)
    return found.name, index


@pytest.mark.parametrize(
    ("typed", "name", "index"),
    [
        ("  lim-dul’s   IMP ", "Lim-Dûl's Imp", 0),
        ("Lim Du\u0302l´s Imp", "Lim-Dûl's Imp", 0),
        ("lim–duls\u00a0imp", "Lim-Dûl's Imp", 0),
        ("Æther Imp", "Aether Imp", 0),
        ("Ｏｐｔ", "Opt", 0),
        ("Fire/Ice", "Fire // Ice", 0),
        ("fire / ice", "Fire // Ice", 0),
        ("ICE", "Fire // Ice", 1),
        ("Stomp", "Bonecrusher Giant // Stomp", 1),
        ("thalia guardian of thraben", "Thalia, Guardian of Thraben", 0),
        ("___", "___", 0),
    ],
)
def test_names_are_read_as_typed(typed, name, index):
    load([card("Lim-Dûl's Imp"), card("Aether Imp"), card("___"), card("_____")])
    assert named(typed) == (name, index)


def test_punctuation_tells_names_apart_when_it_must():
    load([card("Clear, the Air"), card("Clear the Air", legalities=LEGAL)])
    assert named("clear, the air") == ("Clear, the Air", 0)
    assert named("clear the air") == named("clear-the-air") == ("Clear the Air", 0)


def test_a_card_beats_a_face_and_a_face_beats_a_token():
    load(
        [
            faced("prepare", face("Adept"), face("Zap"), legalities=LEGAL),
            faced("prepare", face("Bard"), face("Shock"), legalities=LEGAL),
            faced("split", face("Aim"), face("Newt")),
            faced("split", face("Bait"), face("Newt"), legalities=LEGAL),
            card("Zap"),
            token("Zap"),
            token("Newt"),
        ]
    )
    assert find_card("Zap")[0].layout == "normal"
    assert named("Shock") == ("Shock", 0)
    assert named("Newt") == ("Bait // Newt", 1)


def test_the_store_beats_the_starter_pool_which_fills_its_gaps():
    load([card("Opt", oracle_text="New wording.")])
    assert find_card("opt")[0].faces[0].oracle_text == "New wording."
    assert named("Swamp") == ("Swamp", 0)
    assert [card.name for card in all_cards()] == ["Opt"]


def test_predefined_tokens_are_always_ours():
    load([token("Treasure"), token("Treasure", power="1"), card("Blood")])
    assert find_card("Treasure")[0] is find_token("treasure token")
    assert find_card("Blood")[0].layout == "normal"
    assert find_token("Blood").faces[0].type_line == "Artifact — Blood"
    assert find_token("Young Hero Role") is find_token("young hero")
    assert find_token("Opt") is find_token("Phyrexian Token") is None
    assert find_card("Phyrexian Token") == (find_token("Incubator"), 1)


def test_a_token_is_never_guessed():
    load([token("Newt", power="1"), token("Newt", power="2"), token("Yak"), token("Yak")])
    assert named("yak") == ("Yak", 0)
    assert catalog.lookup("Newt") is None
    with pytest.raises(UnknownCardError, match="2 different tokens"):
        find_card("Newt")


def test_an_unknown_name_says_how_to_get_all_cards():
    with pytest.raises(UnknownCardError, match=r"starter pool.*castable cards sync"):
        find_card("Qqqq Zzzz")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Lightnig Blot", "Lightning Bolt"), ("Kroxa", "Kroxa, Titan"), ("Mos Imp", "Moss Imp")],
)
def test_a_misspelt_name_suggests_the_nearest(typed, meant):
    load([card("Moss Imp")])
    with pytest.raises(UnknownCardError, match=f"Did you mean .{meant}"):
        find_card(typed)


@pytest.mark.parametrize(
    "name", ["", "?", "%", "' OR 1=1 --", "\x00", "\ud800", "x" * 10**6], ids=range(7)
)
def test_odd_names_are_just_unknown(name):
    load([card("Moss Imp")])
    with pytest.raises(UnknownCardError) as raised:
        find_card(name, "fr")
    assert str(raised.value).isprintable()
    assert len(str(raised.value)) < 400


def test_search_by_part_of_a_name():
    load([card("Zog"), card("Zogger"), card("Old Zog, Wise"), card("Bazog"), token("Wise Owl")])
    assert current().search("zog") == ["Zog", "Old Zog, Wise", "Zogger"]
    assert current().search("zog wi") == ["Old Zog, Wise"]
    assert current().lookup_part("wise")[0].name == "Old Zog, Wise"
    assert current().lookup_part("zogg")[0].name == "Zogger"
    assert current().lookup_part("zo") is None


def test_legality_and_arena_ids_are_kept():
    load(
        [
            card("A", legalities={"commander": "legal", "vintage": "restricted"}, arena_id=7),
            card("B", legalities={"commander": "banned", "paupercommander": "legal"}),
        ]
    )
    assert [card.name for card in all_cards("commander")] == ["A"]
    assert [card.name for card in all_cards("vintage")] == ["A"]
    assert current().find_arena_card(7) == find_card("A")
    assert current().find_arena_card(10**30) is None


def test_the_language_decides_between_colliding_names():
    french = [("Stamina", "Endurance"), ("Dusk", "Soir"), ("Evening", "Soir")]
    load([card("Endurance"), *(card(en, lang="fr", printed_name=fr) for en, fr in french)])
    assert named("endurance", "fr") == ("Stamina", 0)
    assert named("endurance") == named("endurance", "de") == ("Endurance", 0)
    with pytest.raises(UnknownCardError, match="could be 'Dusk' or 'Evening'"):
        find_card("Soir", "fr")


def test_a_changed_home_is_noticed(monkeypatch, tmp_path):
    load([card("Moss Imp")])
    assert named("Moss Imp") == ("Moss Imp", 0)
    monkeypatch.setenv("CASTABLE_HOME", str(tmp_path))
    assert catalog.lookup("Moss Imp") is None
    assert data_version().startswith("starter-")


def test_a_store_replaced_from_outside_is_noticed(castable_home, tmp_path):
    load([card("First")])
    shutil.copy(castable_home / "cards.sqlite", tmp_path / "first")
    load([card("Second")])
    before = current()
    assert current() is before
    os.replace(tmp_path / "first", castable_home / "cards.sqlite")
    assert current().lookup("First")
    assert not current().lookup("Second")
    assert before.lookup("Second")


def test_the_version_follows_the_cards_not_their_order():
    first = load([card("A"), card("B")]).version
    assert load([card("B"), card("A")]).version == first == data_version()
    assert load([card("B"), card("A", oracle_text="Flash")]).version != first


def test_threads_share_a_bounded_cache(monkeypatch):
    monkeypatch.setattr(catalog, "MAX_REMEMBERED", 20)
    load(many(200))
    names = [f"Spell {n}" for n in range(200)] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(named, names)) == [(name, 0) for name in names]
    assert len(current()._found) <= 20 + 4


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_reads_the_store():
    load(many(3))
    assert named("Spell 0") == ("Spell 0", 0)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(named, ["Spell 1"]).get(60) == ("Spell 1", 0)
    assert named("Spell 2") == ("Spell 2", 0)
