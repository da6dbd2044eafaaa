# Taking back a round's last post leaves the next round alone, once that has been played in.
ruleset: ralfer
characters:
  Mira: {player: ana, level: 6}
  Bram: {player: bo, level: 6}
  Ogre: {level: 3}
steps:
  - {by: gm, post: "[gm]start combat[/gm] [gm]skip Bram, Ogre[/gm]"}
  - {by: ana, post: "[action]attack Ogre[/action]", dice: {d100: [50], 1-6: [1]}}
  - {by: gm, post: "[action=Ogre]pass[/action]", expect: {up: [Mira, Bram]}}
  - {by: gm, post: "[gm]undo 2 only[/gm]", expect: {Ogre.hp: 300, up: [Mira, Bram]}}

  # Her post brings his queued turn, which stands when hers is amended.
  - {by: bo, post: "[action]pass[/action]"}
  - {by: bo, id: his, post: "[action]attack Ogre[/action]", expect: {actions: [queued]}}
  - by: ana
    id: hers
    post: "[action]attack Ogre[/action]"
    dice: {d100: [50, 50], 1-6: [2, 4]}
    expect: {Ogre.hp: 294, up: [Mira, Ogre]}
  - {by: gm, post: "[action=Ogre]pass[/action]", expect: {up: [Mira]}}
  - {edit: hers, post: "[action]attack Bram[/action]"}
  - {by: gm, post: "[gm]approve only[/gm]", expect: {Ogre.hp: 296, Bram.hp: 598, up: [Mira]}}
  - {delete: his}
  - {by: gm, post: "[gm]approve only[/gm]", expect: {Ogre.hp: 300, Bram.hp: 598}}
