"""Leave to play other cards from a zone (CR 601.3, 305.1), and at other times."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from castable_models.mana import ManaCost
from castable_models.oracle.clauses import cuts
from castable_models.oracle.costs import read_cost
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_filter, read_objects
from castable_models.oracle.plays import read_plays
from castable_models.oracle.statics.subjects import TARGETED
from castable_models.oracle.statics.table import (
    RIDERS,
    SENTENCES,
    Abilities,
    Rider,
    only_if,
    read_slot,
)
from castable_models.oracle.text import GRANTER
from castable_models.vocabulary import terms
from castable_models.vocabulary.abilities import Action, Plays
from castable_models.vocabulary.casting import Permission
from castable_models.vocabulary.continuous import EFFECT_TARGET
from castable_models.vocabulary.costs import Costs, PayLife, PayMana
from castable_models.vocabulary.terms import ANYTHING, During, Filter, Who, Zone, all_of, any_of

_OWN = terms.OwnedBy(Who.YOU)
_THEIRS = terms.OwnedBy(Who.ENCHANTED)
WHO_EXILED_IT = terms.Unstated("who exiled it")
_LAND = terms.HasType("land")
_PLACES: dict[str, tuple[tuple[Zone, ...], Filter]] = {
    "your graveyard": ((Zone.GRAVEYARD,), _OWN),
    "the top of your library": ((Zone.LIBRARY,), _OWN),
    "the top of their library": ((Zone.LIBRARY,), ANYTHING),
    "your hand or the top of your library": ((Zone.HAND, Zone.LIBRARY), _OWN),
    "your opponents' graveyards": ((Zone.GRAVEYARD,), terms.OwnedBy(Who.OPPONENT)),
    "enchanted player's hand": ((Zone.HAND,), _THEIRS),
    "exile": ((Zone.EXILE,), ANYTHING),
}
_PLACE = lazy(rf" from ({'|'.join(sorted(_PLACES, key=len, reverse=True))})(?= with |$)")
_BOTH: tuple[Action, ...] = ("land", "cast")
_LIFE_FOR_MANA = (PayLife(terms.StatOf("mana_value", "subject")),)
_THIS_WAY = r"if you cast an? (?:\w+ )?spell this way, "
_ANY_MANA = (
    r"(?:(?:you|they) may spend mana as though it were mana of any (color|type) to cast"
    r"|mana of any (type) can be spent to cast) "
    r"(?:it|them|that spell|those spells|(?:a spell|spells) this way)"
)

Amend = Callable[[Permission], Permission]


@SENTENCES.on(r"you may ((?:play|cast) .+)")
def _may(text: str) -> Abilities | None:
    permission = _permission(text)
    return (permission,) if permission else None


@SENTENCES.on(r"you may plot <filter> from the top of your library")
def _plot_from_the_top(cards: Filter) -> Abilities:
    """CR 702.170f."""
    plays = Plays(("special",), Who.YOU, all_of(_OWN, cards), (Zone.LIBRARY,), ("plot",))
    return (Permission(plays=plays),)


@SENTENCES.on(rf"its owner may ((?:play|cast) {TARGETED}.*)")
def _owner_may(text: str) -> Abilities | None:
    permission = _permission(text)
    if permission is None or permission.plays is None:
        return None
    theirs = _narrowed(permission.plays, terms.OwnedBy(Who.THAT))
    return (replace(permission, plays=replace(theirs, by=Who.ANYONE)),)


@SENTENCES.on(r"once (during each of your turns|each turn), you may ((?:play|cast) .+)")
def _once(when: str, text: str) -> Abilities | None:
    permission = _permission(text)
    if permission is None:
        return None
    return only_if(
        (replace(permission, limit="once"),), During(Who.YOU) if "your" in when else None
    )


@SENTENCES.on(r"during each of your turns, you may play a land and cast a spell (from .+)")
def _one_of_each(origin: str) -> Abilities | None:
    land = _once("during each of your turns", f"play a land {origin}")
    spell = _once("during each of your turns", f"cast a spell {origin}")
    return land and spell and land + spell


@SENTENCES.on(r"during each player's turn, that player may ((?:play|cast) .+)")
def _in_turn(text: str) -> Abilities | None:
    text, not_their_own = re.subn(r"(?<=cards) they don't own", "", text)
    permission = _permission(text.replace(" and they may spend", " and you may spend"))
    if permission is None or permission.plays is None or " they " in text.partition(",")[0]:
        return None
    whose = terms.Non(terms.OwnedBy(Who.ACTIVE)) if not_their_own else ANYTHING
    plays = replace(_narrowed(permission.plays, whose), by=Who.ACTIVE)
    return (replace(permission, plays=plays, limit="once" if " a spell " in text else None),)


@SENTENCES.on(
    r"each player may (?:look at cards they exiled with ~, and they may )?play lands and cast "
    r"spells from among (?:those cards|cards they exiled with ~)( this turn)?"
)
def _each_their_own(this_turn: str | None) -> Abilities:
    """`read_static` says who exiled a card, where the rest of the text box tells."""
    new = terms.Is("entered_this_turn") if this_turn else ANYTHING
    cards = all_of(terms.Is("imprinted"), new, WHO_EXILED_IT)
    return (Permission(plays=Plays(_BOTH, Who.ANYONE, cards, (Zone.EXILE,))),)


@SENTENCES.on(
    r"during each of your turns, you may play a land and cast a permanent spell of each "
    r"permanent type (from .+)"
)
def _one_of_each_type(origin: str) -> Abilities | None:
    permission = _permission(f"play a land or cast a permanent spell {origin}")
    return (
        only_if((replace(permission, limit="once_per_type"),), During(Who.YOU))
        if permission
        else None
    )


@SENTENCES.on(
    r"you may look at (?:the )?(cards exiled with ~), and (you may .+ from among) those cards"
)
def _look_and_play(cards: str, may: str) -> Abilities | None:
    return SENTENCES.read(f"{may} {cards}")


@SENTENCES.on(r'as ~ enters, you get an emblem with "(you may play cards exiled with [^"]+)\."')
def _emblem_on_entering(may: str) -> Abilities | None:
    """CR 614.1c: it cannot have entered without giving the emblem."""
    return SENTENCES.read(may.replace(GRANTER, "~"))


def _permission(text: str) -> Permission | None:
    for head, manner in cuts(
        text,
        r" (?=by \w+ing |without paying |using |if it\b|as an adventure)"
        r"|,? and (?=you may|mana of)",
    ):
        amend = _manner(manner)
        permission = _permission(head) if amend else None
        if amend and permission:
            return amend(permission)
    plays = _plays(text)
    return Permission(plays=plays) if plays else None


def _manner(text: str) -> Amend | None:
    if re.fullmatch(r"without paying (?:its|their) mana costs?", text):
        return lambda permission: replace(permission, instead=())
    if text == "as an adventure":  # CR 716.3
        return _only(terms.HasType("adventure"))
    if text == "you may cast them as though they had flash":
        return lambda permission: replace(permission, timing="instant")
    if via := re.fullmatch(r"using (?:its|their) ([a-z-]+) abilit(?:y|ies)", text):
        return lambda permission: replace(permission, needs_via=via[1])
    if mana := re.fullmatch(_ANY_MANA, text):
        return lambda p: replace(p, any_mana="color" if mana[1] == "color" else "type")
    if " from snow sources " in text and re.fullmatch(
        _ANY_MANA, text.replace(" from snow sources", "")
    ):
        return (lambda p: replace(p, any_mana="snow")) if " any color " in text else None
    if paid := re.fullmatch(r"by (.+) in addition to (?:paying )?(?:its|their) other costs", text):
        extra = read_cost(paid[1])
        return (lambda permission: replace(permission, extra=extra)) if extra else None
    if paid := re.fullmatch(r"by (.+) rather than paying (?:its|their) mana costs?", text):
        cost = _instead(paid[1])
        return (lambda permission: replace(permission, instead=cost)) if cost else None
    if test := re.fullmatch(r"if it's an? (.+) spell|if it( shares .+)", text):
        kind = read_filter(test[1] or f"card that{test[2]}")
        return _only(kind) if kind else None
    return None


def _only(kind: Filter) -> Amend:
    return lambda p: replace(p, plays=p.plays and _narrowed(p.plays, kind))


def _instead(cost: str) -> Costs | None:
    if re.fullmatch(r"pay(?:ing)? life equal to (?:its|th(?:e|at) spell's) mana value", cost):
        return _LIFE_FOR_MANA
    return read_cost(cost)


def _narrowed(plays: Plays, kind: Filter) -> Plays:
    return replace(plays, filter=all_of(plays.filter, kind))


def _plays(text: str) -> Plays | None:
    verb, _, cards = text.partition(" ")
    actions = _BOTH if verb == "play" else _BOTH[1:]
    if cards == "the top card of your library":
        return Plays(actions, Who.YOU, _OWN, (Zone.LIBRARY,))
    if cards == "the top card of enchanted player's library":
        return Plays(actions, Who.YOU, _THEIRS, (Zone.LIBRARY,))
    if cards.startswith(TARGETED) and cards[len(TARGETED) :] in ("", " from your graveyard"):
        return Plays(actions, Who.YOU, EFFECT_TARGET, (Zone.GRAVEYARD, Zone.EXILE))
    if place := _PLACE.search(text):
        zones, whose = _PLACES[place[1]]
        return _from(text.replace(place[0], ""), zones, whose)
    what, among, cards = text.partition(" from among ")
    if cards == TARGETED:
        return _from(what, (Zone.GRAVEYARD, Zone.EXILE), EFFECT_TARGET)
    objects = _cards(cards if among else text.partition(" ")[2])
    if objects is None or not set(objects.zones) <= {Zone.EXILE, Zone.GRAVEYARD}:
        return None
    whose = _wherever(objects.filter)
    if "in graveyards" in text:
        whose = all_of(whose, terms.OwnedBy(Who.ANYONE))
    return _from(what if among else f"{verb} cards", objects.zones, whose)


def _cards(words: str) -> terms.Objects | None:
    """A position says that a card arrived this turn, but not from where."""
    words = words.removeprefix("the ")
    if objects := read_objects(words):
        return objects
    arrived = re.fullmatch(r"(.+) that were (put there from .+) this turn", words)
    objects = read_objects(arrived[1]) if arrived else None
    if not (arrived and objects):
        return None
    how = terms.Unstated(f"whether it was {arrived[2]}")
    return terms.narrowed(objects, terms.Is("entered_this_turn"), how)


def _wherever(kind: Filter) -> Filter:
    """A card in "your graveyard" is yours by ownership, which still holds on the stack."""
    parts = kind.parts if isinstance(kind, terms.AllOf) else (kind,)
    return all_of(
        *(terms.OwnedBy(p.who) if isinstance(p, terms.ControlledBy) else p for p in parts)
    )


def _from(what: str, zones: tuple[Zone, ...], whose: Filter) -> Plays | None:
    """One permission for lands and spells together, so that they share its limit."""
    kinds = [_kind(part) for part in re.split(r" (?:and|or) (?=cast |play )", what)]
    found = [kind for kind in kinds if kind]
    if len(found) != len(kinds):
        return None
    actions = tuple(a for a in _BOTH if any(a in kind.actions for kind in found))
    if len(found) == 1:
        return Plays(actions, Who.YOU, all_of(whose, found[0].filter), zones)
    either = (
        all_of(_LAND if k.actions == ("land",) else terms.Non(_LAND), k.filter) for k in found
    )
    return Plays(actions, Who.YOU, all_of(whose, any_of(*either)), zones)


def _kind(text: str) -> Plays | None:
    verb, _, what = text.partition(" ")
    what = re.sub(r"^an? ", "", what)
    if verb == "cast" and "spell" in what:
        plays = read_plays(what)
        return plays if plays and plays == Plays(filter=plays.filter) else None
    if verb == "play" and not re.search(r"\bcards?\b", what):
        lands = read_slot("filter", re.sub(r"\blands?\b", "land card", what))
        words = [t.word for t in terms.walk(lands) if isinstance(t, terms.HasType)]
        kind = all_of(_LAND, *map(terms.HasType, words))
        return Plays(("land",), filter=lands if "land" in what else kind) if words else None
    cards = read_filter(what)
    return Plays(_BOTH if verb == "play" else ("cast",), filter=cards) if cards else None


def _amending(amend: Amend) -> Rider:
    def rider(abilities: Abilities) -> Abilities | None:
        if not any(isinstance(ability, Permission) for ability in abilities):
            return None
        return tuple(amend(a) if isinstance(a, Permission) else a for a in abilities)

    return rider


@RIDERS.on(
    r"if (?:a (?:spell|card) cast this way|that (?:spell|card)) would be put into (?:your|a) "
    r"graveyard(?: this turn)?, exile it instead"
)
def _exiled_after() -> Rider:
    return _amending(lambda permission: replace(permission, goes_to=Zone.EXILE))


@RIDERS.on(
    r"if (?:a spell cast this way|that spell) would be put into (?:your|a) graveyard, put it on "
    r"the bottom of its owner's library instead"
)
def _under_the_library_after() -> Rider:
    return _amending(lambda permission: replace(permission, goes_to=Zone.LIBRARY))


@RIDERS.on(rf"{_THIS_WAY}(?:you )?(pay .+) rather than pay(?:ing)? its mana cost")
def _paid_otherwise(words: str) -> Rider | None:
    cost = _instead(words)
    return _amending(lambda permission: replace(permission, instead=cost)) if cost else None


@RIDERS.on(
    rf"{_THIS_WAY}(?:it|that \w+) enters with an? (?:additional )?(\S+) counter on it",
    r"if you do, (?:it|that \w+) enters with an? (?:additional )?(\S+) counter on it"
    r"(?: and is an? \w+ in addition to its other types)?",
)
def _enters_with(kind: str) -> Rider:
    return _amending(lambda permission: replace(permission, counters=((kind, 1),)))


@RIDERS.on(rf"{_THIS_WAY}you may cast it as though it had flash")
def _at_any_time() -> Rider:
    return _amending(lambda permission: replace(permission, timing="instant"))


@RIDERS.on(rf"(?:{_THIS_WAY})?({_ANY_MANA})")
def _with_any_mana(words: str, *_: str) -> Rider | None:
    amend = _manner(words)
    return amend and _amending(amend)


@RIDERS.on(r"you can't cast more than one spell this way each turn")
def _only_once() -> Rider:
    return _amending(lambda permission: replace(permission, limit="once"))


@RIDERS.on(
    rf"(?:{_THIS_WAY}|if you do, |when you cast .* this way, )(?:it|that \w+) "
    r'(?:enters tapped|gains haste until end of turn|gains "(?:when|if ~ would leave)[^"]*")',
    r"when (?:you|they) do, (?!.*\b(?:may|cast)\b).*",
)
def _once_it_is_cast() -> Rider:
    """What happens to it afterwards does not bear on the play."""
    return _amending(lambda permission: permission)


@RIDERS.on(r"(?:a|each) spell cast (by an opponent )?this way costs <mana> more to cast")
def _dearer(opponents: str | None, mana: ManaCost) -> Rider:
    def rider(abilities: Abilities) -> Abilities | None:
        match abilities:
            case (Permission(plays=Plays() as plays) as free,):
                taxed = replace(free, extra=(*free.extra, PayMana(mana)))
                if not opponents:
                    return (taxed,)
                return (
                    replace(taxed, plays=replace(plays, by=Who.OPPONENT)),
                    replace(free, plays=replace(plays, by=Who.YOU)),
                )
        return None

    return rider
