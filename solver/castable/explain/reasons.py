"""Why a play is illegal, as a judge would say it, and the least that would mend it."""

from contextlib import suppress

from castable.board.board import Board
from castable.board.context import Undecided
from castable.board.reasons import Fix, Reason
from castable.budget import OutOfWorkError
from castable.explain.costs import life_ban, reasons_for_costs
from castable.explain.fixes import fixes_for
from castable.explain.mana import reasons_for_both, reasons_for_mana
from castable.explain.obstacles import Remedy
from castable.explain.parts import CostParts, nearest_first
from castable.explain.quoting import quoted
from castable.legality.analysis import Choice
from castable.legality.candidate import Candidate
from castable.legality.order_analysis import orders_of
from castable.legality.shortfall import NO_MANA, NO_REST
from castable.payment.solve import Payer
from castable.structs import replace

_MOST_CODES = _MOST_WAYS = 3
_IN_NO_ORDER = Reason(
    "mana", "601.2g", "Using one source changes what the others do, and no order makes enough."
)


def explained(
    candidate: Candidate, choice: Choice, reasons: tuple[Reason, ...]
) -> tuple[Reason, ...]:
    """The same reasons, with the particulars in place of a bare shortfall, and with fixes."""
    # A fourth kind of fault adds nothing, and the first three are the ones to mend first.
    codes = list(dict.fromkeys(reason.code for reason in reasons))[:_MOST_CODES]
    reasons = tuple(dict.fromkeys(reason for reason in reasons if reason.code in codes))
    bare = [reason for reason in reasons if reason is NO_MANA or reason is NO_REST]
    others = [reason for reason in reasons if reason not in bare]
    found, payer = [*others, *bare], Payer(candidate.analysis.payer.engine)
    # The verdict stands whether or not there is work left to explain it.
    with suppress(OutOfWorkError, Undecided):
        if bare:
            lacks = _particulars(candidate, choice, payer, bare)
            found = [*others, *(_blaming(candidate.analysis.board, lack) for lack in lacks)]
        found = _with_fixes(candidate, found, *fixes_for(candidate, choice, payer, found))
    return tuple(quoted(candidate, reason) for reason in found)


def _blaming(board: Board, reason: Reason) -> Reason:
    """With `card`, if one card's text is all that keeps a source from helping."""
    cards = {each.card for each in reason.unusable if each.card}
    for each in reason.unusable:
        if each.cause in ("restricted", "condition"):
            cards |= {obj.name for obj in map(board.by_id, each.ids) if obj}
    return replace(reason, card=cards.pop()) if len(cards) == 1 and not reason.card else reason


def _particulars(
    candidate: Candidate, choice: Choice, payer: Payer, bare: list[Reason]
) -> list[Reason]:
    """Of the total cost that is nearest to being paid, and of others that fail differently."""
    itemised_costs = nearest_first(candidate, choice, payer)
    ban = life_ban(candidate)
    if not itemised_costs:
        return [ban] if ban else bare
    if not itemised_costs[0].missing:
        return [_IN_NO_ORDER] if NO_MANA in bare else bare
    codes = {reason.code for reason in bare}
    ways: list[tuple[CostParts, list[Reason]]] = []
    told: set[object] = set()
    for itemised in itemised_costs:
        reasons = [reason for reason in _against(itemised) if reason.code in codes]
        news = {_gist(reason) for reason in reasons} - told
        if news and len(ways) < _MOST_WAYS:
            ways.append((itemised, [reason for reason in reasons if _gist(reason) in news]))
            told |= news
    found = [
        replace(reason, message=_introduced(itemised, reason.message)) if len(ways) > 1 else reason
        for itemised, reasons in ways
        for reason in reasons
    ]
    found += [reason for reason in bare if all(reason.code != each.code for each in found)]
    return [*found, ban] if ban else found


def _introduced(itemised: CostParts, message: str) -> str:
    if message.startswith(("It ", "You ", "With ", "Paying ")):
        return f"If paid with {itemised.summary()}, {message[0].lower()}{message[1:]}"
    return f"If paid with {itemised.summary()}: {message}"


def _against(itemised: CostParts) -> list[Reason]:
    apart = [*reasons_for_mana(itemised), *reasons_for_costs(itemised)]
    return apart or reasons_for_both(itemised)


def _gist(reason: Reason) -> object:
    """Another way to pay is worth telling only if it lacks something else than more of the same."""
    deeds = tuple(part.split()[0] for part in reason.conflict if " " in part)
    return reason.code, deeds if reason.code == "cost" else ()


def _with_fixes(
    candidate: Candidate, reasons: list[Reason], remedies: list[Remedy], fixes: list[Fix]
) -> list[Reason]:
    reasons = list(reasons)
    for remedy in remedies:
        gist = remedy.reason.rule, remedy.reason.card
        at = next((at for at, each in enumerate(reasons) if (each.rule, each.card) == gist), 0)
        reasons[at] = replace(reasons[at], fix=(*reasons[at].fix, *remedy.fixes))
    if fixes and orders_of(candidate.analysis) and all(fix.kind != "mana" for fix in fixes):
        # The model leaves out mana made beforehand, which the fix has just shown to be enough.
        reasons = [each for each in reasons if each.code != "mana" or each.need is None] or reasons
    for fix in fixes:
        code = "mana" if fix.kind == "mana" else "cost"
        at = next((at for at, reason in enumerate(reasons) if reason.code == code), 0)
        reasons[at] = replace(reasons[at], fix=(*reasons[at].fix, fix))
    return reasons
