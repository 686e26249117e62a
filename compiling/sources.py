"""The packages, and those of their modules that pyproject.toml says to compile."""

import shutil
import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent


def copy_packages(checkout: Path, folder: Path) -> list[Path]:
    """Copies the wheel's packages into a folder. Returns the modules to compile, relative to it."""
    with (checkout / "pyproject.toml").open("rb") as file:
        wheel = tomllib.load(file)["tool"]["hatch"]["build"]["targets"]["wheel"]
    for package in map(Path, wheel["packages"]):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(checkout / package, folder / package.name, ignore=ignore)
    modules = wheel["hooks"]["custom"]["modules"]
    return [Path(*part.split("."), f"{name}.py") for part in modules for name in modules[part]]
