"""Branch and bound over sets of sources: exact, and quick while the choices are few.

It raises OutOfWorkError when they are not, and the problem goes on to CP-SAT.
"""

from functools import reduce
from operator import and_

from castable.budget import OutOfWorkError
from castable.payment.fast.bounds import aid, reserved, ruled_out
from castable.payment.fast.capacity import capacity, untaps
from castable.payment.fast.finishing import Budget, Finisher, Incumbent, RivalCheck
from castable.payment.fast.options import POOL, Option, Options
from castable.payment.fast.ordering import arrange
from castable.payment.fast.scores import Scale
from castable.payment.fast.stranding import StrandingBound
from castable.payment.fast.symmetry import earlier_twins, twins
from castable.payment.problem import ANY_KIND, GONE, Bill, Problem, Solution, Until, shift, size

MAX_NEED = 60
TWINS_FROM = 40
"""With less to choose from, finding the symmetry costs more than it saves."""


def solve(
    problem: Problem, watch: StrandingBound, check: RivalCheck, budget: Budget
) -> Solution | None:
    layout = capacity(problem.supply).layout
    if layout.cyclic or layout.doubles:
        raise OutOfWorkError
    best = Incumbent(problem, Scale(problem), watch, check, budget)
    for index, bill in enumerate(problem.bills):
        if len(problem.bills) == 1 or not ruled_out(problem.supply, bill):
            _Search(best, index, bill).run()
    best.catch_up()
    if best.bill == GONE:
        return None
    pips = problem.bills[best.bill].pips
    order = best.arrangement or arrange(problem.supply, best.activations, pips, best.aids)
    if order is None:
        raise OutOfWorkError
    score = best.scale.split(best.cost)
    return Solution(best.bill, order.activations, best.picks, order.spent, order.aids, score)


class _Search:
    """The search for one bill's mana. Each set that may be enough goes to the finisher."""

    def __init__(self, best: Incumbent, index: int, bill: Bill) -> None:
        problem, watch = best.problem, best.watch
        self.best, self.bill, self.scale, self.watch = best, bill, best.scale, watch
        self.need = size(bill.pips)
        untapping = untaps(bill.demands)
        if self.need > MAX_NEED or (untapping and problem.other_plays):
            raise OutOfWorkError
        self.stock = dict(problem.supply.stock)
        for number, (_, count) in enumerate(problem.supply.pool):
            self.stock[POOL - number] = count
        helped = aid(bill, self.stock, ANY_KIND) if bill.demands else 0
        self.ahead = self._ahead()
        self.slack = watch.after_spending(max(self.need - helped, 0)) - self.ahead
        lost = watch.stranded(self.slack)
        options = Options(problem, bill, self.scale, watch, watch.fields_of_others(lost))
        self.needs, self.options, self.first_plain = options.needs, options.all, options.first_plain
        self.potential = options.potentials()
        self.thorough = untapping or options.thorough()
        self.absorbs = any([option.net < 0 for option in self.options[: self.first_plain]])
        self.gains = capacity(problem.supply).layout.gains
        for option in self.options if untapping else ():
            option.crowds = min(option.crowds, 0)  # It may be tapped just to be untapped.
        self.chosen: list[Option] = []
        self.finisher = Finisher(best, index, bill, self._twins(lost))
        self.life_left = problem.supply.life - bill.life
        self._prepare_bounds()

    def _ahead(self) -> int:
        """What the objects that the bill must take will cost the rivals."""
        drop = 0
        for demand in (self.bill.card, *self.bill.demands):
            if demand and len(demand.moves) == 1 and demand.until is Until.COUNT:
                drop += self.watch.bill_drop(demand.moves[0]) * demand.count
            elif demand and demand.moves and demand.until is Until.COUNT and self.watch.guards:
                drop += reduce(and_, map(self.watch.object_drop, demand.moves)) * demand.count
        return drop

    def _twins(self, lost: tuple[int, ...]) -> dict[int, int]:
        problem, bill = self.best.problem, self.bill
        choices = len(self.options) * self.need
        for demand in bill.demands:
            choices += len(demand.moves) * demand.count
        if choices < TWINS_FROM or problem.avoid:
            return {}
        alive = [
            each for at, bills in enumerate(problem.other_plays) if at not in lost for each in bills
        ]
        found = twins(problem, bill, alive)
        plain = self.options[self.first_plain :]
        places, roles = [o.moves[0].place for o in plain], [o.role for o in plain]
        for option, places_before in zip(plain, earlier_twins(places, roles, found), strict=True):
            option.twins = places_before
        return found

    def _prepare_bounds(self) -> None:
        """For each index, the most mana and the least cost of any option from there on."""
        self.richest, self.cheapest = [0] * len(self.options), [0] * len(self.options)
        self.later: dict[int, int] = {}
        """For each place, the last option that moves objects to it."""
        most, least = 1, self.options[-1].cost if self.options else 0
        for index in range(len(self.options) - 1, -1, -1):
            option = self.options[index]
            most = self.richest[index] = option.net if option.net > most else most
            least = self.cheapest[index] = option.cost if option.cost < least else least
            for move in option.moves if option.activation else ():
                self.later.setdefault(move.to, index)
        self.floor = 0
        for demand in self.bill.demands:
            picks = demand.count if demand.until is Until.COUNT else min(demand.count, 1)
            self.floor += picks * min(map(self.scale.of_pick, demand.moves), default=0)

    def run(self) -> None:
        self.held = reserved(self.bill)
        for place, count in self.held.items():
            self.stock[place] = self.stock.get(place, 0) - count
        cost = self.bill.life * self.scale.life
        self._extend(0, cost, self.needs.start, self.needs.room, self.slack, 0, 0)

    def _extend(
        self, start: int, cost: int, have: int, room: int, slack: int, net: int, loss: int
    ) -> None:
        guards, scale, options, best = self.needs.guards, self.scale, self.options, self.best
        enough = have & guards == guards and self._finish(cost, slack, net, loss)
        if enough and not self._may_improve():
            return
        best.budget.spend(len(options) - start)
        first = start if start > self.first_plain else self.first_plain
        stranded, stock, potential = self.watch.stranded, self.stock, self.potential
        for index in (*range(first, len(options)), *range(start, first)):
            option = options[index]
            if (room - option.crowds) & (have + potential[index]) & guards != guards:
                continue
            least = cost + option.cost + self.floor
            missing = self.need - net - option.net
            if missing > 0:
                least -= -missing // self.richest[index] * self.cheapest[index]
            elif not (self.absorbs and option.special):
                least -= missing * scale.floating
            if loss + option.loss >= self.life_left and not self.gains:
                least += scale.dying
            if least + len(stranded(slack - option.drop)) * scale.stranded >= best.cost:
                continue
            if option.activation and not option.special:
                place = option.moves[0].place
                if stock[place] <= 0 or any(map(self._is_stocked, option.twins)):
                    continue
                shift(stock, option.moves[0])
            elif not self._take(option, index):
                continue
            self.chosen.append(option)
            self._extend(
                index,
                cost + option.cost,
                have + option.adds,
                room - option.crowds,
                slack - option.drop,
                net + option.net,
                loss + option.loss,
            )
            self.chosen.pop()
            self._shift(option, -1)

    def _may_improve(self) -> bool:
        """Whether more than enough could be better: an Island pays, so that Sol Ring's floats."""
        if self.thorough:
            return True
        return bool(self.watch.guards) and any(option.crowds <= 0 for option in self.chosen)

    def _is_stocked(self, place: int) -> bool:
        return self.stock.get(place, 0) > 0

    def _take(self, option: Option, index: int) -> bool:
        if self.chosen.count(option) >= option.most or any(map(self._is_stocked, option.twins)):
            return False
        self._shift(option, 1)
        for move in option.moves:
            if self.stock[move.place] < 0 and not self._is_fillable(move.place, option, index):
                self._shift(option, -1)
                return False
        return True

    def _is_fillable(self, place: int, option: Option, index: int) -> bool:
        """An object may be owed to a place that a later option, or the bill itself, will fill."""
        if self.later.get(place, GONE) >= index:
            return True
        demands = self.bill.demands[: max(option.aids, 0)]
        return any(move.to == place for demand in demands for move in demand.moves)

    def _shift(self, option: Option, times: int) -> None:
        for move in option.moves:
            if option.activation:
                shift(self.stock, move, times)
            else:
                self.stock[move.place] = self.stock.get(move.place, 0) - times

    def _finish(self, cost: int, slack: int, net: int, loss: int) -> bool:
        stock = dict(self.stock)
        for place, count in self.held.items():
            stock[place] += count
        return self.finisher.finish(
            self.chosen, stock, cost, slack + self.ahead, net - self.need, loss
        )
