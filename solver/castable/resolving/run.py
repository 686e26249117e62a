"""One spell or ability as it resolves: what its words stand for, and following them (CR 608.2)."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import matches, partition, players, value
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.budget import spend
from castable.resolving.defaults import in_order_for
from castable.resolving.game import WORK_PER_OBJECT, Game, Gap
from castable.resolving.zones import top_of
from castable.structs import replace
from castable_models.cards.card import Card, Face
from castable_models.oracle.resolution.pronouns import asks_about_it, asks_about_its_player
from castable_models.position.state import YOU, Entry
from castable_models.vocabulary import effects
from castable_models.vocabulary.effects import Instruction, Instructions, Pick, Reach
from castable_models.vocabulary.terms import Amount, Zone

Aim = GameObject | int
Handler = TypeVar("Handler", bound=Callable[..., None])

_BLANK = Card("nothing", (Face("nothing"),))
_NOTHING = GameObject(Entry("nothing", _BLANK), Zone.OUTSIDE, YOU, at_rest(_BLANK))
"""What "it" is when none was chosen. Its numbers are 0 (CR 107.2)."""

_HANDLERS: dict[type[Instruction], Callable[["Run", Any], None]] = {}


def handles(kind: type[Instruction]) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        _HANDLERS[kind] = handler
        return handler

    return register


class Run:
    """Objects are held as they were last known, and are gone once they change zones (CR 608.2h)."""

    def __init__(self, game: Game, source: GameObject, x: int = 0, text: str = "") -> None:
        self.game, self.source, self.x, self.text = game, source, x, text
        self.controller = source.controller
        self.targets: Sequence[list[Aim]] = ()
        self.it: list[GameObject] = [source]
        self.that: list[GameObject] = []
        self.players: list[int] = []
        self.as_it_was: list[GameObject] = []
        """The permanents last spoken of, before this effect took them away (CR 608.2h)."""
        self.has_spoken = False
        self.nobodys: GameObject | None = None
        """It stands in for an object that has gone, and whose controller is not known."""
        self.many: int | None = None
        self.many_each: dict[int, int] = {}
        """By player, after an instruction that several followed."""
        self.life_lost: int | None = None
        self.done = True
        """Whether the last instruction was followed in full."""
        self.lost_track = False
        """What "it" stands for may have been named by words that are not modelled."""
        self.arriving: Entry | None = None
        """The permanent whose entering is being replaced; None once it will not enter."""
        self.stays_untapped = False
        self.replaced: frozenset[object] = frozenset()
        """The replacement effects already applied to this event (CR 614.5)."""

    def follow(self, instructions: Instructions) -> None:
        for instruction in instructions:
            try:
                with self.game.within_budget(self.source.name, self.text):
                    _HANDLERS[type(instruction)](self, instruction)
            except Undecided as undecided:
                if undecided.code == "unread" and undecided.card and undecided.text:
                    self.game.gaps.append(Gap(undecided.card, undecided.text))
                else:
                    self.gap(self.text, hidden=undecided.code == "hidden")

    def gap(
        self, text: str, reach: Reach = Reach.ANYTHING, optional: bool = False, hidden: bool = False
    ) -> None:
        self.game.gaps.append(Gap(self.source.name, text, reach, optional, hidden))

    def decide(self, choice: str, chosen: Sequence[Aim] = (), answer: str | None = None) -> None:
        self.game.decide(self.source.name, choice, chosen, answer)

    def context(self, subject: GameObject | None = None, player: int | None = None) -> Context:
        """With `player`, "you" is that player."""
        now = self.current(self.source)
        source = now if now and now.zone is Zone.BATTLEFIELD else self.source
        if player is not None and player != source.controller:
            source = GameObject(source.entry, source.zone, player, source.traits)
        subject = subject or next(iter(self.as_it_was or self.it), _NOTHING)
        attempt = Attempt("activate", source, source.zone, x=self.x, player=self.controller)
        that = self.players[0] if self.players else None
        return Context(self.game.board, source, attempt, self.current(subject) or subject, that)

    def current(self, obj: GameObject) -> GameObject | None:
        now = self.game.board.by_id(obj.id) if self.game.holds(obj) else None
        return now if now and now.zone is obj.zone else None

    def context_for(self, term: object, player: int | None = None) -> Context:
        """For words that may speak of "it" or "that player". Unread words may have named them."""
        if self.lost_track and asks_about_it(term):
            raise Undecided("unread")
        if self.players and not self.has_spoken and asks_about_its_player(term):
            that = player if player is not None and player in self.players else self.players[0]
            return self.context(replace(_NOTHING, controller=that))
        return self.context()

    def number(self, amount: Amount, player: int | None = None) -> int:
        if isinstance(amount, effects.ThatMany):
            if self.lost_track or self.many is None:
                raise Undecided("unread")
            if amount.cards:
                if len(self.many_each) > 1:
                    raise Undecided("unread")
                owners = [obj.entry.owner for obj in self.that if not obj.entry.token]
                return len(owners) if amount.cards == "any" else owners.count(self.controller)
            if amount.greatest:
                return max(self.many_each.values(), default=self.many)
            return self.many if player is None else self.many_each.get(player, self.many)
        if isinstance(amount, effects.LifeLost):
            if self.lost_track or self.life_lost is None:
                raise Undecided("unread")
            return self.life_lost
        if not isinstance(amount, int):
            amount = value(amount, self.context_for(amount, player))
        return max(0, amount)

    def count(self, amount: Amount, player: int | None = None) -> int:
        """A number of things to do one by one, charged before any is done."""
        number = self.number(amount, player)
        spend(number * WORK_PER_OBJECT)
        return number

    def speak_of(self, objects: Sequence[GameObject]) -> None:
        """They are what "it", "those cards" and "that many" now stand for."""
        self.it = self.that = list(objects)
        self.many, self.lost_track, self.has_spoken = len(objects), False, True
        self.as_it_was, self.many_each = [], {}

    def follow_to_new_zone(self, objects: Sequence[GameObject]) -> None:
        """CR 400.7j: an effect can find what it has itself moved."""
        ids, board = dict.fromkeys([obj.entry.id for obj in objects]), self.game.board
        self.speak_of([now for id in ids if (now := board.by_id(id))])
        self.many = len(ids)
        if not any(obj.zone is Zone.BATTLEFIELD for obj in self.it):
            self.as_it_was = [obj for obj in objects if obj.zone in (Zone.BATTLEFIELD, Zone.STACK)]

    def aims(self, pick: Pick, verb: str = "choose", player: int | None = None) -> list[Aim]:
        """Objects as last known, and players. `verb` names the choice if there is one."""
        found = self._aims(pick, verb, self.controller if player is None else player)
        objects = [aim for aim in found if not isinstance(aim, int)]
        if seats := [aim for aim in found if isinstance(aim, int)]:
            self.players = seats if pick != effects.CONTROLLER else self.players
        elif pick == effects.SOURCE:
            self.it, self.as_it_was = objects, []
        elif not isinstance(pick, effects.Known) and not isinstance(pick, effects.Seats):
            self.speak_of(objects)
        return found

    def seats(self, pick: Pick) -> list[int]:
        return [aim for aim in self.aims(pick) if isinstance(aim, int)]

    def objects(
        self, pick: Pick, verb: str = "choose", player: int | None = None
    ) -> list[GameObject]:
        """Those that are still there."""
        found = [aim for aim in self.aims(pick, verb, player) if not isinstance(aim, int)]
        if isinstance(pick, effects.Top):
            return found
        return [now for obj in found if (now := self.current(obj))]

    def candidates(self, pick: effects.Some | effects.Every, player: int) -> list[GameObject]:
        context = self.context(player=player)
        if isinstance(pick, effects.Some) and pick.among:
            known = [obj for obj in self.that if obj.entry.card and self.current(obj)]
            return [obj for obj in known if matches(pick.objects.filter, obj, context)]
        sure, perhaps = partition(pick.objects, context)
        if perhaps and not (isinstance(pick, effects.Some) and player == YOU):
            raise Undecided("hidden")
        if perhaps:
            self.gap(self.text, optional=True, hidden=True)
        return sure

    def choose(self, pick: effects.Some, verb: str, player: int, chooser: int) -> list[GameObject]:
        """The chooser picks among what is the player's to pick from."""
        options, fewest = self.candidates(pick, player), self.number(pick.least)
        limit = None if pick.most is None else self.number(pick.most)
        if chooser == YOU and len(options) > max(fewest, 1):
            options = in_order_for(self.game.board, options, verb)
        chosen = self.game.choose_some(options, fewest, limit, chooser)
        if options and chooser == YOU:
            self.decide(verb, chosen)
        self.done = len(chosen) >= fewest
        return chosen

    def _aims(self, pick: Pick, verb: str, player: int) -> list[Aim]:
        match pick:
            case effects.Targeted(index):
                return list(self.targets[index]) if index < len(self.targets) else []
            case effects.Seats(who):
                return list(players(who, Context(self.game.start, self.source)))
            case effects.Top(count):
                return list(top_of(self.game, player, self.number(count)))
            case effects.Every():
                return list(self.candidates(pick, player))
            case effects.Namesakes():
                named = self.objects(pick.of)
                names = {name for obj in named for name in obj.traits.names}
                others = self.candidates(effects.Every(pick.objects), player)
                alike = [obj for obj in others if not names.isdisjoint(obj.traits.names)]
                return list({obj.id: obj for obj in named + alike}.values())
            case effects.Some():
                return list(self.choose(pick, verb, player, player))
            case effects.Known(which):
                return self._known(which)
        raise Undecided("unread")

    def _known(self, which: str) -> list[Aim]:
        if self.lost_track and which not in ("this", "host", "linked"):
            raise Undecided("unread")
        if which == "host":
            host = self.context().source.entry.attached_to
            found = None if host is None else self.game.board.by_id(host)
            return [found] if found else []
        if which == "linked":
            link = self.context().source.entry.imprinted
            card = None if link is None else self.game.board.by_id(link)
            if card is None:
                raise Undecided("hidden")
            return [card]
        if which == "that player" and self.players:
            return list(self.players)
        if which in ("that player", "its controller"):
            if not (self.that or self.as_it_was) and which == "that player":
                raise Undecided("unread")
            if self.nobodys in self.that:
                raise Undecided("unread")
            return [obj.controller for obj in (self.as_it_was or self.that or self.it)[:1]]
        if which == "that" and not self.has_spoken:  # It is named in a test or another ability.
            raise Undecided("unread")
        return list({"this": [self.source], "it": self.it, "that": self.that}[which])
