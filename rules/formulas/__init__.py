"""The one expression language of rulesets and rolls. docs/formulas.md is its reference."""

from rules.formulas.compiler import parse
from rules.formulas.formula import Formula
from rules.formulas.functions import FUNCTIONS
from rules.formulas.limits import FormulaError
from rules.formulas.references import Reference
from rules.formulas.run import Run
from rules.formulas.values import Scope, Subject, Value, as_number, show, truthy
from rules.formulas.working import Working

__all__ = [
    "FUNCTIONS",
    "Formula",
    "FormulaError",
    "Reference",
    "Run",
    "Scope",
    "Subject",
    "Value",
    "Working",
    "as_number",
    "parse",
    "show",
    "truthy",
]
