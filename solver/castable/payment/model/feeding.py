"""Which sources feed which: what can be started at all, and in what order."""

from castable.payment.capacity import capacity, hall_sets
from castable.payment.problem import SLOT, UNTAPPED, Source, Supply


def needs_no_order(source: Source, supply: Supply) -> bool:
    """Whether it loses nothing by going before all others: it taps itself, for nothing."""
    if not source.is_plain or source.home & SLOT != UNTAPPED or source.life:
        return False
    layout = capacity(supply).layout
    stays = source.demands[0].moves[0].to == source.home + 1
    pays_life = source.damage and any([each.life for each in layout.sources])
    return stays and not (layout.cyclic or layout.doubles or pays_life)


def feeding_order(sources: list[Source]) -> list[Source]:
    """Feeders first, where the graph of what feeds what allows."""
    places = range(len(sources))
    above = [{at for at in places if at == to or _feeds(sources[at], sources[to])} for to in places]
    for via in places:  # Each comes to hold all that feed it, through others too.
        for feeders in above:
            if via in feeders:
                feeders |= above[via]
    order: list[int] = []
    while waiting := [at for at in places if at not in order]:
        unplaced = ((at, above[at].difference(order)) for at in waiting)
        order += sorted(next(ring for at, ring in unplaced if all(at in above[n] for n in ring)))
    return [sources[at] for at in order]


def _feeds(first: Source, second: Source) -> bool:
    if second.doubles or any(a & b for a, _ in first.makes for b, _ in second.pips):
        return True
    arrivals = {move.to for demand in first.demands for move in demand.moves}
    return any(move.place in arrivals for demand in second.demands for move in demand.moves)


def startable(supply: Supply) -> list[Source]:
    """Two Signets cannot start each other: grows the set whose costs the others could pay."""
    whole = capacity(supply)
    usable = [s for s in supply.sources if whole.layout.cyclic or whole.most_activations(s)]
    started = [source for source in usable if not source.pips]
    waiting = [source for source in usable if source.pips]
    while waiting:
        have = capacity(supply.with_only(tuple(started)))
        ready = [s for s in waiting if all(have.most(w) >= n for w, n in hall_sets(s.pips))]
        if not ready:
            break
        started += ready
        waiting = [source for source in waiting if source not in ready]
    return [source for source in usable if source not in waiting]
