"""How the side effects of mana abilities change what the other sources make."""

from collections import Counter
from collections.abc import Iterator

from castable.board.mana import activation, taps
from castable.board.objects import GameObject
from castable.legality.changes import CARDS
from castable.legality.suiting import suiting_costs
from castable.legality.what_if import Outputs, WhatIfBoard, excess, outputs_of
from castable.payment.capacity import ENDLESS, capacity, remainder
from castable.payment.encode.influence import influence_on
from castable.payment.encode.mana_kinds import every_label
from castable.payment.encode.resources import Resources
from castable.payment.problem import Supply
from castable_models.mana import MANA_TYPES
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.footprint import CHANGEABLE, MANA_RULES, NEW_USES, POOL, footprint
from castable_models.vocabulary.mana_abilities import ManaAbility

Gain = tuple[GameObject, ManaAbility, str, int]
"""A source that is better on some board, with the types and amount of its further mana."""
Gains = dict[WhatIfBoard, list[Gain]]


class SourceChanges:
    """Compares your sources with what they are on each what-if board, when it is first asked."""

    def __init__(
        self, resources: Resources, singles: list[WhatIfBoard], combined: list[WhatIfBoard]
    ) -> None:
        self.board, self.resources = resources.board, resources
        self.singles, self.combined = singles, combined
        yours = [obj for obj in self.board.seen if obj.controller == YOU]
        self.makers = [obj for obj in yours if ManaAbility in obj.traits.by_kind]
        self._outputs: dict[Id, Outputs] = {}
        self._known_sources: list[tuple[list[GameObject], int, int]] = []
        self._known_takers: list[tuple[list[GameObject], ManaAbility]] | None = None
        self._known_gains: Gains | None = None
        self._known_supply: Supply | None = None
        self._entangled: frozenset[Id] | None = None

    def _output(self, obj: GameObject) -> Outputs:
        if obj.id not in self._outputs:
            self._outputs[obj.id] = outputs_of(self.board, obj)
        return self._outputs[obj.id]

    def _compared(self, what_if: WhatIfBoard, gains: bool) -> Iterator[tuple[GameObject, Outputs]]:
        """Each source that the side effects may change, with what it does afterwards."""
        for copies, helped_by, reads in self._sources():
            obj = (
                _staying(copies, what_if)
                if what_if.changes & (helped_by if gains else reads)
                else None
            )
            if obj and not (_is_steady(obj) and what_if.leaves_alone(obj)):
                yield obj, what_if.outputs(obj.id)

    def _sources(self) -> list[tuple[list[GameObject], int, int]]:
        """Each group of them, with the changes that could help it, and all that it reads."""
        if not self._known_sources:
            supply = self.resources.supply
            for group in dict.fromkeys(map(self.resources.inventory.group_of, self.makers)):
                known = footprint(group.members[0].traits.of(ManaAbility))
                helped_by = (supply.reading(known.helped_by) | MANA_RULES) & ~POOL
                reads = (supply.reading(known.reads) | MANA_RULES) & ~POOL
                self._known_sources.append((group.members, helped_by, reads))
        return self._known_sources

    def gains_on(self, what_if: WhatIfBoard) -> list[Gain]:
        """Each source that is better there, with the types and amount of its further mana."""
        found = [
            (obj, *more)
            for obj, after in self._compared(what_if, gains=True)
            for more in excess(self._output(obj), after)
        ]
        if what_if.changes & (influence_on(self.board).on_paying | MANA_RULES):
            for was, obj in what_if.altered():
                is_new = was is None or ManaAbility not in was.traits.by_kind
                if is_new and obj.controller == YOU and ManaAbility in obj.traits.by_kind:
                    found += [(obj, *more) for more in excess({}, outputs_of(what_if.board, obj))]
        return found + self._better_supplied(what_if)

    def _better_supplied(self, what_if: WhatIfBoard) -> list[Gain]:
        """All the mana of the abilities whose costs have more to take there."""
        found: list[Gain] = []
        for copies, ability in self._takers():
            obj = _staying(copies, what_if)
            if obj and suiting_costs(self.board, [what_if], ability.cost, activation(obj)):
                made = excess({}, what_if.outputs(obj.id))
                found += [(obj, *more) for more in made if more[0] == ability]
        return found

    def _takers(self) -> list[tuple[list[GameObject], ManaAbility]]:
        """Each ability whose cost takes other objects, with the group that has it."""
        if self._known_takers is None:
            self._known_takers = [
                (copies, ability)
                for copies, _, _ in self._sources()
                for ability in dict.fromkeys(copies[0].traits.of(ManaAbility))
                if footprint(ability).takes_others
            ]
        return self._known_takers

    @property
    def gains(self) -> Gains:
        if self._known_gains is None:
            found = {each: self.gains_on(each) for each in (*self.singles, *self.combined)}
            self._known_gains = {what_if: gains for what_if, gains in found.items() if gains}
        return self._known_gains

    @property
    def hopeful_supply(self) -> Supply:
        if self._known_supply is None:
            self._known_supply = self._supply_at_best()
        return self._known_supply

    def _supply_at_best(self) -> Supply:
        """With all the further mana that a better source could make, at no cost."""
        supply, inventory = self.resources.supply, self.resources.inventory
        most: dict[tuple[Id, str], int] = {}
        for obj, ability, types, amount in [gain for each in self.gains.values() for gain in each]:
            there = self.board.by_id(obj.id)
            copies = len(inventory.group_of(there).members) if there else 1
            times = 0 if obj.entry.tapped else copies
            times = times if taps(ability) and not capacity(supply).layout.cyclic else ENDLESS
            if footprint(ability).changes & NEW_USES:  # What it untaps may make any mana again.
                types, times = MANA_TYPES, ENDLESS
            most[obj.id, types] = max(amount * times, most.get((obj.id, types), 0))
        pool: Counter[int] = Counter()
        for id in dict.fromkeys([id for id, _ in most]):
            lots = [(types, amount) for (each, types), amount in most.items() if each == id]
            pool[every_label("".join([types for types, _ in lots]))] += max(n for _, n in lots)
        return remainder(supply, supply.stock, (*supply.pool, *(+pool).items()), supply.life)

    @property
    def entangled(self) -> frozenset[Id]:
        """The sources whose mana depends on what has happened, and the objects it depends on."""
        if self._entangled is None:
            self._entangled = self._find_entangled()
        return self._entangled

    def _find_entangled(self) -> frozenset[Id]:
        inventory, found = self.resources.inventory, set[Id]()
        for what_if in (*self.singles, *self.combined):
            changed = {
                member.id
                for obj, after in self._compared(what_if, gains=False)
                if after != self._output(obj)
                for member in inventory.group_of(obj).members
            }
            changed |= {obj.id for obj, *_ in self.gains.get(what_if, ())}
            alone = what_if not in self.combined
            if alone:
                matters = bool(changed or what_if.changes & MANA_RULES)
            else:
                matters = not changed <= found or self._exceeds_its_parts(what_if)
            if matters:
                found |= changed | what_if.ids
        for obj in self.makers:
            for ability in obj.traits.of(ManaAbility):
                if ability.only_beforehand or footprint(ability).reads & CARDS:
                    found.add(obj.id)
        return frozenset(found)

    def _exceeds_its_parts(self, combined: WhatIfBoard) -> bool:
        """Whether a source gains more there than by all the side effects one by one."""
        gains = self.gains.get(combined, [])
        apart = (
            [gain for each in self.singles for gain in self.gains.get(each, ())] if gains else []
        )
        for obj, _, _, amount in gains:
            if amount > sum([more for other, _, _, more in apart if other.id == obj.id]):
                return True
        return False


def _staying(copies: list[GameObject], what_if: WhatIfBoard) -> GameObject | None:
    for obj in copies:
        if obj.id not in what_if.moved:
            return obj
    return None


def _is_steady(obj: GameObject) -> bool:
    """Whether its mana abilities read nothing that paying a cost can change."""
    return not footprint(obj.traits.of(ManaAbility)).reads & CHANGEABLE
