"""Seeded threads of posts, edits, deletions and decisions in any mixture."""

from datetime import timedelta
from random import Random

import pytest

from service.store.models.games import ItemRow, PostRow, RecordRow, TimerRow

ACTIONS = ["attack Ogre", "attack Bram", "atack Ogre", "juggle", "rest", "pass", "status"]
PLAYERS = [*(f"[action]{text}[/action]" for text in ACTIONS), "[roll]1d6[/roll]", "Prose."]
ORDERS = ["approve", "approve all", "reject", "undo", "damage Mira 30", "skip", "end combat"]
NUMBERED = ["approve {} only", "approve {} with later", "reject {}", "undo {} all", "undo {} only"]


def write(random, author):
    if author != "1":
        return " ".join(random.choices(PLAYERS, k=random.randint(1, 3)))
    numbered = [order.format(random.randint(1, 25)) for order in NUMBERED]
    orders = random.choices([*ORDERS, *numbered, "start combat"], k=random.randint(1, 3))
    return " ".join(f"[gm]{order}[/gm]" for order in orders)


@pytest.mark.parametrize("seed", [0, 1, 23])
def test_no_thread_makes_the_referee_raise_or_lose_track(game, seed):
    random, posts = Random(seed), {}
    for number in range(120):
        game.now += timedelta(minutes=random.choice([1, 1, 1, 600]))
        if not posts or random.random() < 0.55:
            author = random.choice(["1", "57", "58"])
            posts[str(number)] = author, write(random, author)
            when = game.now - timedelta(minutes=random.choice([0, 0, 0, 700]))
            game.post(posts[str(number)][1], author, post=str(number), at=when)
            continue
        post = random.choice(list(posts)[-6:])
        author, old = posts[post]
        new = write(random, author)
        text = random.choice([new, f"{old} {new}", f"{old}\n[hr]\n{new}", f"Typo. {old}", ""])
        posts[post] = author, text or old
        game.post(text, author, kind="edited" if text else "deleted", post=post, at=game.now)

    items = game.rows(ItemRow)
    assert [item.detail for item in items if item.kind == "fault"] == []
    edited = [item.post for item in items if (item.kind, item.state) == ("edit", "open")]
    assert len(edited) == len(set(edited))
    assert {item.post for item in items if item.state == "covered"} <= set(edited)
    for post in game.rows(PostRow):
        slots = [command["slot"] for command in post.commands]
        assert len(slots) == len(set(slots))
    running = {
        (record.entity, key.removeprefix("timer."))
        for record in game.rows(RecordRow)
        for key in record.data
        if key.startswith("timer.")
    }
    assert {(timer.entity, timer.name) for timer in game.rows(TimerRow)} == running
