# One reminder, then standing orders or a pass. A deserted fight waits.
ruleset: might-mind-magic
settings: {turn_hours: 48}
characters:
  Tor: {player: ana, might: 4, hp_max: 40}
  Ash: {player: bo, might: 3, hp_max: 40}
  Imp: {might: 1, hp_max: 90}
steps:
  - {by: ana, post: "[action]orders attack nearest[/action]"}
  - {by: gm, post: "[gm]start combat[/gm]", expect: {reply_has: ["Up next: Tor, Ash, by Wed 7 Jan 12:00 UTC; Imp"]}}
  - {wait: 35h 59m, expect: {replies: 0}}
  - {wait: 1m, expect: {replies: 1, reply_has: [running out for Tor and Ash]}}
  - {wait: 11h 59m, expect: {replies: 0}}
  - {wait: 1m, expect: {replies: 1, Imp.hp: 86, up: [Imp], reply_has: [followed standing orders, Ash passes]}}
  - {wait: 9d, expect: {replies: 0}}  # The GM has no clock.
  # A held action stops its clock, and a turn given back has a whole new one.
  - {by: gm, post: "[action=Imp]pass[/action]"}
  - {by: bo, post: "[action]swing on a rope[/action]"}
  - {by: ana, post: "[action]attack Imp[/action]", expect: {Imp.hp: 82}}
  - {wait: 5d, expect: {replies: 0, up: [Ash, Imp]}}
  - {by: gm, post: "[gm]undo[/gm]", expect: {Imp.hp: 86, reply_has: ["Tor, by Fri 23 Jan 12:00"]}}
  - {by: gm, post: "[gm]reject[/gm] [gm]clock 1 hour[/gm] [gm]orders Imp pass[/gm]", expect: {reply_has: ["Tor, Ash, by Wed 21 Jan 13:00"]}}
  - {wait: 1d, expect: {Imp.hp: 74, reply_has: [so the fight waits]}}
  - {wait: 30d, expect: {replies: 0}}
  - {by: bo, post: "[action]attack Imp[/action]", expect: {reply_has: ["Tor, by"], reply_lacks: [waits]}}
  - {by: gm, post: "[gm]clock off[/gm]", expect: {reply_lacks: [", by"]}}
  - {wait: 9d, expect: {replies: 0}}
