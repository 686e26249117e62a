"""What each card of a deck does for its mana. It guides the play, and decides no verdict."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import matches
from castable.board.objects import Characteristics, GameObject
from castable.board.printed import at_rest, of_face
from castable_models.cards.card import Card
from castable_models.mana import ManaCost
from castable_models.oracle.reader import read_effect_text
from castable_models.oracle.resolution import ability_program, script_of, spell_program
from castable_models.position.state import YOU, Entry
from castable_models.vocabulary import effects
from castable_models.vocabulary.casting import Activated, AlternativeCost, ExtraLands
from castable_models.vocabulary.costs import PayMana
from castable_models.vocabulary.mana_abilities import Adds, AddsFrom, ManaAbility, TapTrigger
from castable_models.vocabulary.targets import NO_TARGETS, Targeting
from castable_models.vocabulary.terms import THIS, Filter, Zone, walk

_ANY_COLOR = frozenset("WUBRG")
_ANY_TYPE = _ANY_COLOR | {"C"}
_IN_PLAY = ("battlefield", "tapped")


class ManaRole(NamedTuple):
    """Of one face."""

    colors: frozenset[str] = frozenset()
    """The types of mana that it makes or, for a fetch land, that it can get."""
    amount: int = 0
    """About how much mana it adds to a turn."""
    is_ramp: bool = False
    is_ritual: bool = False
    searches: frozenset[str] = frozenset()
    """The texts of its activated abilities that look for a land."""
    is_slow: bool = False
    """The land that it looks for comes tapped."""
    minds_entering: bool = False
    """Its own text has a say in how it enters."""


class ManaRoles:
    """The roles of the cards of one deck. `board` has all of it in your `shuffled` library."""

    def __init__(self, board: Board) -> None:
        self._board = board
        entries = {entry.card: entry for entry in board.state.players[YOU].shuffled}
        self._deck = [GameObject(e, Zone.LIBRARY, YOU, at_rest(e.card)) for e in entries.values()]
        cards = [*entries, *(entry.card for entry in board.state.players[YOU].command)]
        self.spells = [card for card in dict.fromkeys(cards) if card and _can_be_cast(card)]
        self._known: dict[tuple[Card, int], ManaRole] = {}

    def of(self, card: Card | None, face: int = 0) -> ManaRole:
        if card is None:
            return ManaRole()
        if (card, face) not in self._known:
            self._known[card, face] = self._role(card, face)
        return self._known[card, face]

    def colors_by(self, card: Card) -> frozenset[str]:
        """The types of mana that it could lead to. Only a land's are worked out."""
        roles = [self.of(card, face) for face in range(len(card.faces))]
        if any(
            role.is_ritual or (not role.colors and (role.is_ramp or role.searches))
            for role in roles
        ):
            return _ANY_TYPE
        is_open = any(role.searches and role.amount for role in roles)
        return _ANY_TYPE if is_open else frozenset[str]().union(*(role.colors for role in roles))

    def _role(self, card: Card, index: int) -> ManaRole:
        traits, face = of_face(card, index), card.faces[index]
        source = GameObject(Entry("source", card, face=index), Zone.BATTLEFIELD, YOU, traits)
        colors, amount = _mana_of(traits)
        searches, is_slow, fetches = set(), False, False
        for ability in traits.of(Activated):
            program = ability_program(ability.text, face)
            for search in (t for t in walk(program) if isinstance(t, effects.Search)):
                if not program.targeting.targets and (lands := self._found(search, source)):
                    searches.add(ability.text)
                    if Zone.BATTLEFIELD in ability.zones:
                        fetches, is_slow = True, search.places[0] != "battlefield"
                        if "land" in traits.types and not amount:
                            colors = colors.union(*(_mana_of(land.traits)[0] for land in lands))
        is_spell = not traits.types.isdisjoint(("instant", "sorcery"))
        entering = (t for t in script_of(card, index).triggers if "enter" in t.happenings)
        programs = [t.program for t in entering if t.filter == THIS]
        does = list(walk(spell_program(face) if is_spell else tuple(programs)))
        is_ramp = fetches or amount > 0 or ExtraLands in traits.by_kind
        is_ramp = is_ramp or any(self._adds_a_source(each, source) for each in does)
        is_ritual = not is_ramp and any(isinstance(each, effects.AddMana) for each in does)
        minds = bool(programs or script_of(card, index).replacements)
        return ManaRole(colors, amount, is_ramp, is_ritual, frozenset(searches), is_slow, minds)

    def _adds_a_source(self, term: object, source: GameObject) -> bool:
        match term:
            case effects.Search():
                return bool(self._found(term, source))
            case effects.Put(what=effects.Some(objects=objects), to=to) if to in _IN_PLAY:
                return bool(self._only_lands(objects.filter, source))
            case effects.Create(token=token, who=effects.CONTROLLER):
                return token == "Treasure"
            case effects.Lasting(text=text):
                return any(isinstance(a, ExtraLands) for a in read_effect_text(text).abilities)
        return False

    def _found(self, search: effects.Search, source: GameObject) -> list[GameObject]:
        is_kept = bool(search.places) and search.places[0] in (*_IN_PLAY, "hand")
        is_yours = search.who == effects.CONTROLLER and is_kept
        return self._only_lands(search.filter, source) if is_yours else []

    def _only_lands(self, such: Filter, source: GameObject) -> list[GameObject]:
        """The cards of the deck that fit, if they are all lands."""
        try:
            found = [c for c in self._deck if matches(such, c, Context(self._board, source))]
        except Undecided:
            return []
        return found if all("land" in each.traits.types for each in found) else []


@lru_cache(maxsize=1024)
def colors_needed(card: Card) -> tuple[frozenset[str], ...]:
    """For each cost that the card has, the types of mana that only those types pay for."""
    faces = [of_face(card, index) for index in range(len(card.faces))]
    costs = [face.mana_cost for face in faces if face.mana_cost is not None]
    for other in (each for face in faces for each in face.of(AlternativeCost)):
        costs.append(sum((c.mana for c in other.cost if isinstance(c, PayMana)), ManaCost()))
    return tuple(_ANY_TYPE.intersection(cost.symbols) for cost in costs)


@lru_cache(maxsize=1024)
def has_targets(card: Card) -> bool:
    abilities = tuple(of_face(card, index).abilities for index in range(len(card.faces)))
    casting = tuple(a for face in abilities for a in face if not isinstance(a, Activated))
    return any(isinstance(term, Targeting) and term != NO_TARGETS for term in walk(casting))


def _can_be_cast(card: Card) -> bool:
    faces = [of_face(card, index) for index in range(len(card.faces))]
    return "land" not in faces[0].types or any(face.mana_cost for face in faces[1:])


def _mana_of(traits: Characteristics) -> tuple[frozenset[str], int]:
    colors: set[str] = set()
    amount = 0
    for made in _productions(traits):
        if isinstance(made, Adds):
            colors.update(*made.choices)
            times = made.times if isinstance(made.times, int) else 1
            amount = max(amount, times * max(map(len, made.choices)))
        else:
            colors |= _ANY_COLOR if isinstance(made, AddsFrom) else set()
            amount = max(amount, 1)
    return frozenset(colors), amount


def _productions(traits: Characteristics) -> Iterator[object]:
    for ability in traits.of(ManaAbility):
        if Zone.BATTLEFIELD in ability.zones:
            yield from walk(ability.adds)
    for trigger in traits.of(TapTrigger):
        yield from walk(trigger.adds)
