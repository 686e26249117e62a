"""Keyword actions (CR 701), and the clauses that only a keyword's own rules use (CR 702)."""

from typing import Any

from castable_models.oracle.resolution.picks import THAT_ONE, is_placed, read_pick
from castable_models.oracle.resolution.tokens import read_token
from castable_models.oracle.templates import Rules
from castable_models.oracle.wards import read_toll
from castable_models.vocabulary import markers, terms
from castable_models.vocabulary.effects import (
    CONTROLLER,
    IT,
    SOURCE,
    THAT,
    Act,
    AddCounters,
    Blight,
    Create,
    Designate,
    Discard,
    Draw,
    Exchange,
    Exploit,
    ExtraTurn,
    ForPlayers,
    Gift,
    Happens,
    Hideaway,
    If,
    Instructions,
    JoinAttack,
    Lasting,
    Later,
    Manifest,
    May,
    NotModelled,
    PairUp,
    Pay,
    PhaseOut,
    Pick,
    Proliferate,
    Put,
    Reach,
    Search,
    SetAside,
    Some,
    Targeted,
    Together,
    Top,
    WithX,
)
from castable_models.vocabulary.terms import (
    YOURS,
    Amount,
    Compare,
    Count,
    HasCounters,
    HasType,
    Is,
    Non,
    Objects,
    ThisIs,
    Who,
    X,
    Zone,
    all_of,
)

ACTIONS: Rules[Instructions] = Rules()
"""As in `CLAUSES`, the caller puts "you" before an imperative."""

_HAND = Objects(YOURS, (Zone.HAND,))
_GIFTS = {
    "a food": "food token",
    "a treasure": "treasure token",
    "a tapped fish": "1/1 blue fish creature token",
    "an octopus": "8/8 blue octopus creature token",
}


@ACTIONS.on(r"you proliferate(?: (twice)| again)?")
def _proliferate(twice: str | None) -> Instructions:
    return (Proliferate(),) * (2 if twice else 1)


@ACTIONS.on(r"you proliferate <count> times")
def _proliferate_often(times: Amount) -> Instructions:
    return (WithX(times, (Proliferate(),), repeat=True),)


@ACTIONS.on(
    r"you proliferate, then choose any number of permanents you control "
    r"that had a counter put on them this way"
)
def _proliferate_and_choose() -> Instructions:
    return Proliferate(), Act("choose", Some(Objects(YOURS), 0, None, among=True))


@ACTIONS.on(r"<pick> phases? out")
def _phase_out(what: Pick) -> Instructions:
    return (PhaseOut(what),)


@ACTIONS.on(r"<players> (manifest|cloak)s? <pick>")
def _manifest(who: Pick, how: Any, what: Pick) -> Instructions | None:
    if not is_placed(what):
        return None
    if who == CONTROLLER:
        return (Manifest(what, how),)
    return (ForPlayers(who, (Manifest(what, how, THAT_ONE),)),) if isinstance(what, Top) else None


@ACTIONS.on(r"you manifest dread( twice)?")
def _manifest_dread(twice: str | None) -> Instructions:
    """CR 701.62a. What is spoken of afterwards is the creature."""
    return (Manifest(Top(2), "dread"),) * (2 if twice else 1)


@ACTIONS.on(r"you monstrosity <count>")
def _monstrosity(count: Amount) -> Instructions:
    """CR 701.37a."""
    do = AddCounters(SOURCE, "+1/+1", count), Designate(SOURCE, "monstrous")
    return (If(ThisIs(HasCounters("monstrous")), (), do),)


@ACTIONS.on(r"you adapt <count>")
def _adapt(count: Amount) -> Instructions:
    """CR 701.46a."""
    return (If(ThisIs(HasCounters("+1/+1")), (), (AddCounters(SOURCE, "+1/+1", count),)),)


@ACTIONS.on(r"you bolster <count>")
def _bolster(count: Amount) -> Instructions:
    """CR 701.39a."""
    least = terms.StatIs(
        "toughness", "==", terms.Aggregate("least", "toughness", terms.YOUR_CREATURES)
    )
    return (AddCounters(Some(terms.narrowed(terms.YOUR_CREATURES, least)), "+1/+1", count),)


@ACTIONS.on(r"<players> blights? <count>")
def _blight(who: Pick, count: Amount) -> Instructions:
    return (Blight(who, count),)


@ACTIONS.on(r"you learn")
def _learn() -> Instructions:
    """CR 701.48a. A position holds no sideboard."""
    lesson = NotModelled("taking a Lesson from outside the game", Reach.CARDS, optional=True)
    return (May((Discard(CONTROLLER, Some(_HAND)), Draw(CONTROLLER, 1)), (lesson,)),)


@ACTIONS.on(r"you earthbend <count> on <pick>")
def _earthbend(count: Amount, land: Pick) -> Instructions:
    """CR 701.66a."""
    body = Lasting("target land becomes a 0/0 creature with haste that's still a land", land)
    back = "When it dies or is exiled, return it to the battlefield tapped."
    return body, AddCounters(land, "+1/+1", count), Later(back, land, (Put(IT, "tapped"),))


@ACTIONS.on(r"you incubate <count>")
def _incubate(count: Amount) -> Instructions:
    """CR 701.53a."""
    return (WithX(count, (Create("Incubator"), AddCounters(THAT, "+1/+1", X()))),)


@ACTIONS.on(r"you amass (orc|zombie|sliver|goblin)s <count>")
def _amass(kind: str, count: Amount) -> Instructions | None:
    """CR 701.47a."""
    token = read_token(f"0/0 black {kind} army creature token")
    if token is None:
        return None
    armies = Objects(all_of(HasType("army"), HasType("creature"), YOURS))
    others = Objects(all_of(Is("subject"), Non(HasType(kind))))
    article = "an" if kind == "orc" else "a"
    retyped = Lasting(
        f"target creature becomes {article} {kind} in addition to its other types", THAT
    )
    return (
        If(Compare(Count(armies), "==", 0), (Create(token),)),
        AddCounters(Some(armies), "+1/+1", count),
        If(Compare(Count(others), ">=", 1), (retyped,), (), IT),
    )


@ACTIONS.on(r"you investigate( twice)?")
def _investigate(twice: str | None) -> Instructions:
    return (Create("Clue", 2 if twice else 1),)  # CR 701.16a


@ACTIONS.on(r"you empower jace <count>")
def _empower(count: Amount) -> Instructions:
    """CR 701.71a."""
    jaces = Objects(all_of(HasType("jace"), HasType("planeswalker"), Is("token"), YOURS))
    create = If(Compare(Count(jaces), "==", 0), (Create("Jace"),))
    return create, AddCounters(Some(jaces), "loyalty", count)


@ACTIONS.on(r"you goad <pick>")
def _goad(what: Pick) -> Instructions:
    """CR 701.15a."""
    return Designate(what, "goaded"), Lasting(markers.GOADED, THAT if what != IT else IT)


@ACTIONS.on(r"you (suspect|harness) <pick>")
def _designate(verb: str, what: Pick) -> Instructions:
    """CR 701.60a, 701.64a."""
    return (Designate(what, f"{verb}ed"),)


@ACTIONS.on(r"you detain <pick>")
def _detain(what: Pick) -> Instructions:
    """CR 701.35a."""
    return (Lasting(markers.DETAINED, what),)


@ACTIONS.on(r"you exchange control of <pick>")
def _exchange(what: Pick) -> Instructions | None:
    return (Exchange(what),) if isinstance(what, Targeted | Together) else None


@ACTIONS.on(r"you regenerate <pick>")
def _regenerate(what: Pick) -> Instructions:
    return (Lasting(markers.REGENERATES, what),)


@ACTIONS.on(r"<players> becomes? the monarch")
def _monarch(who: Pick) -> Instructions:
    return (Designate(who, "monarch", alone=True),)


@ACTIONS.on(r"you exile (target#\d+ creature .+) until an opponent becomes the monarch")
def _exile_until_monarch(words: str) -> Instructions | None:
    what = read_pick(words)
    return (Put(what, "exile"), Lasting(markers.UNTIL_MONARCH, THAT)) if what else None


@ACTIONS.on(r"you take the initiative")
def _initiative() -> Instructions:
    """The first to take it in a game enters Undercity's first room, at once (CR 727.1-2).

    A position holds no room, so any later venture is not modelled.
    """
    holders = terms.PlayerCounters("initiative", Who.ANYONE)
    dungeons = terms.Count(Objects(all_of(HasType("dungeon"), YOURS), (Zone.COMMAND,)))
    take = Designate(CONTROLLER, "initiative", alone=True)
    entrance = Search(all_of(HasType("basic"), HasType("land")), 1, ("hand",))
    venture = NotModelled("venture into undercity")
    return (
        If(Compare(terms.Sum((holders, dungeons)), "==", 0), (take, entrance), (take, venture)),
    )


@ACTIONS.on(r"the ring tempts you")
def _ring() -> Instructions:
    """CR 701.54a. Apart from making its bearer legendary, the emblem bears only on combat."""
    return Designate(Some(terms.YOUR_CREATURES), "ring-bearer", alone=True), Happens("ring")


@ACTIONS.on(r"you airbend <pick>")
def _airbend(what: Pick) -> Instructions | None:
    return (SetAside(what, "airbend"), Happens("airbend")) if is_placed(what) else None


@ACTIONS.on(r"(it|that card) becomes plotted")
def _plotted(words: str) -> Instructions:
    return (SetAside(IT if words == "it" else THAT, "plot"),)


@ACTIONS.on(r"you exile ~ for warp")
def _warp() -> Instructions:
    return (SetAside(SOURCE, "warp"),)


@ACTIONS.on(r"<players> takes? (an|two) extra turns? after this one")
def _extra_turn(who: Pick, count: str) -> Instructions:
    return (ExtraTurn(who),) * (1 if count == "an" else 2)


@ACTIONS.on(
    r"after this (?:main |combat )?phase, there(?: is|'s) an additional combat phase"
    r"(?: followed by an additional main phase)?",
    r"there(?: is|'s) an additional combat phase after this phase"
    r"(?:,? followed by an additional main phase)?",
)
def _extra_combat() -> Instructions:
    """CR 500.8."""
    return (Lasting(markers.EXTRA_COMBAT),)


@ACTIONS.on(r"you may (forage|collect evidence \d+)")
def _may_use_the_graveyard(words: str) -> Instructions | None:
    """CR 701.59a, 701.61a."""
    toll, deed = read_toll(words), words.rstrip(" 0123456789")
    return (May((Pay(toll), Happens(deed))),) if toll.costs else None


@ACTIONS.on(r"~ (evolve)s")
def _evolves(deed: str) -> Instructions:
    """CR 702.100b."""
    return AddCounters(SOURCE, "+1/+1", 1), Happens(deed, SOURCE)


@ACTIONS.on(r"~ may exploit a creature")
def _exploit() -> Instructions:
    return (Exploit(),)


@ACTIONS.on(r"you may pair ~ with (it|another creature)")
def _pair(partner: str) -> Instructions:
    return (PairUp(IT if partner == "it" else None),)


@ACTIONS.on(r"you hideaway (\d+)")
def _hideaway(count: str) -> Instructions:
    return (Hideaway(int(count)),)


@ACTIONS.on(r"you put ~ onto the battlefield tapped and attacking")
def _ninjutsu() -> Instructions:
    return Put(SOURCE, "tapped"), JoinAttack(THAT)


@ACTIONS.on(r"you give (.+)")
def _gift(what: str) -> Instructions | None:
    """CR 702.174d-i."""
    if what == "a card":
        return (Gift((Draw(THAT_ONE, 1),)),)
    if what == "an extra turn":
        return (Gift((ExtraTurn(THAT_ONE),)),)
    token = read_token(_GIFTS.get(what, ""))
    return (Gift((Create(token, 1, "tapped" in what, THAT_ONE),)),) if token else None
