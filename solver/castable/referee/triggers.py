"""Whether a mana ability used beforehand put a triggered ability on the stack (CR 603.3).

The reader skips triggers, so this looks at their opening words. A trigger that names the very
object is certain. For any other, words that fit the event only raise a doubt.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from castable.board.objects import GameObject
from castable.referee.scene import Happening, Scene
from castable_models.cards.card import Face
from castable_models.position.state import YOU
from castable_models.vocabulary.continuous import Continuous, LoseAbilities, SetTypes
from castable_models.vocabulary.terms import Zone

_DIES = re.compile(r"\bdies?\b")
_WORDS: dict[Happening, re.Pattern[str]] = {
    "tap": re.compile(r"becomes? tapped|\btaps? (?!.*for (?:mana|\{))"),
    "untap": re.compile(r"becomes? untapped|\buntaps? "),
    "sacrifice": re.compile(r"sacrific"),
    "discard": re.compile(r"discard"),
    "leave": re.compile(r"\bleaves?\b|returned to|control no "),
    "graveyard": re.compile(r"\bdies?\b|put into [a-z' ]+ graveyard"),
    "exile": re.compile(r"(?:is|are) (?:exiled|put into exile)"),
    "mana": re.compile(r"for (?:mana|\{)|activates? (?!.*(?:isn't a mana ability|loyalty))"),
    "lose_life": re.compile(r"(?:loses?|pays?) life|you(?:'re| are) dealt|deals damage to you"),
    "gain_life": re.compile(r"gains? (?:or loses? )?life"),
    "counters": re.compile(r"counters? (?:is|are) (?:put|removed)|(?:put|remove) .*counters?"),
}
_TRIGGER = re.compile(r"^(?:[^\n—:\"]{1,40} — )?(when(?:ever)? [^\n]+)", re.MULTILINE)
_GRANTED = re.compile(r'^(?!when|at |[^"\n]*:)[^"\n]*ha(?:ve|s) [^"\n]*"(when[^"]+)"', re.MULTILINE)
_HURTS = re.compile(
    r"(?:(?:it|~) deals \d+ damage to (?:you|that [^.]+)|[a-z ]+ loses? \d+ life)\.$"
)
_CONDITION = re.compile(r"when(?:ever)? (.+?), (?!(?:[a-z-]+, )*(?:and/)?or )(.*)")
_REMINDER = re.compile(r" ?\([^)]*\)")
_ITSELF = re.compile(r"(?:you (?:sacrifice|discard|tap) )?~(?! or (?:another|one or more))")
_KEYWORDS = re.compile(
    r"^(?:[a-z ]+, )*(persist|undying|afterlife|modular|soulshift|madness)\b", re.M
)


class _Trigger(msgspec.Struct, frozen=True):
    when: str
    happenings: frozenset[Happening]
    on_itself: bool
    intervening: bool


@lru_cache(maxsize=4096)
def _triggers(face: Face) -> tuple[_Trigger, ...]:
    text = _REMINDER.sub("", face.oracle_text).lower()
    for name in (face.name.lower(), face.name.lower().partition(",")[0]):
        text = text.replace(name, "~") if name else text
    text = re.sub(r"\bthis (?!turn|way|ability|game)[a-z]+", "~", text)
    lines = _TRIGGER.findall(text)
    for keyword in _KEYWORDS.findall(text):
        lines.append(
            "when you discard ~, cast it" if keyword == "madness" else "when ~ dies, if so"
        )
    # One that it gives to others could be on any object.
    lines += [line.replace("~", "an object", 1) for line in _GRANTED.findall(text)]
    found = []
    for when, effect in (m.groups() for line in lines if (m := _CONDITION.match(line))):
        if "for " in when and re.match(r"(?:if [^,]+, )?(?:[a-z ]+ )?adds? ", effect):
            continue  # CR 605.1b: it does not use the stack.
        if "tap" in when and _HURTS.match(effect) and "opponent" not in effect:
            continue  # The reader has it, and the scene owes its damage.
        happenings = frozenset(name for name, words in _WORDS.items() if words.search(when))
        if happenings:
            found.append(_Trigger(when, happenings, bool(_ITSELF.match(when)), effect[:3] == "if "))
    return tuple(found)


def _triggers_of(obj: GameObject) -> Iterator[_Trigger]:
    card = obj.entry.card
    if card and not obj.entry.face_down:
        yield from _triggers(card.faces[min(obj.entry.face, len(card.faces) - 1)])
    for line in obj.entry.gains:
        yield from _triggers(Face("", oracle_text=line))


def _fits(
    trigger: _Trigger, owner: GameObject, happening: Happening, obj: GameObject | None
) -> bool:
    when = trigger.when
    if happening not in trigger.happenings:
        return False
    if owner.controller == YOU and "an opponent" in when and "you" not in when.split():
        return False
    if owner.controller != YOU and re.search(r"\byour?\b", when) and "opponent" not in when:
        return False
    if obj is None:
        return owner.zone is Zone.BATTLEFIELD
    if obj.id != owner.id and (trigger.on_itself or owner.zone is not Zone.BATTLEFIELD):
        return False
    if obj.id == owner.id and owner.zone is not Zone.BATTLEFIELD and not trigger.on_itself:
        return False
    if when.startswith(("enchanted", "equipped")) and owner.entry.attached_to != obj.id:
        return False
    if happening in ("graveyard", "leave") and ("battlefield" in when or _DIES.search(when)):
        dies = "creature" in obj.traits.types or trigger.on_itself or not _DIES.search(when)
        return obj.zone is Zone.BATTLEFIELD and dies
    return happening != "leave" or "graveyard" not in when or obj.zone is Zone.GRAVEYARD


def _has_its_text(scene: Scene, obj: GameObject) -> bool:
    """False if some effect may have taken its abilities away (CR 305.7, 613.1f)."""
    changes = [c for _, effect in scene.board.statics(Continuous) for c in effect.changes]
    if "land" in obj.traits.types and any(isinstance(c, SetTypes) for c in changes):
        return False
    return not any(isinstance(c, LoseAbilities) and c.keywords is None for c in changes)


def with_triggers(start: Scene, scene: Scene) -> Scene:
    """The scene, marked if what happened since `start` has or may have triggered something."""
    if scene.owed > start.owed or (scene.triggered and scene.trigger_doubt is None):
        return replace(scene, triggered=True, trigger_doubt=None)
    watchers = [*start.board.objects(Zone.BATTLEFIELD)]
    watchers += [obj for _, obj in scene.events if obj and obj.zone is not Zone.BATTLEFIELD]
    for owner in watchers:
        for trigger in _triggers_of(owner):
            if any(_fits(trigger, owner, *event) for event in scene.events):
                if trigger.on_itself and not trigger.intervening and _has_its_text(start, owner):
                    return replace(scene, triggered=True, trigger_doubt=None)
                doubt = scene.trigger_doubt or (owner.name, f"whenever {trigger.when}")
                scene = replace(scene, triggered=True, trigger_doubt=doubt)
    return scene
