# Amending a queued post that has run leaves the rest of the ruling that ran it.
ruleset: ralfer
characters:
  Mira: {player: ana, level: 6}
  Bram: {player: bo}
  Ogre: {level: 3}
  Wolf: {}
steps:
  - {by: gm, post: "[gm]start combat with Mira, Ogre, Wolf[/gm]"}
  - {by: ana, post: "[action]pass[/action]"}
  - {by: ana, id: p1, post: "[action]attack Ogre[/action]", expect: {actions: [queued]}}
  - by: gm  # ruling 4
    post: "[gm]damage Ogre 10[/gm] [action=Wolf]pass[/action] [action=Ogre]attack Mira[/action]"
    dice: {d100: [50, 50], 1-6: [3, 4]}
    expect: {Mira.hp: 597, Ogre.hp: 286}
  - {edit: p1, post: "[action]attack Wolf[/action]", expect: {queue: 1}}
  - by: gm
    post: "[gm]approve[/gm]"
    expect: {Mira.hp: 597, Ogre.hp: 290, Wolf.hp: 96, queue: 0, up: [Ogre, Wolf]}
  - {delete: p1, expect: {queue: 1}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Mira.hp: 597, Wolf.hp: 100, up: [Mira, Ogre, Wolf]}}
  - {by: gm, post: "[gm]undo 4 all[/gm]", expect: {Mira.hp: 600, Ogre.hp: 300, up: [Ogre, Wolf]}}
  - {by: gm, post: "[action=Ogre, Wolf]pass[/action]", expect: {Ogre.hp: 300, up: [Mira, Ogre, Wolf]}}

  # A second queued turn builds on the first, so the GM is asked.
  - {by: gm, post: "[gm]end combat[/gm] [gm]start combat with Mira, Bram, Ogre[/gm]"}
  - {by: ana, post: "[action]pass[/action]"}
  - {by: bo, post: "[action]pass[/action]"}
  - {by: ana, id: p2, post: "[action]attack Ogre[/action]"}
  - {by: bo, post: "[action]attack Ogre[/action]"}
  - by: gm
    post: "[action=Ogre]attack Mira[/action]"
    dice: {d100: [50, 50, 50], 1-6: [1, 2, 4]}
    expect: {Mira.hp: 599, Ogre.hp: 294, up: [Ogre]}
  - {edit: p2, post: "[action]attack Bram[/action]", expect: {queue: 1}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {actions: [refused], queue: 1}}
  - {by: gm, post: "[gm]approve only[/gm]", expect: {Mira.hp: 599, Bram.hp: 98, Ogre.hp: 296, up: [Ogre]}}
