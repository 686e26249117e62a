"""Which objects, mana and states are interchangeable, so that a search tries only one of each."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import TypeVar

from castable.board.objects import GameObject
from castable.board.pool import Mana
from castable.budget import spend
from castable.referee.state import PaymentState
from castable.structs import replace
from castable_models.caching import cached
from castable_models.position.state import PLAYER_ZONES, Entry, GameState, Id
from castable_models.vocabulary.mana_abilities import Restriction
from castable_models.vocabulary.terms import THIS, walk

T = TypeVar("T")
ZoneBags = dict[int, tuple[tuple[Entry, ...], Hashable]]
"""What each zone of a search's states holds, by its address. Most are shared by many states."""

_ZONES_OF = attrgetter(*[zone.value for zone in PLAYER_ZONES])
_TELLING_TYPES = frozenset({"snow", "basic", "creature", "treasure"})
"""What costs ask about the source of their mana."""


def singled_out(state: GameState, pinned: Iterable[Id]) -> frozenset[Id]:
    """The pinned ids and those that something refers to. No copy can stand in for these."""
    ids: set[Id | None] = set(pinned)
    for player in state.players:
        ids.update(effect.target for effect in player.effects)
        for entry in player.battlefield:
            ids.update((entry.attached_to, entry.imprinted))
    for item in state.stack:
        ids.update(item.targets)
    return frozenset(id for id in ids if id is not None)


def _anonymous(entry: Entry, special: frozenset[Id]) -> Entry:
    return entry if entry.id in special else replace(entry, id="", timestamp=0)


def alike(objects: Iterable[GameObject], special: frozenset[Id]) -> list[list[GameObject]]:
    """The objects in groups of interchangeable ones, in their order."""
    groups: dict[Hashable, list[GameObject]] = {}
    for obj in objects:
        key = (obj.zone, obj.controller, _anonymous(obj.entry, special))
        groups.setdefault(key, []).append(obj)
    return list(groups.values())


def splits(total: int, limits: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Each way to write `total` as one number within each limit, the earlier ones largest first."""
    if total == 0:
        yield (0,) * len(limits)
    elif 0 < total <= sum(limits):
        for first in range(min(total, limits[0]), max(0, total - sum(limits[1:])) - 1, -1):
            for rest in splits(total - first, limits[1:]):
                yield (first, *rest)


def picks(groups: Sequence[Sequence[T]], count: int) -> Iterator[list[T]]:
    """Each choice of `count` members, taking each group's from its front."""
    for split in splits(count, [len(group) for group in groups]):
        yield [member for group, n in zip(groups, split, strict=True) for member in group[:n]]


def mana_kind(mana: Mana) -> Hashable:
    """Equal for mana that can pay for just the same things."""
    source = mana.source
    if source is None:
        return mana.types, frozenset()
    kind = mana.types, source.traits.types & _TELLING_TYPES
    if mana.restriction is None:
        return kind
    identity = source.id if _names_source(mana.restriction) else None
    return kind, mana.restriction, source.entry.chosen, source.entry.imprinted, identity


@cached(512)
def _names_source(restriction: Restriction) -> bool:
    return THIS in walk(restriction)


def _bag(items: Iterable[Hashable]) -> Hashable:
    counts: dict[Hashable, int] = {}
    for item in items:
        counts[item] = counts.get(item, 0) + 1
    return frozenset(counts.items())


def _bag_of(entries: tuple[Entry, ...], special: frozenset[Id], known: ZoneBags) -> Hashable:
    found = known.get(id(entries))
    if found is None:
        found = known[id(entries)] = entries, _bag([_anonymous(each, special) for each in entries])
    return found[1]


def state_key(now: PaymentState, special: frozenset[Id], known: ZoneBags) -> Hashable:
    """Equal for states that have the same future. It says nothing of how they came about."""
    spend(10 + len(now.latest[0].seen) + len(now.pool))
    players: list[tuple[object, ...]] = []
    for player in now.state.players:
        zones = [_bag_of(each, special, known) if each else None for each in _ZONES_OF(player)]
        facts = player.life, player.counters, player.this_turn, player.library_size
        players.append((*zones, facts))
    pool = _bag([mana_kind(each.mana) for each in now.pool])
    owed = sorted([(pain.dealer.name, pain.damage, pain.loss) for pain in now.owed])
    triggers = now.triggered, now.trigger_doubt is None
    return tuple(players), pool, now.state.stack, tuple(owed), triggers


def replay_key(now: PaymentState) -> Hashable:
    """For states that the same steps led to. A later step may name a mana's source."""
    makers = _bag([(each.mana.types, each.made_by) for each in now.pool])
    return state_key(now, frozenset(), {}), makers
