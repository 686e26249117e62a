"""python -m compiling [FOLDER]

Copies the packages into FOLDER and compiles the modules that pyproject.toml lists, so that FOLDER
can go on PYTHONPATH. Without FOLDER, it checks that they can be translated, and needs no compiler.
"""

import argparse
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from compiling.extensions import compile_c, translate
from compiling.sources import CHECKOUT, copy_packages


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    folder = parser.parse_args().folder
    if folder and folder.exists() and any(folder.iterdir()):
        sys.exit(f"compiling: {folder} is not empty")
    folder = folder and folder.resolve()
    with TemporaryDirectory() as scratch, chdir(scratch):
        extensions = translate(copy_packages(CHECKOUT, Path(scratch)))
        if folder:
            copy_packages(CHECKOUT, folder)
            compile_c(extensions, folder)


if __name__ == "__main__":
    main()
