"""An unstated choice makes a verdict unsure only where its options disagree."""

import pickle
import random

import pytest

import castable
from tests.casting.plays import custom

PASS = custom(
    "Pass",
    "Land",
    "As this land enters, choose a basic land type.\nThis land is the chosen type.",
    "",
)
SEAT = custom(
    "Seat",
    "Artifact Creature — Golem",
    "As this creature enters, choose a creature type.\n"
    "This creature is the chosen type in addition to its other types.",
)
CURSE = custom(
    "Curse",
    "Enchantment",
    "As this enchantment enters, choose a creature type.\nCreatures of the chosen type get -1/-1.",
)
DOOR = custom(
    "Door",
    "Enchantment",
    "As this enchantment enters, choose a color other than blue.\n"
    "Players can't cast spells of the chosen color.",
)
PAINT = custom(
    "Paint",
    "Artifact",
    "As this artifact enters, choose a color.\nAll cards that aren't on the battlefield, spells, "
    "and permanents are the chosen color in addition to their other colors.",
)
VERGE = "{T}: Add {U}. Activate only if you control a Swamp."
FREE = "If you control a Swamp, you may pay 1 life rather than pay this spell's mana cost."
MASK = (
    "As this enchantment enters, choose a creature type.\n"
    "Creatures you control are the chosen type in addition to their other types."
)
CARDS = [
    *(PASS, SEAT, CURSE, DOOR, PAINT),
    custom("Verge", "Land", VERGE, ""),
    custom("Islet", "Land", "{T}: Add {U}.\n{1}, {T}, Sacrifice this land: Draw a card.", ""),
    custom("Weft", "Enchantment", 'Slivers you control have "{T}: Add {U}."'),
    custom("Spur", "Enchantment", "Slivers you control have haste."),
    custom("Diver", "Creature — Merfolk", "{T}: Add {U}.\n{T}: Draw a card.", power="1"),
    custom("Mask", "Enchantment", MASK),
    custom("Plot", "Enchantment", MASK.replace(" in addition to their other types", "")),
    custom("Cradle", "Land", "Each land is a Forest in addition to its other land types.", ""),
    custom("Gloom", "Enchantment", "White spells cost {3} more to cast."),
    custom("Charm", "Artifact", "Green spells you cast cost {1} less to cast."),
    custom("Snuff", "Instant", FREE, "{9}"),
    custom("Blot", "Instant", "Destroy target nonblack creature."),
    custom("Choir", "Instant", "Convoke", "{W}"),
    custom("Bind", "Instant", "This spell costs {1} less to cast for each Swamp you control."),
    custom("Rock", "Artifact", mana_cost="{2}"),
    custom("Pebble", "Artifact"),
    custom("Giant", "Creature — Giant", power="3", toughness="3"),
    custom("Cull", "Instant", "Destroy target Elf."),
    custom("Feud", "Instant", "Destroy target outlaw."),
    custom("Snip", "Instant", "Destroy target creature with power 2 or less."),
    custom("Flood", "Instant", "Destroy target Island."),
    custom("Pair", "Instant", "Tap two target creatures that share a creature type."),
    custom(
        "Grove",
        "Enchantment",
        "Lands you control are every basic land type in addition to their other types.",
    ),
    custom(
        "Haven",
        "Land",
        "As this land enters, choose a color.\n{T}: Add one mana of the chosen color.",
        "",
    ),
    custom(
        "City", "Land", "Whenever this land becomes tapped, you lose 1 life.\n{T}: Add {C}.", ""
    ),
    custom("Deny", "Instant", "Counter target activated or triggered ability.", "{1}{U}"),
    custom("Altar", "Artifact", "Sacrifice a creature: Add {C}."),
    custom("Hive", "Artifact", "Sacrifice a Sliver: Add {U}."),
    custom("Wisp", "Creature — Spirit", "You may cast this card from your graveyard.", "{U}"),
    custom(
        "Hedge",
        "Creature — Elf",
        "Put a -0/-1 counter on this creature: Add {U}. Activate "
        "only once each turn.\nYou may cast this card from your graveyard.",
        "{U}",
    ),
    custom(
        "Bell",
        "Artifact",
        "As this artifact enters, choose a creature type.\n"
        "Whenever a creature of the chosen type dies, you gain 1 life.",
    ),
    custom("Dirge", "Creature — Bard", "Whenever another creature dies, you gain 1 life."),
    custom(
        "Flag",
        "Artifact",
        "As this artifact enters, choose a creature type.\n"
        "Creatures you control of the chosen type get +1/+1.",
    ),
]


def position(battlefield, card, theirs=()):
    you = {"battlefield": battlefield, "hand": [card]}
    return castable.Position.from_dict(
        {"you": you, "opponent": {"battlefield": list(theirs)}, "cards": CARDS}
    )


def cast(battlefield, card, theirs=()):
    return castable.why(position(battlefield, card, theirs), card)[0]


@pytest.mark.parametrize(
    ("battlefield", "card", "theirs", "verdict"),
    [
        (["Island"], "Opt", ["Pass"], "legal"),
        (["Island"], "Opt", ["4 Pass"], "legal"),
        (["Swamp"], "Opt", ["4 Pass"], "illegal"),
        (["Swamp"], "Flood", ["Pass"], "unsure"),
        (["Swamp"], "Cull", ["Pass"], "illegal"),
        (["Pass"], "Opt", [], "unsure"),
        (["Pass"], "Pebble", [], "legal"),
        (["Pass"], "Rock", [], "illegal"),
        (["2 Pass"], "Rock", [], "legal"),
        (["Seat", "Island"], "Opt", [], "legal"),
        (["Seat", "Island"], "Rock", [], "illegal"),
        (["Swamp"], "Cull", ["Seat"], "unsure"),
        (["Swamp"], "Feud", ["Seat"], "unsure"),
        (["Swamp"], "Snip", ["Seat"], "legal"),
        (["Swamp"], "Snip", ["Curse", "Giant"], "unsure"),
        (["Island", "4 Pass"], "Opt", [], "legal"),
        (["Island"], "Opt", ["4 Paint"], "legal"),
        (["Swamp"], "Opt", ["4 Paint"], "illegal"),
        (["Island"], "Opt", ["Paint", "Gloom"], "unsure"),
        (["Island"], "Blot", ["Paint", "Giant"], "unsure"),
        (["Seat", "Weft"], "Opt", [], "unsure"),
        (["Seat", "Paint"], "Choir", [], "unsure"),
        (["Island"], "Opt", ["Door"], "legal"),
        (["Mountain"], "Shock", ["Door"], "unsure"),
    ],
)
def test_the_verdict_is_the_one_that_all_options_give(battlefield, card, theirs, verdict):
    assert cast(battlefield, card, theirs).verdict == verdict


@pytest.mark.parametrize(
    ("battlefield", "card", "theirs", "chooser"),
    [
        (["Pass"], "Opt", [], "Pass"),
        (["Swamp"], "Flood", ["Pass"], "Pass"),
        (["Swamp"], "Snip", ["Curse", "Giant"], "Curse"),
        (["Mountain"], "Shock", ["Door"], "Door"),
    ],
)
def test_a_missing_choice_is_hidden_and_names_the_card_and_key(battlefield, card, theirs, chooser):
    (reason,) = cast(battlefield, card, theirs).reasons
    assert (reason.code, reason.card) == ("hidden", chooser)
    assert chooser in reason.message
    assert "`chosen`" in reason.message
    assert not castable.unread(position(battlefield, card, theirs))


def test_a_payment_that_rests_on_no_choice_is_given_plainly():
    start = position(["Pass", "Island"], "Opt")
    (play,) = castable.legal_plays(start)
    assert (play.verdict, play.reasons, play.payment.tapped) == ("legal", (), ("Island",))
    assert start.apply(play).to_dict()["stack"]
    with pytest.raises(castable.UnsureError):
        play.pay(spare=["Island"])


def test_a_payment_that_supposes_a_choice_says_so_and_is_not_applied():
    start = position(["Pass"], "Pebble")
    (play,) = castable.legal_plays(start)
    assert play.payment.tapped == play.pay().tapped == ("Pass",)
    assert [reason.code for reason in play.reasons] == ["hidden"]
    assert "suppose forest for Pass" in play.reasons[0].message
    assert pickle.loads(pickle.dumps(play)).to_dict() == play.to_dict()
    with pytest.raises(castable.UnsureError):
        start.apply(play)


def test_a_plan_is_not_ruled_out_while_your_own_land_lacks_its_choice():
    assert castable.plan(position(["Pass"], "Opt"), cast=["Opt"]).found is None
    assert castable.plan(position(["Swamp"], "Opt", ["Pass"]), cast=["Opt"]).found is False
    assert castable.plan(position(["Pass", "Island"], "Opt"), cast=["Opt"]).found is True


def test_what_a_payment_owes_is_worked_out_under_the_supposed_choice():
    moor = "As this land enters, choose a color.\n{T}: Add one mana of the chosen color."
    cards = [{"name": "Moor", "type_line": "Land", "oracle_text": moor}]
    warded = {"card": "Grizzly Bears", "gains": ["Ward {1}"]}
    you = {"battlefield": ["Moor", "Swamp"], "hand": ["Doom Blade"]}
    data = {"you": you, "opponent": {"battlefield": [warded]}, "cards": cards}
    [play] = castable.legal_plays(castable.Position.from_dict(data))
    assert [(owed.cost, owed.payable) for owed in play.payment.owed] == [("{1}", False)]


def test_an_ability_that_taps_its_own_land_may_be_paid_for_by_the_open_one():
    plays = castable.legal_plays(position(["Islet", "Pass"], "Cull"))
    assert [(play.card, play.verdict) for play in plays] == [("Islet", "legal")]


def test_a_price_that_a_choice_could_change_says_what_it_supposes():
    play = cast(["Island", "Pass"], "Bind")
    assert (play.verdict, [reason.code for reason in play.reasons]) == ("legal", ["hidden"])


@pytest.mark.parametrize(
    ("mask", "verdict"),
    [({}, "unsure"), ({"chosen": "sliver"}, "legal"), ({"chosen": "elf"}, None)],
)
def test_haste_that_hangs_on_the_choice_is_open_for_mana_and_for_abilities(mask, verdict):
    diver = {"card": "Diver", "summoning_sick": True}
    plays = castable.legal_plays(position([{"card": "Mask", **mask}, "Spur", diver], "Opt"))
    found = {play.card: play.verdict for play in plays}
    assert (found.get("Opt"), found.get("Diver")) == (verdict, verdict)


def test_targets_of_known_types_will_do_beside_any_number_of_open_ones():
    play = cast(["Swamp", "6 Seat", "2 Giant"], "Pair")
    assert (play.verdict, play.reasons) == ("legal", ())


def test_a_source_in_doubt_is_still_so_when_it_is_met_again():
    battlefield = ["Mask", "Spur", {"card": "Diver", "summoning_sick": True}]
    assert [cast(battlefield, "Opt").verdict for _ in range(3)] == ["unsure"] * 3


@pytest.mark.parametrize(
    ("battlefield", "card", "verdict"),
    [
        (["Swamp", "Plot", "Giant", "Diver"], "Pair", "legal"),
        (["Swamp", "Mask", "Giant", "Diver"], "Pair", "legal"),
        (["Swamp", "Seat", "Giant"], "Pair", "unsure"),
        (["City", "Haven"], "Deny", "unsure"),
        (["City", "Pass"], "Deny", "unsure"),
        (["City", "Seat"], "Deny", "illegal"),
        (["Island", "Altar", "Giant", "Bell"], "Deny", "unsure"),
    ],
)
def test_targets_and_conditions_allow_for_the_choice(battlefield, card, verdict):
    assert cast(battlefield, card).verdict == verdict


@pytest.mark.parametrize(
    ("battlefield", "found"),
    [
        (["Altar", "Wisp", "Haven"], ["unsure"]),
        (["Altar", "Wisp", "Pass"], ["unsure"]),
        (["Hive", "Wisp", "Mask"], ["unsure"]),
        (["Hedge", "Flag"], ["unsure"]),
        (["Island", "Altar", "Wisp", "Dirge", "Bell"], ["unsure"]),
        (["Hive", "Wisp", "Seat"], []),
    ],
)
def test_a_card_that_a_choice_lets_you_cast_from_the_graveyard_is_listed(battlefield, found):
    plays = castable.legal_plays(position(battlefield, "Cull"))
    assert [play.verdict for play in plays if play.zone == "graveyard"] == found


OPTIONS = {
    "Pass": ["plains", "island", "swamp", "mountain", "forest"],
    "Paint": ["white", "blue", "black", "red", "green"],
    "Mask": ["sliver", "elf", "pirate", "giant"],
    "Plot": ["sliver", "elf", "pirate", "giant"],
    "Seat": ["sliver", "elf", "pirate", "giant"],
    "Bell": ["sliver", "elf", "spirit", "giant"],
    "Flag": ["sliver", "elf", "pirate", "giant"],
    "Haven": ["white", "blue", "black", "red", "green"],
}
PERMANENTS = ["Island", "Swamp", "Verge", "Islet", "Weft", "Gloom", "Charm", "Giant", "Cradle"]
PERMANENTS += ["Grove", "City", "Altar", "Hive", "Wisp", "Hedge"]
SPELLS = ["Opt", "Rock", "Pebble", "Cull", "Feud", "Flood", "Snuff", "Blot", "Choir", "Bind"]
SPELLS += ["Pair", "Deny"]


def verdicts(battlefield, card):
    return {play.key: play.verdict for play in castable.legal_plays(position(battlefield, card))}


def test_no_sure_verdict_is_overturned_by_stating_the_choice():
    rng, sure = random.Random(0), 0
    for _ in range(400):
        chooser, card = rng.choice(list(OPTIONS)), rng.choice(SPELLS)
        others = rng.choices(PERMANENTS, k=rng.randrange(4))
        unstated = verdicts([chooser, *others], card)
        for chosen in OPTIONS[chooser]:
            stated = verdicts([{"card": chooser, "chosen": chosen}, *others], card)
            for key in unstated.keys() | stated.keys():
                if unstated.get(key) != "unsure":
                    assert unstated.get(key) == stated.get(key), (chooser, chosen, others, key)
                    sure += 1
    assert sure > 250


def test_a_land_type_stays_open_beside_one_that_another_effect_gives():
    assert list(verdicts(["Cradle", "Pass"], "Snuff").values()) == ["unsure"]


def test_a_land_type_that_the_choice_would_replace_is_open_too():
    assert list(verdicts(["Grove", "Pass"], "Snuff").values()) == ["unsure"]


def test_a_land_is_not_surely_played_again_if_the_choice_takes_away_its_sacrifice():
    text = "Enchant land\nAs this Aura enters, choose a basic land type.\n"
    mirage = custom("Mirage", "Enchantment — Aura", text + "Enchanted land is the chosen type.")
    pit = custom("Pit", "Land", "Sacrifice this land: Add {C}.", "")
    plough = custom("Plough", "Artifact", "You may play lands from your graveyard.")
    you = {"battlefield": [{"card": "Pit", "id": "pit"}, "Plough"]}
    data = {"you": you, "cards": [mirage, pit, plough]}
    assert castable.legal_plays(castable.Position.from_dict(data))
    you["battlefield"].append({"card": "Mirage", "attached_to": "pit"})
    assert not castable.legal_plays(castable.Position.from_dict(data))


@pytest.mark.parametrize(("cost", "verdict"), [("{T}", "unsure"), ("Pay 1 life", "legal")])
def test_open_haste_bears_only_on_a_tap_and_its_mana_may_be_snow(cost, verdict):
    cards = [
        custom("Yeti", "Snow Creature — Yeti", f"{cost}: Add {{G}}."),
        custom("Sleet", "Instant", "", "{S}"),
    ]
    you = {
        "battlefield": ["Mask", "Spur", {"card": "Yeti", "summoning_sick": True}],
        "hand": ["Sleet"],
    }
    (play,) = castable.legal_plays(
        castable.Position.from_dict({"you": you, "cards": CARDS + cards})
    )
    assert (play.verdict, bool(play.reasons)) == (verdict, verdict == "unsure")
