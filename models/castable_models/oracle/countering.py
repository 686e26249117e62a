"""Text about countering. It changes no verdict, so it is read only when a note asks for it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from castable_models.cards.card import Face
from castable_models.oracle.facts import without_reminders
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_condition, read_objects
from castable_models.oracle.plays import read_plays
from castable_models.oracle.text import normalise, printed_lines, sentences
from castable_models.oracle.wards import read_toll
from castable_models.vocabulary.abilities import Plays
from castable_models.vocabulary.demands import CounterTest, CounterTrigger, Uncounterable
from castable_models.vocabulary.terms import ControlledBy, Filter, HasType, Who, all_of

_CAST = lazy(
    r"when(?:ever)? (?P<who>a player|an opponent|you) casts? (?P<spell>.*?spell.*?), (?P<rest>.*?)"
    r"counter (?:that spell|it)(?: unless (?:that player|its controller|you) (?P<deed>[^.]+)"
    r"| (?P<only>if [^.]+))?(?P<after>.*)"
)
_CASTERS = {"a player": Who.ANYONE, "an opponent": Who.OPPONENT, "you": Who.YOU}
_REVEALING = "you may reveal the top card of your library. if you do, "
_TESTS: dict[tuple[str, str | None], CounterTest | None] = {
    ("", None): None,
    ("sacrifice ~ and ", None): None,
    ("if no mana was spent to cast it, ", None): "no_mana",
    ("if no colored mana was spent to cast it, ", None): "no_colored_mana",
    (_REVEALING, "if it has the same mana value as the revealed card"): "top_card",
}
_SAFE = lazy(
    r"(?:.*: )?(?:if (?P<condition>.+?), )?(?P<spells>.+?)(?: costs? \S+ less to cast and)? "
    r"can't be countered(?: this turn| and the damage can't be prevented)?"
)
_SAFE_MANA = lazy(
    r"(?:if that mana is spent on (?P<spells>.+?), |, and )that spell can't be countered"
)
_AGAIN = lazy(
    r"if a triggered ability of (?:an? )?(.+) triggers, (?:it|that ability) triggers an additional"
    r" time"
)


def _lines(face: Face, cue: str) -> Iterator[tuple[str, str]]:
    """Each line that has these words, as it is quoted and normalised."""
    for line in printed_lines(face.oracle_text) if cue in face.oracle_text else ():
        if cue in line:
            yield without_reminders(line), normalise(line, face)


@lru_cache(maxsize=8192)
def counter_triggers(face: Face, is_effect: bool = False) -> tuple[CounterTrigger, ...]:
    """Its abilities that counter spells as they are cast; for an effect, those of its emblem."""
    lines = list(_lines(face, "counter "))
    if is_effect and face.name and not face.type_line.startswith("Emblem"):
        lines = [(text, line.partition('emblem with "')[2].rstrip('."')) for text, line in lines]
    found = ((text, _CAST.fullmatch(line)) for text, line in lines)
    return tuple(_trigger(text, match) for text, match in found if match)


def _trigger(text: str, found: re.Match[str]) -> CounterTrigger:
    plays = read_plays(found["spell"].replace("their ", "the ", 1))
    test = _TESTS.get((found["rest"], found["only"]), "unread") if plays else "unread"
    if test is None and "triggers only once each turn" in found["after"]:
        test = "once"
    plays = replace(plays or Plays(), by=_CASTERS[found["who"]])
    toll = read_toll(found["deed"]) if found["deed"] else None
    return CounterTrigger(text, plays, toll, test)


@lru_cache(maxsize=8192)
def uncounterables(face: Face) -> tuple[Uncounterable, ...]:
    """What it says can't be countered, as far as that can be read."""
    found = []
    for _, line in _lines(face, "can't be countered"):
        for match in filter(None, map(_SAFE.fullmatch, sentences(line))):
            condition = read_condition(match["condition"]) if match["condition"] else None
            words = re.sub(r"^the next |^other | this turn| and abilities", "", match["spells"])
            plays = None if words == "~" else read_plays(words.replace("you control", "you cast"))
            if (plays or words == "~") and (condition or not match["condition"]):
                is_next = match["spells"].startswith("the next ")
                found.append(Uncounterable(plays, condition, "this turn" in match[0], is_next))
    return tuple(found)


@lru_cache(maxsize=8192)
def unread_guard(face: Face, is_effect: bool) -> str | None:
    """A line that keeps spells from being countered in a way that `uncounterables` cannot read."""
    if not uncounterables(face):
        for text, line in _lines(face, "can't be countered"):
            if is_effect or ": " not in line:
                return text
    return None


@lru_cache(maxsize=1024)
def protected_by_mana(ability_text: str) -> Plays | None:
    """The spells that can't be countered if this mana ability's mana is spent on them."""
    found = _SAFE_MANA.search(ability_text.lower())
    if found is None:
        return None
    return read_plays(found["spells"]) if found["spells"] else Plays()


@lru_cache(maxsize=8192)
def ward_changes(face: Face) -> tuple[tuple[Filter, int | None], ...]:
    """Permanents whose ward triggers so many more times, or with None not at all."""
    found: list[tuple[Filter, int | None]] = []
    for _, line in _lines(face, "Ward abilities of those creatures don't trigger"):
        if line.startswith("creatures your opponents control "):
            found.append((all_of(HasType("creature"), ControlledBy(Who.OPPONENT)), None))
    for _, line in _lines(face, "an additional time"):
        match = _AGAIN.fullmatch(line)
        if match and (objects := read_objects(match[1])):
            found.append((objects.filter, 1))
    return tuple(found)
