"""One line of one game: a player who develops their mana, and notes what they could cast."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from random import Random

from castable.api.inquiry import certain
from castable.api.outcomes import making
from castable.api.play import Play, plays_of
from castable.api.position import Position
from castable.api.wishes import doubts_about
from castable.board.board import Board
from castable.board.printed import at_rest
from castable.budget import Budget
from castable.game.edits import with_player
from castable.goldfishing.roles import ManaRole, ManaRoles
from castable.legality.analysis import Analysis
from castable.legality.other_plays import affordable_plays
from castable.payment.solve import Payer
from castable.resolving import Game, branches, resolve_top
from castable.resolving.advancing import advance
from castable_models.cards.card import Card
from castable_models.errors import UnsureError
from castable_models.mana import ManaCost
from castable_models.position.state import YOU, Entry, Id, Player
from castable_models.vocabulary.targets import NO_TARGETS
from castable_models.vocabulary.terms import Zone

_MOST_PLAYS = 30
"""In one turn, and likewise for what one play sets off."""
_MOST_OUTCOMES = 16
"""Of one search, to choose a land from."""
_AIMED_AT, _IN_HAND = 1000, 10
"""What a missing colour weighs, by the card that needs it. For the rest of the deck it is 1."""


class Goldfish:
    """`order` ranks the library's cards, so that every line of a game has the same draws.

    With an `aim`, lands are chosen for that mana cost, and its cards are kept in hand.
    """

    def __init__(
        self,
        board: Board,
        roles: ManaRoles,
        order: Mapping[Id, int],
        wanted: Iterable[Card],
        aim: ManaCost | None = None,
    ) -> None:
        self._board, self._roles, self._order, self._aim = board, roles, order, aim
        self._wanted = set(wanted)
        self._chance = Random(str(list(order)))
        self._turn = 0
        self._is_over = False
        self._had_a_choice = False
        self.drawn: dict[Card, int] = {}
        """The turn by which each card was first in your hand or command zone."""
        self.castable: dict[Card, int] = {}
        self.missed: dict[Card, int] = {}
        """The last turn on which another choice of lands might have cast it."""
        self.gaps: set[str] = set()
        """The cards with text that was not modelled or that left a cast unsure."""

    def play(self, turns: int) -> "Goldfish":
        while self._turn < turns:
            self._turn += 1
            if self._is_over or (self._aim and self._wanted <= self.castable.keys()):
                break
            try:
                with certain():
                    self._take_turn()
            except UnsureError:
                self.gaps.add("a turn that could not be finished")
            mana = sum(self._role(entry).amount for entry in self._you.battlefield)
            for card in self._waiting() if self._had_a_choice else ():
                if at_rest(card).mana_value <= mana:
                    self.missed[card] = self._turn
        return self

    @property
    def _you(self) -> Player:
        return self._board.state.players[YOU]

    def _role(self, entry: Entry) -> ManaRole:
        return self._roles.of(entry.card, entry.face)

    def _waiting(self) -> list[Card]:
        return [card for card in self.drawn if card in self._wanted and card not in self.castable]

    def _take_turn(self) -> None:
        you, board = self._you, self._board
        will_draw = self._turn > 1 or board.state.turn != 1
        if will_draw and you.shuffled and not you.library:
            top = min(you.shuffled, key=lambda entry: self._order.get(entry.id, len(self._order)))
            rest = tuple([entry for entry in you.shuffled if entry is not top])
            board = board.after(with_player(board.state, YOU, library=(top,), shuffled=rest))
        self._adopt(advance(board, "main1", self._chance))
        self._develop(self._next_play)
        if self._waiting() and any(self._role(entry).is_ritual for entry in self._you.hand):
            kept = self._board, self._is_over  # Rituals are only tried, and stay for a later turn.
            try:
                self._develop(self._next_ritual)
            finally:
                self._board, self._is_over = kept

    def _develop(self, pick: Callable[[list[Play]], Play | None]) -> None:
        made: set[str] = set()
        for _ in range(_MOST_PLAYS):
            self._empty_the_stack()
            if self._is_over:
                return
            analysis = Analysis(self._board, Payer())
            plays = plays_of(analysis)
            self._note(analysis, plays)
            play = pick([p for p in plays if p.verdict == "legal" and p.uid not in made])
            if play is None:
                return
            made.add(play.uid)
            self._adopt(self._after(play))

    def _note(self, analysis: Analysis, plays: list[Play]) -> None:
        for entry in (*self._you.hand, *self._you.command):
            if entry.card:
                self.drawn.setdefault(entry.card, self._turn)
        waiting = self._waiting()
        found = [p._proposal for p in plays if p.verdict == "legal"]
        for play in plays:
            if play.verdict == "unsure" and play._proposal.object.entry.card in waiting:
                self.gaps.add(play.card)
        if waiting:  # A spell counts even if the opponent gives it nothing to target.
            with analysis.question():
                ways = [w for w in affordable_plays(analysis) if w.proposal.targeting != NO_TARGETS]
                found += [w.proposal for w in ways if not doubts_about(self._board, (w,), True)]
        for proposal in found:
            card = proposal.object.entry.card
            if proposal.attempt.action == "cast" and card and card in waiting:
                self.castable.setdefault(card, self._turn)

    def _after(self, play: Play) -> Game:
        game = Game(self._board)
        game.chance = self._chance
        with Budget():
            making(Position(self._board.state), play, None)(game)
        return game

    def _adopt(self, game: Game) -> None:
        self._board = game.board
        self._is_over = game.lost or game.won
        self.gaps.update(gap.card for gap in game.gaps if gap.card and gap.reach)

    def _empty_the_stack(self) -> None:
        for _ in range(_MOST_PLAYS):
            if self._is_over or not self._board.stack:
                return
            with Budget():
                games = branches(self._board, partial(_resolve, self._chance))
                best = next(games)
                if any(decision.choice == "search" for decision in best.decisions):
                    self._had_a_choice = True
                    best = max([best, *islice(games, _MOST_OUTCOMES)], key=self._after_a_search)
            self._adopt(best)

    def _after_a_search(self, game: Game) -> tuple[int, ...]:
        had = {entry.id for entry in (*self._you.battlefield, *self._you.hand)}
        you = game.player(YOU)
        found = [entry for entry in (*you.battlefield, *you.hand) if entry.id not in had]
        roles = [self._role(entry) for entry in found]
        is_ready = not any(entry.tapped for entry in found)
        return not game.lost, len(found), *self._merit(roles, is_ready), you.life

    def _next_play(self, plays: list[Play]) -> Play | None:
        """A land, else a search for one, else the cheapest ramp."""
        plays = [p for p in plays if p.action == "cast" or not self._is_aimed_at(p)]
        if lands := [play for play in plays if play.action == "land"]:
            self._had_a_choice |= len(lands) > 1 or _is_also_a_spell(lands[0])
            return max(lands, key=self._merit_of_land) if len(lands) > 1 else lands[0]
        searches = [p for p in plays if p.text in self._role_in(p).searches]
        if self._you.lands_played:  # Cycling for a land is only for a land drop.
            searches = [play for play in searches if play.zone == "battlefield"]
        ramp = [p for p in plays if p.action == "cast" and self._role_in(p).is_ramp]
        ramp.sort(key=lambda play: play.mana_value or 0)
        return next(filter(_costs_no_card, (*searches, *ramp)), None)

    def _next_ritual(self, plays: list[Play]) -> Play | None:
        rituals = [p for p in plays if p.action == "cast" and self._role_in(p).is_ritual]
        return next(filter(_costs_no_card, rituals), None) if self._waiting() else None

    def _is_aimed_at(self, play: Play) -> bool:
        return self._aim is not None and play._proposal.object.entry.card in self._wanted

    def _role_in(self, play: Play) -> ManaRole:
        card = play._proposal.object.entry.card
        names = [face.name for face in card.faces] if card else []
        return self._roles.of(card, names.index(play.face) if play.face in names else 0)

    def _merit_of_land(self, play: Play) -> tuple[int, ...]:
        role, game = self._role_in(play), self._after(play)
        if game.state.stack:  # Its trigger may take it away again.
            game = Game(game.board)
            with Budget():
                resolve_top(game)
        land = game.board.by_id(play.id)
        if land is None or land.zone is not Zone.BATTLEFIELD:
            return (-1,)
        is_ready = not land.entry.tapped and bool(role.amount or not role.is_slow)
        role = role._replace(amount=role.amount or bool(role.searches))
        return not _is_also_a_spell(play), *self._merit([role], is_ready)

    def _merit(self, new: list[ManaRole], is_ready: bool) -> tuple[int, ...]:
        """Of more sources: what they cast at once, the colours that they add, and coming tapped."""
        old = [role for role in map(self._role, self._you.battlefield) if role.amount]
        had, has = (sum(role.amount for role in roles) for roles in (old, old + new))
        at_once = gained = 0
        for cost, weight in self._needs().items():
            before, after = _missing(cost, old), _missing(cost, old + new)
            gained += weight * (before - after)
            is_new = (before or had < cost.mana_value()) and not after and cost.mana_value() <= has
            at_once += weight if is_new and is_ready and weight > 1 else 0
        return at_once, gained, not is_ready, has

    def _needs(self) -> dict[ManaCost, int]:
        costs = {at_rest(card).mana_cost: 1 for card in self._roles.spells}
        for entry in (*self._you.hand, *self._you.command):
            if self._role(entry).is_ramp or entry.card not in self.castable:
                costs[at_rest(entry.card).mana_cost] = _IN_HAND
        costs[self._aim] = _AIMED_AT
        return {cost: weight for cost, weight in costs.items() if cost is not None}


def _resolve(chance: Random, game: Game) -> None:
    game.chance = chance
    resolve_top(game)


def _is_also_a_spell(play: Play) -> bool:
    return "land" not in at_rest(play._proposal.object.entry.card).types


def _costs_no_card(play: Play) -> bool:
    """Whether its payment leaves you in the game, and the rest of your hand in your hand."""
    payment = play.payment
    spent = {*payment.discarded, *payment.exiled} if payment else set()
    return payment is not None and not payment.lethal and spent <= {play.card}


def _missing(cost: ManaCost, sources: list[ManaRole]) -> int:
    """How many of the cost's coloured symbols have no source, taking each kind apart."""
    return sum(
        max(0, count - sum(not source.colors.isdisjoint(symbol) for source in sources))
        for symbol, count in Counter(cost.symbols).items()
        if symbol != "S"
    )
