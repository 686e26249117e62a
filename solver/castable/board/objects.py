"""Objects and their characteristics (CR 109)."""

from typing import Any, TypeVar

from castable.structs import FrozenStruct, MutableStruct
from castable_models.cards.card import Card
from castable_models.mana import ManaCost
from castable_models.position.state import Entry, Id, StackEntry
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.terms import Zone

A = TypeVar("A", bound=Ability)


class Notes(MutableStruct):
    """The part of a memo that is read for every object of every board, so a dict is too slow.

    Each field belongs to the module that is named for it.
    """

    profile: Any = None
    survey: Any = None
    countering: bool | None = None
    inventory: str | None = None
    changes: Any = None
    mana_bounds: Any = None
    cache: Any = None


class Characteristics(FrozenStruct):
    """What an object is (CR 109.3). Objects that are alike share one, on any board.

    Make them with `printed.characteristics` or `printed.changed`, which keep the indexes true.
    """

    names: tuple[str, ...]
    types: frozenset[str]
    """Supertypes, card types and subtypes together, in lower case."""
    colors: frozenset[str]
    mana_cost: ManaCost | None
    mana_value: int
    power: int | None
    toughness: int | None
    """None where it has none, or where unread or hidden facts decide it."""
    keywords: frozenset[str]
    abilities: tuple[Ability, ...]
    """Those that basic land types give (CR 305.6) included."""
    by_kind: dict[type[Ability], tuple[Any, ...]]
    granted_by: dict[Ability, tuple[Id, ...]]
    """For each ability that other objects gave it, their ids: see `Board.granters`."""
    notes: Notes
    hidden: bool = False
    """An unknown card, of which nothing above is known."""
    standing: dict[Zone, tuple[Ability, ...]] = {}  # noqa: RUF012
    """The abilities that Board.statics indexes, by the zone in which they work."""
    memo: dict[object, Any] = {}  # noqa: RUF012
    """What later parts have worked out from these characteristics alone."""
    text_of: Card | None = None
    """The card whose rules text it has: None if it is face down or has lost its abilities.

    Ask the reader about this card for what `abilities` leaves out, such as triggers.
    """
    has_uses: bool = False
    """Whether anything in it could give a play on the battlefield, in a graveyard or in exile."""

    def of(self, kind: type[A]) -> tuple[A, ...]:
        return self.by_kind.get(kind, ())


class GameObject(MutableStruct):
    """An entry of the position as it is on a board. Compared by identity.

    Derived boards share objects, so none may be changed once its board is built.
    """

    entry: Entry
    zone: Zone
    controller: int
    traits: Characteristics
    on_stack: StackEntry | None = None
    effect_target: Id | None = None
    """For the object that stands for a resolved effect: what that effect applies to."""

    @property
    def id(self) -> Id:
        return self.entry.id

    @property
    def name(self) -> str:
        """The card's full name, as answers give it."""
        card = self.entry.card
        return card.name if card else "unknown"
