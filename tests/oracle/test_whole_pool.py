"""Every shared card, read once: coverage does not fall, and none of it is false."""

import re

import pytest

from castable_models.cards import catalog
from castable_models.decks.deck import every_name
from castable_models.decks.reading import read_deck
from castable_models.oracle import harmless, keywords, verdicts
from castable_models.oracle.reader import read_face
from castable_models.oracle.text import normalise, printed_lines, sentences, unquoted
from castable_models.vocabulary.abilities import Unread
from castable_models.vocabulary.casting import Activated, SpellAbility
from castable_models.vocabulary.targets import NO_TARGETS

DECK_FLOOR = 1
COMMANDER_FLOOR = 0.99904
"""At most 30 cards."""

LOADED = re.compile(r"\b(?:cast\w*|activat\w+|costs?|mana(?! value)|pays?|paid|spend)\b")
OF_CASTING_IT = re.compile(
    r"cast ~ only|~ costs|additional cost to cast ~|rather than pay ~|^spend only|x can't be"
    r"|you may cast ~ (?:as|without|from your)"
)


@pytest.fixture(scope="module")
def pool(full_home, shared):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CASTABLE_HOME", str(full_home))
        cards = catalog.current()
        decks = {
            name
            for path in shared.glob("data/decks/*/*.txt")
            for name in every_name(read_deck(path))
        }
        commander = {card.name for card in cards.all_cards("commander")}
        lines = [
            (card.name, face, line)
            for card in cards.all_cards()
            for index, face in enumerate(card.faces)
            for line in read_face(card, index).lines
        ]
    return lines, decks, commander


def plain(line, face):
    return unquoted(" ".join(normalise(part, face) for part in printed_lines(line.text)))


def test_coverage_does_not_fall(pool):
    lines, decks, commander = pool
    blocked = {name for name, _, line in lines if line.status == "unread"}
    assert (len(decks), len(commander)) == (4070, 31320)
    assert len(decks - blocked) / len(decks) >= DECK_FLOOR
    assert len(commander - blocked) / len(commander) >= COMMANDER_FLOOR


def test_no_card_breaks_a_template(pool):
    assert [name for name, _, line in pool[0] if line.rule == verdicts.READER_FAULT] == []


def test_a_line_is_unread_exactly_when_it_raises_a_doubt(pool):
    for name, _, line in pool[0]:
        doubts = [ability for ability in line.abilities if isinstance(ability, Unread)]
        assert bool(doubts) == (line.status == "unread"), name
        assert all(doubt.touches and doubt.zones for doubt in doubts), name


def test_an_irrelevant_line_that_speaks_of_paying_has_a_rule_that_says_why(pool):
    reasons = {rule.name: rule.why for rule in harmless.RULES} | verdicts.RULES
    may_speak = {rule.name for rule in harmless.RULES if rule.speaks}
    may_speak |= {"trigger", "chapter", "spell_effect"}
    unexplained = []
    for name, face, line in pool[0]:
        if line.status != "irrelevant" or keywords.why_irrelevant(line.abilities):
            continue
        rules = set(line.rule.split("+"))
        loaded = [part for part in sentences(plain(line, face)) if LOADED.search(part)]
        excused = rules & may_speak or all(
            any(rule.speaks and rule.covers(part) for rule in harmless.RULES) for part in loaded
        )
        if not excused or not all(reasons.get(rule) for rule in rules):
            unexplained.append((name, line.rule, line.text))
    assert unexplained == []


def test_no_skipped_effect_or_trigger_bears_on_casting_or_makes_mana(pool):
    for name, face, line in pool[0]:
        if line.rule == "spell_effect":
            assert not OF_CASTING_IT.search(plain(line, face)), name
        elif line.rule == "trigger":
            assert not re.match(
                r"whenever (?:(?!whenever)[^.])*for mana, [^.]*\badds? ", plain(line, face)
            ), name


def test_an_effect_that_opens_with_a_target_has_one(pool):
    opens = re.compile(r"(?:[^.:]*: )?(?:\w+ )?(?:up to \w+ )?target ")
    for name, face, line in pool[0]:
        effects = [a for a in line.abilities if isinstance(a, Activated | SpellAbility)]
        if (effects or line.rule == "spell_effect") and opens.match(plain(line, face)):
            assert any(effect.targeting != NO_TARGETS for effect in effects), name
