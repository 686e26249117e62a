"""What it costs to attack and to block."""

import json

import pytest

import castable
from castable.cli import main
from castable.service.operations import PayRequest
from tests.api.asking import on, position
from tests.api.test_wards import creature, enchantment
from tests.referee.tables import custom

EACH = "unless their controller pays {} for each of those creatures"
PRISON = enchantment(
    "Creatures can't attack you unless their controller pays {2} for each creature they control "
    "that's attacking you."
)
WALKER = custom("Walker", "Planeswalker — Jace", "", "{1}") | {"loyalty": "3"}


def facing(*theirs, yours=("4 Plains",), **more):
    return position([*yours, "2 Bear"], cards=[creature("Bear")], opponent=theirs, **more)


@pytest.mark.parametrize(
    ("text", "total"),
    [
        (PRISON["oracle_text"], "{2}"),
        (f"Creatures can't attack you or planeswalkers you control {EACH.format('{W/P}')}.",
         "{W/P}{W/P}"),
        (f"Creatures can't attack you or planeswalkers you control {EACH.format('{X}')}, where X "
         "is the number of enchantments you control.", "{2}"),
        (f"As long as this enchantment is tapped, creatures can't attack {EACH.format('{1}')}.",
         "{0}"),
        (f"Black creatures can't attack you {EACH.format('{1}')}.", "{0}"),
        (f"Creatures can't block {EACH.format('{1}')}.", "{0}"),
        (f"{{1}}: This turn, creatures can't attack {EACH.format('{1}')}.", "{0}"),
    ],
)  # fmt: skip
def test_each_attacker_is_taxed_for_what_it_attacks(text, total):
    at = facing(enchantment(text), WALKER)
    play = castable.combat_cost(at, attackers=["Bear", ("Bear", "Walker")])
    assert (play.verdict, play.total_cost) == ("legal", total)


@pytest.mark.parametrize(("keyword", "verdict"), [("", "illegal"), ("Vigilance\n", "legal")])
def test_an_attacker_taps_for_mana_only_with_vigilance(keyword, verdict):
    at = facing(PRISON, yours=["Plains", creature("Elf", keyword + "{T}: Add {G}.")])
    assert castable.combat_cost(at, attackers="Elf").verdict == verdict


def test_mana_from_an_earlier_step_is_gone():
    at = facing(PRISON, yours=[], mana_pool="WW")
    assert castable.combat_cost(at, attackers="Bear").verdict == "illegal"


def test_the_x_of_a_resolved_effect_is_its_chosen_number():
    tax = enchantment(f"{{X}}: This turn, creatures can't block {EACH.format('{X}')}.")
    at = facing(tax, active="opponent")
    stated = at.replace(opponent={"effects": [on("Charm", chosen=2)]})
    assert castable.combat_cost(stated, blockers=["Bear", "Bear"]).payment.total_cost == "{4}"
    with pytest.raises(castable.UnsureError):
        castable.combat_cost(at.replace(opponent={"effects": ["Charm"]}), blockers="Bear")


def test_a_tax_that_cannot_be_read_is_no_guess():
    at = facing(enchantment("Creatures can't attack unless their controller pays a compliment."))
    with pytest.raises(castable.UnsureError, match="Charm"):
        castable.combat_cost(at, attackers="Bear")


@pytest.mark.parametrize("attackers", [["Plains"], ["Bear"] * 3, {"Bear": "you"}, None])
def test_a_bad_declaration_is_an_error(attackers):
    with pytest.raises(castable.ChoiceError):
        castable.combat_cost(facing(PRISON), attackers=attackers)


def test_the_command_and_the_service_agree(tmp_path, capsys):
    data, file = facing(PRISON, WALKER).to_dict(), tmp_path / "position.json"
    file.write_text(json.dumps(data))
    assert main(["pay", str(file), "--attack", "Bear", "--attack", "Bear=Walker", "--json"]) == 0
    [play] = json.loads(capsys.readouterr().out)["plays"]
    assert play["payment"]["tapped"] == ["Plains", "Plains"]
    request = PayRequest(position=data, attackers=["Bear", ["Bear", "Walker"]])
    assert request.answer()["plays"] == [play]
