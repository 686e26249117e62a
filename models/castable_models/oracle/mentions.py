"""Which uses of the word "target" ask for a target of this very spell or ability (CR 115.1)."""

import re
from collections.abc import Iterator

from castable_models.oracle.patterns import Rewordings, lazy
from castable_models.oracle.text import event_end, sentences, unquoted

_WORD = lazy(r"\btargets?\b")
_MENTION_BEFORE = lazy(
    r"\b(?:the|new|single|that|those|its|legal|illegal|could|can't|doesn't|it|each|same|spell's"
    r"|ability's|the other|only one|the first|the second|change a) $"
)
_PLURAL_MENTION = lazy(
    r"(?:\b(?:the|new|that|those|its|it|both|any|legal|spell|ability|copy|which"
    r"|with one or more)|~) $"
)
_NOUN = lazy(r" (?!(?:is|it|you|an?|only|beyond|one|~|your|them|another|\w+s)\b|~)\w")
_MENTION_AFTER = lazy(r" beyond the first")
COUNT = lazy(
    r"(?:\b(any number of|one or more|one or two|one, two, or three|any|a second|a third|up to \w+"
    r"|(?:up to )?(?:that many|twice x|x plus \w+|half x)|one|two|three|four|five|six|seven"
    r"|eight|nine|ten|x|\d+) )?(?:\b(another|other) )?$"
)
_FROM_TARGET_PLAYER = lazy(
    r"\btarget (?:\w+ )*cards? from (target (?:player|opponent))'s graveyard"
)
_SHARED_ZONE = lazy(r" (?:from|in) your graveyard(?: each with mana value \w+ or less)?")
_ZONELESS = lazy(
    r"\btarget (?:(?!target)[\w-]+ ){1,4}cards?(?=(?:,|,? and|,? and/or) (?:all |[^,]*target))"
)
_ZONE_FIRST = lazy(
    r"(?<=return)( from your graveyard) to (?:the battlefield|your hand)( .*target .*)"
)
_PLAINER = Rewordings(
    (r"^for each color, (.*)up to one target (.*)card of that color",
     r"\1up to five target \2cards of one color each"),
    (r"^an opponent chooses target (\w+) they control", r"choose target \1 an opponent controls"),
    (r"^for each opponent who (.+?) as you cast ~, (.* target \w+ card)",
     r"for each opponent, \2 whose controller \1"),
    (r"target creature that target (\w+) blocked this turn",
     r"target creature that was blocked by a \1 this turn and target \1 that blocked this turn"),
    (r"target (artifact(?: or creature|, creature, or land))( .* shares one of )"
     r"those types with it",
     r"target \1\2its types among \1"),
    (r"target (opponent|player) discarded this turn$", r"target \1"),
    (r"target (player|opponent) dealt damage", r"target \1 who was dealt damage"),
    (r" card exiled with it\b", " card exiled with ~"),
)  # fmt: skip
_EARTHBEND = lazy(r"\bearthbends? (?:\d+|x)\b")
_SUPPORT = lazy(r"\bsupport (\d+|x)\b")
_REFLEXIVE = lazy(r"when (?:you|they|that player|he|she) (?:do|does|don't)\b|when .*this way,")
_DELAYED = lazy(r"(?:^|, |\bthen |\band )(when(?:ever)? |at the beginning of |at end of )")
_OF_OTHERS = lazy(
    r"opponent|\bplayers?\b|\btheir (?:librar|graveyard|hand)|don't own|graveyards|libraries"
    r"|\b(?:a|any|each) (?:graveyard|library)"
)


def has_target(effect: str) -> bool:
    """CR 115.1c."""
    return any(next(target_words(sentence), None) for sentence in own_sentences(effect))


def own_sentences(effect: str) -> Iterator[str]:
    """Leaves out quoted abilities, and delayed and reflexive triggers (CR 603.7, 603.12)."""
    if not any(word in effect for word in ("target", "earthbend", "support")):
        return
    for sentence in sentences(effect):
        bare = _spelled_out(unquoted(sentence))
        trigger = _DELAYED.search(bare)
        if not trigger:
            yield bare
        elif _REFLEXIVE.match(bare, trigger.start(1)):
            yield bare[: trigger.start()]
            return
        else:
            # The event can name a target of the spell: "when target creature dies this turn".
            yield bare[: event_end(bare, trigger.end())]


def _spelled_out(sentence: str) -> str:
    """The sentence with each target in plain sight, and after any target that it depends on."""
    sentence = _PLAINER.apply(sentence)
    if "graveyard" in sentence:
        sentence = _with_graveyards(sentence)
    # CR 701.41a, 701.66a.
    sentence = _EARTHBEND.sub("animate target land you control", sentence)
    return _SUPPORT.sub(r"put a counter on up to \1 other target creatures", sentence)


def _with_graveyards(sentence: str) -> str:
    """Each card that is targeted, followed by the graveyard that it is in."""
    if owner := _FROM_TARGET_PLAYER.search(sentence):
        rest = f"{sentence[: owner.start(1)]}that player{sentence[owner.end(1) :]}"
        sentence = f"choose {owner[1]}, then {rest}"
    if shared := _SHARED_ZONE.search(sentence):
        listed = _ZONELESS.sub(rf"\g<0>{shared[0]}", sentence[: shared.start()])
        sentence = listed + sentence[shared.start() :]
    return _ZONE_FIRST.sub(r"\2\1", sentence)


def target_words(sentence: str) -> Iterator[re.Match[str]]:
    """Leaves out the verb, and talk of targets that are already chosen (CR 115.7, 115.9)."""
    for word in _WORD.finditer(sentence):
        before = sentence[max(0, word.start() - 24) : word.start()]
        if word[0] == "targets":
            if not _PLURAL_MENTION.search(before):
                yield word
        elif _MENTION_AFTER.match(sentence, word.end()):
            continue
        elif not _MENTION_BEFORE.search(before) or (
            before.endswith(("that ", "it ", "each ")) and _NOUN.match(sentence, word.end())
        ):
            yield word


def may_exile_anothers(line: str) -> bool:
    """Whether the exiled cards that it speaks of could belong to another player."""
    if _OF_OTHERS.search(re.sub(r"damage to [^.,]*", "", line)):
        return True
    return not re.search(r"\byou own\b|\byour (?:library|graveyard|hand)\b", line)


def speaks_of_others(line: str) -> bool:
    """Whether it names other players or their zones."""
    return bool(_OF_OTHERS.search(line))
