"""Damage and healing, and how the reply and the fight's summary count them."""

from rules.play import keys
from rules.play.effects.act import Act
from rules.play.errors import HoldError, RefusalError
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.writing import add_number, own_number
from rules.ruleset.fields import Field


def damage(act: Act, target: Sheet, amount: int, pool: str | None, source: Sheet | None) -> None:
    field, left = _pool(target, pool), amount
    # What an open character loses shows on its bar, whatever hidden numbers dealt it.
    secret = act.run.secret and target.hidden
    if shield := target.game.rules.pools[field.name].shield:
        absorbed = min(amount, own_number(target, shield))
        add_number(target, target.game.fields[shield], -absorbed)
        left -= absorbed
    add_number(target, field, -left)
    is_health = field.name == target.game.ruleset.health
    _report(act, target, amount, "damage" if is_health else f"{field.label} lost", secret)
    if is_health:
        _tally(target, "taken", amount, secret)
        if source and source.id != target.id:
            _tally(source, "dealt", amount, secret)
    act.run.secret = secret


def heal(act: Act, target: Sheet, amount: int, pool: str | None) -> None:
    field = _pool(target, pool)
    add_number(target, field, amount)
    act.outcome = None
    _report(act, target, amount, f"{field.label} restored", act.run.secret and target.hidden)
    act.outcome = None


def hold_if_unsanctioned(actor: Sheet, victims: list[Sheet]) -> None:
    table = actor.table
    for victim in victims:
        if victim.get(keys.FIGHT) and not actor.fighting:
            raise HoldError(f"{victim.name} is in a fight, and {actor.name} is not.")
        rivals = victim.player and actor.player and victim.player != actor.player
        sanctioned = table.sparring or (actor.fighting and victim.fighting)
        if rivals and not sanctioned and table.game.settings.hold_pvp:
            raise HoldError(f"It would harm {victim.name}, another player's character.")


def _pool(sheet: Sheet, pool: str | None) -> Field:
    if not (name := pool or sheet.game.ruleset.health):
        raise RefusalError("This ruleset has no pool to take damage.")
    return sheet.game.fields[name]


def _report(act: Act, target: Sheet, amount: int, unit: str, secret: bool) -> None:
    if target.hidden:
        target.set(keys.LAST_STRUCK, target.get(keys.LAST_STRUCK, 0) + 1)
    outcome = act.outcome
    is_another = outcome is not None and outcome.target not in ("", target.id)
    if outcome is None or is_another or (outcome.unit or "damage") != unit:
        is_unnamed = target.id != act.me.id and target.name not in act.block.title
        outcome = act.result(None)
        outcome.about = target.name if is_another or is_unnamed else outcome.about
    outcome.amount = (outcome.amount or 0) + amount
    outcome.unit, outcome.target = unit, target.id
    outcome.secret |= secret


def _tally(sheet: Sheet, figure: str, amount: int, secret: bool) -> None:
    if sheet.fighting:
        tally = sheet.get(keys.TALLY, {})
        kept = {**tally, figure: tally.get(figure, 0) + amount}
        sheet.set(keys.TALLY, {**kept, f"{figure} in secret": 1} if secret else kept)
