"""Permanents entering the battlefield (CR 603.6a, 614.12)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import matches
from castable.board.objects import GameObject
from castable.board.printed import FACE_DOWN, at_rest, of_face
from castable.game.edits import added, as_new
from castable.game.events import Event
from castable.game.replacements import counters_put
from castable.game.scripts import granted, scripts, scripts_now
from castable.game.snapshot import MOST_CHAPTERS
from castable.game.watchers import may_watch, watching
from castable.resolving.defaults import types_in_order
from castable.resolving.designations import begin_day, is_night
from castable.resolving.game import Game, Gap
from castable.resolving.replacing import is_let_in
from castable.resolving.run import Run, handles
from castable.resolving.triggers import adopt, happen
from castable.resolving.zones import send
from castable.structs import FrozenStruct, replace
from castable_models.oracle.resolution import script_of_text
from castable_models.position.entries import printed_counters
from castable_models.position.state import Entry, GameState, Id, Tally
from castable_models.vocabulary import effects
from castable_models.vocabulary.continuous import ChangesCounters
from castable_models.vocabulary.effects import EnterAsCopy, Replacement, cast_from, reaching_chapter
from castable_models.vocabulary.terms import THIS, Zone
from castable_models.vocabulary.type_words import CREATURE_TYPES

_HOW_MANY = "how many counters it enters with"
_KEEPING_OUT = ("no entering", "exile uncast")
_COLORS = ("white", "blue", "black", "red", "green")
_BASIC_TYPES = ("Plains", "Island", "Swamp", "Mountain", "Forest")


class Arrival(FrozenStruct):
    obj: GameObject
    """Where it is now. A token that is being created is OUTSIDE."""
    controller: int
    face: int = 0
    tapped: bool = False
    counters: Tally = ()
    attached_to: Id | None = None
    x: int = 0
    type_line: str | None = None


def enter(game: Game, arrivals: Sequence[Arrival]) -> list[GameObject]:
    """They enter together, so that none sees another as it does (CR 614.12).

    Returns those that another permanent keeps out.
    """
    kept_out: list[GameObject] = []
    if may_watch(game.state, game.start, _KEEPING_OUT):
        kept_out = [each.obj for each in arrivals if not _is_let_in(game, each)]
        arrivals = [each for each in arrivals if each.obj not in kept_out]
    arrivals = [_by_day_or_night(game, each) for each in arrivals]
    looks_back = any(each.obj.zone is Zone.GRAVEYARD for each in arrivals)  # CR 603.10a
    before = game.board if looks_back else None
    clock = max([e.timestamp for p in game.state.players for e in p.battlefield], default=0)
    earlier = game.state
    settled = [_replaced(game, each, clock + 1) for each in arrivals]
    replaced = game.state
    events: list[Event] = []
    for arrival, entry in settled:
        if entry is None:
            send(game, [arrival.obj], "graveyard")
        else:
            after = game.now.entering(
                arrival.obj, entry, arrival.controller, _types(arrival, entry)
            )
            events += adopt(game, after)
    if replaced is not earlier:
        _keep_effects(game, earlier, replaced)
    for arrival, entry in settled:
        if entry and (now := game.board.by_id(entry.id)):
            events.append(
                Event("enter", now, arrival.controller, arrival.x, kind=_origin(arrival.obj))
            )
            if (
                arrival.obj.zone in (Zone.GRAVEYARD, Zone.LIBRARY)
                and "land" not in now.traits.types
            ):
                events.append(Event("enter from a pile", now, arrival.controller))
            elif arrival.obj.zone is Zone.OUTSIDE:
                events.append(Event("create", now, arrival.controller))
            if entry.unlocked:  # CR 709.5h
                events.append(Event("unlock", now, arrival.controller))
            for kind, count in entry.counters:  # CR 122.6
                events.append(Event("counters", now, arrival.controller, count, kind=kind))
                for number in range(2, min(count, MOST_CHAPTERS) + 1) if kind == "lore" else ():
                    events.append(Event(reaching_chapter(number), now, arrival.controller))
    happen(game, events, before)
    return kept_out


def _keep_effects(game: Game, earlier: GameState, replaced: GameState) -> None:
    """An effect that began as a permanent entered goes on to apply to it (CR 614.12)."""
    for seat, player in enumerate(replaced.players):
        old, held = earlier.players[seat].effects, game.player(seat).effects
        if lost := [each for each in player.effects if each not in old and each not in held]:
            game.change(seat, effects=(*held, *lost))


def _is_let_in(game: Game, arrival: Arrival) -> bool:
    try:
        if is_let_in(game, arrival.obj, arrival.controller, arrival.face):
            return True
    except Undecided as undecided:
        hidden = undecided.code == "hidden"
        game.gaps.append(Gap(arrival.obj.name, "whether it may enter", hidden=hidden))
        return True
    if arrival.obj.zone is Zone.STACK:  # CR 608.3e
        send(game, [arrival.obj], "graveyard")
    return False


def _origin(obj: GameObject) -> str:
    """How it comes to the battlefield. It is empty for a spell whose `cast_from` is not stated."""
    if obj.on_stack is None or obj.on_stack.copy:
        return obj.zone
    return cast_from(obj.entry.cast_from) if obj.entry.cast_from else ""


def _by_day_or_night(game: Game, arrival: Arrival) -> Arrival:
    """A card with daybound enters transformed at night (CR 702.145b)."""
    card = arrival.obj.entry.card
    if card is None or card.layout != "transform" or arrival.obj.entry.face_down:
        return arrival
    if "daybound" not in of_face(card, 0).keywords:
        return arrival
    begin_day(game)
    return replace(arrival, face=int(is_night(game)))


def _types(arrival: Arrival, entry: Entry) -> frozenset[str]:
    """The types that it enters with, before continuous effects."""
    if arrival.attached_to is not None and "bestow" in entry.cast_with:
        return frozenset({"enchantment"})  # CR 702.103b
    if arrival.type_line:
        return frozenset(arrival.type_line.lower().split())
    if entry.face_down:
        return frozenset({"creature"})  # CR 708.2a
    return of_face(entry.card, arrival.face).types if entry.card else frozenset()


def _new_entry(arrival: Arrival, timestamp: int) -> Entry:
    old, counters = arrival.obj.entry, arrival.counters
    was_cast = arrival.obj.zone is Zone.STACK
    if old.card and (not old.face_down or (arrival.obj.zone is Zone.EXILE and not old.cast_with)):
        for kind, count in printed_counters(old.card, arrival.face).items():
            counters = added(counters, kind, count)
    if not was_cast:
        is_hidden = old.face_down and not {"manifest", "cloak"}.isdisjoint(old.cast_with)
        new = replace(as_new(old), token=old.token)
        old = replace(new, face_down=True, cast_with=old.cast_with) if is_hidden else new
    is_room = was_cast and "room" in arrival.obj.traits.types  # CR 709.5d
    return replace(
        old,
        timestamp=timestamp,
        tapped=arrival.tapped,
        summoning_sick=True,
        entered_this_turn=True,
        counters=counters,
        attached_to=arrival.attached_to,
        type_line=arrival.type_line or old.type_line,
        face=0 if is_room else arrival.face,
        unlocked=(arrival.face,) if is_room else (),
    )


def _replaced(game: Game, arrival: Arrival, timestamp: int) -> tuple[Arrival, Entry | None]:
    """The arrival, and what it enters as, or None if it does not."""
    entry = _new_entry(arrival, timestamp)
    found = list(_replacements(game, arrival, entry))
    for source, replacement in found:
        if _copies(replacement):  # CR 616.1c: it comes first, and decides which others apply.
            run = Run(game, source, arrival.x, replacement.text)
            run.arriving = entry
            run.follow(replacement.do)
            if run.arriving is not None and run.arriving is not entry:
                entry, old = run.arriving, arrival.obj
                shown = replace(old.entry, card=entry.card, face=0)
                copy = GameObject(
                    shown, old.zone, old.controller, at_rest(entry.card), old.on_stack
                )
                as_copy = replace(arrival, obj=copy, face=0, x=0)  # CR 107.3m
                found = list(_replacements(game, as_copy, entry))
                if any(_copies(each) for _, each in found):
                    game.gaps.append(Gap(source.name, "what it copies next", optional=True))
                return replace(arrival, face=0, x=0), _changed(game, as_copy, entry, found)
    return arrival, _changed(game, arrival, entry, found)


def _copies(replacement: Replacement) -> bool:
    first = replacement.do[0] if replacement.do else None
    return isinstance(first, effects.May) and isinstance(first.do[0], EnterAsCopy)


def _changed(
    game: Game, arrival: Arrival, new: Entry, found: list[tuple[GameObject, Replacement]]
) -> Entry | None:
    """The entry after those of the replacement effects that copy nothing."""
    entry: Entry | None = new
    assert entry is not None
    if entry.face_down:
        pass
    elif entry.card is None:
        game.gaps.append(Gap("unknown", "an unknown card enters", hidden=True))
    elif "aura" in of_face(entry.card, entry.face).types and entry.attached_to is None:
        game.gaps.append(Gap(entry.card.name, "what it enchants"))  # CR 303.4f
    untapped = False
    for source, replacement in found:
        if _copies(replacement):
            continue
        run = Run(game, source, arrival.x, replacement.text)
        run.arriving = entry
        run.follow(replacement.do)
        entry, untapped = run.arriving, untapped or run.stays_untapped
        if entry is None:
            return None
    if entry.counters and game.now.rules.statics(ChangesCounters):
        entry = _with_counters_changed(game, arrival, entry)
    return replace(entry, tapped=False) if untapped else entry  # CR 616.1: you apply it last.


def counters_gained(board: Board, arrival: Arrival) -> Tally:
    """How many more counters it enters with for those of its arrival, once effects change them.

    Raises Undecided if that cannot be told.
    """
    game = Game(board)
    more, plain = [_replaced(game, each, 0)[1] for each in (arrival, replace(arrival, counters=()))]
    is_unread = any([change.filter is None for _, change in board.statics(ChangesCounters)])
    if more is None or plain is None or is_unread or _HOW_MANY in [gap.text for gap in game.gaps]:
        raise Undecided("unread")
    counters = more.counters
    for kind, count in plain.counters:
        counters = added(counters, kind, -count)
    return counters


def _with_counters_changed(game: Game, arrival: Arrival, entry: Entry) -> Entry:
    """The counters that it enters with are put on it too (CR 122.6)."""
    board = game.board
    traits = board.moved(arrival.obj, Zone.BATTLEFIELD, entry.face).traits
    obj = GameObject(entry, Zone.BATTLEFIELD, arrival.controller, traits)
    try:
        counts = [
            (kind, counters_put(board, obj, kind, n, arrival.controller))
            for kind, n in entry.counters
        ]
    except Undecided:
        game.gaps.append(Gap(obj.name, _HOW_MANY))
        return entry
    return replace(entry, counters=tuple([each for each in counts if each[1]]))


def _replacements(
    game: Game, arrival: Arrival, entry: Entry
) -> Iterator[tuple[GameObject, Replacement]]:
    has_own = any([script.replacements for script in scripts(entry)])
    if not (has_own or entry.cast_with or game.watchers("would enter")):
        return
    board = game.board
    traits = FACE_DOWN
    if not entry.face_down:
        traits = board.moved(arrival.obj, Zone.BATTLEFIELD, entry.face).traits
    obj = GameObject(entry, Zone.BATTLEFIELD, arrival.controller, traits)
    try:
        own = scripts_now(board, obj, is_new=True) if has_own else []
        for script in own + [script_of_text(keyword) for keyword in granted(obj)]:
            for replacement in script.replacements:
                if (replacement.of, replacement.filter) == ("enter", THIS):
                    yield obj, replacement
        yield from replacing(board, "enter", obj)
    except Undecided:
        game.gaps.append(Gap(obj.name, "how it enters"))


def replacing(board: Board, of: str, obj: GameObject) -> Iterator[tuple[GameObject, Replacement]]:
    """Other permanents' replacement effects that apply to this object."""
    for source, script in watching(board, f"would {of}"):
        for each in script.replacements:
            is_for_others = each.of == of and each.filter != THIS
            if is_for_others and matches(each.filter, obj, Context(board, source)):
                yield source, each


@handles(effects.Enters)
def _enters(run: Run, enters: effects.Enters) -> None:
    entry = run.arriving
    assert entry is not None
    match enters.how:
        case "tapped":
            run.arriving = replace(entry, tapped=True)
        case "untapped":
            run.stays_untapped = True
        case "prepared":
            run.arriving = replace(entry, prepared=True)
        case "gaining":
            run.arriving = replace(entry, gains=(*entry.gains, enters.kind))
        case "bringing day":
            begin_day(run.game)
        case "not at all":
            run.arriving = None
        case "with counters":
            counters = added(entry.counters, enters.kind, run.number(enters.count))
            run.arriving = replace(entry, counters=counters)
        case "choosing" if enters.kind == "none":
            run.arriving = replace(entry, chosen=("none",))
        case "with fewer counters":
            counters = added(entry.counters, enters.kind, -run.number(enters.count))
            run.arriving = replace(entry, counters=counters)
        case "choosing":
            word = run.game.choose(_words(run, enters.kind), run.controller)
            run.decide(
                "choose" if " or " in enters.kind else f"choose a {enters.kind}", answer=str(word)
            )
            run.arriving = replace(entry, chosen=(*entry.chosen, word))


def _names(run: Run, lands: bool) -> list[str]:
    """The opponents' known cards, then "none" for a card that is not in the game, then yours.

    A name that you have too comes with yours.
    """
    theirs: list[str] = []
    yours: list[str] = []
    for entry in run.game.entries():
        for face in entry.card.faces if entry.card and not entry.token else ():
            if lands or "Land" not in face.type_line:
                (yours if entry.owner == run.controller else theirs).append(face.name)
    first = [name for name in theirs if name not in yours]
    return list(dict.fromkeys([*first, "none", *yours]))


def _words(run: Run, kind: str) -> Sequence[str | int]:
    """Of creature types, only those of your cards and then of other permanents are offered."""
    if kind.startswith("color"):
        taken = run.arriving.chosen if run.arriving else ()
        return [color for color in _COLORS if not kind.endswith(color) and color not in taken]
    if " or " in kind:
        return kind.title().split(" Or ")
    if kind in ("player", "opponent"):
        players = run.game.state.players
        others = [each.id for seat, each in enumerate(players) if seat != run.controller]
        return others if kind == "opponent" else [*others, players[run.controller].id]
    if kind.endswith("card name"):
        return _names(run, lands=kind == "card name")
    if kind == "basic land type":
        return _BASIC_TYPES
    yours = [at_rest(e.card) for e in run.game.entries() if e.owner == run.controller]
    types = Counter(
        [word for traits in yours for word in sorted(traits.types) if word in CREATURE_TYPES]
    )
    words = [word for word, _ in types.most_common()]
    for obj in run.game.board.objects(Zone.BATTLEFIELD):
        words += sorted([word for word in obj.traits.types if word in CREATURE_TYPES])
    words = [word.title() for word in dict.fromkeys(words)] or ["Human"]
    return types_in_order(run.game.board, run.source, words)
