"""Whether no line from a position can make the wanted plays, whatever it does."""

from collections.abc import Sequence
from itertools import combinations

from castable.board.board import Board
from castable.budget import spend
from castable.casting.proposal import Proposal
from castable.payment.capacity import capacity
from castable.payment.problem import ANY_KIND, Supply
from castable.planning.amounts import ALL_TYPES, SPENT, ManaBound, most_mana_of
from castable.planning.levers import LeastPrice, Lever, lever_of
from castable.planning.pieces import Piece, UnboundedError, pieces_of
from castable.planning.profile import profile_of
from castable.planning.reach import LineReach
from castable.planning.wanted import Wanted
from castable_models.position.state import YOU, GameState
from castable_models.vocabulary.terms import Zone

_WORK_PER_PIECE = 3
_Ways = list[tuple[Piece, Lever]]


class _Purse:
    """The most mana that the levers now within reach could make, once `first` is paid for."""

    def __init__(self, reach: LineReach, first: _Ways, had: dict[int, int]) -> None:
        """`had` is what fewer levers made, and is brought up to date where that is too little."""
        self._reach, self._had = reach, had
        self._counted: set[int] = set()
        self.has_paid = bool(first)
        self._lost, self._symbols = _least(reach, first, 0) if first else (0, [])

    def has(self, types: int, amount: int) -> bool:
        """Before `first` is paid for."""
        if amount > self._had.get(types, 0) and types not in self._counted:
            spend(_WORK_PER_PIECE * len(self._reach.pieces) / 2)
            self._had[types] = most_mana_of(self._reach, types)
            self._counted.add(types)
        return amount <= self._had.get(types, 0)

    def may_pay(self, price: LeastPrice, is_for_mana: bool) -> bool:
        """Hall's condition. A mana ability may be needed to pay for `first` itself."""
        if not price.total:
            return True
        lost, before = (0, []) if is_for_mana else (self._lost, self._symbols)
        return self.has(ALL_TYPES, price.total + lost) and self._has_colors(
            [*price.symbols, *before]
        )

    def _has_colors(self, symbols: list[int]) -> bool:
        kinds = set(symbols)
        for size in range(1, len(kinds) + 1):
            for chosen in combinations(kinds, size):
                types = 0
                for each in chosen:
                    types |= each
                if not self.has(types, sum([not symbol & ~types for symbol in symbols])):
                    return False
        return True

    def may_pay_all(self, needs: list[tuple[int, list[int]]]) -> bool:
        """For several casts, each as `_least` gives it."""
        symbols = [symbol for _, each in needs for symbol in each]
        total = sum(total for total, _ in needs) + self._lost
        return self.has(ALL_TYPES, total) and self._has_colors(symbols + self._symbols)


def rules_out(
    board: Board,
    start: GameState,
    wanted: Sequence[Wanted],
    spending: int = 0,
    dug: bool = False,
    first: Proposal | None = None,
) -> bool:
    """True only if no line makes these plays and spends so much mana.

    The line began at `start`. With `dug`, any card of that library may now be in your hand.
    With `first`, only the lines that begin with that play count. It is none of those wanted.
    """
    try:
        reach = LineReach(board, pieces_of(board, start, dug))
        paid = _made(reach, first) if first else []
        had: dict[int, int] = {}
        while True:
            spend(_WORK_PER_PIECE * len(reach.pieces))
            purse = _Purse(reach, paid, had)
            if _may_be_met(reach, purse, wanted, spending):
                return False
            if not reach.widen(purse.may_pay):
                return True
    except UnboundedError:
        return False


def _made(reach: LineReach, proposal: Proposal) -> _Ways:
    """Bring the play into use. It is one of the ways that are returned."""
    obj, card = proposal.object, proposal.object.entry.card
    piece = next((each for each in reach.pieces if each.id == obj.id), None)
    if piece is None or card is None or not piece.yours or obj.zone is Zone.LIBRARY:
        raise UnboundedError
    if proposal.ability:
        levers = [lever_of(proposal.ability, card, obj.entry.face, True)]
    else:
        levers = [each for each in piece.waiting if each.kind == "cast" and each.ways]
    if not levers:
        raise UnboundedError
    ways = [(piece, lever) for lever in levers]
    reach.use(ways)
    return ways


def _may_be_met(reach: LineReach, purse: _Purse, wanted: Sequence[Wanted], spending: int) -> bool:
    plays = [_ways(reach, each) for each in wanted]
    if not all(plays):
        return False
    casts = [
        (ways, each.x or 0)
        for each, ways in zip(wanted, plays, strict=True)
        if each.action == "cast"
    ]
    if len(casts) == 1 and not purse.has_paid and (first := _targets_first(reach, casts[0][0])):
        casts.append((first, 0))
    is_more = len(casts) > 1 or any(x for _, x in casts)
    if is_more and not purse.may_pay_all([_least(reach, ways, x) for ways, x in casts]):
        return False
    return purse.has(SPENT, spending)


def _ways(reach: LineReach, wanted: Wanted) -> _Ways:
    return [
        (piece, lever)
        for piece in reach.pieces
        if piece.card == wanted.card
        for lever in piece.live
        if lever.kind == wanted.action and wanted.face in (None, wanted.card.faces[lever.face].name)
    ]


def _targets_first(reach: LineReach, ways: _Ways) -> _Ways:
    """If it must target another spell of yours, the ways to cast one."""
    found: _Ways = []
    for piece, lever in ways:
        aims = [
            some[0] for some in lever.targets if [each.zones for each in some] == [(Zone.STACK,)]
        ]
        spells = reach.spells_for(piece, aims[0]) if aims else None
        if spells is None:
            return []
        found += spells
    return found


def _least(reach: LineReach, ways: _Ways, x: int) -> tuple[int, list[int]]:
    """The mana, and the symbols, that each of these ways takes.

    As far as one gives mana back, its price is off the total already.
    """
    bound = ManaBound(reach, ALL_TYPES)
    prices = [(price, bound.repaid(*way)) for way in ways for price in reach.prices(*way)]
    if not prices:
        return 0, []
    least = min(price.total + price.xs * x - repaid for price, repaid in prices)
    shared = set(prices[0][0].symbols)
    symbols = [s for s in shared for _ in range(min(p.symbols.count(s) for p, _ in prices))]
    return max(0, least), symbols


def most_mana(supply: Supply) -> int:
    return capacity(supply).most(ANY_KIND)


def mana_in_sight(board: Board, supply: Supply) -> int:
    """A guess at what can be spent, from your sources and the plain gains of your hand."""
    you = board.state.players[YOU]
    cards = [profile_of(entry.card) for entry in you.hand if entry.card]
    drop = not you.lands_played and any(each.is_land for each in cards)
    gains = sum(min(each.gross, 3) for each in cards if not each.is_land)
    return most_mana(supply) + drop + gains
