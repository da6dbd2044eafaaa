# A first post that holds a sheet and an action.
ruleset: ralfer
characters:
  Ogre: {level: 3}
steps:
  - {by: ana, id: p1, post: "[sheet]str 12[/sheet]", expect: {actions: [unclear], reply_has: whose sheet}}
  - edit: p1
    post: "[sheet=Nyx]str 10[/sheet] [action]attack Ogre[/action]"
    expect: {actions: [held, held], queue: 1}
  - {by: gm, post: "[gm]approve[/gm]", dice: {d100: [50], 1-6: [5]}, expect: {Ogre.hp: 295, queue: 0}}
  - {by: bo, post: "[sheet=Tam]str 10[/sheet] [action=Tam]attack Ogre[/action]", expect: {actions: [held, held]}}
  - {by: gm, post: "[gm]reject too plain[/gm]", expect: {Ogre.hp: 295, queue: 0, reply_has: too plain}}
  - {by: ana, post: "[sheet=Vex]str 10[/sheet]"}
  - {by: gm, post: "[gm]approve[/gm] [action]play Vex[/action]"}
  - {by: ana, post: "[action]defend[/action]", expect: {Vex.defending: true, Nyx.defending: false}}
  - {by: gm, post: "[gm]start combat[/gm] [gm]skip Vex[/gm]"}
  - {by: ana, post: "[action]attack Ogre[/action]", expect: {actions: [queued], reply_lacks: replaces}}
  - {by: ana, post: "[action]pass[/action]", expect: {actions: [queued], reply_has: "It replaces: Attack Ogre"}}
