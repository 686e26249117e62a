"""The built-in cards are written down apart from any provider's data, so check them against it."""

import re

import msgspec

from castable_models.cards import catalog
from castable_models.cards.starter import predefined_tokens, starter_cards
from castable_models.mana import parse_mana_cost
from castable_models.oracle.reader import read_face
from castable_models.vocabulary.abilities import Unread


def real(card):
    found, _ = catalog.find_card(card.name)
    assert found is not card, f"{card.name} is no real card"
    return found


def facts(card):
    faces = [msgspec.structs.replace(face, oracle_text="") for face in card.faces]
    return card.name, card.layout, card.color_identity, faces


def wordless(term):
    """`term` without the wording that it keeps for messages."""
    if isinstance(term, msgspec.Struct):
        fields = msgspec.structs.asdict(term).items()
        return type(term).__name__, {key: wordless(x) for key, x in fields if key != "text"}
    return [wordless(item) for item in term] if isinstance(term, tuple) else term


def abilities(card):
    return [wordless(read_face(card, index).abilities) for index in range(len(card.faces))]


def built_in():
    return [*starter_cards(), *{match.card for match in predefined_tokens().values()}]


def test_the_pool_is_well_formed():
    names = [card.name for card in built_in()]
    assert len(names) == len(set(names)) > 300
    for face in (face for card in built_in() for face in card.faces):
        assert face.type_line, face.name
        assert not face.mana_cost or parse_mana_cost(face.mana_cost), face.name
        assert (face.power is not None) == bool(re.search("Creature|Vehicle", face.type_line))
        assert not re.search(r"[(|]", face.oracle_text), face.name


def test_the_printed_facts_are_the_real_cards(all_cards):
    assert [card.name for card in starter_cards() if facts(card) != facts(real(card))] == []


def test_the_abilities_are_the_real_cards(all_cards):
    assert [c.name for c in starter_cards() if abilities(c) != abilities(real(c))] == []


def test_every_line_is_read():
    unread = [
        (card.name, ability.text)
        for card in built_in()
        for index in range(len(card.faces))
        for ability in read_face(card, index).abilities
        if isinstance(ability, Unread)
    ]
    assert unread == []


def test_every_card_that_has_or_grants_escape_is_there(all_cards):
    escape = re.compile(r"Escape—|(?:has|have|gains?) escape\b")
    wanted = {
        c.name for c in catalog.all_cards() if any(escape.search(f.oracle_text) for f in c.faces)
    }
    assert len(wanted) > 30
    assert wanted - {card.name for card in starter_cards()} == set()


def test_the_predefined_tokens_are_those_of_the_rules(shared):
    rules = (shared / "data" / "MagicCompRules.txt").read_text("utf-8-sig")
    definitions = re.findall(r"^111\.10[a-z] An? (.+?) token is (.*)", rules, re.MULTILINE)
    definitions += [("Heartwood", "“{T}: Add {R} or {G}.”"), ("Jace", "")]  # Newer than that text.
    assert len(definitions) == len({match.card for match in predefined_tokens().values()})
    for name, definition in definitions:
        text = catalog.find_token(name).faces[0].oracle_text
        for quoted in re.findall("“(.+?)[.,]?”", definition.partition("See rule")[0]):
            assert re.sub("[‘’]", "'", quoted) in text.replace('"', "'")
