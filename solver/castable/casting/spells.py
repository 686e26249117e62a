"""Ways to cast one part of a card: permission, alternative cost and options (CR 601.2a-b)."""

from collections.abc import Iterator

from castable.board.context import Attempt
from castable.board.objects import Characteristics, GameObject
from castable.board.printed import FACE_DOWN, bestowed, prototyped
from castable.board.reasons import Reason
from castable.casting.context import CastingContext
from castable.casting.judging import (
    applies,
    asks_for_x,
    is_used,
    mentions,
    must_wait,
    reads_mana_value,
)
from castable.casting.keyword_costs import changed_cost
from castable.casting.outcome import destination, entering_counters, in_place_of_graveyard
from castable.casting.parts import (
    NO_MANA_COST,
    CardPart,
    Recipe,
    joined,
    merged,
    option_sets,
    recipe_of,
    with_mana_cost,
)
from castable.casting.permissions import RULES, ApplicablePermission, admit, givers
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
from castable.casting.targets import minds_mana_value
from castable.structs import MutableStruct, replace
from castable_models.vocabulary.casting import (
    AlternativeCost,
    OptionalCost,
    Permission,
    Prototype,
    SpellAbility,
    XRule,
)
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.targets import Modes, Targeting
from castable_models.vocabulary.terms import Compare, X, Zone, both

LISTED_OPTIONS = 8
"""Each set of options is a play, so only this many different ones are listed in every set."""

_GREATEST_THRESHOLD = 20
"""No card asks for a spell of a greater mana value."""
_NO_KEYWORDS: frozenset[str] = frozenset()
_AFTERMATH = Reason("prohibited", "702.127a", "This half can be cast only from a graveyard.")
_TOO_MANY = Reason("limit", None, "It has too many optional costs to try them all.")

Offer = tuple[AlternativeCost | None, GameObject | None]
"""An alternative cost or none, and the other card that gives it."""
_FULL_PRICE: list[Offer] = [(None, None)]


class Way(MutableStruct):
    """The choices made so far."""

    card: GameObject
    part: CardPart
    applicable: ApplicablePermission
    alternative: AlternativeCost | None
    giver: GameObject | None
    shown: Characteristics
    spell: GameObject
    recipe: Recipe
    prototype: bool
    flash: bool
    """The card has flash where it is."""


def casts(
    casting: CastingContext,
    card: GameObject,
    part: CardPart,
    shown: GameObject,
    permissions: list[ApplicablePermission],
) -> list[Proposal]:
    """Each proposal to cast this part under one of these permissions, with all against it."""
    board = casting.board
    found: list[Proposal] = []
    forms = [part.traits]
    if Prototype in part.traits.by_kind:
        forms += [prototyped(part.traits, p) for p in part.traits.of(Prototype)]
    flash = "flash" in shown.traits.keywords
    for form in forms:
        spell = board.as_spell(card, part.index, form)
        recipe = recipe_of(spell.traits)
        offers = _FULL_PRICE
        if recipe.alternatives or casting.alternatives or shown.traits.granted_by:
            offers = _offers(casting, shown, spell)
        if form.mana_cost and form.mana_cost.xs:
            offers = offers + _offers_with_x(casting, card, part, form, offers)
        if part.kind == "face_down":  # CR 305.9: face up, a land cannot be cast.
            offers = [offer for offer in offers if offer[0] and offer[0].becomes == "face_down"]
            permissions = [
                applicable for applicable in permissions if applicable.permission.instead is None
            ]
        for applicable in permissions:
            permission = applicable.permission
            # CR 118.9a: a permission's own cost is the one alternative cost allowed.
            for alternative, giver in offers if permission.instead is None else _FULL_PRICE:
                if not _go_together(permission, alternative, card.zone):
                    continue
                way = Way(
                    card, part, applicable, alternative, giver, form, spell, recipe,
                    form is not part.traits, flash,
                )  # fmt: skip
                if alternative is None or not alternative.becomes or _transform(casting, way):
                    found += _with_options(casting, way)
    return found


def _offers(casting: CastingContext, card: GameObject, spell: GameObject) -> list[Offer]:
    offers: dict[object, Offer] = {None: (None, None)}
    for traits in (spell.traits, card.traits):
        for cost in recipe_of(traits).alternatives:
            for giver in givers(casting.board, traits, cost):
                other = None if giver is None or giver.entry is card.entry else giver
                offers.setdefault((cost, other and other.name), (cost, other))
    for source, cost in casting.alternatives:
        e = source.entry
        alike = (cost, source.name, source.controller, e.used, e.chosen, e.counters, e.attached_to)
        offers.setdefault(alike, (cost, source))
    return list(offers.values())


def _offers_with_x(
    casting: CastingContext,
    card: GameObject,
    part: CardPart,
    form: Characteristics,
    known: list[Offer],
) -> list[Offer]:
    """Those that the spell gains only once X makes its mana value great enough (CR 601.4)."""
    board = casting.board
    reaches = [effect.affects for _, effect in board.statics(Continuous)]
    if not any(Zone.STACK in each.zones and reads_mana_value(each) for each in reaches):
        return []
    seen = {cost for cost, _ in known}
    found: list[Offer] = []
    for x in range(1, _GREATEST_THRESHOLD + 1):
        spell = board.as_spell(card, part.index, form, x)
        for cost, giver in _offers(casting, spell, spell):
            if cost is not None and cost not in seen:
                seen.add(cost)
                enough = both(cost.condition, Compare(X(), ">=", x))
                found.append((replace(cost, condition=enough), giver))
    return found


def _go_together(permission: Permission, cost: AlternativeCost | None, zone: Zone) -> bool:
    """A permission that names an alternative cost needs it, and extends it to its own zone."""
    if permission.needs_via is not None:
        return cost is not None and cost.via == permission.needs_via
    return cost is None or cost.from_zones is None or zone in cost.from_zones


def _transform(casting: CastingContext, way: Way) -> bool:
    """Make it the face-down spell or the Aura that its alternative cost says, if it can be."""
    if way.alternative and way.alternative.becomes == "face_down":  # CR 702.37c, 708.4
        if way.prototype:
            return False
        way.shown, way.flash = FACE_DOWN, False
    else:
        way.shown = bestowed(way.shown)
        # CR 702.103d, 601.3e: flash that is given to creature cards misses it.
        way.flash = (
            way.flash and "flash" in casting.board.showing(way.card, way.shown).traits.keywords
        )
    way.spell = casting.board.as_spell(way.card, traits=way.shown)
    way.recipe = recipe_of(way.spell.traits)
    return True


def _with_options(casting: CastingContext, way: Way) -> Iterator[Proposal]:
    offered = way.recipe.options
    if not offered and not casting.options:
        if proposal := _proposal(casting, way, ()):
            yield proposal
        return
    doubts: dict[OptionalCost, Reason] = {}
    attempt = _attempt(way, ())
    usable = []
    for source, option in (*[(way.spell, option) for option in offered], *casting.options):
        if verdict := applies(casting.board, source, option.plays, option.condition, attempt):
            usable.append(option)
            if verdict is not True:
                doubts[option] = verdict
    single = tuple(option for option in usable if not option.repeatable)
    sets = option_sets(single[:LISTED_OPTIONS])
    for chosen in (*sets, *([single] if len(single) > LISTED_OPTIONS else [])):
        if proposal := _proposal(casting, way, chosen):
            proposal.repeatable = tuple(o for o in usable if o.repeatable and o not in doubts)
            proposal.reasons += tuple(doubts[option] for option in chosen if option in doubts)
            if len({option.option for option in single}) < len(single):
                proposal.option_numbers = tuple([single.index(option) + 1 for option in chosen])
            if len(chosen) > LISTED_OPTIONS:
                proposal.reasons += (_TOO_MANY,)
            yield proposal


def _attempt(way: Way, options: tuple[str, ...]) -> Attempt:
    permission, keywords = way.applicable.permission, _NO_KEYWORDS
    # A card that warp exiled is not cast for its warp cost (CR 702.185c).
    if permission.via not in ("normal", "warp"):
        keywords = frozenset({permission.via})
    if way.alternative:
        keywords |= {way.alternative.via}
    elif permission.instead is not None and not keywords:
        keywords = frozenset({"alternative"})
    if options:
        keywords = keywords.union(options, ["kicker" for option in options if "kicker" in option])
    zone = Zone.EXILE if way.part.kind == "prepared" else way.card.zone  # CR 723.3c
    return Attempt("cast", way.spell, zone, keywords)


def _proposal(
    casting: CastingContext, way: Way, chosen: tuple[OptionalCost, ...]
) -> Proposal | None:
    """None if another card's permission or alternative cost does not cover this spell."""
    recipe, applicable, alternative = way.recipe, way.applicable, way.alternative
    permission = applicable.permission
    options = tuple([option.option for option in chosen]) if chosen else ()
    if way.prototype:
        options = ("prototype", *options)
    attempt = _attempt(way, options)
    proposal = Proposal(
        way.card, attempt, way.part.name, permission=applicable.label, options=options,
        modifiers=recipe.modifiers + applicable.modifiers,
        x_rule=recipe.x_rule, any_mana=permission.any_mana,
        targeting=recipe.targeting, shown=way.shown, faces=way.part.faces,
    )  # fmt: skip
    found = Findings()
    _set_costs(casting, way, chosen, proposal, found)
    mana_cost = way.spell.traits.mana_cost
    x_counts = bool(mana_cost and mana_cost.xs and (proposal.has_x or proposal.x_rule))
    admitted = admit(casting, applicable, attempt, x_counts)
    if admitted is None:
        return None
    found.reasons, found.checks = admitted[0] + found.reasons, admitted[1]
    if alternative and not _check_alternative(casting, way, alternative, attempt, found, x_counts):
        return None
    if casting.late:
        _check_timing(casting, way, chosen, attempt, found, x_counts)
    check_bans(casting, attempt, found, x_counts)
    check_own_limits(casting, recipe, attempt, found)
    if way.part.kind == "aftermath" and attempt.zone is not Zone.GRAVEYARD:
        found.reasons += (_AFTERMATH,)
    proposal.reasons, proposal.checks = found.reasons, found.checks
    _set_targets(casting, way, chosen, proposal)
    _describe(casting, way, chosen, proposal)
    return proposal


def _set_costs(
    casting: CastingContext,
    way: Way,
    chosen: tuple[OptionalCost, ...],
    proposal: Proposal,
    found: Findings,
) -> None:
    recipe, permission = way.recipe, way.applicable.permission
    base = way.alternative.cost if way.alternative else permission.instead
    more = permission.extra
    for extra in recipe.additional:
        verdict = applies(casting.board, way.spell, None, extra.condition, proposal.attempt)
        if verdict is True:
            more += extra.cost
        elif verdict:
            found.reasons += (verdict,)
    for option in chosen:
        more += changed_cost(casting.board, option.option, option.cost)
    base = recipe.mana if base is None else with_mana_cost(base, recipe.mana)
    rest = with_mana_cost(more, recipe.mana) if more else more
    # With no permission, there is no telling which cost would be owed.
    if (base is None or rest is None) and way.applicable.label is not None:
        found.reasons += (NO_MANA_COST,)
    proposal.costs = possible(casting.board, way.spell, (base or ()) + (rest or ()), found)
    if recipe.gated:
        rules = way.spell.traits.of(XRule)
        proposal.x_rule = merged(tuple(r for r in rules if _in_force(casting, r, proposal)))
    if asks_for_x(proposal.costs) and (not proposal.x_rule or proposal.x_rule.equals is None):
        skipped = recipe.mana and asks_for_x(recipe.mana) and not asks_for_x(base or ())
        proposal.has_x = not skipped  # CR 107.3b


def _in_force(casting: CastingContext, ability: XRule | SpellAbility, proposal: Proposal) -> bool:
    attempt = proposal.attempt
    return bool(applies(casting.board, attempt.subject, None, ability.condition, attempt))


def _check_alternative(
    casting: CastingContext,
    way: Way,
    cost: AlternativeCost,
    attempt: Attempt,
    found: Findings,
    x_counts: bool,
) -> bool:
    """False if it is another card's and does not speak of this spell."""
    source = way.giver if cost.plays and way.giver else way.spell
    owner = way.giver or way.card
    if must_wait(cost.plays, cost.condition, x_counts):
        found.checks += (Check(((source, cost.plays, cost.condition),), True, _unmet(cost, owner)),)
    else:
        covered = applies(casting.board, source, cost.plays, None, attempt)
        if covered is False:
            return False
        for verdict in (covered, applies(casting.board, source, None, cost.condition, attempt)):
            if verdict is not True:
                found.reasons += (verdict or _unmet(cost, owner),)
    if cost.limit and is_used(owner, "alternative", "cast", cost.via):
        message = f"The alternative cost that {owner.name} gives has been used this turn."
        found.reasons += (Reason("permission", "118.9", message, owner.name),)
    return True


def _unmet(cost: AlternativeCost, source: GameObject) -> Reason:
    message = f"The condition for the {cost.via} cost of {source.name} is not met."
    return Reason("permission", "118.9", message, source.name)


def _check_timing(
    casting: CastingContext,
    way: Way,
    chosen: tuple[OptionalCost, ...],
    attempt: Attempt,
    found: Findings,
    x_counts: bool,
) -> None:
    """CR 117.1a, 601.3c, 702.8a."""
    permission, why = way.applicable.permission, casting.late or ""
    timings = [permission.timing, way.alternative and way.alternative.timing]
    timings += [option.timing for option in chosen]
    if "sorcery" in timings:
        rule = RULES.get(permission.via, "307.5")
        found.reasons += (too_late("It can be cast this way", rule, why),)
    elif not (way.recipe.fast or way.flash or "instant" in timings):
        reason = slow_spell(way.spell.traits.types, why)
        check_flash(casting, attempt, way.recipe.flashes, reason, found, x_counts)


def _set_targets(
    casting: CastingContext, way: Way, chosen: tuple[OptionalCost, ...], proposal: Proposal
) -> None:
    targeting, alternative = way.recipe.targeting, way.alternative
    if way.recipe.gated:
        abilities = way.spell.traits.of(SpellAbility)
        targeting = joined(*[a.targeting for a in abilities if _in_force(casting, a, proposal)])
    if alternative:
        own = targeting if alternative.targeting is None else alternative.targeting
        targeting = joined(own, alternative.more_targets)
    if chosen and (modes := targeting.modes) and any(option.all_modes for option in chosen):
        every = sum(mode.weight for mode in modes.modes)  # CR 702.42a
        targeting = Targeting(targeting.targets, Modes(modes.modes, every, every))
    proposal.targeting = targeting
    same = targeting is way.recipe.targeting
    proposal.minds_x = way.recipe.targets_x if same else mentions(targeting, X)
    if proposal.has_x and not proposal.minds_x:
        proposal.minds_x = bool(proposal.checks) or minds_mana_value(casting.board, targeting)


def _describe(
    casting: CastingContext, way: Way, chosen: tuple[OptionalCost, ...], proposal: Proposal
) -> None:
    permission, alternative = way.applicable.permission, way.alternative
    if alternative:
        proposal.via = proposal.alternative_cost = alternative.via
    elif permission.instead is not None:
        named = permission.via != "normal"
        proposal.via = proposal.alternative_cost = permission.via if named else "alternative"
    if permission.via != "normal":
        proposal.via = permission.via
    source = way.applicable.source
    proposal.granted_by = source if source and source.entry is not way.card.entry else way.giver
    if way.recipe.permanent:
        proposal.goes_to = Zone.BATTLEFIELD
        given = permission.counters + alternative.counters if alternative else permission.counters
        proposal.counters = entering_counters(casting.board, proposal.attempt, given)
    else:
        proposal.goes_to = destination(
            casting.board, proposal.attempt, way.part, permission, chosen
        )
        if proposal.goes_to is Zone.GRAVEYARD:
            proposal.is_for_graveyard = True
            proposal.goes_to = in_place_of_graveyard(casting.board, proposal.attempt)
