"""What the cards of one position can tell apart. Whatever they cannot, the search merges."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import matches
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.game.scripts import scripts
from castable.planning.involved import involved, texts
from castable.planning.profile import (
    ENDLESS,
    is_only_size,
    moves_permanents,
    profile_of,
    terms_of_text,
)
from castable.referee.symmetry import alike
from castable.resolving.game import referred_to
from castable_models.cards.card import Card
from castable_models.mana import MANA_TYPES
from castable_models.oracle.guesses import (
    may_kill_or_strip,
)
from castable_models.oracle.resolution.scripts import granted_keywords
from castable_models.position.state import YOU, Entry
from castable_models.vocabulary import casting, continuous, costs, effects, mana_abilities, terms
from castable_models.vocabulary.abilities import Keyword, Plays, Unread
from castable_models.vocabulary.effects import (
    REMOVING,
    BecomeCopy,
    CreateCopy,
    EnterAsCopy,
    Exchange,
)
from castable_models.vocabulary.life import ChangesDamage, ChangesLife
from castable_models.vocabulary.targets import Target
from castable_models.vocabulary.terms import THIS, Filter, Term, Zone, walk

T = TypeVar("T")

_ANY_CARD = frozenset(
    {terms.Is("card"), terms.YOURS, terms.Non(THIS), terms.OwnedBy(terms.Who.YOU)}
)
_FIXED = (
    terms.AllOf,
    terms.AnyOf,
    terms.Non,
    terms.HasType,
    terms.HasColor,
    terms.ControlledBy,
    terms.OwnedBy,
)
"""Filters whose answer for a card in your graveyard cannot change during a line."""
_COUNTING = (terms.Count, costs.Use)
_LEAVING = frozenset({"sacrifice", "dies", "leaves", "graveyard", "discard", "exile"})


def _bears_on_life(card: Card) -> bool:
    """Whether it gains life, or changes damage or life for more than itself."""
    return any(
        (isinstance(term, effects.Life) and term.change in ("gain", "set"))
        or (isinstance(term, ChangesDamage) and (term.players or term.permanents != THIS))
        or (isinstance(term, continuous.Shield) and term.kind == "protection" and term.player)
        or isinstance(term, ChangesLife)
        for term in profile_of(card).terms
    )


def _may_remove(term: Term) -> bool:
    match term:
        case effects.Act():
            return term.verb in ("destroy", "sacrifice")
        case effects.Lasting():
            return may_kill_or_strip(term)
        case effects.AddCounters():
            return "/-" in term.kind
    kinds = (effects.Put, effects.Damage, effects.Fight, effects.GainControl, *REMOVING, BecomeCopy)
    return isinstance(
        term,
        (
            *kinds,
            effects.DoubleCounters,
            effects.AnotherCounter,
            effects.ClearCounters,
            effects.MoveCounters,
        ),
    )


class LineSurvey:
    def __init__(self, board: Board, wanted: frozenset[Card], keeps: bool = False) -> None:
        """The line is after the `wanted` cards. If it `keeps` a cost, any colour may matter."""
        self.board, self.wanted = board, wanted
        self.cards = involved(board.state, wanted)
        self.terms: set[Term] = set()
        for card in self.cards:
            self.terms |= profile_of(card).terms
        for text in texts(board.state):
            self.terms |= terms_of_text(text)
        self._kinds: dict[type, list[Term]] = {}
        for term in self.terms:
            self._kinds.setdefault(type(term), []).append(term)
        self._blank: dict[Card | None, bool] = {None: True}
        self.has_unread = self.has(Unread)
        self.tallies = frozenset(term.key for term in self.all(terms.ThisTurn))
        self.counts_plays = any(plays.nth for plays in self.all(Plays))
        self.minds_spells = self.counts_plays or self.has(terms.SpellsCast)
        self.minds_life = any(each.what == "life" for each in self.all(terms.OfPlayers))
        self.minds_speed = any(each.kind == "speed" for each in self.all(terms.PlayerCounters))
        self.watched = {name for each in self.all(effects.Trigger) for name in each.happenings}
        self._graveyard_tests = self._tests_of(Zone.GRAVEYARD)
        self.minds_graveyard = self._minds(Zone.GRAVEYARD) or self.has_keyword("delve")
        self.minds_exile = self._minds(Zone.EXILE)
        self.minds_hand = any(Zone.HAND in c.objects.zones for c in self.all(terms.Count))
        self.minds_leaving = bool(self.tallies or self.watched & _LEAVING)
        self.minds_size = self._minds_size() or self._minds_surviving()
        self.has_riders = effects.ON_ITS_MANA in self.watched
        takes = self.has(BecomeCopy, CreateCopy, EnterAsCopy, Exchange, effects.GainControl)
        self._minds_theirs = takes or self.minds_leaving or any(map(moves_permanents, self.cards))
        """Whether it may matter which of an opponent's permanents without abilities is picked."""
        self.minds_counters = self.minds_size or self.has(
            effects.Damage, continuous.Boost, continuous.BasePower, costs.PutCounters
        )
        self.minds_stack = any(Zone.STACK in o.zones for t in self.all(Target) for o in t.objects)
        self.minds_targets = "targeted" in self.watched or self.has(
            terms.Targets, terms.Aims, terms.TargetCount
        )
        self.is_simple = not any(
            profile.has_needs
            for card in self.cards
            if (profile := profile_of(card)).is_useful or card in wanted or _bears_on_life(card)
        ) and not any(texts(board.state))
        """No card that matters gains from the playing of one that makes no mana and moves none."""
        self.minds_timing = self._minds_timing()
        self.rearranges = self._rearranges()
        self.colors = self._colors() + MANA_TYPES * keeps
        self.sources_differ = self._sources_differ()
        self.spoils_sources = self._spoils_sources()
        self.minds_tokens = self.minds_leaving or self._minds_tokens()
        self.noticed: frozenset[str] | None = None
        """What `stakes` has worked out from it."""

    def all(self, kind: type[T]) -> Sequence[T]:
        return self._kinds.get(kind, ())  # type: ignore[return-value]

    def has(self, *kinds: type) -> bool:
        return any(kind in self._kinds for kind in kinds)

    def has_keyword(self, *names: str) -> bool:
        return any(keyword.name in names for keyword in self.all(Keyword))

    def _minds(self, zone: Zone) -> bool:
        return (
            any(
                zone in each.zones and each.zones != terms.CARD_ZONES
                for each in self.all(terms.Objects)
            )
            or any(zone in (each.from_zones or ()) for each in self.all(Plays))
            or any(zone in each.zones for each in self.all(terms.InZone))
            or any(
                zone in each.zones
                for kind in (casting.Permission, casting.Activated)
                for each in self.all(kind)
            )
            or any(each.zone is zone for each in self.all(effects.Trigger))
        )

    def _tests_of(self, zone: Zone) -> list[Filter]:
        """The filters by which some card of the zone could be of more use than another."""
        found = [each.filter for each in self.all(Plays) if zone in (each.from_zones or ())]
        for term in self.terms:
            field = getattr(term, "objects", None) or getattr(term, "affects", None)
            for objects in field if isinstance(field, tuple) else [field]:
                if isinstance(objects, terms.Objects) and zone in objects.zones:
                    parts = getattr(objects.filter, "parts", (objects.filter,))
                    counts = isinstance(term, _COUNTING) and not isinstance(
                        getattr(term, "count", 1), costs.Total
                    )
                    if objects.filter != THIS and not (counts and _ANY_CARD.issuperset(parts)):
                        found.append(objects.filter)
        return found

    def is_blank(self, card: Card | None) -> bool:
        """Whether, in your graveyard, it is a card and nothing more."""
        if card not in self._blank:
            assert card is not None
            self._blank[card] = card not in self.wanted and not self._has_use(card)
        return self._blank[card]

    def _has_use(self, card: Card) -> bool:
        for term in profile_of(card).terms:
            zones = getattr(term, "zones", ()) if not isinstance(term, terms.Objects) else ()
            if Zone.GRAVEYARD in zones or (
                isinstance(term, effects.Trigger) and term.zone is Zone.GRAVEYARD
            ):
                return True
        obj = GameObject(Entry("a card", card), Zone.GRAVEYARD, YOU, at_rest(card))
        context = Context(
            self.board, GameObject(Entry("another", None), Zone.BATTLEFIELD, YOU, at_rest(None))
        )
        for test in self._graveyard_tests:
            fixed = all(isinstance(t, _FIXED) or t in (THIS, terms.Is("card")) for t in walk(test))
            try:
                if not fixed or len(card.faces) > 1 or matches(test, obj, context):
                    return True
            except Undecided:
                return True
        return False

    def groups(self, board: Board, objects: Sequence[GameObject]) -> list[list[GameObject]]:
        """Interchangeable objects: copies, blank cards, and an opponent's idle permanents."""
        if len(objects) < 2:
            return [[obj] for obj in objects]
        blanks, idle, rest = [], [], []
        for obj in objects:
            if (
                obj.zone is Zone.GRAVEYARD
                and obj.controller == YOU
                and self.is_blank(obj.entry.card)
            ):
                blanks.append(obj)
            elif obj.controller != YOU and not (self._minds_theirs or self._bears(board, obj)):
                idle.append(obj)
            else:
                rest.append(obj)
        return [group for group in (idle, blanks) if group] + alike(rest, referred_to(board.state))

    def _bears(self, board: Board, obj: GameObject) -> bool:
        if obj.zone is not Zone.BATTLEFIELD or obj.entry.owner == YOU:
            return True
        if obj.id in board.pointed_at() or self._tested_keywords:
            return True
        return bool(obj.traits.standing) or any(each.watches for each in scripts(obj.entry))

    def _colors(self) -> str:
        """The types of mana that some cost asks for by name."""
        if self.has_unread or any(rule.spend_only for rule in self.all(casting.XRule)):
            return MANA_TYPES + "S"
        named = [each.mana for each in self.all(costs.PayMana)]
        named += [each.mana for each in self.all(casting.CostModifier)]
        named += [each.mana_cost for each in self.all(casting.Prototype)]
        return "".join({letter for cost in named for symbol in cost.symbols for letter in symbol})

    def stands_alone(self, card: Card | None) -> bool:
        """Whether playing it can do nothing for any other card."""
        if card is None or not self.is_simple or profile_of(card).is_useful:
            return False
        if self._has_onlookers and (
            self._counters or any(map(_may_remove, profile_of(card).terms))
        ):
            return False
        deals_damage = any(isinstance(term, effects.Damage) for term in profile_of(card).terms)
        return not (_bears_on_life(card) or (deals_damage and self.has_keyword("lifelink")))

    @cached_property
    def _has_onlookers(self) -> bool:
        """Whether a permanent's trigger may punish a play, so that its removal would help."""
        return any(
            trigger.filter != THIS
            for player in self.board.state.players
            for entry in player.battlefield
            for script in scripts(entry)
            for trigger in script.triggers
        )

    @cached_property
    def _counters(self) -> bool:
        """Whether a trigger counters spells, so that a card which guards them would help."""
        programs = tuple(trigger.program for trigger in self.all(effects.Trigger))
        return any(getattr(term, "verb", None) == "counter" for term in walk(programs))

    @cached_property
    def _tested_keywords(self) -> set[str]:
        """The keywords that some card gives, and that a target or a cost asks for."""
        given = granted_keywords(tuple(self.all(continuous.AddAbilities)))
        return given & {test.keyword for test in self.all(terms.HasKeyword)}

    @cached_property
    def changes_sources(self) -> bool:
        """Whether a mana source that stays where it is may cease to be usable."""
        return self._minds_theirs or any(
            not is_only_size(each) and Zone.BATTLEFIELD in each.affects.zones
            for each in self.all(continuous.Continuous)
        )

    @cached_property
    def may_end_the_game(self) -> bool:
        """Whether spells aimed at an opponent could win before the line is done (CR 104.2a)."""
        you, *opponents = self.board.state.players
        amounts = [
            term.amount
            for entry in (*you.hand, *you.graveyard, *you.exile, *you.battlefield, *you.library)
            if entry.card in self.cards and entry.card
            for term in profile_of(entry.card).terms
            if isinstance(term, effects.Damage | effects.Life)
        ]
        most = sum(each if isinstance(each, int) else ENDLESS for each in amounts)
        if most and self.has(ChangesDamage, ChangesLife):
            most = ENDLESS
        return len(self.wanted) > 0 and most >= min(player.life for player in opponents)

    @cached_property
    def takes_permanents(self) -> bool:
        """Whether an effect may take a permanent that could have been sacrificed first."""
        return any(map(_may_remove, self.terms))

    @cached_property
    def sweeps(self) -> bool:
        """Whether an effect may kill a permanent that it is not aimed at."""
        return any(
            _may_remove(term) and isinstance(getattr(term, "what", None), effects.Every)
            for term in self.terms
        )

    def _minds_surviving(self) -> bool:
        """Whether more toughness, or a keyword, could save a creature or make it a target."""
        shrinks = any("/-" in cost.kind for cost in self.all(costs.PutCounters))
        return shrinks or self.sweeps or bool(self._tested_keywords)

    def _minds_timing(self) -> bool:
        """Whether a play can differ for coming just after another, and not just before it."""
        empties = any(use.count == "all" for use in self.all(costs.Use))
        forced = any(
            isinstance(each.cards, effects.Every) or each.cards.at_random
            for each in self.all(effects.Discard)
        )
        return (
            empties
            or forced
            or self.minds_spells
            or self.minds_hand
            or self.has(effects.Storm, Unread)
            or bool(self.tallies or self.watched & {"cast", "activate"})
            or any(act.verb == "untap" for act in self.all(effects.Act))
        )

    def _rearranges(self) -> bool:
        """Whether it may matter when, among other things, a card is drawn or milled."""
        empties = any(use.count == "all" for use in self.all(costs.Use))
        kinds = (
            effects.Look,
            effects.Search,
            effects.Discard,
            effects.Put,
            effects.Shuffle,
            effects.Act,
        )
        both = self.has(effects.Draw) and self.has(effects.Mill, costs.FromLibrary)
        return empties or both or self.has(*kinds)

    def _minds_size(self) -> bool:
        stats = {
            getattr(term, "stat", None) or getattr(term, "aspect", None) for term in self.terms
        }
        return (
            bool(stats & {"power", "toughness"})
            or self.has(
                costs.Total,
                terms.Compares,
                terms.HasCounters,
                terms.CountersOn,
                costs.RemoveCounters,
            )
            or any(use.reduces_by for use in self.all(costs.Use))
            or "counters" in self.watched
        )

    def _sources_differ(self) -> bool:
        """Whether it may matter which of two sources is tapped, apart from the mana they make."""
        kinds = mana_abilities
        return (
            self.has(
                kinds.TapTrigger,
                kinds.ManaReplacement,
                kinds.SpendOnly,
                kinds.SpendAsThough,
                costs.Waterbend,
                terms.ManaSpent,
            )
            or any(
                not is_only_size(each) and Zone.BATTLEFIELD in each.affects.zones
                for each in self.all(continuous.Continuous)
            )
            or any(use.verb in (costs.Verb.TAP, costs.Verb.UNTAP) for use in self.all(costs.Use))
            or self.has_keyword("convoke", "improvise")
            or any("tapped" in each.state for each in self.all(terms.Is))
            or bool(self.watched & {"tap", "untap"})
            or "S" in self.colors
            or self.has_riders
        )

    def _spoils_sources(self) -> bool:
        """Whether a card that you may yet play could change or forbid a mana ability."""
        you = self.board.state.players[YOU]
        cards = {
            e.card for zone in (you.hand, you.graveyard, you.command, you.library) for e in zone
        }
        return any(
            isinstance(
                term,
                continuous.SetTypes | continuous.LoseAbilities | mana_abilities.ManaReplacement,
            )
            or (isinstance(term, casting.Prohibition) and "activate" in term.plays.actions)
            for card in cards
            if card
            for term in profile_of(card).terms
        )

    def _minds_tokens(self) -> bool:
        """Whether a Treasure is of any use but its mana."""
        words = {each.word for each in self.all(terms.HasType)}
        states = {each.state for each in self.all(terms.Is)}
        return bool(words & {"artifact", "treasure"} or states & {"token", "permanent", "historic"})
