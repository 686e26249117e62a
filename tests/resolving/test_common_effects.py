"""Effects and triggers that real decks often meet, and the choices made for them."""

import pytest

import castable
from tests.resolving.games import after, custom, endings, entry, names, played, position, you

pytestmark = pytest.mark.usefixtures("all_cards")


def casting(text, opponent=None, hand=(), **mine):
    return position(opponent, cards=[custom(text)], hand=["Test Card", *hand], **mine)


@pytest.mark.parametrize(("card", "zone"), [("Memnite", "graveyard"), ("Sol Ring", "battlefield")])
def test_a_trigger_knows_whether_mana_was_spent(card, zone):
    start = position({"battlefield": ["Vexing Bauble"]}, battlefield=["Swamp"], hand=[card])
    assert card in names(after(start, card), zone)


@pytest.mark.parametrize(("card", "grows"), [("Hill Giant", True), ("Gray Ogre", False)])
def test_expending_with_the_first_spell(card, grows):
    start = position(battlefield=["4 Mountain", "Wandertale Mentor"], hand=[card])
    play = next(p for p in castable.legal_plays(start) if p.card == card)
    end = endings(start.apply(play))[0].position
    assert ("counters" in entry(end, "Wandertale")) is grows


def test_expending_after_another_spell_is_named():
    start = position(
        battlefield=["3 Mountain", "Wandertale Mentor"], hand=["Gray Ogre"], cast_this_turn=["Opt"]
    )
    play = next(p for p in castable.legal_plays(start) if p.card == "Gray Ogre")
    assert [each.code for each in start.outcomes(play)[0].not_modelled] == ["hidden"]


@pytest.mark.parametrize(("other", "tokens"), [("Young Pyromancer", 2), ("Monastery Mentor", 1)])
def test_only_some_abilities_trigger_again(other, tokens):
    end = after(casting("You gain 1 life.", battlefield=["Harmonic Prodigy", other]), "Test Card")
    assert len(names(end, "battlefield")) == 2 + tokens


def test_you_choose_from_a_hand_that_is_known():
    theirs = {"hand": ["Swamp", "Opt", "Hill Giant"]}
    start = position(theirs, battlefield=["Swamp"], hand=["Thoughtseize"])
    ends = endings(played(start, "Thoughtseize", targets=["opponent"]))
    assert [names(e.position, "graveyard", "opponent") for e in ends] == [["Hill Giant"], ["Opt"]]


def test_a_fight_hurts_both():
    start = position(
        {"battlefield": ["Grizzly Bears"]}, battlefield=["Forest", "Hill Giant"], hand=["Prey Upon"]
    )
    end = after(start, "Prey Upon")
    assert entry(end, "Hill Giant")["damage"] == 2
    assert names(end, "graveyard", "opponent") == ["Grizzly Bears"]


def test_overload_reaches_each():
    start = position(
        {"battlefield": ["2 Memnite"]},
        battlefield=["5 Mountain", "Ornithopter"],
        hand=["Vandalblast"],
    )
    end = after(start, "Vandalblast", "overload")
    assert names(end, "battlefield", "opponent") == []
    assert "Ornithopter" in names(end, "battlefield")


def test_namesakes_are_destroyed_together():
    theirs = {"battlefield": [{"card": "Memnite", "id": "it"}, "Memnite", "Hill Giant"]}
    start = position(theirs, battlefield=["2 Swamp", "Forest"], hand=["Maelstrom Pulse"])
    end = after(start, "Maelstrom", targets=["it"])
    assert names(end, "battlefield", "opponent") == ["Hill Giant"]


@pytest.mark.parametrize(("card", "zone"), [("Shock", "battlefield"), ("Unsummon", "hand")])
def test_an_earthbent_land_returns_only_from_death_or_exile(card, zone):
    lands = [{"card": "Forest", "id": "it"}, "Volcanic Island"]
    now = after(casting("Earthbend 1.", battlefield=lands, hand=[card]), "Test", targets=["it"])
    end = after(now, card, targets=["it"])
    assert "Forest" in names(end, zone)
    assert "effects" not in you(end)


def test_a_creature_that_would_die_is_exiled():
    start = position(
        {"battlefield": [{"card": "Hill Giant", "id": "it"}]},
        battlefield=["2 Mountain"],
        hand=["Lava Coil"],
    )
    assert names(after(start, "Lava Coil", targets=["it"]), "exile", "opponent") == ["Hill Giant"]


def test_energy_is_paid_in_any_amount():
    start = position(
        {"battlefield": ["Hill Giant"]}, battlefield=["Mountain"], hand=["Galvanic Discharge"]
    )
    ends = endings(played(start, "Galvanic"))
    assert [len(names(e.position, "graveyard", "opponent")) for e in ends] == [1, 0, 0, 0]


def test_the_first_outcome_gives_up_what_is_worth_least():
    start = casting("Discard a card.", battlefield=["7 Forest"], hand=["Craw Wurm", "Forest"])
    assert names(after(start, "Test Card"), "hand") == ["Craw Wurm"]


@pytest.mark.parametrize(("lands", "top"), [(1, "Forest"), (7, "Craw Wurm")])
def test_scrying_keeps_a_land_only_while_it_is_needed(lands, top):
    start = casting(
        "Scry 1.", battlefield=[f"{lands} Forest"], library=["Forest", "Craw Wurm"], library_size=2
    )
    assert names(after(start, "Test Card"), "library")[0] == top


def test_a_chooser_is_asked_one_choice_at_a_time():
    text = "Discard a card. You may draw a card."
    waiting = played(casting(text, hand=["Opt", "Shock", "Swamp"], library=["Fog"]), "Test Card")
    asked = []

    def choose(options):
        asked.append(sorted(map(str, options)))
        return next(each for each in options if each.cards == ("Shock",) or each.answer == "no")

    (outcome,) = castable.resolve(waiting, choose=choose)
    assert names(outcome.position, "hand") == ["Opt", "Swamp"]
    assert asked == [
        ["discard: Opt", "discard: Shock", "discard: Swamp"],
        ["may draw: no", "may draw: yes"],
    ]
    assert outcome in castable.resolve(waiting)


@pytest.mark.parametrize("choose", [lambda options: None, "first"])
def test_a_chooser_must_return_an_option(choose):
    waiting = played(casting("Discard a card.", hand=["Opt", "Shock"]), "Test Card")
    with pytest.raises(castable.ChoiceError, match="`choose` must"):
        castable.resolve(waiting, choose=choose)


def test_words_about_a_token_that_was_not_made_touch_nothing():
    start = position(battlefield=["Akoum Stonewaker"], hand=["Mountain"])
    assert "effects" not in you(after(start, "Mountain"))


def test_a_ban_on_blocking_is_held_and_raises_no_doubt():
    start = casting(
        "Target creature can't block this turn.", battlefield=["Llanowar Elves"], hand=["Fog"]
    )
    end = after(start, "Test Card")
    assert len(you(end)["effects"]) == 1
    assert [play.verdict for play in castable.legal_plays(end)] == ["legal"]


@pytest.mark.parametrize(("card", "life"), [("Opt", 18), ("Swamp", 20)])
def test_an_effect_knows_what_its_cost_discarded(card, life):
    start = position(battlefield=["2 Mountain"], hand=["Grab the Prize", card], library=["2 Fog"])
    assert after(start, "Grab the Prize").to_dict()["opponent"].get("life", 20) == life


def test_a_named_card_takes_its_namesakes():
    start = position({"hand": ["2 Shock", "Swamp"]}, battlefield=["Swamp"], hand=["Cabal Therapy"])
    end = after(start, "Cabal Therapy", targets=["opponent"])
    assert names(end, "hand", "opponent") == ["Swamp"]


@pytest.mark.parametrize(("second", "effects"), [("Orcs", 0), ("Zombies", 1)])
def test_amassing_grows_one_army(second, effects):
    end = after(casting(f"Amass Orcs 1. Amass {second} 2."), "Test Card")
    assert entry(end, "Orc Army")["counters"] == {"+1/+1": 3}
    assert len(you(end).get("effects", ())) == effects


def test_incubating():
    end = after(casting("Incubate 2."), "Test Card")
    assert entry(end, "Incubator")["counters"] == {"+1/+1": 2}


@pytest.mark.parametrize(("host", "triggers"), [("it", 1), (None, 0)])
def test_a_trigger_that_equipment_gives_needs_a_host(host, triggers):
    rod = {"card": "Black Mage's Rod"} | ({"attached_to": host} if host else {})
    start = casting("You gain 1 life.", battlefield=[rod, {"card": "Memnite", "id": "it"}])
    play = next(p for p in castable.legal_plays(start) if p.card == "Test Card")
    assert len(start.apply(play).stack) == 1 + triggers
