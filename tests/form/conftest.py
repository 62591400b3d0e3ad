import pytest

from tests.form.stand_ins import User
from tests.view.conftest import all_the_time_to_think, failing, no_hidden_failures  # noqa: F401


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


@pytest.fixture
def user(path):
    return User(path)
