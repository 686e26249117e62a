"""What is said of players: "you control a Forest", "an opponent has 10 or less life"."""

import re

from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases.events import DONE, VERBS, done
from castable_models.oracle.phrases.existence import so_many
from castable_models.oracle.phrases.nouns import read_described, read_some
from castable_models.oracle.phrases.qualifiers import Bound
from castable_models.oracle.phrases.quantities import read_each
from castable_models.oracle.phrases.words import (
    ASPECT,
    ASPECTS,
    STAT,
    STATS,
    THAT_PLAYER,
    phrase,
    read_number,
    read_who,
)
from castable_models.oracle.templates import Rules
from castable_models.vocabulary import terms
from castable_models.vocabulary.terms import (
    Amount,
    Compare,
    Condition,
    Not,
    Objects,
    PlayerCounters,
    PlayersWho,
    Who,
    Zone,
)

_SUBJECT = lazy(
    r"(you|§|(?:an|each|no|any) opponent|(?:a|each|no|any) player|your opponents|another player"
    r"|one or more (?:of your )?opponents|(?:the chosen|the active|enchanted|defending) player"
    r"|(?:~|¤|enchanted \w+)'s controller)"
    r"(?:(')| )(.+)"
)
_NEGATIVE = lazy(r"(?:do|does|did)(?:n't| not) |(have|has|are|is|were|was)(?:n't| not) ")
_VERBS = {
    **{"ve": "have", "has": "have", "re": "are", "is": "are", "controls": "control"},
    **{"owns": "own", "was": "have been", "were": "have been"},
}
_PAST = {
    **{"gain": "gained", "lose": "lost", "draw": "drawn", "discard": "discarded"},
    **{"attack": "attacked", "play": "played", "activate": "activated"},
}
_DESIGNATIONS = {
    "have the city's blessing": "city's blessing",
    "are the monarch": "monarch",
    "have the initiative": "initiative",
    "have completed a dungeon": "dungeons completed",
    "have an enduring story": "enduring story",
    "are poisoned": "poison",
}

_rules: Rules[Condition] = Rules()


@phrase
def read_about_players(text: str) -> Condition | None:
    found = _SUBJECT.fullmatch(text)
    if found is None:
        return None
    subject, rest = found[1], found[3]
    who = read_who(subject)
    if who is Who.YOU or who is Who.THAT:
        return _predicate(f"{'you' if who is Who.YOU else subject} {rest}")
    if subject == "your opponents":
        together = not re.search(r"\b(?:each|life)\b", rest)
        return _predicate(f"opponents {rest}") if together else None
    condition = read_player_predicate(rest)
    if condition is None:
        return None
    if who is None and subject.endswith("controller"):
        return None
    who = who or (Who.ANYONE if subject == "no player" else Who.OPPONENT)
    if subject.startswith("each"):
        return Compare(PlayersWho(who, Not(condition)), "==", 0)
    count = PlayersWho(who, condition)
    return Compare(count, "==", 0) if subject.startswith("no") else Compare(count, ">=", 1)


def read_player_predicate(text: str) -> Condition | None:
    """What is said of Who.THAT."""
    text = re.sub(r"\btheir\b", f"{THAT_PLAYER}'s", text)
    return _predicate(f"{THAT_PLAYER} {text}")


@phrase
def _predicate(text: str) -> Condition | None:
    """`text` starts with one word for the player. Its verb is made plural, without negation."""
    player, _, rest = text.partition(" ")
    if negative := _NEGATIVE.match(rest):
        verb, _, rest = rest[negative.end() :].partition(" ")
        stated = f"{negative[1]} {verb}" if negative[1] else _PAST.get(verb, verb)
        said = _predicate(f"{player} {stated} {rest}")
        return Not(said) if said else None
    verb, _, rest = rest.partition(" ")
    rest = f"{_VERBS.get(verb, verb)} {rest}"
    who = read_who(player)
    if who and rest in _DESIGNATIONS:
        return Compare(PlayerCounters(_DESIGNATIONS[rest], who), ">=", 1)
    return _rules.read(f"{player} {rest}") or _joined(player, rest)


def _joined(player: str, text: str) -> Condition | None:
    """ "Gained and lost life this turn", "control an Elf or have no cards in hand"."""
    for joint in re.finditer(r" (and|or) ", text):
        first, second = text[: joint.start()], text[joint.end() :]
        right = _predicate(f"{player} {second}")
        if right is None:
            continue
        endings = ("", " this turn", " " + second.partition(" ")[2])
        for ending in endings if second.endswith(" this turn") else ("",):
            if left := _predicate(f"{player} {first}{ending}"):
                return (terms.Both if joint[1] == "and" else terms.Either)((left, right))
    return None


def _controlled(who: Who, things: str) -> Amount | None:
    alike = re.fullmatch(rf"(.+) (?:with (different|the same)|that share an?) {ASPECT}", things)
    objects = read_described(alike[1] if alike else things)
    if objects is None or not set(objects.zones) <= {Zone.BATTLEFIELD, Zone.STACK}:
        return None
    objects = terms.narrowed(objects, terms.ControlledBy(who))
    if alike:
        kind = terms.Distinct if alike[2] == "different" else terms.MostAlike
        return kind(ASPECTS[alike[3]], objects)
    return terms.Count(objects)


def _held(who: Who, things: str) -> Amount | None:
    if things == "life":
        return terms.OfPlayers("life", who)
    if things in ("opponent", "opponents"):
        return PlayersWho(Who.OPPONENT) if who is Who.YOU else None
    if things == "unspent mana":
        return terms.UnspentMana() if who is Who.YOU else None
    if counters := re.fullmatch(r"([a-z]+) counters?|\{e\}", things):
        return PlayerCounters(counters[1] or "energy", who)
    if things.endswith(" in hand"):
        cards = read_described(things.replace(" in hand", " in a hand"))
        return terms.Count(terms.narrowed(cards, terms.ControlledBy(who))) if cards else None
    return read_each(things) if re.search(r" in (?:your|§'s) ", things) else None


@_rules.on(r"<who> control (.+)")
def _control(who: Who, text: str) -> Condition | None:
    one = None if text.startswith(("a ", "an", "one ")) else read_some(text)
    if one and Zone.BATTLEFIELD in one.zones:
        yours = Objects(terms.all_of(one.filter, terms.ControlledBy(who)))
        return Compare(terms.Count(yours), ">=", 1)
    return so_many(text, lambda things: _controlled(who, things))


@_rules.on(r"<who> have (.+)")
def _have(who: Who, text: str) -> Condition | None:
    either = re.fullmatch(r"exactly (\w+) or (\w+) (.+)", text)
    if either:
        text = f"exactly {either[1]} {either[3]} or exactly {either[2]} {either[3]}"
    return so_many(text, lambda things: _held(who, things))


@_rules.on(r"<who> own (.+)")
def _own(who: Who, text: str) -> Condition | None:
    def owned(things: str) -> Amount | None:
        count = read_each(things)
        if not isinstance(count, terms.Count):
            return None
        return terms.Count(terms.narrowed(count.objects, terms.OwnedBy(who)))

    return so_many(text, owned)


@_rules.on(
    r"<who> (control|have) (?:at least (\w+) )?(more|fewer|less) (.+) than "
    r"(you|an opponent|each opponent|each other player|any other player)(?: do| does)?"
)
def _than(
    who: Who, verb: str, margin: str | None, way: str, things: str, other: str
) -> Condition | None:
    count = _controlled if verb == "control" else _held
    others = things.replace(f"{THAT_PLAYER}'s ", "your ") if other == "you" else things
    own, theirs = count(who, things), count(Who.YOU if other == "you" else Who.THAT, others)
    by = read_number(margin) if margin else 1
    if own is None or theirs is None or by is None or (other == "you") == (who is Who.YOU):
        return None
    larger, smaller = (own, theirs) if way == "more" else (theirs, own)
    ahead = Compare(larger, ">=", terms.Sum((smaller, by)))
    if other == "you":
        return ahead
    if other == "an opponent":
        return Compare(PlayersWho(Who.OPPONENT, ahead), ">=", 1)
    return Compare(PlayersWho(Who.OPPONENT, Not(ahead)), "==", 0)


@_rules.on(rf"<who> control <described> with total {STAT} <bound>")
def _total(who: Who, objects: Objects, stat: str, bound: Bound) -> Condition:
    yours = terms.narrowed(objects, terms.ControlledBy(who))
    return Compare(terms.Aggregate("total", STATS[stat], yours), *bound)


@_rules.on(r"<who> have at least <number> life more than your starting life total")
def _above_starting_life(who: Who, margin: int) -> Condition:
    start = terms.OfPlayers("starting_life")
    return Compare(terms.OfPlayers("life", who), ">=", terms.Sum((start, margin)))


@_rules.on(r"<who> have max speed")
def _max_speed(who: Who) -> Condition:
    return Compare(PlayerCounters("speed", who), ">=", 4)  # CR 702.179e


@_rules.on(r"you have a full party")
def _full_party() -> Condition:
    return Compare(terms.Party(), ">=", 4)  # CR 700.8c


@_rules.on(rf"<who> (?:have )?({VERBS}) (.+) this turn")
def _did(who: Who, verb: str, text: str) -> Condition | None:
    if text == "life" or text.endswith("damage"):
        amount = done(who, verb, text)
        if amount is not None:
            return Compare(amount, ">=", 1)
    return so_many(text, lambda things: done(who, verb, things))


@_rules.on(r"<who> (?:have )?(\w+) this turn")
def _did_at_all(who: Who, verb: str) -> Condition | None:
    return Compare(terms.ThisTurn(DONE[verb], who), ">=", 1) if verb in DONE else None


@_rules.on(r"<who> had (.+) enter(?: the battlefield)? under (your|§'s) control this turn")
def _had_enter(who: Who, text: str, whose: str) -> Condition | None:
    ending = f"that entered under {whose} control this turn"
    return so_many(text, lambda things: read_each(f"{things} {ending}"))


@_rules.on(r"<who> had (.+) (put into .+ this turn)")
def _had_put(who: Who, text: str, where: str) -> Condition | None:
    return so_many(text, lambda things: read_each(f"{things} {where}"))


@_rules.on(r"<who> (?:have )?searched (?:your|§'s) library this turn")
def _searched(who: Who) -> Condition:
    return Compare(terms.ThisTurn("library_searches", who), ">=", 1)


@_rules.on(r"<who> have put one or more \+1/\+1 counters on (a creature|~) this turn")
def _put_counters(who: Who, where: str) -> Condition:
    put = Compare(terms.ThisTurn("counters_put", who), ">=", 1)
    on_this = terms.ThisIs(terms.Unstated("whether it got a counter this turn"))
    return terms.Both((put, on_this)) if where == "~" else put


@_rules.on(r"you have controlled ~ continuously since the beginning of your most recent turn")
def _since_your_turn() -> Condition:
    return Not(terms.ThisIs(terms.Is("summoning_sick")))


@_rules.on(r"<who> control a ([a-z]+) of each (color|basic land type)")
def _one_of_each(who: Who, things: str, aspect: str) -> Condition | None:
    count = _controlled(who, things)
    if not isinstance(count, terms.Count):
        return None
    return Compare(terms.Distinct(ASPECTS[aspect], count.objects), "==", 5)


@_rules.on(r"<who> control ([a-z]+)s named (.+) and (.+)")
def _both_named(who: Who, things: str, first: str, second: str) -> Condition | None:
    return _control(who, f"a {things} named {first} and a {things} named {second}")


@_rules.on(r"<who> have been dealt (combat )?damage (?:this turn by (.+)|by (.+) this turn)")
def _damaged_by(who: Who, combat: str | None, *sources: str | None) -> Condition | None:
    text = "".join(source or "" for source in sources)
    taken = terms.ThisTurn("life_lost", who)
    unknown = terms.UnstatedNumber(f"damage dealt by {text}", "blockers" if combat else "action")
    how_many = so_many(text, lambda things: unknown if read_described(things) else None)
    how_many = Compare(unknown, ">=", 1) if text == "~" else how_many
    return terms.Both((Compare(taken, ">=", 1), how_many)) if how_many else None


@_rules.on(r"you have been attacked this step")
def _attacked_this_step() -> Condition:
    attackers = terms.Count(Objects(terms.Attacks(Who.YOU)))
    return terms.Both((terms.During(steps=("declare_attackers",)), Compare(attackers, ">=", 1)))


@_rules.on(r"you are attacking <many> opponents")
def _attacking_opponents(bound: Bound) -> Condition | None:
    attacked = read_each("opponents you're attacking")
    return None if attacked is None else Compare(attacked, *bound)


@_rules.on(r"<who> attacked you or a planeswalker you control this turn")
def _attacked_you(who: Who) -> Condition:
    """With two players and no battle, there was nothing else to attack."""
    battles = terms.Count(Objects(terms.HasType("battle")))
    only_you = Compare(terms.Sum((PlayersWho(Who.OPPONENT), battles)), "==", 1)
    perhaps = Compare(terms.UnstatedNumber("who was attacked this turn"), ">=", 1)
    attacked = Compare(terms.ThisTurn("attackers", who), ">=", 1)
    return terms.Both((attacked, terms.Either((only_you, perhaps))))
