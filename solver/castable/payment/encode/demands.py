"""Costs other than mana and life, as demands on the inventory."""

from castable.board.context import Context, Undecided
from castable.board.evaluate import covers, holds, matches, value
from castable.board.graveyard import has_use
from castable.board.objects import GameObject
from castable.board.pain import life_change, of_tapping
from castable.budget import spend
from castable.game.replacements import destination
from castable.payment.encode.influence import rules_if_tapped, rules_of
from castable.payment.encode.inventory import Group, Inventory
from castable.payment.problem import (
    FOR_GENERIC,
    FOR_WATERBEND,
    GONE,
    IN_GRAVEYARD,
    IN_HAND,
    SLOT,
    SLOT_BITS,
    TAPPED,
    UNTAPPED,
    Demand,
    Move,
    Purpose,
    Until,
)
from castable.referee.debts import reached, ties_of
from castable.structs import replace
from castable_models.mana import COLORS
from castable_models.position.state import YOU
from castable_models.vocabulary.casting import CostProhibition
from castable_models.vocabulary.costs import (
    Cost,
    Costs,
    FromLibrary,
    PayPlayerCounters,
    PutCounters,
    RemoveCounters,
    TapSymbol,
    Tie,
    Total,
    UntapSymbol,
    Use,
    Verb,
    is_own,
    verb_of,
)
from castable_models.vocabulary.footprint import (
    EXILE,
    GRAVEYARD,
    HAND,
    LIFE,
    MANA_VALUE,
    TARGETS,
    X_VALUE,
    changes_of,
    footprint,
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
_SUBSTITUTES = {
    "convoke": (Verb.TAP, Objects(AllOf((HasType("creature"), YOURS)))),  # CR 702.51a
    "improvise": (Verb.TAP, Objects(AllOf((HasType("artifact"), YOURS)))),  # CR 702.126a
    "waterbend": (Verb.TAP, Objects(YOURS)),
    "delve": (Verb.EXILE, Objects(AllOf((Is("card"), YOURS)), (Zone.GRAVEYARD,))),  # CR 702.66a
}
_CHANGES = {verb: {zone: changes_of(verb, zone) for zone in Zone} for verb in Verb}
_CREATURE_WEAR, _GRAVEYARD_WEAR, _COUNTER_WEAR, _DEATH_WEAR = 1, 2, 3, 4


def _is_from_top(test: Filter) -> bool:
    parts = test.parts if isinstance(test, AllOf) else (test,)
    return any(isinstance(part, Topmost) for part in parts)


def type_bits_of(obj: GameObject) -> int:
    """Its card types, as the weight of a move."""
    return sum([_TYPE_BITS.get(word, 0) for word in obj.traits.types])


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

    def all(self, costs: Costs, substitutes: tuple[str, ...] = ()) -> list[tuple[Demand, ...]]:
        """Each way to state these costs; several where objects or counters are tied together."""
        parts: list[Cost | str] = [cost for cost in costs if verb_of(cost)]
        parts += substitutes
        if len(parts) > 1:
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
            ways.append([(self._substitute(part),)] if isinstance(part, str) else self.ways(part))
            places = {move.to for way in ways[-1] for demand in way for move in demand.moves}
            self.arrivals |= {p for p in places if p != GONE and p & SLOT <= IN_GRAVEYARD}
        found: list[tuple[Demand, ...]] = [()]
        for each in ways:
            spend(len(found) * len(each))
            found = [before + way for before in found for way in each]
        return found

    def ways(self, cost: Cost) -> list[tuple[Demand, ...]]:
        purpose = Purpose((verb_of(cost),), cost, is_own(cost))
        match cost:
            case TapSymbol() | UntapSymbol():
                return [(Demand(self.own_moves(Verb(verb_of(cost))), purpose=purpose),)]
            case Use() if _is_from_top(cost.objects.filter):
                return [self._from_top(cost, purpose)]
            case Use(tie=str(tie)):
                return [(each,) for each in self._tied(self._use(cost, purpose), tie)]
            case Use():
                demand = self._use(cost, purpose)
                is_due = demand.count > 0 or demand.until in (Until.EMPTY, Until.EXACT_WEIGHT)
                return [(demand,) if is_due else ()]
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
                return [(Demand((), 0 if enough else 1, purpose=purpose),)]
        raise AssertionError(cost)

    def _own_group(self) -> Group:
        source = self.context.source
        return self.inventory.group_of(self.board.by_id(source.id) or source)

    def own_moves(self, verb: Verb) -> tuple[Move, ...]:
        group, source = self._own_group(), self.context.source
        obj = group.members[0]
        zone = obj.zone if source.zone is Zone.STACK else source.zone
        places = self.inventory.places_in(obj, zone)
        obj = obj if obj.zone is zone else source
        there = [(place, obj) for place in places if place == group.start or place in self.arrivals]
        return self._moves_of(verb, there)

    def moves(self, verb: Verb, objects: Objects) -> tuple[Move, ...]:
        """Those of all the objects that fit. A play asks again for each price and value of X."""
        key = self._key(verb, objects)
        known = self.inventory.moves.get(key)
        if known is None:
            moves = self._moves_of(verb, self._fitting(objects))
            known = moves, self.shown
            if key and self.doubt is None:
                self.inventory.moves[key] = known
        self.shown = known[1]
        return known[0]

    def _key(self, verb: Verb, objects: Objects) -> object:
        """A key for their moves; None if what is announced with the play may bear on them."""
        source, attempt = self.context.source, self.context.attempt
        if attempt is None or footprint(objects).reads & (X_VALUE | MANA_VALUE | TARGETS):
            return None
        if verb is Verb.SACRIFICE and self.board.statics(CostProhibition):
            return None
        # A spell is a new object for each value of X.
        subject = (source.entry.id, source.name) if source.zone is Zone.STACK else source
        return verb, objects, subject, attempt.zone, attempt.keywords, self.arrivals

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
        if len(found) > 1:
            spend(2 * len(found))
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
        changes = _CHANGES[verb][obj.zone]
        if verb is Verb.TAP:  # CR 701.26a
            if slot != UNTAPPED:
                return None
            wear = _CREATURE_WEAR if "creature" in obj.traits.types else 0
            pains = of_tapping(self.board, obj)
            damage = life_change(self.board, pains, waiting=True).loss
            changes |= rules_if_tapped(obj) | (LIFE if pains else 0)
            return Move(place, base | TAPPED, damage=damage, wear=wear, changes=changes)
        if verb is Verb.UNTAP:
            changes |= rules_if_tapped(obj)
            return Move(place, base | UNTAPPED, changes=changes) if slot == TAPPED else None
        if verb is Verb.REVEAL or verb is Verb.CHOOSE:
            return Move(place, place)
        if verb is Verb.SACRIFICE and not self._may_sacrifice(obj):
            return None
        # CR 111.7: a token is no card, wherever it goes.
        stays_ours = not obj.entry.token and obj.entry.owner == YOU
        to = GONE
        if stays_ours and verb is Verb.RETURN and slot < IN_HAND and self._reaches(obj, verb):
            to = base | IN_HAND
        elif stays_ours and verb in _TO_GRAVEYARD and self._reaches(obj, verb):
            to = base | IN_GRAVEYARD
        if obj.entry.token:
            changes &= ~(GRAVEYARD | EXILE | HAND)
        elif to != GONE:
            changes &= ~EXILE
        changes |= rules_of(obj)
        if obj.zone is Zone.GRAVEYARD:
            useful = int(has_use(self.board, obj))
            return Move(place, to, useful=useful, wear=_GRAVEYARD_WEAR, changes=changes)
        first_loss = place == self.inventory.groups[place >> SLOT_BITS].start or slot <= TAPPED
        held = obj.zone is Zone.BATTLEFIELD or obj.zone is Zone.HAND
        given_up, wear = int(first_loss and held), int(not obj.entry.token)
        return Move(place, to, given_up=given_up, wear=wear, changes=changes)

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

    def _may_sacrifice_all(self, objects: Objects) -> bool:
        """CR 614.17b: one that cannot be sacrificed makes the whole cost unpayable."""
        if not self.board.statics(CostProhibition):
            return True
        yours = self.board.zone(YOU, Zone.BATTLEFIELD)
        return all(self._may_sacrifice(obj) or not self.fits(objects.filter, obj) for obj in yours)

    def _reaches(self, obj: GameObject, verb: Verb) -> bool:
        """Whether no effect sends it elsewhere than the hand or the graveyard."""
        zone = Zone.HAND if verb is Verb.RETURN else Zone.GRAVEYARD
        try:
            return destination(self.board, obj, zone, verb is Verb.DISCARD) is zone
        except Undecided as doubt:
            self.doubt = doubt
            return self.hopeful

    def _use(self, cost: Use, purpose: Purpose) -> Demand:
        if purpose.own:
            own, test = self._own_group().members[0], cost.objects.filter
            zone = self.context.source.zone
            fits = (own.zone if zone is Zone.STACK else zone) in cost.objects.zones
            fits = fits and (test == THIS or self.fits(test, self.context.source))
            moves = self.own_moves(cost.verb) if fits else ()
        else:
            moves = self.moves(cost.verb, cost.objects)
        if cost.at_random:
            # Whichever card it turns out to be, no later cost can count on it.
            moves = tuple(replace(move, to=GONE) for move in moves)
        if cost.count == "all":
            if cost.verb is Verb.SACRIFICE and not self._may_sacrifice_all(cost.objects):
                return Demand((), 1, purpose=purpose)
            return Demand(moves, 0, Until.EMPTY, purpose)
        if not isinstance(cost.count, Total):
            return Demand(moves, value(cost.count, self.context), purpose=purpose)
        total = cost.count
        weighed = tuple(
            replace(move, weight=self._weight(total, self.shown[move.place])) for move in moves
        )
        until = Until.TYPES if total.of == "card_types" else Until.WEIGHT
        until = Until.EXACT_WEIGHT if total.exactly else until
        return Demand(weighed, value(total.at_least, self.context), until, purpose)

    def _tied(self, demand: Demand, tie: Tie) -> list[Demand]:
        """The demand once for each value that its objects could share."""
        sharing: dict[str | int, list[Move]] = {}
        for move in demand.moves:
            try:
                values = ties_of(tie, self.shown[move.place], self.context)
            except Undecided as doubt:
                self.doubt = doubt
                if self.hopeful:
                    return [demand]
                continue
            for shared in sorted(values):
                sharing.setdefault(shared, []).append(move)
        distinct = dict.fromkeys(map(tuple, sharing.values())) or [()]
        return [replace(demand, moves=moves) for moves in distinct]

    def _from_top(self, cost: Use, purpose: Purpose) -> tuple[Demand, ...]:
        """The top cards of a graveyard are the very ones, and no copy further down."""
        count = self._use(cost, purpose).count
        if any(place & SLOT == IN_GRAVEYARD for place in self.arrivals):
            source = self.context.source.name
            self.doubt = Undecided("unread", source, "which card is then on top of the graveyard")
            return () if self.hopeful else (Demand((), count, purpose=purpose),)
        pile = self.board.objects(Zone.GRAVEYARD)
        cards = [obj for obj in pile if self.fits(cost.objects.filter, obj)][:count]
        demands = []
        for card in cards:
            moves = self._moves_of(cost.verb, [(self.inventory.group_of(card).start, card)])
            demands.append(Demand(moves, purpose=replace(purpose, only=card.id)))
        return tuple(demands) if len(cards) == count else (Demand((), count, purpose=purpose),)

    def _weight(self, total: Total, obj: GameObject) -> int:
        try:
            if total.of == "card_types" and not obj.traits.hidden:
                return type_bits_of(obj)
            return max(0, reached(total, (obj,)))
        except Undecided as doubt:
            self.doubt = doubt
            return (1 << len(_TYPE_BITS)) - 1 if self.hopeful else 0

    def _presence(self, group: Group, purpose: Purpose | None = None) -> Demand:
        places = [p for p in group.present() if p == group.start or p in self.arrivals]
        return Demand(tuple(Move(p, p, steps=0) for p in places), purpose=purpose or Purpose())

    def _put_counters(self, cost: PutCounters, on: Objects, purpose: Purpose) -> Demand:
        shrinks = value(cost.amount, self.context) if cost.kind == "-1/-1" else 0
        moves = []
        for move in self.moves(Verb.CHOOSE, on):
            dies = shrinks >= (self.shown[move.place].traits.toughness or shrinks + 1)
            changes = footprint(cost).changes
            moves.append(replace(move, wear=_DEATH_WEAR * dies, steps=0, changes=changes))
        return Demand(tuple(moves), purpose=purpose)

    def _tally(self, places: list[int], amount: int, purpose: Purpose) -> tuple[Demand, ...]:
        changes = footprint(purpose.cost or ()).changes
        moves = tuple(Move(p, GONE, wear=_COUNTER_WEAR, steps=0, changes=changes) for p in places)
        return (Demand(moves, amount, purpose=purpose),) if amount > 0 else ()

    def _remove_counters(self, cost: RemoveCounters, purpose: Purpose) -> list[tuple[Demand, ...]]:
        inventory = self.inventory
        if cost.among is None:
            groups = [self._own_group()]
        else:
            holders = self._fitting(Objects(cost.among, cost.zones))
            starts = [place >> SLOT_BITS for place, _ in holders]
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

    def _substitute(self, keyword: str) -> Demand:
        verb, objects = _SUBSTITUTES[keyword]
        moves = []
        for move in self.moves(verb, objects):
            traits = self.shown[move.place].traits
            pays = FOR_GENERIC
            if keyword == "convoke":
                pays += sum(1 << COLORS.index(color) for color in traits.colors)
            elif keyword == "waterbend":
                pays = 0 if traits.types.isdisjoint(("artifact", "creature")) else FOR_WATERBEND
            if pays:
                moves.append(replace(move, weight=pays))
        return Demand(tuple(moves), 0, Until.SUBSTITUTE, Purpose((keyword,)))
