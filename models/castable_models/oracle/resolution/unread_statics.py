"""Text that bears on no play as things stand, but does on what some event leads to.

Each piece comes as an unread trigger on that event, so that it is named just when it could matter.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from castable_models.oracle.patterns import lazy
from castable_models.oracle.resolution.triggers.happenings import EVERY_HAPPENING
from castable_models.oracle.resolution.triggers.unread_events import unread_trigger
from castable_models.oracle.text import sentences, unquoted
from castable_models.vocabulary import terms
from castable_models.vocabulary.abilities import Ability
from castable_models.vocabulary.casting import Permission
from castable_models.vocabulary.continuous import ExileInstead
from castable_models.vocabulary.effects import NotModelled, Program, Trigger
from castable_models.vocabulary.terms import ANYTHING, THIS, YOURS, Filter, Who, Zone

_WHILE_IT_STAYS = r"(?:for as long as (?:you control ~|~ remains)|until ~ leaves)"
_OF_ITSELF = (
    (lazy(r"^as ~ is turned face up"), "face up"),
    (lazy(r"^as ~ transforms"), "transform"),
    (lazy(r"^as ~ becomes attached|^~ can be attached only"), "attach"),
    (lazy(r"^counters remain on ~|phases? out until ~ leaves|\" doesn't apply"), "leaves"),
    (lazy(r"^the monarch controls enchanted"), "enter,leaves"),
    (lazy(r"\. when you lose control of ~"), "leaves,control"),
    (lazy(r"opponent controls causes you to discard ~"), "made to discard"),
    (lazy(r": add [^.]*\. when you next cast"), "mana"),
    (lazy(r"^whenever ~ becomes tapped, .* and each creature you control$"), "tap"),
    (lazy(r": add .*\. (?:when you do,|roll a d)"), "reflexive"),
)
_OF_ITS_CONTROLLER = (
    (lazy(r"^you draw cards from the bottom"), "draw"),
    (lazy(r"each time you surveil"), "surveil"),
    (lazy(r"the first time you would draw a card each turn"), "draw"),
    (lazy(r"^the first spell you cast each turn that mana .* has cascade"), "cast"),
    (lazy(r"^if an effect causes you to discard"), "discard"),
    (lazy(r"opponent controls causes you to discard a card"), "made to discard"),
)
_OF_ITS_SUBJECT = (
    (lazy(r"can't be sacrificed"), "sacrifice"),
    (lazy(r"can't (?:attack, block, or )?transform"), "transform"),
    (lazy(r"can't become untapped"), "untap"),
    (lazy(r"can't have [^.]*counters"), "counters"),
    (lazy(r"counters can't be removed"), "counters removed"),
    (lazy(r"can't be destroyed"), "dies"),
    (lazy(r"can't be goaded"), "goad"),
    (lazy(r"can't become suspected"), "suspected"),
)
_HAS_BORROWED = terms.Compare(
    terms.Count(terms.Objects(terms.all_of(YOURS, terms.Non(terms.OwnedBy(Who.YOU))))), ">=", 1
)
_HAS_EXILED = terms.Compare(
    terms.Count(terms.Objects(terms.Is("imprinted"), (Zone.EXILE,))), ">=", 1
)
_BORROWS = lazy(rf"gain control of [^.]* {_WHILE_IT_STAYS}|{_WHILE_IT_STAYS}[^.]*, gain control")
_ONLY_EXILES = lazy(r".*, (?:exile (?:it|that card) instead(?: of [^.]+)?|instead exile it)")
_CHANGES_THE_SPELL = lazy(r"(?:this way|if you do), it gains ")
_GOES_ON = lazy(r"this turn|until end of turn|until your next turn|emblem with")
_CHANGES_EVENTS = lazy(r" would |can't (?:draw|search)|\benters? (?:tapped|with)|additional time")
_ELSEWHERE = lazy(
    r"damage|\blife\b|\bmana\b|would (?:die|leave|be put into).*, exile [\w ]+ instead"
)
"""What the board itself applies."""


def _on(happenings: str, line: str, filter: Filter = THIS, who: Who = Who.ANYONE) -> Trigger:
    names = frozenset(happenings.split(","))
    return Trigger("", names, Program(), filter, who, unread=NotModelled(line), static=True)


def overlooked(line: str, abilities: tuple[Ability, ...]) -> Iterator[Trigger]:
    """For one line of a permanent, with the abilities that the reader made of it."""
    yield from (_on(names, line) for words, names in _OF_ITSELF if words.search(line))
    for words, names in _OF_ITS_CONTROLLER:
        if words.search(line):
            yield _on(names, line, ANYTHING, Who.YOU)
    if "can't" in line and not re.match(r"when|at |[^\".]*: ", line):
        yield from _bans(line)
    if line.startswith("when enchanted land becomes tapped, destroy it"):
        yield _on("tap", line, terms.Is("host"))
    if " and triggered abilities of " in line:
        yield replace(_on(",".join(EVERY_HAPPENING), line, ANYTHING), when=_HAS_EXILED)
    if line.startswith("the monarch controls "):
        yield _on("monarch", line, ANYTHING)
    if "ward abilities" in line:
        yield _on("would trigger", line, terms.HasKeyword("ward"))
    if _BORROWS.search(line):
        ends = "leaves,untap" if "remains tapped" in line else "leaves"
        yield replace(_on(ends, line), when=_HAS_BORROWED)
    for ability in abilities:
        if isinstance(ability, ExileInstead) and not _ONLY_EXILES.fullmatch(line):
            is_all = bool(ability.marks) and ". " not in line
            if ability.to is Zone.EXILE and not (is_all or line.startswith(("once ", "you may "))):
                yield _on("exile", line, ability.filter)
        elif isinstance(ability, Permission) and _CHANGES_THE_SPELL.search(line):
            yield _on("cast", line, terms.Non(terms.CastFrom((Zone.HAND,))), Who.YOU)


def may_end_a_loan(trigger: Trigger) -> bool:
    """Whether it stands for the end of "gain control for as long as"."""
    return trigger.when == _HAS_BORROWED


def of_a_spell(line: str) -> Iterator[Trigger]:
    """For one line of an instant or sorcery: what paying its cost sets off (CR 603.12)."""
    if line.startswith("as an additional cost") and ". when you do," in line:
        yield replace(_on("cast", line), static=False)


def _bans(line: str) -> Iterator[Trigger]:
    is_of_host = line.startswith(("enchanted ", "equipped "))
    subject = THIS if line.startswith("~ ") else terms.Is("host") if is_of_host else ANYTHING
    yield from (_on(names, line, subject) for words, names in _OF_ITS_SUBJECT if words.search(line))
    if "can't be equipped" in line:
        yield _on("attach", line, ANYTHING)


def left_by_effect(line: str, printed: str, name: str, all_lasts: bool) -> Iterator[Trigger]:
    """For one line of a resolved effect, or of the card with this name that made it."""
    if name and re.search(_WHILE_IT_STAYS, line):
        ends = "leaves,untap" if "remains tapped" in line else "leaves"
        yield replace(_on(ends, printed, terms.Named(name)), text=printed)
    for sentence in sentences(line):
        lasts = all_lasts or _GOES_ON.search(sentence)
        if lasts and _CHANGES_EVENTS.search(sentence) and not _ELSEWHERE.search(sentence):
            gap = NotModelled(printed)
            for each in unread_trigger(event_of_static(sentence), sentence, gap):
                yield _on(",".join(each.happenings), printed, ANYTHING)
        elif re.search(r"\bregenerate\b", unquoted(sentence)):  # CR 701.19a
            yield _on("dies", printed, ANYTHING)


def event_of_static(line: str) -> str:
    """The words for what a static ability changes: its clause with "would", if it has one."""
    clauses = re.split(r", (?!or )", line)
    return next((clause for clause in clauses if " would " in clause), line)
