"""Modes and targets: of triggered abilities and copies, and as anything resolves."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, combinations_with_replacement

from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import value
from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.budget import spend
from castable.casting.aiming import aim, slots_for
from castable.casting.announcing import id_of, targets_helped, usable_modes
from castable.casting.choosing import player_of
from castable.casting.targets import Candidate, legal_targets
from castable.game.events import Event
from castable.referee.symmetry import picks
from castable.resolving.defaults import best_targets
from castable.resolving.game import Game, Grouping
from castable.resolving.triggers import happen
from castable_models.oracle.facts import helps_its_target
from castable_models.position.state import Id
from castable_models.vocabulary.effects import Trigger
from castable_models.vocabulary.targets import Target, Targeting
from castable_models.vocabulary.terms import Zone

Aim = GameObject | int
Aiming = tuple[tuple[int, ...], tuple[Aim, ...]]
"""Modes, numbered from 1, and all their targets in order."""


def aimings(
    targeting: Targeting, context: Context, groups: Grouping, kind: bool | None = None
) -> Iterator[Aiming]:
    """Each choice of modes and targets, up to symmetry (CR 601.2b-c, 603.3c-d).

    Given whether the effect is `kind` to its targets, a player's choice comes first.
    """
    for modes in _mode_sets(targeting, context, kind is not None):
        kinds = () if kind is None else targets_helped(targeting, modes, kind)
        targets = targeting.targets
        for number in modes if targeting.modes else ():
            targets += targeting.modes.modes[number - 1].targets if targeting.modes else ()
        tied = any(target.another or target.relation for target in targets)
        for aims in _all_aims(targets, context, groups, tied or len(targets) > 1, kinds):
            spend(50 if tied else 5)
            if not tied or not isinstance(aim(targets, context, False, (), aims), Reason):
                yield modes, aims


def _all_aims(
    targets: Sequence[Target],
    context: Context,
    groups: Grouping,
    twins: bool,
    kinds: Sequence[bool],
) -> Iterator[tuple[Aim, ...]]:
    """A choice for each instance of "target". They may be countless, so none is made early."""
    if not targets:
        yield ()
        return
    spend(10 + len(context.board.seen))
    for first in _choices(targets[0], context, groups, twins, kinds[0] if kinds else None):
        found = False
        for rest in _all_aims(targets[1:], context, groups, twins, kinds[1:]):
            found = True
            yield first + rest
        if not found:
            return


def _mode_sets(targeting: Targeting, context: Context, ranked: bool) -> Iterator[tuple[int, ...]]:
    modes = targeting.modes
    if modes is None:
        yield ()
        return
    bounds = [(modes.least, modes.most), *[(least, most) for _, least, most in modes.instead]]
    least = min(value(each, context) for each, _ in bounds)
    most = max(value(each, context) for _, each in bounds)
    pick = combinations_with_replacement if modes.repeatable else combinations
    weighted = any(mode.weight != 1 for mode in modes.modes)
    order = usable_modes(modes, context) if ranked else []
    order += [number for number in range(1, len(modes.modes) + 1) if number not in order]
    for count in range(min(most, 2 * len(modes.modes)), -1 if weighted else least - 1, -1):
        for numbers in pick(order, count):
            if modes.once_each and any([_is_spent(context.source, each) for each in numbers]):
                continue
            if least <= sum(modes.modes[number - 1].weight for number in numbers) <= most:
                yield tuple(sorted(numbers))


def _is_spent(source: GameObject, mode: int) -> bool:
    """Whether the mode has been chosen already."""
    used = source.entry.used
    if used is True:
        raise Undecided("hidden")
    return f"mode {mode}" in (used or ())


def _choices(
    target: Target, context: Context, groups: Grouping, twins: bool, kind: bool | None
) -> Iterator[tuple[Aim, ...]]:
    """With `twins`, a second copy is offered too, for another instance of "target" to differ."""
    slots = slots_for([target], context)
    if not slots:
        yield ()
        return
    legal = [each for each, doubt in legal_targets(target, context, kind=False) if not doubt]
    lots: list[Sequence[Aim]] = [[each] for each in legal if isinstance(each, int)]
    for group in groups(context.board, [each for each in legal if not isinstance(each, int)]):
        lots += [group[:1], group[1:]] if twins and len(group) > 1 else [group]
    most = len(legal) if slots[0].most is None else min(slots[0].most, len(legal))
    least = slots[0].least
    counts = list(range(most, least - 1, -1))
    if kind is not None and counts:
        side = context.source.controller
        lots = best_targets(lots, side, kind)
        usual = len([each for each in legal if (player_of(each) == side) == kind])
        counts.insert(0, counts.pop(counts.index(max(least, min(most, usual)))))
    for count in counts:
        yield from map(tuple, picks(lots, count))


def choose_aiming(game: Game, trigger: Trigger, source: GameObject, x: int) -> Aiming | None:
    """None if there is no legal choice, so that the ability is removed."""
    targeting = trigger.program.targeting
    if not (targeting.targets or targeting.modes):
        return (), ()
    is_noted = targeting.modes is not None and targeting.modes.once_each
    if is_noted:
        now = game.board.by_id(source.id)
        if now is None or now.zone is not source.zone:
            raise Undecided("hidden")
        source = now
    attempt = Attempt("activate", source, source.zone, x=x, player=source.controller)
    context = Context(game.board, source, attempt)
    options = aimings(targeting, context, lambda _, o: game.groups(o), helps_its_target(trigger))
    first = next(options, None)
    if first is None:
        return None
    modes, aims = game.choose(chain([first], options), source.controller)
    if is_noted and source.entry.used is not True:
        spent = tuple([f"mode {each}" for each in modes])
        game.change_entry(source, used=(source.entry.used or ()) + spent)
    if modes:
        game.decide(source.name, "modes", answer=", ".join(map(str, modes)))
    if aims or targeting.targets:
        game.decide(source.name, "target", aims)
    return modes, aims


def announce_targets(game: Game, aims: Sequence[Aim], player: int, is_new: bool = True) -> None:
    """Of the top of the stack. A copy or a change of targets is not new, and is no crime."""
    events = [
        Event("targeted", each, player) for each in dict.fromkeys(aims) if not isinstance(each, int)
    ]
    seats = {each for each in aims if isinstance(each, int)}
    if seats and game.watchers("targeted"):
        events += [Event("targeted", None, player, seat) for seat in sorted(seats)]
    if is_new and game.watchers("crime") and any(_is_a_crime(each, player) for each in aims):
        events.append(Event("crime", None, player))
    if events:
        happen(game, events)


def _is_a_crime(aim: Aim, player: int) -> bool:
    """CR 700.13."""
    if isinstance(aim, int):
        return aim != player
    return aim.controller != player and aim.zone is not Zone.EXILE


def bound(targets: Sequence[Target], ids: list[Id], context: Context) -> list[list[Aim]]:
    """The targets that are still legal (CR 608.2b), by instance. They are taken out of `ids`."""
    board, found = context.board, []
    for target in targets:
        aims: list[Aim] = []
        for slot in slots_for([target], context):
            legal: dict[Id, Candidate] = {}
            for candidate in legal_targets(target, context) if ids else ():
                if (id := id_of(board, candidate[0])) in ids:
                    legal[id] = candidate
                    if len(legal) == len(ids):
                        break
            for id in list(ids):
                if id in legal and legal[id][0] not in aims and len(aims) != slot.most:
                    if legal[id][1]:
                        raise Undecided("unread")
                    aims.append(legal[id][0])
                    ids.remove(id)
        found.append(aims)
    return found
