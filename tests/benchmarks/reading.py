"""Times the post reader beside the `bbcode` library's tokenizer, and on hostile input.

    uv run --with bbcode python -m tests.benchmarks.reading [POST_FILE]

Without a file it reads a made-up post of formatted prose.
"""

import sys
from functools import partial
from pathlib import Path
from time import process_time
from timeit import Timer

import bbcode

from webhooks.markup import dialect, read_post, to_html

LABELS = ("standard", "move", "swift", "full round")
QUOTE = '[quote="Bram, post: 9, member: 2"]The gate will not hold.[/quote]\n'
PROSE = (
    "[b]Mira[/b] set her shoulder to the gate and listened to the rain on the abbey roof. "
    '[color=teal]"It only has to hold until the bell,"[/color] she said. Nobody answered: the '
    "novices had gone below with the lamps, and the ogre was [i]singing[/i] again, a slow song "
    "with no words that she knew. She counted her arrows twice and got two different numbers.\n\n"
)
COMMANDS = "\n[action]attack Ogre with Broad Sword[/action]\n[b]Move:[/b] take cover"
HOSTILE = [
    *("[", "[quote]", "[quote]a[/quote][gm]a[/gm]", '[b="', "[b=[b]", "[code]", "[/code]", "[s]"),
    *("[code]a[/code][/code]", "[action]", "[action]a", "[/action]", "[hr]", "[b]", "[ooc]", " "),
    *("\n", "\nAction:", "\nAction: a", ":", "((", "(OOC ", "a", ".", "\\", "`", "` ``", "~~a "),
    *("*a ", "<b ", "> ", "- ", "> ```\na\n", "[a]: b\n", "- a\n    - b\n", "[a](/"),
]


def seconds(job, calls):
    return min(Timer(job, timer=process_time).repeat(7, calls)) / calls


def compare(body):
    tokenize = bbcode.Parser().tokenize
    for size in (2_000, 20_000):
        post = body[: size - len(COMMANDS)] + COMMANDS
        ours = partial(read_post, post, dialect("bbcode"), labels=LABELS)
        assert len(ours().commands) == 2
        mine, theirs = seconds(ours, 100), seconds(partial(tokenize, post), 100)
        print(f"{size:>6}: {mine * 1e6:.0f} µs, bbcode {theirs * 1e6:.0f} µs, {theirs / mine:.1f}x")


def read_and_preview(post, forum):
    started = process_time()
    _ = read_post(post, forum, labels=LABELS).words, to_html(post, forum)
    return process_time() - started


def worst_cases():
    rows = []
    for name in ("bbcode", "discourse"):
        for unit in HOSTILE:
            small, large = (
                read_and_preview("[gm]" + unit * (size // len(unit)), dialect(name))
                for size in (15_000, 150_000)
            )
            rows.append((large, large / small, name, unit))
    print("Slowest to read, count and preview at 150,000 characters (linear growth is 10x):")
    for large, growth, name, unit in sorted(rows, reverse=True)[:6]:
        print(f"{large * 1e3:6.0f} ms, {growth:.0f}x a tenth of it: {unit!r} in {name}")


if __name__ == "__main__":
    compare(Path(sys.argv[1]).read_text("utf-8") if sys.argv[1:] else QUOTE + PROSE * 60)
    worst_cases()
