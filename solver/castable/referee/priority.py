"""What happens before a player next has priority: state-based actions and triggers (CR 117.5)."""

from functools import lru_cache

from msgspec.structs import replace

from castable.board.board import Board
from castable.board.objects import GameObject
from castable.referee.state import Event, PaymentState
from castable.referee.steps import Refusal
from castable.referee.triggers import with_triggers
from castable_models.cards.card import Card
from castable_models.oracle.patterns import lazy
from castable_models.position.state import YOU, Id
from castable_models.vocabulary.terms import Zone

_UNDYING = lazy(r"[Yy]ou can't lose the game|don't lose the game for having 0 or less life")


def beforehand(start: PaymentState, scene: PaymentState) -> PaymentState:
    """The scene in which you have priority again after a mana ability."""
    scene = with_triggers(start, state_based(start.board, scene))
    if scene.you.life <= 0 < start.you.life and not survives(scene.board):
        raise Refusal("you would lose the game before the play", "704.5a")
    return replace(scene, events=())


def survives(board: Board) -> bool:
    """Whether a permanent keeps you in the game at 0 life."""
    if survives not in board.memo:
        permanents = board.zone(YOU, Zone.BATTLEFIELD)
        board.memo[survives] = any([_is_undying(obj.entry.card) for obj in permanents])
    return bool(board.memo[survives])


@lru_cache(maxsize=4096)
def _is_undying(card: Card | None) -> bool:
    return bool(card and _UNDYING.search(card.faces[0].oracle_text))


def state_based(start: Board, scene: PaymentState) -> PaymentState:
    """CR 704.3. The position had priority, so what was already so on `start` is let be."""
    while True:
        board = scene.board
        gone = _gone(scene.events)
        doomed = [o for o in board.objects(Zone.BATTLEFIELD) if _is_doomed(o, start, gone)]
        if not doomed:
            return forgetting(_annihilated(scene), gone)
        for obj in doomed:
            scene = scene.moving(obj, Zone.GRAVEYARD, board)


def _gone(events: tuple[Event, ...]) -> set[Id]:
    return {obj.id for happening, obj in events if happening == "leave" and obj}


def _is_doomed(obj: GameObject, start: Board, gone: set[Id]) -> bool:
    types, toughness = obj.traits.types, obj.traits.toughness
    if obj.entry.attached_to in gone and "aura" in types:  # CR 704.5m, 702.103f
        return not _is_bestowed(obj)
    if "creature" in types and toughness is not None and toughness <= 0:  # CR 704.5f
        was = start.by_id(obj.id)
        return was is not None and (was.traits.toughness or 0) > 0
    if "planeswalker" in types and "loyalty" not in dict(obj.entry.counters):  # CR 704.5i
        was = start.by_id(obj.id)
        return was is not None and "loyalty" in dict(was.entry.counters)
    return False


def _is_bestowed(aura: GameObject) -> bool:
    card = aura.entry.card
    return card is not None and "Creature" in card.faces[0].type_line


def _annihilated(scene: PaymentState) -> PaymentState:
    """CR 704.5q."""
    for id in {obj.id for happening, obj in scene.events if happening == "counters" and obj}:
        obj = scene.board.by_id(id)
        counters = dict(obj.entry.counters) if obj else {}
        pairs = min(counters.get("+1/+1", 0), counters.get("-1/-1", 0))
        if obj and pairs:
            left = ((k, n - pairs * (k in ("+1/+1", "-1/-1"))) for k, n in counters.items())
            scene = scene.with_entry(obj, counters=tuple((k, n) for k, n in left if n))
    return scene


def forgetting(scene: PaymentState, gone: set[Id]) -> PaymentState:
    """Nothing stays attached to, or aimed at, an object that has left (CR 400.7, 704.5n)."""
    if not gone:
        return scene
    for number, player in enumerate(scene.state.players):
        battlefield = tuple(
            replace(
                entry,
                attached_to=None if entry.attached_to in gone else entry.attached_to,
                imprinted=None if entry.imprinted in gone else entry.imprinted,
            )
            for entry in player.battlefield
        )
        effects = tuple(effect for effect in player.effects if effect.target not in gone)
        if battlefield != player.battlefield or effects != player.effects:
            scene = scene.with_player(number, battlefield=battlefield, effects=effects)
    stack = tuple(
        replace(item, targets=tuple(id for id in item.targets if id not in gone))
        for item in scene.state.stack
    )
    return (
        scene if stack == scene.state.stack else scene.with_state(replace(scene.state, stack=stack))
    )
