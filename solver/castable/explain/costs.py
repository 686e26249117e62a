"""Reasons about the parts of a cost that are not mana."""

from castable.board.context import Context
from castable.board.evaluate import covers, holds
from castable.board.reasons import Reason
from castable.casting.permissions import RULES
from castable.explain import words
from castable.explain.breakdown import origin_of, stated_costs
from castable.explain.mana import competition
from castable.explain.parts import CostParts
from castable.explain.unusable import unusable_objects
from castable.legality.candidate import Candidate
from castable.payment.conflicts import Part
from castable.structs import replace
from castable_models.position.state import YOU
from castable_models.vocabulary.casting import CostProhibition
from castable_models.vocabulary.costs import (
    Cost,
    FromLibrary,
    PayLife,
    PayMana,
    PayPlayerCounters,
    PutCounters,
    RemoveCounters,
    TapSymbol,
    Total,
    UntapSymbol,
    Use,
    Verb,
    is_own,
)
from castable_models.vocabulary.terms import Is, Objects, narrowed, walk

KEYWORD_RULES = RULES | {
    "crew": "702.122a", "saddle": "702.171a", "station": "702.184a", "ninjutsu": "702.49a",
    "evoke": "702.74a", "emerge": "702.119a", "offering": "702.48a", "bargain": "702.166a",
    "casualty": "702.153a", "kicker": "702.33a", "buyback": "702.27a", "conspire": "702.78a",
}  # fmt: skip
_PURPOSES = {verb: f" to {verb}" for verb in Verb if not verb.startswith(("to_", "exile"))}


def reasons_for_costs(itemised: CostParts) -> list[Reason]:
    """None if all but its mana can be paid."""
    return [
        _lacking(itemised, parts[0]) if len(parts) == 1 else competition(itemised, parts)
        for parts in itemised.trial.conflicts(itemised.others)
    ]


def amounts(itemised: CostParts, part: Part, paid: int) -> tuple[int, int]:
    """How much the part needs and how much there is, when so much of it can be paid."""
    cost = itemised.cost_of(part)
    if isinstance(cost, FromLibrary) and isinstance(cost.amount, int):
        return cost.amount, itemised.board.state.players[YOU].library_size or 0
    return part.count, paid


def _lacking(itemised: CostParts, part: Part) -> Reason:
    board, proposal, cost = (
        itemised.board,
        itemised.candidate.proposal,
        itemised.cost_of(part) or Cost(),
    )
    need, have = amounts(itemised, part, itemised.trial.most(part))
    origin = origin_of(board, stated_costs(board, proposal, itemised.price), cost)
    keyword = origin.label if origin.label in KEYWORD_RULES else None
    subject = words.capital(keyword) if keyword else "It"
    if origin.card and not keyword:
        subject = f"With {origin.card}, it"
    rule, message = _shortage(itemised, cost, subject, need, have)
    idle = unusable_objects(itemised, cost) if isinstance(cost, Use) else ()
    banned = next((each.card for each in idle if each.card), None)
    reason = Reason(
        "cost", rule or KEYWORD_RULES.get(keyword or "", "118.3"), message, banned or origin.card
    )
    ids = tuple(obj.id for obj in itemised.objects(itemised.trial.groups(part))) if have else ()
    return replace(
        reason, need=need, have=have, conflict=(itemised.text(part),), objects=ids, unusable=idle
    )


def _shortage(
    itemised: CostParts, cost: Cost, subject: str, need: int, have: int
) -> tuple[str | None, str]:
    """The message, and the rule if this kind of cost has its own."""
    name, got = itemised.candidate.proposal.face, words.number(have)
    match cost:
        case TapSymbol():
            return "107.5", f"{name} is tapped already, so it cannot pay {{T}}."
        case UntapSymbol():
            return "107.6", f"{name} is untapped already, so it cannot pay {{Q}}."
        case PayLife():
            return "119.4", f"{subject} needs {need} life; you have {have}."
        case PayPlayerCounters(kind):
            some = words.counted(need, words.counters(kind, need))
            return (
                "107.14" if kind == "energy" else None,
                f"{subject} needs {some}; you have {got}.",
            )
        case RemoveCounters(kind, _, None):
            some = words.counted(need, words.counters(kind, need))
            rule = "606.6" if itemised.candidate.proposal.via == "loyalty" else None
            return rule, f"{subject} needs {some} on {name}, which has {got}."
        case RemoveCounters():
            return (
                None,
                f"{subject} needs you to {words.deed(cost, itemised.board)}; you have {got}.",
            )
        case PutCounters(_, _, on) if on is not None:
            some = words.counted(1, words.noun(Objects(on)))
            return None, f"{subject} needs {some} to put counters on; you have none."
        case FromLibrary(verb):
            some = words.counted(need, "card" if need == 1 else "cards")
            rule = "701.17b" if verb == "mill" else None
            return rule, f"{subject} needs {some} in your library to {verb}; you have {got}."
        case Use() if not is_own(cost):
            return None, f"{subject} needs {_wanted(cost, need, have)}."
    return None, f"{subject} needs you to {words.deed(cost, itemised.board)}, and you cannot."


def _wanted(cost: Use, need: int, have: int) -> str:
    objects, where = cost.objects, words.whereabouts(cost.objects)
    if cost.verb is Verb.TAP:
        objects = narrowed(objects, Is("untapped"))
    if isinstance(cost.count, Total):
        some = f"{words.noun(objects, many=True)}{where} with {words.measured(cost.count)}"
        return f"{some}; yours come to {have}"
    some = words.counted(need, words.noun(objects, need != 1))
    purpose = _PURPOSES.get(cost.verb, "" if where else " to give up")
    return f"{some}{where}{words.tied(cost)}{purpose}; you have {words.number(have)}"


def life_ban(candidate: Candidate) -> Reason | None:
    """The effect that forbids paying life, if that takes away some way to pay (CR 101.2)."""
    board, proposal = candidate.analysis.board, candidate.proposal
    takes_life = any(
        isinstance(term, PayLife) or (isinstance(term, PayMana) and "P" in str(term.mana))
        for term in walk(proposal.costs)
    )
    for source, ban in board.statics(CostProhibition) if takes_life else ():
        context = Context(board, source, proposal.attempt)
        applies = ban.life and covers(ban.plays, proposal.attempt, context)
        if applies and holds(ban.condition, context):
            return Reason("cost", "101.2", f"{source.name} forbids paying life.", source.name)
    return None
