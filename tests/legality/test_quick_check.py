"""The quick check settles the usual boards, and never against a full ruling."""

from collections import Counter

import pytest

import castable
from castable.api.inquiry import inquire
from castable.casting import propose
from castable.casting.keys import key_of
from castable.legality.candidate import Candidate
from castable.legality.changes import mana_changes
from castable.legality.quick_verdict import legal_choice, quick_check_of
from castable.legality.ruling import Ruling, candidates_of
from tests.proof.positions import CARDS, TREASURE, generate
from tests.referee.tables import custom


def analysis_of(data):
    return inquire(castable.Position.from_dict(data)._state)


def quick(cost, battlefield, text="", **you):
    spell = custom("Spell", "Instant", text, cost)
    you = {"battlefield": battlefield, "hand": ["Spell"], **you}
    analysis = analysis_of({"you": you, "cards": [spell, *CARDS.values()]})
    [proposal] = [each for each in propose(analysis.board) if each.face == "Spell"]
    choice = legal_choice(analysis, quick_check_of(analysis), proposal)
    return choice and True


_ARTIFACT = "As an additional cost to cast this spell, sacrifice an artifact."


@pytest.mark.parametrize(
    ("cost", "battlefield", "text", "answer"),
    [
        ("{1}{B}", ["Island", TREASURE], "", True),
        ("{2}{B}", ["Island", TREASURE], "", False),
        ("{B}", [TREASURE], _ARTIFACT, None),
        ("{B}{G}", ["Island", "Golgari Signet"], "", True),
        ("{U}{B}", ["Island", "Golgari Signet"], "", None),
        ("{B}", ["Golgari Signet"], "", False),
        ("{B}{B}", ["Forest", "Mire"], "", True),
        ("{B}{B}", ["Island", "Mire"], "", False),
        ("{B}", ["Lion's Eye Diamond"], "", False),
        ("{B}{B}", ["Forge"], "", False),
        ("{2}{B}", ["Forge", "Island"], "", True),
        ("{4}", ["Ashnod's Altar", "Grizzly Bears"], "", False),
        ("{G}{G}", ["Forest", "Mana Reflection"], "", True),
        ("{2}", ["Sol Ring", "Null Rod"], "", False),
        ("{2}", ["Krark-Clan Ironworks", "Sol Ring", "Null Rod"], "", None),
        ("{1}{G}", ["Island", "Grizzly Bears"], "Convoke", True),
        ("{1}{B/P}", ["Island"], "", True),
        ("{G}", ["Wall of Roots"], "", True),
        ("{G}{G}", ["Wall of Roots"], "", False),
        ("{G}", ["Forest", "Sphere of Resistance"], "", False),
        ("{G}", ["Forest"], "Destroy target creature.", False),
        ("{G}", ["Forest"], "Choose one —\n• Destroy target creature.\n• Draw a card.", True),
    ],
)
def test_it_settles_what_it_can_prove(cost, battlefield, text, answer):
    assert quick(cost, battlefield, text) is answer


def test_floating_mana_counts():
    pool = [{"mana": "B"}]
    assert quick("{1}{B}", ["Island"], mana_pool=pool) is True
    assert quick("{B}{B}", ["Island"], mana_pool=pool) is False


def test_low_life_leaves_the_sources_that_it_can_pay_for():
    lands = ["Swamp", "Peatland", "Peatland", "Peatland"]
    assert quick("{G}{G}{B}", lands, life=2) is True
    assert not quick("{G}{G}{G}", lands, life=2)


def later_plays(analysis):
    found = candidates_of(analysis, propose(analysis.board))
    later = [Ruling(each) for each in found if not each.native]
    return {key_of(each.candidate.proposal) for each in later if each.verdict != "illegal"}


def test_no_play_is_missed_that_some_what_if_board_has(monkeypatch):
    positions = [generate(seed) for seed in range(600)]
    found = [later_plays(analysis_of(data)) for data in positions]
    monkeypatch.setattr("castable.legality.ruling.held_back", lambda analysis: analysis.board.seen)
    monkeypatch.setattr("castable.legality.new_plays.may_begin_after", lambda *_: None)
    assert found == [later_plays(analysis_of(data)) for data in positions]
    assert any(found)


_ONCE_BURIED = "As long as there are one or more cards in your graveyard, "


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("Subject has all activated abilities of all creature cards in all graveyards.", "Subject"),
        (_ONCE_BURIED + 'lands you control have "{T}: You gain 1 life."', "Swamp"),
        (
            "As long as a creature died this turn, you may cast spells from your graveyard.",
            "Duress",
        ),
        (_ONCE_BURIED + "you may cast creature spells from the top of your library.", "Pet"),
        (_ONCE_BURIED + "each creature card in your graveyard has unearth {2}.", "Shade"),
    ],
)
def test_a_static_ability_that_a_sacrifice_switches_gives_a_play(text, card):
    def legal_keys(*outlet):
        you = {"battlefield": ["Subject", "Swamp", "Shade", *outlet], "library": ["Pet"]}
        you["graveyard"] = ["Duress"] * (card == "Duress")
        data = {"you": you, "cards": [custom("Subject", "Enchantment", text), *CARDS.values()]}
        plays = castable.legal_plays(castable.Position.from_dict(data))
        return {play.key for play in plays if play.verdict == "legal" and play.card == card}

    assert legal_keys("Ashnod's Altar") - legal_keys()


def test_it_agrees_with_full_rulings():
    seen = Counter()
    for seed in range(300):
        analysis = analysis_of(generate(seed))
        for proposal in propose(analysis.board):
            choice = legal_choice(analysis, quick_check_of(analysis), proposal)
            seen[choice and True] += 1
            if choice is not None and not proposal.reasons:
                ruling = Ruling(Candidate(analysis, proposal))
                full = ruling.verdict != "illegal" and ruling.choice
                assert ruling.verdict == "unsure" or choice == full, seed
    assert min(seen[True], seen[False]) > seen[None] / 2


_HASTY = (
    "This creature has haste as long as there are one or more cards in your graveyard.\n"
    "{T}: Draw a card."
)
_BESTOWED = "Bestow {1}{G}\nEnchanted creature gets +1/+1.\nSacrifice a creature: Draw a card."


def beside_an_altar(text, type_line="Creature — Elf", **entry):
    card = custom("Subject", type_line, text, "{G}") | {"power": "1", "toughness": "1"}
    bears = {"card": "Grizzly Bears", "id": "bears"}
    battlefield = [{"card": "Subject", **entry}, bears, "Ashnod's Altar"]
    return {"you": {"battlefield": battlefield}, "cards": [card, *CARDS.values()]}


@pytest.mark.parametrize("sick", [False, True])
def test_haste_to_be_gained_opens_plays_only_to_a_summoning_sick_creature(sick):
    data = beside_an_altar(_HASTY, summoning_sick=sick)
    assert bool(mana_changes(analysis_of(data).board).openings) is sick
    [play] = castable.legal_plays(castable.Position.from_dict(data))
    assert play.verdict == "legal"
    assert play.payment.sacrificed == (("Grizzly Bears",) if sick else ())


@pytest.mark.parametrize("host", [None, "bears"])
def test_bestow_can_end_only_on_what_is_attached(host):
    data = beside_an_altar(_BESTOWED, "Enchantment Creature — Nymph", attached_to=host)
    assert bool(mana_changes(analysis_of(data).board).openings) is bool(host)
