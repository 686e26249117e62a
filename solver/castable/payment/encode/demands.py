"""Costs other than mana and life, as demands on the inventory."""

from itertools import product

import msgspec
from msgspec.structs import replace

from castable.board.context import Context, Undecided
from castable.board.evaluate import covers, holds, matches, value
from castable.board.graveyard import has_use
from castable.board.mana import tap_damage
from castable.board.objects import GameObject
from castable.payment.encode.inventory import Group, Inventory
from castable.payment.problem import (
    GENERIC_AID,
    GONE,
    IN_GRAVEYARD,
    IN_HAND,
    SLOT,
    SLOT_BITS,
    TAPPED,
    UNTAPPED,
    WATERBEND_AID,
    Demand,
    Move,
    Until,
)
from castable.referee.debts import reached
from castable_models.mana import COLORS
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.casting import CostProhibition
from castable_models.vocabulary.continuous import ExileInstead
from castable_models.vocabulary.costs import (
    Cost,
    Costs,
    FromLibrary,
    PayPlayerCounters,
    PutCounters,
    RemoveCounters,
    TapSymbol,
    Total,
    UntapSymbol,
    Use,
    Verb,
    is_own,
    verb_of,
)
from castable_models.vocabulary.terms import (
    THIS,
    YOURS,
    AllOf,
    Filter,
    HasType,
    Is,
    Objects,
    Topmost,
    WithId,
    Zone,
)
from castable_models.vocabulary.type_words import CARD_TYPES

_ORDER = (
    *("", "choose", "reveal", "player_counters", "put_counters", "remove_counters", "untap"),
    *("tap", "convoke", "improvise", "waterbend", "return", "sacrifice", "discard"),
    *("to_graveyard", "mill", "exile_top", "to_library", "exile", "delve"),
)
"""Costs may be paid in any order (CR 601.2h). In this one, each can use what earlier ones leave."""
_TO_GRAVEYARD = (Verb.SACRIFICE, Verb.DISCARD, Verb.TO_GRAVEYARD)
_TYPE_BITS = {word: 1 << index for index, word in enumerate(sorted(CARD_TYPES))}
_AIDS = {
    "convoke": (Verb.TAP, Objects(AllOf((HasType("creature"), YOURS)))),  # CR 702.51a
    "improvise": (Verb.TAP, Objects(AllOf((HasType("artifact"), YOURS)))),  # CR 702.126a
    "waterbend": (Verb.TAP, Objects(YOURS)),
    "delve": (Verb.EXILE, Objects(AllOf((Is("card"), YOURS)), (Zone.GRAVEYARD,))),  # CR 702.66a
}
_CREATURE_WEAR, _GRAVEYARD_WEAR, _COUNTER_WEAR, _DEATH_WEAR = 1, 2, 3, 4


class Purpose(msgspec.Struct, frozen=True):
    """What a demand stands for, so that its moves can be written as steps."""

    verbs: tuple[str, ...]
    cost: Cost | None = None
    own: bool = False
    """It takes the ability's own source."""
    only: Id | None = None
    """The one member of its group that it can take."""


def _is_from_top(test: Filter) -> bool:
    parts = test.parts if isinstance(test, AllOf) else (test,)
    return any(isinstance(part, Topmost) for part in parts)


def comes_last(cost: Cost | None) -> bool:
    """CR 601.2h: it involves chance or the library."""
    return isinstance(cost, FromLibrary) or (isinstance(cost, Use) and cost.at_random)


def _takes_all(part: Cost | str) -> bool:
    return isinstance(part, Use) and part.count == "all"


def _turn(part: Cost | str) -> tuple[bool, int, bool, bool]:
    if isinstance(part, str):
        return False, _ORDER.index(part), False, False
    turn = _ORDER.index(verb_of(part))
    if isinstance(part, Use) and Zone.GRAVEYARD not in part.objects.zones:
        # It gains nothing by waiting, and "discard your hand" would leave it nothing.
        turn = min(
            turn, _ORDER.index("discard" if Zone.HAND in part.objects.zones else "sacrifice")
        )
    return comes_last(part), turn, _takes_all(part), not is_own(part)


class Demander:
    """Turns the costs of one play, or of one mana ability, into demands."""

    def __init__(
        self, inventory: Inventory, context: Context, arrivals: frozenset[int], hopeful: bool
    ) -> None:
        """With `hopeful`, an object that hidden facts might make fit is taken to fit."""
        self.inventory, self.context, self.board = inventory, context, context.board
        self.arrivals, self.hopeful = arrivals, hopeful
        self.doubt: Undecided | None = None
        self.shown: dict[int, GameObject] = {}
        """For each place among the latest moves, an object as it is there."""

    def all(self, costs: Costs, aids: tuple[str, ...] = ()) -> list[tuple[Demand, ...]]:
        """Each way to state these costs; several only where counters must come from one object."""
        parts: list[Cost | str] = [cost for cost in costs if verb_of(cost)]
        parts += aids
        parts.sort(key=_turn)
        arrivals = self.arrivals
        found = self._in_order(parts)
        returns = [part for part in parts if isinstance(part, Use) and part.verb is Verb.RETURN]
        if returns and any(map(_takes_all, parts)):  # What is returned last is not discarded.
            self.arrivals = arrivals
            rest = [part for part in parts if part not in returns]
            found += self._in_order(sorted([*rest, *returns], key=lambda part: _turn(part)[0]))
        return found

    def _in_order(self, parts: list[Cost | str]) -> list[tuple[Demand, ...]]:
        ways = []
        for part in parts:
            ways.append([(self._aid(part),)] if isinstance(part, str) else self.ways(part))
            places = {move.to for way in ways[-1] for demand in way for move in demand.moves}
            self.arrivals |= {p for p in places if p != GONE and p & SLOT <= IN_GRAVEYARD}
        return [sum(way, ()) for way in product(*ways)]

    def ways(self, cost: Cost) -> list[tuple[Demand, ...]]:
        purpose = Purpose((verb_of(cost),), cost, is_own(cost))
        match cost:
            case TapSymbol() | UntapSymbol():
                return [(Demand(self.own_moves(Verb(verb_of(cost))), tag=purpose),)]
            case Use() if _is_from_top(cost.objects.filter):
                return [self._from_top(cost, purpose)]
            case Use():
                demand = self._use(cost, purpose)
                return [(demand,) if demand.count > 0 or demand.until is Until.EMPTY else ()]
            case RemoveCounters():
                return self._remove_counters(cost, purpose)
            case PutCounters():
                if cost.on is None:
                    return [(self._presence(self._own_group(), purpose),)]
                return [(self._put_counters(cost, Objects(cost.on), purpose),)]
            case PayPlayerCounters():
                places = self.inventory.player_counters(cost.kind)
                return [self._tally(places, value(cost.amount, self.context), purpose)]
            case FromLibrary():
                size = self.board.state.players[YOU].library_size
                enough = size is None or size >= value(cost.amount, self.context)  # CR 701.17b
                return [(Demand((), 0 if enough else 1, tag=purpose),)]
        raise AssertionError(cost)

    def _own_group(self) -> Group:
        source = self.context.source
        return self.inventory.group_of(self.board.by_id(source.id) or source)

    def own_moves(self, verb: Verb) -> tuple[Move, ...]:
        group = self._own_group()
        places = [p for p in group.present() if p == group.start or p in self.arrivals]
        return self._moves_of(verb, [(place, group.members[0]) for place in places])

    def moves(self, verb: Verb, objects: Objects) -> tuple[Move, ...]:
        return self._moves_of(verb, self._fitting(objects))

    def _fitting(self, objects: Objects) -> list[tuple[int, GameObject]]:
        if isinstance(objects.filter, WithId):
            pinned = self.board.by_id(objects.filter.id)
            if pinned is None or pinned.zone not in objects.zones:
                return []
            group = self.inventory.group_of(pinned)
            return [(p, pinned) for p in group.present() if p == group.start or p in self.arrivals]
        return [
            (place, obj)
            for zone in objects.zones
            for place, obj in self.inventory.forms(zone, self.arrivals, self.context.source)
            if self.fits(objects.filter, obj)
        ]

    def fits(self, test: Filter, obj: GameObject) -> bool:
        try:
            return matches(test, obj, self.context)
        except Undecided as doubt:
            self.doubt = doubt
            return self.hopeful

    def _moves_of(self, verb: Verb, found: list[tuple[int, GameObject]]) -> tuple[Move, ...]:
        self.shown = {}
        moves = []
        for place, obj in found:
            move = self.move(verb, place, obj)
            if move is not None:
                moves.append(move)
                self.shown[place] = obj
        return tuple(moves)

    def move(self, verb: Verb, place: int, obj: GameObject) -> Move | None:
        base, slot = place & ~SLOT, place & SLOT
        if verb is Verb.TAP:  # CR 701.26a
            if slot != UNTAPPED:
                return None
            wear = _CREATURE_WEAR if "creature" in obj.traits.types else 0
            return Move(place, base | TAPPED, damage=tap_damage(self.board, obj), wear=wear)
        if verb is Verb.UNTAP:
            return Move(place, base | UNTAPPED) if slot == TAPPED else None
        if verb is Verb.REVEAL or verb is Verb.CHOOSE:
            return Move(place, place)
        if verb is Verb.SACRIFICE and not self._may_sacrifice(obj):
            return None
        # CR 111.7: a token is no card, wherever it goes.
        stays_ours = not obj.entry.token and obj.entry.owner == YOU
        to = GONE
        if stays_ours and verb is Verb.RETURN and slot < IN_HAND:
            to = base | IN_HAND
        elif stays_ours and verb in _TO_GRAVEYARD and not self._is_exiled_instead(obj):
            to = base | IN_GRAVEYARD
        if obj.zone is Zone.GRAVEYARD:
            return Move(place, to, useful=int(has_use(self.board, obj)), wear=_GRAVEYARD_WEAR)
        first_loss = place == self.inventory.groups[place >> SLOT_BITS].start or slot <= TAPPED
        held = obj.zone is Zone.BATTLEFIELD or obj.zone is Zone.HAND
        return Move(place, to, given_up=int(first_loss and held), wear=int(not obj.entry.token))

    def _may_sacrifice(self, obj: GameObject) -> bool:
        """CR 701.21a, and effects that forbid it as a cost."""
        attempt = self.context.attempt
        for source, ban in self.board.statics(CostProhibition):
            context = Context(self.board, source, attempt)
            if (
                ban.sacrifice is not None
                and attempt is not None
                and covers(ban.plays, attempt, context)
                and holds(ban.condition, context)
                and matches(ban.sacrifice, obj, context)
            ):
                return False
        return obj.controller == YOU

    def _is_exiled_instead(self, obj: GameObject) -> bool:
        """Whether it never reaches the graveyard (CR 614.1a, 122.1h)."""
        if obj.zone is Zone.BATTLEFIELD and "finality" in dict(obj.entry.counters):
            return True
        for source, effect in self.board.statics(ExileInstead):
            context = Context(self.board, source)
            try:
                if (
                    (effect.from_zones is None or obj.zone in effect.from_zones)
                    and holds(effect.condition, context)
                    and matches(effect.filter, obj, context)
                ):
                    return True
            except Undecided as doubt:
                self.doubt = doubt
                if not self.hopeful:
                    return True
        return False

    def _use(self, cost: Use, purpose: Purpose) -> Demand:
        if purpose.own:
            own, test = self._own_group().members[0], cost.objects.filter
            fits = own.zone in cost.objects.zones
            fits = fits and (test == THIS or self.fits(test, self.context.source))
            moves = self.own_moves(cost.verb) if fits else ()
        else:
            moves = self.moves(cost.verb, cost.objects)
        if cost.at_random:
            # Whichever card it turns out to be, no later cost can count on it.
            moves = tuple(replace(move, to=GONE) for move in moves)
        if cost.count == "all":
            return Demand(moves, 0, Until.EMPTY, purpose)
        if not isinstance(cost.count, Total):
            return Demand(moves, value(cost.count, self.context), tag=purpose)
        total = cost.count
        weighed = tuple(
            replace(move, weight=self._weight(total, self.shown[move.place])) for move in moves
        )
        until = Until.TYPES if total.of == "card_types" else Until.WEIGHT
        return Demand(weighed, value(total.at_least, self.context), until, purpose)

    def _from_top(self, cost: Use, purpose: Purpose) -> tuple[Demand, ...]:
        """The top cards of a graveyard are the very ones, and no copy further down."""
        count = self._use(cost, purpose).count
        if any(place & SLOT == IN_GRAVEYARD for place in self.arrivals):
            source = self.context.source.name
            self.doubt = Undecided("unread", source, "which card is then on top of the graveyard")
            return () if self.hopeful else (Demand((), count, tag=purpose),)
        pile = self.board.objects(Zone.GRAVEYARD)
        cards = [obj for obj in pile if self.fits(cost.objects.filter, obj)][:count]
        demands = []
        for card in cards:
            moves = self._moves_of(cost.verb, [(self.inventory.group_of(card).start, card)])
            demands.append(Demand(moves, tag=replace(purpose, only=card.id)))
        return tuple(demands) if len(cards) == count else (Demand((), count, tag=purpose),)

    def _weight(self, total: Total, obj: GameObject) -> int:
        try:
            if total.of == "card_types" and not obj.traits.hidden:
                return sum(_TYPE_BITS.get(word, 0) for word in obj.traits.types)
            return max(0, reached(total, (obj,)))
        except Undecided as doubt:
            self.doubt = doubt
            return (1 << len(_TYPE_BITS)) - 1 if self.hopeful else 0

    def _presence(self, group: Group, purpose: Purpose | None = None) -> Demand:
        places = [p for p in group.present() if p == group.start or p in self.arrivals]
        return Demand(tuple(Move(p, p, steps=0) for p in places), tag=purpose or Purpose(()))

    def _put_counters(self, cost: PutCounters, on: Objects, purpose: Purpose) -> Demand:
        shrinks = value(cost.amount, self.context) if cost.kind == "-1/-1" else 0
        moves = []
        for move in self.moves(Verb.CHOOSE, on):
            dies = shrinks >= (self.shown[move.place].traits.toughness or shrinks + 1)
            moves.append(Move(move.place, move.to, wear=_DEATH_WEAR * dies, steps=0))
        return Demand(tuple(moves), tag=purpose)

    def _tally(self, places: list[int], amount: int, purpose: Purpose) -> tuple[Demand, ...]:
        moves = tuple(Move(place, GONE, wear=_COUNTER_WEAR, steps=0) for place in places)
        return (Demand(moves, amount, tag=purpose),) if amount > 0 else ()

    def _remove_counters(self, cost: RemoveCounters, purpose: Purpose) -> list[tuple[Demand, ...]]:
        inventory = self.inventory
        if cost.among is None:
            groups = [self._own_group()]
        else:
            starts = [place >> SLOT_BITS for place, _ in self._fitting(Objects(cost.among))]
            groups = [inventory.groups[number] for number in dict.fromkeys(starts)]
            groups = [group for group in groups if inventory.counters(group, cost.kind)]

        def from_these(places: list[int]) -> tuple[Demand, ...]:
            if cost.amount == "all":
                return self._tally(places, sum(inventory.stock[p] for p in places), purpose)
            return self._tally(places, value(cost.amount, self.context), purpose)

        if groups and (cost.from_one or len(groups) == 1):
            return [
                (self._presence(group), *from_these(inventory.counters(group, cost.kind)))
                for group in groups
            ]
        return [from_these([p for group in groups for p in inventory.counters(group, cost.kind)])]

    def _aid(self, keyword: str) -> Demand:
        verb, objects = _AIDS[keyword]
        moves = []
        for move in self.moves(verb, objects):
            traits = self.shown[move.place].traits
            pays = GENERIC_AID
            if keyword == "convoke":
                pays += sum(1 << COLORS.index(color) for color in traits.colors)
            elif keyword == "waterbend":
                pays = 0 if traits.types.isdisjoint(("artifact", "creature")) else WATERBEND_AID
            if pays:
                moves.append(replace(move, weight=pays))
        return Demand(tuple(moves), 0, Until.AID, Purpose((keyword,)))
