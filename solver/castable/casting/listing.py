"""Goes through the objects of a board and gathers their proposals."""

from collections.abc import Callable, Iterator

from castable.board.board import Board
from castable.board.copies import copies_among
from castable.board.objects import Characteristics, GameObject
from castable.board.printed import BLANK, at_rest
from castable.board.reasons import DOUBTS
from castable.casting.abilities import activations
from castable.casting.cache import ProposalCache
from castable.casting.context import CastingContext
from castable.casting.doubts import bearing, may_permit, may_permit_of_others, weigh
from castable.casting.lands import land_plays
from castable.casting.parts import CardPart, parts_of, recipe_of
from castable.casting.permissions import PREPARED, no_permission, permissions_for, reaches_opponents
from castable.casting.prompts import NO_PRIORITY, answers
from castable.casting.proposal import Proposal
from castable.casting.spells import casts
from castable.structs import replace
from castable_models.position.state import PROMPT_ID, YOU, Id, Prompt
from castable_models.vocabulary.abilities import Unread
from castable_models.vocabulary.casting import Activated, Permission
from castable_models.vocabulary.terms import Who, Zone

_HAND, _BATTLEFIELD, _LIBRARY = Zone.HAND, Zone.BATTLEFIELD, Zone.LIBRARY
_COMMAND, _STACK, _OUTSIDE = Zone.COMMAND, Zone.STACK, Zone.OUTSIDE
_YOU = Who.YOU
_PILES = (Zone.GRAVEYARD, Zone.EXILE)
_PASSING = frozenset({"timing", "targets"})

Groups = list[tuple[GameObject, tuple[Id, ...]]]
"""One of each set of indistinguishable objects, with the ids of the others."""


def propose(
    board: Board, only: GameObject | None = None, everything: bool = False
) -> list[Proposal]:
    """The ways to begin a play, with `only` this object if one is given.

    Those that something definite rules out are left out, unless `everything` is asked for.
    """
    if board.state.prompt:
        return _prompted(board, board.state.prompt, only, everything)
    casting = CastingContext(board)
    open_zones = may_permit(board)
    if only is not None or everything or open_zones:
        objects = [only] if only is not None else _worth_a_look(casting, everything, open_zones)
        groups = _distinct(board, objects)
    else:
        groups = _usual_groups(casting)
    doubtful = board.statics(Unread) and bearing(board)
    cache = None if everything or doubtful else ProposalCache(casting)

    def search(obj: GameObject) -> list[Proposal]:
        if everything:
            return _of_object(casting, obj, thorough=True, everything=True)
        if obj.zone in open_zones or Unread in obj.traits.by_kind:
            found = _of_object(casting, obj, thorough=True)
        else:
            found = _permitted(casting, obj, skip_slow=True)
        return [p for p in found if not p.reasons or _may_stand(board, p)]

    return _gathered(groups, cache, search)


def _prompted(
    board: Board, prompt: Prompt, only: GameObject | None, everything: bool
) -> list[Proposal]:
    """Those that answer the prompt; with `everything`, the others too, as ruled out by it."""
    found = [each for each in answers(board, prompt) if only is None or only.id == each.object.id]
    if not everything:
        return [each for each in found if _may_stand(board, each)]
    casting = CastingContext(board)
    objects = [only] if only is not None else _worth_a_look(casting, True, frozenset())
    others = [obj for obj in objects if obj.id not in (prompt.cast, PROMPT_ID)]
    return found + [
        replace(each, reasons=(NO_PRIORITY,), same_as=same_as)
        for obj, same_as in _distinct(board, others)
        for each in _of_object(casting, obj, thorough=True, everything=True)
    ]


def propose_untimed(board: Board) -> list[Proposal]:
    """The plays that only timing stands against. Their reasons are left out."""
    casting = CastingContext(board)

    def search(obj: GameObject) -> list[Proposal]:
        return [
            replace(proposal, reasons=())
            for proposal in _permitted(casting, obj, skip_slow=False)
            if all(reason.code in _PASSING for reason in proposal.reasons)
        ]

    return _gathered(_usual_groups(casting), ProposalCache(casting, untimed=True), search)


def _gathered(
    groups: Groups, cache: ProposalCache | None, search: Callable[[GameObject], list[Proposal]]
) -> list[Proposal]:
    """The proposals of each group's first object, recalled or else searched for."""
    proposals = []
    for obj, same_as in groups:
        key = None if cache is None else cache.key(obj)
        found = None if cache is None or key is None else cache.recall(obj, key)
        if found is None:
            found = search(obj)
            if cache is not None and key is not None:
                cache.keep(obj, key, found)
        proposals += [replace(each, same_as=same_as) for each in found] if same_as else found
    return proposals


def _usual_groups(casting: CastingContext) -> Groups:
    """The objects that may have a play when no unread line opens a zone, found once for a board."""
    board = casting.board
    groups: Groups | None = board.memo.get(_usual_groups)
    if groups is None:
        objects = _worth_a_look(casting, False, frozenset())
        groups = board.memo[_usual_groups] = _distinct(board, objects)
    return groups


def _permitted(casting: CastingContext, obj: GameObject, skip_slow: bool) -> list[Proposal]:
    """Its proposals that have a permission, searched for once on a board.

    With `skip_slow`, those that could be begun only at a sorcery's time may be left out.
    """
    skip_slow = skip_slow and casting.only_instants and obj.zone is not _BATTLEFIELD
    key, memo = (_permitted, obj, skip_slow), casting.board.memo
    found: list[Proposal] | None = memo.get(key)
    if found is None:
        found = memo[key] = _of_object(casting, obj, skip_slow=skip_slow)
    return found


def _may_stand(board: Board, proposal: Proposal) -> bool:
    definite = tuple([reason for reason in proposal.reasons if reason.code not in DOUBTS])
    return not definite or bool(weigh(board, proposal, definite))


def _worth_a_look(
    casting: CastingContext, everything: bool, open_zones: frozenset[Zone]
) -> list[GameObject]:
    board = casting.board
    permitted = set(Zone) if everything else set(open_zones)
    foreign = False
    for _, permission in casting.permissions:
        permitted.update(permission.plays.from_zones or () if permission.plays else ())
        foreign = foreign or reaches_opponents(permission)
    objects = [*board.zone(YOU, _HAND), *board.zone(YOU, _COMMAND)]
    for obj in board.zone(YOU, _BATTLEFIELD):
        has_text = obj.traits.has_uses and (_has_abilities(obj) or "room" in obj.traits.types)
        if has_text or obj.entry.face_down or obj.entry.prepared:
            objects.append(obj)
    for zone in _PILES:
        for obj in board.zone(YOU, zone):
            if zone in permitted or _may_act_in_pile(obj):
                objects.append(obj)
    if _LIBRARY in permitted:
        objects += board.zone(YOU, _LIBRARY)[:1]
    theirs = permitted.intersection((*_PILES, _LIBRARY, _HAND)) if foreign else None
    if open_zones:
        theirs = may_permit_of_others(board).union(theirs or ())
    for player in range(1, len(board.state.players)):
        for obj in board.zone(player, _BATTLEFIELD):
            if obj.traits.has_uses and _is_open_to_others(obj.traits):
                objects.append(obj)
        for zone in (*_PILES, _LIBRARY, _HAND) if theirs else ():
            if theirs and zone in theirs:
                objects += board.zone(player, zone)[: 1 if zone is _LIBRARY else None]
    if board.stack or board.effects:
        spells = [o for o in board.stack if o.on_stack and not o.on_stack.ability]
        objects += [o for o in (*spells, *board.effects) if _has_abilities(o)]
    if board.state.players[YOU].companion:
        objects += board.zone(YOU, Zone.OUTSIDE)
    return objects


def _has_abilities(obj: GameObject) -> bool:
    return Activated in obj.traits.by_kind or Unread in obj.traits.by_kind


def _may_act_in_pile(obj: GameObject) -> bool:
    entry = obj.entry
    if entry.exiled_by or (entry.card and len(entry.card.faces) > 1):
        return True
    if not obj.traits.has_uses:
        return False
    kinds = obj.traits.by_kind
    if Permission in kinds or Unread in kinds:
        return True
    for ability in kinds.get(Activated, ()):
        if obj.zone in ability.zones:
            return True
    return False


def _is_open_to_others(traits: Characteristics) -> bool:
    for ability in traits.of(Activated):
        if ability.by is not _YOU:
            return True
    return Unread in traits.by_kind


def _distinct(board: Board, objects: list[GameObject]) -> Groups:
    return [
        (group[0], tuple([obj.entry.id for obj in group[1:]]) if len(group) > 1 else ())
        for group in copies_among(board, objects)
    ]


def _of_object(
    casting: CastingContext,
    obj: GameObject,
    thorough: bool = False,
    everything: bool = False,
    skip_slow: bool = False,
) -> list[Proposal]:
    """With `thorough`, also a proposal for each part that nothing permits, saying so."""
    entry, zone = obj.entry, obj.zone
    found: list[Proposal] = []
    if entry.card is not None:
        if zone is _BATTLEFIELD:
            if entry.prepared and obj.controller == YOU and not entry.face_down:
                for part in parts_of(entry.card):
                    if part.kind == "prepared":
                        shown = casting.board.showing(obj, part.traits)
                        found += casts(casting, obj, part, shown, [PREPARED])
        elif zone is not _STACK and not entry.token and obj not in casting.board.effects:
            found += _plays(casting, obj, parts_of(entry.card), thorough, everything, skip_slow)
    if zone is _BATTLEFIELD or zone is _OUTSIDE or zone is _COMMAND or _has_abilities(obj):
        found += activations(casting, obj, everything or (thorough and zone is not _BATTLEFIELD))
    return found


def _plays(
    casting: CastingContext,
    obj: GameObject,
    parts: tuple[CardPart, ...],
    thorough: bool,
    everything: bool,
    skip_slow: bool,
) -> Iterator[Proposal]:
    board = casting.board
    for part in parts:
        careful = thorough or Unread in part.traits.by_kind
        whole = len(parts) == 1 or (not part.index and part.traits is at_rest(obj.entry.card))
        shown = obj if whole and obj.traits is not BLANK else board.showing(obj, part.traits)
        if skip_slow and not careful and _is_slow(casting, obj, part, shown):
            continue
        found = permissions_for(casting, obj, part, shown)
        if not found and not careful:
            continue
        make = land_plays if part.is_land else casts
        proposals = make(casting, obj, part, shown, found) if found else []
        if not proposals and careful and (everything or part.kind != "prepared"):
            proposals = make(casting, obj, part, shown, [no_permission(obj, part)])[:1]
        yield from proposals


def _is_slow(casting: CastingContext, obj: GameObject, part: CardPart, shown: GameObject) -> bool:
    """Nothing of its own lets it be played when a sorcery could not."""
    if recipe_of(shown.traits).may_be_fast or casting.options or part.kind == "transformed":
        return False
    if part.is_land:
        return True
    if casting.board.changes_cards and any(c.becomes for c in recipe_of(part.traits).alternatives):
        return False  # CR 601.3e: an effect may give flash to what it would become.
    return not recipe_of(casting.board.as_spell(obj, part.index, part.traits).traits).may_be_fast
