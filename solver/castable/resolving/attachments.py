"""What comes of being attached: control of the host, and falling off it (CR 613.1b, 704.5m-n)."""

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import matches
from castable.board.objects import GameObject
from castable.game import edits
from castable.game.events import Event
from castable.resolving.game import Game, Gap
from castable.resolving.triggers import carry_out, happen
from castable.structs import replace
from castable_models.oracle.resolution import facts_of
from castable_models.position.state import Id
from castable_models.vocabulary.casting import SpellAbility
from castable_models.vocabulary.continuous import Shield
from castable_models.vocabulary.markers import HELD, KEPT
from castable_models.vocabulary.terms import Zone


def _attached(board: Board) -> list[GameObject]:
    return [obj for obj in board.objects(Zone.BATTLEFIELD) if obj.entry.attached_to is not None]


def _controllers_by_aura(board: Board) -> dict[Id | None, int]:
    """For each permanent that an Aura gives control of, who has it by the latest such Aura."""
    return {
        aura.entry.attached_to: aura.controller
        for aura in sorted(_attached(board), key=lambda obj: obj.entry.timestamp)
        if facts_of(aura.entry.card, aura.entry.face).controls_its_host
    }


def change_control(game: Game) -> bool:
    """Hand over a permanent whose control effects have changed. False if there is none."""
    if _end_a_loan(game):
        return True
    was, now = _controllers_by_aura(game.start), _controllers_by_aura(game.board)
    for id in {**was, **now}:
        obj = None if id is None or was.get(id) == now.get(id) else game.board.by_id(id)
        if obj and obj.zone is Zone.BATTLEFIELD and now.get(id, obj.entry.owner) != obj.controller:
            hand_over(game, obj, now.get(id, obj.entry.owner))
            return True
    return False


def is_holding(game: Game, marker: str | None, chosen: tuple[Id, ...], player: int) -> bool:
    """Whether the permanent whose ability took another is still there, as the marker asks."""
    holder = game.board.by_id(chosen[0]) if chosen else None
    if holder is None or holder.zone is not Zone.BATTLEFIELD:
        return False
    was = game.start.by_id(holder.id)
    is_same = was is not None and was.entry.timestamp == holder.entry.timestamp  # CR 400.7
    return is_same and (marker == KEPT or holder.controller == player)


def _end_a_loan(game: Game) -> bool:
    """End one effect that gave control for as long as another permanent stayed (CR 611.2b)."""
    for number, player in enumerate(game.state.players):
        for loan in player.effects:
            if loan.text in (HELD, KEPT) and not is_holding(game, loan.text, loan.chosen, number):
                game.change(number, effects=tuple([e for e in player.effects if e is not loan]))
                if loan.target is not None and (obj := game.board.by_id(loan.target)):
                    give_back(game, obj)
                return True
    return False


def give_back(game: Game, obj: GameObject) -> None:
    """The effect that lent it has ended."""
    player = _controllers_by_aura(game.board).get(obj.id, obj.entry.owner)
    if player != obj.controller:
        hand_over(game, obj, player)


def hand_over(game: Game, obj: GameObject, player: int) -> None:
    """CR 302.6, 506.4."""
    entry = replace(obj.entry, summoning_sick=True, attacking=False, blocked=False, blocking=False)
    counters = tuple([each for each in entry.counters if each[0] != "ring-bearer"])  # CR 701.54a
    entry = replace(entry, counters=counters)
    game.state = edits.without(game.state, obj)
    game.board.by_id(obj.id)  # A derived board cannot follow an object from player to player.
    game.change(player, battlefield=(*game.player(player).battlefield, entry))
    carry_out(game, game.now.noting(Event("control", game.board.by_id(obj.id), player)))


def attach(game: Game, obj: GameObject, host: GameObject, player: int) -> bool:
    """False, and it stays where it is, if it cannot be attached there (CR 701.3b)."""
    if obj.id == host.id or not obj.zone is host.zone is Zone.BATTLEFIELD:
        return False
    before = game.now
    game.change_entry(obj, attached_to=host.id)
    moved = game.board.by_id(obj.id)
    if moved is None or not _fits(game.board, moved):
        game.now = before
        return False
    if obj.entry.attached_to != host.id:
        happen(game, [Event("attach", obj, player)])
    return True


def misattached(game: Game) -> list[GameObject]:
    """The permanents whose host has become one that they cannot be attached to."""
    found = []
    for obj in _attached(game.board):
        was = game.start.by_id(obj.id)
        if was and was.zone is Zone.BATTLEFIELD and was.entry.attached_to == obj.entry.attached_to:
            try:
                if not _is_unchanged(game, was, obj) and _fell(game, was, obj):
                    found.append(obj)
            except Undecided as undecided:
                hidden = undecided.code == "hidden"
                game.gaps.append(Gap(obj.name, "whether it stays attached", hidden=hidden))
    return found


def cut_loose(game: Game) -> list[GameObject]:
    """Enchantments that an effect had made Auras, and whose host has gone (CR 704.5m)."""
    return [
        now
        for was in _attached(game.start)
        if was.traits.types.isdisjoint(("aura", "equipment", "creature", "fortification"))
        and (now := game.board.by_id(was.id))
        and (now.zone, now.entry.attached_to) == (Zone.BATTLEFIELD, None)
        and "enchantment" in now.traits.types
        and "bestow" not in now.entry.cast_with
    ]


def _is_unchanged(game: Game, was: GameObject, obj: GameObject) -> bool:
    old, host = _host(game.start, was), _host(game.board, obj)
    if old is None or host is None:
        return True
    return old.traits is host.traits and (old.controller, was.controller) == (
        host.controller,
        obj.controller,
    )


def _fell(game: Game, was: GameObject, obj: GameObject) -> bool:
    return _fits(game.start, was) and not _fits(game.board, obj)


def _host(board: Board, obj: GameObject) -> GameObject | None:
    return None if obj.entry.attached_to is None else board.by_id(obj.entry.attached_to)


def _fits(board: Board, obj: GameObject) -> bool:
    """CR 301.5c, 303.4c, 702.16c-d."""
    host = _host(board, obj)
    assert host is not None
    for shield in host.traits.of(Shield):
        protects = shield.kind == "protection" and shield.player is None
        if protects and matches(shield.against, obj, Context(board, host)):
            return False
    if "equipment" in obj.traits.types:
        return "creature" in host.traits.types
    targets = [target for each in obj.traits.of(SpellAbility) for target in each.targeting.targets]
    allowed = [objects for target in targets for objects in target.objects]
    return not allowed or any(matches(each.filter, host, Context(board, obj)) for each in allowed)
