"""What sets triggered abilities off, and what they keep of the event."""

import pytest

import castable
from tests.resolving.games import after, custom, endings, entry, played, position, you

BEAR = {"card": "Grizzly Bears", "id": "bear"}
GROWN = BEAR | {"counters": {"+1/+1": 2}}
GAIN = "you gain 1 life."
THAT_MUCH = "you gain that much life."
GROW = "Put two +1/+1 counters on each creature."
KILL = "Destroy all Bears."
REVIVE = "Return each creature card from your graveyard to the battlefield."
BURN = "Test Card deals 3 damage to each opponent."


def start_with(rule, spell, theirs=False, type_line="Sorcery", kind="Enchantment", **zones):
    cards = [custom(spell, type_line), custom(rule, kind, name="Rule")]
    zones = {"hand": ["Test Card"], "library": ["Swamp", "Opt", "3 Swamp"]} | zones
    zones["battlefield"] = [*zones.get("battlefield", [BEAR]), *["Rule"] * (not theirs)]
    return position({"battlefield": ["Rule"] * theirs}, cards=cards, **zones)


def life_after(rule, spell, **more):
    return after(start_with(rule, spell, **more), "Test Card").you.life - 20


@pytest.mark.parametrize(
    ("event", "effect", "spell", "life"),
    [
        ("you put one or more counters on a creature", THAT_MUCH, GROW, 2),
        ("you put one or more counters on a creature you don't control", GAIN, GROW, 0),
        ("a +1/+1 counter is put on a creature", GAIN, GROW, 2),
        ("one or more +1/+1 counters are put on a creature", GAIN, GROW, 1),
        ("one or more -1/-1 counters are put on a creature", GAIN, GROW, 0),
        ("the third plan counter is put on Rule", GAIN,
         "Put four plan counters on each enchantment. Put a plan counter on each enchantment.", 1),
        ("the third plan counter is put on Rule", GAIN,
         "Put two plan counters on each enchantment.", 0),
        ("an opponent loses life", THAT_MUCH, BURN, 3),
        ("a source you control deals noncombat damage to an opponent", THAT_MUCH, BURN, 3),
        ("a source you control deals noncombat damage to an opponent", GAIN,
         "Test Card deals 1 damage to each creature.", 0),
        ("a creature is dealt damage", THAT_MUCH, "Test Card deals 5 damage to each creature.", 5),
        ("a creature is dealt damage", GAIN, BURN, 0),
        ("a source you control deals damage", GAIN, "Test Card deals 1 damage to each player.", 0),
        ("an opponent loses life for the first time each turn", GAIN, f"{BURN} {BURN}", 1),
        ("a player mills one or more land cards", THAT_MUCH, "Mill three cards.", 2),
        ("a player mills a nonland card", GAIN, "Mill three cards.", 1),
        ("you create a token", GAIN, "Create two Treasure tokens.", 2),
        ("you create one or more creature tokens", GAIN, "Create two Treasure tokens.", 0),
        ("you cast a spell from your hand", GAIN, BURN, 1),
        ("you cast a spell from anywhere other than your hand", GAIN, BURN, 0),
        ("you play a land or cast a spell", GAIN, BURN, 1),
        ("you draw a card except the first one you draw in each of your draw steps", GAIN,
         "Draw two cards.", 2),
        ("a creature dies or is put into exile", GAIN, "Exile all creatures.", 1),
        ("a creature dies or is put into exile", GAIN,
         "Return each creature to its owner's hand.", 0),
        ("a permanent you control is put into a graveyard", GAIN, KILL, 1),
        ("a permanent you control is put into a graveyard", GAIN, "Mill two cards.", 0),
        ("a card is put into an opponent's graveyard from anywhere", GAIN, KILL, 0),
        ("a creature becomes the target of a spell", GAIN, "Tap target creature.", 1),
        ("a creature becomes the target of an activated ability", GAIN, "Tap target creature.", 0),
        ("a creature you control connives", GAIN, "Target creature connives.", 1),
        ("you control no creatures", GAIN, KILL, 1),
        ("you control no creatures", GAIN, BURN, 0),
    ],
)  # fmt: skip
def test_events(event, effect, spell, life):
    assert life_after(f"Whenever {event}, {effect}", spell) == life


@pytest.mark.parametrize(
    ("rule", "plain", "grown"),
    [
        ("Whenever a creature dies, you gain life equal to its toughness.", 2, 4),
        (f"Whenever a creature dies, if it had a +1/+1 counter on it, {GAIN}", 0, 1),
        (f"Whenever a creature dies, if its power was 3 or greater, {GAIN}", 0, 1),
        ("Whenever a creature dies, you gain 1 life for each +1/+1 counter on it.", 0, 2),
        (f"Whenever a creature leaves the battlefield, if it didn't die, {GAIN}", 0, 0),
    ],
)
def test_a_permanent_that_has_left_is_taken_as_it_last_was(rule, plain, grown):
    assert [life_after(rule, KILL, battlefield=[each]) for each in (BEAR, GROWN)] == [plain, grown]


def test_its_own_last_power_includes_effects():
    rule = "When this creature dies, you gain life equal to its power."
    spell = "Creatures you control get +3/+3 until end of turn. Destroy all creatures."
    assert life_after(rule, spell, kind="Creature") == 5


@pytest.mark.parametrize(
    ("rule", "revived", "cast"),
    [
        (f"Whenever a creature enters from a graveyard, {GAIN}", 1, 0),
        (f"Whenever a creature you control enters, if you cast it, {GAIN}", 0, 1),
        (f"Whenever a creature you control enters, if it wasn't cast, {GAIN}", 1, 0),
    ],
)
def test_how_a_permanent_came(rule, revived, cast):
    assert life_after(rule, REVIVE, graveyard=["Grizzly Bears"]) == revived
    assert life_after(rule, "", type_line="Creature") == cast


@pytest.mark.parametrize(
    ("event", "spell", "life"),
    [
        ("an opponent searches their library",
         "Search your library for a card, put it into your hand, then shuffle.", -2),
        ("an opponent casts or copies a sorcery spell", BURN, -2),
        ("an opponent casts or copies an instant spell", BURN, 0),
        ("a player gains life", "You gain 5 life.", 3),
    ],
)  # fmt: skip
def test_an_opponents_trigger_knows_that_player(event, spell, life):
    assert life_after(f"Whenever {event}, that player loses 2 life.", spell, theirs=True) == life


def test_an_opponent_who_is_targeted_counters_the_spell():
    rule = (
        "Whenever you or a permanent you control becomes the target of a spell or ability an "
        "opponent controls, counter that spell or ability unless its controller pays {1}."
    )
    start = start_with(rule, "Target opponent loses 3 life. You gain 3 life.", theirs=True)
    assert after(start, "Test Card").you.life == 20
    assert life_after(rule, "Target creature gets +1/+1 until end of turn. You gain 3 life.") == 3


def test_a_card_that_is_targeted_in_a_graveyard_sets_nothing_off():
    rule = f"Whenever this creature becomes the target of a spell, {GAIN}"
    spell = "Return target creature card from your graveyard to your hand."
    assert life_after(rule, spell, kind="Creature", graveyard=["Rule"]) == 0


def test_activating_an_ability():
    rule = (
        "Whenever an opponent activates an ability of an artifact, if it isn't a mana ability, "
        "that player loses 2 life."
    )
    for kind, life in (("Artifact", 18), ("Enchantment", 20)):
        start = start_with(
            rule, "{0}: Mill a card.", True, kind, hand=[], battlefield=["Test Card"]
        )
        assert after(start, "Test Card").you.life == life


def test_a_state_trigger_goes_on_the_stack_once():
    rule = "When Rule has no ice counters on it, sacrifice it. If you do, you gain 5 life."
    thaw = "Remove an ice counter from each enchantment."
    for ice, life in ((1, 25), (2, 20)):
        cards = [custom(thaw), custom(rule, "Enchantment", name="Rule")]
        frozen = {"card": "Rule", "counters": {"ice": ice}}
        start = position(cards=cards, hand=["Test Card"], battlefield=[frozen])
        assert after(start, "Test Card").you.life == life


def test_the_turns_own_draw_is_no_extra_draw():
    rule = (
        "Whenever an opponent draws a card except the first one they draw in each of their "
        "draw steps, that player loses 2 life."
    )
    data = start_with(rule, BURN, theirs=True, this_turn={"cards_drawn": 1}).to_dict()
    end = castable.advance(castable.Position.from_dict(data | {"step": "upkeep"}), "main1")
    assert (end.position.you.life, len(you(end.position)["hand"])) == (20, 2)


def test_an_amount_that_the_stack_entry_lacks_is_named():
    cards = [custom(f"Whenever an opponent loses life, {THAT_MUCH}", "Enchantment")]
    stack = [{"ability": "Test Card", "controller": "you"}]
    assert castable.resolve(position(stack=stack, cards=cards))[0].not_modelled


def test_counters_that_a_permanent_enters_with_are_put_on_it():
    rule = "Whenever you put one or more counters on a Bear, put that many growth counters on Rule."
    spell = "This creature enters with three +1/+1 counters on it."
    (end,) = endings(played(start_with(rule, spell, type_line="Creature — Bear"), "Test Card"))
    assert entry(end.position, "Rule")["counters"] == {"growth": 3}


@pytest.mark.parametrize(
    ("event", "life"),
    [
        ("you cast a blue spell or a creature you control dies", 1),
        ("you cast or sacrifice a creature", 0),
        ("you cast your first spell during each of your turns", 1),
        ("you cast your first spell during each opponent's turn", 0),
    ],
)
def test_events_in_other_words(event, life):
    assert life_after(f"Whenever {event}, {GAIN}", KILL) == life


def test_what_an_ability_puts_there_does_not_set_it_off_again():
    rule = (
        "Whenever another permanent you control enters, if it wasn't put onto the battlefield with "
        "this ability, you may put a permanent card with equal or lesser mana value from your hand "
        "onto the battlefield."
    )
    hand = ["Test Card", "Grizzly Bears", "2 Forest"]
    end = after(start_with(rule, "", type_line="Creature", hand=hand), "Test Card")
    assert [each.card for each in end.you.hand] == ["Grizzly Bears", "Forest"]


@pytest.mark.parametrize(("type_line", "life"), [("Sorcery — Lesson", 1), ("Sorcery", 0)])
def test_that_spell_is_still_known_after_other_objects(type_line, life):
    rule = f"Whenever you cast a spell, tap target creature. If that spell is a Lesson, {GAIN}"
    assert life_after(rule, BURN, type_line=type_line) == life


def test_a_trigger_about_several_cards_at_once_is_named():
    rule = (
        "Whenever one or more land cards are put into your graveyard from your library, "
        "put them onto the battlefield tapped."
    )
    assert entry(after(start_with(rule, "Mill two cards."), "Test Card"), "Swamp")["tapped"]
    (end,) = endings(played(start_with(rule, "Mill three cards."), "Test Card"))
    assert end.not_modelled


def test_what_is_done_once_each_turn_may_wait():
    rule = "Whenever you draw a card, you may gain 1 life. Do this only once each turn."
    ends = endings(played(start_with(rule, "Draw two cards."), "Test Card"))
    assert sorted(each.position.you.life for each in ends) == [20, 21]
    declined = min(ends, key=lambda each: each.position.you.life).position
    assert "used" not in entry(declined, "Rule")


def test_that_player_is_the_one_whose_source_dealt_the_damage():
    rule = "Whenever a source an opponent controls deals damage to you, that player loses 2 life."
    assert life_after(rule, BURN, theirs=True) == -2


@pytest.mark.parametrize(("dealer", "life"), [("it", 2), ("that creature", 2), ("Rule", 0)])
def test_the_creature_that_entered_deals_the_damage(dealer, life):
    rule = f"Whenever a creature you control enters, {dealer} deals 2 damage to each opponent."
    assert life_after(rule, "Lifelink", type_line="Creature") == life


@pytest.mark.parametrize(("source", "life"), [({"token": "Treasure"}, 21), ("Forest", 20)])
def test_mana_from_a_treasure(source, life):
    rule = f"Whenever you cast a spell, if mana from a Treasure was spent to cast it, {GAIN}"
    start = start_with(rule, "", hand=["Llanowar Elves"], battlefield=[source])
    assert after(start, "Llanowar Elves").you.life == life


@pytest.mark.parametrize(("others", "cards"), [([], 1), ([BEAR], 0)])
def test_the_greatest_power(others, cards):
    rule = (
        "Whenever a creature enters, its controller may draw a card "
        "if its power is greater than each other creature's power."
    )
    end = after(start_with(rule, "", type_line="Creature", battlefield=others), "Test Card")
    assert len(end.you.hand) == cards


def test_becoming_prepared():
    faces = [
        custom("Whenever you cast a spell, this creature becomes prepared.", "Creature", "Student"),
        custom("Draw a card.", name="Homework"),
    ]
    student = {"name": "Student // Homework", "layout": "prepare", "card_faces": faces}
    start = position(cards=[student, custom(BURN)], hand=["Test Card"], battlefield=["Student"])
    assert entry(after(start, "Test Card"), "Student")["prepared"]
