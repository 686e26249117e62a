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
from castable.referee.state import Happening, PaymentState
from castable_models.cards.card import Face
from castable_models.oracle.patterns import lazy
from castable_models.position.state import YOU
from castable_models.vocabulary.continuous import Continuous, LoseAbilities, SetTypes
from castable_models.vocabulary.terms import Zone

_DIES = lazy(r"\bdies?\b")
_WORDS: dict[Happening, re.Pattern[str]] = {
    "tap": lazy(r"becomes? tapped|\btaps? (?!.*for (?:mana|\{))"),
    "untap": lazy(r"becomes? untapped|\buntaps? "),
    "sacrifice": lazy(r"sacrific"),
    "discard": lazy(r"discard"),
    "leave": lazy(r"\bleaves?\b|returned to|control no "),
    "graveyard": lazy(r"\bdies?\b|put into [a-z' ]+ graveyard"),
    "exile": lazy(r"(?:is|are) (?:exiled|put into exile)"),
    "mana": lazy(r"for (?:mana|\{)|activates? (?!.*(?:isn't a mana ability|loyalty))"),
    "lose_life": lazy(r"(?:loses?|pays?) life|you(?:'re| are) dealt|deals damage to you"),
    "gain_life": lazy(r"gains? (?:or loses? )?life"),
    "counters": lazy(r"counters? (?:is|are) (?:put|removed)|(?:put|remove) .*counters?"),
}
_TRIGGER = lazy(r"(?m)^(?:[^\n—:\"]{1,40} — )?(when(?:ever)? [^\n]+)")
_GRANTED = lazy(r'(?m)^(?!when|at |[^"\n]*:)[^"\n]*ha(?:ve|s) [^"\n]*"(when[^"]+)"')
_HURTS = lazy(r"(?:(?:it|~) deals \d+ damage to (?:you|that [^.]+)|[a-z ]+ loses? \d+ life)\.$")
_CONDITION = lazy(r"when(?:ever)? (.+?), (?!(?:[a-z-]+, )*(?:and/)?or )(.*)")
_REMINDER = lazy(r" ?\([^)]*\)")
_ITSELF = lazy(r"(?:you (?:sacrifice|discard|tap) )?~(?! or (?:another|one or more))")
_PLAINLY_ITSELF = lazy(
    r"you (?:sacrifice|discard) ~|you tap ~ for mana|~ (?:(?:enters|attacks) or )?(?:dies"
    r"|leaves the battlefield|becomes (?:un)?tapped"
    r"|is put into (?:a|your) graveyard from (?:the battlefield|anywhere))"
)
_FROM_GRAVEYARD = lazy(r"~ (?:from|is in) your graveyard")
_KEYWORDS = lazy(r"(?m)^(?:[a-z ]+, )*(persist|undying|afterlife|modular|soulshift|madness)\b")


class _Trigger(msgspec.Struct, frozen=True):
    when: str
    happenings: frozenset[Happening]
    on_itself: bool
    certain: bool
    in_graveyard: bool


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
            certain = bool(_PLAINLY_ITSELF.fullmatch(when)) and not effect.startswith("if ")
            on_itself, buried = bool(_ITSELF.match(when)), bool(_FROM_GRAVEYARD.search(effect))
            found.append(_Trigger(when, happenings, on_itself, certain, buried))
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
    is_own = obj is not None and obj.id == owner.id
    working = owner.zone is (Zone.GRAVEYARD if trigger.in_graveyard else Zone.BATTLEFIELD)
    if not (is_own if trigger.on_itself else working or (is_own and "~" in when)):
        return False
    if obj is None:
        return True
    if "library" in when and obj.zone is not Zone.LIBRARY:
        return False
    if when.startswith(("enchanted", "equipped")) and owner.entry.attached_to != obj.id:
        return False
    if happening in ("graveyard", "leave") and ("battlefield" in when or _DIES.search(when)):
        dies = "creature" in obj.traits.types or trigger.on_itself or not _DIES.search(when)
        return obj.zone is Zone.BATTLEFIELD and dies
    return happening != "leave" or "graveyard" not in when or obj.zone is Zone.GRAVEYARD


def _has_its_text(scene: PaymentState, obj: GameObject) -> bool:
    """False if some effect may take its abilities away (CR 305.7, 613.1f) or hush them."""
    cards = (other.entry.card for other in scene.board.objects(Zone.BATTLEFIELD))
    if any(card and "cause abilities to trigger" in card.faces[0].oracle_text for card in cards):
        return False
    changes = [c for _, effect in scene.board.statics(Continuous) for c in effect.changes]
    if "land" in obj.traits.types and any(isinstance(c, SetTypes) for c in changes):
        return False
    return not any(isinstance(c, LoseAbilities) and c.keywords is None for c in changes)


def with_triggers(start: PaymentState, scene: PaymentState) -> PaymentState:
    """The scene, marked if what happened since `start` has or may have triggered something."""
    reflexive = any(happening == "trigger" for happening, _ in scene.events)  # CR 603.12
    if reflexive or scene.owed > start.owed or (scene.triggered and scene.trigger_doubt is None):
        return replace(scene, triggered=True, trigger_doubt=None)
    watchers = [*start.board.objects(Zone.BATTLEFIELD), *start.board.objects(Zone.GRAVEYARD)]
    watchers += [obj for _, obj in scene.events if obj and obj.zone is not Zone.BATTLEFIELD]
    for owner in watchers:
        for trigger in _triggers_of(owner):
            if any(_fits(trigger, owner, *event) for event in scene.events):
                if trigger.certain and _has_its_text(start, owner):
                    return replace(scene, triggered=True, trigger_doubt=None)
                doubt = scene.trigger_doubt or (owner.name, f"whenever {trigger.when}")
                scene = replace(scene, triggered=True, trigger_doubt=doubt)
    return scene
