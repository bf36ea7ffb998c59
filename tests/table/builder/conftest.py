import pytest

from tests.table.builder.building import Building


@pytest.fixture
def draft(client):
    return Building(client)
