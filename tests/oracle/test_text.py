import pytest

from castable_models.cards.card import Face
from castable_models.oracle.patterns import cues
from castable_models.oracle.text import normalise, sentences

LEGEND = "Legendary Creature — Sliver"


@pytest.mark.parametrize(
    ("name", "type_line", "printed", "plain"),
    [
        ("Bolt", "Instant", "Bolt deals 3 damage to any target.", "~ deals 3 damage to any target"),
        ("Owl", "Creature", "Flying (It can’t be blocked.)", "flying"),
        ("Owl", "Creature", "−2: This creature’s owner wins.", "-2: ~'s owner wins"),
        ("Owl", "Creature", "Landfall — Draw a card.", "draw a card"),
        ("Owl", "Creature", "Up, Up and Away! — {T}: Scry 1.", "{t}: scry 1"),
        ("Owl", "Creature", "Exhaust — {T}: Scry 1.", "exhaust — {t}: scry 1"),
        ("Owl", "Creature", "Hoot — {T}: Scry 1. (Activate once a week.)", "hoot — {t}: scry 1"),
        ("Zed, the Wise", LEGEND, "Tap Zed.", "tap ~"),
        ("Zed the Wise", LEGEND, "Spells that target Zed fizzle.", "spells that target ~ fizzle"),
        ("Sliver King", LEGEND, "Tap target Sliver.", "tap target sliver"),
        ("Sliver King", LEGEND, "Sliver creatures fly.", "sliver creatures fly"),
        ("Flash Gordon", LEGEND, "Flash", "flash"),
        ("Exile", "Instant", "Exile target creature.", "exile target creature"),
        (
            "Axe",
            "Artifact",
            'Elves have "Tap Axe: Tap this creature."',
            'elves have "tap @: tap ~."',
        ),
    ],
)
def test_normalise(name, type_line, printed, plain):
    assert normalise(printed, Face(name, type_line=type_line)) == plain


def test_a_quotation_stays_in_one_sentence():
    line = 'it gains "{t}: scry 1. draw a card." untap it. draw a card'
    assert sentences(line) == ['it gains "{t}: scry 1. draw a card."', "untap it", "draw a card"]


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        (r"spells? costs? <mana> (more|less)", {"spell", " cost", " "}),
        (r"you (?:may )?win\.?", {"you ", "win"}),
        (r"pay \{x\} [ab|(]+ life", {"pay ", "x", " ", " life"}),
        (r"yes|no", set()),
    ],
)
def test_cues_are_only_what_every_match_holds(pattern, words):
    assert set(cues(pattern)) == words
