"""Text that changes how a turn passes, and how long a resolved effect lasts."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from castable_models.cards.card import Card, Face
from castable_models.oracle import phrases
from castable_models.oracle.layout import blocks
from castable_models.oracle.patterns import lazy
from castable_models.oracle.reader import read_effect
from castable_models.oracle.resolution.picks import read_test
from castable_models.oracle.shapes import is_activated
from castable_models.oracle.templates import Rules
from castable_models.oracle.text import MAX_LINE, sentences, unquoted
from castable_models.vocabulary import terms
from castable_models.vocabulary.terms import THIS, Who
from castable_models.vocabulary.turns import Expiry, TurnRule, TurnRuleKind

_RULES: Rules[TurnRule] = Rules()
_CUES: tuple[tuple[re.Pattern[str], TurnRuleKind], ...] = (
    (lazy(r"untap steps?\b"), "stays tapped"),
    (lazy(r"maximum hand size"), "hand size"),
    (lazy(r"\bskips? (?:your|their|that) (?:\w+ )*?(?:turn|step|phase)"), "skip"),
    (lazy(r"lose (?:unspent|this) (?:\w+ )?mana"), "keeps mana"),
    (lazy(r"damage isn't removed"), "keeps damage"),
    (lazy(r"can't phase in|phases? out until"), "stays phased out"),
)
_MAY_BE_EXERTED = lazy(r"exert ~|~ doesn't untap during your next untap step")
_NO_STATIC = lazy(r"(?:[^—.]+ — )?(?:when|at )|[ivx, ]+ — |\d+(?:—\d+)? \| ")
_OPTIONAL = lazy(r"you may choose not to untap ~ during your untap step|if [^,]+, you may skip")
_WHO = {"you": Who.YOU, "your": Who.YOU, "players": Who.ANYONE, "each player": Who.ANYONE}
_SKIPPED = ("untap", "upkeep", "draw")
_SIZES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DURATIONS: tuple[tuple[str, Expiry], ...] = (
    (r"for the rest of the game|emblem with|perpetually|^epic$", "never"),
    (
        r"^for as long as that card remains exiled, |^target card stays in exile ",
        "never",
    ),  # It ends as the card moves.
    (r"^at the beginning of (?:the|your) next ", "never"),  # It ends as it triggers.
    (r"until the end of your next turn|during your next turn", "end of your next turn"),
    (r"until (?:the beginning of )?your next (?:turn|upkeep)", "your next turn"),
    (r"until your next end step", "your next end step"),
    (r"next untap step", "untap step"),
    (r"until end of combat|this combat", "end of combat"),
    (r"for as long as|until (?!end of turn)|\bnext (?:turn|upkeep|end step|main phase)", "unknown"),
    (r"until end of turn|this turn", "end of turn"),
)
_NEXT_TURN = lazy(r"(?i)until the end of your next turn")


@_RULES.on(
    r"(.+?) (?:enters tapped and |(?:gets? \S+|loses all abilities) and )?(?:doesn't|don't) untap "
    r"during (?:your|its controller's|their controllers') (?:next )?untap steps?"
    r"(?: and its activated abilities can't be activated| (if|unless) (.+))?"
)
def _stays_tapped(subject: str, link: str | None, test: str | None) -> TurnRule | None:
    if subject.startswith(("target ", "that ")):
        subject = "enchanted permanent"  # A resolved effect is attached to what it applies to.
    objects = phrases.read_objects(subject.removeprefix("each "))
    when = read_test(test) if test else None
    if objects is None or (test and when is None):
        return None
    when = terms.Not(when) if when and link == "unless" else when
    return TurnRule("stays tapped", filter=objects.filter, when=when)


@_RULES.on(r"(you|players) have no maximum hand size(?: for the rest of the game| and don't .*)?")
def _no_maximum(who: str) -> TurnRule:
    return TurnRule("hand size", _WHO[who])


@_RULES.on(r"(your|each opponent's) maximum hand size is (reduced by |increased by |)(\w+)")
def _maximum(whose: str, change: str, number: str) -> TurnRule | None:
    if number not in _SIZES:
        return None
    size = _SIZES.index(number) * (-1 if change == "reduced by " else 1)
    return TurnRule("hand size", _WHO.get(whose, Who.OPPONENT), size=size, adds=bool(change))


@_RULES.on(r"(?:(players|each player) )?skips? (?:your|their) (untap|upkeep|draw) steps?")
def _skips(who: str | None, step: str) -> TurnRule:
    return TurnRule("skip", _WHO[who or "you"], step=step)


@lru_cache(maxsize=8192)
def turn_rules(card: Card | None, index: int = 0) -> tuple[TurnRule, ...]:
    """The static abilities of a face that bear on the passing of a turn, read or not."""
    return tuple(_rules_in(card.faces[index])) if card else ()


@lru_cache(maxsize=1024)
def turn_rules_of_text(text: str) -> tuple[TurnRule, ...]:
    """For a line that an object has gained, or an effect that a position states."""
    return tuple(_rules_in(Face("", oracle_text=text)))


def _rules_in(face: Face) -> Iterator[TurnRule]:
    for printed, (line, *_) in blocks(face):
        line = line[:MAX_LINE]
        if is_activated(line) or _NO_STATIC.match(line) or line.startswith("you may exert"):
            if _MAY_BE_EXERTED.search(line):  # CR 701.43a
                yield TurnRule("stays tapped", filter=THIS, text=printed[0], doubt="hidden")
            continue
        for cue, kind in _CUES:
            if cue.search(line) and not _OPTIONAL.match(line):
                whole = re.sub(r"^until [^,]+, | (?:this turn|until end of turn)$", "", line)
                rule = _RULES.read(whole) if " as long as " not in f" {whole}" else None
                yield replace(rule or _unread(kind, line), text=printed[0])


def _unread(kind: TurnRuleKind, line: str) -> TurnRule:
    step = next((step for step in _SKIPPED if f"{step} step" in line), "untap")
    step = "extra turn" if "begin an extra turn" in line else step
    such = THIS if re.match(r"(?:untap )?~ (?:doesn't|during)", line) else terms.ANYTHING
    return TurnRule(kind, filter=such, step=step, doubt="unread")


@lru_cache(maxsize=2048)
def expiry_of(card: Card | None, index: int, text: str | None) -> Expiry:
    """When a resolved effect ends (CR 611.2a). It is `unknown` if its parts differ in that."""
    if text is not None or card is None:
        face = Face("", oracle_text=text or "")
    elif card.faces[index].type_line.startswith("Emblem"):
        return "never"
    else:
        lasting = [line.text for line in read_effect(card, index).lines if line.abilities]
        face = card.faces[index]
        face = replace(face, oracle_text="\n".join(lasting) or face.oracle_text)
    found: set[Expiry] = set()
    for _, lines in blocks(face):
        for sentence in (each for line in lines for each in sentences(unquoted(line[:MAX_LINE]))):
            found.update([end for words, end in _DURATIONS if re.search(words, sentence)][:1])
    return "unknown" if len(found) > 1 else found.pop() if found else "never"


def in_its_last_turn(text: str) -> str:
    """An effect's words once the "next turn" that they speak of has begun."""
    return _NEXT_TURN.sub("until end of turn", text).replace("during your next turn", "this turn")


@lru_cache(maxsize=4096)
def keeps_its_modes(card: Card | None) -> bool:
    """Whether a mode that has been chosen stays so in later turns."""
    texts = [face.oracle_text for face in card.faces] if card else []
    return any(re.search(r"hasn't been chosen(?! this turn)", text) for text in texts)
