"""Telling what a resolving spell or ability does once from what goes on (CR 610, 611.2a)."""

import re
from collections.abc import Iterator

from castable_models.oracle.clauses import cuts
from castable_models.oracle.patterns import lazy
from castable_models.oracle.text import unquoted
from castable_models.vocabulary import terms

_UNTIL = (
    r"until (?:end of (?:turn|combat)|your next (?:turn|upkeep|end step)"
    r"|the (?:end|beginning) of (?:your|their|that player's) next \w+|~ leaves the battlefield)"
    r"|until you exile another card with ~|for the rest of the game|this turn|this combat"
    r"|during (?:that player's|their|your) next turn"
    r"|for as long as (?:you control ~|[^,]*? remains? (?:exiled|tapped|on the battlefield))"
)
_DURATION = lazy(_UNTIL)
_AT_AN_EDGE = lazy(
    rf"^(?:{_UNTIL}), |,? (?:{_UNTIL})(?=$|, (?:where|and|exile|prevent|it|that|instead)| and "
    r"|(?<=dealt this turn) to | is dealt to "
    r"| for each | without | as though | if able| except | by | unless )"
    r"|(?<=cast) (?:this turn|until end of turn)(?= (?:costs?|has|have|can|that))"
)
_GOES_ON = lazy(
    r"\b(?:gets? (?:an additional )?[+-]"
    r"|(?:gain|lose)s? (?!(?:(?!and )\w+ ){0,3}life\b|control|the game|a third)"
    r"|(?<!life total )becomes? (?!the monarch|the target|(?:un)?(?:prepared|tapped|blocked))"
    r"|would leave the battlefield, exile "
    r"|perpetually|emblem with|switch |detain |airbends? |activated abilities can't be activated$)"
)
_FOR_A_WHILE = lazy(
    r"\b(?:can't|can|may (?:cast|play|activate|spend|pay|tap|look)|costs?|would|has|have|is|are"
    r"|whenever|prevent|don't|doesn't|attacks?|blocks?|assigns?|adds?|produces?)\b"
)
_LEAD = lazy(r"(?:then |when|at |if (?![^,]* would )|otherwise|for each )")
_ONE_SHOT = lazy(
    r"(?:then )?(?:you (?:may )?)?(?:draw|put|untap|tap|exile|destroy|create|return|scry|surveil"
    r"|mill|discard|sacrifice|counter|choose|add|gain (?:\w+ life|control)|lose \w+ life|~ deals)\b"
)
_REST_OF_A_LIST = lazy(r"(?:[\w-]+, )*or ")
_WHOLE = lazy(r"whenever [^,]* this turn,|for each planeswalker you control, you may activate")
_PLAYED_IF = lazy(r"(\bmay (?:cast|play) [^,]*) if [^,]* this turn$")
"""That is a condition and no duration, so the card is played at once or never (CR 608.2g)."""
_NEXT = lazy(r"^the next (.*?)spell you cast\b")
_THOSE = "(?:the exiled cards|those cards|them)"
_REWORDINGS = tuple(
    (lazy(words), plain)
    for words, plain in (
        (r" as this ability resolves$", ""),
        (r"^instead (?=you and each permanent you control gain )", ""),
        (r"(?<= from )(?:that color|the color of its controller's choice)", "the chosen color"),
        (r"(?<=blocked by creatures of )that color", "the chosen color"),
        (r"^(?!.*where x is)(.* gets? [+-]x/.* and gains? .*)",
         r"\1, where x is the chosen number"),
        (r"(lose (\w+) and (\w+) and can't have) \2 or \3", r"\1 or gain \2 or \3"),
        (r"^activated abilities of (that \w+)", r"\1's activated abilities"),
        (r"\bmay look at and (?=play |cast )", "may "),
        (r"(?<=from among )(?:those exiled cards|cards exiled this way)", "those cards"),
        (r"(?<=may play )one of those cards", "those cards"),
        (rf"\bplay lands and cast spells from among {_THOSE}\b", "play those cards"),
        (r"\byou may look at them, (?=you may cast )", ""),
        (r" and plays with their hand revealed$", ""),
        (r", you may look at the top card of their library any time, (you may play the top card "
         r"of) their library", r" and \1 that player's library"),
        (r"^the next (\w+ card) you play this turn can be played (as though) it",
         r"you may play \1s \2 they"),
        (r"^the next spell (of the .+) you cast this turn can be cast (as though) it",
         r"you may cast spells \1 \2 they"),
        (r"^for each planeswalker you control, you may activate one of its loyalty abilities .*",
         "you may activate a loyalty ability of each planeswalker you control once more"),
    )
)  # fmt: skip
_CAN_BE_CAST = lazy(r"each (.*)spell you cast (?:can|may) be cast (.+)")

_ON_A_CONDITION = lazy(r"if (?![^,]* would )([^,]*), (?!choose )")
"""Where something is chosen only on that condition, the position's `chosen` shows that it held."""
_LOW_LIFE = lazy(r"you have (\d+) or less life")


def was_met(paragraph: str) -> terms.Condition | None:
    """That the "if" which opens it held as the spell resolved (CR 608.2c). None without one."""
    opening = _ON_A_CONDITION.match(paragraph)
    if opening is None:
        return None
    said = terms.UnstatedNumber(f"whether this held as it resolved: {opening[1]}")
    held = terms.Compare(said, ">=", 1)
    low = _LOW_LIFE.fullmatch(opening[1])
    if low is None:
        return held
    life, limit = terms.OfPlayers("life", terms.Who.YOU), int(low[1])
    lost, gained = (terms.ThisTurn(key, terms.Who.YOU) for key in ("life_lost", "life_gained"))
    all_turn = terms.Compare(terms.Sum((life, lost)), "<=", limit)
    at_some_time = terms.Compare(life, "<=", terms.Sum((limit, gained)))
    return terms.Either((all_turn, terms.Both((at_some_time, held))))


def is_lasting(sentence: str) -> bool:
    """A continuous effect changes an object, or states a rule and a duration."""
    text = unquoted(sentence)
    while _LEAD.match(text) and ", " in text and not re.match(r"whenever [^,]* this turn,", text):
        text = text.partition(", ")[2]
    if _ONE_SHOT.match(text):
        text = re.sub(r",? (?:where x is|for each|if) (?:(?!, then ).)*", "", text)
        if "gain control" in text and " and " not in text:
            return False  # The position says who controls what.
    text = _PLAYED_IF.sub(r"\1", text)
    return bool(_GOES_ON.search(text) or (_DURATION.search(text) and _FOR_A_WHILE.search(text)))


def as_static(sentence: str) -> str:
    """The sentence as a static ability would put it. While it lasts, any spell is the next."""
    for words, plain in _REWORDINGS:
        sentence = words.sub(plain, sentence)
    text, blanked = sentence, unquoted(sentence)
    for found in reversed(list(_AT_AN_EDGE.finditer(blanked))):
        counted = re.search(r"(?:for each|where x is|\bthat|\bif) [^,]*$", blanked[: found.start()])
        history = found[0].endswith("this turn") and counted and not _is_a_rule(counted[0])
        if not history:
            text = text[: found.start()] + text[found.end() :]
    text = _NEXT.sub(r"each \1spell you cast", text).replace(" also ", " ", 1)
    if how := _CAN_BE_CAST.fullmatch(text):
        return (
            f"you may cast {how[1]}spells {how[2].replace(' its mana cost', ' their mana costs')}"
        )
    return text.replace(" perpetually ", " ")


def _is_a_rule(clause: str) -> bool:
    return bool(re.search(r" would |can't |^that (?:card|creature|spell|player's hand)\b", clause))


def lasting_part(sentence: str) -> Iterator[str]:
    """The sentence as a static one, less ever more of the trigger and one-shots that open it."""
    if not _LEAD.match(sentence) or _WHOLE.match(sentence):
        yield as_static(sentence)
    if sentence.startswith("then "):
        yield from lasting_part(sentence.removeprefix("then "))
    elif _LEAD.match(sentence) or _ONE_SHOT.match(sentence):
        for opening, rest in cuts(sentence, r",? (?:and|then) |, "):
            if _ONE_SHOT.match(sentence) and is_lasting(opening):
                return
            if _REST_OF_A_LIST.match(rest):
                continue
            if is_lasting(rest) and not (_LEAD.match(sentence) and sentence[len(opening)] != ","):
                yield from lasting_part(rest)
                return
