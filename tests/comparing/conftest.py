from tests.checking.conftest import run, write

__all__ = ["run", "write"]
