import json

import pytest

from castable.cli import main

URO = ["why", "Uro", "--graveyard", "Uro; 4 ?", "--battlefield"]


def run(capsys, *words):
    status = main(list(words))
    out, err = capsys.readouterr()
    return status, out, err


def test_it_reads_as_a_ruling(capsys):
    _, out, _ = run(capsys, *URO, "2 Forest; Island; 2 Island (tapped)")
    assert out.splitlines() == [
        "Not legal:",
        "  Cast Uro, Titan of Nature's Wrath from graveyard (escape)",
        "    Cost: {G}{G}{U}{U}; exile five other cards from your graveyard",
        "    - {U}{U} needs two blue mana; you can make only one, from Island. (CR 601.2h)",
        "      2 Island are tapped. (CR 107.5)",
        "    - Escape needs five other cards in your graveyard; you have four. (CR 702.138a)",
        "    You could pay with one more blue source and one more card in your graveyard.",
    ]


def test_why_adds_up_the_cost_of_a_legal_play(capsys):
    flags = ["--hand", "Opt", "--battlefield", "3 Island; Trinisphere; Sphere of Resistance"]
    sum_ = "{U} (mana cost) + {1} (Sphere of Resistance), at least {3} (Trinisphere) = {2}{U}"
    assert sum_ in run(capsys, "why", "Opt", *flags)[1]
    assert "Cost:" not in run(capsys, "legal", *flags)[1]


def test_marks_apply_to_the_card_before_them(capsys):
    cards = "Forest (THB); Island, Llanowar Elves (Summoning Sick, 2 +1/+1 counters); Island"
    _, out, _ = run(capsys, *URO, cards, "--json")
    mana = json.loads(out)["plays"][0]["reasons"][0]
    assert (mana["conflict"], mana["have"]) == (["{G}{G}"], 1)
    assert [each["cause"] for each in mana["unusable"]] == ["summoning_sick"]


@pytest.mark.parametrize(
    ("cards", "error"),
    [("Forest (taped)", "'taped' is not a mark"), ("Forest; (tapped)", "follows no card")],
)
def test_a_bad_mark_is_an_error(capsys, cards, error):
    status, _, err = run(capsys, *URO, cards)
    assert status == 2
    assert "--battlefield" in err
    assert error in err


def test_pay_takes_repeat_counts_and_splices(capsys, all_cards):
    flags = ["--battlefield", "6 Mountain", "--json", "--hand"]
    chalice = ["pay", "Chalice", *flags, "Everflowing Chalice", "--repeat"]
    (play,) = json.loads(run(capsys, *chalice, "multikicker=2")[1])["plays"]
    assert (play["total_cost"], play["payment"]["repeats"]) == ("{4}", {"multikicker": 2})
    assert "no repeatable cost 'replicate'" in run(capsys, *chalice, "replicate=2")[2]
    spike = ["pay", "Spike", *flags, "Lava Spike; Glacial Ray", "--splice", "Glacial Ray"]
    (play,) = json.loads(run(capsys, *spike)[1])["plays"]
    assert [line["text"] for line in play["cost_breakdown"]] == ["mana cost", "splice"]
