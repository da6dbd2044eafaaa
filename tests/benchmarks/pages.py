"""Every console page, in the old game and in a new one, each with a fight and some held actions."""

from functools import partial
from time import perf_counter
from urllib.parse import urlencode

from flask import url_for

from service import links
from service.accounts.admissions import invitation_path
from service.accounts.tokens import new_token
from tests.benchmarks.rows import Row, in_turns, ms
from tests.benchmarks.servers import ATTACK

LIMIT_SECONDS = 0.1
FIGHTERS = 12
HELD = 30
QUERIES = {
    "players.compose": [{}, {"do": ["attack Ogre"]}, {"do": ["attack Ogre"] * 2}],
    "table.show": [{}, {"q": "hero 19"}],
    "sheets.index": [{}, {"after": "Hero 950"}],
    "sheets.edit": [{}, {"id": "character:hero 7"}],
    "catalog.edit": [{"kind": "npc"}, {"name": "Blade 7"}],
    "ledger.index": [{}, {"q": "hero 1999"}, {"q": "no such words"}],
}


def pages(bench):
    new = bench.game(FIGHTERS + HELD).serve()
    new.seconds_a_post(1)
    in_old, in_new = _visits(bench.old_game), _visits(new)
    for page in in_old:
        # The composer remembers its odds, so only its first answer says what they cost.
        large, small = in_turns(1 if "do=" in page else 5, in_old[page], in_new[page])
        times = ms(large), f"new game {ms(small)}"
        yield Row(
            f"Page `{page}`", *times, None, f"under {ms(LIMIT_SECONDS)}", large < LIMIT_SECONDS
        )
    new.stop()


def _visits(server):
    """For every page in the URL map. One with an argument that is not known here raises."""
    console = server.console
    start_of_the_fight = console.game().last_ruling + 1
    _set_the_scene(server)
    game, token = console.game(), new_token()
    with console.database.write() as connection:
        invitation_path(connection, token, "", {"games": [game.id], "forums": []}, console.clock())
    arguments = {
        "game": game.name,
        "forum_id": game.forum_id,
        "number": start_of_the_fight,
        "first": 1,
        "kind": "xenforo",
        "token": token,
        "key": links.key_for(bytes.fromhex(game.secret), game.id, game.last_ruling - HELD),
        "filename": "console.css",
    }
    operator = console.sign_in("Odile", operator=True)
    with console.app.test_request_context():
        return {
            f"{rule.rule}?{urlencode(query, doseq=True)}".rstrip("?"): partial(
                _seconds,
                operator,
                url_for(rule.endpoint, **{key: arguments[key] for key in rule.arguments}, **query),
            )
            for rule in console.app.url_map.iter_rules()
            if "GET" in rule.methods and "post" not in rule.arguments  # Only a desk has those.
            for query in QUERIES.get(rule.endpoint, [{}])
        }


def _set_the_scene(server):
    fighters = ", ".join(f"Hero {n}" for n in range(FIGHTERS))
    posts = [
        ("gm", f"[gm]start combat with Ogre, {fighters}[/gm]"),
        *((f"p{n % FIGHTERS}", ATTACK) for n in range(10 * FIGHTERS)),
        *((f"p{FIGHTERS + n}", "[action]ring the bell[/action]") for n in range(HELD)),
    ]
    for post in posts:
        server.console.post(*post)
    server.replies.take(len(posts), saying="")


def _seconds(client, address):
    began = perf_counter()
    with client.get(address, follow_redirects=True) as response:
        if response.status_code != 200:
            raise RuntimeError(f"{address} answered {response.status}.")
    return perf_counter() - began
