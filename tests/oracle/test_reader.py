import random

import pytest

from castable_models.cards.card import Card, Face
from castable_models.cards.catalog import all_cards
from castable_models.oracle import families
from castable_models.oracle.phrases import read_condition
from castable_models.oracle.reader import read_effect, read_effect_text, read_face, read_granted
from castable_models.oracle.verdicts import READER_FAULT
from castable_models.vocabulary.abilities import OWN, Keyword, Unread
from castable_models.vocabulary.abilities import Touches as T
from castable_models.vocabulary.casting import Activated, ExtraLands, Prohibition, SpellAbility
from castable_models.vocabulary.continuous import AddTypes, Continuous
from castable_models.vocabulary.mana_abilities import ManaAbility, TapTrigger
from castable_models.vocabulary.terms import Who, Zone, both, walk
from tests.oracle.reading import a, only, read, statuses

MORE_LANDS = "You may play an additional land on each of your turns."


def counters(words):
    return read_condition(f"~ has {words} counters on it")


def test_a_list_of_keywords_is_read_whole_or_not_at_all():
    names = [k.name for k in read("Flying, haste; reach").abilities if isinstance(k, Keyword)]
    assert names == ["flying", "haste", "reach"]
    assert statuses("Flying, wobble") == ["unread"]


def test_every_sentence_is_accounted_for():
    assert statuses(f"This creature can't block. {MORE_LANDS}") == ["enforced"]
    assert statuses(f"{MORE_LANDS} Spells wobble.") == ["unread"]


def test_an_aura_targets_what_it_enchants():
    spell = only(SpellAbility, "Enchant land you control", "Enchantment — Aura")
    assert spell.targeting.targets == (a("land you control"),)


def test_a_trigger_takes_its_modes_and_die_results_with_it():
    modal = "When this creature enters, choose one —\n• Tap target whatnot.\n• Scry 1."
    rolled = "When this creature enters, roll a d20.\n1—9 | Scry 1.\n10—20 | Scry 2."
    assert [line.rule for line in read(f"{modal}\n{rolled}").lines] == ["trigger", "trigger"]


def test_a_trigger_of_tapping_for_mana_is_not_skipped():
    listed = "Whenever a player taps a Mountain, Forest, or Plains for mana, that player adds {G}."
    assert only(TapTrigger, listed).adds
    assert T.MORE_MANA in only(Unread, "Whenever you tap a hat for mana, add {G}.").touches


def test_class_levels():
    text = f"(Gain the next level.)\n{{1}}: Level 2\n{MORE_LANDS}"
    level_up, lands = read(text, "Enchantment — Class").abilities
    assert (level_up.timing, level_up.condition) == ("sorcery", read_condition("~ is level 1"))
    assert lands.condition == read_condition("~ is level 2 or greater")


def test_level_symbols():
    text = "Level up {1}\nLEVEL 1-2\n2/2\n{T}: Add {G}.\nLEVEL 3+\n3/3\nHaste"
    band = both(counters("1 or more level"), counters("2 or fewer level"))
    assert only(ManaAbility, text).condition == band
    effects = [e for e in read(text).abilities if isinstance(e, Continuous)]
    assert [e.condition for e in effects] == [band, *[counters("3 or more level")] * 2]
    assert not any(effect.defining for effect in effects)


def test_station_symbols():
    text = f"Station\n3+ | {MORE_LANDS}\n8+ | Flying\n{{1}}: Scry 1."
    found = read(text, "Artifact — Spacecraft", power="4", toughness="4").abilities
    gates = {type(ability): ability.condition for ability in found}
    assert gates[ExtraLands] == counters("3 or more charge")
    assert gates[Activated] == gates[Continuous] == counters("8 or more charge")
    assert AddTypes(("creature",)) in walk(found)


def test_a_saga_keeps_what_a_chapter_gave_it():
    text = 'I — Scry 1.\nII — This Saga gains "{T}: Add {C}."'
    assert statuses(text, "Enchantment — Saga") == ["irrelevant", "enforced"]
    assert only(ManaAbility, text, "Enchantment — Saga").condition == counters("2 or more lore")


@pytest.mark.parametrize(
    ("label", "gate"),
    [
        ("Max speed — ", "you have max speed"),
        ("Solved — ", "~ is solved"),
        ("As this enchantment enters, choose Up or Down.\n• Up — ", "the chosen word is up"),
    ],
)
def test_a_label_that_is_a_condition(label, gate):
    condition = only(ExtraLands, label + MORE_LANDS, "Enchantment").condition
    assert condition is not None
    assert condition == read_condition(gate)


@pytest.mark.parametrize(
    ("text", "touches", "helps"),
    [
        ("Spells you cast cost a song less to cast.", {T.CHEAPER}, Who.YOU),
        ("Your opponents can't cast spells that rhyme.", {T.FORBIDS}, Who.OPPONENT),
        ("You may cast rhyming cards from your graveyard.", {T.PERMITS}, Who.YOU),
        ("Creatures that rhyme get +1/+1 and have flying.", {T.SIZE}, Who.ANYONE),
        ("Lands that rhyme are Swamps.", {T.CHARACTERISTICS}, Who.ANYONE),
        ("This creature has wobble while it rhymes.", {T.OWN_CHARACTERISTICS}, Who.ANYONE),
    ],
)
def test_an_unread_line_is_sorted_narrowly(text, touches, helps):
    doubt = only(Unread, text)
    assert (doubt.touches, doubt.helps, doubt.zones) == (touches, helps, (Zone.BATTLEFIELD,))


def test_an_unread_line_is_doubted_where_it_works():
    assert only(Unread, "Cast this spell only on a Tuesday.").zones == OWN
    assert only(Unread, "Sing: Return this card from your graveyard to your hand.").zones == (
        Zone.GRAVEYARD,
    )


def test_a_line_that_gives_no_hint_could_touch_anything():
    doubts = read("Everything here goes ever so slightly sideways.").abilities
    assert {touch for doubt in doubts for touch in doubt.touches} == set(T)


def test_granted_abilities_and_resolved_effects():
    assert [type(ability) for ability in read_granted("{T}: Add {G}.").abilities] == [ManaAbility]
    hush = "Your opponents can't cast spells this turn."
    card = Card("Hush", (Face("Hush", "{W}", "Instant", hush),))
    assert read_face(card, 0).abilities == ()
    for reading in (read_effect(card, 0), read_effect_text(hush)):
        assert [type(ability) for ability in reading.abilities] == [Prohibition]
    assert read_effect_text("Spells wobble until end of turn.").lines[0].status == "unread"


def test_a_template_that_raises_leaves_the_line_unread(monkeypatch):
    monkeypatch.setattr(families, "read_static_text", lambda *_: 1 // 0)
    (line,) = read("This line breaks the reader in a test.").lines
    assert (line.status, line.rule) == ("unread", READER_FAULT)


@pytest.mark.parametrize(
    "text",
    ["Flying\n" * 50_000, "Sample " * 50_000, "Destroy target " + "elf, " * 300, '"(' * 900],
    ids=["lines", "names", "list", "brackets"],
)
def test_absurd_text_is_unread(text):
    assert statuses(text) == ["unread"]


def test_spliced_lines_never_break_a_template():
    chance = random.Random(4)
    lines = [
        line.split()
        for card in all_cards()
        for face in card.faces
        for line in face.oracle_text.splitlines()
    ]
    for _ in range(300):
        left, right = chance.sample(lines, 2)
        words = left[: chance.randint(0, len(left))] + right[chance.randint(0, len(right)) :]
        reading = read(" ".join(words), chance.choice(["Creature", "Sorcery"]))
        assert READER_FAULT not in [line.rule for line in reading.lines], words
