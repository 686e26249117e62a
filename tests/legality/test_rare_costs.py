"""Abilities gained twice, stun counters, assist, and payments that an effect offers."""

import pytest

import castable
from tests.api.asking import is_illegal, on, paid, play, plays, position, spell
from tests.referee.tables import custom

BORROWS = "This creature has all activated abilities of all creature cards in all graveyards."
OOZE = custom("Ooze", "Creature", BORROWS)
ONCE = " Activate only once each turn."
WALL = custom("Wall", "Creature", "Pay 1 life: Add {G}." + ONCE)
FONT = custom("Font", "Creature", "Pay 1 life: Add {U}." + ONCE)
PUMP = custom("Pump", "Creature", "{0}: Draw a card." + ONCE)


@pytest.mark.parametrize(
    ("lenders", "used", "cost", "legal"),
    [
        ([WALL, WALL], [], "{G}{G}", True),
        ([WALL, WALL], [], "{G}{G}{G}", False),
        ([WALL, WALL], ["mana"], "{G}", True),
        ([WALL, WALL], ["mana"], "{G}{G}", False),
        ([WALL, WALL], True, "{G}", False),
        ([WALL], [], "{G}{G}", False),
        ([WALL, FONT], [], "{G}{U}", True),
    ],
)
def test_each_instance_of_a_mana_ability_has_its_own_limit(lenders, used, cost, legal):
    at = position([on("Ooze", used=used)], [spell(cost)], [OOZE], graveyard=lenders)
    assert paid(at) if legal else is_illegal(at)


@pytest.mark.parametrize("copies", [1, 2])
def test_each_instance_of_an_ability_has_its_own_limit(copies):
    at = position([OOZE], graveyard=[PUMP] * copies)
    for _ in range(copies):
        at = at.apply(play(at, "Ooze"))
    assert is_illegal(at, "Ooze")


def test_any_colour_pays_only_for_the_borrowed_abilities():
    thief = custom(
        "Thief",
        "Creature",
        f"{{R}}: Scry 1.\n{BORROWS} You may spend mana as though it were mana of any color to "
        "activate those abilities.",
    )
    at = position([thief, "Island"], graveyard=[custom("Seer", "Creature", "{G}: Draw a card.")])
    assert [each.total_cost for each in plays(at, "Thief")] == ["{G}"]


@pytest.mark.parametrize("stun", [0, 1, 2])
def test_each_stun_counter_pays_one_more_untap(stun):
    top = custom("Top", "Artifact", "{Q}: Add {U}.")
    stunned = on("Top", tapped=True, counters={"stun": stun})
    assert paid(position([stunned], [spell("{U}" * (stun + 1))], [top]))
    assert is_illegal(position([stunned], [spell("{U}" * (stun + 2))], [top]))


def test_a_stunned_source_cannot_untap_in_order_to_tap():
    top = custom("Top", "Artifact", "{Q}, Pay 15 life: Add {U}.\n{T}: Add {R}.")
    assert play(position([on("Top", tapped=True)], [spell("{R}")], [top]))
    assert is_illegal(
        position([on("Top", tapped=True, counters={"stun": 1})], [spell("{R}")], [top])
    )


@pytest.mark.parametrize(
    ("yours", "theirs", "verdicts"),
    [
        (["3 Island"], ["2 Forest"], ["legal"]),
        (["Island"], ["2 Forest"], ["unsure"]),
        (["Island"], [on("Forest", tapped=True)], []),
        (["Swamp"], ["2 Forest"], []),
        (["Island"], [on("Pet", tapped=True)], ["unsure"]),
    ],
)
def test_assist_is_a_doubt_where_help_would_decide(yours, theirs, verdicts):
    pet = custom("Pet", "Creature", "Sacrifice this creature: Add {B}{B}.")
    at = position(yours, [spell("{2}{U}", "Assist")], [pet], opponent=theirs)
    assert [each.verdict for each in plays(at)] == verdicts


def test_another_players_floating_mana_may_assist():
    at = position(["Island"], [spell("{2}{U}", "Assist")])
    assert is_illegal(at)
    at = castable.Position.from_dict(at.to_dict() | {"opponent": {"mana_pool": "GG"}})
    assert [each.verdict for each in plays(at)] == ["unsure"]


@pytest.mark.parametrize(("cost", "legal"), [("{W}{W}", True), ("{B}{B}", False)])
def test_any_colour_pays_only_for_the_borrowed_mana_abilities(cost, legal):
    thief = custom(
        "Thief",
        "Creature",
        f"{{R}}, {{T}}: Add {{B}}{{B}}.\n{BORROWS} You may spend mana as though it were mana of "
        "any color to activate those abilities.",
    )
    lender = custom("Filter", "Creature", "{G}, {T}: Add {W}{W}.")
    at = position([thief, "Island"], [spell(cost)], graveyard=[lender])
    assert paid(at) if legal else is_illegal(at)


@pytest.mark.parametrize(
    ("words", "token", "verdict"),
    [
        ("target creature with mana value 3 or less", False, "unsure"),
        ("target creature with mana value 3 or less", True, "legal"),
        ("two target creatures with total mana value 3 or less", False, "unsure"),
        ("target creature", False, "legal"),
    ],
)
def test_the_mana_value_of_a_melded_permanent_is_not_known(words, token, verdict):
    host = custom("Host", "Creature", "") | {"layout": "meld", "mana_cost": ""}
    theirs = [on("Host", token=token), *["Grizzly Bears"] * ("two" in words)]
    at = position(["Swamp"], [spell("{B}", f"Destroy {words}.")], [host], opponent=theirs)
    assert [each.verdict for each in plays(at)] == [verdict]


@pytest.mark.parametrize(("target", "count"), [("you", 1), ("opponent", 0)])
def test_paying_to_end_an_effect_is_a_special_action(target, count):
    sting = spell(
        "{R}",
        "Target player loses 1 life. That player loses 2 life at the beginning of your next upkeep "
        "unless they pay {U} before that step.",
    )
    them = {"effects": [{"card": "Spell", "target": target}]}
    data = {"you": {"battlefield": ["2 Island"]}, "opponent": them, "cards": [sting]}
    at = castable.Position.from_dict(data)
    found = plays(at, action="special", verdict="legal")
    assert len(found) == len(plays(at)) == count
    assert not any(plays(at.apply(each)) for each in found)
