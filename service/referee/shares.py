"""A queued post runs inside the ruling that brought its turn. That share can be undone alone."""

from collections.abc import Iterable
from dataclasses import astuple

from rules import places_of, weighty
from rules.rulings import Change, Routine
from service.referee.ledger import changes_of, routines_of
from service.store.models.games import EntryRow


def has_share(entry: EntryRow, post: str | None) -> bool:
    return post in entry.events.get("shares", ())


def standing_changes(entry: EntryRow, post: str | None = None) -> list[Change]:
    """What there is to undo: the post's share if it has one, or else all that still stands."""
    if post and has_share(entry, post):
        return _share(entry, post)
    return _apart_from(entry, entry.events.get("amended", ()))


def standing_routines(entry: EntryRow, post: str | None = None) -> list[Routine]:
    """Those among the `standing_changes`."""
    routines = routines_of(entry)
    if has_share(entry, post):
        return [each for each in routines if (each.share or entry.post) == post]
    amended = entry.events.get("amended", ())
    gone = {post: _places(_share(entry, post)) for post in amended}
    return [
        each
        for each in routines
        if _places(each.changes).isdisjoint(gone.get(each.share or entry.post, ()))
    ]


def note_undone(entry: EntryRow, post: str, undoing: Iterable[Change]) -> None:
    """The routines that outlasted the share go back to the ruling, to be undone with it."""
    routines = standing_routines(entry, post)
    left = {place for each in routines for place in places_of(each, entry.scene)} - _places(undoing)
    shares = entry.events["shares"]
    entry.events = {
        **entry.events,
        "shares": {**shares, post: [each for each in shares[post] if tuple(each[:2]) not in left]},
        "amended": [*entry.events.get("amended", ()), post],
    }


def set_apart(entry: EntryRow, post: str) -> None:
    """Gives a ruling's own post a share too, so that the queued turns that it brought can stand."""
    if entry.post == post and (shares := entry.events.get("shares")) and post not in shares:
        own = list(map(astuple, _apart_from(entry, reversed(shares))))
        entry.events = {**entry.events, "shares": {**shares, post: own}}


def _apart_from(entry: EntryRow, posts: Iterable[str]) -> list[Change]:
    changes = {(each.entity, each.key): each for each in changes_of(entry)}
    for post in posts:
        for gone in _share(entry, post):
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


def _places(changes: Iterable[Change]) -> set[tuple[str, str]]:
    return {(each.entity, each.key) for each in changes}


def _without(whole: Change, gone: Change) -> Change:
    after = whole.after
    if after == gone.after:
        after = gone.before
    elif all(type(each) is int for each in (after, gone.before or 0, gone.after)):
        after += (gone.before or 0) - gone.after
    return Change(whole.entity, whole.key, whole.before, after)
