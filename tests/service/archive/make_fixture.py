"""Writes the kept database of the present schema: `python -m tests.service.archive.make_fixture`.

Run it once for each new schema. The files of released schemas are never written again.
"""

import json
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, select

from rules.rulings import Command
from service import health, links
from service.accounts.admissions import invitation_path
from service.accounts.grants import grant
from service.accounts.sessions import authenticate, open_session
from service.accounts.users import create_user, hash_password
from service.archive.backups import back_up
from service.desk.pasting import Paste, record
from service.desk.replies import mark_posted
from service.games import load_game
from service.games.editing import editing_setup
from service.games.rulesets import Choice
from service.outbox.sealing import seal_waiting
from service.polling import request_reread
from service.referee.overrides import overriding
from service.store.database import open_database
from service.store.migrations import revision_of
from service.store.models.forums import Forum, Letter, Thread
from service.web import create_app
from tests.service.archive.kept import ANA, BO, FOLDER, GM, PASSWORD, THREADS, Network

LANTERN = {
    "name": "lantern",
    "kind": "generic",
    "secret_env": "LANTERN_SECRET",
    "reply_url": "https://lantern.example/replies",
}
HEARTH = {
    "name": "hearth",
    "kind": "mybb",
    "url": "https://hearth.example",
    "username": "Turnkeeper",
    "password_env": "HEARTH_PASSWORD",
}
GAMES = {
    "ralfer": {
        "forum": LANTERN,
        "catalog": {"Broad Sword": {"kind": "weapon", "min": 4, "max": 10}},
        "characters": {
            "Mira": {"player": ANA, "level": 6, "has": ["Broad Sword"]},
            "Bram": {"player": BO, "level": 2, "hp": 50},
            "Ogre": {"level": 3},
            "Wolf": {"level": 1},
        },
    },
    "kowsauni": {
        "forum": LANTERN,
        "settings": {"turn_hours": 72, "time_zone": "Europe/London"},
        "catalog": {"Ember": {"kind": "spell", "school": "fire", "mp": 3, "dice": "2d4"}},
        "characters": {
            "Rook": {"player": ANA, "health": 6, "might": 5, "agility": 5},
            "Ivy": {"player": BO, "health": 3, "magic": 8, "trained": ["fire"], "has": ["Ember"]},
            "Troll": {"health": 8, "might": 6, "agility": 4},
        },
    },
    "spewal": {
        "forum": HEARTH,
        "catalog": {"Axe": {"kind": "weapon", "strength": 20, "damage": 32}},
        "characters": {
            "Vik": {"player": ANA, "strength": 20, "endurance": 16, "agility": 17, "has": ["Axe"]},
            "Golem": {"strength": 20, "endurance": 30},
        },
    },
    "dark-star": {
        "forum": HEARTH,
        "characters": {"Kael": {"player": ANA, "hp_max": 100}, "Wight": {"hp_max": 90}},
    },
    "might-mind-magic": {
        "forum": {"name": "desk", "kind": "desk"},
        "catalog": {"Blade": {"kind": "weapon", "value": 5}},
        "characters": {
            "Tórr": {
                "player": ANA,
                "might": 4,
                "hp_max": 40,
                "has": ["Blade"],
                "wielding": ["Blade"],
            },
            "Imp": {"hp_max": 90},
        },
    },
}


def fill(database, folder):
    network = Network(database, lead=-timedelta(hours=1))
    for name, game in GAMES.items():
        file = {"name": name, "ruleset": name, "gms": [GM], "threads": [THREADS[name]], **game}
        (path := folder / "game.yaml").write_text(json.dumps(file))
        load_game(database, path, network.now)
    play(network)
    use_the_console(network)
    leave_work_undone(network)


def play(network):
    say = network.post
    say("ralfer", GM, "[gm]damage Ogre 40[/gm]")
    say("ralfer", GM, "[gm]damage Ogre 5[/gm]")
    say("ralfer", GM, "[gm]undo[/gm]")
    say("ralfer", BO, "Bram beds down by the fire. 🔥 [action]rest[/action]")
    swing = say("ralfer", ANA, "“For the abbey!” [action]attack Wolf[/action]")
    say("ralfer", ANA, "“For the abbey!” [action]attack Wolf barehanded[/action]", edits=swing)
    say("ralfer", GM, "[gm]approve[/gm]")
    slip = say("ralfer", GM, "[gm]damage Mira 7[/gm]")
    say("ralfer", GM, "[gm]damage Mira 9[/gm]", edits=slip)

    say("kowsauni", GM, "[gm]start combat with Rook, Ivy, Troll[/gm]")
    say("kowsauni", BO, "[action]cast Ember at Troll[/action]")

    say("spewal", ANA, "[action]attack Golem with Axe[/action] [roll=Luck]2d6[/roll]")
    say("spewal", GM, "[gm]damage Vik 30[/gm]")
    say("spewal", GM, "[gm]distance Vik Golem 41[/gm]")

    say("dark-star", BO, "[sheet=Nyx]str 13, dex 11, fth 3[/sheet]")
    say("dark-star", ANA, "[action]swing from the chandelier[/action]")


def use_the_console(network):
    database, game = network.database, network.game("might-mind-magic")
    create_app(database)
    paste = Paste("first", THREADS[game.name], ANA, "[action]attack Imp[/action]", network.now)
    record(database, network.clock, game.id, paste)
    with overriding(database, network.clock, game.id, "Gwen", "a form") as override:
        override.command("scene", [Command(0, "gm", "set Imp hp 60")])
    with database.write() as connection:
        first = connection.scalar(select(func.min(Letter.id)).filter_by(game_id=game.id))
        mark_posted(connection, game.id, "letter", first)
        with editing_setup(connection, game.id, "Gwen", network.now) as draft:
            choice = Choice.written("# Our own.\nname: ours\nextends: might-mind-magic\n", "ours")
            draft.snapshot = choice.snapshot
            choice.keep_text(connection, game.id)
        create_user(connection, "Odile", hash_password(PASSWORD), operator=True)
        gwen = create_user(connection, "Gwen", hash_password(PASSWORD), operator=False)
        grant(connection, gwen.id, games=[game.id], forums=[game.forum_id])
        open_session(connection, gwen.id, network.now)
        invitation_path(connection, "a token", "For Hal", {"games": [game.id]}, network.now)
        links.set_public_address(connection, "https://referee.example")
    authenticate(database, "Gwen", "a wrong guess", {"Gwen": 5}, network.now)


def leave_work_undone(network):
    with network.database.write() as connection:
        lantern = connection.execute(select(Forum).filter_by(name="lantern")).one()
        seal_waiting(connection, lantern, network.now)
        thread = connection.scalar(select(Thread.id).filter_by(remote_id=THREADS["spewal"]))
        request_reread(connection, thread, "1", network.now)
        health.beat(connection, network.now)
    network.deliver("ralfer", GM, "[gm]damage Ogre 10[/gm]")


def main():
    with (
        TemporaryDirectory() as folder,
        closing(open_database(f"sqlite:///{folder}/kept.db")) as database,
    ):
        database.migrate()
        fill(database, Path(folder))
        with database.read() as connection:
            path = FOLDER / f"{revision_of(connection)}.backup"
        contents = back_up(database, path)
    empty = [part.table for part in contents.parts if not part.rows]
    print(f"Wrote {path}. Tables left empty: {', '.join(empty) or 'none'}.")


if __name__ == "__main__":
    main()
