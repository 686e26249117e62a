"""What mana abilities could do besides making mana, whether or not they can be paid for."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import partition
from castable.board.evaluate.doubt import unknown_size
from castable.board.mana import activation, can_activate, taps
from castable.board.objects import GameObject
from castable.legality.at_risk import DYING, frail_creatures
from castable.payment.capacity import at_hand, capacity
from castable.payment.encode.influence import rules_of
from castable.payment.encode.resources import Resources
from castable.payment.problem import FIRST_TALLY, SLOT, SLOT_BITS, Move, Source
from castable.referee.activation import with_opponents_gaining
from castable.referee.state import PaymentState
from castable.structs import ValueStruct, replace
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.costs import (
    PayPlayerCounters,
    PutCounters,
    RemoveCounters,
    Use,
    Verb,
)
from castable_models.vocabulary.footprint import (
    COUNTERS,
    EXILE,
    GRAVEYARD,
    HAND,
    LEAVING,
    LIFE,
    NEW_USES,
    PERMANENTS,
    TALLIES,
    TAPS,
    THEIR_LIFE,
    changes_of,
    footprint,
)
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone, walk

MOVING = PERMANENTS | HAND | GRAVEYARD | EXILE
_FEW = 8
"""Amounts below this are each tried on a board of their own."""
Abilities = list[tuple[GameObject, ManaAbility]]
Moved = tuple[GameObject, Verb]
StatChange = Callable[[PaymentState], PaymentState]
"""A change that moves nothing: to your life, or to counters."""


class SideEffect(ValueStruct):
    """One thing that mana abilities could do besides making mana."""

    changes: int
    causes: frozenset[Move | Source]
    """Empty if no source of the payment problem brings it about."""
    ids: frozenset[Id]
    """The objects that it happens to, or that bring it about."""
    moved: tuple[Moved, ...] = ()
    stat_change: StatChange | None = None
    gives_up: bool = False
    doubt: Undecided | None = None
    """Why it is not known whether it can happen."""


def side_effects(resources: Resources, asked: int) -> list[SideEffect]:
    """What the sources could do to each group, and to your life. Taps count only if `asked`."""
    supply = resources.supply
    usable = [(source, found) for source in supply.sources if (found := at_hand(source, supply))]
    effects = list(_moves(resources, [found for _, found in usable], bool(asked & TAPS)))
    effects += _moves_in_doubt(resources, effects)
    effects += _counters(resources, [source for source, _ in usable])
    effects += _deaths_in_doubt(resources.board, effects)
    effects += _their_life(resources) if asked & THEIR_LIFE else ()
    effects += _energy(resources) if asked & (TALLIES | COUNTERS) else ()
    return effects + list(_life(resources)) if asked & LIFE else effects


def _moves(resources: Resources, sources: list[Source], with_taps: bool) -> Iterator[SideEffect]:
    """For each group and verb: it happens to all the members, or to one."""
    found: dict[tuple[int, Verb], set[Move]] = {}
    for source in sources:
        for demand in source.demands:
            verbs = [
                v for v in demand.purpose.verbs if v in LEAVING or (with_taps and v == Verb.TAP)
            ]
            for move in demand.moves if verbs else ():
                if move.place & SLOT < FIRST_TALLY:
                    found.setdefault((move.place >> SLOT_BITS, Verb(verbs[-1])), set()).add(move)
    for (number, verb), moves in found.items():
        changes = 0
        for move in moves:
            changes |= move.changes
        yield from _of_group(resources.inventory.groups[number].members, verb, changes, moves)


def _of_group(
    members: list[GameObject], verb: Verb, changes: int, causes: set[Move]
) -> Iterator[SideEffect]:
    gives_up = verb is not Verb.TAP and members[0].zone in (Zone.BATTLEFIELD, Zone.HAND)
    ids = frozenset([obj.id for obj in members])
    for some in (members, members[-1:]) if len(members) > 1 else (members,):
        moved = tuple([(obj, verb) for obj in some])
        yield SideEffect(changes, frozenset(causes), ids, moved, gives_up=gives_up)


def _moves_in_doubt(resources: Resources, sure: list[SideEffect]) -> list[SideEffect]:
    """The further moves that mana abilities may make, if what is hidden or unread lets them."""
    found = further_moves(resources, resources.board, resources.sources.in_doubt, sure)
    return [replace(each, doubt=resources.sources.doubt) for each in found]


def freed(board: Board, later: Board, changes: int) -> Abilities:
    """The mana abilities that make one of these changes, and that only the later board allows."""
    usable = []
    for obj in later.zone(YOU, Zone.BATTLEFIELD):
        for ability in obj.traits.of(ManaAbility):
            if footprint(ability).changes & changes and not (obj.entry.tapped and taps(ability)):
                with suppress(Undecided):
                    if can_activate(later, obj, ability) and not _can_now(board, obj, ability):
                        usable.append((obj, ability))
    return usable


def _can_now(board: Board, later: GameObject, ability: ManaAbility) -> bool:
    obj = board.by_id(later.id)
    if obj is None or ability not in obj.traits.of(ManaAbility):
        return False
    return can_activate(board, obj, ability)


def further_moves(
    resources: Resources,
    board: Board,
    abilities: Abilities,
    effects: list[SideEffect],
) -> list[SideEffect]:
    """What these abilities could take on that board, beyond the effects. They have no `causes`."""
    if not abilities:
        return []
    known = {(obj.id, verb) for effect in effects for obj, verb in effect.moved}
    found: list[SideEffect] = []
    for source, ability in dict.fromkeys(abilities):
        context = Context(board, source, activation(source))
        moves = [(source, Verb.SACRIFICE)] if ability.then_sacrifice else []
        for cost in walk(ability.cost):
            if isinstance(cost, Use) and cost.verb in LEAVING:
                fitting, perhaps = partition(cost.objects, context)
                moves += [(obj, cost.verb) for obj in fitting + perhaps if obj.controller == YOU]
        for taken, verb in moves:
            obj = resources.board.by_id(taken.id)
            if obj and obj.zone is taken.zone and (obj.id, verb) not in known:
                members = resources.inventory.group_of(obj).members
                known.update([(each.id, verb) for each in members])
                changes = changes_of(verb, obj.zone) | rules_of(obj)
                for each in _of_group(members, verb, changes, set()):
                    found.append(replace(each, ids=each.ids | {source.id}))
    return found


def _deaths_in_doubt(board: Board, effects: list[SideEffect]) -> list[SideEffect]:
    """The creatures of unknown toughness that these effects may kill (CR 704.5f)."""
    changes, weakened = 0, list[GameObject | None]()
    for effect in effects:
        changes |= effect.changes
        if effect.stat_change and effect.changes & NEW_USES:
            weakened += map(board.by_id, sorted(effect.ids, key=str))
    return [
        SideEffect(
            DYING | rules_of(obj),
            frozenset(),
            frozenset([obj.id]),
            ((obj, Verb.SACRIFICE),),
            doubt=unknown_size(obj, "toughness"),
        )
        for obj in dict.fromkeys([*weakened, *frail_creatures(board, changes)])
        if obj and "creature" in obj.traits.types and obj.traits.toughness is None
    ]


def _life(resources: Resources) -> Iterator[SideEffect]:
    """All the life that the sources could take, short of the last, and all that they could give."""

    def hurt(source: Source) -> int:
        later = [move.damage for demand in source.demands for move in demand.moves]
        return source.life + source.damage + max(later, default=0)

    causes, ids, most = _in_all(resources, hurt)
    if loss := min(most, resources.supply.life - 1):
        yield SideEffect(LIFE, causes, ids, stat_change=lambda now: now.with_life(YOU, -loss))
    causes, ids, gain = _in_all(resources, lambda source: source.gain)
    if gain:
        yield SideEffect(LIFE, causes, ids, stat_change=lambda now: now.with_life(YOU, gain))


def _their_life(resources: Resources) -> list[SideEffect]:
    """What the sources could take from your opponents' life, and what they could give."""
    taken = _amounts(resources, lambda source: max(0, -source.origin.ability.opponents_gain))
    given = _amounts(resources, lambda source: max(0, source.origin.ability.opponents_gain))
    return [
        SideEffect(THEIR_LIFE, causes, ids, stat_change=partial(_opponents_gain, sign * amount))
        for sign, found in ((-1, taken), (1, given))
        for causes, ids, amount in found
    ]


def _opponents_gain(amount: int, now: PaymentState) -> PaymentState:
    try:
        return with_opponents_gaining(now, amount)
    except Undecided:  # An order that relies on it meets the same doubt.
        return now


def _energy(resources: Resources) -> list[SideEffect]:
    """The energy that the sources could pay."""
    have = dict(resources.board.state.players[YOU].counters).get("energy", 0)
    return [
        SideEffect(COUNTERS | TALLIES, causes, ids, stat_change=partial(_pay_energy, amount))
        for causes, ids, amount in (_amounts(resources, _energy_paid) if have else ())
        if amount <= have
    ]


def _energy_paid(source: Source) -> int:
    costs = [(demand.purpose.cost, demand.count) for demand in source.demands]
    return sum([n for c, n in costs if isinstance(c, PayPlayerCounters) and c.kind == "energy"])


def _pay_energy(amount: int, now: PaymentState) -> PaymentState:
    return now.with_player_counters(YOU, "energy", -amount)


def _amounts(
    resources: Resources, amount: Callable[[Source], int]
) -> list[tuple[frozenset[Move | Source], frozenset[Id], int]]:
    """What `_in_all` gives, and the same with each smaller amount."""
    causes, ids, most = _in_all(resources, amount)
    return [(causes, ids, each) for each in sorted({*range(1, min(most, _FEW)), most} - {0})]


def _in_all(
    resources: Resources, amount: Callable[[Source], int]
) -> tuple[frozenset[Move | Source], frozenset[Id], int]:
    have, most, causes = capacity(resources.supply), dict[int, int](), []
    for source in resources.supply.sources:
        if total := amount(source) * have.most_activations(source):
            most[source.origin.group] = max(total, most.get(source.origin.group, 0))
            causes.append(source)
    members = [obj for number in most for obj in resources.inventory.groups[number].members]
    return frozenset(causes), frozenset(obj.id for obj in members), sum(most.values())


def _counters(resources: Resources, sources: list[Source]) -> list[SideEffect]:
    """The counters that the sources' costs put on permanents or take off."""
    found: dict[tuple[Id, str], SideEffect] = {}
    groups = resources.inventory.groups
    for source in sources:
        members = groups[source.origin.group].members
        for cost in source.origin.ability.cost:
            if not isinstance(cost, PutCounters | RemoveCounters):
                continue
            others = [
                m.place >> SLOT_BITS
                for d in source.demands
                if d.purpose.cost == cost
                for m in d.moves
            ]
            bearers = [obj for number in dict.fromkeys(others) for obj in groups[number].members]
            for obj in bearers or members:
                for kind, amount in _counters_changed(cost, obj):
                    known = found.get((obj.id, kind))
                    found[obj.id, kind] = SideEffect(
                        footprint(cost).changes,
                        frozenset([source, *(known.causes if known else ())]),
                        frozenset([obj.id, *[member.id for member in members]]),
                        stat_change=_with_counters(obj, kind, amount),
                    )
    return list(found.values())


def _counters_changed(
    cost: PutCounters | RemoveCounters | PayPlayerCounters, obj: GameObject
) -> list[tuple[str, int]]:
    if isinstance(cost, PutCounters):
        return [(cost.kind, cost.amount if isinstance(cost.amount, int) else 1)]
    return [(kind, -count) for kind, count in obj.entry.counters if cost.kind in (None, kind)]


def _with_counters(obj: GameObject, kind: str, amount: int) -> StatChange:
    return lambda now: now.with_counters(obj, kind, amount, by_effect=False)
