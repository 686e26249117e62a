"""What a proposal depends on, so that an unread line about something else leaves it sure."""

from collections.abc import Iterable

from castable.board.board import Board
from castable.board.objects import GameObject
from castable.casting.judging import excludes_a_kind
from castable.casting.proposal import Proposal
from castable_models.caching import cached
from castable_models.oracle.clues import clues_of
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Touches, Unread
from castable_models.vocabulary.casting import (
    AlternativeCost,
    AsThoughFlash,
    CastOnly,
    CostModifier,
    Permission,
)
from castable_models.vocabulary.clues import Clue, Clues
from castable_models.vocabulary.costs import Costs, PayLife, PayMana, Total, Use, Waterbend
from castable_models.vocabulary.mana_abilities import ManaAbility, PayWithLife
from castable_models.vocabulary.terms import (
    THIS,
    Aggregate,
    AllOf,
    Compares,
    ControlledBy,
    Filter,
    HasKeyword,
    Is,
    Objects,
    StatIs,
    StatOf,
    Term,
    Zone,
    walk,
)

T = Touches
_SIZES = ("power", "toughness", "crew_power", "saddle_power")
_TAPS_CREATURES = frozenset({"convoke", "improvise"})


def _takes_life(term: Term) -> bool:
    if isinstance(term, PayMana):
        return any("P" in symbol for symbol in term.mana.symbols)
    return isinstance(term, PayLife) or (isinstance(term, ManaAbility) and term.damage > 0)


@cached(8192)
def _reads(terms: tuple[Term | None, ...]) -> tuple[frozenset[Zone], bool, frozenset[str]]:
    """The zones in which they look at other objects, whether size matters, and which keywords."""
    zones: set[Zone] = set()
    keywords: set[str] = set()
    size = False
    for term in walk(terms):
        match term:
            case Objects(filter=test) if test != THIS and not _is_any_commander(test):
                zones.update(term.zones)
            case StatIs(stat=stat) | StatOf(stat=stat) | Aggregate(stat=stat) | Total(of=stat):
                size = size or stat in _SIZES
            case HasKeyword(keyword=keyword):
                keywords.add(keyword)
            case Compares() | Use(reduces_by="power"):
                size = True
    return frozenset(zones), size, frozenset(keywords)


def _is_any_commander(test: Filter) -> bool:
    """No change of characteristics bears on that (CR 903.3)."""
    parts = test.parts if isinstance(test, AllOf) else (test,)
    return [part for part in parts if not isinstance(part, ControlledBy)] == [Is("commander")]


def _reads_size(source: GameObject, line: Unread, terms: tuple[Term | None, ...]) -> bool:
    """Whether the terms look at sizes, or at a keyword that the line could give or take."""
    _, size, keywords = _reads(terms)
    if size or not keywords:
        return size
    clues = clues_of(line, source.entry.card)
    if Clue.ANY_KEYWORD in clues or line.touches != {T.SIZE}:
        return True
    return any(keyword in clues.words for keyword in keywords)


@cached(8192)
def _has_mana(costs: Costs) -> bool:
    return any(
        isinstance(part, Waterbend) or (isinstance(part, PayMana) and part.mana.mana_value())
        for part in walk(costs)
    )


def _reached(source: GameObject, line: Unread) -> frozenset[Zone]:
    """Where the objects are whose characteristics the line could change (CR 109.2)."""
    if T.CHARACTERISTICS not in line.touches and T.SIZE not in line.touches:
        return frozenset({source.zone})
    everywhere = Clue.OF_CARDS in clues_of(line, source.entry.card)
    return frozenset(Zone) if everywhere else frozenset({Zone.BATTLEFIELD})


def _changes(source: GameObject, line: Unread, terms: Iterable[Term | None]) -> bool:
    """Whether the line could change an object in a way that these terms look at."""
    read = tuple(terms)
    zones, size = _reads(read)[0], _reads_size(source, line, read)
    if T.CHARACTERISTICS in line.touches or T.OWN_CHARACTERISTICS in line.touches:
        return size or not zones.isdisjoint(_reached(source, line))
    return size and T.SIZE in line.touches


class UnreadImpact:
    """Each method takes an unread line and its source, and says whether it could matter."""

    __slots__ = ("board", "proposal")

    def __init__(self, board: Board, proposal: Proposal) -> None:
        self.board = board
        self.proposal = proposal

    def is_spoken_of(self, clues: Clues) -> bool:
        """Whether a line about plays could mean this one."""
        targeting = self.proposal.targeting
        if Clue.OF_TARGETED_PLAYS in clues and not (targeting.targets or targeting.modes):
            return False
        attempt, named = self.proposal.attempt, clues.keywords
        if named and named.isdisjoint(attempt.keywords):
            return False
        return attempt.action in clues.actions

    def could_be_dearer(self, source: GameObject, clues: Clues) -> bool:
        """A replacement effect bears only on a payment that has the event which it replaces."""
        if Clue.REPLACES not in clues:
            return self.is_spoken_of(clues)
        if source.controller != YOU and Clue.REPLACES_FOR_CONTROLLER in clues:
            return False
        terms = list(walk(self.proposal.costs))
        if self.costs_mana():
            terms += walk(
                tuple(a for o, a in self.board.statics(ManaAbility) if o.controller == YOU)
            )
        if Clue.REPLACES_LIFE_LOSS in clues:
            return any(map(_takes_life, terms)) or bool(self.board.statics(PayWithLife))
        delves = "delve" in self.proposal.attempt.subject.traits.keywords
        return delves or any(isinstance(t, Objects) and Zone.GRAVEYARD in t.zones for t in terms)

    def could_lose_mana(self, source: GameObject, clues: Clues) -> bool:
        """A trigger on tapping bears on a payment only if you have something that sets it off."""
        if not self.costs_mana():
            return False
        kind, host = clues.tapped_type, source.entry.attached_to
        if kind is None:
            return True
        yours = self.board.zone(YOU, Zone.BATTLEFIELD)
        if Clue.ON_HOSTS_EVENT in clues and host is not None:
            return any(obj.id == host for obj in yours)
        # One with no mana ability may be tapped for another's cost, or to convoke or improvise.
        return self._activates_a(kind) or any(kind in obj.traits.types for obj in yours)

    def could_be_banned(self, clues: Clues) -> bool:
        """It, or a mana ability that pays for it."""
        if clues.banned_type:
            return self._activates_a(clues.banned_type)
        stops_mana = "activate" in clues.actions and Clue.OF_MANA_ABILITIES not in clues
        return self.is_spoken_of(clues) or (
            stops_mana and Clue.CANNOT in clues and self.costs_mana()
        )

    def _activates_a(self, card_type: str) -> bool:
        """Whether it is an ability of such an object, or one of them could make mana for it."""
        attempt = self.proposal.attempt
        if attempt.action == "activate" and card_type in attempt.subject.traits.types:
            return True
        sources = [obj for obj in self.board.seen if ManaAbility in obj.traits.by_kind]
        return self.costs_mana() and any(
            obj.controller == YOU and card_type in obj.traits.types for obj in sources
        )

    def is_reachable(self, source: GameObject, clues: Clues) -> bool:
        """Whether a permission with these clues could be meant for it."""
        card = self.proposal.object
        if card.zone is Zone.LIBRARY and self.board.zone(card.controller, card.zone)[0] is not card:
            return False
        if clues.counter and clues.counter not in dict(card.entry.counters):
            return False
        if card.controller != YOU and card.zone not in clues.others_zones[source.controller == YOU]:
            return False
        return Clue.BLANK in clues or self.is_spoken_of(clues)

    def costs_mana(self) -> bool:
        if _has_mana(self.proposal.costs):
            return True
        if self.proposal.attempt.action == "land":
            return False
        return any(modifier.change != "less" for _, modifier in self.board.statics(CostModifier))

    def responds_to_a_spell(self) -> bool:
        """With a spell or an ability. Split second stops no special action (CR 702.61b)."""
        spells = any(not item.ability for item in self.board.state.stack)
        return spells and self.proposal.attempt.action != "special"

    def must_target(self) -> bool:
        targeting = self.proposal.targeting
        if any(target.least for target in targeting.targets):
            return True
        return targeting.modes is not None and any(mode.targets for mode in targeting.modes.modes)

    def targets_read(self, source: GameObject, line: Unread) -> bool:
        return _changes(source, line, (self.proposal.targeting,))

    def costs_read(self, source: GameObject, line: Unread) -> bool:
        if source is not self.proposal.object and self._is_theirs(source, line):
            return False
        return _changes(source, line, self.proposal.costs)

    def condition_reads(self, source: GameObject, line: Unread) -> bool:
        proposal = self.proposal
        traits = proposal.attempt.subject.traits
        terms = [proposal.ability.condition] if proposal.ability else []
        if proposal.ability is None:
            terms += [limit.only for limit in traits.of(CastOnly)]
            terms += [rule.condition for rule in proposal.object.traits.of(Permission)]
            terms += [rule.condition for rule in traits.of(AsThoughFlash)]
        if proposal.alternative_cost:
            terms += [rule.condition for rule in traits.of(AlternativeCost)]
        if proposal.granted_by:
            giver = proposal.granted_by.traits
            terms += [rule.condition for rule in giver.of(Permission)]
            terms += [rule.condition for rule in giver.of(AlternativeCost)]
        return _changes(source, line, terms)

    def mana_reads(self, source: GameObject, line: Unread) -> bool:
        """Whether it could change the mana that you can make, or the mana that this costs."""
        if _changes(source, line, self.proposal.modifiers):
            return True
        if self._is_theirs(source, line):
            return False
        if T.CHARACTERISTICS in line.touches or T.OWN_CHARACTERISTICS in line.touches:
            convokes = not _TAPS_CREATURES.isdisjoint(self.proposal.attempt.subject.traits.keywords)
            if convokes or Clue.OF_MANA in clues_of(line, source.entry.card):
                return True
        memo, key = self.board.memo, (_changes, source, line)
        found: bool | None = memo.get(key)
        if found is None:  # It is the same for every play.
            sources = {obj.traits.of(ManaAbility) for obj in self.board.zone(YOU, Zone.BATTLEFIELD)}
            found = memo[key] = any([_changes(source, line, each) for each in sources])
        return found

    def could_be_spoiled(self, source: GameObject, line: Unread) -> bool:
        """Whether a change of characteristics could take away something that it needs."""
        clues = clues_of(line, source.entry.card)
        if line.touches.isdisjoint((T.SIZE, T.CHARACTERISTICS, T.OWN_CHARACTERISTICS)):
            return False
        needed = (self.proposal.targeting,) if self.must_target() else ()
        costs = () if self._is_theirs(source, line) else self.proposal.costs
        if _reads_size(source, line, (*needed, *costs, *self.proposal.modifiers)):
            return True
        if line.touches.isdisjoint((T.CHARACTERISTICS, T.OWN_CHARACTERISTICS)):
            return self.costs_mana() and self.mana_reads(source, line)
        if (
            Clue.OF_CREATURES in clues
            and T.CHARACTERISTICS in line.touches
            and self._has_new_permanent()
        ):
            return True  # CR 302.6
        if Clue.TAKES_AWAY not in clues:
            gives = T.CHARACTERISTICS in line.touches and Clue.GIVES_A_KIND in clues
            return gives and _changes(source, line, [n for n in needed if n and excludes_a_kind(n)])
        card = self.proposal.object
        reached = card is source if T.CHARACTERISTICS not in line.touches else True
        if self.proposal.ability and reached and card.zone in _reached(source, line):
            return not self._is_theirs(source, line)
        if T.CHARACTERISTICS in line.touches and _changes(source, line, needed):
            return True
        if self.costs_read(source, line) or self.condition_reads(source, line):
            return True
        return self.costs_mana() and self.mana_reads(source, line)

    def _has_new_permanent(self) -> bool:
        """One that would be summoning sick if it were a creature."""
        permanents = self.board.zone(YOU, Zone.BATTLEFIELD)
        return any(o.entry.summoning_sick and "creature" not in o.traits.types for o in permanents)

    def _is_theirs(self, source: GameObject, line: Unread) -> bool:
        """It changes only objects that an opponent controls."""
        if T.CHARACTERISTICS not in line.touches and T.SIZE not in line.touches:
            return source.controller != YOU
        clues, host = clues_of(line, source.entry.card), source.entry.attached_to
        if Clue.OF_HOST in clues:
            attached = None if host is None else self.board.by_id(host)
            return attached is None or attached.controller != YOU
        return source.controller != YOU and Clue.OF_CONTROLLERS_OBJECTS in clues
