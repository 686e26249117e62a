"""The answer to `castable odds` as tables and bars."""

from math import ceil
from typing import Any

from rich.console import Console
from rich.progress_bar import ProgressBar
from rich.table import Column, Table
from rich.text import Text

from castable.cli.terminal import one_line

Figure = dict[str, float] | None
_BAR = 20
_TURN, _BESIDE_THE_TURNS = 7, 32
"""The width of a turn's column, and of the names and the bars together."""
_MOST_GAPS = 8
_TITLES = {"castable": "Drawn and castable", "if_drawn": "Castable, if drawn"}


def show(answer: dict[str, Any], in_detail: bool) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    order = "on the draw" if answer["on_the_draw"] else "on the play"
    name = f"{one_line(answer['name'])}: " if answer["name"] else ""
    mulligan = answer["mulligan"]
    console.print(f"{name}{answer['games']:,} games {order}, with 95% intervals.")
    taken = f" Did so in {mulligan['games'] / answer['games']:.0%} of games."
    console.print(mulligan["text"] + taken * bool(mulligan["games"]))
    turns = range(len(answer["odds"][0]["turns"]))
    if in_detail:
        tables = [_one_card(card) for card in answer["odds"]]
    else:
        fitting = max(1, (console.width - _BESIDE_THE_TURNS) // _TURN)
        runs = [turns[at : at + fitting] for at in turns[::fitting]]
        tables = [_all_cards(answer["odds"], key, run) for key in _TITLES for run in runs]
    for table in tables:
        console.print()
        console.print(table)
    if gaps := answer["not_modelled"]:
        named = [f"{one_line(gap['card'])} ({gap['games']:,})" for gap in gaps[:_MOST_GAPS]]
        more = f", and {len(gaps) - _MOST_GAPS} more" if gaps[_MOST_GAPS:] else ""
        console.print(f"\nText left out, in so many games: {'; '.join(named)}{more}.")


def _table(title: str, *columns: Column) -> Table:
    heading = Text(title, style="bold")
    return Table(*columns, title=heading, title_justify="left", box=None, padding=(0, 1, 0, 0))


def _number(header: str) -> Column:
    return Column(header, justify="right", no_wrap=True, overflow="crop")


def _all_cards(cards: list[dict[str, Any]], key: str, turns: range) -> Table:
    columns = [Column("card", overflow="fold"), *(_number(f"turn {at + 1}") for at in turns)]
    table = _table(f"{_TITLES[key]}, in %", *columns, Column(overflow="crop"))
    for card in cards:
        figures = [card["turns"][at][key] for at in turns]
        name = Text(f"{card['copies']} {one_line(card['card'].partition(' // ')[0])}")
        table.add_row(name, *map(_brief, figures), _bar(figures[-1], _BAR // 2))
    return table


def _one_card(card: dict[str, Any]) -> Table:
    columns = [c for title in _TITLES.values() for c in (_number(title), Column(overflow="crop"))]
    table = _table(f"{card['copies']} {one_line(card['card'])}", _number("turn"), *columns)
    for turn in card["turns"]:
        cells = [cell for key in _TITLES for cell in (_in_full(turn[key]), _bar(turn[key], _BAR))]
        table.add_row(str(turn["turn"]), *cells)
    return table


def _brief(figure: Figure) -> str:
    """The share, give or take the wider side of its interval."""
    if figure is None:
        return "-"
    margin = max(figure["high"] - figure["share"], figure["share"] - figure["low"])
    return one_line(f"{100 * figure['share']:.0f}±{ceil(100 * margin)}").replace("\\xb1", "+-")


def _in_full(figure: Figure) -> str:
    if figure is None:
        return "-"
    return f"{figure['share']:.1%} ({100 * figure['low']:.1f}-{100 * figure['high']:.1f})"


def _bar(figure: Figure, width: int) -> ProgressBar:
    share = figure["share"] if figure else 0
    return ProgressBar(1, share, width, complete_style="green", finished_style="green")
