"""All that can be done next: plays, mana abilities, and letting the stack resolve."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, count, islice

import msgspec

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import value
from castable.board.floating import carries_rider, floating
from castable.board.reasons import DOUBTS, Reason
from castable.budget import OutOfWorkError, Share, current, spend
from castable.casting import announce, propose, splices
from castable.casting.announcing import id_of
from castable.casting.doubts import doubts_in, weigh
from castable.casting.judging import doubt
from castable.casting.proposal import Announcement, Proposal
from castable.casting.total_cost import Price, Repeats
from castable.game.snapshot import Snapshot
from castable.legality.analysis import Analysis
from castable.legality.own_triggers import giving_targets
from castable.payment.solve import Payer
from castable.planning.bounds import most_mana
from castable.planning.idle import explores_only, is_idle, program_for
from castable.planning.paying import BoardPayments, activated
from castable.planning.survey import LineSurvey
from castable.planning.waste import wasted_by
from castable.referee import Referee
from castable.referee.orders import best_first
from castable.referee.steps import Step
from castable.resolving import Game, PaidPlay, branches, make, resolve_top
from castable.resolving.aiming import aimings
from castable.resolving.playing import land_play, tap_for_mana
from castable.structs import replace
from castable_models.errors import IllegalPlayError
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.abilities import Unread
from castable_models.vocabulary.casting import Escalate
from castable_models.vocabulary.costs import PayMana, TapSymbol, Use
from castable_models.vocabulary.footprint import aims_at_triggers
from castable_models.vocabulary.mana_abilities import ManaAbility

WORK_PER_POSITION = 400
"""The budget's work that counts as one unit of a plan's limit."""
_NO_TARGET = Reason("targets", "601.2c", "")


class Edge(msgspec.Struct, frozen=True, eq=False):
    """A play, mana abilities on their own, or with neither, the top of the stack resolving."""

    move: PaidPlay | None = None
    mana: tuple[Step, ...] = ()
    price: Price | None = None
    spent: int = 0
    script: tuple[int, ...] = ()
    """The option taken at each of its choices."""


Hop = tuple[tuple[Edge, ...], Game]
"""The last edge is the one that matters. Any before it tap for mana that it would waste."""
Allows = Callable[[Board, Proposal, Announcement], bool]
_Floated = tuple[tuple[Edge, ...], Board]
"""Mana abilities that go before a hop, and the board that they leave."""


def charge(board: Board, positions: float = 1) -> None:
    """For about the work of making so many positions, which grows with their size."""
    spend(positions * WORK_PER_POSITION * (0.35 + len(board.seen) / 80))


class Moves:
    """Whatever it cannot try, it notes among its doubts."""

    def __init__(self, survey: LineSurvey, breadth: int, allows: Allows) -> None:
        self.survey, self.breadth, self.allows = survey, breadth, allows
        self.doubts: dict[Reason, None] = {}
        self.cut_short = False

    def payments(self, board: Board, apart: frozenset[Id] = frozenset()) -> BoardPayments:
        key = BoardPayments, self.breadth, apart
        if key not in board.memo:
            board.memo[key] = BoardPayments(board, self.survey, self.breadth, apart)
            charge(board)
            self.cut_short |= self.survey.has_riders and _mixes_riders(board)
        payments: BoardPayments = board.memo[key]
        return payments

    def proposals(self, board: Board) -> list[Proposal]:
        if Proposal not in board.memo:
            board.memo[Proposal] = [each for each in propose(board) if self._is_sure(board, each)]
            charge(board)
            lacking = (obj for obj, line in board.statics(Unread) if line.lacks)
            if self.survey.has_unread or any(obj.controller == YOU for obj in lacking):
                self.doubts.update(dict.fromkeys(doubts_in(board)))
        found: list[Proposal] = board.memo[Proposal]
        return found

    def _is_sure(self, board: Board, proposal: Proposal) -> bool:
        is_open = self.survey.has_unread or bool(board.statics(Unread))
        if any(reason.code not in DOUBTS for reason in proposal.reasons):
            self._note(weigh(board, proposal, proposal.reasons) if is_open else ())
            return False
        doubts = proposal.reasons + (weigh(board, proposal, ()) if is_open else ())
        self.doubts.update(dict.fromkeys(doubts))
        is_aimed = aims_at_triggers(proposal.targeting)
        if is_aimed and giving_targets(Analysis(board, Payer("auto")), proposal):
            text = "targeting a trigger of its own payment"
            self.doubts[doubt(Undecided("unread", proposal.object.name, text))] = None
        return not doubts

    def _note(self, doubts: Iterable[Reason]) -> None:
        self.doubts.update(dict.fromkeys(doubts))

    def resolutions(self, board: Board) -> Iterator[Hop]:
        copies = self.breadth < 10 and board.state.stack[-1].text == "Storm"
        return self._thriftily(board, lambda now: self._hops(now, Edge(), resolve_top, copies))

    def plays(self, board: Board, proposal: Proposal) -> Iterator[Hop]:
        def hops(now: Board) -> Iterator[Hop]:
            same = (
                [proposal]
                if now is board
                else [p for p in self.proposals(now) if _is_same(p, proposal)]
            )
            return (hop for each in same for hop in self._plays(now, each))

        return self._thriftily(board, hops)

    def mana_steps(self, board: Board) -> Iterator[Hop]:
        return self._thriftily(board, self._mana_steps)

    def _mana_steps(self, board: Board) -> Iterator[Hop]:
        for steps, referee in self._activations(board, None):
            yield from self._hops(board, Edge(mana=steps), _tapping(referee))

    def _activations(
        self, board: Board, ids: frozenset[Id] | None
    ) -> Iterator[tuple[tuple[Step, ...], Referee]]:
        try:
            payments = self.payments(board)
            for steps in payments.activations(ids):
                charge(board, len(steps) / 2)
                with suppress(IllegalPlayError):
                    yield steps, activated(board, steps)
            self.cut_short |= payments.alternatives.cut_short
        except Undecided as undecided:
            self.doubts[doubt(undecided)] = None

    def _hops(
        self, board: Board, edge: Edge, act: Callable[[Game], None], first: bool = False
    ) -> Iterator[Hop]:
        def grouped(game: Game) -> None:
            game.grouping = self.survey.groups
            act(game)

        most = 1 if first else max(16, 4 * self.breadth)
        try:
            for number, game in enumerate(branches(board, grouped)):
                charge(board, 1 / 2)
                if number == most:
                    self.cut_short = True
                    return
                script = tuple([index for index, _ in game.taken])
                yield (replace(edge, script=script) if script else edge,), game
        except Undecided as undecided:
            self.doubts[doubt(undecided)] = None

    def _thriftily(self, board: Board, hops: Callable[[Board], Iterator[Hop]]) -> Iterator[Hop]:
        """The hops; and where one wastes an untapped source, the same with that tapped first."""
        wasted: set[Id] = set()

        def moves(node: _Floated) -> Iterable[tuple[tuple[Step, ...], Referee]]:
            return self._activations(node[1], frozenset(wasted)) if wasted else ()

        start: _Floated = (), board
        walk = best_first(start, moves, self._floated, lambda node: (-len(node[0]),))
        for (before, now), _ in walk:
            wasted.clear()
            for edges, game in hops(now):
                move, mana = edges[-1].move, edges[-1].mana
                wasted.update(wasted_by(now, game, move, mana, self.survey.changes_sources))
                yield before + edges, game

    def _floated(
        self, node: _Floated, steps: tuple[Step, ...], referee: Referee
    ) -> _Floated | None:
        """The board after more mana abilities, unless they set something off."""
        before, board = node
        for edges, game in self._hops(board, Edge(mana=steps), _tapping(referee)):
            if game.state.stack == board.state.stack and not (game.gaps or game.lost):
                return before + edges, game.board
        return None

    def _plays(self, board: Board, proposal: Proposal) -> Iterator[Hop]:
        if proposal.attempt.action == "land":
            move = land_play(proposal)
            if not isinstance(announce(board, proposal), Reason):
                yield from self._hops(
                    board, Edge(move), _making(move, Snapshot(board.state, [board]))
                )
            return
        try:
            for edge, payments in self._largest_x_first(board, proposal):
                made = edge.move
                assert made is not None
                if paid := payments.paid(proposal, made.total, made.steps):
                    charge(board, 1 / 2)
                    yield from self._hops(board, edge, _making(made, paid))
        except Undecided as undecided:
            self.doubts[doubt(undecided)] = None

    def _largest_x_first(
        self, board: Board, proposal: Proposal
    ) -> Iterator[tuple[Edge, BoardPayments]]:
        found: list[Iterator[tuple[Edge, BoardPayments]]] = []
        try:
            with Share(current().work / 2):
                for repeats in _repeats_of(proposal):
                    known = len(found)
                    for edges in self._by_x(board, proposal, repeats):
                        found.insert(0, edges)
                    if len(found) == known:
                        break
        except OutOfWorkError:
            self.cut_short = True
        return chain.from_iterable(found)

    def _by_x(
        self, board: Board, proposal: Proposal, repeats: Repeats
    ) -> Iterator[Iterator[tuple[Edge, BoardPayments]]]:
        """The edges for each X, smallest first, up to the first that is too dear."""
        rule = proposal.x_rule
        context = Context(board, proposal.attempt.subject, proposal.attempt)
        values: Iterable[int] = [0]
        if rule and rule.equals is not None:
            values = [max(0, value(rule.equals, context))]
        elif proposal.has_x:
            least = value(rule.least, context) if rule else 0
            most = None if rule is None or rule.most is None else value(rule.most, context)
            values = count(least) if most is None else range(least, most + 1)
        for x in values:
            charge(board, 1 / 2)
            announcements = self._announcements(board, proposal, x, repeats)
            ready = list(islice(announcements, 1))
            edges = self._edges_of_all(board, proposal, chain(ready, announcements), repeats)
            first = next(edges, None)
            if first:
                yield chain([first], edges)
            elif (ready and not proposal.minds_x) or self._is_beyond_reach(board, x):
                return

    def _edges_of_all(
        self,
        board: Board,
        proposal: Proposal,
        announcements: Iterable[Announcement],
        repeats: Repeats,
    ) -> Iterator[tuple[Edge, BoardPayments]]:
        """If one choice of targets cannot be paid for, no other is tried, unless it may be."""
        modes = proposal.targeting.modes
        may_differ = self.survey.minds_targets or self.survey.has_unread
        may_differ |= bool(
            modes and (self.survey.has(Escalate) or any(m.cost for m in modes.modes))
        )
        first, is_paid = None, False
        for each in announcements:
            aims = each.modes, each.attempt.targets
            first = first or aims
            if not (is_paid or may_differ or aims == first):
                return
            for edge in self._edges(board, proposal, each, repeats):
                is_paid = True
                yield edge

    def _is_beyond_reach(self, board: Board, x: int) -> bool:
        """More than your mana, life, objects and counters, with a discount for each object."""
        supply = self.payments(board).resources.supply
        objects = sum(supply.stock.values()) + len(board.seen)
        return x > objects and x > objects + most_mana(supply) + max(supply.life, 0)

    def _edges(
        self, board: Board, proposal: Proposal, announcement: Announcement, repeats: Repeats
    ) -> Iterator[tuple[Edge, BoardPayments]]:
        aims = [aim for aim in announcement.attempt.targets if not isinstance(aim, int)]
        costly = any(not isinstance(cost, PayMana | TapSymbol) for cost in proposal.costs)
        apart = [
            obj.id
            for obj in aims
            if obj.controller == YOU
            and (costly or ManaAbility in obj.traits.by_kind or self.survey.sources_differ)
        ]
        payments = self.payments(board, frozenset(apart))
        prices = payments.resources.pricer.prices(proposal, announcement, repeats)
        for price, record, spent in payments.records(proposal, prices):
            if left_out := _not_tried(board, proposal, price):
                message = f"{proposal.object.name}: lines with {left_out} are not searched."
                self.doubts[Reason("unread", None, message, proposal.object.name)] = None
            if not any(isinstance(cost, Use) and cost.at_random for cost in price.total.others):
                move = PaidPlay(proposal, record.total, record.steps, announcement.modes, repeats)
                yield Edge(move, (), price, spent), payments
        if undecided := payments.resources.take_doubt() or payments.resources.sources.doubt:
            self.doubts[doubt(undecided)] = None
        self.cut_short |= payments.alternatives.cut_short

    def _announcements(
        self, board: Board, proposal: Proposal, x: int, repeats: Repeats
    ) -> Iterator[Announcement]:
        """The usual choice of modes and targets first, and then those that could matter."""
        usual = self._sure(announce(board, proposal, x, repeats=repeats))
        if board.statics(Unread) and (proposal.targeting.targets or proposal.targeting.modes):
            self._note(weigh(board, proposal, (_NO_TARGET,)))
        allowed = self._allowed(board, proposal, usual)
        yield from allowed
        targeting = proposal.targeting
        if not usual or not (targeting.targets or targeting.modes):
            return
        if allowed and self._any_aim_will_do(board, proposal, allowed[0]):
            return
        attempt = usual[0].attempt
        known = {(each.modes, each.attempt.targets) for each in usual}
        options = aimings(targeting, Context(board, attempt.subject, attempt), self.survey.groups)
        for number, (modes, aims) in enumerate(islice(options, 4 * self.breadth + 13)):
            if number == 4 * self.breadth + 12:
                self.cut_short = True
            elif (modes, aims) not in known:
                ids = [id_of(board, aim) for aim in aims]
                charge(board, 1 / 2)
                announced = announce(board, proposal, x, (), modes or None, ids, repeats=repeats)
                yield from self._allowed(board, proposal, self._sure(announced))

    def _allowed(
        self, board: Board, proposal: Proposal, announced: list[Announcement]
    ) -> list[Announcement]:
        return [each for each in announced if self.allows(board, proposal, each)]

    def _any_aim_will_do(self, board: Board, proposal: Proposal, usual: Announcement) -> bool:
        survey, program = self.survey, program_for(proposal)
        if is_idle(program, survey, proposal) and not survey.minds_targets:
            return True
        if explores_only(program) and not (
            survey.minds_counters
            or survey.minds_targets
            or board.state.stack
            or survey.minds_leaving
        ):
            return True
        costs_nothing = not any(
            aim == YOU or survey.may_end_the_game
            if isinstance(aim, int)
            else aim.controller == YOU and survey.takes_permanents
            for aim in usual.attempt.targets
        )
        alone = survey.stands_alone(proposal.object.entry.card)
        return alone and costs_nothing and not proposal.targeting.modes

    def _sure(self, announced: list[Announcement] | Reason) -> list[Announcement]:
        if isinstance(announced, Reason):
            self.doubts.update({announced: None} if announced.code in DOUBTS else {})
            return []
        self.doubts.update(dict.fromkeys(reason for each in announced for reason in each.doubts))
        return [each for each in announced if not each.doubts]


def _mixes_riders(board: Board) -> bool:
    """Whether floating mana of one type differs in its rider. A payment cannot say which goes."""
    kinds = {
        (
            mana.types,
            mana.source.name if mana.source and carries_rider(mana.types, mana.source) else "",
        )
        for mana in floating(board)
    }
    return len(kinds) > len({letter for letter, _ in kinds})


def _making(move: PaidPlay, paid: Snapshot) -> Callable[[Game], None]:
    return lambda game: make(game, move, paid)


def _tapping(referee: Referee) -> Callable[[Game], None]:
    return lambda game: tap_for_mana(game, referee)


def _is_same(one: Proposal, other: Proposal) -> bool:
    return (
        all(
            getattr(one, name) == getattr(other, name)
            for name in ("face", "via", "options", "ability", "permission", "alternative_cost")
        )
        and one.object.zone is other.object.zone
    )


def _repeats_of(proposal: Proposal) -> Iterator[Repeats]:
    """How often its first repeatable cost is paid, from not at all (CR 702.33c)."""
    yield ()
    for optional in proposal.repeatable[:1]:
        yield from (((optional.option, times),) for times in count(1))


def _not_tried(board: Board, proposal: Proposal, price: Price) -> str | None:
    if len(proposal.repeatable) > 1:
        return proposal.repeatable[1].option
    if any(isinstance(cost, Use) and cost.at_random for cost in price.total.others):
        return "a cost that is paid at random"
    return (
        "a spliced card"
        if "arcane" in proposal.attempt.subject.traits.types and splices(board, proposal)
        else None
    )
