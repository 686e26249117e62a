"""The total cost to attack or to block (CR 508.1f-h, 509.1d). Combat's restrictions stay out."""

from collections.abc import Sequence
from typing import Literal

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import holds, matches
from castable.board.objects import GameObject
from castable.casting.tolls import texts_in_force, toll_now
from castable.structs import replace
from castable_models.cards.card import Card, Face
from castable_models.oracle.combat_taxes import combat_taxes
from castable_models.position.state import YOU, GameState, Id, Prompt
from castable_models.vocabulary.demands import CombatTax, Toll
from castable_models.vocabulary.terms import Zone

Deed = Literal["attack", "block"]
Declaration = Sequence[tuple[Id, Id | None]]
"""Each creature, with the player or permanent that it attacks, or the creature that it blocks."""

_STEPS = {"attack": "declare_attackers", "block": "declare_blockers"}


def declared(board: Board, deed: Deed, declaration: Declaration) -> GameState:
    """The state in which the declaration is paid for, with its total cost as the prompt."""
    state = _as_declared(board, deed, {id for id, _ in declaration})
    board = board.after(state)
    taxes = [
        (source, tax)
        for source, face, is_effect in texts_in_force(board)
        for tax in combat_taxes(face)
        if deed in tax.to and (tax.is_lasting == is_effect or not face.name)
    ]
    tolls = [
        (toll, source.name)
        for source, tax in taxes
        for id, other in declaration
        if (toll := _toll(Context(board, source, None, board.by_id(id)), tax, deed, other))
    ]
    words = (
        f"{tolls.count(each)} x " * (tolls.count(each) > 1) + f"{each[0].words} ({each[1]})"
        for each in dict.fromkeys(tolls)
    )
    costs = tuple(cost for toll, _ in tolls for cost in toll.costs or ())
    name = f"{deed}ing"
    return replace(
        state,
        prompt=Prompt(Card(name, (Face(name),), "emblem"), 0, ", ".join(words) or "{0}", costs),
    )


def _as_declared(board: Board, deed: Deed, ids: set[Id]) -> GameState:
    """Attackers are tapped (CR 508.1f, 702.20b), and mana from an earlier step is gone (500.5)."""
    state = board.state
    you, *opponents = state.players
    creatures = board.zone(YOU, Zone.BATTLEFIELD) if deed == "attack" else []
    tapping = {
        obj.id for obj in creatures if obj.id in ids and "vigilance" not in obj.traits.keywords
    }
    battlefield = tuple(replace(e, tapped=True) if e.id in tapping else e for e in you.battlefield)
    pool = you.mana_pool if state.step == _STEPS[deed] else ()
    you = replace(you, battlefield=battlefield, mana_pool=pool)
    return replace(state, players=(you, *opponents), step=_STEPS[deed])


def _toll(context: Context, tax: CombatTax, deed: Deed, other: Id | None) -> Toll | None:
    """What the tax asks for the context's subject, if it applies to it."""
    assert context.subject is not None
    if not (matches(tax.creatures, context.subject, context) and holds(tax.condition, context)):
        return None
    if not (_is_defended(context, tax, other) if deed == "attack" else _fits(context, tax, other)):
        return None
    if tax.toll.costs is None:
        raise Undecided("unread", context.source.name, tax.line)
    return toll_now(tax.toll, context)


def _is_defended(context: Context, tax: CombatTax, defender: Id | None) -> bool:
    """Whether the tax is for attacks on this player or permanent."""
    board, controller = context.board, context.source.controller
    if not tax.defending:
        return True
    if defender == board.state.players[controller].id:
        return "player" in tax.defending
    obj = None if defender is None else board.by_id(defender)
    is_theirs = obj and obj.controller == controller and "planeswalker" in obj.traits.types
    return bool(is_theirs) and "planeswalker" in tax.defending


def _fits(context: Context, tax: CombatTax, attacker: Id | None) -> bool:
    """Whether the tax is for blocking this attacker, or else each that could be meant."""
    if tax.blocked is None:
        return True
    permanents = context.board.objects(Zone.BATTLEFIELD)
    meant: list[GameObject] = [
        obj
        for obj in permanents
        if obj.id == attacker or (attacker is None and obj.entry.attacking)
    ]
    answers = {matches(tax.blocked, obj, context) for obj in meant}
    if len(answers) != 1:
        raise Undecided("hidden", context.source.name, "which creature is blocked")
    return answers.pop()
