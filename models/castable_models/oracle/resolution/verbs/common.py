"""The commonest clauses: drawing, life, tokens, counters, damage and control."""

import re
from typing import Any

from castable_models.oracle.mana.production import read_production
from castable_models.oracle.phrases import read_amount, resolve_it
from castable_models.oracle.resolution.picks import read_pick, read_players, yours
from castable_models.oracle.resolution.tokens import read_token
from castable_models.oracle.templates import Rules
from castable_models.vocabulary.effects import (
    CONTROLLER,
    Act,
    AddCounters,
    AddMana,
    Conjure,
    Create,
    Damage,
    Discard,
    Draw,
    EndGame,
    Every,
    Fight,
    GainControl,
    Instructions,
    Known,
    Life,
    LifeLost,
    Mill,
    Namesakes,
    OneWay,
    PayAnyEnergy,
    Pick,
    Seats,
    Some,
    TakeCounters,
    ThatMany,
    WithX,
)
from castable_models.vocabulary.markers import BORROWED, HELD, KEPT
from castable_models.vocabulary.terms import (
    Amount,
    Who,
    X,
    Zone,
)

CLAUSES: Rules[Instructions] = Rules()
"""Each of them names who does it: the caller puts "you" before an imperative."""


def _counted(verb: str, noun: str) -> tuple[str, ...]:
    return (
        rf"<players> {verb} <count> (?:additional )?{noun}",
        rf"<players> {verb} {noun} equal to <amount_subject>",
    )


@CLAUSES.on(*_counted("draws?", "cards?"))
def _draw(who: Pick, count: Amount) -> Instructions:
    return (Draw(who, count),)


@CLAUSES.on(*_counted("mills?", "cards?"))
def _mill(who: Pick, count: Amount) -> Instructions:
    return (Mill(who, count),)


@CLAUSES.on(*_counted("(gain|lose|pay)s?", "life"))
def _life(who: Pick, change: Any, amount: Amount) -> Instructions | None:
    """ "That much life" is an earlier amount of life or damage, which is not kept."""
    return None if isinstance(amount, ThatMany) else (Life(who, change, amount),)


@CLAUSES.on(r"you gain life equal to the life lost this way")
def _drain() -> Instructions:
    return (Life(CONTROLLER, "gain", LifeLost()),)


@CLAUSES.on(r"<players> discards? <pick>")
def _discard(who: Pick, cards: Pick) -> Instructions | None:
    cards = yours(cards, Zone.HAND)
    return (Discard(who, cards),) if isinstance(cards, Some | Every) else None


@CLAUSES.on(r"<players> discards <pick> that you choose( with its namesakes)?")
def _discard_chosen(who: Pick, cards: Pick, all_alike: str | None) -> Instructions | None:
    cards = yours(cards, Zone.HAND)
    if not isinstance(cards, Some):
        return None
    return (Discard(who, cards, you_choose=True, namesakes=bool(all_alike)),)


@CLAUSES.on(r"<players> sacrifices? <pick>(?: of their choice)?")
def _sacrifice(who: Pick, what: Pick) -> Instructions:
    return (Act("sacrifice", yours(what, Zone.BATTLEFIELD), who),)


@CLAUSES.on(r"enchanted \w+'s controller sacrifices it")
def _sacrifice_host() -> Instructions:
    return (Act("sacrifice", Known("host"), Seats(Who.ANYONE)),)


@CLAUSES.on(r"you (destroy|tap|untap|counter|transform) <pick>")
def _act(verb: Any, what: Pick) -> Instructions:
    return (Act(verb, what),)


@CLAUSES.on(r"you tap or untap <pick>")
def _tap_or_untap(what: Pick) -> Instructions:
    return (OneWay((("untap", (Act("untap", what),)), ("tap", (Act("tap", what),)))),)


@CLAUSES.on(r"you attach <pick> to <pick>")
def _attach(what: Pick, host: Pick) -> Instructions:
    return (Act("attach", host, attached=what),)


@CLAUSES.on(r"<pick> (?:each )?explores?(?: again)?")
def _explore(what: Pick) -> Instructions:
    return (Act("explore", what),)


@CLAUSES.on(r"<pick> explores <count> times")
def _explore_often(what: Pick, times: Amount) -> Instructions:
    return (WithX(times, (Act("explore", what),), repeat=True),)


@CLAUSES.on(r"<pick> connives")
def _connive(what: Pick) -> Instructions:
    """CR 701.50a."""
    return (Act("connive", what),)


@CLAUSES.on(r"you add (.+)")
def _add(words: str) -> Instructions | None:
    if re.search(r"this way|the (?:sacrificed|exiled|discarded) ", words):
        return None  # As a production, this speaks of a mana ability's own cost.
    words = words.removeprefix("an additional ")
    made = read_production(resolve_it(words, "subject") if re.search(r" its?\b", words) else words)
    if made and "that much" in words:
        return (WithX(ThatMany(), (AddMana(made),)),)
    return (AddMana(made),) if made else None


@CLAUSES.on(r"<players> creates? <count> (tapped )?(.+)")
def _create(who: Pick, count: Amount, tapped: str | None, words: str) -> Instructions | None:
    token = read_token(words)
    size = X() if words.startswith("x/x ") else None
    return None if token is None else (Create(token, count, bool(tapped), who, size=size),)


@CLAUSES.on(r"you create ([a-z',-]+(?: [a-z',-]+){0,4}?), an? (legendary (?!x/x).+)")
def _create_named(name: str, words: str) -> Instructions | None:
    token = read_token(words, name)
    return None if token is None else (Create(token),)


@CLAUSES.on(r"you gain control of <pick>( until end of turn)?")
def _gain_control(what: Pick, briefly: str | None) -> Instructions:
    return (GainControl(what, BORROWED if briefly else None),)


@CLAUSES.on(
    r"you gain control of <pick> for as long as (you control ~|~ remains on the battlefield)"
)
def _control_meanwhile(what: Pick, how_long: str) -> Instructions:
    return (GainControl(what, marker=HELD if "you" in how_long else KEPT),)


@CLAUSES.on(r"<players> gains control of <pick>( until end of turn)?")
def _give_control(who: Pick, what: Pick, briefly: str | None) -> Instructions | None:
    is_one = not isinstance(who, Seats) or who.one
    marker = BORROWED if briefly else None
    return (GainControl(what, marker, who),) if is_one and not isinstance(what, Some) else None


@CLAUSES.on(r"each player gains control of (all [a-z ]+) (?:they own|§ owns)")
def _back_to_owners(words: str) -> Instructions | None:
    what = read_pick(words)
    return (GainControl(what, who=None),) if what else None


@CLAUSES.on(r"<players> (win|lose)s? the game")
def _end_game(who: Pick, how: str) -> Instructions:
    return (EndGame(who, how == "win"),)


@CLAUSES.on(r"you remove <count> (\S+) counters? from <pick>")
def _remove_counters(count: Amount, kind: str, what: Pick) -> Instructions:
    return (TakeCounters(what, kind, count),)


@CLAUSES.on(r"you create an? ([a-z ]+ role) token attached to <pick>")
def _create_role(name: str, host: Pick) -> Instructions:
    return (Create(name.title(), host=host),)


@CLAUSES.on(r"you conjure a card named ([^,.]+) into your (hand|graveyard)")
def _conjure(name: str, zone: str) -> Instructions:
    return (Conjure(name, Zone(zone)),)


@CLAUSES.on(r"you may pay (?:any amount of|one or more) \{e\}")
def _any_energy() -> Instructions:
    return (PayAnyEnergy(),)


@CLAUSES.on(r"<pick> fights <pick>")
def _fight(first: Pick, second: Pick) -> Instructions:
    return (Fight(first, second),)


@CLAUSES.on(
    r"(target#\d+ .+|that creature|enchanted creature) "
    r"deals damage equal to its power to <pick>"
)
def _bite(words: str, victim: Pick) -> Instructions | None:
    first = read_pick(words)
    return (Fight(first, victim, mutual=False),) if first else None


@CLAUSES.on(r"you destroy (target#\d+ [a-z ]+?) and all other (\w+) with the same name as that \w+")
def _destroy_namesakes(words: str, noun: str) -> Instructions | None:
    aimed, kind = read_pick(words), read_pick(f"all {noun}")
    if aimed is None or not isinstance(kind, Every):
        return None
    return (Act("destroy", Namesakes(aimed, kind.objects)),)


@CLAUSES.on(r"you put <count> (?:additional )?(\S+(?: strike)?) counters? on <pick>")
def _counters(count: Amount, kind: str, what: Pick) -> Instructions:
    return (AddCounters(what, kind, count),)


@CLAUSES.on(r"you get ((?:\{e\})+)")
def _energy(symbols: str) -> Instructions:
    return (AddCounters(CONTROLLER, "energy", symbols.count("{")),)  # CR 107.14


@CLAUSES.on(r"you get <count> \{e\}")
def _much_energy(count: Amount) -> Instructions:
    return (AddCounters(CONTROLLER, "energy", count),)


@CLAUSES.on(r"<players> gets? <count> (\w+) counters?")
def _player_counters(who: Pick, count: Amount, kind: str) -> Instructions:
    return (AddCounters(who, kind, count),)


@CLAUSES.on(r"(?:~|it|he|she) deals <count> damage to (.+)")
def _damage(amount: Amount, words: str) -> Instructions | None:
    first, _, more = words.partition(" and ")
    hit = [read_players(words) or read_pick(words)]
    if hit == [None] and more:
        hit = [read_players(part) or read_pick(part) for part in (first, more)]
    return None if None in hit else tuple(Damage(what, amount) for what in hit if what)


@CLAUSES.on(r"(?:~|it|he|she) deals damage to (.+?) equal to (.+)")
def _damage_to(words: str, number: str) -> Instructions | None:
    """An amount that speaks of what is dealt the damage is left unread."""
    amount = None if re.search(r"\b(?:its?|that|they|their)\b", number) else read_amount(number)
    return None if amount is None else _damage(amount, words)


@CLAUSES.on(r"(?:~|it|he|she) deals damage equal to <amount_subject> to (.+)")
def _damage_equal(amount: Amount, words: str) -> Instructions | None:
    return _damage(amount, words)
