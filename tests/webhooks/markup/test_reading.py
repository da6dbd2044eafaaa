"""Posts as people type them."""

import pytest
from hypothesis import given, settings

from tests.webhooks.markup.fragments import scraps
from webhooks.markup import DIALECT_NAMES, FoundCommand, dialect, read_post

ATTACK = FoundCommand("action", "attack Ogre")
TAGGED = "[action]attack Ogre[/action]"


def read(text, name="bbcode", **options):
    return read_post(text, dialect(name), labels=("Standard", "move", "full_round"), **options)


@pytest.mark.parametrize("name", ["bbcode", "discourse"])
@pytest.mark.parametrize(
    "post",
    [
        TAGGED,
        "[ACTION] attack\xa0 Ogre [/Action]",
        "[ action ]attack Ogre[ / action]",
        "[b][action]attack[/b] [color=#f00]Ogre[/action][/color]",
        "[action]attack [USER=12]@Ogre[/USER][/action]",
        "[action]attack [URL='https://example.com']Ogre[/URL][/action]",
        "[action]attack [s]Goblin[/s] Og\u200bre[/action]",
        "[action]\r\n- attack Ogre\r\n[/action]",
        "[action]Standard: attack Ogre[/action]",
        "She swings. [action]attack Ogre\nThen she runs.",
        "[action]\nattack Ogre",
        "[action]attack Ogre[action]",
        "[action]attack Ogre[/acton]",
        "[action]attack Ogre[/action",
        "[action]attack Ogre[\\action]",
        "[action]attack Ogre[/roll]",
        "[acting]proudly[/acting]" + TAGGED,
        TAGGED + "[/action]",
        "[/quote]" + TAGGED,
        "[quote=O'Neil]It's mine[/quote]" + TAGGED,
        '[quote="[GM] Bram, post: 1"]Go[/quote]' + TAGGED,
        "[quote author=Bram link=msg=3 date=1]Go[/quote]" + TAGGED,
        "[quote][s][code]never closed[/quote]" + TAGGED,
        "[code][quote][/code]" + TAGGED,
        "[hider=HP = 5]Action: attack Ogre[/hider] and prose",
        '[hider2=A "B" C]Action: attack Ogre[/hider2]',
        "[ooc]action:attack Ogre[/ooc]",
        "((Action: attack Ogre))",
        "[Action: attack Ogre]",
        "| Action: | attack Ogre |",
        "||Action: attack Ogre||",
        "Action: attack Ogre ((wish me luck))",
        "OOC: Action: attack Ogre",
        "[b]Action[/b]: attack Ogre",
        "[color=red][B]ACTION:[/B][/color] attack Ogre",
        "**Action:** attack *Ogre*",
        "**Action: attack Ogre**",
        "[list][*]Action: attack Ogre[*]Smile[/list]",
        "Prose\r\n• Action: attack Ogre\r\nProse",
        "Prose\rAction: attack Ogre\rProse",
        "1. Action: attack Ogre",
        "⚔️ Action: attack Ogre",
        "Prose[hr]Action: attack Ogre[br]Prose",
        "\xa0\u200bAction\u200b\xa0：\xa0attack Ogre",
        "Standard: attack Ogre\nMove: none",
        "Standard action: attack Ogre",
        "Bonus Action: attack Ogre",
        "Action 1: attack Ogre\nActions: 1/2",
        "Action (standard): attack Ogre",
        "Full round: attack Ogre",
        "Full-Round Action: attack Ogre",
        "Action: " + TAGGED,
        "Action: I swing! " + TAGGED,
        "Action:\n" + TAGGED,
        "Action: attack Ogre[/action]",
        "[b]Action:[/b]\nattack Ogre",
        "Actions:\n[list]\n[*]attack Ogre\n[/list]\nShe waits.",
        "[s]Action: attack Goblin[/s] Action: attack Ogre",
        "[quote=Bram]Go[/quote]Action: attack Ogre",
    ],
)
def test_one_attack(post, name):
    reading = read(post, name)
    assert (reading.commands, reading.problems) == ((ATTACK,), ())


@pytest.mark.parametrize(
    ("post", "commands"),
    [
        ("[action=O'Neil]rest[/action]", [("action", "rest", "O'Neil")]),
        ("[action=“Red Goblin”]rest[/action]", [("action", "rest", "Red Goblin")]),
        ("[Action: Ogre]rest[/action]", [("action", "rest", "Ogre")]),
        ("[action]attack Ogre\nwith Axe[/action]", [("action", "attack Ogre with Axe", None)]),
        ("Action (Ogre): rest", [("action", "rest", "Ogre")]),
        ('[dice="DC = 5 [hard]"]2*3*4[/dice]', [("roll", "2*3*4", "DC = 5 [hard]")]),
        ("[roll](1+2)*3*(4)[/roll]", [("roll", "(1+2)*3*(4)", None)]),
        ("[roll]2d6\n+ 3\nd8[/roll]", [("roll", "2d6 + 3", None), ("roll", "d8", None)]),
        ("[roll]\n- d6\n- d8\n[/roll]", [("roll", "d6", None), ("roll", "d8", None)]),
        ("[roll=a [icode]b[/icode]]d6[/roll]", [("roll", "d6", "a …")]),
        ("[roll=2d6][/roll]", [("roll", "2d6", None)]),
        ("[gm]skip\n\nend combat[/gm]", [("gm", "skip", None), ("gm", "end combat", None)]),
        ("[sheet=Nyx]\nstr 13\nMove: 6\n[/sheet]", [("sheet", "str 13\nMove: 6", "Nyx")]),
        ("[action]show [img]x.png[/img][/action]", [("action", "show [img]x.png[/img]", None)]),
        (
            "[action]rest [action]pass[/action]",
            [("action", "rest", None), ("action", "pass", None)],
        ),
        ("Move: hide [roll]d6[/roll]", [("action", "hide", None), ("roll", "d6", None)]),
        ("[roll]d6[/roll]\nAction: pass", [("roll", "d6", None), ("action", "pass", None)]),
    ],
)
@pytest.mark.parametrize("name", ["bbcode", "nodebb"])
def test_forms(post, commands, name):
    reading = read(post, name)
    assert reading.commands == tuple(FoundCommand(*command) for command in commands)
    assert not reading.problems


@pytest.mark.parametrize(
    "post",
    [
        "It is time for action: soon.",
        '"Move: now!" she cried.',
        "Put your moves in [action] tags.",
        f"[quote][quote]x[/quote]{TAGGED}\nAction: rest[/quote]",
        f"[s]a[quote]b[/s]{TAGGED}[/quote][/s]",
        "[action][s]attack Ogre[/s][/action]",
        "[plain]*[/plain]Action: rest",
        f"Hello [/quote]{TAGGED}[quote]",
        *(f"[{tag}]{TAGGED}[/{tag}]" for tag in ("CODE", "noparse", "plain", "nobbc", "s", "del")),
    ],
)
def test_nothing_acts_and_nothing_is_said(post):
    reading = read(post)
    assert (reading.commands, reading.problems) == ((), ())


@pytest.mark.parametrize(
    ("post", "cause"),
    [
        ("[action]attack Ogre. Then she runs.", "never closed"),
        ("[action]\nattack Ogre\nShe runs.", "never closed"),
        ("[sheet=Nyx]str 13\ndex 11", "never closed"),
        ("[acton]attack Ogre[/action]", "no opening"),
        ("[acton]attack Ogre[/acton]", "misspelt"),
        ("[Actions=Mira]attack Ogre[/Actions]", "misspelt"),
        (f"[/quote]{TAGGED}[quote=Bram]Go", "Remove those tags"),
        ("[quote=Bram]Go\n" + TAGGED, "Add [/quote]"),
        ("[code]\nAction: rest", "Add [/code]"),
        ("[action=attack Ogre][/action]", "is empty"),
        ("[s]" + TAGGED, "Add [/s]"),
        (f"[code][code]x[/code]{TAGGED}[/code]", "closes nothing"),
        ("[action][code]attack Ogre[/code][/action]", "code"),
    ],
)
def test_what_is_ambiguous_is_explained(post, cause):
    reading = read(post)
    assert not reading.commands
    assert cause in reading.problems[0]


def test_roll_tags_can_be_left_to_the_board():
    assert read("[roll]d6[/roll] [dice]d6 " + TAGGED, roll_tags=False).commands == (ATTACK,)


@pytest.mark.parametrize(
    "post",
    [
        r"\[action\]attack Ogre\[/action\]",
        "> Go\n\n" + TAGGED,
        "> Go\n- Action: attack Ogre",
        "[quote=Bram]\n> Go\n[/quote]\n" + TAGGED,
        "```\n[quote]\n```\n" + TAGGED,
        "It`s late.\n\n" + TAGGED + " `x`",
        "\\`" + TAGGED + "\\`",
        "- Turn\n    - Action: attack Ogre",
        "### Action: attack Ogre",
        "[action]attack [Ogre](https://example.com)[/action]",
        "Her [action](https://example.com) --> " + TAGGED,
        "<b>Action:</b> attack Ogre<br>Prose",
    ],
)
def test_markdown_acts(post):
    reading = read(post, "discourse")
    assert (reading.commands, reading.problems) == ((ATTACK,), ())


@pytest.mark.parametrize(
    "shape",
    [
        *("> {}", "- > {}", "> a\r\r{}\n", "```\n{}\n```", "~~~\n{}", "    {}", "\t{}", "`{}`"),
        *(
            "``a ` {}``",
            "~~{}~~",
            "~~a\n{}~~",
            "<del>{}</del>",
            "<!-- {} -->",
            "[code]`a` {}[/code]",
        ),
        *("# Title\n    {}", "~~a --> {}~~", "> # Title\n>\n> {}", "<blockquote>{}</blockquote>"),
    ],
)
def test_markdown_hides(shape):
    reading = read(shape.format(TAGGED), "nodebb")
    assert (reading.commands, reading.problems) == ((), ())


@pytest.mark.parametrize("before", ["> Go\n", "- " * 60 + "a\n\n> "])
def test_markdown_that_runs_on_is_explained(before):
    reading = read(before + TAGGED, "nodebb")
    assert not reading.commands
    assert "blank line" in reading.problems[0]


@pytest.mark.parametrize(("line", "most"), [("a\n", 4996), ("- - - a\n", 1249)])
def test_markdown_is_read_up_to_a_limit_of_lines(line, most):
    def post(lines):
        return f"> [gm]skip[/gm]\n\n{line * lines}\n{TAGGED}"

    assert read(post(most), "discourse").commands == (ATTACK,)
    too_long = read(post(most + 1), "discourse")
    assert not too_long.commands
    assert "over 5,000 lines" in too_long.problems[-1]


def test_a_command_planted_in_a_post_past_the_limit_is_still_exposed():
    planted = f"Hm.\n[/quote]\n{TAGGED}\n[quote=Bo]\nSo."
    original = planted + "\n> a" * 5000
    trimmed = read(f"[quote=Bo]\n{planted}\n[/quote]", "discourse", quotable=lambda: [original])
    assert not trimmed.commands


def test_code_in_a_label_leaves_no_placeholder():
    assert read("[roll=a `c` b]d20[/roll]", "nodebb").commands[0].argument == "a … b"


@pytest.mark.parametrize(
    ("post", "words"),
    [
        ("[b]Mira's[/b] sword — a well-[i]worn[/i] one — falls.", 6),
        ("She waits. [quote]Go on[/quote] [s]no[/s] [code]x[/code] " + TAGGED, 2),
        ("[action]status[/action]", 0),
        ("Action: status", 0),
        ("[ooc]Away [quote]x[/quote] until\nMonday[/ooc]", 0),
        ("[hider=OOC notes]a [hider=Map]b[/hider] c[/hider] She waits.", 2),
        ('[spoiler="Out of character"]Away[/spoiler]', 0),
        ("[spoiler=Dream]She flies.[/spoiler]", 2),
        ("[b]OOC:[/b] away today\nShe waits.", 2),
        ("[OOC] away today", 0),
        ("[OOC: away today]", 0),
        ("(OOC: away (again) today) She waits.", 2),
        ("((away\n(again) today)) She waits.", 2),
        ("[img]https://example.com/a.png[/img] :smile:", 0),
    ],
)
def test_words_in_character(post, words):
    assert read(post).words == words


@pytest.mark.parametrize("opening", ["[quote]", "[b]", "[s]", "[hider=a]", "[", "> ", "- "])
@pytest.mark.parametrize("name", ["bbcode", "discourse"])
def test_depth_is_no_obstacle(opening, name):
    assert read(f"{TAGGED}\n\n{opening * 20_000}", name).commands == (ATTACK,)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(scraps)
def test_nothing_that_follows_a_command_changes_it(scrap):
    for name in DIALECT_NAMES:
        reading = read(f"{TAGGED}\n\n{scrap}", name)
        assert reading.commands[0] == ATTACK
        assert reading.words <= len(scrap)
