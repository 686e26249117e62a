"""The position format: every key, once. Reading, writing and the JSON Schema come from here.

A new key is a row here, a field of the same name in `state`, and a row in docs/positions.md.
"""

from functools import partial

from castable_models.position import kinds, limits, lists, prompts
from castable_models.position.kinds import (
    COUNT,
    FLAG,
    NAME,
    NUMBER,
    Key,
    KeyTable,
    Kind,
    Schema,
    ref,
)
from castable_models.position.state import (
    STEPS,
    CastSpell,
    Effect,
    Entry,
    FloatingMana,
    GameState,
    Player,
    Prompt,
    StackEntry,
)
from castable_models.vocabulary.markers import MARKERS

FORMAT = 1
_ZONE_NAME = kinds.one_of(
    ("hand", "battlefield", "graveyard", "exile", "command", "library"), "zone_name"
)

ENTRY = KeyTable(
    Entry,
    Key("card", NAME, "A card's full name or a face's, or `unknown`."),
    Key(
        "token",
        kinds.TOKEN,
        "A predefined token, a card that it copies, or any name with `type_line`;"
        " or true, beside the `card` that it copies.",
    ),
    Key("oracle_text", Kind(kinds.LINES.schema), "Only for a token with `type_line`."),
    Key(
        "copy_of",
        Kind(kinds.any_of(NAME.schema, {"type": "object", "required": ["name"]})),
        "What it is a copy of: a name, or a Scryfall card object if the copy differs.",
    ),
    Key("count", kinds.COPIES),
    Key("id", kinds.NEW_ID, "Your own label, unique in the position."),
    Key("tapped", FLAG),
    Key("summoning_sick", FLAG),
    Key("attacking", FLAG),
    Key("blocked", FLAG),
    Key("blocking", FLAG),
    Key("face_down", FLAG),
    Key("phased_out", FLAG),
    Key("entered_this_turn", FLAG),
    Key("discarded_this_turn", FLAG),
    Key("commander", FLAG),
    Key("prepared", FLAG),
    Key("counters", kinds.OBJECT_COUNTERS),
    Key("used", kinds.USED),
    Key("chosen", kinds.CHOSEN),
    Key(
        "unlocked",
        kinds.DOORS,
        "A Room's open doors: names, left, right or indexes; true for both.",
    ),
    Key("gains", kinds.LINES, "Rules lines that some effect has given it."),
    Key("casts", COUNT, "Times cast from the command zone."),
    Key("damage", COUNT),
    Key("cast_from", _ZONE_NAME),
    Key(
        "cast_with", kinds.WORDS, "The keywords that it was cast with, and the mana spent: {W}{U}."
    ),
    Key("attached_to", kinds.TARGET, "An object's or a player's id."),
    Key("imprinted", kinds.OBJECT_ID, "A card's id."),
    Key("type_line", kinds.TYPE_LINE),
    Key("colors", kinds.COLORS),
    Key("power", NUMBER),
    Key("toughness", NUMBER),
    Key("exiled_by", kinds.one_of(("adventure", "foretell", "plot", "warp", "impulse"))),
    Key(
        "playable_until",
        kinds.one_of(("end of turn", "your next end step", "end of your next turn")),
        "When `exiled_by: impulse` ends.",
    ),
    Key("level", COUNT),
    Key("owner", kinds.PLAYER_ID, "A player's id; by default the controller."),
    Key("timestamp", NUMBER),
    Key("face", kinds.FACE, "The face that is up: its name, front, back, or its index from 0."),
)
FLAGS = frozenset(key.name for key in ENTRY.rows if key.kind is FLAG)

STACK_ENTRY = KeyTable(
    StackEntry,
    Key("ability", NAME, "The name of the ability's source."),
    Key("controller", kinds.PLAYER_ID, "By default, opponent.", always_written=True),
    Key("targets", kinds.TARGETS),
    Key("x", COUNT),
    Key("modes", kinds.MODES),
    Key("copy", FLAG),
    Key("text", kinds.TEXT, "Which ability it is."),
    Key("source", kinds.OBJECT_ID),
    Key("cause", kinds.TARGET, "The id of the object or player whose event set the ability off."),
    Key("goes_to", _ZONE_NAME),
    Key("enters_with", kinds.TALLY),
)
"""What an object on the stack takes, besides the keys of `ENTRY`."""

EFFECT = KeyTable(
    Effect,
    Key("card", NAME),
    Key(
        "text",
        kinds.TEXT._replace(schema=kinds.TEXT.schema | {"examples": sorted(MARKERS)}),
        "A line of rules text, a delayed trigger, or one of the fixed texts.",
    ),
    Key("target", kinds.TARGET),
    Key("chosen", kinds.CHOSEN),
    Key("used", kinds.USED),
)
FLOATING_MANA = KeyTable(FloatingMana, Key("mana", kinds.MANA), Key("from", NAME))
CAST_SPELL = KeyTable(CastSpell, Key("card", NAME), Key("count", kinds.COPIES))


def closed(keys: KeyTable, **more: object) -> Schema:
    """The JSON Schema of a mapping that has no other keys."""
    schema = {"type": "object", "properties": keys.properties(), "additionalProperties": False}
    return schema | more


_MANA = kinds.any_of(kinds.MANA.schema, closed(FLOATING_MANA, required=["mana"]))
_MANA_POOL = Kind(
    kinds.any_of(kinds.one_or_more(_MANA), kinds.NULL),
    partial(lists.mana_pool, FLOATING_MANA),
    lambda pool, writer: writer.mana_pool(pool),
)
_SPELLS = Kind(
    kinds.card_list(closed(CAST_SPELL, required=["card"])),
    partial(lists.spells_cast, CAST_SPELL),
    lambda spells, writer: [writer.name(spell.card, spell.face) for spell in spells],
)
_EFFECTS = Kind(
    kinds.card_list(ref("effect")),
    partial(lists.effects, EFFECT),
    lambda effects, writer: list(map(writer.effect, effects)),
)
_STACK = Kind(
    kinds.card_list(ref("stack_entry")),
    partial(lists.stack, STACK_ENTRY, STACK_ENTRY.names | ENTRY.names),
    lambda stack, writer: list(map(writer.stack_entry, stack)),
)
_ZONE = Kind(kinds.define("zone", kinds.card_list(ref("entry"))))

PLAYER = KeyTable(
    Player,
    Key("life", NUMBER, always_written=True),
    Key("lands_played", COUNT),
    Key("mana_pool", _MANA_POOL),
    Key("counters", kinds.PLAYER_COUNTERS),
    Key("cast_this_turn", _SPELLS, "In order, those still on the stack included."),
    Key("this_turn", kinds.TURN_FACTS),
    Key("effects", _EFFECTS, "Resolved effects and emblems that still apply."),
    Key("battlefield", _ZONE),
    Key("hand", _ZONE),
    Key("graveyard", _ZONE),
    Key("exile", _ZONE),
    Key("command", _ZONE),
    Key(
        "library",
        _ZONE,
        "Top first. Absent: large and unknown. Given: all of it, unless `library_size` is more.",
    ),
    Key("shuffled", _ZONE, "In the library, in no known order."),
    Key("companion", Kind(_ZONE.schema), "Still outside the game."),
    Key("library_size", kinds.nullable(COUNT)._replace(write=None)),
)
ZONES = tuple(key.name for key in PLAYER.rows if key.kind is _ZONE)
"""In the order of their default timestamps."""

OPPONENT = KeyTable(Player, Key("id", kinds.NEW_ID))
"""What an opponent takes, besides the keys of `PLAYER`."""
OPPONENT_KEYS = PLAYER.names | OPPONENT.names

_CASE_KEYS = ("expect", "note", "source", "tags", "cast", "found", "exhaustive", "xfail")
CASE_KEYS = frozenset(_CASE_KEYS)
_LANGUAGE = Kind({"type": "string", "pattern": "^[a-z]{2,3}$"}, write=lambda code, _: code)
_OPPONENTS = Kind(kinds.array(ref("opponent")) | {"minItems": 1, "maxItems": limits.MAX_OPPONENTS})
_CARDS = Kind({"type": ["array", "null"], "items": {"type": "object", "required": ["name"]}})

_COST = Kind({"type": ["string", "integer"], "maxLength": limits.MAX_NAME, "minimum": 0})
PROMPT = KeyTable(
    Prompt,
    Key("source", NAME, "The card that is resolving. It need not be in the position."),
    Key("pay", _COST, "The cost that it asks for, written as on a card."),
    Key("cast", kinds.NEW_ID, "The name or id of the card that it lets you cast."),
    Key("cost", _COST, "What that card is cast for: normal, free, or a cost."),
)
_PROMPT = kinds.nullable(
    Kind(
        closed(PROMPT, oneOf=[{"required": ["pay"]}, {"required": ["cast"]}]),
        partial(prompts.read_prompt, PROMPT),
        lambda prompt, writer: writer.prompt(prompt),
    )
)

POSITION = KeyTable(
    GameState,
    Key("format", Kind({"const": FORMAT})),
    Key("name", kinds.TITLE),
    Key(
        "warnings",
        kinds.TEXTS,
        "What could not be carried over from another program's file. Answers repeat it.",
    ),
    Key("lang", _LANGUAGE),
    Key(
        "active",
        kinds.PLAYER_ID,
        "Whose turn it is: you, opponent, or an opponent's id.",
        always_written=True,
    ),
    Key("step", kinds.one_of(STEPS), always_written=True),
    Key("turn", kinds.nullable(COUNT)),
    Key("stack", _STACK, "Bottom first."),
    Key("prompt", _PROMPT, "Something is resolving, and asks this of you in place of priority."),
    Key("you", Kind(ref("player") | {"unevaluatedProperties": False})),
    Key("opponent", Kind(ref("opponent"))),
    Key("opponents", _OPPONENTS),
    Key("cards", _CARDS, "Custom or unreleased cards, as Scryfall card objects."),
    *(Key(name, Kind({}), "Belongs to a case; a position ignores it.") for name in _CASE_KEYS),
)
