"""Boards of made-up cards, each named for what it is, and phrases asked about them."""

from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import holds, partition, value
from castable_models.oracle import phrases
from castable_models.position.parse import parse_position

UNDECIDED = "undecided"


def card(name, type_line, mana_cost="", size=None, text=""):
    made = {"name": name, "type_line": type_line, "mana_cost": mana_cost, "oracle_text": text}
    made["colors"] = [color for color in "WUBRG" if color in mana_cost]
    if size:
        made["power"], made["toughness"] = size.split("/")
    return made


CARDS = [
    card("Self", "Creature — Human Wizard", "{1}{U}", "2/3"),
    card("Elf", "Creature — Elf Druid", "{G}", "1/1"),
    card("Angel", "Legendary Creature — Angel Cleric", "{3}{W}{W}", "4/4", "Flying"),
    card("Golem", "Artifact Creature — Golem", "{4}", "3/4"),
    card("Rogue", "Creature — Vampire Rogue Warrior", "{B}{B/R}", "2/1"),
    card("Mimic", "Creature — Shapeshifter", "{2}", "1/1", "Changeling"),
    card("Nymph", "Enchantment Creature — Nymph", "{1}{G}", "2/2"),
    card("Hydra", "Creature — Hydra", "{X}{G}", "1/1"),
    card("Enigma", "Creature — Horror", "{3}", "*/*", "Its size is a secret."),
    card("Blade", "Artifact — Equipment", "{1}"),
    card("Cart", "Artifact — Vehicle", "{3}", "5/5"),
    card("Charm", "Enchantment — Aura", "{W}", text="Enchant creature"),
    card("Walker", "Legendary Planeswalker — Jace", "{2}{U}{U}") | {"loyalty": "3"},
    card("Zap", "Instant", "{R}", text="Zap deals 2 damage to any target."),
    card("Study", "Sorcery — Lesson", "{2}{U}", text="Draw two cards."),
    card("Gate", "Land — Gate", text="{T}: Add {C}."),
    card("Climber", "Enchantment", "{1}", text="Ascend"),
    card("Blorb", "Creature — Blorb", "{1}", "1/1"),
]


def context_for(you=None, opponent=None, **position):
    """The view of the object with id `self`, which is put on your battlefield if none has it."""
    you = dict(you or {})
    if "'self'" not in repr((you, opponent)):
        you["battlefield"] = [{"card": "Self", "id": "self"}, *you.get("battlefield", ())]
    if "opponents" not in position:
        position["opponent"] = opponent or {}
    board = Board(parse_position({"cards": CARDS, "you": you, **position}))
    return Context(board, board.by_id("self"))


def casting(context, id, x=0, targets=(), keywords=()):
    board = context.board
    obj = board.by_id(id)
    chosen = tuple(t if isinstance(t, int) else board.by_id(t) for t in targets)
    attempt = Attempt("cast", board.as_spell(obj), obj.zone, frozenset(keywords), x, chosen)
    return Context(board, context.source, attempt)


def names(text, context, read=phrases.read_described):
    sure, maybe = partition(read(text), context)
    return " ".join(sorted(obj.name for obj in sure) + sorted(f"{obj.name}?" for obj in maybe))


def truth(text, context):
    condition = phrases.read_condition(text) or phrases.read_during(text)
    assert condition is not None, text
    try:
        return holds(condition, context)
    except Undecided:
        return UNDECIDED


def number(text, context):
    """The value, or its bounds where it is undecided."""
    amount = phrases.read_amount(text)
    assert amount is not None, text
    try:
        return value(amount, context)
    except Undecided as doubt:
        return doubt.least, doubt.most
