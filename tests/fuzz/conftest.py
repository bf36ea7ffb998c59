from tests.table.conftest import client, room, table

__all__ = ["client", "room", "table"]
