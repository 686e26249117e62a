"""Which cards in your graveyard other cards would return or count."""

from collections.abc import Iterator

from castable.board.board import Board
from castable.board.graveyard import has_use
from castable.board.objects import GameObject
from castable.worth.losses import Loss, Reserve
from castable.worth.permanents import body_value
from castable.worth.profile import name_of, passes, profile
from castable_models.oracle.worth import read_graveyard_wants
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.terms import Zone
from castable_models.vocabulary.type_words import CARD_TYPES
from castable_models.vocabulary.worth import GraveyardWant

_CHAFF = Loss(2)
_LAND = Loss(4)
_MOST_RESERVES = 5
_KEY = "wants of the graveyard"


def wanters(board: Board) -> Iterator[tuple[GameObject, GraveyardWant]]:
    """Each of your permanents, and cards that you may yet play, with what it wants."""
    for obj in board.seen:
        if obj.controller != YOU or not obj.traits.names:
            continue
        wants: tuple[GraveyardWant, ...] | None = obj.traits.memo.get(_KEY)
        if wants is None:
            faces = obj.entry.card.faces if obj.entry.card else ()
            wants = obj.traits.memo[_KEY] = tuple(w for f in faces for w in read_graveyard_wants(f))
        if not wants:
            continue
        if obj.zone is Zone.BATTLEFIELD:
            wants = tuple(w for w in read_graveyard_wants(profile(obj).face) if w.lasting)
        elif obj.zone is Zone.GRAVEYARD and not has_use(board, obj):
            wants = ()
        if obj.zone is Zone.EXILE and not obj.entry.exiled_by:
            continue
        for want in wants:
            yield obj, want


def of_chaff(obj: GameObject) -> Loss:
    """The loss of a card in your graveyard that nothing wants."""
    return _LAND if "land" in obj.traits.types else _CHAFF


class GraveyardWorth:
    """The loss of each card in your graveyard, and the reserves among them."""

    def __init__(self, board: Board, lands: int, played: GameObject | None = None) -> None:
        """`played` is a card there that the play itself takes away."""
        self._board, self._lands = board, lands
        self._cards = [obj for obj in board.zone(YOU, Zone.GRAVEYARD) if obj is not played]
        self._reserves: dict[tuple[tuple[Id, ...], int, bool], Loss] = {}
        self._claimed: dict[tuple[Id, ...], int] = {}
        self.losses = {obj.entry.id: self._own_loss(obj) for obj in self._cards}
        self.is_wanted = False
        for source, want in wanters(board):
            self.is_wanted = True
            self._weigh(source, want)
        for item in board.state.stack:
            for target in item.targets if item.controller == YOU else ():
                if target in self.losses:
                    self.losses[target] += Loss(300, "spares the target of your own spell")
        ranked = sorted(self._reserves.items(), key=lambda item: -item[1].amount)
        self.reserves = tuple(
            Reserve(loss, objects=ids, count=count, by_card_types=by_types)
            for (ids, count, by_types), loss in ranked[:_MOST_RESERVES]
        )

    def _own_loss(self, obj: GameObject) -> Loss:
        if has_use(self._board, obj):
            value = 40 + 8 * min(obj.traits.mana_value, 8)
            return Loss(value, f"spares {name_of(obj)}, which has a use in the graveyard")
        return of_chaff(obj)

    def _weigh(self, source: GameObject, want: GraveyardWant) -> None:
        board, name = self._board, name_of(source)
        cards = [
            o for o in self._cards if o is not source and passes(board, source, want.filter, o)
        ]
        if not cards:
            return
        if want.how == "leaves":
            for obj in cards:
                loss = self.losses[obj.entry.id]
                self.losses[obj.entry.id] = Loss(max(loss.amount - 2, 0), loss.why)
        elif want.how == "card_types":
            self._count_types(cards, want, name)
        elif want.how == "number":
            self._count_cards(cards, want.count, name)
        else:
            self._recur(cards, want, name)

    def _add(self, cards: list[GameObject], loss: Loss) -> None:
        for obj in cards:
            self.losses[obj.entry.id] += loss

    def _reserve(self, cards: list[GameObject], count: int, by_types: bool, loss: Loss) -> None:
        key = tuple([obj.entry.id for obj in cards]), count, by_types
        self._reserves[key] = self._reserves[key] + loss if key in self._reserves else loss

    def _count_cards(self, cards: list[GameObject], needed: int | None, name: str) -> None:
        why = f"keeps the cards that {name} counts"
        if needed is None:
            self._add(cards, Loss(12, why))
        elif len(cards) >= needed:
            self._reserve(cards, needed, False, Loss(80, why))
            self._add(cards, Loss(1))
        else:
            self._add(cards, Loss(3))

    def _count_types(self, cards: list[GameObject], want: GraveyardWant, name: str) -> None:
        if want.every_graveyard:
            theirs = [o for o in self._board.objects(Zone.GRAVEYARD) if o.controller != YOU]
            covered = _card_types(theirs)
            cards = [obj for obj in cards if obj.traits.types & CARD_TYPES - covered]
        have = len(_card_types(cards))
        if want.count is None:
            top, amounts = have, (30, 30, 30, 30)
        elif have >= want.count:
            top, amounts = want.count, (90, 12, 6, 3)
        else:
            top, amounts = have, (12, 6, 3, 3)
        for count, amount in zip(range(top, 0, -1), amounts, strict=False):
            why = f"keeps the card types that {name} counts" if count == top else ""
            self._reserve(cards, count, True, Loss(amount, why))

    def _recur(self, cards: list[GameObject], want: GraveyardWant, name: str) -> None:
        """Spare the best cards that it could take, and prefer the better of the rest."""
        tiers: dict[int, list[GameObject]] = {}
        for obj in cards:
            tiers.setdefault(self._recurred_value(obj, want), []).append(obj)
        wanted = want.count
        for rank, value in enumerate(sorted(tiers, reverse=True)):
            tier = tiers[value]
            names = {name_of(obj) for obj in tier}
            why = f"spares {min(names) if len(names) == 1 else 'a card'} for {name}"
            if wanted is None:
                self._add(tier, Loss(value // 3, why))
                continue
            self._add(tier, Loss(2 + min(len(tiers) - rank, 5)))
            # Two cards that want the same ones take one each.
            ids = tuple([obj.entry.id for obj in tier])
            claimed = self._claimed.get(ids, 0)
            taken = min(wanted, len(tier) - claimed)
            self._claimed[ids] = claimed + taken
            wanted -= taken
            if taken == len(tier):
                self._add(tier, Loss(value, why))
            else:
                for count in range(claimed + 1, claimed + taken + 1):
                    self._reserve(tier, count, False, Loss(value, why))

    def _recurred_value(self, obj: GameObject, want: GraveyardWant) -> int:
        known = profile(obj)
        if known.is_land:
            return 40 + 10 * known.has_tap_ability
        if want.how == "battlefield":
            return 40 + body_value(obj) // 2
        reach, cost = self._lands + 1, obj.traits.mana_value
        return max(50 + 10 * min(cost, reach) - 20 * max(cost - reach, 0), 30)


def _card_types(cards: list[GameObject]) -> frozenset[str]:
    return CARD_TYPES.intersection([word for obj in cards for word in obj.traits.types])
