"""Branch and bound over the sources: exact, and quick while the choices are few.

It makes one pass for each amount of mana that could be left floating, which it treats as further
symbols to pay. In a pass all mana is spent, so sets of single mana that fit the symbols form a
matroid, and taking the cheapest first gives a bound that is most often the answer.
"""

from collections.abc import Iterator

from castable.budget import spend
from castable.payment.capacity import ENDLESS, capacity, untaps, within
from castable.payment.fast.bonuses import narrowings
from castable.payment.fast.bounds import ruled_out
from castable.payment.fast.finishing import Finisher, Incumbent
from castable.payment.fast.floating import amounts_to_float, floatable_mana, symbols_helped
from castable.payment.fast.hall import most_that_fit, sets_for
from castable.payment.fast.options import (
    Option,
    is_prerequisite,
    options_of,
    startable,
    substitutes_of,
)
from castable.payment.fast.stranding import LARGEST
from castable.payment.fast.symmetry import earlier_twins
from castable.payment.fast.tightening import ForcedDrop, ObjectBound, dominated, rivals
from castable.payment.objective import NEVER
from castable.payment.problem import (
    GONE,
    MAY_FLOAT,
    SLOT,
    SLOT_BITS,
    Pips,
    shift,
    size,
)
from castable.structs import replace

_NODE_WORK = 4
_NODES_BEFORE_TIGHTENING = 14
_NODES_BEFORE_SYMMETRY = 60
"""In a smaller search, these cost more than they save."""


def search(best: Incumbent) -> bool:
    """Improves the incumbent. True if that proves it the best, or that there is none."""
    problem, objective = best.problem, best.objective
    supply = problem.supply
    if size(supply.pool) >= LARGEST:
        return False
    finishers = []
    for index, bill in enumerate(problem.bills):
        if size(bill.pips) >= LARGEST or (problem.others and untaps(bill.demands)):
            return False
        if len(problem.bills) == 1 or not ruled_out(supply, bill):
            for pips, penalty in narrowings(bill.pips, problem.bonuses, best.bound.have):
                narrowed = bill if pips is bill.pips else replace(bill, pips=pips)
                finishers.append(Finisher(best, index, narrowed, penalty))
    # Giving something up seldom wins, so those sources are not even priced until it might.
    cheap = options_of(supply, objective, giving_up=False)
    unsearched, least = cheap.unsearched, NEVER
    for finisher in finishers:
        ManaSearch(finisher, cheap.found).run()
        least = min(least, finisher.least())
    if least + objective.given_up < best.cost:
        dear = options_of(supply, objective, giving_up=True)
        unsearched = min(unsearched, dear.unsearched)
        for finisher in finishers if dear.found else ():
            ManaSearch(finisher, cheap.found + dear.found).run()
    return unsearched == NEVER or least + unsearched >= best.cost


class ManaSearch:
    """The search for one bill's mana. Each set of options that pays it goes to the finisher."""

    def __init__(self, finisher: Finisher, activations: list[Option]) -> None:
        self.finisher, self.best, self.bill = finisher, finisher.best, finisher.bill
        best, bill, supply = self.best, self.bill, finisher.supply
        self.bound, self.objective, self.pool = best.bound, best.objective, supply.pool
        options = startable(activations, supply.pool)
        if bill.demands:
            options = options + substitutes_of(supply, bill, best.objective)
        if spared := best.problem.spared:
            options = [option for option in options if spared.isdisjoint(_groups(option))]
        if barred := best.problem.barred:
            origins = {(each.origin.group, each.origin.ability) for each in barred}
            options = [each for each in options if _origin(each) not in origins]
        if best.cost < NEVER:
            room = best.cost - finisher.least()
            options = [option for option in options if option.cost < room]
        spend(10 + 2 * len(options))
        # Options that cost mana come first, so that all the symbols are known to the others.
        self.leading: list[Option] = []
        self.units: list[Option] = []
        self.drops: dict[Option, int] = {}
        self.substitutes, needed = 0, bool(bill.prerequisite)
        self.widest = 1
        """The most mana that one option gains."""
        for option in options:
            leads = option.pips or option.net <= 0 or (needed and is_prerequisite(option, bill))
            (self.leading if leads else self.units).append(option)
            self.drops[option] = self._drop(option)
            self.widest = max(self.widest, option.net)
            if option.activation is None:
                self.substitutes += option.most
        self.prerequisites = 0
        """So many of the first options bring the bill's price about, and one must be chosen."""
        if bill.prerequisite:
            self.leading.sort(
                key=lambda each: (0, each.cost) if is_prerequisite(each, bill) else (1, 0)
            )
            self.prerequisites = sum([is_prerequisite(each, bill) for each in self.leading])
        self.units.sort(key=self._preference)
        self.options = self.leading + self.units
        self.base = finisher.floor(options)
        self.stock = dict(finisher.stock)
        self.life = ENDLESS if capacity(supply).layout.gains else supply.life - bill.life
        self.chosen: list[tuple[Option, int]] = []
        self.nodes = 0
        self.twins: dict[Option, list[int]] = {}
        self.last_filler: dict[int, int] = {}
        for index, option in enumerate(self.options):
            for move, _ in option.moves if option.activation else ():
                self.last_filler[move.to] = index
        self._most_useful: dict[Option, int] = {}
        self._used_up = [0] * (len(self.leading) + 1)
        """The most mana that the leading options from each one on could take and not give back."""
        for index in range(len(self.leading) - 1, -1, -1):
            option = self.leading[index]
            loses = -option.net * self._most(option) if option.net < 0 else 0
            self._used_up[index] = self._used_up[index + 1] + loses
        self._of_any_kind: ObjectBound | None = None
        self._by_object: ObjectBound | None = None
        self._rivals: list[tuple[int, int]] = []
        self._dominated: set[int] = set()
        self._forced: ForcedDrop | None = None
        self._harmless: list[int] = []
        self._harmless_at_first: list[int] = []

    def _drop(self, option: Option) -> int:
        drop = 0
        for move, count in option.moves if self.bound.guards else ():
            drop += count * self.bound.drop(move)
        return drop

    def _preference(self, option: Option) -> tuple[int, ...]:
        """The cheapest for each mana; among equals, what is of least other use."""
        move = option.moves[0][0] if option.moves else None
        return (
            option.unit_cost,
            -option.net,
            bool(move and move.place in self.bill.last),
            move.wear if move else 0,
            self.bound.touched(self.drops[option]),
            option.makes[0][0].bit_count(),
        )

    def run(self) -> None:
        if self.base >= NEVER or (self.bill.prerequisite and not self.prerequisites):
            return
        need = size(self.bill.pips) - size(self.pool)
        if need >= 0 or self.leading:
            self._pass(0, {})
        floating = self.objective.floating
        if self.base + self.finisher.stranded_anyway + floating >= self.best.cost:
            return
        makes = self._floatable()
        for floats in self._amounts_to_float(need, makes):
            least = self.base + self.finisher.stranded_anyway + floats * floating
            if least + self._any_kind().cheapest(0, self.stock, need + floats) >= self.best.cost:
                return
            self._pass(floats, makes)

    def _floatable(self) -> dict[Option, Pips]:
        return floatable_mana(self.finisher, self.options)

    def _amounts_to_float(self, need: int, floatable: dict[Option, Pips]) -> Iterator[int]:
        uses = {option: self._most(option) for option in self.options}
        return amounts_to_float(need, self.pool, floatable, uses)

    def _most(self, option: Option) -> int:
        """A filter that never runs out is of use at most once for each symbol that it can help."""
        if option.most < ENDLESS:
            return option.most
        if option not in self._most_useful:
            self._most_useful[option] = symbols_helped(option, self.finisher, self.options) + 1
        return self._most_useful[option]

    def _pass(self, floats: int, floatable: dict[Option, Pips]) -> None:
        """Search the payments that leave just so much mana floating."""
        pips, pool, bound = self.bill.pips, self.pool, self.bound
        slack = self.finisher.slack
        if pool:
            slack -= bound.of_mana(pool, LARGEST)
        if floats:
            pips = (*pips, (MAY_FLOAT, floats))
            pool = tuple([(mask | MAY_FLOAT, count) for mask, count in pool])
            lots = [(m, n * self._most(o)) for o, makes in floatable.items() for m, n in makes]
            slack += bound.of_mana((*pool, *[lot for lot in lots if lot[0] & MAY_FLOAT]), floats)
        symbols = pips
        for option in self.leading:
            symbols += option.pips
        amounts = size(pips) + size(pool) + self.widest
        sets = sets_for(symbols, LARGEST if self.leading else amounts)
        self.floats, self.floatable, self.sets = floats, floatable, sets
        self.ones, self.guards = sets.ones, sets.guards
        self.adds: list[int] = []
        self.lots: list[tuple[int, int, int, int]] = []
        """The other options' mana, cheapest first: what it crowds out, how much, its price."""
        self.first_lot: list[int] = []
        for option in self.leading:
            self.adds.append(sets.surplus(floatable.get(option, option.makes), option.pips))
            self.first_lot.append(0)
        for option in self.units:
            self.first_lot.append(len(self.lots))
            adds = 0
            for mask, count in floatable.get(option, option.makes):
                ones = sets.of_mana(mask)
                adds += count * ones
                self.lots.append((sets.ones - ones, count * option.most, option.cost, option.net))
            self.adds.append(adds)
        self.first_lot.append(len(self.lots))
        spend(5 + len(self.lots))
        if self.nodes >= _NODES_BEFORE_TIGHTENING:
            self._tighten_pass()
        cost = self.base + floats * self.objective.floating
        surplus = sets.guards + sets.surplus(pool, pips)
        self._lead(0, cost, surplus, size(pips) - size(pool), slack, 0)

    def _lead(
        self, start: int, cost: int, surplus: int, missing: int, slack: int, loss: int
    ) -> None:
        """Choose the options that cost mana, make none, or that the bill's price rests on."""
        met = bool(self.chosen) or not self.bill.prerequisite
        if met and missing >= 0 and (surplus + missing * self.ones) & self.guards == self.guards:
            first = len(self.leading)
            least = cost + self._cheapest(first, surplus, missing)
            if self._may_win(first, least, slack, missing, loss):
                if self._forced and self.chosen and missing:
                    self._harmless = self._forced.harmless(self.stock)
                self._extend(first, cost, least, surplus, missing, slack, loss)
                self._harmless = self._harmless_at_first
        for index in range(start, len(self.leading) if met else self.prerequisites):
            option = self.leading[index]
            most = min(self._available(option, index), self._most(option))
            if option.net >= 0:  # All mana is spent, so more than is missing has to be used up.
                room = missing + self._used_up[index + 1]
                most = 0 if room < 0 else min(most, room // option.net) if option.net else most
            for times in range(1, most + 1):
                self._count_node()
                dearer, fewer = cost + times * option.cost, missing - times * option.net
                less, hurt = slack - times * self.drops[option], loss + times * option.loss
                self._take(option, times)
                least = dearer + self._any_kind().cheapest(index + 1, self.stock, fewer)
                if self._may_win(index + 1, least, less, fewer, hurt):
                    more = surplus + times * self.adds[index]
                    self._lead(index + 1, dearer, more, fewer, less, hurt)
                self._take_back()

    def _extend(
        self, start: int, cost: int, bound: int, surplus: int, missing: int, slack: int, loss: int
    ) -> None:
        """Choose the other options, until no symbol is missing. None costs less than `bound`."""
        if not missing:
            self.finisher.finish(self.chosen, self.stock, cost - self.base, slack, self.floats)
            return
        best, ones, guards = self.best, self.ones, self.guards
        room = surplus + missing * ones
        for index in range(start, len(self.options)):
            option, adds = self.options[index], self.adds[index]
            most = min(self._available(option, index), missing // option.net)
            most = most_that_fit(room, option.net * ones - adds, most, guards)
            if most <= 0:
                spend(1)
                continue
            self._count_node()
            to_beat = best.cost
            if index > start:
                to_beat -= self._penalties(index, slack, missing, loss)
                if bound >= to_beat:
                    return
                bound = cost + self._cheapest(index, surplus, missing)
                if bound >= to_beat:
                    return
            if shared := self._by_object:
                least = cost + shared.cheapest(index, self.stock, missing, room, guards)
                if missing % self.widest:
                    activations = missing // self.widest + 1
                    least = max(least, cost + shared.fewest(index, self.stock, activations))
                if not self._may_win(index, least, slack, missing, loss):
                    return
            for times in range(most, 0, -1):
                dearer, fewer = cost + times * option.cost, missing - times * option.net
                more = surplus + times * adds
                if not fewer:
                    least = dearer
                elif times == option.most and option.net == 1:  # The bound begins just so.
                    least = bound
                else:
                    least = dearer + self._cheapest(index + 1, more, fewer)
                if least >= to_beat:
                    break
                less, hurt = slack - times * self.drops[option], loss + times * option.loss
                if self._may_win(index + 1, least, less, fewer, hurt):
                    self._take(option, times)
                    self._extend(index + 1, dearer, least, more, fewer, less, hurt)
                    self._take_back()
                    if bound + self.finisher.stranded_anyway >= best.cost:
                        return
                spend(_NODE_WORK)

    def _cheapest(self, start: int, surplus: int, missing: int) -> int:
        """The least that the missing mana costs from these options, if they could be split up."""
        if not missing:
            return 0
        cost, guards, lots = 0, self.guards, self.lots
        room = surplus + missing * self.ones
        for at in range(self.first_lot[start], len(lots)):
            crowds, count, price, gain = lots[at]
            if count > missing:
                count = missing
            if (room - count * crowds) & guards != guards:
                count = most_that_fit(room, crowds, count, guards)
            room -= count * crowds
            cost += count * price if gain == 1 else count * price // gain
            missing -= count
            if not missing:
                return cost
        return NEVER

    def _may_win(self, start: int, least: int, slack: int, missing: int, loss: int) -> bool:
        """Whether a payment that costs so much, and then its penalties, could beat the best."""
        best = self.best
        if least >= best.cost:
            return False
        if best.takes_any:
            return True
        return least + self._penalties(start, slack, missing, loss) < best.cost

    def _penalties(self, start: int, slack: int, missing: int, loss: int) -> int:
        """For dying, and for the other plays that are lost by the time all mana is made."""
        penalty = self.best.of_dying if loss >= self.life else 0
        if not self.bound.others:
            return penalty
        if self._forced and missing > 0:
            slack -= self._forced.of(missing, self._harmless[start])
        elif missing > self.substitutes:
            slack -= (missing - self.substitutes) * self.bound.any_mana
        return penalty + self.finisher.stranded(slack)

    def _any_kind(self) -> ObjectBound:
        """The bound on cost while options that cost mana are still open, whatever the kinds."""
        if self._of_any_kind is None:
            options = self.options
            gainful = [index for index, option in enumerate(options) if option.net > 0]
            gainful.sort(key=lambda index: options[index].unit_cost)
            homes = [self._home(option) for option in options]
            self._of_any_kind = ObjectBound(options, homes, gainful)
        return self._of_any_kind

    def _home(self, option: Option) -> int:
        """A place that the option takes an object from, and that nothing fills; or else GONE."""
        for move, _ in option.moves:
            place = move.place
            # A substitute is taken late, when the bill's other demands may have brought objects.
            is_first = option.activation or not (place & SLOT or untaps(self.bill.demands))
            if is_first and move.to != place and place not in self.last_filler:
                return place
        return GONE

    def _tighten(self) -> None:
        """Set up the bounds of `tightening`."""
        if not self.bill.prerequisite and self.finisher.weighs:
            self._rivals = rivals(self.options)
        if self.bound.others:
            drops = [self.drops[option] for option in self.options]
            homes = self._any_kind().homes
            self._forced = ForcedDrop(self.options, homes, drops, self.bound.all_guards)
            self._harmless = self._harmless_at_first = self._forced.harmless(self.finisher.stock)
            self.finisher.look_ahead()
        self._tighten_pass()

    def _tighten_pass(self) -> None:
        # The kinds that are left floating can matter to the other plays.
        pairs = [] if self.floats and self.bound.others else self._rivals
        self._dominated = dominated(pairs, self.adds, self.guards)
        whole, first = self._any_kind(), len(self.leading)
        homes = [home for home in whole.homes if home != GONE]
        if len(set(homes)) < len(homes):
            indexes = [at for at in whole.indexes if at >= first and at not in self._dominated]
            self._by_object = ObjectBound(self.options, whole.homes, indexes)
            makes = [self.floatable.get(option, option.makes) for option in self.options]
            self._by_object.mind_kinds(self.sets, makes)
        spend(len(self.options) + len(pairs))

    def _available(self, option: Option, index: int) -> int:
        """How often it can be chosen. An object may be owed to a place that is yet to be filled."""
        if index in self._dominated:
            return 0
        most, stock = option.most, self.stock
        for place in self.twins.get(option, ()):
            if stock.get(place, 0) > 0:
                return 0
        for move, count in option.moves:
            if move.to != move.place:
                place = move.place
                fillable = self.last_filler.get(place, -1) >= index or (
                    not option.activation and self.finisher.is_filled_before(place, option.demand)
                )
                most = min(
                    most, (within(stock, place) if fillable else stock.get(place, 0)) // count
                )
        return most

    def _take(self, option: Option, times: int) -> None:
        self.chosen.append((option, times))
        self._shift(option, times)

    def _take_back(self) -> None:
        option, times = self.chosen.pop()
        self._shift(option, -times)

    def _shift(self, option: Option, times: int) -> None:
        for move, count in option.moves:
            if option.activation:
                shift(self.stock, move, count * times)
            else:  # It arrives only after all the activations.
                self.stock[move.place] = self.stock.get(move.place, 0) - times

    def _count_node(self) -> None:
        spend(_NODE_WORK)
        self.nodes += 1
        if self.nodes == _NODES_BEFORE_TIGHTENING:
            self._tighten()
        elif self.nodes == _NODES_BEFORE_SYMMETRY:
            singles = [option for option in self.units if _takes_one_object(option)]
            places = [option.moves[0][0].place for option in singles]
            roles = [self._role(option) for option in singles]
            earlier = earlier_twins(places, roles, self.finisher.twins())
            self.twins = dict(zip(singles, earlier, strict=True))

    def _role(self, option: Option) -> tuple[object, ...]:
        """Equal for options that do the same with interchangeable groups."""
        source = option.activation.source if option.activation else None
        if source is None or not source.is_plain:
            return source, option.demand
        siblings = [each for each in self.finisher.supply.sources if each.home == source.home]
        return (siblings.index(source),)


def _takes_one_object(option: Option) -> bool:
    return len(option.moves) == 1 and option.moves[0][1] == 1


def _origin(option: Option) -> object:
    origin = option.activation and option.activation.source.origin
    return origin and (origin.group, origin.ability)


def _groups(option: Option) -> list[int]:
    needs = option.activation.source.needs if option.activation else ()
    return [place >> SLOT_BITS for place in (*needs, *[move.place for move, _ in option.moves])]
