"""A queued post runs inside the ruling that brought its turn. That share can be undone alone."""

from rules import weighty
from rules.rulings import Change
from service.referee.ledger import changes_of
from service.store.models.games import EntryRow


def has_share(entry: EntryRow, post: str | None) -> bool:
    return post in entry.events.get("shares", ())


def standing_changes(entry: EntryRow, post: str | None = None) -> list[Change]:
    """What there is to undo: the post's share if it has one, or else all that still stands."""
    if post and has_share(entry, post):
        return _share(entry, post)
    changes = {(each.entity, each.key): each for each in changes_of(entry)}
    for amended in entry.events.get("amended", ()):
        for gone in _share(entry, amended):
            place = gone.entity, gone.key
            if place in changes:
                changes[place] = _without(changes[place], gone)
            elif type(gone.before) is type(gone.after) is int:
                changes[place] = Change(*place, gone.after, gone.before)
    return [each for each in changes.values() if each.before != each.after]


def is_built_on(entry: EntryRow, post: str) -> bool:
    """Whether the same ruling went on to change what the post's share had changed."""
    share = _share(entry, post)
    places = weighty(share)
    left = {(each.entity, each.key): each.after for each in reversed(share)}
    return any(
        (each.entity, each.key) in places and each.after != left[each.entity, each.key]
        for each in standing_changes(entry)
    )


def _share(entry: EntryRow, post: str) -> list[Change]:
    """Latest first."""
    return [Change(*change) for change in reversed(entry.events["shares"][post])]


def _without(whole: Change, gone: Change) -> Change:
    after = whole.after
    if after == gone.after:
        after = gone.before
    elif all(type(each) is int for each in (after, gone.before or 0, gone.after)):
        after += (gone.before or 0) - gone.after
    return Change(whole.entity, whole.key, whole.before, after)
