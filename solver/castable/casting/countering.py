"""Which triggers would counter a spell as it is cast. They change no verdict (CR 603.3)."""

from collections.abc import Iterator, Sequence

from castable.board.board import Board
from castable.board.context import Attempt, Context
from castable.board.objects import GameObject
from castable.casting.judging import applies
from castable.casting.reports import Countering
from castable.casting.tolls import Due, due, texts_in_force
from castable.referee.steps import Step
from castable_models.cards.card import Face
from castable_models.oracle.facts import mentions_countering, stated_face
from castable_models.vocabulary.demands import CounterTrigger, Uncounterable
from castable_models.vocabulary.terms import Zone


def counterings(
    board: Board, attempt: Attempt, steps: Sequence[Step] | None
) -> list[tuple[Countering, Due]]:
    """Each trigger that the cast sets off, with what it asks for. `steps` are its payment's."""
    found = []
    for source, trigger in _triggers(board) if attempt.action == "cast" else ():
        covered = applies(board, source, trigger.plays, None, attempt)
        passes = _passes(board, source, trigger, attempt, steps)
        if covered and passes is not False:
            asked = due(source, trigger.toll, Context(board, source, attempt))
            unless = asked.toll.words if asked.toll else None
            certain = covered is True and passes is True
            found.append((Countering(source.name, trigger.line, unless, certain), asked))
    return found


def may_counter(board: Board) -> bool:
    """Whether anything on the board counters some spell as it is cast."""
    return bool(_triggers(board))


def _triggers(board: Board) -> list[tuple[GameObject, CounterTrigger]]:
    found: list[tuple[GameObject, CounterTrigger]] | None = board.memo.get(_triggers)
    if found is None:
        found = board.memo[_triggers] = list(_read_triggers(board)) if _has_cue(board) else []
    return found


def _has_cue(board: Board) -> bool:
    """A quick test, since every payment asks: False if no text on the board could be one."""
    for obj in board.objects(Zone.BATTLEFIELD):
        notes, card = obj.traits.notes, obj.traits.text_of
        if notes.countering is None:
            notes.countering = card is not None and any(map(mentions_countering, card.faces))
        if notes.countering or obj.entry.gains:
            return True
    return bool(board.effects)


def _read_triggers(board: Board) -> Iterator[tuple[GameObject, CounterTrigger]]:
    for source, face, is_effect in texts_in_force(board):
        if mentions_countering(face):
            from castable_models.oracle.countering import counter_triggers  # Few boards need it.

            for trigger in counter_triggers(face, is_effect):
                yield source, trigger


def _passes(
    board: Board,
    source: GameObject,
    trigger: CounterTrigger,
    attempt: Attempt,
    steps: Sequence[Step] | None,
) -> bool | None:
    """Whether the trigger's further test holds; None if that is not known."""
    match trigger.test:
        case None:
            return True
        case "once":
            return not source.entry.used
        case "no_mana" | "no_colored_mana" if steps is not None:
            spent = {letter for step in steps if step.do == "pay" for letter in step.mana or ""}
            return spent.isdisjoint("WUBRGC" if trigger.test == "no_mana" else "WUBRG")
        case "top_card":
            top = board.zone(source.controller, Zone.LIBRARY)[:1]
            if top and not top[0].traits.hidden:
                return top[0].traits.mana_value == attempt.subject.traits.mana_value
    return None


def cannot_be_countered(board: Board, attempt: Attempt, steps: Sequence[Step]) -> bool:
    """Whether its own text, another card's or the mana that pays for it surely says so."""
    from castable_models.oracle.countering import protected_by_mana

    if attempt.action != "cast":
        return False
    spell = attempt.subject
    rules = guards_of(board, spell)
    by_mana = [protected_by_mana(step.ability) for step in steps if step.ability]
    return any(
        applies(board, source, rule.plays, rule.condition, attempt) is True
        for source, rule in rules
    ) or any(plays and applies(board, spell, plays, None, attempt) is True for plays in by_mana)


def faces_of(spell: GameObject) -> list[Face]:
    """The rules text that a spell has, with the lines that it has gained."""
    card = spell.traits.text_of
    faces = [face for face in card.faces if face.name in spell.traits.names] if card else []
    return faces + [stated_face(line) for line in spell.entry.gains]


def guards_of(board: Board, spell: GameObject) -> list[tuple[GameObject, Uncounterable]]:
    """Each text that may say of the spell that it can't be countered, with its source."""
    from castable_models.oracle.countering import uncounterables

    own = [rule for face in faces_of(spell) for rule in uncounterables(face) if not rule.plays]
    return [(spell, rule) for rule in own] + [
        (source, rule)
        for source, face, is_effect in texts_in_force(board)
        for rule in uncounterables(face)
        if rule.plays and (rule.is_lasting == is_effect or not face.name)
    ]
