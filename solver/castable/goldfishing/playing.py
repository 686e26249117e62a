"""One line of one game: a player who develops their mana, and notes what they could cast."""

from collections import Counter
from collections.abc import Callable, Iterable

from castable.api.inquiry import certain
from castable.api.play import Play
from castable.board.printed import at_rest
from castable.goldfishing.dealt import DealtGame, has_searched
from castable.goldfishing.roles import ManaRole, ManaRoles, colors_needed, has_targets
from castable.resolving import Game
from castable_models.cards.card import Card
from castable_models.errors import UnsureError
from castable_models.mana import ManaCost
from castable_models.position.state import YOU, Entry, Player
from castable_models.vocabulary.terms import Zone

_MOST_PLAYS = 30
"""In one turn, and likewise for what one play sets off."""
_AIMED_AT, _IN_HAND = 1000, 10
"""What a missing colour weighs, by the card that needs it. For the rest of the deck it is 1."""


class Goldfish:
    """With an `aim`, lands are chosen for that mana cost, and its cards are kept in hand."""

    def __init__(
        self,
        dealt: DealtGame,
        roles: ManaRoles,
        wanted: Iterable[Card],
        aim: ManaCost | None = None,
    ) -> None:
        self._dealt, self._board, self._roles, self._aim = dealt, dealt.start, roles, aim
        self._wanted = set(wanted)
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
                if at_rest(card).mana_value <= mana and self._may_have_colors(card):
                    self.missed[card] = self._turn
        return self

    @property
    def _you(self) -> Player:
        return self._board.state.players[YOU]

    def _role(self, entry: Entry) -> ManaRole:
        return self._roles.of(entry.card, entry.face)

    def _waiting(self) -> list[Card]:
        return [card for card in self.drawn if card in self._wanted and card not in self.castable]

    def _may_have_colors(self, card: Card) -> bool:
        """Whether the cards that you have had could give each of its colours, or find it."""
        you = self._you
        had = [e.card for e in (*you.battlefield, *you.hand, *you.graveyard) if e.card]
        colors = frozenset[str]().union(*map(self._roles.colors_by, had))
        return any(colors.issuperset(needed) for needed in colors_needed(card))

    def _take_turn(self) -> None:
        will_draw = self._turn > 1 or self._board.state.turn != 1
        self._adopt(self._dealt.next_turn(self._board, will_draw))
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
            plays = self._dealt.plays(self._board)
            self._note(plays)
            play = pick([p for p in plays if p.verdict == "legal" and p.uid not in made])
            if play is None:
                return
            made.add(play.uid)
            self._adopt(self._dealt.after(self._board, play))

    def _note(self, plays: list[Play]) -> None:
        for entry in (*self._you.hand, *self._you.command):
            if entry.card:
                self.drawn.setdefault(entry.card, self._turn)
        waiting = self._waiting()
        found = [p._proposal for p in plays if p.verdict == "legal"]
        for play in plays:
            if play.verdict == "unsure" and play._proposal.object.entry.card in waiting:
                self.gaps.add(play.card)
        ready = {
            proposal.object.entry.card for proposal in found if proposal.attempt.action == "cast"
        }
        if any(has_targets(card) and card not in ready for card in waiting):
            found += self._dealt.lacking_targets(self._board)  # The opponent gives it none.
        for proposal in found:
            card = proposal.object.entry.card
            if proposal.attempt.action == "cast" and card and card in waiting:
                self.castable.setdefault(card, self._turn)

    def _adopt(self, game: Game) -> None:
        self._board = game.board
        self._is_over = game.lost or game.won
        self.gaps.update(gap.card for gap in game.gaps if gap.card and gap.reach)

    def _empty_the_stack(self) -> None:
        for _ in range(_MOST_PLAYS):
            if self._is_over or not self._board.stack:
                return
            games = self._dealt.resolutions(self._board)
            self._had_a_choice |= has_searched(games[0])
            self._adopt(max(games, key=self._after_a_search) if len(games) > 1 else games[0])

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
        role, is_tapped = self._role_in(play), False
        if role.minds_entering:
            game = self._dealt.after(self._board, play)
            if any(item.source == play.id for item in game.state.stack[-1:]):
                game = self._dealt.resolutions(game.board)[0]  # It may take the land away again.
            land = game.board.by_id(play.id)
            if land is None or land.zone is not Zone.BATTLEFIELD:
                return (-1,)
            is_tapped = land.entry.tapped
        is_ready = not is_tapped and bool(role.amount or not role.is_slow)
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
