"""Progress bars."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Stage = Callable[[str, int | None], Callable[[int], None]]
"""Begins a bar with a title and a size, and gives the function that moves it on."""


@contextmanager
def progress(redraws_itself: bool = True) -> Iterator[Stage]:
    """Progress bars on standard error, if that is a terminal.

    Redrawing takes a thread, which a command that forks must not have.
    """
    if not sys.stderr.isatty():
        yield lambda title, size: lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, auto_refresh=redraws_itself) as bars:

        def stage(title: str, size: int | None) -> Callable[[int], None]:
            task = bars.add_task(title, total=size)
            return lambda done: bars.update(task, advance=done, refresh=not redraws_itself)

        yield stage
