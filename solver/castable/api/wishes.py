"""Turns what a caller asks of a payment, in names and ids, into wishes."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from castable.api.naming import face_named, has_name, name_or_id, objects_named, with_id
from castable.board.board import Board
from castable.board.reasons import Reason
from castable.casting.doubts import weigh
from castable.casting.prompts import payment_of_cost
from castable.casting.proposal import Announcement
from castable.legality.analysis import Analysis, Choice
from castable.legality.objectives import LEVEL_NAMES, WEIGHTS, ObjectiveName, Weights, Wishes
from castable.legality.other_plays import OtherPlay, later_plays
from castable_models.errors import ChoiceError
from castable_models.oracle.written_costs import read_written_cost, speaks_of_its_source
from castable_models.position.fields import FieldError
from castable_models.position.prompts import read_cost_field
from castable_models.position.state import TRIGGERED, YOU, Id, Prompt
from castable_models.vocabulary.terms import Zone

MAX_VALUE = 10**9
MAX_COUNT = 10**6
Kept = Id | tuple[Id, str]
"""A card's name or id, a cost, or one play by its object's id and its key."""
_SHORT = Reason("mana", None, ""), Reason("cost", None, "")


def as_list(items: Any) -> list[Any]:
    """None is no items. One on its own is a list of one, and a name is not a list of letters."""
    if isinstance(items, Iterable) and not isinstance(items, str | bytes):
        return list(items)
    return [] if items is None else [items]


def count_of(what: str, number: int) -> int:
    if type(number) is not int or not 0 <= number <= MAX_COUNT:
        raise ChoiceError(f"{what} must be a whole number from 0 to {MAX_COUNT}, not {number!r}")
    return number


def ids_named(board: Board, words: Iterable[Id]) -> list[Id]:
    """A name means all of your objects that have it."""
    found = []
    for word in words:
        objects = objects_named(board, word)
        found += [obj.id for obj in objects if obj.controller == YOU or len(objects) == 1]
    return found


def target_ids(board: Board, words: Iterable[Id]) -> tuple[Id, ...]:
    """A name means the first object that has it and is not yet a target."""
    players: dict[str, Id] = {"opponent": "opponent"}
    players |= {str(player.id): player.id for player in board.state.players}
    found: list[Id] = []
    for word in map(name_or_id, words):
        if str(word) in players:
            found.append(players[str(word)])
            continue
        if str(word).startswith(TRIGGERED):  # The payment sets it off, so it is not here yet.
            found.append(word)
            continue
        objects = objects_named(board, word)
        objects.sort(
            key=lambda obj: (obj.id in found, obj.zone not in (Zone.BATTLEFIELD, Zone.STACK))
        )
        found.append(objects[0].id)
    return tuple(found)


def values_by_id(board: Board, values: Mapping[Id, int]) -> tuple[tuple[Id, int], ...]:
    if not isinstance(values, Mapping):
        raise ChoiceError(f"values must map names or ids to numbers, and not be {values!r}")
    found: dict[Id, int] = {}
    # Ids go last, so that one object's value overrides the value of its name.
    for word, worth in sorted(values.items(), key=lambda pair: bool(with_id(board, pair[0]))):
        if type(worth) is not int or not 0 <= worth <= MAX_VALUE:
            raise ChoiceError(f"the value of {word!r} must be a whole number from 0 to {MAX_VALUE}")
        found.update(dict.fromkeys(ids_named(board, [word]), worth))
    return tuple(found.items())


def cost_named(board: Board, kept: Kept) -> Prompt | None:
    """The cost that an item to keep is, if it is one. An id or a card's whole name comes first."""
    if not isinstance(kept, str) or with_id(board, kept):
        return None
    if "{" not in kept and (not read_written_cost(kept) or has_name(board, kept)):
        return None
    return cost_asked(kept)


def cost_asked(cost: object) -> Prompt:
    """A caller's cost as a prompt with no source, which leaves you priority."""
    try:
        text, costs = read_cost_field(cost, ())
    except FieldError as error:
        raise ChoiceError(error.cause) from None
    if speaks_of_its_source(costs):
        raise ChoiceError(f"the cost {text!r} speaks of its own source, and has none")
    return Prompt(text=text, costs=costs, priority=True)


def cost_to_keep(analysis: Analysis, cost: Prompt) -> OtherPlay:
    """The payment of a cost as one more play that must stay affordable."""
    proposal = payment_of_cost(analysis.board, cost)
    prices = analysis.prices(proposal, [Announcement(proposal.attempt)], Choice())
    return OtherPlay(analysis, proposal, prices)


def ways_to_play(
    analysis: Analysis, kept: Kept, later: Analysis | None = None
) -> tuple[OtherPlay, ...]:
    """The ways to cast the card, or if it has none, to use it otherwise.

    With `later`, they are those of that position, for the objects that are meant in this one.
    """
    if cost := cost_named(analysis.board, kept):
        return (cost_to_keep(analysis, cost),)
    other_plays = later_plays(later or analysis)
    if isinstance(kept, tuple):
        ids = {
            other_play: (other_play.proposal.object.id, *other_play.proposal.same_as)
            for other_play in other_plays
        }
        return tuple(
            other_play
            for other_play in other_plays
            if other_play.key == kept[1] and kept[0] in ids[other_play]
        )
    objects = objects_named(analysis.board, kept)
    face, wanted = face_named(objects[0], kept), {obj.id for obj in objects}
    ways = [
        other_play
        for other_play in other_plays
        if not wanted.isdisjoint((other_play.proposal.object.id, *other_play.proposal.same_as))
        and face in (None, other_play.proposal.face)
    ]
    casts = tuple([way for way in ways if way.proposal.attempt.action == "cast"])
    now = ways_to_play(analysis, kept) if later and not casts else ()
    return casts if casts or any(w.proposal.attempt.action == "cast" for w in now) else tuple(ways)


def ways_to_keep(analysis: Analysis, kept: Kept) -> tuple[OtherPlay, ...]:
    ways = ways_to_play(analysis, kept)
    if not ways and not isinstance(kept, tuple):
        objects = objects_named(analysis.board, kept)
        if all(obj.zone is Zone.BATTLEFIELD for obj in objects):
            name = objects[0].name
            raise ChoiceError(
                f"{name} has no play to keep affordable; to leave it unused, spare it"
            )
    return ways


def doubts_about(board: Board, ways: tuple[OtherPlay, ...], paid: bool) -> tuple[Reason, ...]:
    """The unread text that could overturn the finding that a card can, or cannot, be paid for."""
    if paid:
        doubts = [weigh(board, way.proposal, ()) for way in ways]
        return doubts[0] if doubts and all(doubts) else ()
    return tuple(d for way in ways for short in _SHORT for d in weigh(board, way.proposal, [short]))


def weights_by_level(weights: Mapping[str, int] | None) -> Weights:
    if not isinstance(weights, Mapping | None):
        raise ChoiceError(f"weights must map levels to numbers, and not be {weights!r}")
    levels = {LEVEL_NAMES[level]: level for level in WEIGHTS}
    found = []
    for name, weight in (weights or {}).items():
        if name not in levels:
            raise ChoiceError(f"there is no weight {name!r}: choose from {', '.join(levels)}")
        found.append((levels[name], count_of(f"the weight of {name}", weight)))
    return tuple(found)


def wishes_of(
    analysis: Analysis,
    objective: str | None,
    values: tuple[tuple[Id, int], ...],
    keep: Iterable[Kept],
    spare: Iterable[Id],
    weights: Weights = (),
) -> Wishes:
    named = get_args(ObjectiveName)
    if objective is not None and objective not in named:
        raise ChoiceError(f"there is no objective {objective!r}: choose from {', '.join(named)}")
    if weights and objective not in (None, "value"):
        raise ChoiceError(f"weights go with the objective 'value', not with {objective!r}")
    name = "value" if weights else "sensible" if objective in (None, "default") else objective
    if values and name != "sensible":
        raise ChoiceError(f"values of your own cannot go with the objective {name!r}")
    kept = tuple(ways_to_keep(analysis, each) for each in keep)
    return Wishes("values" if values else name, values, kept, frozenset(spare), weights=weights)
