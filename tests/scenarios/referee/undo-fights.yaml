# Undoing only the start or the end of a fight leaves a fight that can be played.
ruleset: ralfer
characters:
  Mira: {player: ana}
  Ogre: {level: 3}
steps:
  - {by: gm, post: "[gm]start combat with Mira, Ogre[/gm]"}
  - {by: ana, post: "[action]pass[/action]"}
  - {by: gm, post: "[action=Ogre]pass[/action]"}
  - {by: gm, post: "[gm]undo 1 only[/gm]", expect: {up: [Mira, Ogre]}}
  - {by: ana, post: "[action]pass[/action]", expect: {up: [Ogre]}}
  - {by: gm, post: "[gm]end combat[/gm]", expect: {up: [], reply_has: [Ruling 6]}}
  - {by: gm, post: "[gm]start combat with Ogre[/gm]"}
  - {by: gm, post: "[gm]undo 6 only[/gm]", expect: {up: [Ogre]}}
  - {by: ana, post: "[action]rest[/action]", expect: {actions: [resolved]}}
