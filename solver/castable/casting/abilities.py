"""Activated abilities (CR 602, 606) and special actions (CR 116)."""

from collections.abc import Iterator
from typing import Any

from castable.board.context import Attempt, Context, Undecided
from castable.board.objects import GameObject
from castable.board.printed import face_down, is_room, of_face, stated
from castable.board.production import types_of
from castable.board.reasons import Reason
from castable.casting.context import CastingContext
from castable.casting.judging import (
    applies,
    asks_for_x,
    doubt,
    doubt_of,
    is_among,
    mentions,
    must_wait,
)
from castable.casting.keyword_costs import changed_cost
from castable.casting.parts import NO_MANA_COST, recipe_of, with_mana_cost
from castable.casting.permissions import PLACES, givers
from castable.casting.proposal import Check, Proposal
from castable.casting.restrictions import (
    Findings,
    check_bans,
    check_flash,
    check_own_limits,
    possible,
    slow_spell,
    too_late,
)
from castable.casting.uses import spent
from castable.structs import replace
from castable_models.caching import cached
from castable_models.cards.card import Card
from castable_models.mana import ManaCost
from castable_models.oracle.clues import clues_of, legible_part
from castable_models.position.state import YOU
from castable_models.vocabulary.abilities import Plays, Touches, Unread
from castable_models.vocabulary.casting import BORROWED, WITH_TAP, Activated
from castable_models.vocabulary.clues import Clue
from castable_models.vocabulary.continuous import AsThoughHaste, Continuous, LoseAbilities
from castable_models.vocabulary.costs import (
    Costs,
    PayMana,
    PayManaCost,
    PutCounters,
    RemoveCounters,
    TapSymbol,
    UntapSymbol,
    Use,
)
from castable_models.vocabulary.mana_abilities import Palette
from castable_models.vocabulary.terms import (
    THIS,
    During,
    Objects,
    Term,
    ThisTurn,
    Who,
    X,
    Zone,
    walk,
)

_SLOW = {
    "loyalty": ("A loyalty ability can be activated", "606.3"),
    "equip": ("Equip can be activated", "702.6a"),
    "plot": ("A card can be plotted", "116.2k"),
    "unlock": ("A door can be unlocked", "116.2m"),
    "planar die": ("The planar die can be rolled", "116.2i"),
    "companion": ("A companion can be put into your hand", "116.2g"),
}
_COMPANION = Activated(
    "{3}: Put your companion into your hand.",
    (PayMana(ManaCost(3)),),
    keyword="companion",
    special=True,
    timing="sorcery",
    zones=(Zone.OUTSIDE,),
)
_REVEAL_AGENDA = Activated(
    "Turn it face up.", (), keyword="hidden agenda", special=True, zones=(Zone.COMMAND,)
)
"""CR 116.2j."""
_PLANAR_DIE = Activated(
    "Roll the planar die.",
    (PayMana(ManaCost(1), ThisTurn("planar_rolls")),),
    keyword="planar die",
    special=True,
    timing="sorcery",
    zones=(Zone.COMMAND,),
)
"""CR 116.2i."""
_THIS_IN_HAND = Objects(THIS, (Zone.HAND,))
_NO_SOURCE = Reason("cost", "118.3", "An effect is no object, so it cannot pay such a cost.")
_SICK = Reason(
    "cost", "302.6", "It has summoning sickness, so it cannot pay a cost with {T} or {Q}."
)
_NO_COLOR = Reason("cost", "607.5a", "No colour was chosen for it, so no mana can pay for this.")
_NOT_YOURS = Reason("permission", "602.2", "You are not a player who may activate this ability.")


def activations(casting: CastingContext, obj: GameObject, elsewhere: bool) -> list[Proposal]:
    """A proposal for each of its abilities; with `elsewhere`, also those you cannot use there."""
    found = []
    is_effect = obj.zone is Zone.COMMAND and obj in casting.board.effects
    abilities = obj.traits.of(Activated)
    if obj.entry.face_down and obj.zone is Zone.BATTLEFIELD:
        abilities += face_down(obj.entry.card).of(Activated)  # Its face decides, whatever it lost.
    for ability in (*(dict.fromkeys(abilities) if abilities[1:] else abilities), *_by_rule(obj)):
        if ability.special and obj.zone is Zone.LIBRARY:
            ability = _from_the_library(casting, obj, ability)
        barred = _barred(casting, obj, ability, is_effect)
        if ability.face_down and not barred:
            barred = _lost_face_up(casting, obj, ability)
        if obj.controller != YOU and ability.by is not Who.YOU:
            ability = _for_activator(ability)
        if elsewhere or not barred or barred[0].code != "permission":
            found.append(_proposal(casting, obj, ability, barred))
            if casting.alternatives and ability.keyword:
                found += _for_another_cost(casting, obj, ability, barred)
    for line in obj.traits.of(Unread):
        if Touches.OWN_ABILITY in line.touches and (obj.zone in line.zones or is_effect):
            found += _unread_ability(casting, obj, line)
    return found


def _from_the_library(casting: CastingContext, card: GameObject, ability: Activated) -> Activated:
    """The ability as it works on top of the library, if an effect lets it (CR 702.170f)."""
    attempt = Attempt("special", card, card.zone, frozenset({ability.keyword or ""}))
    if casting.board.zone(card.controller, card.zone)[0] is not card or not any(
        applies(casting.board, source, permission.plays, permission.condition, attempt) is True
        for source, permission in casting.permissions
    ):
        return ability
    there = Objects(THIS, (card.zone,))
    cost = [
        replace(c, objects=there) if isinstance(c, Use) and c.objects == _THIS_IN_HAND else c
        for c in ability.cost
    ]
    return replace(ability, cost=tuple(cost), zones=(card.zone,))


def _for_another_cost(
    casting: CastingContext, obj: GameObject, ability: Activated, barred: tuple[Reason, ...]
) -> Iterator[Proposal]:
    """CR 118.9, 602.2b. It replaces the keyword's own cost: a cycled card is still discarded."""
    attempt = Attempt("activate", obj, obj.zone, frozenset({ability.keyword or ""}))
    kept = tuple(c for c in ability.cost if isinstance(c, Use) and c.objects == _THIS_IN_HAND)
    offered = set()
    for source, offer in casting.alternatives:
        verdict = applies(casting.board, source, offer.plays, offer.condition, attempt)
        if verdict and (source.name, verdict) not in offered:
            offered.add((source.name, verdict))
            reasons = barred if verdict is True else (*barred, verdict)
            proposal = _proposal(casting, obj, replace(ability, cost=offer.cost + kept), reasons)
            proposal.alternative_cost = offer.via
            proposal.granted_by = proposal.granted_by if source is obj else source
            yield proposal


def _barred(
    casting: CastingContext, obj: GameObject, ability: Activated, is_effect: bool
) -> tuple[Reason, ...]:
    if obj.zone not in ability.zones and not is_effect:
        places = " or ".join(PLACES[zone] for zone in ability.zones)
        return (Reason("permission", "113.6", f"This ability works only from {places}."),)
    if is_effect and any(map(_takes_its_source, walk(ability.cost))):
        return (_NO_SOURCE,)
    if ability.by is Who.YOU:
        return () if obj.controller == YOU else (_NOT_YOURS,)
    verdict = is_among(YOU, ability.by, Context(casting.board, obj))
    return () if verdict is True else (verdict or _NOT_YOURS,)


def _lost_face_up(casting: CastingContext, obj: GameObject, way: Activated) -> tuple[Reason, ...]:
    """CR 702.37e, 702.168d: it must have the morph or disguise cost if it were face up."""
    board = casting.board
    if not board.statics(Continuous):
        return ()
    turned = replace(obj, entry=replace(obj.entry, face_down=False))
    front = stated(turned.entry, Zone.BATTLEFIELD)
    traits = board.showing(turned, front).traits
    # A resolved effect on many objects goes on applying to it as it turns (CR 611.2c).
    stripped = way not in obj.traits.abilities and any(
        effect.locked and LoseAbilities() in effect.changes
        for _, effect in board.statics(Continuous)
    )
    if stripped or way.keyword not in traits.keywords:
        rule = "702.168d" if way.keyword == "disguise" else "702.37e"
        return (Reason("prohibited", rule, f"Face up, it would have no {way.keyword} cost."),)
    return tuple(
        doubt_of(obj, line)
        for line in traits.of(Unread)
        if line not in front.abilities
        and Touches.LESS_MANA in line.touches  # It may lose its text.
    )


def _takes_its_source(term: Term) -> bool:
    own_counters = (isinstance(term, RemoveCounters) and term.among is None) or (
        isinstance(term, PutCounters) and term.on is None
    )
    return own_counters or term == THIS or isinstance(term, TapSymbol | UntapSymbol)


@cached(1024)
def _for_activator(ability: Activated) -> Activated:
    """CR 109.5: in an activated ability, "you" is whoever activates it."""

    def reworded(term: Any) -> Any:
        if isinstance(term, tuple):
            return tuple(map(reworded, term))
        if isinstance(term, Term):
            fields = {name: reworded(getattr(term, name)) for name in term.__struct_fields__}
            return replace(term, **fields)
        return Who.THAT if term is Who.YOU else term

    return replace(ability, cost=reworded(ability.cost), targeting=reworded(ability.targeting))


def _by_rule(obj: GameObject) -> tuple[Activated, ...]:
    """The special actions that the rules, and no text, give it."""
    entry = obj.entry
    if obj.zone is Zone.OUTSIDE:
        return (_COMPANION,)  # CR 116.2g
    if obj.zone is Zone.COMMAND and entry.card is not None:
        if entry.face_down:
            return (_REVEAL_AGENDA,) if "conspiracy" in of_face(entry.card, 0).types else ()
        return (_PLANAR_DIE,) if "plane" in obj.traits.types else ()
    if obj.zone is not Zone.BATTLEFIELD or entry.card is None:
        return ()
    if entry.face_down:
        if "manifest" in entry.cast_with or "cloak" in entry.cast_with:  # CR 701.40c, 701.58c
            return _manifested(entry.card)
        # One that has no morph or disguise is taken to be manifested.
        is_plain = entry.type_line is None and not face_down(entry.card).abilities
        return _manifested(entry.card) if is_plain else ()
    if len(entry.card.faces) > 1 and "room" in obj.traits.types and is_room(entry.card):
        return tuple(door for i, door in _doors(entry.card) if i not in entry.unlocked)
    return ()


@cached(1024)
def _doors(card: Card) -> tuple[tuple[int, Activated], ...]:
    """CR 709.5e."""
    doors = []
    for index, face in enumerate(card.faces):
        if (cost := recipe_of(of_face(card, index)).mana) is not None:
            text = f"Unlock {face.name}."
            door = Activated(text, cost, keyword="unlock", special=True, timing="sorcery")
            doors.append((index, door))
    return tuple(doors)


@cached(1024)
def _manifested(card: Card) -> tuple[Activated, ...]:
    """CR 701.40b, 701.58b."""
    front = of_face(card, 0)
    if "creature" not in front.types or front.mana_cost is None:
        return ()
    cost = (PayMana(ManaCost(front.mana_cost.generic, front.mana_cost.symbols)),)  # CR 107.3g
    return (Activated("Turn it face up.", cost, keyword="manifest", special=True),)


def _unread_ability(casting: CastingContext, obj: GameObject, line: Unread) -> list[Proposal]:
    card = obj.entry.card
    if obj.controller != YOU and Clue.OTHERS_ACTIVATE not in clues_of(line, card):
        return []
    ability = legible_part(line, card, obj in casting.board.effects)
    ability = ability if obj.controller == YOU else _for_activator(ability)
    proposal = _proposal(casting, obj, ability, (doubt_of(obj, line),))
    if ability.special:  # An unknown keyword escapes bans, but may as well be an ability.
        proposal.attempt.action = "activate"
    return [proposal]


def _proposal(
    casting: CastingContext, obj: GameObject, ability: Activated, reasons: tuple[Reason, ...]
) -> Proposal:
    keyword = ability.keyword
    words = frozenset((keyword,) if keyword else ())
    attempt = Attempt(
        "special" if ability.special else "activate", obj, obj.zone,
        words | {BORROWED} if ability.borrowed else words,
    )  # fmt: skip
    found = Findings(reasons)
    if ability.only_chosen_mana:
        _restrict_mana(casting, attempt, found)
    if ability.timing != "instant":
        _check_timing(casting, ability, attempt, found)
    if ability.condition is not None:
        _check_condition(casting, ability, attempt, found)
    if obj.entry.used:
        found.reasons += spent(casting.board, ability, attempt)
    if casting.bans and TapSymbol() in ability.cost:
        attempt.keywords |= {WITH_TAP}
    check_bans(casting, attempt, found)
    if obj.entry.summoning_sick and _needs_haste(ability.cost):
        _check_sickness(casting, attempt, found)
    costs = _costs(casting, obj, ability, found) if mentions(ability, PayManaCost) else ability.cost
    costs = changed_cost(casting.board, keyword, costs) if keyword == "loyalty" else costs
    costs = possible(casting.board, obj, costs, found)
    defined = ability.x_rule is not None and ability.x_rule.equals is not None
    giver = givers(casting.board, obj.traits, ability)[0]
    return Proposal(
        obj, attempt, _face(obj, ability), costs, keyword or "normal",
        None if giver is obj else giver,
        ability=ability, modifiers=ability.modifiers, x_rule=ability.x_rule,
        has_x=asks_for_x(costs) and not defined,
        minds_x=mentions(ability.targeting, X) or bool(found.checks),
        targeting=ability.targeting, reasons=found.reasons, checks=found.checks,
    )  # fmt: skip


def _restrict_mana(casting: CastingContext, attempt: Attempt, found: Findings) -> None:
    try:
        attempt.only_mana = types_of(Palette("chosen"), Context(casting.board, attempt.subject))
    except Undecided as undecided:
        found.reasons += (doubt(undecided),)
    else:
        found.reasons += () if attempt.only_mana else (_NO_COLOR,)


def _costs(casting: CastingContext, obj: GameObject, ability: Activated, found: Findings) -> Costs:
    """With the card's mana cost filled in, in which X is 0 off the stack (CR 107.3g)."""
    cost = obj.traits.mana_cost
    if PayManaCost(of_host=True) in ability.cost:
        host = None if obj.entry.attached_to is None else casting.board.by_id(obj.entry.attached_to)
        cost = host.traits.mana_cost if host else None
    mana = None if cost is None else (PayMana(ManaCost(cost.generic, cost.symbols)),)
    costs = with_mana_cost(ability.cost, mana)
    if costs is None:
        found.reasons += (NO_MANA_COST,)
    return costs or ()


def _face(obj: GameObject, ability: Activated) -> str:
    card, names = obj.entry.card, obj.traits.names
    if card is None or len(card.faces) == 1:
        return obj.name
    if ability.keyword == "unlock":
        return next(card.faces[index].name for index, door in _doors(card) if door is ability)
    if len(names) == 1:
        return names[0]
    halves = [f.name for i, f in enumerate(card.faces) if ability in of_face(card, i).abilities]
    return halves[0] if halves else card.faces[0].name


def _check_timing(
    casting: CastingContext, ability: Activated, attempt: Attempt, found: Findings
) -> None:
    if ability.timing == "as_cast":
        _check_could_cast(casting, attempt.subject, found)
    elif casting.late:
        what, rule = _SLOW.get(ability.keyword or "", ("It can be activated", "602.5d"))
        check_flash(casting, attempt, (), too_late(what, rule, casting.late), found)


def _check_could_cast(casting: CastingContext, card: GameObject, found: Findings) -> None:
    """CR 116.2f, 702.62c: timing and prohibitions count, but not targets or cost."""
    spell = casting.board.as_spell(card)
    recipe, attempt = recipe_of(spell.traits), Attempt("cast", spell, card.zone)
    begun = Findings()
    if casting.late and not recipe.fast and "flash" not in card.traits.keywords:
        reason = slow_spell(spell.traits.types, casting.late)
        check_flash(casting, attempt, recipe.flashes, reason, begun)
    check_bans(casting, attempt, begun)
    check_own_limits(casting, recipe, attempt, begun)
    found.reasons += begun.reasons


def _check_condition(
    casting: CastingContext, ability: Activated, attempt: Attempt, found: Findings
) -> None:
    source, condition = attempt.subject, ability.condition
    waits = must_wait(None, condition, False) or mentions(condition, X)
    verdict = False if waits else applies(casting.board, source, None, condition, attempt)
    if verdict is True:
        return
    rule = "116.2h" if ability.keyword == "foretell" else "602.5"
    if mentions(condition, During):
        reason = Reason("timing", rule, "Its own text does not allow it at this time.")
        if ability.keyword == "foretell":
            check_flash(casting, attempt, (), reason, found)
            return
    else:
        reason = Reason("prohibited", rule, "The condition for activating it is not met.")
    if waits:
        found.checks += (Check(((source, None, condition),), True, reason),)
    else:
        found.reasons += (verdict or reason,)


@cached(4096)
def _needs_haste(costs: Costs) -> bool:
    return any(isinstance(part, TapSymbol | UntapSymbol) for part in costs)


def _check_sickness(casting: CastingContext, attempt: Attempt, found: Findings) -> None:
    """CR 302.6, 702.10c."""
    traits = attempt.subject.traits
    if "creature" not in traits.types or "haste" in traits.keywords:
        return
    subject = attempt.subject
    doubts = [doubt_of(subject, line) for line in traits.of(Unread) if line.aspect == "haste"]
    reason = doubts[0] if doubts else _SICK
    for source, rule in casting.board.statics(AsThoughHaste):
        plays = Plays(("activate",), filter=rule.filter)
        verdict = applies(casting.board, source, plays, rule.condition, attempt)
        if verdict is True:
            return
        reason = verdict or reason
    found.reasons += (reason,)
