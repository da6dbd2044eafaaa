import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.webhooks.markup.fragments import scraps
from webhooks.markup import DIALECT_NAMES, Document, Span, dialect, read_post, render, split

JOINER = "\u2060"
LABELS = ("Standard", "Quick")
RULING = (
    Span(text="1. Attack Ogre: ", bold=True),
    Span(text="hit", bold=True, tone="good"),
    Span(text=" for 12", bold=True),
)

spans = st.builds(
    Span, text=scraps, bold=st.booleans(), tone=st.sampled_from(["plain", "plain", "bad"])
)
documents = st.lists(st.lists(spans, max_size=4), max_size=5).map(
    lambda lines: Document(lines=lines, labels=LABELS)
)
seeded = settings(derandomize=True, deadline=None, max_examples=120)


def plain(*lines):
    return Document(lines=[[Span(text=line)] for line in lines], labels=LABELS)


def text_of(*documents):
    return "".join(span.text for each in documents for line in each.lines for span in line)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("bbcode", "[b]1. Attack Ogre: [color=green]hit[/color] for 12[/b]"),
        ("discourse", "**1. Attack Ogre: hit for 12**"),
    ],
)
def test_a_ruling(name, expected):
    assert render(Document(lines=[RULING]), dialect(name)) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("Red Goblin", "8-25", "288/300 HP", "d100 = 57 (miss 1-10, hit 11-97)", "Up next: Ogre"),
        *("Mira's", "2d6 (6, 5) + 2 = 13", "(3, 8)", "[20] 2*3*4", "str_mod < 3 & 4", "12:30:45"),
        "It costs 2 Actions: none are left.",
    ],
)
def test_ordinary_text_is_untouched(text):
    assert render(plain(text), dialect("bbcode")) == text


@pytest.mark.parametrize(
    ("name", "live"),
    [
        *(("bbcode", live) for live in ("[img]", "[/b]", "@everyone", ":)", ":roll:", "<b>")),
        *(("mybb", live) for live in ("HP:save", "(c)", "/me waves", "www.a.com", "&#91;")),
        *(("smf", live) for live in ("(3, 8)", "[0]", "[x]", "[*]", "???", "//a.com", "a.com")),
        *(("nodebb", live) for live in ("[x]", "example.com", "Quick: rest")),
        *(("nodebb", live) for live in ("(3, 8)", "Goblin C: hit", "Goblin D: hit", "=)")),
        ("mybb", "ftp.a.com"),
        ("smf", "tel:123"),
    ],
)
def test_live_text_is_broken_up_invisibly(name, live):
    rendered = render(plain(live), dialect(name, {"min_length": 0}))
    assert live not in rendered
    assert rendered.replace(JOINER, "") == live


def test_a_smiley_across_two_spans_is_broken_up():
    document = Document(lines=[[Span(text=":"), Span(text=")", tone="bad")]])
    assert render(document, dialect("nodebb", {"min_length": 0})) == f":{JOINER})"


def test_line_breaks_and_direction_controls_are_dropped():
    assert render(plain("a\r\nb\u202ec\u2028d"), dialect("bbcode")) == "a bc d"


def test_xenforo_is_kept_from_converting_markdown():
    expected = f"{JOINER}> [plain]*[/plain]a[plain]*[/plain] 2 * str_mod"
    assert render(plain("> *a* 2 * str_mod"), dialect("xenforo")) == expected


@pytest.mark.parametrize("name", DIALECT_NAMES)
def test_an_address_can_be_copied(name):
    address = "https://example.com/sign-in?token=a_b"
    document = Document(lines=[[Span(text=address, link=address)]])
    assert render(document, dialect(name)).count(address) == 2


@pytest.mark.parametrize("name", DIALECT_NAMES)
def test_a_short_reply_is_long_enough_for_the_forum(name):
    rendered = render(plain("OK"), dialect(name))
    assert rendered.startswith("OK")
    assert len(rendered) >= dialect(name).min_length


@seeded
@given(documents)
def test_a_reply_read_back_holds_no_command(document):
    for name in DIALECT_NAMES:
        forum = dialect(name, {"max_length": 100})
        for part in (document, *split(document, forum)):
            reply = render(part, forum)
            for post in (reply, f"{reply}\n[hr]\n{reply}", f"[quote=bot]\n{reply}\n[/quote]"):
                reading = read_post(post, forum, labels=LABELS)
                assert (reading.commands, reading.problems) == ((), ()), (name, post)


@seeded
@given(documents)
def test_markdown_shows_only_the_text_and_its_bold(document):
    forum = dialect("nodebb", {"min_length": 0})
    html = MarkdownIt().enable(["strikethrough", "table"]).render(render(document, forum))
    assert set(re.findall(r"</?(\w+)", html)) <= {"p", "br", "strong"}
    shown = unescape(re.sub("<[^>]*>", "", html))
    assert re.findall("[!-~]", shown) == re.findall("[!-~]", text_of(document))


@seeded
@given(documents, st.sampled_from(DIALECT_NAMES), st.integers(0, 40))
def test_parts_fit_and_lose_nothing(document, name, reserve):
    forum = dialect(name, {"max_length": 100})
    parts = split(document, forum, reserve)
    for part in parts:
        text = render(part, forum)
        assert forum.length(text) + reserve <= 100
        assert text.count("[b]") == text.count("[/b]")
        assert text.count("[color=") == text.count("[/color]")
    assert re.findall("[!-~é🎲]", text_of(*parts)) == re.findall("[!-~é🎲]", text_of(document))


def test_mybb_counts_bytes():
    parts = split(plain(*["█" * 10_000] * 3), dialect("mybb"))
    assert [len(render(part, dialect("mybb")).encode()) for part in parts] == [60_001, 30_000]


def test_a_long_line_is_cut_between_words():
    parts = split(plain("goblin " * 20), dialect("bbcode", {"max_length": 100}))
    assert [text_of(part) for part in parts] == ["goblin " * 14, "goblin " * 6]
