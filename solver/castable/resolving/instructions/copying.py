"""Permanents and tokens that are copies (CR 707)."""

from castable.board.context import Undecided
from castable.board.objects import GameObject
from castable.board.printed import of_face
from castable.game.edits import added
from castable.resolving.game import Game
from castable.resolving.instructions.permanents import create_tokens
from castable.resolving.run import Run, handles
from castable.resolving.stack import GONE
from castable.structs import replace
from castable_models.cards.card import COPY_LAYOUT, DOUBLE_FACED, Card
from castable_models.oracle.resolution.copiable import copied_card
from castable_models.position.entries import printed_counters
from castable_models.position.state import Effect, Id
from castable_models.vocabulary.effects import (
    EXACTLY,
    IT,
    THAT,
    BecomeCopy,
    CreateCopy,
    EnterAsCopy,
    Exceptions,
)
from castable_models.vocabulary.markers import BRIEF_COPY
from castable_models.vocabulary.terms import Zone


def _card_of(obj: GameObject) -> Card:
    """What a position states of an object's types or size may or may not be copiable (CR 707.2)."""
    entry = obj.entry
    if entry.card is None:
        raise Undecided("hidden")
    stated = entry.type_line, entry.colors, entry.power, entry.toughness
    if entry.face_down or any(each is not None for each in stated) or entry.card is GONE:
        raise Undecided("unread")
    if not {"prototype", "mutate"}.isdisjoint(entry.cast_with):
        raise Undecided("unread")
    return entry.card


def _copiable(run: Run, obj: GameObject, but: Exceptions, own_name: str = "") -> Card:
    if but.keeps_ability:
        but = replace(but, lines=(*but.lines, run.text))
    if but.halved:
        power, toughness = obj.traits.power, obj.traits.toughness
        if power is None or toughness is None:
            raise Undecided("unread")
        but = replace(but, size=(-(-power // 2), -(-toughness // 2)))
    card = copied_card(_card_of(obj), obj.entry.face, replace(but, counters=()), own_name)
    if card is None:
        raise Undecided("unread")
    return card


@handles(CreateCopy)
def _create_copy(run: Run, create: CreateCopy) -> None:
    count, made = run.number(create.count), []
    objects = run.last_known(create.what, "copy")
    if create.what in (IT, THAT) and not create.of_card:
        objects = run.as_it_was or objects
    seats = run.seats(create.who)
    for obj in objects:
        card, face = _card_of(obj), obj.entry.face
        is_two_sided = card.layout in DOUBLE_FACED  # CR 707.8a
        if "aura" in obj.traits.types or (is_two_sided and create.but != EXACTLY):
            raise Undecided("unread")
        if create.but != EXACTLY:
            card, face = _copiable(run, obj, create.but), 0
        if obj.traits.types.isdisjoint(("instant", "sorcery")):  # CR 111.5
            for player in seats:
                made += create_tokens(run, card, face, count, player, create.tapped)
    run.follow_to_new_zone(made)


@handles(EnterAsCopy)
def _enter_as_copy(run: Run, enter: EnterAsCopy) -> None:
    """It enters with the counters of what it copies, and not with its own (CR 707.5)."""
    entry = run.arriving
    if entry is None or entry.card is None:
        return
    own = entry.card.faces[entry.face]
    is_embalmed = entry.token and not own.mana_cost
    but = EXACTLY if enter.if_embalmed and not is_embalmed else enter.but
    for obj in run.objects(enter.what, "copy"):
        card = _copiable(run, obj, but, own.name)
        counters, traits = entry.counters, of_face(card, 0)
        if "daybound" in traits.keywords or "nightbound" in traits.keywords:
            raise Undecided("unread")
        for kind, count in printed_counters(entry.card, entry.face).items():
            counters = added(counters, kind, -count)
        for kind, count in printed_counters(card, 0).items():
            counters = added(counters, kind, count)
        for kind, amount, such in but.counters:
            if not such or such in traits.types:
                counters = added(counters, kind, run.number(amount))
        was = _beneath(entry.original or entry.card, enter.until_end_of_turn)
        unlinked = tuple([word for word in entry.cast_with if "kicker" not in word])  # CR 607.2i
        run.arriving = replace(
            entry, card=card, original=was, face=0, counters=counters, cast_with=unlinked
        )
        if enter.until_end_of_turn:
            run.game.add_effects(run.controller, Effect(text=BRIEF_COPY, target=entry.id))


def _beneath(own: Card | None, is_brief: bool) -> Card | None:
    """What a copy remembers of itself. A position cannot hold a token's own exceptions too."""
    if own is None or own.layout != COPY_LAYOUT:
        return own
    if is_brief:
        raise Undecided("unread")
    return None


@handles(BecomeCopy)
def _become_copy(run: Run, become: BecomeCopy) -> None:
    """A position holds one copy effect on a permanent, and not the face that was up before it."""
    game, changing = run.game, run.objects(become.what)
    for model in run.last_known(become.of, "copy")[:1]:
        for obj in [each for each in changing if each.zone is Zone.BATTLEFIELD]:
            own, is_brief = _card_of(obj), game.is_marked(obj.id, BRIEF_COPY)
            hides = obj.entry.face or (obj.entry.original and not is_brief)
            if (become.until_end_of_turn and hides) or len(own.faces) > 1:
                raise Undecided("unread")
            card = _copiable(run, model, become.but, obj.name)
            original = _beneath(obj.entry.original or own, become.until_end_of_turn)
            game.change_entry(obj, card=card, original=original)
            _make_lasting(game, obj.id)
            if become.until_end_of_turn:
                game.add_effects(run.controller, Effect(text=BRIEF_COPY, target=obj.id))


def _make_lasting(game: Game, id: Id) -> None:
    """A later copy effect takes the place of one that would have ended with the turn."""
    marker = Effect(text=BRIEF_COPY, target=id)
    for number, seat in enumerate(game.state.players):
        if marker in seat.effects:
            game.change(number, effects=tuple([each for each in seat.effects if each != marker]))


def end_brief_copies(game: Game) -> None:
    """Each permanent that was a copy until end of turn is itself again, even if phased out."""
    for number, seat in enumerate(game.state.players):
        if any(entry.original for entry in seat.battlefield):
            battlefield = [
                replace(e, card=e.original, original=None)
                if e.original and game.is_marked(e.id, BRIEF_COPY)
                else e
                for e in seat.battlefield
            ]
            game.change(number, battlefield=tuple(battlefield))
