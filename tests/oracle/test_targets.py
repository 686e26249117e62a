import pytest
from msgspec.structs import replace

from castable_models.mana import ManaCost
from castable_models.oracle.phrases import read_amount, read_condition
from castable_models.oracle.target_phrases import ANY_TARGET
from castable_models.vocabulary.abilities import Touches, Unread
from castable_models.vocabulary.casting import Activated, LeavesTo
from castable_models.vocabulary.costs import PayMana
from castable_models.vocabulary.targets import Target
from castable_models.vocabulary.terms import HOST, THIS, Chose, Non, Not, Who, X, Zone, walk
from tests.oracle.reading import a, only, read, statuses, targeting

PLAYER = Target(players=Who.ANYONE)
KICKED = Chose("kicker")
YOUR_DEAD = "creature card from your graveyard"


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("Sample deals 3 damage to any target.", [ANY_TARGET]),
        ("Destroy target artifact, creature, or land.", [a("artifact, creature, or land")]),
        ("Tap target creature with flying and draw a card.", [a("creature with flying")]),
        ("Target creature's controller loses 1 life.", [a("creature")]),
        ("Tap each creature target player controls.", [PLAYER]),
        ("Tap up to two target creatures.", [a("creature", least=0, most=2)]),
        ("Tap X target creatures.", [a("creature", least=X(), most=X())]),
        ("Tap any number of target lands.", [a("land", least=0, most=None)]),
        ("Tap one or two target lands.", [a("land", most=2)]),
        ("Tap target land and another target land.", [a("land"), a("land", another=True)]),
        ("Counter target spell if it was kicked.", [a("spell")]),
        ("Change the target of target spell.", [a("spell")]),
        ("Copy target spell. You may choose new targets for the copy.", [a("spell")]),
        ("When target creature dies this turn, draw a card.", [a("creature")]),
        ("When target artifact, creature, or land dies, win.", [a("artifact, creature, or land")]),
        (
            "Counter target spell that targets a creature or player.",
            [a("spell that targets a creature or player")],
        ),
        (
            "Sample deals 1 damage to target creature, opponent, or planeswalker.",
            [a("creature or planeswalker", players=Who.OPPONENT)],
        ),
        ("Earthbend 2.", [a("land you control")]),
        ("Support 2.", [a("creature", least=0, most=2, another=True)]),
        (
            "Sample deals 1 damage to target player or planeswalker.",
            [a("planeswalker", players=Who.ANYONE)],
        ),
        (
            "Sample deals 4 damage divided as you choose among any number of targets.",
            [replace(ANY_TARGET, least=0, most=4)],
        ),
        (
            "Exile two target cards from a single graveyard.",
            [a("card from a graveyard", least=2, most=2, relation="same_controller")],
        ),
        (
            "Exile target card from target player's graveyard.",
            [PLAYER, a("card from a graveyard", relation="controlled_by_previous")],
        ),
        (
            "Return target creature card and target land card from your graveyard to your hand.",
            [a(YOUR_DEAD), a("land card from your graveyard")],
        ),
        (
            "Exile two target creature cards each with mana value 2 or less from your graveyard.",
            [a("creature card with mana value 2 or less from your graveyard", least=2, most=2)],
        ),
        (
            "Tap up to X target lands, where X is the number of Elves you control.",
            [a("land", least=0, most=read_amount("the number of elves you control"))],
        ),
        (
            "Tap target land. If this spell was kicked, tap target creature.",
            [a("land"), a("creature", condition=KICKED)],
        ),
        (
            "Tap target land. If this spell was kicked, instead tap target permanent.",
            [a("land", condition=Not(KICKED)), a("permanent", condition=KICKED)],
        ),
        ("If you control an Elf, tap target land.", [a("land")]),
    ],
)
def test_each_instance_of_target(text, targets):
    assert list(targeting(text, mana_cost="{X}{G}").targets) == targets


@pytest.mark.parametrize(
    "text",
    [
        "Sacrifice a land. When you do, destroy target creature.",
        "At the beginning of the next end step, destroy target creature.",
        'Create a 1/1 Elf creature token with "{T}: Tap target creature."',
        "Creatures can't be the targets of spells this turn.",
        "Scry 1.",
        "Add {B}{B}{B}.",
    ],
)
def test_what_asks_for_no_target(text):
    (line,) = read(text, "Sorcery").lines
    assert (line.status, line.abilities) == ("irrelevant", ())


@pytest.mark.parametrize(
    "text",
    [
        "Destroy target creature that rhymes with orange.",
        "Destroy up to one target creature wearing a hat.",
        "Destroy target artifact, whatnot, or land.",
        "Destroy target creature or whatnot.",
        "Destroy umpteen target creatures.",
        "Destroy two or three target creatures.",
        "Sample deals 1 damage to each of umpteen targets.",
        "Destroy target creature with mana value X.",
        "Destroy target creature that player controls.",
        "Return target creature card to your hand.",
        "Choose target creature, then choose another target creature for each time you blinked.",
    ],
)
def test_a_target_is_never_guessed(text):
    assert only(Unread, text, "Sorcery").touches == {Touches.OWN_TARGETS}


def test_a_new_keyword_action_whose_reminder_targets_is_unread():
    text = "Draw a card, then zap 2. (Deal 2 damage to target creature.)"
    assert statuses(text, "Sorcery") == ["unread"]


def test_another_is_other_than_the_object_spoken_of():
    def aim(text):
        return list(walk(only(Activated, text).targeting))

    assert Non(THIS) in aim("{T}: Untap another target creature.")
    assert Non(HOST) in aim("{1}: Enchanted creature fights another target creature.")
    assert Non(THIS) not in aim("{T}: Target creature fights another target creature.")


@pytest.mark.parametrize(
    ("heading", "bounds"),
    [
        ("Choose one —", (1, 1, False)),
        ("Choose one or both —", (1, 2, False)),
        ("Choose one or more —", (1, 3, False)),
        ("Choose up to two —", (0, 2, False)),
        ("Choose three. You may choose the same mode more than once.", (3, 3, True)),
    ],
)
def test_how_many_modes(heading, bounds):
    modes = targeting(f"{heading}\n• Tap target land.\n• Zap — Scry 1.\n• Draw a card.").modes
    assert (modes.least, modes.most, modes.repeatable) == bounds
    assert [mode.targets for mode in modes.modes] == [(a("land"),), (), ()]


def test_more_modes_under_a_condition():
    text = "Choose one. If you control an Elf as you cast this spell, you may choose both instead."
    modes = targeting(f"{text}\n• Scry 1.\n• Draw a card.").modes
    assert modes.instead == ((read_condition("you control an elf"), 1, 2),)


def test_modes_with_costs_and_weights():
    prices = [(PayMana(ManaCost(1)),), (PayMana(ManaCost(2)),)]
    spree = targeting("Spree\n+ {1} — Scry 1.\n+ {2} — Draw a card.").modes
    tiered = targeting("Tiered\n• Zap — {1} — Scry 1.\n• Zapra — {2} — Scry 2.").modes
    assert ([m.cost for m in spree.modes], spree.most) == (prices, 2)
    assert ([m.cost for m in tiered.modes], tiered.most) == (prices, 1)
    paws = targeting("Choose up to five {P} worth of modes.\n{P} — Scry 1.\n{P}{P} — Scry 3.").modes
    assert ([m.weight for m in paws.modes], paws.least, paws.most) == ([1, 2], 0, 5)


def test_an_unknown_rule_about_modes_is_unread():
    text = "Choose two. Each mode must target a different player.\n• Scry 1.\n• Draw a card."
    assert statuses(text, "Sorcery") == ["unread"]


def test_where_a_spell_puts_itself():
    assert only(LeavesTo, "Draw a card. Exile Sample.", "Sorcery").zone is Zone.EXILE
    assert read("Flip a coin. If you win, exile Sample.", "Sorcery").abilities == ()


@pytest.mark.parametrize(
    "text",
    [
        "Draw a card. Cast this spell only on a Tuesday.",
        "This spell costs {1} less to cast for each hat you wear.",
        "Spend only borrowed mana to cast this spell.",
        "As an additional cost to cast this spell, sing.",
        "Zap {2}",
        "Zap",
    ],
)
def test_what_bears_on_casting_never_passes_as_an_effect(text):
    assert any(Touches.OWN_CAST in doubt.touches for doubt in read(text, "Sorcery").abilities)
