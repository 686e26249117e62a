"""From the sentences of an effect to instructions. What cannot be read is named, never dropped."""

import re
from functools import lru_cache

from msgspec.structs import replace

from castable_models.oracle import phrases
from castable_models.oracle.clauses import cuts
from castable_models.oracle.patterns import lazy
from castable_models.oracle.resolution.amounts import read_counted
from castable_models.oracle.resolution.others import read_for_players, third_person, with_subject
from castable_models.oracle.resolution.picks import (
    THAT_ONE,
    read_place,
    read_test,
    read_test_about,
)
from castable_models.oracle.resolution.pronouns import in_place_of, subject_for, with_antecedents
from castable_models.oracle.resolution.reach import not_modelled
from castable_models.oracle.resolution.rewording import reworded
from castable_models.oracle.resolution.this_way import is_remembered, least_deed
from castable_models.oracle.resolution.verbs.common import CLAUSES
from castable_models.oracle.resolution.verbs.copying import COPYING
from castable_models.oracle.resolution.verbs.counters import COUNTERS
from castable_models.oracle.resolution.verbs.its_spell import OF_ITS_SPELL
from castable_models.oracle.resolution.verbs.keyword_actions import ACTIONS
from castable_models.oracle.resolution.verbs.lasting import read_lasting
from castable_models.oracle.resolution.verbs.library import LIBRARY
from castable_models.oracle.resolution.verbs.moving import MOVING
from castable_models.oracle.resolution.verbs.offers import OFFERS
from castable_models.oracle.text import sentences, unquoted
from castable_models.oracle.wards import read_toll
from castable_models.oracle.written_costs import as_written
from castable_models.vocabulary.costs import PayMana, PayPlayerCounters
from castable_models.vocabulary.demands import Toll
from castable_models.vocabulary.effects import (
    CONTROLLER,
    IT,
    SOURCE,
    THAT,
    Act,
    Again,
    Cast,
    Draw,
    ForPlayers,
    If,
    IfDone,
    Instruction,
    Instructions,
    Known,
    Later,
    May,
    NotModelled,
    OneWay,
    Pay,
    Pick,
    Process,
    Reach,
    Search,
    WithX,
)
from castable_models.vocabulary.terms import Condition, X, substituted, walk

_LONGEST_RUN = 4
"""Sentences that one template can span."""
_MOST_JOINTS = 10

_FOLLOWS = lazy(
    r"(if you do|when you do|if you don't|if you can't|otherwise"
    r"|if (?:they|the player|that player) (?:do|does|don't|doesn't|can't)), (.+)"
)
_COUNTERED_TO = lazy(
    r"if (?:that|the) spell is countered this way, (?:exile it|put it (.+)) "
    r"instead of (?:putting it )?into (?:its owner's|that player's) graveyard"
)
_SHARED_VERB = lazy(r"(?:you )?(?:put|return|create)\b")
_THEY_EXILE = lazy(r"(?<=(?:player|ponent) )exiles\b")
_INSTEAD = lazy(r"if ([^,]+), (?:instead (.+)|(.+) instead)|(.+) instead if (.+)")
_MANA_TO_PAY = lazy(r"(pays? (?:\{[\dwubrgcse/]+\})+(?: and \d+ life)?)(?: for each (.+))?")
_ASKED = lazy(r"(?:its controller|that player) ([^.]+)")
_TAXED = lazy(r"((?:you|that player|draw) [^.,]+) unless (?:that player|they) (pays? (?:\{\w\})+)")
_HAS_A_VERB = lazy(r"\b(?:gets?|gains?|loses?|discards?|can't|deals|reveals|doesn't|attacks)\b")
_NEXT_STEP = (
    r"at the beginning of "
    r"(?:(?:the|your) next (?:end step|upkeep|cleanup step|main phase)|the next turn's upkeep)"
)
_DELAYED_FIRST = lazy(rf"({_NEXT_STEP}|when (?:it|that creature) dies this turn), (.+)")
_DELAYED_LAST = lazy(rf"(.+) ({_NEXT_STEP})")
_PACT = lazy(r"(pay [^.]+)\. if you don't, ([^.]+)")
_ONE_OBJECT = lazy(r"~|\bit\b|\b(?:that|the exiled|the) (?:card|creature|token|permanent)\b")
_MANA_LATER = lazy(rf"({_NEXT_STEP}), add an amount of (\{{\w\}}) equal to (its mana value)")
_THEIRS_LATER = lazy(rf"its controller ((?:may )?draws? [\w ]+? cards?) ({_NEXT_STEP})")
_OF_SEVERAL = lazy(
    r"(sacrifice|exile|destroy|return) (?:them|(?:those|the|the exiled) (?:card|creature|token)s)"
    r"(|(?: to the battlefield(?: tapped)?| to their owners?'s? hands?)(?: under [\w' ]+ control)?)"
)
_NEEDS_MORE = lazy(
    r"\b(?:x|target|that|those|them|they|this way|enchanted|equipped|deals|its(?! owner's))\b"
    r"|\bthe (?:tokens|exiled|chosen)|\bif (?!you don't)"
)
_IF_STILL_EXILED = "if any of those cards remain exiled, "
_GOES_ON = lazy(r"\b(?:its?|that|they|those|this way|if you do|if you don't|otherwise|then)\b")
_RIDES_ON_A_CAST = lazy(
    r"that spell|\b(?:cast|play)\w* [^.,]*this way|\bit gains|if you do\b(?!, you can't cast )"
)
_GOVERNS_THE_REST = lazy(r"^for each |^(?!you )[^,]* may |(?:players|opponents?|player) each ")
_NEW_SUBJECT = lazy(r", then (?:each|you|~) ")
_OPENINGS = ("you may ", "if ", "until ", "at ", "when ")


@lru_cache(maxsize=4096)
def read_instructions(text: str) -> Instructions:
    parts = [part for part in sentences(reworded(text)) if part]
    done: list[Instructions] = []
    start = 0
    while start < len(parts):
        for end in range(min(len(parts), start + _LONGEST_RUN), start, -1):
            if _extend(done, ". ".join(parts[start:end])):
                break
        else:
            _extend_unread(done, parts[start], " ".join(parts[:start]))
        if _is_continued(done[-1], parts[end:]):
            done[-1] = (not_modelled(". ".join(parts[start:]), " ".join(parts[:start])),)
            break
        start = end
    whole = sum(done, ())
    if Again() in walk(whole):
        is_read = not any(isinstance(term, NotModelled) for term in walk(whole))
        is_last = Again() in walk(done[-1]) and is_read
        return (Process(whole),) if is_last else (not_modelled(text),)
    is_open = any(isinstance(term, Search) and not term.places for term in walk(whole))
    if is_open and any(isinstance(term, NotModelled) for term in walk(whole)):
        return (not_modelled(text),)  # What is found would stay on top of the library.
    return whole


def _is_continued(do: Instructions, rest: list[str]) -> bool:
    """Whether the next sentence may belong to a delayed trigger or an offer that these make."""
    if not rest:
        return False
    if _RIDES_ON_A_CAST.search(rest[0]) and any(isinstance(term, Cast) for term in walk(do)):
        return True
    waits = any(isinstance(term, Later) and "or is exiled" not in term.text for term in walk(do))
    return waits and bool(_GOES_ON.search(rest[0]))


def _later(text: str) -> Instructions | None:
    """A delayed trigger at a step, or on one object's dying (CR 603.7)."""
    if special := _later_with_a_number(text) or _later_for_a_player(text):
        return special
    if found := _DELAYED_FIRST.fullmatch(text):
        event, body = found[1], found[2]
    elif (found := _DELAYED_LAST.fullmatch(text)) and _simple(found[1]):
        event, body = found[2], found[1]
    else:
        return None
    body = re.sub(r"(?<=^return ~) from your graveyard", "", body)
    if body.startswith(_IF_STILL_EXILED):  # An effect is gone once its card has moved.
        body = body.removeprefix(_IF_STILL_EXILED).replace("~", "this token")
        is_read = " them " in body and read_delayed(body)
        return (Later(f"{as_written(f'{event}, {body}')}.", THAT),) if is_read else None
    if several := _OF_SEVERAL.fullmatch(body):
        plain = f"{event}, {several[1]} them{several[2]}"
        is_read = event.startswith("at ") and read_delayed(plain.partition(", ")[2])
        return (Later(f"{as_written(plain)}.", THAT),) if is_read else None
    plain = _ONE_OBJECT.sub("it", f"{event}, {body}")
    do = read_delayed(plain.partition(", ")[2])
    named = set(_ONE_OBJECT.findall(f"{event}, {body}"))
    if do is None or ("~" in named and len(named) > 1) or _NEEDS_MORE.search(plain):
        return None
    what = None if not named else SOURCE if "~" in named else IT if named == {"it"} else THAT
    return (Later(f"{as_written(plain)}.", what, do if event.startswith("when") else ()),)


def _later_with_a_number(text: str) -> Instructions | None:
    """The amount of mana is about an object that will have gone, so it is fixed now."""
    found = _MANA_LATER.fullmatch(text)
    amount = phrases.read_amount(phrases.resolve_it(found[3], "subject")) if found else None
    if found is None or amount is None:
        return None
    return (WithX(amount, (Later(as_written(f"{found[1]}, add x {found[2]}.")),), briefly=True),)


def _later_for_a_player(text: str) -> Instructions | None:
    found = _THEIRS_LATER.fullmatch(text)
    if found is None or read_delayed(f"that player {found[1]}") is None:
        return None
    return (Later(as_written(f"{found[2]}, that player {found[1]}."), Known("its controller")),)


def read_delayed(body: str) -> Instructions | None:
    """What a delayed trigger does, if all of that is read."""
    if body == "that player may draw up to two cards":
        who = Known("that player")
        return (May((Draw(who, 1), May((Draw(who, 1),), who=who)), who=who),)
    if pact := _PACT.fullmatch(body):
        pay, otherwise = _paying(pact[1]), read_sentence(pact[2])
        return (May(pay, otherwise),) if pay and otherwise else None
    do = None if ". " in body else read_sentence(body)
    return None if any(isinstance(term, NotModelled) for term in walk(do)) else do


def _extend(done: list[Instructions], text: str) -> bool:
    """Add the sentence to those before, which it may depend on or replace."""
    before = sum(done, ())

    def read(words: str) -> Instructions | None:
        do = read_sentence(words)
        return with_antecedents(words, do, before) if do and is_remembered(do, before) else None

    if done and (elsewhere := _COUNTERED_TO.fullmatch(text)):
        to = read_place(elsewhere[1]) if elsewhere[1] else "exile"
        acts = [t for t in walk(done[-1]) if isinstance(t, Act) and t.verb == "counter"]
        if to is None or len(acts) != 1:
            return False
        done[-1] = substituted(done[-1], acts[0], replace(acts[0], to=to))
    elif done and (follows := _FOLLOWS.fullmatch(text)):
        do = read(follows[2])
        if do is None or (follows[1] == "when you do" and "target" in text):
            return False
        done[-1] = with_follow_up(done[-1], follows[1], do)
    elif done and (instead := _INSTEAD.fullmatch(text)) and " would " not in text:
        asked_of = read_test_about(instead[1] or instead[5])
        do = read_sentence(instead[2] or instead[3] or instead[4])
        do = do and in_place_of(done[-1], do)
        if asked_of is None or do is None or len(done[-1]) > len(do):
            return False
        chosen = (If(asked_of[0], do, done[-1], _subject(*asked_of, done[-1])),)
        if not is_remembered((If(asked_of[0], do),), sum(done[:-1], ())):
            return False
        if with_antecedents(text, do, before) is None:
            return False
        done[-1] = chosen
    elif (do := read(text)) is not None:
        done.append(do)
    else:
        return False
    return True


def _extend_unread(done: list[Instructions], text: str, context: str) -> None:
    gap = not_modelled(text, context)
    follows = _FOLLOWS.fullmatch(text)
    if done and follows:
        done[-1] = with_follow_up(done[-1], follows[1], (gap,))
    elif done and re.search(r"\binstead\b", text) and " would " not in text:
        # It may take the place of the sentence before, which then cannot be relied on either.
        done.append(_if_at_all(text, replace(gap, reach=max(gap.reach, Reach.CARDS))))
    elif (deed := least_deed(text)) and is_remembered((If(deed, ()),), sum(done, ())):
        done.append((If(deed, (gap,), (), IT),))
    else:
        done.append(_if_at_all(text, gap))


def _if_at_all(text: str, gap: NotModelled) -> Instructions:
    """Nothing is missing when the condition of an unread sentence is false."""
    opening = re.match(r"(?:then )?if ([^,]+), (?!.*\botherwise\b)", text)
    is_plain = opening and not re.search(r" would | this way", opening[1])
    test = read_test(opening[1]) if opening and is_plain else None
    is_whole = opening and not re.match(
        r"(?:\S+ ){0,3}\S+,? (?:or|and) an? |or |and ", text[opening.end() :]
    )
    return (If(test, (gap,), (), IT),) if test and is_whole and gap.reach else (gap,)


def with_follow_up(before: Instructions, link: str, do: Instructions) -> Instructions:
    """The instructions with `do` joined to the last by `link`: "if you do", "otherwise"."""
    *earlier, last = before
    did = link.endswith((" do", " does"))
    joined: Instruction
    is_theirs = "you" not in link and link != "otherwise"
    is_inside = getattr(last, "briefly", False) or (is_theirs and isinstance(last, ForPlayers))
    if is_inside and isinstance(last, ForPlayers | WithX):
        joined = replace(last, do=with_follow_up(last.do, link, do))
    elif isinstance(last, May):
        joined = replace(last, do=last.do + do) if did else replace(last, otherwise=do)
    elif isinstance(last, If) and link == "otherwise":
        joined = replace(last, otherwise=do)
    elif isinstance(last, If):
        joined = replace(last, then=with_follow_up(last.then, link, do))
    elif isinstance(last, IfDone):
        joined = replace(last, then=last.then + do) if did else replace(last, otherwise=do)
    elif isinstance(last, NotModelled) and last.optional and did:
        reach = max(last.reach, _reach_of(do))
        joined = replace(last, reach=reach)
    elif isinstance(last, NotModelled) and last.text.startswith("at the beginning of "):
        joined = last
    elif isinstance(last, NotModelled) and not last.optional:
        joined = replace(last, reach=max(last.reach, _reach_of(do)))
    else:
        return (*before, IfDone(do) if did else IfDone((), do))
    return (*earlier, joined)


def _reach_of(do: Instructions) -> Reach:
    return max(each.reach if isinstance(each, NotModelled) else Reach.ANYTHING for each in do)


@lru_cache(maxsize=8192)
def read_sentence(text: str) -> Instructions | None:
    text = text.removeprefix("then ")
    if len(re.findall(r", | and ", unquoted(text))) > _MOST_JOINTS:
        return None
    if text == "repeat this process":
        return (Again(),)
    if often := re.fullmatch(r"repeat the following process (\w+) times\. ([^.]+)", text):
        times, do = phrases.read_amount(often[1]), read_sentence(often[2])
        return (WithX(times, do, repeat=True),) if do and times is not None else None
    if special := OFFERS.read(text) or _later(text) or OF_ITS_SPELL.read(text):
        return special
    return (
        _simple(text)
        or _wrapped(text)
        or read_lasting(text)
        or _joined(text)
        or read_for_players(text, read_sentence)
    )


def _clause(text: str) -> Instructions | None:
    theirs = with_subject(text)
    for words in dict.fromkeys((theirs or text, text, theirs or f"you {text}")):
        for table in (COPYING, CLAUSES, MOVING, COUNTERS, ACTIONS):
            if do := table.read(words):
                return do
    return None


def _wrapped(text: str) -> Instructions | None:
    """A clause under a condition, a choice, a count or a definition of X."""
    if (taxed := _TAXED.fullmatch(text)) and (pay := _paying(taxed[2], THAT_ONE)):
        do = read_sentence(taxed[1])
        if do and getattr(do[0], "verb", "") != "counter":
            return (May(pay, do),)
    if text.startswith("§ pays ") and (pay := _paying(text[2:], THAT_ONE)):
        return pay
    if text.startswith("you may pay ") and (pay := _paying(text.removeprefix("you may "))):
        return (May(pay),)
    if text.startswith("you may ") and (do := read_sentence(text.removeprefix("you may "))):
        return (May(do),)
    for test, rest in cuts(text[3:], ", ") if text.startswith("if ") else ():
        if (asked_of := read_test_about(test)) and (do := read_sentence(rest)):
            return (If(asked_of[0], do, (), asked_of[1]),)
    if counted := read_counted(text, read_sentence):
        return counted
    for rest, words in cuts(text, " unless "):
        if (do := _simple(rest)) and (condition := read_test(words)):
            return (If(condition, (), do, subject_for(condition, do)),)
        if do and words.startswith("you "):
            price = _simple(words) or _paying(words.removeprefix("you "))
            return (May(price or (NotModelled(words, optional=True),), do),)
        if do and (asked := _ASKED.fullmatch(words)) and getattr(do[0], "verb", "") == "counter":
            assert isinstance(do[0], Act)
            toll = read_toll(asked[1])
            if pay := (Pay(toll, do[0].what),) if toll.costs else _paying(asked[1], do[0].what):
                return (May(pay, do),)
    for rest, words in cuts(text, " if "):
        asked_of = read_test_about(words)
        is_offered = rest.startswith("its controller may ") and " and " not in rest
        if asked_of and (do := read_sentence(rest) if is_offered else _simple(rest)):
            return (If(asked_of[0], do, (), _subject(*asked_of, do)),)
    return _either(text)


def _subject(test: Condition, about: Pick, do: Instructions) -> Pick:
    aimed = subject_for(test, do)
    return about if aimed == IT or about == Known("spell") else aimed


def _paying(words: str, who: Pick = CONTROLLER) -> Instructions | None:
    """A cost in mana or energy. An X that the payer picks is not read."""
    if words == "pays {x}":  # It is the X of the spell, or the one that the text defines.
        return (Pay(read_toll("pay {x}, where x is x"), who),)
    if words == "pay x of your {e}":  # An X that the payer picks is never worded so.
        return (Pay(Toll("an amount of {E}", (PayPlayerCounters("energy", X()),)), who),)
    found = _MANA_TO_PAY.fullmatch(words)
    toll = read_toll(found[1]) if found else None
    if found is None or toll is None or toll.costs is None:
        return None
    if found[2] is None:
        return (Pay(toll, who),)
    times, cost = phrases.read_each(found[2]), toll.costs[0]
    if times is None or len(toll.costs) > 1 or not isinstance(cost, PayMana):
        return None
    return (Pay(replace(toll, costs=(replace(cost, times=times),)), who),)


def _simple(text: str) -> Instructions | None:
    return LIBRARY.read(text) or _clause(text)


def _either(text: str) -> Instructions | None:
    for first, second in cuts(text, " or "):
        one = _clause(first)
        if one and with_subject(first):
            is_theirs = first.startswith("§ ")
            other = _clause(f"§ {third_person(second)}") if is_theirs else None
            ways = ((first[2:], one), (second, other or ()))
            return (OneWay(ways, THAT_ONE),) if other else None
        other = one and (_clause(second) or _clause(f"{first.partition(' ')[0]} {second}"))
        if one and other:
            return (OneWay(((first, one), (second, other))),)
    return None


def _joined(text: str) -> Instructions | None:
    for first, second in cuts(text, r",? (?:and )?then |,? and |, "):
        if first.startswith(_OPENINGS) or ". " in unquoted(first):
            continue
        if _GOVERNS_THE_REST.search(first) and not _NEW_SUBJECT.match(text, len(first)):
            continue
        start = read_sentence(first)
        if start is None:
            continue
        rest = read_sentence(second)
        if rest is None and (verb := _SHARED_VERB.match(first) or _THEY_EXILE.search(first)):
            rest = read_sentence(f"{verb[0]} {second}")
        if rest is None and _HAS_A_VERB.search(second) and ". " not in second:
            gap = not_modelled(second, first)
            rest = (gap,) if gap.reach is Reach.NOTHING else None
        if rest and (rest := with_antecedents(second, rest, start)):
            return start + rest
    return None
