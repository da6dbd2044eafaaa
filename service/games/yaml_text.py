"""Writing YAML as Turnkeeper's files are read: every value is text, and none has a tag."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

import yaml

# What the file reader would take for something else, or tidy, if it stood without quotes.
_NEEDS_QUOTES = re.compile(r"^(?:|~|null|Null|NULL|<<|=|0\d+)$|[“‘„(]")
_COLLECTIONS = (dict, list, tuple)


def as_yaml(data: object, width: int) -> str:
    """Keys whose value is None are left out. `yaml.dump` would first build a slow tree."""
    events = chain(
        [yaml.StreamStartEvent(), yaml.DocumentStartEvent()],
        _events(data),
        [yaml.DocumentEndEvent(), yaml.StreamEndEvent()],
    )
    text: str = yaml.emit(events, Dumper=yaml.CSafeDumper, allow_unicode=True, width=width)
    return text


def _events(data: object) -> Iterable[yaml.Event]:
    if isinstance(data, dict):
        items = [each for pair in data.items() if pair[1] is not None for each in pair]
        return _collection(yaml.MappingStartEvent, items, yaml.MappingEndEvent)
    if isinstance(data, _COLLECTIONS):
        return _collection(yaml.SequenceStartEvent, data, yaml.SequenceEndEvent)
    return _scalar(str(data).lower() if isinstance(data, bool) else str(data))


def _collection(
    start: type[yaml.CollectionStartEvent],
    items: Iterable[object],
    end: type[yaml.CollectionEndEvent],
) -> Iterator[yaml.Event]:
    fits_a_line = not any(isinstance(item, _COLLECTIONS) for item in items)
    yield start(None, None, implicit=True, flow_style=fits_a_line)
    yield from chain.from_iterable(map(_events, items))
    yield end()


@lru_cache(maxsize=512)
def _scalar(text: str) -> tuple[yaml.Event]:
    style = '"' if _NEEDS_QUOTES.search(text) else None
    return (yaml.ScalarEvent(None, None, (True, True), text, style=style),)
