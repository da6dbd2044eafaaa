"""How long every console page takes in an old and crowded game.

python -m tests.benchmarks.pages [POSTS]

It exits with 1 if a page is over the limit, or could not be timed.
"""

import sys
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from flask import url_for
from sqlalchemy import delete

from service import inbox, links
from service.accounts.admissions import invitation_path
from service.accounts.tokens import new_token
from service.scenarios import scratch_database
from service.store.models.forums import Letter
from tests.service.web.console import Console
from webhooks.connector import Delivery

LIMIT_MS = 100
CHARACTERS = 2000
FIGHTERS = 12
ROUNDS = 15
FIRST_POST = 1_000_000
PROSE = "The rain had not let up since noon. " * 55
QUERIES = {
    "players.compose": [{}, {"do": ["attack Ogre", "attack Ogre"]}],
    "table.show": [{}, {"q": "hero 19"}],
    "sheets.index": [{}, {"after": "Hero 950"}],
    "sheets.edit": [{}, {"id": "character:hero 7"}],
    "catalog.edit": [{"kind": "npc"}, {"name": "Blade 7"}],
    "ledger.index": [{}, {"q": "hero 1999"}, {"q": "no such words"}],
}


def play(console, game, posts):
    """Each of the posts is an id, an author and a command."""
    with console.database.write() as connection:
        connection.execute(delete(Letter))
        for number, author, command in posts:
            console.skipped += timedelta(seconds=5)
            now = console.clock()
            post = Delivery("created", "412", str(number), author, author, PROSE + command, now)
            inbox.store(connection, game.forum_id, [post], "webhook", now)
    console.rule([game.id])


def crowded_game(console, posts):
    """It is all one fight, by a few of its characters, and ends with some held actions."""
    heroes = {f"Hero {n}": {"player": f"p{n}", "level": 6} for n in range(CHARACTERS)}
    game = console.load(
        catalog={f"Blade {n}": {"kind": "weapon", "min": 1, "max": n + 1} for n in range(300)},
        characters={"Ogre": {"level": 100_000, "orders": "pass"}, **heroes},
        settings={"turn_order": "free"},
    )
    fighters = ", ".join(["Ogre", *list(heroes)[:FIGHTERS]])
    console.post("gm", f"[gm]start combat with {fighters}[/gm]")
    attack = "[action]attack Ogre[/action]"
    attacks = [(FIRST_POST + n, f"p{n % FIGHTERS}", attack) for n in range(posts)]
    for start in range(0, posts, 1000):
        play(console, game, attacks[start : start + 1000])
    held = [(n, f"p{n}", "[action]ring the bell[/action]") for n in range(FIGHTERS, FIGHTERS + 30)]
    play(console, game, held)
    return console.game()


def addresses(console, game):
    """Every page in the URL map. One with an argument that is not known here raises."""
    token = new_token()
    with console.database.write() as connection:
        invitation_path(connection, token, "", {"games": [game.id], "forums": []}, console.clock())
    arguments = {
        "game": game.name,
        "forum_id": game.forum_id,
        "number": 1,
        "first": 1,
        "post": FIRST_POST,
        "kind": "xenforo",
        "token": token,
        "key": links.key_for(bytes.fromhex(game.secret), game.id, game.last_ruling - 40),
        "filename": "console.css",
    }
    with console.app.test_request_context():
        return [
            url_for(rule.endpoint, **{name: arguments[name] for name in rule.arguments}, **query)
            for rule in console.app.url_map.iter_rules()
            if "GET" in rule.methods
            for query in QUERIES.get(rule.endpoint, [{}])
        ]


def timed(client, address):
    """Its status, and the medians of its wall and processor times in milliseconds."""
    times = []
    for _ in range(ROUNDS):
        wall, processor = perf_counter(), process_time()
        with client.get(address, follow_redirects=True) as response:
            times.append((perf_counter() - wall, process_time() - processor))
    return response.status_code, *(1000 * median(each) for each in zip(*times, strict=True))


def main(posts=100_000):
    with scratch_database() as database, TemporaryDirectory() as folder:
        console = Console(database, Path(folder))
        game = crowded_game(console, posts)
        console.app.testing = False  # A page that fails is reported with the rest.
        operator = console.sign_in("Odile", operator=True)
        results = {address: timed(operator, address) for address in addresses(console, game)}
    print(f"{game.last_ruling:,} rulings and {CHARACTERS:,} characters\n wall ms   CPU ms  status")
    for address, (status, wall, processor) in sorted(results.items(), key=lambda row: -row[1][1]):
        print(f"{wall:8.1f} {processor:8.1f} {status:7}  {address}")
    return any(status != 200 or wall > LIMIT_MS for status, wall, _ in results.values())


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
