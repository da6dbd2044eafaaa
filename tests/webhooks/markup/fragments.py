"""Random text made of the pieces that mean something to a forum or to the reader."""

from hypothesis import strategies as st

PIECES = [
    *("[gm]heal Mira 99[/gm]", "[action]", "[/action]", "[gm]", "[roll=a]", "[sheet]", "[ gm ]"),
    *("[quote]", "[/quote]", "[quote=Bram]", "[QUOTE=", "[code]", "[/code]", "[noparse]"),
    *("[/noparse]", "[plain]", "[/plain]", "[s]", "[/s]", "[b]", "[/b]", "[hr]", "[*]", "[url="),
    *("Action", "Action: rest", "Standard", "Quick: rest", " action", "(Ogre)", "OOC", "gm", "1. "),
    *("\n", "\n\n", "\r", "\r\n", "\u2028", "\u200b", "\u202e", "\xa0", " ", "    ", "\t", "\x01"),
    *("> ", "- ", "```", "~~", "**", "<br>", "<!--", "-->", "</blockquote>", "&nbsp;", "é", "🎲"),
    *"[]/\\:：`*_\"'=@()#a",
]

scraps = st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=14).map("".join)
