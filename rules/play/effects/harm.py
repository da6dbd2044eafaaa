"""Damage and healing, and how the reply and the fight's summary count them."""

from collections.abc import Iterator

from rules.files import key
from rules.formulas import Formula, FormulaError, parse, show
from rules.play import keys
from rules.play.effects.act import Act
from rules.play.errors import HoldError, RefusalError
from rules.play.sheets.sheet import Sheet
from rules.play.sheets.writing import add_number, own_number
from rules.ruleset.fields import Field


def damage(act: Act, target: Sheet, amount: int, pool: str | None, source: Sheet | None) -> None:
    field, left = pool_of(target, pool), amount
    # What an open character loses shows on its bar, whatever hidden numbers dealt it.
    secret = act.run.secret and target.hidden
    if shield := target.game.rules.pools[field.name].shield:
        absorbed = min(amount, own_number(target, shield))
        add_number(target, target.game.fields[shield], -absorbed)
        left -= absorbed
    add_number(target, field, left if _fills(target, field) else -left)
    is_health = field.name == target.game.ruleset.health
    unit = field.label if _fills(target, field) else f"{field.label} lost"
    _report(act, target, amount, "damage" if is_health else unit, secret)
    if is_health:
        _tally(target, "taken", amount, secret)
        if source and source.id != target.id:
            _tally(source, "dealt", amount, secret)
    act.run.secret = secret


def heal(act: Act, target: Sheet, amount: int, pool: str | None) -> None:
    field = pool_of(target, pool)
    fills, before = _fills(target, field), own_number(target, field.name)
    add_number(target, field, -amount if fills else amount)
    regained = abs(own_number(target, field.name) - before)
    unit = f"{field.label} {'healed' if fills else 'restored'}"
    act.outcome = None
    # How much a hidden character had lost would show in how much it regains.
    _report(act, target, regained, unit, target.hidden)
    act.outcome = None


def shared_out(act: Act, targets: list[Sheet], formula: Formula) -> Iterator[tuple[Sheet, int]]:
    """One roll serves them all, and each has its own part of the headline."""
    amount = max(0, act.rounded(act.figured(formula))) if targets else 0
    about, secret = act.about, act.run.secret
    for target in targets:
        if len(targets) > 1:
            act.about, act.outcome = target.name, None
        act.run.secret = secret
        yield target, amount
    act.about = about


def pool_named(act: Act, written: str | None) -> str | None:
    """A step's `pool` is a pool's name, or a formula that gives one. None is for health."""
    pools = act.me.game.rules.pools
    name = written if written is None or key(written) in pools else act.value(parse(written))
    if name and key(show(name)) not in pools:
        raise FormulaError(f"There is no pool called {show(name)}.")
    return key(show(name)) if name else None


def hold_if_unsanctioned(actor: Sheet, victims: list[Sheet]) -> None:
    table = actor.table
    for victim in victims:
        if victim.get(keys.FIGHT) and not actor.fighting:
            raise HoldError(f"{victim.name} is in a fight, and {actor.name} is not.")
        rivals = victim.player and actor.player and victim.player != actor.player
        sanctioned = table.sparring or (actor.fighting and victim.fighting)
        if rivals and not sanctioned and table.game.settings.hold_pvp:
            raise HoldError(f"It would harm {victim.name}, another player's character.")


def pool_of(sheet: Sheet, pool: str | None) -> Field:
    if not (name := pool or sheet.game.ruleset.health):
        raise RefusalError("This ruleset has no pool to take damage.")
    return sheet.game.fields[name]


def _fills(sheet: Sheet, pool: Field) -> bool:
    return sheet.game.rules.pools[pool.name].fills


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
    act.block.sequels = 0


def _tally(sheet: Sheet, figure: str, amount: int, secret: bool) -> None:
    if sheet.fighting:
        tally = sheet.get(keys.TALLY, {})
        kept = {**tally, figure: tally.get(figure, 0) + amount}
        sheet.set(keys.TALLY, {**kept, f"{figure} in secret": 1} if secret else kept)
