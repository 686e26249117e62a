"""Which events some words could be about, going by single cues."""

import re

from castable_models.oracle.patterns import lazy

_IN_ANOTHER_STEP = lazy(
    r"^at |\b(?:attacks?|attacked|blocks?|blocked|combat damage|end of combat)\b|^(?:visit|prize) "
    r"|^to solve|wins? (?:a|the) |\bphases? in$|chaos ensues|planeswalk to|\bclash|\bvot"
    r"|\b(?:flip|roll)s? "
)
_WORDS = {
    "enter": r"\benter|onto the battlefield|\bcreate|you control|there are|controls an? ",
    "cast": r"\bcasts?\b|\bplay(?!er)|\bexpend|\bcrime|\bkick|onto the stack|waterbend|mutates",
    "land": r"\bplays?\b",
    "activate": r"\bactivate|\bcrime|\bcrews?\b|\bcrewed|\bsaddle|\bstation|\bexert"
    r"|onto the stack|waterbend",
    "targeted": r"becomes? the target|chooses one or more targets",
    "draw": r"\bdraws?\b|\bdrawn\b|into [a-z' ]*hand",
    "extra draw": r"\bdraws?\b",
    "discard": r"\bdiscard|\bcycles?\b|no cards in|connives",
    "mill": r"\bmill",
    "scry": r"\bscry",
    "surveil": r"\bsurveil",
    "search": r"\bsearch|\bshuffle",
    "explore": r"\bexplore",
    "sacrifice": r"\bsacrific",
    "dies": r"\bdies?\b|graveyard from the battlefield|\bdestroy",
    "graveyard": r"put into [a-z' ]*graveyards?(?! from the battlefield)",
    "leaves": r"\bleaves? the battlefield|returned to|controls? no |there are no "
    r"|^no \w+ are on |lose control of|unattached",
    "moved": r"put into (?:a library|the command zone)",
    "control": r"(?:gains?|lose) control of|owner controls it",
    "leaves graveyard": r"\bleaves? [a-z' ]*graveyard|collect evidence|forage",
    "exile": r"(?:is|are) (?:exiled|put into exile)|foretell|plotted",
    "gain_life": r"\bgains? (?:or loses? )?life|\blife total|or more life",
    "lose_life": r"(?:loses?|pays?) (?:exactly \d+ )?life|\blife total|or less life",
    "damage": r"(?<!\bcombat )\bdamage\b",
    "counters": r"counters?\b|^~'s power is|\bget [a-z ]*\{e\}",
    "counters removed": r"\bremove|\b(?:no|or fewer) [\w+/-]+ counters|\bno counters",
    "tap": r"becomes? tapped|\btaps? (?!.*for (?:mana|\{))",
    "mana": r"for (?:mana|\{)|\bactivates? (?!.*(?:n't a mana ability|that targets|loyalty"
    r"|ninjutsu|eternalize|embalm|boast|outlast|equip ability))",
    "untap": r"becomes? untapped|\buntaps? ",
    "unlock": r"\bunlock",
    "face up": r"turn[a-z ]* face up",
    "attach": r"\b(?:un)?attached",
    "transform": r"\btransform",
    "copy": r"\bcopy|\bcopies",
    "level": r"becomes level",
    "day or night": r"becomes (?:day|night)",
    "proliferate": r"\bproliferate",
    "monstrous": r"becomes monstrous",
    "ring": r"\bring tempts|your ring-bearer$",
    "exploit": r"\bexploits",
    "evolve": r"\bevolves",
    "manifest dread": r"\bmanifest dread",
    "phase out": r"\bphases? out",
    "monarch": r"becomes? the monarch",
    "initiative": r"takes? the initiative",
    "gift": r"\bgives? a gift",
    "airbend": r"\bairbend",
    "plot": r"becomes plotted",
    "goad": r"\bgoads?\b",
    "blight": r"\bblights?\b",
    "forage": r"\bforage",
    "discover": r"\byou discover",
}
EVERY_HAPPENING = tuple(_WORDS)


def happenings_in(words: str) -> frozenset[str]:
    """Every event that words which cannot be read might be about."""
    return frozenset(name for name, cue in _WORDS.items() if re.search(cue, words))


def waits_for_another_step(event: str) -> bool:
    """Only combat, the passing of the turn or chance can set it off."""
    return all(
        _IN_ANOTHER_STEP.search(part) for part in re.split(r" (?:or|and) (?=when)", event)
    ) and (
        not re.search(r"\b(?:enters?|dies|leaves|casts?)\b|becomes (?:tapped|the target)", event)
    )
