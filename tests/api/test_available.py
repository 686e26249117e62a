"""What mana a position can make."""

import castable
from castable.cli import main
from tests.api.asking import on, position
from tests.api.test_prompts import DIAMOND, artifact, asked

SIGNET = artifact("Signet", "{1}, {T}: Add {U}{B}.")
SHOP = artifact("Shop", "{T}: Add {C}{C}. Spend this mana only to cast artifact spells.")


def causes(mana):
    return [each.cause for each in mana.unusable]


def test_it_counts_in_all_by_type_and_by_source():
    mana = castable.available_mana(position(["2 Island", on("Swamp", tapped=True), SIGNET, SHOP]))
    assert (mana.total, mana.exact) == (3, True)
    assert mana.types == {"W": 0, "U": 2, "B": 1, "R": 0, "G": 0, "C": 0}
    assert [(s.card, s.makes, s.restricted) for s in mana.sources[2:]] == [
        ("Signet", ("{U}{B}",), False),
        ("Shop", ("{C}{C}",), True),
    ]
    assert causes(mana) == ["tapped"]


def test_it_says_why_a_permanent_makes_none():
    assert causes(castable.available_mana(position([SIGNET]))) == ["cost"]
    assert castable.available_mana(position([DIAMOND])).total == 3
    resolving = castable.available_mana(asked(position([DIAMOND]), pay="{1}"))
    assert (resolving.total, causes(resolving)) == (0, ["timing"])


def test_a_loop_is_unbounded_and_unread_text_is_not_exact():
    assert (
        castable.available_mana(position(["Island", artifact("Loop", "{1}: Add {C}{C}.")])).total
        is None
    )
    odd = artifact("Odd", "{T}: Add {G} for each wish.")
    assert not castable.available_mana(position([odd])).exact


def test_the_command_shows_it(capsys):
    assert main(["mana", "--battlefield", "2 Island; Swamp (tapped)"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Mana for any cost: 2. At most 2 {U}.",
        "  2 Island: {U}",
        "  Swamp is tapped. (CR 107.5)",
    ]
