"""Moving objects anywhere but onto the battlefield (CR 400), and changing life totals."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from castable.board.board import Board
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.referee import state as referee
from castable.referee.debts import sacrifice_tallies
from castable.referee.priority import forgetting
from castable.resolving.game import Event, Game
from castable.resolving.triggers import happen
from castable_models.position.state import YOU, Entry, GameState, Id, Player
from castable_models.vocabulary.continuous import ExileInstead
from castable_models.vocabulary.effects import Place
from castable_models.vocabulary.terms import Zone

_ZONES = {"hand": Zone.HAND, "graveyard": Zone.GRAVEYARD, "exile": Zone.EXILE}


def scene_of(state: GameState) -> referee.PaymentState:
    """For the referee's rules on moving. It has no use for the mana pool."""
    return referee.PaymentState(state, (), [])


def lift(game: Game, obj: GameObject) -> None:
    """Take it out of its zone. Nothing refers to it afterwards (CR 400.7)."""
    game.state = scene_of(game.state).without(obj).state
    _unshuffle(game, [obj])
    forget(game, {obj.id})


def _unshuffle(game: Game, objects: Sequence[GameObject]) -> None:
    for obj in objects:
        if obj.zone is Zone.LIBRARY and (rest := game.player(obj.controller).shuffled):
            game.change(obj.controller, shuffled=tuple(e for e in rest if e.id != obj.id))


def forget(game: Game, gone: set[Id]) -> None:
    state = forgetting(scene_of(game.state), gone).state
    if any(item.source in gone or item.cause in gone for item in state.stack):
        stack = [
            replace(
                item,
                source=None if item.source in gone else item.source,
                cause=None if item.cause in gone else item.cause,
            )
            for item in state.stack
        ]
        state = replace(state, stack=tuple(stack))
    game.state = state
    for pending in game.pending:
        pending.source = None if pending.source in gone else pending.source
        pending.cause = None if pending.cause in gone else pending.cause


def send(game: Game, objects: Sequence[GameObject], to: Place, how: str | None = None) -> None:
    """Move them all at once. `how` is the event's own name: discard, sacrifice, mill, draw."""
    if not objects:
        return
    on_the_spot = any(
        o.zone is Zone.BATTLEFIELD or ExileInstead in o.traits.by_kind for o in objects
    )
    before = game.board if on_the_spot else game.rules
    game.unseen |= any(
        o.zone is Zone.LIBRARY and o.entry.card is None and o.controller == YOU for o in objects
    )
    history: list[referee.Event] = []
    for obj in reversed(objects) if to == "top" else objects:
        if how == "discard":
            game.count("cards_discarded", obj.controller)
        if obj.zone is Zone.STACK:  # The stack's entries are remade as things leave.
            stack = tuple(item for item in game.state.stack if item.entry.id != obj.id)
            game.state = replace(game.state, stack=stack)
            if obj.on_stack and (obj.on_stack.copy or obj.on_stack.ability):  # CR 704.5e
                continue
        scene = scene_of(game.state).moving(
            obj, _ZONES.get(to, Zone.LIBRARY), before, how == "discard"
        )
        game.state = scene.state
        history += scene.history
        if to not in _ZONES and not obj.entry.token:
            _place_in_library(game, obj.entry, to, len(objects))
        for key in sacrifice_tallies(obj) if how == "sacrifice" else ():
            game.count(key, obj.controller)
    _unshuffle(game, objects)
    own = [Event(how, obj, obj.controller) for obj in objects] if how else []
    moved(game, history, before, own)


def moved(game: Game, history: Sequence[referee.Event], before: Board, own: list[Event]) -> None:
    """Count and announce what the referee's rules on moving have done."""
    events = own
    for happening, obj in history:
        player = obj.controller if obj else YOU
        if happening == "leave" and obj:
            if obj.zone in (Zone.BATTLEFIELD, Zone.GRAVEYARD):
                name = "leaves" if obj.zone is Zone.BATTLEFIELD else "leaves graveyard"
                events.append(Event(name, obj, player))
            continue
        events.append(Event(happening, obj, player))
        if happening == "graveyard" and obj and obj.zone is Zone.BATTLEFIELD:
            events.append(Event("dies", obj, player))
    gone = {obj.id for happening, obj in history if happening == "leave" and obj}
    dead = {event.obj.id for event in events if event.name == "dies" and event.obj}
    events = [replace(e, dies=True) if e.obj and e.obj.id in dead else e for e in events]
    if gone:
        forget(game, gone)
    earlier = len(game.pending)
    happen(game, events, before)
    tokens = {obj.id for _, obj in history if obj and obj.id in gone and obj.entry.token}
    for pending in game.pending[earlier:]:
        pending.source = None if pending.source in tokens else pending.source
        pending.cause = None if pending.cause in tokens else pending.cause


def _place_in_library(game: Game, old: Entry, to: Place, together: int) -> None:
    """The library's size already counts it."""
    entry = Entry(
        old.id, old.card, old.owner, old.timestamp, commander=old.commander, casts=old.casts
    )
    player = game.player(old.owner)
    last_known = player.library_size == len(player.library) + 1
    if to == "top":
        game.change(old.owner, library=(entry, *player.library))
    elif last_known and (to == "bottom" or together == 1):
        game.change(old.owner, library=(*player.library, entry))
    elif entry.card:
        game.change(old.owner, shuffled=(*player.shuffled, entry))


def shuffle(game: Game, number: int) -> None:
    """What is in the library stays known, but not where (CR 701.24a)."""
    player = game.player(number)
    known = [entry for entry in (*player.library, *player.shuffled) if entry.card]
    if player.library_size == len(known) and len({entry.card for entry in known}) <= 1:
        game.change(number, library=tuple(known), shuffled=())
    else:
        game.change(number, library=(), shuffled=tuple(known))
    forget(game, {entry.id for entry in player.library})


def top_of(game: Game, number: int, count: int) -> list[GameObject]:
    """So many cards, or all there are. Those that nobody knows become unknown cards."""
    player = game.player(number)
    size = player.library_size
    count = count if size is None else min(count, size)
    if count > len(player.library):
        _turn_up(game, number, player, count - len(player.library))
    entries = game.player(number).library[:count]
    return [GameObject(entry, Zone.LIBRARY, number, at_rest(entry.card)) for entry in entries]


def _turn_up(game: Game, number: int, player: Player, more: int) -> None:
    rest = player.shuffled
    complete = player.library_size == len(player.library) + len(rest)
    if complete and len({entry.card for entry in rest}) == 1:
        game.change(number, library=player.library + rest, shuffled=())
        return
    unknown = tuple(Entry(game.new_id("unknown"), None, number) for _ in range(more))
    game.change(number, library=player.library + unknown, shuffled=_surely_left(rest, more))


def _surely_left(shuffled: Iterable[Entry], taken: int) -> tuple[Entry, ...]:
    """Any of them may have been among those taken."""
    copies: Counter[object] = Counter()
    left = []
    for entry in shuffled:
        copies[entry.card] += 1
        if copies[entry.card] > taken:
            left.append(entry)
    return tuple(left)


def change_life(game: Game, number: int, amount: int) -> None:
    """CR 119.3."""
    if amount:
        game.change(number, life=game.player(number).life + amount)
        game.count("life_gained" if amount > 0 else "life_lost", number, abs(amount))
        happen(game, [Event("gain_life" if amount > 0 else "lose_life", None, number)])
