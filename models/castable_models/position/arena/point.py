"""A decision point as a position, with Arena's verdicts."""

from castable_models.errors import PositionError
from castable_models.position import limits
from castable_models.position.arena import numbers, objects
from castable_models.position.arena.effects import Effects
from castable_models.position.arena.messages import Offer, Thing, bare
from castable_models.position.arena.verdicts import companion, expectations
from castable_models.position.arena.view import SeatView
from castable_models.position.converted import Data, given

_STEPS = {
    **{"Upkeep": "upkeep", "Draw": "draw", "Main1": "main1", "BeginCombat": "begin_combat"},
    **{"DeclareAttack": "declare_attackers", "DeclareBlock": "declare_blockers"},
    **{"FirstStrikeDamage": "first_strike_damage", "CombatDamage": "combat_damage"},
    **{"EndCombat": "end_combat", "Main2": "main2", "End": "end", "Cleanup": "cleanup"},
}
_GAP = "the log lacks some messages of this game, so objects and counts may be out of date"
_JOINED = "the log lacks the start of this turn, so the lands played and spells cast may be too few"


def convert(view: SeatView, offer: Offer) -> Data:
    """The case for one decision point. Raises PositionError if the log does not give the state."""
    game = view.game
    step = _check(view)
    entries = {
        id: objects.entry(view, game.things[id], zone)
        for id, zone in sorted(view.zone_of.items())  # Arena's ids rise as timestamps do
        if game.things[id].kind != "Ability"
    }
    effects = Effects(view, entries).by_seat
    you, *others = (_player(view, seat, entries, effects[seat]) for seat in view.players)
    if card := companion(view, offer):
        you["companion"] = card.name
    data: Data = {"active": view.players[game.info.active_player], "step": step}
    data |= given(turn=game.info.turn_number, stack=_stack(view, entries))
    data |= {"you": you} | ({"opponent": others[0]} if len(others) == 1 else {"opponents": others})
    _warn_of_losses(view)
    expect = expectations(view, offer, entries)
    return given(warnings=view.warnings.listed()) | data | {"expect": expect, "exhaustive": True}


def _check(view: SeatView) -> str:
    """The step, if the log has enough of the game to go on."""
    game = view.game
    if not game.has_start:
        raise PositionError("the log lacks the start of this game")
    if len(view.players) < 2 or not {view.you, game.info.active_player} <= set(game.seats):
        raise PositionError("the log does not say who is playing, or whose turn it is")
    if len(view.players) > limits.MAX_OPPONENTS or len(view.zone_of) > limits.MAX_OBJECTS:
        raise PositionError(limits.TOO_MANY_OBJECTS)
    step = _STEPS.get(bare(game.info.step or game.info.phase))
    if step is None:
        raise PositionError("the log names no step in which a player gets priority")
    return step


def _warn_of_losses(view: SeatView) -> None:
    game, warn = view.game, view.warnings.add
    if game.gaps:
        warn(_GAP)
    if not game.turn.is_whole:
        warn(_JOINED)
    if game.variant not in ("", "Normal", "Brawl", "Commander"):
        warn("the rules of this game's variant are not carried over")
    seen = game.ids("Battlefield") + game.ids("Stack") + game.ids("Graveyard")
    if any(id not in game.things for id in seen + game.ids("Hand", view.you)):
        warn("the log does not describe some objects that you can see")


def _player(view: SeatView, seat: int, entries: dict[int, Data], effects: list[Data]) -> Data:
    game = view.game
    zones: dict[str, list[Data | str]] = {
        zone: [] for zone in ("battlefield", "hand", "graveyard", "exile", "command")
    }
    for id, entry in entries.items():
        thing, zone = game.things[id], view.zone_of[id]
        holder = thing.controller_seat_id if zone == "battlefield" else thing.owner_seat_id
        if holder == seat and zone in zones:
            zones[zone].append(entry)
    for thing in game.objects("PhasedOut"):
        if thing.controller_seat_id == seat and thing.instance_id not in entries:
            zones["battlefield"].append(_phased_out(view, thing))
    for zone in ("hand", "graveyard"):
        if unseen := sum(id not in game.things for id in game.ids(zone.title(), seat)):
            zones[zone].append(f"{unseen} unknown")
    casts = [m.new for m in game.turn.casts.values() if m.new.controller_seat_id == seat]
    return (
        {"life": game.seats[seat].life_total}
        | given(
            lands_played=sum(m.new.controller_seat_id == seat for m in game.turn.plays.values()),
            mana_pool=_mana_pool(view, seat),
            counters=objects.counters(view, seat),
            cast_this_turn=[_spell_name(view, thing) for thing in casts],
            this_turn=game.turn.facts(seat),
            effects=effects,
            **zones,
            library=[entries[id] for id in view.known_top(seat) if id in entries],
        )
        | {"library_size": len(game.ids("Library", seat))}
    )


def _phased_out(view: SeatView, thing: Thing) -> Data:
    data, _ = objects.named(view, thing, "battlefield")
    return data | given(tapped=thing.is_tapped, phased_out=True)


def _spell_name(view: SeatView, thing: Thing) -> str:
    found = None if thing.is_facedown else view.cards.of(thing)
    return found[0].faces[found[1]].name if found else "unknown"


def _mana_pool(view: SeatView, seat: int) -> list[Data]:
    floating = [mana for mana in view.game.seats[seat].mana_pool if mana.count > 0]
    if sum(mana.count for mana in floating) > limits.MAX_OBJECTS:
        raise PositionError(limits.TOO_MANY_OBJECTS)
    pool = []
    for mana in floating:
        letter = numbers.MANA.get(bare(mana.color))
        if letter is None:
            view.warnings.add("floating mana of an unknown type is left out")
            continue
        thing = view.game.origin_of(mana.src_instance_id)
        source = view.cards.of(thing)
        item = {"mana": f"{{{letter}}}" * mana.count}
        pool.append(item | ({"from": source[0].name} if source else {}))
    return pool


def _stack(view: SeatView, entries: dict[int, Data]) -> list[Data]:
    stack = []
    for id in reversed(view.game.ids("Stack")):
        if view.zone_of.get(id) != "stack":
            continue
        thing = view.game.things[id]
        data = entries.get(id) or _ability(view, thing)
        specs = sorted(view.by(id, "TargetSpec"), key=lambda note: note.number("index"))
        targets = (view.label(target) for note in specs for target in note.affected_ids)
        options = view.on(id, "CastingTimeOption")
        xs = [note.number("value") for note in options if note.number("type") == numbers.X_OPTION]
        data |= {"controller": view.players[thing.controller_seat_id]}
        stack.append(
            data
            | given(targets=list(filter(None, targets)), x=max(xs, default=0), copy=thing.is_copy)
        )
    return stack


def _ability(view: SeatView, thing: Thing) -> Data:
    source = view.game.origin_of(thing.instance_id)
    data: Data = {"card": "unknown"}
    if source and source.kind != "Emblem":
        data, _ = objects.named(view, source, "stack")
    elif found := view.cards.by_id(thing.object_source_grp_id):
        data = {"card": found[0].name}
    data = {"ability": data.pop("card", None) or data.pop("token"), "id": thing.instance_id} | data
    is_there = source and view.zone_of.get(source.instance_id) == "battlefield"
    return data | given(source=source and is_there and source.instance_id)
