"""When a play may be made, and what forbids it (CR 101.2, 117.1, 601.3)."""

from collections.abc import Iterable
from functools import lru_cache

from castable.board.barring import within_reach
from castable.board.board import Board
from castable.board.context import Attempt, Undecided
from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.casting.context import CastingContext
from castable.casting.judging import applies, doubt, must_wait
from castable.casting.parts import Recipe
from castable.casting.proposal import Check
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import OWN
from castable_models.vocabulary.casting import AsThoughFlash, Prohibition
from castable_models.vocabulary.continuous import Cannot
from castable_models.vocabulary.costs import Costs
from castable_models.vocabulary.terms import Zone

_BANNED = {
    "cast": ("601.3", "casting it"),
    "land": ("101.2", "playing it"),
    "activate": ("602.5", "activating it"),
    "special": ("101.2", "this action"),
}
_NO_LEGEND = Reason(
    "prohibited",
    "205.4e",
    "A legendary instant or sorcery needs a legendary creature or planeswalker of yours.",
)


class Findings:
    """What has been found against one proposal so far."""

    __slots__ = ("checks", "reasons")

    def __init__(self, reasons: tuple[Reason, ...] = (), checks: tuple[Check, ...] = ()) -> None:
        self.reasons = reasons
        self.checks = checks


@lru_cache(maxsize=256)
def too_late(what: str, rule: str, why: str) -> Reason:
    message = f"{what} only in your own main phase with the stack empty, and {why}."
    return Reason("timing", rule, message)


def slow_spell(types: frozenset[str], why: str) -> Reason:
    if "sorcery" in types:
        return too_late("A sorcery can be cast", "307.1", why)
    return too_late("Without flash it can be cast", "117.1a", why)


def check_flash(
    casting: CastingContext,
    attempt: Attempt,
    own: Iterable[AsThoughFlash],
    reason: Reason,
    found: Findings,
    x_counts: bool = False,
) -> None:
    """It is no time for a sorcery: hold `reason` against it unless an effect allows it."""
    waiting, doubt = [], None
    for source, flash in (*[(attempt.subject, flash) for flash in own], *casting.flashes):
        if must_wait(flash.plays, flash.condition, x_counts):  # CR 601.3b
            waiting.append((source, flash.plays, flash.condition))
            continue
        verdict = applies(casting.board, source, flash.plays, flash.condition, attempt)
        if verdict is True:
            return
        doubt = doubt or verdict
    if waiting and not doubt:
        found.checks += (Check(tuple(waiting), True, reason),)
    else:
        found.reasons += (doubt or reason,)


def check_bans(
    casting: CastingContext, attempt: Attempt, found: Findings, x_counts: bool = False
) -> None:
    """Hold against it each effect that forbids it."""
    if casting.split_second and attempt.action in ("cast", "activate"):
        found.reasons += (casting.split_second,)
    bans = casting.bans
    if attempt.action in ("cast", "land") and Prohibition in attempt.subject.traits.by_kind:
        own = attempt.subject.traits.of(Prohibition)
        bans = [*bans, *[(attempt.subject, ban) for ban in own if ban.zones == OWN]]
    for source, ban in bans:
        if attempt.action not in ban.plays.actions:
            continue
        if ban.unless_sorcery_timing and casting.late is None:
            continue
        if must_wait(ban.plays, ban.condition, x_counts):  # CR 601.3a
            ways = ((source, ban.plays, ban.condition),)
            found.checks += (Check(ways, False, _banned(source, ban, attempt)),)
        elif verdict := applies(casting.board, source, ban.plays, ban.condition, attempt):
            found.reasons += (_banned(source, ban, attempt) if verdict is True else verdict,)


def _banned(source: GameObject, ban: Prohibition, attempt: Attempt) -> Reason:
    rule, deed = _BANNED[attempt.action]
    unless = " except when you could cast a sorcery" if ban.unless_sorcery_timing else ""
    return Reason("prohibited", rule, f"{source.name} forbids {deed}{unless}.", source.name)


def check_own_limits(
    casting: CastingContext, recipe: Recipe, attempt: Attempt, found: Findings
) -> None:
    """Hold against a spell its "cast only" lines, its being legendary, and an epic spell."""
    board, spell = casting.board, attempt.subject
    for limit in recipe.only:
        binding = applies(board, spell, None, limit.condition, attempt)
        if not binding:
            continue
        when = "at this time" if limit.reason == "timing" else "as things stand"
        reason = Reason(limit.reason, "601.3", f"Its own text does not let you cast it {when}.")
        reason = reason if binding is True else binding
        if must_wait(None, limit.only, bool(spell.traits.mana_cost and spell.traits.mana_cost.xs)):
            found.checks += (Check(((spell, None, limit.only),), True, reason),)
        elif (verdict := applies(board, spell, None, limit.only, attempt)) is not True:
            found.reasons += (verdict or reason,)
    if not recipe.permanent and "legendary" in spell.traits.types and not _has_legend(casting):
        found.reasons += (_NO_LEGEND,)
    for effect in board.effects:
        if "epic" in effect.traits.keywords and effect.controller == YOU:
            message = f"After {effect.name} you cannot cast spells."
            found.reasons += (Reason("prohibited", "702.50b", message, effect.name),)


def _has_legend(casting: CastingContext) -> bool:
    return any(
        "legendary" in obj.traits.types and obj.traits.types & {"creature", "planeswalker"}
        for obj in casting.board.zone(YOU, Zone.BATTLEFIELD)
    )


def possible(board: Board, payer: GameObject, costs: Costs, found: Findings) -> Costs:
    """The costs as they can be paid while some events cannot happen."""
    if not board.statics(Cannot):
        return costs
    try:
        return within_reach(board, payer, costs)
    except Undecided as undecided:
        found.reasons += (doubt(undecided),)
        return costs
