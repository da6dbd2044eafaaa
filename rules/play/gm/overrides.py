"""The GM's commands that change or hide numbers, and the roll that only the GM sees."""

import re
from collections.abc import Iterator

from rules.catalog import Entry
from rules.formulas import Formula, as_number
from rules.names import fold, listed
from rules.play import keys
from rules.play.commands import rolls
from rules.play.commands.request import Request
from rules.play.effects import steps
from rules.play.effects.act import Act
from rules.play.errors import RefusalError, UnclearError
from rules.play.gm import editing, giving
from rules.play.report import Block
from rules.play.sheets import presence, writing
from rules.play.tasks import Task
from rules.rulings import Command

_DISTANCE = re.compile(r"\d{1,9}(\.\d{1,3})?")
_BEFORE_LABEL = re.compile(r" for ", re.IGNORECASE)


def damage(request: Request) -> None:
    pool, amount = _pool(request), _amount(request)
    for act in _acts(request, "Damage"):
        steps.hurt(act, act.me, amount, pool, None)


def heal(request: Request) -> None:
    pool, amount = _pool(request), _amount(request)
    for act in _acts(request, "Heal"):
        steps.mend(act, act.me, amount, pool, None)


def heal_fully(request: Request) -> None:
    for sheet in request.subjects():
        writing.restore(sheet)


def set_field(request: Request) -> None:
    for sheet in request.subjects(drafts=True):
        editing.set_field(sheet, request.text("field"), request.text())


def set_scene(request: Request) -> None:
    editing.set_scene(request.table, request.text())


def give(request: Request, *, sign: int) -> None:
    thing, name = request.value("thing"), request.text("field")
    what = thing if isinstance(thing, Entry) else request.table.game.sheet_fields.get(name)
    if what is None:
        raise RefusalError(f"{name} is not a number. Use set to change it.")
    amount = _amount(request) if request.text("amount") else 1
    for sheet in request.subjects(drafts=True):
        if total := giving.give(request, sheet, what, sign * amount):
            request.say(total)


def distance(request: Request) -> None:
    game, typed = request.table.game, fold(request.text()).removesuffix(" range")
    apart: int | str | None = game.band_numbers.get(typed)
    if apart is None and _DISTANCE.fullmatch(typed):
        apart = int(typed) if typed.isdecimal() else typed
    if apart is None or (game.bands and apart not in game.band_numbers.values()):
        raise UnclearError(f"A distance is {listed(game.bands, 'or') or 'a number'}, not {typed}.")
    pairs = [(one, other) for one in request.named() for other in request.named("others")]
    told = [presence.set_distance(one, other, apart) for one, other in pairs]
    if len(told) == 1:
        request.say(told[0])


def hide(request: Request, *, hidden: bool) -> None:
    for sheet in request.named():
        for entity in (sheet.id, sheet.entity):
            request.table.state.set(entity, keys.HIDDEN, hidden or None)


def secret_roll(request: Request) -> None:
    """`roll d20 + str_mod for Ogre`: what follows `for` is a label, as on a plain roll."""
    text, *label = _BEFORE_LABEL.split(request.text(), maxsplit=1)
    command = Command(request.command.slot, "roll", text, *label)
    private = Block(Task(command).echo, kind="command")
    request.block.title = "Secret roll"
    rolls.roll(request.table, request.post, command, private)
    request.table.report.whisper(private.lines(1))
    request.say("Only the GM sees the result")


def _pool(request: Request) -> str | None:
    pool = request.text("field") or None
    if pool and pool not in request.table.game.rules.pools:
        raise RefusalError(f"{pool} is not a pool. Use set to change it.")
    return pool


def _amount(request: Request) -> int:
    amount, nobody = request.value("amount"), request.table.nobody
    if isinstance(amount, Formula):
        working = amount.explain(nobody, request.run)
        request.say(working.render())
        amount = working.value
    if (points := as_number(amount, nobody, request.run)) < 0:
        raise RefusalError("The amount can't be under 0.")
    return int(points)


def _acts(request: Request, verb: str) -> Iterator[Act]:
    """The outcome gives the amount, and where there are several, each name."""
    sheets = request.subjects()
    request.block.title = verb if len(sheets) > 1 else f"{verb} {sheets[0].name}"
    for sheet in sheets:
        request.run.secret = False
        yield Act(
            sheet, request.run, request.block, "gm", about=sheet.name if len(sheets) > 1 else ""
        )
