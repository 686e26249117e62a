"""The general engine: builds the model, optimises it with CP-SAT and reads the payment off it."""

from collections import Counter

import msgspec
from ortools.sat.python import cp_model

from castable.budget import OutOfWorkError
from castable.payment.fast.capacity import ENDLESS, capacity, most_activations
from castable.payment.fast.ordering import arrange
from castable.payment.model.constraints import (
    Block,
    Flows,
    Ledger,
    Limits,
    Linear,
    Taken,
    all_kinds,
    total_pips,
)
from castable.payment.model.feeding import feeding_order, may_loop, one_round
from castable.payment.problem import (
    GONE,
    SLOT_BITS,
    Activation,
    Bills,
    Level,
    Move,
    Pips,
    Problem,
    Solution,
    Supply,
    Until,
    mana_type,
    shift,
    usage_key,
)

WORK_LIMIT = 4.0
"""In CP-SAT's deterministic time, so that the same problem always gets the same answer."""
MAX_PASSES = 8
MAX_WEIGHT = 1 << 40
_LAST_WEAR = 4


def solve(problem: Problem) -> Solution | None:
    """Try the relaxation first; put the order in the model only if its answer has none."""
    order = feeding_order(problem.supply)
    limits = _limits(problem)
    bound = None
    if not capacity(problem.supply).layout.doubles:
        relaxed = _Attempt(problem, order, limits, 0)
        if not relaxed.optimise():
            return None
        if found := relaxed.read():
            return found
        bound = relaxed.score if relaxed.optimal else None
    enough = _passes_needed(problem.supply, order, limits)
    found = None
    for passes in sorted({min(2, enough), min(MAX_PASSES, enough)}):
        staged = _Attempt(problem, order, limits, passes)
        found = staged.read() if staged.optimise() else None
        if passes == enough or (found and (found.score == bound or not problem.levels)):
            return found
    if found is None:
        raise OutOfWorkError
    return msgspec.structs.replace(found, optimal=False)


def _limits(problem: Problem) -> Limits:
    supply = problem.supply
    owed = sum(map(total_pips, (problem.bills, *problem.keep)))
    owed += max(map(total_pips, problem.other_plays), default=0)
    mana = one_round(supply) + owed
    cyclic = capacity(supply).layout.cyclic
    # A loop that gains anything at all pays the bill in a few rounds for each symbol.
    rounds = 4 * (mana + max((bill.life for bill in problem.bills), default=0)) + 4
    activations = [most_activations(source, supply.stock) for source in supply.sources]
    activations = [rounds if cyclic or times >= ENDLESS else times for times in activations]
    objects = sum(supply.stock.values()) + (rounds if cyclic else 0)
    return Limits(
        activations, objects, mana * (rounds if may_loop(supply) else 1), all_kinds(supply)
    )


def _passes_needed(supply: Supply, order: list[int], limits: Limits) -> int:
    """Enough passes for any order: one more than the activations whose place in it matters."""
    pays_life = any(source.life for source in supply.sources)
    by_home: Counter[int] = Counter()
    for at in order:
        source = supply.sources[at]
        ordered = source.pips or source.doubles or source.home == GONE or source.demands[1:]
        if ordered or (pays_life and source.life):
            key = source.home if source.home != GONE else -2 - at
            by_home[key] = max(by_home[key], limits.activations[at])
    return by_home.total() + 1


class _Attempt:
    """The whole problem as one model: this play, those to keep, and a copy for each rival."""

    def __init__(self, problem: Problem, order: list[int], limits: Limits, passes: int) -> None:
        self.problem, self.limits, self.passes = problem, limits, passes
        self.model = cp_model.CpModel()
        self.main = Ledger(self.model, problem.supply, limits)
        self.main.pay(problem.bills, 1, order, passes)
        self.later: list[tuple[Ledger, Bills]] = []
        last = self.main
        for bills in problem.keep:
            last = last.following()
            last.pay(bills, 1, order, passes)
            self.later.append((last, bills))
        self.kept = [self.model.new_bool_var("") for _ in problem.other_plays]
        for bills, kept in zip(problem.other_plays, self.kept, strict=True):
            ledger = self.main.following()
            ledger.pay(bills, kept, order, passes)
            for block in ledger.blocks:
                self.model.add(block.times == 0).only_enforce_if(~kept)
            self.later.append((ledger, bills))
        self._leave_spared()
        self._avoid_known()
        self.solver = cp_model.CpSolver()
        self.score: tuple[int, ...] = ()
        self.optimal = True

    def _leave_spared(self) -> None:
        spared = self.problem.spared
        for move, amount in self.main.moves():
            if move.place >> SLOT_BITS in spared:
                self.model.add(amount == 0)
        for block in self.main.blocks:
            if any(
                p >> SLOT_BITS in spared for p in self.problem.supply.sources[block.source].needs
            ):
                self.model.add(block.times == 0)

    def _avoid_known(self) -> None:
        used: dict[tuple[int, int], Linear] = {}
        pairs = [(usage_key(move), amount) for move, amount in self.main.moves()]
        pairs += [((GONE, b.source), b.times) for b in self.main.blocks if not b.taken]
        for key, amount in pairs if self.problem.avoid else ():
            used[key] = used.get(key, 0) + amount
        for bill, usage in self.problem.avoid:
            fewer = [self.model.new_bool_var("") for _ in usage]
            for flag, (key, count) in zip(fewer, usage.items(), strict=True):
                self.model.add(used.get(key, 0) < count).only_enforce_if(flag)
            self.model.add(sum(fewer) >= self.main.settlements[bill].chosen)

    def _level(self, level: Level) -> tuple[Linear, int]:
        """The level's expression, and a number that it cannot exceed."""
        main, problem, limits = self.main, self.problem, self.limits
        moves, sources = main.moves(), problem.supply.sources
        acts = sum(limits.activations) * max(self.passes, 1) + 3 * limits.objects
        match level:
            case Level.DYING:
                dying = self.model.new_bool_var("")
                self.model.add(main.life >= 1).only_enforce_if(~dying)
                return dying, 1
            case Level.GIVEN_UP:
                return sum(n for move, n in moves if move.given_up), limits.objects
            case Level.LIFE:
                hurts = [(move.damage, n) for move, n in moves]
                hurts += [
                    (sources[b.source].life + sources[b.source].damage, b.times)
                    for b in main.blocks
                ]
                hurts += [
                    (b.life, s.chosen) for b, s in zip(problem.bills, main.settlements, strict=True)
                ]
                return sum(life * n for life, n in hurts if life), acts * max(
                    [0, *(h for h, _ in hurts)]
                )
            case Level.STRANDED:
                return len(self.kept) - sum(self.kept), len(self.kept)
            case Level.USEFUL:
                return sum(n for move, n in moves if move.useful), limits.objects
            case Level.FLOATING:
                return sum(main.pool.values()), limits.mana
            case Level.STEPS:
                picked = [n for s in main.settlements for t in s.taken for m, n in t if m.steps]
                return sum(block.times for block in main.blocks) + sum(picked), acts
            case Level.WORTH:
                prices = [(problem.worth.get(m.place, 0), n) for m, n in moves if m.to != m.place]
                return sum(price * n for price, n in prices), acts * max(
                    [0, *problem.worth.values()]
                )
            case Level.COLORS_MISSED:
                shown = [self.model.new_bool_var("") for _ in range(5)]
                spent = [flow for settlement in main.settlements for flow in settlement.spent]
                for color, flag in enumerate(shown):
                    self.model.add(sum(n for kind, n in spent if mana_type(kind) == color) >= flag)
                return 5 - sum(shown), 5

    def optimise(self) -> bool:
        """False if it is proved that there is no payment."""
        levels = [self._level(level) for level in self.problem.levels]
        last = {place for bill in self.problem.bills for place in bill.last}
        wears = [
            (move.wear + _LAST_WEAR * (move.place in last), n) for move, n in self.main.moves()
        ]
        wear = sum(each * n for each, n in wears if each)
        rounds = (
            _combine([*levels, (wear, 3 * _LAST_WEAR * self.limits.objects)]) if levels else [0]
        )
        for number, objective in enumerate(rounds):
            solver = cp_model.CpSolver()
            solver.parameters.num_workers = 1
            solver.parameters.max_deterministic_time = WORK_LIMIT
            solver.parameters.linearization_level = 2
            solver.parameters.cp_model_probing_level = 0
            solver.parameters.symmetry_level = 0
            solver.parameters.catch_sigint_signal = False
            if not isinstance(objective, int):
                self.model.minimize(objective)
            elif number:
                continue
            status = solver.solve(self.model)
            if status == cp_model.INFEASIBLE:
                return False
            if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
                if number == 0:
                    raise OutOfWorkError
                self.optimal = False
                break
            self.solver = solver
            self.optimal = self.optimal and status == cp_model.OPTIMAL
            self.model.add(objective <= self._value(objective))
        self.score = tuple(self._value(expression) for expression, _ in levels)
        return True

    def _value(self, amount: Linear) -> int:
        return amount if isinstance(amount, int) else int(self.solver.value(amount))

    def read(self) -> Solution | None:
        """The payment, or None if the activations of some play in it have no workable order."""
        try:
            for at, (ledger, bills) in enumerate(self.later if not self.passes else ()):
                paid = any(self._value(settlement.chosen) for settlement in ledger.settlements)
                if paid and self._read(ledger, bills) is None:
                    # A rival is taken alone, so any other way to pay it will do.
                    alone = Problem(self._opening(ledger), bills, levels=())
                    if at < len(self.problem.keep) or solve(alone) is None:
                        return None
            return self._read(self.main, self.problem.bills)
        except OutOfWorkError:
            return None

    def _moves(self, taken: Taken) -> tuple[Move, ...]:
        return tuple(move for move, amount in taken for _ in range(self._value(amount)))

    def _kinds(self, flows: Flows) -> tuple[int, ...]:
        return tuple(kind for kind, amount in flows for _ in range(self._value(amount)))

    def _pool(self, pool: dict[int, Linear]) -> Pips:
        return tuple((kind, n) for kind, amount in pool.items() if (n := self._value(amount)))

    def _opening(self, ledger: Ledger) -> Supply:
        stock, pool, life = ledger.opening
        left = {place: self._value(amount) for place, amount in stock.items()}
        return Supply(ledger.supply.sources, left, self._pool(pool), self._value(life))

    def _activations(self, block: Block) -> list[Activation]:
        times = self._value(block.times)
        needs = self.problem.supply.sources[block.source].needs
        # A source that is sacrificed to its own ability goes last.
        picks = [sorted(self._moves(t), key=lambda m: m.place in needs) for t in block.taken]
        spent = [self._kinds(flows) for flows in block.spent]
        made = [self._kinds(flows) for flows in (*block.made, block.doubled)]

        def share(at: int, whole: int) -> slice:
            return slice(at * whole // times, (at + 1) * whole // times)

        return [
            Activation(
                block.source,
                tuple(tuple(moves[share(at, len(moves))]) for moves in picks),
                tuple(kind for each in spent for kind in each[share(at, len(each))]),
                tuple(sorted(kind for each in made for kind in each[share(at, len(each))])),
            )
            for at in range(times)
        ]

    def _read(self, ledger: Ledger, bills: Bills) -> Solution | None:
        index = next(at for at, s in enumerate(ledger.settlements) if self._value(s.chosen))
        bill, settlement = bills[index], ledger.settlements[index]
        activations = [
            activation for block in ledger.blocks for activation in self._activations(block)
        ]
        picks = tuple(self._moves(taken) for taken in settlement.taken)
        spent = self._kinds(settlement.spent)
        pays = [(mask, at) for mask, at, n in settlement.aids for _ in range(self._value(n))]
        aids = []
        for demand, moves in zip(bill.demands, picks, strict=True):
            for move in moves if demand.until is Until.AID else ():
                aids.append(pays.pop([mask for mask, _ in pays].index(move.weight))[1])
        if not self.passes:
            start = self._opening(ledger)
            for move in self._moves(ledger.card):
                shift(start.stock, move)
            pips = tuple((mask, n - aids.count(at)) for at, (mask, n) in enumerate(bill.pips))
            if Level.COLORS_MISSED in self.problem.levels:
                pips = tuple(Counter(spent).items())
            bare = [Activation(activation.source, activation.picks) for activation in activations]
            order = arrange(start, bare, pips, [], self._pool(ledger.pool) if self.later else ())
            if order is None:
                return None
            activations, spent = list(order.activations), order.spent
        return Solution(
            index, tuple(activations), picks, spent, tuple(aids), self.score, self.optimal
        )


def _combine(levels: list[tuple[Linear, int]]) -> list[Linear]:
    """Weighted sums that keep the levels' order, as few as fit in the solver's integers."""
    rounds: list[Linear] = []
    objective: Linear = 0
    span = 1
    for expression, most in levels:
        if isinstance(expression, int):
            continue
        if span * (most + 1) > MAX_WEIGHT and span > 1:
            rounds.append(objective)
            objective, span = 0, 1
        objective = objective * (most + 1) + expression
        span *= most + 1
    return [*rounds, objective]
