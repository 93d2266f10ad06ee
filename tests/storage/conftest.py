import pytest

from storage import builds
from storage.database import Database
from tests.storage.stored import TVM


@pytest.fixture
def db(tmp_path):
    with Database(tmp_path / "what? 100%.db", create=True) as db:
        with db.writing() as transaction:
            builds.add(transaction, TVM)
        yield db
