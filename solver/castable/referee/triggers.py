"""Whether a mana ability used beforehand put a triggered ability on the stack (CR 603.3)."""

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import partition
from castable.game.snapshot import Snapshot
from castable.game.triggers import SetOff, set_off
from castable.game.watchers import watchers
from castable_models.vocabulary.continuous import Shield
from castable_models.vocabulary.targets import Target


def stacked(before: Board, now: Snapshot) -> tuple[bool, tuple[str, str] | None]:
    """Whether the events surely did. If not, the card and words of one that may be there."""
    doubt = None
    for fired in set_off(now, now.events, before):
        trigger = fired.trigger
        stays = not trigger.static and _has_targets(now.board, fired)
        if stays is False:
            continue
        is_read = not (fired.doubt or trigger.unread or trigger.unread_if)
        if stays and is_read and not watchers(before.state, before, "would trigger"):
            return True, None
        doubt = doubt or (fired.owner.name, trigger.text)
    return False, doubt


def _has_targets(board: Board, fired: SetOff) -> bool | None:
    """Whether it has a legal choice of mode and targets (CR 603.3c-d); None if not plain."""
    targeting, context = fired.trigger.program.targeting, Context(board, fired.owner)
    modes = [mode.targets for mode in targeting.modes.modes] if targeting.modes else [()]
    try:
        answers = [
            {_has_a_choice(target, context) for target in (*targeting.targets, *targets)}
            for targets in modes
        ]
    except Undecided:
        return None
    if any(each <= {True} for each in answers):
        return True
    return False if not targeting.modes and False in answers[0] else None


def _has_a_choice(target: Target, context: Context) -> bool | None:
    """None where it takes all the rules of targeting to tell, which are left to `casting`."""
    if target.least == 0:
        return True
    if target.least != 1 or target.condition or target.relation or target.player_is:
        return None
    shields = context.board.statics(Shield)
    if target.players:
        return None if any(shield.player for _, shield in shields) else True
    shielded = {source for source, _ in shields}
    found = [partition(objects, context) for objects in target.objects]
    if not target.another and any(not shielded.issuperset(sure) for sure, _ in found):
        return True
    return None if any(sure or perhaps for sure, perhaps in found) else False
