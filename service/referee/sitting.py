"""One transaction's view of one game: its set-up, its state and its threads."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select, update

from rules import Cast, Dice, KeyedDice, Table, changes_cast, member_of
from rules.rulings import Record, Ruling
from service.forums import forum_dialect, is_pasted
from service.links import PUBLIC_ADDRESS
from service.outbox import Draft, enqueue
from service.referee.pasted import BoardDice, without_left_out
from service.referee.rows import Rows, rows_of
from service.referee.setups import casts, new_version, setup_of
from service.store.models.forums import Forum, Thread
from service.store.models.games import GameRow, PostRow, RecordRow, RevisionRow, SceneRow
from webhooks.markup import Dialect, PostReading, read_post

MAIN_SCENE = "scene"
"""The scene that a game begins in. What is done in an out-of-character thread is done here."""

type DiceMaker = Callable[[bytes], Dice]

_FIXED = (GameRow.id, GameRow.name, GameRow.forum_id, GameRow.archived, GameRow.setup_version)
_MOVING = (
    GameRow.cast_version,
    GameRow.last_entry,
    GameRow.last_ruling,
    GameRow.last_item,
    GameRow.last_timer_at,
    GameRow.gms_alerted_at,
)
_THIS_GAME = GameRow.id == bindparam("game")
_READ = select(*_FIXED, *_MOVING, Forum.kind, Forum.settings).join(Forum).where(_THIS_GAME)
_READ = _READ.add_columns(PUBLIC_ADDRESS.label("address"))
# The weaker lock lets other transactions add rows that refer to the game.
_LOCK = select(GameRow.id).where(_THIS_GAME).with_for_update(key_share=True)
_LOCK_IF_FREE = _LOCK.with_for_update(key_share=True, skip_locked=True)
_WRITE = update(GameRow).where(_THIS_GAME)
_THREADS = select(Thread.id, Thread.remote_id, Thread.scene, Thread.linked_at, Thread.caught_up_to)
_THREADS = _THREADS.where(Thread.game_id == bindparam("game"))
_RECORDS = rows_of(RecordRow)
_OTHERS_RECENT_POSTS = (
    select(PostRow.key)
    .where(PostRow.game_id == bindparam("game"), PostRow.author != bindparam("by"))
    .order_by(PostRow.created_at.desc())
    .limit(100)
)
_QUOTABLE = select(RevisionRow.text).where(
    RevisionRow.game_id == bindparam("game"), RevisionRow.post.in_(_OTHERS_RECENT_POSTS)
)


def lock_game(connection: Connection, game_id: int, *, wait: bool = True) -> bool:
    """Takes the game's lock until the transaction ends, and says whether it did."""
    if connection.dialect.name == "sqlite":
        return True  # Its one writer holds every lock.
    return connection.scalar(_LOCK if wait else _LOCK_IF_FREE, {"game": game_id}) is not None


class Sitting:
    """The rules' `World`. To change the game, lock it first and call `write` at the end."""

    def __init__(
        self, connection: Connection, game_id: int, now: datetime, dice: DiceMaker = KeyedDice
    ) -> None:
        self._stored = stored = connection.execute(_READ, {"game": game_id}).one()
        self.game = GameRow(**{c.key: getattr(stored, c.key) for c in (*_FIXED, *_MOVING)})
        """Without the columns that `setup` is made from."""
        self.forum_kind: str = stored.kind
        self.is_pasted = is_pasted(stored.kind, stored.settings)
        self.public_address: str | None = stored.address
        self.connection = connection
        self.now = now
        self.rows = Rows(connection, game_id)
        self.drafts: list[Draft] = []
        self.setup = setup_of(connection, game_id, self.game.setup_version)
        self.first_new_item = self.game.last_item + 1
        self.no_timer_before: datetime | None = None
        """Once known, this spares each post a look at the timers."""
        own_dice = dice(self.setup.secret)
        self.board_dice = BoardDice(self.rows, own_dice)
        self._dice = self.board_dice if self.is_pasted else own_dice

    @cached_property
    def dialect(self) -> Dialect:
        return forum_dialect(self.forum_kind, self._stored.settings)

    @cached_property
    def threads(self) -> dict[int, Row[Any]]:
        found = self.connection.execute(_THREADS, {"game": self.game.id})
        return {thread.id: thread for thread in found}

    def read(self, post: PostRow, text: str) -> PostReading:
        def quotable() -> Iterable[str]:
            self.rows.write()
            return self.connection.scalars(_QUOTABLE, {"game": self.game.id, "by": post.author})

        setup = self.setup
        reading = read_post(
            text,
            self.dialect,
            labels=setup.labels,
            roll_tags=setup.settings.roll_tags,
            quotable=quotable,
        )
        return without_left_out(self.rows, post.key, text, reading) if self.is_pasted else reading

    def is_gm(self, account: str) -> bool:
        return account in self.setup.gms

    def is_playing(self, account: str) -> bool:
        return self.is_gm(account) or bool(self.cast().of_player(account))

    def is_ooc(self, scene: str) -> bool:
        row = self.rows.get(SceneRow, scene)
        return row is not None and row.ooc

    def thread_of(self, scene: str) -> str | None:
        """Where a scene's news goes: the main scene's thread, if its own is no longer watched."""
        rows = (self.rows.get(SceneRow, entity) for entity in (scene, MAIN_SCENE))
        return next((row.thread for row in rows if row and row.thread), None)

    def table(self, scene: str, at: datetime) -> Table:
        played = MAIN_SCENE if self.is_ooc(scene) else scene
        return Table(self.setup.rules, self, played, self._dice, at)

    def record(self, entity: str) -> Record:
        row = self.rows.get(RecordRow, entity)
        return row.data if row else {}

    def cast(self) -> Cast:
        return casts.get(self.game.cast_version, self._read_cast)

    def store(self, ruling: Ruling) -> None:
        """Makes the ruling's records the present state."""
        if changes_cast(ruling.changes):
            self._recast(ruling)
        for entity, record in ruling.records.items():
            if not record:
                self.rows.remove(RecordRow, entity)
            elif row := self.rows.get(RecordRow, entity):
                row.data = dict(record)
                self.rows.save(row)
            else:
                self.rows.add(RecordRow(entity=entity, data=dict(record)))

    def write(self) -> None:
        game, drafts, self.drafts = self.game, self.drafts, []
        self.rows.write()
        enqueue(self.connection, drafts, game_id=game.id, forum_id=game.forum_id, now=self.now)
        moving = {column.key: getattr(game, column.key) for column in _MOVING}
        if any(getattr(self._stored, name) != value for name, value in moving.items()):
            self.connection.execute(_WRITE, {"game": game.id, **moving})

    def _read_cast(self) -> Cast:
        members = (member_of(row.entity, row.data) for row in self.rows.find(RecordRow, _RECORDS))
        return Cast(filter(None, members))

    def _recast(self, ruling: Ruling) -> None:
        changed = {entity: member_of(entity, record) for entity, record in ruling.records.items()}
        members = {**self.cast().members, **changed}
        self.game.cast_version = new_version()
        casts.get(self.game.cast_version, lambda: Cast(filter(None, members.values())))
