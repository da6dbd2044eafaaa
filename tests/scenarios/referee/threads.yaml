# An out-of-character thread, and a scene that moves to a new thread.
ruleset: ralfer
threads: [412, {id: 413, ooc: true}, {id: 414, continues: 412}]
characters:
  Mira: {player: ana, level: 1, hp: 10}
  Ogre: {level: 3}
steps:
  - {by: ana, post: "[action]rest[/action]"}
  - {wait: 12h}
  - {by: ana, thread: 413, post: Is she awake yet?, expect: {replies: 0}}
  - by: ana
    thread: 413
    post: "Testing. [action]attack Ogre[/action] [action]help[/action] [roll]1d6[/roll]"
    dice: {d6: [3]}
    expect: {actions: [refused, resolved, resolved], reply_has: [out of character]}
  - {wait: 12h, expect: {Mira.hp: 100}}
  - {by: gm, thread: 413, post: "[gm]start combat with Mira, Ogre[/gm]", expect: {up: [Mira, Ogre]}}
  - {by: ana, thread: 412, post: "[action]pass[/action]", expect: {up: [Ogre]}}
  - {by: ana, thread: 414, post: "[action]attack Ogre[/action]", expect: {actions: [queued], up: [Ogre]}}
  - {by: gm, thread: 414, post: "[gm]end combat[/gm]"}
  - {by: ana, thread: 414, post: "[action]juggle knives[/action]"}
  - by: gm
    thread: 413
    post: "[gm]approve[/gm]"
    expect: {queue: 0, replies: 2, reply_has: [in thread 414]}
