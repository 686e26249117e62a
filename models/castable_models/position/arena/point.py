"""A decision point as a position, with Arena's verdicts."""

from castable_models.errors import PositionError
from castable_models.position import limits
from castable_models.position.arena import numbers, objects
from castable_models.position.arena.effects import Effects
from castable_models.position.arena.messages import Offer, Thing, bare
from castable_models.position.arena.scene import Scene
from castable_models.position.arena.verdicts import companion, expectations
from castable_models.position.converted import Data, given

_STEPS = {
    **{"Upkeep": "upkeep", "Draw": "draw", "Main1": "main1", "BeginCombat": "begin_combat"},
    **{"DeclareAttack": "declare_attackers", "DeclareBlock": "declare_blockers"},
    **{"FirstStrikeDamage": "first_strike_damage", "CombatDamage": "combat_damage"},
    **{"EndCombat": "end_combat", "Main2": "main2", "End": "end", "Cleanup": "cleanup"},
}
_GAP = "the log lacks some messages of this game, so objects and counts may be out of date"
_JOINED = "the log lacks the start of this turn, so the lands played and spells cast may be too few"


def convert(scene: Scene, offer: Offer) -> Data:
    """Raises PositionError if the log does not give the state."""
    game = scene.game
    step = _check(scene)
    entries = {
        id: objects.entry(scene, game.things[id], zone)
        for id, zone in sorted(scene.zone_of.items())  # Arena's ids rise as timestamps do
        if game.things[id].kind != "Ability"
    }
    effects = Effects(scene, entries).by_seat
    you, *others = (_player(scene, seat, entries, effects[seat]) for seat in scene.players)
    if card := companion(scene, offer):
        you["companion"] = card.name
    data: Data = {"active": scene.players[game.info.active_player], "step": step}
    data |= given(turn=game.info.turn_number, stack=_stack(scene, entries))
    data |= {"you": you} | ({"opponent": others[0]} if len(others) == 1 else {"opponents": others})
    _warn_of_losses(scene)
    expect = expectations(scene, offer, entries)
    return given(warnings=scene.warnings.listed()) | data | {"expect": expect, "exhaustive": True}


def _check(scene: Scene) -> str:
    """The step, if the log has enough of the game to go on."""
    game = scene.game
    if not game.has_start:
        raise PositionError("the log lacks the start of this game")
    if len(scene.players) < 2 or not {scene.you, game.info.active_player} <= set(game.seats):
        raise PositionError("the log does not say who is playing, or whose turn it is")
    if len(scene.players) > limits.MAX_OPPONENTS or len(scene.zone_of) > limits.MAX_OBJECTS:
        raise PositionError(limits.TOO_MANY_OBJECTS)
    step = _STEPS.get(bare(game.info.step or game.info.phase))
    if step is None:
        raise PositionError("the log names no step in which a player gets priority")
    return step


def _warn_of_losses(scene: Scene) -> None:
    game, warn = scene.game, scene.warnings.add
    if game.gaps:
        warn(_GAP)
    if not game.turn.is_whole:
        warn(_JOINED)
    if game.variant not in ("", "Normal", "Brawl", "Commander"):
        warn("the rules of this game's variant are not carried over")
    seen = game.ids("Battlefield") + game.ids("Stack") + game.ids("Graveyard")
    if any(id not in game.things for id in seen + game.ids("Hand", scene.you)):
        warn("the log does not describe some objects that you can see")


def _player(scene: Scene, seat: int, entries: dict[int, Data], effects: list[Data]) -> Data:
    game = scene.game
    zones: dict[str, list[Data | str]] = {
        zone: [] for zone in ("battlefield", "hand", "graveyard", "exile", "command")
    }
    for id, entry in entries.items():
        thing, zone = game.things[id], scene.zone_of[id]
        holder = thing.controller_seat_id if zone == "battlefield" else thing.owner_seat_id
        if holder == seat and zone in zones:
            zones[zone].append(entry)
    for thing in game.objects("PhasedOut"):
        if thing.controller_seat_id == seat and thing.instance_id not in entries:
            zones["battlefield"].append(_phased_out(scene, thing))
    for zone in ("hand", "graveyard"):
        if unseen := sum(id not in game.things for id in game.ids(zone.title(), seat)):
            zones[zone].append(f"{unseen} unknown")
    casts = [m.new for m in game.turn.casts.values() if m.new.controller_seat_id == seat]
    return (
        {"life": game.seats[seat].life_total}
        | given(
            lands_played=sum(m.new.controller_seat_id == seat for m in game.turn.plays.values()),
            mana_pool=_mana_pool(scene, seat),
            counters=objects.counters(scene, seat),
            cast_this_turn=[_spell_name(scene, thing) for thing in casts],
            this_turn=game.turn.facts(seat),
            effects=effects,
            **zones,
            library=[entries[id] for id in scene.known_top(seat) if id in entries],
        )
        | {"library_size": len(game.ids("Library", seat))}
    )


def _phased_out(scene: Scene, thing: Thing) -> Data:
    data, _ = objects.named(scene, thing, "battlefield")
    return data | given(tapped=thing.is_tapped, phased_out=True)


def _spell_name(scene: Scene, thing: Thing) -> str:
    found = None if thing.is_facedown else scene.cards.of(thing)
    return found[0].faces[found[1]].name if found else "unknown"


def _mana_pool(scene: Scene, seat: int) -> list[Data]:
    floating = [mana for mana in scene.game.seats[seat].mana_pool if mana.count > 0]
    if sum(mana.count for mana in floating) > limits.MAX_OBJECTS:
        raise PositionError(limits.TOO_MANY_OBJECTS)
    pool = []
    for mana in floating:
        letter = numbers.MANA.get(bare(mana.color))
        if letter is None:
            scene.warnings.add("floating mana of an unknown type is left out")
            continue
        thing = scene.game.origin_of(mana.src_instance_id)
        source = scene.cards.of(thing)
        item = {"mana": f"{{{letter}}}" * mana.count}
        pool.append(item | ({"from": source[0].name} if source else {}))
    return pool


def _stack(scene: Scene, entries: dict[int, Data]) -> list[Data]:
    stack = []
    for id in reversed(scene.game.ids("Stack")):
        if scene.zone_of.get(id) != "stack":
            continue
        thing = scene.game.things[id]
        data = entries.get(id) or _ability(scene, thing)
        specs = sorted(scene.by(id, "TargetSpec"), key=lambda note: note.number("index"))
        targets = (scene.label(target) for note in specs for target in note.affected_ids)
        options = scene.on(id, "CastingTimeOption")
        xs = [note.number("value") for note in options if note.number("type") == numbers.X_OPTION]
        data |= {"controller": scene.players[thing.controller_seat_id]}
        stack.append(
            data
            | given(targets=list(filter(None, targets)), x=max(xs, default=0), copy=thing.is_copy)
        )
    return stack


def _ability(scene: Scene, thing: Thing) -> Data:
    source = scene.game.origin_of(thing.instance_id)
    data: Data = {"card": "unknown"}
    if source and source.kind != "Emblem":
        data, _ = objects.named(scene, source, "stack")
    elif found := scene.cards.by_id(thing.object_source_grp_id):
        data = {"card": found[0].name}
    data = {"ability": data.pop("card", None) or data.pop("token"), "id": thing.instance_id} | data
    is_there = source and scene.zone_of.get(source.instance_id) == "battlefield"
    return data | given(source=source and is_there and source.instance_id)
