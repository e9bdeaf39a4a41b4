import pytest


@pytest.fixture(autouse=True)
def own_config(monkeypatch, tmp_path_factory):
    """Keeps the commands away from the config and the boards of whoever runs the tests."""
    folder = tmp_path_factory.mktemp("config")
    for name in ("XDG_CONFIG_HOME", "XDG_STATE_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(folder))
