import pytest

from gwbasic import Session
from gwbasic.errors import BasicError


@pytest.fixture
def drive(tmp_path):
    """Drive C:, with a secret beside it."""
    (tmp_path / "SECRET.TXT").write_bytes(b"10 REM secret\r\n")
    (tmp_path / "c").mkdir()
    return tmp_path / "c"


@pytest.fixture
def basic(drive):
    with Session(machine="ega", folder=drive, speed="max") as session:
        yield session


@pytest.fixture
def error_of(basic):
    def run(text):
        with pytest.raises(BasicError) as caught:
            basic.execute(text)
        return caught.value

    return run
