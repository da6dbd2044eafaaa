# Undo puts timers back, and timers that fall due together share one notice.
ruleset: ralfer
characters:
  Mira: {player: ana, level: 1, hp: 10}
  Bram: {player: bo, level: 1, hp: 10}
steps:
  - {by: ana, post: "[action]rest[/action]"}
  - {by: gm, post: "[gm]undo[/gm]"}
  - {wait: 2d, expect: {Mira.hp: 10, replies: 0}}
  - {by: ana, post: "[action]rest[/action]"}
  - {by: bo, post: "[action]rest[/action]"}
  - {wait: 12h}
  - {by: bo, post: Bram snores., expect: {replies: 1}}
  - {by: gm, post: "[gm]undo[/gm]"}
  - {wait: 12h, expect: {Mira.hp: 100, Bram.hp: 100, replies: 1, reply_has: [Mira, Bram]}}
  - {by: gm, post: "[gm]undo[/gm] [gm]undo[/gm]", expect: {Mira.hp: 10, Bram.hp: 10}}
  - {wait: 2d, expect: {Mira.hp: 10, Bram.hp: 10, replies: 0}}
