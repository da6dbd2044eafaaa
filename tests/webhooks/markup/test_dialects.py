import pytest

from webhooks.markup import Document, Span, dialect, read_post, render


def test_an_operator_can_adjust_writing():
    forum = dialect("phpbb", {"good": "#080", "smilies": ["^^"], "max_length": "500"})
    document = Document(lines=[[Span(text="hit ^^", tone="good")]])
    assert render(document, forum) == "[color=#080]hit ^\u2060^[/color]"
    assert forum.max_length == 500


def test_an_operator_can_adjust_reading():
    post = "[Secret=Turn]Action: rest[/secret]"
    assert not read_post(post, dialect("jcink")).commands
    assert read_post(post, dialect("jcink", {"spoiler_tags": ["SECRET"]})).commands


@pytest.mark.parametrize(
    ("name", "overrides", "message"),
    [
        ("phbb", None, "Choose from bbcode"),
        ("smf", {"max_lenght": 5}, "Did you mean 'max_length'"),
        ("smf", {"max_length": "long"}, "'max_length' is wrong"),
        ("smf", {"bold": "[b]"}, "must hold {text}"),
        ("smf", {"defuse": ["("]}, "not a regular expression"),
    ],
)
def test_a_mistake_is_named(name, overrides, message):
    with pytest.raises(ValueError, match=message):
        dialect(name, overrides)
