"""What a proposal depends on, so that an unread line about something else leaves it sure."""

import re
from collections.abc import Iterable
from functools import lru_cache

from castable.board.board import Board
from castable.board.objects import GameObject
from castable.casting.judging import excludes_a_kind
from castable.casting.proposal import Proposal
from castable.casting.wording import (
    GIVES_A_KIND,
    TAKES_AWAY,
    actions_named,
    counter_needed,
    keywords_named,
    main_clause,
    others_zones,
    words_of,
)
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Touches, Unread
from castable_models.vocabulary.casting import CastOnly, CostModifier, Permission
from castable_models.vocabulary.costs import PayLife, PayMana, Total, Use, Waterbend
from castable_models.vocabulary.mana_abilities import ManaAbility, PayWithLife
from castable_models.vocabulary.terms import (
    THIS,
    Aggregate,
    Compares,
    HasKeyword,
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
_REPLACED = re.compile(r"if [^,]* would (?:((?:pay|lose) life)|die|be put into)\b[^.]*$")
_OF_MANA = re.compile(
    r"\blands?\b|\bmana\b(?! value)|\badd\b|plains|island|swamp|mountain|forest|abilities|haste"
    r"|convoke|improvise|delve|affinity|treasure|\bcopy\b|\bspells?\b"
)


def _takes_life(term: Term) -> bool:
    if isinstance(term, PayMana):
        return any("P" in symbol for symbol in term.mana.symbols)
    return isinstance(term, PayLife) or (isinstance(term, ManaAbility) and term.damage > 0)


@lru_cache(maxsize=8192)
def _reads(terms: tuple[Term | None, ...]) -> tuple[frozenset[Zone], bool]:
    """The zones in which they look at other objects, and whether size or keywords matter."""
    zones: set[Zone] = set()
    size = False
    for term in walk(terms):
        match term:
            case Objects(filter=test) if test != THIS:
                zones.update(term.zones)
            case StatIs(stat=stat) | StatOf(stat=stat) | Aggregate(stat=stat) | Total(of=stat):
                size = size or stat in _SIZES
            case HasKeyword() | Compares() | Use(reduces_by="power"):
                size = True
    return frozenset(zones), size


def _reached(source: GameObject, line: Unread) -> frozenset[Zone]:
    """Where the objects are whose characteristics the line could change (CR 109.2)."""
    if T.CHARACTERISTICS not in line.touches and T.SIZE not in line.touches:
        return frozenset({source.zone})
    everywhere = re.search(r"\bcards?\b|\bspells?\b", main_clause(words_of(source, line)))
    return frozenset(Zone) if everywhere else frozenset({Zone.BATTLEFIELD})


def _changes(source: GameObject, line: Unread, terms: Iterable[Term | None]) -> bool:
    """Whether the line could change an object in a way that these terms look at."""
    zones, size = _reads(tuple(terms))
    if T.CHARACTERISTICS in line.touches or T.OWN_CHARACTERISTICS in line.touches:
        return size or not zones.isdisjoint(_reached(source, line))
    return size and T.SIZE in line.touches


class UnreadImpact:
    """Each method takes an unread line and its source, and says whether it could matter."""

    __slots__ = ("board", "proposal")

    def __init__(self, board: Board, proposal: Proposal) -> None:
        self.board = board
        self.proposal = proposal

    def is_spoken_of(self, words: str) -> bool:
        """Whether a line about plays could mean this one."""
        targeting = self.proposal.targeting
        if "that target" in words and not (targeting.targets or targeting.modes):
            return False
        attempt, named = self.proposal.attempt, keywords_named(words)
        if named and named.isdisjoint(attempt.keywords):
            return False
        return attempt.action in actions_named(words)

    def could_be_dearer(self, source: GameObject, words: str) -> bool:
        """A replacement effect bears only on a payment that has the event which it replaces."""
        event = _REPLACED.match(words)
        if event is None:
            return self.is_spoken_of(words)
        if source.controller != YOU and re.search(r"into your graveyard|^if you would", words):
            return False
        terms = list(walk(self.proposal.costs))
        if self.costs_mana():
            terms += walk(
                tuple(a for o, a in self.board.statics(ManaAbility) if o.controller == YOU)
            )
        if event[1]:
            return any(map(_takes_life, terms)) or bool(self.board.statics(PayWithLife))
        delves = "delve" in self.proposal.attempt.subject.traits.keywords
        return delves or any(isinstance(t, Objects) and Zone.GRAVEYARD in t.zones for t in terms)

    def could_be_banned(self, words: str) -> bool:
        """It, or a mana ability that pays for it."""
        stops_mana = "activate" in actions_named(words) and "mana abilit" not in words
        return self.is_spoken_of(words) or (stops_mana and "can't" in words and self.costs_mana())

    def is_reachable(self, source: GameObject, words: str) -> bool:
        """Whether a permission with these words could be meant for it."""
        card = self.proposal.object
        if card.zone is Zone.LIBRARY and self.board.zone(card.controller, card.zone)[0] is not card:
            return False
        if (kind := counter_needed(words)) and kind not in dict(card.entry.counters):
            return False
        if card.controller != YOU and card.zone not in others_zones(
            words, source.controller == YOU
        ):
            return False
        return not words or self.is_spoken_of(words)

    def costs_mana(self) -> bool:
        for part in walk(self.proposal.costs):
            if isinstance(part, Waterbend) or (
                isinstance(part, PayMana) and part.mana.mana_value()
            ):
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
            terms += [leave.condition for leave in proposal.object.traits.of(Permission)]
        return _changes(source, line, terms)

    def mana_reads(self, source: GameObject, line: Unread) -> bool:
        """Whether it could change the mana that you can make, or the mana that this costs."""
        if _changes(source, line, self.proposal.modifiers):
            return True
        if self._is_theirs(source, line):
            return False
        if T.CHARACTERISTICS in line.touches or T.OWN_CHARACTERISTICS in line.touches:
            convokes = not _TAPS_CREATURES.isdisjoint(self.proposal.attempt.subject.traits.keywords)
            if convokes or _OF_MANA.search(main_clause(words_of(source, line))):
                return True
        sources = self.board.zone(YOU, Zone.BATTLEFIELD)
        return any(_changes(source, line, o.traits.of(ManaAbility)) for o in sources)

    def could_be_spoiled(self, source: GameObject, line: Unread) -> bool:
        """Whether a change of characteristics could take away something that it needs."""
        text = main_clause(words_of(source, line))
        if line.touches.isdisjoint((T.SIZE, T.CHARACTERISTICS, T.OWN_CHARACTERISTICS)):
            return False
        needed = (self.proposal.targeting,) if self.must_target() else ()
        costs = () if self._is_theirs(source, line) else self.proposal.costs
        if _reads((*needed, *costs, *self.proposal.modifiers))[1]:
            return True
        if line.touches.isdisjoint((T.CHARACTERISTICS, T.OWN_CHARACTERISTICS)):
            return self.costs_mana() and self.mana_reads(source, line)
        if "creature" in text and T.CHARACTERISTICS in line.touches and self._has_new_permanent():
            return True  # CR 302.6
        if not TAKES_AWAY.search(text):
            gives = T.CHARACTERISTICS in line.touches and GIVES_A_KIND.search(text)
            return bool(gives) and _changes(source, line, filter(excludes_a_kind, needed))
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
        text, host = main_clause(words_of(source, line)), source.entry.attached_to
        if text.startswith(("enchanted ", "equipped ")):
            attached = None if host is None else self.board.by_id(host)
            return attached is None or attached.controller != YOU
        own = text.startswith("~") or "you control" in text
        return source.controller != YOU and own and "opponent" not in text
