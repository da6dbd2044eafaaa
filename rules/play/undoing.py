"""Taking a ruling back, from its changes alone."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence

from rules.play import keys
from rules.play.combat import clocks, turns
from rules.play.sheets.presence import stop_turn_clock, strike_from_fight
from rules.play.sheets.table import Table
from rules.play.sheets.timers import settle
from rules.play.tasks import Waiting
from rules.rulings import Change, Post, Routine, Ruling

type _Place = tuple[str, str]

# A ruling that changes only these has not changed the game.
_NOTES = (
    keys.PASSED,
    keys.ACTIVE_ROUND,
    keys.ARRIVALS,
    keys.LOADED,
    keys.FIRED,
    keys.TIMER + keys.TURN_NUDGE,
    *keys.TURN_CLOCK,
)
# No ruling depends on another by way of these.
_BOOKKEEPING = (*_NOTES, keys.TALLY, keys.LAST_FIGHT, keys.LAST_SCENE, keys.LAST_STRUCK)
_BOOKKEEPING_PREFIXES = (keys.BUDGET, keys.DEFAULT, keys.LENGTH)


def revert(
    table: Table,
    changes: Sequence[Change],
    routines: Sequence[Routine] = (),
    *,
    rearm: bool = False,
    post: str | None = None,
    of_decision: bool = False,
    may_requeue: Callable[[Post], bool] = lambda _: True,
) -> Ruling:
    """A timer that fired would only fire again, so it comes back only with `rearm`.

    Nor does an old turn clock come back, which may have run out: a turn given back gets a new one.
    The `routines` among the changes stand where their turn or round can't be taken back.
    `post` is the one that was ruled on, and `may_requeue` says whether a queued post may come back.
    """
    originals = {(each.entity, each.key): each.before for each in changes}
    moved_on = {(each.entity, each.key) for each in changes if not _is_as_left(table, each)}
    if _round_has_moved_on(table, changes):
        changes = [each for each in changes if not _is_turn_order(table, each)]
        table.state.set(table.scene, keys.PASSED, post)
    fired = {
        (each.entity, keys.TIMER + each.after["name"])
        for each in changes
        if each.key == keys.FIRED and each.after and not rearm
    }
    for change in changes:
        if change.key not in keys.TURN_CLOCK or (change.key == keys.OVERDUE and change.after):
            _take_back(table, change, clear=(change.entity, change.key) in fired)
    for routine in routines:
        if _stands(table, routine, originals):
            _put_back(table, routine, moved_on)
    for change in changes:
        if change.key == "name" and change.before is None:
            table.state.erase(change.entity)
    _drop_stale_queues(table, changes, may_requeue)
    if of_decision:
        _stop_waiting(table, changes)
    _keep_the_fight_whole(table, changes)
    settle(table)
    if any(change.key == keys.CLOCK for change in changes):
        clocks.restart(table)
    clocks.keep_everywhere(table)
    return table.ruling()


def weighty(changes: Iterable[Change]) -> set[_Place]:
    """The values by which a later ruling that also changes them depends on this one."""
    return {
        (change.entity, change.key)
        for change in changes
        if change.key not in _BOOKKEEPING
        and not change.key.startswith(_BOOKKEEPING_PREFIXES)
        and not change.entity.startswith(keys.DRAFTS)
    }


def changes_game(changes: Iterable[Change]) -> bool:
    return any(
        each.key not in _NOTES and not each.entity.startswith(keys.DRAFTS) for each in changes
    )


def _round_has_moved_on(table: Table, changes: Sequence[Change]) -> bool:
    """Whether the ruling began a round that has since been played in, and so must stand."""
    began_round = any(
        (each.entity, each.key) == (table.scene, keys.FIGHT)
        and each.before
        and each.after
        and each.before["round"] != each.after["round"]
        for each in changes
    )
    # A queued turn's changes come latest first, and may touch one turn several times.
    latest = {each.entity: each for each in reversed(changes) if each.key == keys.TURN}
    return began_round and not all(_is_as_left(table, each) for each in latest.values())


def _is_turn_order(table: Table, change: Change) -> bool:
    is_the_fight = (change.entity, change.key) == (table.scene, keys.FIGHT)
    return is_the_fight or change.key in (keys.TURN, keys.QUEUED)


def _is_as_left(table: Table, change: Change) -> bool:
    """A turn is the same whether or not it still waits for the GM."""
    now, left = table.state.get(change.entity, change.key), change.after
    if change.key == keys.TURN and now and left:
        now, left = {**now, "held": None}, {**left, "held": None}
    return bool(now == left)


def _take_back(table: Table, change: Change, *, clear: bool) -> None:
    """Where the value has changed since, a number moves back, and anything else is left."""
    entity, key, before, after = change.entity, change.key, change.before, change.after
    now = table.state.get(entity, key)
    if _is_as_left(table, change):
        table.state.set(entity, key, None if clear else before)
    elif all(type(each) is int for each in (now, before or 0, after)):
        table.state.set(entity, key, now + (before or 0) - after)
    elif key == keys.TURN and after and "post" in after:
        table.state.set(table.scene, keys.PASSED, after["post"])


def places_of(routine: Routine, scene: str) -> set[_Place]:
    """The values that it changed, and the one that says whose turn or which round it is."""
    return {_turn_of(routine, scene), *((each.entity, each.key) for each in routine.changes)}


def _turn_of(routine: Routine, scene: str) -> _Place:
    return routine.entity, keys.FIGHT if routine.entity == scene else keys.TURN


def _stands(table: Table, routine: Routine, originals: Mapping[_Place, object]) -> bool:
    """Whether its turn or round has outlasted the undo, and so won't bring it about again."""
    if routine.of_post and not table.owner_of(routine.entity).fighting:
        return False  # Outside a fight, an amended post is a new turn.
    place = _turn_of(routine, table.scene)
    is_taken_back = place not in originals or table.state.get(*place) == originals[place]
    return table.round > routine.round or not is_taken_back


def _put_back(table: Table, routine: Routine, moved_on: Container[_Place]) -> None:
    """Of the values that had changed since, only numbers were taken back."""
    for change in routine.changes:
        place, before, after = (change.entity, change.key), change.before, change.after
        now = table.state.get(*place)
        if all(type(each) is int for each in (now, before or 0, after)):
            table.state.set(*place, now + after - (before or 0))
        elif now == before and place not in moved_on:
            table.state.set(*place, after)


def _drop_stale_queues(
    table: Table, changes: Sequence[Change], may_requeue: Callable[[Post], bool]
) -> None:
    for change in (each for each in changes if each.key == keys.QUEUED and each.before):
        is_back = table.state.get(change.entity, keys.QUEUED) == change.before
        if is_back and not may_requeue(Waiting.from_record(change.before).post):
            table.state.set(change.entity, keys.QUEUED, None)


def _stop_waiting(table: Table, changes: Sequence[Change]) -> None:
    """A queue item stays closed when its decision is undone, so nothing may go back to waiting."""
    for change in changes:
        if change.key == keys.TURN:
            turns.stop_awaiting_gm(table.owner_of(change.entity))
        elif change.entity.startswith(keys.DRAFTS):
            table.state.erase(change.entity)


def _keep_the_fight_whole(table: Table, changes: Sequence[Change]) -> None:
    """A fight that has moved on is left as it is, so its members' sheets must agree with it."""
    moved = [table.owner_of(each.entity) for each in changes if each.key == keys.FIGHT]
    if not moved:
        return
    members = table.combatants()
    for sheet in moved:
        if sheet.fighting and sheet not in members:
            sheet.set(keys.FIGHT, None)
        if not sheet.get(keys.FIGHT):
            stop_turn_clock(sheet)
    for sheet in members:
        if sheet.get(keys.FIGHT, table.scene) == table.scene:
            sheet.set(keys.FIGHT, table.scene)
        else:
            strike_from_fight(sheet)
    table.state.set(keys.GAME, keys.FIGHTS + table.scene, True if table.fight else None)
