"""Modes and targets: of triggered abilities and copies, and as anything resolves."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, combinations_with_replacement

from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import value
from castable.board.evaluate.paid import is_mana
from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.budget import spend
from castable.casting.aiming import aim, slots_for
from castable.casting.announcing import id_of
from castable.casting.targets import Candidate, legal_targets
from castable.game.events import Event
from castable.referee.symmetry import picks
from castable.resolving.game import Game, Gap, Grouping
from castable.resolving.triggers import count_rules, happen
from castable.structs import replace
from castable_models.oracle.resolution import spell_program
from castable_models.position.state import Id
from castable_models.vocabulary.targets import Target, Targeting
from castable_models.vocabulary.terms import Zone

Aim = GameObject | int
Aiming = tuple[tuple[int, ...], tuple[Aim, ...]]
"""Modes, numbered from 1, and all their targets in order."""


def aimings(targeting: Targeting, context: Context, groups: Grouping) -> Iterator[Aiming]:
    """Each choice of modes and targets, up to symmetry (CR 601.2b-c, 603.3c-d)."""
    for modes in _mode_sets(targeting, context):
        targets = targeting.targets
        for number in modes if targeting.modes else ():
            targets += targeting.modes.modes[number - 1].targets if targeting.modes else ()
        tied = any(target.another or target.relation for target in targets)
        for aims in _all_aims(targets, context, groups, tied or len(targets) > 1):
            spend(50 if tied else 5)
            if not tied or not isinstance(aim(targets, context, False, (), aims), Reason):
                yield modes, aims


def _all_aims(
    targets: Sequence[Target], context: Context, groups: Grouping, twins: bool
) -> Iterator[tuple[Aim, ...]]:
    """A choice for each instance of "target". They may be countless, so none is made early."""
    if not targets:
        yield ()
        return
    spend(10 + len(context.board.seen))
    for first in _choices(targets[0], context, groups, twins):
        found = False
        for rest in _all_aims(targets[1:], context, groups, twins):
            found = True
            yield first + rest
        if not found:
            return


def _mode_sets(targeting: Targeting, context: Context) -> Iterator[tuple[int, ...]]:
    modes = targeting.modes
    if modes is None:
        yield ()
        return
    bounds = [(modes.least, modes.most), *[(least, most) for _, least, most in modes.instead]]
    least = min(value(each, context) for each, _ in bounds)
    most = max(value(each, context) for _, each in bounds)
    pick = combinations_with_replacement if modes.repeatable else combinations
    weighted = any(mode.weight != 1 for mode in modes.modes)
    for count in range(min(most, 2 * len(modes.modes)), -1 if weighted else least - 1, -1):
        for numbers in pick(range(1, len(modes.modes) + 1), count):
            if modes.once_each and any([_is_spent(context.source, each) for each in numbers]):
                continue
            if least <= sum(modes.modes[number - 1].weight for number in numbers) <= most:
                yield numbers


def _is_spent(source: GameObject, mode: int) -> bool:
    """Whether the mode has been chosen already."""
    used = source.entry.used
    if used is True:
        raise Undecided("hidden")
    return f"mode {mode}" in (used or ())


def _choices(
    target: Target, context: Context, groups: Grouping, twins: bool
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
    for count in range(most, slots[0].least - 1, -1):
        yield from map(tuple, picks(lots, count))


def choose_aiming(game: Game, targeting: Targeting, source: GameObject, x: int) -> Aiming | None:
    """For a triggered ability. None if there is no legal choice, so that it is removed."""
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
    options = aimings(targeting, context, lambda _, o: game.groups(o))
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


def announce_targets(game: Game, aims: Sequence[Aim], player: int) -> None:
    events = [
        Event("targeted", each, player) for each in dict.fromkeys(aims) if not isinstance(each, int)
    ]
    seats = {each for each in aims if isinstance(each, int)}
    if seats and game.watchers("targeted"):
        events += [Event("targeted", None, player, seat) for seat in sorted(seats)]
    if aims and game.watchers("crime") and any(_is_a_crime(each, player) for each in aims):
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


def copies(game: Game, spell: GameObject, count: int) -> None:
    """Copy a spell so many times, each with new targets if you like (CR 707.10)."""
    item, card = spell.on_stack, spell.entry.card
    if item is None or card is None or item.ability:
        raise Undecided("unread")
    board = game.board
    count += count_rules(game, "copies", spell.controller) if count else 0
    options = _new_targets(game, board, spell) if item.targets and count else [item.targets]
    at, made = 0, []
    for _ in range(count):  # The copies differ only in their targets, so those come in order.
        at = game.choose(range(at, len(options)), spell.controller)
        entry = replace(
            spell.entry, id=game.new_id("copy"), cast_from=None, commander=False, casts=0, gains=()
        )
        entry = replace(entry, cast_with=tuple([w for w in entry.cast_with if not is_mana(w)]))
        made.append(replace(item, entry=entry, targets=options[at], copy=True, goes_to=None))
        if item.targets:
            numbers = {player.id: number for number, player in enumerate(game.state.players)}
            aims = [
                numbers[id] if id in numbers else game.start.by_id(id) or 0 for id in options[at]
            ]
            game.decide(spell.name, "target of a copy", aims)
    for each in made:
        game.state = replace(game.state, stack=(*game.state.stack, each))
        copy = GameObject(each.entry, spell.zone, spell.controller, spell.traits, each)
        happen(game, [Event("copy", copy, spell.controller)])
        targeted = [obj for id in each.targets if (obj := board.by_id(id))]
        announce_targets(game, targeted, spell.controller)


def _new_targets(game: Game, board: Board, spell: GameObject) -> list[tuple[Id, ...]]:
    item, card = spell.on_stack, spell.entry.card
    if item is None or card is None:
        return []
    targeting = spell_program(card.faces[spell.entry.face]).targeting
    if not (targeting.targets or targeting.modes):
        game.gaps.append(Gap(spell.name, "new targets for a copy", optional=True))
    context = Context(board, spell, Attempt("cast", spell, spell.zone, x=item.x))
    found = [
        tuple([id_of(board, each) for each in aims])
        for modes, aims in aimings(targeting, context, lambda _, o: [[each] for each in o])
        if modes == item.modes and len(aims) == len(item.targets)
    ]
    return list(dict.fromkeys([item.targets, *found]))
