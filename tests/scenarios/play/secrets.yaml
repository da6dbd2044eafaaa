# Hiding and revealing, as the thread sees it.
ruleset: ralfer
characters:
  Mira: {player: ana}
  Ogre: {level: 3, dex: 36}
steps:
  - {by: gm, post: "[gm]hide the Ogre's numbers[/gm]", expect: {reply_has: ["Ogre: unhurt"], reply_lacks: ["300"]}}
  - by: ana
    post: "[action]attack Ogre[/action]"
    dice: {d100: [50], 1-6: [5]}
    expect: {Ogre.hp: 295, reply_has: ["Ogre: wounded"], reply_lacks: ["295", "miss 1-"]}
  - {by: gm, post: "[gm]damage Ogre 220[/gm] [gm]status Ogre[/gm]", expect: {reply_has: [near death], reply_lacks: ["75"]}}
  - {by: gm, post: "[gm]secret roll d100 + dex for Ogre[/gm]", dice: {d100: [41]}, expect: {reply_lacks: ["41", "77"]}}
  - {by: ana, post: "[gm]reveal Ogre[/gm]", expect: {actions: [refused], Ogre.hidden: true}}
  - {by: gm, post: "[gm]reveal Ogre[/gm]", expect: {reply_has: [75/300]}}
  - {by: gm, post: "[gm]undo[/gm]", expect: {reply_has: [near death], reply_lacks: ["75"]}}
