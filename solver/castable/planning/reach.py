"""All that a line could come to do, if nothing that it did were ever used up or undone."""

from collections.abc import Callable, Iterator

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import holds
from castable.board.mana import may_have_haste
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.planning.gains import (
    EXILE,
    FIELD,
    HAND,
    OTHERS,
    OWN,
    YARD,
    Boon,
    Discount,
    Gains,
    Shift,
    parts_of,
)
from castable.planning.levers import LeastPrice, Lever, LeverWay
from castable.planning.pieces import (
    Piece,
    UnboundedError,
    is_sick,
    may_fit,
    permanent_faces,
    under_way,
)
from castable.planning.profile import ENDLESS
from castable_models.cards.card import Card
from castable_models.mana import type_bits
from castable_models.position.state import YOU, Entry
from castable_models.vocabulary.terms import (
    Aggregate,
    Amount,
    Count,
    Filter,
    HasType,
    Is,
    Objects,
    Zone,
)

_SAGA = HasType("saga")
_THEIRS = Boon.THEIRS_ENTER | Boon.THEIR_TOKENS
_UNSEEN = _THEIRS | Boon.BARE_TOKENS
"""With these, permanents may enter that no piece stands for."""
_USED = frozenset({FIELD, YARD, EXILE})


class LineReach:
    """The levers that may come into use. `widen` adds those that have come within reach."""

    def __init__(self, board: Board, pieces: list[Piece]) -> None:
        self.board, self.pieces = board, pieces
        self.boons = Boon(0)
        self.paints = 0
        self.land_plays = 0
        self.may_retap = False
        """Something untaps, or comes back to be tapped again."""
        self.discounts: list[tuple[Discount, int]] = []
        """Each with how many times it may apply."""
        self.tokens: dict[Card, Piece] = {}
        self.under_way = [gains for gains in under_way(board) if gains]
        self.resolving: list[tuple[Piece, int]] = []
        """The permanent spells on the stack, with their faces."""
        self._shifts: set[Shift] = set()
        self._untaps: set[Filter] = set()
        self._takes = self._may_leave_command = False
        self._brought: dict[Shift, list[Piece]] = {}
        self._types: frozenset[str] | None = frozenset()
        """As `may_fit` takes them."""
        self._cast: list[Card] = []
        for obj in board.stack:
            if obj.on_stack and not obj.on_stack.ability:
                self._add_spell(obj)
        for gains in self.under_way:
            self._gain(gains)
        self._settle()

    def _add_spell(self, obj: GameObject) -> None:
        self.pieces.append(piece := Piece(obj.entry.card, YARD, obj.controller == YOU))
        piece.again = piece.returns = obj.entry.commander
        piece.zones |= {EXILE, HAND} if piece.again or obj.entry.face else {EXILE}
        if obj.traits.types.isdisjoint(("instant", "sorcery")):
            piece.arrive({obj.entry.face})
            self.resolving.append((piece, obj.entry.face))

    def widen(self, may_pay: Callable[[LeastPrice, bool], bool]) -> bool:
        """Whether any more levers came into use. Raises UnboundedError."""
        opened = [
            (piece, lever)
            for piece in self.pieces
            for lever in piece.waiting
            if self._may_use(piece, lever, may_pay)
        ]
        if opened:
            self.use(opened)
        return bool(opened)

    def use(self, levers: list[tuple[Piece, Lever]]) -> None:
        for piece, lever in levers:
            piece.waiting = tuple([each for each in piece.waiting if each is not lever])
            piece.live.append(lever)
            if lever.kind in ("cast", "land") and piece.card:
                self._cast += [piece.card] * (lever.kind == "cast")
                piece.zones |= {YARD}
                is_permanent = lever.kind == "land" or lever.is_permanent
                piece.arrive({lever.face} if is_permanent else set())
            self._gain(lever.gains)
        self._settle()

    def _may_use(
        self, piece: Piece, lever: Lever, may_pay: Callable[[LeastPrice, bool], bool]
    ) -> bool:
        for way in lever.ways:
            if not piece.zones.isdisjoint(way.zones):
                break
        else:
            return False
        if lever.needs_attacker and not any(
            e.attacking for e in self.board.state.players[YOU].battlefield
        ):
            return False
        if lever.kind == "land":
            return self.land_plays > 0
        if lever.kind != "cast" and not self._is_ready(piece, lever):
            return False
        if not all(any(self._may_aim(piece, each) for each in some) for some in lever.targets):
            return False
        return any(
            not piece.zones.isdisjoint(way.zones)
            and self._may_hold(piece, way)
            and may_pay(self._price(piece, lever, way), lever.is_mana_ability)
            for way in lever.ways
        )

    def _is_ready(self, piece: Piece, lever: Lever) -> bool:
        if self.works_elsewhere(lever):
            return True
        if lever.loyalty and lever.loyalty > self._most_loyalty(piece, lever.face):
            return False
        turns = Boon.TRANSFORMS in self.boons
        enters = lever.face in piece.arrivals or (turns and bool(piece.arrivals))
        if lever.kind == "enter":
            return enters or (not piece.yours and Boon.THEIRS_ENTER in self.boons)
        if lever.after and not self._may_happen(piece, lever):
            return False
        if piece.card and (piece.card.layout in ("split", "flip") or turns):
            return True
        if enters:
            return True
        if piece.present is None or piece.present.entry.face != lever.face:
            return False
        return not lever.taps or self.can_tap(piece) or self._may_untap(piece)

    def _most_loyalty(self, piece: Piece, face: int) -> int:
        """It can use one loyalty ability in a turn, so its own add none for another (CR 606.3)."""
        printed = piece.card.faces[face].loyalty if piece.card else None
        if self.boons & (Boon.LOYALTY | Boon.COPIES) or not (printed and printed.isdecimal()):
            return ENDLESS
        has = dict(piece.present.entry.counters).get("loyalty", 0) if piece.present else 0
        return max(has, int(printed) if piece.arrivals else 0)

    def _may_aim(self, spell: Piece, objects: Objects) -> bool:
        """Whether there could be such a target."""
        if objects.zones == (Zone.STACK,):
            spells = self.spells_for(spell, objects)
            return spells is None or bool(spells)
        parts = parts_of(objects.filter)
        is_own = not OWN.isdisjoint(parts)
        if objects.zones == (YARD,) and is_own:
            return self._may_be_among(objects) != []
        if objects.zones != (FIELD,) or self.boons & _UNSEEN:
            return True
        is_others = not OTHERS.isdisjoint(parts)
        return any(
            FIELD in piece.zones
            and not (is_others and piece.yours)
            and self.may_be(objects.filter, piece)
            for piece in self.pieces
        ) or not all(obj.entry.card for obj in self.board.objects(FIELD))

    def spells_for(self, spell: Piece, objects: Objects) -> list[tuple[Piece, Lever]] | None:
        """The casts that could give it this target on the stack; None if it may need none."""
        if self.board.stack or Is("spell") not in parts_of(objects.filter):
            return None
        return [
            (piece, lever)
            for piece in self.pieces
            if piece.card and piece.yours and (piece is not spell or piece.returns)
            for lever in piece.live
            if lever.kind == "cast" and may_fit(objects.filter, piece.card)
        ]

    def _may_happen(self, piece: Piece, lever: Lever) -> bool:
        assert lever.after
        event, such = lever.after
        is_own = not OWN.isdisjoint(parts_of(such))
        unseen = _THEIRS if not piece.yours and is_own else _UNSEEN
        if event == "enter" and self.boons & unseen:
            return True
        if is_own and not piece.yours:
            return False
        cards = self._cast if event == "cast" else [p.card for p in self.pieces if p.arrivals]
        return any(card and may_fit(such, card, self._types) for card in cards)

    def _may_hold(self, piece: Piece, way: LeverWay) -> bool:
        if way.condition is None or not piece.yours:
            return True
        source = GameObject(Entry("a card", piece.card), HAND, YOU, at_rest(piece.card))
        try:
            return holds(way.condition, Context(self.board, source))
        except Undecided:
            return True

    def can_tap(self, piece: Piece) -> bool:
        """For a permanent as it is now."""
        obj = piece.present
        assert obj
        assert piece.card
        if obj.entry.tapped:
            return False
        if not obj.entry.summoning_sick or Boon.HASTE in self.boons:
            return True
        waits = "creature" in obj.traits.types and not may_have_haste(obj.traits)
        return not (waits and is_sick(piece.card))

    @staticmethod
    def works_elsewhere(lever: Lever) -> bool:
        return lever.kind in ("ability", "static") and lever.ways[0].zones != {FIELD}

    @staticmethod
    def works_in_play(lever: Lever) -> bool:
        return FIELD in lever.ways[0].zones

    def least_price(self, piece: Piece, lever: Lever) -> int:
        return min([self._price(piece, lever, way).total for way in lever.ways])

    def prices(self, piece: Piece, lever: Lever) -> list[LeastPrice]:
        """Those of the ways that are within reach."""
        ways = [way for way in lever.ways if not piece.zones.isdisjoint(way.zones)]
        return [self._price(piece, lever, way) for way in ways if self._may_hold(piece, way)]

    def _price(self, piece: Piece, lever: Lever, way: LeverWay) -> LeastPrice:
        price, action = way.price, "cast" if lever.kind == "cast" else "activate"
        if piece.is_free and lever.kind == "cast":
            return LeastPrice()
        if piece.tax and lever.kind == "cast" and not self._may_leave_command:
            price = LeastPrice(price.generic + piece.tax, price.symbols, price.xs)
        for less, times in way.reductions:
            price = price.less(less, self.most_of(times))
        types = frozenset[str]() if action == "cast" else self._types
        for discount, times in self.discounts:
            plays = discount.plays
            is_meant = ("cast" in plays.actions) if action == "cast" else plays.actions != ("cast",)
            if is_meant and piece.card and may_fit(plays.filter, piece.card, types):
                price = price.less(discount.mana, times)
        return price

    def most_of(self, amount: Amount) -> int:
        """The most that a number in your own text could come to."""
        match amount:
            case int():
                return max(amount, 0)
            case Count(objects) if (found := self._may_be_among(objects)) is not None:
                return len(found)
            case Aggregate("greatest", "mana_value", objects):
                found = self._may_be_among(objects)
                if found is not None:
                    return max((at_rest(card).mana_value for card in found), default=0)
        return ENDLESS

    def _may_be_among(self, objects: Objects) -> list[Card] | None:
        """None unless they are your own, and all that could be among them are known."""
        if OWN.isdisjoint(parts_of(objects.filter)) or objects.zones not in ((FIELD,), (YARD,)):
            return None
        graveyard = self.board.state.players[YOU].graveyard
        if self.boons & (Boon.PLENTY | Boon.BARE_TOKENS | Boon.COPIES) or not all(
            e.card for e in graveyard
        ):
            return None
        found = list(self.moved_by(Shift(frozenset(objects.zones), objects.filter, FIELD, 0)))
        if any(piece.card is None or piece.card in self.tokens for piece in found):
            return None
        return [piece.card for piece in found if piece.card]

    def may_be(self, such: Filter, piece: Piece) -> bool:
        """For a permanent."""
        return piece.card is None or may_fit(such, piece.card, self._types)

    def _may_untap(self, piece: Piece) -> bool:
        return any(self.may_be(such, piece) for such in self._untaps)

    def moved_by(self, shift: Shift, among: list[Piece] | None = None) -> Iterator[Piece]:
        gained = frozenset() if shift.zones.isdisjoint((FIELD, Zone.OUTSIDE)) else self._types
        for piece in self.pieces if among is None else among:
            is_there = piece.yours and not piece.zones.isdisjoint(shift.zones)
            if is_there and (piece.card is None or may_fit(shift.filter, piece.card, gained)):
                yield piece

    def searches(self) -> list[Shift]:
        return [each for each in self._shifts if each.to is FIELD and each.zones == {Zone.LIBRARY}]

    def brought_by(self, shift: Shift) -> list[Piece]:
        """Those that it may put onto the battlefield, and that could then give mana."""
        if shift not in self._brought:
            self._brought[shift] = [
                piece
                for piece in self.moved_by(shift)
                if piece.arrivals
                and (self.paints or any(e.gains.may_give_mana for e in piece.live))
            ]
        return self._brought[shift]

    def _gain(self, gains: Gains) -> None:
        if gains.boons:
            self._gain_boons(gains.boons)
        if self._types is not None:
            self._types = None if Boon.NEW_TYPES in gains.boons else self._types | gains.types
        self._shifts.update(gains.shifts)
        self._may_leave_command |= any(Zone.COMMAND in each.zones for each in gains.shifts)
        if not self._takes and any(
            Zone.OUTSIDE in each.zones and len(each.zones) == 1 for each in gains.shifts
        ):
            self._takes = True
            self.pieces += [Piece(p.card, Zone.OUTSIDE) for p in self.pieces if not p.yours]
        is_hidden = self._takes and not all(obj.entry.card for obj in self.board.objects(FIELD))
        if is_hidden or (self._takes and self.boons & _THEIRS):
            raise UnboundedError
        self._untaps.update(each.filter for each in gains.untaps)
        self.paints |= type_bits(gains.paints)
        for made in gains.tokens:
            if made.card not in self.tokens:
                piece = self.tokens[made.card] = Piece(made.card, FIELD)
                piece.waiting = tuple([e for e in piece.waiting if e.kind not in ("cast", "land")])
                piece.again = True
                piece.arrive({0})
                self.pieces.append(piece)

    def _gain_boons(self, boons: Boon) -> None:
        self.boons |= boons
        opponents = self.board.state.players[1:]
        may_return = Boon.THEIRS_ENTER in boons and any(each.exile for each in opponents)
        may_copy = Boon.PLENTY in boons and any(obj.controller != YOU for obj in self.board.stack)
        if Boon.ANYTHING in boons or may_return or may_copy:
            raise UnboundedError

    def _settle(self) -> None:
        """Move the cards as far as they go, and count the land plays and discounts."""
        while any([self._move(shift) for shift in self._shifts]):
            pass
        if Boon.CHAPTERS in self.boons and any(
            piece.card and FIELD in piece.zones and may_fit(_SAGA, piece.card)
            for piece in self.pieces
        ):
            raise UnboundedError
        self.may_retap = bool(self._untaps) or any(p.again and p.present for p in self.pieces)
        self.land_plays = 1 - self.board.state.players[YOU].lands_played
        self.discounts, self._brought = [], {}
        uses = [(gains, 1) for gains in self.under_way]
        for piece in self.pieces:
            for lever in piece.live:
                if lever.gains.land_plays or lever.gains.discounts:
                    is_repeated = piece.again or (lever.taps and self._may_untap(piece))
                    uses.append((lever.gains, ENDLESS if is_repeated else lever.times))
        for gains, times in uses:
            times = ENDLESS if self.boons & (Boon.PLENTY | Boon.REPEATS) else times
            self.land_plays += gains.land_plays * times
            self.discounts += [(each, each.times * times) for each in gains.discounts]

    def _move(self, shift: Shift) -> bool:
        moved, to = False, shift.to
        is_copied = to is FIELD and Boon.COPIES in self.boons
        if to in (YARD, EXILE):
            left = [each for each in self.pieces if to not in each.zones]
        else:
            left = [p for p in self.pieces if to is FIELD or not (p.returns and to in p.zones)]
        for piece in self.moved_by(shift, left):
            if piece.card is None:
                if shift.to is not Zone.LIBRARY:
                    raise UnboundedError
                continue
            before = len(piece.zones), len(piece.arrivals)
            if shift.to is FIELD:
                piece.arrive(permanent_faces(piece.card, Boon.TRANSFORMS in self.boons))
            else:
                piece.zones.add(shift.to)
            is_used = not _USED.isdisjoint(shift.zones & piece.zones)
            if shift.to not in (YARD, EXILE) and (is_used or is_copied):
                piece.again = True
                piece.returns |= shift.to is not FIELD
            moved |= before != (len(piece.zones), len(piece.arrivals))
        return moved
