"""Escape (CR 702.138), printed and granted."""

import castable
from tests.api.asking import is_illegal, on, paid, play, plays, position, same

CHARGER, BREACH = "Underworld Charger", "Underworld Breach"


def test_it_needs_enough_other_cards():
    payment = paid(position(["5 Swamp"], graveyard=[CHARGER, "3 Opt"]), CHARGER, via="escape")
    assert (payment.total_cost, payment.exiled) == ("{4}{B}", ("Opt",) * 3)
    (short,) = castable.why(position(["5 Swamp"], graveyard=[CHARGER, "2 Opt"]), CHARGER)
    assert (short.verdict, [reason.code for reason in short.reasons]) == ("illegal", ["cost"])


def test_a_copy_may_be_exiled():
    at = position(["5 Swamp"], graveyard=[f"2 {CHARGER}", "2 Opt"])
    assert same(paid(at, CHARGER).exiled, CHARGER, "2 Opt")


def test_two_escapes_are_two_plays_and_both_bring_the_counters():
    found = plays(position([BREACH, "5 Swamp"], graveyard=[CHARGER, "3 Swamp"]), CHARGER)
    assert {(p.granted_by, p.total_cost) for p in found} == {(None, "{4}{B}"), (BREACH, "{2}{B}")}
    assert [p.after["counters"] for p in found] == [{"+1/+1": 2}] * 2


def test_only_the_chosen_permission_has_effect():
    at = position([BREACH, "3 Mountain"], graveyard=["Faithless Looting", "3 Swamp"])
    goes = {p.via: p.after["goes_to"] for p in plays(at, "Faithless Looting")}
    assert goes == {"escape": "graveyard", "flashback": "exile"}
    assert not paid(at, "Faithless Looting", via="flashback").exiled


def test_the_master_of_keys_gives_it_only_to_enchantments():
    at = position(["The Master of Keys", "2 Swamp"], graveyard=["Bad Moon", "3 Duress"])
    assert play(at, "Bad Moon").granted_by == "The Master of Keys"
    assert is_illegal(at, "Duress")


def test_there_is_no_second_alternative_cost():
    at = position([BREACH, "Omniscience", "4 Island"], graveyard=["Mulldrifter", "3 Swamp"])
    assert is_illegal(at, "Mulldrifter")


def test_additional_costs_and_taxes_are_owed():
    graveyard = ["Village Rites", "3 Swamp"]
    assert is_illegal(position([BREACH, "2 Swamp"], graveyard=graveyard), "Village Rites")
    at = position([BREACH, "2 Swamp", "Thalia, Guardian of Thraben"], graveyard=graveyard)
    assert paid(at, "Village Rites").total_cost == "{1}{B}"


def test_a_card_with_no_mana_cost_is_unpayable():
    at = position([BREACH, "5 Island"], graveyard=["Lotus Bloom", "3 Swamp"])
    ways = [way for way in castable.why(at, "Lotus Bloom") if way.via == "escape"]
    assert [reason.code for way in ways for reason in way.reasons] == ["unpayable"]


def test_a_card_discarded_for_the_spell_may_be_exiled():
    at = position([BREACH, "2 Mountain"], ["Opt"], graveyard=["Thrill of Possibility", "2 Swamp"])
    assert same(paid(at, "Thrill of Possibility").exiled, "Opt", "2 Swamp")


def test_a_sacrificed_card_may_be_exiled_but_not_a_token():
    def with_creature(creature, *more):
        return position([BREACH, "Swamp", creature, *more], graveyard=["Village Rites", "2 Swamp"])

    assert "Hill Giant" in paid(with_creature("Hill Giant"), "Village Rites").exiled
    assert is_illegal(with_creature({"token": "Hill Giant"}), "Village Rites")
    assert is_illegal(with_creature("Hill Giant", "Peace"), "Village Rites")
    assert is_illegal(with_creature(on("Hill Giant", counters={"finality": 1})), "Village Rites")


def test_lions_eye_diamond_supplies_the_card_the_mana_and_the_graveyard():
    at = position(["Lion's Eye Diamond", "2 Swamp"], [CHARGER, "2 Opt"])
    assert same(paid(at, CHARGER, via="escape").exiled, "Lion's Eye Diamond", "2 Opt")


def test_cards_with_a_use_in_the_graveyard_are_spared():
    graveyard = [CHARGER, "Faithless Looting", "Opt", "Gravecrawler", "Swamp", "Duress"]
    assert same(
        paid(position(["5 Swamp"], graveyard=graveyard), CHARGER).exiled, "Opt", "Swamp", "Duress"
    )


def test_card_types_among_the_exiled_cards():
    graveyard = ["Nethergoyf", "Ornithopter", "Opt", "Shock"]
    assert is_illegal(position(["3 Swamp"], graveyard=graveyard), "Nethergoyf")
    assert (
        len(paid(position(["3 Swamp"], graveyard=[*graveyard, "Swamp"]), "Nethergoyf").exiled) == 3
    )


def _parts(card):
    at = position([BREACH, "7 Mana Confluence", "Hill Giant"], graveyard=[card, "3 Swamp"])
    return {(p.face, p.options, p.total_cost) for p in plays(at, card)}


def test_cards_of_several_parts_escape_one_at_a_time():
    assert _parts("Fire // Ice") == {("Fire", (), "{1}{R}"), ("Ice", (), "{1}{U}")}
    assert {face for face, _, _ in _parts("Bottomless Pool // Locker Room")} == {
        "Bottomless Pool",
        "Locker Room",
    }
    assert _parts("Bonecrusher Giant // Stomp") == {
        ("Bonecrusher Giant", (), "{2}{R}"),
        ("Stomp", (), "{1}{R}"),
    }
    assert _parts("Combat Thresher") == {
        ("Combat Thresher", (), "{7}"),
        ("Combat Thresher", ("prototype",), "{2}{W}"),
    }


def test_counters_come_only_with_escape():
    name = "Polukranos, Unchained"
    at = position(["6 Bayou"], [name], graveyard=[name, "6 Opt"])
    assert play(at, name, via="escape").after == {
        "goes_to": "battlefield",
        "counters": {"+1/+1": 12},
    }
    assert play(at, name, via="normal").after["counters"].get("+1/+1", 0) < 12


def test_timing_is_the_cards_own():
    graveyard = [CHARGER, "Glimpse of Freedom", "5 Opt"]
    at = position(["5 Underground Sea"], graveyard=graveyard, active="opponent")
    assert [play.card for play in castable.legal_plays(at)] == ["Glimpse of Freedom"]
