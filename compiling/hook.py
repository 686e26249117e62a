"""Hatch's build hook: adds the compiled modules to a wheel, where they can be compiled."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# mypyc is no stable target: move to a newer one only when `make wheel-check` passes with it.
_TOOLS = ["mypy~=2.5.0", "msgspec>=0.19", "setuptools"]


class CompilingHook(BuildHookInterface[Any]):
    """CASTABLE_COMPILE=0 skips it, and CASTABLE_COMPILE=1 makes a failure to compile an error."""

    def dependencies(self) -> list[str]:
        return [] if _wanted() == "0" else _TOOLS

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        if version == "editable" or _wanted() == "0":
            return
        folder = Path(self._scratch.name)
        if subprocess.run([sys.executable, "-m", "compiling", folder], cwd=self.root).returncode:
            if _wanted() == "1":
                self.app.abort("Castable's modules could not be compiled.")
            self.app.display_warning("Castable is built as plain Python, which is slower.")
            return
        build_data["pure_python"], build_data["infer_tag"] = False, True
        for path in folder.rglob("*"):
            if path.suffix in (".so", ".pyd"):
                build_data["force_include"][str(path)] = path.relative_to(folder).as_posix()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def _wanted() -> str | None:
    return os.environ.get("CASTABLE_COMPILE")
