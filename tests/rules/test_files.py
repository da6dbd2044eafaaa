from collections.abc import Mapping
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import Discriminator, Field, Tag, field_validator

from rules.files import FileError, FileModel, InvalidError, Problem, Source, key, suggest, validate


class Damage(FileModel):
    damage: str
    to: Literal["target", "self"] = "target"


class Branch(FileModel):
    if_: str = Field(alias="if")
    else_: tuple[Step, ...] = Field((), alias="else")


def step_kind(step):
    return key(next(iter(step))) if isinstance(step, dict) and step else None


Step = Annotated[
    Annotated[Damage, Tag("damage")] | Annotated[Branch, Tag("if")], Discriminator(step_kind)
]


class Game(FileModel):
    max_hp: int = Field(gt=0)
    title: str = "Untitled"
    gms: int | list[int] = 1
    actions: Mapping[str, list[Step]] = {}

    @field_validator("title")
    @classmethod
    def _is_quiet(cls, title):
        if title.isupper():
            raise ValueError("Don't shout.")
        return title


def load(text):
    source = Source.from_text(text, "game")
    with source.blame():
        return validate(Game, source.data)


def test_scalars_stay_as_typed():
    source = Source.from_text("a: [no, 010, 1:30, 1.10, ~, null, 'null', 3d6!]\n5:", "game")
    assert source.data == {
        "a": ["no", "010", "1:30", "1.10", None, None, "null", "3d6!"],
        "5": None,
    }


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffmax_hp: 5\r\ntitle: Abbey\r\n",
        "Max HP:\xa05\rTITLE: “Abbey”\ngms:",
        "max-hp: 5\ntitle: ‘Abbey’",
        "<<: [{Max HP: 9, title: Abbey}, {title: Other}]\nmax_hp: 5",
    ],
)
def test_files_as_people_save_them(text, tmp_path):
    (tmp_path / "game").write_bytes(text.encode())
    data = Source.read(tmp_path / "game").data
    assert validate(Game, data) == Game(max_hp=5, title="Abbey")


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(20))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a:\n\tb: 1", ":2: .*tab"),
        ("a: 1\nb: 2\na: 3", ":3: a is given twice, here and on line 1"),
        ("a: 1\npost: [action]attack Ogre[/action]", ":2: .*bracket.*straight quotes"),
        ("- {by: ana, post: [action]rest[/action]}", ":1: .*bracket"),
        ("a: 1\nsay: {name} falls", ":2: .*bracket"),
        ("a: 1\npost: Action: attack", ":2: A colon"),
        ("a: 1\npost: “Action: attack”", ":2: Curly"),
        ("a: [“b, c”]", ":1: Curly"),
        ("if: 'Smash' in has", ":1: .*closing quote"),
        ("a: {damage: max(1, 2)}", ":1: .*comma ends a value"),
        ("a: 1\nb:2\nc: 3", ":2: Put a space"),
        ('a: "open\nb: 1', ":1: .*never closed"),
        ("a: [1, 2\nb: 1", ":1: A list"),
        ("a:\n    b: 1\n  c: 2", ":3: .*indented"),
        ("a: 1\n---\nb: 2", ":2: A second document"),
        ("a: 1\nb: \x00", ":2: .*control character"),
        ("a: !!python/name:len x", ":1: .*start with !"),
        ("a: &a [*a]", ":1: .*inside what it repeats"),
        ("[" * 100_000, ":1: .*nested"),
        (BOMB, "too many values"),
        ("#" * 5_000_001, "longer than"),
        ("max_hp: 1\nMax HP: 2", ":2: Max HP is given twice"),
        ("max_hp: 1\ntitle: [gm]", ":2: title should be text, not a list.*quotes"),
        ("", ":1: max_hp is missing"),
    ],
    ids=lambda case: case[:25].encode("unicode_escape").decode(),
)
def test_an_error_names_its_line_and_cause(text, message):
    with pytest.raises(FileError, match=message):
        load(text)


def test_a_file_that_cannot_be_read(tmp_path):
    with pytest.raises(FileError, match="can't be read"):
        Source.read(tmp_path / "game")
    (tmp_path / "game").write_bytes("a: 1\nb: Zoë\n".encode("cp1252"))
    with pytest.raises(FileError, match=r":2: .*UTF-8"):
        Source.read(tmp_path / "game")


def test_every_mistake_is_reported_at_once():
    with pytest.raises(FileError) as caught:
        load("""\
            Max HPP: 3
            title: ABBEY
            gms: {}
            actions:
              Hit:
                - If: ready
                  Else:
                    - damage: 1d6
                      to: targt
                - damag: 2
        """)
    assert str(caught.value).splitlines() == [
        """game:1: "Max HPP" isn't a key that can go here. Did you mean max_hp?""",
        "game:2: Don't shout.",
        "game:3: gms should be a whole number or a list, not a set of keys and values.",
        'game:9: to should be target or self, not "targt". Did you mean target?',
        'game:10: Entry 2 of Hit should be damage or if, not "damag". Did you mean damage?',
    ]


def test_paths_hold_no_union_branches():
    with pytest.raises(InvalidError) as caught:
        validate(Game, {"max_hp": 0, "gms": ["x"], "actions": {"a": [{"damage": "1", "to": "x"}]}})
    paths = {problem.path for problem in caught.value.problems}
    assert paths == {("max_hp",), ("gms", 0), ("actions", "a", 0, "to")}


def test_blame_falls_back_to_the_nearest_ancestor():
    source = Source.from_text("a: 1\nHouse Rules:\n  b: 1\n  Crit-Range: 2", "game")
    problems = [Problem(("crit_range", "low"), "Too low."), Problem(("absent",), "Missing.")]
    with pytest.raises(FileError) as caught, source.blame("house_rules"):
        raise InvalidError(problems)
    assert str(caught.value) == "game:2: Missing.\ngame:4: Too low."


def test_suggestions():
    known = ["strength", "Broad Sword"]
    assert [suggest(name, known) for name in ("str", "braod sword", "luck")] == [
        " Did you mean strength?",
        " Did you mean Broad Sword?",
        "",
    ]


def test_models_have_a_json_schema():
    assert set(Game.model_json_schema()["$defs"]["Branch"]["properties"]) == {"if", "else"}


PIECES = ["max_hp: 1\n", "actions: ", "gms: ", "if: ", "<<: ", "&a ", "*a", "- ", "\n  ", "---"]


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from([*PIECES, *"[]{},:?|>!%#'\"“”\\\t\n a"]) | st.characters()))
def test_any_text_loads_or_is_blamed_on_a_line(pieces):
    try:
        outcome = load("".join(pieces))
    except FileError as error:
        outcome = int(str(error).split(":")[1])
    assert isinstance(outcome, Game) or outcome >= 1
