"""Puts the parts of `shortcuts.h` that no macro can into mypyc's C.

A name in a module is taken to be bound only once, and so is an enum's member.
"""

import re

_NAME = r" +\w+ = CPyStatics\[\d+\]; /\* '{}' \*/\n +"
_IN_A_MODULE = re.compile(
    r"(= (?:CPyStatic_\w+___globals|CPyModule_\w+);\n" + _NAME.format(r"\w+") + ")"
    r"(\w+) = ((?:CPyDict_GetItem|CPyObject_GetAttr)\(\w+, \w+\));"
)
_IN_CAPITALS = re.compile(
    r"(CONSTANT\((\w+), .*\n(?:.*\n){4}" + _NAME.format("[A-Z_]+") + ")"
    r"(\w+) = (CPyObject_GetAttr\(\2, \w+\));"
)
_ATTRIBUTE = re.compile("(" + _NAME.format(r"\w+") + r")(\w+) = CPyObject_GetAttr\((\w+, \w+)\);")
_SELDOM_RUN = re.compile(
    r"^(?=(?:PyObject \*CPyPy_|char CPyDef_\w+___top_level__|int CPyExec_).*\{$)", re.MULTILINE
)


def with_shortcuts(c: str) -> str:
    c = c.replace("type->tp_alloc(type, 0);", "allocated(type);")
    c = c.replace("Py_TYPE(self)->tp_free((PyObject *)self);", "released((PyObject *)self);")
    return _SELDOM_RUN.sub("COLD ", with_remembered_lookups(c))


def with_remembered_lookups(c: str) -> str:
    """The code, remembering where it found each name, as the interpreter does."""
    c = _IN_A_MODULE.sub(r"\1CONSTANT(\2, \3)", c)
    c = _IN_CAPITALS.sub(r"\1CONSTANT(\3, \4)", c)
    return _ATTRIBUTE.sub(r"\1ATTRIBUTE(\2, \3)", c)
