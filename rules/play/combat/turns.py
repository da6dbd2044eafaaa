"""A character's turn: in a fight one each round, and outside one, a post and its double posts."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from rules.names import spoken
from rules.play import keys
from rules.play.effects import budget, durations, endings
from rules.play.effects.act import Act
from rules.play.effects.steps import fire, take_end_steps
from rules.play.errors import RefusalError
from rules.play.report import Block
from rules.play.sheets.facts import allowance
from rules.play.sheets.presence import stop_turn_clock
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.rulings import Post


def has_begun(sheet: Sheet) -> bool:
    return bool(sheet.get(keys.TURN, {}).get("id") == sheet.table.round_id)


def is_over(sheet: Sheet) -> bool:
    return has_begun(sheet) and bool(sheet.turn.get("over"))


def unfinished(table: Table, sheets: Iterable[Sheet]) -> Iterator[Sheet]:
    """Those who are in the fight, and whose turn in this round is not over."""
    this_round = table.round_id
    for sheet in sheets:
        record = table.state.record(sheet.entity)
        turn = record.get(keys.TURN, {})
        is_done = turn.get("over") and turn["id"] == this_round
        if not is_done and record.get(keys.FIGHT) == table.scene:
            yield sheet


def loses_turns(sheet: Sheet) -> bool:
    return bool(sheet.conditions(lambda condition: condition.out or condition.skips_turns))


def begin(sheet: Sheet) -> None:
    sheet.set(keys.TURN, {"id": sheet.table.round_id})
    fire(sheet, "turn start")


def sit_out(sheet: Sheet) -> None:
    sheet.set(keys.TURN, {"id": sheet.table.round_id, "over": True})


def lose(sheet: Sheet) -> None:
    if sheet.standing:
        if sheet.conditions(lambda condition: condition.skips_turns and not condition.quiet):
            sheet.table.report.note(f"{sheet.name} loses a turn.")
    elif sheet.get(keys.QUEUED):
        sheet.set(keys.QUEUED, None)
        sheet.table.report.note(f"{sheet.name} has fallen, so the queued action is dropped.")
    if not has_begun(sheet):
        sheet.set(keys.TURN, {"id": sheet.table.round_id})
    fire(sheet, "turn skipped")
    _finish(sheet)


def end(sheet: Sheet) -> None:
    with sheet.table.routine(sheet.entity):
        fire(sheet, "turn end")
        _finish(sheet)


def await_gm(sheet: Sheet) -> None:
    """A turn's clock does not run while the GM is the one who is slow."""
    if sheet.fighting and has_begun(sheet) and not is_over(sheet):
        sheet.update_turn(held=True)


def stop_awaiting_gm(sheet: Sheet) -> None:
    if sheet.turn.get("held") and not is_over(sheet):
        sheet.update_turn(held=False)


def open_post(sheet: Sheet, post: Post, posted: datetime, slot: int) -> None:
    """Before a post's first action. A double post, or a held action's turn, is open already."""
    if sheet.fighting or _shares_budget(sheet, post, posted):
        sheet.update_turn(post=post.id, shared=sheet.turn.get("post", post.id) != post.id)
    else:
        opened = {"streak": post.streak, "opened": posted.isoformat()}
        sheet.set(sheet.turn_key, {"id": f"{post.id}:{slot}", "post": post.id, **opened})
    endings.end_thread(sheet, elsewhere=True)
    if "allowed" in sheet.turn:
        return
    endings.end_all(sheet, "next post")
    _pay_upkeep(sheet)
    fire(sheet, "post start")
    granted = sheet.turn.get("granted", {})
    budgets = sheet.game.rules.budget
    sheet.update_turn(
        allowed={each: allowance(sheet, each) - granted.get(each, 0) for each in budgets}
    )


def close_post(sheet: Sheet) -> None:
    """After a post's last action. Triggers come first, and so see a condition in its last post."""
    if is_first := not sheet.turn.get("closed"):
        sheet.update_turn(closed=True)
        fire(sheet, "post end")
    if sheet.fighting and not is_over(sheet):
        end(sheet)
    if is_first:
        endings.count_down(sheet, "post")
        if not sheet.fighting:
            endings.count_down(sheet, "round")


def _finish(sheet: Sheet) -> None:
    sheet.update_turn(over=True)
    stop_turn_clock(sheet)
    endings.count_down(sheet, "round")


def _shares_budget(sheet: Sheet, post: Post, posted: datetime) -> bool:
    turn = sheet.turn
    if post.by_gm or turn.get("streak") != post.streak:
        return False
    window = timedelta(hours=sheet.game.settings.double_post_hours)
    return bool(window) and posted - datetime.fromisoformat(turn["opened"]) < window


def _pay_upkeep(sheet: Sheet) -> None:
    table = sheet.table
    for name, condition in sheet.game.rules.conditions.items():
        if condition.upkeep and sheet.get(keys.CONDITION + name):
            run = table.run(sheet.turn.get("id"), sheet.id, "upkeep", name)
            label = condition.label or spoken(name)
            try:
                with table.atomic():
                    act = Act(sheet, run, table.report.add(Block(sheet.name)), name)
                    budget.pay(act, condition.upkeep)
                    if paid := budget.receipt(act):
                        act.say(f"Upkeep for {label}: {paid}")
            except RefusalError:
                durations.clear(sheet, name)
                table.report.note(f"{sheet.name} can't pay the upkeep, and is no longer {label}.")
                take_end_steps(sheet, name)
