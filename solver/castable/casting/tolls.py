"""What other cards ask you to pay for a play that is already made: ward (CR 702.21)."""

from collections.abc import Iterator
from contextlib import suppress

from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import holds, matches, value
from castable.board.objects import GameObject
from castable.structs import ValueStruct, replace
from castable_models.cards.card import Face
from castable_models.mana import ManaCost
from castable_models.oracle.facts import stated_face
from castable_models.position.state import YOU
from castable_models.vocabulary.costs import Cost, PayLife, PayMana
from castable_models.vocabulary.demands import Toll, Ward
from castable_models.vocabulary.terms import Quantity, Zone


class Due(ValueStruct):
    """One trigger that will counter a play unless you pay."""

    card: str
    toll: Toll | None
    """With its amounts as they are now; None if nothing can be paid."""


def toll_now(toll: Toll, context: Context) -> Toll:
    """The toll with a number for each amount that the board decides. It may raise Undecided."""
    if toll.costs is None:
        return toll
    costs = tuple(_numbered(cost, context) for cost in toll.costs)
    match costs:
        case _ if costs == toll.costs:
            return toll
        case (PayMana(mana),):
            return Toll(str(mana), costs)
        case (PayLife(int(life)),):
            return Toll(f"Pay {life} life", costs)
    return Toll(toll.words, costs)


def _numbered(cost: Cost, context: Context) -> Cost:
    if isinstance(cost, PayMana) and cost.times != 1:
        times = max(0, value(cost.times, context))
        return PayMana(cost.mana * times if times else ManaCost())
    if isinstance(amount := getattr(cost, "amount", None), Quantity):
        return replace(cost, amount=max(0, value(amount, context)))
    return cost


def due(source: GameObject, toll: Toll | None, context: Context) -> Due:
    """What the source's trigger asks for. A toll that hidden facts decide is left unread."""
    try:
        return Due(source.name, toll and toll_now(toll, context))
    except Undecided:
        return Due(source.name, toll and Toll(toll.words, None))


def wards_on(board: Board, target: GameObject | int, attempt: Attempt) -> list[Due]:
    """One for each ward that triggers when your play targets this permanent or player."""
    found = []
    for source, ward in board.statics(Ward):
        context = Context(board, source, attempt)
        with suppress(Undecided):
            if _triggers(ward, target, context) and holds(ward.condition, context):
                found += [due(source, ward.toll, context)] * _times(board, source, ward)
    return found


def wards_of(board: Board, attempt: Attempt) -> list[Due]:
    """Those of all its targets. One that is targeted twice becomes a target once (CR 115.3)."""
    return [
        each for aim in dict.fromkeys(attempt.targets) for each in wards_on(board, aim, attempt)
    ]


def _triggers(ward: Ward, target: GameObject | int, context: Context) -> bool:
    source, attempt = context.source, context.attempt
    if ward.only_spells and attempt and attempt.action != "cast":
        return False
    if ward.toll is None and source.entry.used is True:
        return False
    if ward.toll is not None and source.controller == YOU:
        return False
    if isinstance(target, int):
        return ward.guards_player and target == source.controller
    return target.zone is Zone.BATTLEFIELD and matches(ward.guards, target, context)


def _times(board: Board, bearer: GameObject, ward: Ward) -> int:
    """How often it triggers, given effects that stop or repeat it (CR 603.2d)."""
    from castable_models.oracle.countering import ward_changes  # Few boards need this reader.

    times = 1
    for source, face, is_effect in texts_in_force(board):
        for permanents, more in () if is_effect else ward_changes(face):
            if matches(permanents, bearer, Context(board, source)):
                if more is None and ward.is_keyword:
                    return 0
                times += more or 0
    return times


def texts_in_force(board: Board) -> Iterator[tuple[GameObject, Face, bool]]:
    """The rules text of each permanent and resolved effect, and whether it is an effect's.

    A permanent that is face down or has lost its abilities has only the lines that it `gains`.
    """
    for obj in board.objects(Zone.BATTLEFIELD):
        if card := obj.traits.text_of:
            shown = [face for face in card.faces if face.name in obj.traits.names]
            yield from [(obj, face, False) for face in shown or card.faces[:1]]
        yield from [(obj, stated_face(line), False) for line in obj.entry.gains]
    effects = [effect for player in board.state.players for effect in player.effects]
    for obj, effect in zip(board.effects, effects, strict=True):
        if effect.text is not None:
            yield obj, stated_face(effect.text), True
        elif effect.card is not None:
            yield obj, effect.card.faces[effect.face], True
