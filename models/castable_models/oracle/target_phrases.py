"""The noun phrase after "target": where it ends, and what it allows."""

import re
from functools import lru_cache

from msgspec.structs import replace

from castable_models.oracle.edges import ends_phrase
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_described
from castable_models.oracle.phrases.players import read_player_predicate
from castable_models.oracle.phrases.predicates import read_predicate
from castable_models.vocabulary.targets import Target
from castable_models.vocabulary.terms import (
    AnyOf,
    During,
    HasType,
    Is,
    Non,
    Not,
    Objects,
    OwnedBy,
    ThisIs,
    Unstated,
    Who,
    Zone,
    all_of,
    narrowed,
)

ANY_TARGET = Target(
    (Objects(AnyOf((HasType("creature"), HasType("planeswalker"), HasType("battle")))),),
    Who.ANYONE,
)
"""CR 115.4."""

_LOYALTY_ABILITY = all_of(
    Is("ability"), HasType("planeswalker"), Unstated("whether it is a loyalty ability")
)
_PLAYERS = {"player": Who.ANYONE, "opponent": Who.OPPONENT}
_OR = lazy(r",? (?:and/)?or |, ")
_INNER_PHRASE = lazy(r"\b(?:that|to|by|from|than) ")
_CHOOSER = lazy(
    r" (?:of (?:an opponent's|their|his or her|your) choice|chosen at random|at random)"
)
_BLOCKS_IT = lazy(r"(blocking it)$|it's blocking$")
_MAY_RELATE = lazy(r"that|the|single|different|another|equal|each")
_RELATIONS = (
    (r" that share a creature type", "", "share_creature_type"),
    (r" that share no creature types", "", "no_shared_creature_type"),
    (r" that share a card type", "", "share_card_type"),
    (r" that share a permanent type", "", "share_permanent_type"),
    (r" of the creature type of your choice", "", "of_one_creature_type"),
    (r" with equal toughness", "", "same_toughness"),
    (r" of one color each", " that are one or more colors", "one_of_each_color"),
    (r" with different names", "", "different_names"),
    (r" with different mana values", "", "different_mana_values"),
    (
        r" that each have a different mana value (?=\w+ or less)",
        " with mana value ",
        "different_mana_values",
    ),
    (r" attached to that (?:creature|permanent)", "", "attached_to_previous"),
    (r" with the same controller$", "", "controlled_by_previous"),
    (r" from a single graveyard", " from a graveyard", "same_controller"),
    (r" (?:controlled by the same player|a single player controls)", "", "same_controller"),
    (r" controlled by the same opponent", " an opponent controls", "same_controller"),
    (
        r" (?:each )?(?:controlled by different players|with different controllers)",
        "",
        "different_controllers",
    ),
    (
        r" that player(?: or that planeswalker's controller)? controls| they control",
        "",
        "controlled_by_previous",
    ),
    (
        r" (?:from|in) (?:that player's|their) graveyard",
        " from a graveyard",
        "controlled_by_previous",
    ),
    (
        r" controlled by a different player| another player controls",
        "",
        "other_controller_than_previous",
    ),
)
_SUCH_A_PLAYER = lazy(r"(player|opponent) who (.+?)(?: as you activate this ability)?")
_PARTICULAR_PLAYERS = {
    "opponent whose turn it is": Target((), Who.OPPONENT, player_is=During(Who.THAT)),
    "player other than ~'s owner": Target((), Who.ANYONE, player_is=Not(ThisIs(OwnedBy(Who.THAT)))),
}
_SHARES_A_TYPE = lazy(r"(.+) that shares one of its types among (\w+(?:, \w+,)? or \w+)")
_DAMAGED = " that was dealt damage this turn"
_ABILITY_OF = lazy(r"^(activated) ability from (an? [a-z, ]+)(?<! source)$")
_CAST_THIS_TURN = " you cast this turn"
_TOTAL = lazy(r" with total (mana value|power) (\d+|x) or less")


def read_phrase(before: str, words: str, limit: int, each: str | None) -> Target | None:
    """The target that `words`, which follow "target", begin with. It ends within `limit` letters.

    The phrase is the longest that can be read and is followed by something that no noun phrase
    continues with. `before` leads up to the word "target", and `each` is the player of a "for each
    opponent" that governs it.
    """
    ends = [
        at for at in range(2, min(limit, len(words)) + 1) if at == len(words) or words[at] in " ,;'"
    ]
    for end in reversed(ends):
        if ends_phrase(words, end, before):
            noun = words[1:end]
            target = _for_each(noun, each) if each else read_noun(noun)
            if target:
                return target
    return None


def read_any(before: str, words: str) -> Target | None:
    """ "Any target", "two targets": no noun is among the `words` that follow."""
    if words.startswith(" for each time"):
        return None
    if words == _DAMAGED:
        (kinds,), hurt = ANY_TARGET.objects, read_predicate(words.removeprefix(" that "))
        player = read_player_predicate(words.removeprefix(" that "))
        return Target((narrowed(kinds, hurt),), Who.ANYONE, player_is=player) if hurt else None
    chosen = _CHOOSER.match(words)
    return ANY_TARGET if ends_phrase(words, chosen.end() if chosen else 0, before) else None


def _for_each(noun: str, each: str) -> Target | None:
    whose = ("an opponent controls", "an opponent's") if each != "player" else ("", "a")
    plain = re.sub(r"that (?:player|opponent) controls|they control", whose[0], noun)
    plain = re.sub(r"that player's(?= graveyard)|their(?= graveyard)", whose[1], plain)
    target = read_noun(" ".join(plain.split())) if plain != noun else None
    return target and replace(target, relation="different_controllers")


@lru_cache(maxsize=4096)
def read_noun(words: str) -> Target | None:
    """What these words, all of them, allow to be chosen."""
    # "They" is the opponent who chooses, not the controller of an earlier target.
    words = words.replace(" of an opponent's choice they control", " an opponent controls")
    if " type of your choice" not in words:
        words = _CHOOSER.sub("", words).replace(" each with ", " with ")
    if shared := _SHARES_A_TYPE.fullmatch(words):
        return _related(shared[1], f"share_with_previous:{','.join(_OR.split(shared[2]))}")
    if words in _PARTICULAR_PLAYERS:
        return _PARTICULAR_PLAYERS[words]
    if words == "loyalty ability of a planeswalker":
        return Target((Objects(_LOYALTY_ABILITY, (Zone.STACK,)),))
    words = _BLOCKS_IT.sub(lambda it: "blocking ~" if it[1] else "~ is blocking", words)
    if such := _SUCH_A_PLAYER.fullmatch(words):
        test = read_player_predicate(such[2])
        return Target((), _PLAYERS[such[1]], player_is=test) if test else None
    for pattern, plain, relation in _RELATIONS if _MAY_RELATE.search(words) else ():
        simpler, changed = re.subn(pattern, plain, words)
        if changed:
            return _related(simpler, relation)
    if total := _TOTAL.search(words):
        relation = f"total_{total[1].replace(' ', '_')}<={total[2]}"
        return _related(words.replace(total[0], ""), relation)
    if words.endswith(_CAST_THIS_TURN):
        return _cast_this_turn(words.removesuffix(_CAST_THIS_TURN))
    words = _ABILITY_OF.sub(r"\1 ability from \2 source", words)
    choices = _OR.split(words)
    for index, choice in enumerate(choices):
        # In "spell that targets a creature or player", the player belongs to the inner phrase.
        if _INNER_PHRASE.search(choice):
            break
        if who := _PLAYERS.get(choice.removesuffix("s")):
            rest = " or ".join(choices[:index] + choices[index + 1 :])
            others = read_described(rest) if rest else None
            return None if rest and not others else Target((others,) if others else (), who)
    objects = read_described(words)
    # A card with no zone named has it named elsewhere in the sentence.
    return Target((objects,)) if objects and Zone.LIBRARY not in objects.zones else None


def _cast_this_turn(noun: str) -> Target | None:
    """A permanent that you cast. A position says when it entered, but not who cast it."""
    objects = read_described(noun)
    if objects is None or objects.zones != (Zone.BATTLEFIELD,):
        return None
    cast = Is("entered_this_turn"), Non(Is("token")), Unstated("whether you cast it")
    return Target((Objects(all_of(objects.filter, *cast)),))


def _related(words: str, relation: str) -> Target | None:
    target = read_noun(words)
    if target is None or target.relation or target.players:
        return None
    return replace(target, relation=relation)
