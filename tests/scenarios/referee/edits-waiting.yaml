# Edits of posts that are held or queued, and of a GM's commands.
ruleset: ralfer
characters:
  Mira: {player: ana, level: 6}
  Bram: {player: bo, level: 6}
  Ogre: {level: 3}
  Wolf: {level: 1}
steps:
  - {by: ana, id: p1, post: "[action]attack Bram[/action]", expect: {actions: [held], queue: 1}}
  - {edit: p1, post: "Grinning. [action]attack Bram[/action]", expect: {queue: 1, replies: 0}}
  - {edit: p1, post: "[action]attack Wolf[/action]", expect: {actions: [held], queue: 1, Wolf.hp: 100}}
  - {by: gm, post: "[gm]approve 1[/gm]", expect: {actions: [refused], Bram.hp: 600, queue: 1}}
  - {by: gm, post: "[gm]reject 2[/gm]", expect: {queue: 1}}  # what she first wrote is waiting again
  - {edit: p1, post: "[action]attack Ogre[/action]", expect: {queue: 1}}
  - {by: gm, post: "[gm]approve[/gm]", dice: {d100: [50], 1-6: [3]}, expect: {Ogre.hp: 297, queue: 0}}
  - {by: gm, id: g1, post: "[gm]damage Ogre 70[/gm]", expect: {Ogre.hp: 227}}
  - {edit: g1, post: "[gm]damage Ogre 7[/gm]", expect: {Ogre.hp: 227, queue: 1}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Ogre.hp: 290, queue: 0}}
  - {by: gm, post: "[gm]start combat with Mira, Ogre, Wolf[/gm]"}
  - {by: ana, post: "[action]pass[/action]"}
  - {by: ana, id: p2, post: "[action]attack Ogre[/action]", expect: {actions: [queued]}}
  - {edit: p2, post: "[action]attack Wolf[/action]", expect: {actions: [queued], queue: 0, replies: 1}}
  - by: gm
    post: "[action=Ogre]pass[/action] [action=Wolf]pass[/action]"
    dice: {d100: [50], 1-6: [4]}
    expect: {Ogre.hp: 290, Wolf.hp: 96}
  - {edit: p2, post: "[action]attack Ogre[/action]", expect: {queue: 1}}  # it has run now
  - {by: gm, post: "[gm]reject[/gm]"}
  - {by: ana, id: p3, post: "[action]attack Ogre[/action]", expect: {actions: [queued]}}
  - {delete: p3, expect: {queue: 0}}
  - by: gm
    post: "[action=Ogre]pass[/action] [action=Wolf]pass[/action]"
    expect: {Ogre.hp: 290, up: [Mira, Ogre, Wolf]}
