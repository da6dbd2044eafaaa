"""Whose turn a post is: admitting a character's actions, and ending its turn after the last."""

from collections.abc import Iterable
from datetime import datetime

from rules.play import keys
from rules.play.combat import order, turns
from rules.play.commands import deeds
from rules.play.commands.fallbacks import Intent
from rules.play.errors import FelledError, QueuedError
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.table import Table
from rules.rulings import Post, Record


class Floor:
    def __init__(self, table: Table, post: Post, posted: datetime, *, late: bool) -> None:
        self._table, self._post, self._posted, self._late = table, post, posted, late
        self.opened: dict[str, str] = {}
        """For each character with an action resolved here, the turn that this post therefore is."""
        self._waiting: set[str] = set()
        """Those with an action queued here, behind which their later ones must wait too."""
        self._set_aside: dict[str, Record] = {}

    def is_open(self, actor: Sheet) -> bool:
        is_same_turn = actor.id in self.opened and self.opened[actor.id] == actor.turn.get("id")
        return is_same_turn and not actor.turn.get("over")

    def admit(self, actor: Sheet, intent: Intent | None, slot: int) -> None:
        """Raises QueuedError where the action must wait for its turn."""
        if self.is_open(actor) or _is_aside(actor, intent):
            return
        table = self._table
        has_passed = self._late and table.state.get(table.scene, keys.PASSED) == self._post.id
        is_up = not has_passed and actor.id not in self._waiting and order.is_up(actor)
        if is_up or not actor.fighting:
            self._open(actor, slot)
        elif self._late:
            self._lend_budget(actor)
        elif actor.standing and not _is_anytime(actor, intent):
            self._waiting.add(actor.id)
            aimed_at = intent.aimed_at(actor) if intent else ()
            raise QueuedError(f"It will run on {actor.name}'s turn.", aimed_at)

    def close(self, actor: Sheet) -> None:
        if self.is_open(actor):
            del self.opened[actor.id]
            with self._table.routine(actor.entity, of_post=True):
                turns.close_post(actor)

    def reopen(self, kept: Record) -> None:
        """Takes up the turns that `leave` kept for held actions."""
        for character, turn in kept.items():
            sheet = self._table.sheet(character)
            if not sheet.fighting and "streak" in turn and sheet.turn.get("id") != turn["id"]:
                sheet.set(sheet.turn_key, turn)
            self.opened[character] = turn["id"]

    def leave(self, holding: Iterable[Sheet]) -> Record:
        """Ends every turn but those that held actions keep open, and returns those."""
        holders = list(holding)
        for actor in self._table.sheets(sorted(self.opened)):
            if actor not in holders:
                self.close(actor)
        for character, turn in self._set_aside.items():
            self._table.sheet(character).set(keys.TURN, turn or None)
        for actor in holders:
            turns.await_gm(actor)
        return {actor.id: actor.turn for actor in holders if self.is_open(actor)}

    def _open(self, actor: Sheet, slot: int) -> None:
        was_standing = actor.standing
        with self._table.routine(actor.entity, of_post=True):
            turns.open_post(actor, self._post, self._posted, slot)
        self.opened[actor.id] = actor.turn["id"]
        actor.set(keys.QUEUED, None)
        if was_standing and not actor.standing:
            raise FelledError(f"{actor.name} falls before acting.")

    def _lend_budget(self, actor: Sheet) -> None:
        """A GM's amendment to a turn that has passed leaves the present one as it is."""
        if "lent" not in (turn := actor.turn):
            self._set_aside[actor.id] = turn
            actor.set(keys.TURN, {"id": turn.get("id"), "over": turn.get("over"), "lent": True})


def _is_anytime(actor: Sheet, intent: Intent | None) -> bool:
    """Each fallback must be too, or it would be a way to act out of turn."""
    return intent is not None and all(deeds.is_anytime(actor, each) for each in intent.options)


def _is_aside(actor: Sheet, intent: Intent | None) -> bool:
    """Such as a save that the GM has called for, which is nobody's turn."""
    asides = [name for name, action in actor.game.rules.actions.items() if action.aside]
    return intent is not None and all(each.form.action in asides for each in intent.options)
