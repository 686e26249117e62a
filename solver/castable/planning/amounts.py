"""The most mana, of each set of types, that all the levers within reach could make together."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from castable.board.context import Context, Undecided
from castable.board.printed import of_face
from castable.board.production import types_of
from castable.planning.gains import FIELD, LIBRARY, Boon, Gains, Shift, most
from castable.planning.levers import Lever
from castable.planning.pieces import Piece, is_sick
from castable.planning.profile import ENDLESS, enters_tapped
from castable.planning.reach import LineReach
from castable_models.mana import COLORS, MANA_TYPES, type_bits
from castable_models.position.state import YOU
from castable_models.vocabulary import mana_abilities, terms
from castable_models.vocabulary.mana_abilities import AddsFrom, Production

ALL_TYPES = type_bits(MANA_TYPES)
SPENT = ALL_TYPES << 1 | 1
"""In place of a set of types: all the mana, with what plays cost not taken off."""


@lru_cache(maxsize=4096)
def _of_types(choices: tuple[str, ...], types: int) -> int:
    return max((sum(bool(type_bits(c) & types) for c in choice) for choice in choices), default=0)


def _made(production: Production, types: int, most: Callable[[terms.Amount], int]) -> int:
    match production:
        case mana_abilities.Adds(choices, times):
            made = _of_types(choices, types)
            return made and made * most(times)
        case AddsFrom(palette, times, how):
            is_colored = palette.colors_only and palette.of != "chosen"
            kinds = (types & (type_bits(COLORS) if is_colored else ALL_TYPES)).bit_count()
            return most(times) * (kinds if how == "each" else min(kinds, 1))
        case mana_abilities.AddsEither(choices):
            return max(_made(each, types, most) for each in choices)
        case mana_abilities.AddsIf(_, then, otherwise):
            return max(sum(_made(each, types, most) for each in way) for way in (then, otherwise))
    return ENDLESS


def most_mana_of(reach: LineReach, types: int) -> int:
    most_made = ManaBound(reach, types).total()
    if most_made and reach.searches():
        return min(most_made, ManaBound(reach, types, by_card=True).total())
    return most_made


class ManaBound:
    """For one set of types. Only for all types together is each lever's price taken off."""

    def __init__(self, reach: LineReach, types: int, by_card: bool = False) -> None:
        """With `by_card`, each card of the library counts once, however many ways can find it."""
        self._by_card = by_card
        self._reach, self._types = reach, types
        self._is_painted = bool(reach.paints & types)
        self._repeats = ENDLESS if Boon.REPEATS in reach.boons else 1
        self._is_untapped, self._is_hasty = Boon.UNTAPPED in reach.boons, Boon.HASTE in reach.boons
        self._known: dict[object, int] = {}
        self._open: set[object] = set()
        self._circles: set[object] = set()

    def total(self) -> int:
        reach = self._reach
        pool = reach.board.state.players[YOU].mana_pool
        total = sum(bool(type_bits(mana.type) & self._types) for mana in pool)
        if Boon.PLENTY in reach.boons:
            return ENDLESS if total or self._is_made_at_all() else 0
        total += sum(self._gross(None, gains) for gains in reach.under_way) * self._repeats
        lands = []
        for piece in reach.pieces:
            if piece.present and (piece.live or self._is_painted):
                total += self._standing(piece, piece.present.entry.face, reach.can_tap(piece))
            for lever in piece.live:
                if lever.kind == "land":
                    lands.append((self._entering(piece, lever.face, False), piece.returns))
                elif lever.kind == "cast":
                    total += self._net(piece, lever) * (ENDLESS if piece.returns else 1)
                elif reach.works_elsewhere(lever):
                    total += self._net(piece, lever) * (ENDLESS if piece.again else 1)
        total += sum(self._entering(piece, face, False) for piece, face in reach.resolving)
        total += _best(lands, reach.land_plays)
        found: dict[Piece, int] = {}
        for shift in reach.searches() if self._by_card else ():
            for piece in reach.brought_by(shift):
                made = max([self._entering(piece, face, shift.tapped) for face in piece.arrivals])
                found[piece] = max(found.get(piece, 0), made * (ENDLESS if piece.again else 1))
        total += sum(found.values())
        return ENDLESS if any(self._known[key] for key in self._circles) else total

    def repaid(self, piece: Piece, lever: Lever) -> int:
        """The most mana that one use gives."""
        gross = self._yield(piece, lever)
        return ENDLESS if any(self._known[key] for key in self._circles) else gross

    def _is_made_at_all(self) -> bool:
        reach = self._reach
        live = [(piece, lever.gains) for piece in reach.pieces for lever in piece.live]
        every = (*live, *((None, gains) for gains in reach.under_way))
        return self._is_painted or any(self._mana(piece, gains) for piece, gains in every)

    def _mana(self, piece: Piece | None, gains: Gains) -> int:
        total, is_yours = 0, piece is not None and piece.yours
        for production, times in gains.mana:
            types = self._types
            if isinstance(production, AddsFrom):
                types &= self._palette(piece, production.palette)
            total += _made(production, types, self._reach.most_of if is_yours else most) * times
        return total

    def _palette(self, piece: Piece | None, palette: mana_abilities.Palette) -> int:
        board = self._reach.board
        source = piece.present if piece and not piece.arrivals else None
        if palette.of == "commander":
            source = next(iter(board.zone(YOU, FIELD)), None)
        if source is None or palette.of not in ("commander", "chosen"):
            return ALL_TYPES
        try:
            return type_bits(types_of(palette, Context(board, source))) or ALL_TYPES
        except Undecided:
            return ALL_TYPES

    def _gross(self, piece: Piece | None, gains: Gains, xs: int = 0) -> int:
        """`xs` is the mana that each 1 of its X costs."""
        reach, total = self._reach, self._mana(piece, gains)
        for shift in gains.shifts:
            if shift.to is FIELD and not (self._by_card and shift.zones == {LIBRARY}):
                total += self._bringing(shift)
        for made in gains.tokens:
            each = self._entering(reach.tokens[made.card], 0, made.tapped) * self._repeats
            total += each * made.count if made.count is not None else ENDLESS * (each > xs)
        for untap in gains.untaps:
            total += untap.count * self._untapping(untap.filter)
        return total

    def _bringing(self, shift: Shift) -> int:
        found = [
            max([self._entering(each, face, shift.tapped) for face in each.arrivals])
            * (ENDLESS if shift.count > 1 and each.card in self._reach.tokens else 1)
            for each in self._reach.brought_by(shift)
        ]
        return shift.times * sum(sorted(found, reverse=True)[: shift.count])

    def _yield(self, piece: Piece, lever: Lever, xs: int = 0) -> int:
        gross = self._gross(piece, lever.gains, xs)
        gross *= 1 if lever.kind == "ability" else self._repeats
        if lever.kind == "cast" and lever.face in piece.arrivals:
            gross += self._entering(piece, lever.face, False)
        return gross

    def _net(self, piece: Piece, lever: Lever) -> int:
        if not (lever.gains.may_give_mana or lever.is_permanent):
            return 0
        is_net = self._types == ALL_TYPES or (self._types == SPENT and lever.is_mana_ability)
        is_whole = is_net and not (self._reach.discounts or piece.is_free)
        xs = min([way.price.xs for way in lever.ways]) if is_whole else 0
        gross = self._yield(piece, lever, xs)
        if gross and is_net:
            gross = max(0, gross - self._reach.least_price(piece, lever))
        is_per_tap = lever.kind == "static" and lever.is_mana_ability and self._reach.may_retap
        return gross * (ENDLESS if is_per_tap else lever.times)

    def _standing(self, piece: Piece, face: int, can_tap: bool) -> int:
        """Of a permanent. Only one of the abilities that tap it can be used."""
        tapping = rest = 0
        for lever in piece.live:
            if lever.kind in ("ability", "static") and self._reach.works_in_play(lever):
                if not lever.taps:
                    rest += self._net(piece, lever)
                elif can_tap:
                    tapping = max(tapping, self._net(piece, lever))
        if self._is_painted and can_tap and piece.card and piece.yours:
            shown = [of_face(piece.card, face), *([piece.present.traits] if piece.present else [])]
            tapping = max(tapping, any("land" in traits.types for traits in shown))
        return tapping + rest

    def _entering(self, piece: Piece, face: int, tapped: bool) -> int:
        key = piece, face, tapped
        if not self._begin(key):
            return self._known[key]
        assert piece.card
        is_tapped = (tapped or enters_tapped(piece.card, face)) and not self._is_untapped
        waits = is_sick(piece.card) and not self._is_hasty
        total = self._standing(piece, face, not (is_tapped or waits))
        total += sum(self._net(piece, lever) for lever in piece.live if lever.kind == "enter")
        return self._end(key, total)

    def _untapping(self, such: terms.Filter) -> int:
        """The most for untapping one such permanent, which may only pass the untapping on."""
        if not self._begin(such):
            return self._known[such]
        reach, most_made, filters = self._reach, int(self._is_painted), [such]
        for each in filters:
            for piece in reach.pieces:
                for lever in piece.live:
                    if not (lever.taps and reach.may_be(each, piece)):
                        continue
                    if not _passes_on(lever.gains):
                        most_made = max(most_made, self._net(piece, lever))
                    elif lever.gains.untaps[0].filter not in filters:
                        filters.append(lever.gains.untaps[0].filter)
        return self._end(such, most_made)

    def _begin(self, key: object) -> bool:
        """False if it is known. What leads back to itself counts 0, or makes the total endless."""
        if key in self._known:
            self._circles |= {key} & self._open
            return False
        self._known[key] = 0
        self._open.add(key)
        return True

    def _end(self, key: object, amount: int) -> int:
        self._open.remove(key)
        self._known[key] = amount
        return amount


def _passes_on(gains: Gains) -> bool:
    enters = any(shift.to is FIELD for shift in gains.shifts)
    is_single = [each.count for each in gains.untaps] == [1]
    return is_single and not (gains.mana or gains.tokens or enters)


def _best(amounts: Iterable[tuple[int, bool]], count: int) -> int:
    """The greatest sum of so many. One that is marked can be taken again and again."""
    total = 0
    for amount, again in sorted(amounts, reverse=True):
        taken = max(count, 0) if again else min(max(count, 0), 1)
        total, count = total + amount * taken, count - taken
    return total
