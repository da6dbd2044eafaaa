"""Many games with many timers. One game is played, and its rows are copied to make the others."""

from datetime import datetime, timedelta
from time import sleep, time

from sqlalchemy import String, cast, delete, insert, literal, select, true

from service.store.models.forums import Letter, Thread
from service.store.models.games import GameRow, RecordRow, SceneRow, TimerRow
from tests.benchmarks.rows import Row

GAMES = 1000
TIMERS_EACH = 100
IDLE_SECONDS = 10
_SECONDS_TO_PREPARE = 15


def timers(bench):
    server = bench.game(TIMERS_EACH)
    due = _rest(server.console, first_wakes_in=_SECONDS_TO_PREPARE + IDLE_SECONDS)
    with server.database.write() as connection:
        connection.execute(delete(Letter))
        _multiply(connection, server.game.id)
    pending = server.rows_in("timers")
    server.serve()
    sleep(due - 1 - IDLE_SECONDS - time())
    before = server.cpu_seconds()
    sleep(IDLE_SECONDS)
    share = (server.cpu_seconds() - before) / IDLE_SECONDS
    notices = server.replies.take(GAMES, saying="is fully rested")
    server.stop()
    measure = f"Idle, with {pending:,} timers over {GAMES:,} games"
    yield Row(measure, f"{share:.1%} of a core", target="under 1%", met=share < 0.01)
    fired = max(datetime.fromisoformat(notice["timestamp"]).timestamp() for _, notice in notices)
    yield Row(
        f"The latest of {GAMES:,} timers that fall due together, one in each game",
        f"{fired - due:.2f} s late",
        f"its notice delivered after {notices[-1][0] - due:.2f} s",
        target="at most 2 s",
        met=fired - due <= 2,
    )


def _rest(console, first_wakes_in):
    """Everyone rests for a day, which one began nearly a day ago. Gives that one's deadline."""
    console.skipped = timedelta(days=-1, seconds=first_wakes_in)
    for player in range(TIMERS_EACH):
        console.post(f"p{player}", "[action]rest[/action]")
        console.skipped = timedelta()
    return console.referee.next_deadline().timestamp()


def _multiply(connection, original):
    numbers = select(literal(original + 1).label("n")).cte(recursive=True)
    numbers = numbers.union_all(select(numbers.c.n + 1).where(numbers.c.n + 1 < original + GAMES))
    game, label = numbers.c.n, "copy-" + cast(numbers.c.n, String)
    copies = {
        GameRow: {"id": game, "name": label, "setup_version": label, "cast_version": label},
        Thread: {"id": game, "game_id": game, "remote_id": label},
        SceneRow: {"game_id": game, "thread": label},
        RecordRow: {"game_id": game},
        TimerRow: {"game_id": game},
    }
    for model, changed in copies.items():
        columns = model.__table__.c
        rows = select(*(changed.get(column.key, column) for column in columns))
        rows = rows.select_from(numbers.join(model, true()))
        connection.execute(insert(model).from_select(columns.keys(), rows))
