"""A working as one line of text.

Wherever a hidden value chose what else was worked out (a branch, a number of dice, the entries of
a list), all of that is a single `?`. So the public line is the same whatever the hidden values are.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from rules.formulas import tree
from rules.formulas.tree import Binding
from rules.formulas.values import Value, show

if TYPE_CHECKING:
    from rules.formulas.working import Working

# Looking an enum's member up costs as much as a call.
_AND, _COMPARISON, _SUM, _ATOM = Binding.AND, Binding.COMPARISON, Binding.SUM, Binding.ATOM
_COUNTED = (bool, type(None))
_MOST_LISTED = 30
_DEEPEST_SHOWN = 50
_SIGNS = {"*": "×", "<=": "≤", ">=": "≥", "!=": "≠"}


@dataclass(slots=True)
class _Phrase:
    text: str
    binding: Binding = _ATOM
    alone: str | None = None
    """What to write instead when the result comes next: `d20 = 7`, not `d20 (7) = 7`."""

    def held_by(self, binding: int) -> str:
        return f"({self.text})" if self.binding < binding else self.text


_HIDDEN = _Phrase("?")


def render(working: Working, reveal: bool) -> str:
    line = _Writer(reveal).line(working)
    # Texts and names are people's own, and must not become forum tags or further lines.
    return " ".join(line.replace("[", "(").replace("]", ")").split())


class _Writer:
    __slots__ = ("_depth", "_reveal")

    def __init__(self, reveal: bool) -> None:
        self._reveal = reveal
        self._depth = 0

    def line(self, working: Working) -> str:
        phrase, result = self._phrase(working), self._result(working)
        text = phrase.text if phrase.alone is None else phrase.alone
        if not text or text == result:
            return result
        is_test = phrase.binding <= _COMPARISON
        return f"{text}: {result}" if is_test else f"{text} = {result}"

    def _hides(self, working: Working) -> bool:
        return working.secret and not self._reveal

    def _result(self, working: Working) -> str:
        if self._hides(working):
            return "?"
        return repr(working.value) if type(working.value) is int else _value(working.value)

    def _phrase(self, working: Working) -> _Phrase:
        if self._depth > _DEEPEST_SHOWN:
            return _Phrase(self._result(working))
        if type(node := working.node) is tree.Constant:
            return _Phrase(node.spelling, _ATOM, "")
        self._depth += 1
        if working.notation:
            phrase = self._dice(working)
        elif type(node) is tree.Operation:
            phrase = self._operation(node, working)
        else:
            phrase = self._of_node(working)
        self._depth -= 1
        return phrase

    def _of_node(self, working: Working) -> _Phrase:
        match working.node:
            case tree.Rolled():
                return self._rolled(working)
            case tree.Prefixed(sign, binding):
                operand = self._phrase(working.parts[0]).held_by(_ATOM)
                return _Phrase(f"not {operand}" if sign == "not" else sign + operand, binding)
            case tree.Choice():
                return self._choice(working)
            case tree.BuiltInCall("roll"):
                return self._phrase(working.parts[0])
            case tree.BuiltInCall(name, numeric=True):
                return self._calculation(name, working)
            case tree.ListOf():
                return _Phrase(f"({self._listed(working.parts)})", alone=self._bare(working))
        return self._looked_up(working)

    def _dice(self, working: Working) -> _Phrase:
        if self._hides(working):
            return _HIDDEN
        faces = _abridged(working.faces) or "no dice"
        alone = working.notation if faces == show(working.value) else None
        phrase = _Phrase(f"{working.notation} ({faces})", _ATOM, alone)
        return self._with_rolls(phrase, working.parts) if working.parts else phrase

    def _rolled(self, working: Working) -> _Phrase:
        (source,) = working.parts
        if self._hides(source) or not working.nested:
            return self._phrase(source)
        return self._with_rolls(self._phrase(working.nested[0]), _sources(source))

    def _operation(self, node: tree.Operation, working: Working) -> _Phrase:
        parts, binding = working.parts, node.binding
        stops_early = binding <= _AND
        if stops_early and any(map(self._hides, parts[: len(node.signs)])):
            return _HIDDEN
        if len(parts) == 1:
            return self._phrase(parts[0])
        text = ""
        for place, part in enumerate(parts):
            is_counted = type(part.value) in _COUNTED and _is_arithmetic(binding, working.value)
            phrase = self._as_number(part) if is_counted else self._phrase(part)
            if place:
                sign = node.signs[place - 1]
                text += f" {_SIGNS.get(sign, sign)} {phrase.held_by(binding + 1)}"
            else:
                text = phrase.held_by(binding + (binding is _COMPARISON))
        return _Phrase(text, binding)

    def _as_number(self, working: Working) -> _Phrase:
        """A yes, a no or a nothing is written as what it counts for, so that the sum adds up."""
        if not (working.rolled or self._hides(working)) and (label := _label(working.node)):
            return _Phrase(f"{working.value or 0:d} ({label})")
        return self._phrase(working)

    def _choice(self, working: Working) -> _Phrase:
        *conditions, taken = working.parts
        if any(map(self._hides, conditions)):
            return _HIDDEN
        return self._with_rolls(self._phrase(taken), conditions)

    def _calculation(self, name: str, working: Working) -> _Phrase:
        arguments = working.parts
        if any(map(self._hides, arguments)):
            return _Phrase(f"{name}({self._listed(arguments)})")
        match arguments:
            case [only] if isinstance(only.value, tuple):
                inside, sources = _value(only.value), _sources(only) + working.nested
            case _:
                inside, sources = self._listed(arguments), working.nested
        return self._with_rolls(_Phrase(f"{name}({inside})"), sources)

    def _listed(self, parts: Sequence[Working]) -> str:
        return _abridged([self._phrase(part).text for part in parts])

    def _bare(self, working: Working) -> str | None:
        return None if self._hides(working) or working.rolled else ""

    def _looked_up(self, working: Working) -> _Phrase:
        """A value that is simply given, with its name and any dice that went into it."""
        label, value = _label(working.node), working.value
        if self._hides(working):
            return _Phrase(f"? ({label})" if label else "?", alone="")
        rolls = self._open_rolls(_sources(working))
        if len(rolls) == 1 and rolls[0] in working.nested and rolls[0].value == value:
            return self._phrase(rolls[0])
        if isinstance(working.node, tree.BuiltInCall) and working.node.name == "stat":
            label = show(working.parts[1].value).replace("_", " ")
        text = f"({_value(value)})" if isinstance(value, tuple) else show(value)
        if notes := self._rolls(rolls):
            return _Phrase(f"{text} ({label}: {notes})" if label else f"{text} ({notes})")
        needs_name = label and isinstance(value, int | Fraction | None)
        return _Phrase(f"{text} ({label})" if needs_name else text, alone="")

    def _with_rolls(self, phrase: _Phrase, sources: Iterable[Working]) -> _Phrase:
        notes = self._rolls(sources)
        return _Phrase(f"{phrase.held_by(_ATOM)} (from {notes})") if notes else phrase

    def _rolls(self, sources: Iterable[Working]) -> str:
        return _abridged([self.line(source) for source in self._open_rolls(sources)], "; ")

    def _open_rolls(self, sources: Iterable[Working]) -> list[Working]:
        return [source for source in sources if source.rolled and not self._hides(source)]


def _is_arithmetic(binding: Binding, result: Value) -> bool:
    return binding >= _SUM and not isinstance(result, str | tuple)


def _sources(working: Working) -> list[Working]:
    return working.parts + working.nested


def _label(node: tree.Node) -> str:
    match node:
        case tree.Name(name) | tree.ScopeCall(name):
            return name.replace("_", " ")
        case tree.Rolled(operand):
            return _label(operand)
        case tree.Fields(owner, fields):
            whose = _label(owner) if isinstance(owner, tree.Name) else ""
            return " ".join([whose, *fields]).replace("_", " ").strip()
    return ""


def _value(value: Value) -> str:
    if isinstance(value, tuple) and value:
        return _abridged(list(map(show, value)))
    return show(value)


def _abridged(entries: Sequence[str], separator: str = ", ") -> str:
    if len(entries) > _MOST_LISTED:
        entries = [*entries[:_MOST_LISTED], f"and {len(entries) - _MOST_LISTED} more"]
    return separator.join(entries)
