"""A formula's text, one token at a time."""

import re
from string import ascii_lowercase, ascii_uppercase

from rules.formulas.limits import FormulaError

KEYWORDS = frozenset({"if", "then", "else", "for", "in", "not", "and", "or"})
SIGNS = {"≤": "<=", "≥": ">=", "≠": "!=", "==": "=", "<>": "!="}

# One character for one, so that positions stay those of the text as typed.
_PLAIN = str.maketrans(
    ascii_uppercase + "×·∗÷−–—‐‑％（），\u200b\u200e\u200f\u2060\ufeff",
    ascii_lowercase + "***/-----%(),     ",
)
_TOKEN = re.compile(
    r"""\s*(?:
      (?P<dice>[0-9]*+d(?:(?:[0-9]++|f)(?=(?:k[hl]?|d[hl]|r[ro]?|e|[0-9])*+(?!\w))|%|(?=\()))
    | (?P<number>(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:\s*+%(?!\s*+[0-9(]))?)
    | (?P<name>[^\W\d]\w*)
    | (?P<field>\.[^\W\d]\w*)
    | (?P<text>'[^']*'(?!\w)|"[^"]*"|['‘’].*?['‘’](?!\w)|["“”„][^"“”]*["“”])
    | (?P<sign><[=>]|[>=!]=|\*\*|\S)
    | (?P<end>\Z)
    )""",
    re.VERBOSE | re.DOTALL,
)
_BARE_DIE = re.compile(r"(?<![\w)])d(?=[0-9%])")

_ADVICE = {
    token: advice
    for tokens, advice in [
        ("^ **", "There are no powers; multiply instead."),
        ("% mod", "For a remainder write mod(a, b). A percent sign follows a number, as in 5%."),
        ("& |", "Write the words and, or."),
        ("!", "Write the word not."),
        ("x", "To multiply, write *."),
        ("? : elif", "Write a choice as: if ... then ... else if ... then ... else ..."),
        ("{ }", "Use round brackets to group, and write names without brackets."),
        ("' \" ‘ ’ “ ” „", "This quote is never closed."),
        (",", "Write numbers without commas, and decimals with a point."),
        ("for", "Put the whole of it in [ ], or alone in a function such as sum( )."),
        ("is", "To compare, write = or !=."),
        ("if", "A choice starts with its condition: if ... then ... else ..."),
    ]
    for token in tokens.split()
}
_LONGEST_ECHO = 30


def normalise(text: str) -> str:
    """The text by which formulas are compared: `D6 + 1` is `1d6+1`."""
    return "".join(_BARE_DIE.sub("1d", text.translate(_PLAIN).casefold()).split())


class Scanner:
    """Holds the next token: its `kind`, its lower-case text, and where it starts and ends."""

    __slots__ = ("end", "kind", "plain", "scanned", "start", "text", "token")

    def __init__(self, text: str) -> None:
        self.text = text
        self.plain = text.lower() if text.isascii() else text.translate(_PLAIN)
        self.end = 0
        self.scanned = 0
        self.advance()

    def advance(self) -> None:
        match = _TOKEN.match(self.plain, self.end)
        assert match, "every character starts a token"
        self.kind = kind = match.lastgroup or ""
        self.start, self.end = match.span(kind)
        self.token: str = SIGNS.get(token := match[kind], token)
        self.scanned += 1

    def take(self, token: str) -> bool:
        if self.token != token:
            return False
        self.advance()
        return True

    def expect(self, token: str) -> None:
        if not self.take(token):
            raise self.unexpected(f'"{token}"')

    def is_attached(self) -> bool:
        """Whether the token follows the one before with no space between."""
        return not self.plain[self.start - 1].isspace()

    def unexpected(self, wanted: str) -> FormulaError:
        if self.kind == "end":
            return FormulaError(f"The formula ends where {wanted} should come.", self.start)
        typed = self.text[self.start : self.end][:_LONGEST_ECHO]
        message = f'Found "{typed}" where {wanted} should come. {self._advice()}'
        return FormulaError(message.rstrip(), self.start)

    def _advice(self) -> str:
        if self.kind == "dice" and self.token.startswith("d"):
            return "Write dice without spaces, as in 2d6 or (level)d6."
        if self.kind == "name" and self.token.startswith("d") and self.is_attached():
            return "Dice are written like 2d6, 4d6kh3 or 2d(size)."
        return _ADVICE.get(self.token.rstrip("0123456789"), "")
