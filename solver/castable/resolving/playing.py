"""Making a play whose payment is chosen (CR 305.1, 601.2, 602.2, 116)."""

from castable.board.board import Board
from castable.board.context import Attempt, Context, Undecided
from castable.board.evaluate import covers, matches, value
from castable.board.evaluate.paid import word_for_mana
from castable.board.objects import GameObject
from castable.board.printed import FACE_DOWN
from castable.casting.announcing import id_of
from castable.casting.proposal import Proposal
from castable.game.edits import added
from castable.game.events import Event, moved_ids
from castable.game.snapshot import Snapshot
from castable.referee import Referee
from castable.referee.steps import Step, TotalCost
from castable.referee.unchecked import paid_unchecked
from castable.resolving.aiming import announce_targets
from castable.resolving.countering import guards_the_next
from castable.resolving.entering import Arrival, enter
from castable.resolving.game import Game, Gap
from castable.resolving.priority import ability_entry, last_link, settle
from castable.resolving.riders import change_spell, follow_riders
from castable.resolving.stack import program_of
from castable.resolving.triggers import carry_out, happen
from castable.resolving.zones import send
from castable.structs import FrozenStruct, replace
from castable_models.mana import ManaCost
from castable_models.oracle.resolution import ability_program, facts_of
from castable_models.oracle.resolution.facts import (
    ends_with_next_spell,
    time_counters,
)
from castable_models.position.state import TRIGGERED, YOU, CastSpell, Id, StackEntry
from castable_models.vocabulary.casting import ENDS_EFFECT, Activated, AlternativeCost, Permission
from castable_models.vocabulary.continuous import Continuous
from castable_models.vocabulary.costs import Gesture, PayLife
from castable_models.vocabulary.effects import UNCOUNTERABLE, ChangeSpell, Enters, Storm
from castable_models.vocabulary.terms import Zone
from castable_models.vocabulary.type_words import PERMANENT_TYPES

_SUNBURST = Enters("gaining", "Sunburst")
_TAKING = frozenset({"sacrifice", "discard", "exile"})


class PaidPlay(FrozenStruct):
    """A play with everything that is announced and paid for it."""

    proposal: Proposal
    total: TotalCost
    steps: tuple[Step, ...] = ()
    modes: tuple[int, ...] = ()
    repeats: tuple[tuple[str, int], ...] = ()
    spliced: tuple[Id, ...] = ()


def refereed(board: Board, play: PaidPlay) -> Snapshot:
    """The game once the cost is paid. Raises IllegalPlayError unless the steps pay it."""
    if play.proposal.attempt.action == "land" and not play.steps:
        return Snapshot(board.state, [board])
    referee = Referee(board, [play.proposal.object.id]).pay(play.total, play.steps)
    return referee.snapshot


def trusted(board: Board, play: PaidPlay) -> Snapshot:
    """The same for a payment that is known to be legal and to leave no mana in the pool."""
    is_land = play.proposal.attempt.action == "land"
    now = None if is_land else paid_unchecked(board, play.total, play.steps)
    return refereed(board, play) if now is None else now


def land_play(proposal: Proposal) -> PaidPlay:
    return PaidPlay(proposal, TotalCost(proposal.attempt, ManaCost(), has_mana=False))


def make(game: Game, play: PaidPlay, paid: Snapshot | None = None) -> None:
    """`paid` spares the referee's work where the caller has its result already."""
    put_into_effect(game, play, paid)
    settle(game)


def put_into_effect(game: Game, play: PaidPlay, paid: Snapshot | None) -> None:
    """The play is made, and nobody has had priority since."""
    before, attempt = game.board, play.total.attempt
    paid = paid or refereed(before, play)
    game.now, history = Snapshot(paid.state, [paid.latest[0]]), paid.events
    if game.state.prompt:
        game.state = replace(game.state, prompt=None)
    gone = moved_ids(history)
    targets = tuple([id for aim in attempt.targets if (id := id_of(before, aim)) not in gone])
    if own := [id for id in targets if str(id).startswith(TRIGGERED)]:
        targets = tuple([id for id in targets if id not in own])
        game.gaps.append(Gap(play.proposal.object.name, "targeting a trigger of its own payment"))
    _mark_used(game, play.proposal, gone)
    if history:
        happen(game, [*_cycled(game, play.proposal), *history], before)
    if attempt.action == "cast":
        _cast(game, play, targets, before)
    elif attempt.action == "land":
        _play_land(game, play.proposal)
    elif attempt.action == "special":
        _special(game, play.proposal)
    elif attempt.action == "activate":
        _activate(game, play, targets, gone)
    else:
        unpaid = [cost.text for cost in play.total.others if isinstance(cost, Gesture)]
        game.gaps += [Gap(play.proposal.object.name, text) for text in unpaid]
    if history and attempt.action in ("cast", "activate"):
        follow_riders(game, history, attempt)
    ability = play.proposal.ability
    if attempt.action in ("cast", "activate") and (
        not _TAKING.isdisjoint([s.do for s in play.steps])
        or (ability is not None and ability.keyword == "station")
    ):
        _note_taken(game, play, before)
    announce_targets(game, attempt.targets, YOU)


def _note_taken(game: Game, play: PaidPlay, before: Board) -> None:
    """CR 608.2h: the effect uses the object as it last was, so the entry keeps the number."""
    *below, item = game.state.stack
    program, _ = program_of(game.board.stack[-1])
    if program.paid is None:
        return
    verb, number = program.paid
    ids = [step.id for step in play.steps if step.do == verb and step.id is not None]
    ids = [id for id in ids if id != play.proposal.object.id] or ids
    try:
        if len(ids) != 1:
            raise Undecided("unread")
        context = Context(before, play.proposal.object, None, before.by_id(ids[0]))
        item = replace(item, x=max(0, value(number, context)))
        game.state = replace(game.state, stack=(*below, item))
    except Undecided:
        game.gaps.append(Gap(play.proposal.object.name, f"what it gets for the {verb}"))


def tap_for_mana(game: Game, referee: Referee) -> None:
    """After mana abilities that are no part of a payment (CR 605.3a)."""
    before = game.board
    carry_out(game, referee.snapshot, before)
    carry_out(game, game.now.suffering(referee.owed))
    settle(game)


def _cycled(game: Game, proposal: Proposal) -> list[Event]:
    keyword = proposal.ability and proposal.ability.keyword
    if not keyword or "cycling" not in keyword:
        return []
    game.count("cards_cycled")
    return [Event("cycle", proposal.object)]


def _face(proposal: Proposal) -> int:
    card = proposal.object.entry.card
    if card is None or len(card.faces) == 1:
        return 0
    names = [face.name for face in card.faces]
    return names.index(proposal.face) if proposal.face in names else 0


def _play_land(game: Game, proposal: Proposal) -> None:
    card = game.board.by_id(proposal.object.id)
    assert card is not None
    enter(game, [Arrival(card, YOU, _face(proposal))])
    game.change(YOU, lands_played=game.player(YOU).lands_played + 1)
    happen(game, [Event("land", proposal.attempt.subject, kind=card.zone)])


def _cast(game: Game, play: PaidPlay, targets: tuple[Id, ...], before: Board) -> None:
    proposal, attempt = play.proposal, play.total.attempt
    card, face, stack = proposal.object, _face(proposal), game.state.stack
    subject = attempt.subject
    is_copy = card.zone is Zone.BATTLEFIELD  # CR 723.3c
    entry = replace(card.entry, id=game.new_id("copy")) if is_copy else stack[-1].entry
    words = list(attempt.keywords)
    for name, times in play.repeats:
        words += [name] * (times - (name in attempt.keywords))
    if play.spliced:
        words.append("splice")
    if " // " in proposal.face:
        words.append("fuse")
    if "compleated" in subject.traits.keywords:
        words += ["compleated"] * _paid_in_life(game, play)
    if facts_of(entry.card, face).asks_what_was_spent or "sunburst" in subject.traits.keywords:
        words.append(word_for_mana(mana_spent(play)))
    entry = replace(
        entry,
        face=face,
        face_down=proposal.shown is FACE_DOWN,
        prepared=False,
        cast_from=str(attempt.zone),
        cast_with=tuple(sorted(words)),
        casts=entry.casts + (attempt.zone is Zone.COMMAND),  # CR 903.8
    )
    if facts_of(entry.card, face).asks_who_convoked:
        helpers = [step.id for step in play.steps if step.do == "convoke" and step.id is not None]
        entry = replace(entry, chosen=tuple(helpers) or ("none",))
    goes_to = proposal.goes_to if proposal.goes_to is not Zone.BATTLEFIELD else None
    if proposal.is_for_graveyard:
        goes_to = Zone.GRAVEYARD
    # A choice of counter is made only as the permanent enters (CR 614.12a).
    counters = tuple(sorted([each for each in proposal.counters if " or " not in each[0]]))
    item = StackEntry(
        entry, YOU, False, targets, attempt.x, play.modes,
        goes_to=str(goes_to) if goes_to else None,
        enters_with=counters, copy=is_copy,
    )  # fmt: skip
    game.state = replace(game.state, stack=(*(stack if is_copy else stack[:-1]), item))
    if is_copy and (still := game.board.by_id(card.id)):
        game.change_entry(still, prepared=False)
    if before.effects:
        _use_up_effects(game, before, attempt)
    game.change(YOU, cast_this_turn=(*game.player(YOU).cast_this_turn, CastSpell(entry.card, face)))
    spell = GameObject(entry, Zone.STACK, YOU, attempt.subject.traits, item)
    now = game.now if is_copy else game.now.leaving(card, Zone.STACK)
    spent, treasures = mana_spent(play), _from_treasures(game, play, before)
    event = Event("cast", spell, x=attempt.x, spent=spent, kind=attempt.zone, treasures=treasures)
    carry_out(game, now.noting(event))
    for pending in game.pending:
        for each in pending.trigger.program.do:
            if isinstance(each, Storm) and pending.cause in (None, entry.id):  # CR 702.40a
                pending.x = _spells_so_far(game, each, pending.owner) - 1
            elif isinstance(each, ChangeSpell) and each.change == _SUNBURST:
                _note_mana(game, play)


def _note_mana(game: Game, play: PaidPlay) -> None:
    """Add the mana that was spent to the `cast_with` of the spell on top of the stack."""
    item = game.state.stack[-1]
    words = {word_for_mana(mana_spent(play))}.difference(item.entry.cast_with)
    entry = replace(item.entry, cast_with=(*item.entry.cast_with, *words))
    game.change_on_stack(entry.id, entry=entry)


def _spells_so_far(game: Game, storm: Storm, source: GameObject) -> int:
    if storm.spells is None:
        return sum([len(player.cast_this_turn) for player in game.state.players])
    try:
        return value(storm.spells, Context(game.board, source))
    except Undecided:
        game.gaps.append(Gap(source.name, "how many copies it makes", hidden=True))
        return 1


def _from_treasures(game: Game, play: PaidPlay, before: Board) -> int | None:
    """How many Treasures' mana paid for the spell. None if that mana may have gone elsewhere."""
    if before.state.players[YOU].mana_pool:
        return None
    count = 0
    for step in play.steps:
        if len(step.costs) > 1 and step.id is not None and (source := before.by_id(step.id)):
            count += "treasure" in source.traits.types
    if count and game.player(YOU).mana_pool:
        return None
    feeds_another = count and any([c.do == "pay" for step in play.steps for c in step.costs])
    return None if feeds_another else count


def _paid_in_life(game: Game, play: PaidPlay) -> int:
    """How many of the spell's Phyrexian symbols were paid for with life (CR 702.150a)."""
    spell, printed = play.proposal.object, play.total.attempt.subject.traits.mana_cost
    life = [cost.amount for cost in play.total.others if isinstance(cost, PayLife)]
    if printed is None or not life or play.proposal.alternative_cost:
        return 0
    count = len(printed.symbols) - len(play.total.mana.symbols)
    if life != [2 * count] or count > sum(["P" in symbol for symbol in printed.symbols]):
        game.gaps.append(Gap(spell.name, "how many of its symbols were paid for with life"))
        return 0
    return count


def mana_spent(play: PaidPlay) -> str:
    """A letter for each mana that paid its cost."""
    symbols = "".join([step.mana or "" for step in play.steps if step.do == "pay"])
    return symbols.replace("{", "").replace("}", "")


def _use_up_effects(game: Game, before: Board, attempt: Attempt) -> None:
    """An effect on "the next spell you cast" ends with the first that it applies to."""
    for effect, source in zip(before.state.players[YOU].effects, before.effects, strict=False):
        ends = ends_with_next_spell(effect.card, effect.face, effect.text)
        guards = ends and guards_the_next(before, source, attempt)
        if guards:
            change_spell(game, Enters("gaining", UNCOUNTERABLE))
        if guards or (ends and _applies_to(before, source, attempt)):
            left = [each for each in game.player(YOU).effects if each is not effect]
            game.change(YOU, effects=tuple(left))


def _applies_to(board: Board, source: GameObject, attempt: Attempt) -> bool:
    context = Context(board, source, attempt)
    try:
        return any(
            matches(each.affects.filter, attempt.subject, context)
            if isinstance(each, Continuous)
            else (plays := getattr(each, "plays", None)) is None or covers(plays, attempt, context)
            for each in source.traits.abilities
        )
    except Undecided:
        return True


def _activate(game: Game, play: PaidPlay, targets: tuple[Id, ...], gone: set[Id]) -> None:
    source, ability = play.proposal.object, play.proposal.ability
    assert ability is not None
    is_there = source.id not in gone and source not in game.start.effects
    item = ability_entry(game, source, ability.text, source.id if is_there else None)
    item = replace(item, controller=YOU, targets=targets, x=play.total.attempt.x, modes=play.modes)
    if source.entry.attached_to is not None and source.entry.card and not is_there:
        program = ability_program(ability.text, source.entry.card.faces[source.entry.face])
        item = replace(item, cause=last_link(game, source, program))
    game.state = replace(game.state, stack=(*game.state.stack, item))
    if ability.targeting.modes and ability.targeting.modes.once_each:
        for mode in play.modes:
            _spend(game, game.board.by_id(source.id) or source, f"mode {mode}", gone)
    for key in filter(None, ("abilities", ability.keyword)):
        game.count(f"{key}_activated")
    happen(game, [Event("activate", source, kind=ability.keyword or "other")])


def _special(game: Game, proposal: Proposal) -> None:
    """CR 116.2."""
    ability, obj = proposal.ability, game.board.by_id(proposal.object.id)
    assert ability is not None
    keyword = ability.keyword
    if obj and keyword == "companion":
        send(game, [obj], "hand")
    elif keyword == ENDS_EFFECT:
        player = proposal.object.controller
        at = [each for each in game.start.effects if each.controller == player].index(
            proposal.object
        )
        effects = game.player(player).effects
        game.change(player, effects=effects[:at] + effects[at + 1 :])
    elif obj and keyword == "unlock":
        door = _face(proposal)
        game.change_entry(obj, unlocked=tuple(sorted({*obj.entry.unlocked, door})))
        opened = replace(obj, entry=replace(obj.entry, unlocked=(door,)))
        happen(game, [Event("unlock", opened)])
        if obj.entry.unlocked:  # CR 709.5i
            happen(game, [Event("fully unlock", game.board.by_id(obj.id))])
    elif obj and obj.entry.face_down and obj.zone in (Zone.BATTLEFIELD, Zone.COMMAND):
        counters = added(obj.entry.counters, "+1/+1", int(keyword == "megamorph"))
        game.change_entry(obj, face_down=False, counters=counters)
        happen(game, [Event("face up", game.board.by_id(obj.id))])
    elif obj and keyword in ("foretell", "plot", "suspend"):
        _exile_for_later(game, obj, ability)
    else:
        if keyword == "planar die":
            game.count("planar_rolls")
        game.gaps.append(Gap(proposal.object.name, ability.text))


def _exile_for_later(game: Game, card: GameObject, ability: Activated) -> None:
    """CR 702.62a, 702.143a, 702.170a."""
    if card.zone is not Zone.EXILE:
        send(game, [card], "exile")
    exiled = game.board.by_id(card.id)
    if exiled and ability.keyword == "suspend":
        game.change_entry(exiled, counters=added((), "time", time_counters(ability)))
    elif exiled:
        game.change_entry(exiled, exiled_by=ability.keyword, entered_this_turn=True)


def _mark_used(game: Game, proposal: Proposal, gone: set[Id]) -> None:
    """What may be done only once a turn has now been done."""
    ability, giver = proposal.ability, proposal.granted_by
    if ability:
        if ability.limit:
            label = "loyalty" if ability.keyword == "loyalty" else ability.text.lower()
            _spend(game, proposal.object, label, gone)
        return
    if giver is None:
        return
    bearers = (giver.traits, proposal.object.traits)
    limits = (
        {each.limit for t in bearers for each in t.of(Permission)}
        if proposal.permission != "hand"
        else set()
    )
    if "once_per_type" in limits:
        types = proposal.attempt.subject.traits.types & PERMANENT_TYPES
        spent = giver.entry.used if isinstance(giver.entry.used, tuple) else ()
        left = ["land"] if proposal.attempt.action == "land" else sorted(types.difference(spent))
        kind = game.choose(left or ["permanent"])
        if len(left) > 1:
            game.decide(giver.name, "cast it as", answer=kind)
        _spend(game, giver, kind, gone)
    elif "once" in limits:
        # With one for a land and one for a spell, the other is left.
        several = sum(each.limit == "once" for each in giver.traits.of(Permission)) > 1
        _spend(game, giver, proposal.attempt.action if several else "permission", gone)
    elif proposal.alternative_cost and any(c.limit for t in bearers for c in t.of(AlternativeCost)):
        _spend(game, giver, "alternative", gone)


def _spend(game: Game, obj: GameObject, label: str, gone: set[Id]) -> None:
    used = obj.entry.used
    marked = used is True or (*(used or ()), label)
    if obj in game.start.effects:
        at = game.start.effects.index(obj)
        spent = game.start.state.players[YOU].effects[at : at + 1]
        effects = [replace(e, used=marked) if e in spent else e for e in game.player(YOU).effects]
        game.change(YOU, effects=tuple(effects))
    elif obj.id not in gone and obj.zone not in (Zone.STACK, Zone.OUTSIDE):
        game.change_entry(obj, used=marked)
