"""What the spells of `cast_this_turn` were as they were cast (CR 601.2i)."""

from collections.abc import Callable

from castable.board import printed
from castable.board.context import Context
from castable.board.entries import with_x
from castable.board.evaluate.doubt import unstated
from castable.board.objects import GameObject
from castable.structs import replace
from castable_models.caching import cached
from castable_models.position.state import Entry, GameState
from castable_models.vocabulary import continuous as c
from castable_models.vocabulary.terms import SpellsCast, Zone, walk

_FACE_DOWN = ("morph", "disguise")
_FORMS = (*_FACE_DOWN, "bestow", "prototype")
"""The ways of casting that change what a spell is (CR 702.37c, 702.103b, 702.168b, 719.3b)."""
_TURNED = frozenset({"disturb", "more than meets the eye"})
_XS = range(1, 17)
"""The values of X that are tried, since a position does not say which it was."""
_TYPES_AND_COLORS = (c.AddTypes, c.SetTypes, c.RemoveTypes, c.EveryCreatureType, c.SetColors)


def earlier_spell_passes(
    test: Callable[[GameObject, Context], bool], spell: GameObject, context: Context
) -> bool:
    """The test of a spell from `spells_cast`. Undecided if it hangs on how that was cast."""
    forms = [each for form in _forms(spell, context) for each in _under_effects(form, context)]
    if spell.traits.mana_cost and spell.traits.mana_cost.xs:  # CR 202.3e
        forms += [replace(each, traits=with_x(each.traits, x)) for each in forms for x in _XS]
    answers = {test(form, context) for form in forms}
    if len(answers) > 1:
        raise unstated("how it was cast (set `cast_from` and `cast_with` on its card)", spell)
    return True in answers


def _forms(spell: GameObject, context: Context) -> list[GameObject]:
    """All that it may have been. Its card, where the position shows that, may settle it."""
    entry, state = spell.entry, context.board.state
    ways = [way for way in _FORMS if way in spell.traits.keywords]
    cast = state.players[spell.controller].cast_this_turn
    copies = [place for place, each in enumerate(cast) if each.card == entry.card]
    shown = _shown(entry, state, spell.controller)
    if len(shown) == len(copies):
        card = shown[copies.index(entry.timestamp)]
        bestowed = "bestow" in ways and card.attached_to is not None
        entry = replace(
            entry,
            face_down=card.face_down and bool(ways) and not (card.cast_from and not card.cast_with),
            face=entry.face if _TURNED.isdisjoint(card.cast_with) else 1,
            cast_from=card.cast_from,
            cast_with=card.cast_with or (("bestow",) if bestowed else ()),
        )
        return [_as(spell, entry)]
    others = [_as(spell, replace(entry, cast_with=(way,))) for way in ways]
    return others if others and "land" in spell.traits.types else [spell, *others]


def _shown(spell: Entry, state: GameState, player: int) -> list[Entry]:
    """The cards that spells of this name have become, oldest first."""
    seat = state.players[player]
    new = [e for e in seat.battlefield if e.entered_this_turn or e.summoning_sick]
    new += [e for e in (*seat.graveyard, *seat.exile, *seat.hand) if e.cast_from or e.cast_with]
    new += [item.entry for item in state.stack if item.controller == player and not item.ability]
    return [entry for entry in new if entry.card == spell.card and not entry.token]


def _as(spell: GameObject, entry: Entry) -> GameObject:
    return GameObject(entry, Zone.STACK, spell.controller, printed.stated(entry, Zone.STACK))


def _under_effects(spell: GameObject, context: Context) -> list[GameObject]:
    """With the types and colours that effects gave it; also without, if those may be newer."""
    board = context.board
    if not board.changes_cards_in(Zone.STACK):
        return [spell]
    effects = [pair for pair in board.statics(c.Continuous) if Zone.STACK in pair[1].affects.zones]
    sources = [source for source, effect in effects if _repaints(effect)]
    if not sources:
        return [spell]
    if any([_counts_spells(effect) for _, effect in effects]):  # Applying it would ask again.
        raise unstated("what effects made of it as a spell", spell)
    changed = board.showing(spell, spell.traits)
    is_new = any([each.entry.entered_this_turn or each in board.effects for each in sources])
    return [spell, changed] if is_new else [changed]


@cached(1024)
def _repaints(effect: c.Continuous) -> bool:
    return not effect.defining and any(isinstance(x, _TYPES_AND_COLORS) for x in effect.changes)


@cached(1024)
def _counts_spells(effect: c.Continuous) -> bool:
    return any(isinstance(term, SpellsCast) for term in walk(effect.affects))
