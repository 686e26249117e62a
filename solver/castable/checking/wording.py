"""Results in words, for the terminal, JUnit and pytest alike."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from castable.checking.results import Data, Result

_PLAIN = re.compile(r"[A-Za-z][\w '/.-]*[\w.]|[0-9]+ [A-Za-z][\w '/.-]*\w")
_NOT_TEXT = {"true", "false", "null", "yes", "no", "on", "off"}


def flow(value: Any) -> str:
    """Data as one line of YAML, as a person would type it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow(key)}: {flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(flow, value)) + "]"
    if isinstance(value, str) and _PLAIN.fullmatch(value) and value.lower() not in _NOT_TEXT:
        return value
    return json.dumps(value, ensure_ascii=not str(value).isprintable())


def title(result: Result) -> str:
    heading = result.heading
    return f"{heading.name} ({heading.where})" if heading.name else heading.where


def verdict(result: Result) -> str:
    """One word for what went wrong."""
    if result.status == "failed" and result.outcome.grade == "right":
        return "xpassed"
    if result.status == "warned" and result.outcome.grade == "right":
        return "warning"
    return result.outcome.grade or result.status


def details(result: Result) -> list[str]:
    """Each unmet expectation, with what is so instead and why."""
    if result.outcome.error:
        return [result.outcome.error]
    if verdict(result) == "xpassed":
        return ["it is marked `xfail`, but it passes"]
    lines = []
    for miss in result.outcome.misses:
        lines += [f"expected  {flow(miss.expected)}"] if miss.expected else []
        lines += [f"actual    {miss.actual}", *(f"reason    {cited(r)}" for r in miss.reasons)]
    return lines + [f"warning   {warning}" for warning in result.warnings]


def cited(reason: Data) -> str:
    rule = f" (CR {reason['rule']})" if reason.get("rule") else ""
    return f"{reason['code']}: {reason['message']}{rule}"


def score(results: Sequence[Result]) -> str:
    grades = Counter(result.outcome.grade for result in results)
    share = f" ({100 * grades['right'] / len(results):.1f}%)" if results else ""
    return (
        f"{grades['right']}/{len(results)} right{share}, "
        f"{grades['declined']} declined, {grades['wrong']} wrong"
    )


def summary(results: Sequence[Result]) -> list[str]:
    graded = [result for result in results if result.outcome.grade]
    target_tests = [r for r in graded if r.outcome.checked or r.outcome.misses]
    warned = [result for result in target_tests if result.heading.warnings]
    lines = []
    if warned:
        lines.append(
            f"With no warning: {score([r for r in target_tests if not r.heading.warnings])}"
        )
        lines.append(f"With warnings, which fail no run: {score(warned)}")
    counts = Counter(result.status for result in results)
    notes = {
        "failed as expected": counts["xfailed"],
        "passed though marked xfail": sum(verdict(result) == "xpassed" for result in results),
        "right with an empty `expect`": len(graded) - len(target_tests),
        "right only by what seems a slip": sum(verdict(result) == "warning" for result in results),
        "skipped, with nothing expected": counts["skipped"],
        "could not be read": counts["error"],
    }
    told = [f"{count} {note}" for note, count in notes.items() if count]
    return [*lines, "; ".join([score(graded), *told])]
