"""The triggered abilities and event rules that objects have now.

They are read only on demand, so a board's characteristics do not hold them.
"""

from collections.abc import Callable
from typing import Final

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import holds, matches
from castable.board.evaluate.doubt import left_open
from castable.board.layers.inputs import zones_beyond_source
from castable.board.layers.plan import may_strip
from castable.board.objects import Characteristics, GameObject
from castable.board.printed import BLANK, changed, is_room, stated
from castable.structs import replace
from castable_models.caching import cached
from castable_models.oracle.resolution import facts_of, script_of, script_of_text
from castable_models.oracle.resolution.keywords import has_script
from castable_models.position.state import Entry
from castable_models.vocabulary.abilities import Keyword, Touches, Unread
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.demands import Ward
from castable_models.vocabulary.effects import FaceHints, Script
from castable_models.vocabulary.terms import Zone

_PRINTED = Keyword("its printed text", zones=tuple(Zone))
"""Goes through the layers in place of the abilities that characteristics do not hold."""
_SCRIPTED: Final = "keywords with a script"
_WAYS_TO_CAST: Final = frozenset({"blitz", "dash", "evoke", "offspring"})


def scripts(entry: Entry) -> list[Script]:
    """The scripts that an entry shows and has gained, before any effect takes them away."""
    card, found = entry.card, []
    if card is not None and not entry.face_down:
        faces = entry.unlocked if is_room(card) else (entry.face,)
        found = [script_of(card, face) for face in faces]
    return found + [script_of_text(line) for line in entry.gains] if entry.gains else found


def scripts_now(board: Board, obj: GameObject, is_new: bool = False) -> list[Script]:
    """The scripts that the object has on this board. Raises Undecided if that is not known.

    An object that `is_new` is about to enter, so no resolved effect applies to it (CR 611.2c).
    """
    if _keeps_its_text(board, obj, is_new):
        return scripts(obj.entry)
    return [script_of_text(line) for line in obj.entry.gains]


def granted(obj: GameObject) -> tuple[str, ...]:
    """The keywords with a script that it has from an effect, or from how it was cast."""
    entry, traits = obj.entry, obj.traits
    found: tuple[str, ...] | None = traits.memo.get(_SCRIPTED)
    if found is None:
        found = traits.memo[_SCRIPTED] = tuple(sorted(filter(has_script, traits.keywords)))
    if entry.cast_with:
        found = (*found, *[word for word in entry.cast_with if word in _WAYS_TO_CAST])
    if not found:
        return ()
    is_bare = entry.face_down or (traits.text_of is None and not entry.gains)
    own = BLANK if is_bare else stated(entry, obj.zone)
    words = [w.capitalize() for w in dict.fromkeys(found) if w not in own.keywords and w != "ward"]
    for ward in traits.of(Ward)[len(own.of(Ward)) :]:  # CR 702.21a: each instance triggers.
        if ward.is_keyword and ward.toll:
            cost = ward.toll.words
            words.append(f"Ward {cost}" if cost.startswith("{") else f"Ward—{cost}")
    return tuple(words)


def with_granted(obj: GameObject, keywords: tuple[str, ...]) -> GameObject:
    """The object with these keywords among its `gains`, where its scripts are looked for."""
    entry = replace(obj.entry, gains=obj.entry.gains + keywords)
    return GameObject(entry, obj.zone, obj.controller, obj.traits, obj.on_stack)


def _keeps_its_text(board: Board, obj: GameObject, is_new: bool = False) -> bool:
    """False where an effect takes its printed abilities away (CR 305.7, 613.1f)."""
    if obj.zone is Zone.STACK:
        return True
    bare = stated(obj.entry, obj.zone)
    if not (_has_strippers(board) or any([may_strip(each) for each in bare.of(Continuous)])):
        return True
    layered = board.showing(obj, _marked(bare)).traits
    if _PRINTED not in layered.abilities:
        return False
    if is_new and Continuous in bare.by_kind:  # Its own effect may wait for a choice as it enters.
        return True
    for doubt in layered.of(Unread):  # An effect that only may apply leaves such a line.
        if Touches.LESS_MANA in doubt.touches and doubt not in bare.abilities:
            raise left_open(obj, doubt)
    return is_new or not _is_stripped_by_resolved_effect(board, obj)


def _has_strippers(board: Board) -> bool:
    """Whether an effect may take away the text of objects other than its source."""
    found: bool | None = board.memo.get(_has_strippers)
    if found is None:
        effects = [effect for _, effect in board.statics(Continuous)]
        found = any([may_strip(each) and zones_beyond_source(each.affects) for each in effects])
        board.memo[_has_strippers] = found
    return found


@cached(4096)
def _marked(traits: Characteristics) -> Characteristics:
    return changed(traits, abilities=(*traits.abilities, _PRINTED))


def _is_stripped_by_resolved_effect(board: Board, obj: GameObject) -> bool:
    """`Board.showing` leaves these out, since they miss a new object (CR 611.2c)."""
    for source, effect in board.statics(Continuous):
        if effect.locked and obj.zone in effect.affects.zones and may_strip(effect):
            context = Context(board, source)
            if matches(effect.affects.filter, obj, context) and holds(effect.condition, context):
                if obj.entry.entered_this_turn:
                    raise Undecided("unread", source.name, effect.text)
                return True
    return False


def has_fact(board: Board, test: Callable[[FaceHints], bool]) -> bool:
    """Whether the test holds for the text of some permanent that may still have its text."""
    for obj in board.objects(Zone.BATTLEFIELD):
        if not obj.entry.face_down and test(facts_of(obj.entry.card, obj.entry.face)):
            try:
                if _keeps_its_text(board, obj):
                    return True
            except Undecided:
                return True
    return False
