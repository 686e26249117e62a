"""Before you have priority again: state-based actions, then triggered abilities (CR 117.5)."""

from castable.board.context import Undecided
from castable.board.evaluate import holds, matches
from castable.board.objects import GameObject
from castable.budget import spend
from castable.casting.announcing import id_of
from castable.game import state_based
from castable.game.sagas import finished_sagas
from castable.game.scripts import has_fact
from castable.game.watchers import event_rules
from castable.resolving.aiming import announce_targets, choose_aiming
from castable.resolving.attachments import change_control, cut_loose, misattached
from castable.resolving.game import Game, Gap, Pending
from castable.resolving.triggers import carry_out
from castable.resolving.zones import send
from castable.structs import replace
from castable_models.oracle.resolution.facts import is_boost
from castable_models.position.state import YOU, Entry, Id, StackEntry
from castable_models.vocabulary import effects
from castable_models.vocabulary.terms import THIS, Zone, walk

LISTED_IN_EVERY_ORDER = 4
"""Different triggers that a search stacks in every order. With more, it says so."""


def settle(game: Game) -> None:
    if game.pending or _may_need_action(game):
        with game.within_budget("", "state-based actions or triggers that do not come to an end"):
            while (acted := _state_based(game)) or game.pending:
                spend(500)
                if not acted:
                    _stack_triggers(game)
    game.lost |= _has_lost(game, YOU)
    for player in range(1, len(game.state.players)):
        if not _has_lost(game, player):
            return
    game.won = True


def _may_need_action(game: Game) -> bool:
    state = game.now.state
    if _new_commanders(game) or _finished_sagas(game):
        return True
    return state_based.may_need_action(game.start, state)


def _finished_sagas(game: Game) -> list[GameObject]:
    return finished_sagas(game.start, game.now, [each.source for each in game.pending])


def _has_lost(game: Game, player: int) -> bool:
    try:
        return state_based.has_lost(game.now, player, player in game.beaten)
    except Undecided as undecided:
        hidden = undecided.code == "hidden"
        game.gaps.append(Gap(undecided.card or "", "whether a player loses", hidden=hidden))
        return True


def _state_based(game: Game) -> bool:
    """One round of state-based actions, with your choices. False if there were none (CR 704.3)."""
    _offer_command_zone(game)
    if sagas := _finished_sagas(game):
        send(game, sagas, "graveyard", "sacrifice")
        return True
    if not state_based.may_need_action(game.start, game.state):
        return False
    if change_control(game):
        return True
    for obj in misattached(game):  # An Aura is then attached to nothing, and goes.
        game.change_entry(obj, attached_to=None)
    state, board = game.state, game.board
    changed = state_based.changed_permanents(game.start, board)
    doomed = state_based.doomed(game.start, changed) + cut_loose(game)
    touched, game.touched = game.touched, set()
    for obj in changed if touched else ():  # CR 704.5h
        is_mortal = "creature" in obj.traits.types and "indestructible" not in obj.traits.keywords
        doomed += [obj] if obj.id in touched and is_mortal and obj not in doomed else []
    doomed += [
        obj for obj in state_based.superseded(game.start, board, changed) if obj not in doomed
    ]
    for group in state_based.rival_legends(game.start, board, changed):
        doomed += [obj for obj in _surplus_legends(game, group) if obj not in doomed]
    if doomed:
        send(game, doomed, "graveyard")
    else:
        game.now = state_based.with_counters_cancelled(game.start, game.now, changed)
    return game.state is not state


def _new_commanders(game: Game) -> list[Entry]:
    """Yours that have come to a graveyard or to exile."""
    you, was = game.player(YOU), game.start.state.players[YOU]
    found = []
    for zone, before in ((you.graveyard, was.graveyard), (you.exile, was.exile)):
        for entry in zone if zone is not before else ():
            if entry.commander and entry.id not in [old.id for old in before]:
                found.append(entry)
    return found


def _offer_command_zone(game: Game) -> None:
    """CR 903.9a."""
    for entry in _new_commanders(game):
        asked = any(each.choice == "commander" and entry.id in each.ids for each in game.decisions)
        if not asked and (obj := game.board.by_id(entry.id)):
            to = game.choose((Zone.COMMAND, obj.zone))
            game.decide(obj.name, "commander", [obj], to.value)
            if to is Zone.COMMAND:
                carry_out(game, game.now.moving(obj, to, game.board), game.board)


def _surplus_legends(game: Game, group: list[GameObject]) -> list[GameObject]:
    """Those that you choose not to keep (CR 704.5j)."""
    try:
        rules = list(event_rules(game.board, "no legend rule", group[0].controller))
        if not rules and has_fact(game.board, lambda facts: facts.may_waive_legend_rule):
            raise Undecided("unread")
        rules = [(rule, context) for rule, context in rules if holds(rule.when, context)]
        group = [obj for obj in group if not any([matches(r.filter, obj, c) for r, c in rules])]
    except Undecided:
        game.gaps.append(Gap(group[0].name, "whether the legend rule applies"))
    if len(group) < 2:
        return []
    kept = game.choose(sorted(group, key=lambda obj: obj.entry.original is not None)[::-1])
    game.decide(kept.name, "legend rule: keep", [kept])
    return [obj for obj in group if obj is not kept]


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
        or (isinstance(each, effects.Lasting) and is_boost(each))
        for each in program.do
    )


def _in_order(game: Game, pending: list[Pending]) -> list[Pending]:
    """In the order in which they will resolve."""
    order = [each for each in pending if _is_indifferent(each)]
    left = [each for each in pending if not _is_indifferent(each)]
    kinds = {(each.owner.name, each.trigger) for each in left}
    if game.grouping and len(kinds) > 1 and len(left) > LISTED_IN_EVERY_ORDER:
        game.gaps.append(Gap("", "other orders for these triggers", optional=True, limit=True))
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
        aiming = choose_aiming(game, trigger, owner, pending.x)
    except Undecided as undecided:
        game.gaps.append(Gap(owner.name, trigger.text, hidden=undecided.code == "hidden"))
        return
    if aiming is None:  # CR 603.3d
        return
    targets = tuple([id_of(game.board, each) for each in aiming[1]])
    item = ability_entry(game, owner, trigger.text, pending.source)
    cause = pending.cause
    if cause is None and trigger.filter == THIS:
        cause = last_link(game, owner, trigger.program)
    item = replace(item, targets=targets, modes=aiming[0], x=pending.x, cause=cause)
    game.state = replace(game.state, stack=(*game.state.stack, item))
    announce_targets(game, aiming[1], owner.controller)


def last_link(game: Game, source: GameObject, program: effects.Program) -> Id | None:
    """The source's host or exiled card, if the program speaks of that (CR 608.2h, 607.2a)."""
    entry = source.entry
    for id, which, zone in (
        (entry.attached_to, effects.Known("host"), Zone.BATTLEFIELD),
        (entry.imprinted, effects.Known("linked"), Zone.EXILE),
    ):
        linked = game.board.by_id(id) if id is not None and which in walk(program) else None
        if linked and linked.zone is zone:
            return id
    return None


def ability_entry(game: Game, owner: GameObject, text: str, source: Id | None) -> StackEntry:
    """It carries what its source was, in case that leaves (CR 113.7a)."""
    card = owner.entry.original or owner.entry.card
    entry = replace(
        owner.entry,
        id=game.new_id("ability"),
        token=card is not None and card.layout in ("token", "double_faced_token", "emblem", "copy"),
        attached_to=None,
        imprinted=None,
        commander=False,
    )
    return StackEntry(entry, owner.controller, ability=True, text=text, source=source)
