"""Objects that look as if they could help to pay, and what stops each."""

from collections.abc import Container, Iterable, Iterator
from contextlib import suppress

import msgspec

from castable.board import mana as mana_rules
from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import covers, holds, matches
from castable.board.objects import GameObject
from castable.board.printed import printed
from castable.board.production import types_of
from castable.board.reasons import Cause, Unusable
from castable.casting.judging import mentions
from castable.explain.parts import CostParts
from castable.explain.words import listed, tallied
from castable.payment.encode.mana_kinds import substitutes_for
from castable.payment.problem import Bill
from castable.structs import replace
from castable_models.mana import MANA_TYPES
from castable_models.position.state import YOU
from castable_models.vocabulary.casting import CostProhibition, Prohibition
from castable_models.vocabulary.continuous import Continuous, LoseAbilities, SetTypes
from castable_models.vocabulary.costs import PayLife, TapSymbol, UntapSymbol, Use, Verb
from castable_models.vocabulary.footprint import HAND, footprint
from castable_models.vocabulary.mana_abilities import ManaAbility, Palette
from castable_models.vocabulary.terms import HasChosen, Zone, walk

_HERE = Zone.BATTLEFIELD
_TAPPED_FOR = {
    "convoke": {"creature"},
    "improvise": {"artifact"},
    "waterbend": {"creature", "artifact"},
}


class Snag(msgspec.Struct, frozen=True):
    cause: Cause
    rule: str
    words: str
    """What follows the names. `is|are` is the verb for one and for several."""
    card: str | None = None


_TAPPED = Snag("tapped", "701.26a", "is|are tapped")
_SICK = Snag("summoning_sick", "302.6", "has|have summoning sickness")
_PHASED = Snag("phased_out", "702.26b", "is|are phased out")
_USED = Snag("used", "602.5b", "has|have been used as often as allowed")
_UNMET = Snag("condition", "602.5", "has|have a condition that is not met")
_SLOW = Snag("timing", "602.5d", "makes|make mana only when you could cast a sorcery")
_EARLY = Snag("timing", "602.5e", "can|can be used only before you begin, not while you pay")
_NO_PRIORITY = Snag("timing", "304.5", "needs|need priority, and something is resolving")
_NOTHING = Snag("condition", "106.5", "makes|make no mana as things stand")
_RESTRICTED = Snag("restricted", "106.6", "makes|make mana that cannot be spent on this")
_NOT_SNOW = Snag("restricted", "107.4h", "is|are not snow")
_COSTLY = Snag("cost", "118.3", "makes|make that mana only for a cost that you cannot pay")


def unusable_sources(itemised: CostParts, mask: int, types: str) -> tuple[Unusable, ...]:
    """Those that would give mana of these types, but give none of the mask's kinds."""
    board, found = itemised.board, []
    aiding = {
        word for aid in substitutes_for(itemised.price.total) for word in _TAPPED_FOR.get(aid, ())
    }
    for obj in board.zone(YOU, Zone.BATTLEFIELD):
        with suppress(Undecided):
            helps = len(set(types)) > 5 or not obj.traits.colors.isdisjoint(types)
            if obj.entry.tapped and helps and not aiding.isdisjoint(obj.traits.types):
                found.append((obj, _TAPPED))
            elif snag := (
                _of_source(itemised, obj, mask, types)
                or _if_changed(board, obj, types)
                or _off_palette(board, obj, types)
            ):
                found.append((obj, snag))
    found += _phased_out(board, types)
    return (*_grouped(found), *_floating(itemised, mask, types))


def idle_sources(board: Board, usable: Container[GameObject]) -> tuple[Unusable, ...]:
    """Your permanents that look as if they could make mana, and are not among the `usable`."""
    found = []
    for obj in board.zone(YOU, _HERE):
        with suppress(Undecided):
            if obj not in usable and (snag := _why_idle(board, obj)):
                found.append((obj, snag))
    return tuple(_grouped([*found, *_phased_out(board, MANA_TYPES)]))


def _why_idle(board: Board, obj: GameObject) -> Snag | None:
    for ability in obj.traits.of(ManaAbility):
        if _HERE in ability.zones:
            snag = why_not_activated(board, obj, ability)
            return snag or (
                _COSTLY
                if _made(board, obj, ability, MANA_TYPES)
                else _off_palette(board, obj, MANA_TYPES) or _NOTHING
            )
    return _if_changed(board, obj, MANA_TYPES)


def _phased_out(board: Board, types: str) -> Iterator[tuple[GameObject, Snag]]:
    for entry in board.state.players[YOU].battlefield:
        if entry.phased_out and entry.card:
            obj = GameObject(entry, Zone.BATTLEFIELD, YOU, printed(entry.card, entry.face, _HERE))
            with suppress(Undecided):
                if any(_made(board, obj, ability, types) for ability in obj.traits.of(ManaAbility)):
                    yield obj, _PHASED


def _made(board: Board, obj: GameObject, ability: ManaAbility, types: str) -> int:
    """The most mana of these types that one activation would make."""
    if _HERE not in ability.zones:
        return 0
    outcomes = mana_rules.yields(board, obj, ability, 1, obj)
    wanted = ([n for mana, n in each.lots if set(mana.types) & set(types)] for each in outcomes)
    return max(map(sum, wanted), default=0)


def _of_source(itemised: CostParts, obj: GameObject, mask: int, types: str) -> Snag | None:
    """What stops the ability that would give most, unless another gives as much."""
    options = [
        (made, _of_ability(itemised, obj, ability, mask))
        for ability in obj.traits.of(ManaAbility)
        if (made := _made(itemised.board, obj, ability, types))
    ]
    best = max(options, key=lambda option: (option[0], option[1] is None), default=None)
    return best[1] if best else None


def why_not_activated(board: Board, obj: GameObject, ability: ManaAbility) -> Snag | None:
    """What keeps you from beginning to activate this mana ability, if anything does."""
    if ban := _ban(board, obj):
        return ban
    if obj.entry.tapped and mana_rules.taps(ability):
        return replace(_TAPPED, rule="107.5")
    symbols = any(isinstance(part, TapSymbol | UntapSymbol) for part in ability.cost)
    if symbols and mana_rules.summoning_sick(board, obj):
        return _SICK
    if ability.limit and mana_rules.is_used(obj, ability):
        return _USED
    if ability.only_beforehand and not board.state.has_priority:
        return _NO_PRIORITY
    if not mana_rules.can_activate(board, obj, ability):
        return _UNMET if ability.condition else _SLOW
    return None


def _of_ability(
    itemised: CostParts, obj: GameObject, ability: ManaAbility, mask: int
) -> Snag | None:
    if snag := why_not_activated(itemised.board, obj, ability):
        return snag
    card = itemised.trial.bill.card
    if (
        ability.only_beforehand
        and card
        and card.moves[0].changes & footprint(ability).changes & HAND
    ):
        return _EARLY
    group = itemised.resources.inventory.group_of(obj).number
    sources = [
        source
        for source in itemised.trial.supply.sources
        if source.origin.group == group
        and (source.origin.ability == ability or any(ability == a for _, a in source.origin.others))
    ]
    if sources and not any(kinds & mask for source in sources for kinds, _ in source.makes):
        if not ability.restriction:
            return _NOT_SNOW if _wants_snow(itemised, mask) else _RESTRICTED
        asks = obj.entry.chosen and mentions(ability.restriction, HasChosen)
        choice = f", as {_choice(obj)} was chosen" if asks else ""
        return replace(_RESTRICTED, words=_RESTRICTED.words + choice)
    bills = tuple(Bill(s.pips, s.life, s.demands, itemised.trial.bill.card) for s in sources)
    if bills and itemised.trial.payer.affordable(itemised.trial.supply, bills):
        return None
    return _cost_ban(itemised, obj, ability) or _COSTLY


def _choice(obj: GameObject) -> str:
    return listed([str(choice) for choice in obj.entry.chosen])


def _off_palette(board: Board, obj: GameObject, types: str) -> Snag | None:
    """The game decides which types it makes, and none is wanted: Command Tower, Chrome Mox."""
    abilities = [each for each in obj.traits.of(ManaAbility) if _HERE in each.zones]
    if any(_made(board, obj, ability, types) for ability in abilities):
        return None
    palette = next((t for t in walk(tuple(abilities)) if isinstance(t, Palette)), None)
    if palette is None or palette.of == "paid":
        return None
    made = types_of(palette, Context(board, obj))
    if not set(made).isdisjoint(types) or (palette.colors_only and types == "C"):
        return None
    rule, cause = "106.5", "as things stand"
    if palette.of == "commander":
        rule = "903.4" if made else "903.4f"
        cause = (
            "by your commander's colour identity"
            if made
            else "with no commander to give it a colour"
        )
    elif palette.of == "chosen":
        rule, cause = "607.2d", f"as {_choice(obj)} was chosen"
    elif palette.of == "imprinted" and obj.entry.imprinted is None:
        cause = "with nothing `imprinted`"
    return Snag("condition", rule, f"makes|make no such mana {cause}")


def _wants_snow(itemised: CostParts, mask: int) -> bool:
    return any(symbol == "S" and part.mask == mask for part, symbol in itemised.symbols.items())


def _ban(board: Board, obj: GameObject) -> Snag | None:
    attempt = mana_rules.activation(obj)
    for source, ban in board.statics(Prohibition):
        if "activate" in ban.plays.actions and not ban.unless_sorcery_timing:
            context = Context(board, source, attempt)
            if covers(ban.plays, attempt, context) and holds(ban.condition, context):
                words = f"is|are shut off by {source.name}"
                return Snag("prohibited", "602.5", words, source.name)
    return None


def _cost_bans(itemised: CostParts, attempt: Attempt) -> Iterator[tuple[CostProhibition, Context]]:
    for source, ban in itemised.board.statics(CostProhibition):
        context = Context(itemised.board, source, attempt)
        if covers(ban.plays, attempt, context) and holds(ban.condition, context):
            yield ban, context


def _cost_ban(itemised: CostParts, obj: GameObject, ability: ManaAbility) -> Snag | None:
    life = any(isinstance(part, PayLife) for part in ability.cost)
    gives_up = any(isinstance(part, Use) and part.verb is Verb.SACRIFICE for part in ability.cost)
    for ban, context in _cost_bans(itemised, mana_rules.activation(obj)):
        if (life and ban.life) or (gives_up and ban.sacrifice):
            name = context.source.name
            return Snag("prohibited", "101.2", f"has|have a cost that {name} forbids", name)
    return None


def _if_changed(board: Board, obj: GameObject, types: str) -> Snag | None:
    """It would make such mana as printed, but has lost the ability."""
    entry = obj.entry
    if entry.card is None or entry.face_down:
        return None
    now = obj.traits.of(ManaAbility)
    lost = [a for a in printed(entry.card, entry.face, _HERE).of(ManaAbility) if a not in now]
    if not any(_made(board, obj, a, types) for a in lost):
        return None
    if any(_made(board, obj, a, types) for a in now):
        return None
    for source, effect in board.statics(Continuous):
        changes = [term for term in walk(effect) if isinstance(term, LoseAbilities | SetTypes)]
        if changes and matches(effect.affects.filter, obj, Context(board, source)):
            rule = "305.7" if isinstance(changes[-1], SetTypes) else "613.1f"
            words = f"has|have lost that ability to {source.name}"
            return Snag("changed", rule, words, source.name)
    return Snag("changed", "613.1", "has|have lost that ability")


def _floating(itemised: CostParts, mask: int, types: str) -> Iterator[Unusable]:
    barred = [
        mana for kind, mana in itemised.resources.pool if mana.types in types and not kind & mask
    ]
    if barred:
        amount = "".join(f"{{{mana.types}}}" for mana in barred)
        card = next((mana.source.name for mana in barred if mana.source), None)
        message = f"The {amount} in your pool cannot be spent on this."
        yield Unusable(
            (itemised.board.state.players[YOU].id,), "restricted", "106.6", message, card
        )


def unusable_objects(itemised: CostParts, cost: Use) -> tuple[Unusable, ...]:
    """Permanents of the kind that the cost asks for, to which it cannot be done."""
    attempt, found = itemised.price.total.attempt, []
    context = Context(itemised.board, attempt.subject, attempt)
    for obj in itemised.board.zone(YOU, _HERE) if _HERE in cost.objects.zones else ():
        with suppress(Undecided):
            if cost.verb is Verb.TAP and obj.entry.tapped:
                untapped = replace(obj, entry=replace(obj.entry, tapped=False))
                found += [(obj, _TAPPED)] * matches(cost.objects.filter, untapped, context)
            elif cost.verb is Verb.SACRIFICE and matches(cost.objects.filter, obj, context):
                found += [(obj, snag) for snag in _kept(itemised, obj, attempt)][:1]
    return tuple(_grouped(found))


def _kept(itemised: CostParts, obj: GameObject, attempt: Attempt) -> Iterator[Snag]:
    for ban, context in _cost_bans(itemised, attempt):
        if ban.sacrifice is not None and matches(ban.sacrifice, obj, context):
            name = context.source.name
            yield Snag("prohibited", "101.2", f"is|are kept from being sacrificed by {name}", name)


def _grouped(found: Iterable[tuple[GameObject, Snag]]) -> Iterator[Unusable]:
    by_snag: dict[Snag, list[GameObject]] = {}
    for obj, snag in found:
        by_snag.setdefault(snag, []).append(obj)
    for snag, objects in by_snag.items():
        verbs, _, rest = snag.words.partition(" ")
        verb = verbs.split("|")[len(objects) > 1]
        message = f"{tallied(obj.name for obj in objects)} {verb} {rest}."
        yield Unusable(tuple(obj.id for obj in objects), snag.cause, snag.rule, message, snag.card)
