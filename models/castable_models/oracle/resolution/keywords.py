"""Keywords that stand for triggered abilities or ways of entering (CR 702), in plain rules text.

Where the text here is only the keyword's name, it is not modelled and is named when it applies.
"""

import re
from functools import lru_cache

from castable_models.cards.card import Face
from castable_models.oracle.keywords import read_keyword
from castable_models.oracle.text import normalise

_ENTERS, _DIES, _CAST = "when ~ enters, ", "when ~ dies, ", "when you cast ~, "
_UPKEEP, _END_STEP = "at the beginning of your upkeep, ", "at the beginning of the end step, "
_COPIES = _CAST + "if its {0} cost was paid, copy and retarget ~"
_TOKEN_COPY = "if its {0} cost was paid, create a token that's a copy of ~"
_TARGETED = "whenever ~ becomes the target of a spell or ability an opponent controls, "
_WARD = _TARGETED + "counter that spell unless its controller "
_AGES = _UPKEEP + "put an age counter on ~. you may "  # CR 702.24a
_PER_AGE = " for each age counter on ~. if you don't, sacrifice ~"
_PER_COLOR = " counter on it for each color of mana spent to cast ~"  # CR 702.44a
_BELOW = "the abilities printed below backup"
_RULES = (
    (r"prowess", "whenever you cast a noncreature spell, ~ gets +1/+1 until end of turn"),
    (r"evoke\b.*", _ENTERS + "if its evoke cost was paid, sacrifice it"),
    (r"blitz\b.*", _DIES + "if its blitz cost was paid, draw a card"),
    (
        r"living weapon",
        _ENTERS + "create a 0/0 black phyrexian germ creature token, then attach ~ to it",
    ),
    (r"for mirrodin!", _ENTERS + "create a 2/2 red rebel creature token, then attach ~ to it"),
    (r"job select", _ENTERS + "create a 1/1 colorless hero creature token, then attach ~ to it"),
    (
        r"fabricate (\d+)",
        _ENTERS + "put {0} +1/+1 counters on ~ or "
        "create {0} 1/1 colorless servo artifact creature tokens",
    ),
    (
        r"afterlife (\d+)",
        _DIES + "create {0} 1/1 white and black spirit creature tokens with flying",
    ),
    (r"(?:modular|graft) (\d+)", "~ enters with {0} +1/+1 counters on it"),
    (
        r"modular(?: \d+|—sunburst)",
        _DIES + "you may put x +1/+1 counters on target artifact "
        "creature, where x is the number of +1/+1 counters on ~",
    ),
    (r"fading (\d+)", "~ enters with {0} fade counters on it"),
    (r"vanishing (\d+)", "~ enters with {0} time counters on it"),
    (
        r"undying",
        _DIES + "if ~ has no +1/+1 counters on it, return ~ to the battlefield under its "
        "owner's control. put a +1/+1 counter on it",
    ),
    (
        r"persist",
        _DIES + "if ~ has no -1/-1 counters on it, return ~ to the battlefield under its "
        "owner's control. put a -1/-1 counter on it",
    ),
    (r"riot", "~ enters with your choice of a +1/+1 counter or haste"),
    # A granted keyword comes without its number.
    (r"(afterlife|modular|soulshift)", _DIES + "{0}"),
    (r"(fabricate|backup|hideaway)", _ENTERS + "{0}"),
    (r"(bloodthirst|modular|graft|devour)", "as ~ enters, {0}"),
    (
        r"graft\b.*",
        "whenever another creature enters, if ~ has a +1/+1 counter on it, "
        "you may remove a +1/+1 counter from ~. if you do, put a +1/+1 counter on that creature",
    ),
    (r"vanishing\b.*", "when the last time counter is removed from ~, sacrifice it"),
    (r"haunt", _DIES + "exile it haunting target creature"),
    (r"champion .+", "when ~ leaves the battlefield, the championed card returns"),
    (
        r"(recover\b.*)",
        "when a creature is put into your graveyard from the battlefield, "
        "return ~ from your graveyard or exile it, by {0}",
    ),
    (r"partner with .+", _ENTERS + "you may search your library for its partner"),
    (r"unleash", "you may have ~ enter with an additional +1/+1 counter on it"),
    (r"exploit", _ENTERS + "~ may exploit a creature"),
    (r"soulbond", _ENTERS + "you may pair ~ with another creature"),
    (r"soulbond", "whenever another creature you control enters, you may pair ~ with it"),
    (r"soulbond", "~ enters unpaired"),
    (
        r"soulshift (\d+)",
        _DIES + "you may return target spirit card with mana value {0} or less "
        "from your graveyard to your hand",
    ),
    (
        r"backup (\d+)",
        _ENTERS + "put {0} +1/+1 counters on target creature. "
        "if it isn't ~, it gains " + _BELOW + " until end of turn",
    ),
    (r"(hideaway \d+|champion .+)", _ENTERS + "{0}"),
    (r"(offspring)\b.*", _ENTERS + _TOKEN_COPY + ", except it's 1/1"),
    (r"(squad)\b.*", _ENTERS + _TOKEN_COPY + " for each time ~'s squad cost was paid"),
    (r"(cascade|gravestorm)", _CAST + "{0}"),
    (r"(ripple(?: \d+)?|demonstrate)", _CAST + "you may {0}"),
    (r"(conspire|casualty)(?: \d+)?", _COPIES),
    (r"(casualty) (?!\d+$).*", _CAST + "if its {0} cost was paid, {0}"),
    (r"(replicate)\b.*", _COPIES + " for each time ~'s replicate cost was paid"),
    (r"gift (.+)", _ENTERS + "if the gift was promised, give {0}"),
    (r"(devour \d+)", "as ~ enters, {0}"),
    (r"(devour (?!\d+$).+|amplify \d+)", "as ~ enters, you may {0}"),
    (r"(bloodthirst x|tribute \d+)", "as ~ enters, {0}"),
    (
        r"bloodthirst (\d+)",
        "if an opponent was dealt damage this turn, ~ enters with {0} +1/+1 counters on it",
    ),
    (r"sunburst|modular—sunburst", "if ~ is a creature, ~ enters with a +1/+1" + _PER_COLOR),
    (r"sunburst", "if ~ isn't a creature, ~ enters with a charge" + _PER_COLOR),
    (r"ravenous", "~ enters with x +1/+1 counters on it"),
    (r"ravenous", _ENTERS + "if x is at least 5, draw a card"),
    (r"(read ahead)", "as ~ enters, {0}"),
    (r"compleated", "~ enters with less loyalty for compleated"),
    (
        r"evolve",
        "whenever another creature you control enters, if its power is greater than ~'s "
        "power or its toughness is greater than ~'s toughness, ~ evolves",
    ),
    (
        r"increment",
        "whenever you cast a spell, if the amount of mana spent to cast that spell is "
        "greater than the lesser of ~'s power and toughness, put a +1/+1 counter on ~",
    ),
    (
        r"extort",
        "whenever you cast a spell, you may pay {{w/b}}. "
        "if you do, each opponent loses 1 life and you gain life equal to the life lost this way",
    ),
    (r"epic", _CAST + "epic"),
    (r"ward ((?:\{[^{}]+\})+)", _WARD + "pays {0}"),
    (r"ward ?— ?([^.]+)\.?", _WARD + "{0}"),
    (r"(ward(?! ?—| (?:\{[^{}]+\})+$)\b.*)", _TARGETED + "{0}"),
    (
        r"madness[ —](.+?)\.?",
        "when you discard ~, you may cast ~ for its madness cost of {0}. "
        "put ~ into its owner's graveyard",
    ),
    (
        r"madness",
        "when you discard ~, you may cast it with madness. put ~ into its owner's graveyard",
    ),
    (r"miracle", "when you draw ~, you may cast it with miracle"),
    (
        r"miracle (.+)",
        "when you draw ~ as your first card this turn, you may cast ~ for its miracle cost of {0}",
    ),
    (r"cumulative upkeep ((?:\{\w+\})+)", _AGES + "pay {0}" + _PER_AGE),
    (r"cumulative upkeep—(add \{\w\})", _AGES + "{0}" + _PER_AGE),
    (r"(cumulative upkeep(?! (?:\{\w+\})+$|—add \{\w\}$).*)", _UPKEEP + "{0}"),
    (r"(echo\b(?! (?:\{\w+\})+$).*)", _UPKEEP + "{0}"),
    (r"fading(?: \d+)?", _UPKEEP + "remove a fade counter from ~. if you can't, sacrifice ~"),
    (
        r"vanishing(?: \d+)?",
        _UPKEEP + "if ~ has a time counter on it, remove a time counter from ~",
    ),
    (r"suspend\b.*", _UPKEEP + "if ~ is suspended, remove a time counter from ~"),
    (
        r"suspend(?:\W.*)?",
        "when the last time counter is removed from ~ while it's exiled, "
        "you may cast ~ for its suspend cost of nothing",
    ),
    (r"dash\b.*", _END_STEP + "if its dash cost was paid, return ~ to its owner's hand"),
    (r"blitz(?:[ —].*)?", _END_STEP + "if its blitz cost was paid, sacrifice ~"),
    (r"warp\b.*", _END_STEP + "if its warp cost was paid, exile ~ for warp"),
    (
        r"impending\b.*",
        "at the beginning of your end step, if ~ has a time counter on it, "
        "remove a time counter from ~",
    ),
    (r"umbra armor", "if a permanent would be destroyed, umbra armor may save it instead"),
)
"""A keyword has a row for each of its abilities."""


@lru_cache(maxsize=2048)
def has_script(keyword: str) -> bool:
    """Whether the keyword stands for a triggered ability or a way of entering."""
    return keyword == "storm" or bool(spelled_out(keyword))


def spelled_out(keyword: str) -> list[str]:
    found = ((re.fullmatch(words, keyword), rules) for words, rules in _RULES)
    return [rules.format(*match.groups()) for match, rules in found if match]


def with_backed_up(rules: str, face: Face) -> str:
    """The rules of backup, with the abilities of this face that it gives (CR 702.165a)."""
    lines = [normalise(line, face) for line in face.oracle_text.splitlines()]
    at = max([at for at, line in enumerate(lines) if line.startswith("backup ")], default=None)
    if at is None or _BELOW not in rules or '"' in face.oracle_text:
        return rules
    gained: list[str] = []
    for line in lines[at + 1 :]:
        words = line.split(", ")
        gained += words if all(read_keyword(word, face) for word in words) else [f'"{line}."']
    each = [f"if it isn't ~, it gains {ability} until end of turn" for ability in gained]
    return ". ".join([rules.partition(". ")[0], *each])
