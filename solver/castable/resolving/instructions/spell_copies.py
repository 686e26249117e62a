"""Copies of spells and abilities (CR 707.10), and new targets for them (CR 115.7)."""

from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import matches
from castable.board.evaluate.paid import is_mana
from castable.board.objects import GameObject
from castable.casting.announcing import id_of, targets_helped
from castable.casting.choosing import player_of
from castable.game.events import Event
from castable.resolving.aiming import Aim, aimings, announce_targets
from castable.resolving.game import Game, Gap
from castable.resolving.run import Run, handles
from castable.resolving.stack import program_of
from castable.resolving.triggers import count_rules, happen
from castable.structs import replace
from castable_models.oracle.facts import helps_its_target
from castable_models.oracle.resolution import facts_of
from castable_models.position.state import YOU, Id, StackEntry
from castable_models.vocabulary.casting import SpellAbility
from castable_models.vocabulary.continuous import Shield
from castable_models.vocabulary.effects import ChangeTargets, CopySpell, Storm
from castable_models.vocabulary.targets import Mode
from castable_models.vocabulary.terms import Filter

Targets = tuple[Aim, ...]


@handles(Storm)
def _storm(run: Run, storm: Storm) -> None:
    _copy_spell(run, CopySpell(storm.what, run.x, new_targets=True))


@handles(CopySpell)
def _copy_spell(run: Run, copy: CopySpell) -> None:
    count, seats = run.count(copy.count), run.seats(copy.who)
    for spell in run.last_known(copy.what):
        for player in seats:
            if copy.optional:
                yes = run.game.choose((True, False), player)
                run.decide("may copy", answer="yes" if yes else "no")
            if copy.at_each:
                _copy_at_each(run, spell, copy.at_each)
            elif not copy.optional or yes:
                _copy(run, spell, count, player, copy.new_targets)


def _copy(run: Run, known: GameObject, count: int, player: int, new_targets: bool) -> None:
    game, spell = run.game, run.current(known) or known
    item = spell.on_stack
    if item is None:  # It is copied as it last was, which a position does not hold.
        raise Undecided("unread")
    if item.entry.card is None:
        raise Undecided("hidden")
    if not count or facts_of(item.entry.card, item.entry.face).cannot_be_copied:
        return
    more = 0 if item.ability else count_rules(game, "copies", player)  # CR 614.1a
    old = _targets_of(game, item)
    options, harms = [old], False
    if item.targets and (new_targets or more):
        others, harms = _other_targets(game, replace(spell, controller=player), item)
        is_whole = len(old) == len(item.targets)
        options = list(dict.fromkeys([old, *others] if is_whole else [*others, old]))
        is_meant_so = item.controller == player and player in map(player_of, old)
        harms = harms and is_whole and not is_meant_so
    made: list[Targets] = []
    at = 0
    for number in range(count + more):  # They differ only in their targets, so those come in order.
        if new_targets or number >= count:
            usual = _usual(options, at, player) if harms else at
            at = game.choose([usual, *[n for n in range(at, len(options)) if n != usual]], player)
            if item.targets:
                game.decide(spell.name, "target of a copy", options[at])
        made.append(options[at])
    _put_on_the_stack(game, spell, item, player, made)


def _copy_at_each(run: Run, spell: GameObject, such: Filter) -> None:
    """They go on the stack in one order, and the others are not listed."""
    game, item = run.game, spell.on_stack
    if item is None or len(item.targets) != 1 or count_rules(game, "copies", run.controller):
        raise Undecided("unread")
    made = [
        aims
        for aims in _other_targets(game, spell, item)[0]
        if not isinstance(aim := aims[0], int)
        and aim.id != item.targets[0]
        and matches(such, aim, run.context())
    ]
    if not facts_of(item.entry.card, item.entry.face).cannot_be_copied:
        _put_on_the_stack(game, spell, item, run.controller, made)


def _put_on_the_stack(
    game: Game, spell: GameObject, item: StackEntry, player: int, made: list[Targets]
) -> None:
    for aims in made:
        each = _copied(game, item, player, tuple([id_of(game.board, aim) for aim in aims]))
        game.state = replace(game.state, stack=(*game.state.stack, each))
        if not item.ability:
            copy = GameObject(each.entry, spell.zone, player, spell.traits, each)
            happen(game, [Event("copy", copy, player)])
        announce_targets(game, aims, player, is_new=False)


@handles(ChangeTargets)
def _change_targets(run: Run, change: ChangeTargets) -> None:
    """By default what harms goes to an opponent's side, and what helps to yours."""
    game = run.game
    for spell in run.objects(change.what):
        item = spell.on_stack
        if item is None or not item.targets:
            continue
        if item.entry.card is None:
            raise Undecided("hidden")
        if spell.controller != YOU and game.board.statics(Shield):  # Only yours are judged.
            raise Undecided("unread")
        if spell is not game.board.stack[-1] and game.watchers("targeted"):
            raise Undecided("unread")  # Such a trigger would take the top for its cause.
        old = _targets_of(game, item)
        others, harms = _other_targets(game, spell, item)
        options = [old] * change.optional + [each for each in others if each != old] or [old]
        options.sort(key=lambda aims: sum((player_of(a) == run.controller) == harms for a in aims))
        aims = game.choose(options, run.controller)
        run.decide("new targets", aims)
        game.change_on_stack(spell.id, targets=tuple([id_of(game.board, aim) for aim in aims]))
        announce_targets(game, [aim for aim in aims if aim not in old], spell.controller, False)


def _usual(options: list[Targets], at: int, player: int) -> int:
    """A copy that harms goes on to another object of an opponent's, but stays on a player."""
    aims = options[at]
    if aims and all(isinstance(aim, int) and aim != player for aim in aims):
        return at
    for number in range(at + 1, len(options)):
        if all(player_of(aim) != player for aim in options[number]):
            return number
    return at


def _targets_of(game: Game, item: StackEntry) -> Targets:
    """Those that are still the objects that it was aimed at (CR 400.7)."""
    numbers = {player.id: number for number, player in enumerate(game.state.players)}
    found: list[Aim] = []
    for id in item.targets:
        was, now = game.start.by_id(id), game.board.by_id(id)
        if id in numbers:
            found.append(numbers[id])
        elif now and was and now.zone is was.zone:
            found.append(now)
    return tuple(found)


def _other_targets(game: Game, spell: GameObject, item: StackEntry) -> tuple[list[Targets], bool]:
    """Each legal choice of as many targets, and whether it seems to harm them."""
    card = item.entry.card
    assert card is not None
    targeting = program_of(spell)[0].targeting
    if "aura" in spell.traits.types and not item.ability:
        targeting = next((each.targeting for each in spell.traits.of(SpellAbility)), targeting)
    if not (targeting.targets or targeting.modes):
        game.gaps.append(Gap(spell.name, "new targets for a copy", optional=True))
    kind = helps_its_target(Mode(item.text) if item.text else (card.faces[item.entry.face],))
    attempt = Attempt("activate" if item.ability else "cast", spell, spell.zone, x=item.x)
    context = Context(game.board, spell, attempt)
    found = [
        aims
        for modes, aims in aimings(targeting, context, lambda _, o: [[each] for each in o], kind)
        if modes == item.modes and len(aims) == len(item.targets)
    ]
    return found, not any(targets_helped(targeting, item.modes, kind))


def _copied(game: Game, item: StackEntry, player: int, targets: tuple[Id, ...]) -> StackEntry:
    """It was not cast, so no mana was spent on it, and it has nothing that came of that."""
    entry = replace(item.entry, id=game.new_id("copy"))
    if not item.ability:
        paid = tuple([word for word in entry.cast_with if not is_mana(word) and word != "escape"])
        entry = replace(
            entry, owner=player, cast_from=None, cast_with=paid, commander=False, casts=0, gains=()
        )
    counters = item.enters_with if "impending" in entry.cast_with else ()
    return replace(
        item, entry=entry, controller=player, targets=targets, copy=True, goes_to=None,
        enters_with=counters,
    )  # fmt: skip
