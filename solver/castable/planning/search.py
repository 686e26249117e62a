"""The search itself: an exact one that can prove its answer, and a greedy one for long lines."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count, islice

import msgspec

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.reasons import Reason
from castable.budget import WORK, OutOfWorkError, Ration, spend
from castable.casting.proposal import Proposal
from castable.planning.bounds import mana_in_sight, most_mana, rules_out
from castable.planning.goal import Goal, promise, still_wanted
from castable.planning.idle import invites_response, is_pointless
from castable.planning.keys import Keys
from castable.planning.moves import WORK_PER_POSITION, Edge, Hop, Moves
from castable.planning.profile import profile_of
from castable.planning.spending import Activation, counted_once
from castable.planning.stakes import is_idle_glimpse, may_be_punished, may_gain_by, may_lose_by
from castable.planning.survey import LineSurvey
from castable.planning.wanted import Wanted
from castable.resolving import Game, Gap
from castable.structs import replace
from castable_models.cards.card import Card
from castable_models.oracle.guesses import may_lead_to_mana
from castable_models.oracle.resolution.reach import may_hinder, touches_library
from castable_models.position.state import YOU, GameState
from castable_models.vocabulary import effects
from castable_models.vocabulary.costs import PayMana
from castable_models.vocabulary.effects import Reach
from castable_models.vocabulary.targets import Target
from castable_models.vocabulary.terms import Zone

EXACT_BREADTH, GREEDY_BREADTH = 200, 2
_DIVING_BREADTH = 12
_BATCH, _GREEDY_BATCH = 4, 12
_SHORT_LIBRARY = 8
_MISSES = 5
_SHARE, _LEAST_SHARE = 1 / 4, 250
"""Of the limit, for a few hops from one position."""
UNSEEN = Gap("", "an unknown card", hidden=True)

# What is tried when a node is taken up. Each stage puts the node back for the next.
_NEARER, _OTHERS, _RESPONSES = range(3)


class Node(msgspec.Struct, eq=False):
    state: GameState
    left: tuple[Wanted, ...]
    parent: "Node | None" = None
    edges: tuple[Edge, ...] = ()
    plays: int = 0
    score: int = 0
    used: frozenset[Activation] = frozenset()
    """The abilities whose mana has had its one turn to count."""
    detours: int = 0
    """How far the way here strays from the first choice at each turn."""
    tried: int = 0
    board: Board | None = None
    stale: bool = False
    """A better way to the same position has been found."""

    def path(self) -> list[Edge]:
        edges: list[Edge] = []
        node: Node | None = self
        while node:
            edges[:0] = node.edges
            node = node.parent
        return edges

    def merit(self) -> tuple[int, ...]:
        """Among equal scores: the land drop made, then the fewest plays, then the most life."""
        you = self.state.players[YOU]
        return self.score, you.lands_played, -self.plays, you.life


class _Trial:
    """Spares most calls of a test that has long been of no use."""

    def __init__(self) -> None:
        self._misses = self._skipped = 0

    def is_due(self) -> bool:
        self._skipped += 1
        return self._skipped > self._misses // _MISSES

    def count(self, is_hit: bool) -> bool:
        self._misses, self._skipped = 0 if is_hit else self._misses + 1, 0
        return is_hit


class LineSearch:
    def __init__(
        self, board: Board, goal: Goal, survey: LineSurvey, keys: Keys, greedy: bool, limit: int
    ) -> None:
        self.goal, self.survey, self.keys, self.greedy = goal, survey, keys, greedy
        self.dives = goal.maximize == "mana" and not greedy
        """It follows the first choices to the end of a line, and then strays ever further."""
        breadth = GREEDY_BREADTH if greedy else _DIVING_BREADTH if self.dives else EXACT_BREADTH
        self.moves = Moves(survey, breadth, goal.allows)
        self.work = 0.0
        self._share = min(max(limit * _SHARE, _LEAST_SHARE) * WORK_PER_POSITION, WORK)
        self.bettered_at = 0.0
        """The work done when the best line was found."""
        self._gaps: dict[Gap, int] = {}
        """What was not modelled and could have helped, with the fewest plays in a line past it."""
        self.best: Node | None = None
        self._theirs = {obj.name for obj in board.seen if obj.controller != YOU}
        self._heap: list[tuple[tuple[int, ...], int, int, Node]] = []
        self._seen: dict[Hashable, list[Node]] = {}
        self._partway: dict[tuple[Node, int], Iterator[Hop]] = {}
        self._order = count()
        self._trials, self._first = (_Trial(), _Trial()), _Trial()
        root = Node(board.state, goal.casts, board=board)
        if any(entry.card is None for entry in board.state.players[YOU].hand):
            self._gaps[UNSEEN] = len(goal.casts)
        self._offer(root)
        self._add(root)

    @property
    def finished(self) -> bool:
        return not self._heap

    @property
    def is_midway(self) -> bool:
        """Whether the next position has only just been reached, by a line that may be the best."""
        node = self._heap[0][-1]
        return not node.tried and (self.best is None or node.score >= self.best.score)

    def leaves_mana(self) -> bool:
        """A guess at whether a line could score more than the best one."""
        if self.best is None or self.best.parent is None:
            return True
        root, end = self.survey.board, self._board(self.best)
        supply = self.moves.payments(root).resources.supply
        you = end.state.players[YOU]
        spells = any(entry.card and not profile_of(entry.card).is_land for entry in you.hand)
        return self.best.score < mana_in_sight(root, supply) and (spells or bool(you.command))

    def gaps(self) -> list[Gap]:
        """Those that could have led to a line, or to a better one."""
        best = None if self.goal.maximize else self.best
        return [gap for gap, plays in self._gaps.items() if best is None or plays < best.plays]

    def run(self, work: float) -> None:
        """Go on for about so much more work. Raises OutOfWorkError once the time is up.

        Each few hops have a budget of their own, so that one endless position spoils no other.
        """
        until = self.work + work
        while self._heap and self.work < until:
            spend(0)
            _, _, stage, node = heappop(self._heap)
            if not node.stale and self._may_beat_best(node, stage):
                with Ration(self._share) as budget:
                    try:
                        self._expand(node, stage)
                    except OutOfWorkError:
                        self.moves.cut_short = True
                self.work += (self._share - max(budget.work, 0)) / WORK_PER_POSITION
            if self.greedy and self.best and not self.goal.maximize:
                return

    def _may_beat_best(self, node: Node, stage: int = _NEARER) -> bool:
        if self.best is None or self.goal.maximize:
            return True
        return node.plays + len(node.left) + (stage == _OTHERS) < self.best.plays

    def _push(self, node: Node, stage: int) -> None:
        """Responses wait until all else is done, since they are many and seldom needed."""
        waits = stage == _RESPONSES and not any(_needs_the_stack(each.card) for each in node.left)
        if self.greedy:
            settled = not node.state.stack
            rank: tuple[int, ...] = (
                waits,
                settled,
                -self._promise(node) if settled else -node.plays,
            )
        elif self.dives:
            rank = (waits, node.detours + _detour(node), bool(node.tried), -node.score, -node.plays)
        elif self.goal.maximize:
            rank = (waits, node.plays)
        else:
            rank = (
                waits,
                node.plays + len(node.left) + (stage == _OTHERS),
                len(node.left),
            )
        heappush(self._heap, (rank, next(self._order), stage, node))

    def _promise(self, node: Node) -> int:
        board = self._board(node)
        payments = self.moves.payments(board)
        mana = most_mana(payments.resources.supply) + 3 * len(payments.left_out)
        going_on = 12 * node.plays if self.goal.maximize and not node.left else 0
        return promise(board, self.survey, node.left, mana) + 8 * node.score + going_on

    def _board(self, node: Node) -> Board:
        if node.board is None:
            node.board = Board(node.state)
        return node.board

    def _expand(self, node: Node, stage: int) -> None:
        """A few hops at a time, so that a node with hundreds does not hold up its first ones."""
        hops = self._partway.pop((node, stage), None) or self._hops(node, stage)
        size = 1 if self.dives else _GREEDY_BATCH if self.greedy else _BATCH
        batch = list(islice(hops, size))
        self._take(node, batch)
        node.tried += 1
        if len(batch) == size:
            self._partway[node, stage] = hops
            self._push(node, stage)

    def _hops(self, node: Node, stage: int) -> Iterator[Hop]:
        board, moves = self._board(node), self.moves
        is_due = stage == _NEARER and (node.left or not node.state.stack)
        trial = self._trials[bool(node.state.stack)]
        if is_due and trial.is_due() and trial.count(self._is_hopeless(node, board)):
            node.board = None
            return
        if node.state.stack and stage == _NEARER:
            yield from moves.resolutions(board)
            if invites_response(board, self.survey):
                self._push(node, _RESPONSES)
            node.board = None
            return
        whole = stage == _RESPONSES or self.greedy or bool(self.goal.maximize)
        ways = []
        proposals = moves.proposals(board)
        if self.dives:
            proposals = sorted(proposals, key=lambda each: _first_choice(each, node.left))
        for proposal in proposals:
            nearer = any(each.fits(proposal) for each in node.left)
            due = whole or nearer == (stage == _NEARER)
            in_time = self._may_beat_best(node, _NEARER if nearer else _OTHERS)
            if due and in_time and self._is_worth_trying(node, proposal, nearer):
                ways.append(self._plays(node, board, proposal, nearer))
        if stage != _OTHERS:
            ways.append(moves.mana_steps(board))
        yield from _in_turn(ways)
        if stage == _NEARER and not whole:
            self._push(node, _OTHERS)
        else:
            node.board = None

    def _plays(self, node: Node, board: Board, proposal: Proposal, nearer: bool) -> Iterator[Hop]:
        """A play that leaves too little for those wanted is not tried in any of its ways."""
        costs_mana = any(
            isinstance(cost, PayMana) and cost.mana.mana_value() for cost in proposal.costs
        )
        if node.left and costs_mana and not nearer and self._first.is_due():
            start = self.survey.board.state
            if self._first.count(rules_out(board, start, node.left, first=proposal)):
                return
        yield from self.moves.plays(board, proposal)

    def _is_hopeless(self, node: Node, board: Board, dug: bool = False) -> bool:
        """Whether even all the mana that it might make would not be enough."""
        need = 0
        if self.goal.maximize == "mana" and self.best:
            has_drop = not self.best.state.players[YOU].lands_played and self._holds_land(node)
            need = self.best.score - node.score + (node.plays >= self.best.plays and not has_drop)
        if not node.left and need <= 0:
            return False
        return rules_out(board, self.survey.board.state, node.left, need, dug)

    def _holds_land(self, node: Node) -> bool:
        you = node.state.players[YOU]
        return any(e.card and profile_of(e.card).is_land for e in (*you.hand, *you.library))

    def _is_worth_trying(self, node: Node, proposal: Proposal, nearer: bool) -> bool:
        if nearer or (self.goal.maximize == "mana" and counted_once(proposal) not in node.used):
            return True
        alone = self.survey.stands_alone(proposal.object.entry.card)
        if (
            alone
            and not self.goal.maximize
            and proposal.object.entry.card not in self.survey.wanted
        ):
            return False
        return not is_pointless(proposal, self.survey)

    def _take(self, node: Node, hops: Iterable[Hop]) -> None:
        for edges, game in hops:
            if game.lost:
                if game.gaps:  # What is not modelled might have saved you.
                    self._weigh_gaps(game, node.plays + len(node.left))
                continue
            move = edges[-1].move
            lefts = still_wanted(node.left, move) if move else [node.left]
            for offered, _ in game.offered:
                lefts = [after for left in lefts for after in still_wanted(left, offered)]
            for left in lefts:
                child = self._child(node, edges, game, left)
                if self._is_lost_anyway(child, game):
                    continue
                if (
                    game.unseen
                    and not move
                    and is_idle_glimpse(self.survey, node.state, game.state)
                ):
                    game.unseen = False
                goes_on = self._weigh_gaps(game, child.plays + len(left)) and not game.won
                if goes_on:
                    child.state = blurred(game)
                    child.board = game.known_board(child.state)
                self._offer(child, ends=not goes_on)
                if self.best is child and not self.goal.maximize:
                    return
                if goes_on:
                    self._add(child)

    def _child(
        self, node: Node, edges: tuple[Edge, ...], game: Game, left: tuple[Wanted, ...]
    ) -> Node:
        move, used = edges[-1].move, node.used
        earned = self.goal.earned(edges[-1], used)
        if earned and move and self.goal.maximize == "mana":
            used |= set(filter(None, [counted_once(move.proposal)]))
        for offered, spent in game.offered:
            earned += self.goal.earned(Edge(offered, spent=spent), used)
        plays, detours = node.plays + bool(move) + len(game.offered), node.detours + _detour(node)
        return Node(game.state, left, node, edges, plays, node.score + earned, used, detours)

    def _weigh_gaps(self, game: Game, plays: int) -> bool:
        """Whether the position can be relied on. What could have helped is noted."""
        if game.unseen:
            self._gaps[UNSEEN] = min(plays, self._gaps.get(UNSEEN, plays))
        reliable = True
        for gap in game.gaps:
            if gap.reach is not Reach.NOTHING or may_gain_by(self.survey, gap.text):
                self._gaps[gap] = min(plays, self._gaps.get(gap, plays))
            if gap.reach is not Reach.NOTHING:
                size = game.player(YOU).library_size
                decks = touches_library(gap.text) and size is not None and size < _SHORT_LIBRARY
                risky = gap.card in self._theirs or decks or may_hinder(gap.text)
                risky = risky or may_be_punished(self.survey, gap.text)
                reliable &= gap.optional or not risky
            elif may_lose_by(self.survey, gap.text):
                reliable &= gap.optional
        return reliable

    def _is_lost_anyway(self, node: Node, game: Game) -> bool:
        """Whether mana rules it out, whatever cards its unknown or missing effects brought."""
        if not (game.gaps or game.unseen) or not node.left:
            return False
        # What a search may find among unknown cards counts as `unseen`.
        gaps = [gap for gap in game.gaps if gap.reach or not (gap.hidden and gap.optional)]
        if any(gap.hidden or gap.limit or may_lead_to_mana(gap.text, gap.reach) for gap in gaps):
            return False
        dug = game.unseen or any(gap.reach for gap in game.gaps)
        try:
            return self._is_hopeless(node, game.board, bool(dug))
        except Undecided:
            return False

    def _keeps(self, node: Node) -> bool:
        kept = self.goal.keeps is None or self.goal.keeps(node.state)
        self.work += self.goal.keeps is not None
        if isinstance(kept, Reason):
            self.moves.doubts[kept] = None
        return kept is True

    def _offer(self, node: Node, ends: bool = False) -> None:
        """A line to maximise something is complete only once all that it cast has resolved."""
        best = self.best
        if node.left:
            return
        if self.goal.maximize:
            complete = ends or not node.state.stack or node.parent is None
            is_better = complete and (best is None or node.merit() > best.merit())
        else:
            is_better = best is None or node.plays < best.plays
        if is_better and self._keeps(node):
            self.best, self.bettered_at = node, self.work

    def _add(self, node: Node) -> None:
        key = self.keys.of(node.state), frozenset(Counter(node.left).items()), node.used
        other_plays = self._seen.setdefault(key, [])
        if any(_is_as_good(other_play, node) for other_play in other_plays):
            return
        for other_play in other_plays:
            other_play.stale = other_play.stale or _is_as_good(node, other_play)
        other_plays.append(node)
        self._push(node, _NEARER)


def _detour(node: Node) -> int:
    """Another choice in a resolution matters less often than another play."""
    return node.tried.bit_length() * (2 if node.state.stack else 1)


def _first_choice(proposal: Proposal, left: tuple[Wanted, ...]) -> tuple[int, ...]:
    """A land, then what adds mana, what was asked for, the dearest spell, and last abilities."""
    card, attempt = proposal.object.entry.card, proposal.attempt
    if card is None:
        return (4,)
    profile = profile_of(card)
    if attempt.action == "land":
        return 0, effects.Enters("tapped") in profile.terms, -profile.gain
    if profile.fetches if proposal.ability else profile.gross and profile.repaid >= profile.least:
        return 1, profile.least
    if any(each.fits(proposal) for each in left):
        return (2,)
    price = sum(cost.mana.mana_value() for cost in proposal.costs if isinstance(cost, PayMana))
    return 3, proposal.ability is not None, -price


@lru_cache(maxsize=1024)
def _needs_the_stack(card: Card) -> bool:
    targets = [term for term in profile_of(card).terms if isinstance(term, Target)]
    return any(Zone.STACK in objects.zones for target in targets for objects in target.objects)


def _in_turn(ways: list[Iterator[Hop]]) -> Iterator[Hop]:
    """The first hop of each, then the second of each, and so on."""
    while ways:
        firsts = ((way, next(way, None)) for way in ways)
        ways = []
        for way, hop in firsts:
            if hop:
                ways.append(way)
                yield hop


def _is_as_good(node: Node, other: Node) -> bool:
    life, other_life = node.state.players[YOU].life, other.state.players[YOU].life
    return life >= other_life and (node.score, -node.plays) >= (other.score, -other.plays)


def blurred(game: Game) -> GameState:
    """The state, less what an effect that is not modelled may have made untrue of your library."""
    if any(gap.reach and not gap.optional and touches_library(gap.text) for gap in game.gaps):
        you, *opponents = game.state.players
        return replace(game.state, players=(replace(you, library=(), shuffled=()), *opponents))
    return game.state
