"""Checks of an explanation that share nothing with the code that gave it."""

import re
from itertools import combinations

import castable
from castable.board.board import Board
from castable.casting import propose
from castable.casting.keys import key_of
from castable.explain.words import deed
from castable.referee import Referee
from castable.structs import replace
from castable_models.mana import COLOR_WORDS, ManaCost, parse_mana_cost
from castable_models.vocabulary.costs import Waterbend
from castable_models.vocabulary.type_words import CARD_TYPES, SUBTYPES_OF, SUPERTYPES
from tests.proof.naive_costs import totals

UNPAID = ("mana", "cost")
OBSTACLES = ("step", "empty_stack", "land_play", "ready", "unused", "remove")
MOST_TABLES = 80


def fixes_of(play):
    return [fix for reason in play.reasons for fix in reason.fix]


def with_fixes(position, fixes):
    """The position with them applied, going by their data and not their wording."""
    data = position.to_dict()
    you = data.setdefault("you", {})
    for number, fix in enumerate(sorted(fixes, key=lambda fix: fix.kind != "step")):
        entry = next((e for e in you.get("battlefield", ()) if e.get("id", "") == fix.id), you)
        if fix.kind == "mana":
            pool = you.get("mana_pool") or []
            pool = [{"mana": pool}] if isinstance(pool, str) else pool
            you["mana_pool"] = [*pool, _mana(data, fix, f"Source {number}")]
        elif fix.kind == "life":
            you["life"] = you.get("life", 20) + fix.amount
        elif fix.kind == "counters":
            held, kind = entry.setdefault("counters", {}), fix.what or "charge"
            held[kind] = held.get(kind, 0) + fix.amount
        elif fix.kind in ("tap", "untap"):
            entry["tapped"] = fix.kind == "tap"
        elif fix.kind in OBSTACLES:
            _lift(data, entry, fix)
        elif fix.zone == "library":
            you["library_size"] = you.get("library_size", len(you.get("library", ()))) + fix.amount
        else:
            name = _card(data, f"Spare {number}", fix.what)
            state = {word: True for word in ("attacking", "tapped") if word in fix.what.split()}
            if counters := re.search(r"with (\d+) (\S+ )?counter", fix.what):
                state["counters"] = {(counters[2] or "charge").strip(): int(counters[1])}
            key = "token" if "token" in fix.what.split() else "card"
            you.setdefault(fix.zone, []).append({key: name, "count": fix.amount, **state})
    return castable.Position.from_dict(data)


def _lift(data, entry, fix):
    if fix.kind == "step":
        data.update(active=fix.id, step=fix.what)
        data["you"].pop("mana_pool", None)
    elif fix.kind == "empty_stack":
        data["stack"] = []
    elif fix.kind == "land_play":
        data["you"]["lands_played"] -= fix.amount
    elif fix.kind != "remove":
        entry["summoning_sick" if fix.kind == "ready" else "used"] = False
    elif fix.zone == "effects":
        effects = data[fix.id]["effects"]
        effects[:] = [e for e in effects if fix.what != (e if isinstance(e, str) else e["card"])]
    else:
        for player in (data["you"], data.get("opponent", {})):
            others = [e for e in player.get("battlefield", ()) if e["id"] != fix.id]
            player["battlefield"] = others


def _mana(data, fix, name):
    symbol, _, source = fix.what.partition(" from ")
    source = "snow" if symbol == "{S}" else source
    mana = {"mana": ("C" if symbol[1] in "1S" else symbol[-2]) * fix.amount}
    return mana | {"from": _card(data, name, source)} if source else mana


def _card(data, name, what):
    """A card with no text that fits the words."""
    words = re.sub(r" or (?!more)\w+", "", what).lower().split()
    subtypes = {word: kind for kind, own in SUBTYPES_OF.items() for word in words if word in own}
    types = [word for word in words if word in CARD_TYPES] + list(subtypes.values())
    line = " ".join([*(w for w in words if w in SUPERTYPES), *dict.fromkeys(types or ["artifact"])])
    size = next((word for word in words if word.isdigit()), "0")
    card = {
        "name": name,
        "type_line": (f"{line} — {' '.join(subtypes)}" if subtypes else line).title(),
        "mana_cost": f"{{{size if 'value' in words else 0}}}",
        "colors": [COLOR_WORDS[word] for word in words if word in COLOR_WORDS],
        "power": size if "power" in words else "0",
        "toughness": "1",
    }
    data.setdefault("cards", []).append(card)
    return name


def same_play(position, play):
    return next(each for each in castable.why(position, play.id) if _is(each._proposal, play))


def _is(proposal, play):
    return (key_of(proposal), proposal.costs) == (play.key, play._proposal.costs)


def check_fix(position, play):
    """With the fixes it is legal, and with any one unit fewer it is not."""
    fixes = fixes_of(play)
    after = same_play(with_fixes(position, fixes), play)
    assert after.verdict == "legal", (play.key, fixes)
    for fix in fixes:
        fewer = [each for each in fixes if each is not fix]
        fewer += [replace(fix, amount=fix.amount - 1)] * (fix.amount > 1)
        # Mana that may be of several types has to do whichever it is.
        tries = [fewer, *([_as_type(each, letter) for each in fewer] for letter in "WUBRG")]
        plays = (same_play(with_fixes(position, each), play) for each in tries)
        assert any(each.verdict != "legal" for each in plays), (play.key, fixes)


def _as_type(fix, letter):
    free = fix.kind == "mana" and (fix.what == "{1}" or f"{{{letter}/" in fix.what)
    return replace(fix, what=f"{{{letter}}}") if free else fix


class Walk:
    """Every table that mana abilities reach while one play is being paid for."""

    def __init__(self, position, play):
        self.board = Board(position._state)
        proposals = propose(self.board, self.board.by_id(play.id), everything=True)
        proposal = next(each for each in proposals if _is(each, play))
        self.totals = list(totals(self.board, proposal, play.x.value if play.x else 0, ()))
        start = Referee(self.board, [play.id])
        self.tables = [start.announce(play.id) if play.action == "cast" else start]
        seen = {self.tables[0].key()}
        for table in self.tables:
            for _, after in table.moves(False) if len(self.tables) < MOST_TABLES else ():
                if after.key() not in seen:
                    seen.add(after.key())
                    self.tables.append(after)
        self.complete = bool(self.totals) and len(self.tables) < MOST_TABLES

    def parts(self, total, texts):
        """The mana and costs of the total that the texts name, or None if it has no such."""
        others = {deed(cost, self.board): cost for cost in total.others}
        others[f"waterbend {ManaCost(total.waterbend)}"] = Waterbend(total.waterbend)
        found = [others.get(text) or parse_mana_cost(text) for text in texts]
        for part in found:
            if part is None or (isinstance(part, ManaCost) and not _within(part, total.mana)):
                return None
        return found

    def payable(self, total, parts):
        mana = sum((part for part in parts if isinstance(part, ManaCost)), ManaCost())
        bent = sum(part.amount for part in parts if isinstance(part, Waterbend))
        whole = mana.generic == total.mana.generic
        share = replace(
            total,
            mana=ManaCost(mana.generic + bent + mana.xs * total.x_mana, mana.symbols),
            others=tuple(part for part in parts if not isinstance(part, ManaCost | Waterbend)),
            x_mana=total.x_mana * mana.xs,
            waterbend=total.waterbend if whole else bent,
        )
        tables = self.tables if total.has_mana else self.tables[:1]
        return any(next(table.cost_steps(share), None) is not None for table in tables)

    def is_least_conflict(self, total, parts):
        if self.payable(total, parts):
            return False
        spare = [cost for cost in total.others if cost not in parts]
        helpers = [more for n in range(len(spare) + 1) for more in combinations(spare, n)]
        return all(
            any(self.payable(total, [*fewer, *more]) for more in helpers)
            for fewer in combinations(parts, len(parts) - 1)
            if fewer
        )


def _within(part, whole):
    """The total has its hybrid symbols decided, and the part may not."""
    fits = all(part.symbols.count(s) <= sum(t in s for t in whole.symbols) for s in part.symbols)
    return fits and part.generic <= whole.generic


def check_conflicts(position, play):
    """How many conflicts the referee, trying every step, found to fail alone and be minimal."""
    walk = Walk(position, play)
    conflicts = {reason.conflict for reason in play.reasons if reason.conflict}
    for conflict in conflicts if walk.complete else ():
        ways = [(total, walk.parts(total, conflict)) for total in walk.totals]
        assert any(parts and walk.is_least_conflict(total, parts) for total, parts in ways), (
            play.key,
            conflict,
        )
    return len(conflicts) * walk.complete
