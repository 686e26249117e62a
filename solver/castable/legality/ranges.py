"""The values that X, or a repeatable cost's count, may take.

The quick check, or else the model with X as a variable, says where the range should end. That value
and the next are then put to the test like any other play, so that no range rests on a guess.
"""

from collections.abc import Callable, Iterator
from functools import reduce

from castable.board.context import Undecided
from castable.board.evaluate import value
from castable.board.reasons import Reason
from castable.budget import OutOfWorkError, spend
from castable.casting.doubts import bearing
from castable.casting.proposal import Announcement
from castable.casting.total_cost import Price, modifiers_of
from castable.legality.analysis import Choice
from castable.legality.candidate import LEGAL, LIMIT, Candidate, Finding
from castable.legality.objectives import ANY_PAYMENT, Wishes
from castable.legality.order_analysis import orders_of
from castable.legality.order_search import beforehand
from castable.legality.paying import best
from castable.legality.quick_verdict import allows_x, largest_paid_x
from castable.legality.shortfall import excuses, shortfall
from castable.legality.terms import Terms
from castable.legality.verdict import find
from castable.payment.fast.bounds import ruled_out
from castable.payment.problem import Bills, Growth, growth_between
from castable.payment.solve import BEYOND_ANY_POSITION, raised
from castable.referee import Referee
from castable.structs import ValueStruct, replace
from castable_models.caching import cached
from castable_models.vocabulary.casting import AdditionalCost
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.costs import Cost, Use, is_exact
from castable_models.vocabulary.footprint import MANA_VALUE, TARGETS, X_VALUE, footprint
from castable_models.vocabulary.mana_abilities import SpendAsThough
from castable_models.vocabulary.targets import NO_TARGETS
from castable_models.vocabulary.terms import StatIs, Term, X, walk

_GREATEST_STATED = 20
"""No rules text compares a mana value with a greater number."""
_LISTED = ("mana_value", "power", "toughness")
_FAR = 60
"""How far out a cost is priced again, to see that it grows evenly."""

ChoiceAt = Callable[[int], Choice]


class Span(ValueStruct):
    least: int
    most: int | None
    """None is unbounded."""
    gaps: tuple[int, ...] = ()
    doubt: Reason | None = None
    """Why a value that is left out could not be ruled out."""


def least_x(candidate: Candidate) -> int:
    return candidate.analysis.least_x(candidate.proposal)


def stated_most(candidate: Candidate) -> int | None:
    rule = candidate.proposal.x_rule
    if rule is None or rule.most is None:
        return None
    return value(rule.most, candidate.analysis.context(candidate.proposal))


def is_monotone(candidate: Candidate) -> bool:
    """Whether a larger X can only be harder, so that the possible values have no gaps."""
    return not (candidate.proposal.minds_x or _may_ease(candidate))


def only_dearer(candidate: Candidate) -> bool:
    """Whether a larger X costs at least as much, whatever modes and targets it opens up."""
    return _dearer_from(candidate) == 0


def _dearer_from(candidate: Candidate) -> int | None:
    """The X from which on a larger one costs at least as much, if there is one."""
    proposal, analysis = candidate.proposal, candidate.analysis
    modes = proposal.targeting.modes.modes if proposal.targeting.modes else ()
    rules: list[Term] = [*proposal.costs, *[m for _, m in modifiers_of(analysis.board, proposal)]]
    rules += [extra for _, extra in analysis.board.statics(AdditionalCost)]
    if any(map(_x_picks_objects, proposal.costs)) or any(mode.cost for mode in modes):
        return None
    if footprint(tuple(rules)).reads & TARGETS:
        return None
    return _GREATEST_STATED + 2 if _may_ease(candidate) else 0


def _may_ease(candidate: Candidate) -> bool:
    """CR 202.3e: X adds to mana value, which may earn a discount, convoke or restricted mana."""
    proposal, board = candidate.proposal, candidate.analysis.board
    if any(_x_picks_objects(cost) for cost in proposal.costs):
        return True
    rules: list[Term] = [modifier for _, modifier in modifiers_of(board, proposal)]
    if proposal.attempt.action == "cast":
        labelled = [mana for _, mana, _ in candidate.analysis.resources.mana_kinds.labels.values()]
        rules += [
            plays for mana in labelled if mana.restriction for plays in mana.restriction.only or ()
        ]
        rules += [
            plays for mana in labelled if mana.restriction for plays in mana.restriction.never
        ]
        rules += [rule for _, rule in board.statics(SpendAsThough)]
        rules += [rule.affects for _, rule in board.statics(Continuous) if board.changes_cards]
    return any([footprint(rule).reads & (X_VALUE | MANA_VALUE) for rule in rules])


@cached(4096)
def _x_picks_objects(cost: Cost) -> bool:
    uses = [part for part in walk(cost) if isinstance(part, Use)]
    return any(X() in walk(use.objects) or is_exact(use) for use in uses)


def _settled(candidate: Candidate) -> int:
    """An X above every number on the board that X could be compared with, and above the next."""
    seen = candidate.analysis.board.seen
    numbers = [_GREATEST_STATED]
    if candidate.proposal.minds_x or any(map(_x_picks_objects, candidate.proposal.costs)):
        asked = (*candidate.proposal.costs, candidate.proposal.targeting)
        counts = bool(candidate.proposal.checks) or not _only_compares_x(asked)
        numbers += [counts * (len(seen) + len(candidate.analysis.board.state.players))]
        numbers += [obj.traits.mana_value for obj in seen]
        numbers += [sum([obj.traits.mana_value for obj in seen]) * _adds_up(candidate)]
        numbers += [max(obj.traits.power or 0, obj.traits.toughness or 0) for obj in seen]
    return max(numbers) + 2


@cached(4096)
def _only_compares_x(terms: tuple[Term, ...]) -> bool:
    """Whether X stands only for a mana value or a size, and never for a number of objects."""
    parts = list(walk(terms))
    stats = [p for p in parts if isinstance(p, StatIs) and p.amount == X() and p.stat in _LISTED]
    return len(stats) == parts.count(X())


def _adds_up(candidate: Candidate) -> bool:
    return any(map(is_exact, walk(candidate.proposal.costs)))


def values_to_try(candidate: Candidate) -> Iterator[int]:
    """The values of X to try, until one is found for which the play is legal."""
    least, most = least_x(candidate), stated_most(candidate)
    if most is None or least <= most:
        yield least
    if not is_monotone(candidate):
        top = max(_settled(candidate), least + 1)
        for x in range(least + 1, (top if most is None else min(most, top)) + 1):
            spend(20)
            yield x


class Largest:
    """Finds the largest value that can be paid for, where a larger one is only ever harder."""

    def __init__(
        self, candidate: Candidate, choice_at: ChoiceAt, wishes: Wishes = ANY_PAYMENT
    ) -> None:
        self.candidate, self.choice_at, self.wishes = candidate, choice_at, wishes
        self.doubt: Reason | None = None

    def allows(self, number: int) -> bool:
        choice, candidate = self.choice_at(number), self.candidate
        if self._is_plain(choice):
            allowed = allows_x(candidate.analysis, candidate.proposal, choice.x)
            if allowed or (allowed is False and not bearing(candidate.analysis.board)):
                return allowed
        finding = find(candidate, choice, self.wishes)
        if finding is not LEGAL and self.doubt is None:
            self.doubt = next(iter(self._doubts(finding, choice)), None)
        return finding is LEGAL

    def _is_plain(self, choice: Choice) -> bool:
        """Whether nothing is chosen or wished but X, so that the quick check may answer."""
        candidate = self.candidate
        begins = candidate.native and not candidate.against
        return begins and self.wishes is ANY_PAYMENT and choice == Choice(choice.x)

    def _doubts(self, finding: Finding, choice: Choice) -> tuple[Reason, ...]:
        """Those of the finding, or else the unread lines that could overturn it."""
        board = self.candidate.analysis.board
        if finding.verdict == "unsure":
            return finding.reasons
        if self.wishes is not ANY_PAYMENT or not bearing(board):
            return ()
        reasons = finding.reasons or shortfall(self.candidate, choice)
        return excuses(self.candidate, choice, reasons) if reasons else ()

    def above(self, least: int, most: int | None) -> int | None:
        """From `least`, which is allowed, up to any stated `most`. None if there is no largest."""
        if most is not None and most <= least:
            return least
        try:
            guess = self._guess(least, most)
        except (OutOfWorkError, Undecided):
            guess = least
        if guess is None:
            return most
        low, high = least, (BEYOND_ANY_POSITION if most is None else most) + 1
        tried, step = min(max(guess, least + 1), high - 1), 1
        while high - low > 1:
            # Step away from the guess in ever longer strides, and then halve what is left.
            if self.allows(tried):
                low, tried = tried, tried + step
            else:
                high, tried = tried, tried - step
            tried, step = tried if low < tried < high else (low + high) // 2, step * 2
        if low < BEYOND_ANY_POSITION:
            return low
        if self._stops_growing(low):
            return None
        self.doubt = self.doubt or LIMIT  # Size alone proves no loop.
        return low

    def _stops_growing(self, number: int) -> bool:
        """Whether some way to pay for this value costs no more for the next."""
        pairs = zip(self._bills(number), self._bills(number + 1), strict=False)
        growths = [growth_between(bill, next_) for bill, next_ in pairs]
        return any([each and _is_nothing(each) for each in growths])

    def _guess(self, least: int, most: int | None) -> int | None:
        """Where the range should end; None if it is proved that there is no largest value."""
        analysis = self.candidate.analysis
        if self._is_plain(self.choice_at(least + 1)):
            found_at_once = largest_paid_x(analysis, self.candidate.proposal, least)
            if found_at_once is not None:
                return found_at_once
        base, bills = self._growing_bills(least)
        if not bills or (most is not None and base > most):
            return least
        supply = analysis.resources.supply
        stops = any([bill.growth and _is_nothing(bill.growth) for bill in bills])
        endless = [
            each for each in bills if not ruled_out(supply, raised(each, BEYOND_ANY_POSITION))
        ]
        # Any other guess is put to the test, so it does no harm if the cost grows unevenly.
        if (stops or endless) and not self._grows_evenly(base, bills):
            return least
        if stops:
            return BEYOND_ANY_POSITION if most is None else most
        for bill in endless if not (self.wishes.keep or self.wishes.spare) else ():
            loop = analysis.payer.loop(supply, bill, self.wishes.survive)
            if loop and self.allows(base + (1 if loop.mana.sure else _FAR)):
                return None
        top = _FAR if endless else BEYOND_ANY_POSITION
        top = top if most is None else min(top, most - base)
        problems = Terms(self.candidate, self.wishes).problems(analysis, supply, bills)
        found = [analysis.payer.largest_x(problem, top) for problem in problems]
        return max(
            [base + more for more in found if more is not None], default=max(base - 1, least)
        )

    def _growing_bills(self, least: int) -> tuple[int, Bills]:
        """A value from which the cost should grow evenly, and its bills with their growth."""
        changes = {each for price in self._prices(least) for each in price.adjustments}
        base = max(least, 1) + sum(
            [each.mana.mana_value() for each in changes if each.change != "more"]
        )
        low, next_ = self._bills(base), self._bills(base + 1)
        if len(low) != len(next_):
            return base, ()
        bills = [replace(a, growth=growth_between(a, b)) for a, b in zip(low, next_, strict=True)]
        return base, tuple(bills) if all([bill.growth for bill in bills]) else ()

    def _grows_evenly(self, base: int, bills: Bills) -> bool:
        """Whether the bills for a far higher value are what their growth makes them."""
        far = self._bills(base + _FAR)
        rests = [growth_between(raised(a, _FAR), b) for a, b in zip(bills, far, strict=False)]
        return len(bills) == len(far) and all([each and _is_nothing(each) for each in rests])

    def _prices(self, number: int) -> list[Price]:
        """On the board as it is, and with no thought of targets if there are none to be had."""
        analysis, proposal = self.candidate.analysis, self.candidate.proposal
        choice = self.choice_at(number)
        announcements = analysis.announcements(proposal, choice)
        if isinstance(announcements, Reason):
            announcements = [Announcement(replace(proposal.attempt, x=choice.x))]
        if len(announcements) > 1 and only_dearer(self.candidate):
            announcements = announcements[:1]
        return analysis.prices(proposal, announcements, choice)

    def _bills(self, number: int) -> Bills:
        candidate = self.candidate
        resources = candidate.analysis.resources
        card = resources.card(candidate.proposal, arriving=not candidate.native)
        return resources.bills(self._prices(number), card)


def _is_nothing(growth: Growth) -> bool:
    return not (growth.pips or growth.life or any(growth.counts))


def x_span(candidate: Candidate, least: Choice) -> Span:
    """The values of X for which the play is legal, given that it is for the `least` choice."""
    try:
        most = stated_most(candidate)
    except Undecided:
        most = least.x
    search = Largest(candidate, lambda x: replace(least, x=x))
    if is_monotone(candidate):
        top = search.above(least.x, most)
        return Span(least.x, top, (), search.doubt)
    found, x, settled = [least.x], least.x, max(_settled(candidate), least.x + 2)
    announcing = _Announcing(search, least, settled if most is None else min(most, settled))
    most = most if announcing.payable in (None, settled) else announcing.payable
    # Past all the numbers on the board, only whether X is odd can still make a difference.
    while (most is None or x < most) and (x < settled or found[-1] >= x - 1):
        if x >= settled and found[-2:] == [x - 1, x]:
            top = search.above(x, most)
            return Span(least.x, top, _gaps(found), search.doubt)
        x += 1
        try:
            spend(20)
        except OutOfWorkError:
            return Span(least.x, found[-1], _gaps(found), LIMIT)
        found += [x] if announcing.allows(x) else []
    return Span(least.x, found[-1], _gaps(found), search.doubt)


def _gaps(found: list[int]) -> tuple[int, ...]:
    return tuple(sorted(set(range(found[0], found[-1])) - set(found)))


class _Announcing:
    """Tells which values are legal mostly by whether they can be announced, which is cheap."""

    def __init__(self, search: Largest, least: Choice, most: int) -> None:
        self.search, candidate = search, search.candidate
        self.payable: int | None = None
        """The largest value, up to `most`, that can be paid for whatever the play's targets."""
        self._there: Candidate = candidate
        """The play as it is after the mana abilities that come before it, to pay for so much."""
        self._is_settled = not (orders_of(candidate.analysis) or bearing(candidate.analysis.board))
        """Whether no mana ability, and no unread line, can make up for a lack of targets."""
        start = _dearer_from(candidate)
        self._least = max(start or 0, least.x)
        if start is None or self._least > most or candidate.against or not candidate.native:
            return
        aimless = replace(candidate.proposal, targeting=NO_TARGETS, checks=(), minds_x=False)
        paying = Largest(Candidate(candidate.analysis, aimless), search.choice_at)
        is_paid = self._least == least.x or paying.allows(self._least)
        top = paying.above(self._least, most) if is_paid else None
        if top is not None and (there := self._when_announced(paying, top)):
            self.payable, self._there, search.doubt = top, there, paying.doubt

    def _when_announced(self, paying: Largest, x: int) -> Candidate | None:
        """The play after any steps that paying for `x` takes beforehand, which may cost targets."""
        candidate = self.search.candidate
        analysis, proposal = candidate.analysis, candidate.proposal
        orders, asked = orders_of(analysis), footprint(proposal.targeting).reads
        if not (orders and any([each.changes & asked for each in orders.singles])):
            return candidate
        payment = best(paying.candidate, paying.choice_at(x), ANY_PAYMENT)
        if payment is None or payment.doubts:
            return None
        early = tuple([step for step in payment.steps if step.before])
        if not early:
            return candidate
        referee = reduce(
            Referee.activate, early, Referee(analysis.board).with_a_view_to(proposal.attempt)
        )
        order = beforehand(analysis, proposal, early, referee)
        return Candidate(order.announcing, order.proposal) if order.proposal else None

    def allows(self, x: int) -> bool:
        search = self.search
        if self.payable is not None and self._least <= x <= self.payable:
            analysis, proposal = self._there.analysis, self._there.proposal
            ways = analysis.announcements(proposal, search.choice_at(x))
            if not isinstance(ways, Reason) and not all([each.doubts for each in ways]):
                return True
            if isinstance(ways, Reason) and ways.code == "targets" and self._is_settled:
                return False
        return search.allows(x)
