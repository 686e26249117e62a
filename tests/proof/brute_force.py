"""Every play of a position and its best payment, by trying each step that the referee allows.

It shares the reader, the board, the proposals, the referee and what each object is worth with
the solver, and no more.
"""

import re
from collections import Counter, defaultdict, deque
from contextlib import suppress
from functools import cached_property
from itertools import combinations, product

from castable.board.board import Board
from castable.board.graveyard import has_use
from castable.board.mana import can_activate, taps, yields
from castable.casting import propose
from castable.casting.keys import key_of
from castable.referee import Referee
from castable.referee.steps import Spent
from castable.structs import replace
from castable_models.errors import IllegalPlayError
from castable_models.mana import COLOR_WORDS
from castable_models.position.parse import parse_position
from castable_models.position.state import YOU
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Zone
from tests.proof.naive_costs import signature, totals, x_bounds
from tests.proof.naive_scores import NaiveWorth, Score, Wish, mana_spent, parts_of, thrown_away

MOST_STEPS = 7
"""Only a loop allows more mana abilities than this in one payment of a generated position."""
MOST_X = 30

_LEAVING = {"sacrifice", "discard", "exile", "delve", "return", "to_library", "to_graveyard"}
_TO_GRAVEYARD = {"sacrifice", "discard", "to_graveyard"}
_USING = {*_LEAVING, "tap", "untap", "convoke", "improvise", "waterbend"}
_PLENTY = parse_position({"you": {"mana_pool": "BBGCC"}}).players[YOU].mana_pool
_AIDS = {"convoke", "delve", "improvise"}
_MADE = re.compile(r"[Aa]dds? [^.]*")


def name_of(proposal):
    """Copies off the battlefield are one play, whichever of them a mana ability moves."""
    obj = proposal.object
    return key_of(proposal), obj.id if obj.zone is Zone.BATTLEFIELD else None


def announcing_board(referee):
    """CR 117.5: what a mana ability triggered is on the stack by the time of the play."""
    return referee.board_with_trigger if referee.triggered else referee.board


def replay(board, play, payment):
    """The referee after the payment, whose total cost is worked out here, and its board."""
    referee = Referee(board).with_a_view_to(play._proposal.attempt)
    before = [step for step in payment.steps if step.before]
    for step in before:
        referee = referee.activate(step)
    there = announcing_board(referee)
    aims = {"modes": payment.modes, "targets": payment.targets, "spliced": payment.spliced}
    refusal = IllegalPlayError("the play cannot be announced")
    for proposal in propose(there, only=there.by_id(play.id)):
        if key_of(proposal) != play.key or proposal.reasons:
            continue
        if play.action == "land":
            return referee.announce(play.id), there
        for total in totals(there, proposal, payment.x or 0, payment.repeats.items(), **aims):
            try:
                return Referee(board).pay(total, payment.steps), there
            except IllegalPlayError as error:
                refusal = error
    raise refusal


def _untimed(board, proposals):
    """The plays that only timing, targets and cost can stand against, with their costs."""
    return [
        (p, totals(board, p, x_bounds(board, p)[0], whatever_targets=True))
        for p in proposals
        if all(reason.code in ("timing", "targets") for reason in p.reasons)
    ]


class BruteForce:
    def __init__(self, state, wish=None, most_steps=MOST_STEPS):
        """It can answer for the default objective, and for this wish."""
        wish = self._wish = wish or Wish()
        self._most_steps = most_steps
        self.board = Board(state)
        self.everything = propose(self.board, everything=True)
        copies = [p.object.id for p in self.everything if p.same_as]
        self.start = Referee(self.board, [*wish.spare, *copies, *_may_meet_a_copy(self.board)])
        self.cut_short = False
        """A loop was followed only so far, so there may be more than was found."""
        faces = [face for obj in self.board.seen if obj.entry.card for face in obj.entry.card.faces]
        self._text = _MADE.sub("", " ".join(f.mana_cost + f.oracle_text for f in faces))
        self._idle = {
            ord(color): "*"
            for word, color in COLOR_WORDS.items()
            if not re.search(rf"[{{/]{color}[}}/]|{word}", self._text)
        }
        if wish.objective == "colors" or re.search("Sunburst|Converge", self._text):
            self._idle = {}
        self._spared, self._any_worth = wish.spare, NaiveWorth(self.board)
        self.riders = {face.name for face in faces if "that mana is spent" in face.oracle_text}
        self._payments, self._worths = {}, {}
        self._counting = any(re.search(r"Add .* for each .*card in", f.oracle_text) for f in faces)
        self._reached = {}
        self._affordable = {}

    def reaching(self, steps):
        """A brute force that follows a loop for as many mana abilities as these steps have."""
        count = sum(step.do == "mana" for step in steps)
        return (
            self if count <= self._most_steps else BruteForce(self.board.state, self._wish, count)
        )

    def _reach(self, starts, before, without_priority=False, paying=False):
        """Each referee that mana abilities lead to from these.

        When `paying`, it comes by the fewest steps, and again if more steps lose less worth.
        Otherwise any steps will do, and depth first gets to enough mana soonest.
        """
        waiting, queue, seen = deque(sorted(starts, key=lambda pair: len(pair[1]))), deque(), {}
        while waiting or queue:
            fresh = not queue or (waiting and len(waiting[0][1]) < len(queue[0][1]))
            referee, steps = (
                waiting.popleft() if fresh else queue.popleft() if paying else queue.pop()
            )
            key = referee.key(), paying and self._history(referee, steps)
            cost = self._any_worth.of_steps(steps) if paying else len(steps)
            if key in seen and seen[key] <= cost:
                continue
            seen[key] = cost
            if len(steps) > self._most_steps:
                self.cut_short = True
                continue
            yield referee, steps
            tried = set()
            for step, after in referee.moves(before):
                if without_priority and "only as" in step.ability:
                    continue
                # Colours that no card asks for are all alike.
                alike = replace(step, mana="".join(sorted(step.mana.translate(self._idle))))
                if alike not in tried or any(part.spent for part in step.costs):
                    tried.add(alike)
                    queue.append((after, (*steps, step)))
                    for costs in self._with_other_mana(referee, step.costs) if paying else ():
                        with suppress(IllegalPlayError):
                            other = replace(step, costs=costs)
                            queue.append((referee.activate(other), (*steps, other)))

    def _with_other_mana(self, referee, costs):
        """The same steps with like mana of other makers, which a rider can tell apart."""
        if not self.riders:
            return
        pool = [
            Spent(f"{{{m.types}}}", id) for m, id in zip(referee.pool, referee.makers, strict=True)
        ]
        pool.sort(key=str)

        def ways(step):
            types = sorted(each.mana for each in step.spent)
            picks = dict.fromkeys(combinations(pool, len(types)))
            return [replace(step, spent=p) for p in picks if [each.mana for each in p] == types]

        own = tuple(replace(step, spent=tuple(sorted(step.spent, key=str))) for step in costs)
        yield from (each for each in product(*map(ways, costs)) if each != own)

    def _history(self, referee, steps):
        """What a wish or a bonus can tell apart, though the referee's key does not."""
        abilities = {step.id: step.ability for step in steps if step.card in self.riders}
        riders = [
            (mana.types, id, abilities[id])
            for mana, id in zip(referee.pool, referee.makers, strict=True)
            if id in abilities
        ]
        return self._uses(steps, self._spared), *sorted(riders)

    def _situation(self, referee):
        """All of a referee that can bear on which plays may begin and what they cost."""
        you = referee.state.players[YOU]
        if "tapped" not in self._text:
            you = replace(you, battlefield=tuple(replace(e, tapped=False) for e in you.battlefield))
        return replace(you, mana_pool=()), referee.triggered

    @cached_property
    def beginnings(self):
        """For each play: a board on which it may begin, its proposal, and the referees like it."""
        situations = defaultdict(list)
        for referee, steps in self._reach([(self.start, ())], before=True, paying=True):
            situations[self._situation(referee)].append((referee, steps))
        found = defaultdict(list)
        for referees in situations.values():
            board = announcing_board(referees[0][0])
            for proposal in propose(board):
                if not proposal.reasons and self._is_first_copy(proposal):
                    found[name_of(proposal)].append((board, proposal, referees))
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
                (referee if card is None else referee.announce(card), steps)
                for referees in groups
                for referee, steps in referees
            ]
            self._reached[key] = (
                list(self._reach(starts, False, paying=True)) if total.has_mana else starts
            )
        return self._reached[key]

    def payments(self, name, count=0):
        """Each payment for this X or count: board, total, referee, mana steps, cost steps."""
        ways = {}
        for board, proposal, referees in self.beginnings.get(name, ()):
            least, most = x_bounds(board, proposal) if proposal.has_x else (0, None)
            if count < least or (most is not None and count > most):
                continue
            repeats = [(each.option, count) for each in proposal.repeatable]
            for total in totals(board, proposal, count * proposal.has_x, repeats):
                ways.setdefault(signature(total), (board, total, []))[2].append(referees)
        for board, total, groups in ways.values():
            for referee, steps in self._while_casting(total, groups):
                for costs in _cost_steps(referee, total):
                    yield board, total, referee, steps, costs
                    for other in self._with_other_mana(referee, costs):
                        try:
                            referee.pay(total, other)
                        except IllegalPlayError:
                            continue
                        yield board, total, referee, steps, other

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

    def best(self, play, count, wish):
        """The best score under the wish and steps that reach it; None if no payment meets it."""
        name = name_of(play._proposal)
        if (name, count) not in self._payments:
            self._payments[name, count] = list(self.payments(name, count))
        found = []
        for board, total, referee, steps, costs in self._payments[name, count]:
            if not self._uses(steps + costs, wish.spare):
                least = self._of_steps(play, wish, board, steps + costs)._replace(
                    life=referee.receipt.life,
                    floating=len(referee.pool) - len(mana_spent(costs)) + thrown_away(steps),
                )
                found.append((self.rank(wish, least), board, total, referee, steps, costs))
        best = None
        for least, board, total, referee, steps, costs in sorted(found, key=lambda each: each[0]):
            if best and self.rank(wish, best[0]) <= least:
                break
            after = referee.pay(total, costs)
            if not self.meets(wish, steps + costs, after) or (
                best and after.receipt.lethal > best[0].dying
            ):
                continue
            score = self.score(play, wish, board, steps + costs, after)
            if not best or self.rank(wish, score) < self.rank(wish, best[0]):
                best = score, steps + costs
        return best

    def rank(self, wish, score):
        return wish.rank(score, self.board.state.players[YOU].life)

    def can_survive(self, name, count):
        payments = self.payments(name, count)
        return any(not at.pay(total, costs).receipt.lethal for _, total, at, _, costs in payments)

    @staticmethod
    def _uses(steps, ids):
        return bool(ids) and any(part.id in ids for part in parts_of(steps))

    def meets(self, wish, steps, after):
        """Whether the payment spares what it should, and leaves the kept card castable."""
        return not self._uses(steps, wish.spare) and all(
            any(self._can_pay(after, *each) for each in self.casts(card, after))
            for card in wish.keep
        )

    def casts(self, card, after=None):
        """The ways to cast the card, at their costs now or as a payment leaves them."""
        plays = self.later_plays
        if after:
            board = Board(replace(after.state, stack=self.board.state.stack))
            plays = _untimed(board, [p for p in propose(board, everything=True) if p.face == card])
        return [(p, costs) for p, costs in plays if p.face == card and p.attempt.action == "cast"]

    def _given_up(self, steps):
        you = self.board.state.players[YOU]
        parts = [part for step in steps for part in (*step.costs, step)]
        left = {part.id for part in parts if part.do in _LEAVING}
        return left & {entry.id for entry in (*you.hand, *you.battlefield)}

    def _in_play(self, id):
        return self.board.by_id(id).zone is Zone.BATTLEFIELD

    def _worth(self, play):
        if play.key not in self._worths.setdefault(play.id, {}):
            self._worths[play.id][play.key] = NaiveWorth(play._board, play._proposal)
        return self._worths[play.id][play.key]

    def _of_steps(self, play, wish, board, steps):
        """As much of the score as the steps tell by themselves."""
        parts, worth = parts_of(steps), self._worth(play)
        buried = {obj.id for each in (board, self.board) for obj in each.zone(YOU, Zone.GRAVEYARD)}
        useful = 0
        for part in parts:
            if part.do in ("exile", "delve") and part.id in buried:
                obj = board.by_id(part.id) or self.board.by_id(part.id)
                useful += has_use(board, board.moved(obj, Zone.GRAVEYARD))
            elif part.do in _TO_GRAVEYARD:
                buried.add(part.id)
        return Score(
            given_up=len(self._given_up(steps)),
            useful_exiled=useful,
            worth=worth.of_steps(steps) + worth.of_bonuses_missed(steps),
            steps=sum(step.id is not None and "counters" not in step.do for step in steps),
            values=sum(self._value(wish, id) for id in {p.id for p in parts if p.do in _USING}),
            colors_missed=len(set("WUBRG") - {letter for letter, _ in mana_spent(steps)}),
        )

    def _value(self, wish, id):
        if wish.objective == "flexible":
            return len(self._types_made[id])
        if wish.values:
            return wish.values.get(self.board.by_id(id).name, 0)
        return int(wish.objective == "sources")

    @cached_property
    def _types_made(self):
        """The types of mana that each object could make, given any mana that it asks for."""
        found, state = defaultdict(set), self.board.state
        rich = replace(state.players[YOU], mana_pool=_PLENTY, life=20)
        ids = [obj.id for obj in self.board.seen]
        referee = Referee(replace(state, players=(rich, *state.players[1:])), ids)
        for step in referee.mana_steps(before=True):
            found[step.id].update(filter(str.isalpha, step.mana))
        for obj in self.board.zone(YOU, Zone.BATTLEFIELD):  # CR 106.7: whatever else it costs.
            for ability in obj.traits.of(ManaAbility):
                if can_activate(self.board, obj, ability) and not (
                    obj.entry.tapped and taps(ability)
                ):
                    for made in yields(self.board, obj, ability):
                        found[obj.id].update(*(mana.types for mana in made.mana))
        return found

    def score(self, play, wish, board, steps, after):
        """What these steps cost. `board` is the one on which the play was announced."""
        receipt, worth = after.receipt, self._worth(play)
        score = self._of_steps(play, wish, board, steps)
        # A source that its own effect sacrifices has no step for that, unless it is then exiled.
        by_steps = {part.id: part.card for part in parts_of(steps) if part.do in _LEAVING}
        by_effects = Counter(receipt.sacrificed)
        by_effects -= Counter(by_steps[id] for id in self._given_up(steps) if self._in_play(id))
        used_up = [step.id for step in steps if step.do == "mana" and step.card in by_effects]

        def later(for_mana):
            return (t for t, _ in self._reach([(after, ())], False)) if for_mana else [after]

        return score._replace(
            dying=int(receipt.lethal),
            given_up=score.given_up + by_effects.total(),
            life=receipt.life,
            plays_lost=self.stranded(name_of(play._proposal), after),
            floating=len(after.pool) + thrown_away(steps),
            worth=score.worth
            + sum(map(worth.of_self_sacrifice, used_up))
            + worth.of_reserves_lost(later),
        )

    @cached_property
    def later_plays(self):
        return _untimed(self.board, self.everything)

    def stranded(self, name, after):
        """How many other plays are affordable now and not afterwards."""
        others = (each for each in self.later_plays if name_of(each[0]) != name)
        return sum(
            self._affords(self.start, *each) and not self._affords(after, *each) for each in others
        )

    def _affords(self, referee, proposal, costs):
        key = referee.key(), proposal
        if key not in self._affordable:
            self._affordable[key] = self._can_pay(referee, proposal, costs)
        return self._affordable[key]

    def _can_pay(self, referee, proposal, costs):
        obj = proposal.object
        ids = (obj.id,) if obj.zone is Zone.BATTLEFIELD else (obj.id, *proposal.same_as)
        there = [each for id in ids if (each := referee.board.by_id(id)) and each.zone is obj.zone]
        if not there or proposal.attempt.action == "land":
            return bool(there)
        casts = proposal.attempt.action == "cast"
        begun = referee.announce(there[0].id) if casts else referee
        if there[0].id != obj.id and not casts:
            costs = [replace(t, attempt=replace(t.attempt, subject=there[0])) for t in costs]
        starts = [(begun, ())]
        if casts and self._counting:  # CR 601.2a: beforehand, such a source counts this card too.
            early = self._reach([(referee, ())], before=True, without_priority=True)
            there = [
                (t, s) for t, s in early if (o := t.board.by_id(there[0].id)) and o.zone is obj.zone
            ]
            starts = [(each.announce(begun.state.stack[-1].entry.id), s) for each, s in there]
        return any(
            next(_cost_steps(each, total), None) is not None
            for each, _ in self._reach(starts, before=False)
            for total in costs
        )


def _may_meet_a_copy(board):
    """The ids of cards with a copy in another zone. In one graveyard, they differ in worth."""
    zones = Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD
    yours = [obj for zone in zones for obj in board.zone(YOU, zone)]
    return [a.id for a in yours if any(a.name == b.name and a.zone is not b.zone for b in yours)]


def _cost_steps(referee, total):
    aided = total.waterbend or not _AIDS.isdisjoint(total.attempt.subject.traits.keywords)
    if not aided and len(referee.pool) < total.mana.mana_value():
        return iter(())
    return referee.cost_steps(total)
