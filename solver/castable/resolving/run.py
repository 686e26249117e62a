"""One spell or ability as it resolves: what its words stand for, and following them (CR 608.2)."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import holds, matches, partition, players, value
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.budget import spend
from castable.resolving.defaults import in_order_for, worth_giving_up
from castable.resolving.game import WORK_PER_OBJECT, Game, Gap
from castable.resolving.memory import Memory, remembered_in
from castable.resolving.ties import choose_tied
from castable.resolving.zones import dig, top_of
from castable.structs import replace
from castable_models.cards.card import Card, Face
from castable_models.oracle.resolution.pronouns import asks_about_it, asks_about_its_player
from castable_models.position.state import YOU, Entry
from castable_models.vocabulary import effects
from castable_models.vocabulary.effects import Instruction, Instructions, Pick, Reach
from castable_models.vocabulary.terms import (
    ANYTHING,
    THIS,
    Amount,
    Condition,
    Non,
    Term,
    Zone,
    substituted,
    walk,
)

Aim = GameObject | int
Handler = TypeVar("Handler", bound=Callable[..., None])

_BLANK = Card("nothing", (Face("nothing"),))
_NOTHING = GameObject(Entry("nothing", _BLANK), Zone.OUTSIDE, YOU, at_rest(_BLANK))
"""What "it" is when none was chosen. Its numbers are 0 (CR 107.2)."""

_OTHER = Non(THIS)
_HOST, _LINKED = effects.Known("host"), effects.Known("linked")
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
        self.may_have_lost_targets = False
        self.is_resolving = False
        """The source is a spell that is resolving, and that its own words have not yet moved."""
        self.of_unknown_controller: GameObject | None = None
        """It stands in for an object that has gone, and whose controller is not known."""
        self.many: int | None = None
        self.many_each: dict[int, int] = {}
        """By player, after an instruction that several followed."""
        self.life_lost: int | None = None
        self.memory = Memory()
        self.chosen: tuple[str, ...] = ()
        """The creature type or colour that was chosen as it resolved."""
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
                self.memory.doubt, self.lost_track = undecided.code, True
                if undecided.code == "unread" and undecided.card and undecided.text:
                    self.game.gaps.append(Gap(undecided.card, undecided.text))
                else:
                    self.gap(self.text, hidden=undecided.code == "hidden")

    def gap(
        self, text: str, reach: Reach = Reach.ANYTHING, optional: bool = False, hidden: bool = False
    ) -> None:
        self.game.gaps.append(Gap(self.source.name, text, reach, optional, hidden))
        if not optional:
            self.memory.doubt = "hidden" if hidden else "unread"

    def decide(self, choice: str, chosen: Sequence[Aim] = (), answer: str | None = None) -> None:
        self.game.decide(self.source.name, choice, chosen, answer)

    def context(self, subject: GameObject | None = None, player: int | None = None) -> Context:
        """With `player`, "you" is that player."""
        now = self.current(self.source)
        source = now if now and now.zone is Zone.BATTLEFIELD else self.source
        if player is not None and player != source.controller:
            source = GameObject(source.entry, source.zone, player, source.traits)
        if self.chosen:
            source = replace(source, entry=replace(source.entry, chosen=self.chosen))
        subject = subject or next(iter(self.as_it_was or self.it), _NOTHING)
        attempt = Attempt("activate", source, source.zone, x=self.x, player=self.controller)
        that = self.that_player(player)
        return Context(self.game.board, source, attempt, self.current(subject) or subject, that)

    def that_player(self, acting: int | None) -> int | None:
        """Of several players who were named together, it is the one who is acting."""
        return acting if acting in self.players else self.players[0] if self.players else None

    def current(self, obj: GameObject) -> GameObject | None:
        now = self.game.board.by_id(obj.id) if self.game.holds(obj) else None
        return now if now and now.zone is obj.zone else None

    def context_for(self, term: object, player: int | None = None) -> Context:
        """For words that may speak of "it" or "that player". Unread words may have named them."""
        if self.lost_track and asks_about_it(term):
            raise Undecided(self.memory.doubt or "unread")
        that = self.that_player(player)
        is_blank = not self.has_spoken or not (self.it or self.as_it_was)
        if that is not None and is_blank and asks_about_its_player(term):
            return replace(self.context(replace(_NOTHING, controller=that)), player=that)
        return replace(self.context(), player=that)

    def settled(self, term: Term, player: int | None = None) -> Any:
        """The term with a number for each amount that only this effect remembers."""
        found: Any = term
        for amount in remembered_in(term):
            found = substituted(found, amount, self.number(amount, player))
        return found

    def passes(self, test: Condition, player: int | None = None) -> bool:
        return holds(self.settled(test, player), self.context_for(test, player))

    def number(self, amount: Amount, player: int | None = None) -> int:
        if isinstance(amount, effects.ThatMany):
            if self.lost_track or self.many is None:
                raise Undecided(self.memory.doubt or "unread")
            if amount.greatest:
                return max(self.many_each.values(), default=self.many)
            return self.many if player is None else self.many_each.get(player, self.many)
        if isinstance(amount, effects.LifeLost):
            if self.lost_track or self.life_lost is None:
                raise Undecided(self.memory.doubt or "unread")
            return self.life_lost
        if isinstance(amount, effects.DamageDealt):
            if self.memory.doubt:
                raise Undecided(self.memory.doubt)
            return self.memory.damage
        if isinstance(amount, effects.OfThose):
            return max(0, self.memory.number(amount, self.context_for(amount, player)))
        if not isinstance(amount, int):
            amount = value(self.settled(amount, player), self.context_for(amount, player))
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
        if objects and objects[0].zone is Zone.STACK:
            self.memory.spell = objects[0]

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
        elif pick == effects.SOURCE or pick == _HOST:
            self.it, self.as_it_was = objects, []
        elif pick == _LINKED:
            self.speak_of(objects)
        elif not isinstance(pick, effects.Known) and not isinstance(pick, effects.Seats):
            self.speak_of(objects)
            self._note_pile(pick, objects)
        return found

    def _note_pile(self, pick: Pick, objects: list[GameObject]) -> None:
        if isinstance(pick, effects.Top):
            self.memory.pile = objects
            if pick.until is not None:
                self.speak_of(self.memory.hits)
                self.memory.take(self.that)
        elif isinstance(pick, effects.Some) and pick.among:
            self.memory.take(objects)
        elif not isinstance(pick, effects.ThisWay | effects.Together):
            self.memory.pile = None

    def seats(self, pick: Pick) -> list[int]:
        if pick is effects.CONTROLLER:
            return [self.source.controller]
        return [aim for aim in self.aims(pick) if isinstance(aim, int)]

    def last_known(
        self, pick: Pick, verb: str = "choose", player: int | None = None
    ) -> list[GameObject]:
        """The objects, even those that have gone (CR 608.2h)."""
        return [aim for aim in self.aims(pick, verb, player) if not isinstance(aim, int)]

    def objects(
        self, pick: Pick, verb: str = "choose", player: int | None = None
    ) -> list[GameObject]:
        """The objects that are still there, as they are now."""
        found = self.last_known(pick, verb, player)
        if isinstance(pick, effects.Top):
            return found
        return [now for obj in found if (now := self.current(obj))]

    def as_they_were(self, pick: Pick) -> list[GameObject]:
        if isinstance(pick, effects.ThisWay):
            return self.memory.those(pick, self.context_for(pick))
        return self.objects(pick)

    def candidates(self, pick: effects.Some | effects.Every, player: int) -> list[GameObject]:
        context = self.context(player=player)
        if isinstance(pick, effects.Some) and isinstance(pick.of, effects.ThisWay):
            return self.memory.still_there(pick.of, context)
        if isinstance(pick, effects.Some) and pick.among:
            return self._among(pick, context)
        sure, perhaps = partition(pick.objects, context)
        if pick.objects.zones == (Zone.GRAVEYARD,) and _OTHER in walk(pick.objects):
            gone = {obj.id for deed, obj in self.memory.deeds if deed == "sacrificed"}
            sure = [obj for obj in sure if obj.id not in gone]  # "Another" card than those.
        if perhaps and not (isinstance(pick, effects.Some) and player == YOU):
            raise Undecided("hidden")
        if perhaps:
            self.gap(self.text, optional=True, hidden=True)
        return list(sure)

    def _among(self, pick: effects.Some, context: Context) -> list[GameObject]:
        """Your own unknown cards are passed over where you need take none."""
        if self.lost_track or (self.memory.pile is None and self.many != len(self.that)):
            raise Undecided(self.memory.doubt or "unread")
        cards, such = self._turned_up(), pick.objects.filter
        if such == ANYTHING:
            return cards
        if any(not obj.entry.card and obj.controller != YOU for obj in cards):
            self.gap("what an opponent's unknown cards are", Reach.NOTHING, hidden=True)
            return []
        return [obj for obj in cards if obj.entry.card and matches(such, obj, context)]

    def _turned_up(self) -> list[GameObject]:
        pile = self.that if self.memory.pile is None else self.memory.pile
        return [now for obj in pile if (now := self.current(obj))]

    def choose(self, pick: effects.Some, verb: str, player: int, chooser: int) -> list[GameObject]:
        """The chooser picks among what is the player's to pick from."""
        options, fewest = self.candidates(pick, player), self.number(pick.least)
        options = [obj for obj in options if obj.id not in self.memory.picked]
        if pick.at_random:
            self.done = len(options) >= fewest
            return self.game.at_random(options, fewest)
        limit = None if pick.most is None else self.number(pick.most)
        passed_over = pick.among and pick.objects.filter != ANYTHING and len(options) < fewest
        if passed_over and any(not o.entry.card and o.controller == YOU for o in self._turned_up()):
            raise Undecided("hidden")
        if chooser == YOU and len(options) > max(fewest, 1):
            options = in_order_for(self.game.board, options, verb)
        if pick.tie:
            bound = self.number(pick.tie.most)
            chosen = choose_tied(self.game, options, fewest, limit, pick.tie, bound, chooser)
        else:
            is_free = chooser == YOU and not fewest and limit is None
            usual = worth_giving_up(self.game.board, options, verb) if is_free else None
            chosen = self.game.choose_some(options, fewest, limit, chooser, usual)
        if options and chooser == YOU:
            self.decide(verb, chosen)
        self.done = len(chosen) >= fewest or fewest == effects.ALL
        return chosen

    def _aims(self, pick: Pick, verb: str, player: int) -> list[Aim]:
        match pick:
            case effects.Targeted(index):
                return list(self.targets[index]) if index < len(self.targets) else []
            case effects.Seats():
                return list(self._seats(pick))
            case effects.Top():
                return list(self._top(pick, player))
            case effects.ThisWay():
                return list(self.memory.still_there(pick, self.context_for(pick, player)))
            case effects.Together():
                found: list[Aim] = []
                for each in pick.picks:  # Two choices cannot pick one object.
                    self.memory.picked = {aim.id for aim in found if not isinstance(aim, int)}
                    try:
                        found += self._aims(each, verb, player)
                    finally:
                        self.memory.picked = set()
                return list({a if isinstance(a, int) else str(a.id): a for a in found}.values())
            case effects.Every():
                aims = [] if pick.but is None else self._aims(pick.but, verb, player)
                spared = {self.source.id if isinstance(a, int) else a.id for a in aims}
                return [obj for obj in self.candidates(pick, player) if obj.id not in spared]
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

    def _seats(self, pick: effects.Seats) -> list[int]:
        seats = list(players(pick.who, Context(self.game.start, self.source)))
        if pick.did is not None:
            able = self.memory.able
            if self.memory.doubt or able is None:
                raise Undecided(self.memory.doubt or "unread")
            seats = [seat for seat in seats if (seat in able) == pick.did]
        if pick.when is not None:
            self.players = seats
            seats = [seat for seat in seats if self.passes(pick.when, seat)]
        if pick.one and len(seats) > 1:
            seats = [self.game.choose(sorted(seats, key=self.controller.__eq__), self.controller)]
            self.decide("player", seats)
        if pick.did is not None or pick.when is not None:
            self.players = seats
        return seats

    def _top(self, pick: effects.Top, player: int) -> list[GameObject]:
        whose = self.that_player(player) if pick.theirs else player
        if whose is None:
            raise Undecided("unread")
        count = self.number(pick.count, whose)
        if pick.until is None:
            return top_of(self.game, whose, count)
        cards, self.memory.hits = dig(
            self.game, whose, count, pick.until, self.context_for(pick.until)
        )
        return cards

    def _convokers(self) -> list[GameObject]:
        """Raises Undecided if one has left, or the position does not say who they were."""
        entry = self.source.entry
        ids = [id for id in entry.chosen if id != "none"]
        found = [obj for id in ids if (obj := self.game.board.by_id(id))]
        is_unstated = not entry.chosen and (entry.cast_from or self.source.zone is Zone.STACK)
        if is_unstated or len([obj for obj in found if obj.zone is Zone.BATTLEFIELD]) < len(ids):
            raise Undecided("hidden")
        return found

    def _known(self, which: str) -> list[Aim]:
        if self.lost_track and which not in ("this", "host", "linked", "convokers"):
            raise Undecided(self.memory.doubt or "unread")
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
        if which == "convokers":
            return list(self._convokers())
        if which == "spell":
            if self.memory.spell is None:
                raise Undecided("unread")
            return [self.memory.spell]
        if which == "rest":
            if self.memory.pile is None:
                raise Undecided(self.memory.doubt or "unread")
            return list(self.memory.pile)
        if which == "its owner":
            if self.of_unknown_controller in self.it:
                raise Undecided("unread")
            return [obj.entry.owner for obj in (self.as_it_was or self.it)[:1]]
        if which == "that player" and self.players:
            return list(self.players)
        if which in ("that player", "its controller"):
            if not (self.that or self.as_it_was) and which == "that player":
                raise Undecided("unread")
            if self.of_unknown_controller in self.that:
                raise Undecided("unread")
            return [obj.controller for obj in (self.as_it_was or self.that or self.it)[:1]]
        if which == "that" and not self.has_spoken:  # It is named in a test or another ability.
            raise Undecided("unread")
        return list({"this": [self.source], "it": self.it, "that": self.that}[which])
