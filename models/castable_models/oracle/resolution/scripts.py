"""A face's triggered abilities and replacement effects."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from castable_models.cards.card import Card, Face
from castable_models.oracle.facts import has_rider
from castable_models.oracle.layout import blocks
from castable_models.oracle.patterns import lazy
from castable_models.oracle.reader import read_face, read_granted
from castable_models.oracle.resolution.entering import OWN_ENTERING, REPLACEMENTS
from castable_models.oracle.resolution.event_rules import EVENT_RULES
from castable_models.oracle.resolution.keywords import has_script, spelled_out, with_backed_up
from castable_models.oracle.resolution.picks import read_test
from castable_models.oracle.resolution.programs import read_program
from castable_models.oracle.resolution.reach import not_modelled
from castable_models.oracle.resolution.triggers.happenings import waits_for_another_step
from castable_models.oracle.resolution.triggers.mana_riders import follows_mana_ability, riders
from castable_models.oracle.resolution.triggers.own_cast import (
    about_its_own_cast,
    copying_for_its_cost,
)
from castable_models.oracle.resolution.triggers.quoted import as_gained, quoted_triggers
from castable_models.oracle.resolution.triggers.steps import CHAPTER, chapter_numbers, steps_in
from castable_models.oracle.resolution.triggers.triggered import read_triggered
from castable_models.oracle.resolution.triggers.unread_events import WHEN, bearer_in, unread_trigger
from castable_models.oracle.resolution.unread_statics import event_of_static, of_a_spell, overlooked
from castable_models.oracle.shapes import is_activated
from castable_models.oracle.spells import is_spell
from castable_models.oracle.text import MAX_LINE, event_end, unquoted
from castable_models.oracle.written_costs import as_written
from castable_models.vocabulary import terms
from castable_models.vocabulary.abilities import Ability, Keyword, Line, Reading
from castable_models.vocabulary.casting import EntersWith
from castable_models.vocabulary.continuous import (
    AddAbilities,
    ChangesCounters,
    Continuous,
    ExileInstead,
)
from castable_models.vocabulary.effects import (
    CONTROLLER,
    GIVES_KEYWORDS,
    SOURCE,
    Enters,
    EventRule,
    Mill,
    NotModelled,
    Program,
    Put,
    Replacement,
    Script,
    Storm,
    Trigger,
    cast_from,
    reaching_chapter,
)
from castable_models.vocabulary.life import ChangesDamage, ChangesLife
from castable_models.vocabulary.mana_abilities import ManaAbility, ManaReplacement, TapTrigger
from castable_models.vocabulary.terms import THIS, Condition, Zone
from castable_models.vocabulary.type_words import stays_in_command_zone

Part = Trigger | Replacement | EventRule

_LINKED = lazy(r"(~ escapes with [^.]+)\. when it enters this way, (.+)")
_OWN_ENTRY = lazy(r"(?:~|it|he|she) (?:would )?enters?\b|have ~ enter")
_CHANGES_EVENTS = lazy(
    r"\bwould\b(?! cost )|\benters?\b|additional time|can't (?:draw|search|be put|cause)"
    r"|cause abilities|^as you |while [a-z' ]+ searching"
)
_ANCHORS = lazy(r"as ~ enters, choose (\w+ or \w+)")
_AS_IT_LEAVES = lazy(r'((?:[^"]|"[^"]*")+)\. when ~ leaves the battlefield, ([^"]+)')
_SACRIFICES_HOST = (
    "that creature's controller sacrifices it",
    "enchanted creature's controller sacrifices it",
)
_GIVES_TO_CARDS = lazy(r"\bha(?:s|ve) (miracle|dredge)\b")
_GATE = lazy(r"level (\d+)(?:-\d+|\+)|[^:]+: level (\d+)|(?:station )?(\d+)\+(?: \| (.+))?")
_LABELS = {"max speed": "you have max speed", "solved": "~ is solved", "∞": "~ is harnessed"}
_ENFORCED = (TapTrigger, ManaReplacement, ExileInstead, EntersWith, ChangesDamage, ChangesLife)
"""Lines that come to these are applied by the board and the referee."""
_OF_ITS_HOST = lazy(r'(?:equipped|enchanted) (?:creature|land|permanent) [^."]*"[^"]*"[^."]*$')
_HAS_A_HOST = terms.Compare(terms.Count(terms.Objects(terms.Is("host"))), ">=", 1)
_ENTERS_IF_SO_CAST = lazy(
    r"you may cast [^.]+ from your graveyard\. "
    r"if you cast a spell this way, that \w+ enters tapped$"
)
_FROM_GRAVEYARD = frozenset({cast_from(Zone.GRAVEYARD)})
_NOTHING = Script()


@lru_cache(maxsize=8192)
def script_of(card: Card, index: int = 0) -> Script:
    return _script(card.faces[index], read_face(card, index))


@lru_cache(maxsize=1024)
def script_of_text(text: str) -> Script:
    """For a line that an object has gained, or an effect that a position states."""
    return _script(Face("", oracle_text=text), read_granted(text))


def _script(face: Face, reading: Reading) -> Script:
    lines = {line.text: line for line in reading.lines}
    parts: list[Part] = []
    gate: Condition | None = None
    if "Saga" in face.type_line:  # CR 715.3a
        parts.append(Replacement("Saga", "enter", THIS, (Enters("with counters", "lore"),)))
    if "Siege" in face.type_line:
        parts.append(_defeat())
    for printed, (head, *items) in blocks(face):
        text = "\n".join(printed)
        if bar := _GATE.fullmatch(head):
            gate, head = _gate(bar), bar[4] or ""
        label, _, rest = head.partition(" — ")
        own = read_test(_LABELS[label]) if label in _LABELS else None
        found = _guarded(rest if own else head, items, face, lines.get(text))
        for part in _anchored(printed, head, items, face, lines) or found:
            if isinstance(part, Trigger | EventRule):
                part = replace(part, when=terms.both(gate, own, part.when))
            parts.append(replace(part, text=part.text or text))
    triggers = tuple(part for part in parts if isinstance(part, Trigger))
    if stays_in_command_zone(face.type_line):  # CR 113.6p
        triggers = tuple(replace(trigger, zone=Zone.COMMAND) for trigger in triggers)
    replacements = tuple(part for part in parts if isinstance(part, Replacement))
    watches = {name for trigger in triggers for name in trigger.happenings}
    watches |= {f"would {each.of}" for each in replacements if each.filter != THIS}
    rules = tuple(part for part in parts if isinstance(part, EventRule))
    watches |= {rule.of for rule in rules} | watched_for_others(reading)
    if not (parts or watches):
        return _NOTHING
    return Script(triggers, replacements, frozenset(watches), rules)


def _defeat() -> Trigger:
    """CR 310.12b."""
    text = "When the last defense counter is removed, exile it. You may cast it transformed."
    program = read_program("exile ~. you may cast it transformed without paying its mana cost", [])
    when = terms.ThisIs(terms.HasCounters("defense", "==", 0))
    return Trigger(text, frozenset({"counters removed"}), program, THIS, when=when)


def _anchored(
    printed: list[str], head: str, items: list[str], face: Face, lines: dict[str, Line]
) -> list[Part]:
    """ "As this enters, choose Khans or Dragons", and the ability that goes with each word."""
    choice = _ANCHORS.fullmatch(head)
    if choice is None or not items:
        return []
    parts: list[Part] = [Replacement("", "enter", THIS, (Enters("choosing", choice[1]),))]
    for text, item in zip(printed[1:], items, strict=True):
        word, _, rest = item.removeprefix("• ").partition(" — ")
        for part in _guarded(rest, [], face, lines.get(text)):
            if isinstance(part, Trigger | EventRule):
                part = replace(part, when=terms.both(terms.WasChosen(word), part.when))
            parts.append(replace(part, text=text))
    return parts


def granted_keywords(abilities: object) -> set[str]:
    """The keywords that these abilities give to objects."""
    added = (term.abilities for term in terms.walk(abilities) if isinstance(term, AddAbilities))
    return {each.name for group in added for each in group if isinstance(each, Keyword)}


def watched_for_others(reading: Reading) -> set[str]:
    """What the keywords that it gives wait for, apart from events of their own object."""
    names = set()
    effects = tuple(each for each in reading.abilities if isinstance(each, Continuous))
    for keyword in filter(has_script, granted_keywords(effects)):
        script = script_of_text(keyword)
        names |= {"would enter"} if script.replacements else set()
        for trigger in script.triggers:
            names |= {GIVES_KEYWORDS, *trigger.happenings} if trigger.filter != THIS else set()
    return names | _awaited_by_quotes(reading.abilities)


def _awaited_by_quotes(abilities: tuple[Ability, ...]) -> set[str]:
    """What the triggers wait for that these abilities give in quotation marks."""
    scripts = [script_of_text(as_gained(each)) for each in quoted_triggers(abilities)]
    names = {name for script in scripts for name in script.watches}
    return names | {GIVES_KEYWORDS} if names else names


def _gate(bar: re.Match[str]) -> Condition | None:
    if bar[2]:
        return read_test(f"~ is level {bar[2]} or greater")
    kind = "level" if bar[1] else "charge"
    return read_test(f"~ has {bar[1] or bar[3]} or more {kind} counters on it")


def _guarded(head: str, items: list[str], face: Face, line: Line | None) -> list[Part]:
    try:
        if len(head) <= MAX_LINE:
            return list(_paragraph(head, items, face, line))
    except Exception:  # Custom cards can say anything. What breaks a template is not modelled.
        pass
    unread = unread_trigger(head, head, NotModelled(head))
    return [replace(each, static=not WHEN.search(head)) for each in unread]


def _paragraph(head: str, items: list[str], face: Face, line: Line | None) -> Iterator[Part]:
    abilities, head = line.abilities if line else (), about_its_own_cast(head)
    if rider := follows_mana_ability(head, abilities):
        yield rider
        return
    if is_spell(face) and (copying := copying_for_its_cost(head)):
        yield from read_triggered(copying, [])
        return
    yield from of_a_spell(head) if is_spell(face) else overlooked(head, abilities)
    if any(isinstance(ability, ManaAbility) for ability in abilities) and has_rider(head):
        yield from riders(head)
    if later := _AS_IT_LEAVES.fullmatch(head):  # CR 603.7: it has been set up since it entered.
        head = later[1]
        effect = later[2].replace(*_SACRIFICES_HOST)
        for trigger in read_triggered(f"when ~ leaves the battlefield, {effect}", []):
            yield replace(trigger, text=f"When it leaves the battlefield, {later[2]}.")
    if linked := _LINKED.fullmatch(head):  # CR 702.138c, 603.11
        for trigger in read_triggered(f"when ~ enters, {linked[2]}", items):
            yield replace(trigger, when=terms.Chose("escape"))
    elif WHEN.match(head):
        if not any(isinstance(ability, TapTrigger) for ability in abilities):
            yield from read_triggered(head, items)
    elif "Saga" in face.type_line and (chapter := CHAPTER.fullmatch(head)):
        yield from _chapter(chapter_numbers(chapter[1]), chapter[2], items, bool(abilities))
    elif head.startswith("to solve — "):  # CR 720.3a
        test = head.removeprefix("to solve — ")
        solving = f"at the beginning of your end step, if {test}, put a solved counter on ~"
        for trigger in read_triggered(solving, items):
            yield replace(
                trigger, when=terms.Not(terms.ThisIs(terms.HasCounters("solved", ">=", 1)))
            )
    elif head.startswith("visit — "):  # CR 718.4
        yield Trigger(
            "", steps_in("first main phase"), Program(), who=terms.Who.YOU, unread=NotModelled(head)
        )
    elif head.startswith("at "):
        yield from read_triggered(head, items)
    elif is_activated(head) or re.match(r"[ivx, ]+ — ", head):
        return
    elif own := OWN_ENTERING.read(head):
        if "escapes" in head or not any(isinstance(ability, EntersWith) for ability in abilities):
            yield Replacement("", "enter", THIS, own)
    elif any(isinstance(ability, Keyword) for ability in abilities) or spelled_out(head):
        yield from _keywords(head, face)
    elif not is_spell(face) and not any(map(_is_enforced, abilities)):
        yield from _static(head, [each.text for each in quoted_triggers(abilities)])


def _chapter(numbers: list[int], effect: str, items: list[str], is_kept: bool) -> Iterator[Trigger]:
    """CR 715.2b. What the Saga gains for good `is_kept`: the board goes by its lore counters."""
    names = {*map(reaching_chapter, numbers), *(["enter"] if 1 in numbers else [])}
    if is_kept and effect.startswith('~ gains "'):
        yield Trigger("", frozenset(), Program(), THIS, chapter=max(numbers))
        return
    for trigger in read_triggered(f"when ~ enters, {effect}", items):
        yield replace(trigger, happenings=frozenset(names), chapter=max(numbers))


def _is_enforced(ability: Ability) -> bool:
    if isinstance(ability, ChangesCounters):
        return ability.filter is not None
    return isinstance(ability, _ENFORCED)


def _keywords(head: str, face: Face) -> Iterator[Part]:
    for word in re.split(r", (?!where )", head) if not head.startswith("ward—") else [head]:
        if word == "storm":
            yield Trigger("Storm", frozenset({"cast"}), Program((Storm(),)), THIS)
        if dredge := re.fullmatch(r"dredge (\d+)", word):  # CR 702.52a
            do = Program((Mill(CONTROLLER, int(dredge[1])), Put(SOURCE, "hand")))
            yield Trigger(word.capitalize(), frozenset({"dredge"}), do, zone=Zone.GRAVEYARD)
        for rules in spelled_out(word):
            for part in _paragraph(with_backed_up(rules, face), [], face, None):
                is_second = rules.startswith("when the last ")  # The stack tells them by text.
                words = rules.replace("~", "this card") if is_second else word
                yield replace(part, text=as_written(words))


def _static(line: str, given: list[str]) -> Iterator[Part]:
    """The quoted triggers that are `given` are found on the permanents that have them."""
    bare = unquoted(line)
    if known := REPLACEMENTS.read(line) or EVENT_RULES.read(line):
        yield known
    elif _OWN_ENTRY.search(bare):
        gap = not_modelled(line)
        optional = bool(re.match(r"(?:as ~ enters, )?you may ", line)) and "don't" not in line
        yield Replacement("", "enter", THIS, (replace(gap, optional=optional),))
    elif _CHANGES_EVENTS.search(bare) and not re.search(r"\bcombat damage", bare):
        event = event_of_static(bare)
        optional = ", you may " in bare
        gap = NotModelled(line, optional=optional)
        for each in unread_trigger(event.replace("you control", ""), line, gap):
            if _ENTERS_IF_SO_CAST.search(bare):
                each = replace(each, happenings=frozenset({"enter"}), kinds=_FROM_GRAVEYARD)
            yield replace(each, static=True)
    if cards := _GIVES_TO_CARDS.search(line):  # They are in no zone that is watched.
        gap = NotModelled(line, optional=True)
        yield Trigger("", frozenset({"draw"}), Program(), unread=gap, static=cards[1] == "dredge")
    for quoted in re.findall(r'"((?:if |~ enters|other )[^"]+?)\.?"', line):
        if _CHANGES_EVENTS.search(quoted) and "untap step" not in quoted:
            event = event_of_static(quoted).replace("~", bearer_in(line), 1)
            for each in unread_trigger(event, quoted, NotModelled(line)):
                yield replace(each, static=True)
    for quoted in re.findall(r'"((?:at|when|whenever) [^"]+)"', line):
        if quoted.rstrip(".,") in given:
            continue
        event = quoted[: event_end(quoted)].replace("~", bearer_in(line), 1)
        if quoted.startswith("at "):
            yield Trigger("", steps_in(event), Program(), unread=NotModelled(line))
        elif not waits_for_another_step(event):
            gap = replace(not_modelled(quoted.partition(", ")[2]), text=line)
            for each in unread_trigger(event, line, gap):
                yield replace(each, when=_HAS_A_HOST) if _OF_ITS_HOST.match(line) else each
