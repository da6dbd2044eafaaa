# The GM is asked about a missed turn, and not left with a question that has answered itself.
ruleset: kowsauni
settings: {turn_hours: 24, reminder_hours: 2, missed_turn: ask}
characters:
  Rook: {player: ana, health: 5, agility: 3}
  Ivy: {player: bo, health: 5, agility: 2}
  Troll: {health: 5, agility: 1}
steps:
  - {by: gm, post: "[gm]start combat[/gm]"}
  - {wait: 21h 59m, expect: {replies: 0}}
  - {wait: 2h 1m, expect: {replies: 2, queue: 1, up: [Rook], reply_has: [Approve to pass the turn]}}
  - {wait: 5d, expect: {replies: 0, queue: 1}}
  - {by: gm, post: "[gm]reject[/gm]", expect: {queue: 0, reply_has: [more time, "by Mon 12 Jan 12:00"]}}
  - {wait: 1d, expect: {queue: 1}}
  - {by: ana, post: "[action]pass[/action]", expect: {queue: 0, up: [Ivy], reply_has: [no longer needed]}}
  - {wait: 1d, expect: {queue: 1}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {queue: 0, up: [Troll], reply_has: [Ivy passes]}}
  - {by: gm, post: "[gm]skip[/gm]"}
  - {wait: 1d, expect: {queue: 1}}
  - {by: gm, post: "[gm]end combat[/gm]", expect: {queue: 0}}
  - {wait: 5d, expect: {replies: 0}}
