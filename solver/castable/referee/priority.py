"""What happens before you next have priority after a mana ability (CR 117.5)."""

from castable.game.events import moved_ids
from castable.game.state_based import has_lost, is_poisoned, state_based
from castable.referee.state import PaymentState
from castable.referee.steps import Refusal
from castable.structs import replace
from castable_models.position.state import YOU
from castable_models.vocabulary.terms import Zone


def beforehand(start: PaymentState, now: PaymentState) -> PaymentState:
    """The state after state-based actions, marked if an ability has or may have triggered."""
    now = _commander_returned(state_based(start.board, now))
    losers = [number for number in range(len(now.state.players)) if _loses(start, now, number)]
    if YOU in losers:
        raise Refusal("you would lose the game before the play", "704.5a")
    if losers and len(losers) == len(now.state.players) - 1:
        raise Refusal("you would win the game before the play", "104.2a")
    now = with_triggers(start, now)
    if now.triggered:
        now = replace(now, stops=(*now.stops, (start.board, now)))
    return now.at_priority()


def _commander_returned(now: PaymentState) -> PaymentState:
    """CR 903.9."""
    if now.homing is None or now.homing not in moved_ids(now.events):
        return now
    card = now.board.by_id(now.homing)
    return now.arriving(card, Zone.COMMAND) if card and card.entry.commander else now


def _loses(start: PaymentState, now: PaymentState, player: int) -> bool:
    """Whether the step makes the player lose. The position itself is taken at its word."""
    was, seat = start.state.players[player], now.state.players[player]
    is_new = seat.life <= 0 < was.life or (is_poisoned(seat) and not is_poisoned(was))
    return is_new and has_lost(now, player)


def with_triggers(start: PaymentState, now: PaymentState) -> PaymentState:
    """The state, marked if the events since `start` have or may have set an ability off."""
    # Imported here, so that a question with no such step does not load the reader of triggers.
    from castable.referee.triggers import stacked

    if now.triggered and now.trigger_doubt is None:
        return now
    is_sure, doubt = len(now.owed) > len(start.owed), now.trigger_doubt
    is_sure = is_sure or any(event.name == "reflexive" for event in now.events)  # CR 603.12
    if not is_sure:
        is_sure, new_doubt = stacked(start.board, now)
        doubt = doubt or new_doubt
    if is_sure:
        return replace(now, triggered=True, trigger_doubt=None)
    return replace(now, triggered=doubt is not None, trigger_doubt=doubt)
