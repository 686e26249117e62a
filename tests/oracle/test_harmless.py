"""Text is harmless only by a named rule, and only if all of it is."""

import pytest

from castable_models.oracle.harmless import RULES, why_harmless
from castable_models.oracle.text import NO_FACE


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("~ can't block and can't be blocked", "combat restriction"),
        ("as long as the moon is full, ~ attacks each combat if able", "combat restriction"),
        ("creatures can't attack you unless their controller pays {2}", "combat restriction"),
        ("~ enters tapped unless you control two or more other lands", "enters"),
        ("as ~ enters, you may pay 2 life. if you don't, it enters tapped", "as it enters"),
        ("enchanted creature doesn't untap during its controller's untap step", "untap step"),
        ("prevent all combat damage that would be dealt to ~", "damage replacement"),
        ("if you would draw a card, draw two cards instead", "draw replacement"),
        ("~ can't be countered", "can't be countered"),
        ("you have no maximum hand size", "hand size"),
        ("you may look at the top card of your library any time", "looking and revealing"),
        ("a deck can have any number of cards named ~", "before the game"),
        ("you control enchanted creature", "control"),
    ],
)
def test_each_kind_has_its_rule(line, rule):
    assert why_harmless(line, NO_FACE) == rule


@pytest.mark.parametrize(
    "line",
    [
        "~ glimmers",
        "enchanted creature can't attack or block, and its activated abilities can't be activated",
        "enchanted creature can't attack, block, or crew vehicles",
        "enchanted creature can't block and is a wall",
        "enchanted creature gets +1/+1 and can't block",
        "~ can't be blocked and has shroud",
        "~ can't be sacrificed",
        "your life total can't change",
        "counters can't be put on creatures",
        "as ~ enters, choose a color. ~ is the chosen color",
        "~ enters tapped. spells you cast cost {1} less to cast",
        "prevent all damage that would be dealt to ~, and it has shroud",
        "you may look at cards exiled with ~, and you may play them",
        "if you would draw a card, exile two cards instead. you may play them for free",
        "if a creature would die, exile it instead",
        "if you would pay life, exile that many cards instead",
        "{t}: ~ can't be blocked this turn",
    ],
)
def test_what_could_matter_is_not_harmless(line):
    assert why_harmless(line, NO_FACE) is None


def test_every_rule_says_why():
    assert all(rule.name and rule.why.endswith(".") for rule in RULES)
