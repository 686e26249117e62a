"""Bounds that take more work to set up, for a search that has turned out not to be small.

The plain bound treats the options as if each had objects of its own. These know that a land has
only one tap, that some of its options are never better than others, and what the rest must strand.
"""

from castable.budget import spend
from castable.payment.fast.hall import HallSets, most_that_fit
from castable.payment.fast.options import Option
from castable.payment.fast.stranding import FIELD_BITS, GUARD
from castable.payment.objective import NEVER
from castable.payment.problem import GONE, Pips


class ObjectBound:
    """The least that mana costs, if the options of one object share it and can be split up."""

    def __init__(self, options: list[Option], homes: list[int], indexes: list[int]) -> None:
        """`indexes` are those of the options to count, cheapest first."""
        self.options, self.homes, self.indexes = options, homes, indexes
        self.crowds = [0] * len(options)
        """The sets of kinds in which the mana of each cannot be."""
        self._by_cost: list[int] = []

    def mind_kinds(self, sets: HallSets, makes: list[Pips]) -> None:
        """An option's mana may stand in for that of its object's dearer options."""
        later: dict[int, int] = {}
        for index in reversed(self.indexes):
            home = self.homes[index]
            mask = later.get(home, 0)
            for each, _ in makes[index]:
                mask |= each
            if home != GONE:
                later[home] = mask
            self.crowds[index] = sets.ones - sets.of_mana(mask)

    def cheapest(
        self, start: int, stock: dict[int, int], missing: int, room: int = 0, guards: int = 0
    ) -> int:
        """For so much mana, from the options from `start` on."""
        cost = 0
        counted: dict[int, int] = {}
        spend(len(self.indexes) // 4)
        for index in self.indexes:
            if missing <= 0:
                break
            if index < start:
                continue
            option, home = self.options[index], self.homes[index]
            if home == GONE:
                count = option.most * option.net
            else:
                before = counted.get(home, 0)
                count = stock.get(home, 0) * option.net - before
                if count <= 0:
                    continue
                counted[home] = before + count
            count, crowds = min(count, missing), self.crowds[index]
            if crowds:
                count = most_that_fit(room, crowds, count, guards)
                room -= count * crowds
            cost += count * option.cost // option.net
            missing -= count
        return cost if missing <= 0 else NEVER

    def fewest(self, start: int, stock: dict[int, int], activations: int) -> int:
        """For so many whole activations, whatever they make."""
        cost = 0
        counted: set[int] = set()
        if not self._by_cost:
            self._by_cost = sorted(self.indexes, key=lambda index: self.options[index].cost)
        for index in self._by_cost:
            option, home = self.options[index], self.homes[index]
            if index >= start and (home == GONE or home not in counted):
                counted.add(home)
                count = option.most if home == GONE else max(stock.get(home, 0), 0)
                cost += min(count, activations) * option.cost
                activations -= count
                if activations <= 0:
                    return cost
        return NEVER


class ForcedDrop:
    """What the other plays must yet lose: the missing mana, less what can be had at no loss."""

    def __init__(
        self, options: list[Option], homes: list[int], drops: list[int], guards: int
    ) -> None:
        self.options, self.homes, self.guards = options, homes, guards
        self.much = GUARD // (len(options) + 2)
        """More mana than this is not counted, so that sums stay inside their fields."""
        self.ones = guards >> (FIELD_BITS - 1)
        self.spares = [
            self._above_zero(min(option.net, self.much) * self.ones - drop) if option.net > 0 else 0
            for option, drop in zip(options, drops, strict=True)
        ]
        """For each option and field, the mana that it makes beyond what the field loses."""

    def _above_zero(self, fields: int) -> int:
        fields += self.guards
        standing = fields & self.guards
        return fields & (standing - (standing >> (FIELD_BITS - 1)))

    def harmless(self, stock: dict[int, int]) -> list[int]:
        """For each index, the most mana that the options from there on make at no loss."""
        spend(len(self.options))
        found, total = [0] * (len(self.options) + 1), 0
        counted: dict[int, int] = {}
        for index in range(len(self.options) - 1, -1, -1):
            option, home, spare = self.options[index], self.homes[index], self.spares[index]
            most = option.most if home == GONE else stock.get(home, 0)
            if most > 0 and most * option.net >= self.much:
                total += self.much * self.ones
            elif most > 0 and spare:
                if before := counted.get(home, 0):
                    spare = self._above_zero(spare - before)
                if home != GONE:
                    counted[home] = before + spare
                total += most * spare
            found[index] = total
        return found

    def of(self, missing: int, harmless: int) -> int:
        return self._above_zero(min(missing, self.much) * self.ones - harmless)


def rivals(options: list[Option]) -> list[tuple[int, int]]:
    """The pairs of options in which the first is no worse, but perhaps for the kinds it makes."""
    alike: dict[object, list[int]] = {}
    for index, option in enumerate(options):
        if option.activation:
            source = option.activation.source
            effects = source.gain, source.needs, source.stays, source.reads, source.changes
            key = option.moves, option.pips, option.net, source.needs_priority, effects
            if option.moves and all([move.to != move.place for move, _ in option.moves]):
                alike.setdefault(key, []).append(index)
    spend(sum([1 + len(indexes) ** 2 // 2 for indexes in alike.values()]))
    return [
        (first, second)
        for indexes in alike.values()
        for first in indexes
        for second in indexes
        if first != second and _is_no_dearer(options[first], options[second])
    ]


def _is_no_dearer(first: Option, second: Option) -> bool:
    assert first.activation
    assert second.activation
    ours, theirs = first.activation.source, second.activation.source
    hurts_no_more = ours.life <= theirs.life and ours.damage <= theirs.damage
    return first.cost <= second.cost and first.most >= second.most and hurts_no_more


def dominated(pairs: list[tuple[int, int]], adds: list[int], guards: int) -> set[int]:
    """The options with a rival whose mana pays all that theirs does. Of equals, the first stays."""
    found: set[int] = set()
    for first, second in pairs:
        if first not in found and (guards + adds[first] - adds[second]) & guards == guards:
            found.add(second)
    return found
