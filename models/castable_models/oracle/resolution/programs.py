"""All that one spell or activated ability does, with its targets and modes."""

import re
from functools import lru_cache
from itertools import count

from msgspec.structs import replace

from castable_models.cards.card import Face
from castable_models.oracle import families
from castable_models.oracle.activation import read_riders
from castable_models.oracle.layout import blocks
from castable_models.oracle.modes import read_targeting
from castable_models.oracle.patterns import lazy
from castable_models.oracle.phrases import read_some
from castable_models.oracle.resolution.pronouns import with_others_of_a_spell
from castable_models.oracle.resolution.reach import not_modelled
from castable_models.oracle.resolution.sentences import read_instructions, with_follow_up
from castable_models.oracle.resolution.this_way import is_remembered
from castable_models.oracle.resolution.triggers.counting import with_x_for_resolutions
from castable_models.oracle.spells import bears_on_casting
from castable_models.oracle.targets import EffectSource
from castable_models.oracle.text import MAX_LINE, normalise, sentences, unquoted
from castable_models.oracle.triggers import is_trigger
from castable_models.vocabulary.effects import (
    BecomeLevel,
    Instructions,
    NotModelled,
    Program,
    Reach,
    Reflexive,
    ThatMany,
)
from castable_models.vocabulary.targets import NO_TARGETS, Target
from castable_models.vocabulary.terms import Count, Is, Objects, StatOf, Zone, all_of, walk

_CHOOSING = lazy(r"choose (?!target)|spree|tiered|you may choose the same|if .*choose .* instead")
_LEAVES = lazy(r"exile ~|shuffle ~ into its owner's library|return ~ to its owner's hand")
_SEARCH = "search your library for a {} card, reveal it, put it into your hand, then shuffle"
_MUMMY = (
    "create a token that's a copy of ~, except it has no mana cost, "
    "it's a zombie in addition to its other types, "
)
_KEYWORDS = (
    (lazy(r"^(.+)cycling[ —]"), _SEARCH),  # CR 702.29e
    (lazy(r"^cycling[ —]|\bha(?:s|ve) cycling "), "draw a card"),  # CR 702.29a
    (lazy(r"^equip\b|\bha(?:s|ve) equip "), "attach ~ to target creature you control"),
    (lazy(r"^crew \d"), "~ becomes an artifact creature until end of turn"),  # CR 702.122a
    (lazy(r"^level up "), "put a level counter on ~"),  # CR 702.87a
    (lazy(r"^outlast "), "put a +1/+1 counter on ~"),  # CR 702.107a
    (lazy(r"^saddle \d"), "put a saddled counter on ~"),
    (lazy(r"^reinforce (\d+)"), "put {} +1/+1 counters on target creature"),  # CR 702.77a
    (
        lazy(r"^encore[ —]"),  # CR 702.141a
        "create a token that's a copy of ~ for each opponent you have. those tokens gain haste "
        "until end of turn. sacrifice them at the beginning of the next end step",
    ),
    (
        lazy(r"^scavenge[ —]"),  # CR 702.97a
        "put x +1/+1 counters on target creature, where x is ~'s power",
    ),
    (
        lazy(r"^transfigure[ —]"),  # CR 702.71a
        "search your library for a creature card with the same mana value as ~, "
        "put it onto the battlefield, then shuffle",
    ),
    (lazy(r"^reconfigure[ —]"), "attach ~ to another target creature you control"),  # CR 702.151a
    (lazy(r"^(?:commander )?ninjutsu\b"), "put ~ onto the battlefield tapped and attacking"),
    (lazy(r"^embalm[ —]"), _MUMMY + "it's white"),  # CR 702.128a
    (lazy(r"^eternalize[ —]"), _MUMMY + "it's black, it's 4/4"),  # CR 702.129a
    (
        lazy(r"^unearth[ —]"),  # CR 702.84a
        "return ~ from your graveyard to the battlefield. it gains haste until end of turn. "
        'it gains "if ~ would leave the battlefield, exile it instead of putting it anywhere else" '
        "until end of turn. exile it at the beginning of the next end step",
    ),
)
_CLASS_LEVEL = lazy(r"[^:]+: level (\d{1,3})")
_OF_THE_COST = lazy(r"the (sacrificed|discarded|exiled) \w+'s (mana value|power|toughness)")
_NUMBER_OF_THE_COST = lazy(
    r"the (mana value|power|toughness) of (the (?:sacrificed|discarded|exiled) (?:card|creature))\b"
)
_EARTHBEND = lazy(r"\bearthbend (?:\d+|x)\b")
_SUPPORT = lazy(r"\bsupport (\d+|x)\b")
"""CR 701.41a. The reader of targets knows when they must be other creatures."""
_GIFT = lazy(r"gift (.+)")
_TAKEN = lazy(r"if the (discarded|sacrificed) \w+ was(n't)? (an? [^,.]+),")
_PAID_BY = {"discarded": "discard", "sacrificed": "sacrifice", "exiled": "exile"}
_FROM_A_PLAYER = lazy(
    r"target#(\d+)( (?:\w+ )*cards? from target)#(\d+)(?= (?:player|opponent)'s graveyard)"
)
_A_PLAYER = lazy(r"target#(\d+) (?:player|opponent)")
_TRANSMUTE = lazy(r"transmute ")


def read_program(effect: str, items: list[str], spell: bool = False) -> Program:
    """An effect, with the modes listed under it."""
    whole = " ".join([effect, *items])
    try:
        if len(whole) <= MAX_LINE:
            return _program(effect, items, spell) or Program((not_modelled(whole),))
    except Exception:  # Custom cards can say anything. What breaks a template is not modelled.
        pass
    return Program((NotModelled(whole),))


def _paid_for(effect: str, items: list[str], cost: str, spell: bool = False) -> Program:
    """A number of what its cost took stands in for the X that it does not have."""
    plainer = _NUMBER_OF_THE_COST.sub(r"\2's \1", effect)
    if any(_PAID_BY[done] in cost for done, _ in _OF_THE_COST.findall(plainer)):
        effect = plainer
    if "removed this way" in effect and not re.search(r"\bremoves? ", effect):
        program = read_program(effect, items, spell)  # It means the cost, which is not remembered.
        is_misread = ThatMany() in walk(program.do)
        return replace(program, do=(not_modelled(effect),)) if is_misread else program
    stats = {each for each in _OF_THE_COST.findall(effect) if _PAID_BY[each[0]] in cost}
    has_x = re.search(r"\bx\b", cost) or effect.count("where x is") > 1
    if (taken := _TAKEN.search(effect)) and not (items or has_x or re.search(r"\bx\b", effect)):
        such = read_some(taken[3])
        is_of_the_cost = len(re.findall(rf"\b{_PAID_BY[taken[1]]}", effect)) == 1
        if such and is_of_the_cost:
            test = "if x is at most 0," if taken[2] else "if x is at least 1,"
            program = read_program(effect.replace(taken[0], test), items, spell)
            one = Count(Objects(all_of(Is("subject"), such.filter), (Zone.HAND, Zone.BATTLEFIELD)))
            return replace(program, paid=(_PAID_BY[taken[1]], one))
    if not stats:
        return read_program(effect, items, spell)
    done, stat = min(stats)
    verb = _PAID_BY[done]
    if len(stats) == 1 and not (items or has_x or re.search(rf"\b{verb}s? ", effect)):
        program = read_program(_OF_THE_COST.sub("x", effect), items, spell)
        if not any(isinstance(term, NotModelled) and " x" in term.text for term in walk(program)):
            return replace(program, paid=(verb, StatOf(stat.replace(" ", "_"), "subject")))
    program = read_program(effect, items, spell)
    is_misread = verb == "exile" and Is("imprinted") in walk(program)  # No card is linked to it.
    return replace(program, do=(not_modelled(effect),)) if is_misread and not items else program


def _program(effect: str, items: list[str], spell: bool) -> Program | None:
    targeting = read_targeting(effect, items, EffectSource(spell, has_x=True))
    if targeting is None or (items and not targeting.modes):
        return None
    if not targeting.modes:
        return Program(_numbered(effect, targeting.targets), targeting)
    if re.search(r"at random|opponent chooses", effect):
        return None
    rest = [s for s in sentences(effect.removesuffix("—").rstrip(" .")) if not _CHOOSING.match(s)]
    modes = tuple(_numbered(mode.text, mode.targets) for mode in targeting.modes.modes)
    return Program(_numbered(". ".join(rest), targeting.targets), targeting, modes)


def _numbered(text: str, targets: tuple[Target, ...]) -> Instructions:
    """Without its number, which it gets only if all are accounted for, no target is read."""
    # Triggers have programs in their turn.
    from castable_models.oracle.resolution.triggers.delayed import split_off

    whole, (head, later) = text, split_off(text)
    text, counting = with_x_for_resolutions(head)
    text = _SUPPORT.sub(r"put a +1/+1 counter on each of up to \1 target creatures", text)
    text = _EARTHBEND.sub(r"\g<0> on target land you control", text)  # CR 701.66a
    ends = [
        word.end()
        for word in re.finditer(
            r"(?<!\bnew )(?<!single )(?<!change the )(?<!can't be the )\btarget\b", unquoted(text)
        )
    ]
    if len(ends) != len(targets):
        ends = [word.end() for word in re.finditer(r"(?<!\bnew )\btargets?\b", unquoted(text))]
    if len(ends) == len(targets):
        numbers = count(len(ends) - 1, -1)
        for end in reversed(ends):
            text = f"{text[:end]}#{next(numbers)}{text[end:]}"
        text = _FROM_A_PLAYER.sub(r"target#\3\2#\1", text)  # The player is chosen first.
        if any(not targets[int(n)].players for n in _A_PLAYER.findall(text)):
            text = re.sub(r"#\d+", "", text)  # They are chosen in some other order.
    do = counting + read_instructions(text)
    if isinstance(later, Reflexive):
        return with_follow_up(do, "when you do", (later,))
    if later and not is_remembered((later,), do):
        later = not_modelled(whole.removeprefix(f"{head}. "))
    return (*do, later) if later else do


@lru_cache(maxsize=4096)
def spell_program(face: Face) -> Program:
    """For an instant or sorcery: its paragraphs in order (CR 608.2c)."""
    effect: list[str] = []
    items: list[str] = []
    for _, (head, *listed) in blocks(face):
        if listed or head in ("spree", "tiered"):
            items += listed
        elif gift := _GIFT.fullmatch(head):  # CR 702.174j
            head = f"if the gift was promised, give {gift[1]}"
        elif _is_no_instruction(head, face):
            continue
        effect += [s for s in sentences(head) if not (bears_on_casting(s) or _LEAVES.fullmatch(s))]
    extra = re.findall(r"additional cost[^.]*", face.oracle_text)
    cost = " ".join([face.mana_cost or "", *extra]).lower()
    words = re.sub(r"[\[\]]", "", ". ".join(effect))
    program = _paid_for(words, items, cost, spell=True)
    do = with_others_of_a_spell(program.do)
    return replace(program, do=(not_modelled(words),) if do is None else do)


def _is_no_instruction(line: str, face: Face) -> bool:
    if len(line) > MAX_LINE:
        return False
    if is_trigger(line, face):
        return not re.search(r"\bthis turn\b|\bnext\b", line.partition(", ")[0])
    if re.match(r'[^".]*: |~ can\'t be (?:countered|copied)$', line):
        return True
    words = line.split(", ")
    return bool(
        families.read_keyword(line, face)
        or all(families.read_keyword(word, face) for word in words)
        or (re.search(r"cast|cost", line) and families.read_casting(line, face))
    )


@lru_cache(maxsize=4096)
def ability_program(text: str, face: Face) -> Program:
    """For the activated ability that has this text, printed or normalised."""
    head, *items = [line for each in text.split("\n") if (line := normalise(each, face))] or [""]
    if level := _CLASS_LEVEL.fullmatch(head):
        return Program((BecomeLevel(int(level[1])),))
    given = re.findall(r'"([^"]+: [^"]+?)\.?"', head)
    if len(given) == 1 and ": " not in unquoted(head):
        head = given[0].replace("'~", '"~').replace(".'", '."')
    if ": " in unquoted(head):
        effect = head[unquoted(head).index(": ") + 2 :]
        riders = read_riders(effect) if len(effect) <= MAX_LINE else None
        return _paid_for(riders[0] if riders else effect, items, head.removesuffix(effect))
    if head == "station":  # CR 702.184a
        program = read_program("put x charge counters on ~", [])
        return replace(program, paid=("tap", StatOf("power", "subject")))
    if _TRANSMUTE.match(head):  # CR 702.53a
        search = _SEARCH.replace("{} card", "card with the same mana value as ~")
        return read_program(search, [])
    for words, effect in _KEYWORDS:
        if found := words.search(head):
            return read_program(effect.format(*found.groups()), [])
    return Program((NotModelled(head, Reach.ANYTHING),), NO_TARGETS)


@lru_cache(maxsize=256)
def overloaded_program(face: Face) -> Program:
    """CR 702.96a."""
    return spell_program(
        replace(face, oracle_text=re.sub(r"(?i)\btarget\b", "each", face.oracle_text))
    )
