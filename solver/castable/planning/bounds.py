"""Whether no line from a position can make the wanted plays, whatever it does."""

from collections.abc import Sequence
from itertools import combinations

from castable.board.board import Board
from castable.payment.capacity import capacity
from castable.payment.problem import ANY_KIND, Supply
from castable.planning.amounts import ALL_TYPES, SPENT, ManaBound
from castable.planning.levers import LeastPrice, Lever
from castable.planning.pieces import Piece, UnboundedError, pieces_of
from castable.planning.profile import profile_of
from castable.planning.reach import LineReach
from castable.planning.wanted import Wanted
from castable_models.position.state import YOU, GameState


class _Purse:
    """The most mana that the levers now within reach could make."""

    def __init__(self, reach: LineReach) -> None:
        self._reach = reach
        self._most: dict[int, int] = {}

    def most(self, types: int) -> int:
        if types not in self._most:
            self._most[types] = ManaBound(self._reach, types).total()
        return self._most[types]

    def may_pay(self, price: LeastPrice) -> bool:
        """Hall's condition, for all mana and for each set of the symbols' types."""
        if not price.total:
            return True
        return price.total <= self.most(ALL_TYPES) and self.has_colors(price.symbols)

    def has_colors(self, symbols: Sequence[int]) -> bool:
        kinds = set(symbols)
        for size in range(1, len(kinds) + 1):
            for chosen in combinations(kinds, size):
                types = 0
                for each in chosen:
                    types |= each
                if sum([not symbol & ~types for symbol in symbols]) > self.most(types):
                    return False
        return True


def rules_out(
    board: Board, start: GameState, wanted: Sequence[Wanted], spending: int, dug: bool
) -> bool:
    """True only if no line makes these plays and spends so much mana.

    The line began at `start`. With `dug`, any card of that library may now be in your hand.
    """
    try:
        reach = LineReach(board, pieces_of(board, start, dug))
        while True:
            purse = _Purse(reach)
            if _may_be_met(reach, purse, wanted, spending):
                return False
            if not reach.widen(purse.may_pay):
                return True
    except UnboundedError:
        return False


def _may_be_met(reach: LineReach, purse: _Purse, wanted: Sequence[Wanted], spending: int) -> bool:
    total, symbols = 0, list[int]()
    for each in wanted:
        ways = _ways(reach, each)
        if not ways:
            return False
        if each.action == "cast":
            least, needed = _least(reach, each, ways, len(wanted) > 1)
            total, symbols = total + least, symbols + needed
    if total and total > purse.most(ALL_TYPES):
        return False
    return purse.has_colors(symbols) and (spending <= 0 or spending <= purse.most(SPENT))


def _ways(reach: LineReach, wanted: Wanted) -> list[tuple[Piece, Lever]]:
    return [
        (piece, lever)
        for piece in reach.pieces
        if piece.card == wanted.card
        for lever in piece.live
        if lever.kind == wanted.action and wanted.face in (None, wanted.card.faces[lever.face].name)
    ]


def _least(
    reach: LineReach, wanted: Wanted, ways: list[tuple[Piece, Lever]], with_others: bool
) -> tuple[int, list[int]]:
    """The mana, and the symbols, that all its prices have in common."""
    prices = [price for piece, lever in ways for price in reach.prices(piece, lever)]
    least = min(price.total + price.xs * (wanted.x or 0) for price in prices)
    if with_others or wanted.x:  # The price of a card that gives mana is already off the total.
        amount = ManaBound(reach, ALL_TYPES)
        least = max(0, least - max(amount.repaid(piece) for piece, _ in ways))
    else:
        least = 0
    shared = set(prices[0].symbols)
    return least, [s for s in shared for _ in range(min(p.symbols.count(s) for p in prices))]


def most_mana(supply: Supply) -> int:
    return capacity(supply).most(ANY_KIND)


def mana_in_sight(board: Board, supply: Supply) -> int:
    """A guess at what can be spent, from your sources and the plain gains of your hand."""
    you = board.state.players[YOU]
    cards = [profile_of(entry.card) for entry in you.hand if entry.card]
    drop = not you.lands_played and any(each.is_land for each in cards)
    gains = sum(min(each.gross, 3) for each in cards if not each.is_land)
    return most_mana(supply) + drop + gains
