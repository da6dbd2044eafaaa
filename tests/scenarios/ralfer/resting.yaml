# Being carried to rest, what counts as posting, and the further rest.
ruleset: ralfer
characters:
  Mira: {player: ana, hp: 0, ap: 2}
  Bram: {player: bo, hp: 40}
  Ogre: {}
steps:
  - {by: gm, post: "[gm]start combat with Bram, Ogre[/gm]", expect: {Mira.unconscious: true}}
  - {by: bo, post: "[action]rest[/action]", expect: {actions: [refused]}}
  - {by: gm, post: "[gm]end combat[/gm]"}
  - {by: ana, post: "[action]take cover[/action]", expect: {actions: [refused]}}
  - {by: bo, post: "[action]carries Mira to rest[/action]", expect: {actions: [resolved]}}
  - {wait: 23h}
  - {by: ana, post: "[action]status[/action]"}
  - {by: ana, post: "[ooc]Back tomorrow.[/ooc]"}
  - {wait: 1h, expect: {Mira.hp: 1, Mira.ap: 2}}
  - {by: ana, post: "[action]rest at the inn[/action]"}
  - {by: bo, post: "[action]rest[/action]"}
  - {wait: 12h}
  - {by: ana, post: Mira turns over.}
  - {by: bo, post: "[action]check wis[/action]", dice: {d100: [50]}}
  - {wait: 23h 59m, expect: {Mira.hp: 1}}
  - {wait: 1m, expect: {Mira.hp: 100, Mira.ap: 10, Bram.hp: 40}}
