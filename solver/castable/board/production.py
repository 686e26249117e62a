"""What the words after "add" make on this board (CR 106.4-7), before replacements."""

from itertools import product

from castable.board.context import Context, Undecided
from castable.board.could_produce import could_produce, known
from castable.board.evaluate import holds, select, value
from castable.board.evaluate.facts import added_devotion, chosen_for
from castable.board.evaluate.traits import colors_of
from castable.board.objects import GameObject
from castable.board.tapping import Outcome, amount_of
from castable_models.mana import COLOR_WORDS, COLORS, MANA_TYPES
from castable_models.position.state import PLAYER_ZONES
from castable_models.vocabulary.mana_abilities import (
    Adds,
    AddsDevotion,
    AddsEither,
    AddsFrom,
    AddsIf,
    Palette,
    Production,
)
from castable_models.vocabulary.terms import Zone


def outcomes(adds: tuple[Production, ...], context: Context) -> list[Outcome]:
    """The different things that these productions, all together, can make."""
    if len(adds) == 1:
        return _outcomes(adds[0], context)
    parts = [_outcomes(production, context) for production in adds]
    return list(dict.fromkeys([sum(choice, ()) for choice in product(*parts)]))


def _outcomes(production: Production, context: Context) -> list[Outcome]:
    match production:
        case Adds(choices, times, mixed):
            return repeated_outcomes(choices, value(times, context), mixed)
        case AddsFrom(palette, times, how):
            types = types_of(palette, context)
            choices = (types,) if how == "each" else tuple(types)
            return repeated_outcomes(choices, value(times, context), how == "mixed")
        case AddsEither(either):
            found = [made for choice in either for made in _outcomes(choice, context) if made]
            if found and all(amount_of(made) == 1 for made in found):
                return [((in_order("".join(made[0][0] for made in found)), 1),)]
            return list(dict.fromkeys(found)) or [()]
        case AddsIf(condition, then, otherwise):
            return outcomes(then if holds(condition, context) else otherwise, context)
        case AddsDevotion():
            return [((color, n),) for color, n in _devotions(context).items() if n] or [()]
    return [()]


def repeated_outcomes(choices: tuple[str, ...], times: int, mixed: bool) -> list[Outcome]:
    """One of these strings of types so many times over; if `mixed`, each time is chosen apart."""
    if times <= 0 or not any(choices):  # CR 107.1b, 106.5
        return [()]
    if (mixed or times == 1) and all(len(choice) == 1 for choice in choices):
        return [(("".join(choices), times),)]
    return [
        tuple([(letter, choice.count(letter) * times) for letter in dict.fromkeys(choice)])
        for choice in choices
    ]


def in_order(types: str | set[str] | frozenset[str]) -> str:
    """Each of these mana types once, in WUBRGC order."""
    return "".join(letter for letter in MANA_TYPES if letter in types)


def _devotions(context: Context) -> dict[str, int]:
    """CR 700.5."""
    devotion = dict.fromkeys(COLORS, added_devotion(context))
    for permanent in context.board.zone(context.source.controller, Zone.BATTLEFIELD):
        cost = known(permanent).traits.mana_cost
        for symbol in cost.symbols if cost else ():
            for letter in symbol:
                if letter in devotion:
                    devotion[letter] += 1
    return devotion


def types_of(palette: Palette, context: Context) -> str:
    """The mana types that the palette stands for now."""
    source = context.source
    if palette.of == "commander":
        return _identity(context)
    if palette.of == "chosen":
        return _chosen(source, palette.colors_only)
    if palette.of in ("could_produce", "paid"):
        return in_order(could_produce(palette, context, _outcomes))
    if palette.objects is not None:
        objects = select(palette.objects, context)
    else:
        imprinted = source.entry.imprinted
        card = None if imprinted is None else context.board.by_id(imprinted)
        objects = [card] if card else []
    return in_order({color for obj in objects for color in colors_of(known(obj))})


def _chosen(source: GameObject, colors_only: bool) -> str:
    """CR 607.5a: with no colour chosen, the ability makes nothing."""
    words = [str(choice).lower() for choice in chosen_for(source)]
    letters = {COLOR_WORDS.get(word, word.strip("{}").upper()) for word in words}
    if "COLORLESS" in letters:
        letters.add("C")
    return in_order(letters - {"C"} if colors_only else letters)


def _identity(context: Context) -> str:
    """CR 903.4, 903.4f: without a commander there is no such colour."""
    you = context.source.controller
    state, memo = context.board.state, context.board.memo
    found: str | None = memo.get((_identity, you))
    if found is not None:
        return found
    entries = [on_stack.entry for on_stack in state.stack if not on_stack.ability]
    entries += [e for p in state.players for zone in PLAYER_ZONES for e in getattr(p, zone)]
    letters = ""
    for entry in entries:
        if entry.commander and entry.owner == you:
            if entry.card is None:
                raise Undecided("hidden", text="the commander is unknown")
            letters += entry.card.color_identity
    found = memo[_identity, you] = in_order(letters)
    return found
