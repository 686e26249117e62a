"""Static abilities that stop, multiply or replace draws, searches, triggers and tokens."""

import re

from msgspec.structs import replace

from castable_models.oracle import phrases
from castable_models.oracle.resolution.picks import read_test
from castable_models.oracle.resolution.sentences import read_instructions
from castable_models.oracle.resolution.tokens import read_token
from castable_models.oracle.templates import Rules
from castable_models.vocabulary.effects import CONTROLLER, Create, Draw, EventRule, May, NotModelled
from castable_models.vocabulary.terms import (
    THIS,
    YOURS,
    Compare,
    Condition,
    ControlledBy,
    HasType,
    InZone,
    Objects,
    ThisTurn,
    Who,
    X,
    Zone,
    all_of,
    any_of,
    both,
    walk,
)

EVENT_RULES: Rules[EventRule] = Rules()

_PLAYERS = r"(players|each player|your opponents|each opponent|you)"
_HAPPENINGS = {
    "entering": "enter",
    "dying": "dies",
    "leaving": "leaves",
    "attacking": "attack",
    "being dealt damage": "damage",
}
_CAUSE = "|".join(_HAPPENINGS)
_CAUSES = rf"((?:{_CAUSE})(?: or (?:{_CAUSE}))?)(?: the battlefield)?"
_A_PLAYER = r"(you|a player|an opponent)"
_AGAIN = r"(?:that ability|it) triggers an additional time"
_FACTORS = {"twice": 2, "three times": 3}


def _who(words: str) -> Who:
    return Who.YOU if words == "you" else Who.OPPONENT if "opponent" in words else Who.ANYONE


def _happenings(words: str) -> frozenset[str]:
    return frozenset(_HAPPENINGS[word] for word in words.split(" or "))


@EVENT_RULES.on(rf"{_PLAYERS} can't draw (cards|more than one card each turn)")
def _no_draw(players: str, how_many: str) -> EventRule:
    has_drawn = Compare(ThisTurn("cards_drawn", Who.THAT), ">=", 1)
    return EventRule("", "no draw", _who(players), None if how_many == "cards" else has_drawn)


@EVENT_RULES.on(rf"{_PLAYERS} can't search libraries")
def _no_search(players: str) -> EventRule:
    return EventRule("", "no search", _who(players))


@EVENT_RULES.on(
    r"spells and abilities your opponents control can't cause their controller "
    r"to search their library"
)
def _no_own_search() -> EventRule:
    return EventRule("", "no own search", Who.OPPONENT)


@EVENT_RULES.on(
    rf"<objects> {_CAUSES} don't cause abilities( of permanents your opponents control)? to trigger"
)
def _no_trigger(objects: Objects, causes: str, theirs: str | None) -> EventRule:
    bearer = ControlledBy(Who.OPPONENT) if theirs else None
    return EventRule(
        "", "no trigger", Who.ANYONE, None, _happenings(causes), objects.filter, bearer
    )


@EVENT_RULES.on(
    rf"if <some> {_CAUSES} causes a triggered ability of (an? [^,]+) to trigger, "
    r"that ability triggers an additional time"
)
def _trigger_again(objects: Objects, causes: str, whose: str) -> EventRule | None:
    bearers = phrases.read_some(whose)
    if bearers is None:
        return None
    happenings = _happenings(causes)
    return EventRule(
        "", "trigger again", Who.ANYONE, None, happenings, objects.filter, bearers.filter
    )


@EVENT_RULES.on(r"as long as <test>, (.+)")
def _as_long_as(test: Condition, words: str) -> EventRule | None:
    """An ability that works in another zone is not looked for."""
    rule = None if any(isinstance(part, InZone) for part in walk(test)) else EVENT_RULES.read(words)
    return rule and replace(rule, when=both(test, rule.when))


@EVENT_RULES.on(r'the "legend rule" doesn\'t apply(?: to (.+))?')
def _no_legend_rule(words: str | None) -> EventRule | None:
    objects = phrases.read_objects(words) if words else Objects()
    return EventRule("", "no legend rule", filter=objects.filter) if objects else None


@EVENT_RULES.on(r"<objects> can't enter the battlefield")
def _no_entering(objects: Objects) -> EventRule:
    anywhere = objects.zones == (Zone.BATTLEFIELD,)
    such = objects.filter if anywhere else all_of(objects.filter, InZone(objects.zones))
    return EventRule("", "no entering", filter=such)


@EVENT_RULES.on(r"if <some> would enter and it wasn't cast, exile it instead")
def _exiled_unless_cast(objects: Objects) -> EventRule | None:
    return None if objects.filter == THIS else EventRule("", "exile uncast", filter=objects.filter)


def _made_instead(kind: str | None, who: Who, words: str) -> EventRule | None:
    """`words` name the tokens that are created in place of some of this kind."""
    such = phrases.read_objects(f"{kind} tokens") if kind else Objects()
    if such is None:
        return None
    rule = EventRule("", "tokens", who, filter=such.filter)
    if factor := re.fullmatch(r"(twice|three times) that many of those tokens", words):
        return replace(rule, times=_FACTORS[factor[1]])
    other = re.fullmatch(r"(those tokens plus )?(that many|an?)(?: additional)? (.+)", words)
    token = read_token(other[3]) if other else None
    if other is None or token is None:
        return None
    is_one = bool(other[1]) and other[2] != "that many"
    return replace(rule, times=int(bool(other[1])), do=(Create(token, 1 if is_one else X()),))


@EVENT_RULES.on(
    r"if an effect would create one or more (?:(\w+) )?tokens( under your control)?, "
    r"it creates (.+) instead",
    r"if one or more (?:(\w+) )?tokens would be created( under your control)?, "
    r"(.+) are created instead",
)
def _other_tokens(kind: str | None, yours: str | None, words: str) -> EventRule | None:
    return _made_instead(kind, Who.YOU if yours else Who.ANYONE, words)


@EVENT_RULES.on(
    r"if you would create one or more (?:(\w+) )?tokens, instead create (.+)",
    r"if you would create an? (\w+) token, create (.+) instead",
)
def _your_other_tokens(kind: str | None, words: str) -> EventRule | None:
    return _made_instead(kind, Who.YOU, words)


@EVENT_RULES.on(r"if you would create a (\w+), (\w+), or (\w+) token, instead create one of each")
def _one_of_each(*kinds: str) -> EventRule | None:
    made = tuple(Create(token, X()) for kind in kinds if (token := read_token(f"{kind} token")))
    rule = EventRule("", "tokens", Who.YOU, filter=any_of(*map(HasType, kinds)), times=0, do=made)
    return rule if len(made) == len(kinds) else None


@EVENT_RULES.on(
    rf"if {_A_PLAYER} would (draw|mill) one or more cards, (?:you|they) \2 "
    r"(?:(twice) that many cards|that many cards plus (\w+)) instead"
)
def _more_cards(player: str, verb: str, twice: str | None, more: str | None) -> EventRule | None:
    plus = phrases.read_number(more) if more else 0
    rule = EventRule("", "draws" if verb == "draw" else "mills", _who(player))
    return replace(rule, times=2 if twice else 1, plus=plus) if isinstance(plus, int) else None


@EVENT_RULES.on(
    r"if you would copy a spell one or more times, instead copy it that many times plus an "
    r"additional time\. you may choose new targets for the additional copy"
)
def _another_copy() -> EventRule:
    return EventRule("", "copies", Who.YOU, plus=1)


@EVENT_RULES.on(
    rf"if {_A_PLAYER} would draw a card( except the first one \w+ draw in each of \w+ draw steps)?"
    r"(?: while ([^,]+))?, (.+)"
)
def _in_place_of_a_draw(
    player: str, extra: str | None, test: str | None, words: str
) -> EventRule | None:
    when = read_test(test) if test else None
    words = re.sub(r"\binstead | instead\b", "", words, count=1)
    words = re.sub(r"^(?:that player skips|skip) that draw(?: and |$)", "", words)
    do = read_instructions(words)
    if (test and when is None) or any(isinstance(each, NotModelled) for each in walk(do)):
        return None
    if words.startswith("you may "):
        if len(do) > 1 or not isinstance(do[0], May) or player != "you":
            return None
        do = (replace(do[0], otherwise=(Draw(CONTROLLER, 1),)),)
    return EventRule("", "one extra draw" if extra else "one draw", _who(player), when, do=do)


@EVENT_RULES.on(
    rf"if a player drawing a card causes a triggered ability of <some> to trigger, {_AGAIN}"
)
def _again_for_draws(bearers: Objects) -> EventRule:
    happenings = frozenset({"draw", "extra draw"})
    return EventRule("", "trigger again", happenings=happenings, bearer=bearers.filter)


@EVENT_RULES.on(
    rf"if (?:a triggered|an) ability of (an?(?:other)? [^,]+|equipped creature) triggers, {_AGAIN}"
)
def _always_again(whose: str) -> EventRule | None:
    parts = re.split(r" or (?=an(?:other)? |a )", whose)
    if whose.endswith(" you control"):
        parts = [part.removesuffix(" you control") + " you control" for part in parts]
    bearers = [read for part in parts if (read := phrases.read_some(part))]
    if len(bearers) < len(parts):
        return None
    such = any_of(*(all_of(each.filter, InZone(each.zones)) for each in bearers))
    zones = tuple(dict.fromkeys(zone for each in bearers for zone in each.zones))
    return EventRule("", "trigger again", bearer=such, bearer_zones=zones)


@EVENT_RULES.on(
    r"if you casting or copying <some> causes a triggered ability of a permanent you control "
    r"to trigger, that ability triggers an additional time"
)
def _again_for_spells(spells: Objects) -> EventRule:
    such = all_of(spells.filter, YOURS)
    return EventRule("", "trigger again", Who.YOU, None, frozenset({"cast", "copy"}), such, YOURS)


@EVENT_RULES.on(r"if you would proliferate, proliferate twice instead")
def _proliferate_twice() -> EventRule:
    return EventRule("", "proliferations", Who.YOU)
