"""Turns modules into C, and the C into extension modules. Both work in the current folder."""

import io
import os
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from itertools import chain
from pathlib import Path
from subprocess import run
from typing import Any

from mypyc.build import mypycify
from setuptools import Distribution, Extension
from setuptools.command.build_ext import build_ext

from compiling.c_edits import with_shortcuts
from compiling.constants import with_final_constants
from compiling.idioms import with_native_idioms
from compiling.pitfalls import heirs, pitfalls, stale_narrowings
from compiling.records import written_out

# Only the listed modules need to be well typed here, where most dependencies are not installed.
_MYPY = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
_ADVICE = "These would not behave as in Python. See Compiling in docs/architecture.md."
_STRUCTS = Path("castable/structs.py")
# Most of the time goes in calls to the interpreter. A higher level only lengthens the build.
_OPTIMIZATION = "1"
_ERRORS_APART = ["-freorder-blocks-and-partition", "-freorder-blocks-algorithm=stc"]
"""With these, GCC moves what `shortcuts.h` marks as cold out of the way."""


def translate(modules: list[Path]) -> list[Extension]:
    """Writes the modules as C. Exits, naming each place, if any would not behave as in Python."""
    if missing := [f"{path}: listed in pyproject.toml" for path in modules if not path.exists()]:
        sys.exit("\n".join(["No such module:", *missing]))
    if faults := list(_faults(modules)):
        sys.exit("\n".join([*faults, _ADVICE]))
    _rewrite(modules)
    said = io.StringIO()
    try:
        with redirect_stdout(said):
            extensions = mypycify(
                [*_MYPY, *map(str, [_STRUCTS, *modules])],
                opt_level=_OPTIMIZATION,
                debug_level="0",
                multi_file=True,
                group_name="castable._compiled",
            )
    finally:
        print(said.getvalue(), end="", file=sys.stderr)
    # mypyc only warns when it makes a generator expression eager, though that can change an answer.
    if ": warning: " in said.getvalue():
        sys.exit(_ADVICE)
    if faults := list(stale_narrowings(Path("build/ops.txt").read_text("utf-8"))):
        sys.exit("\n".join([*faults, _ADVICE]))
    if not sysconfig.get_config_var("Py_GIL_DISABLED"):  # What is remembered has no lock.
        _add_shortcuts(extensions[0])
    return extensions


def _faults(modules: list[Path]) -> Iterator[str]:
    names = {".".join(path.with_suffix("").parts) for path in (_STRUCTS, *modules)}
    for path in sorted(Path("castable").rglob("*.py")):
        source = path.read_text("utf-8")
        for line, advice in pitfalls(source) if path in modules else heirs(source, names):
            yield f"{path}:{line}: {advice}"


def _rewrite(modules: list[Path]) -> None:
    """Puts the source in the form that mypyc makes the most of."""
    shutil.copy(Path(__file__).with_name("native_structs.py"), _STRUCTS)
    sources = written_out([with_native_idioms(path.read_text("utf-8")) for path in modules])
    for path, source in zip(modules, sources, strict=True):
        path.write_text(source, "utf-8")
    for path in Path().glob("castable*/**/*.py"):
        path.write_text(with_final_constants(path.read_text("utf-8")), "utf-8")


def _add_shortcuts(library: Extension) -> None:
    for name in ("shortcuts.c", "shortcuts.h"):
        shutil.copy(Path(__file__).with_name(name), "build")
    library.sources.append("build/shortcuts.c")
    header = '#include "shortcuts.h"'
    for path in sorted(Path("build").glob("__native_*.c")):
        includes, code = path.read_text("utf-8").split("\n\n", 1)
        path.write_text("\n".join([includes, header, with_shortcuts(code)]), "utf-8")


class _ParallelBuild(build_ext):
    """Compiles on every core. setuptools alone gives the whole shared library to one."""

    def build_extensions(self) -> None:
        compile_serially = self.compiler.compile
        if self._accepts(_ERRORS_APART):
            for extension in self.extensions:
                extension.extra_compile_args += _ERRORS_APART
        with ThreadPoolExecutor(_cores()) as pool:

            def compile_each(sources: list[str], **options: Any) -> list[str]:
                objects = pool.map(lambda file: compile_serially([file], **options), sources)
                return list(chain.from_iterable(objects))

            self.compiler.compile = compile_each
            self.parallel = _cores()
            super().build_extensions()

    def _accepts(self, flags: list[str]) -> bool:
        command = getattr(self.compiler, "compiler_so", None)  # MSVC has none.
        empty_file = ["-Werror", "-fsyntax-only", "-x", "c", os.devnull]
        tried = command and run([*command, *flags, *empty_file], capture_output=True)
        return bool(tried) and tried.returncode == 0


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def compile_c(extensions: list[Extension], folder: Path) -> None:
    """Builds the extensions, and puts each in its package in the folder."""
    for extension in extensions:
        # A newer compiler's warning about generated code is no reason to go without it.
        flags = extension.extra_compile_args
        extension.extra_compile_args = [flag for flag in flags if flag != "-Werror"]
        if sys.platform == "linux":  # Calls to the interpreter then take one jump fewer.
            extension.extra_compile_args.append("-fno-plt")
        # mypyc writes the headers of a library inside a package where it does not look for them.
        extension.include_dirs.append("build/castable")
    build = _ParallelBuild(Distribution({"ext_modules": extensions}))
    build.build_lib = str(folder)
    build.ensure_finalized()
    build.run()
