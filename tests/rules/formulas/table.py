"""A small game for formulas to read, and dice that fall as they are told."""

from dataclasses import dataclass

from rules.formulas import FormulaError, Run, parse


@dataclass
class Hidden:
    value: object


class Thing:
    """Both a Subject and a Scope."""

    def __init__(self, name, **fields):
        self.name = name
        self.fields = fields

    def read(self, field, run):
        if field not in self.fields:
            raise FormulaError(f"There is no {field}.")
        value = self.fields[field]
        if isinstance(value, Hidden):
            run.secret = True
            return value.value
        return value

    def call(self, name, arguments, run):
        formula = self.read(name, run)
        return formula.evaluate(Thing(name, **self.fields | {"n": (*arguments, None)[0]}), run)


class ScriptedRoller:
    def __init__(self, faces):
        self.faces = list(faces)
        self.asked = []

    def die(self, sides):
        self.asked.append(sides)
        return self.faces.pop(0)

    def between(self, low, high):
        return self.die((low, high))


def mira(**fields):
    axe = Thing("Axe", kind="weapon", value=3, dice=parse("d6"))
    smash = Thing("Smash", kind="skill", value=10, dice=parse("1d4 + 1"))
    ogre = Thing("Ogre", max_hp=30, evasion=Hidden(17), rival=Thing("Nyx", hp=9))
    known = {"level": 3, "str_mod": 2, "dex": 11, "defense": 4, "d_bonus": 1, "shield": None}
    known |= {"weapon": axe, "has": (axe, smash), "target": ogre, "pool": parse("(n)d6")}
    return Thing("Mira", **known | fields)


def evaluate(text, *faces, **fields):
    return parse(text).evaluate(mira(**fields), Run(ScriptedRoller(faces)))


def explain(text, *faces, **fields):
    return parse(text).explain(mira(**fields), Run(ScriptedRoller(faces)))
