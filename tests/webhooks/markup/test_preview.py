import re

import pytest
from hypothesis import given, settings

from tests.webhooks.markup.fragments import scraps
from webhooks.markup import dialect, to_html


@pytest.mark.parametrize(
    ("post", "html"),
    [
        ("[b]a [color=green]hit[/color][/b]", '<strong>a <span class="good">hit</span></strong>'),
        ("[action]rest[/action]", '<span class="command">[action]rest[/action]</span>'),
        ("Action: rest\nb", '<span class="command">Action: rest</span><br>b'),
        (
            "[quote=O'Neil][gm]skip[/gm]",
            "<blockquote><cite>O&#39;Neil</cite>[gm]skip[/gm]</blockquote>",
        ),
        ("[code][b]<i>[/code]", "<pre>[b]&lt;i&gt;</pre>"),
        ("[img]https://example.com/a.png[/img]", "[img]https://example.com/a.png[/img]"),
        ("[url=javascript:alert(1)]a[/url][color=red;x:y]b", "ab"),
        (
            '[url=https://example.com/"x]a',
            '<a href="https://example.com/&#34;x" rel="nofollow noreferrer">a</a>',
        ),
    ],
)
def test_bbcode(post, html):
    assert to_html(post, dialect("bbcode")) == html


def test_markdown():
    html = "<blockquote>a</blockquote><br><br><strong>b</strong> <code>[c]</code> 2*3*4"
    assert to_html("> a\n\n**b** `[c]` 2*3*4", dialect("nodebb")) == html


@settings(derandomize=True, deadline=None, max_examples=200)
@given(scraps)
def test_html_is_balanced_and_holds_only_known_elements(scrap):
    for name in ("bbcode", "discourse"):
        html = str(to_html(f"<script>{scrap}", dialect(name)))
        still_open = []
        for slash, element in re.findall(r"<(/?)(?!br>|hr>)([^>]*)>", html):
            assert re.fullmatch(
                'strong|em|s|blockquote|cite|pre|code|span( class="\\w+")?', element
            )
            if slash:
                assert still_open.pop() == element
            else:
                still_open.append(element.split()[0])
        assert not still_open
