"""Fitting a private message into NodeBB's chat, whose messages are far shorter than its posts."""

import re

from webhooks.connector import Message

_LONGEST_MESSAGE = 1000


def chat_parts(message: Message) -> list[tuple[str, str]]:
    """Each part with the label that it shows, by which a retry knows that it has been sent."""
    # The forum counts UTF-16 units, of which an emoji takes two.
    units = len(message.text.encode("utf-16-le")) // 2
    if units <= _LONGEST_MESSAGE:
        return [(message.marker, message.text)]
    room = _LONGEST_MESSAGE - len(f"\n\n({message.marker}, 999 of 999)")
    room = max(room // 2, room - (units - len(message.text)))
    # As many whole lines as fit, else whole words, else characters.
    pieces = re.findall(rf"(?s).{{1,{room}}}(?:\n|\Z)|.{{1,{room}}} |.{{1,{room}}}", message.text)
    labels = (f"({message.marker}, {n} of {len(pieces)})" for n in range(1, len(pieces) + 1))
    return [
        (label, f"{piece.rstrip()}\n\n{label}") for label, piece in zip(labels, pieces, strict=True)
    ]
