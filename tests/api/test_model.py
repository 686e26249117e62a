"""The model that is printed and saved is the one whose optimum is the best payment."""

import pickle
import re

import pytest
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model

import castable
from castable.cli import main
from tests.api.asking import extra, position, spell

BOARDS = {
    "plain": (["2 Swamp", "Island"], spell("{1}{B}"), {}),
    "pain": (["Ancient Tomb", "Swamp", "Treasure"], spell("{3}{B}"), {}),
    "signets": (["Dimir Signet", "Izzet Signet", "Island", "Forest"], spell("{B}{R}{U}"), {}),
    "sacrifice": (["Llanowar Elves", "Swamp"], extra("{G}{B}", "sacrifice a creature"), {}),
    "kept": (["Ancient Tomb", "Island", "Swamp"], spell("{X}{B}"), {"keep": ["Opt"]}),
    "by value": (["Ancient Tomb", "2 Island"], spell("{2}"), {"objective": "value"}),
}


def solved(path):
    model = cp_model.CpModel()
    if path.suffix == ".txt":
        text = path.read_text(encoding="utf-8")
    else:
        text = str(cp_model_pb2.CpModelProto.FromString(path.read_bytes()))
    assert model.proto.parse_text_format(text)
    assert (model.validate(), model.has_objective()) == ("", True)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    status = solver.solve(model)
    assert status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return round(solver.objective_value) if status == cp_model.OPTIMAL else None


def evaluated(text, values):
    """Reads the printed text back, as Python."""
    text = re.sub(r"(\d) \[", r"\1 * [", text).replace(" = ", " == ")
    text = re.sub(r"\[(.*?)\]", lambda name: str(values[name[1]]), text)
    return eval(re.sub(r"if (.*): (.*)", r"not (\1) or (\2)", text))


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.parametrize("file", ["model.txt", "model.pb"])
def test_the_saved_model_solves_to_the_best_payment(name, file, tmp_path):
    battlefield, card, choices = BOARDS[name]
    at = position(battlefield, [card, "Opt"])
    model = pickle.loads(pickle.dumps(castable.model(at, "Spell", **choices)))
    payment = castable.why(at, "Spell")[0].pay(**choices)
    model.save(tmp_path / file)
    assert solved(tmp_path / file) == model.optimum
    assert (model.notes, model.reasons) == ((), ())
    ranks = {rank.name: rank.value for rank in model.objective}
    if "objective" not in choices:
        assert (ranks["life"], ranks["given_up"]) == (payment.life, len(payment.sacrificed))
    values = {variable.name: variable.value for variable in model.variables}
    assert len(values) == len(model.variables)
    assert [c for c in model.constraints if not (c.rule and evaluated(c.text, values))] == []
    assert all(evaluated(rank.text, values) == rank.value for rank in model.objective)


@pytest.mark.parametrize("battlefield", [[], ["2 Island"], ["Dimir Signet", "Izzet Signet"]])
def test_a_cost_that_cannot_be_paid_has_an_infeasible_model(battlefield, tmp_path):
    model = castable.model(position(battlefield, [spell("{B}{R}")]), "Spell")
    model.save(tmp_path / "model.txt")
    assert (solved(tmp_path / "model.txt"), model.optimum) == (None, None)
    assert model.reasons[0].code == "mana"


def test_a_play_that_is_not_allowed_has_no_model_and_says_why(tmp_path):
    model = castable.model(position(["Swamp"], [spell("{B}")], step="end"), "Spell")
    assert (model.constraints, model.reasons[0].code) == ((), "timing")
    with pytest.raises(castable.IllegalPlayError, match="no model to save"):
        model.save(tmp_path / "model.txt")


def test_the_command_saves_it_or_says_why_not(tmp_path, capsys):
    ask = ["model", "Opt", "--battlefield", "Island", "--hand", "Opt", "--out"]
    assert main([*ask, str(tmp_path / "opt.txt")]) == 0
    assert f"the optimum is {solved(tmp_path / 'opt.txt')}." in capsys.readouterr().out
    assert main([*ask, str(tmp_path / "missing" / "opt.txt")]) == 2
    assert "opt.txt: No such file" in capsys.readouterr().err
