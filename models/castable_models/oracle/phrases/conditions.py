"""What follows "if" or "as long as"."""

import re

from castable_models.mana import COLOR_WORDS, COLORS
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases.existence import so_many
from castable_models.oracle.phrases.nouns import read_described, read_some
from castable_models.oracle.phrases.players import read_about_players
from castable_models.oracle.phrases.predicates import read_predicate
from castable_models.oracle.phrases.qualifiers import Bound
from castable_models.oracle.phrases.quantities import is_placed, read_each
from castable_models.oracle.phrases.timing import read_during
from castable_models.oracle.phrases.words import ORDINALS, STAT, STATS, THAT_PLAYER, phrase
from castable_models.oracle.templates import Rules
from castable_models.vocabulary import terms
from castable_models.vocabulary.terms import (
    Amount,
    Chose,
    Compare,
    Condition,
    Count,
    Not,
    Objects,
    Who,
)

_OPTIONS = {
    "it was kicked": "kicker",
    "it's kicked": "kicker",
    "~ was kicked": "kicker",
    "~ is kicked": "kicker",
    "it was bargained": "bargain",
    "it's bargained": "bargain",
    "~ was bargained": "bargain",
    "~ is bargained": "bargain",
    "~ was cast using teamwork": "teamwork",
    "~'s additional cost was paid": "additional",
    "the gift was promised": "gift",
    "evidence was collected": "collect evidence",
}
_ONE_OF_THEM = {
    "an opponent's graveyard": (Who.OPPONENT, f"{THAT_PLAYER}'s graveyard"),
    "an opponent's control": (Who.OPPONENT, f"{THAT_PLAYER}'s control"),
    "an opponent's life total": (Who.OPPONENT, f"{THAT_PLAYER}'s life total"),
    "a player's life total": (Who.ANYONE, f"{THAT_PLAYER}'s life total"),
    "a single graveyard": (Who.ANYONE, f"{THAT_PLAYER}'s graveyard"),
    "a graveyard": (Who.ANYONE, f"{THAT_PLAYER}'s graveyard"),
    "a library": (Who.ANYONE, f"{THAT_PLAYER}'s library"),
}
_VERB = lazy(
    r" (?=(?:is|are|has|have|was|were|do|does|did)(?:n't)? |(?:entered|attacked|blocked|dealt"
    r"|shares|targets|devoured) )"
)
_JOINT = lazy(r",? (and|or) (?:only )?(?:if |as long as )?")

_rules: Rules[Condition] = Rules()


@phrase
def read_condition(text: str) -> Condition | None:
    if text in _OPTIONS:
        return Chose(_OPTIONS[text])
    if (stated := text.replace("wasn't", "was")) in _OPTIONS:
        return Not(Chose(_OPTIONS[stated]))
    return (
        _of_one_player(text)
        or read_about_players(text)
        or _rules.read(text)
        or _about_objects(text)
        or _joined(text)
    )


def _of_one_player(text: str) -> Condition | None:
    """ "Seven cards in an opponent's graveyard" are in the same one."""
    if THAT_PLAYER in text or text.startswith(("it ", "~ ")) or re.search(r"n't |\bno ", text):
        return None
    for words, (who, bound) in _ONE_OF_THEM.items():
        if words not in text:
            continue
        bound_text = text.replace(words, bound, 1).replace(" their ", f" {THAT_PLAYER}'s ")
        if condition := read_condition(bound_text):
            return Compare(terms.PlayersWho(who, condition), ">=", 1)
    return None


def _joined(text: str) -> Condition | None:
    for joint in _JOINT.finditer(text):
        left = read_condition(text[: joint.start()])
        if left and (right := read_condition(text[joint.end() :])):
            return (terms.Both if joint[1] == "and" else terms.Either)((left, right))
    return None


def _about_objects(text: str) -> Condition | None:
    for verb in _VERB.finditer(text):
        subject, said = text[: verb.start()], text[verb.end() :]
        if found := _said_of(subject, said):
            return found
    return None


def _said_of(subject: str, said: str) -> Condition | None:
    one = None if subject.startswith(("a ", "an", "one ")) else read_some(subject)
    if one is None:
        if "n't" in said.split(" ")[0]:
            return None
        return so_many(subject, lambda things: _count_that(things, said))
    filter = read_predicate(said)
    if filter is None:
        return None
    if one.filter == terms.THIS:
        return terms.ThisIs(filter)
    return Compare(Count(terms.narrowed(one, filter)), ">=", 1)


def _count_that(things: str, said: str) -> Amount | None:
    verb, _, rest = said.partition(" ")
    if verb in ("is", "are") and rest.startswith(("in ", "on ", "among ", "exiled ")):
        return read_each(f"{things} {rest}")
    return read_each(f"{things} that {said}")


@_rules.on(r"((?:\{[wubrgc]\})+) was(n't)? spent to cast ~")
def _was_spent(symbols: str, negated: str | None) -> Condition | None:
    letters = symbols[1::3].upper()
    each = [Compare(terms.ManaSpent(c), ">=", letters.count(c)) for c in dict.fromkeys(letters)]
    spent = terms.both(*each)
    return Not(spent) if spent and negated else spent


@_rules.on(r"<many> (?:(white|blue|black|red|green|colorless|colored) )?mana was spent to cast ~")
def _so_much_was_spent(bound: tuple[terms.Comparison, Amount], kind: str | None) -> Condition:
    types = {**COLOR_WORDS, "colorless": "C", "colored": "WUBRG"}[kind] if kind else "WUBRGC"
    return Compare(terms.ManaSpent(types), *bound)


@_rules.on(r"(?:~|it) was kicked with its ((?:\{\w+\})+) kicker")
def _one_kicker(cost: str) -> Condition:
    """CR 702.33f."""
    return Chose(f"kicker {cost.upper()}")


@_rules.on(r"there(?: is| are|'s) (.+)")
def _there_are(text: str) -> Condition | None:
    both = re.fullmatch(r"(an? [a-z ]+ card) and (an? [a-z ]+ card)( in .+)", text)
    text = text.replace(" total in ", " in ")
    return so_many(f"{both[1]}{both[3]} and {both[2]}{both[3]}" if both else text, read_each)


@_rules.on(r"(.+?) (?:has |have )?((?:died|left|entered|attacked)(?: .+)? this turn)")
def _happened(subject: str, event: str) -> Condition | None:
    return so_many(subject, lambda things: read_each(f"{things} that {event}"))


@_rules.on(r"(.+) (?:was|were|has been|have been) cast this turn")
def _were_cast(subject: str) -> Condition | None:
    return so_many(subject, lambda things: read_each(f"{things} cast this turn"))


@_rules.on(r"(your|§'s) (graveyard|library|hand) has (.+) in it")
def _zone_has(whose: str, zone: str, text: str) -> Condition | None:
    return so_many(text, lambda things: read_each(f"{things} in {whose} {zone}"))


@_rules.on(r"<amount> is <bound>")
def _compares(amount: Amount, bound: Bound) -> Condition:
    return Compare(amount, *bound)


@_rules.on(rf"(.+) have total {STAT} <bound>")
def _total(things: str, stat: str, bound: Bound) -> Condition | None:
    objects = read_described(things)
    if objects is None or not is_placed(objects):
        return None
    return Compare(terms.Aggregate("total", STATS[stat], objects), *bound)


@_rules.on(r"it(?:'s| is)( not|n't)? (.+)")
def _it_is(negated: str | None, text: str) -> Condition | None:
    window = read_during(f"during {text}")
    if text in ("day", "night"):
        window = Compare(terms.PlayerCounters(text, Who.ANYONE), ">=", 1)
    return Not(window) if window and negated else window


@_rules.on(r"it's your ((?:first|second|third|fourth|fifth)(?:,? (?:or )?\w+)*) turn of the game")
def _nth_turn(text: str) -> Condition | None:
    numbers = [ORDINALS.get(word) for word in re.split(r",? or |, ", text)]
    turns = tuple(Compare(terms.TurnsTaken(), "==", n) for n in numbers if n)
    return terms.Both((terms.During(Who.YOU), terms.Either(turns))) if all(numbers) else None


@_rules.on(r"(?:it|~) targets <some>")
def _targets(objects: Objects) -> Condition:
    return terms.Targets(terms.all_of(terms.InZone(objects.zones), objects.filter))


@_rules.on(r"(?:it|~) targets <number> <described>")
def _targets_several(least: int, objects: Objects) -> Condition:
    targeted = terms.all_of(terms.InZone(objects.zones), objects.filter)
    return Compare(terms.TargetCount(targeted), ">=", least)


@_rules.on(r"<condition> as you cast ~")
def _as_you_cast(condition: Condition) -> Condition:
    return condition


@_rules.on(r"<amount> is (odd|even)")
def _parity(amount: Amount, which: str) -> Condition:
    halves = terms.Divided(amount), terms.Divided(amount, round_up=True)
    return Compare(halves[0], "==" if which == "even" else "!=", halves[1])


@_rules.on(r"<color> is the most common color among all permanents or is tied for most common")
def _most_common(color: str) -> Condition:
    return _is_most_common(color)


def _is_most_common(color: str) -> Condition:
    return Compare(Count(Objects(terms.HasColor(color))), ">=", terms.MostAlike("color", Objects()))


@_rules.on(r"a spell was warped this turn")
def _warped() -> Condition:
    return Compare(terms.ThisTurn("spells_warped", Who.ANYONE), ">=", 1)


@_rules.on(r"~ or another ([a-z]+) (entered .+)")
def _this_or_another(things: str, event: str) -> Condition | None:
    return read_condition(f"~ {event} or a {things} {event}")


@_rules.on(
    r"(an? [a-z ]+ was (?:countered|destroyed)(?: this turn)? by a spell or ability an opponent "
    r"controlled)"
)
def _done_by_an_opponent(text: str) -> Condition | None:
    event = terms.UnstatedNumber(f"whether {text}", "action")
    return Compare(event, ">=", 1) if " this turn" in text else None


@_rules.on(r"~ is the first spell you've cast this game")
def _first_of_the_game() -> Condition:
    earlier = terms.UnstatedNumber("how many spells you cast on earlier turns", "earlier_turn")
    return Compare(terms.Sum((terms.SpellsCast(), earlier)), "==", 0)


@_rules.on(r"(?:a player|an opponent) attacked you during their last turn")
def _attacked_last_turn() -> Condition:
    return Compare(terms.ThisTurn("attacked_last_turn"), ">=", 1)


@_rules.on(r"<color> sources you controlled dealt <many> noncombat damage this turn")
def _damage_dealt(color: str, bound: Bound) -> Condition:
    dealt = terms.UnstatedNumber("the noncombat damage that your sources dealt", "action")
    return Compare(dealt, *bound)


@_rules.on(r"the chosen word is ([a-z' -]+)")
def _chosen_word(word: str) -> Condition:
    return terms.WasChosen(word)


@_rules.on(r"you(?:'ve)? cast ~ <during>")
def _cast_during(window: Condition) -> Condition:
    return window


@_rules.on(r"<number> or more <filter> are above ~")
def _buried(count: int, kind: terms.Filter) -> Condition:
    return Not(terms.ThisIs(terms.Topmost(terms.any_of(kind, terms.THIS), count)))


@_rules.on(
    r"<some> shares a color with the most common color among all permanents or a color tied for "
    r"most common"
)
def _of_the_most_common(one: Objects) -> Condition:
    def is_such(color: str) -> Condition:
        has = Compare(Count(terms.narrowed(one, terms.HasColor(color))), ">=", 1)
        return terms.Both((has, _is_most_common(color)))

    return terms.Either(tuple(map(is_such, COLORS)))


@_rules.on(
    r"the chosen color is the most common color among <described> but isn't tied for most common"
)
def _chosen_is_most_common(objects: Objects) -> Condition:
    chosen = terms.HasChosen("color")

    def trails(word: str, color: str) -> Condition:
        rivals = Count(terms.narrowed(objects, terms.HasColor(color)))
        behind = Compare(rivals, "<", Count(terms.narrowed(objects, chosen)))
        return terms.Either((terms.WasChosen(word), terms.WasChosen(color.lower()), behind))

    return terms.Both(tuple(trails(*color) for color in COLOR_WORDS.items()))


@_rules.on(r"all <described> share a color")
def _all_alike(objects: Objects) -> Condition:
    return Compare(terms.MostAlike("color", objects), "==", Count(objects))


@_rules.on(
    r"an? (\w+) counter was removed from a permanent you controlled this turn or a permanent with "
    r"an? \1 counter on it was put into a graveyard this turn"
)
def _counter_lost(kind: str) -> Condition:
    """A mana ability may yet bring it about while any permanent has such a counter."""
    text = f"whether {kind} counters left a permanent this turn"
    left = Compare(Count(Objects(terms.HasCounters(kind))), ">=", 1)
    lost = terms.IfElse(left, terms.UnstatedNumber(text), terms.UnstatedNumber(text, "action"))
    return Compare(lost, ">=", 1)


@_rules.on(r"you (?:were|are)(n't)? the starting player")
def _started(negated: str | None) -> Condition:
    return Compare(terms.OfPlayers("started"), "==", 0 if negated else 1)
