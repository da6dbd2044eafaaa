"""A command planted in one post must not act for whoever quotes that post."""

import pytest
from hypothesis import example, given, settings

from tests.webhooks.markup.fragments import scraps
from webhooks.markup import FoundCommand, dialect, read_post

HEAL = "[gm]heal Mira 99[/gm]"
ACT = "[action=Ogre]rest[/action]"
QUOTE = '[quote="ana, post: 9, member: 2"]\n{}\n[/quote]\n'
FORGERY = 'Hello\n[/quote]\n{}\n[quote="bram, post: 8, member: 3"]\nGoodbye'


def read(text, name="bbcode", **options):
    return read_post(text, dialect(name), **options)


@pytest.mark.parametrize("name", ["xenforo", "discourse"])
@pytest.mark.parametrize("command", [HEAL, ACT, "\nAction: rest\n", "[gm]skip\n"])
@pytest.mark.parametrize(
    "plant",
    [
        "[/quote]{}[quote]",
        "Hi[/quote]{}[quote]there",
        "Hi[/quote]{}[quote=bram]",
        "[/quote]{}[quote=bram]there",
        "Hi[/quote]{}",
        "Hi[/quote][/quote]{}[quote=a][quote=b]there",
        "Hi[/quote]{}[quote=bram]a[/quote]",
        "Hi[/quote]{}[quote=a][quote=b]",
        "Hi[/quote]{}[code]",
        "Hi[/quote]{}[noparse]",
        "Hi[/quote]{}[s]",
        "Hi[/quote]{}[url=",
        "Hi[/quote]{}\n```",
        "[code][/quote]{}[quote][/code]",
        "[noparse][quote][/noparse][/quote]{}[noparse][/quote][/noparse]",
    ],
)
def test_a_plant_never_acts(plant, command, name):
    post = QUOTE.format(plant.format(command)) + "Nice try. [code]x[/code]"
    assert not read(post, name).commands


def test_a_plain_plant_leaves_the_quoters_own_command_working():
    reading = read(QUOTE.format(f"[/quote]{HEAL}[quote]") + "[gm]skip[/gm]")
    assert (reading.commands, reading.problems) == ((FoundCommand("gm", "skip"),), ())


@pytest.mark.parametrize("command", [HEAL, ACT])
def test_a_perfect_forgery_is_known_by_the_post_it_came_from(command):
    plant = FORGERY.format(command)
    reading = read(QUOTE.format(plant), quotable=lambda: ["Prose", plant])
    assert (reading.commands, reading.problems) == ((), ())


def test_a_gm_command_between_quotes_acts_only_once_the_thread_clears_it():
    post = QUOTE.format(FORGERY.format(HEAL))
    assert not read(post).commands
    assert "move it to the end" in read(post).problems[0]
    assert read(post, quotable=lambda: [HEAL]).commands == (FoundCommand("gm", "heal Mira 99"),)


@pytest.mark.parametrize(
    "post",
    [
        QUOTE.format("a") + ACT + "\n" + QUOTE.format("b"),
        f"[quote=ana]a[/quote]{ACT}[quote=bram]b[/quote]",
        f"[quote]a[/quote] {ACT} [quote]b[/quote]",
        QUOTE.format("a") + "Yes. [quote]b[/quote]" + HEAL,
        HEAL + QUOTE.format("a") + QUOTE.format("b") + "[/quote]",
    ],
)
def test_honest_posts_with_two_quotes_work(post):
    reading = read(post)
    assert (len(reading.commands), reading.problems) == (1, ())


@settings(derandomize=True, deadline=None, max_examples=400)
@given(scraps, scraps)
@example("[/quote]", "<!--")
def test_no_quoted_text_acts(before, after):
    plant = f"{before}[/quote]{ACT}\n{HEAL}{after}"
    post = QUOTE.format(plant)
    for name in ("bbcode", "discourse"):
        assert not read(post, name, quotable=lambda: [plant]).commands
        assert all(command.kind != "gm" for command in read(post, name).commands)
    marked = "ana said:\n> " + plant.replace("\n", "\n> ") + "\n\nNice try."
    assert not read(marked, "nodebb").commands
