"""The game at one moment of a payment: the mana pool, and what has been paid so far."""

from typing import Self

from castable.board.board import Board
from castable.board.floating import carries_rider, floating, restriction_on
from castable.board.objects import GameObject
from castable.board.pain import Pain
from castable.board.pool import Mana
from castable.budget import spend
from castable.game.events import Event
from castable.game.snapshot import Snapshot
from castable.referee.steps import Receipt
from castable.structs import FrozenStruct, replace
from castable_models.oracle.facts import has_rider
from castable_models.position.state import YOU, FloatingMana, Id


class Held(FrozenStruct):
    """One mana in the pool."""

    mana: Mana
    made_by: Id | None
    """None if the position began with it."""
    stated: FloatingMana


def held(mana: Mana, ability: str) -> Held:
    """Mana just made. A position names its source only if that implies what holds of the mana."""
    source = mana.source
    assert source is not None
    plain = mana.restriction is None and restriction_on(mana.types, source) is not None
    plain = plain or (carries_rider(mana.types, source) and not has_rider(ability))
    return Held(mana, source.id, FloatingMana(mana.types, None if plain else source.entry.card))


class PaymentState(Snapshot):
    """A snapshot during a payment. Its `events` are those since a player last had priority."""

    pool: tuple[Held, ...] = ()
    receipt: Receipt = Receipt()
    owed: tuple[Pain, ...] = ()
    """What the triggers that have not resolved will do to you."""
    poisoned: bool = False
    """Whether the payment has given you poison counters."""
    homing: Id | None = None
    """A commander that you put into the command zone when you may, to play it from there."""
    triggered: bool = False
    trigger_doubt: tuple[str, str] | None = None
    earlier: tuple[Event, ...] = ()
    """The events before those."""
    stops: tuple[tuple[Board, Snapshot], ...] = ()
    """The game before and after each step taken beforehand, once an ability has triggered."""

    @classmethod
    def of(cls, board: Board) -> "PaymentState":
        stated = board.state.players[YOU].mana_pool
        pool = [Held(m, None, s) for m, s in zip(floating(board), stated, strict=True)]
        return cls(board.state, [board], pool=tuple(pool))

    def charge(self, work: int) -> None:
        """Spend this much of the budget, and more for a larger board or pool."""
        spend(work + (len(self.latest[0].seen) + len(self.pool)) // 4)

    def with_pool(self, pool: tuple[Held, ...]) -> Self:
        stated = tuple([each.stated for each in pool])
        return replace(self.with_player(YOU, mana_pool=stated), pool=pool)

    def listing(self, heading: str, obj: GameObject) -> Self:
        """With the object's name under this heading of the receipt."""
        names = (*getattr(self.receipt, heading), obj.name)
        return replace(self, receipt=replace(self.receipt, **{heading: names}))

    def with_life(self, player: int, change: int) -> Self:
        """The player's life changes, and what you lose is on the receipt."""
        now = super().with_life(player, change)
        if player != YOU or change >= 0:
            return now
        return replace(now, receipt=replace(now.receipt, life=now.receipt.life - change))

    def with_player_counters(self, player: int, kind: str, amount: int) -> Self:
        now = super().with_player_counters(player, kind, amount)
        is_poison = player == YOU and kind == "poison"
        return replace(now, poisoned=True) if is_poison and now is not self else now

    def owing(self, pains: tuple[Pain, ...]) -> Self:
        """With triggers that will do this to you (CR 603.3)."""
        return replace(self, owed=self.owed + pains) if pains else self

    def with_nothing_owed(self) -> Self:
        """Once those triggers have resolved."""
        return replace(self.suffering(self.owed), owed=()) if self.owed else self

    def at_priority(self) -> Self:
        """With its events put among the earlier ones."""
        return replace(self, events=(), earlier=self.earlier + self.events)
