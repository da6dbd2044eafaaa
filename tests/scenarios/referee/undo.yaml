# Undo, and the later rulings that depend on the one undone.
ruleset: ralfer
characters:
  Mira: {player: ana, level: 6}
  Bram: {player: bo, level: 6}
  Ogre: {level: 3}
  Wolf: {level: 1}
steps:
  - {by: gm, post: "[gm]damage Ogre 10[/gm]", expect: {reply_has: [Ruling 1]}}
  - {by: gm, post: "[gm]damage Wolf 20[/gm]"}
  - {by: gm, post: "[gm]damage Ogre 30[/gm] [gm]damage Bram 1[/gm]"}
  - {by: gm, post: "[gm]damage Bram 2[/gm]"}
  - by: gm
    id: g1
    post: "[gm]undo 1[/gm]"
    expect: {actions: [refused], Ogre.hp: 260, reply_has: [Ruling 3, Ruling 4, undo 1 all, undo 1 only],
             reply_lacks: [Ruling 2]}
  - edit: g1  # nothing came of it, so an edit replaces it
    post: "[gm]undo 1 all[/gm]"
    expect: {Ogre.hp: 300, Bram.hp: 600, Wolf.hp: 80, queue: 0, replies: 1}
  - {by: gm, post: "[gm]undo 1[/gm]", expect: {actions: [refused], reply_has: [already]}}
  - {by: gm, post: "[gm]undo 5[/gm]", expect: {actions: [refused], reply_has: [final]}}
  - {by: gm, post: "[gm]damage Wolf 5[/gm]"}
  - {by: gm, post: "[gm]undo #2 only[/gm]", expect: {Wolf.hp: 95}}
  - {by: ana, post: "[action]status[/action] [roll]1d6[/roll]", dice: {d6: [1]}}
  - {by: gm, post: "[gm]undoes[/gm]", expect: {Wolf.hp: 100}}
  - {by: gm, post: "[gm]undo[/gm]", expect: {actions: [refused]}}
  - by: ana
    post: "[action]attack Ogre[/action] [action]juggle knives[/action]"
    dice: {d100: [50], 1-6: [4]}
    expect: {Ogre.hp: 296, queue: 1}
  - {by: gm, post: "[gm]undo[/gm]", expect: {Ogre.hp: 300, queue: 0}}
  - {by: ana, id: p1, post: "[action]attack Ogre[/action]", dice: {d100: [50], 1-6: [4]}}
  - {by: bo, post: "[action]attack Ogre[/action]", dice: {d100: [50], 1-6: [2]}}
  - {edit: p1, post: "[action]attack Wolf[/action]"}
  - by: gm
    post: "[gm]approve[/gm]"
    expect: {actions: [refused], queue: 1, reply_has: [approve 2 only, approve 2 with later]}
  - {by: gm, post: "[gm]approve 2 only[/gm]", expect: {Ogre.hp: 298, Wolf.hp: 96, queue: 0}}
