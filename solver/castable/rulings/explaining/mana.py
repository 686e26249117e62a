"""Reasons about mana: too little, the wrong types, or sources that the rest of the cost needs."""

from collections import Counter

from msgspec.structs import replace

from castable.board.objects import GameObject
from castable.board.reasons import Reason
from castable.payment.conflicts import Part
from castable.pricing.purse import aids_for
from castable.rulings.explaining.tab import FUSSY_X, GENERIC, Tab, types_in
from castable.rulings.explaining.unusable import unusable_sources
from castable.rulings.words import MANA_WORDS, capital, listed, number, tallied
from castable_models.mana import MANA_TYPES, ManaCost


def reasons_for_mana(tab: Tab) -> list[Reason]:
    """None if its mana alone can be paid."""
    trial, parts = tab.trial, list(tab.symbols)
    if not trial.fails(parts):
        return []
    typed = [part for part in parts if tab.symbols[part] != GENERIC]
    found = [(_too_few(tab, conflict), conflict) for conflict in trial.conflicts(typed)]
    whole = Part(sum(part.count for part in parts), _union(parts, tab.mask_of(ManaCost(1))))
    have = trial.most(whole)
    told = sum((reason.need or 0) - (reason.have or 0) for reason, _ in found)
    if whole.count - have > told or (not have and len(parts) > 1):
        found = [(_too_little(tab, whole, have), [whole]), *(found if have else ())]
    if not found:
        conflict = trial.conflict(parts)
        found = [(_too_few(tab, conflict), conflict)]
    reasons: list[Reason] = []
    for reason, conflict in found:
        known = [each for earlier in reasons for each in earlier.unusable]
        idle = unusable_sources(tab, _union(conflict), _types_wanted(tab, conflict))
        said = {id for each in known for id in each.ids}
        reasons.append(replace(reason, unusable=tuple(u for u in idle if u.ids[0] not in said)))
    return reasons


def _union(parts: list[Part], mask: int = 0) -> int:
    for part in parts:
        mask |= part.mask or 0
    return mask


def types_for(tab: Tab, part: Part) -> str:
    """The mana types that pay for it, whether or not any source at hand may be used."""
    symbol = tab.symbols.get(part, GENERIC)
    stated = tab.price.total.x_types if symbol == FUSSY_X else symbol
    return types_in(part.mask or 0) or "".join(t for t in MANA_TYPES if t in stated) or MANA_TYPES


def _types_wanted(tab: Tab, parts: list[Part]) -> str:
    return "".join(types_for(tab, part) for part in parts if part.is_mana)


def _rule(tab: Tab) -> str:
    """CR 602.2b makes the rule for spells that of abilities too."""
    return "118.3" if tab.case.proposal.attempt.action == "special" else "601.2h"


def _you_can(tab: Tab, have: int) -> str:
    amount = f"only {number(have)}" if have else "none"
    aids = aids_for(tab.price.total)
    return f"with {listed(aids)} you can pay {amount}" if aids else f"you can make {amount}"


def _too_little(tab: Tab, whole: Part, have: int) -> Reason:
    cost = str(tab.price.total.mana)
    dearer = [each for each in tab.price.adjustments if each.change != "less" and each.card]
    raised = tab.price.total.mana.mana_value() - tab.price.base.mana_value()
    card = dearer[0].card if dearer and whole.count - raised <= have else None
    subject = f"With {card}, it" if card else "It"
    message = f"{subject} needs {number(whole.count)} mana; {_you_can(tab, have)}."
    ids = tuple(obj.id for obj in tab.objects(tab.trial.groups(whole)))
    return Reason("mana", _rule(tab), message, card, whole.count, have, None, (cost,), ids)


def _too_few(tab: Tab, parts: list[Part]) -> Reason:
    need = sum(part.count for part in parts)
    have = need - sum(tab.trial.missing(parts).values())
    texts = tuple(tab.text(part) for part in parts)
    if len(parts) == 1:
        objects = tab.objects(tab.trial.groups(parts[0]))
        sources = f", from {tallied(obj.name for obj in objects)}" if objects and have else ""
        kind = _kind(tab, parts[0])
        message = f"{texts[0]} needs {number(need)} {kind}; {_you_can(tab, have)}{sources}."
    else:
        objects = _contested(tab, parts)
        numbers = f"Of those {number(need)} mana {_you_can(tab, have)}."
        message = f"{_compete(texts, objects)} {numbers}"
    ids = tuple(obj.id for obj in objects)
    return Reason("mana", _rule(tab), message, None, need, have, None, texts, ids)


def _kind(tab: Tab, part: Part) -> str:
    if tab.symbols[part] == "S":
        return "mana from snow sources" if part.count > 1 else "mana from a snow source"
    types = types_for(tab, part)
    return "mana" if types == MANA_TYPES else f"{type_words(types)} mana"


def type_words(types: str) -> str:
    return listed([MANA_WORDS[letter] for letter in types], "or")


def _contested(tab: Tab, parts: list[Part]) -> list[GameObject]:
    """The objects that two of the parts could use."""
    wanted = Counter(group for part in parts for group in tab.trial.groups(part))
    return tab.objects(group for group, count in wanted.items() if count > 1)


def _compete(texts: tuple[str, ...], objects: list[GameObject]) -> str:
    parts = listed([f"\u201c{text}\u201d" if " " in text else text for text in texts])
    if not objects:
        return f"{parts} cannot {'both' if len(texts) == 2 else 'all'} be paid."
    verb = "both need" if len(texts) == 2 else "compete for"
    return f"{parts} {verb} {tallied(obj.name for obj in objects)}."


def _in_words(tab: Tab, parts: list[Part], without: Part | None = None) -> str:
    mana = sorted((p for p in parts if p.is_mana), key=lambda part: tab.symbols[part] != GENERIC)
    others = [tab.text(part) for part in parts if not part.is_mana and part is not without]
    return listed([*filter(None, ["".join(map(tab.text, mana))]), *others])


def competition(tab: Tab, parts: list[Part]) -> Reason:
    """For parts, not all of them mana, each of which can be paid without the others."""
    objects = _contested(tab, parts)
    texts = tuple(tab.text(part) for part in parts)
    life = next((part for part in parts if not (part.is_mana or part.demand)), None)
    if life is None:
        rule, message = "118.3", capital(_compete(texts, objects))
    else:
        costly = {s.tag.group for s in tab.trial.supply.sources if s.life or s.damage}
        objects = tab.objects(costly) or objects
        through = f" through {tallied(obj.name for obj in objects)}" if objects else ""
        rule = "119.4"
        message = (
            f"Paying {_in_words(tab, parts, life)} costs life{through}, and "
            f"leaves too little of your {tab.trial.supply.life} to {tab.text(life)}."
        )
    return Reason("cost", rule, message, conflict=texts, objects=tuple(obj.id for obj in objects))


def reasons_for_both(tab: Tab) -> list[Reason]:
    """The mana and the rest can each be paid, but not together."""
    parts = [*tab.symbols, *tab.others]
    if not tab.trial.fails(parts):
        return []
    conflict = tab.trial.conflict(parts)
    clash = competition(tab, conflict)
    mana = [part for part in conflict if part.is_mana]
    need = sum(part.count for part in mana)
    have = need - sum(tab.trial.missing([p for p in conflict if not p.is_mana] + mana).values())
    message = f"You can make {_in_words(tab, mana)}, but not with the rest of the cost."
    idle = unusable_sources(tab, _union(mana), _types_wanted(tab, mana))
    short = replace(clash, code="mana", rule=_rule(tab), message=message, need=need, have=have)
    return [replace(short, unusable=idle), clash]
