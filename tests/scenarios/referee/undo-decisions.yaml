# Undoing a decision does not reopen its queue item, so nothing is left waiting for one.
ruleset: ralfer
settings: {turn_hours: 24}
characters:
  Mira: {player: ana, level: 6}
  Ogre: {level: 3}
steps:
  - {by: bo, post: "[sheet=Nyx]str 12[/sheet]"}
  - {by: gm, post: "[gm]approve[/gm] [gm]undo[/gm]", expect: {queue: 0}}
  - {by: gm, post: "[gm]set Nyx str 13[/gm]", expect: {actions: [unclear]}}
  - {by: gm, post: "[gm]start combat[/gm]"}
  - {by: ana, post: "[action]juggle[/action]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {up: [Ogre]}}
  - {by: gm, post: "[gm]undo[/gm]", expect: {up: [Mira, Ogre], queue: 0}}
  - {wait: 24h, expect: {up: [Ogre]}}
  - {by: gm, post: "[gm]undo[/gm]", expect: {up: [Mira, Ogre], reply_has: "time is up"}}

  # The post that was held can be undone after its decision, and gives the whole budget back.
  - {by: ana, post: "[action]attack Ogre[/action] [action]juggle[/action]", dice: {d100: [2]}}
  - {by: gm, post: "[gm]approve[/gm] [gm]undo[/gm] [gm]undo[/gm]", expect: {up: [Mira, Ogre]}}
  - by: ana
    post: "[action]attack Ogre[/action] [action]attack Ogre[/action]"
    dice: {d100: [2, 2]}
    expect: {actions: [resolved, resolved]}
