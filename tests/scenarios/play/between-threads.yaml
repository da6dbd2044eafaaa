# What is said in one thread, as it bears on the others.
ruleset: ralfer
threads: [road, town, yard]
settings: {turn_hours: 24}
catalog:
  Drills: {kind: activity, lasts: 2 weeks, reward: [{add: {melee_weapons: 5}}]}
characters:
  Mira: {player: ana, level: 16, has: [Marsh Hound]}
  Tam: {player: ana}
  Bram: {player: bo}
  Ogre: {}
steps:
  - {by: ana, thread: town, post: "[action=Tam]begin Drills[/action]"}
  - {by: gm, post: "[gm]start combat[/gm]", expect: {up: [Mira, Bram, Ogre], reply_has: ["busy in another thread: Tam"]}}
  - {by: gm, thread: town, post: "[gm]pause[/gm]", expect: {replies: 1}}
  - {wait: 2d}
  - {by: gm, thread: town, post: "[gm]resume[/gm]", expect: {replies: 2, reply_has: ["Mira, Bram, by Thu 8 Jan 12:00"]}}
  # What a sparring copy summons goes when the sparring ends.
  - {by: gm, thread: yard, post: "[gm]sparring on[/gm]"}
  - {by: ana, thread: yard, post: "[action=Mira]summon Marsh Hound[/action]", expect: {actions: [resolved]}}
  - {by: gm, thread: yard, post: "[gm]sparring off[/gm]", expect: {reply_has: [Marsh Hound departs]}}
  # It is the player who goes away, from every fight.
  - {by: gm, thread: yard, post: "[gm]sparring on[/gm]"}
  - {by: gm, thread: yard, post: "[gm]start combat with Mira vs Bram[/gm]"}
  - {by: gm, thread: town, post: "[gm]away Tam until the 31st[/gm]", expect: {replies: 3, reply_has: [Mira and Tam are away until Sat 31 Jan]}}
  - {thread: road, expect: {up: [Bram, Ogre]}}
  - {thread: yard, expect: {up: [Bram]}}
  # A fight moves on when the last who was up falls by a word in another thread.
  - {by: gm, post: "[gm]skip Ogre[/gm]", expect: {up: [Bram]}}
  - {by: gm, thread: town, post: "[gm]damage Bram 999[/gm]", expect: {reply_has: [Round 2, "Up next: Ogre"]}}
