"""Counting down what runs out, and what follows when it does."""

from collections.abc import Iterable

from rules.names import spoken
from rules.play import keys
from rules.play.effects import durations
from rules.play.effects.steps import take_end_steps
from rules.play.sheets.sheet import Sheet


def expire(sheet: Sheet, key: str) -> None:
    _end(sheet, [key], announce=True)


def end_all(sheet: Sheet, unit: str) -> None:
    lasting = sheet.table.state.under(sheet.entity, keys.LASTING)
    _end(sheet, [key for key in lasting if lasting[key]["unit"] == unit], announce=False)


def end_thread(sheet: Sheet, *, elsewhere: bool = False) -> None:
    """Ends what lasts for this thread or, for a character who has moved here, for any other."""
    here, lasting = sheet.table.scene, sheet.table.state.under(sheet.entity, keys.LASTING)
    scenes = {key: each["scene"] for key, each in lasting.items() if each["unit"] == "thread"}
    _end(sheet, [key for key in scenes if (scenes[key] != here) == elsewhere], announce=True)


def count_down(sheet: Sheet, unit: str) -> None:
    turn, run_out = sheet.turn.get("id"), []
    for key, lasting in sheet.table.state.under(sheet.entity, keys.LASTING).items():
        if lasting["unit"] != unit or (turn and lasting["spared"] == turn):
            continue
        if lasting["left"] > 1:
            sheet.set(keys.LASTING + key, {**lasting, "left": lasting["left"] - 1})
        elif key.startswith(keys.COOLDOWN):
            # It holds through a double post, which is still the same turn.
            sheet.set(keys.LASTING + key, {**lasting, "unit": "next post"})
        else:
            run_out.append(key)
    _end(sheet, run_out, announce=True)


def _end(sheet: Sheet, due: Iterable[str], *, announce: bool) -> None:
    """All end before any `on_end` is taken, since that may give one of them again."""
    ended = []
    for key in due:
        durations.end(sheet, key)
        name = key.removeprefix(keys.CONDITION)
        if key != name and (condition := sheet.game.rules.conditions.get(name)):
            ended.append(name)
            if announce and not condition.quiet:
                label = condition.label or spoken(name)
                sheet.table.report.note(f"{sheet.name} is no longer {label}.")
    for name in ended:
        take_end_steps(sheet, name)
