"""Every play of a position and its best payment, by trying each step that the referee allows.

It shares the reader, the board, the proposals and the referee with the solver, and no more.
"""

import re
from collections import Counter, defaultdict, deque
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from castable.board.board import Board
from castable.board.graveyard import has_use
from castable.casting import propose
from castable.casting.keys import key_of
from castable.referee import Referee
from castable_models.errors import IllegalPlayError
from castable_models.mana import COLOR_WORDS
from castable_models.position.state import YOU, Entry, StackEntry
from castable_models.vocabulary.terms import Zone
from tests.proof.naive_costs import signature, totals, x_bounds

MOST_STEPS = 7
"""Only a loop allows more mana abilities than this in one payment of a generated position."""
MOST_X = 30

_LEAVING = {"sacrifice", "discard", "exile", "delve", "return", "to_library", "to_graveyard"}
_TO_GRAVEYARD = {"sacrifice", "discard", "to_graveyard"}
_AIDS = {"convoke", "delve", "improvise"}
_MADE = re.compile(r"[Aa]dds? [^.]*")


class Score(NamedTuple):
    """The contract's default objective, most important first."""

    dying: bool
    given_up: int
    life: int
    stranded: int
    useful: int
    floating: int
    steps: int


def name_of(proposal):
    """Copies off the battlefield are one play, whichever of them a mana ability moves."""
    obj = proposal.object
    return key_of(proposal), obj.id if obj.zone is Zone.BATTLEFIELD else None


def announcing_board(table):
    """CR 117.5: what a mana ability triggered is on the stack by the time of the play."""
    if not table.triggered:
        return table.board
    trigger = StackEntry(Entry("trigger", None), YOU, ability=True)
    return Board(replace(table.state, stack=(*table.state.stack, trigger)))


def replay(board, play, payment):
    """The table after the payment, which must meet a total cost worked out here, and its board."""
    table = Referee(board)
    before = [step for step in payment.steps if step.before]
    for step in before:
        table = table.activate(step)
    there = announcing_board(table)
    aims = {"modes": payment.modes, "targets": payment.targets, "spliced": payment.spliced}
    refusal = IllegalPlayError("the play cannot be announced")
    for proposal in propose(there, only=there.by_id(play.id)):
        if key_of(proposal) != play.key or proposal.reasons:
            continue
        if play.action == "land":
            return table.announce(play.id), there
        for total in totals(there, proposal, payment.x or 0, payment.repeats.items(), **aims):
            try:
                return Referee(board).pay(total, payment.steps), there
            except IllegalPlayError as error:
                refusal = error
    raise refusal


class BruteForce:
    def __init__(self, state):
        self.board = Board(state)
        self.everything = propose(self.board, everything=True)
        self.start = Referee(self.board, [p.object.id for p in self.everything if p.same_as])
        self.cut_short = False
        """A loop was followed only so far, so there may be more than was found."""
        faces = [face for obj in self.board.seen if obj.entry.card for face in obj.entry.card.faces]
        self._text = _MADE.sub("", " ".join(f.mana_cost + f.oracle_text for f in faces))
        self._idle = {
            ord(color): "*"
            for word, color in COLOR_WORDS.items()
            if not re.search(rf"[{{/]{color}[}}/]|{word}", self._text)
        }
        self._counting = any(re.search(r"Add .* for each .*card in", f.oracle_text) for f in faces)
        self._reached = {}
        self._affordable = {}

    def _reach(self, starts, before, without_priority=False):
        """Each table that mana abilities lead to from these, by the fewest steps."""
        waiting, queue, seen = deque(sorted(starts, key=lambda pair: len(pair[1]))), deque(), set()
        while waiting or queue:
            fresh = not queue or (waiting and len(waiting[0][1]) < len(queue[0][1]))
            table, steps = (waiting if fresh else queue).popleft()
            if (key := table.key()) in seen:
                continue
            seen.add(key)
            if len(steps) > MOST_STEPS:
                self.cut_short = True
                continue
            yield table, steps
            tried = set()
            for step, after in table.moves(before):
                if without_priority and "only as" in step.ability:
                    continue
                # Colours that no card asks for are all alike.
                alike = replace(step, mana="".join(sorted(step.mana.translate(self._idle))))
                if alike not in tried or any(part.spent for part in step.costs):
                    tried.add(alike)
                    queue.append((after, (*steps, step)))

    def _situation(self, table):
        """All of a table that can bear on which plays may begin and what they cost."""
        you = table.state.players[YOU]
        if "tapped" not in self._text:
            you = replace(you, battlefield=tuple(replace(e, tapped=False) for e in you.battlefield))
        return replace(you, mana_pool=()), table.triggered

    @cached_property
    def beginnings(self):
        """For each play: a board on which it may begin, its proposal, and the tables like it."""
        situations = defaultdict(list)
        for table, steps in self._reach([(self.start, ())], before=True):
            situations[self._situation(table)].append((table, steps))
        found = defaultdict(list)
        for tables in situations.values():
            board = announcing_board(tables[0][0])
            for proposal in propose(board):
                if not proposal.reasons and self._is_first_copy(proposal):
                    found[name_of(proposal)].append((board, proposal, tables))
        return found

    def _is_first_copy(self, proposal):
        obj = proposal.object
        return obj.zone is not Zone.BATTLEFIELD or all(
            obj.id not in each.same_as for each in self.everything
        )

    def _while_casting(self, total, groups):
        attempt = total.attempt
        card = attempt.subject.id if attempt.action == "cast" else None
        key = card, total.has_mana, tuple(map(id, groups))
        if key not in self._reached:
            starts = [
                (table if card is None else table.announce(card), steps)
                for tables in groups
                for table, steps in tables
            ]
            self._reached[key] = list(self._reach(starts, False)) if total.has_mana else starts
        return self._reached[key]

    def payments(self, name, count=0):
        """Each payment for this X or repeat count: board, total, table, mana steps, cost steps."""
        ways = {}
        for board, proposal, tables in self.beginnings.get(name, ()):
            least, most = x_bounds(board, proposal) if proposal.has_x else (0, None)
            if count < least or (most is not None and count > most):
                continue
            repeats = [(each.option, count) for each in proposal.repeatable]
            for total in totals(board, proposal, count * proposal.has_x, repeats):
                ways.setdefault(signature(total), (board, total, []))[2].append(tables)
        for board, total, groups in ways.values():
            for table, steps in self._while_casting(total, groups):
                for costs in _cost_steps(table, total):
                    yield board, total, table, steps, costs

    def counts(self, name):
        """The values of X, or of the repeat count, that can be paid for; [0] if it has neither."""
        proposals = [proposal for _, proposal, _ in self.beginnings.get(name, ())]
        if any(proposal.attempt.action == "land" for proposal in proposals):
            return [0]
        open_ended = any(proposal.has_x or proposal.repeatable for proposal in proposals)
        found = []
        for count in range(MOST_X + 1 if open_ended else 1):
            if count > max([0, *found]) + 5:
                break
            if next(self.payments(name, count), None):
                found.append(count)
        return found

    def best(self, name, count=0, other_plays=True):
        """The best score and steps that reach it."""
        found = []
        for board, total, table, steps, costs in self.payments(name, count):
            receipt = table.receipt
            spent = len(self._given_up(steps + costs)), receipt.life
            found.append((spent, board, total, table, steps, costs))
        best = None
        for spent, board, total, table, steps, costs in sorted(found, key=lambda each: each[0]):
            if best and best[0][:3] < (False, *spent):
                break
            after = table.pay(total, costs)
            score = self.score(name, board, steps + costs, after, other_plays=False)
            if other_plays and (best is None or score < best[0]):
                score = score._replace(stranded=self.stranded(name, after))
            if best is None or score < best[0]:
                best = score, steps + costs
        return best

    def _given_up(self, steps):
        you = self.board.state.players[YOU]
        parts = [part for step in steps for part in (*step.costs, step)]
        left = {part.id for part in parts if part.do in _LEAVING}
        return left & {entry.id for entry in (*you.hand, *you.battlefield)}

    def _in_play(self, id):
        return self.board.by_id(id).zone is Zone.BATTLEFIELD

    def score(self, name, board, steps, after, other_plays=True):
        """What these steps cost. `board` is the one on which the play was announced."""
        receipt = after.receipt
        parts = [part for step in steps for part in (*step.costs, step)]
        # A source that its own effect sacrifices has no step for that, unless it is then exiled.
        by_steps = {part.id: part.card for part in parts if part.do in _LEAVING}
        by_effects = Counter(receipt.sacrificed)
        by_effects -= Counter(by_steps[id] for id in self._given_up(steps) if self._in_play(id))
        buried = {obj.id for each in (board, self.board) for obj in each.zone(YOU, Zone.GRAVEYARD)}
        useful = 0
        for part in parts:
            if part.do in ("exile", "delve") and part.id in buried:
                obj = board.by_id(part.id) or self.board.by_id(part.id)
                useful += has_use(board, board.moved(obj, Zone.GRAVEYARD))
            elif part.do in _TO_GRAVEYARD:
                buried.add(part.id)
        return Score(
            receipt.lethal,
            len(self._given_up(steps)) + by_effects.total(),
            receipt.life,
            self.stranded(name, after) if other_plays else 0,
            useful,
            len(after.pool),
            sum(step.id is not None and "counters" not in step.do for step in steps),
        )

    @cached_property
    def other_plays(self):
        """The plays that are affordable now, whatever their timing and targets."""
        found = []
        for proposal in self.everything:
            if all(reason.code in ("timing", "targets") for reason in proposal.reasons):
                least = x_bounds(self.board, proposal)[0]
                costs = totals(self.board, proposal, least, whatever_targets=True)
                if self._can_pay(self.start, proposal, costs):
                    found.append((proposal, costs))
        return found

    def stranded(self, name, after):
        key, count = after.key(), 0
        for proposal, costs in self.other_plays:
            if name_of(proposal) != name:
                if (key, proposal) not in self._affordable:
                    self._affordable[key, proposal] = self._can_pay(after, proposal, costs)
                count += not self._affordable[key, proposal]
        return count

    def _can_pay(self, table, proposal, costs):
        obj = proposal.object
        ids = (obj.id,) if obj.zone is Zone.BATTLEFIELD else (obj.id, *proposal.same_as)
        there = [each for id in ids if (each := table.board.by_id(id)) and each.zone is obj.zone]
        if not there or proposal.attempt.action == "land":
            return bool(there)
        casts = proposal.attempt.action == "cast"
        begun = table.announce(there[0].id) if casts else table
        if there[0].id != obj.id and not casts:
            costs = [replace(t, attempt=replace(t.attempt, subject=there[0])) for t in costs]
        starts = [(begun, ())]
        if casts and self._counting:  # CR 601.2a: beforehand, such a source counts this card too.
            early = self._reach([(table, ())], before=True, without_priority=True)
            there = [
                (t, s) for t, s in early if (o := t.board.by_id(there[0].id)) and o.zone is obj.zone
            ]
            starts = [(each.announce(begun.state.stack[-1].entry.id), s) for each, s in there]
        return any(
            next(_cost_steps(each, total), None) is not None
            for each, _ in self._reach(starts, before=False)
            for total in costs
        )


def _cost_steps(table, total):
    aided = total.waterbend or not _AIDS.isdisjoint(total.attempt.subject.traits.keywords)
    if not aided and len(table.pool) < total.mana.mana_value():
        return iter(())
    return table.cost_steps(total)
