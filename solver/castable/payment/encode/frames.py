"""The objects that one activation of a mana ability takes, all at the same moment."""

from collections.abc import Iterator
from itertools import product

from castable.board.mana import reads_payment, uses_left
from castable.board.objects import GameObject
from castable.payment.encode.demands import Demander
from castable.payment.encode.inventory import USES_SLOT, Group, Inventory
from castable.payment.problem import (
    GONE,
    IN_GRAVEYARD,
    SLOT,
    SLOT_BITS,
    TAPPED,
    Demand,
    Move,
    Purpose,
    Source,
    SourceAbility,
    Until,
)
from castable.structs import replace
from castable_models.vocabulary.costs import (
    Cost,
    Costs,
    PutCounters,
    RemoveCounters,
    UntapSymbol,
    Use,
    Verb,
    is_own,
    verb_of,
)
from castable_models.vocabulary.footprint import COUNTERS
from castable_models.vocabulary.mana_abilities import ManaAbility

_LEAVING = (Verb.SACRIFICE, Verb.EXILE, Verb.RETURN, Verb.TO_GRAVEYARD)
EFFECT = "effect"
"""Before a verb: the ability's effect does this, so it is no step of the cost."""


def frames(demander: Demander, group: Group, costs: Costs, what: SourceAbility) -> Iterator[Source]:
    """A source, as yet making nothing, for each way to take them."""
    ability = what.ability
    obj = group.members[0]
    own = sorted((c for c in costs if is_own(c)), key=lambda cost: verb_of(cost) in _LEAVING)
    verbs = tuple(verb_of(cost) for cost in own)
    if _is_spent_by(ability, obj, costs):
        verbs += (EFFECT, Verb.SACRIFICE)
    others = [cost for cost in costs if verb_of(cost) and not is_own(cost)]
    limit = _limit(demander.inventory, group, ability)
    for verbs_now, rest in _with_itself(demander, obj, verbs, others):
        first = (_own_demand(demander, verbs_now),) if verbs_now else ()
        for way in product(*[demander.ways(cost) for cost in rest]):
            demands = [demand for each in way for demand in each]
            if any(demand.count and not demand.moves for demand in (*first, *demands)):
                continue
            demands = [d for d in demands if d.until is Until.EMPTY or _takes_any(d, group)]
            source = Source(what, (*first, *demands, *limit))
            if verbs_now == (Verb.UNTAP,) and (stuns := demander.inventory.counters(group, "stun")):
                yield _stunned(source, group, stuns[0])
            if not first:
                stays = any(_bars_itself(demander, cost, obj, group) for cost in rest)
                yield replace(source, needs=group.present(), stays=stays)
            elif len(moves := first[0].moves) == 1 and moves[0].to != moves[0].place:
                yield replace(source, home=moves[0].place)
            else:
                yield source


def _stunned(source: Source, group: Group, counters: int) -> Source:
    """With {Q} paid by losing a stun counter, so that it stays tapped (CR 118.11, 122.1d)."""
    purpose = Purpose((Verb.UNTAP,), UntapSymbol(), own=True)
    instead = Demand((Move(counters, GONE, changes=COUNTERS),), purpose=purpose)
    return replace(source, demands=(instead, *source.demands[1:]), needs=(group.place(TAPPED),))


def _is_spent_by(ability: ManaAbility, obj: GameObject, costs: Costs) -> bool:
    if ability.then_sacrifice != "when_empty":
        return ability.then_sacrifice == "always"
    held = dict(obj.entry.counters)
    return any(
        isinstance(cost, RemoveCounters) and held.get(cost.kind or "", 0) == cost.amount
        for cost in costs
    )


def _limit(inventory: Inventory, group: Group, ability: ManaAbility) -> tuple[Demand, ...]:
    """CR 602.5b."""
    if not ability.limit:
        return ()
    texts = [each.text for each in group.members[0].traits.of(ManaAbility)]
    place = group.place(min(USES_SLOT + texts.index(ability.text), SLOT))
    inventory.stock[place] = len(group.members) * uses_left(group.members[0], ability)
    return (Demand((Move(place, GONE, steps=0),), purpose=Purpose()),)


def _with_itself(
    demander: Demander, obj: GameObject, verbs: tuple[str, ...], others: list[Cost]
) -> Iterator[tuple[tuple[str, ...], list[Cost]]]:
    """A source that taps may also be one of the things that it sacrifices (CR 601.2h)."""
    yield verbs, others
    if not verbs or any(verb in _LEAVING for verb in verbs):
        return
    for at, cost in enumerate(others):
        leaves = isinstance(cost, Use) and cost.verb in _LEAVING and obj.zone in cost.objects.zones
        if leaves and isinstance(cost, Use) and demander.fits(cost.objects.filter, obj):
            count = demander.ways(cost)[0]
            if count:
                fewer = replace(cost, count=count[0].count - 1)
                yield (*verbs, cost.verb), [*others[:at], fewer, *others[at + 1 :]]


def _own_demand(demander: Demander, verbs: tuple[str, ...]) -> Demand:
    """One move that does all of these to the source: tap it, then sacrifice it."""
    done = [Verb(verb) for verb in verbs if verb != EFFECT]
    moves = demander.own_moves(done[0])
    obj = demander.context.source
    for verb in done[1:]:
        nexts = [(move, demander.move(verb, move.to, obj)) for move in moves if move.to != GONE]
        moves = tuple(
            replace(then, place=move.place, damage=move.damage, changes=move.changes | then.changes)
            for move, then in nexts
            if then
        )
    return Demand(moves, purpose=Purpose(verbs, own=True))


def _takes_any(demand: Demand, group: Group) -> bool:
    """Whether it asks for more than that the source is there, which the source itself sees to."""
    here = all(move.to == move.place and move.place in group.present() for move in demand.moves)
    cost = demand.purpose.cost
    on_itself = cost is None or (isinstance(cost, PutCounters) and cost.on is None)
    return demand.count > 0 and not (here and on_itself)


def _bars_itself(demander: Demander, cost: Cost, obj: GameObject, group: Group) -> bool:
    """ "Sacrifice another creature", where a copy of the source is one."""
    if not isinstance(cost, Use) or len(group.members) == 1 or obj.zone not in cost.objects.zones:
        return False
    return not demander.fits(cost.objects.filter, obj)


def by_payment(
    frame: Source, ability: ManaAbility, inventory: Inventory
) -> Iterator[tuple[Source, GameObject | None]]:
    """Where the mana depends on what paid for it, a source for each group that could."""
    paying = [d for d in frame.demands if isinstance(d.purpose.cost, Use) and not d.purpose.own]
    if not reads_payment(ability):
        yield frame, None
    elif not paying:
        yield frame, inventory.groups[frame.origin.group].members[0]
    else:
        moves = [move for move in paying[0].moves if move.place & SLOT <= IN_GRAVEYARD]
        for number in dict.fromkeys([move.place >> SLOT_BITS for move in moves]):
            its = replace(
                paying[0], moves=tuple(m for m in moves if m.place >> SLOT_BITS == number)
            )
            demands = tuple(its if demand is paying[0] else demand for demand in frame.demands)
            yield replace(frame, demands=demands), inventory.groups[number].members[0]
