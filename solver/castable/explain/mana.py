"""Reasons about mana: too little, the wrong types, or sources that the rest of the cost needs."""

from collections import Counter

from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.explain.parts import FUSSY_X, GENERIC, CostParts, types_in
from castable.explain.unusable import unusable_sources
from castable.explain.words import MANA_WORDS, capital, listed, number, tallied
from castable.payment.conflicts import Part
from castable.payment.encode.mana_kinds import substitutes_for
from castable.structs import replace
from castable_models.mana import MANA_TYPES, ManaCost


def reasons_for_mana(itemised: CostParts) -> list[Reason]:
    """None if its mana alone can be paid."""
    trial, parts = itemised.trial, list(itemised.symbols)
    if not trial.fails(parts):
        return []
    typed = [part for part in parts if itemised.symbols[part] != GENERIC]
    found = [(_too_few(itemised, conflict), conflict) for conflict in trial.conflicts(typed)]
    whole = Part(sum(part.count for part in parts), _union(parts, itemised.mask_of(ManaCost(1))))
    have = trial.most(whole)
    told = sum((reason.need or 0) - (reason.have or 0) for reason, _ in found)
    if whole.count - have > told or (not have and len(parts) > 1):
        found = [(_too_little(itemised, whole, have), [whole]), *(found if have else ())]
    if not found:
        conflict = trial.conflict(parts)
        found = [(_too_few(itemised, conflict), conflict)]
    reasons: list[Reason] = []
    for reason, conflict in found:
        known = [each for earlier in reasons for each in earlier.unusable]
        idle = unusable_sources(itemised, _union(conflict), _types_wanted(itemised, conflict))
        said = {id for each in known for id in each.ids}
        reasons.append(replace(reason, unusable=tuple(u for u in idle if u.ids[0] not in said)))
    return reasons


def _union(parts: list[Part], mask: int = 0) -> int:
    for part in parts:
        mask |= part.mask or 0
    return mask


def types_for(itemised: CostParts, part: Part) -> str:
    """The mana types that pay for it, whether or not any source at hand may be used."""
    symbol = itemised.symbols.get(part, GENERIC)
    stated = itemised.price.total.x_types if symbol == FUSSY_X else symbol
    return types_in(part.mask or 0) or "".join(t for t in MANA_TYPES if t in stated) or MANA_TYPES


def _types_wanted(itemised: CostParts, parts: list[Part]) -> str:
    return "".join(types_for(itemised, part) for part in parts if part.is_mana)


def _rule(itemised: CostParts) -> str:
    """CR 602.2b makes the rule for spells that of abilities too."""
    return "118.3" if itemised.candidate.proposal.attempt.action in ("special", "pay") else "601.2h"


def _you_can(itemised: CostParts, have: int) -> str:
    amount = f"only {number(have)}" if have else "none"
    aids = substitutes_for(itemised.price.total)
    return f"with {listed(aids)} you can pay {amount}" if aids else f"you can make {amount}"


def _too_little(itemised: CostParts, whole: Part, have: int) -> Reason:
    cost = str(itemised.price.total.mana)
    dearer = [each for each in itemised.price.adjustments if each.change != "less" and each.card]
    raised = itemised.price.total.mana.mana_value() - itemised.price.base.mana_value()
    card = dearer[0].card if dearer and whole.count - raised <= have else None
    subject = f"With {card}, it" if card else "It"
    message = f"{subject} needs {number(whole.count)} mana; {_you_can(itemised, have)}."
    ids = tuple(obj.id for obj in itemised.objects(itemised.trial.groups(whole)))
    return Reason("mana", _rule(itemised), message, card, whole.count, have, None, (cost,), ids)


def _too_few(itemised: CostParts, parts: list[Part]) -> Reason:
    need = sum(part.count for part in parts)
    have = need - sum(itemised.trial.missing(parts).values())
    texts = tuple(itemised.text(part) for part in parts)
    if len(parts) == 1:
        objects = itemised.objects(itemised.trial.groups(parts[0]))
        sources = f", from {tallied(obj.name for obj in objects)}" if objects and have else ""
        kind = _kind(itemised, parts[0])
        message = f"{texts[0]} needs {number(need)} {kind}; {_you_can(itemised, have)}{sources}."
    else:
        objects = _contested(itemised, parts)
        numbers = f"Of those {number(need)} mana {_you_can(itemised, have)}."
        message = f"{_compete(texts, objects)} {numbers}"
    ids = tuple(obj.id for obj in objects)
    return Reason("mana", _rule(itemised), message, None, need, have, None, texts, ids)


def _kind(itemised: CostParts, part: Part) -> str:
    if itemised.symbols[part] == "S":
        return "mana from snow sources" if part.count > 1 else "mana from a snow source"
    types = types_for(itemised, part)
    return "mana" if types == MANA_TYPES else f"{type_words(types)} mana"


def type_words(types: str) -> str:
    return listed([MANA_WORDS[letter] for letter in types], "or")


def _contested(itemised: CostParts, parts: list[Part]) -> list[GameObject]:
    """The objects that two of the parts could use."""
    wanted = Counter(group for part in parts for group in itemised.trial.groups(part))
    return itemised.objects(group for group, count in wanted.items() if count > 1)


def _compete(texts: tuple[str, ...], objects: list[GameObject]) -> str:
    parts = listed([f"\u201c{text}\u201d" if " " in text else text for text in texts])
    if not objects:
        return f"{parts} cannot {'both' if len(texts) == 2 else 'all'} be paid."
    verb = "both need" if len(texts) == 2 else "compete for"
    return f"{parts} {verb} {tallied(obj.name for obj in objects)}."


def _in_words(itemised: CostParts, parts: list[Part], without: Part | None = None) -> str:
    mana = sorted(
        (p for p in parts if p.is_mana), key=lambda part: itemised.symbols[part] != GENERIC
    )
    others = [itemised.text(part) for part in parts if not part.is_mana and part is not without]
    return listed([*filter(None, ["".join(map(itemised.text, mana))]), *others])


def competition(itemised: CostParts, parts: list[Part]) -> Reason:
    """For parts, not all of them mana, each of which can be paid without the others."""
    objects = _contested(itemised, parts)
    texts = tuple(itemised.text(part) for part in parts)
    life = next((part for part in parts if not (part.is_mana or part.demand)), None)
    if life is None:
        rule, message = "118.3", capital(_compete(texts, objects))
    else:
        costly = {s.origin.group for s in itemised.trial.supply.sources if s.life or s.damage}
        objects = itemised.objects(costly) or objects
        through = f" through {tallied(obj.name for obj in objects)}" if objects else ""
        rule = "119.4"
        message = (
            f"Paying {_in_words(itemised, parts, life)} costs life{through}, and "
            f"leaves too little of your {itemised.trial.supply.life} to {itemised.text(life)}."
        )
    return Reason("cost", rule, message, conflict=texts, objects=tuple(obj.id for obj in objects))


def reasons_for_both(itemised: CostParts) -> list[Reason]:
    """The mana and the rest can each be paid, but not together."""
    parts = [*itemised.symbols, *itemised.others]
    if not itemised.trial.fails(parts):
        return []
    conflict = itemised.trial.conflict(parts)
    clash = competition(itemised, conflict)
    mana = [part for part in conflict if part.is_mana]
    need = sum(part.count for part in mana)
    have = need - sum(
        itemised.trial.missing([p for p in conflict if not p.is_mana] + mana).values()
    )
    message = f"You can make {_in_words(itemised, mana)}, but not with the rest of the cost."
    idle = unusable_sources(itemised, _union(mana), _types_wanted(itemised, mana))
    short = replace(clash, code="mana", rule=_rule(itemised), message=message, need=need, have=have)
    return [replace(short, unusable=idle), clash]
