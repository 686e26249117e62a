"""Before you have priority again: state-based actions, then triggered abilities (CR 117.5)."""

from msgspec.structs import replace

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.objects import GameObject
from castable.casting.announcing import id_of
from castable.referee.priority import survives
from castable.referee.state import added
from castable.resolving.aiming import announce_targets, choose_aiming
from castable.resolving.game import Game, Gap, Pending
from castable.resolving.zones import scene_of, send
from castable_models.position.state import YOU, Entry, Id, StackEntry
from castable_models.vocabulary import effects
from castable_models.vocabulary.terms import Zone

MOST_ORDERED = 4
"""Different triggers that are stacked in every order. With more, the outcome says so."""
MOST_ROUNDS = 100


def settle(game: Game) -> None:
    for _ in range(MOST_ROUNDS):
        if not _state_based(game):
            if not game.pending:
                break
            _stack_triggers(game)
    else:
        game.gaps.append(Gap("", "state-based actions or triggers that do not come to an end"))
    you, *opponents = game.state.players
    poisoned = dict(you.counters).get("poison", 0) >= 10  # CR 704.5c
    game.lost = (game.lost or you.life <= 0 or poisoned) and not survives(game.board)
    game.won |= all(opponent.life <= 0 for opponent in opponents)


def _state_based(game: Game) -> bool:
    """CR 704.5. What was already so when you last had priority is let be."""
    _offer_command_zone(game)
    start, state = game.start.state, game.state
    if all(
        now.battlefield is was.battlefield and now.effects is was.effects
        for now, was in zip(state.players, start.players, strict=True)
    ):
        return False
    permanents = game.board.objects(Zone.BATTLEFIELD)
    for obj in permanents:
        if len(obj.entry.counters) > 1 and (pairs := _opposed(obj.entry)):  # CR 704.5q
            counters = added(added(obj.entry.counters, "+1/+1", -pairs), "-1/-1", -pairs)
            game.change_entry(obj, counters=counters)
            return True
    doomed = [obj for obj in permanents if _is_doomed(obj) and not _was_doomed(game.start, obj)]
    doomed += [obj for obj in _surplus_legends(game, permanents) if obj not in doomed]
    send(game, doomed, "graveyard")
    return bool(doomed)


def _offer_command_zone(game: Game) -> None:
    """CR 903.9a."""
    you, was = game.player(YOU), game.start.state.players[YOU]
    for zone, before in ((you.graveyard, was.graveyard), (you.exile, was.exile)):
        for entry in zone if zone is not before else ():
            asked = any(
                each.choice == "commander" and entry.id in each.ids for each in game.decisions
            )
            is_new = entry.commander and not asked and all(e.id != entry.id for e in before)
            if is_new and (obj := game.board.by_id(entry.id)):
                to = game.choose((Zone.COMMAND, obj.zone))
                game.decide(obj.name, "commander", [obj], to.value)
                if to is Zone.COMMAND:
                    game.state = scene_of(game.state).moving(obj, to, game.board).state


def _opposed(entry: Entry) -> int:
    counters = dict(entry.counters)
    return min(counters.get("+1/+1", 0), counters.get("-1/-1", 0))


def _is_doomed(obj: GameObject) -> bool:
    traits, entry = obj.traits, obj.entry
    if "creature" in traits.types and traits.toughness is not None:  # CR 704.5f-g
        hurt = 0 < traits.toughness <= entry.damage and "indestructible" not in traits.keywords
        return hurt or traits.toughness <= 0
    if "planeswalker" in traits.types:  # CR 704.5i
        return "loyalty" not in dict(entry.counters)
    return "aura" in traits.types and entry.attached_to is None  # CR 704.5m


def _was_doomed(start: Board, obj: GameObject) -> bool:
    was = start.by_id(obj.id)
    return was is not None and was.zone is Zone.BATTLEFIELD and _is_doomed(was)


def _surplus_legends(game: Game, permanents: list[GameObject]) -> list[GameObject]:
    """CR 704.5j."""
    legends: dict[object, list[GameObject]] = {}
    for obj in permanents:
        if "legendary" in obj.traits.types and obj.controller == YOU:
            legends.setdefault(obj.traits.names, []).append(obj)
    surplus = []
    for group in legends.values():
        if len(group) > 1 and not all(_was_there(game.start, obj) for obj in group):
            if any(
                "legend rule" in f.oracle_text
                for o in permanents
                if o.entry.card
                for f in o.entry.card.faces
            ):
                game.gaps.append(Gap(group[0].name, "whether the legend rule applies"))
            kept = game.choose(group[::-1])
            game.decide(kept.name, "legend rule: keep", [kept])
            surplus += [obj for obj in group if obj is not kept]
    return surplus


def _was_there(start: Board, obj: GameObject) -> bool:
    was = start.by_id(obj.id)
    return was is not None and was.zone is Zone.BATTLEFIELD


def _stack_triggers(game: Game) -> None:
    """CR 603.3b: the active player's go on the stack first."""
    pending, game.pending = game.pending, []
    seats = len(game.state.players)
    for turn in range(seats):
        player = (game.state.active + turn) % seats
        theirs = [each for each in pending if each.owner.controller == player]
        for each in reversed(_in_order(game, theirs) if player == YOU else theirs):
            _stack(game, each)


def _is_indifferent(pending: Pending) -> bool:
    """Its place among other triggers cannot change what you may play."""
    program = pending.trigger.program
    return not program.modes and all(
        (isinstance(each, effects.NotModelled) and not each.reach)
        or (isinstance(each, effects.Life) and each.change == "gain")
        or (isinstance(each, effects.Lasting) and " gets +" in each.text)
        for each in program.do
    )


def _in_order(game: Game, pending: list[Pending]) -> list[Pending]:
    """In the order in which they will resolve."""
    order = [each for each in pending if _is_indifferent(each)]
    left = [each for each in pending if not _is_indifferent(each)]
    kinds = {(each.owner.name, each.trigger) for each in left}
    if len(kinds) > 1 and len(left) > MOST_ORDERED:
        game.gaps.append(Gap("", "other orders for these triggers", optional=True))
        return order + left
    while left:
        firsts = {(each.owner.name, each.trigger): each for each in reversed(left)}
        chosen = game.choose([each for each in left if each in firsts.values()])
        if len(firsts) > 1:
            game.decide(chosen.owner.name, "resolves first", answer=chosen.trigger.text.rstrip("."))
        order.append(chosen)
        left.remove(chosen)
    return order


def _stack(game: Game, pending: Pending) -> None:
    owner, trigger = pending.owner, pending.trigger
    try:
        aiming = choose_aiming(game, trigger.program.targeting, owner, pending.x)
    except Undecided as undecided:
        game.gaps.append(Gap(owner.name, trigger.text, hidden=undecided.code == "hidden"))
        return
    if aiming is None:  # CR 603.3d
        return
    targets = tuple([id_of(game.board, each) for each in aiming[1]])
    item = ability_entry(game, owner, trigger.text, pending.source)
    item = replace(item, targets=targets, modes=aiming[0], x=pending.x, cause=pending.cause)
    game.state = replace(game.state, stack=(*game.state.stack, item))
    announce_targets(game, aiming[1], owner.controller)


def ability_entry(game: Game, owner: GameObject, text: str, source: Id | None) -> StackEntry:
    """It carries what its source was, in case that leaves (CR 113.7a)."""
    card = owner.entry.card
    entry = replace(
        owner.entry,
        id=game.new_id("ability"),
        token=card is not None and card.layout in ("token", "double_faced_token", "emblem"),
        attached_to=None,
        imprinted=None,
        commander=False,
    )
    return StackEntry(entry, owner.controller, ability=True, text=text, source=source)
