"""What a line can be asked for, what the default aim counts, and why there is no line."""

import pytest

import castable
from castable_models.errors import ChoiceError
from tests.resolving.games import custom, position

pytestmark = pytest.mark.usefixtures("all_cards")
BEARS = {"battlefield": ["Grizzly Bears"]}


def planned(cast=(), opponent=None, keep=(), **you):
    return castable.plan(position(opponent, **you), cast, keep=keep)


def plays(plan):
    return [step.card for step in plan.line if step.key]


@pytest.mark.parametrize(
    ("land", "hand", "best"),
    [
        ("3 Island", ["Delver of Secrets", "Counterspell"], 1),
        ("4 Swamp", ["Walking Corpse", "Go for the Throat"], 2),
        ("4 Plains", ["Savannah Lions", "Wrath of God"], 1),
        ("2 Plains", ["2 Isamaru, Hound of Konda"], 1),
        ("2 Plains", ["Savannah Lions", "Cloudshift"], 2),
        ("2 Forest", ["Llanowar Elves", "Giant Growth"], 2),
    ],
)
def test_no_mana_is_spent_against_yourself(land, hand, best):
    assert planned(battlefield=[land], hand=hand).score == best


@pytest.mark.parametrize(("card", "best"), [("Murder", 3), ("Damnation", 4), ("Giant Growth", 0)])
def test_an_opponents_creature_is_killed_but_not_helped(card, best):
    assert planned(opponent=BEARS, battlefield=["4 Bayou"], hand=[card]).score == best


def test_a_card_that_is_asked_for_may_be_aimed_at_your_own():
    start = position(battlefield=["3 Swamp", "Walking Corpse"], hand=["Murder"])
    assert castable.plan(start, "Murder", maximize="mana").score == 3


def test_an_ability_counts_again_only_if_it_adds_up():
    plan = planned(battlefield=["Mutavault", "4 Island"])
    assert (plan.score, plays(plan), plan.line[0].payment.tapped) == (1, ["Mutavault"], ("Island",))
    assert planned(battlefield=["Bonesplitter", "2 Grizzly Bears", "4 Island"]).score == 1
    assert planned(battlefield=["Ant Queen", "4 Forest"]).score == 4


@pytest.mark.parametrize(("chosen", "found"), [(None, None), ("Wall", True), ("Elf", False)])
def test_an_opponents_unstated_type_leaves_a_target_open(chosen, found):
    changer = {"card": "Conspiracy"} | ({"chosen": chosen} if chosen else {})
    theirs = {"battlefield": [changer, "Grizzly Bears"]}
    assert planned("Tunnel", theirs, battlefield=["Mountain"], hand=["Tunnel"]).found is found


@pytest.mark.parametrize(("chosen", "found"), [(None, None), ("Plains", True), ("Swamp", False)])
def test_an_opponents_unstated_land_type_leaves_a_target_open(chosen, found):
    land = {"card": "Multiversal Passage"} | ({"chosen": chosen} if chosen else {})
    plan = planned(
        "Cryoclasm", {"battlefield": [land]}, battlefield=["3 Mountain"], hand=["Cryoclasm"]
    )
    assert plan.found is found


def test_text_that_cannot_make_mana_does_not_stop_a_proof():
    you = {"battlefield": ["3 Island"], "library": ["Dark Ritual", "Swamp"], "lands_played": 1}
    theirs = {"battlefield": ["Everlasting Torment"]}
    assert planned("Hill Giant", theirs, hand=["Hill Giant", "Ponder"], **you).found is False
    you["library"] = ["Lotus Petal", "Sol Ring", "Swamp"]
    assert planned("Goblin Piker", theirs, hand=["Goblin Piker", "Ponder"], **you).found


def test_a_hindrance_is_removed_first():
    theirs = {"battlefield": ["Thalia, Guardian of Thraben"]}
    you = {
        "battlefield": ["Mountain", "Plains", "Plains"],
        "hand": ["Mogg Fanatic", "Raise the Alarm"],
    }
    assert planned(["Mogg Fanatic", "Raise the Alarm"], theirs, **you).found


def test_what_is_kept_stays_affordable():
    you = {
        "battlefield": ["2 Island", "Forest"],
        "hand": ["Counterspell", "Grizzly Bears", "Llanowar Elves"],
    }
    assert plays(planned(keep="Counterspell", **you)) == ["Llanowar Elves"]
    refused = planned("Grizzly Bears", keep="{U}{U}", **you)
    assert refused.found is False
    assert "leaves enough for {U}{U}" in refused.reasons[0].message
    you["hand"].append("Island")
    assert sorted(plays(planned("Grizzly Bears", keep="{U}{U}", **you))) == [
        "Grizzly Bears",
        "Island",
    ]


def test_options_x_and_lands_are_goals():
    you = {"battlefield": ["4 Mountain"], "hand": ["Burst Lightning", "Blaze", "Forest"]}
    kicked = {"card": "Burst Lightning", "options": ["kicker"]}
    assert plays(planned(kicked, **you)) == ["Forest", "Burst Lightning"]
    assert planned({"card": "Blaze", "x": 2}, **you).line[-1].payment.x == 2
    assert planned({"card": "Blaze", "x": 5}, **you).found is False
    assert plays(planned("Forest", **you)) == ["Forest"]
    assert [r.rule for r in planned("Forest", lands_played=1, **you).reasons] == ["305.2"]


def test_a_way_to_cast_is_a_goal():
    you = {"battlefield": ["5 Island"], "hand": ["Think Twice"], "library": ["3 Island"]}
    plan = planned({"card": "Think Twice", "via": "flashback"}, **you)
    assert [step.via for step in plan.line if step.key] == ["normal", "flashback"]
    wrong = planned({"card": "Think Twice", "via": "escape"}, **you)
    assert wrong.reasons[0].message == "There is no such play: Think Twice via escape."


@pytest.mark.parametrize(
    "asked",
    [{}, {"card": "Opt", "y": 1}, {"card": "Opt", "x": -1}, {"card": "Opt", "options": "kicker"}],
)
def test_a_goal_of_the_wrong_shape_is_refused(asked):
    with pytest.raises(ChoiceError):
        planned([asked], hand=["Opt"])


@pytest.mark.parametrize(("held", "tapped"), [("Shock", "Island"), ("Opt", "Mountain")])
def test_a_line_pays_as_a_good_player_would(held, tapped):
    plan = planned("Bonesplitter", battlefield=["Island", "Mountain"], hand=["Bonesplitter", held])
    assert plan.line[0].payment.tapped == (tapped,)


def test_no_line_comes_with_what_stands_against_the_card():
    plan = planned("Murder", battlefield=["3 Swamp"], hand=["Murder"])
    assert (plan.found, [reason.code for reason in plan.reasons]) == (False, ["targets"])


@pytest.mark.parametrize(("land", "found"), [("Swamp", True), ("Forest", False)])
def test_a_land_may_open_a_colour_of_another(land, found):
    you = {"battlefield": ["Blazemire Verge"], "hand": [land, "Shock"]}
    assert planned("Shock", **you).found is found


@pytest.mark.parametrize(("lands", "found"), [("2 Mountain", True), ("Mountain", False)])
def test_fetch_lands_find_no_more_than_the_library_holds(lands, found):
    you = {"battlefield": ["2 Arid Mesa"], "hand": ["Goblin Piker"], "library": [lands]}
    assert planned("Goblin Piker", **you).found is found


def test_a_card_that_could_do_anything_counts_only_if_it_can_be_paid_for():
    you = {"hand": ["Hill Giant", "Mana Flare", "Opt"], "library": ["Opt"], "lands_played": 1}
    out_of_reach = planned("Hill Giant", battlefield=["2 Mountain"], **you)
    assert (out_of_reach.found, out_of_reach.work) == (False, 1)
    you["hand"] = ["Hill Giant", "High Tide"]
    assert planned("Hill Giant", battlefield=["3 Volcanic Island"], **you).found


def test_a_repeatable_cost_is_paid_as_often_as_it_helps():
    text = (
        "Multikicker {2}\n"
        "This artifact enters with a charge counter on it for each time it was kicked.\n"
        "{T}: Add {C} for each charge counter on this artifact."
    )
    cards = [custom(text, "Artifact"), custom("", "Creature", "Drone", "{C}{C}")]
    start = position(cards=cards, battlefield=["4 Mountain"], hand=["Test Card", "Drone"])
    chalice, _, drone = castable.plan(start, "Drone").line
    assert (chalice.payment.repeats, drone.card) == ({"multikicker": 2}, "Drone")
    assert start.apply(castable.legal_plays(start)[0], chalice.payment) == chalice.position
    assert castable.plan(start).score == 6
    for options, repeats in (([], {}), (["multikicker"], {"multikicker": 2})):
        [step] = castable.plan(start, {"card": "Test Card", "options": options}).line
        assert step.payment.repeats == repeats
    poor = position(cards=cards, battlefield=["3 Mountain"], hand=["Test Card", "Drone"])
    assert castable.plan(poor, "Drone").found is False


def test_a_line_plays_the_land_that_its_payment_returned():
    lands = [{"card": name, "tapped": True} for name in ("Forest", "Gingerbread Cabin")]
    for order in (lands, lands[::-1]):
        elf = {"card": "Elvish Mystic", "tapped": True}
        at = position(battlefield=[*order, "Quirion Ranger", elf], hand=["Grizzly Bears"])
        plan = castable.plan(at, ["Grizzly Bears"])
        assert plan.found
        for step in plan.line:
            assert step.key in (None, *[play.key for play in castable.legal_plays(at)])
            at = step.position
