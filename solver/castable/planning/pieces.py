"""The objects of a position as a bound sees them: every zone that each might get to."""

from collections.abc import Iterator
from functools import lru_cache

from castable.board.board import Board
from castable.board.entries import effect_object
from castable.board.objects import GameObject
from castable.board.printed import at_rest, of_face
from castable.planning.ability_gains import GainsReader
from castable.planning.gains import EXILE, FIELD, HAND, LIBRARY, YARD, Boon, Gains
from castable.planning.levers import Lever, lever_of, levers_of
from castable.planning.profile import is_only_size, profile_of
from castable.resolving.stack import program_of
from castable_models.cards.card import Card
from castable_models.oracle.facts import returns_exiled_to
from castable_models.oracle.resolution import delayed_triggers
from castable_models.position.state import YOU, Effect, Entry, GameState, Id, Player
from castable_models.vocabulary import continuous, effects, terms
from castable_models.vocabulary.abilities import Unread
from castable_models.vocabulary.casting import AlternativeCost, Permission, Prototype
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.terms import Filter, Zone
from castable_models.vocabulary.type_words import CREATURE_TYPES, LAND_TYPES, PERMANENT_TYPES

_STEADY_TYPES = frozenset({*PERMANENT_TYPES, *LAND_TYPES, "instant", "sorcery", "basic", "saga"})
_AT_ITS_PRICE = ("impulse", "adventure", "warp")


class UnboundedError(Exception):
    """Something that a line could do has no known limit."""


class Piece:
    """One object. An unknown card has no `card`."""

    __slots__ = (
        *("again", "arrivals", "card", "id", "is_free", "live", "present", "returns"),
        *("tax", "waiting", "yours", "zones"),
    )

    def __init__(
        self, card: Card | None, zone: Zone, yours: bool = True, id: Id | None = None
    ) -> None:
        self.card, self.yours, self.id = card, yours, id
        self.zones = {zone}
        self.waiting = levers_of(card, yours) if card else ()
        self.live: list[Lever] = []
        self.present: GameObject | None = None
        """The permanent that it is now."""
        self.arrivals: set[int] = set()
        """The faces with which it may enter the battlefield."""
        self.again = False
        """It may come back after it has been used, or be copied."""
        self.returns = False
        """It may be played more than once."""
        self.is_free = False
        self.tax = 0
        """What it costs more, while it has been nowhere else (CR 903.8)."""

    def arrive(self, faces: frozenset[int] | set[int]) -> None:
        if faces:
            self.arrivals |= faces
            self.zones |= {FIELD, YARD}


@lru_cache(maxsize=4096)
def permanent_faces(card: Card, transformed: bool = False) -> frozenset[int]:
    """Those with which an effect could put it onto the battlefield."""
    faces = range(len(card.faces) if transformed or card.layout in ("split", "modal_dfc") else 1)
    return frozenset(i for i in faces if not PERMANENT_TYPES.isdisjoint(of_face(card, i).types))


@lru_cache(maxsize=4096)
def is_sick(card: Card) -> bool:
    """Whether it has to wait a turn before it taps, whichever face is up (CR 302.6)."""
    faces = [of_face(card, index) for index in permanent_faces(card, True)]
    return all("creature" in each.types and "haste" not in each.keywords for each in faces)


@lru_cache(maxsize=1 << 15)
def may_fit(such: Filter, card: Card, gained: frozenset[str] | None = frozenset()) -> bool:
    """False only if what is printed rules it out, even with the types that it may have `gained`.

    With None it may have changed in any way, and only its name counts.
    """
    faces = [of_face(card, index) for index in range(len(card.faces))]
    match such:
        case terms.AllOf():
            return all(may_fit(part, card, gained) for part in such.parts)
        case terms.AnyOf():
            return any(may_fit(part, card, gained) for part in such.parts)
        case terms.Named():
            names = (card.name, *(face.name for face in card.faces))
            return such.name.lower() in map(str.lower, names)
        case _ if gained is None or _defines_itself(card):
            return True
        case terms.HasType(word) if gained and word in gained:
            return True
        case terms.HasType(word) if word in CREATURE_TYPES:
            return any(word in each.types or "changeling" in each.keywords for each in faces)
        case terms.HasType(word) if word in _STEADY_TYPES:
            return any(word in each.types for each in faces)
        case terms.Non(terms.HasType(word)) if word in _STEADY_TYPES:
            return any(word not in each.types for each in faces)
        case terms.HasColor(color):
            return any(color in each.colors for each in faces)
        case terms.Non(terms.HasColor(color)):
            return any(color not in each.colors for each in faces)
        case terms.StatIs("mana_value", "==" | "<=" as how, int() as number) if len(faces) == 1:
            has_x = bool(faces[0].mana_cost and faces[0].mana_cost.xs)
            value = faces[0].mana_value
            return has_x or (value == number if how == "==" else value <= number)
    return True


def _defines_itself(card: Card) -> bool:
    """Whether its own text may give it other colours or types, or another mana cost."""
    return any(
        isinstance(term, continuous.SetColors | Prototype | Unread)
        or (isinstance(term, AlternativeCost) and term.becomes is not None)
        or (isinstance(term, continuous.Continuous) and _changes_itself_elsewhere(term))
        for term in profile_of(card).terms
    )


def _changes_itself_elsewhere(effect: continuous.Continuous) -> bool:
    is_own = effect.affects.filter == terms.THIS and effect.affects.zones != (FIELD,)
    return is_own and not is_only_size(effect)


def pieces_of(board: Board, start: GameState, dug: bool) -> list[Piece]:
    """`start` is where the line began. With `dug`, its library's cards may now be in any pile."""
    you = board.state.players[YOU]
    pieces = list(_permanents(board))
    pieces += [Piece(entry.card, YARD, id=entry.id) for entry in you.graveyard if entry.card]
    pieces += [Piece(entry.card, HAND) for entry in filter(None, [you.companion])]
    for entry in you.exile:
        if entry.card or entry.exiled_by:
            pieces.append(piece := Piece(entry.card, EXILE, id=entry.id))
            piece.zones |= {HAND} if entry.exiled_by else set()
            piece.is_free = entry.exiled_by not in (None, *_AT_ITS_PRICE)
    for entry in you.command:
        pieces.append(piece := Piece(entry.card, Zone.COMMAND, id=entry.id))
        piece.zones |= {HAND} if entry.commander else set()
        piece.again = piece.returns = entry.commander
        piece.tax = 2 * entry.casts
    held = [Piece(entry.card, HAND, id=entry.id) for entry in you.hand if entry.card]
    for piece in held if dug else ():
        piece.zones |= {YARD, EXILE, LIBRARY}
    pieces += held + list(_library(you, start.players[YOU], dug))
    is_unknown = any(piece.card is None and HAND in piece.zones for piece in pieces)
    if is_unknown or _may_play_linked(board):
        raise UnboundedError
    return pieces


def _may_play_linked(board: Board) -> bool:
    """Whether a card, wherever it now is, has left a permission to play what it exiled."""
    sources = [source.entry for source, rule in board.statics(Permission) if rule.resolved]
    return any(
        source.imprinted == entry.id or entry.imprinted == source.id
        for source in sources
        for player in board.state.players
        for entry in player.exile
    )


def _permanents(board: Board) -> Iterator[Piece]:
    any_exiled = any(player.exile for player in board.state.players)
    for obj in board.objects(FIELD):
        entry, yours = obj.entry, obj.controller == YOU
        if entry.card is None and entry.face_down and not yours:
            continue
        is_lent = entry.owner == YOU and not yours
        if entry.card is None or is_lent or (any_exiled and returns_exiled_to(entry.card)):
            raise UnboundedError
        piece = Piece(entry.card, FIELD, yours, entry.id)
        piece.present = obj
        piece.zones.add(YARD)
        if entry.commander and yours:  # CR 903.9
            piece.zones.add(HAND)
            piece.again = piece.returns = True
        if yours and obj.traits is not at_rest(entry.card):
            printed = of_face(entry.card, entry.face).of(ManaAbility)
            gained = [each for each in obj.traits.of(ManaAbility) if each not in printed]
            piece.waiting += tuple(lever_of(each, entry.card, entry.face, True) for each in gained)
        yield piece
    for entry in board.state.players[YOU].battlefield:
        if entry.phased_out:
            raise UnboundedError


def _library(you: Player, was: Player, dug: bool) -> Iterator[Piece]:
    """Once cards have come from a shuffled library, any card that was in it may be one of them."""
    known = _known_library(you)
    lost = {
        zone
        for zone in (HAND, YARD, EXILE)
        if _unknown(getattr(you, zone)) > (0 if zone is HAND else _unknown(getattr(was, zone)))
    }
    if not (dug or lost) and you.library_size == len(known):
        yield from (Piece(entry.card, LIBRARY) for entry in known)
        return
    lost |= {HAND, YARD, EXILE} if dug else set()
    before = _known_library(was)
    cards: list[Card | None] = [each.card for each in {e.id: e for e in before + known}.values()]
    if was.library_size != len(before) or _unknown(was.hand):
        cards.append(None)
    for card in cards:
        yield (piece := Piece(card, LIBRARY))
        piece.zones |= lost
        if card is None and lost:
            raise UnboundedError


def _known_library(player: Player) -> list[Entry]:
    return [entry for entry in (*player.library, *player.shuffled) if entry.card]


def _unknown(entries: tuple[Entry, ...]) -> int:
    return sum(entry.card is None for entry in entries)


def under_way(board: Board) -> Iterator[Gains]:
    """What the stack, the effects in force and the lines that permanents have gained may give."""
    for seat, player in enumerate(board.state.players):
        for effect in player.effects:
            yield _of_effect(effect.card, effect.face, effect.text, seat == YOU)
        for entry in player.battlefield:
            for line in entry.gains:
                yield _of_effect(None, 0, line, seat == YOU)
    for obj in board.objects(FIELD):
        shown = of_face(obj.entry.card, obj.entry.face) if obj.entry.card else None
        if not shown or shown.colors != obj.traits.colors or shown.types - obj.traits.types:
            yield Gains(boons=Boon.NEW_TYPES)
        elif shown.types != obj.traits.types:
            yield Gains(types=obj.traits.types - shown.types)
    for obj in board.stack:
        if obj.entry.card is None:
            raise UnboundedError
        program, trigger = program_of(obj)
        aims = tuple(each.targeting for each in obj.traits.abilities if hasattr(each, "targeting"))
        yield _of_program(
            obj.entry.card, obj.entry.face, obj.controller == YOU, trigger or program, aims
        )


@lru_cache(maxsize=1024)
def _of_program(
    card: Card, face: int, yours: bool, does: effects.Program | effects.Trigger, aims: object
) -> Gains:
    reader = GainsReader(card, face, yours)
    if isinstance(does, effects.Trigger):
        reader.trigger(does)
    else:
        reader.aim_at(aims)
        reader.program(does)
    reader.gains.close()
    return reader.gains


@lru_cache(maxsize=1024)
def _of_effect(card: Card | None, face: int, text: str | None, yours: bool) -> Gains:
    reader = GainsReader(None, 0, yours)
    if text is None:
        traits = effect_object(Effect(card, face), YOU, 0).traits
        reader.granted(traits.abilities, effects.Script(delayed_triggers(card, face, None)))
    else:
        reader.text(text)
    return reader.gains
