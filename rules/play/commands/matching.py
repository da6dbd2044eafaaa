"""Matching a command's words against the forms that it might take."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import islice

from rapidfuzz.distance import OSA

from rules.formulas import Value
from rules.names import CLOSING_PUNCTUATION, fold, listed
from rules.play.commands.references import SMALL_WORDS, Finder, Found, Miss
from rules.play.errors import MisshapenError, UnclearError
from rules.ruleset.forms import Form, Slot
from rules.ruleset.grammar import Grammar

_JOINING_HYPHEN = re.compile(r"(?<=[^\W\d])[-‐‑_](?=\w)")
_PLUS = r"\+(?=[^\W\d])"  # dexterity+stealth
_SIGN = r"(?<=[^\W\d])[+–−](?=\d)"  # hard+1
_MINUS = re.compile(r"[-‐‑]\d")
_WORD = re.compile(rf"{_PLUS}|\S(?:(?!{_PLUS}|{_SIGN})\S)*")
_HYPHENATED = re.compile(r"[a-z]+(?:-[a-z]+)+")
_SMILEY = r"(?<!\S)(?:[:;]-?[()DPp]|:\w+:)"
_EMOJI = "[\u200d\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]"
_FLOURISH = re.compile(rf"(?:{_SMILEY}|{_EMOJI})(?:{_SMILEY}|{_EMOJI}|[\s.!])*+\Z")
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"))
_TENSES = (("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e"))
_LONGEST_NAME_IN_WORDS = 12
_MOST_WORDS = {"characters": 50, "text": 1000}
"""In a slot that has more of the form after it."""
_MOST_READINGS = 1000
_MOST_USAGES = 2


@dataclass(frozen=True, slots=True)
class Match:
    form: Form
    values: dict[str, Value]
    title: str
    places: dict[str, slice]
    """Where in the text each slot's words are."""


@dataclass(slots=True)
class _Reading:
    form: Form
    found: dict[Slot, Found] = field(default_factory=dict)
    misses: list[Miss] = field(default_factory=list)
    spans: dict[Slot, tuple[int, int]] = field(default_factory=dict)
    recognised: int = 0
    """How many words went to the form's own words and to names, as against free text."""

    def merit(self) -> tuple[int, ...]:
        if not self.misses:
            return 1, self.recognised, -sum(not each.whole for each in self.found.values())
        own_words = len(self.form.parts) - len(self.form.slots)
        return 0, own_words, -len(self.misses), self.recognised, self.misses[0].ambiguous


class Words:
    """A command's folded words, with the way back to the text as typed."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._spans = _words_in(text)
        self.folded = [fold(span[0]) for span in self._spans]

    def typed(self, start: int, end: int) -> str:
        return self.text[self.place(start, end)].rstrip(CLOSING_PUNCTUATION)

    def after(self, count: int) -> str:
        """As typed, without the first so many words."""
        return self.typed(count, len(self.folded)) if count < len(self.folded) else ""

    def place(self, start: int, end: int) -> slice:
        """The hyphen of `hard-1` goes with a number that is read alone."""
        first = self._spans[start].start()
        is_negative = start > 0 and _MINUS.match(self.text, first - 1)
        return slice(first - bool(is_negative), self._spans[end - 1].end())


@lru_cache(maxsize=256)
def _words_in(text: str) -> tuple[re.Match[str], ...]:
    """Without the smileys and emoji that may close a command."""
    plain = _JOINING_HYPHEN.sub(" ", _FLOURISH.sub("", text) or text)
    return tuple(word for word in _WORD.finditer(plain) if fold(word[0]))


def match(words: Words, grammar: Grammar, finder: Finder) -> Match | None:
    """None where no form starts that way. Raises UnclearError where only the start fits."""
    if not (forms := forms_for(words, grammar)):
        return None
    best = _best_reading(forms, words, finder)
    if best is None:
        raise MisshapenError(_how_to_write(forms))
    if best.misses:
        raise UnclearError(best.misses[0].explain())
    return _as_match(best, words)


def near_miss(words: Words, grammar: Grammar, finder: Finder) -> str | None:
    """The command that a slip of the fingers was probably meant to be."""
    is_terse = len(words.folded) <= 3 or not tells_a_story(words, grammar, finder)
    for form in (form for forms in grammar.values() for form in forms):
        lead, typed = " ".join(form.lead), " ".join(words.folded[: len(form.lead)])
        slips = min(OSA.distance(lead, each) for each in (typed, typed.removesuffix("s")))
        if slips > 1 + (len(lead) >= 6) and lead not in _stems(typed, _TENSES):
            continue
        # Short verbs have many neighbours (test, rest), so the rest of the command must fit too.
        reading = _best_reading([form], words, finder)
        # So must it for a verb's second spelling: `attack/shoot` has no claim on shout.
        is_first = form.written.lower().startswith(form.lead[0])
        alike = is_terse and is_first and slips == 1 and len(lead) >= 5 and lead[0] == typed[:1]
        if alike or (reading and not reading.misses and all(s.type != "text" for s in form.slots)):
            return f"{lead} {words.after(len(form.lead))}".rstrip()
    return None


def tells_a_story(words: Words, grammar: Grammar, finder: Finder) -> bool:
    """Whether some word after the verb is neither the game's nor a slip for one that is."""
    known = {*SMALL_WORDS, *(word for name in finder.names() for word in name.split())}
    for part in (part for forms in grammar.values() for form in forms for part in form.parts):
        known.update([part] if isinstance(part, str) else part.words)
    strange = {word for word in words.folded[1:] if word.isalpha()} - known
    return any(
        len(word) < 5 or all(OSA.distance(word, each) > 1 for each in known) for word in strange
    )


def forms_for(words: Words, grammar: Grammar) -> list[Form]:
    """Those that start as the command does."""
    verb = words.folded[0] if words.folded else ""
    forms = (form for stem in (verb, *_stems(verb, _ENDINGS)) for form in grammar.get(stem, ()))
    return [form for form in forms if (lead := form.lead)[1:] == words.folded[1 : len(lead)]]


def _stems(verb: str, endings: Sequence[tuple[str, str]]) -> list[str]:
    return [verb.removesuffix(end) + stem_end for end, stem_end in endings if verb.endswith(end)]


def _how_to_write(forms: list[Form]) -> str:
    """Each action's first form, where all of them would be too many to take in."""
    usages = dict.fromkeys(form.usage for form in forms)
    if len(usages) <= _MOST_USAGES:
        return f"Write it as: {listed(usages, 'or')}."
    firsts: dict[str, str] = {}
    for form in forms:
        firsts.setdefault(form.action, form.usage)
    return f"Write it as: {listed(firsts.values(), 'or')}. For other ways: help {forms[0].lead[0]}."


def _best_reading(forms: list[Form], words: Words, finder: Finder) -> _Reading | None:
    @cache
    def find(slot: Slot, start: int, end: int) -> Found | Miss:
        return finder.find(slot, words.typed(start, end))

    readings = (
        _read(form, spans, find)
        for form in forms
        if len(form.lead) <= len(words.folded)
        for spans in _divisions(form.parts[len(form.lead) :], words.folded, len(form.lead))
    )
    return max(islice(readings, _MOST_READINGS), key=_Reading.merit, default=None)


def _divisions(
    parts: Sequence[str | Slot], folded: list[str], start: int
) -> Iterator[tuple[tuple[int, int], ...]]:
    """Each way to share the words among the slots. A name may hold a word such as `with`."""
    left = len(folded) - start
    if not parts or left < len(parts):
        if not parts and not left:
            yield ()
        return
    part, rest = parts[0], parts[1:]
    if isinstance(part, str):
        if folded[start] == part:
            yield from _divisions(rest, folded, start + 1)
        elif "".join(folded[start : start + 2]) == part:  # bare-handed
            yield from _divisions(rest, folded, start + 2)
        return
    longest = min(left, _MOST_WORDS.get(part.type, _LONGEST_NAME_IN_WORDS))
    for length in range(1, longest + 1) if rest else [left]:
        for later in _divisions(rest, folded, start + length):
            yield ((start, start + length), *later)


def _read(
    form: Form,
    spans: tuple[tuple[int, int], ...],
    find: Callable[[Slot, int, int], Found | Miss],
) -> _Reading:
    reading = _Reading(form, recognised=len(form.parts) - len(spans))
    for slot, (start, end) in zip(form.slots, spans, strict=True):
        if isinstance(found := find(slot, start, end), Miss):
            reading.misses.append(found)
        else:
            reading.found[slot], reading.spans[slot] = found, (start, end)
            reading.recognised += 0 if slot.type == "text" else end - start
    return reading


def _as_match(reading: _Reading, words: Words) -> Match:
    form = reading.form
    title = " ".join(
        part if isinstance(part, str) else reading.found[part].text for part in form.parts
    )
    for word in _HYPHENATED.findall(form.written):
        title = title.replace(fold(word), word)
    values = {slot.name: found.value for slot, found in reading.found.items()}
    places = {slot.name: words.place(*span) for slot, span in reading.spans.items()}
    return Match(form, values, title[0].upper() + title[1:], places)
