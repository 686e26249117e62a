"""More plays, or plays at other times: flash, haste for abilities, further lands."""

from msgspec.structs import replace

from castable_models.oracle.plays import read_plays
from castable_models.oracle.statics.riders import IGNORE
from castable_models.oracle.statics.table import SENTENCES, Abilities
from castable_models.vocabulary.abilities import Plays
from castable_models.vocabulary.casting import Activated, AsThoughFlash, ExtraLands, MoreUses
from castable_models.vocabulary.continuous import AsThoughHaste
from castable_models.vocabulary.costs import Costs
from castable_models.vocabulary.terms import During, Objects, Who, Zone

_EACH_TURN = r"(?: (?:on|during) each of (?:your|their) turns)?"


@SENTENCES.on(r"<who> may cast <plays> as though (?:they|it) had flash")
def _as_though_flash(who: Who, plays: Plays) -> Abilities | None:
    return (AsThoughFlash(replace(plays, by=who)),) if plays.actions == ("cast",) else None


@SENTENCES.on(
    r"you may activate (.+?)(?: on any player's turn)? any time you could cast an instant"
)
def _as_an_instant(words: str) -> Abilities | None:
    own = words in ("her loyalty abilities", "his loyalty abilities", "its loyalty abilities")
    plays = read_plays("loyalty abilities of ~" if own else words)
    if plays is None or plays.actions != ("activate",):
        return None
    return (AsThoughFlash(replace(plays, by=Who.YOU)),)


@SENTENCES.on(
    r"you may activate abilities of <objects> as though (?:those creatures|they) had haste"
)
def _as_though_haste(objects: Objects) -> Abilities | None:
    return (AsThoughHaste(objects.filter),) if objects.zones == (Zone.BATTLEFIELD,) else None


@SENTENCES.on(rf"<who> may play (?:up to )?<number> additional lands?{_EACH_TURN}")
def _extra_lands(who: Who, count: int) -> Abilities:
    return (ExtraLands(count, who),)


@SENTENCES.on(
    r"(any player|its controller|that creature's controller|enchanted creature's controller) may "
    r"<cost> for that player to ignore this effect until end of turn"
)
def _ignoring(whom: str, cost: Costs) -> Abilities:
    """A special action (CR 116.2d)."""
    by = Who.ANYONE if whom == "any player" else Who.ENCHANTED
    return (Activated(IGNORE, cost, special=True, by=by),)


@SENTENCES.on(rf"<who> may play any number of (?:additional )?lands{_EACH_TURN}")
def _any_lands(who: Who) -> Abilities:
    return (ExtraLands(None, who),)


@SENTENCES.on(
    r"you may activate (?:the )?(loyalty abilities of .+) twice (?:each|this) turn "
    r"rather than only once"
)
def _twice(words: str) -> Abilities | None:
    plays = read_plays(words)
    return (MoreUses(replace(plays, by=Who.YOU)),) if plays else None


@SENTENCES.on(r"<objects> can boast twice during each of your turns rather than once")
def _boast_twice(objects: Objects) -> Abilities:
    boasts = Plays(("activate",), Who.YOU, objects.filter, keywords=("boast",))
    return (MoreUses(boasts, condition=During(Who.YOU)),)


@SENTENCES.on(r"you may activate a loyalty ability of each planeswalker you control once more")
def _once_more() -> Abilities:
    return (MoreUses(Plays(("activate",), Who.YOU, keywords=("loyalty",)), adds_up=True),)


@SENTENCES.on(r"you may play <objects> as though they had flash")
def _played_with_flash(cards: Objects) -> Abilities:
    return (AsThoughFlash(Plays(("land", "cast"), Who.YOU, cards.filter)),)


@SENTENCES.on(r"you may activate <plays> as though they haven't been activated")
def _anew(plays: Plays) -> Abilities:
    return (MoreUses(replace(plays, by=Who.YOU), anew=True),)
