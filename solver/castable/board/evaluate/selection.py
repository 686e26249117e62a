"""Finding the objects that a phrase means."""

from collections.abc import Callable, Sequence
from math import inf

from castable.board.context import Context, Undecided
from castable.board.evaluate import filters
from castable.board.evaluate.doubt import CACHE_SIZE, Interval, hidden, some
from castable.board.evaluate.facts import host_id, players, subject_of
from castable.board.evaluate.states import Test
from castable.board.objects import GameObject
from castable.structs import FrozenStruct
from castable_models.caching import cached
from castable_models.vocabulary import terms
from castable_models.vocabulary.terms import ControlledBy, Filter, Objects, Who, Zone

_TOP = terms.Is("top")
_CARD = terms.Is("card")
# Looking up a member of an enum is slow.
_BATTLEFIELD, _STACK, _LIBRARY = Zone.BATTLEFIELD, Zone.STACK, Zone.LIBRARY
_YOU, _ANYONE = Who.YOU, Who.ANYONE
_PUBLIC_ZONES = frozenset({Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.EXILE})
_OF_KINDS = (terms.AllOf, terms.AnyOf, terms.Non, terms.HasType, terms.HasColor)

Sifted = tuple[list[GameObject], list[GameObject], Undecided | None]
"""The objects that pass, those that may, and why there are any that may. Callers change none."""


class _ObjectKind(FrozenStruct):
    """The objects of some types and colours in a public zone. Many phrases begin from the same."""

    test: Test


class _Selector(FrozenStruct):
    zones: tuple[Zone, ...]
    whose: Who
    test: Test
    only: Filter | None
    """THIS, HOST or SUBJECT, which need no scan."""
    parts: tuple[Filter, ...]
    """Those that `test` checks."""
    kind: _ObjectKind | None
    """What all the objects are of."""
    within_kind: Test | None
    """The rest of `test`, if the kind is not all of it."""


def is_impersonal(term: terms.Term) -> bool:
    """Whether it asks only for types, colours and the like, the same for all a player's sources."""
    match term:
        case terms.Objects(_, zones):
            return _PUBLIC_ZONES.issuperset(zones)
        case ControlledBy(who) | terms.OwnedBy(who):
            return who in (Who.YOU, Who.OPPONENT, Who.ANYONE)
        case terms.Is(state):
            return state in ("card", "token", "permanent")
    return isinstance(term, _OF_KINDS)


@cached(CACHE_SIZE)
def _kind(where: tuple[Filter, Who, tuple[Zone, ...]]) -> _ObjectKind:
    return _ObjectKind(filters.matcher(where[0]))


@cached(CACHE_SIZE)
def _selector(objects: Objects) -> _Selector:
    whole = terms.all_of(objects.filter)
    parts = whole.parts if isinstance(whole, terms.AllOf) else (whole,)
    only = next((p for p in parts if p in (terms.THIS, terms.HOST, terms.SUBJECT)), None)
    control = next((p for p in parts if isinstance(p, ControlledBy)), None)
    whose = Who.ANYONE
    if control is not None and only is None and _STACK not in objects.zones:
        whose, parts = control.who, tuple(part for part in parts if part is not control)
    test = filters.matcher(terms.all_of(*parts))
    common = [part for part in parts if all(map(is_impersonal, terms.walk(part)))]
    is_shared = only is None and is_impersonal(objects) and is_impersonal(ControlledBy(whose))
    if not (common and is_shared):
        return _Selector(objects.zones, whose, test, only, parts, None, None)
    kind = _kind((terms.all_of(*common), whose, objects.zones))
    rest = [part for part in parts if part not in common]
    within_kind = filters.matcher(terms.all_of(*rest)) if rest else None
    return _Selector(objects.zones, whose, test, only, parts, kind, within_kind)


def _candidates(selector: _Selector, context: Context) -> Sequence[GameObject]:
    if selector.only is not None:
        single = _single(selector.only, context)
        return (single,) if single is not None and single.zone in selector.zones else ()
    if len(selector.zones) == 1:
        return _in_zone(selector.zones[0], selector.whose, context)
    return [obj for zone in selector.zones for obj in _in_zone(zone, selector.whose, context)]


def _single(only: Filter, context: Context) -> GameObject | None:
    if only == terms.SUBJECT:
        return subject_of(context)
    id = context.source.entry.id if only == terms.THIS else host_id(context.source)
    attempt = context.attempt
    if attempt is not None and attempt.action == "cast" and attempt.subject.entry.id == id:
        return attempt.subject
    obj = context.source if only == terms.THIS else None if id is None else context.board.by_id(id)
    return None if obj is None or obj.entry.phased_out else obj  # CR 702.26b


def _in_zone(zone: Zone, whose: Who, context: Context) -> Sequence[GameObject]:
    board, attempt = context.board, context.attempt
    found: Sequence[GameObject]
    if whose is _YOU:
        found = board.zone(context.source.controller, zone)
    elif whose is _ANYONE:
        found = board.objects(zone)
    else:
        found = [obj for player in players(whose, context) for obj in board.zone(player, zone)]
    if zone is _BATTLEFIELD or attempt is None or attempt.action != "cast":
        return found
    if zone is not attempt.zone and zone is not _STACK:
        return found
    # CR 601.2a: the card moves to the stack before anything else is worked out.
    id = attempt.subject.entry.id
    rest = [obj for obj in found if obj.entry.id != id]
    return [*rest, attempt.subject] if zone is _STACK else rest


def _unlisted(selector: _Selector, context: Context) -> Interval:
    """How many library cards that the position does not list are among the objects."""
    least, most = 0.0, 0.0
    if _LIBRARY in selector.zones and selector.only is None:
        for player in players(selector.whose, context):
            seat = context.board.state.players[player]
            rest = inf if seat.library_size is None else seat.library_size - len(seat.library)
            if _TOP in selector.parts:
                rest = 0 if seat.library else min(rest, 1)
            least, most = least + (1 if rest == inf else rest), most + rest
    if not {_CARD, _TOP}.issuperset(selector.parts):
        least = 0.0
    return Interval(least, most, hidden() if most else None)


def sift(objects: Objects, context: Context) -> Sifted:
    """`partition`, and why there are any that may pass."""
    selector = _selector(objects)
    of_kind = _of_kind(selector, context)
    if of_kind is None:
        return _sifted(_candidates(selector, context), selector.test, context)
    if selector.within_kind is None:
        return of_kind, [], None
    return _sifted(of_kind, selector.within_kind, context)


def _of_kind(selector: _Selector, context: Context) -> list[GameObject] | None:
    """The objects of its kind, found once for a board. None if that would not hold for all."""
    kind, attempt = selector.kind, context.attempt
    if kind is None or (attempt and attempt.action == "cast" and attempt.zone in selector.zones):
        return None
    known, key = context.board.by_kind, (kind, context.source.controller)
    if key not in known:
        sure, maybe, _ = _sifted(_candidates(selector, context), kind.test, context)
        known[key] = None if maybe else sure
    return known.get(key)


def _sifted(candidates: Sequence[GameObject], test: Test, context: Context) -> Sifted:
    sure, maybe, doubt = [], [], None
    for obj in candidates:
        try:
            if test(obj, context):
                sure.append(obj)
        except Undecided as undecided:
            maybe.append(obj)
            doubt = undecided
    return sure, maybe, doubt


def partition(objects: Objects, context: Context) -> tuple[list[GameObject], list[GameObject]]:
    """Of the objects that the position lists: those that pass, and those that may."""
    return sift(objects, context)[:2]


def select(objects: Objects, context: Context) -> list[GameObject]:
    """The listed objects that pass. Undecided if any other may."""
    sure, maybe, doubt = sift(objects, context)
    if doubt:
        raise Undecided(doubt.code, doubt.card, doubt.text, len(sure), len(sure) + len(maybe))
    return sure


def unlisted(objects: Objects, context: Context) -> Interval:
    return _unlisted(_selector(objects), context) if _LIBRARY in objects.zones else Interval(0, 0)


def count(objects: Objects, context: Context) -> int:
    sure, maybe, doubt = sift(objects, context)
    if doubt is None and _LIBRARY not in objects.zones:
        return len(sure)
    more = unlisted(objects, context)
    most = len(sure) + len(maybe) + more.most
    return Interval(len(sure) + more.least, most, doubt or more.doubt).settle()


def any_object(
    objects: Objects, context: Context, also: Callable[[GameObject], bool] | None = None
) -> bool:
    """Whether there is such an object that passes `also`. It stops at the first."""
    selector = _selector(objects)
    test = selector.test
    if some(
        lambda obj: test(obj, context) and (also is None or also(obj)),
        _candidates(selector, context),
    ):
        return True
    if _LIBRARY in selector.zones:
        more = _unlisted(selector, context)
        if more.least and also is None:
            return True
        if more.doubt:
            raise more.doubt
    return False
