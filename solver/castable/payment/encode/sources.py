"""Your mana abilities, as the sources of a payment problem."""

from collections.abc import Iterator

from castable.board import mana as mana_rules
from castable.board.context import Context, Undecided
from castable.board.evaluate import value
from castable.board.objects import GameObject
from castable.board.pain import life_change, of_tapping
from castable.board.pool import Mana, Yield
from castable.board.spending import life_for_symbols
from castable.casting.symbols import decisions, paid_with_life
from castable.casting.total_cost import choices, may_pay_life, payable
from castable.payment.encode.demands import Demander
from castable.payment.encode.frames import by_payment, frames
from castable.payment.encode.influence import influence_on
from castable.payment.encode.inventory import Group, Inventory
from castable.payment.encode.life import at_their_best, for_the_referee
from castable.payment.encode.mana_kinds import ManaKinds, pips_of
from castable.payment.problem import (
    GONE,
    IN_GRAVEYARD,
    IN_HAND,
    SLOT,
    TAPPED,
    Source,
    SourceAbility,
    Until,
    growth_between,
    size,
)
from castable.structs import replace
from castable_models.caching import cached
from castable_models.mana import MANA_TYPES, ManaCost
from castable_models.oracle.worth import read_drawbacks
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Keyword
from castable_models.vocabulary.casting import CostModifier
from castable_models.vocabulary.costs import (
    Costs,
    PayLife,
    TapSymbol,
    UntapSymbol,
    Use,
    Verb,
    Waterbend,
    is_own,
)
from castable_models.vocabulary.footprint import (
    CHANGEABLE,
    COUNTERS,
    LIFE,
    POOL,
    THEIR_LIFE,
    footprint,
)
from castable_models.vocabulary.life import ChangesLife
from castable_models.vocabulary.mana_abilities import ManaAbility, TapTrigger
from castable_models.vocabulary.terms import Zone, walk

_CACHED_MANA = 8
_TAP_ALONE = (TapSymbol(),)
_ZONES = (Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND)


class Sources:
    def __init__(self, inventory: Inventory, mana_kinds: ManaKinds) -> None:
        self.inventory, self.mana_kinds, self.board = inventory, mana_kinds, inventory.board
        self.doubt: Undecided | None = None
        """Why there may be more sources than these."""
        self.in_doubt: list[tuple[GameObject, ManaAbility]] = []
        """The abilities that they would come from."""
        self._usual = not (influence_on(self.board).meddles or mana_kinds.by_source)
        """Whether an ability that reads nothing does here what it does on any board."""
        found = self._gather()
        if self.board.statics(ChangesLife):
            found = self._at_their_best(found)
        self.all = tuple(found)
        self.arrivals = _arrivals(self.all)
        """The places that any source can move objects to."""

    def _at_their_best(self, sources: list[Source]) -> list[Source]:
        sources, doubt = at_their_best(sources, self.inventory)
        self.doubt = self.doubt or doubt
        return sources

    def _gather(self) -> list[Source]:
        found: list[Source] = []
        involved: list[tuple[Group, ManaAbility]] = []
        for zone in _ZONES:
            if zone is not Zone.BATTLEFIELD and not _has_mana_in(self.board.zone(YOU, zone), zone):
                continue
            for group in self.inventory.zone(YOU, zone):
                if ManaAbility in group.members[0].traits.by_kind:
                    fixed, others = self._fixed(group)
                    found += fixed
                    if others:
                        involved += [(group, ability) for ability in others]
        for obj in mana_rules.shared_sources(self.board):
            involved += [(self.inventory.group_of(obj), a) for a in obj.traits.of(ManaAbility)]
        if all([_is_spent(group, ability) for group, ability in involved]):
            return found  # None of those found untaps anything.
        return found + self._involved(involved, found)

    def _fixed(self, group: Group) -> tuple[list[Source], list[ManaAbility]]:
        """The sources that are the same in every usual position, and the other abilities."""
        obj = group.members[0]
        entry = obj.entry
        if not self._usual or entry.id in self.mana_kinds.marked:
            return [], list(dict.fromkeys(obj.traits.of(ManaAbility)))
        key = Sources, group.start, entry.summoning_sick, entry.token, entry.owner, entry.counters
        known: tuple[list[Source], list[ManaAbility]] | None = obj.traits.memo.get(key)
        if known is None:
            here = [a for a in dict.fromkeys(obj.traits.of(ManaAbility)) if obj.zone in a.zones]
            fixed = [
                ability
                for ability in here
                if footprint(ability).is_fixed and not footprint(ability.cost).changes & POOL
                if _only_its_untapped_source(ability, group) and not ability.restriction
                if not ability.only_beforehand
            ]
            doubts = len(self.in_doubt)
            sources = [s for ability in fixed for s in self._of(group, ability, frozenset())]
            known = merged(sources), [ability for ability in here if ability not in fixed]
            if group.is_early and not entry.counters and len(self.in_doubt) == doubts:
                obj.traits.memo[key] = known
        return known

    def _involved(
        self, involved: list[tuple[Group, ManaAbility]], fixed: list[Source]
    ) -> list[Source]:
        """A cost must see every kind of mana and every place that objects reach, so go round."""
        arrivals = _arrivals(fixed) | self._left_by_plays([ability for _, ability in involved])
        found = [self._of(group, ability, arrivals) for group, ability in involved]
        for group, _ in involved if self.mana_kinds.by_source else ():
            # It may make mana only after a side effect, and a cost must be able to take that.
            self.mana_kinds.mask(Mana(MANA_TYPES, group.members[0]))
        labels = 0
        while True:
            reached = arrivals | _arrivals([source for sources in found for source in sources])
            relabelled = labels != len(self.mana_kinds.labels)
            if reached == arrivals and not relabelled:
                return merged([source for sources in found for source in sources])
            arrivals, labels = reached, len(self.mana_kinds.labels)
            for at, (group, ability) in enumerate(involved):
                repriced = relabelled and any([source.pips for source in found[at]])
                if repriced or not _only_its_untapped_source(ability, group):
                    found[at] = self._of(group, ability, arrivals)

    def _left_by_plays(self, abilities: list[ManaAbility]) -> frozenset[int]:
        """Where an earlier play may have put objects that these abilities can take from there."""
        uses = [use for ability in abilities for use in _uses_in(ability.cost)]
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
        if obj.entry.tapped and group.start - 1 not in arrivals and mana_rules.taps(ability):
            return []
        doubts = len(self.in_doubt)
        try:
            if not mana_rules.can_activate(self.board, obj, ability):
                return []
            key = self._key(group, ability)
            if key and key in obj.traits.memo:
                return list(obj.traits.memo[key])
            what = SourceAbility(group.number, ability)
            found = self._with_x(what, arrivals)
            if mana_rules.has_x(ability):
                found += self._with_x(replace(what, x=1), arrivals) + self._growing(what, arrivals)
        except Undecided as doubt:
            self._note(doubt, obj, ability)
            return []
        if key and len(self.in_doubt) == doubts:
            obj.traits.memo[key] = tuple(found)
        return found

    def _note(self, doubt: Undecided, obj: GameObject, ability: ManaAbility) -> None:
        self.doubt = doubt
        self.in_doubt.append((obj, ability))

    def _key(self, group: Group, ability: ManaAbility) -> object:
        """A key for its sources, if they are the same on any board where it makes the same mana."""
        obj, kinds = group.members[0], self.mana_kinds
        entry = obj.entry
        if kinds.by_source or not group.is_early or entry.id in kinds.marked:
            return None
        if not self._usual and (ability.cost != _TAP_ALONE or self._is_taxed(obj)):
            return None
        if not footprint(ability.cost).is_fixed or ability.restriction:
            return None
        if ability.limit or entry.counters or mana_rules.has_x(ability):
            return None
        if kinds.labels and footprint(ability.cost).changes & POOL:
            return None
        if not _only_its_untapped_source(ability, group) or mana_rules.reads_payment(ability):
            return None
        key = ability, group.start, entry.token, entry.owner
        if self._usual and footprint(ability.adds).is_fixed:
            return key
        outcomes = mana_rules.yields(self.board, obj, ability)
        if not self._usual and not all([_is_own_mana(each, obj) for each in outcomes]):
            return None
        made = [tuple([(mana.types, count) for mana, count in each.lots]) for each in outcomes]
        is_small = all([each.amount <= _CACHED_MANA for each in outcomes])
        return (key, tuple(made), self._usual) if is_small else None

    def _is_taxed(self, obj: GameObject) -> bool:
        """Whether another object may make tapping it for mana cost mana or life."""
        return bool(self.board.statics(CostModifier) or of_tapping(self.board, obj))

    def _growing(self, what: SourceAbility, arrivals: frozenset[int]) -> list[Source]:
        """The sources for an X of 2, each with what a higher X adds to it."""
        twos, threes, fours = [self._with_x(replace(what, x=x), arrivals) for x in (2, 3, 4)]
        growths = list(map(growth_between, twos, threes))
        if (
            len(twos) != len(fours)
            or not all(growths)
            or growths != list(map(growth_between, threes, fours))
        ):
            obj = self.inventory.groups[what.group].members[0]
            doubt = Undecided("unread", obj.name, "mana that does not grow evenly with its X")
            self._note(doubt, obj, what.ability)
            return twos + threes + fours
        return [replace(two, growth=growth) for two, growth in zip(twos, growths, strict=True)]

    def _with_x(self, what: SourceAbility, arrivals: frozenset[int]) -> list[Source]:
        costs = choices(what.ability.cost)
        return [source for each in costs for source in self._ways(what, each, arrivals)]

    def _ways(
        self, what: SourceAbility, costs: Costs, arrivals: frozenset[int]
    ) -> Iterator[Source]:
        board, ability = self.board, what.ability
        group = self.inventory.groups[what.group]
        obj = group.members[0]
        attempt = mana_rules.activation(obj, what.x, ability)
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
        effects = tuple([c for c in costs if not isinstance(c, Use | TapSymbol | UntapSymbol)])
        changes = POOL | footprint(effects).changes | (COUNTERS if ability.marks else 0)
        reads = footprint(ability).reads & CHANGEABLE
        if obj.entry.counters and UntapSymbol() in costs and self.inventory.counters(group, "stun"):
            reads, changes = reads | COUNTERS, changes | COUNTERS  # They must go before it untaps.
        for frame in frames(demander, group, costs, what):
            if (
                any([d.until not in (Until.COUNT, Until.EMPTY) for d in frame.demands])
                and frame.home == GONE
            ):
                doubt = Undecided("unread", obj.name, "paying a total more than once")
                self._note(doubt, obj, ability)
            frame = replace(frame, reads=reads, changes=changes)
            for framed, paid_with in by_payment(frame, ability, self.inventory):
                outcomes = mana_rules.yields(board, obj, ability, what.x, paid_with)
                for made in outcomes or [Yield(())] * _is_of_use_without_mana(obj, costs):
                    for pips, more in payments:
                        if not life + more or may_pay_life(board, attempt):
                            yield self._source(replace(framed, pips=pips, life=life + more), made)
        if demander.doubt:
            self._note(self.doubt or demander.doubt, obj, ability)

    def _source(self, frame: Source, made: Yield) -> Source:
        ability, obj = frame.origin.ability, self.inventory.groups[frame.origin.group].members[0]
        makes: dict[int, int] = {}
        makers = []
        for mana, count in made.lots:
            mask = self.mana_kinds.mask(mana, ability if mana.source is obj else None)
            makes[mask] = makes.get(mask, 0) + count
            if mana.source is not None and mana.source.id != obj.id:
                makers.append((mask, mana.source.id, count))
        demands = frame.demands
        now, later = (
            life_change(self.board, made.pains, False),
            life_change(self.board, made.pains, True),
        )
        if later.loss:
            first = demands[0]
            hurt = tuple(replace(move, damage=move.damage + later.loss) for move in first.moves)
            demands = (replace(first, moves=hurt), *demands[1:])
        changes = frame.changes | (THEIR_LIFE if ability.opponents_gain else 0)
        source = replace(
            frame,
            demands=demands,
            makes=tuple(makes.items()),
            damage=now.loss,
            gain=now.gain,
            doubles=made.doubles_pool,
            origin=replace(frame.origin, makers=tuple(makers)),
            reads=frame.reads & ~POOL if made.doubles_pool else frame.reads,
            changes=changes | (LIFE if made.pains or frame.life else 0),
        )
        is_plain = now.is_plain and later.is_plain
        if is_plain and self.board.statics(TapTrigger):
            is_plain = life_change(self.board, of_tapping(self.board, obj), True).is_plain
        return source if is_plain else for_the_referee(source)


@cached(4096)
def _uses_in(costs: Costs) -> tuple[Use, ...]:
    return tuple([cost for cost in walk(costs) if isinstance(cost, Use)])


def _may_tap_in_its_cost(obj: GameObject) -> bool:
    taps: bool | None = obj.traits.memo.get(_may_tap_in_its_cost)
    if taps is None:
        abilities = tuple(a for a in obj.traits.abilities if not isinstance(a, ManaAbility))
        taps = obj.traits.memo[_may_tap_in_its_cost] = any(
            isinstance(term, TapSymbol | Waterbend)
            or (isinstance(term, Use) and term.verb is Verb.TAP)
            or (isinstance(term, Keyword) and term.name in ("convoke", "improvise"))
            for term in walk(abilities)
        )
    return taps


def _is_spent(group: Group, ability: ManaAbility) -> bool:
    return group.members[0].entry.tapped and mana_rules.taps(ability)


def _is_own_mana(made: Yield, obj: GameObject) -> bool:
    """Whether the object makes all of it, with no restriction, and nothing else happens."""
    if made.pains or made.doubles_pool:
        return False
    return all([mana.source is obj and not mana.restriction for mana, _ in made.lots])


def _has_mana_in(objects: list[GameObject], zone: Zone) -> bool:
    for obj in objects:
        for ability in obj.traits.by_kind.get(ManaAbility, ()):
            if zone in ability.zones:
                return True
    return False


def _only_its_untapped_source(ability: ManaAbility, group: Group) -> bool:
    """Whether it taps an untapped source and takes nothing else, so that no other can help it."""
    known = footprint(ability.cost)
    alone = not (group.start & SLOT or known.takes_others or known.changes & COUNTERS)
    return alone and mana_rules.taps(ability)


def _is_of_use_without_mana(source: GameObject, costs: Costs) -> bool:
    """CR 605.2: a play may need the card that it sacrifices, or a tapped creature to target."""
    if "creature" in source.traits.types:
        return True
    return any([isinstance(cost, Use) and cost.verb is Verb.SACRIFICE for cost in costs])


def _arrivals(sources: list[Source] | tuple[Source, ...]) -> frozenset[int]:
    places = [move.to for source in sources for d in source.demands for move in d.moves]
    return frozenset([place for place in places if place != GONE and place & SLOT <= IN_GRAVEYARD])


@cached(4096)
def _drawbacks(ability: ManaAbility) -> object:
    """What tells two abilities apart that cost and make the same."""
    return read_drawbacks(ability), ability.limit, ability.marks


def merged(sources: list[Source]) -> list[Source]:
    """Of those that cost the same and make one mana, one that makes any of their kinds."""
    found: dict[object, Source] = {}
    for source in sources:
        key: object = source
        ability = source.origin.ability
        if source.home != GONE and len(source.demands) == 1 and size(source.makes) == 1:
            costs = source.pips, source.life, source.damage, source.gain, source.origin.makers
            effects = source.reads, source.changes, source.origin.x, ability.only_beforehand
            key = source.demands[0].moves, costs, effects, _drawbacks(ability)
        twin = found.setdefault(key, source)
        if twin is not source:
            (mask, _), (more, _) = twin.makes[0], source.makes[0]
            origin = replace(twin.origin, others=(*twin.origin.others, (more & ~mask, ability)))
            found[key] = replace(twin, makes=((mask | more, 1),), origin=origin)
    return list(found.values())
