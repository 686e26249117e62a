"""The game engine's messages, picked out of a log.

Only the fields named here are ever decoded. No account, name or address is among them.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated

import msgspec

from castable_models.position import limits

Number = Annotated[int, msgspec.Meta(ge=-(2**32), le=2**32)]
Word = Annotated[str, msgspec.Meta(max_length=100)]

_EVENT = '"greToClientEvent"'


class _Wire(msgspec.Struct, rename="camel", frozen=True):
    """A part of a message. Arena leaves out a field that is false, 0 or empty."""


class Value(_Wire, frozen=True):
    value: Number = 0


class AbilityId(_Wire, frozen=True):
    id: Number = 0
    grp_id: Number = 0


class Thing(_Wire, frozen=True):
    """A card, token, emblem or ability, with its characteristics as they are now."""

    instance_id: Number = 0
    grp_id: Number = 0
    type: Word = ""
    owner_seat_id: Number = 0
    controller_seat_id: Number = 0
    name: Number = 0
    super_types: tuple[Word, ...] = ()
    card_types: tuple[Word, ...] = ()
    subtypes: tuple[Word, ...] = ()
    color: tuple[Word, ...] = ()
    power: Value | None = None
    toughness: Value | None = None
    unique_abilities: tuple[AbilityId, ...] = ()
    overlay_grp_id: Number = 0
    otherside_grp_id: Number = 0
    object_source_grp_id: Number = 0
    parent_id: Number = 0
    is_tapped: bool = False
    is_copy: bool = False
    is_facedown: bool = False
    has_summoning_sickness: bool = False
    attack_state: Word = ""
    block_state: Word = ""
    damage: Number = 0
    loyalty_used: Value | None = None

    @property
    def kind(self) -> str:
        return bare(self.type)

    def has_type(self, word: str) -> bool:
        return f"CardType_{word}" in self.card_types


class ArenaZone(_Wire, frozen=True):
    zone_id: Number = 0
    type: Word = ""
    owner_seat_id: Number = 0
    object_instance_ids: tuple[Number, ...] = ()
    """Top first."""


class ArenaMana(_Wire, frozen=True):
    color: Word = ""
    count: Number = 0
    src_instance_id: Number = 0


class Seat(_Wire, frozen=True):
    system_seat_number: Number = 0
    life_total: Number = 0
    mana_pool: tuple[ArenaMana, ...] = ()


class TurnInfo(_Wire, frozen=True):
    phase: Word = ""
    step: Word = ""
    turn_number: Number = 0
    active_player: Number = 0


class GameInfo(_Wire, frozen=True):
    stage: Word = ""
    variant: Word = ""


class Detail(_Wire, frozen=True):
    key: str = ""
    value_int32: tuple[Number, ...] = ()
    value_string: tuple[str, ...] = ()


class Note(_Wire, frozen=True):
    """An annotation: an event, or if it persists, a counter, an attachment or an effect."""

    id: Number = 0
    affector_id: Number = 0
    affected_ids: tuple[Number, ...] = ()
    type: tuple[Word, ...] = ()
    details: tuple[Detail, ...] = ()

    def is_a(self, kind: str) -> bool:
        return f"AnnotationType_{kind}" in self.type

    def numbers(self, key: str) -> tuple[int, ...]:
        return next((d.value_int32 for d in self.details if d.key == key), ())

    def number(self, key: str) -> int:
        return next(iter(self.numbers(key)), 0)

    def word(self, key: str) -> str:
        return next((word for d in self.details if d.key == key for word in d.value_string), "")


class Update(_Wire, frozen=True):
    """The whole state, or a diff that replaces whole objects, zones and players."""

    type: Word = ""
    update: Word = ""
    game_state_id: Number = 0
    prev_game_state_id: Number = 0
    game_info: GameInfo | None = None
    turn_info: TurnInfo | None = None
    players: tuple[Seat, ...] = ()
    zones: tuple[ArenaZone, ...] = ()
    game_objects: tuple[Thing, ...] = ()
    annotations: tuple[Note, ...] = ()
    persistent_annotations: tuple[Note, ...] = ()
    diff_deleted_instance_ids: tuple[Number, ...] = ()
    diff_deleted_persistent_annotation_ids: tuple[Number, ...] = ()

    @property
    def is_full(self) -> bool:
        return self.type == "GameStateType_Full"


class ManaPart(_Wire, frozen=True):
    """So many symbols of a cost, each of which any of these colours pays."""

    color: tuple[Word, ...] = ()
    count: Number = 0


class ManaMade(_Wire, frozen=True):
    mana: tuple[ArenaMana, ...] = ()


class AutoTap(_Wire, frozen=True):
    instance_id: Number = 0
    ability_grp_id: Number = 0
    mana_payment_option: ManaMade = ManaMade()


class AutoTapSolution(_Wire, frozen=True):
    """The mana abilities that Arena would activate for a cost."""

    auto_tap_actions: tuple[AutoTap, ...] = ()


class Action(_Wire, frozen=True):
    action_type: Word = ""
    instance_id: Number = 0
    grp_id: Number = 0
    mana_cost: tuple[ManaPart, ...] = ()
    auto_tap_solution: AutoTapSolution | None = None


class Offer(_Wire, frozen=True):
    actions: tuple[Action, ...] = ()
    """Legal apart from mana."""
    inactive_actions: tuple[Action, ...] = ()


class ArenaPrompt(_Wire, frozen=True):
    prompt_id: Number = 0


class Message(_Wire, frozen=True):
    system_seat_ids: tuple[Number, ...] = ()
    game_state_id: Number = 0
    game_state_message: Update | None = None
    prompt: ArenaPrompt = ArenaPrompt()
    actions_available_req: Offer | None = None


class _ClientEvent(_Wire, frozen=True):
    gre_to_client_messages: tuple[msgspec.Raw, ...] = ()


class _Envelope(_Wire, frozen=True):
    gre_to_client_event: _ClientEvent = _ClientEvent()


_UNREADABLE = (msgspec.MsgspecError, RecursionError, UnicodeError)
_envelope = msgspec.json.Decoder(_Envelope).decode
_message = msgspec.json.Decoder(Message).decode


def bare(word: str) -> str:
    """`Forest`, for `SubType_Forest`."""
    return word.partition("_")[2]


def read_messages(lines: Iterable[str]) -> Iterator[tuple[int, Message]]:
    """Each message that can be read, with its line. One that cannot leaves a gap in the ids."""
    for number, text in _events(lines):
        try:
            raws = _envelope(text).gre_to_client_event.gre_to_client_messages
        except _UNREADABLE:
            continue
        for raw in raws:
            try:
                yield number, _message(raw)
            except _UNREADABLE:
                continue


def _events(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The JSON texts that hold engine messages: on one line, or indented over many."""
    block: list[str] = []
    start = size = 0
    for number, line in enumerate(lines, 1):
        if block and line[:1].isspace() and size < limits.MAX_BYTES:
            block.append(line)
            size += len(line)
            continue
        if block and line.startswith("}") and _EVENT in (text := "".join(block)):
            yield start, text + "}"
        block = []
        if _EVENT in line:
            yield number, line[line.find("{") : line.rfind("}") + 1]
        elif line.rstrip().endswith("{"):
            block, start, size = ["{"], number, 0
