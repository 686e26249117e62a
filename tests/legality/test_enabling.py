"""Mana abilities used first can make an object fit a cost, or meet a condition together."""

import pytest

from tests.api.asking import extra, is_illegal, on, paid, plays, position, spell
from tests.referee.tables import custom

ALTAR = "Ashnod's Altar"
MAGUS = custom("Magus", "Creature — Wizard", "Nonbasic lands are Mountains.")
MOON = custom("Moon", "Enchantment", "Nonbasic lands are Mountains.")
DUAL = custom("Dual", "Land — Forest Island", "")
TYRANT = custom("Tyrant", "Creature — Warlock", "Other creatures get -1/-1.")
GHOST = custom("Ghost", "Creature — Spirit", "All creatures are black.")
WAGON = custom("Wagon", "Artifact — Vehicle", "Crew 3")
WOODSMAN = custom("Woodsman", "Artifact", "{T}, Sacrifice a Forest: Add {G}{G}{G}.")
BEARS = "Grizzly Bears"


@pytest.mark.parametrize(
    "words", ["return an Island you control to its owner's hand", "sacrifice a Forest"]
)
def test_a_land_gets_back_the_type_that_a_cost_asks_for(words):
    card = extra("{2}", words)
    assert "Magus" in paid(position([MAGUS, ALTAR, DUAL], [card])).sacrificed
    assert is_illegal(position([MOON, ALTAR, BEARS, DUAL], [card]))


def test_the_mana_is_still_needed():
    assert is_illegal(position([MAGUS, ALTAR, DUAL], [extra("{4}", "sacrifice a Forest")]))


def test_creatures_get_back_the_power_to_crew():
    def crewing(*creatures):
        tyrant = on("Tyrant", tapped=True)
        return position([tyrant, ALTAR, WAGON, *creatures], cards=[TYRANT])

    assert paid(crewing(BEARS, BEARS), "Wagon").sacrificed == ("Tyrant",)
    assert is_illegal(crewing(BEARS), "Wagon")


@pytest.mark.parametrize("type_line", ["Enchantment", "Creature — Elf"])
def test_it_may_take_several_sacrifices_to_make_another_creature_fit(type_line):
    text = "As long as there are two or more cards in your graveyard, creatures you control get "
    anthem = custom("Anthem", type_line, text + "+2/+2.")
    card = extra("{2}", "sacrifice a creature with power 3 or greater")
    elves = ["Llanowar Elves", "Pet"] + ["Shade"] * (type_line == "Enchantment")
    assert len(paid(position([anthem, ALTAR, *elves], [card])).sacrificed) == 3
    assert is_illegal(position([anthem, ALTAR, *elves[1:]], [card]))


def test_a_land_gets_back_the_type_that_a_mana_ability_asks_for():
    def beside(hinderer):
        lands = [on("Dual", tapped=True)]
        return position([hinderer, ALTAR, WOODSMAN, *lands], [spell("{G}{G}{G}")], [DUAL])

    assert paid(beside(MAGUS)).sacrificed == ("Magus", "Dual")
    assert is_illegal(beside(MOON))


def test_a_creature_gets_back_the_colour_to_convoke():
    def casting(cost):
        ghost = on("Ghost", tapped=True)
        return position([ghost, ALTAR, BEARS], [spell(cost, "Convoke")], [GHOST])

    assert paid(casting("{G}")).sacrificed == ("Ghost",)
    assert is_illegal(casting("{W}"))


def test_a_cost_with_nothing_to_take_is_refused_whatever_the_mana():
    horde = [custom(f"Elf {number}", "Creature — Elf", "") for number in range(14)]
    at = position([MAGUS, ALTAR, DUAL, *horde], [extra("{1}", "sacrifice a Goblin")])
    assert not plays(at)


_THRESHOLD = " Activate only if there are seven or more cards in your graveyard."
HERMIT = custom("Hermit", "Creature — Elf", "{T}: Add {G}." + _THRESHOLD)
APE = custom("Ape", "Creature — Ape", "This creature gets +1/+2 as long as you control a Forest.")
CHIEF = custom("Lord", "Creature — Elf", "{T}: Add {G} for each Bear you control.")


@pytest.mark.parametrize("fodder", [APE, CHIEF], ids=["conditional", "counting"])
def test_creatures_of_use_can_be_sacrificed_to_reach_the_threshold_of_another(fodder):
    healer = custom("Healer", "Creature — Elf", "{T}: You gain 1 life." + _THRESHOLD)
    entry = on(fodder["name"], tapped=True)

    def beside(creature, hand, buried):
        battlefield = [ALTAR, creature, entry, BEARS]
        return position(battlefield, hand, [fodder], graveyard=[f"{buried} Swamp"])

    assert len(paid(beside(healer, [], 5), "Healer").sacrificed) == 2
    assert len(paid(beside(HERMIT, [spell("{4}{G}")], 5)).sacrificed) == 2
    assert is_illegal(beside(healer, [], 4), "Healer")


def test_a_creature_of_use_can_be_sacrificed_to_begin_an_effect():
    text = "As long as there are two or more cards in your graveyard, other creatures you control "
    anthem = custom("Anthem", "Creature — Elf", text + "get +3/+3.")
    card = extra("{2}", "sacrifice an artifact creature with power 3 or greater")
    at = position([ALTAR, anthem, APE, BEARS, "Ornithopter"], [card])
    assert sorted(paid(at).sacrificed) == ["Ape", BEARS, "Ornithopter"]


def test_a_source_that_is_freed_can_tap_or_untap_what_a_cost_asks_for():
    text = "{T}, Untap a tapped creature you control: Add {G}."
    waker = custom("Waker", "Artifact", text + _THRESHOLD)
    seer = custom("Seer", "Creature — Elf", "{T}: You gain 1 life.")
    card = extra("{1}", "sacrifice a tapped creature")
    for buried, is_legal in ((6, True), (5, False)):
        graveyard = [f"{buried} Swamp"]
        assert (
            bool(plays(position(["Lotus Petal", HERMIT], [card], graveyard=graveyard))) == is_legal
        )
        battlefield = ["Lotus Petal", waker, on("Seer", tapped=True)]
        assert (
            bool(plays(position(battlefield, [], [seer], graveyard=graveyard), "Seer")) == is_legal
        )


def test_a_creature_that_grows_too_little_to_crew_leaves_no_doubt():
    shade = custom("Shadow", "Creature", "This creature gets -X/-X, where X is your life total.")
    shade |= {"power": "13", "toughness": "13"}
    lands = ["Mana Confluence", "City of Brass", "Llanowar Wastes", "Peatland"]
    for crew, verdicts in ((2, ["legal"]), (6, [])):
        wagon = WAGON | {"oracle_text": f"Crew {crew}"}
        at = position([shade, wagon, *lands], life=12)
        assert [each.verdict for each in plays(at, "Wagon")] == verdicts


SILENCER = custom("Silencer", "Creature — Elf", "Other creatures lose all abilities.")
DIGGER = custom(
    "Sexton", "Creature — Elf", "{T}: Add {B} for each creature card in your graveyard."
)


def test_a_source_that_makes_nothing_yet_can_make_the_mana_that_a_spell_insists_on():
    card = spell("{B}", "Spend only mana produced by creatures to cast this spell.")
    assert paid(position([ALTAR, DIGGER, BEARS], [card])).sacrificed == (BEARS,)
    assert is_illegal(position([DIGGER, BEARS], [card]))


def test_a_creature_gets_back_an_ability_that_waits_for_further_sacrifices():
    healer = custom("Healer", "Creature — Elf", "{T}: You gain 1 life." + _THRESHOLD)
    at = position([ALTAR, SILENCER, healer, BEARS], graveyard=["5 Swamp"])
    assert sorted(paid(at, "Healer").sacrificed) == [BEARS, "Silencer"]


def test_a_source_that_is_got_back_counts_further_sacrifices():
    at = position([ALTAR, SILENCER, DIGGER, BEARS, "Walking Corpse"], [spell("{X}")])
    assert plays(at)[0].x.max == 4 * 2 + 3


def test_a_borrowed_ability_may_wait_for_further_sacrifices():
    borrows = "Ooze has all activated abilities of all creature cards in all graveyards."
    ooze = custom("Ooze", "Creature — Ooze", borrows)
    healer = custom("Healer", "Creature — Elf", "{T}: You gain 1 life." + _THRESHOLD)
    at = position([ALTAR, ooze, healer, BEARS], graveyard=["5 Swamp"])
    assert sorted(paid(at, "Ooze").sacrificed) == [BEARS, "Healer"]


def test_a_creature_that_gets_back_its_own_sacrifice_can_reach_a_threshold():
    text = "As long as there are two or more cards in your graveyard, "
    crypt = custom(
        "Catacomb", "Enchantment", text + "each creature card in your graveyard has unearth {1}."
    )
    at = position(["Phyrexian Tower", SILENCER, "Pet", crypt])
    assert paid(at, "Pet", zone="graveyard").sacrificed == ("Silencer", "Pet")


def test_copies_that_gain_the_same_play_list_it_once():
    borrows = "Ooze has all activated abilities of all creature cards in all graveyards."
    ooze = custom("Ooze", "Creature — Ooze", borrows)
    at = position([ALTAR, "2 Ooze", "Shade", BEARS, "Swamp"], cards=[ooze])
    assert len(plays(at, "Ooze")) == 1


def test_the_spell_itself_is_not_counted_on_to_reach_a_threshold():
    at = position(["Familiar", "Pet", HERMIT], [spell("{X}"), "Spell"], graveyard=["5 Swamp"])
    assert plays(at)[0].x.max == 3
