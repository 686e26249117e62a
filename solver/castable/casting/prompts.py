"""The proposals that answer a prompt: a cost to pay (CR 118.12), or a card to cast (CR 608.2g)."""

from castable.board.board import Board
from castable.board.context import Attempt, Undecided
from castable.board.entries import prompt_object
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.board.reasons import Reason
from castable.casting.context import CastingContext
from castable.casting.judging import asks_for_x, doubt
from castable.casting.parts import NO_MANA_COST, parts_of, recipe_of, with_mana_cost
from castable.casting.permissions import ApplicablePermission, no_permission
from castable.casting.proposal import Proposal
from castable.casting.restrictions import Findings, possible
from castable.casting.spells import casts
from castable.structs import replace
from castable_models.oracle.written_costs import speaks_of_its_source
from castable_models.position.state import PROMPT_ID, YOU, Prompt
from castable_models.vocabulary.casting import Activated, Permission, XRule
from castable_models.vocabulary.terms import Zone

NO_PRIORITY = Reason(
    "timing", "608.2g", "Something is resolving, and you can do only what it asks of you."
)
_A_LAND = Reason("permission", "305.9", "A land cannot be cast.")
_UPKEEP = "cumulative upkeep"


def answers(board: Board, prompt: Prompt) -> list[Proposal]:
    """Each way to do what the board's prompt asks, with all that stands against it."""
    asker = board.by_id(PROMPT_ID)
    assert asker is not None
    if prompt.cast is None:
        return [payment_of_cost(board, prompt, asker)]
    card = board.by_id(prompt.cast)
    return _casts(CastingContext(board), prompt, asker, card) if card else []


def payment_of_cost(board: Board, prompt: Prompt, asker: GameObject | None = None) -> Proposal:
    """The proposal to pay a prompt's cost, which need not be the board's own.

    It is no spell and no ability, so nothing that taxes or forbids those applies to it.
    """
    asker = asker or prompt_object(prompt)
    costs, payer, found = prompt.costs or (), asker, Findings()
    if speaks_of_its_source(costs):
        payer = _source(board, prompt, found) or asker
        priced = with_mana_cost(costs, recipe_of(payer.traits).mana)
        if priced is None and payer is not asker:
            found.reasons += (NO_MANA_COST,)
        costs = () if priced is None or payer is asker else priced
    is_upkeep = board.state.step == "upkeep" and _UPKEEP in at_rest(prompt.source).keywords
    attempt = Attempt("pay", payer, Zone.STACK, frozenset([_UPKEEP] if is_upkeep else []))
    costs = possible(board, payer, costs, found)
    card = asker.entry.card
    return Proposal(
        asker, attempt, card.faces[prompt.face].name if card else asker.name, costs,
        ability=Activated(prompt.text, costs, special=True), has_x=asks_for_x(costs),
        reasons=found.reasons,
    )  # fmt: skip


def _source(board: Board, prompt: Prompt, found: Findings) -> GameObject | None:
    """The one permanent that the cost can mean by "this". In a cost, "you" is the payer."""
    named = [obj for obj in board.objects(Zone.BATTLEFIELD) if obj.entry.card == prompt.source]
    if prompt.source is None or len(named) != 1:
        name = prompt.source.name if prompt.source else None
        found.reasons += (doubt(Undecided("hidden", name, "which permanent the cost speaks of")),)
        return None
    return named[0] if named[0].controller == YOU else replace(named[0], controller=YOU)


def _casts(
    casting: CastingContext, prompt: Prompt, asker: GameObject, card: GameObject
) -> list[Proposal]:
    """The prompt is a permission that ignores timing, and its cost an alternative one."""
    assert card.entry.card is not None
    permission = Permission(instead=prompt.costs, timing="instant")
    allowed = ApplicablePermission(permission, "prompt", asker if prompt.source else None)
    found = []
    for part in parts_of(card.entry.card):
        shown = casting.board.showing(card, part.traits)
        if part.is_land:
            attempt = Attempt("cast", shown, card.zone)
            found.append(Proposal(card, attempt, part.name, reasons=(_A_LAND,)))
        elif part.kind in ("transformed", "prepared") or (
            part.kind == "fused" and card.zone is not Zone.HAND
        ):
            found += casts(casting, card, part, shown, [no_permission(card, part)])[:1]
        elif part.kind != "face_down" or prompt.costs is None:
            found += map(_with_x_stated, casts(casting, card, part, shown, [allowed]))
    return found


def _with_x_stated(proposal: Proposal) -> Proposal:
    """CR 107.3b: the X of a mana cost that is not paid has the one value 0."""
    cost, rule = proposal.attempt.subject.traits.mana_cost, proposal.x_rule
    if cost and cost.xs and not proposal.has_x and (rule is None or rule.equals is None):
        proposal.has_x, proposal.x_rule = True, XRule(rule.least if rule else 0, 0)
    return proposal
