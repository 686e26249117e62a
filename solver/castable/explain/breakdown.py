"""How a total cost adds up (CR 601.2f), and where each part of it comes from."""

from collections.abc import Iterator

import msgspec

from castable.board.board import Board
from castable.casting.proposal import Proposal
from castable.casting.symbols import PHYREXIAN_LIFE
from castable.casting.total_cost import Price, repeated
from castable.explain.words import deed
from castable_models.mana import ManaCost
from castable_models.vocabulary.casting import AdditionalCost, OptionalCost
from castable_models.vocabulary.costs import Cost, Costs, OneOf, PayLife, PayMana, Waterbend

Line = dict[str, str | None]

_KINDS = {"more": "increase", "less": "reduction", "minimum": "minimum"}
_ORDER = ("base", "additional", "increase", "reduction", "minimum")


class Origin(msgspec.Struct, frozen=True):
    kind: str
    label: str | None = None
    """The keyword or the like that asks for the cost."""
    card: str | None = None
    """The other card that does."""


_ADDITIONAL = Origin("additional")
Stated = list[tuple[Cost, Origin]]


def breakdown(board: Board, proposal: Proposal, price: Price) -> list[Line]:
    stated = stated_costs(board, proposal, price)
    lines = _mana_lines(stated, price)
    lines += _other_lines(board, stated, price) if price.total.others else ()
    if proposal.attempt.action == "cast" and all(line["kind"] != "base" for line in lines):
        base = _base(proposal)
        lines.append(_line("base", ManaCost(), base.label, base.card))
    for each in price.adjustments:
        label = None if each.card else "commander tax"
        lines.append(_line(_KINDS[each.change], each.mana, label, each.card))
    if len(lines) > 1:
        lines.sort(key=lambda line: _ORDER.index(line["kind"] or ""))
    return lines


def _line(kind: str, mana: ManaCost | None, text: str | None, card: str | None) -> Line:
    return {"kind": kind, "mana": None if mana is None else str(mana), "text": text, "card": card}


def _mana_lines(stated: Stated, price: Price) -> list[Line]:
    x, base = price.announcement.attempt.x, price.base
    generic, symbols, lines = base.generic, list(base.symbols), []
    for cost, origin in stated:
        if isinstance(cost, PayMana) and isinstance(cost.times, int):
            mana, label = cost.mana if cost.times == 1 else cost.mana * cost.times, origin.label
        elif isinstance(cost, Waterbend) and isinstance(cost.amount, int):
            mana, label = ManaCost(cost.amount), "waterbend"
        else:
            continue
        if mana.xs:
            label = ", ".join(filter(None, (label, f"X={x}")))
            mana = ManaCost(mana.generic + mana.xs * x, mana.symbols)
        generic -= mana.generic
        for symbol in mana.symbols:
            if symbol in symbols:
                symbols.remove(symbol)
        lines.append(_line(origin.kind, mana, label, origin.card))
    if generic or symbols:  # One side of an either-or, or an amount that the position decides.
        rest = ManaCost(generic, tuple(sorted(symbols, key=base.symbols.index)))
        lines.append(_line("additional", rest, None, None))
    return lines


def _other_lines(board: Board, stated: Stated, price: Price) -> Iterator[Line]:
    for cost in price.total.others:
        if isinstance(cost, PayLife) and isinstance(cost.amount, int):
            # Life that stands in for a symbol is a way to pay, and no part of the sum.
            cost = PayLife(cost.amount - PHYREXIAN_LIFE * price.for_life)
            if not cost.amount or not any(_alike(cost, each) for each, _ in stated):
                continue
        origin = origin_of(board, stated, cost)
        yield _line(origin.kind, None, deed(cost, board), origin.card)


def _base(proposal: Proposal) -> Origin:
    giver = proposal.granted_by.name if proposal.granted_by else None
    if proposal.ability is not None:
        return Origin("base", proposal.ability.keyword, giver)
    if proposal.alternative_cost is None:
        return Origin("base", "mana cost")
    via = proposal.via
    return Origin("base", "alternative cost" if via in ("normal", "alternative") else via, giver)


def stated_costs(board: Board, proposal: Proposal, price: Price) -> Stated:
    """The play's own costs as its texts state them, each with what asks for it."""
    own, extras = list(proposal.costs), []
    for costs, origin in _extras(board, proposal) if len(own) > 1 or proposal.options else ():
        for cost in costs:
            if cost in own:
                del own[len(own) - 1 - own[::-1].index(cost)]
                extras.append((cost, origin))
    base = rest = _base(proposal)
    if base.label == "mana cost":  # What follows it comes with the permission, as in retrace.
        giver = proposal.granted_by.name if proposal.granted_by else None
        rest = Origin("additional", None if proposal.via == "normal" else proposal.via, giver)
    found = [(cost, rest if at else base) for at, cost in enumerate(own)] + extras
    times = dict(price.repeats)
    for each in proposal.repeatable:
        if count := times.get(each.option):
            origin = Origin("additional", each.option)
            found += [(cost, origin) for cost in repeated(each.cost, count)]
    chosen = Origin("additional", "splice" if price.announcement.spliced else "modes")
    return found + [(cost, chosen) for cost in price.announcement.costs]


def _extras(board: Board, proposal: Proposal) -> Iterator[tuple[Costs, Origin]]:
    if proposal.ability is not None:
        return
    spell = proposal.attempt.subject
    for extra in spell.traits.of(AdditionalCost):
        if extra.plays is None:
            yield extra.cost, _ADDITIONAL
    offered = [(spell, option) for option in spell.traits.of(OptionalCost) if not option.plays]
    wanted = list(proposal.options)
    for source, option in (*offered, *board.statics(OptionalCost)):
        if option.option in wanted:
            wanted.remove(option.option)
            card = None if source is spell else source.name
            yield option.cost, Origin("additional", option.option, card)


def origin_of(board: Board, stated: Stated, cost: Cost) -> Origin:
    """What asks for this part of a total cost, whose amounts and choices are settled by now."""
    imposed = [
        (part, Origin("additional", None, source.name))
        for source, extra in board.statics(AdditionalCost)
        for part in extra.cost
    ]
    known = [*stated, *imposed]
    for each, origin in known:
        if each == cost:
            return origin
    return next(iter([origin for each, origin in known if _alike(cost, each)]), _ADDITIONAL)


def _alike(settled: Cost, stated: Cost) -> bool:
    if isinstance(stated, OneOf):
        return any(_alike(settled, part) for choice in stated.choices for part in choice)
    same_verb = getattr(settled, "verb", None) == getattr(stated, "verb", None)
    return type(settled) is type(stated) and same_verb
