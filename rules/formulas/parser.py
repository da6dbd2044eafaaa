"""A formula's text to its tree, by precedence climbing."""

from fractions import Fraction

from rules.formulas.functions import FUNCTIONS
from rules.formulas.limits import MAX_LENGTH, MAX_NESTING, FormulaError
from rules.formulas.notation import DiceReader
from rules.formulas.scanner import KEYWORDS
from rules.formulas.tree import (
    Binding,
    BuiltInCall,
    Choice,
    Comprehension,
    Constant,
    Fields,
    ListOf,
    Name,
    Node,
    Operation,
    Prefixed,
    Rolled,
    ScopeCall,
    rolled,
)
from rules.formulas.values import exact

_BINDINGS = {
    "or": Binding.OR,
    "and": Binding.AND,
    **dict.fromkeys(["=", "!=", "<", "<=", ">", ">=", "in", "not"], Binding.COMPARISON),
    **dict.fromkeys("+-", Binding.SUM),
    **dict.fromkeys("*/", Binding.PRODUCT),
}
_NEED_NUMBERS = frozenset({"+", "-", "*", "/", "<", "<=", ">", ">="})
_CONSTANTS = {"yes": True, "true": True, "no": False, "false": False, "nothing": None}
_TOKENS_A_STEP = 4


class Parser(DiceReader):
    __slots__ = ("_nesting",)

    def formula(self) -> Node:
        if len(self.text) > MAX_LENGTH:
            raise FormulaError(f"A formula holds at most {MAX_LENGTH:,} characters.", MAX_LENGTH)
        if self.kind == "end":
            raise FormulaError("The formula is empty.", 0)
        self._nesting = 0
        tree = self.expression()
        if self.kind != "end":
            raise self.unexpected("an operator such as + or the end of the formula")
        return rolled(tree)

    def steps_since(self, scanned: int) -> int:
        """What it costs to work out the tokens read since then."""
        return 1 + (self.scanned - scanned) // _TOKENS_A_STEP

    def expression(self, tighter_than: Binding = Binding.LOOSEST) -> Node:
        if self._nesting > MAX_NESTING:
            raise FormulaError(f"This is nested more than {MAX_NESTING} levels deep.", self.start)
        self._nesting += 1
        node = self._term()
        while (binding := _BINDINGS.get(self.token)) and binding > tighter_than:
            node = self._operation(node, binding)
        self._nesting -= 1
        return node

    def _operation(self, first: Node, binding: Binding) -> Node:
        signs: list[str] = []
        operands = [first]
        while _BINDINGS.get(sign := self.token) is binding:
            if signs and binding is Binding.COMPARISON:
                raise FormulaError("Compare two things at a time: 1 < x and x < 5.", self.start)
            self.advance()
            if sign == "not":
                self.expect("in")
                sign = "not in"
            signs.append(sign)
            operands.append(self.expression(binding))
        if signs[0] in _NEED_NUMBERS:
            operands = list(map(rolled, operands))
        return Operation(binding, signs, operands)

    def _term(self) -> Node:
        if self.kind == "dice":
            return self.dice()
        if self.kind == "number":
            return self._number()
        if self.take("if"):
            return self._choice()
        if self.take("not"):
            return Prefixed("not", Binding.NOT, self.expression(Binding.NOT))
        if (sign := self.token) in ("-", "+"):
            self.advance()
            return Prefixed(sign, Binding.SIGN, rolled(self.expression(Binding.SIGN)))
        node = self._fields(self._atom())
        if self.kind == "dice" and self.token.startswith("d") and self.is_attached():
            return self.dice(rolled(node))
        return node

    def _number(self) -> Node:
        spelling = self.token
        if spelling.isdigit():
            number: int | Fraction = int(spelling)
        else:
            spelling = "".join(spelling.split())
            number = Fraction(spelling.rstrip("%")) / (100 if spelling.endswith("%") else 1)
        try:
            constant = Constant(exact(number), spelling)
        except FormulaError as error:
            raise FormulaError(error.message, self.start) from None
        self.advance()
        return constant

    def _atom(self) -> Node:
        if self.kind == "text":
            text = self.text[self.start + 1 : self.end - 1]
            self.advance()
            return Constant(text, text)
        if self.take("("):
            inside = self.expression()
            self.expect(")")
            return inside
        if self.take("["):
            entries = self._entries("]")
            return entries if isinstance(entries, Comprehension) else ListOf(entries)
        if (spelling := self.token) in _CONSTANTS:
            self.advance()
            return Constant(_CONSTANTS[spelling], spelling)
        start = self.start
        name = self._name("a number, dice or a name")
        return self._call(name, start) if self.take("(") else Name(name)

    def _name(self, wanted: str) -> str:
        name = self.token
        if self.kind != "name" or name in KEYWORDS or name in _CONSTANTS:
            raise self.unexpected(wanted)
        self.advance()
        return name.lower()

    def _fields(self, owner: Node) -> Node:
        fields = []
        while self.kind == "field":
            fields.append(self.token[1:].lower())
            self.advance()
        return Fields(owner, tuple(fields)) if fields else owner

    def _choice(self) -> Node:
        branches = []
        while True:
            condition = self.expression()
            self.expect("then")
            branches.append((condition, self.expression()))
            self.expect("else")
            if not self.take("if"):
                return Choice(branches, self.expression())

    def _call(self, name: str, start: int) -> Node:
        entries = self._entries(")")
        arguments: list[Node] = [entries] if isinstance(entries, Comprehension) else entries
        function = FUNCTIONS.get(name)
        if function is None:
            return ScopeCall(name, arguments)
        if not function.accepts(len(arguments)):
            raise FormulaError(f"{name} is written {name}({function.parameters}).", start)
        self.rolls |= function.rolls
        if name == "roll":
            arguments = [Rolled(arguments[0], reads_text=True)]
        elif function.numeric:
            arguments = list(map(rolled, arguments))
        return BuiltInCall(name, arguments, function.numeric)

    def _entries(self, closing: str) -> list[Node] | Comprehension:
        entries: list[Node] = []
        scanned = self.scanned
        while not self.take(closing):
            entries.append(self.expression())
            if len(entries) == 1 and self.take("for"):
                comprehension = self._comprehension(entries[0], scanned)
                self.expect(closing)
                return comprehension
            if self.token != closing and not self.take(","):
                raise self.unexpected(f'a comma or "{closing}"')
        return entries

    def _comprehension(self, entry: Node, scanned: int) -> Comprehension:
        variable = self._name("a name for each entry")
        self.expect("in")
        source = self.expression()
        condition = self.expression() if self.take("if") else None
        return Comprehension(entry, variable, source, condition, self.steps_since(scanned))
