import pytest

from support import ranks


@pytest.fixture
def mpi(tmp_path):
    """life-mpi under mpirun, in the test's own folder."""
    if not ranks.is_available():
        pytest.skip("life-mpi is not built")
    launcher = ranks.LifeMpi(tmp_path)
    yield launcher
    launcher.end_jobs()
