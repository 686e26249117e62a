"""Short ways to write boards and to ask about their plays."""

from castable.board.board import Board
from castable.board.reasons import DOUBTS, Reason
from castable.casting import announce, candidates, propose
from castable.casting.doubts import weigh
from castable_models.position.parse import parse_position
from castable_models.vocabulary.costs import PayMana


def custom(name, type_line, text="", mana_cost="{1}", **more):
    if "Creature" in type_line:
        more = {"power": "1", "toughness": "1", **more}
    return dict(name=name, type_line=type_line, oracle_text=text, mana_cost=mana_cost, **more)


def board(*cards, **position):
    """Zones and other keys of a player are yours; `theirs` is the opponent's battlefield."""
    top = {k: position.pop(k) for k in ("active", "step", "stack", "opponents") if k in position}
    if "opponents" not in top:
        top["opponent"] = {"battlefield": position.pop("theirs", []), **position.pop("they", {})}
    return Board(parse_position({**top, "you": position, "cards": list(cards)}))


def plays(table, name, action="cast", everything=False):
    return [
        proposal
        for proposal in propose(table, everything=everything)
        if name in (proposal.face, proposal.object.name) and proposal.attempt.action == action
    ]


def play(table, name, action="cast"):
    (only,) = plays(table, name, action, everything=True)
    return only


def against(table, proposal, x=0, **choices):
    """The code and rule of all that stands against it, costs apart."""
    return [(reason.code, reason.rule) for reason in _reasons(table, proposal, x, **choices)]


def _reasons(table, proposal, x=0, **choices):
    announced = announce(table, proposal, x, **choices)
    more = (announced,) if isinstance(announced, Reason) else announced[0].doubts
    return (*proposal.reasons, *more)


def why(table, name, action="cast", x=0, **choices):
    return against(table, play(table, name, action), x, **choices)


def verdict(table, name, action="cast", also=None):
    """`also` is the code of a reason that payment would add."""
    proposal = play(table, name, action)
    reasons = [*_reasons(table, proposal), *([Reason(also, None, "")] if also else [])]
    definite = [reason for reason in reasons if reason.code not in DOUBTS]
    if weigh(table, proposal, definite):
        return "unsure"
    return "illegal" if definite else "unsure" if reasons else "legal"


def mana(proposal):
    return "".join(str(part.mana) for part in proposal.costs if isinstance(part, PayMana))


def aims(table, name, action="cast", x=0):
    return [set(c.ids) for c in candidates(table, play(table, name, action), x)]


def named(card, id, **more):
    return {"card": card, "id": id, **more}
