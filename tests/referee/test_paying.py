"""Paying a play's total cost."""

import pytest

from castable.board.printed import changed
from castable.referee.debts import reached
from castable.referee.steps import Step
from castable.structs import replace
from castable_models.errors import IllegalPlayError
from castable_models.position.parse import parse_position
from castable_models.position.write import to_dict
from castable_models.vocabulary.continuous import Crews
from castable_models.vocabulary.costs import Total
from tests.referee.tables import activating, casting, custom, names, pay, refused, table, tap


def is_paid(at, total, steps):
    try:
        at.pay(total, steps)
    except IllegalPlayError:
        return False
    return True


@pytest.mark.parametrize(
    ("pool", "cost", "more", "legal"),
    [
        ("UB", "{1}{U}", {}, True),
        ("BB", "{1}{U}", {}, False),
        ("UUU", "{1}{U}", {}, False),
        ("U", "{1}{U}", {}, False),
        ("WU", "{W/U}{W/B}", {}, True),
        ("UU", "{W/U}{W/B}", {}, False),
        ("G", "{C}", {}, False),
        ("C", "{C/W}", {}, True),
        ("G", "{S}", {}, False),
        ("G", "{U}", {"any_mana": "color"}, True),
        ("G", "{C}", {"any_mana": "color"}, False),
        ("G", "{C}", {"any_mana": "type"}, True),
        ("BBG", "{2}{B}", {"x_mana": 1, "x_types": "B"}, True),
        ("BGG", "{2}{B}", {"x_mana": 1, "x_types": "B"}, False),
    ],
)
def test_mana_must_match_the_symbols_exactly(pool, cost, more, legal):
    at = table(mana_pool=pool)
    assert is_paid(at, casting(at, cost, **more), [pay(pool)]) == legal


def test_snow_mana_is_known_by_its_source():
    at = table("Snow-Covered Island", "Island")
    taps = [tap("Island"), tap("Snow-Covered Island")]
    assert is_paid(at, casting(at, "{S}"), [*taps, pay("U")])
    with refused("106.6"):
        at.pay(casting(at, "{S}"), [*taps, pay("U", ("U", "Island"))])
    with refused("106.4"):
        at.pay(casting(at, "{U}"), [*taps, pay("U", ("U", None))])


@pytest.mark.parametrize(
    ("restriction", "allowed"),
    [
        ("Spend this mana only to cast creature spells.", {"Llanowar Elves", "Ornithopter"}),
        ("Spend this mana only to cast a creature spell of the chosen type.", {"Llanowar Elves"}),
        ("Spend this mana only to cast an instant or sorcery spell.", {"Opt", "Duress"}),
        ("Spend this mana only to cast a spell from your graveyard.", {"Duress"}),
        ("Spend this mana only to cast an Elf spell or an instant spell.",
         {"Llanowar Elves", "Opt"}),
        ("Spend this mana only to activate abilities.", {"Bonesplitter", "Street Wraith"}),
        ("Spend this mana only to cast artifact spells or activate abilities of artifacts.",
         {"Ornithopter", "Bonesplitter"}),
        ("Spend this mana only to activate abilities of creatures.", set()),
        ("Spend this mana only to activate abilities of creature sources.", {"Street Wraith"}),
        ("This mana can't be spent to cast a nonartifact spell.",
         {"Ornithopter", "Bonesplitter", "Street Wraith"}),
        ("This mana can't be spent to pay generic mana costs.", set()),
        ("Spend this mana only on costs that contain {X}.", {"Opt"}),
        ("Spend this mana only to pay cumulative upkeep costs.", set()),
    ],
)  # fmt: skip
def test_restricted_mana(restriction, allowed):
    at = table(
        {"card": "Shrine", "chosen": "Elf"},
        "Bonesplitter",
        hand=["Opt", "Llanowar Elves", "Ornithopter", "Street Wraith"],
        graveyard=["Duress"],
        cards=[custom("Shrine", "Land", f"{{T}}: Add {{G}}. {restriction}")],
    )
    spells = ("Opt", "Llanowar Elves", "Ornithopter", "Duress")
    totals = {name: casting(at, "{1}", card=name, had_x=name == "Opt") for name in spells}
    totals |= {name: activating(at, name, "{1}") for name in ("Bonesplitter", "Street Wraith")}
    paid = {name for name, total in totals.items() if is_paid(at, total, [tap("Shrine"), pay()])}
    assert paid == allowed


def test_floating_mana_keeps_its_restriction_and_gains_none():
    at = table(mana_pool=[{"mana": "{C}{C}", "from": "Eldrazi Temple"}])
    assert not is_paid(at, casting(at, "{1}"), [pay()])
    for made, source in (("C", None), ("CC", "Eldrazi Temple")):
        pool = (
            table("Eldrazi Temple").activate(tap("Eldrazi Temple", made)).state.players[0].mana_pool
        )
        assert {mana.source and mana.source.name for mana in pool} == {source}


def test_triggered_mana_is_free_of_the_lands_restriction():
    cavern = {"card": "Cavern of Souls", "chosen": "Elf"}
    at = table(cavern, {"card": "Wild Growth", "attached_to": "Cavern of Souls"})
    step = tap("Cavern of Souls", "GG")
    assert is_paid(at, casting(at, "{G}"), [step, pay("G", ("G", "Wild Growth"))])
    assert not is_paid(at, casting(at, "{G}{G}"), [step, pay()])


def test_spending_as_though():
    at = table("Chromatic Orrery", mana_pool="G")
    assert is_paid(at, casting(at, "{U}"), [pay("G")])
    assert not is_paid(at, casting(at, "{C}"), [pay("G")])


def test_a_spell_may_say_which_mana_pays_for_it():
    text = "Spend only mana produced by basic lands to cast this spell."
    at = table("Forest", "Bayou", hand=["Dino"], cards=[custom("Dino", "Creature", text, "{G}")])
    total = casting(at, "{G}", card="Dino")
    assert [is_paid(at, total, [tap(land, "G"), pay()]) for land in ("Forest", "Bayou")] == [
        True,
        False,
    ]


def test_mana_abilities_come_first_and_everything_is_paid_once():
    at = table("Swamp", "Island")
    total, life = casting(at, "{B}", "pay 1 life"), Step("life", amount=1)
    assert is_paid(at, total, [tap("Swamp"), life, pay()])
    assert is_paid(at, total, [tap("Swamp"), pay(), life])
    with refused("601.2g"):
        at.pay(total, [life, tap("Swamp"), pay()])
    for steps in ([pay()], [life], [pay(), life, life], [pay(), pay(), life]):
        with refused("601.2h"):
            at.pay(total, [tap("Swamp"), *steps])
    with refused("601.2g"):
        at.pay(activating(at, "Island", "", "pay 1 life", has_mana=False), [tap("Swamp"), life])


@pytest.mark.parametrize(
    ("cost", "steps", "legal"),
    [
        ("pay 5 life", [Step("life", amount=5)], True),
        ("pay 6 life", [Step("life", amount=6)], False),
        ("pay 3 life, pay 3 life", [Step("life", amount=3)] * 2, False),
        ("pay {e}{e}", [Step("player_counters", amount=2, counter="energy")], True),
        ("pay {e}{e}{e}", [Step("player_counters", amount=3, counter="energy")], False),
        ("sacrifice a creature", [Step("sacrifice", "Hill Giant")], True),
        ("sacrifice a creature", [Step("sacrifice", "Glory Seeker")], False),
        ("sacrifice a creature", [Step("sacrifice", "Treasure")], False),
        ("sacrifice two creatures", [Step("sacrifice", "Hill Giant")] * 2, False),
        ("sacrifice an artifact, sacrifice a creature",
         [Step("sacrifice", "Ornithopter"), Step("sacrifice", "Treasure")], True),
        ("tap an untapped creature you control, sacrifice a creature",
         [Step("tap", "Hill Giant"), Step("sacrifice", "Hill Giant")], True),
        ("tap an untapped creature you control, sacrifice a creature",
         [Step("sacrifice", "Hill Giant"), Step("tap", "Hill Giant")], False),
        ("discard a card", [Step("discard", "Opt")], False),
        ("discard a card, exile a card from your graveyard",
         [Step("discard", "Duress"), Step("exile", "Duress")], True),
        ("sacrifice an artifact, exile a card from your graveyard",
         [Step("sacrifice", "Ornithopter"), Step("exile", "Ornithopter")], True),
        ("sacrifice an artifact, exile a card from your graveyard",
         [Step("sacrifice", "Treasure"), Step("exile", "Treasure")], False),
        ("discard a card at random, pay 1 life", [Step("life"), Step("discard")], True),
        ("discard a card at random, exile a card from your graveyard",
         [Step("discard", "Duress"), Step("exile", "Duress")], False),
        ("mill two cards", [Step("mill", amount=2)], True),
        ("mill three cards", [Step("mill", amount=3)], False),
        ("remove two +1/+1 counters from a creature you control",
         [Step("remove_counters", "Ornithopter", amount=2, counter="+1/+1")], False),
        ("remove a +1/+1 counter from a creature you control",
         [Step("remove_counters", "Ornithopter", amount=1, counter="+1/+1")], True),
        ("collect evidence 4", [Step("exile", "Divination")], False),
        ("collect evidence 4", [Step("exile", "Divination"), Step("exile", "Shock")], True),
    ],
)  # fmt: skip
def test_costs_other_than_mana(cost, steps, legal):
    at = table(
        *("Hill Giant", "Treasure", {"card": "Ornithopter", "counters": {"+1/+1": 1}}),
        hand=["Opt", "Duress"],
        graveyard=["Divination", "Shock"],
        opponent=["Glory Seeker"],
        library=["Forest"],
        library_size=2,
        life=5,
        counters={"energy": 2},
    )
    assert is_paid(at, casting(at, "", cost), steps) == legal


def test_a_card_that_is_exiled_instead_never_reaches_the_graveyard():
    text = "If a card or token would be put into a graveyard from anywhere, exile it instead."
    at = table("Rest", "Hill Giant", cards=[custom("Rest", "Enchantment", text)])
    total = casting(at, "", "sacrifice a creature, exile a card from your graveyard")
    assert not is_paid(at, total, [Step("sacrifice", "Hill Giant"), Step("exile", "Hill Giant")])
    assert list(at.cost_steps(total)) == []


def test_a_ban_on_paying_life_and_sacrificing():
    text = (
        "Players can't pay life or sacrifice nonland permanents "
        "to cast spells or activate abilities."
    )
    at = table("Ban", "Treasure", "Mana Confluence", cards=[custom("Ban", "Enchantment", text)])
    assert list(at.mana_steps(False)) == []
    with refused("101.2"):
        at.pay(casting(at, "", "pay 1 life"), [Step("life", amount=1)])


def test_a_source_cannot_tap_for_mana_and_for_its_own_ability():
    at = table("Mind Stone", "Island")
    total = activating(at, "Mind Stone", "{1}", "{t}, sacrifice ~")
    rest = [pay(), Step("tap", "Mind Stone"), Step("sacrifice", "Mind Stone")]
    assert is_paid(at, total, [tap("Island"), *rest])
    with refused("118.3"):
        at.pay(total, [tap("Mind Stone"), *rest])


def test_summoning_sickness_stops_only_the_tap_symbol():
    at = table({"card": "Hill Giant", "summoning_sick": True})
    step = [Step("tap", "Hill Giant")]
    assert is_paid(
        at, activating(at, "Hill Giant", "", "tap an untapped creature you control"), step
    )
    with refused("302.6"):
        at.pay(activating(at, "Hill Giant", "", "{t}"), step)


@pytest.mark.parametrize(
    ("card", "cost", "steps", "legal"),
    [
        ("Stoke the Flames", "{R}", [Step("convoke", "Hill Giant", mana="{R}")], True),
        ("Stoke the Flames", "{R/W}", [Step("convoke", "Hill Giant")], True),
        ("Stoke the Flames", "{R}", [Step("convoke", "Hill Giant", mana="{1}")], False),
        ("Stoke the Flames", "{R}", [Step("convoke", "Llanowar Elves", mana="{R}")], False),
        ("Stoke the Flames", "{C}", [Step("convoke", "Ornithopter")], False),
        ("Stoke the Flames", "{2}",
         [tap("Llanowar Elves"), pay(), Step("convoke", "Llanowar Elves", mana="{1}")], False),
        ("Stoke the Flames", "{2}",
         [tap("Llanowar Elves"), pay(), Step("convoke", "Hill Giant", mana="{1}")], True),
        ("Treasure Cruise", "{1}", [Step("convoke", "Hill Giant", mana="{1}")], False),
        ("Treasure Cruise", "{1}", [Step("delve", "Shock", mana="{1}")], True),
        ("Treasure Cruise", "{U}", [Step("delve", "Shock", mana="{U}")], False),
        ("Treasure Cruise", "{2}", [Step("delve", "Shock", mana="{1}")] * 2, False),
        ("Treasure Cruise", "{1}{U}",
         [tap("Lotus Petal", "U"), Step("delve", "Lotus Petal", mana="{1}"), pay("U")], True),
        ("Reverse Engineer", "{1}", [Step("improvise", "Ornithopter", mana="{1}")], True),
        ("Reverse Engineer", "{1}", [Step("improvise", "Hill Giant", mana="{1}")], False),
    ],
)  # fmt: skip
def test_objects_in_place_of_mana(card, cost, steps, legal):
    at = table(
        "Hill Giant",
        "Llanowar Elves",
        "Ornithopter",
        "Lotus Petal",
        hand=[card],
        graveyard=["Shock"],
    )
    assert is_paid(at, casting(at, cost, card=card), steps) == legal


def test_waterbending_pays_only_its_own_part():
    at = table("Hill Giant", "Bonesplitter")
    steps = [Step("waterbend", id, mana="{1}") for id in ("Hill Giant", "Bonesplitter")]
    assert is_paid(at, casting(at, "{2}", waterbend=2), steps)
    with refused("701.67a"):
        at.pay(casting(at, "{2}", waterbend=1), steps)


def test_the_state_afterwards_is_a_whole_position():
    eyes = {"card": "Sentinel's Eyes", "attached_to": "Soldier"}
    soldier = {"token": "Soldier", "type_line": "Creature — Soldier", "power": 1, "toughness": 1}
    at = table("Sol Ring", "Treasure", soldier, eyes, hand=["Opt", "Duress"])
    steps = [tap("Sol Ring"), tap("Treasure", "U"), pay("UC")]
    steps += [Step("sacrifice", "Soldier"), Step("discard", "Duress"), Step("life")]
    paid = at.pay(casting(at, "{1}{U}", "sacrifice a creature, discard a card, pay 2 life"), steps)
    you = paid.state.players[0]
    assert (names(you.battlefield), you.hand, you.life) == (["Sol Ring"], (), 18)
    assert names(you.graveyard) == ["Duress", "Sentinel's Eyes"]
    assert names(item.entry for item in paid.state.stack) == ["Opt"]
    assert {"life_lost": 2, "cards_discarded": 1, "creatures_died": 1}.items() <= set(you.this_turn)
    receipt = paid.receipt
    assert (receipt.tapped, receipt.sacrificed) == (
        ("Sol Ring", "Treasure"),
        ("Treasure", "Soldier"),
    )
    assert (receipt.discarded, receipt.life, receipt.floating) == (("Duress",), 2, "{C}")
    assert parse_position(to_dict(paid.state)).players[0].mana_pool == you.mana_pool


@pytest.mark.parametrize(
    ("card", "mana", "others", "count"),
    [
        ("Opt", "{1}", "", 2),
        ("Opt", "{U}{U}", "", 0),
        ("Opt", "", "sacrifice a creature", 2),
        ("Opt", "", "sacrifice two creatures", 2),
        ("Opt", "", "sacrifice a creature, exile two cards from your graveyard", 2),
        ("Stoke the Flames", "{R}{R}", "", 1),
        ("Stoke the Flames", "{1}{R}", "", 6),
        ("Treasure Cruise", "{3}{U}", "sacrifice a creature", 2),
    ],
)
def test_the_ways_to_finish_paying(card, mana, others, count):
    at = table("2 Grizzly Bears", "Hill Giant", hand=[card], graveyard=["Shock"], mana_pool="UR")
    total = casting(at, mana, others, card=card)
    ways = list(at.cost_steps(total))
    assert len(ways) == count
    assert all(is_paid(at, total, steps) for steps in ways)


@pytest.mark.parametrize(("crew", "legal"), [(["a"], False), (["a", "b"], True), (["c"], True)])
def test_crew_adds_up_power(crew, legal):
    at = table("Smuggler's Copter", "Llanowar Elves#a", "Llanowar Elves#b", "Hill Giant#c")
    cost = "tap any number of untapped creatures you control with total power 2 or greater"
    total = activating(at, "Smuggler's Copter", "", cost)
    assert is_paid(at, total, [Step("tap", id) for id in crew]) == legal


def test_a_very_long_payment():
    at = table("120 Forest")
    taps = [tap(entry.id, "G") for entry in at.state.players[0].battlefield]
    spent = pay(None, *(("G", step.id) for step in taps))
    assert len(at.pay(casting(at, "{120}"), [*taps, spent]).receipt.tapped) == 120


def test_a_pilot_crews_with_more_than_its_power():
    elves = table("Llanowar Elves").board.by_id("Llanowar Elves")
    pilot = replace(elves, traits=changed(elves.traits, abilities=(Crews(more=2),)))
    assert [reached(Total(of, 3), (pilot,)) for of in ("crew_power", "power")] == [3, 1]
