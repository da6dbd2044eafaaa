"""The table for a job that reads the whole game, where a ruling reads one scene."""

from sqlalchemy import select

from rules import MemoryWorld, Table
from service.referee.sitting import MAIN_SCENE, Sitting
from service.store.models.games import RecordRow


def whole_table(sitting: Sitting, scene: str = MAIN_SCENE) -> Table:
    """With every record read in one statement."""
    world, table = MemoryWorld(), sitting.table(scene, sitting.now)
    stored = select(RecordRow.entity, RecordRow.data).where(RecordRow.game_id == sitting.game.id)
    world.records = {row.entity: row.data for row in sitting.connection.execute(stored)}
    return Table(table.game, world, table.scene, table.dice, table.now)
