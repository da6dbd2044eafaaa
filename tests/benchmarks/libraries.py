"""Dice beside the `d20` library, and the post reader beside the `bbcode` library's tokenizer."""

from functools import partial
from itertools import count, product

from rules.dice import KeyedDice
from rules.formulas import Run, parse
from tests.benchmarks.rows import Row, cpu_seconds, in_turns, ms, race
from webhooks.markup import dialect, read_post, to_html

ROUNDS = 9
DICE = KeyedDice(b"benchmark")
NUMBERS = count(1)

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


def _new_run():
    """Each roll pays for its own keyed roller and budgets, as a command in a post does."""
    return Run(DICE.roller(f"post {next(NUMBERS)}"))


ROLLS = {
    "total": lambda text: parse(text).evaluate(None, _new_run()),
    "working": lambda text: parse(text).explain(None, _new_run()).render(),
}


def _rates(bench, ours, theirs, inputs):
    return in_turns(
        ROUNDS,
        lambda: 1 / cpu_seconds(ours, inputs()),
        lambda: 1 / bench.peer_seconds(theirs, inputs()),
    )


def _expressions(pool, kind):
    return [f"{pool}+{5 if kind == 'repeated' else next(NUMBERS)}" for _ in range(1500)]


def dice(bench):
    for result, pool, kind in product(ROLLS, ("1d20", "4d6kh3"), ("repeated", "new")):
        rates = _rates(bench, ROLLS[result], result, partial(_expressions, pool, kind))
        yield race(f"Dice: the {result} of a {kind} `{pool}+n`", *rates, "d20", 2)


def reading(bench):
    read = partial(read_post, dialect=dialect("bbcode"), labels=LABELS)
    for size in (2, 20):
        post = (QUOTE + PROSE * 60)[: size * 1000 - len(COMMANDS)] + COMMANDS
        if len(read(post).commands) != 2:
            raise RuntimeError("The post's two commands were not found.")
        rates = _rates(bench, read, "tokenize", ([post] * (1000 // size)).copy)
        yield race(f"Finding the commands in a {size} KB post", *rates, "bbcode", 3)
    yield _worst_post()


def _worst_post():
    def seconds(forum, unit, size):
        def read_and_preview(post):
            return read_post(post, forum, labels=LABELS).words, to_html(post, forum)

        return cpu_seconds(read_and_preview, ["[gm]" + unit * (size // len(unit))])

    cases = product(map(dialect, ("bbcode", "discourse")), HOSTILE)
    large, worst = max(((seconds(*case, 150_000), case) for case in cases), key=lambda row: row[0])
    small = seconds(*worst, 15_000)
    measure = f"Reading and previewing the slowest of {len(HOSTILE)} hostile 150 KB posts"
    return Row(measure, ms(large), f"a tenth of it {ms(small)}", large / small)
