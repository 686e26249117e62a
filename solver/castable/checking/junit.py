"""Results as JUnit XML: a suite for each file."""

import re
from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from castable.checking.results import Result
from castable.checking.wording import details, verdict

# XML 1.0 has no way to write these, not even as references.
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ELEMENTS = {"failed": "failure", "error": "error"}
_SKIPPED = {
    "xfailed": "expected to fail",
    "warned": "converted with warnings, and does not agree",
    "skipped": "nothing is expected",
}


def junit(results: Sequence[Result], unfinished: str | None = None) -> bytes:
    """The JUnit XML report. `unfinished` says why the run was cut short, and adds an error."""
    root = Element("testsuites", name="castable")
    files: dict[str, list[Result]] = {}
    for result in results:
        files.setdefault(result.heading.file, []).append(result)
    for file, each in files.items():
        suite = SubElement(root, "testsuite", name=_text(file))
        names: Counter[str] = Counter()
        for result in each:
            _add_case(suite, result, names)
    if unfinished:
        suite = SubElement(root, "testsuite", name="castable")
        case = SubElement(suite, "testcase", classname="castable", name="the whole run", time="0")
        SubElement(case, "error", message=_text(unfinished), type="unfinished")
    for element in (root, *root):
        _add_totals(element)
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _add_case(suite: Element, result: Result, names: Counter[str]) -> None:
    heading, status = result.heading, result.status
    name = heading.name or heading.where
    names[name] += 1
    # Viewers merge cases of one name, and a pass could then hide a failure.
    name += f" ({names[name]})" if names[name] > 1 else ""
    seconds = f"{result.outcome.seconds:.3f}"
    case = SubElement(suite, "testcase", classname=_text(heading.file), name=_text(name))
    case.set("time", seconds)
    if status == "passed":
        return
    lines = details(result)
    misses = result.outcome.misses
    message = _SKIPPED.get(status) or (misses[0].actual if misses else lines[0])
    if result.outcome.warnings and status in _SKIPPED:
        message = result.outcome.warnings[0]
    if status == "xfailed" and heading.xfail:
        message += f": {heading.xfail}"
    element = SubElement(case, _ELEMENTS.get(status, "skipped"), message=_text(message))
    if status in _ELEMENTS:
        element.set("type", verdict(result))
    element.text = _text("\n".join([heading.where, *lines]))


def _add_totals(element: Element) -> None:
    cases = list(element.iter("testcase"))
    element.set("tests", str(len(cases)))
    for key, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        element.set(key, str(len(list(element.iter(tag)))))
    element.set("time", f"{sum(float(case.attrib['time']) for case in cases):.3f}")


def _text(text: str) -> str:
    return _NOT_XML.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
