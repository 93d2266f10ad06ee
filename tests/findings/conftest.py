import pytest

from storage.database import Database


@pytest.fixture
def db(tmp_path):
    with Database(tmp_path / "db", create=True) as db:
        yield db
