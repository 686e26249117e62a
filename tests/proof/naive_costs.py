"""Total costs (CR 601.2b, 601.2f) by trying everything. It shares no code with pricing."""

from itertools import product

from castable.board.context import Context, Undecided
from castable.board.evaluate import covers, holds, select, value
from castable.board.reasons import Reason
from castable.board.spending import life_for_symbols
from castable.casting import announce
from castable.casting.proposal import Announcement
from castable.referee.steps import TotalCost
from castable.structs import replace
from castable_models.mana import ManaCost
from castable_models.position.state import YOU
from castable_models.vocabulary.casting import AdditionalCost, CostModifier
from castable_models.vocabulary.costs import OneOf, PayLife, PayMana, Total, Use, Waterbend
from castable_models.vocabulary.terms import (
    Aims,
    Objects,
    Quantity,
    TargetCount,
    Targets,
    WithId,
    Zone,
    walk,
)


def x_bounds(board, proposal):
    """The least X that its text allows, and the largest or None."""
    rule, context = proposal.x_rule, _context(board, proposal.attempt)
    if rule is None:
        return 0, None
    return max(0, value(rule.least, context)), rule.most and value(rule.most, context)


def totals(board, proposal, x=0, repeats=(), whatever_targets=False, **aims):
    """Every total cost that the play can be locked in at. `aims` fixes modes and targets."""
    if proposal.x_rule and proposal.x_rule.equals is not None:
        x = max(0, value(proposal.x_rule.equals, _context(board, proposal.attempt)))
    target_tests = _target_tests(board, proposal) if proposal.targeting.targets else ()
    announcements = announce(board, proposal, x, target_tests, **aims)
    if isinstance(announcements, Reason):
        announcements = [Announcement(proposal.attempt)] if whatever_targets else []
    again = [o.cost * dict(repeats).get(o.option, 0) for o in proposal.repeatable]
    found = {}
    for each in announcements:
        costs = sum(again, proposal.costs + each.costs)
        for total in _totals(board, proposal, each.attempt, costs):
            found.setdefault(signature(total), total)
    return list(found.values())


def signature(total):
    """Equal for totals that the same steps pay."""
    subject = total.attempt.subject
    traits = subject.id, subject.traits.keywords, subject.traits.types, subject.traits.colors
    return traits, total.mana, total.others, total.x_mana, total.waterbend, total.has_mana


def _context(board, attempt, source=None):
    return Context(board, source or attempt.subject, attempt)


def _modifiers(board, proposal):
    own = [(proposal.attempt.subject, modifier) for modifier in proposal.modifiers]
    return own + [pair for pair in board.statics(CostModifier) if pair[1].plays]


def _target_tests(board, proposal):
    return [
        (term.filter, _context(board, proposal.attempt, source))
        for source, ability in (*_modifiers(board, proposal), *board.statics(AdditionalCost))
        for term in walk(ability)
        if isinstance(term, Aims | Targets | TargetCount)
    ]


def _applying(board, attempt, abilities):
    for source, ability in abilities:
        context = _context(board, attempt, source)
        try:
            covered = ability.plays is None or covers(ability.plays, attempt, context)
            applies = covered and holds(ability.condition, context)
        except Undecided:  # A payment must do whichever way it comes out.
            applies = getattr(ability, "change", None) != "less"
        if applies:
            yield ability, context


def _totals(board, proposal, attempt, costs):
    context = _context(board, attempt)
    imposed = [pair for pair in board.statics(AdditionalCost) if pair[1].plays]
    parts = [(cost, context) for cost in costs]
    parts += [(c, its) for extra, its in _applying(board, attempt, imposed) for c in extra.cost]
    changes = [
        replace(modifier, mana=modifier.mana * max(0, value(modifier.times, its)))
        for modifier, its in _applying(board, attempt, _modifiers(board, proposal))
    ]
    if attempt.action == "cast" and attempt.zone is Zone.COMMAND:  # CR 903.8
        changes.append(CostModifier("more", ManaCost(2 * proposal.object.entry.casts)))
    for choice in product(*(_decided(cost, its) for cost, its in parts)):
        chosen = [part for each in choice for part in each]
        less = [part for part in chosen if isinstance(part, CostModifier)]
        rest = [part for part in chosen if not isinstance(part, CostModifier)]
        yield from _locked(board, proposal, attempt, rest, changes + less)


def _decided(cost, context):
    """Each way to settle one part: a list of costs in numbers, and of the reductions they earn."""
    if isinstance(cost, OneOf):
        return [
            [part for each in choice for part in each]
            for option in cost.choices
            for choice in product(*(_decided(part, context) for part in option))
        ]
    for name in ("amount", "times", "count"):
        amount = getattr(cost, name, None)
        if isinstance(amount, Quantity):
            cost = replace(cost, **{name: max(0, value(amount, context))})
        elif isinstance(amount, Total):
            cost = replace(cost, count=replace(amount, at_least=value(amount.at_least, context)))
    if isinstance(cost, Use) and cost.reduces_each:
        most = len(select(cost.objects, context)) if cost.count == "all" else cost.count
        return [
            [Use(cost.verb, cost.objects, n), CostModifier("less", cost.reduces_each * n)]
            for n in range(most + 1)
        ]
    if isinstance(cost, Use) and cost.reduces_by:
        return [
            [Use(cost.verb, Objects(WithId(obj.id), cost.objects.zones)), CostModifier("less", by)]
            for obj in select(cost.objects, context)
            for by in _worth(obj.traits, cost.reduces_by)
        ]
    return [[cost]]


def _worth(traits, measure):
    if measure != "mana_cost":
        return [ManaCost(max(0, getattr(traits, measure)))]
    return [mana for mana, life in _spelled(traits.mana_cost or ManaCost()) if not life]


def _spelled(cost):
    """Each choice of a half for each symbol, as mana and life (CR 107.4e-f)."""
    found = [()]
    for symbol in cost.symbols:
        longer = (tuple(sorted((*halves, half))) for halves in found for half in symbol.split("/"))
        found = list(dict.fromkeys(longer))
    return [
        (
            ManaCost(
                cost.generic + 2 * halves.count("2"), tuple(h for h in halves if h not in "2P")
            ),
            2 * halves.count("P"),
        )
        for halves in found
    ]


def _less(cost, modifier):
    """CR 118.7, one mana at a time."""
    generic, symbols = cost.generic, list(cost.symbols)
    for symbol in (*modifier.mana.symbols, *[None] * modifier.mana.generic):
        if generic + len(symbols) <= modifier.floor:
            break
        if symbol in symbols:
            symbols.remove(symbol)
        elif generic and not (symbol and modifier.colored_only):
            generic -= 1
    return ManaCost(generic, tuple(symbols))


def _reduced(cost, reductions):
    """What the payer's best orders leave."""
    orders = {
        (cost, tuple(sorted((replace(each, plays=None) for each in reductions), key=repr))): None
    }
    for _ in reductions:
        orders = {
            (_less(left, rest[at]), rest[:at] + rest[at + 1 :]): None
            for left, rest in orders
            for at in map(rest.index, rest)
        }
    results = [left for left, _ in orders]
    least = min(each.mana_value() for each in results)
    return [each for each in results if each.mana_value() == least]


def _with_life(cost, prices):
    ways = [[(s, 0)] + ([(None, prices[s])] if s in prices else []) for s in cost.symbols]
    for way in product(*ways):
        yield ManaCost(cost.generic, tuple(s for s, _ in way if s)), sum(n for _, n in way)


def _locked(board, proposal, attempt, costs, changes):
    bent = sum(cost.amount for cost in costs if isinstance(cost, Waterbend))
    life = sum(cost.amount for cost in costs if isinstance(cost, PayLife))
    others = tuple(cost for cost in costs if not isinstance(cost, PayMana | Waterbend | PayLife))
    mana = sum((c.mana * c.times for c in costs if isinstance(c, PayMana)), ManaCost(bent))
    mana = sum((each.mana for each in changes if each.change == "more"), mana)
    least = max([0, *(each.mana.mana_value() for each in changes if each.change == "minimum")])
    x_types = proposal.x_rule.spend_only if proposal.x_rule else ""
    for_x = mana.xs * attempt.x
    named = any(isinstance(cost, PayMana | Waterbend) for cost in costs)
    for chosen, phyrexian in _spelled(ManaCost(mana.generic + for_x, mana.symbols)):
        for reduced in _reduced(chosen, [each for each in changes if each.change == "less"]):
            fussy = max(0, for_x - (chosen.generic - reduced.generic)) if x_types else 0
            raised = reduced + ManaCost(max(0, least - reduced.mana_value()))
            for due, instead in _with_life(raised, life_for_symbols(board, YOU)):
                owed = life + phyrexian + instead
                yield TotalCost(
                    attempt,
                    due,
                    (*others, PayLife(owed)) if owed else others,
                    x_mana=fussy,
                    x_types=x_types,
                    waterbend=min(bent, due.generic),
                    had_x=mana.xs > 0,
                    any_mana=proposal.any_mana,
                    has_mana=named or raised != ManaCost(),
                )
