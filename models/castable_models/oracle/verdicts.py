"""Building the verdict on a line, and gating its abilities behind a condition."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from castable_models.cards.card import Face
from castable_models.oracle.text import MAX_LINE
from castable_models.oracle.unread import sort_unread
from castable_models.vocabulary.abilities import Ability, Keyword, Line, Unread
from castable_models.vocabulary.continuous import AddAbilities, Change, Continuous
from castable_models.vocabulary.terms import THIS, Condition, Objects, both

READER_FAULT = "reader_fault"
"""The `rule` of a line that is unread because reading it raised."""

RULES = {
    "spell_effect": "It happens as the spell resolves, when the casting is over (CR 113.3a).",
    "trigger": "It uses the stack, so it resolves only after priority is passed (CR 603.3).",
    "chapter": "A chapter ability is a triggered ability (CR 715.2b).",
    "level_symbol": "It only says when the lines under it apply, and those carry that condition.",
    "anchor_choice": "The choice was made as it entered, and the position states it.",
    "nothing_lasts": "Nothing that bears on a play remains of it once it has resolved.",
    "no_ability": "A template read all of it, and it comes to no cost, permission or restriction.",
}
"""Why the lines that the driver itself calls irrelevant are so. Keywords and static text have
rules of their own."""


def enforced(abilities: Iterable[Ability], otherwise: str = "no_ability") -> Line:
    """A line that was read. If it comes to no ability, `otherwise` names the reason."""
    found = tuple(abilities)
    return Line("", "enforced", found) if found else irrelevant(otherwise)


def irrelevant(rule: str) -> Line:
    return Line("", "irrelevant", (), rule)


def unread(doubts: Iterable[Unread]) -> Line:
    return Line("", "unread", tuple(doubts))


def merged(parts: list[Line]) -> Line:
    """One verdict for the sentences of a line, all of which were read."""
    abilities = tuple(ability for part in parts for ability in part.abilities)
    if any(part.status == "enforced" for part in parts):
        return enforced(abilities)
    return Line("", "irrelevant", abilities, "+".join(dict.fromkeys(part.rule for part in parts)))


def guarded(read: Callable[[], Line], line: str, face: Face) -> Line:
    """Custom cards can say anything. What breaks a template is unread, like any unknown text."""
    if len(line) > MAX_LINE:
        return unread(sort_unread(line, face))
    try:
        return read()
    except Exception:
        return replace(unread(sort_unread(line, face)), rule=READER_FAULT)


def as_printed(line: Line, text: str) -> Line:
    """The line and its abilities with the words that a player would see on the card."""
    abilities = tuple(_with_text(ability, text) for ability in line.abilities)
    return Line(text, line.status, abilities, line.rule)


def _with_text(ability: Ability, text: str) -> Ability:
    if isinstance(ability, Continuous) and '"' in text:
        quotes = [quote.rstrip(",") for quote in text.split('"')[1::2] if ": " in quote]
        return replace(ability, changes=tuple(_quoted(c, quotes) for c in ability.changes))
    return replace(ability, text=text) if "text" in ability.__struct_fields__ else ability


def _quoted(change: Change, quotes: list[str]) -> Change:
    """Gives each activated ability that is granted the words of its own quotation."""
    if not isinstance(change, AddAbilities):
        return change
    texts = dict.fromkeys(t for a in change.abilities if ": " in (t := getattr(a, "text", "")))
    if len(texts) != len(quotes):
        return change
    printed = dict(zip(texts, quotes, strict=True))
    abilities = tuple(
        _with_text(ability, quote)
        if (quote := printed.get(getattr(ability, "text", "")))
        else ability
        for ability in change.abilities
    )
    return replace(change, abilities=abilities)


def gated(line: Line, gate: Condition) -> Line:
    """The line of an object that has its abilities only as long as `gate` holds."""
    keywords = tuple(ability for ability in line.abilities if isinstance(ability, Keyword))
    abilities = [
        replace(_not_defining(ability), condition=both(gate, ability.condition))
        for ability in line.abilities
        if not isinstance(ability, Keyword)
    ]
    if keywords:
        abilities.append(Continuous(Objects(THIS), (AddAbilities(keywords),), condition=gate))
    return (
        replace(line, abilities=tuple(abilities))
        if line.status == "unread"
        else enforced(abilities)
    )


def _not_defining(ability: Ability) -> Ability:
    """CR 604.3a: an ability that applies only under a condition defines no characteristic."""
    if isinstance(ability, Continuous) and ability.defining:
        return Continuous(Objects(THIS), ability.changes, condition=ability.condition)
    return ability
