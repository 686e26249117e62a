"""Work does not grow with the size of a number, nor faster than the objects."""

import pytest

import castable
from castable.budget import WORK
from tests.api.asking import on, play, plays, position, spell
from tests.legality.boards import (
    CHANNEL,
    DELUGE,
    FIREBALL,
    IRONWORKS,
    METALWORKER,
    SAGE,
    counting_work,
)
from tests.referee.tables import custom

BILLION = 1_000_000_000
ARTIFACTS = [IRONWORKS, METALWORKER, "Sol Ring", "Mind Stone", "Mox Opal", "6 Ornithopter"]


@pytest.fixture
def work_on(monkeypatch):
    """The work that it takes to list every play with its payment."""

    def measure(at, listing_only=False):
        with counting_work(monkeypatch) as spent:
            for each in castable.legal_plays(at):
                if not listing_only:
                    each.to_dict()
        return sum(spent)

    return measure


def refusal(at, card):
    return [(each.verdict, [r.code for r in each.reasons]) for each in castable.why(at, card)]


def test_too_little_loyalty_is_proved_without_a_search(work_on):
    walker = custom("Walker", "Planeswalker", "\N{MINUS SIGN}7: Draw a card.", loyalty="4")
    at = position([walker, *ARTIFACTS, *["Treasure"] * 8])
    assert refusal(at, "Walker") == [("illegal", ["cost"])]
    assert work_on(at, listing_only=True) < WORK // 100


def test_a_missing_colour_is_proved_without_a_search(work_on):
    battlefield = ["2 Swamp", "Crypt", "Pet", "Ashnod's Altar", "Medallion", *ARTIFACTS[:4]]
    at = position(battlefield, [spell("{1}{W}{W}")], graveyard=["Duress"])
    assert refusal(at, "Spell") == [("illegal", ["mana"])]
    assert work_on(at, listing_only=True) < WORK // 100


@pytest.mark.patches
def test_paying_a_billion_life_is_hardly_more_work_than_a_thousand(work_on):
    small, large = (position(["3 Swamp"], [DELUGE], life=life) for life in (1000, BILLION))
    assert (play(large).x.max, play(large).payment.life) == (BILLION, BILLION - 1)
    assert 0 < work_on(large) < 4 * work_on(small)


@pytest.mark.patches
def test_the_work_of_a_payment_grows_no_faster_than_its_lands(work_on):
    few, many = (position([f"{count} Forest"], [FIREBALL]) for count in (400, 4000))
    assert len(play(many).payment.tapped) == 4000
    assert 0 < work_on(many) <= 10 * work_on(few)


@pytest.mark.parametrize(
    "source",
    [
        CHANNEL,
        on("Sage", counters={"+1/+1": BILLION}),
        on("Vault", counters={"storage": BILLION}),
    ],
    ids=["life", "counted", "removed"],
)
def test_a_payment_too_long_to_write_out_says_so_and_leaves_the_range_exact(source, work_on):
    at = position([source, "Mountain"], ["Blaze"], [SAGE], life=BILLION)
    found = play(at, "Blaze")
    assert (found.x.max, found.reasons, found.payment) == (BILLION, (), None)
    [reason] = found.to_dict()["reasons"]
    assert reason["code"] == "limit"
    assert "too many to write out" in reason["message"]
    assert found.to_dict(payments=False)["reasons"] == []
    with pytest.raises(castable.UnsureError, match="too many to write out"):
        found.pay()
    assert found.pay(x=0).tapped == ("Mountain",)
    assert work_on(at) < WORK // 10


def test_a_vast_source_does_not_burden_the_plays_that_do_not_use_it():
    sage = on("Sage", counters={"+1/+1": BILLION})
    at = position([sage, "Mountain"], ["Shock", "Grizzly Bears", "Counterspell"], [SAGE])
    assert play(at, "Shock").payment.tapped == ("Mountain",)
    assert plays(at, "Grizzly Bears")


def test_a_generic_cost_is_repeated_by_multiplying():
    at = position([CHANNEL], ["Everflowing Chalice"], life=BILLION)
    assert play(at, "Everflowing Chalice").repeats["multikicker"].max == BILLION // 2


def test_a_billion_coloured_symbols_are_not_written_out():
    source = custom("Well", "Enchantment", "Pay 1 life: Add {G}.")
    found = play(position([source], [spell("{G}", "Multikicker {G}")], life=BILLION))
    assert [reason.code for reason in found.reasons] == ["limit"]
    assert not castable.available_mana(position([source], life=BILLION)).exact


def test_a_source_that_discards_the_spell_is_ruled_out_by_counting(work_on):
    at = position(["4 Lion's Eye Diamond", "Island"], [spell("{4}{U}{U}")])
    assert refusal(at, "Spell")[0][0] == "illegal"
    assert work_on(at, listing_only=True) < WORK // 200


def test_a_wide_range_of_x_is_not_tried_value_by_value(work_on):
    """Mana value bears on the spell, and X on its target, so X might have gaps."""
    text = "Colorless spells you cast with mana value 7 or greater have convoke."
    rule = custom("Rule", "Enchantment", text)
    exile = custom(
        "Exile", "Instant", "Exile target creature with mana value X or less.", mana_cost="{X}"
    )
    at = position([rule, IRONWORKS, "Ornithopter", *["Treasure"] * 40], [exile])
    assert play(at, "Exile").x.max == 84
    assert work_on(at) < WORK // 10


def test_a_sorcery_whose_only_target_comes_with_a_trigger_is_soon_ruled_out(work_on):
    text = "Return target creature card from your graveyard to the battlefield."
    tower = custom("Tower", "Land", "{T}, Sacrifice a creature: Add {B}{B}.")
    artist = custom("Artist", "Enchantment", "Whenever a creature dies, you gain 1 life.")
    birds = [custom(f"Bird {n}", "Creature", "{T}: Add one mana of any color.") for n in "abcd"]
    hand = [custom("Raise", "Sorcery", text, "{B}")]
    assert play(position([tower, *birds], hand), "Raise")
    at = position([tower, artist, *birds], hand)
    assert {verdict for verdict, _ in refusal(at, "Raise")} == {"illegal"}
    assert work_on(at, listing_only=True) < WORK // 10


LANDS = ["Plains", "Island", "Swamp", "Mountain", "Forest", "Wastes"]
SHRINE = custom("Shrine", "Enchantment", "Whenever you sacrifice a permanent, you gain 1 life.")


@pytest.mark.parametrize(
    "bystander",
    [
        "",
        "You may cast spells as though they had flash.",
        "Each land with a charge counter on it is a Cave in addition to its other types.",
    ],
)
def test_a_trigger_that_no_order_avoids_is_not_searched_around(work_on, bystander):
    pit = custom("Pit", "Artifact", "Sacrifice a land: Add {C}.")
    plough = custom("Plough", "Artifact", "You may play lands from your graveyard.")
    bog = custom("Bog", "Land", "{1}, {T}: Add {B}{G}.")
    other = custom("Bystander", "Enchantment", bystander)
    at = position([pit, plough, SHRINE, bog, other, *[f"3 {land}" for land in LANDS]])
    assert not castable.legal_plays(at)
    assert work_on(at, listing_only=True) < WORK // 20


def test_a_trigger_is_avoided_by_first_taking_away_the_type_that_it_asks_for():
    pit = custom("Pit", "Artifact", "Sacrifice a land: Add {C}.")
    plough = custom("Plough", "Artifact", "You may play lands from your graveyard.")
    text = "Each land is a Forest in addition to its other land types.\n"
    cradle = custom("Cradle", "Artifact", text + "Sacrifice this artifact: Add {C}.")
    dryad = custom("Dryad", "Enchantment", "Whenever you sacrifice a Forest, you gain 1 life.")
    plays = castable.legal_plays(position([pit, plough, cradle, dryad, "Island"]))
    assert [(each.card, each.verdict) for each in plays] == [("Island", "legal")]


def test_like_replacement_effects_are_tried_in_one_order(work_on):
    text = "If a land is tapped for two or more mana, it produces {C} instead of any other type"
    text += " and amount."
    spheres = [custom("Sphere", "Artifact", text)] * 12
    at = position([*spheres, "Ancient Tomb", "Swamp"], [spell("{1}{B}"), spell("{3}", name="Big")])
    assert [(each.card, each.verdict) for each in castable.legal_plays(at)] == [("Spell", "legal")]
    assert work_on(at) < WORK // 100


def test_too_little_loyalty_is_proved_without_asking_what_mana_there_could_be(work_on):
    text = "If you tap a permanent for mana, it produces twice as much of that mana instead."
    mirror = custom("Mirror", "Enchantment", text)
    pool = "{T}: Add one mana of any type that a land you control could produce."
    pools = [custom(f"Pool {number}", "Land", pool) for number in range(8)]
    pit = custom("Pit", "Artifact", "Sacrifice a permanent: Add {C}.")
    walker = custom("Walker", "Planeswalker", "\N{MINUS SIGN}7: Draw a card.", loyalty="4")
    board = [mirror, pit, *pools, *LANDS]
    at = position([walker, *board])
    assert refusal(at, "Walker") == [("illegal", ["cost"])]
    assert work_on(at, listing_only=True) < 2 * work_on(position(board), listing_only=True)


def test_a_doubt_that_every_payment_has_is_not_tried_on_each(work_on):
    text = "Whenever this land becomes tapped, it deals 1 damage to you.\n{T}: Add {U}."
    city = custom("City", "Land", text)
    text = "Change the target of target spell or ability with a single target."
    swerve = spell("{4}", text, type_line="Instant")
    at = position([city, *[f"3 {land}" for land in LANDS]], [swerve])
    assert refusal(at, "Spell") == [("unsure", ["hidden"])]
    assert work_on(at, listing_only=True) < WORK // 200


def test_a_discount_in_doubt_is_not_searched_for_among_orders(work_on):
    text = "As this artifact enters, choose a card name.\n"
    horn = custom("Horn", "Artifact", text + "Spells with the chosen name cost {9} less to cast.")
    pit = custom("Pit", "Artifact", "Sacrifice an artifact: Add {C}.")
    at = position([horn, pit, "Medallion", *LANDS], [spell("{14}")])
    assert refusal(at, "Spell") == [("unsure", ["hidden"])]
    assert work_on(at, listing_only=True) < WORK // 200


def test_a_price_that_needs_a_sacrifice_is_found_among_filters_without_the_model():
    """The two mana of the sacrifice have to float, and no number of filters changes that."""
    text = "This spell costs {60} less to cast if a creature died this turn."
    shrine = custom("Shrine", "Land", "{2}, {T}: Add {B} for each land you control.")
    celebrant = custom("Rite", "Enchantment", "{B}, Pay 1 life: Add one mana of any color.")
    filters = ["3 Lens", "Sieve", "Mire", "Golgari Signet", "Pili-Pala", shrine, celebrant]
    at = position(["6 Wastes", "Ashnod's Altar", "Grizzly Bears", *filters], [spell("{60}", text)])
    found = play(at)
    assert "cp-sat" not in found._ruling.candidate.analysis.payer.answered


def test_a_borrowed_ability_that_cannot_be_paid_for_is_soon_ruled_out(work_on):
    """The Ooze is tapped, and no card that it could come to borrow from untaps it."""
    borrows = "Ooze has all activated abilities of all creature cards in all graveyards."
    ooze = custom("Ooze", "Creature — Ooze", borrows)
    birds = [custom(f"Bird {n}", "Creature", f"{{T}}: You gain {n} life.") for n in range(1, 9)]
    battlefield = [on("Ooze", tapped=True), "Ashnod's Altar", "Familiar", "Swamp"]
    at = position(battlefield, [*birds, "Pet"], [ooze])
    assert not plays(at, "Ooze")
    assert work_on(at, listing_only=True) < WORK // 10
