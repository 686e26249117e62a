"""Static text that cannot bear on legality or payment, each kind by a named rule."""

from collections.abc import Iterable
from functools import lru_cache

from castable_models.cards.card import Face
from castable_models.oracle.clauses import cuts, predicates, subject_cuts
from castable_models.oracle.harmless.of_objects import PREDICATES
from castable_models.oracle.harmless.of_the_game import SENTENCES, SEQUELS, WHOLE_LINES
from castable_models.oracle.harmless.rule import LOADED, Rule
from castable_models.oracle.patterns import lazy
from castable_models.oracle.templates import MAX_TEXT
from castable_models.oracle.text import sentences, unquoted

RULES = (*WHOLE_LINES, *SENTENCES, *PREDICATES, *SEQUELS)

_CONDITION = lazy(r"(?:as long as|during|if|while|until|for as long as) ")
_FINITE_VERB = lazy(
    r"(?<!that )(?<!who )\b(?:gets?|has|have|is|are|loses?|gains?|can't|may|would|becomes?)\b|,$"
)
_SECOND_STATEMENT = lazy(
    r"(?:,| and) (?:(?:~|it|they|(?:enchanted|equipped) \w+|(?:other )?\w+ you control) )?"
    r"(?:(?:gets?) [+-]|(?:has|have|loses?) (?!been|base|life|\d)|(?:is|are|becomes?) an? "
    r"|can't be (?:the target|sacrificed)"
    r"|(?:its|their) [\w ]+ (?:is|are|becomes?|can't be activated)\b)"
)
_NOT_STATIC = lazy(r"(?:when|whenever|at) |.*: |• ")


def why_harmless(line: str, face: Face) -> str | None:
    """The name of the rule that covers the line's first sentence, if rules cover them all."""
    if len(line) > MAX_TEXT or _NOT_STATIC.match(unquoted(line)):
        return None
    if rule := _first(WHOLE_LINES, line):
        return rule
    first, *rest = sentences(line)
    rule = harmless_sentence(first)
    return rule if rule and all(harmless_sentence(s) or is_sequel(s) for s in rest) else None


@lru_cache(maxsize=2048)
def harmless_sentence(sentence: str) -> str | None:
    """A condition does not matter where what it governs does not."""
    text = unquoted(sentence)
    if rule := _whole_sentence(text) or _said_of_a_subject(text):
        return rule
    if _CONDITION.match(text):
        for condition, rest in cuts(text, ", "):
            if " would " not in condition and (rule := harmless_sentence(rest)):
                return rule
            if _is_statement(rest):
                break
    for left, right in cuts(text, ",? and "):
        if (rule := harmless_sentence(left)) and harmless_sentence(right):
            return rule
    return None


def harmless_predicate(predicate: str) -> str | None:
    """The rule that covers one thing said of a subject: "can't block"."""
    text = unquoted(predicate)
    return None if _hides_a_statement(text) else _first(PREDICATES, text)


def is_sequel(sentence: str) -> bool:
    """Whether it goes on with the one-shot effect of the sentence before."""
    return _first(SEQUELS, unquoted(sentence)) is not None


def _whole_sentence(text: str) -> str | None:
    one_shot = text.startswith(("as ", "if ", "you may have ~ enter")) and not text.startswith(
        "as long as"
    )
    return None if not one_shot and _hides_a_statement(text) else _first(SENTENCES, text)


def _said_of_a_subject(text: str) -> str | None:
    for subject, said in subject_cuts(text):
        if _FINITE_VERB.search(subject) or _CONDITION.match(subject):
            return None
        rules = [harmless_predicate(predicate) for predicate in predicates(said)]
        if all(rules) and set(LOADED.findall(subject)) <= {"cast", "played", "activated", "mana"}:
            return rules[0]
    return None


def _hides_a_statement(text: str) -> bool:
    return bool(_SECOND_STATEMENT.search(text))


def _is_statement(text: str) -> bool:
    """Whether a verb comes before the next comma, so that the condition has ended."""
    return bool(_FINITE_VERB.search(text.split(", ")[0]))


def _first(rules: Iterable[Rule], text: str) -> str | None:
    return next((rule.name for rule in rules if rule.covers(text)), None)
