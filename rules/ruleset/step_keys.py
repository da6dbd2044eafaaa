"""Telling from the keys under a dash which step it is, or why it is none."""

from collections.abc import Collection

from rules.files import key, suggest
from rules.names import spoken

UNREADABLE = "unreadable"


def step_word(step: object, known: Collection[str]) -> str:
    """One of the `known` words, `if`, or `UNREADABLE`."""
    words = [key(word) for word in step] if isinstance(step, dict) else []
    if _muddle(words, known):
        return UNREADABLE
    branches = "if" in words and ("then" in words or {*words} <= {"if", "else"})
    return next((word for word in words if word in known), "if" if branches else UNREADABLE)


def why_unreadable(step: object, known: Collection[str]) -> str:
    if not isinstance(step, dict) or not step:
        return "A step is a word, a colon and a value, such as `damage: 1d6`."
    if muddle := _muddle([key(word) for word in step], known):
        return muddle
    word = next((word for word in step if key(word) not in ("if", "then", "else")), None)
    if word is None:
        return "`then` and `else` need an `if` beside them, under the same dash."
    if key(word) == "steps":
        return "Steps go under `then` after an `if`, and under `steps` in a loop."
    names = [spoken(name) for name in known]
    hint = suggest(word, names) or f" The steps are: {', '.join(names)}."
    return f"There is no step called {word}.{hint}"


def _muddle(words: list[str], known: Collection[str]) -> str:
    """What is wrong with keys that can't stand under one dash."""
    match [word for word in words if word in known]:
        case [one, other, *_]:
            return f"`{spoken(one)}` and `{spoken(other)}` are two steps. Give each its own dash."
        case [one] if one not in ("check", "require") and {"then", "else"} & {*words}:
            return (
                f"Beside `{spoken(one)}` there can be no `then` or `else`."
                " Put it under `then`, with a dash of its own."
            )
    return ""
