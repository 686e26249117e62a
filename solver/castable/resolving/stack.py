"""Resolving the top of the stack (CR 608)."""

from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import holds, matches
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.game.events import LOOKING_BACK
from castable.game.scripts import scripts
from castable.resolving.aiming import bound
from castable.resolving.designations import ascend
from castable.resolving.entering import Arrival, enter
from castable.resolving.game import Game, Gap
from castable.resolving.priority import settle
from castable.resolving.run import Run
from castable.resolving.zones import send, shuffle
from castable.structs import replace
from castable_models.cards.card import Card, Face
from castable_models.oracle.resolution import ability_program, facts_of, spell_program
from castable_models.oracle.resolution.facts import same_ability
from castable_models.oracle.resolution.programs import overloaded_program
from castable_models.oracle.resolution.triggers.delayed import (
    REBOUND,
    delayed_trigger,
    is_about_several,
)
from castable_models.position.state import YOU, Effect, Entry, StackEntry
from castable_models.vocabulary.abilities import Action
from castable_models.vocabulary.casting import Activated, LeavesTo
from castable_models.vocabulary.effects import (
    A_PLAYER,
    UNCOUNTERABLE,
    NotModelled,
    Place,
    Program,
    Trigger,
    beginning_of,
)
from castable_models.vocabulary.terms import (
    ANYTHING,
    THIS,
    YOURS,
    ControlledBy,
    StatOf,
    Who,
    X,
    Zone,
    walk,
)

_REWRITES = frozenset({"cleave", "awaken", "mutate", "fuse", "splice"})
"""Ways to cast a spell that change what it does."""
_PLACES: dict[str | None, Place] = {"exile": "exile", "hand": "hand", "library": "shuffled"}
GONE = Card("a creature that has left", (Face("a creature that has left", "", "Creature"),))


def resolve_top(game: Game) -> None:
    """Afterwards you have priority again."""
    top = game.board.stack[-1]
    item = top.on_stack
    assert item is not None
    game.state = replace(game.state, stack=game.state.stack[:-1])
    if item.ability:
        _resolve_ability(game, top, item)
    elif item.entry.card is None:
        game.gaps.append(Gap("unknown", "an unknown spell", hidden=True))
    elif top.traits.types.isdisjoint({"instant", "sorcery"}):
        _resolve_permanent(game, top, item)
    else:
        _resolve_spell(game, top, item)
    settle(game)


def program_of(top: GameObject) -> tuple[Program, Trigger | None]:
    """What an entry of the stack does, and the triggered ability that it is, if it is one."""
    item, card = top.on_stack, top.entry.card
    assert item is not None
    face = card.faces[item.entry.face] if card else Face("")
    if not item.ability:
        if rewrites := _REWRITES.intersection(item.entry.cast_with):
            return Program((NotModelled(f"what it does with {min(rewrites)}"),)), None
        if "overload" in item.entry.cast_with:
            return overloaded_program(face), None
        is_permanent = top.traits.types.isdisjoint({"instant", "sorcery"})
        return Program() if is_permanent else spell_program(face), None
    triggers = [t for script in scripts(item.entry) for t in script.triggers if not t.unread]
    triggers = [t for t in triggers if t.happenings]
    texts = [ability.text for ability in top.traits.of(Activated)]
    if item.text is None and len(triggers) + len(texts) != 1:
        return Program((NotModelled("an ability whose `text` the position does not give"),)), None
    if item.cause is not None:  # Of one ability's events, it is not the one of its own source.
        triggers.sort(key=lambda each: each.filter == THIS)
    for trigger in triggers:
        if item.text is None or same_ability(trigger.text, item.text):
            return trigger.program, trigger
    if item.text and (delayed := delayed_trigger(item.text)):
        return delayed.program, delayed
    return ability_program(item.text or texts[0], face), None


def _resolve_ability(game: Game, top: GameObject, item: StackEntry) -> None:
    program, trigger = program_of(top)
    run = Run(game, _source(game.board, top, item), item.x, item.text or top.name)
    is_own = trigger is None or trigger.filter == THIS
    if trigger and trigger.cause == "its target":
        run.speak_of(_set_up_for(game, item))
    elif trigger and trigger.cause == "dealer":
        dealer = None if item.cause is None else game.board.by_id(item.cause)
        run.speak_of([dealer] if dealer else [])
        run.of_unknown_controller = dealer if "damage" in trigger.happenings else None
    elif is_own and item.cause is not None and (linked := game.board.by_id(item.cause)):
        link = "imprinted" if linked.zone is Zone.EXILE else "attached_to"
        run.source = replace(run.source, entry=replace(run.source.entry, **{link: item.cause}))
    if trigger and trigger.cause == "object" and trigger.filter not in (THIS, ANYTHING, A_PLAYER):
        cause = None if item.cause is None else game.board.by_id(item.cause)
        may_be_itself = THIS in getattr(trigger.filter, "parts", ()) or _fits_itself(run, trigger)
        now = run.current(run.source)
        if trigger.happenings <= LOOKING_BACK and now and now.zone is Zone.BATTLEFIELD:
            may_be_itself = False
        whose = _controller_in(trigger, item.controller, len(game.state.players))
        seat = item.controller if whose is None else whose
        stand_in = GameObject(Entry(top.id, GONE), Zone.BATTLEFIELD, seat, at_rest(GONE))
        run.speak_of([cause or (run.source if may_be_itself else stand_in)])
        run.many = None
        run.memory.pile = list(run.that) if trigger.batched else None
        run.of_unknown_controller = stand_in if whose is None else None
    if trigger:
        run.players = _player_of_event(run, trigger, item)
    try:
        if trigger and not item.x and _lacks_its_x(run, trigger):
            run.gap("a triggered ability whose `x`, from its event, the position does not give")
        elif (
            trigger is None or trigger.condition is None or holds(trigger.condition, run.context())
        ):  # CR 603.4
            _follow(run, program, item)
    except Undecided as undecided:
        run.gap(run.text, hidden=undecided.code == "hidden")


def _set_up_for(game: Game, item: StackEntry) -> list[GameObject]:
    """What a delayed trigger is about. The entries for the rest of "them" resolve with it."""
    items = [item]
    if is_about_several(item.text or ""):
        same = item.text, item.entry.card, item.controller
        items += [e for e in game.state.stack if (e.text, e.entry.card, e.controller) == same]
        game.state = replace(
            game.state, stack=tuple([e for e in game.state.stack if e not in items])
        )
    return [obj for e in items if e.cause is not None and (obj := game.board.by_id(e.cause))]


def _lacks_its_x(run: Run, trigger: Trigger) -> bool:
    """For an entry with no `x`: whether the number that it needs would hardly be 0."""
    if trigger.counts is None or X() not in walk(trigger.program):
        return False
    if isinstance(trigger.counts, str):
        return trigger.counts == "amount"
    return isinstance(trigger.counts, StatOf) and run.number(trigger.counts) > 0


def _controller_in(trigger: Trigger, controller: int, seats: int) -> int | None:
    """Who controlled the object of its event, if its words tell."""
    parts = getattr(trigger.filter, "parts", (trigger.filter,))
    if trigger.who is Who.YOU or YOURS in parts:
        return controller
    theirs = trigger.who is Who.OPPONENT or ControlledBy(Who.OPPONENT) in parts
    return 1 - controller if theirs and seats == 2 else None


def _player_of_event(run: Run, trigger: Trigger, item: StackEntry) -> list[int]:
    """Who "that player" is, if the event tells."""
    game = run.game
    if trigger.cause == "its target" or (trigger.cause == "player" and item.cause is not None):
        return [seat for seat, player in enumerate(game.state.players) if player.id == item.cause]
    if beginning_of(game.state.step) in trigger.happenings:
        return [game.state.active]
    if trigger.who is Who.OPPONENT and len(game.state.players) == 2:
        return [1 - item.controller]
    if trigger.happenings.isdisjoint(("cast", "draw", "discard", "activate")):
        return []
    if item.cause is not None and (cause := game.board.by_id(item.cause)):
        return [cause.controller]
    return [] if trigger.happenings.isdisjoint(("cast", "activate")) else [YOU]


def _fits_itself(run: Run, trigger: Trigger) -> bool:
    try:
        return matches(trigger.filter, run.source, run.context())
    except Undecided:
        return False


def _source(board: Board, top: GameObject, item: StackEntry) -> GameObject:
    """The source if it is still there, and otherwise as it last was (CR 113.7a)."""
    found = None if item.source is None else board.by_id(item.source)
    if item.source is None and item.text is None:
        same = board.zone(item.controller, Zone.BATTLEFIELD)
        found = next((obj for obj in same if obj.entry.card == item.entry.card), None)
    if found is None:
        return GameObject(item.entry, Zone.BATTLEFIELD, item.controller, top.traits)
    if found.zone in (Zone.BATTLEFIELD, Zone.STACK) and found.controller == item.controller:
        return found
    return GameObject(replace(item.entry, id=found.id), found.zone, item.controller, top.traits)


def _follow(run: Run, program: Program, item: StackEntry) -> bool:
    """False if it does not resolve, for want of a legal target (CR 608.2b)."""
    targeting = program.targeting
    parts = [(program.do, targeting.targets)]
    if targeting.modes:
        modes = targeting.modes.modes
        if not all(1 <= number <= len(modes) for number in item.modes) or not (
            item.modes or _is_stated(item)
        ):
            run.gap("a modal spell or ability whose `modes` the position does not give")
            return True
        parts += [(program.modes[n - 1], modes[n - 1].targets) for n in item.modes]
    if program.paid and not (item.x or _is_stated(item)):
        run.gap("a spell or ability whose `x`, for what its cost took, the position does not give")
        return True
    ids = list(item.targets)
    action: Action = "activate" if item.ability else "cast"
    attempt = Attempt(action, run.source, run.source.zone, x=item.x, player=item.controller)
    context = Context(run.game.start, run.source, attempt)
    aims = [bound(targets, ids, context) for _, targets in parts]
    run.may_have_lost_targets = bool(ids)
    wanted = [target for _, targets in parts for target in targets]
    needed = bool([t for t in wanted if t.least != 0 and t.condition is None])
    if needed and not item.targets and not _is_stated(item):
        run.gap("a spell or ability whose `targets` the position does not give")
        return True
    if (needed or (item.targets and wanted)) and not any(map(any, aims)):
        return False
    for (do, _), targets in zip(parts, aims, strict=True):
        run.targets, run.memory.deeds, run.memory.damage = targets, [], 0
        run.follow(do)
    return True


def _is_stated(item: StackEntry) -> bool:
    """The entry says how it came about, so that targets it lacks have left."""
    return bool(item.text or item.entry.cast_from or item.copy)


def _resolve_spell(game: Game, top: GameObject, item: StackEntry) -> None:
    """CR 608.2n."""
    run = Run(game, top, item.x, facts_of(item.entry.card, item.entry.face).quotation)
    run.is_resolving = True
    if "ascend" in top.traits.keywords:
        ascend(game, item.controller)
    try:
        resolved = _follow(run, program_of(top)[0], item)
    except Undecided as undecided:
        run.gap(run.text, hidden=undecided.code == "hidden")
        resolved = True
    always = [own.zone.value for own in top.traits.of(LeavesTo) if own.condition is None]
    for keyword in ("cipher", "haunt") if resolved else ():
        if keyword in top.traits.keywords:
            run.gap(keyword, optional=keyword == "cipher")
    goes_to = item.goes_to or next(iter(always), None)
    if item.goes_to is None and "flashback" in item.entry.cast_with:
        goes_to = "exile"
    if not resolved and not (goes_to == "exile" and item.entry.cast_from == "graveyard"):
        goes_to = None
    if item.copy or not run.is_resolving:
        return
    send(game, [top], _PLACES.get(goes_to, "graveyard"))
    if goes_to == "library":
        shuffle(game, item.entry.owner)
    set_out = "adventure" in top.traits.types and "flashback" not in item.entry.cast_with
    if goes_to == "exile" and set_out and (exiled := game.board.by_id(top.id)):  # CR 716.3d
        game.change_entry(exiled, exiled_by="adventure")
    elif goes_to == "exile" and item.entry.cast_from == "hand" and "rebound" in top.traits.keywords:
        later = Effect(item.entry.card, item.entry.face, REBOUND, top.id)
        game.add_effects(item.controller, later)


def _resolve_permanent(game: Game, top: GameObject, item: StackEntry) -> None:
    """CR 608.3."""
    entry, host = item.entry, None
    if "mutate" in entry.cast_with:
        game.gaps.append(Gap(top.name, "mutating"))
    if not (entry.cast_with or _is_stated(item)) and facts_of(entry.card).asks_what_was_spent:
        game.gaps.append(Gap(top.name, "the mana spent to cast it", hidden=True))
    if "aura" in top.traits.types or "bestow" in entry.cast_with:
        host = item.targets[0] if item.targets else None
        if host is None and "bestow" not in entry.cast_with and _is_stated(item):  # CR 608.3b
            send(game, [top], "graveyard")
            return
    if item.copy:  # CR 608.3f
        top = replace(top, entry=replace(entry, token=True))
    if UNCOUNTERABLE in entry.gains:
        gains = tuple([line for line in entry.gains if line != UNCOUNTERABLE])
        top = replace(top, entry=replace(top.entry, gains=gains))
    sneaks = "sneak" in entry.cast_with  # CR 702.190b
    enter(game, [Arrival(top, item.controller, entry.face, sneaks, item.enters_with, host, item.x)])
    if sneaks and (now := game.board.by_id(top.id)) and "creature" in now.traits.types:
        game.change_entry(now, attacking=True)
