"""Short ways to write tables, costs and steps."""

import pytest

from castable.board.context import Attempt
from castable.referee import Referee
from castable.referee.steps import Spent, Step, TotalCost
from castable_models.errors import IllegalPlayError
from castable_models.mana import ManaCost, parse_mana_cost
from castable_models.oracle.costs import read_cost
from castable_models.position.parse import parse_position


def custom(name, type_line, text="", mana_cost="", **more):
    if "Creature" in type_line:
        more = {"power": "1", "toughness": "1", **more}
    return dict(name=name, type_line=type_line, oracle_text=text, mana_cost=mana_cost, **more)


def _entry(entry):
    """ "Swamp#a" has the id a; a bare name is its own id; "3 Swamp" is left as it is."""
    if isinstance(entry, dict):
        return {"id": entry.get("card") or entry["token"], **entry}
    if entry[0].isdigit():
        return entry
    name, _, id = entry.partition("#")
    return {"token" if name == "Treasure" else "card": name, "id": id or name}


def table(*battlefield, cards=(), opponent=(), hand=("Opt",), pinned=(), **you):
    zones = {"battlefield": battlefield, "hand": hand, "graveyard": you.pop("graveyard", ())}
    data = {
        "you": {**you, **{zone: list(map(_entry, entries)) for zone, entries in zones.items()}},
        "opponent": {"battlefield": list(map(_entry, opponent))},
        "cards": list(cards),
    }
    return Referee(parse_position(data), pinned)


def casting(at, mana="", others="", card="Opt", **more):
    obj = at.board.by_id(card)
    attempt = Attempt("cast", at.board.as_spell(obj), obj.zone)
    return _total(attempt, mana, others, more)


def activating(at, source, mana="", others="", **more):
    obj = at.board.by_id(source)
    return _total(Attempt("activate", obj, obj.zone), mana, others, more)


def _total(attempt, mana, others, more):
    costs = read_cost(others) if others else ()
    assert costs is not None
    return TotalCost(attempt, parse_mana_cost(mana) or ManaCost(), costs, **more)


def tap(id, mana=None, *costs, **more):
    """A mana ability's step."""
    return Step("mana", id, mana=mana, costs=costs, **more)


def pay(mana=None, *spent):
    return Step("pay", mana=mana, spent=tuple(Spent(*each) for each in spent))


def after(at, *steps):
    for step in steps:
        at = at.activate(step)
    return at


def makes(at, id):
    """All that one activation of the object can add."""
    return {step.mana for step in at.mana_steps(before=False) if step.id == id}


def names(entries):
    return [entry.card.name if entry.card else "unknown" for entry in entries]


def refused(rule):
    return pytest.raises(IllegalPlayError, match=rf"\(CR {rule}\)")
