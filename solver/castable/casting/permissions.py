"""What lets you play a card from where it is (CR 601.3, 305.1)."""

from castable.board.board import Board
from castable.board.context import Attempt, Undecided
from castable.board.objects import A, Characteristics, GameObject
from castable.board.printed import at_rest
from castable.board.reasons import Reason
from castable.casting.context import CastingContext
from castable.casting.judging import applies, doubt, is_used, mentions, must_wait
from castable.casting.parts import CardPart
from castable.casting.proposal import Check
from castable.structs import FrozenStruct, replace
from castable_models.caching import cached
from castable_models.mana import ManaCost
from castable_models.oracle.facts import foretells_for_less
from castable_models.position.state import YOU
from castable_models.vocabulary.casting import CostModifier, Permission
from castable_models.vocabulary.continuous import EFFECT_TARGET, AddKeywordByCost, Continuous
from castable_models.vocabulary.costs import PayMana
from castable_models.vocabulary.terms import Extreme, Is, Non, OwnedBy, Sum, Who, X, Zone, walk
from castable_models.vocabulary.type_words import PERMANENT_TYPES

RULES = {
    "escape": "702.138a", "flashback": "702.34a", "retrace": "702.81a", "jump-start": "702.133a",
    "disturb": "702.146a", "aftermath": "702.127a", "harmonize": "702.180a", "mayhem": "702.187b",
    "beam me up": "702.196a",
    "foretell": "702.143a", "plot": "702.170d", "warp": "702.185a",
}  # fmt: skip
PLACES = {
    Zone.HAND: "your hand", Zone.BATTLEFIELD: "the battlefield", Zone.GRAVEYARD: "your graveyard",
    Zone.EXILE: "exile", Zone.COMMAND: "the command zone", Zone.LIBRARY: "your library",
    Zone.STACK: "the stack", Zone.OUTSIDE: "outside the game",
}  # fmt: skip
_SPELLS_ONLY = ("flashback", "jump-start")
"""CR 702.34a, 702.133a: the resulting spell must be an instant or sorcery."""


class ApplicablePermission(FrozenStruct):
    """One permission, as it bears on one card."""

    permission: Permission
    label: str | None
    source: GameObject | None = None
    """The other card that gives it."""
    reasons: tuple[Reason, ...] = ()
    modifiers: tuple[CostModifier, ...] = ()


_PLAIN = Permission()
FROM_HAND = [ApplicablePermission(_PLAIN, "hand")]
_AS_COMMANDER = ApplicablePermission(_PLAIN, "commander")
PREPARED = ApplicablePermission(_PLAIN, "prepared")
_AFTERMATH = Permission(via="aftermath", goes_to=Zone.EXILE, zones=(Zone.GRAVEYARD,))
_EXILED = {
    "impulse": _PLAIN,
    "adventure": _PLAIN,  # CR 716.3d
    "warp": Permission(via="warp", exiled_by="warp"),  # CR 702.185a
    "plot": Permission(via="plot", instead=(), timing="sorcery", exiled_by="plot"),  # CR 702.170d
}


def permissions_for(
    casting: CastingContext, obj: GameObject, part: CardPart, shown: GameObject
) -> list[ApplicablePermission]:
    """The permissions that may cover this part, which `shown` is. `admit` has the last word."""
    zone, yours = obj.zone, obj.controller == YOU
    if part.kind == "prepared" or (part.kind == "fused" and zone is not Zone.HAND):
        return []  # CR 723.3, 702.102a
    found = _by_rule(obj, part) if yours and part.kind != "transformed" else []
    bearer = obj if part.kind == "transformed" else shown
    if yours and (Permission in bearer.traits.by_kind or part.kind == "aftermath"):
        found = found + _own(casting, bearer, part)
    if obj.entry.exiled_by == "foretell" and yours and zone is Zone.EXILE:
        found = found + _foretold_by_an_effect(casting, obj, part)
    if casting.permissions and (zone is not Zone.LIBRARY or _is_on_top(casting, obj)):
        found = found + _from_others(casting, obj, part)
    return found


def _by_rule(obj: GameObject, part: CardPart) -> list[ApplicablePermission]:
    entry = obj.entry
    if obj.zone is Zone.HAND:
        return FROM_HAND
    if obj.zone is Zone.COMMAND and entry.commander and not part.is_land:  # CR 903.8
        return [_AS_COMMANDER]
    how = entry.exiled_by
    if obj.zone is not Zone.EXILE or how is None or how not in _EXILED:
        return []
    permission = _EXILED[how]
    if how == "adventure" and part.kind == "adventure":
        message = "A card on an adventure cannot be cast as an Adventure again."
        return [
            ApplicablePermission(permission, how, None, (Reason("permission", "716.3d", message),))
        ]
    if permission.exiled_by and part.is_land:
        return []
    return [ApplicablePermission(permission, how, None, _too_soon(obj, permission))]


def _foretold_by_an_effect(
    casting: CastingContext, obj: GameObject, part: CardPart
) -> list[ApplicablePermission]:
    """CR 702.143d: the cost that some effect gave it, beside any of its own."""
    cost = part.traits.mana_cost
    if cost is None or part.kind == "transformed":
        return []
    permission = Permission("foretell", instead=(), exiled_by="foretell")
    reasons = _too_soon(obj, permission)
    has_own = "foretell" in at_rest(obj.entry.card).keywords
    found = _foreteller(casting.board, obj, has_own)
    if found is None:
        unknown = doubt(Undecided("hidden", obj.name, "its foretell cost"))
        guess = ApplicablePermission(permission, "foretell", None, (*reasons, unknown))
        return [] if has_own else [guess]
    source, less = found
    if has_own and not _is_linked(source, obj):
        fact = "whether it exiled that card (set `imprinted` on it)"
        reasons += (doubt(Undecided("hidden", source.name, fact)),)
    owed = PayMana(replace(cost, generic=max(0, cost.generic - less)))
    permission = replace(permission, instead=(owed,))
    return [ApplicablePermission(permission, "foretell", source, reasons, _off_x(cost, less))]


def _off_x(cost: ManaCost, less: int) -> tuple[CostModifier, ...]:
    """What the printed generic mana leaves of a reduction comes off X (CR 107.3a, 118.7a)."""
    if not cost.xs or less <= cost.generic:
        return ()
    spare = Extreme("least", (less - cost.generic, Sum(tuple([X()] * cost.xs))))
    return (CostModifier("less", ManaCost(1), spare),)


def _foreteller(board: Board, card: GameObject, has_own: bool) -> tuple[GameObject, int] | None:
    """What may have given the card a foretell cost, and how far below its mana cost that is."""
    found: list[tuple[GameObject, int]] = []
    for zone in (Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND):
        for source in board.objects(zone):
            printed = source.entry.card
            less = None if printed is None else foretells_for_less(printed)
            if less is None or source.entry is card.entry:
                continue
            if _is_linked(source, card):
                return source, less
            if source.controller == YOU and not source.entry.face_down:
                found.append((source, less))
    # A static ability gives foretell only to cards without it.
    for source, effect in () if has_own else board.statics(Continuous):
        for change in effect.changes if source.controller == YOU else ():
            if isinstance(change, AddKeywordByCost) and change.keyword == "foretell":
                return source, change.less
    return found[0] if found else None


def _is_linked(source: GameObject, card: GameObject) -> bool:
    return source.entry.imprinted == card.id or card.entry.imprinted == source.id


def _too_soon(obj: GameObject, permission: Permission) -> tuple[Reason, ...]:
    if not (permission.exiled_by and obj.entry.entered_this_turn):
        return ()
    message = f"It was exiled this turn, and {permission.via} lets you cast it only on a later one."
    return (Reason("timing", RULES.get(permission.via), message),)


def givers(board: Board, traits: Characteristics, ability: A) -> list[GameObject | None]:
    """Who gave an object this ability: one card of each name, and None if it is its own."""
    sources = board.granters(traits, ability)
    if not sources:
        return [None]
    found: dict[str | None, GameObject | None] = {}
    if traits.abilities.count(ability) > len(sources):
        found[None] = None
    for source in sources:
        found.setdefault(source.name, source)
    return list(found.values())


def _own(casting: CastingContext, card: GameObject, part: CardPart) -> list[ApplicablePermission]:
    permissions = dict.fromkeys(card.traits.of(Permission))
    afterwards = part.kind == "aftermath" and "aftermath" in card.traits.keywords
    if afterwards and not any(p.via == "aftermath" for p in permissions):
        permissions[_AFTERMATH] = None
    found = []
    for permission in permissions:
        if permission.plays is not None or not _fits(permission, card, part):
            continue
        reasons = _too_soon(card, permission)
        # CR 601.3: it is tested before the card moves.
        verdict = applies(casting.board, card, None, permission.condition, None)
        if verdict is not True:
            reasons += (verdict or _unmet(permission, card),)
        for giver in givers(casting.board, card.traits, permission):
            if part.is_land and giver and permission.via not in ("normal", "mayhem"):
                continue
            other = None if giver is None or giver.entry is card.entry else giver
            spent = _spent(permission, giver or card, part.traits)
            found.append(
                ApplicablePermission(permission, _label(permission, other), other, reasons + spent)
            )
    return found


def _fits(permission: Permission, card: GameObject, part: CardPart) -> bool:
    if card.zone not in permission.zones:
        return False
    if (permission.face == "transformed") != (part.kind == "transformed"):
        return False
    if permission.via in _SPELLS_ONLY and not part.traits.types & {"instant", "sorcery"}:
        return False
    return permission.exiled_by in (None, card.entry.exiled_by)


def _label(permission: Permission, source: GameObject | None) -> str:
    if permission.via != "normal":
        return permission.via
    return source.name if source else "its own ability"


def _unmet(permission: Permission, source: GameObject) -> Reason:
    what = "permission" if permission.via == "normal" else permission.via
    message = f"The {what} that {source.name} gives has a condition that is not met."
    return Reason("permission", RULES.get(permission.via, "601.3"), message, source.name)


def _spent(
    permission: Permission, source: GameObject, traits: Characteristics
) -> tuple[Reason, ...]:
    if permission.limit is None or not source.entry.used:
        return ()
    if permission.limit == "once":
        # One permission for a land or a spell is spent by either.
        own = ("land" if "land" in traits.types else "cast",)
        actions = permission.plays.actions if permission.plays else own
        spent = is_used(source, "permission", permission.via, *actions)
    else:
        kinds = frozenset({"land"}) if "land" in traits.types else traits.types & PERMANENT_TYPES
        spent = all(is_used(source, kind) for kind in kinds)
    message = f"The permission that {source.name} gives has been used this turn."
    return (Reason("permission", "601.3", message, source.name),) if spent else ()


def _is_on_top(casting: CastingContext, obj: GameObject) -> bool:
    return casting.board.zone(obj.controller, Zone.LIBRARY)[0] is obj


@cached(1024)
def reaches_opponents(permission: Permission) -> bool:
    """Whether it speaks of cards that need not be in your own zones."""
    if not (mentions(permission.plays, OwnedBy) or mentions(permission.plays, Is)):
        return False
    return any(
        (isinstance(term, OwnedBy) and term.who is not Who.YOU)
        or term == Non(OwnedBy(Who.YOU))
        or (isinstance(term, Is) and term.state in ("effect_target", "imprinted"))
        for term in walk(permission.plays)
    )


def _from_others(
    casting: CastingContext, obj: GameObject, part: CardPart
) -> list[ApplicablePermission]:
    action = "land" if part.is_land else "cast"
    found: dict[object, ApplicablePermission] = {}
    for source, permission in casting.permissions:
        plays = permission.plays
        if plays is None or action not in plays.actions:
            continue
        if obj.zone not in (plays.from_zones or (Zone.HAND,)):
            continue
        if (permission.face == "transformed") != (part.kind == "transformed"):
            continue
        if permission.exiled_by not in (None, obj.entry.exiled_by):
            continue
        if obj.controller != YOU and not reaches_opponents(permission):
            continue
        if permission.resolved and not _is_only_linked(casting, source, obj):
            continue
        e = source.entry
        alike = (permission, source.name, source.controller, e.used, e.chosen, e.counters)
        other = None if e is obj.entry else source
        applicable = ApplicablePermission(permission, _label(permission, other), source)
        found.setdefault(
            (*alike, e.attached_to, e.imprinted, obj.entry.imprinted == e.id), applicable
        )
    return list(found.values())


def _is_only_linked(casting: CastingContext, source: GameObject, obj: GameObject) -> bool:
    """Whether the source exiled the card, and no effect of the position says so too."""
    if not _is_linked(source, obj):
        return False
    return not any(
        effect.effect_target == obj.id and effect.name == source.name
        for effect in casting.board.effects
    )


def admit(
    casting: CastingContext, applicable: ApplicablePermission, attempt: Attempt, x_counts: bool
) -> tuple[tuple[Reason, ...], tuple[Check, ...]] | None:
    """What stands against another card's permission; None if it does not cover this play."""
    permission, source = applicable.permission, applicable.source
    if permission.plays is None or source is None:
        return applicable.reasons, ()
    reasons = _spent(permission, source, attempt.subject.traits)
    verdict = applies(casting.board, source, None, permission.condition, None)
    if verdict is False and source in casting.board.effects:
        return None
    if verdict is not True:
        reasons += (verdict or _unmet(permission, source),)
    if source.effect_target is not None and _names_no_card(casting, source, permission):
        unknown = doubt(Undecided("hidden", source.name, "which cards its effect applies to"))
        return (*reasons, unknown), ()
    if must_wait(permission.plays, None, x_counts):
        message = f"{source.name} does not let you cast it with these choices."
        reason = Reason("permission", "601.2e", message, source.name)
        return reasons, (Check(((source, permission.plays, None),), True, reason),)
    verdict = applies(casting.board, source, permission.plays, None, attempt)
    if verdict is False:
        return None
    return (reasons if verdict is True else (*reasons, verdict)), ()


def _names_no_card(casting: CastingContext, effect: GameObject, permission: Permission) -> bool:
    """Its `target` is the player whose cards it exiled, which leaves open which those are."""
    is_player = any(player.id == effect.effect_target for player in casting.board.state.players)
    return is_player and EFFECT_TARGET in walk(permission.plays)


def no_permission(obj: GameObject, part: CardPart) -> ApplicablePermission:
    """Stands in for the permission that a card lacks."""
    verb, rule = ("play", "305.1") if part.is_land else ("cast", "601.3")
    place = PLACES[obj.zone]
    if obj.controller != YOU:
        place = place.replace("your", "an opponent's")
    message = f"Nothing lets you {verb} {part.name} from {place}."
    if part.kind == "transformed":
        rule, message = "712.8", f"{part.name} is a back face, and nothing lets you {verb} it."
    elif part.kind == "prepared":
        rule, message = "723.3", f"{part.name} is cast only while its permanent is prepared."
    elif part.kind == "fused":
        rule, message = "702.102a", "Both halves can be cast together only from your hand."
    return ApplicablePermission(_PLAIN, None, None, (Reason("permission", rule, message),))
