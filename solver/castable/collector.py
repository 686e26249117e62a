"""Keeps Python's garbage collector out of a question.

What a question builds is freed by reference counts as it ends. A collection in the middle would
find nothing, and would age those objects and so bring on full ones. One that falls due is put off
until the answer is given.
"""

import gc


def pause() -> bool:
    """Returns what `resume` needs. A `with` would make an object, and that could start a pass."""
    was_on = gc.isenabled()
    gc.disable()
    return was_on


def resume(was_on: bool) -> None:
    if was_on:
        gc.enable()
