"""Mana that has been made, and what one activation makes."""

from castable.board.objects import GameObject
from castable.board.pain import Pain
from castable.budget import spend_on_writing
from castable.structs import FrozenStruct
from castable_models.vocabulary.mana_abilities import Restriction


class Mana(FrozenStruct):
    """One mana, whose type its controller picks from `types` as it is made."""

    types: str
    source: GameObject | None = None
    restriction: Restriction | None = None


class Yield(FrozenStruct):
    """One outcome of a mana ability, with replacements and triggered mana (CR 106.12, 605.1b)."""

    lots: tuple[tuple[Mana, int], ...]
    """Each mana, and how many of it."""
    pains: tuple[Pain, ...] = ()
    """From the ability's effect and from tapped-for-mana triggers."""
    doubles_pool: bool = False
    """It also doubles each type of mana left in the pool once its cost is paid."""

    @property
    def amount(self) -> int:
        return sum([count for _, count in self.lots])

    @property
    def mana(self) -> tuple[Mana, ...]:
        """One by one."""
        spend_on_writing(self.amount)
        return tuple([mana for mana, count in self.lots for _ in range(count)])
