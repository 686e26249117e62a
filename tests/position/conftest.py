import pytest

from tests.position.other_files import fill_store


@pytest.fixture(scope="session")
def _sample_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("sample-cards")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CASTABLE_HOME", str(home))
        fill_store()
    return home


@pytest.fixture
def sample_cards(_sample_home, castable_home, monkeypatch):
    """A store of the invented cards and their Arena ids, which the test must not change."""
    monkeypatch.setenv("CASTABLE_HOME", str(_sample_home))
