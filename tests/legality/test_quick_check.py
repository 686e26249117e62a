"""The quick check settles the usual boards, and never against a full ruling."""

from collections import Counter

import pytest

import castable
from castable.api.inquiry import inquire
from castable.casting import propose
from castable.legality.candidate import Candidate
from castable.legality.changes import mana_changes
from castable.legality.order_analysis import all_orders
from castable.legality.quick_verdict import legal_choice, quick_check_of
from castable.legality.ruling import Ruling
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
    ],
)
def test_it_settles_what_it_can_prove(cost, battlefield, text, answer):
    assert quick(cost, battlefield, text) is answer


def test_floating_mana_counts():
    pool = [{"mana": "B"}]
    assert quick("{1}{B}", ["Island"], mana_pool=pool) is True
    assert quick("{B}{B}", ["Island"], mana_pool=pool) is False


def test_it_agrees_with_full_rulings():
    seen = Counter()
    for seed in range(300):
        analysis = analysis_of(generate(seed))
        proposals = propose(analysis.board)
        if not mana_changes(analysis.board).may_open:
            assert not all_orders(analysis).new_proposals(proposals), seed
        for proposal in proposals:
            choice = legal_choice(analysis, quick_check_of(analysis), proposal)
            seen[choice and True] += 1
            if choice is not None and not proposal.reasons:
                ruling = Ruling(Candidate(analysis, proposal))
                full = ruling.verdict != "illegal" and ruling.choice
                assert ruling.verdict == "unsure" or choice == full, seed
    assert min(seen[True], seen[False]) > seen[None] / 2
