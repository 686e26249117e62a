"""Facts about the players and the turn. docs/turn-facts.md lists the keys."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from castable.board import printed
from castable.board.context import Context
from castable.board.evaluate.doubt import NO_CHOICE, unstated
from castable.board.objects import GameObject
from castable.structs import replace
from castable_models.position.state import STEPS, Entry, GameState, Id, Tally
from castable_models.vocabulary.continuous import MoreDevotion
from castable_models.vocabulary.terms import DESIGNATIONS, Past, Who, Zone

if TYPE_CHECKING:
    from castable.board.board import Board

_BEFORE_ATTACKS = frozenset(STEPS[: STEPS.index("declare_attackers")])
EARNED: dict[str, tuple[str, tuple[str, ...], int]] = {
    "city's blessing": ("ascend", (), 10),  # CR 702.131b
    "enduring story": ("storied", ("artifact", "legendary", "saga"), 3),
    "speed": ("start your engines!", (), 1),  # CR 702.179a
}
"""What a player has at once by controlling a keyword, and so many permanents of these types."""
COMBAT_STEPS = frozenset(STEPS[STEPS.index("begin_combat") : STEPS.index("main2")])
_BEFORE_BLOCKS = _BEFORE_ATTACKS | {"declare_attackers"}


def players(who: Who, context: Context) -> tuple[int, ...]:
    """The players meant, by number."""
    you = context.source.controller
    if who is Who.YOU:
        return (you,)
    state = context.board.state
    if who is Who.ANYONE:
        return tuple(range(len(state.players)))
    if who is Who.OPPONENT:
        return tuple([player for player in range(len(state.players)) if player != you])
    if who is Who.ACTIVE:
        return (state.active,)
    if who is Who.THAT:
        if context.player is not None:
            return (context.player,)
        return (context.attempt.player,) if context.attempt else ()
    if who is Who.SUBJECT:
        return (subject_of(context).controller,)
    if who is Who.DEFENDING:
        return _defending(context)
    if who is Who.NEXT:
        return ((you + 1) % len(state.players),)
    if who is Who.CHOSEN:
        return _chosen_players(context)
    found = object_or_player(host_id(context.source), context)
    if found is None:
        return ()
    return (found,) if isinstance(found, int) else (found.controller,)


def _defending(context: Context) -> tuple[int, ...]:
    state = context.board.state
    if state.step not in COMBAT_STEPS:
        return ()
    if len(state.players) > 2:
        raise unstated("who is the defending player", context.source)
    return (1 - state.active,)


def chosen_for(source: GameObject) -> tuple[str | int, ...]:
    """What was chosen for it. A position says `none` where nothing was (CR 607.5a)."""
    chosen = source.entry.chosen
    if not chosen:
        raise unstated(NO_CHOICE, source, least=0)
    return () if chosen == ("none",) else chosen


def _chosen_players(context: Context) -> tuple[int, ...]:
    seats, chosen = context.board.state.players, chosen_for(context.source)
    named = tuple(number for number, player in enumerate(seats) if player.id in chosen)
    if not named and len(seats) == 2 and "opponent" in chosen:
        return (1,)
    return named


def host_id(source: GameObject) -> Id | None:
    """What it is attached to or, for a resolved effect, what it applies to."""
    attached = source.entry.attached_to
    return source.effect_target if attached is None else attached


def object_or_player(id: Id | None, context: Context) -> GameObject | int | None:
    if id is None:
        return None
    for number, player in enumerate(context.board.state.players):
        if player.id == id:
            return number
    return context.board.by_id(id)


def subject_of(context: Context) -> GameObject:
    if context.subject is not None:
        return context.subject
    return context.attempt.subject if context.attempt else context.source


def about_player(context: Context, player: int) -> Context:
    return Context(context.board, context.source, context.attempt, context.subject, player)


def tallied(tally: Tally, key: str | None) -> int:
    """With no key, all together."""
    if key is None:
        return sum([count for name, count in tally if name not in DESIGNATIONS])
    for name, count in tally:
        if name == key:
            return count
    return 0


def designation(board: "Board", player: int, kind: str) -> int:
    """A player's counters of a kind, or the speed or designation that is stated among them."""
    seat = board.state.players[player]
    stated = tallied(seat.counters, kind) or tallied(seat.this_turn, kind)
    if stated or kind not in EARNED:
        return stated
    keyword, types, least = EARNED[kind]
    permanents = [obj.traits for obj in board.zone(player, Zone.BATTLEFIELD)]
    if not any(keyword in traits.keywords for traits in permanents):
        return 0
    return int(sum(not types or not t.types.isdisjoint(types) for t in permanents) >= least)


def this_turn(state: GameState, player: int, key: str) -> int:
    """The stated count, or more where the position itself shows more."""
    seat = state.players[player]
    shown = 0
    if key == "attackers":
        shown = sum(entry.attacking for entry in seat.battlefield)
    elif key == "cards_discarded":
        shown = sum(entry.discarded_this_turn for entry in (*seat.graveyard, *seat.exile))
    elif key == "cards_to_graveyard":
        shown = sum(e.entered_this_turn or e.discarded_this_turn for e in seat.graveyard)
    elif key == "lands_entered":
        shown = seat.lands_played
    elif key in ("permanents_entered", "nonland_permanents_entered"):
        lands = this_turn(state, player, "lands_entered")
        typed = max(
            tallied(seat.this_turn, f"{kind}s_entered") for kind in ("creature", "artifact")
        )
        shown = max(typed - lands, tallied(seat.this_turn, "nonland_permanents_entered"))
        shown += lands if key == "permanents_entered" else 0
    elif key == "life_lost":
        shown = tallied(seat.this_turn, "damage_taken")  # CR 120.3a
        shown -= tallied(seat.this_turn, "damage_without_loss")
    elif key == "artifacts_sacrificed":
        shown = max(tallied(seat.this_turn, f"{kind}s_sacrificed") for kind in ("food", "clue"))
    elif key == "permanents_sacrificed":
        shown = max(this_turn(state, player, f"{k}s_sacrificed") for k in ("artifact", "creature"))
    elif key == "permanents_left":
        implied = ("creatures_died", "creatures_left", "permanents_sacrificed")
        shown = max(this_turn(state, player, other) for other in implied)
    elif key in ("creatures_left", "nonland_permanents_left"):
        shown = tallied(seat.this_turn, "creatures_died")
    return max(shown, tallied(seat.this_turn, key))


def may_have_happened(needs: Past | None, state: GameState) -> bool:
    """False when the position shows that there has been no such event."""
    if needs is None:
        return True
    if needs == "earlier_turn":
        return state.turn != 1
    if needs == "blockers" and state.step in _BEFORE_BLOCKS:
        return False
    if this_turn(state, state.active, "attackers"):
        return True
    if needs != "action":
        return False
    return (
        bool(state.stack)
        or state.step not in _BEFORE_ATTACKS
        or any(seat.cast_this_turn or seat.this_turn for seat in state.players)
        or any(entry.damage for seat in state.players for entry in seat.battlefield)
    )


def spells_cast(state: GameState, player: int) -> Sequence[GameObject]:
    """A player's spells of this turn, as printed, with their places as timestamps."""
    return [
        GameObject(
            Entry(f"cast {player} {place}", spell.card, player, place, face=spell.face),
            Zone.STACK,
            player,
            printed.printed(spell.card, spell.face, Zone.STACK),
        )
        for place, spell in enumerate(state.players[player].cast_this_turn)
    ]


def commanders(state: GameState) -> list[Entry]:
    """Every player's, wherever they are."""
    entries = [spell.entry for spell in state.stack if not spell.ability]
    for seat in state.players:
        entries += (*seat.command, *seat.battlefield, *seat.hand)
        entries += (*seat.graveyard, *seat.exile, *seat.library)
    return [replace(e, card=e.original) if e.original else e for e in entries if e.commander]


def spells_since(source: GameObject, state: GameState) -> int:
    """How many spells its controller has cast after the card that made this effect."""
    cast = [spell.card for spell in reversed(state.players[source.controller].cast_this_turn)]
    if source.entry.card in cast:
        return cast.index(source.entry.card)
    if cast:
        raise unstated("which spells were cast after it", source, least=0)
    return 0


def added_devotion(context: Context) -> int:
    """CR 700.5a."""
    you = context.source.controller
    return sum(source.controller == you for source, _ in context.board.statics(MoreDevotion))
