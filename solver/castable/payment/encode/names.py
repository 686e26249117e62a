"""Names for the constraint model that a player can read."""

from castable.payment.encode.resources import Resources
from castable.payment.model.names import Names
from castable.payment.problem import (
    ANY_KIND,
    FIRST_KIND,
    FIRST_TALLY,
    FOR_GENERIC,
    FOR_WATERBEND,
    IN_GRAVEYARD,
    IN_HAND,
    SLOT,
    SLOT_BITS,
    SUBSTITUTES,
    TAPPED,
    TYPES,
    Bill,
    Demand,
    Move,
    Source,
    Until,
    kinds,
    mana_type,
)
from castable_models.mana import COLORS, MANA_TYPES
from castable_models.position.state import YOU
from castable_models.vocabulary.terms import Zone

_MEASURES = {
    Until.COUNT: "", Until.WEIGHT: "a total of ", Until.EXACT_WEIGHT: "a total of exactly ",
    Until.TYPES: "card types: ",
}  # fmt: skip


class BoardNames(Names):
    def __init__(self, resources: Resources) -> None:
        self.inventory, self.labels = resources.inventory, resources.mana_kinds.labels

    def _object(self, number: int) -> str:
        """Its name, with its id if another group has that name in the same zone."""
        group = self.inventory.groups[number]
        obj = group.members[0]
        others = (each.members[0] for each in self.inventory.groups.values() if each is not group)
        shared = any(other.name == obj.name and other.zone is obj.zone for other in others)
        return f"{obj.name} ({obj.id})" if shared else obj.name

    def place(self, place: int) -> str:
        group, slot = self.inventory.groups.get(place >> SLOT_BITS), place & SLOT
        if group is None:
            return f"your {self.inventory.player_counter_at(place)} counter"
        obj, name = group.members[0], self._object(group.number)
        if slot >= FIRST_TALLY:
            counters = obj.entry.counters[slot - FIRST_TALLY :]
            return f"{counters[0][0]} counter on {name}" if counters else f"activation of {name}"
        if slot in (IN_HAND, IN_GRAVEYARD):
            theirs = "" if obj.controller == YOU else "an opponent's "
            return f"{name} in {theirs}{'hand' if slot == IN_HAND else 'graveyard'}"
        if obj.zone is not Zone.BATTLEFIELD:
            return f"{name} in {obj.zone}"
        return f"{'tapped' if slot == TAPPED else 'untapped'} {name}"

    def move(self, demand: Demand, move: Move) -> str:
        return f"{self._verbs(demand) or 'use'} {self.place(move.place)}"

    def _verbs(self, demand: Demand) -> str:
        return " and ".join(verb.replace("_", " ") for verb in demand.purpose.verbs)

    def demand(self, demand: Demand) -> str:
        verbs = self._verbs(demand) or "use"
        if demand.until in _MEASURES:
            return f"{verbs} {_MEASURES[demand.until]}{demand.count}"
        return f"{verbs} all" if demand.until is Until.EMPTY else verbs

    def mana(self, mask: int) -> str:
        if mask == ANY_KIND:
            return "mana"
        if not mask & ~SUBSTITUTES:
            colors = "/".join(color for at, color in enumerate(COLORS) if mask >> at & 1)
            return f"{{{colors}}} substitute" if colors else "substitute"
        bits = kinds(mask & ~SUBSTITUTES & ((1 << FIRST_KIND + TYPES * (len(self.labels) + 2)) - 1))
        labels = {(kind.bit_length() - 1 - FIRST_KIND) // TYPES for kind in bits}
        types = "/".join(MANA_TYPES[at] for at in sorted({mana_type(kind) for kind in bits}))
        makers = {n: mana.source.name for n, mana, _ in self.labels.values() if mana.source}
        if 0 in labels or len(labels) != 1:
            return f"{{{types}}}"
        return f"snow {{{types}}}" if 1 in labels else f"{{{types}}} from {makers[labels.pop()]}"

    def symbol(self, mask: int) -> str:
        name = self.mana(mask) if mask & ~SUBSTITUTES else "{1}"
        generic = name == f"{{{'/'.join(MANA_TYPES)}}}" or mask & FOR_GENERIC
        return "waterbend" if mask & FOR_WATERBEND else "generic" if generic else name

    def source(self, source: Source) -> str:
        lots = [(self.mana(mask), count) for mask, count in source.makes]
        if all(" " not in name and count < 4 for name, count in lots):
            makes = "".join(name * count for name, count in lots)
        else:
            makes = " and ".join(f"{n} {name}" if n > 1 else name for name, n in lots)
        more = " or more" if source.growth else ""
        return f"{self._object(source.origin.group)} for {makes or 'its effect'}{more}"

    def bill(self, bill: Bill) -> str:
        mana = str(bill.price.total.mana) if bill.price else "its mana"
        return f"{mana} and {bill.life} life" if bill.life else mana
