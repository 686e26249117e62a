"""An answer as a player reads it: a table of plays, then what stands in the way of the others."""

import re
import shutil
import sys
import textwrap
from collections import Counter
from itertools import zip_longest
from typing import Any

from castable.cli.columns import columns, padded, wrap
from castable.cli.language import how_read
from castable.cli.terminal import one_line

Data = dict[str, Any]
Row = dict[str, str]

_USES = {
    "Tap": "tapped",
    "Sacrifice": "sacrificed",
    "Discard": "discarded",
    "Exile": "exiled",
    "Return": "returned",
}
_WAYS_TO_PAY = ("mana", "life", "objects", "counters", "untap", "tap")
_COLUMNS = ("Play", "Cost", *_USES, "Life", "Notes")
_VERBS = {"cast": "Cast", "land": "Play", "activate": "Activate", "special": "Use"}
_USUAL_ZONES = {"cast": "hand", "land": "hand", "activate": "battlefield"}
_UNBROKEN_CITATION = "(CR\N{NO-BREAK SPACE}"
_MOST_MERITS = 2
_GAP = "  "
_LEAST_COLUMN = 16
"""Narrower columns than this read worse than a list does."""


def render(
    answer: Data, title: str | None, if_none: str, width: int | None = None, sums: bool = False
) -> str:
    """The answer as text. With `sums`, it shows how the costs of the legal plays add up."""
    # A pipe has no width, and unbroken lines suit grep.
    width = width or shutil.get_terminal_size((80 if sys.stdout.isatty() else 200, 0)).columns
    width = max(width, 20)
    plays = answer["plays"]
    rows = [row for play in plays if play["verdict"] == "legal" for row in _rows(play)]
    parts = [_wrapped(title, width)] if title else []
    if rows:
        parts.append(_table(rows, width) or _table(_folded(rows), width) or _list(rows, width))
        if any(play.get("more_payments") for play in plays):
            parts.append(_wrapped("There are more payments; raise --limit to see them.", width))
        legal = [play for play in plays if play["verdict"] == "legal"] if sums else []
        if added_up := [_with_sum(play, width) for play in legal if _sum(play)]:
            parts.append("\n".join(["How the cost adds up:", *added_up]))
    elif not plays:
        parts.append(_wrapped(if_none, width))
    for verdict, heading in (("unsure", "Unsure"), ("illegal", "Not legal")):
        if chosen := [_with_reasons(play, width) for play in plays if play["verdict"] == verdict]:
            parts.append("\n".join([f"{heading}:", *chosen]))
    if unread := answer.get("unread"):
        heading = _wrapped("Text that could not be read, so plays may be missing:", width)
        lines = (_wrapped(f"{item['card']}: {item['text']}", width, 2) for item in unread)
        parts.append("\n".join([heading, *lines]))
    if read_as := how_read(answer):
        parts.append("\n".join(_wrapped(line, width) for line in read_as))
    return "\n\n".join(parts + warnings_of(answer, width))


def warnings_of(answer: Data, width: int) -> list[str]:
    """The paragraph, if any, that says what a converted position lacks."""
    lines = [_wrapped(warning, width, 2) for warning in answer.get("warnings", ())]
    heading = _wrapped("Not carried over from the file, so this may be wrong:", width)
    return ["\n".join([heading, *lines])] if lines else []


def _wrapped(text: str, width: int, indent: int = 0) -> str:
    text = one_line(text).replace("(CR ", _UNBROKEN_CITATION)
    lines = "\n".join(wrap(text, width, " " * indent, " " * (indent + 2)))
    return lines.replace(_UNBROKEN_CITATION, "(CR ")


def _describe(play: Data) -> str:
    action, name = play["action"], play.get("face") or play["card"]
    if action == "pay":
        return f"Pay for {name}: {play['text']}" + (
            f" (X={play['x']['value']})" if play["x"] else ""
        )
    words = f"{_VERBS.get(action, action)} {name}"
    if play["zone"] != _USUAL_ZONES.get(action, play["zone"]):
        words += f" from {play['zone']}" + " zone" * (play["zone"] == "command")
    via = "" if play.get("via") in (None, "normal") else play["via"]
    via = "alternative cost" if via == "alternative" else via
    if play.get("granted_by"):
        via = f"{via} by {play['granted_by']}".strip()
    x = play.get("x")
    ways = [via, *(play.get("options") or ()), f"X={x['value']}" if x else ""]
    repeats = (play.get("repeats") or {}).items()
    ways += [f"{name} x{times['value']}" for name, times in repeats if times["value"]]
    if any(ways):
        words += f" ({', '.join(filter(None, ways))})"
    if action in ("activate", "special") and play.get("text"):
        text = re.sub(r" \([^()]*\)", "", play["text"])
        words += f": {textwrap.shorten(text, 70, placeholder='...')}"
    return words


def _rows(play: Data) -> list[Row]:
    """One row for each payment; only the first names the play."""
    rows: list[Row] = []
    for payment in play.get("payments") or [play.get("payment") or {}]:
        cost = payment.get("total_cost") or play.get("total_cost")
        row = {
            "Play": "or" if rows else _describe(play),
            "Cost": cost if cost and play["action"] != "land" else "",
            **{heading: _counted(payment.get(key) or []) for heading, key in _USES.items()},
            "Life": str(payment.get("life") or "") + " (lethal)" * bool(payment.get("lethal")),
            "Notes": "; ".join(_payment_notes(payment) + ([] if rows else _play_notes(play))),
        }
        rows.append({heading: one_line(cell.strip()) for heading, cell in row.items()})
    return rows


def _counted(names: list[str]) -> str:
    """Names with their counts, joined by semicolons since names have commas."""
    counts = Counter(name.split(" // ")[0] for name in names)
    return "; ".join(f"{count} {name}" if count > 1 else name for name, count in counts.items())


def _play_notes(play: Data) -> list[str]:
    notes = []
    for name, span in {"X": play.get("x"), **(play.get("repeats") or {})}.items():
        if span and span["min"] != span["max"]:
            top = "or more" if span["max"] is None else f"to {span['max']}"
            gaps = ", ".join(map(str, span.get("except") or ()))
            notes.append(f"{name} can be {span['min']} {top}" + f" except {gaps}" * bool(gaps))
    notes += [reason["message"] for reason in play["reasons"]]
    for each in play.get("countered_by") or ():
        if not (each["unless"] and each["certain"] and play.get("payment")):  # Else it is owed.
            unless = f" unless you pay {each['unless']}" if each["unless"] else ""
            notes.append(
                f"{each['card']} {'counters' if each['certain'] else 'may counter'} it{unless}"
            )
    after = play.get("after") or {}
    for kind, count in (after.get("counters") or {}).items():
        notes.append(f"enters with {count} {kind} counter{'s' * (count != 1)}")
    if after.get("goes_to") not in (None, "battlefield", "graveyard"):
        notes.append(f"goes to {after['goes_to']}")
    elif after.get("goes_to") == "graveyard" == play["zone"]:
        notes.append("goes back to graveyard")
    return notes


def _payment_notes(payment: Data) -> list[str]:
    """What a payment does that has no column."""
    steps = [step for step in payment.get("steps") or () if isinstance(step, dict)]
    notes = []
    if modes := payment.get("modes"):
        notes.append(f"mode{'s' * (len(modes) > 1)} {', '.join(map(str, modes))}")
    if first := [step["card"] for step in steps if step.get("before") and step.get("card")]:
        notes.append(f"first use {_counted(first)}")
    for step in steps:
        amount = step.get("amount") or 0
        if step["do"] in ("player_counters", "remove_counters", "put_counters") and amount:
            verb = {"player": "pay", "remove": "remove", "put": "add"}[step["do"].split("_")[0]]
            kind = step.get("counter") or ""
            unit = "" if kind in ("energy", "loyalty") else "counter" + "s" * (amount != 1)
            notes.append(" ".join(filter(None, (verb, str(amount), kind, unit))))
        elif step["do"] == "mill":
            notes.append(f"mill {amount}")
        elif step["do"] in ("reveal", "untap") and step.get("card"):
            notes.append(f"{step['do']} {step['card']}")
    notes += map(_owing, payment.get("owed") or ())
    if payment.get("floating"):
        notes.append(f"{payment['floating']} left over")
    notes += [merit["message"] for merit in (payment.get("why") or ())[:_MOST_MERITS]]
    if payment.get("optimal") is False:
        notes.append("not proved best")
    return notes


def _owing(owed: Data) -> str:
    name = owed["card"].split(" // ")[0]
    if owed["cost"] is None:
        return f"{name} counters it, unless it was targeted earlier this turn"
    outlook = {True: "can pay", False: "cannot pay", None: "may not be able to pay"}[
        owed["payable"]
    ]
    is_idle = owed.get("note") and owed["payable"] is not None
    return f"then {name} asks {owed['cost']}, which you {'need not pay' if is_idle else outlook}"


def _sum(play: Data) -> str:
    """`{1}{U} (mana cost) + {1} (Thalia) = {2}{U}`; nothing if the total says it all."""
    lines = play.get("cost_breakdown") or []
    mana = [line for line in lines if line["mana"]]
    if len(mana) < 2 and (len(mana) == len(lines) or _states_cost(play)):
        return ""
    if mana and mana[0]["kind"] not in ("base", "additional"):  # Its own cost has no mana.
        mana.insert(0, {"kind": "base", "mana": "{0}", "text": None, "card": None})
    terms = [_term(line, named=len(mana) > 1) for line in mana]
    total = " ".join(terms).removeprefix("+ ").replace(" ,", ",")
    total += f" = {play['total_cost']}" * (len(mana) > 1)
    others = [
        line["text"] + f" ({line['card']})" * bool(line["card"])
        for line in lines
        if not line["mana"]
    ]
    return "; ".join(filter(None, [total, *others]))


def _states_cost(play: Data) -> bool:
    """Whether it is an ability whose own text, which is shown, is all of its cost."""
    own = all(line["kind"] == "base" for line in play["cost_breakdown"])
    return own and play["action"] != "cast"


def _term(line: Data, named: bool) -> str:
    label = ", ".join(filter(None, (line["text"], line["card"])))
    sign = {"reduction": "-", "minimum": ", at least"}.get(line["kind"], "+")
    return f"{sign} {line['mana']}" + f" ({label})" * bool(label and named)


def _with_sum(play: Data, width: int) -> str:
    total = _sum(play)
    cost = play.get("total_cost") if play["action"] == "cast" and not total else None
    head = _wrapped(_describe(play) + f" for {cost}" * bool(cost), width, 2)
    return f"{head}\n{_wrapped(f'Cost: {total}', width, 4)}" if total else head


def _with_reasons(play: Data, width: int) -> str:
    lines = [_with_sum(play, width)]
    for reason in play["reasons"]:
        lines.append(_wrapped(f"- {_cited(reason)}", width, 4))
        if reason.get("text") and reason["code"] != "unread":
            lines.append(_wrapped(f"\u201c{reason['text']}\u201d", width, 6))
        lines += [_wrapped(_cited(each), width, 6) for each in reason.get("unusable", ())]
    if fixes := [fix for reason in play["reasons"] for fix in reason.get("fix", ())]:
        only_cost = all(fix["kind"] in _WAYS_TO_PAY for fix in fixes)
        opening = "You could pay with" if only_cost else "It would take"
        alike = Counter(fix["message"] for fix in fixes)
        needs = " and ".join(words + f" ({n} times)" * (n > 1) for words, n in alike.items())
        lines.append(_wrapped(f"{opening} {needs}.", width, 4))
    return "\n".join(lines)


def _cited(reason: Data) -> str:
    return str(reason["message"]) + f" (CR {reason.get('rule')})" * bool(reason.get("rule"))


def _widths(rows: list[Row], width: int) -> dict[str, int] | None:
    """The column widths, the widest narrowed until all fit; None if they cannot."""
    widths = {
        heading: max(len(heading), size)
        for heading in _COLUMNS
        if (size := max(columns(row[heading]) for row in rows))
    }
    while sum(widths.values()) + len(_GAP) * (len(widths) - 1) > width:
        widest = max((heading for heading in widths if heading != "Cost"), key=widths.__getitem__)
        if widths[widest] <= _LEAST_COLUMN:
            return None
        widths[widest] = min(widths[widest] - 1, width)
    return widths


def _table(rows: list[Row], width: int) -> str | None:
    # Not Rich's table: importing it would add a fifth to the time that the whole command takes.
    widths = _widths(rows, width)
    if widths is None:
        return None

    def laid_out(row: Row) -> str:
        cells = [wrap(row[key], n) for key, n in widths.items()]
        lines = zip_longest(*cells, fillvalue="")
        return "\n".join(_GAP.join(map(padded, line, widths.values())).rstrip() for line in lines)

    head = laid_out({heading: heading for heading in widths})
    rule = laid_out({heading: "-" * size for heading, size in widths.items()})
    body = list(map(laid_out, rows))
    # Where cells wrap, it takes a blank line to show where a play ends.
    between = "\n\n" if any("\n" in row for row in body) else "\n"
    return f"{head}\n{rule}\n{between.join(body)}"


def _folded(rows: list[Row]) -> list[Row]:
    """With the rarer costs among the notes, to save columns."""
    rare = ("Sacrifice", "Discard", "Return")
    folded = []
    for row in rows:
        notes = [f"{key} {row[key]}" for key in rare if row[key]] + [row["Notes"]]
        folded.append(row | dict.fromkeys(rare, "") | {"Notes": ". ".join(filter(None, notes))})
    return folded


def _list(rows: list[Row], width: int) -> str:
    lines = []
    for row in rows:
        lines.append(_wrapped(row["Play"], width))
        lines += [_wrapped(f"{key}: {row[key]}", width, 4) for key in _COLUMNS[1:] if row[key]]
    return "\n".join(lines)
