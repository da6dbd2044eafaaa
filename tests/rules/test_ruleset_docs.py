"""The guide, the reference, the schema and the generated pages say what the product does."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest
import yaml
from jsonschema import Draft202012Validator

from rules import BUILT_IN, json_schema, starting_text
from rules.files import Source
from rules.names import spoken
from rules.ruleset.schema import Event

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def snippets(text):
    return [
        Source.from_text(each, "").data for each in re.findall(r"```yaml\n(.*?)```", text, re.S)
    ]


def joined(parts):
    ruleset = {}
    for section, content in (item for part in parts for item in part.items()):
        ruleset[section] = ruleset[section] | content if section in ruleset else content
    return ruleset


GUIDE = page("rulesets/guide.md")
*BUILDING, HOUSE_RULES, EXTENSION, EXCERPT = snippets(GUIDE)


@pytest.mark.parametrize("parts", range(1, len(BUILDING) + 1))
def test_the_guides_ruleset_is_valid_after_each_part(check, parts):
    result = check(yaml.dump(joined(BUILDING[:parts]), sort_keys=False))
    assert result.exit_code == 0, result.stderr


def test_the_guides_reply_is_what_is_posted(turnkeeper):
    scenario = {
        "ruleset": joined(BUILDING[:2]),
        "characters": {"Mira": {"player": "ana", "might": 2}, "Ogre": {"wits": 1}},
        "steps": [
            {"by": "ana", "post": "[action]punch Ogre[/action]", "dice": {"d20": [14], "d4": [3]}}
        ],
    }
    Path("play.yaml").write_text(yaml.dump(scenario, sort_keys=False))
    posted = re.sub(r"\[.*?\]|(?m:^ +)", "", turnkeeper("play", "play.yaml").stdout)
    assert re.search(r"reads:\n\n```\n(.*?)```", GUIDE, re.S)[1] in posted


def test_the_guide_changes_a_built_in(turnkeeper, check):
    assert check(yaml.dump(EXTENSION)).exit_code == 0
    steps = [{"expect": {"Mira.evasion": 4}}]
    scenario = {**HOUSE_RULES, "characters": {"Mira": {"level": 1, "dex": 14}}, "steps": steps}
    Path("play.yaml").write_text(yaml.dump(scenario))
    assert turnkeeper("play", "play.yaml").exit_code == 0


def test_the_guides_example_is_short_and_quoted_truly(check):
    example = page("rulesets/example.yaml")
    assert len(example.splitlines()) < 100
    assert "2 examples passed" in check(example).stdout
    assert Source.from_text(example, "").data["actions"]["attempt"]["steps"][:3] == EXCERPT


def test_the_reference_names_every_key_step_and_event():
    schema, reference = json_schema(), page("rulesets/reference.md")
    keys = {key for model in (schema, *schema["$defs"].values()) for key in model["properties"]}
    words = keys | {*get_args(Event)}
    assert [w for w in words if not re.search(f"`({w}|{spoken(w)})[`:]|\\b{w}:", reference)] == []


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_ins_page_is_up_to_date(turnkeeper, name):
    assert page(f"systems/{name}.md") == turnkeeper("reference", name).stdout


def test_the_published_schema_is_up_to_date(turnkeeper):
    assert page("rulesets/ruleset.schema.json") == turnkeeper("schema").stdout


class EditorsLoader(yaml.SafeLoader):
    """YAML 1.2, in which only true and false are booleans."""

    def construct_yaml_bool(self, node):
        return {"true": True, "false": False}.get(node.value.lower(), node.value)


EditorsLoader.add_constructor("tag:yaml.org,2002:bool", EditorsLoader.construct_yaml_bool)


def complaints(text):
    data = json.loads(json.dumps(yaml.load(text, EditorsLoader)))
    return [error.json_path for error in Draft202012Validator(json_schema()).iter_errors(data)]


@pytest.mark.parametrize("name", [None, *BUILT_IN])
def test_an_editor_accepts_what_a_gm_starts_from(name):
    assert complaints(starting_text(name)) == []


def test_an_editor_accepts_the_docs_rulesets():
    extension = re.search(r"^extends:.*?(?=```)", GUIDE, re.S | re.M)[0]
    assert complaints(page("rulesets/example.yaml")) == complaints(extension) == []


@pytest.mark.parametrize("trigger", ["{on: never, steps: []}", "{on: falls, steps: [{dmage: 1}]}"])
def test_an_editor_marks_a_wrong_event_or_step(trigger):
    assert complaints(f"triggers: {{a: {trigger}}}") == ["$.triggers.a"]
