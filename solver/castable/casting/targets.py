"""Which objects and players one instance of "target" may be (CR 115, 702.11, 702.16, 702.18)."""

from collections.abc import Callable, Iterator

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import holds, matcher
from castable.board.evaluate.facts import about_player
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.board.reasons import Reason
from castable.casting.judging import (
    Verdict,
    applies,
    doubt,
    doubt_of,
    excludes_a_kind,
    is_among,
    mentions,
    reads_mana_value,
)
from castable_models.caching import cached
from castable_models.oracle.clues import clues_of
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Plays, Touches, Unread
from castable_models.vocabulary.casting import SpellAbility
from castable_models.vocabulary.clues import Clue
from castable_models.vocabulary.continuous import IgnorePlayerHexproof, Lure, Shield
from castable_models.vocabulary.targets import NO_TARGETS, Target, Targeting
from castable_models.vocabulary.terms import (
    YOURS,
    AllOf,
    ControlledBy,
    Filter,
    HasChosen,
    HasType,
    Is,
    Who,
    Zone,
    all_of,
    walk,
)

Aim = GameObject | int
"""An object, or a player by number."""
Candidate = tuple[Aim, Reason | None]
"""With the doubt, if any, whether it may be chosen."""

SHIELD_RULES = {
    "hexproof": "702.11b", "shroud": "702.18a", "protection": "702.16b", "untargetable": "115.2",
}  # fmt: skip
_BATTLEFIELD = Zone.BATTLEFIELD


def legal_targets(target: Target, context: Context, kind: bool = False) -> Iterator[Candidate]:
    """Lazily, with yours first if it is `kind` and last if it is not."""
    for aim, verdict in fitting(target, context, kind):
        guard = shield_of(aim, target, context)
        if guard is None:
            yield aim, (None if verdict is True else verdict or None)
        elif isinstance(guard, Reason):
            yield aim, guard


def fitting(target: Target, context: Context, kind: bool) -> Iterator[tuple[Aim, Verdict]]:
    """All that fit its description, shielded or not."""
    board, attempt = context.board, context.attempt
    # CR 601.2a, 115.5: the card has left its zone, and a spell cannot target itself.
    moved = attempt.subject.entry.id if attempt and attempt.action == "cast" else None
    searches = _searches(target)
    count = len(board.state.players)
    seen: set[GameObject] = set()
    for turn in range(count):
        player = turn if kind else (turn + 1) % count
        if target.players and (verdict := _is_such_a_player(player, target, context)):
            yield player, verdict
        for test, zone, yours in searches:
            if yours and player != context.source.controller:
                continue
            for obj in board.zone(player, zone):
                try:
                    verdict = test(obj, context)
                except Undecided as undecided:
                    verdict = doubt(undecided)
                if verdict and obj not in seen and (zone is _BATTLEFIELD or obj.entry.id != moved):
                    seen.add(obj)
                    yield obj, verdict


def _is_such_a_player(player: int, target: Target, context: Context) -> Verdict:
    verdict = is_among(player, target.players or Who.ANYONE, context)
    if not verdict or target.player_is is None:
        return verdict
    try:
        return holds(target.player_is, about_player(context, player)) and verdict
    except Undecided as undecided:
        return doubt(undecided)


def lures(context: Context) -> list[tuple[Filter, Context]]:
    """The tests for what you must choose as a target if you are able to (CR 601.2c)."""
    board = context.board
    return [
        (all_of(lure.filter, Is("permanent")), Context(board, source, context.attempt))
        for source, lure in board.statics(Lure)
        if source.controller != YOU
    ]


def is_lure(aim: Aim, context: Context) -> bool:
    if isinstance(aim, int) or aim.traits.hidden:
        return False
    return any(matcher(test)(aim, its) for test, its in lures(context))


@cached(8192)
def _searches(target: Target) -> list[tuple[Callable[[GameObject, Context], bool], Zone, bool]]:
    """Each test with a zone to try it in, and whether only your own objects can pass."""
    return [
        (matcher(o.filter), zone, YOURS in (o.filter.parts if isinstance(o.filter, AllOf) else ()))
        for o in target.objects
        for zone in o.zones
    ]


def shield_of(
    aim: Aim, target: Target, context: Context
) -> tuple[GameObject, Shield] | Reason | None:
    """What keeps it from being targeted, or the doubt whether something does."""
    if isinstance(aim, int):
        shields = [
            (source, source, shield)
            for source, shield in context.board.statics(Shield)
            if shield.player and is_among(aim, shield.player, Context(context.board, source))
        ]
        unsure = None
    else:
        kinds = aim.traits.by_kind
        if Shield not in kinds and Unread not in kinds:
            return None
        shields, unsure = _own_shields(context.board, aim), _own_doubt(aim, target)
    for bearer, source, shield in shields:
        if shield.confined_to and not _is_confined(shield.confined_to, target, context):
            continue
        guarded = aim if isinstance(aim, int) else aim.controller
        verdict = _stops(source, shield, guarded, context)
        if verdict is True:
            return bearer, shield
        unsure = verdict or unsure
    return unsure


def _is_confined(word: str, target: Target, context: Context) -> bool:
    """Whether every target of the play, in any of its modes, has to be of this type."""
    targets = [target]
    if context.attempt and context.attempt.action == "cast":
        spell = context.attempt.subject.traits.of(SpellAbility)
        targets += [term for term in walk(spell) if isinstance(term, Target)]
    return all(
        not each.players and all(all_of(o.filter, HasType(word)) == o.filter for o in each.objects)
        for each in targets
    )


def _own_shields(board: Board, obj: GameObject) -> list[tuple[GameObject, GameObject, Shield]]:
    if obj.on_stack and obj.on_stack.ability:
        return []
    found = []
    for shield in obj.traits.of(Shield):
        givers = board.granters(obj.traits, shield)
        # CR 113.6: its own text works on the battlefield; what is said of it holds where it is.
        printed = at_rest(obj.entry.card).abilities.count(shield)
        anywhere = shield.kind == "untargetable" and obj.traits.abilities.count(shield) > printed
        if shield.player is None and (obj.zone in shield.zones or anywhere):
            theirs = mentions(shield.against, HasChosen) or mentions(shield.against, ControlledBy)
            choosers = givers if givers and theirs else (obj,)
            found += [(obj, source, shield) for source in choosers]
    return found


def _own_doubt(obj: GameObject, target: Target) -> Reason | None:
    for line in obj.traits.of(Unread):
        if obj.zone not in line.zones or line.aspect:  # Whatever reads an aspect is undecided.
            continue
        clues = clues_of(line, obj.entry.card)
        shields = Touches.TARGETING in line.touches and Clue.OF_A_COST not in clues
        unfits = Clue.TAKES_AWAY in clues or (
            Clue.GIVES_A_KIND in clues and excludes_a_kind(target)
        )
        if shields or (Touches.OWN_CHARACTERISTICS in line.touches and unfits):
            return doubt_of(obj, line)
    return None


def _stops(source: GameObject, shield: Shield, guarded: int, context: Context) -> Verdict:
    board, attempt = context.board, context.attempt
    assert attempt is not None
    if shield.only == ("abilities" if attempt.action == "cast" else "spells"):
        return False
    if (shield.kind == "hexproof" or shield.by is Who.OPPONENT) and guarded == YOU:
        return False
    if shield.kind == "hexproof" and shield.player and _sees_through(board):
        return False
    if shield.by is Who.YOU and guarded != YOU:
        return False
    by = Who.ANYONE if shield.by in (Who.YOU, Who.OPPONENT) else shield.by
    plays = Plays((attempt.action,), by, shield.against)
    return applies(board, source, plays, shield.condition, attempt)


def _sees_through(board: Board) -> bool:
    return any(
        source.controller == YOU and applies(board, source, None, rule.condition, None) is True
        for source, rule in board.statics(IgnorePlayerHexproof)
    )


def minds_mana_value(board: Board, targeting: Targeting) -> bool:
    """Whether a spell's mana value could decide what it may target."""
    if targeting is NO_TARGETS:
        return False
    return any(reads_mana_value(shield.against) for _, shield in board.statics(Shield))
