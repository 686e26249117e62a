"""The static abilities and effects in force that change how a turn passes."""

from collections.abc import Iterator, Sequence

from castable.board.board import Board
from castable.board.context import Context, Undecided
from castable.board.evaluate import holds, matches, players
from castable.board.objects import GameObject
from castable.resolving.game import Game, Gap
from castable_models.oracle.resolution.turn_rules import turn_rules, turn_rules_of_text
from castable_models.vocabulary.terms import Zone
from castable_models.vocabulary.turns import TurnRule, TurnRuleKind

InForce = tuple[GameObject, TurnRule]


def rules_in_force(game: Game, of: TurnRuleKind) -> list[InForce]:
    """Those of this kind that are about the active player, oldest first."""
    found = []
    for source, rule in _every_rule(game.now.rules):
        if rule.of == of and game.state.active in players(rule.who, Context(game.board, source)):
            found.append((source, rule))
    return sorted(found, key=lambda pair: pair[0].entry.timestamp)


def applies(game: Game, rules: Sequence[InForce], obj: GameObject | None = None) -> bool:
    """Whether any surely applies, to the object if there is one. Those that may are named."""
    gaps = []
    for source, rule in rules:
        context = Context(game.board, source, None, obj, game.state.active)
        try:
            if (obj is None or matches(rule.filter, obj, context)) and holds(rule.when, context):
                if rule.doubt is None:
                    return True
                gaps.append(Gap(source.name, rule.text, hidden=rule.doubt == "hidden"))
        except Undecided as undecided:
            gaps.append(Gap(source.name, rule.text, hidden=undecided.code == "hidden"))
    game.gaps += gaps
    return False


def _every_rule(board: Board) -> list[InForce]:
    found: list[InForce] | None = board.memo.get(TurnRule)
    if found is None:
        found = board.memo[TurnRule] = list(_read(board))
    return found


def _read(board: Board) -> Iterator[InForce]:
    for obj in board.objects(Zone.BATTLEFIELD):
        for rule in turn_rules(obj.traits.text_of, obj.entry.face):
            yield obj, rule
        for line in obj.entry.gains:
            yield from ((obj, rule) for rule in turn_rules_of_text(line))
    effects = [effect for player in board.state.players for effect in player.effects]
    for source, effect in zip(board.effects, effects, strict=True):
        stated = effect.text and turn_rules_of_text(effect.text)
        yield from ((source, rule) for rule in stated or turn_rules(effect.card, effect.face))
