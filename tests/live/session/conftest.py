from tests.table.conftest import alley  # noqa: F401
