"""Your mana abilities, as the sources of a payment problem."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from castable.board import mana as mana_rules
from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import value
from castable.board.objects import GameObject
from castable.board.pool import Mana, Yield
from castable.board.prevention import prevents_damage
from castable.board.spending import life_for_symbols
from castable.casting.symbols import decisions, paid_with_life
from castable.casting.total_cost import choices, may_pay_life, payable
from castable.payment.encode.demands import Demander
from castable.payment.encode.frames import by_payment, frames
from castable.payment.encode.inventory import Group, Inventory
from castable.payment.encode.mana_kinds import ManaKinds, pips_of
from castable.payment.problem import (
    GONE,
    IN_GRAVEYARD,
    IN_HAND,
    SLOT,
    TAPPED,
    Source,
    size,
)
from castable_models.mana import ManaCost
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.abilities import Keyword
from castable_models.vocabulary.casting import CostModifier, CostProhibition, Prohibition
from castable_models.vocabulary.continuous import AsThoughHaste, Cannot, ExileInstead
from castable_models.vocabulary.costs import (
    Cost,
    Costs,
    PayLife,
    PayMana,
    RemoveCounters,
    TapSymbol,
    Total,
    Use,
    Verb,
    Waterbend,
    is_own,
)
from castable_models.vocabulary.footprint import footprint
from castable_models.vocabulary.mana_abilities import (
    Adds,
    ManaAbility,
    ManaReplacement,
    PayWithLife,
    SpendAsThough,
    TapTrigger,
)
from castable_models.vocabulary.terms import HOST, THIS, Objects, Quantity, Zone, walk

MAX_X = 40
"""The largest X tried for a mana ability. One that allows more leaves a doubt."""
_CACHED_GROUPS = 48
_ZONES = (Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND)


class SourceAbility(msgspec.Struct, frozen=True):
    """What a source stands for."""

    group: int
    ability: ManaAbility
    x: int = 0
    makers: tuple[tuple[int, Id], ...] = ()
    """The mana that other objects' triggers add: its mask, and that object."""
    others: tuple[tuple[int, ManaAbility], ...] = ()
    """Other abilities of the object that it also stands for, with the kinds that are theirs."""


class Sources:
    """Those that the constraint model can hold, and what it leaves out."""

    def __init__(self, inventory: Inventory, mana_kinds: ManaKinds) -> None:
        self.inventory, self.mana_kinds, self.board = inventory, mana_kinds, inventory.board
        self.doubt: Undecided | None = None
        self.left_out: list[tuple[GameObject, ManaAbility]] = []
        """Those that only a search with the referee can try: Lion's Eye Diamond."""
        self.counting_cards: frozenset[Id] = frozenset()
        """Those that count or reveal cards where the play's own card may be: Metalworker."""
        self.counted_zones: frozenset[Zone] = frozenset()
        """Where those look."""
        self.arrivals: frozenset[int] = frozenset()
        """The places that any source can move objects to."""
        self.all = tuple(self._gather())
        self.moving = [source for source in self.all if not _only_taps(source)]
        """Those that do more than tap their own source."""
        self.takes_cards = any(
            inventory.is_card(move.place)
            for source in self.moving
            for demand in source.demands
            for move in demand.moves
        )

    def _gather(self) -> list[Source]:
        board = self.board
        quiet = self._quiet = self._is_quiet()
        found: list[Source] = []
        involved: list[tuple[Group, ManaAbility]] = []
        for zone in _ZONES:
            if zone is not Zone.BATTLEFIELD and not _has_mana_in(board.zone(YOU, zone), zone):
                continue
            for group in self.inventory.zone(YOU, zone):
                obj = group.members[0]
                if ManaAbility in obj.traits.by_kind:
                    simple, others = self._simple(group, obj, quiet)
                    found += simple
                    involved += [(group, ability) for ability in others]
        if involved:
            found += self._involved(involved, found)
            counting = [group for group, ability in involved if _zones_counted(ability)]
            self.counted_zones = frozenset(z for _, a in involved for z in _zones_counted(a))
            self.counting_cards = frozenset(obj.id for group in counting for obj in group.members)
        self.arrivals = _arrivals(found)
        return found

    def _is_quiet(self) -> bool:
        """Whether nothing on the board changes what an ordinary mana ability does."""
        board = self.board
        for kind in (
            Cannot,
            TapTrigger,
            ManaReplacement,
            CostProhibition,
            AsThoughHaste,
            ExileInstead,
        ):
            if board.statics(kind):
                return False
        return not (
            bears_on_mana_abilities(board) or self.mana_kinds.by_source or prevents_damage(board)
        )

    def _simple(
        self, group: Group, obj: GameObject, quiet: bool
    ) -> tuple[list[Source], list[ManaAbility]]:
        """The sources that are the same in every quiet position, and the other abilities."""
        if not quiet:
            return [], list(obj.traits.of(ManaAbility))
        entry = obj.entry
        key = "sources", group.start, entry.summoning_sick, entry.token, entry.owner
        known: tuple[list[Source], list[ManaAbility]] | None = obj.traits.memo.get(key)
        if known is None:
            abilities = [
                a for a in dict.fromkeys(obj.traits.of(ManaAbility)) if obj.zone in a.zones
            ]
            plain = [a for a in abilities if _is_plain(a) and _is_lone_tap(a, group)]
            sources = [s for ability in plain for s in self._of(group, ability, frozenset())]
            others = [ability for ability in abilities if ability not in plain]
            known = merged(sources), others
            if group.number < _CACHED_GROUPS:
                obj.traits.memo[key] = known
        return known

    def _involved(
        self, involved: list[tuple[Group, ManaAbility]], plain: list[Source]
    ) -> list[Source]:
        """A cost must see every kind of mana and every place that objects reach, so go round."""
        arrivals = _arrivals(plain) | self._left_by_plays([ability for _, ability in involved])
        found = [self._of(group, ability, arrivals) for group, ability in involved]
        labels = 0
        while True:
            reached = arrivals | _arrivals([source for sources in found for source in sources])
            relabelled = labels != len(self.mana_kinds.labels)
            if reached == arrivals and not relabelled:
                return merged([source for sources in found for source in sources])
            arrivals, labels = reached, len(self.mana_kinds.labels)
            for at, (group, ability) in enumerate(involved):
                if (relabelled and any(s.pips for s in found[at])) or not _is_lone_tap(
                    ability, group
                ):
                    found[at] = self._of(group, ability, arrivals)

    def _left_by_plays(self, abilities: list[ManaAbility]) -> frozenset[int]:
        """Where an earlier play may have put objects that these abilities can take from there."""
        uses = [
            c for a in abilities for flat in choices(a.cost) for c in flat if isinstance(c, Use)
        ]
        if not uses:
            return frozenset()
        zones = {zone for use in uses if not is_own(use) for zone in use.objects.zones}
        inventory, slots = self.inventory, []
        if Zone.GRAVEYARD in zones:
            slots += [(Zone.BATTLEFIELD, IN_GRAVEYARD), (Zone.HAND, IN_GRAVEYARD)]
        if Zone.HAND in zones:
            slots.append((Zone.BATTLEFIELD, IN_HAND))
        if any(map(_may_tap_in_its_cost, self.board.seen)):
            slots.append((Zone.BATTLEFIELD, TAPPED))
        return frozenset(
            group.place(slot)
            for zone, slot in slots
            for group in inventory.zone(YOU, zone)
            if slot == TAPPED or not group.members[0].entry.token
        )

    def _of(self, group: Group, ability: ManaAbility, arrivals: frozenset[int]) -> list[Source]:
        obj = group.members[0]
        try:
            if not mana_rules.can_activate(self.board, obj, ability):
                return []
            open_ended = any(map(_is_open_ended, ability.cost))
            if ability.only_beforehand or open_ended or self._only_gives_up(obj, ability):
                if (obj, ability) not in self.left_out:
                    self.left_out.append((obj, ability))
                return []
            key = self._usual(group, ability)
            if key and key in obj.traits.memo:
                return list(obj.traits.memo[key])
            found = [
                source
                for x in self._xs(obj, ability)
                for costs in choices(ability.cost)
                for source in self._ways(SourceAbility(group.number, ability, x), costs, arrivals)
            ]
        except Undecided as doubt:
            self.doubt = doubt
            return []
        if key:
            obj.traits.memo[key] = tuple(found)
        return found

    def _only_gives_up(self, obj: GameObject, ability: ManaAbility) -> bool:
        """It would add no mana, yet its card may be of use in the graveyard (CR 605.2)."""
        return _may_give_up_for_nothing(ability) and not mana_rules.yields(self.board, obj, ability)

    def _usual(self, group: Group, ability: ManaAbility) -> object:
        """A key for its sources, if they are the same on any board where it can be activated."""
        entry = group.members[0].entry
        if not (self._quiet and group.number < _CACHED_GROUPS and _is_self_contained(ability)):
            return None
        if any(isinstance(cost, PayMana) for cost in ability.cost) and (
            self.mana_kinds.labels
            or bool(self.board.statics(SpendAsThough))
            or bool(self.board.statics(PayWithLife))
        ):
            return None
        return _is_lone_tap(ability, group) and (ability, group.start, entry.token, entry.owner)

    def _xs(self, obj: GameObject, ability: ManaAbility) -> range:
        if not mana_rules.has_x(ability):
            return range(1)
        you = self.board.state.players[YOU]
        if any(isinstance(cost, RemoveCounters) and cost.among is None for cost in ability.cost):
            most = sum(count for _, count in obj.entry.counters)
        else:
            counters = [*you.counters, *(pair for e in you.battlefield for pair in e.counters)]
            most = max(len(you.battlefield) + len(you.mana_pool), len(you.hand), len(you.graveyard))
            most = max(most + 3, sum(count for _, count in counters))
            most = (
                max(most, you.life) if any(isinstance(c, PayLife) for c in ability.cost) else most
            )
        if most > MAX_X:
            self.doubt = Undecided("unread", obj.name, f"an X above {MAX_X} in a mana ability")
        return range(min(most, MAX_X) + 1)

    def _ways(
        self, what: SourceAbility, costs: Costs, arrivals: frozenset[int]
    ) -> Iterator[Source]:
        board, ability = self.board, what.ability
        group = self.inventory.groups[what.group]
        obj = group.members[0]
        attempt = mana_rules.activation(obj, what.x)
        context = Context(board, obj, attempt)
        costs = tuple(payable(cost, attempt) for cost in costs)
        demander = Demander(self.inventory, context, arrivals, hopeful=False)
        life = sum(value(cost.amount, context) for cost in costs if isinstance(cost, PayLife))
        mana = mana_rules.activation_mana(board, obj, replace(ability, cost=costs), what.x)
        payments = [
            (pips_of(rest.mana, self.mana_kinds.spendable(attempt, mana)), way.life + rest.life)
            for way in decisions(mana)
            for rest in paid_with_life(way.mana, life_for_symbols(board, YOU))
        ] if mana != ManaCost() else [((), 0)]  # fmt: skip
        for frame in frames(demander, group, costs, what):
            for framed, paid_with in by_payment(frame, ability, self.inventory):
                for made in mana_rules.yields(board, obj, ability, what.x, paid_with):
                    for pips, more_life in payments:
                        all_life = life + more_life
                        if not all_life or may_pay_life(board, attempt):
                            yield self._source(replace(framed, pips=pips, life=all_life), made, obj)
        self.doubt = self.doubt or demander.doubt

    def _source(self, frame: Source, made: Yield, obj: GameObject) -> Source:
        masks = [(self.mana_kinds.mask(mana), mana) for mana in made.mana]
        makers = tuple(
            (m, each.source.id) for m, each in masks if _is_from_other(each, obj) and each.source
        )
        demands = frame.demands
        if made.later:
            first = demands[0]
            hurt = tuple(replace(move, damage=move.damage + made.later) for move in first.moves)
            demands = (replace(first, moves=hurt), *demands[1:])
        return replace(
            frame,
            demands=demands,
            makes=tuple(Counter(mask for mask, _ in masks).items()),
            damage=made.damage - made.later,
            gain=mana_rules.life_from(self.board, frame.tag.ability),
            doubles=made.doubles_pool,
            tag=replace(frame.tag, makers=makers),
        )


def _may_tap_in_its_cost(obj: GameObject) -> bool:
    taps: bool | None = obj.traits.memo.get("taps as a cost")
    if taps is None:
        abilities = tuple(a for a in obj.traits.abilities if not isinstance(a, ManaAbility))
        taps = obj.traits.memo["taps as a cost"] = any(
            isinstance(term, TapSymbol | Waterbend)
            or (isinstance(term, Use) and term.verb is Verb.TAP)
            or (isinstance(term, Keyword) and term.name in ("convoke", "improvise"))
            for term in walk(abilities)
        )
    return taps


def bears_on_mana_abilities(board: Board) -> bool:
    """Whether a ban, a tax or a discount here could apply to one."""
    kinds = [ban.plays for _, ban in board.statics(Prohibition)]
    kinds += [modifier.plays for _, modifier in board.statics(CostModifier) if modifier.plays]
    return any(["activate" in plays.actions and plays.mana_abilities != "not" for plays in kinds])


def _only_taps(source: Source) -> bool:
    demands = source.demands
    return len(demands) == 1 and source.home != GONE and demands[0].moves[0].to == source.home + 1


def _has_mana_in(objects: list[GameObject], zone: Zone) -> bool:
    for obj in objects:
        for ability in obj.traits.by_kind.get(ManaAbility, ()):
            if zone in ability.zones:
                return True
    return False


@lru_cache(maxsize=4096)
def _is_plain(ability: ManaAbility) -> bool:
    """Nothing in the position but its own object bears on it."""
    free = all(
        is_own(c) or (isinstance(c, PayLife) and type(c.amount) is int) for c in ability.cost
    )
    return (
        free
        and footprint(ability).is_fixed
        and not (ability.restriction or ability.only_beforehand or ability.life_gain)
    )


@lru_cache(maxsize=4096)
def _is_self_contained(ability: ManaAbility) -> bool:
    """Its condition aside, nothing in it reads the position."""
    reads = any(isinstance(term, Quantity) for term in walk((ability.cost, ability.adds)))
    plain = all(isinstance(production, Adds) for production in ability.adds)
    return plain and not (
        reads
        or ability.restriction
        or ability.limit
        or ability.life_gain
        or mana_rules.has_x(ability)
    )


@lru_cache(maxsize=4096)
def _zones_counted(ability: ManaAbility) -> frozenset[Zone]:
    """Where it counts other cards: "counters on this creature" would find it in any zone."""
    shown = tuple(c for c in ability.cost if isinstance(c, Use) and c.verb is Verb.REVEAL)
    zones = frozenset(
        zone
        for term in walk((ability.adds, ability.condition, shown))
        if isinstance(term, Objects) and term.filter not in (THIS, HOST)
        for zone in term.zones
    )
    return zones if Zone.HAND in zones or Zone.GRAVEYARD in zones else frozenset()


@lru_cache(maxsize=4096)
def _may_give_up_for_nothing(ability: ManaAbility) -> bool:
    uses = [cost for cost in ability.cost if isinstance(cost, Use)]
    varies = not (footprint(ability).is_steady or mana_rules.has_x(ability))
    own = bool(uses) and all(is_own(use) and use.verb is Verb.SACRIFICE for use in uses)
    return own and varies and not mana_rules.reads_payment(ability)


def _is_lone_tap(ability: ManaAbility, group: Group) -> bool:
    """It taps an untapped source and involves nothing else, so no other ability can help it."""
    return not group.start & SLOT and _taps_alone(ability)


@lru_cache(maxsize=4096)
def _taps_alone(ability: ManaAbility) -> bool:
    alone = all(is_own(cost) or isinstance(cost, PayLife | PayMana) for cost in ability.cost)
    return alone and mana_rules.taps(ability)


def _is_open_ended(cost: Cost) -> bool:
    """It takes no fixed number of objects."""
    return isinstance(cost, Use) and (cost.count == "all" or isinstance(cost.count, Total))


def _is_from_other(mana: Mana, obj: GameObject) -> bool:
    return mana.source is not None and mana.source.id != obj.id


def _arrivals(sources: list[Source]) -> frozenset[int]:
    places = [move.to for source in sources for d in source.demands for move in d.moves]
    return frozenset([place for place in places if place != GONE and place & SLOT <= IN_GRAVEYARD])


def merged(sources: list[Source]) -> list[Source]:
    """Of those that cost the same and make one mana, one that makes any of their kinds."""
    found: dict[object, Source] = {}
    for source in sources:
        key: object = source
        if source.home != GONE and len(source.demands) == 1 and size(source.makes) == 1:
            costs = source.pips, source.life, source.damage, source.gain, source.tag.makers
            key = source.demands[0].moves, costs
        twin = found.setdefault(key, source)
        if twin is not source:
            (mask, _), (more, _) = twin.makes[0], source.makes[0]
            tag = replace(twin.tag, others=(*twin.tag.others, (more & ~mask, source.tag.ability)))
            found[key] = replace(twin, makes=((mask | more, 1),), tag=tag)
    return list(found.values())
