"""Playing a land (CR 305, 116.2a)."""

from castable.board.context import Attempt, Context
from castable.board.evaluate import players
from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.casting.context import NOT_YOUR_TURN, CastingContext
from castable.casting.judging import applies
from castable.casting.parts import CardPart
from castable.casting.permissions import ApplicablePermission, admit
from castable.casting.proposal import Proposal
from castable.casting.restrictions import Findings, check_bans, check_flash, too_late
from castable_models.position.state import YOU
from castable_models.vocabulary.casting import ExtraLands


def land_plays(
    casting: CastingContext,
    card: GameObject,
    part: CardPart,
    shown: GameObject,
    permissions: list[ApplicablePermission],
) -> list[Proposal]:
    """Each proposal to play this face as a land. A permission's costs are for casting only."""
    proposals = []
    for applicable in permissions:
        attempt = Attempt("land", shown, card.zone)
        admitted = admit(casting, applicable, attempt, False)
        if admitted is None:
            continue
        found = Findings(*admitted)
        if casting.late:
            reason = too_late("A land can be played", "305.1", casting.late)
            if casting.late == NOT_YOUR_TURN:  # CR 305.3
                found.reasons += (reason,)
            elif "flash" not in shown.traits.keywords:
                check_flash(casting, attempt, (), reason, found)
        if spent := no_land_left(casting):
            found.reasons += (spent,)
        check_bans(casting, attempt, found)
        proposals.append(
            Proposal(
                card,
                attempt,
                part.name,
                via=applicable.permission.via,
                granted_by=applicable.source,
                permission=applicable.label,
                reasons=found.reasons,
                checks=found.checks,
            )
        )
    return proposals


def no_land_left(casting: CastingContext) -> Reason | None:
    """Why you cannot, or perhaps cannot, play one more land this turn (CR 305.2)."""
    board = casting.board
    played = board.state.players[YOU].lands_played
    if not played:
        return None
    sure = perhaps = 1
    doubt = None
    for source, extra in board.statics(ExtraLands):
        if YOU in players(extra.who, Context(board, source)):
            verdict = applies(board, source, None, extra.condition, None)
            amount = played if extra.amount is None else extra.amount
            if verdict is True:
                sure += amount
            elif verdict:
                doubt = verdict
            perhaps += amount if verdict else 0
    if played < perhaps:
        return None if played < sure else doubt
    message = f"You may play {sure} land{'s' * (sure > 1)} this turn, and have played {played}."
    return Reason("timing", "305.2", message, need=played + 1, have=sure)
