# An edit is silent where it changes only what reading a command ignores.
ruleset: ralfer
characters:
  Mira: {player: ana, level: 6}
  Red Ogre: {level: 3}
steps:
  - by: ana
    id: p1
    post: "[action]attack Red Ogre[/action] [roll]2d6+3[/roll]"
    dice: {d100: [50], 1-6: [5], d6: [1, 2]}
  - {edit: p1, post: "Action: Attacks the “red ogre”!\n[dice]2D6 + 3[/dice]", expect: {replies: 0, queue: 0}}
  - {edit: p1, post: "[action]attack Red Ogre[/action] [roll]2d6+4[/roll]", expect: {queue: 1}}
  - {by: ana, id: p2, post: "[roll]d6[/roll]", dice: {d6: [6]}}
  - {edit: p2, post: "[roll]d6![/roll]", expect: {queue: 2}}
  - {by: gm, post: "[gm]undo last[/gm]", expect: {Red Ogre.hp: 300}}
