"""Instructions about other instructions, and those that change only a player's numbers."""

from castable.board.barring import is_barred
from castable.board.context import Undecided
from castable.board.evaluate import holds, matches, value
from castable.board.production import outcomes
from castable.board.tapping import amount_of
from castable.budget import spend
from castable.casting.choosing import player_of
from castable.resolving.defaults import mana_in_order, not_worth_drawing
from castable.resolving.run import Run, handles
from castable.resolving.stack import GONE
from castable.resolving.tolls import is_paid
from castable.resolving.triggers import carry_out, count_rules, gap_of
from castable.structs import replace
from castable_models.mana import braced
from castable_models.oracle.resolution import facts_of
from castable_models.oracle.resolution.facts import stated_with_x
from castable_models.oracle.resolution.reach import is_about_targets_cards
from castable_models.position.state import YOU, Effect, FloatingMana
from castable_models.vocabulary import effects
from castable_models.vocabulary.effects import (
    BecomeCopy,
    CopySpell,
    CreateCopy,
    EnterAsCopy,
    Instruction,
    Instructions,
    Reach,
    Some,
    ThisWay,
)
from castable_models.vocabulary.terms import (
    YOUR_CREATURES,
    Filter,
    HasCounters,
    Is,
    Non,
    Zone,
    narrowed,
)

_THEIR_OWN = (effects.Draw, effects.Life, effects.Look, effects.Search, effects.Create)


@handles(effects.NotModelled)
def _not_modelled(run: Run, unread: effects.NotModelled) -> None:
    gap = gap_of(run.source, unread)
    if is_about_targets_cards(unread):
        aimed = [a if isinstance(a, int) else a.controller for each in run.targets for a in each]
        gap = replace(gap, reach=Reach.NOTHING) if aimed and YOU not in aimed else gap
    run.game.gaps.append(gap)
    run.done = not unread.optional
    run.lost_track, run.memory.doubt = True, "unread"


@handles(effects.May)
def _may(run: Run, may: effects.May) -> None:
    first = may.do[0]
    if isinstance(first, effects.Pay):
        paid = is_paid(run, first)
        _branch(run, paid, may.do[1:], may.otherwise)
        run.done = paid
        return
    seats = run.seats(may.who)
    if not seats:
        run.done = False
        return
    player = seats[0]
    if isinstance(first, effects.NotModelled):
        run.gap(first.text, first.reach, optional=player == YOU)
    first, has_objects = _on_fit_objects(run, may)
    able = has_objects and not isinstance(first, effects.NotModelled) and _can(run, first, player)
    is_theirs = player != YOU and all(_is_their_own(each, may.who) for each in may.do)
    if able and is_theirs and not may.otherwise:
        run.gap(run.text, Reach.NOTHING, hidden=True)
        return
    dying = isinstance(first, effects.Life) and able and not _can(run, first, player, spare=1)
    if not able:
        yes = False
    else:
        declines = dying or _is_unwelcome(run, may, player)
        yes = run.game.choose((False, True) if declines else (True, False), player)
        run.decide(_question(first), answer="yes" if yes else "no")
    _branch(run, yes, (first, *may.do[1:]), may.otherwise)
    run.done = yes


def _is_unwelcome(run: Run, may: effects.May, player: int) -> bool:
    """Whether it would shuffle a good card away, or only harm what is yours."""
    first = may.do[0]
    if isinstance(first, effects.Shuffle) and player == YOU:
        top = run.game.board.zone(YOU, Zone.LIBRARY)[:1]
        return any(card.entry.card for card in top) and not not_worth_drawing(run.game.board, top)
    harms = isinstance(first, effects.Damage) or getattr(first, "verb", "") == "destroy"
    if not (harms and len(may.do) == 1 and isinstance(getattr(first, "what", 0), effects.Targeted)):
        return False
    return all(player_of(aim) == player for each in run.targets for aim in each)


def _on_fit_objects(run: Run, may: effects.May) -> tuple[Instruction, bool]:
    """Its first instruction, choosing only among objects that it can be done to (CR 118.3).

    With it comes False if the instruction names its objects, and none of them will do.
    """
    first = may.do[0]
    is_a_cost = len(may.do) > 1 or bool(may.otherwise)
    fit: Filter
    if isinstance(first, effects.TakeCounters):
        fit = HasCounters(first.kind, ">=", run.number(first.count))
    elif isinstance(first, effects.Act) and first.verb == "tap" and is_a_cost:
        fit = Non(Is("tapped"))  # CR 701.26a
    else:
        return first, True
    what = first.what
    if isinstance(what, Some):
        return replace(first, what=replace(what, objects=narrowed(what.objects, fit))), True
    if isinstance(what, effects.Known | effects.Targeted):
        return first, any(matches(fit, obj, run.context()) for obj in run.objects(what))
    return first, True


def _branch(run: Run, yes: bool, then: Instructions, otherwise: Instructions) -> None:
    """Later words about a token that was not made, or a card not fetched, are about nothing."""
    if not (yes or otherwise) and any(map(_brings_something, then)):
        run.speak_of([])
        if not any(getattr(getattr(each, "what", None), "among", False) for each in then):
            run.memory.pile = []
    elif not (yes or otherwise) and any(map(_names_a_group, then)):
        run.lost_track = True
    run.follow(then if yes else otherwise)


def _names_a_group(instruction: Instruction) -> bool:
    return isinstance(getattr(instruction, "what", None), effects.Every | ThisWay)


def _brings_something(instruction: Instruction) -> bool:
    what = getattr(instruction, "what", None)
    if isinstance(what, effects.Top) or (isinstance(what, Some) and what.among):
        return True
    if isinstance(instruction, effects.Put):
        return isinstance(what, Some)
    return isinstance(instruction, effects.Create | CreateCopy | effects.Search | effects.Mill)


def _is_their_own(instruction: Instruction, who: effects.Pick) -> bool:
    return isinstance(instruction, _THEIR_OWN) and instruction.who == who


def _question(instruction: Instruction) -> str:
    if isinstance(instruction, effects.Life):
        return f"{instruction.change} life"
    if isinstance(instruction, CopySpell | CreateCopy | EnterAsCopy | BecomeCopy):
        return "may copy"
    return "may " + getattr(instruction, "verb", type(instruction).__name__.lower())


def _can(run: Run, instruction: Instruction, player: int, spare: int = 0) -> bool:
    """CR 608.2d, 118.3: an option that cannot be carried out cannot be chosen."""
    if isinstance(instruction, effects.Life) and instruction.change == "pay":  # CR 119.4
        amount = run.number(instruction.amount)
        if amount and is_barred(run.game.now.rules, "lose_life", player):  # CR 119.8
            return False
        return run.game.player(player).life >= amount + spare
    if isinstance(instruction, effects.Draw) and run.seats(instruction.who) == [player]:
        several = instruction.count != 1  # CR 121.2b, 121.3
        return not count_rules(run.game, "no draw", player, yet=several)
    if isinstance(instruction, effects.Search) and player == run.controller == YOU:
        return not any(count_rules(run.game, of, YOU) for of in ("no search", "no own search"))
    if isinstance(instruction, effects.OneWay):
        return any(_can(run, do[0], player) for _, do in instruction.ways)
    if isinstance(instruction, effects.Blight):  # CR 701.68b
        return bool(run.candidates(Some(YOUR_CREATURES), player))
    if isinstance(instruction, effects.Mill) and run.seats(instruction.who) == [player]:
        size = run.game.player(player).library_size  # CR 701.17b
        return size is None or size >= run.number(instruction.count, player)
    pick = getattr(instruction, "what", None) or getattr(instruction, "cards", None)
    if isinstance(pick, Some) and pick.least != effects.ALL:
        return len(run.candidates(pick, player)) >= run.number(pick.least)
    if isinstance(instruction, CopySpell | CreateCopy):  # CR 608.2h
        return True
    return pick != effects.SOURCE or run.is_resolving or run.current(run.source) is not None


@handles(effects.OneWay)
def _one_way(run: Run, choice: effects.OneWay) -> None:
    for player in run.seats(choice.who):
        open_ways = [way for way in choice.ways if _can(run, way[1][0], player)]  # CR 608.2d
        label, do = run.game.choose(open_ways or choice.ways[:1], player)
        run.decide("choose", answer=label)
        run.follow(do)


@handles(effects.If)
def _if(run: Run, test: effects.If) -> None:
    if isinstance(test.about, effects.Targeted):
        run.aims(test.about)
    if test.about == effects.SOURCE:
        passes = holds(run.settled(test.condition), run.context(run.source))
    elif isinstance(test.about, effects.Known) and test.about != effects.IT:
        named = run.last_known(test.about)
        if len(named) > 1 or any(obj.entry.card is GONE for obj in named):
            raise Undecided("unread")
        passes = bool(named) and holds(run.settled(test.condition), run.context(named[0]))
    else:
        passes = run.passes(test.condition)
    _branch(run, passes, test.then, test.otherwise)


@handles(effects.IfDone)
def _if_done(run: Run, test: effects.IfDone) -> None:
    _branch(run, run.done, test.then, test.otherwise)


@handles(effects.WithX)
def _with_x(run: Run, defined: effects.WithX) -> None:
    if defined.about and not run.has_spoken:
        run.aims(defined.about)
    number = (run.count if defined.repeat else run.number)(defined.amount)
    if defined.signed:
        number = value(defined.amount, run.context_for(defined.amount))
    own = run.x
    if not defined.repeat:
        run.x = number
    for _ in range(number if defined.repeat else 1):
        run.follow(defined.do)
    if defined.briefly:
        run.x = own


@handles(effects.Life)
def _life(run: Run, life: effects.Life) -> None:
    amounts = {seat: run.number(life.amount, seat) for seat in run.seats(life.who)}
    lost = 0
    for player, amount in amounts.items():
        now = run.game.now
        if life.change == "set":  # CR 119.5
            more = amount - now.state.players[player].life
            after = (
                now.gaining(more, player, run.controller) if more > 0 else now.losing(-more, player)
            )
        elif life.change == "gain":
            after = now.gaining(amount, player, run.controller)
        else:
            after = (now.losing if life.change == "lose" else now.paying_life)(amount, player)
        lost += now.state.players[player].life - after.state.players[player].life
        carry_out(run.game, after)
    if life.change == "lose":
        run.life_lost = lost


@handles(effects.AddMana)
def _add_mana(run: Run, add: effects.AddMana) -> None:
    """CR 106.4. An outcome lists the types that each of its mana may have."""
    game = run.game
    if facts_of(run.source.entry.card).may_restrict_its_mana:
        raise Undecided("unread")
    lots = game.choose(outcomes((add.made,), run.context_for(add.made)) or [()], run.controller)
    spend(5 * amount_of(lots))
    if run.controller == YOU and any(len(options) > 1 for options, _ in lots):
        lots = tuple([(mana_in_order(game.board, options), count) for options, count in lots])
    made = [options for options, count in lots for _ in range(count)]
    types = ""
    for at, options in enumerate(made):
        # Mana of one kind is chosen in order, since the order makes no difference.
        start = options.index(types[-1]) if at and made[at - 1] == options else 0
        types += game.choose(options[start:], run.controller)
    if types:
        run.decide("add", answer=braced(types))
    pool = game.player(run.controller).mana_pool
    game.change(run.controller, mana_pool=pool + tuple(map(FloatingMana, types)))


@handles(effects.Lasting)
def _lasting(run: Run, lasting: effects.Lasting) -> None:
    """CR 611.2c: an effect that changes objects is fixed to those that are there now."""
    game, text = run.game, stated_with_x(lasting, run.x)
    if lasting.what is None:
        made = [Effect(text=text, chosen=run.chosen)]
    else:
        aims = [a for a in run.aims(lasting.what) if isinstance(a, int) or run.current(a)]
        if any(not isinstance(aim, int) and aim.zone is Zone.STACK for aim in aims):
            raise Undecided("unread")  # It would not follow a spell as it resolves (CR 400.7a).
        ids = [game.player(aim).id if isinstance(aim, int) else aim.id for aim in aims]
        made = [Effect(text=text, target=id, chosen=run.chosen) for id in ids]
    game.add_effects(run.controller, *made)


@handles(effects.EndGame)
def _end_game(run: Run, end: effects.EndGame) -> None:
    """Every effect that stops a player from winning also stops the others from losing."""
    everyone = range(len(run.game.state.players))
    for seat in run.seats(end.who):
        run.game.beaten.update([each for each in everyone if (each == seat) != end.wins])


@handles(effects.PayAnyEnergy)
def _pay_any_energy(run: Run, _: effects.PayAnyEnergy) -> None:
    game = run.game
    most = dict(game.player(run.controller).counters).get("energy", 0)
    run.many, run.many_each = game.choose(range(most, -1, -1), run.controller), {}
    run.decide("pay energy", answer=str(run.many))
    carry_out(game, game.now.with_player_counters(run.controller, "energy", -run.many))
    run.done = run.many > 0
