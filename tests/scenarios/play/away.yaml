# Nobody waits for a player who is away.
ruleset: might-mind-magic
threads: [1, 2, {id: 3, ooc: true}]
characters:
  Tor: {player: ana, might: 4, hp_max: 40, orders: attack Imp}
  Ash: {player: bo, might: 3, hp_max: 40}
  Imp: {might: 1, hp_max: 90}
steps:
  - {by: ana, post: "[action]away until 3/4[/action]", expect: {actions: [unclear], reply_has: [the month first]}}
  - {by: ana, post: "[action]away for 3[/action]", expect: {actions: [unclear], reply_has: [a length or a date]}}
  - {by: ana, post: "[action]away until 1 March 2031[/action]", expect: {actions: [refused]}}
  - {by: ana, post: "[action]away till next Friday[/action]", expect: {reply_has: [Fri 9 Jan]}}
  - {by: ana, post: "[action]away until the 3rd[/action]", expect: {reply_has: [Tue 3 Feb]}}
  - {by: ana, post: "[action]away until 14/2[/action]", expect: {reply_has: [Sat 14 Feb]}}
  - {by: ana, post: "[action]away until March[/action]", expect: {reply_has: [Sun 1 Mar]}}
  - {by: ana, post: "[action]away until Jan 3rd[/action]", expect: {reply_has: [Sun 3 Jan]}}
  - {by: gm, thread: 2, post: "[gm]back Tor[/gm] [gm]start combat with Tor, Ash, Imp[/gm]", expect: {up: [Tor, Ash, Imp]}}
  - {by: ana, thread: 3, post: "[action]I’m away for a week.[/action]", expect: {Imp.hp: 86, replies: 2}}
  - {by: gm, thread: 2, post: "[gm]away Ash for 2 days[/gm]", expect: {up: [Imp], reply_has: ["Ash is away, and passes"]}}
  - {wait: 2d, expect: {replies: 0}}
  - {by: gm, thread: 2, post: "[action=Imp]pass[/action]", expect: {Imp.hp: 82, up: [Ash, Imp]}}
  - {by: ana, thread: 2, post: "[action]pass[/action]", expect: {actions: [queued], reply_has: [Tor is back]}}
  - {by: gm, thread: 2, post: "[gm]skip all[/gm] [gm]skip Ash, Imp[/gm]"}
  - {by: gm, thread: 2, post: "[gm]status[/gm]", expect: {Imp.hp: 82}}
