"""Whether a mana ability used beforehand put a triggered ability on the stack (CR 603.3)."""

from collections.abc import Collection, Iterator

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import partition
from castable.board.layers.plan import Layer, plan_of, types_asked_by
from castable.board.objects import GameObject
from castable.board.printed import of_face
from castable.board.tapping import applying
from castable.game.events import Event
from castable.game.snapshot import Snapshot
from castable.game.triggers import SetOff, set_off
from castable.game.watchers import watchers
from castable.structs import replace
from castable_models.position.state import TRIGGERED, YOU, Entry, Id, StackEntry
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.continuous import Continuous, ExileInstead, Shield
from castable_models.vocabulary.footprint import CHANGEABLE, aims_at_triggers, footprint
from castable_models.vocabulary.mana_abilities import TapTrigger
from castable_models.vocabulary.targets import Target
from castable_models.vocabulary.terms import THIS, Term


def stacked(before: Board, now: Snapshot) -> tuple[bool, tuple[str, str] | None]:
    """Whether the events surely did. If not, the card and words of one that may be there."""
    doubt = None
    for fired, is_sure in _staying(before, now):
        if is_sure:
            return True, None
        doubt = doubt or (fired.owner.name, fired.trigger.text)
    return False, doubt


def always_stacked(before: Board, now: Snapshot, movable: Collection[Id]) -> bool:
    """Whether the events would set something off after any other mana abilities too.

    Those may take away the `movable` objects.
    """
    involved = {event.obj.id for event in now.events if event.obj}
    for fired, is_sure in _staying(before, now):
        trigger, owner = fired.trigger, before.by_id(fired.owner.id)
        if not is_sure or owner is None or owner.entry.gains != fired.owner.entry.gains:
            continue
        if owner.id in movable and trigger.filter != THIS:
            continue
        targeting = trigger.program.targeting
        asked = tuple([term for term in (trigger.filter, trigger.when, trigger.condition) if term])
        if targeting.targets or targeting.modes or trigger.counts:
            continue
        if not footprint(asked).reads & CHANGEABLE:
            return not _may_be_altered(before, {owner.id, *involved}, movable, asked)
    return False


def _may_be_altered(
    board: Board, ids: set[Id], movable: Collection[Id], asked: tuple[Term, ...]
) -> bool:
    """Whether mana abilities may change what is `asked` of these objects, or where they go."""

    def is_steady(source: GameObject, rule: Ability) -> bool:
        return not (source.id in movable or footprint(rule).reads & CHANGEABLE)

    if not all([is_steady(source, rule) for source, rule in board.statics(ExileInstead)]):
        return True
    tests: list[Term | None] = [*asked, *[rule for _, rule in board.statics(ExileInstead)]]
    open_types: set[str] = set()
    for source, effect in board.statics(Continuous):
        steps = plan_of(effect).items()
        alters = [step for layer, step in steps if layer < Layer.ABILITY or step.strips]
        if not (alters and (alters[0].zones or source.id in ids)):
            continue
        if is_steady(source, effect):
            tests += [effect.affects, effect.condition]
        elif len(alters) > 1 or alters[0].strips or alters[0].alters is None:
            return True
        else:
            open_types |= alters[0].alters
    words = types_asked_by(tuple(tests)) if open_types else frozenset()
    return words is None or not words.isdisjoint(open_types)


def sources_of(stops: tuple[tuple[Board, Snapshot], ...]) -> frozenset[Id]:
    """The objects whose abilities triggered at these stops."""
    return frozenset([fired.owner.id for stop in stops for fired, _ in _staying(*stop)])


def waiting(stops: tuple[tuple[Board, Snapshot], ...], board: Board) -> tuple[StackEntry, ...]:
    """Stack entries for the abilities that triggered at these stops.

    One with an unknown source stands for all that only may have, and for all if no card of
    yours could target them.
    """
    owners: list[GameObject] = []
    is_complete = any([_aims_at_triggers(obj) for obj in board.seen if obj.controller == YOU])
    for before, now in stops if is_complete else ():
        for event in now.events:
            owners += set_off_by_mana(before, event)
        for fired, is_sure in _staying(before, now):
            owners += [fired.owner] * (fired.times if is_sure else 0)
            is_complete = is_complete and is_sure
    entries = [
        StackEntry(_as_source(owner, number), owner.controller, True, text=TRIGGERED)
        for number, owner in enumerate(owners, 1)
    ]
    if not (entries and is_complete):
        entries.append(StackEntry(Entry(TRIGGERED, None), YOU, True))
    return tuple(entries)


def _aims_at_triggers(obj: GameObject) -> bool:
    card = obj.entry.card
    faces = [of_face(card, index) for index in range(len(card.faces))] if card else []
    return any([aims_at_triggers(traits.abilities) for traits in (obj.traits, *faces)])


def _as_source(owner: GameObject, number: int) -> Entry:
    entry = owner.entry
    return replace(entry, id=f"{TRIGGERED} {number}", attached_to=None, commander=False)


def set_off_by_mana(board: Board, event: Event) -> list[GameObject]:
    """The sources of the triggers that the reader of mana abilities keeps for itself."""
    obj = event.obj
    if obj is None or event.name not in ("tap", "mana"):
        return [obj] if obj is not None and event.name == "reflexive" else []
    return [
        source
        for source, trigger in applying(board, TapTrigger, obj)
        if trigger.damage and not trigger.adds and trigger.for_mana == (event.name == "mana")
    ]


def _staying(before: Board, now: Snapshot) -> Iterator[tuple[SetOff, bool]]:
    """Each ability that the events may have put on the stack, and whether they surely did."""
    for fired in set_off(now, now.events, before):
        trigger = fired.trigger
        stays = not trigger.static and _has_targets(now.board, fired)
        if stays is not False:
            is_read = not (fired.doubt or trigger.unread or trigger.unread_if)
            is_sure = stays and is_read and not watchers(before.state, before, "would trigger")
            yield fired, bool(is_sure)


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
