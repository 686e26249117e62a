"""What has happened, for abilities to trigger on (CR 603.2, 700.1)."""

from collections.abc import Iterable

from castable.board.objects import GameObject
from castable.structs import FrozenStruct
from castable_models.position.state import YOU, Id

LOOKING_BACK = frozenset({"dies", "leaves", "sacrifice", "leaves graveyard"})
"""Events whose triggers are looked for on the board as it was just before (CR 603.10a)."""
NOT_MODELLED = "not modelled"
"""The event of a replacement effect's doing more than is modelled. Its object is that effect's."""
THEIR_ORDER = "their order"
"""The event of an opponent's choosing an order for replacement effects. Its object has one."""


class Event(FrozenStruct):
    """One change may be several events: a creature that dies also `leaves` and is `moved`."""

    name: str
    """As in `Trigger.happenings`."""
    obj: GameObject | None = None
    """As it was before it left a zone, or as it is once it has arrived."""
    player: int = YOU
    x: int = 0
    """The X of a spell, or how much life, damage or counters."""
    dies: bool = False
    """Its object went from the battlefield to a graveyard (CR 700.4)."""
    dealer: GameObject | None = None
    """The source of damage."""
    spent: str = ""
    """A letter for each mana that was spent to cast a spell."""
    kind: str = ""
    """Of counters; of ability, by its keyword; where a card goes; or how a permanent came."""
    treasures: int | None = 0
    """How many Treasures' mana was spent to cast a spell, if that is known."""


def moved_ids(events: Iterable[Event]) -> set[Id]:
    """The ids of the objects that have changed zones."""
    return {event.obj.entry.id for event in events if event.name == "moved" and event.obj}
