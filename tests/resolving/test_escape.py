import castable
from tests.resolving.games import ending, endings, entry, names, play_of, played, position, you

URO = "Uro, Titan of Nature's Wrath"


def test_an_escaped_sorcery_returns_to_the_graveyard_and_escapes_again():
    start = position(battlefield=["8 Swamp"], graveyard=["Fruit of Tizerus", "6 Opt"])
    once = ending(played(start, "Fruit", targets=["opponent"]))
    assert sorted(names(once, "graveyard")) == ["Fruit of Tizerus", "Opt", "Opt", "Opt"]
    twice = ending(played(once, "Fruit", "escape", targets=["opponent"]))
    assert (names(twice, "graveyard"), twice.to_dict()["opponent"]["life"]) == (
        ["Fruit of Tizerus"],
        16,
    )


def test_uro_stays_only_if_it_escaped():
    lands = {"battlefield": ["2 Forest", "2 Island"], "library": ["Opt"]}
    escaped = endings(played(position(graveyard=[URO, "5 Opt"], **lands), "Uro"))
    assert all(entry(each.position, "Uro")["cast_with"] == ["escape"] for each in escaped)
    assert all(you(each.position)["life"] == 23 for each in escaped)
    cast = endings(played(position(hand=[URO], **lands), "Uro"))
    assert {tuple(names(each.position, "graveyard")) for each in cast} == {(URO,)}


def test_counters_and_their_linked_trigger_come_only_with_escape():
    opponent = {"battlefield": ["Grizzly Bears"]}
    spawn = {"battlefield": ["6 Swamp"], "opponent": opponent}
    escaped = ending(played(position(graveyard=["Pharika's Spawn", "3 Opt"], **spawn), "Pharika"))
    assert entry(escaped, "Pharika")["counters"] == {"+1/+1": 2}
    assert names(escaped, "graveyard", "opponent") == ["Grizzly Bears"]
    cast = ending(played(position(hand=["Pharika's Spawn"], **spawn), "Pharika"))
    assert "counters" not in entry(cast, "Pharika")
    assert names(cast, "battlefield", "opponent") == ["Grizzly Bears"]


def test_escaping_with_counters_instead_replaces_the_usual_ones():
    lands = ["3 Swamp", "3 Forest"]
    escaped = position(battlefield=lands, graveyard=["Polukranos, Unchained", "6 Opt"])
    cast = position(battlefield=lands, hand=["Polukranos, Unchained"])
    sizes = [
        entry(ending(played(p, "Polukranos")), "Polukranos")["counters"] for p in (escaped, cast)
    ]
    assert sizes == [{"+1/+1": 12}, {"+1/+1": 6}]


def test_a_choice_of_counter_is_two_outcomes():
    start = position(battlefield=["5 Swamp"], graveyard=["Tizerus Charger", "5 Opt"])
    found = [
        entry(each.position, "Tizerus")["counters"] for each in endings(played(start, "Tizerus"))
    ]
    assert found == [{"+1/+1": 1}, {"flying": 1}]


def test_a_permanent_escapes_again_after_it_dies_and_forgets_the_first_time():
    start = position(
        battlefield=["10 Swamp", "Mountain"], hand=["Doom Blade", "Lightning Bolt"],
        graveyard=["Underworld Rage-Hound", "6 Opt"], mana_pool="RR",
    )  # fmt: skip
    alive = ending(played(start, "Underworld Rage-Hound", spare=["Mountain"]))
    dead = ending(played(alive, "Doom Blade"))
    assert "cast_with" not in entry(dead, "Underworld", "graveyard")
    again = ending(played(dead, "Underworld Rage-Hound", "escape"))
    assert entry(again, "Underworld")["counters"] == {"+1/+1": 1}


def test_a_card_that_reaches_your_graveyard_can_be_cast_at_once():
    start = position(
        battlefield=["Island", "4 Swamp"], hand=["Thought Scour"], graveyard=["Opt"],
        library=["Fruit of Tizerus", "Opt", "Opt"],
    )  # fmt: skip
    after = ending(played(start, "Thought Scour", targets=["you"]))
    assert play_of(after, "Fruit", "escape").verdict == "legal"


def test_the_master_of_keys_mills_twice_x_even_if_it_has_left():
    start = position(
        battlefield=["2 Plains", "Island", "3 Swamp"], library=["6 Opt"],
        hand=["The Master of Keys", "Swords to Plowshares"],
    )  # fmt: skip
    (entered,) = castable.resolve(played(start, "The Master", x=2, keep=["Swords to Plowshares"]))
    stayed = ending(entered.position)
    assert (names(stayed, "graveyard"), entry(stayed, "The Master")["counters"]) == (
        ["Opt"] * 4,
        {"+1/+1": 2},
    )
    left = ending(played(entered.position, "Swords"))
    assert names(left, "exile") == ["The Master of Keys"]
    assert names(left, "graveyard").count("Opt") == 4
