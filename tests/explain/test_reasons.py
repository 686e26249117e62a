"""What a judge would say, one kind of shortage at a time."""

import pickle

import pytest

import castable
from castable.api.answers import legal_answer, pay_answer
from castable.budget import OutOfWorkError
from castable.explain import reasons
from tests.explain.checks import check_fix, fixes_of
from tests.referee.tables import custom

EXTRA = "As an additional cost to cast this spell, "
RULES = {
    "Silence": "Activated abilities of artifacts can't be activated.",
    "Moon": "Nonbasic lands are Mountains.",
    "Angel": "Players can't pay life or sacrifice nonland permanents to cast spells or activate "
    "abilities.",
    "Tax": "Spells cost {1} more to cast.",
    "Rebate": "Spells you cast cost {2} less to cast.",
}


def position(cost="{0}", text="", kind="Sorcery", zone="hand", **you):
    cards = [custom("Odd", kind, text, cost)]
    cards += [custom(name, "Enchantment", line) for name, line in RULES.items()]
    cards += [
        custom("Pool", "Land — Forest Island"),
        custom("Dual", "Land", "{T}: Add {G} or {U}."),
    ]
    cards += [custom("Pet", "Creature — Elf", "Sacrifice this creature: Add {B}.")]
    you[zone] = [{"card": "Odd", "id": "odd", **you.pop("state", {})}, *you.get(zone, ())]
    return castable.Position.from_dict({"cards": cards, "you": you})


def refused(*args, **keys):
    where = position(*args, **keys)
    play = castable.why(where, "odd")[-1]
    assert play.verdict == "illegal"
    if fixes_of(play):
        check_fix(where, play)
    return play


def said(play):
    return [fix.message for fix in fixes_of(play)]


def test_two_colours_compete_for_one_land():
    lands = ["Forest", "Island", {"card": "Pool", "id": "pool"}, "3 Swamp"]
    play = refused("{1}{G}{G}{U}{U}", battlefield=lands)
    (reason,) = play.reasons
    assert reason.message.startswith("{G}{G} and {U}{U} both need Pool.")
    assert (reason.conflict, reason.objects) == (("{G}{G}", "{U}{U}"), ("pool",))
    assert (reason.code, reason.need, reason.have) == ("mana", 4, 3)
    assert said(play) == ["one more blue source"]


def test_a_colour_that_can_be_paid_is_left_out():
    (reason,) = refused("{G}{U}{U}", battlefield=["3 Forest"]).reasons
    assert (reason.conflict, reason.need, reason.have) == (("{U}{U}",), 2, 0)


def test_too_little_mana_names_the_tax_only_if_it_decides():
    (reason,) = refused("{G}", battlefield=["Forest", "Tax"]).reasons
    assert (reason.card, reason.need, reason.have) == ("Tax", 2, 1)
    (reason,) = refused("{2}{G}", battlefield=["Forest", "Tax"]).reasons
    assert (reason.card, reason.need, reason.have) == (None, 4, 1)


def test_escape():
    text = "Escape—{0}, Exile five other cards from your graveyard."
    play = refused("{B}", text, zone="graveyard", graveyard=["4 ?"])
    (reason,) = play.reasons
    assert reason.message == "Escape needs five other cards in your graveyard; you have four."
    assert (reason.code, reason.rule, reason.need, reason.have) == ("cost", "702.138a", 5, 4)
    assert said(play) == ["one more card in your graveyard"]


@pytest.mark.parametrize(
    ("cost", "you", "rule", "numbers", "fix"),
    [
        ("Pay 5 life", {"life": 3}, "119.4", (5, 3), "2 more life"),
        ("Pay {E}{E}", {"counters": {"energy": 1}}, "107.14", (2, 1), "one more energy counter"),
        ("{T}", {"state": {"tapped": True}}, "107.5", (1, 0), "Odd untapped"),
        ("{Q}", {}, "107.6", (1, 0), "Odd tapped"),
        ("Sacrifice two Goblins", {}, "118.3", (2, 0), "two more Goblins"),
        (
            "Discard a nonland card",
            {"hand": ["Forest"]},
            "118.3",
            (1, 0),
            "one more nonland card in your hand",
        ),
        (
            "Mill three cards",
            {"library": ["Opt"]},
            "701.17b",
            (3, 1),
            "two more cards in your library",
        ),
        (
            "Collect evidence 4",
            {"graveyard": ["Opt"]},
            "118.3",
            (4, 1),
            "one more card with mana value 3 or more in your graveyard",
        ),
        (
            "Remove two oil counters from this artifact",
            {},
            "118.3",
            (2, 0),
            "two more oil counters on Odd",
        ),
        (
            "Remove two oil counters from a creature you control",
            {},
            "118.3",
            (2, 0),
            "one more creature with 2 oil counters",
        ),
        ("Put a -1/-1 counter on a creature you control", {}, "118.3", (1, 0), "one more creature"),
        ("Return a Forest you control to its owner's hand", {}, "118.3", (1, 0), "one more Forest"),
    ],
)
def test_each_kind_of_cost(cost, you, rule, numbers, fix):
    play = refused("{0}", f"{cost}: You gain 1 life.", "Artifact", "battlefield", **you)
    (reason,) = play.reasons
    assert (reason.code, reason.rule, (reason.need, reason.have)) == ("cost", rule, numbers)
    assert said(play) == [fix]


def test_crew_counts_power_and_names_tapped_creatures():
    crew = ["Grizzly Bears", {"card": "Grizzly Bears", "tapped": True, "id": "weary"}]
    (reason,) = refused(
        "{0}", "Crew 3", "Artifact — Vehicle", "battlefield", battlefield=crew
    ).reasons
    assert (reason.rule, reason.need, reason.have) == ("702.122a", 3, 2)
    assert [(each.ids, each.cause) for each in reason.unusable] == [(("weary",), "tapped")]


def test_both_codes_when_they_fail_only_together():
    play = refused("{B}", EXTRA + "sacrifice a creature.", battlefield=[{"card": "Pet", "id": "p"}])
    assert [reason.code for reason in play.reasons] == ["mana", "cost"]
    for reason in play.reasons:
        assert (reason.conflict, reason.objects) == (("{B}", "sacrifice a creature"), ("p",))


def test_mana_that_costs_the_life_that_the_spell_needs():
    play = refused("{B}", EXTRA + "pay 2 life.", battlefield=["Mana Confluence"], life=2)
    assert (play.reasons[1].rule, play.reasons[1].conflict) == ("119.4", ("{B}", "pay 2 life"))


def test_each_side_of_an_either_or_is_told():
    play = refused("{0}", EXTRA + "discard a card or pay 3 life.", life=2)
    assert {reason.conflict for reason in play.reasons} == {("discard a card",), ("pay 3 life",)}


def test_a_cost_that_feeds_another_is_not_blamed():
    text = f"{EXTRA}discard a card.\n{EXTRA}exile a card from your graveyard."
    assert [r.code for r in refused("{B}", text, hand=["Opt"]).reasons] == ["mana"]


def test_what_an_unknown_card_might_pay_is_not_blamed():
    text = EXTRA + "exile a creature card from your graveyard."
    assert [r.code for r in refused("{B}", text, graveyard=["?"]).reasons] == ["mana"]


def test_a_ban_on_paying_is_named():
    (reason,) = refused("{0}", EXTRA + "pay 2 life.", battlefield=["Angel"]).reasons
    assert (reason.code, reason.card, reason.fix[0].kind) == ("cost", "Angel", "remove")
    text = EXTRA + "sacrifice a creature."
    (reason,) = refused("{0}", text, battlefield=["Angel", "Grizzly Bears"]).reasons
    assert (reason.card, reason.fix[0].kind) == ("Angel", "remove")


@pytest.mark.parametrize(
    ("cost", "source", "beside", "cause", "card"),
    [
        ("{G}", {"card": "Forest", "tapped": True}, [], "tapped", None),
        ("{G}", {"card": "Forest", "phased_out": True}, [], "phased_out", None),
        ("{G}", {"card": "Llanowar Elves", "summoning_sick": True}, [], "summoning_sick", None),
        ("{G}", {"card": "Wall of Roots", "used": True}, [], "used", None),
        ("{G}", {"card": "Golgari Signet"}, [], "cost", None),
        ("{G}", {"card": "Mox Opal"}, [], "condition", None),
        ("{G}", {"card": "Lion's Eye Diamond"}, [], "timing", None),
        ("{G}", {"card": "Dual"}, ["Moon"], "changed", "Moon"),
        ("{G}", {"card": "Lotus Petal"}, ["Angel"], "prohibited", "Angel"),
        ("{1}", {"card": "Sol Ring"}, ["Silence"], "prohibited", "Silence"),
        ("{2}", {"card": "Eldrazi Temple"}, [], "restricted", None),
        ("{S}", {"card": "Forest"}, [], "restricted", None),
    ],
)
def test_sources_that_cannot_be_used(cost, source, beside, cause, card):
    (reason,) = refused(cost, battlefield=[{**source, "id": "s"}, *beside]).reasons
    assert [(u.ids, u.cause, u.card) for u in reason.unusable] == [(("s",), cause, card)]


def test_a_source_of_the_wrong_colour_is_not_mentioned():
    (reason,) = refused("{U}", battlefield=[{"card": "Forest", "tapped": True}]).reasons
    assert reason.unusable == ()


def test_a_fix_counts_on_the_sources_that_it_starts():
    (fix,) = fixes_of(refused("{B}{G}", battlefield=["Golgari Signet"]))
    assert (fix.kind, fix.amount) == ("mana", 1)


def test_a_spell_that_takes_no_mana_is_fixed_with_objects():
    play = refused("{1}{G}", "You can't spend mana to cast this spell.\nConvoke\nDelve")
    assert said(play) == ["one more green creature", "one more card in your graveyard"]


def test_a_huge_cost_has_numbers_and_no_fix():
    (reason,) = refused("{1000000}", battlefield=["3 Forest"]).reasons
    assert (reason.need, reason.have, reason.fix) == (1000000, 3, ())


def test_the_verdict_and_code_stand_when_the_work_runs_out(monkeypatch):
    def give_up(*_):
        raise OutOfWorkError

    monkeypatch.setattr(reasons, "nearest_first", give_up)
    assert [(r.code, r.conflict) for r in refused("{G}").reasons] == [("mana", ())]


@pytest.mark.parametrize("zone", ["battlefield", "library", "exile"])
def test_a_card_with_no_way_to_play_it_says_why(zone):
    play = refused("{0}", kind="Creature — Bear", zone=zone)
    assert ([reason.code for reason in play.reasons], play.zone) == (["permission"], zone)
    assert pickle.loads(pickle.dumps(play)).reasons == play.reasons


@pytest.mark.parametrize("zone", ["battlefield", "hand", "graveyard"])
def test_so_does_an_opponents_card(zone):
    where = castable.Position.from_dict({"opponent": {zone: ["Grizzly Bears"]}})
    (play,) = castable.why(where, "Bears")
    assert "opponent's" in play.reasons[0].message


def test_an_unmet_condition_is_quoted_with_its_numbers():
    only = "Activate only if there are seven or more cards in your graveyard."
    play = refused("{0}", f"{{0}}: Scry 1. {only}", "Artifact", "battlefield", graveyard=["5 ?"])
    (reason,) = play.reasons
    assert (reason.text, reason.need, reason.have) == (only, 7, 5)
    assert reason.message.endswith("It needs seven cards in your graveyard; you have five.")


def test_a_ban_quotes_the_card_responsible():
    play = refused("{0}", "{0}: Scry 1.", "Artifact", "battlefield", battlefield=["Silence"])
    assert [(r.card, r.text) for r in play.reasons] == [("Silence", RULES["Silence"])]


def lines(play):
    return [tuple(line.values()) for line in play["cost_breakdown"]]


def test_the_breakdown_follows_the_order_of_the_rules():
    text = f"Kicker {{1}}{{G}}\n{EXTRA}pay 2 life."
    where = position("{X}{B}", text, battlefield=["Rebate", "Tax", "Trinisphere", "4 Bayou"])
    kicked = pay_answer(where, "odd", x=1)["plays"][1]
    assert kicked["total_cost"] == "{1}{B}{G}"
    assert lines(kicked) == [
        ("base", "{1}{B}", "mana cost, X=1", None),
        ("additional", "{1}{G}", "kicker", None),
        ("additional", None, "pay 2 life", None),
        ("increase", "{1}", None, "Tax"),
        ("reduction", "{2}", None, "Rebate"),
        ("minimum", "{3}", None, "Trinisphere"),
    ]


@pytest.mark.parametrize("payments", [True, False])
def test_listed_plays_have_a_breakdown(payments):
    where = position("{B/P}", kind="Creature — Elf", zone="command", state={"casts": 1},
                     battlefield=["2 Forest"], hand=["Forest"])  # fmt: skip
    plays = {play["action"]: play for play in legal_answer(where, payments)["plays"]}
    assert lines(plays["land"]) == []
    assert lines(plays["cast"]) == [
        ("base", "{B/P}", "mana cost", None),
        ("increase", "{2}", "commander tax", None),
    ]


def test_a_refused_x_is_explained_for_that_x():
    (play,) = pay_answer(position("{X}{G}", battlefield=["2 Forest"]), "odd", x=4)["plays"]
    (reason,) = play["reasons"]
    assert (play["total_cost"], reason["need"], reason["have"]) == ("{4}{G}", 5, 2)


def test_a_wish_that_cannot_be_met_is_named():
    where = position("{U}", battlefield=["Island"], hand=["Opt"])
    (reason,) = pay_answer(where, "odd", keep=["Opt"])["plays"][0]["reasons"]
    assert reason["message"] == "It can be paid, but not while keeping Opt affordable."


def test_a_cost_with_no_mana_cannot_use_its_own_source_up_first():
    text, beside = "Exile two cards from your graveyard: Scry 1.", ["Ashnod's Altar", "Ornithopter"]
    play = refused("{0}", text, "Creature — Elf", "battlefield", battlefield=beside)
    assert [reason.code for reason in play.reasons] == ["cost"]
    assert said(play) == ["one more card in your graveyard"]
