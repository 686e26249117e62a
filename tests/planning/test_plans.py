import pytest

import castable
from tests.planning import every_line
from tests.resolving.games import custom, position

CHARGER = "Underworld Charger"


def plays(plan):
    return [step.card for step in plan.line if step.key]


def replayed(start, plan):
    """Each step is one of those that the public API allows, and leads where the plan says."""
    for step in plan.line:
        if step.action == "resolve":
            found = castable.resolve(start)
        elif step.key:
            play = next(
                p for p in castable.legal_plays(start) if (p.key, p.id) == (step.key, step.id)
            )
            found = start.outcomes(play, step.payment)
        else:
            found = [castable.Outcome(step.position)]
        assert step.position in [each.position for each in found if not each.lost]
        start = step.position
    return plan


def test_payments_are_chosen_together():
    start = position(
        battlefield=["Underground Sea", "Badlands", "2 Forest"],
        hand=["Walking Corpse", "Opt", "Grizzly Bears"],
        library=["Opt"],
    )
    assert plays(replayed(start, castable.plan(start, ["Walking Corpse", "Opt"]))) in (
        ["Walking Corpse", "Opt"],
        ["Opt", "Walking Corpse"],
    )
    assert castable.plan(start, ["Walking Corpse", "Opt", "Grizzly Bears"]).found is False


def test_a_wanted_card_may_pay_for_another():
    hand = ["Dark Ritual", "Scathe Zombies"]
    start = position(battlefield=["Swamp"], hand=hand)
    assert plays(castable.plan(start, hand)) == hand
    assert castable.plan(position(battlefield=["Swamp"], hand=[*hand, "Duress"])).score == 4


def test_the_line_is_the_shortest():
    start = position(
        battlefield=["Swamp"], hand=["Lotus Petal", "Sol Ring", "Dark Ritual", "Scathe Zombies"]
    )
    plan = castable.plan(start, "Scathe Zombies")
    assert (plays(plan), plan.optimal, plan.reasons) == (
        ["Dark Ritual", "Scathe Zombies"],
        True,
        (),
    )


def test_every_choice_is_recorded():
    start = position(
        battlefield=["Mountain", "5 Swamp"],
        hand=["Faithless Looting", CHARGER],
        graveyard=["Opt"],
        library=["2 Opt"],
    )
    plan = replayed(start, castable.plan(start, [CHARGER, "Faithless Looting"], limit=500))
    assert plan.found
    assert [choice.choice for step in plan.line for choice in step.choices] == ["discard"]


def test_a_target_is_not_tapped_in_place_of_its_copy():
    start = position(battlefield=["3 Forest"], hand=["Wild Growth", "Topography Tracker"])
    assert replayed(start, castable.plan(start, ["Wild Growth", "Topography Tracker"])).found


def test_a_land_is_tapped_before_it_is_untapped():
    untap = custom("Untap target land.")
    start = position(battlefield=["Forest"], hand=["Test Card", "Grizzly Bears"], cards=[untap])
    plan = replayed(start, castable.plan(start, "Grizzly Bears"))
    assert [step.action for step in plan.line].count("mana") == 1


def test_a_line_may_respond_to_its_own_spell():
    start = position(
        battlefield=["Island", "Lion's Eye Diamond"], hand=["Opt"], library=["Scathe Zombies"]
    )
    plan = replayed(start, castable.plan(start, "Scathe Zombies"))
    assert [step.action for step in plan.line] == ["cast", "mana", "resolve", "cast"]


@pytest.mark.parametrize(("life", "found"), [(3, True), (2, False)])
def test_it_never_pays_its_last_life(life, found):
    start = position(life=life, battlefield=["Island"], hand=["Watery Grave", "Walking Corpse"])
    assert castable.plan(start, "Walking Corpse").found is found


@pytest.mark.parametrize(("library", "found"), [(["Opt"], True), ([], False)])
def test_it_never_draws_from_an_empty_library(library, found):
    start = position(
        battlefield=["5 Swamp"],
        hand=["Street Wraith"],
        graveyard=[CHARGER, "2 Opt"],
        library=library,
    )
    assert castable.plan(start, CHARGER).found is found


def test_it_never_peeks_at_an_unknown_card():
    zones = {
        "battlefield": ["Island", "Swamp"],
        "hand": ["Thought Scour", "Walking Corpse", "Scathe Zombies"],
    }
    plan = castable.plan(position(**zones, shuffled=["Dark Ritual", "3 Opt"]), "Scathe Zombies")
    assert (plan.found, [reason.code for reason in plan.reasons]) == (None, ["hidden"])
    assert castable.plan(
        position(**zones, library=["Dark Ritual", "3 Opt"]), "Scathe Zombies"
    ).found


def test_an_unknown_card_still_counts_as_a_card():
    start = position(battlefield=["Island", "5 Swamp"], hand=["Thought Scour"], graveyard=[CHARGER])
    assert plays(castable.plan(start, CHARGER)) == ["Thought Scour", CHARGER]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Manifest dread twice over.", None),
        ("Target opponent reveals their hand.", False),
        ("Creatures can't block this turn.", False),
    ],
)
def test_false_only_if_nothing_unmodelled_could_have_helped(text, found):
    start = position(
        battlefield=["Forest"],
        hand=["Test Card", "Grizzly Bears"],
        cards=[custom(text)],
        library=["9 Opt"],
    )
    plan = castable.plan(start, "Grizzly Bears")
    assert plan.found is found
    doubted = [reason.card for reason in plan.reasons if reason.code == "unread"]
    assert doubted == ["Test Card"] * (found is None)


@pytest.mark.parametrize(
    ("text", "found"), [("Flip a coin.", True), ("Sacrifice a land at random.", None)]
)
def test_a_line_goes_past_what_is_not_modelled_only_if_that_cannot_hinder(text, found):
    start = position(
        battlefield=["2 Forest"], hand=["2 Test Card"], cards=[custom(text, cost="{1}")]
    )
    plan = castable.plan(start, ["Test Card", "Test Card"])
    assert plan.found is found
    assert sum(len(step.not_modelled) for step in plan.line) == bool(found)


def test_what_is_maximised():
    start = position(battlefield=["4 Badlands"], hand=["Hill Giant", "Shock", "Walking Corpse"])
    assert (plays(castable.plan(start)), castable.plan(start).score) == (["Hill Giant"], 4)
    assert sorted(plays(castable.plan(start, maximize="spells"))) == ["Shock", "Walking Corpse"]
    valued = castable.plan(start, values={"Hill Giant": 3, "Walking Corpse": 5})
    assert (plays(valued), valued.score, valued.optimal) == (["Walking Corpse"], 5, True)
    assert castable.plan(start, "Shock", maximize="mana").score == 3


def test_the_land_drop_is_made_even_if_nothing_needs_it():
    assert plays(castable.plan(position(hand=["Dimir Guildgate", "Hill Giant"]))) == [
        "Dimir Guildgate"
    ]


def breach(**more):
    return position(
        battlefield=["Volcanic Island", "Island"], graveyard=["6 Mountain"], library=["54 Island"],
        hand=["Underworld Breach", "Lion's Eye Diamond", "Brain Freeze"], **more,
    )  # fmt: skip


def test_a_line_of_twenty_plays():
    plan = castable.plan(breach(), ["Brain Freeze"] * 11)
    assert (len(plays(plan)), plays(plan).count("Brain Freeze")) == (20, 11)


def test_the_work_limit_gives_none_and_the_same_answer_each_time():
    first, second = (castable.plan(breach(), ["Brain Freeze"] * 11, limit=40) for _ in range(2))
    assert (first.found, first.reasons[0].code) == (None, "limit")
    assert first == second


@pytest.mark.parametrize(
    "arguments",
    [
        {"cast": ["Black Lotus"]},
        {"maximize": "fun"},
        {"limit": 0},
        {"values": ["Opt"]},
        {"values": {"Opt": "a lot"}},
        {"maximize": "mana", "values": {"Opt": 1}},
    ],
)
def test_bad_arguments_are_named(arguments):
    with pytest.raises(castable.ChoiceError):
        castable.plan(position(hand=["Opt"]), **arguments)


def test_it_agrees_with_trying_every_line():
    verdicts = []
    for seed in range(40):
        data, cast = every_line.generated(seed)
        start = castable.Position.from_dict(data)
        try:
            fewest = every_line.shortest(start._state, cast, most_states=120)
        except every_line.TooBig:
            continue
        plan = replayed(start, castable.plan(start, cast))
        assert (len(plays(plan)) if plan.found else None) == fewest, data
        verdicts.append(plan.found)
    assert min(verdicts.count(True), verdicts.count(False)) >= 8


def test_data_in_place_of_a_position_is_named():
    for ask in (castable.plan, castable.resolve):
        with pytest.raises(castable.PositionError, match="expected a Position"):
            ask({})


def _watcher(text):
    return custom(text, "Enchantment", name="Watcher")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Whenever an opponent casts a noncreature spell, that player loses 2 life.", False),
        ("Whenever an opponent casts an instant spell, counter that spell.", False),
        ("Whenever an opponent casts a spell, that player skips the impossible.", None),
        ("Whenever an opponent casts a spell, you may draw a card unless that player pays {1}.",
         True),
    ],
)  # fmt: skip
def test_your_plays_set_off_what_an_opponent_has_for_its_opponents(text, found):
    start = position(
        {"battlefield": ["Watcher"]},
        cards=[_watcher(text)],
        life=2,
        battlefield=["Swamp"],
        hand=["Dark Ritual", "Walking Corpse"],
    )
    plan = castable.plan(start, ["Walking Corpse"])
    assert (plan.found, bool(plan)) == (found, found is True)


def test_a_discard_by_an_opponent_rules_out_false_only_if_a_card_could_gain_by_it():
    text = "Put target creature card from a graveyard onto the battlefield under your control."
    cards = [custom("Target opponent discards a card.", name="Rot"), custom(text, name="Raise")]
    start = position({"hand": ["3 unknown"]}, cards=cards, hand=["Rot", "Raise"])
    assert castable.plan(start, ["Raise"]).found is None
    start = position({"hand": ["3 unknown"]}, cards=cards, hand=["Rot", "Opt"])
    assert castable.plan(start, ["Opt"]).found is False


@pytest.mark.parametrize(
    ("text", "hand"),
    [
        ("When this creature dies, you gain 2 life.", ["Shock"]),
        ("Lifelink\n{T}: This creature deals 1 damage to any target.", []),
    ],
)
def test_life_is_gained_for_a_later_payment(text, hand):
    cards = [custom(text, "Creature — Cleric"), custom("", name="WhatIfBoard", cost="{U/P}")]
    start = position(
        cards=cards, life=2, battlefield=["Mountain", "Test Card"], hand=[*hand, "WhatIfBoard"]
    )
    assert plays(replayed(start, castable.plan(start, ["WhatIfBoard"])))[-1] == "WhatIfBoard"


def test_no_line_goes_on_after_the_turn_has_ended():
    start = position(cards=[custom("End the turn.")], hand=["2 Test Card"])
    assert castable.plan(start, ["Test Card", "Test Card"]).found is None


def test_the_bound_counts_what_an_unread_search_could_find():
    text = "Search your library for three cards at random and put them into your hand."
    start = position(
        cards=[custom(text)],
        battlefield=["Swamp"],
        hand=["Test Card", "Scathe Zombies"],
        library=["Dark Ritual", "Opt"],
    )
    assert castable.plan(start, "Scathe Zombies").found is None


def test_a_permanent_whose_trigger_hinders_is_removed():
    watcher = _watcher("Whenever a player casts an instant spell, counter that spell.")
    start = position(
        {"battlefield": ["Watcher"]},
        cards=[watcher, custom("Destroy target enchantment.")],
        battlefield=["Swamp"],
        hand=["Test Card", "Dark Ritual", "Scathe Zombies"],
    )
    assert len(plays(replayed(start, castable.plan(start, "Scathe Zombies")))) == 3


def test_a_line_does_not_win_before_it_is_done():
    spike = custom("Test Card deals 3 damage to target player.")
    start = position({"life": 3}, cards=[spike], hand=["2 Test Card"])
    assert replayed(start, castable.plan(start, ["Test Card", "Test Card"])).found


def test_a_source_is_sacrificed_before_its_own_ability_takes_it():
    top = custom(
        "{T}: Draw a card, then put this artifact on top of its owner's library.", "Artifact"
    )
    works = custom("Sacrifice an artifact: Add {B}{B}.", "Enchantment", name="Works")
    start = position(
        cards=[top, works], battlefield=["Test Card", "Works"], library=["Walking Corpse", "Opt"]
    )
    assert replayed(start, castable.plan(start, "Walking Corpse")).found


def test_a_creature_is_tapped_for_mana_before_a_mana_ability_takes_it():
    cards = [
        custom("Sacrifice a creature: Add {B}.", "Artifact", name="Altar"),
        _watcher("Whenever a creature you control dies, create a Treasure token."),
    ]
    start = position(
        cards=cards, battlefield=["Altar", "Watcher", "Llanowar Elves"], hand=["Scathe Zombies"]
    )
    assert replayed(start, castable.plan(start, "Scathe Zombies")).found


def test_a_creature_that_convokes_is_not_sacrificed_for_mana():
    cards = [
        custom("Sacrifice a creature: Add {B}.", "Artifact", name="Altar"),
        custom("Convoke", cost="{2}{G}"),
    ]
    zones = {"battlefield": ["Altar", "Grizzly Bears", "Swamp"], "hand": ["Test Card", "Opt"]}
    assert castable.plan(position(cards=cards, **zones), "Test Card").found is False
    zones["battlefield"].append("Swamp")
    assert castable.plan(position(cards=cards, **zones), maximize="spells").score == 1


def test_lands_are_tapped_in_advance_of_doubling_the_pool():
    text = "{3}, {T}: Double the amount of each type of unspent mana you have."
    cards = [custom(text, "Artifact", "Doubler"), custom("", "Artifact", cost="{10}")]
    for lands, found in ((8, True), (7, False)):
        battlefield = [f"{lands} Forest", "Doubler"]
        start = position(battlefield=battlefield, hand=["Test Card"], cards=cards)
        assert castable.plan(start, "Test Card").found is found
