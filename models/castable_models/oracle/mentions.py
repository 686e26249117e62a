"""Which uses of the word "target" ask for a target of this very spell or ability (CR 115.1)."""

import re
from collections.abc import Iterator

from castable_models.oracle.text import sentences, unquoted

_WORD = re.compile(r"\btargets?\b")
_MENTION_BEFORE = re.compile(
    r"\b(?:the|new|single|that|those|these|both|its|legal|illegal|could|can't|doesn't|it|each|same"
    r"|spell's|ability's|~'s|~|copy|the other|different|only one|more than one|the first|the second"
    r"|that's a|has a|chosen|which|one of the|of ~'s) $"
)
_MENTION_AFTER = re.compile(r" beyond the first")
COUNT = re.compile(
    r"(?:\b(any number of|one or more|one or two|one, two, or three|any|a second|a third|up to \w+"
    r"|(?:up to )?(?:that many|twice x|x plus \w+|half x)|one|two|three|four|five|six|seven|eight|nine"
    r"|ten|x|\d+) )?(?:\b(another|other) )?$"
)
_EARTHBEND = re.compile(r"\bearthbends? (?:\d+|x)\b")
_SUPPORT = re.compile(r"\bsupport (\d+|x)\b")
_REFLEXIVE = re.compile(
    r"when (?:you|they|that player|he|she) (?:do|does|don't)\b|when .*this way,"
)
_DELAYED = re.compile(r"(?:^|, |\bthen |\band )(when(?:ever)? |at the beginning of |at end of )")


def has_target(effect: str) -> bool:
    """CR 115.1c."""
    return any(next(target_words(sentence), None) for sentence in own_sentences(effect))


def own_sentences(effect: str) -> Iterator[str]:
    """Leaves out what belongs to other abilities: quoted, reflexive and delayed (CR 603.7, 603.12)."""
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
            comma = bare.find(", ", trigger.end())
            yield bare if comma < 0 else bare[:comma]


def _spelled_out(sentence: str) -> str:
    """Two keyword actions have targets that their names hide (CR 701.41a, 701.66a)."""
    sentence = _EARTHBEND.sub("animate target land you control", sentence)
    return _SUPPORT.sub(r"put a counter on up to \1 other target creatures", sentence)


def target_words(sentence: str) -> Iterator[re.Match[str]]:
    """Leaves out the verb, and talk of targets that are already chosen (CR 115.7, 115.9)."""
    for word in _WORD.finditer(sentence):
        before = sentence[max(0, word.start() - 24) : word.start()]
        if word[0] == "targets":
            counted = COUNT.search(before)
            if counted and counted[1] and not before.endswith(("with one or more ", "any ")):
                yield word
        elif (before.endswith(("copy ", "~ ")) and "each" not in before) or (
            not _MENTION_BEFORE.search(before) and not _MENTION_AFTER.match(sentence, word.end())
        ):
            yield word
