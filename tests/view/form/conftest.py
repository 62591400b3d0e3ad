import pytest

from tests.view.form.stand_ins import User


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


@pytest.fixture
def user(path):
    return User(path)
