"""What ends as the turn goes on: effects, damage, and all that is counted for one turn."""

from collections.abc import Collection

from castable.board.objects import GameObject
from castable.resolving.attachments import give_back
from castable.resolving.designations import OF_PLAYERS, strip
from castable.resolving.game import Game, Gap
from castable.resolving.instructions.copying import end_brief_copies
from castable.resolving.turn_rules import applies, rules_in_force
from castable.structs import replace
from castable_models.oracle.resolution.turn_rules import (
    expiry_of,
    in_its_last_turn,
    keeps_its_modes,
)
from castable_models.position.state import Effect, Entry, Player
from castable_models.vocabulary.casting import Activated
from castable_models.vocabulary.effects import Reach
from castable_models.vocabulary.mana_abilities import ManaAbility
from castable_models.vocabulary.markers import BORROWED, EXTRA_COMBAT, GOADED
from castable_models.vocabulary.terms import Zone
from castable_models.vocabulary.turns import Expiry

_ZONES = ("battlefield", "hand", "graveyard", "exile", "command")
_LASTING_FACTS = frozenset({"players_lost", "attacked_last_turn"})


def expiry(effect: Effect) -> Expiry:
    return expiry_of(effect.card, effect.face, effect.text)


def end_effects(game: Game, when: Expiry, controller: int | None = None) -> None:
    """End the effects that last until this moment: one player's, or everyone's (CR 500.4-5)."""
    for number, player in enumerate(game.state.players):
        if player.effects and controller in (None, number):
            left = tuple(effect for effect in player.effects if expiry(effect) != when)
            if len(left) < len(player.effects):
                game.change(number, effects=left)
                _end_goads(game, [each for each in player.effects if each not in left])
        if controller in (None, number):
            _change_playable(game, number, when, exiled_by=None, playable_until=None)


def _end_goads(game: Game, ended: list[Effect]) -> None:
    for id in [each.target for each in ended if each.text == GOADED]:
        if id is not None and not game.is_marked(id, GOADED) and (obj := game.board.by_id(id)):
            strip(game, obj, "goaded")


def _change_playable(game: Game, player: int, until: Expiry, **changes: str | None) -> None:
    """Change each of the player's exiled cards that may be played until this moment."""
    exile = game.player(player).exile
    if any(entry.playable_until == until for entry in exile):
        after = [replace(e, **changes) if e.playable_until == until else e for e in exile]
        game.change(player, exile=tuple(after))


def end_untap_effects(game: Game, permanents: Collection[object]) -> None:
    """End the effects that were about this untap step, of the player who has these permanents."""
    for number, player in enumerate(game.state.players):
        here = {None} if number == game.state.active else set()
        left = tuple(
            effect
            for effect in player.effects
            if expiry(effect) != "untap step"
            or not (effect.target in permanents or effect.target in here)
        )
        if len(left) < len(player.effects):
            game.change(number, effects=left)


def begin_last_turn(game: Game) -> None:
    """The active player's effects that last through their next turn now end with this one."""
    active = game.state.active
    _change_playable(game, active, "end of your next turn", playable_until="end of turn")
    effects = list(game.player(active).effects)
    for at, effect in enumerate(effects):
        if expiry(effect) == "end of your next turn":
            if effect.text:
                effects[at] = replace(effect, text=in_its_last_turn(effect.text))
                game.change(active, effects=tuple(effects))
            else:
                _name_duration(game, effect)


def end_turn(game: Game) -> None:
    """Damage wears off, and effects for this turn end (CR 514.2)."""
    for loan in game.effects_saying(BORROWED):
        if loan.target and (lent := game.board.by_id(loan.target)):
            give_back(game, lent)
    if game.effects_saying(EXTRA_COMBAT):
        game.gaps.append(Gap("", "the phases that an effect has added to this turn"))
    end_brief_copies(game)
    end_effects(game, "end of combat")
    end_effects(game, "end of turn")
    keeping = rules_in_force(game, "keeps damage")
    for number, player in enumerate(game.state.players):
        for effect in player.effects:
            if expiry(effect) == "unknown":
                _name_duration(game, effect)
        if any(entry.damage for entry in player.battlefield):
            applies(game, keeping)
        for zone in _ZONES:
            entries = getattr(player, zone)
            after = tuple([_after_cleanup(game, entry) for entry in entries])
            if after != entries:
                game.change(number, **{zone: after})


def _name_duration(game: Game, effect: Effect) -> None:
    name = effect.card.name if effect.card else ""
    game.gaps.append(Gap(name, effect.text or "when its effect ends"))


def _after_cleanup(game: Game, entry: Entry) -> Entry:
    if entry.damage:
        entry = replace(entry, damage=0)
    if entry.counters and any(kind == "saddled" for kind, _ in entry.counters):  # CR 702.171b
        entry = replace(entry, counters=tuple(c for c in entry.counters if c[0] != "saddled"))
    is_goaded = any(kind == "goaded" for kind, _ in entry.counters)
    if entry.card and is_goaded and not game.is_marked(entry.id, GOADED):  # CR 701.15a
        game.gaps.append(Gap(entry.card.name, "when it stops being goaded", Reach.NOTHING))
    if entry.card and "unearth" in entry.cast_with:  # No effect of the position's will do it.
        game.gaps.append(Gap(entry.card.name, "exiling it at the end step, for unearth"))
    if entry.gains:
        left = [line for line in entry.gains if expiry_of(None, 0, line) != "end of turn"]
        entry = replace(entry, gains=tuple(left))
    if entry.card and entry.exiled_by == "impulse" and not entry.playable_until:
        text = "whether it may be played after this turn, which `playable_until` would say"
        game.gaps.append(Gap(entry.card.name, text, optional=True))
        entry = replace(entry, exiled_by=None)
    if entry.card and not entry.token and _is_altered(entry):
        text = "when the types, colours, size or abilities that the position gives it end"
        game.gaps.append(Gap(entry.card.name, text))
    return entry


def _is_altered(entry: Entry) -> bool:
    """Haste is left out, since it no longer matters after the turn."""
    stated = (entry.type_line, entry.colors, entry.power, entry.toughness)
    gains = {line.lower() for line in entry.gains} - {"haste"}
    return bool(gains) or stated != (None, None, None, None)


def forget_turn(game: Game) -> None:
    """Nothing has been played, used or counted in the turn that now begins."""
    for number, player in enumerate(game.state.players):
        changes: dict[str, object] = {}
        for zone in _ZONES:
            entries: tuple[Entry, ...] = getattr(player, zone)
            if any([e.used or e.entered_this_turn or e.discarded_this_turn for e in entries]):
                changes[zone] = tuple([_anew(game, entry) for entry in entries])
        if any(effect.used for effect in player.effects):
            changes["effects"] = tuple(replace(effect, used=False) for effect in player.effects)
        if changes or player.this_turn or player.cast_this_turn or player.lands_played:
            lasting = _lasting_counts(player, number == game.state.active)
            game.change(number, lands_played=0, cast_this_turn=(), this_turn=lasting, **changes)


def _lasting_counts(player: Player, had_the_turn: bool) -> tuple[tuple[str, int], ...]:
    """`attacked_last_turn` is about opponents' turns, so it goes as the next of those begins."""
    ended = {"attacked_last_turn"} if had_the_turn else set()
    lasting = (_LASTING_FACTS - ended) | OF_PLAYERS
    return tuple(pair for pair in player.this_turn if pair[0] in lasting)


def _anew(game: Game, entry: Entry) -> Entry:
    if not (entry.used or entry.entered_this_turn or entry.discarded_this_turn):
        return entry
    obj = game.board.by_id(entry.id) if entry.used else None
    used = _spent_for_good(obj) if obj and obj.zone is Zone.BATTLEFIELD else ()
    return replace(entry, used=used or False, entered_this_turn=False, discarded_this_turn=False)


def _spent_for_good(obj: GameObject) -> tuple[str, ...]:
    """The part of its `used` that is about the whole game, such as exhaust (CR 702.177a)."""
    abilities: list[Activated | ManaAbility] = [
        *obj.traits.of(Activated),
        *obj.traits.of(ManaAbility),
    ]
    once = [each for each in abilities if each.limit == "game"]
    labels = [each.text.lower() for each in once]
    used = obj.entry.used
    if isinstance(used, bool):
        return tuple(labels)
    labels += ["exhaust", "power-up"]
    if len(once) == len([each for each in abilities if each.limit]):
        labels += ["ability", "mana"] if once else []
    modes = keeps_its_modes(obj.entry.card)
    return tuple(each for each in used if each.lower() in labels or (modes and each[:5] == "mode "))
