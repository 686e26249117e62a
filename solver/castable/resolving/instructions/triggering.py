"""Instructions that set up a trigger, or that only a trigger gives (CR 603.7, 603.12)."""

from castable.board.context import Undecided
from castable.resolving.game import Pending
from castable.resolving.riders import change_spell
from castable.resolving.run import Run, handles
from castable.resolving.triggers import set_up, use_up
from castable.structs import replace
from castable_models.oracle.resolution.pronouns import asks_about_it
from castable_models.oracle.resolution.triggers.delayed import (
    delayed_trigger,
    is_about_several,
    with_mana_counted,
)
from castable_models.vocabulary import effects
from castable_models.vocabulary.terms import Zone, walk

_RESOLVED = "resolved"
"""In an entry's `used`, once for each time this turn that its ability has resolved."""


@handles(effects.Later)
def _later(run: Run, later: effects.Later) -> None:
    """An effect has one target, so a trigger about "them" is held once for each."""
    game = run.game
    if later.what is None:
        if text := with_mana_counted(later.text, run.x):
            set_up(game, run.source, text)
        return
    aims = run.aims(later.what)
    about = [now for aim in aims if not isinstance(aim, int) and (now := run.current(aim))]
    if any(obj.zone is Zone.STACK for obj in about):
        raise Undecided("unread")
    if len(about) > 1 and not is_about_several(later.text):
        raise Undecided("unread")
    seats = [game.player(aim).id for aim in aims if isinstance(aim, int)]
    for id in [obj.id for obj in about] + seats:
        set_up(game, run.source, later.text, id)


@handles(effects.Reflexive)
def _reflexive(run: Run, reflexive: effects.Reflexive) -> None:
    """Its entry can keep one object, if that has not changed since it was spoken of."""
    trigger = delayed_trigger(reflexive.text)
    assert trigger is not None
    kept = run.current(run.it[0]) if len(run.it) == 1 and not run.lost_track else None
    if (kept is None or run.as_it_was) and _needs_it(trigger):
        raise Undecided("unread")
    source = run.current(run.source)
    ids = source.id if source else None, kept.id if kept else None
    run.game.pending.append(Pending(trigger, source or run.source, ids[0], ids[1], run.x))


def _needs_it(trigger: effects.Trigger) -> bool:
    """Whether it speaks of "it" before it names a target."""
    if asks_about_it((trigger.condition, trigger.program)):
        return True
    picks = (each for each in walk(trigger.program.do) if isinstance(each, effects.Pick))
    named = (each for each in picks if each not in (effects.SOURCE, effects.CONTROLLER))
    return isinstance(next(named, None), effects.Known)


@handles(effects.ChangeSpell)
def _change_spell(run: Run, instruction: effects.ChangeSpell) -> None:
    game, change = run.game, instruction.change
    for spell in run.objects(instruction.what):
        item = spell.on_stack
        if item is None:  # It has entered already.
            raise Undecided("unread")
        if change:
            change_spell(game, replace(change, count=run.number(change.count)), spell.id)
        else:
            game.change_on_stack(spell.id, x=2 * item.x)


@handles(effects.UseUp)
def _use_up(run: Run, _: effects.UseUp) -> None:
    use_up(run.game, run.source)


@handles(effects.CountResolution)
def _count_resolution(run: Run, _: effects.CountResolution) -> None:
    source = run.current(run.source)
    if source is None or source.entry.used is True:
        run.x = 0
        raise Undecided("hidden")
    used = (*(source.entry.used or ()), _RESOLVED)
    run.game.change_entry(source, used=used)
    run.x = used.count(_RESOLVED)


@handles(effects.Prepare)
def _prepare(run: Run, prepare: effects.Prepare) -> None:
    """Only a permanent with a prepare spell can be prepared (CR 723.3a)."""
    for obj in run.objects(prepare.what):
        card = None if obj.entry.face_down else obj.entry.card
        if obj.zone is Zone.BATTLEFIELD and card and card.layout == "prepare":
            run.game.change_entry(obj, prepared=prepare.prepared)
