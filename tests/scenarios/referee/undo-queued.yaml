# An undo brings back a queued action only while its post still asks for it.
ruleset: ralfer
characters:
  Mira: {player: ana, level: 6}
  Ogre: {level: 3}
  Wolf: {}
steps:
  - {by: gm, post: "[gm]start combat[/gm] [gm]skip Mira[/gm]"}
  - {by: ana, id: p1, post: "[action]attack Ogre[/action]", expect: {actions: [queued]}}
  - {by: gm, post: "[gm]end combat[/gm]"}
  - {delete: p1}
  - {by: gm, post: "[gm]undo[/gm]", expect: {up: [Ogre, Wolf]}}
  - {by: gm, post: "[action=Ogre, Wolf]pass[/action]", expect: {Ogre.hp: 300, up: [Mira, Ogre, Wolf]}}

  # Undoing a replacement brings back what it replaced.
  - {by: ana, post: "[action]pass[/action]"}
  - {by: ana, post: "[action]attack Ogre[/action]"}
  - {by: ana, post: "[action]attack Wolf[/action]"}
  - {by: gm, post: "[gm]undo[/gm]"}
  - by: gm
    post: "[action=Ogre, Wolf]pass[/action]"
    dice: {d100: [50], 1-6: [4]}
    expect: {Ogre.hp: 296, Wolf.hp: 100}

  # Amending a replacement does not.
  - {by: ana, post: "[action]attack Ogre[/action]"}
  - {by: ana, id: p2, post: "[action]attack Wolf[/action]"}
  - {by: gm, post: "[action=Ogre, Wolf]pass[/action]", dice: {d100: [50], 1-6: [3]}}
  - {by: gm, post: "[action=Ogre, Wolf]pass[/action]", expect: {up: [Mira, Ogre, Wolf]}}
  - {edit: p2, post: "[action]pass[/action]"}
  - {by: gm, post: "[gm]approve only[/gm]", expect: {Ogre.hp: 296, Wolf.hp: 100, up: [Mira, Ogre, Wolf]}}
