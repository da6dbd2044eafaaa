# One account, two characters, three threads.
ruleset: ralfer
threads: [inn, road, yard]
characters:
  Mira: {player: ana, str: 14}
  Tam: {player: ana, hp: 10}
  Bram: {player: bo}
  Ogre: {level: 3}
steps:
  - {by: ana, post: "[action]rest[/action]", expect: {actions: [unclear], reply_has: [Mira or Tam]}}
  - {by: ana, thread: road, post: "[action]play as Tam[/action] [action]rest[/action]"}
  - {wait: 12h}
  - {by: ana, post: Mira orders supper., expect: {replies: 0}}
  - {by: ana, post: "[roll]d20 + str[/roll] [roll=Tam]d20 + str[/roll]", dice: {d20: [1, 1]}, expect: {reply_has: ["= 15", "= 11"]}}
  - {wait: 12h, expect: {Tam.hp: 100}}
  - {by: gm, post: "[gm]start combat with Mira, Ogre[/gm]"}
  - {by: ana, thread: road, post: "[action=Mira]rest[/action]", expect: {actions: [refused], reply_has: [another thread]}}
  - {by: gm, thread: road, post: "[gm]start combat with Tam, Mira[/gm]", expect: {actions: [refused]}}
  # A sparring thread has its own copy of each sheet.
  - {by: gm, thread: yard, post: "[gm]sparring on[/gm] [gm]damage Bram 40[/gm] [gm]start combat with Mira, Bram[/gm]", expect: {up: [Mira, Bram]}}
  - {by: ana, thread: yard, post: "[action]attack Bram[/action]", dice: {d100: [50], 3-8: [8]}, expect: {reply_has: [52/100]}}
  - {thread: inn, expect: {Bram.hp: 100, up: [Mira, Ogre]}}
  - {by: gm, thread: yard, post: "[gm]end combat[/gm] [gm]sparring on[/gm]", expect: {Bram.hp: 100}}
  - {by: bo, thread: yard, post: "[sheet]level 2[/sheet]", expect: {actions: [refused]}}
  - {by: gm, thread: yard, post: "[gm]sparring off[/gm] [gm]damage Bram 1[/gm]"}
  - {thread: inn, expect: {Bram.hp: 99}}
