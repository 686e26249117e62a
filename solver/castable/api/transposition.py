"""The key under which positions that differ only in how they came about are equal."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b

import msgspec

from castable.board.board import Board
from castable.structs import replace
from castable_models.cards.card import Card
from castable_models.oracle.facts import minds_graveyard_order
from castable_models.position.state import PROMPT_ID, Entry, GameState, Id
from castable_models.vocabulary.continuous import AddAbilities, AddTypes, Boost, Continuous
from castable_models.vocabulary.terms import THIS

_ADDITIVE = (AddAbilities, AddTypes, Boost)
"""Changes that come to the same in any order."""
_UNORDERED = ("hand", "battlefield", "exile", "command", "shuffled")

Node = tuple[Id, object, list[Id | None]]
"""An object's id, all that is so of it apart from ids, and what it points to."""


def key_of_position(board: Board) -> str:
    """A digest of the state without its ids, its name, and any order that no rule reads."""
    state = board.state
    nodes = list(_nodes(board))
    labels = {id: _digest(facts) for id, facts, _ in nodes}
    links = [(id, at, to) for id, _, tos in nodes for at, to in enumerate(tos) if to in labels]
    linked = {id for link in links for id in link[::2]}
    kinds = 0
    # Each round tells an object by its neighbours, until that tells no more of them apart.
    while kinds < (kinds := len({labels[id] for id in linked})):
        around: dict[Id, list[tuple[int, str]]] = {id: [] for id in linked}
        for id, at, to in links:
            around[id].append((at, labels[to]))
            around[to].append((-1 - at, labels[id]))
        labels |= {id: _digest((labels[id], sorted(near))) for id, near in around.items()}
    return _digest((state.active, state.step, state.turn, sorted(labels.values())))


def _nodes(board: Board) -> Iterator[Node]:
    state, ranks = board.state, _timestamps(board)
    ids = {entry.id for player in state.players for entry in player.battlefield}
    ids.update(player.id for player in state.players)
    is_stacked = _minds_graveyards(state)

    def node(entry: Entry, *place: object, to: tuple[Id | None, ...] = ()) -> Node:
        chosen = tuple(None if each in ids else each for each in entry.chosen)
        used = entry.used if isinstance(entry.used, bool) else tuple(sorted(entry.used))
        plain = replace(
            entry, id="", card=None, timestamp=ranks.get(entry.id, 0), attached_to=None,
            imprinted=None, chosen=chosen, used=used,
        )  # fmt: skip
        tos = [entry.attached_to, entry.imprinted, *[c for c in entry.chosen if c in ids], *to]
        return entry.id, (place, _card(entry.card), plain), tos

    effects = iter(board.effects)
    for seat, player in enumerate(state.players):
        for zone in (*_UNORDERED, "graveyard", "library"):
            is_ordered = zone == "library" or (zone == "graveyard" and is_stacked)
            for at, entry in enumerate(getattr(player, zone)):
                if entry.card or zone != "shuffled":  # An unknown one there says nothing.
                    yield node(entry, seat, zone, at * is_ordered)
        if player.companion:
            yield node(player.companion, seat, "companion")
        for effect, obj in zip(player.effects, effects, strict=False):
            # With a text of its own, an effect takes only the name from its card.
            entry = obj.entry if effect.text is None else replace(obj.entry, card=None)
            yield node(entry, seat, "effect", obj.name, effect.face, effect.text)
        spells = [(_card(spell.card), spell.face) for spell in player.cast_this_turn]
        facts = (
            *(seat, player.life, player.lands_played, player.library_size),
            *(player.counters, player.this_turn),
            sorted((mana.type, _card(mana.source)) for mana in player.mana_pool),
            spells if state.stack else sorted(spells),  # One on the stack may be "the first".
        )
        yield player.id, facts, []
    for at, item in enumerate(state.stack):
        how = (item.controller, item.ability, item.x, item.modes, item.text, item.goes_to)
        more = (item.enters_with, item.copy)
        entry = replace(item.entry, token=False, original=None) if item.ability else item.entry
        yield node(entry, "stack", at, how, more, to=(item.source, item.cause, *item.targets))
    if prompt := state.prompt:
        yield PROMPT_ID, (_card(prompt.source), prompt.face, prompt.text), [prompt.cast]


def _timestamps(board: Board) -> dict[Id, int]:
    """The order of the objects whose continuous effects may override each other (CR 613.7)."""
    effects = board.statics(Continuous)
    overrides = [
        each for _, each in effects if not all(isinstance(c, _ADDITIVE) for c in each.changes)
    ]
    if all(each.affects.filter == THIS for _, each in effects) or not overrides:
        return {}
    sources = {obj.id: obj.entry.timestamp for obj, _ in effects}
    return {id: rank for rank, id in enumerate(sorted(sources, key=sources.__getitem__), 1)}


def _minds_graveyards(state: GameState) -> bool:
    zones = (*_UNORDERED, "graveyard", "library")
    cards = {e.card for player in state.players for zone in zones for e in getattr(player, zone)}
    cards.update(item.entry.card for item in state.stack)
    return any(minds_graveyard_order(card) for card in cards if card)


@lru_cache(maxsize=8192)
def _card(card: Card | None) -> str:
    """Tokens and custom cards may share a name, so all of the card counts."""
    return _digest(card)


def _digest(facts: object) -> str:
    return blake2b(msgspec.json.encode(facts), digest_size=16).hexdigest()
