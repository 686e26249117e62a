"""Replacement effects on drawing, milling, making tokens and entering at all (CR 614, 616)."""

from collections.abc import Sequence

from castable.board.context import Context, Undecided
from castable.board.evaluate import holds, matches
from castable.board.objects import GameObject
from castable.board.printed import at_rest
from castable.game.watchers import event_rules
from castable.resolving.game import Game
from castable.resolving.run import Run
from castable.resolving.zones import send
from castable_models.cards import catalog
from castable_models.cards.card import Card
from castable_models.position.state import Entry
from castable_models.vocabulary.effects import Create, EventRule
from castable_models.vocabulary.terms import Zone

_Applying = tuple[EventRule, Context]
_Batch = list[tuple[Card, int]]
"""Tokens that are created together, with how many there are of each."""


def _in_force(game: Game, kinds: Sequence[str], player: int) -> list[_Applying]:
    """The rules of these kinds that apply to the player. If there are none, no board is made."""
    found: list[_Applying] = []
    for of in kinds:
        if game.watchers(of):
            found += [e for e in event_rules(game.board, of, player) if holds(e[0].when, e[1])]
    return found


def _key(each: _Applying) -> object:
    return each[1].source.id, each[0].text


def _first(game: Game, rules: Sequence[_Applying], player: int) -> _Applying:
    """The one that the player applies next (CR 616.1). By default, what multiplies goes last."""
    ranked = sorted(rules, key=lambda each: (each[0].times > 1, each[0].times == 0))
    unlike = {(rule.times, rule.plus, rule.do): (rule, at) for rule, at in reversed(ranked)}
    options = [each for each in ranked if each in unlike.values()]
    if all(not rule.do and not rule.plus for rule, _ in options):
        return options[0]
    chosen = game.choose(options, player)
    if len(options) > 1:
        game.decide(chosen[1].source.name, "applies first", answer=chosen[0].text.rstrip("."))
    return chosen


def how_many(run: Run, of: str, player: int, count: int) -> tuple[int, frozenset[object]]:
    """The cards to draw or mill in place of so many (CR 121.2a), and the effects that applied."""
    left = [e for e in _in_force(run.game, (of,), player) if _key(e) not in run.replaced]
    applied = frozenset(map(_key, left))
    while left and count:
        each = _first(run.game, left, player)
        count = count * each[0].times + each[0].plus
        left.remove(each)
    return count, applied


def replaces_draw(run: Run, player: int, is_extra: bool, applied: frozenset[object]) -> bool:
    """Whether something else was done in place of one draw (CR 121.6)."""
    kinds = ("one draw", "one extra draw") if is_extra else ("one draw",)
    applied |= run.replaced  # CR 614.5
    left = [each for each in _in_force(run.game, kinds, player) if _key(each) not in applied]
    if not left:
        return False
    rule, context = each = _first(run.game, left, player)
    inner = Run(run.game, context.source, text=rule.text)
    inner.players, inner.replaced = [player], applied | {_key(each)}
    inner.follow(rule.do)
    return True


def tokens_instead(game: Game, card: Card, count: int, player: int) -> _Batch:
    """The tokens that the player creates in place of so many of these (CR 614.16)."""
    batch, left = [(card, count)], _in_force(game, ("tokens",), player) if count else []
    while fitting := [e for e in left if any(_is_such(e, token, player) for token, _ in batch)]:
        rule, _ = each = _first(game, fitting, player)
        left.remove(each)
        made = sum(number for token, number in batch if _is_such(each, token, player))
        batch = [(t, n * rule.times if _is_such(each, t, player) else n) for t, n in batch]
        for more in rule.do:
            assert isinstance(more, Create)
            batch.append((token_card(more), more.count if isinstance(more.count, int) else made))
        batch = [(token, number) for token, number in batch if number]
    return batch


def _is_such(each: _Applying, token: Card, player: int) -> bool:
    entry = Entry("token", token, player, token=True)
    return matches(
        each[0].filter, GameObject(entry, Zone.BATTLEFIELD, player, at_rest(token)), each[1]
    )


def token_card(create: Create) -> Card:
    """Raises Undecided for a predefined token that the catalog lacks."""
    card = catalog.find_token(create.token) if isinstance(create.token, str) else create.token
    if card is None:
        raise Undecided("unread")
    return card


def is_let_in(game: Game, obj: GameObject, controller: int, face: int = 0) -> bool:
    """Whether it may enter. If not, it stays where it is (CR 614.17d), or is exiled here."""
    for rule, context in _in_force(game, ("no entering",), controller):
        if matches(rule.filter, obj, context):
            return False
    is_cast = obj.on_stack is not None and not obj.on_stack.copy
    for rule, context in () if is_cast else _in_force(game, ("exile uncast",), controller):
        traits = game.board.moved(obj, Zone.BATTLEFIELD, face).traits  # CR 614.12
        if matches(
            rule.filter, GameObject(obj.entry, Zone.BATTLEFIELD, controller, traits), context
        ):
            send(game, [] if obj.zone is Zone.EXILE else [obj], "exile")
            return False
    return True
