"""The ledger, and what happens when ruling fails or many rule at once."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from service.referee import parts, timers
from service.referee.ledger import changes_of
from service.store.models.forums import Arrival
from service.store.models.games import EntryRow, ItemRow, RecordRow
from service.worker.worker import Worker
from tests.service.referee.campaign import minute
from tests.service.transport.processes import until


@contextmanager
def failing(module, name, error, when=lambda *_: True):
    real = getattr(module, name)

    def fail(*arguments, **options):
        if when(*arguments):
            raise error
        return real(*arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, name, fail)
        yield


def is_cursed(_table, post):
    return post.id.endswith("cursed")


def test_the_ledger_alone_gives_the_present_state(game):
    game.post("[action]attack Ogre[/action] [action]juggle knives[/action]")
    game.post("[gm]approve[/gm] [gm]damage Bram 5[/gm] [gm]undo[/gm]", "1")
    game.post("[action]rest[/action]", "58")
    game.load(game.text + "  Wolf: {level: 1}\n")
    game.now = minute(3000)
    game.settle()
    state = defaultdict(dict)
    for entry in game.rows(EntryRow):
        for change in changes_of(entry):
            assert state[change.entity].pop(change.key, None) == change.before
            if change.after is not None:
                state[change.entity][change.key] = change.after
    stored = {record.entity: record.data for record in game.rows(RecordRow)}
    assert {entity: record for entity, record in state.items() if record} == stored


def test_a_post_that_raises_is_set_aside_and_can_be_tried_again(game_on_each_database):
    game = game_on_each_database
    with failing(parts, "rule", KeyError("bug"), is_cursed):
        for post, amount in [("a", 1), ("cursed", 10), ("b", 100), ("cursed", 10)]:
            game.deliver(f"[gm]damage Ogre {amount}[/gm]", "1", post=post)
        game.settle()
        assert (game.value("Ogre"), game.queue(), len(game.replies())) == (199, ["fault"], 3)
        game.post("[gm]approve[/gm]", "1")
        assert (game.value("Ogre"), game.queue()) == (199, ["fault"])
    game.post("[gm]approve[/gm]", "1")
    assert (game.value("Ogre"), game.queue()) == (189, [])


def test_games_that_share_a_commit_do_not_share_a_fault(game):
    for thread in ("500", "501"):
        game.load(game.text.replace("abbey", f"keep-{thread}").replace("412", thread))
    game.now = minute(61)
    for thread, post in [("412", "a"), ("500", "cursed"), ("501", "b")]:
        game.deliver("[gm]damage Ogre 7[/gm]", "1", post=post, thread=thread)
    with failing(parts, "rule", KeyError("bug"), is_cursed), Worker(game.database, game.clock):
        until(lambda: not game.rows(Arrival))
    ogres = [row.data["hp"] for row in game.rows(RecordRow) if row.data.get("name") == "Ogre"]
    assert (ogres, [item.kind for item in game.rows(ItemRow)]) == ([293, 300, 293], ["fault"])


def test_a_timer_that_raises_is_set_aside_and_can_be_tried_again(game):
    game.post("[action]rest[/action]")
    game.now = minute(3000)
    with failing(timers, "fire", KeyError("bug")):
        game.post("[gm]damage Ogre 1[/gm]", "1")
    assert (game.value("Mira"), game.value("Ogre"), game.queue()) == (100, 299, ["fault"])
    game.post("[gm]approve[/gm]", "1")
    assert (game.value("Mira"), game.queue()) == (600, [])


def test_a_database_error_loses_nothing_and_blames_no_post(game):
    game.post("[sheet=Nyx]str 12[/sheet]", "59")
    game.deliver("[gm]approve[/gm]", "1")
    game.deliver("[gm]damage Ogre 1[/gm]", "1", post="cursed")
    full = OperationalError("INSERT", {}, Exception("disk full"))
    with failing(parts, "rule", full, is_cursed), pytest.raises(OperationalError):
        game.settle()
    assert (len(game.rows(Arrival)), game.queue()) == (2, ["held"])
    with pytest.raises(AttributeError):
        game.value("Nyx")
    game.settle()
    assert (game.value("Nyx", "str"), game.value("Ogre"), game.queue()) == (12, 299, [])


def test_a_post_whose_row_the_database_refuses_holds_up_no_other(game):
    with game.database.write() as connection:
        connection.exec_driver_sql(
            "CREATE TRIGGER refuse BEFORE INSERT ON ledger WHEN NEW.post LIKE '%cursed'"
            " BEGIN SELECT RAISE(ABORT, 'no'); END"
        )
    for post, amount in [("a", 1), ("cursed", 10), ("b", 100)]:
        game.deliver(f"[gm]damage Ogre {amount}[/gm]", "1", post=post)
    game.settle()
    assert (game.value("Ogre"), game.queue()) == (199, ["fault"])


def test_many_referees_apply_each_post_once_and_in_order(game_on_each_database):
    game = game_on_each_database
    game.now = minute(500)
    for number in range(100):
        game.deliver("[gm]damage Ogre 1[/gm]", "1", post=str(number), at=minute(number))
    with ThreadPoolExecutor(4) as pool:
        for settling in [pool.submit(game.settle) for _ in range(4)]:
            settling.result()
    order = [entry.post.partition(":")[2] for entry in game.rows(EntryRow) if entry.post]
    assert (game.value("Ogre"), order) == (200, [str(number) for number in range(100)])


def test_a_batch_costs_no_more_statements_than_one_post(game):
    statements = []
    event.listen(game.database.engine, "before_execute", lambda *_: statements.append(None))
    game.database.close()

    def cost(posts):
        for _ in range(posts):
            game.deliver("[gm]damage Ogre 1[/gm]", "1")
        statements.clear()
        game.referee.advance(game.id)
        return len(statements)

    cost(1)
    assert cost(21) == cost(1)
