"""Which abilities an event sets off (CR 603.2)."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import holds, matches, players
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.resolving.game import Event, Game, Gap, Pending
from castable_models.cards.card import Card
from castable_models.oracle.resolution import script_of, script_of_text
from castable_models.oracle.resolution.reach import reach_of
from castable_models.position.state import YOU, Entry, GameState
from castable_models.vocabulary.continuous import Continuous, LoseAbilities, SetTypes
from castable_models.vocabulary.effects import EventRule, NotModelled, Reach, Script, Trigger
from castable_models.vocabulary.terms import ANYTHING, THIS, StatOf, Zone, walk

_BASIC_TYPES = frozenset({"plains", "island", "swamp", "mountain", "forest"})
LOOKING_BACK = frozenset({"dies", "leaves", "sacrifice", "leaves graveyard"})
"""CR 603.10a."""


def scripts(entry: Entry) -> list[Script]:
    """Those of the face that is up, or of a Room's open doors, and of the lines it has gained."""
    card = entry.card
    found = []
    if card is not None and not entry.face_down:
        is_room = len(card.faces) > 1 and "Room" in card.faces[0].type_line
        found = [script_of(card, face) for face in (entry.unlocked if is_room else (entry.face,))]
    return found + [script_of_text(line) for line in entry.gains] if entry.gains else found


def keeps_its_text(board: Board, obj: GameObject) -> bool:
    """False where an effect takes its printed abilities away (CR 305.7, 613.1f)."""
    if obj.zone is not Zone.BATTLEFIELD:
        return True
    for source, effect in board.statics(Continuous):
        strips = any(
            (isinstance(change, LoseAbilities) and change.keywords is None)
            or (isinstance(change, SetTypes) and not _BASIC_TYPES.isdisjoint(change.words))
            for change in effect.changes
        )
        if strips and source.id != obj.id and Zone.BATTLEFIELD in effect.affects.zones:
            context = Context(board, source)
            if matches(effect.affects.filter, obj, context) and holds(effect.condition, context):
                return False
    return True


def watchers(state: GameState, names: Iterable[str]) -> Iterator[tuple[Entry, Zone]]:
    """The cards that wait for such events. It needs no board, so most events cost little."""
    for player in state.players:
        for zone, entries in (
            (Zone.BATTLEFIELD, player.battlefield),
            (Zone.GRAVEYARD, player.graveyard),
        ):
            for entry in entries:
                could = entry.gains or (
                    entry.card and not _watched(entry.card, zone).isdisjoint(names)
                )
                if could and any(not each.watches.isdisjoint(names) for each in scripts(entry)):
                    yield entry, zone


@lru_cache(maxsize=8192)
def _watched(card: Card, zone: Zone) -> frozenset[str]:
    faces = [script_of(card, index) for index in range(len(card.faces))]
    if zone is Zone.BATTLEFIELD:
        return frozenset(name for script in faces for name in script.watches)
    return frozenset(n for s in faces for t in s.triggers if t.zone is zone for n in t.happenings)


def happen(game: Game, events: Sequence[Event], before: Board | None = None) -> None:
    """Events that happen together. `before` is the board on which their objects still were."""
    names = {event.name for event in events}
    back = names & LOOKING_BACK if before else set()
    if before and back:
        _watch(game, [e for e in events if e.name in back], before.state, before)
    if names - back:
        _watch(game, [e for e in events if e.name not in back], game.state, None)


def _watch(game: Game, events: list[Event], state: GameState, known: Board | None) -> None:
    names = {event.name for event in events}
    seen = set()
    for entry, zone in watchers(state, names):
        board = known or game.board
        if owner := board.by_id(entry.id):
            for trigger in _triggers(entry, names):
                if trigger.zone is zone:
                    seen.add((entry.id, trigger))
                    _consider(game, board, owner, trigger, events)
    for event in events:  # A card's own "when you cast", "cycle" or "discard" works from anywhere.
        obj = event.obj
        if (
            obj
            and obj.entry.card
            and (obj.entry.gains or event.name in _watched(obj.entry.card, Zone.BATTLEFIELD))
        ):
            for trigger in _triggers(obj.entry, {event.name}):
                own = trigger.filter == THIS or THIS in getattr(trigger.filter, "parts", ())
                if own and (obj.id, trigger) not in seen:
                    _consider(game, known or game.board, obj, trigger, [event])
    for effect in (effect for player in state.players for effect in player.effects):
        for line, watched in _delayed(effect.text, effect.card, effect.face):
            if not watched.isdisjoint(names):
                game.gaps.append(Gap(effect.card.name if effect.card else "An effect", line))


@lru_cache(maxsize=1024)
def _delayed(text: str | None, card: Card | None, face: int) -> list[tuple[str, frozenset[str]]]:
    """The delayed triggers that a resolved effect may hold (CR 603.7), which are not modelled."""
    lines = (text or (card.faces[face].oracle_text if card else "")).splitlines()
    return [
        (line, script_of_text(line[line.lower().index("when") :]).watches)
        for line in lines
        if "when" in line.lower() and (text or "turn" in line) and " for mana" not in line
    ]


def _triggers(entry: Entry, names: set[str]) -> Iterator[Trigger]:
    for script in scripts(entry):
        if script.watches:
            yield from (t for t in script.triggers if not t.happenings.isdisjoint(names))


def _consider(
    game: Game, board: Board, owner: GameObject, trigger: Trigger, events: list[Event]
) -> None:
    for event in events:
        try:
            if not _sets_off(board, owner, trigger, event):
                continue
            times = 1 if trigger.unread or trigger.chapter else _times(board, owner, event)
            if not times:
                continue
        except Undecided as undecided:
            game.gaps.append(Gap(owner.name, trigger.text, hidden=undecided.code == "hidden"))
            continue
        if trigger.unread:
            game.gaps.append(gap_of(owner, trigger.unread, trigger.text))
            return
        if trigger.once and not _use_up(game, owner):
            return
        is_own = event.obj is not None and event.obj.id == owner.id
        if event.obj and not is_own and _needs_lost_size(trigger, event.obj, event.name):
            game.gaps.append(
                Gap(owner.name, f"what it makes of the size that {event.obj.name} had")
            )
        cause = event.obj.id if event.obj and not is_own else None
        x = event.x if is_own or "with {x} in" in trigger.text.lower() else 0
        for _ in range(1 if trigger.once else times):
            game.pending.append(Pending(trigger, owner, owner.id, cause, x))
        happen(game, [Event("trigger", owner, owner.controller)])
        if trigger.batched or trigger.once:
            return


def _rules_on(board: Board, of: str, player: int) -> Iterator[tuple[EventRule, Context]]:
    """The static abilities of this kind that are about a player."""
    for entry, zone in watchers(board.state, {of}):
        source = board.by_id(entry.id)
        if source and zone is Zone.BATTLEFIELD and keeps_its_text(board, source):
            context = Context(board, source, None, None, player)
            for rule in (each for script in scripts(entry) for each in script.rules):
                if rule.of == of and player in players(rule.who, context):
                    yield rule, context


def count_rules(game: Game, of: str, player: int, yet: bool = False) -> int:
    """How many apply now or, with `yet`, might come to. Most games need no board for this."""
    found = _rules_on(game.board, of, player) if any(watchers(game.state, {of})) else ()
    return sum(yet or holds(rule.when, context) for rule, context in found)


def _times(board: Board, owner: GameObject, event: Event) -> int:
    """How often an event sets off an ability of `owner` (CR 603.2d). "Don't" wins (CR 101.2)."""
    # One move from the battlefield to a graveyard goes by several names.
    name = "dies" if event.name in ("leaves", "graveyard") and event.dies else event.name

    def count(of: str) -> int:
        return sum(
            name in rule.happenings
            and holds(rule.when, context)
            and event.obj is not None
            and matches(rule.filter, event.obj, context)
            and (
                rule.bearer is None
                or (owner.zone is Zone.BATTLEFIELD and matches(rule.bearer, owner, context))
            )
            for rule, context in _rules_on(board, of, owner.controller)
        )

    if name not in ("enter", "dies"):
        return 1
    return 0 if count("no trigger") else 1 + count("trigger again")


def _needs_lost_size(trigger: Trigger, obj: GameObject, happening: str) -> bool:
    """CR 608.2h asks for it as it last was, and the stack holds only which card it is."""
    if happening not in LOOKING_BACK or obj.zone is not Zone.BATTLEFIELD:
        return False
    printed = at_rest(obj.entry.card)
    return any(
        StatOf(stat, "subject") in walk(trigger.program)
        and getattr(obj.traits, stat) != getattr(printed, stat)
        for stat in ("power", "toughness")
    )


def _sets_off(board: Board, owner: GameObject, trigger: Trigger, event: Event) -> bool:
    if event.name not in trigger.happenings:
        return False
    context = Context(board, owner, None, event.obj, event.player)
    if event.player not in players(trigger.who, context):
        return False
    if trigger.filter == THIS:
        if event.obj is None or event.obj.id != owner.id:
            return False
    elif trigger.filter != ANYTHING and not (
        event.obj and matches(trigger.filter, event.obj, context)
    ):
        return False
    return (
        holds(trigger.when, context)
        and holds(trigger.condition, context)
        and keeps_its_text(board, owner)
    )


def _use_up(game: Game, owner: GameObject) -> bool:
    now = game.board.by_id(owner.id)
    used = (now or owner).entry.used
    if used is True or "trigger" in (used or ()):
        return False
    if now and now.zone is owner.zone:
        game.change_entry(now, used=(*(used or ()), "trigger"))
    return True


def gap_of(source: GameObject, unread: NotModelled, text: str | None = None) -> Gap:
    """What an opponent may do is no option of yours, and their cards are not yours to play."""
    if source.controller != YOU:
        unread = replace(unread, optional=False)
        effect, unless, _ = unread.text.partition(" unless ")
        reach = reach_of(effect) if unless else unread.reach  # You need not pay.
        if reach is Reach.CARDS and "player" not in effect:
            harmless = "opponent" not in unread.text.rpartition(", ")[2]
            unread = replace(unread, reach=Reach.NOTHING) if harmless else unread
    return Gap(source.name, text or unread.text, unread.reach, unread.optional)
