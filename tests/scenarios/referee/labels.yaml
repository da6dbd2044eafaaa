# A line's label serves as its verb, where the line has none of its own.
ruleset: might-mind-magic
settings: {double_post_hours: 0}
characters:
  Tor: {player: ana, might: 4, mind: 3, magic: 2, hp_max: 40}
  Imp: {hp_max: 30}
steps:
  - {by: ana, post: "Move: 3 spaces\nAction: attack Imp", expect: {actions: [resolved, resolved], Imp.hp: 26}}
  - {by: ana, post: "[b]Move action:[/b] 2 spaces north", expect: {actions: [resolved]}}
  - {by: ana, post: "[action]Move: 30 spaces[/action]", expect: {actions: [refused]}}
  - {by: ana, post: "Move: move 3 spaces", expect: {actions: [resolved]}}
  - {by: ana, post: "Move: swing from the rafters", expect: {actions: [held]}}
