"""Static abilities, from normalised text to the vocabulary."""

import pytest

from castable_models.oracle.statics import read_static
from castable_models.oracle.text import NO_FACE
from castable_models.vocabulary import continuous as c
from castable_models.vocabulary import terms as t
from castable_models.vocabulary.abilities import Keyword, Plays
from castable_models.vocabulary.casting import (
    AsThoughFlash,
    EntersWith,
    ExtraLands,
    Permission,
    Prohibition,
)
from castable_models.vocabulary.costs import PayLife, PayManaCost
from castable_models.vocabulary.terms import HOST, THIS, Who, Zone, walk

GRAVEYARD, LIBRARY = (Zone.GRAVEYARD,), (Zone.LIBRARY,)


def read(line):
    return read_static(line, NO_FACE)


def one(line):
    (ability,) = read(line)
    return ability


def keywords(ability):
    return {term.name for term in walk(ability) if isinstance(term, Keyword)}


@pytest.mark.parametrize(
    ("said", "changes"),
    [
        ("gets +2/-1", (c.Boost(2, -1),)),
        ("gets +1/+1 and can't block", (c.Boost(1, 1),)),
        ("gets +1/+1 and can't attack unless you control a forest", (c.Boost(1, 1),)),
        ("is a swamp", (c.SetTypes(("swamp",)),)),
        ("is an angel in addition to its other types", (c.AddTypes(("angel",)),)),
        ("is the chosen type", (c.SetTypes((), chosen=True),)),
        ("loses flying", (c.LoseAbilities(("flying",)),)),
        ("is a 3/3 creature. it's still a land", (c.BasePower(3, 3), c.AddTypes(("creature",)))),
        (
            "loses all abilities and is a blue frog with base power and toughness 1/1",
            (c.LoseAbilities(), c.SetColors("U"), c.SetTypes(("frog",)), c.BasePower(1, 1)),
        ),
    ],
)
def test_what_an_aura_says_of_its_host(said, changes):
    assert one(f"enchanted creature {said}") == c.Continuous(t.Objects(HOST), changes)


def test_a_list_of_keywords_and_quotations():
    effect = one(
        'creatures you control have flying, protection from red and from blue, and "{t}: add {g}."'
    )
    assert keywords(effect) == {"flying", "protection"}
    assert {t.HasColor("R"), t.HasColor("U")} <= set(walk(effect))


@pytest.mark.parametrize(
    "line",
    [
        "~ gets +1/+1 and has flying as long as you control a forest",
        "~ gets +1/+1 and can't be blocked as long as you control a forest",
        "as long as you control a forest, ~ gets +1/+1 and creatures you control have haste",
        "during your turn, ~ gets +1/+1",
    ],
)
def test_a_condition_governs_the_whole_sentence(line):
    abilities = read(line)
    assert c.Boost(1, 1) in walk(abilities)
    assert all(ability.condition is not None for ability in abilities)


def test_otherwise_is_the_opposite_condition():
    first, second = read(
        "enchanted creature gets +1/+2 as long as it's white. otherwise, it gets -2/-1"
    )
    assert second.condition == t.Not(first.condition)


def test_each_keyword_can_have_a_condition_of_its_own():
    white, blue = read(
        "each creature you control has vigilance if it's white and haste if it's blue"
    )
    assert (keywords(white), keywords(blue)) == ({"vigilance"}, {"haste"})
    assert t.HasColor("U") in walk(blue.affects)
    assert t.HasColor("U") not in walk(white.affects)


def test_only_an_unconditional_size_defines_a_characteristic():
    size = "~'s power and toughness are each equal to the number of lands you control"
    assert set(one(size).zones) == set(Zone)
    assert not one(f"during your turn, {size}").defining


def test_a_granted_cost_is_the_cards_own_and_more():
    effect = one(
        "each nonland card in your graveyard has escape. the escape cost is equal to the card's "
        "mana cost plus exile three other cards from your graveyard"
    )
    (escape,) = (term for term in walk(effect) if isinstance(term, Permission))
    assert effect.affects.zones == GRAVEYARD
    assert (escape.instead[0], escape.instead[1].count) == (PayManaCost(), 3)


def test_lands_and_spells_share_one_limit():
    leave = one(
        "once during each of your turns, you may play a land from your graveyard or cast a "
        "permanent spell with mana value 3 or less from your graveyard"
    )
    assert (leave.limit, leave.condition) == ("once", t.During(Who.YOU))
    assert (leave.plays.actions, leave.plays.from_zones) == (("land", "cast"), GRAVEYARD)
    assert not any(isinstance(term, t.InZone) for term in walk(leave))


def test_a_second_sentence_qualifies_a_permission():
    citadel = one(
        "you may play lands and cast spells from the top of your library. if you cast a spell "
        "this way, pay life equal to its mana value rather than pay its mana cost"
    )
    assert citadel.plays.from_zones == LIBRARY
    assert citadel.instead == (PayLife(t.StatOf("mana_value", "subject")),)
    exiling = one(
        "you may cast instant spells from your graveyard. if a spell cast this way would be put "
        "into your graveyard, exile it instead"
    )
    assert exiling.goes_to is Zone.EXILE


@pytest.mark.parametrize(
    ("line", "ability"),
    [
        ("each player can't cast more than one spell each turn", Prohibition(Plays(nth=(2, None)))),
        (
            "players can't cast spells from graveyards or libraries",
            Prohibition(Plays(from_zones=GRAVEYARD + LIBRARY)),
        ),
        (
            "each opponent can cast spells only any time they could cast a sorcery",
            Prohibition(Plays(by=Who.OPPONENT), unless_sorcery_timing=True),
        ),
        (
            "enchanted creature can't attack or block, and its activated abilities can't be "
            "activated",
            Prohibition(Plays(("activate",), filter=HOST, from_zones=(Zone.BATTLEFIELD,))),
        ),
        ("you may cast spells as though they had flash", AsThoughFlash(Plays(by=Who.YOU))),
        ("you may play two additional lands on each of your turns", ExtraLands(2)),
        ("you have shroud", c.Shield("shroud", player=Who.YOU)),
        (
            "~ can't be the target of blue spells",
            c.Shield("untargetable", t.HasColor("U"), only="spells"),
        ),
        (
            "if a card or token would be put into a graveyard from anywhere, exile it instead",
            c.ExileInstead(t.ANYTHING),
        ),
        ("if ~ would die, exile it instead", c.ExileInstead(THIS, (Zone.BATTLEFIELD,))),
        (
            "if ~ was kicked, it enters with two +1/+1 counters on it and with flying",
            EntersWith(
                (("+1/+1", 2),), ("flying",), condition=t.Chose("kicker"), zones=(Zone.STACK,)
            ),
        ),
    ],
)
def test_a_whole_sentence(line, ability):
    assert one(line) == ability


def test_cards_that_cannot_enter_cannot_be_played_as_lands():
    ban = one("creature cards in graveyards and libraries can't enter the battlefield")
    assert (ban.plays.actions, set(ban.plays.from_zones)) == (("land",), {*GRAVEYARD, *LIBRARY})


def test_you_and_your_permanents_are_shielded_apart():
    player, others = read("you and other creatures you control have hexproof")
    assert player.player is Who.YOU
    assert keywords(others) == {"hexproof"}


@pytest.mark.parametrize(
    "line",
    [
        "enchanted creature gets +1/+1 and glimmers",
        "enchanted creature gets +1/+1 and has glimmering",
        "enchanted creature gets +1/+1, can't block, and is a glimmerling",
        "enchanted creature gets +1/+1 and can't be blocked as long as the moon is full",
        'creatures you control have flying and "glimmer: add {g}."',
        "as long as the moon is full, creatures you control get +1/+1",
        "creatures you control get +x/+x",
        "creatures you control get +1/+1. they glimmer",
        "you may cast spells from your graveyard by glimmering",
        "you may cast spells from your graveyard. if you cast a spell this way, it costs more",
        "players can't cast spells or glimmer",
        "~ can't block",
        "~ gets +1/+1" + " and has flying" * 60,
    ],
)
def test_no_clause_is_dropped(line):
    assert read(line) is None
