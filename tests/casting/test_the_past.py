"""What marked damage, and the way in which a spell was cast, still show."""

import pytest

from tests.api.asking import is_illegal, on, play, plays, position, spell
from tests.referee.tables import custom

BEAR = custom("Bear", "Creature")
MASK = custom("Mask", "Creature", "Morph {1}", "{G}")
CHARM = custom("Charm", "Enchantment Creature", "Bestow {1}", "{G}")
AFTER_A_CREATURE = spell("{0}", "Cast this spell only if you've cast a creature spell this turn.")
AFTER_GREEN = spell("{0}", "Cast this spell only if you've cast a green spell this turn.")


def verdicts(at):
    return [each.verdict for each in plays(at)]


def test_marked_damage_was_dealt_this_turn():
    finish = spell("{0}", "Destroy target creature that was dealt damage this turn.")
    assert play(position([on("Bear", damage=1)], [finish], [BEAR]))
    assert is_illegal(position([BEAR], [finish]))


@pytest.mark.parametrize(
    ("text", "way"),
    [
        ("Dash {1}", "dash"),
        ("Blitz {1}", "blitz"),
        ("Suspend 1—{1}", "suspend"),
        (
            "Kicker {1}\nIf this creature was kicked, it enters with two +1/+1 counters on it "
            "and with haste.",
            "kicker",
        ),
        (
            "Kicker {R} and/or {G}\nIf this creature was kicked with its {G} kicker, it enters "
            "with a +1/+1 counter on it and with haste.",
            "kicker {G}",
        ),
    ],
)
def test_a_way_of_casting_gives_haste(text, way):
    elf = custom("Elf", "Creature", f"{{T}}: Add {{G}}.\n{text}")
    for ways in ([way], []):
        new = on("Elf", summoning_sick=True, cast_from="hand", cast_with=ways)
        assert bool(plays(position([new], [spell("{G}")], [elf]))) == bool(ways)


@pytest.mark.parametrize(("face_down", "expected"), [(True, []), (False, ["legal"])])
def test_a_face_down_spell_had_no_colour(face_down, expected):
    new = on("Mask", entered_this_turn=True, face_down=face_down)
    assert verdicts(position([new], [AFTER_GREEN], [MASK], cast_this_turn=["Mask"])) == expected


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        (on("Charm", cast_from="hand", cast_with=["bestow"]), []),
        (on("Charm", cast_from="hand"), ["legal"]),
        ("Charm", ["unsure"]),
    ],
)
def test_a_bestowed_spell_was_no_creature_spell(card, expected):
    at = position([], [AFTER_A_CREATURE], [CHARM], graveyard=[card], cast_this_turn=["Charm"])
    assert verdicts(at) == expected


def test_forms_that_agree_raise_no_doubt():
    assert play(position([], [AFTER_A_CREATURE], [MASK], cast_this_turn=["Mask"]))


@pytest.mark.parametrize(("is_new", "expected"), [(False, ["legal"]), (True, ["unsure"])])
def test_an_effect_coloured_an_earlier_spell(is_new, expected):
    paint = custom("Paint", "Artifact", "All spells are green.")
    painter = on("Paint", entered_this_turn=is_new)
    at = position([painter], [AFTER_GREEN], [paint, BEAR], cast_this_turn=["Bear"])
    assert verdicts(at) == expected


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("End the turn.", "exile"),
        ("If it's your turn, end the turn.", "exile"),
        ("If you control a creature, return Spell to its owner's hand.", "graveyard"),
        ("Flip a coin. If you win the flip, return Spell to its owner's hand.", None),
    ],
)
def test_where_a_spell_puts_itself(text, zone):
    after = play(position([], [spell("{0}", text)])).to_dict()["after"]
    assert (after and after["goes_to"]) == zone


def test_an_earlier_x_is_not_known():
    text = "Cast this spell only if you've cast a spell with mana value 4 or greater this turn."
    blast = spell("{X}", name="Blast")
    at = position([], [spell("{0}", text)], [blast], cast_this_turn=["Blast"])
    assert verdicts(at) == ["unsure"]
