"""Printed cards with unusual wordings, each on a board where its text decides and one where not."""

from pathlib import Path

import pytest
import yaml

import castable
from castable.api.answers import pay_answer
from castable.cli import main

pytestmark = pytest.mark.usefixtures("all_cards")

CASES = yaml.safe_load(Path(__file__).with_name("unusual_cards.yaml").read_text(encoding="utf-8"))


def selected(position, name):
    """The plays that `Name` or `action Name` stands for."""
    action, _, rest = name.partition(" ")
    action, name = (action, rest) if action in ("cast", "activate", "special") else (None, name)
    plays = castable.legal_plays(position)
    return [play for play in plays if play.face == name and action in (None, play.action)]


@pytest.mark.parametrize("name", CASES)
def test_verdicts(name):
    data = dict(CASES[name])
    wanted = {
        play: verdict
        for verdict in ("legal", "unsure", "illegal")
        for play in data.pop(verdict, ())
    }
    position = castable.Position.from_dict(data)
    found = {}
    for play in wanted:
        plays = selected(position, play)
        legal = [each for each in plays if each.verdict == "legal"]
        found[play] = "legal" if legal else "unsure" if plays else "illegal"
        assert all(each.pay() for each in legal)
    assert wanted
    assert found == wanted


def test_a_card_that_is_both_linked_and_named_has_one_play():
    taker = {"card": "Hostage Taker", "imprinted": "a"}
    effect = {"card": "Hostage Taker", "target": "a"}
    data = {
        "you": {"battlefield": [taker, "Island"], "effects": [effect]},
        "opponent": {"exile": [{"card": "Llanowar Elves", "id": "a"}]},
    }
    assert len(selected(castable.Position.from_dict(data), "Llanowar Elves")) == 1


@pytest.mark.parametrize(("creatures", "kicks"), [(0, 0), (2, 1), (9, 4)])
def test_each_kick_needs_one_more_target(creatures, kicks):
    you = {"battlefield": ["6 Forest", "Memnite"], "hand": ["Strength of the Tajuru"]}
    they = {"battlefield": ["Ornithopter"] * max(0, creatures - 1)}
    position = castable.Position.from_dict({"you": you, "opponent": they})
    (play,) = selected(position, "Strength of the Tajuru")
    assert play.repeats["multikicker"].max == kicks
    assert len(play.pay(x=0, repeats={"multikicker": kicks}).targets) == kicks + 1


@pytest.mark.parametrize(
    ("spell", "cards", "allowed"),
    [
        ("All Suns' Dawn", ["Watchwolf", "Watchwolf"], True),
        ("All Suns' Dawn", ["Watchwolf", "Grizzly Bears", "Savannah Lions"], False),
        ("All Suns' Dawn", ["Memnite"], False),
        ("Aphetto Dredging", ["Goblin Piker", "Goblin Guide"], True),
        ("Aphetto Dredging", ["Goblin Piker", "Memnite"], False),
    ],
)
def test_targets_that_must_go_together(spell, cards, allowed):
    yard = [{"card": card, "id": f"card {n}"} for n, card in enumerate(cards)]
    you = {"mana_pool": "GGGGB", "hand": [spell], "graveyard": yard}
    (play,) = selected(castable.Position.from_dict({"you": you}), spell)
    targets = [card["id"] for card in yard]
    assert bool(play.pay(targets=targets)) == allowed


@pytest.mark.parametrize(
    ("crystals", "cost"), [(0, "{4}{U}{U}"), (1, "{2}{U}{U}"), (2, "{1}{U}{U}")]
)
def test_only_the_buyback_cost_is_reduced(crystals, cost):
    you = {"battlefield": ["6 Island", *["Memory Crystal"] * crystals], "hand": ["Capsize"]}
    plays = selected(castable.Position.from_dict({"you": you}), "Capsize")
    assert [str(play.total_cost) for play in plays if play.options] == [cost]


LIONS = {"card": "Savannah Lions", "casts": 2}


@pytest.mark.parametrize(
    ("you", "counters"),
    [
        ({"battlefield": ["Biophagus"], "hand": ["Savannah Lions"]}, 1),
        ({"battlefield": ["Opal Palace"], "command": [LIONS], "mana_pool": "CCCCC"}, 3),
        ({"battlefield": [{"card": "Biophagus", "tapped": True}, "Plains"],
          "hand": ["Savannah Lions"]}, 0),
    ],
)  # fmt: skip
def test_the_counters_after_a_play_include_those_from_its_mana(you, counters):
    (play,) = selected(castable.Position.from_dict({"you": you}), "Savannah Lions")
    assert play.after["counters"] == ({"+1/+1": counters} if counters else {})


@pytest.mark.parametrize(("spared", "counters"), [("Plains", {"+1/+1": 1}), ("Biophagus", {})])
def test_the_counters_after_a_play_follow_the_payment_asked_for(spared, counters):
    you = {"battlefield": ["Biophagus", "Plains"], "hand": ["Savannah Lions"]}
    answer = pay_answer(castable.Position.from_dict({"you": you}), "Savannah Lions", spare=[spared])
    assert answer["plays"][0]["after"]["counters"] == counters


@pytest.mark.parametrize(("mana", "xs"), [("CCC", None), ("CCCCCC", (2, 3))])
def test_x_can_earn_a_spell_an_alternative_cost(mana, xs):
    you = {"battlefield": ['Henzie "Toolbox" Torre'], "hand": ["Hangarback Walker"]}
    position = castable.Position.from_dict({"you": you | {"mana_pool": mana}})
    plays = [play for play in selected(position, "Hangarback Walker") if play.via == "blitz"]
    assert [(play.x.min, play.x.max) for play in plays] == ([xs] if xs else [])


@pytest.mark.parametrize(
    ("card", "mana", "taxes", "most"),
    [("Blaze", "RRR", 0, 4), ("Blaze", "RR", 1, 2), ("Blaze", "R", 1, None),
     ("Walking Ballista", "CC", 0, 2), ("Stroke of Genius", "UUU", 0, 2)],
)  # fmt: skip
def test_a_reduced_foretell_cost_takes_mana_off_x_but_not_off_a_tax(card, mana, taxes, most):
    you = {
        "battlefield": ["Dream Devourer", *["Sphere of Resistance"] * taxes],
        "exile": [{"card": card, "exiled_by": "foretell"}],
        "mana_pool": mana,
    }
    plays = selected(castable.Position.from_dict({"you": you}), card)
    assert [play.x.max for play in plays] == ([most] if most else [])
    assert all(play.pay(x=most) for play in plays)


def test_a_fix_names_copies_of_a_card_once(tmp_path, capsys):
    path = tmp_path / "position.yaml"
    path.write_text(
        "active: opponent\nyou: {mana_pool: U, hand: [Opt]}\n"
        "opponent: {battlefield: [2 Grand Abolisher]}\n"
    )
    main(["why", str(path), "Opt"])
    assert "It would take Grand Abolisher off the battlefield (2 times)." in capsys.readouterr().out


def test_a_plan_follows_a_link_from_a_library():
    you = {"hand": ["Island"], "library": [{"card": "Hostage Taker", "imprinted": "a"}]}
    theirs = {"exile": [{"card": "Llanowar Elves", "id": "a"}]}
    found = castable.plan(castable.Position.from_dict({"you": you, "opponent": theirs}), "a")
    assert [step.card for step in found.line] == ["Island", "Llanowar Elves"]
