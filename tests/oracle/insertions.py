"""Puts unknown words into the costs, targets and restrictions of real lines.

    python -m tests.oracle.insertions 50000

prints each changed line that the reader still takes, although it made nothing of the new words.
"""

import random
import re
import sys

import msgspec

from castable_models.cards import catalog
from castable_models.oracle.activation import read_riders
from castable_models.oracle.lines import read_line
from castable_models.oracle.mentions import own_sentences, target_words
from castable_models.oracle.shapes import is_activated
from castable_models.oracle.spells import bears_on_casting, is_spell
from castable_models.oracle.target_phrases import read_noun
from castable_models.oracle.text import normalise, printed_lines, sentences
from castable_models.oracle.triggers import is_trigger
from castable_models.vocabulary import casting
from castable_models.vocabulary.continuous import Shield

WORD = "glorp"
TAILS = (
    *("glorp", "with glorp", "that glorps", "you glorped this turn", "glorped by a glorp"),
    *("cast by a glorp", "put into a glorp", "in a glorp", "of the glorp", "without glorp"),
    *("as big as a glorp", "at a glorp", "for a glorp", "or glorp", "and glorp"),
)
"""Ways to go on with a noun phrase. Some begin with a word that could also begin the effect."""
_OF_COMBAT = re.compile(r".*\b(?:attacks?|block|untap)\b.*?(?:,| and)(?: and)? |.*can't attack.*")
RULES = (
    *(casting.AdditionalCost, casting.AlternativeCost, casting.OptionalCost, casting.CostModifier),
    *(casting.CastOnly, casting.Prohibition, casting.CostProhibition, casting.Permission),
    *(casting.AsThoughFlash, casting.XRule, Shield),
)


def _gaps(line, part):
    """Where a word could go in this part of the line: between its words, and at its end."""
    start = line.find(part)
    inner = [start + gap.start() for gap in re.finditer(r" (?!—)(?<!— )", part)]
    return [*inner, start + len(part)] if part and start >= 0 else []


def _places(line, face, abilities):
    """Each place in a cost, a restriction or a target, with what may be put there."""
    parts, effect = [], ""
    if is_activated(line):
        cost, _, effect = line.partition(": ")
        kept = sentences((read_riders(effect) or (effect,))[0])
        parts = [cost.rpartition(" — ")[2], *(s for s in sentences(effect) if s not in kept)]
    elif is_spell(face):
        parts, effect = [s for s in sentences(line) if bears_on_casting(s)], line
    if not parts and any(isinstance(ability, RULES) for ability in abilities):
        # What is said of combat and of untapping restricts no play.
        parts = [_OF_COMBAT.sub("", sentences(line)[0])]
    places = [(at, (WORD,)) for part in parts for at in _gaps(line, part)]
    for sentence in own_sentences(effect):
        for word in target_words(sentence):
            words = re.findall(r" [^ ,;]+", re.match(r"[^,;]*", sentence[word.end() :])[0])
            phrases = ["".join(words[:count]) for count in range(len(words), 0, -1)]
            phrase = next((each for each in phrases if read_noun(each[1:])), None)
            start = line.find(sentence)
            if phrase and start >= 0:
                gaps = [start + word.end() + at for at in _gaps(phrase, phrase)]
                places += [(at, (WORD,)) for at in gaps[:-1]] + [(gaps[-1], TAILS)]
    return places


def _holds_the_word(term):
    """Whether a filter, a name or a counter has it, and not only a copy of the line."""
    if isinstance(term, msgspec.Struct):
        fields = msgspec.structs.asdict(term)
        is_doubt = type(term).__name__.startswith("Un")
        return any(_holds_the_word(v) for k, v in fields.items() if k != "text" or is_doubt)
    if isinstance(term, tuple | frozenset):
        return any(map(_holds_the_word, term))
    return isinstance(term, str) and WORD in term


def dropped(cards, count, seed=0):
    """Of so many changed lines, those that are read as if the new words were not there."""
    rng = random.Random(seed)
    faces = [face for card in cards for face in card.faces if face.oracle_text]
    found = []
    while count:
        face = rng.choice(faces)
        line = normalise(rng.choice(printed_lines(face.oracle_text) or [""]), face)
        if not line or '"' in line or line.startswith(("•", "+ ")) or is_trigger(line, face):
            continue
        before = read_line(line, [], face)
        places = _places(line, face, before.abilities) if before.status == "enforced" else []
        for at, insertions in rng.sample(places, min(len(places), 3, count)):
            count -= 1
            changed = f"{line[:at]} {rng.choice(insertions)}{line[at:]}"
            after = read_line(changed, [], face)
            if after.status != "unread" and not _holds_the_word(after.abilities):
                found.append(changed)
    return found


if __name__ == "__main__":
    lines = dropped(catalog.current().all_cards("commander"), int(sys.argv[1]), seed=1)
    print(*sorted(set(lines)), f"{len(lines)} dropped", sep="\n")
