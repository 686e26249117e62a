"""Changes of life that are replaced, or cannot happen (CR 119.7-8, 614.1a)."""

from msgspec.structs import replace

from castable_models.oracle.patterns import lazy
from castable_models.oracle.statics.table import SENTENCES, Abilities
from castable_models.oracle.templates import Rules, slot
from castable_models.vocabulary.abilities import Plays
from castable_models.vocabulary.casting import CostProhibition
from castable_models.vocabulary.continuous import Cannot
from castable_models.vocabulary.life import ChangesLife
from castable_models.vocabulary.losing import CannotLose
from castable_models.vocabulary.terms import Condition, During, Who

_PLAYERS = {
    "you": Who.YOU, "a player": Who.ANYONE, "an opponent": Who.OPPONENT,
    "enchanted player": Who.ENCHANTED,
}  # fmt: skip
_PLAYER = f"({'|'.join(_PLAYERS)})"
_GAINS = r"(?:you gain|that player gains)"
_ANY_PLAY = Plays(("cast", "activate", "special", "pay"))

_IN_PLACE_OF_GAIN: Rules[ChangesLife] = Rules()
slot("gain_change", _IN_PLACE_OF_GAIN.read)


@_IN_PLACE_OF_GAIN.on(rf"{_GAINS} (twice that much|no) life instead")
def _multiplied(times: str) -> ChangesLife:
    return ChangesLife("gain", "times", 0 if times == "no" else 2)


@_IN_PLACE_OF_GAIN.on(rf"{_GAINS} that much life plus (\d+) instead")
def _raised(amount: str) -> ChangesLife:
    return ChangesLife("gain", "plus", int(amount))


@_IN_PLACE_OF_GAIN.on(r"that player loses that much life instead")
def _lost() -> ChangesLife:
    return ChangesLife("gain", "lose")


@SENTENCES.on(rf"if {_PLAYER} would gain life, <gain_change>")
def _gain(player: str, change: ChangesLife) -> Abilities:
    return (replace(change, who=_PLAYERS[player]),)


@SENTENCES.on(r"if you would gain life while <condition>, <gain_change>")
def _gain_while(condition: Condition, change: ChangesLife) -> Abilities:
    return (replace(change, condition=condition),)


@SENTENCES.on(r"if a spell or ability would cause its controller to gain life, <gain_change>")
def _own_gain(change: ChangesLife) -> Abilities:
    return (replace(change, who=Who.ANYONE, by_own_effect=True),)


@SENTENCES.on(
    rf"if {_PLAYER} would lose life( during your turn)?, (?:they|you) lose twice that much life "
    r"instead"
)
def _loss_doubled(player: str, during: str | None) -> Abilities:
    when = During(Who.YOU) if during else None
    return (ChangesLife("loss", "times", 2, _PLAYERS[player], condition=when),)


@SENTENCES.on(
    r"damage that would reduce your life total to less than (\d+) reduces it to \1 instead"
)
def _floor(least: str) -> Abilities:
    return (ChangesLife("damage", "floor", int(least)),)


@SENTENCES.on(r"damage doesn't cause you to lose life")
def _painless() -> Abilities:
    return (ChangesLife("damage", "times", 0),)


@SENTENCES.on(
    r"if you would pay life while your library has at least that many cards in it, exile that many "
    r"cards from the top of your library instead"
)
def _paid_in_cards() -> Abilities:
    return (ChangesLife("payment", "exile"),)


@SENTENCES.on(r"<who> can't (?:draw cards or )?gain life")
def _no_gain(who: Who) -> Abilities:
    """CR 119.7."""
    return (Cannot("gain_life", who=who),)


@SENTENCES.on(r"<who> can't lose life")
def _no_loss(who: Who) -> Abilities:
    """CR 119.8: life cannot be paid either."""
    return Cannot("lose_life", who=who), CostProhibition(replace(_ANY_PLAY, by=who), life=True)


@SENTENCES.on(r"<who> can't get (?:(poison) )?counters")
def _no_counters(who: Who, kind: str | None) -> Abilities:
    return (Cannot("player_counters", kind=kind, who=who),)


@SENTENCES.on(r"(your|players'|your opponents') life totals? can't change")
def _fixed(whose: str) -> Abilities:
    who = {"your": Who.YOU, "players'": Who.ANYONE}.get(whose, Who.OPPONENT)
    return (Cannot("gain_life", who=who), *(_no_loss(who) or ()))


_GAIN = lazy(r"(\byou )?would (?:gain life|cause [\w' ]+ to gain life)")
_DYING = lazy(r"you would lose the game|your life total would be reduced to 0")


def unmodelled_life(sentence: str) -> Abilities:
    """An unknown change to a gain of life, or to losing the game, if these words make one."""
    if gain := _GAIN.search(sentence):
        who = Who.YOU if gain[1] else Who.ANYONE
        return (ChangesLife("gain", "unknown", who=who, text=sentence),)
    return (CannotLose(Who.YOU, instead=sentence),) if _DYING.search(sentence) else ()
