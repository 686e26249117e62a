"""Printed rules text, and the plain form of it that every family of templates reads."""

import re
from functools import lru_cache

from castable_models.cards.card import Face
from castable_models.oracle.patterns import Rewordings, lazy

NO_FACE = Face(name="")
MAX_LINE = 2000
"""Twice the longest printed paragraph. Nothing longer is given to the templates."""
GRANTER = "@"
"""A card's name in an ability that it gives to another object, whose own self is `~`."""

_PLAIN = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "−": "-", "–": "-", "\xa0": " ", "\t": " "}
)
# Slips in card data. No cost has a number after another symbol, or {T} without a comma.
_RUN_TOGETHER = lazy(r"((?:[Ww]ard|Craft with [\w ]+) (?:\{\w+\})+?)(?=\{(?:\d+|T)\}[^ ]*: )")
_BROKEN_TEN = lazy(r"\{(\d)\}(\d)\}")
_SLIPS = Rewordings(
    (r"^[a-z ]+ - (?=when)", ""), (r"^kicker\{", "kicker {"), (r"^ward — ", "ward—"),
    (r"\}:(?=[a-z])", "}: "),
)  # fmt: skip
_REMINDER = lazy(r"\([^()]*\)")
_THIS = lazy(
    r"\bthis (?:creature|spell|card|artifact|land|enchantment|aura|token|equipment|vehicle"
    r"|permanent|saga|siege|battle|class|case|room|spacecraft|planet|planeswalker|emblem"
    r"|attraction|contraption|fortification|mount)(?![\w-])"
)
_LABEL = lazy(r'([^—"•:|{}]{1,48}) — (?=\S)')
_RULES_LABEL = lazy(
    r"exhaust|boast|forecast|channel|power-up|max speed|solved|to solve|companion|visit|prize|∞"
    r"|[ivx]+(?:, [ivx]+)*|\d+(?: or \d+)?|choose .*|.*(?:\btarget\b|villainous choice).*"
)
_BEFORE_A_TYPE = lazy(
    r"(?:\b(?:[Aa]n?|[Tt]arget|[Ee]ach|[Aa]nother|[Oo]ther|[Aa]ll|legendary|white|blue|black|red"
    r"|green|colorless) |\d/\d |non-)$"
)
_AFTER_A_TYPE = lazy(r" (?:creature|planeswalker|spell|card|token|permanent|target)s?\b")
_EVENT_END = lazy(r", (?![\w-]+, (?:[\w-]+, )*(?:or|and|and/or) |or |and |and/or )")
_GIVES_ITSELF = lazy(r'(?:^|[,.:—] )(?:~|[Tt]his \w+) (?:gains|has|gets|becomes)[^."]*$')


def printed_lines(text: str) -> list[str]:
    """The paragraphs of a text box (CR 113.2c)."""
    if "}: " in text or "}, " in text:
        text = _RUN_TOGETHER.sub("\\1\n", _BROKEN_TEN.sub(r"{\1\2}", text))
    return [line.strip() for line in text.splitlines() if line.strip()]


def normalise(line: str, face: Face = NO_FACE) -> str:
    """One line in lower case, with `~` for its own object and no last full stop.

    Reminder text, ability words and flavour words have no rules meaning (CR 207.2), and go.
    """
    plain = line if line.isascii() else line.translate(_PLAIN)
    if "&" in face.name:  # Some card data has a quotation mark in its place.
        plain = re.sub(r'(?<=\w) " (?=[A-Z])', " & ", plain)
    reminder = ""
    if "(" in plain:
        reminder = reminders(plain)
        plain = _REMINDER.sub("", plain)
    plain = " ".join(plain.split()).replace(" .", ".").replace(" ,", ",")
    plain = _THIS.sub("~", without_name(plain, face).lower())
    return without_label(_SLIPS.apply(plain), reminder).removesuffix(".")


def without_label(line: str, reminder: str = "") -> str:
    """`line` less its ability word or flavour word (CR 207.2c-d)."""
    label = _LABEL.match(line) if " — " in line else None
    if not label or _RULES_LABEL.fullmatch(label[1]):
        return line
    rest = line[label.end() :]
    # A keyword that is newer than this reader gives itself away by needing a reminder.
    if f"{label[1]} abilit" in reminder or (reminder.startswith("activate") and ":" in rest):
        return line
    return rest


def without_name(line: str, face: Face) -> str:
    """CR 201.5: a name, or a legend's short name (CR 201.5c), means the object itself."""
    for name in _names(face):
        at = line.find(name)
        while at >= 0:
            before, after = line[:at], line[at + len(name) :]
            if _names_itself(before, after, name, face):
                line = before + _mark(before) + after
            at = line.find(name, at + 1)
    return line


@lru_cache(maxsize=256)
def _names(face: Face) -> tuple[str, ...]:
    name = face.name.translate(_PLAIN)
    if not name.strip() or len(name) > 200:
        return ()
    if "Legendary" not in face.type_line and "Planeswalker" not in face.type_line:
        return (name,)
    words = name.split(",")[0].split()
    starts = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    return tuple(dict.fromkeys([name, *(s for s in starts if s not in ("The", "A", "An"))]))


def _names_itself(before: str, after: str, name: str, face: Face) -> bool:
    """A name can also be a verb (Exile), a keyword (Flash), a type (Sliver) or part of a name."""
    if before[-1:].isalnum() or after[:1].isalnum() or after[:1] == "-":
        return False
    if before.endswith("named "):
        return name == face.name
    if not before and (not after or (after[0] == "," and name != face.name)):
        return False
    if not before and name != face.name and re.fullmatch(r" [a-z]+", after):
        return False  # It begins a keyword of two words.
    if name == face.name and " " in name:
        return True
    is_verb = before.endswith("that target ")
    if not is_verb and (_BEFORE_A_TYPE.search(before[-12:]) or _AFTER_A_TYPE.match(after)):
        return False
    if name != face.name and (re.match(r",? [A-Z]", after) or before.endswith("Partner with ")):
        return after.startswith(",") and not before.endswith("with ")
    return not re.match(r" (?:all|the|a|an|up to|each|it) ", after) or before[-2:-1].isalpha()


def _mark(before: str) -> str:
    if before.count('"') % 2 == 0 or before.endswith("named "):
        return "~"
    return "~" if _GIVES_ITSELF.search(before[: before.rindex('"')]) else GRANTER


def unquoted(line: str) -> str:
    """`line`, as long as before, with what stands in double quotes blanked out."""
    if '"' not in line:
        return line
    return re.sub(r'"[^"]*"', lambda quote: '"' + "_" * (len(quote[0]) - 2) + '"', line)


def sentences(line: str) -> list[str]:
    """The sentences of a normalised line, without their full stops. A quotation stays whole."""
    if ". " not in line and '." ' not in line:
        return [line]
    found, start, blanked = [], 0, unquoted(line)
    for stop in re.finditer(r'\. |_" ', blanked):
        if stop[0] == ". ":
            found.append(line[start : stop.start()])
        elif line[stop.start()] == ".":
            found.append(line[start : stop.end() - 1])
        else:
            continue
        start = stop.end()
    return [*found, line[start:]]


def event_end(trigger: str, start: int = 0) -> int:
    """Where a trigger's event ends (CR 603.1): at the first comma that is not part of a list."""
    comma = _EVENT_END.search(trigger, start)
    return comma.start() if comma else len(trigger)


def reminders(line: str) -> str:
    """The reminder text of a printed line, in lower case and without its brackets."""
    return " ".join(found[1:-1] for found in _REMINDER.findall(line.translate(_PLAIN))).lower()
