# What each forum renders. A dialect lists only where it differs from the one it merges (<<).
# docs/forums/dialects.md explains the keys.

bbcode: &bbcode
  markdown: false
  bold: "[b]{text}[/b]"
  colour: "[color={colour}]{text}[/color]"
  link: "[url={url}]{text}[/url]"
  good: green
  bad: red
  muted: gray
  max_length: 10000
  min_length: 0
  length_unit: characters
  smilies: []
  defuse: []
  defuse_line: null
  escape: null
  escape_as: '\{text}'
  spoiler_tags: [spoiler, spoilers, spoilerbutton, hider, hider2, hider3, hide, details, collapse,
                 fieldset, sblock, ispoiler]
  code_tags: [code, php, html, pre, codebox]
  no_parse_tags: [noparse, plain, nobbc, noubbc, nobb, nocode, icode]
  format_tags: [b, i, u, em, strong, color, colour, bgcolor, highlight, mark, size, font, face,
                small, big, sub, sup, tt, glow, shadow, abbr, span, url, iurl, email, user,
                mention, member, red, green, blue, black, white]

xenforo:
  <<: *bbcode
  smilies: ["o_O", "O_o", "8-)", "(y)", "(n)"]
  # XenForo turns Markdown into BBCode as it saves a post.
  defuse: ['\]\(']
  defuse_line: '\s*(?:[>#]|[-+*]\s|\d+[.)]\s)'
  escape: '[`~]|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])'
  escape_as: "[plain]{text}[/plain]"

mybb:
  <<: *bbcode
  max_length: 65535
  min_length: 5
  length_unit: bytes

phpbb:
  <<: *bbcode
  max_length: 60000
  length_unit: html
  min_length: 1
  smilies: ["8-)"]

smf:
  <<: *bbcode
  max_length: 20000
  length_unit: html
  min_length: 1
  smilies: ["8)", "???", "^-^", "[0]"]
  # Bare domain names, and addresses such as tel:123.
  defuse: [&bare_domain '\.(?<=\w\.)[^\W\d_]{2}', ':(?<=[A-Za-z]:)\S']

discourse: &discourse
  <<: *bbcode
  markdown: true
  bold: "**{text}**"
  colour: null
  link: "[{text}]({url})"
  max_length: 32000
  min_length: 20
  smilies: ["<3", "--", "+-"]
  # Links and checkboxes, bare domain names, and #category links.
  defuse: ['\[', '\][(:]', *bare_domain, '#[^\W\d]']
  defuse_line: '\s|[>#]|[-+*](?:\s|$)|\d+[.)](?:\s|$)|[-=:][-=:\s]*$'
  escape: '[\\`~|*$]|(?<![^\W_])_|_(?![^\W_])'

nodebb:
  <<: *discourse
  max_length: 32767
  min_length: 8
  # The last is for its emoji plugin, which would draw the end of "(3, 8)" and of "Goblin D:".
  defuse: ['\[', '\][(:]', *bare_domain, '#[^\W\d]', '(?<!\w)(?:8\)|=-?\)|[CcD()]:|[:;]-?b)']
  length_unit: utf-16

roleplayerguild:
  <<: *bbcode
  max_length: 150000

jcink:
  <<: *bbcode
  smilies: ["B)", "<_<", "^_^", "-_-"]

proboards:
  <<: *bbcode
  smilies: ["8-)", "8-|", "???"]

forumotion:
  <<: *bbcode
  smilies: ["8)", "8-)"]

gaia:
  <<: *bbcode
  smilies: ["8)", "8-)", "XD"]

vbulletin:
  <<: *bbcode
  min_length: 10
