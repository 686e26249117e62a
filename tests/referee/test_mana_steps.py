"""Activating mana abilities, while casting and beforehand."""

import pytest

from castable.referee.steps import Step
from castable_models.errors import IllegalPlayError
from tests.referee.tables import after, casting, custom, makes, names, pay, refused, table, tap


def test_a_step_gives_a_new_table():
    start = table("Swamp")
    tapped = start.activate(tap("Swamp", "{B}", Step("tap", "Swamp")))
    assert (start.pool, start.state.players[0].battlefield[0].tapped) == ((), False)
    assert [mana.types for mana in tapped.pool] == ["B"]
    with refused("118.3"):
        tapped.activate(tap("Swamp", "{B}"))


@pytest.mark.parametrize(
    ("step", "rule"),
    [
        (tap("Swamp", "{U}"), "106.3"),
        (tap("Swamp", "{B}{B}"), "106.3"),
        (tap("Swamp", "black"), "106.1b"),
        (tap("Swamp", "{B}", amount=2), "107.3a"),
        (tap("Swamp", "{B}", card="Island"), "118.3"),
        (tap("Swamp", "{B}", Step("tap", "Birds of Paradise")), "118.3"),
        (tap("Swamp", "{B}", Step("life", amount=1)), "601.2h"),
        (tap("nothing", "{B}"), "118.3"),
        (tap("Opt", "{U}"), "605.1a"),
        (tap("Island", "{U}"), "602.2"),
        (tap("Birds of Paradise"), "106.3"),
        (tap("Llanowar Elves", "{G}"), "302.6"),
        (tap("Dimir Signet", "{U}{B}"), "118.3"),
        (tap("Dimir Signet", "{U}{B}", Step("tap", "Dimir Signet")), "601.2h"),
        (tap("Ashnod's Altar", "{C}{C}"), "601.2h"),
        (tap("Lion's Eye Diamond", "{U}{U}{U}"), "304.5"),
    ],
)
def test_steps_that_the_rules_refuse(step, rule):
    at = table(
        *("Swamp", "Birds of Paradise", {"card": "Llanowar Elves", "summoning_sick": True}),
        *("Dimir Signet", "Ashnod's Altar", "Lion's Eye Diamond"),
        opponent=["Island"],
    )
    with refused(rule):
        at.activate(step)


def test_the_error_names_the_step():
    at = table("Swamp", "Island")
    with pytest.raises(IllegalPlayError, match=r"^step 2 \(mana 'Island'\): it does not make"):
        at.pay(casting(at, "{2}"), [tap("Swamp", "B"), tap("Island", "B"), pay()])
    with pytest.raises(IllegalPlayError, match=r"^step 2 \(pay"):
        at.pay(casting(at, "{U}"), [tap("Swamp", "B"), pay("B")])


def test_signets_need_an_order():
    at = table("Swamp", "Dimir Signet", "Izzet Signet")
    assert {step.id for step in at.mana_steps(False)} == {"Swamp"}
    steps = [tap("Swamp"), tap("Dimir Signet", "UB"), tap("Izzet Signet", "UR"), pay()]
    for cost in ("{U}{U}{R}", "{U}{B}{R}"):
        assert at.pay(casting(at, cost), steps).pool == ()
    with refused("601.2h"):
        at.pay(casting(at, "{U}{B}{B}"), steps)


def test_each_step_sees_what_the_last_one_left():
    at = table("Gaea's Cradle", "Ashnod's Altar", "Ornithopter", "Mox Opal")
    eaten = at.activate(tap("Ashnod's Altar", "CC"))
    assert (makes(at, "Gaea's Cradle"), makes(eaten, "Gaea's Cradle")) == ({"{G}"}, {""})
    assert makes(at, "Mox Opal")
    with refused("602.5"):
        eaten.activate(tap("Mox Opal", "G"))


def test_sacrificing_the_ban_lifts_it():
    altar = custom("Forge", "Land", "Sacrifice an artifact: Add {C}.")
    at = table("Forge", "Null Rod", "Sol Ring", cards=[altar])
    with refused("602.5"):
        at.activate(tap("Sol Ring"))
    freed = after(at, tap("Forge", "C", Step("sacrifice", "Null Rod")), tap("Sol Ring"))
    assert freed.receipt.floating == "{C}{C}{C}"


def test_a_tax_on_abilities_reaches_mana_abilities():
    tax = custom("Toll", "Enchantment", "Activated abilities cost {1} more to activate.")
    assert makes(table("Toll", "Sol Ring", cards=[tax]), "Sol Ring") == set()
    paid = table("Toll", "Sol Ring", cards=[tax], mana_pool="G").activate(tap("Sol Ring"))
    assert paid.receipt.floating == "{C}{C}"


def test_life_may_pay_for_a_symbol_of_a_mana_ability():
    text = "For each {B} in a cost, you may pay 2 life rather than pay that mana."
    cards = [custom("Pact", "Enchantment", text), custom("Bog", "Land", "{B}, {T}: Add {R}{R}.")]
    receipt = table("Pact", "Bog", cards=cards).activate(tap("Bog")).receipt
    assert (receipt.life, receipt.floating) == (2, "{R}{R}")


def test_once_each_turn():
    once = table("Wall of Roots").activate(tap("Wall of Roots", "G"))
    assert once.state.players[0].battlefield[0].counters == (("-0/-1", 1),)
    with refused("602.5"):
        once.activate(tap("Wall of Roots", "G"))


def test_the_untap_symbol():
    at = table({"card": "Pili-Pala", "tapped": True}, mana_pool="CC")
    assert not at.activate(tap("Pili-Pala", "U")).state.players[0].battlefield[0].tapped
    assert makes(table("Pili-Pala", mana_pool="CC"), "Pili-Pala") == set()


def test_a_land_goes_with_its_last_counter():
    text = (
        "{T}, Remove a mining counter from this land: Add one mana of any color. "
        "If there are no mining counters on this land, sacrifice it."
    )
    for counters, sacrificed in ((2, ()), (1, ("Mine",))):
        mine = {"card": "Mine", "counters": {"mining": counters}}
        at = table(mine, cards=[custom("Mine", "Land", text)])
        assert at.activate(tap("Mine", "R")).receipt.sacrificed == sacrificed


def test_a_spell_cannot_pay_for_itself_from_the_hand():
    at = table(hand=["Elvish Spirit Guide"])
    assert at.activate(tap("Elvish Spirit Guide")).receipt.exiled == ("Elvish Spirit Guide",)
    with refused("602.2"):
        at.announce("Elvish Spirit Guide").activate(tap("Elvish Spirit Guide"))


def test_damage_is_unlimited_but_must_not_kill_beforehand():
    at = table("Ancient Tomb", life=1)
    receipt = at.pay(casting(at, "{2}"), [tap("Ancient Tomb"), pay()]).receipt
    assert (receipt.life, receipt.lethal) == (2, True)
    with refused("704.5a"):
        at.activate(tap("Ancient Tomb", before=True))
    assert list(at.mana_steps(before=True)) == []


def test_a_triggers_damage_waits_until_the_play_is_made():
    at = table("City of Brass", "Underground River", life=2)
    total = casting(at, "{U}", "pay 2 life")
    paid = at.pay(total, [tap("City of Brass", "U"), pay(), Step("life", amount=2)])
    assert (paid.receipt.life, paid.state.players[0].life) == (3, -1)
    with refused("119.4"):
        at.pay(total, [tap("Underground River", "U"), pay(), Step("life", amount=2)])


def test_the_diamond_discards_the_hand_beforehand():
    at = table("Lion's Eye Diamond", hand=["Opt", "Duress"])
    cracked = at.activate(tap("Lion's Eye Diamond", "UUU", before=True))
    assert sorted(names(cracked.state.players[0].graveyard)) == [
        "Duress",
        "Lion's Eye Diamond",
        "Opt",
    ]
    assert dict(cracked.state.players[0].this_turn)["cards_discarded"] == 2
    partly = Step("discard", "Opt"), Step("sacrifice", "Lion's Eye Diamond")
    with refused("601.2h"):
        at.activate(tap("Lion's Eye Diamond", "UUU", *partly, before=True))
    with refused("601.2"):
        at.announce("Opt").activate(tap("Lion's Eye Diamond", "UUU", before=True))


def test_state_based_actions_follow_a_step_beforehand_only():
    wall = {"card": "Wall of Roots", "counters": {"-0/-1": 4}}
    at = table(wall, {"card": "Sentinel's Eyes", "attached_to": "Ornithopter"}, "Ornithopter",
               "Ashnod's Altar")  # fmt: skip
    assert at.activate(tap("Wall of Roots")).state.players[0].graveyard == ()
    died = at.activate(tap("Wall of Roots", before=True))
    assert names(died.state.players[0].graveyard) == ["Wall of Roots"]
    eaten = at.activate(tap("Ashnod's Altar", "CC", Step("sacrifice", "Ornithopter"), before=True))
    assert names(eaten.state.players[0].graveyard) == ["Ornithopter", "Sentinel's Eyes"]


@pytest.mark.parametrize(
    ("text", "victim", "triggered", "sure"),
    [
        ("When this creature dies, you gain 1 life.", "Watcher", True, True),
        ("When this creature dies, you gain 1 life.", "Ornithopter", False, True),
        ("When this creature enters, sacrifice a land.", "Watcher", False, True),
        ("Whenever another creature dies, scry 1.", "Ornithopter", True, True),
        ("Whenever you sacrifice a permanent, scry 1.", "Ornithopter", True, True),
        ("Whenever a creature an opponent controls dies, scry 1.", "Ornithopter", False, True),
        ("Whenever you discard a card, scry 1.", "Ornithopter", False, True),
        ("Undying", "Watcher", True, True),
        ("Whenever a creature dies by moonlight, scry 1.", "Ornithopter", True, False),
        ("Whenever a land dies by moonlight, scry 1.", "Ornithopter", False, True),
        ("When this creature dies, if the moon is full, scry 1.", "Watcher", True, False),
        ("When this creature dies, destroy target artifact.", "Watcher", True, True),
        ("When this creature dies, destroy target land.", "Watcher", False, True),
        ("If a creature would die, it glows instead.", "Ornithopter", False, True),
    ],
)
def test_triggers_beforehand(text, victim, triggered, sure):
    cards = [custom("Watcher", "Creature — Spirit", text)]
    at = table("Ashnod's Altar", "Watcher", "Ornithopter", cards=cards)
    eaten = at.activate(tap("Ashnod's Altar", "CC", Step("sacrifice", victim), before=True))
    assert (eaten.triggered, eaten.trigger_doubt is None) == (triggered, sure)


def test_triggers_from_other_zones():
    cards = [
        custom("Ghost", "Creature", "Whenever a creature dies, return this card from your "
               "graveyard to your hand."),
        custom("Moth", "Creature", "When this card is put into your graveyard from your library, "
               "scry 1."),
        custom("Bell", "Artifact", "{T}: Add {C}. When you do, scry 1."),
    ]  # fmt: skip
    eat = tap("Ashnod's Altar", "CC", Step("sacrifice", "Moth"), before=True)
    assert not table("Ashnod's Altar", "Moth", cards=cards).activate(eat).triggered
    haunted = table("Ashnod's Altar", "Moth", graveyard=["Ghost"], cards=cards).activate(eat)
    assert haunted.triggered
    assert table("Bell", cards=cards).activate(tap("Bell", before=True)).triggered


def test_city_of_brass_triggers_unless_it_has_lost_its_text():
    step = tap("City of Brass", "R", before=True)
    assert table("City of Brass").activate(step).triggered
    assert not table("City of Brass", "Blood Moon").activate(step).triggered
    growth = {"card": "Wild Growth", "attached_to": "Forest"}
    assert not table("Forest", growth).activate(tap("Forest", before=True)).triggered


def test_copies_are_listed_once_unless_something_tells_them_apart():
    def count(at):
        return len(list(at.mana_steps(False)))

    forests = ("Forest#a", "Forest#b", "Forest#c")
    assert count(table(*forests)) == 1
    assert count(table(*forests, pinned=["b"])) == 2
    assert count(table(*forests, {"card": "Wild Growth", "attached_to": "c"})) == 2
    at = table(*forests, "Swamp")
    assert after(at, tap("a"), tap("Swamp")).key() == after(at, tap("Swamp"), tap("b")).key()
    assert after(at, tap("a")).key() != after(at, tap("Swamp")).key()


@pytest.mark.parametrize("before", [False, True])
def test_every_listed_step_replays_to_its_table(before):
    at = table(
        *("Mystic Gate", "Springleaf Drum", "Birds of Paradise", "Treasure", "Phyrexian Tower"),
        *("Krark-Clan Ironworks", "Lion's Eye Diamond", "Mana Confluence", "Aether Hub"),
        {"card": "Pentad Prism", "counters": {"charge": 1}},
        mana_pool="WU",
        counters={"energy": 1},
    )
    moves = list(at.moves(before))
    assert len({step.id for step, _ in moves}) == 9 + before
    for step, reached in moves:
        replayed = at.activate(step)
        assert (replayed.key(), replayed.receipt) == (reached.key(), reached.receipt)
