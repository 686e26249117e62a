"""What the mana spent on a play does to it (CR 106.6)."""

from collections.abc import Sequence

from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import matches, value
from castable.board.objects import GameObject
from castable.game.edits import added
from castable.game.events import Event
from castable.game.scripts import scripts
from castable.resolving.game import Game, Gap, Pending
from castable.structs import replace
from castable_models.position.state import Id
from castable_models.vocabulary.effects import ON_ITS_MANA, Enters, Trigger


def follow_riders(game: Game, history: Sequence[Event], attempt: Attempt) -> None:
    """For the play on top of the stack, whose payment had these events."""
    makers = []
    for event in reversed(history):
        if event.name == "mana":  # What was spent earlier paid for a mana ability.
            break
        if event.name == "spent" and event.obj:
            makers.append(event.obj)
    for maker in makers:
        for rider in _riders(maker):
            _follow(game, maker, rider, attempt)


def gives_counters(maker: GameObject) -> bool:
    """Whether its mana can make a permanent enter with counters."""
    changes = [change for rider in _riders(maker) if rider.static for change in rider.program.do]
    return any(isinstance(each, Enters) and each.how == "with counters" for each in changes)


def _riders(maker: GameObject) -> list[Trigger]:
    triggers = [trigger for script in scripts(maker.entry) for trigger in script.triggers]
    return [trigger for trigger in triggers if ON_ITS_MANA in trigger.happenings]


def _follow(game: Game, maker: GameObject, rider: Trigger, attempt: Attempt) -> None:
    try:
        if not matches(rider.filter, attempt.subject, Context(game.board, maker, attempt)):
            return
    except Undecided as undecided:
        game.gaps.append(Gap(maker.name, rider.text, hidden=undecided.code == "hidden"))
        return
    if rider.unread:
        game.gaps.append(Gap(maker.name, rider.text))
    elif attempt.action != "cast":
        return
    elif rider.static:
        for change in rider.program.do:
            assert isinstance(change, Enters)
            change_spell(game, change)
    else:
        source = maker.id if game.holds(maker) else None
        game.pending.append(Pending(rider, maker, source, game.state.stack[-1].entry.id))


def change_spell(game: Game, change: Enters, id: Id | None = None) -> None:
    """The spell, by default the top one, gains a line or will enter with counters."""
    stack = list(game.state.stack)
    at = -1 if id is None else [each.entry.id for each in stack].index(id)
    item = stack[at]
    if change.how == "with counters":
        spell = game.board.by_id(item.entry.id)
        assert spell is not None
        count = value(change.count, Context(game.board, spell, None, spell))
        item = replace(item, enters_with=added(item.enters_with, change.kind, count))
    elif change.kind not in item.entry.gains:
        item = replace(item, entry=replace(item.entry, gains=(*item.entry.gains, change.kind)))
    stack[at] = item
    game.state = replace(game.state, stack=tuple(stack))
