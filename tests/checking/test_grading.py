import pytest

from castable.checking.cases import read_case
from castable.checking.grading import grade
from castable.legality import paying
from castable_models.errors import CastableError
from castable_models.position.documents import Document
from castable_models.position.yaml_text import read_yaml
from tests.checking.samples import declined

URO = "Uro, Titan of Nature's Wrath"
BOARD = f"""
you:
  battlefield: [4 Swamp, Ancient Tomb, Underworld Breach, {{card: Mind Stone, id: 7}}]
  hand: [Walking Ballista, Burst Lightning, Opt, {{card: Duress, id: a}}, {{card: Duress, id: b}}]
  graveyard: [Underworld Charger, "{URO}", 2 Forest]
"""
CHARGER = "card: Underworld Charger, granted_by: null"


def graded(expectation):
    (document,) = read_yaml(f"{BOARD}expect:\n  - {{{expectation}}}\n", "f.yaml")
    return grade(read_case(document))


def outcome_of(case):
    return grade(read_case(Document("f", 1, case)))


@pytest.mark.parametrize(
    ("selection", "met", "unmet"),
    [
        (CHARGER, 'total_cost: "{B}{4}"', 'total_cost: "{2}{B}"'),
        (CHARGER, "total_cost: 4B", "total_cost: 5"),
        (CHARGER, "mana_value: 3", "mana_value: 5"),
        (CHARGER, 'counters: {"+1/+1": 2}', "counters: {}"),
        (CHARGER, "goes_to: battlefield", "goes_to: exile"),
        (CHARGER, f"exiled: [Forest, {URO}, Forest]", f"exiled: [Forest, {URO}]"),
        (CHARGER, "tapped: [4x Swamp, mind stone]", "tapped: [5 Swamp]"),
        (CHARGER, "keeps: [Ancient Tomb]", "keeps: [Forest]"),
        (CHARGER, "life: 0", "life: 2"),
        (CHARGER, 'floating: ""', "floating: {C}"),
        (CHARGER, "sacrificed: []", "sacrificed: [Mind Stone]"),
        ("card: Underworld Charger", "plays: 2", "plays: 1"),
        ("card: Underworld Charger", "via: Ｅｓｃａｐｅ", "via: normal"),
        ("card: Underworld Charger", "zone: graveyard", "zone: hand"),
        ("card: Underworld Charger", "granted_by: Underworld Breach", "granted_by: Mind Stone"),
        ("card: Duress", "options: []", "options: [kicker]"),
        ("card: Duress", "legal: yes", "legal: no"),
        ("card: Walking Ballista", "max_x: 3", "max_x: null"),
        ("card: Opt, legal: false", "reason: mana", "reason: timing"),
        ("id: b", "action: cast", "action: activate"),
        ("id: '7'", "text: DRAW a card", "text: discards that card"),
    ],
)
def test_each_key_can_hold_and_can_fail(selection, met, unmet):
    assert graded(f"{selection}, {met}").grade == "right"
    assert graded(f"{selection}, {unmet}").grade == "wrong"


@pytest.mark.parametrize(
    ("expectation", "message"),
    [
        ("card: Shock, legal: false", r"line 7: expect\[0\].card: no card named 'Shock' is in"),
        ("card: Uro, legal: false", 'did you mean "Uro, Titan'),
        ("card: Duress, keeps: [Island]", "no card named 'Island'"),
        ("card: Opt, granted_by: Future Sight, legal: false", "no card named 'Future Sight'"),
        ("card: Opt, legl: false", "unknown key 'legl'; did you mean 'legal'"),
        ("id: c, legal: false", "no object in the position has the id 'c'"),
        ("id: a, card: Opt, legal: false", "does not belong to 'Opt'"),
        ("legal: false", "needs a `card` or an `id`"),
        ("card: Opt, legal: maybe", "expected true or false"),
        ("card: Opt, legal: null", "expected true or false"),
        ("card: Opt, zone: yard, legal: false", "unknown value 'yard'"),
        ("card: Opt, action: play, legal: false", "unknown value 'play'"),
        ("card: Underworld Charger, via: escpae, legal: false", "did you mean 'escape'"),
        ("card: Burst Lightning, options: [kicked], legal: false", "did you mean 'kicker'"),
        ("card: Opt, via: hand, legal: false", "did you mean `zone`"),
        ("card: Burst Lightning, options: [kickr], legal: false", "did you mean 'kicker'"),
        ("card: Opt, legal: false, reason: money", "unknown value 'money'"),
        ("card: Opt, legal: false, life: 3", "says nothing of a play that is not legal"),
        ("card: Duress, floating: none", "expected mana symbols"),
        ("card: Mind Stone, text: drwa, legal: false", "no ability in the position has the text"),
    ],
)
def test_a_slip_is_an_error_and_never_a_pass(expectation, message):
    with pytest.raises(CastableError, match=message):
        graded(expectation)


def test_a_failure_has_the_actual_values_and_the_reasons():
    (miss,) = graded(f"{CHARGER}, mana_value: 3, life: 2").misses
    assert miss.actual.startswith("life is 0 (cast Underworld Charger from graveyard")
    (miss,) = graded("card: Opt").misses
    assert miss.actual == "illegal: cast Opt from hand"
    assert [reason["code"] for reason in miss.reasons] == ["mana"]


def test_only_a_key_about_the_payment_costs_a_payment(monkeypatch):
    paid, best = [], paying.best
    monkeypatch.setattr(paying, "best", lambda case, *more: paid.append(case) or best(case, *more))
    assert graded(f"{CHARGER}, mana_value: 3, goes_to: battlefield").grade == "right"
    assert not paid
    assert graded("card: Duress, life: 0").grade == "right"
    assert {case.proposal.face for case in paid} == {"Duress"}


@pytest.mark.parametrize("legal", [True, False])
def test_an_unsure_play_is_declined_either_way(legal):
    outcome = outcome_of(declined(expect=[{"card": "Riddle", "legal": legal}]))
    assert outcome.grade == "declined"
    assert "whistle" in str(outcome.misses[0].reasons)


def test_a_case_has_its_worst_grade():
    case = declined(expect=[{"card": "Riddle"}, {"card": "Opt", "legal": False}])
    case["you"]["hand"].append("Opt")
    outcome = outcome_of(case)
    assert [miss.grade for miss in outcome.misses] == ["declined", "wrong"]
    assert outcome.grade == "wrong"


def test_exhaustive():
    case = {"you": {"battlefield": ["Island"], "hand": ["Opt", "Forest"]}, "exhaustive": True}
    (miss,) = outcome_of(case | {"expect": [{"card": "Opt"}]}).misses
    assert (miss.grade, miss.actual) == ("wrong", "also legal: land Forest from hand")
    both = [{"card": "Opt"}, {"card": "Forest", "action": "land"}]
    assert outcome_of(case | {"expect": both}).grade == "right"
    assert outcome_of({"exhaustive": True}).grade == "right"
    assert outcome_of(declined(expect=[], exhaustive=True)).grade == "declined"


@pytest.mark.parametrize(("land", "found"), [("Swamp", True), ("Dimir Guildgate", False)])
def test_a_plan_case(land, found):
    case = {"you": {"hand": [land, "Duress"]}, "cast": ["Duress"]}
    assert outcome_of(case | {"found": found}).grade == "right"
    assert outcome_of(case | {"found": not found}).grade == "wrong"
    with pytest.raises(CastableError, match="say with `found`"):
        outcome_of(case)
    with pytest.raises(CastableError, match="goes with `cast`"):
        outcome_of({"found": True})
