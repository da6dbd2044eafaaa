# Commands added by an edit, and second posts that the forum merged into the first.
ruleset: ralfer
characters:
  Mira: {player: ana, level: 6}
  Bram: {player: bo, level: 6}
  Ogre: {level: 3}
steps:
  - {by: ana, id: p1, post: "[action]attack Ogre[/action]", dice: {d100: [50], 1-6: [1]}}
  - edit: p1  # on her latest post it is a new post, and so a double post
    post: "[action]attack Ogre[/action] [action]attack Ogre[/action] [action]attack Ogre[/action]"
    dice: {d100: [50], 1-6: [2]}
    expect: {actions: [resolved, resolved, refused], Ogre.hp: 297, queue: 0, replies: 1}
  - {by: bo, id: p2, post: "[action]attack Ogre[/action]", dice: {d100: [50], 1-6: [3]}}
  - {by: bo, post: He catches his breath.}
  - edit: p2
    post: "[action]attack Ogre[/action] [action]attack Ogre[/action]"
    expect: {actions: [resolved, held], Ogre.hp: 294, queue: 1, reply_has: [older post]}
  - by: gm  # the first attack stands, and only the second is rolled
    post: "[gm]approve[/gm]"
    dice: {d100: [50], 1-6: [4]}
    expect: {Ogre.hp: 290, queue: 0, reply_lacks: [Undone]}
  - {by: ana, id: p3, post: Mira circles.}
  - edit: p3
    post: "Mira circles. [action]atack Ogre[/action]"
    expect: {actions: [unclear], queue: 0}
  - edit: p3  # she posts again instead of editing, and the forum merges the two
    post: "Mira circles. [action]atack Ogre[/action]\n[hr]\n[action]attack Ogre[/action]"
    dice: {d100: [50], 1-6: [5]}
    expect: {actions: [unclear, resolved], Ogre.hp: 285, queue: 0}
  - edit: p3
    post: "Mira circles him. [action]atack Ogre[/action]\n[hr]\n[action]attack Ogre[/action]"
    expect: {replies: 0, queue: 0}
  - {by: gm, post: "[gm]set Mira hp 100[/gm]"}
  - {by: ana, id: p4, post: "[action]rest[/action]"}
  - {wait: 10m}
  - {edit: p4, post: "She lies down. [action]rest[/action]", expect: {replies: 0}}
  - {wait: 20m}
  - edit: p4  # merged prose is a post, which starts her day again
    post: "She lies down. [action]rest[/action]\n[hr]\nMira talks in her sleep."
    expect: {replies: 1}
  - {wait: 23h 59m, expect: {Mira.hp: 100}}
  - {wait: 1m, expect: {Mira.hp: 600}}
