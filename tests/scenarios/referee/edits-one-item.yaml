# However often a ruled post changes, it has one queue item, and it never gets new dice.
ruleset: ralfer
characters:
  Mira: {player: ana, level: 6}
  Ogre: {level: 3}
  Wolf: {level: 1}
steps:
  - by: ana
    id: p1
    post: "[action]attack Ogre[/action] [action]attack Wolf[/action]"
    dice: {d100: [50, 2], 1-6: [6]}
    expect: {Ogre.hp: 294, Wolf.hp: 100}
  - edit: p1
    post: "[action]attack Wolf[/action]"
    expect: {queue: 1, reply_has: [Before, After, seen the dice, approve 1, reject 1]}
  - {edit: p1, post: "Typo. [action]attack Wolf[/action]", expect: {queue: 1, replies: 0}}
  - {edit: p1, post: Nothing happened., expect: {queue: 1, reply_has: [approve 1]}}
  - {delete: p1, expect: {queue: 1, Ogre.hp: 294, reply_has: [deleted]}}
  - edit: p1
    post: "[action]attack Ogre[/action] [action]attack Wolf[/action]"
    expect: {actions: [resolved, resolved], queue: 0, replies: 0}
  - edit: p1  # each command takes its dice with it
    post: "[action]attack Wolf[/action] [action]attack Ogre[/action]"
    expect: {queue: 1}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Ogre.hp: 294, Wolf.hp: 100, queue: 0}}
  - {edit: p1, post: "[action]attack Ogre[/action] [action]attack Ogre[/action]", expect: {queue: 1}}
  - {by: gm, post: "[gm]reject[/gm]", expect: {Ogre.hp: 294, queue: 0}}
  - edit: p1  # the GM has had a say on these commands
    post: "Fine. [action]attack Ogre[/action] [action]attack Ogre[/action]"
    expect: {queue: 0, replies: 0}
  - {edit: p1, post: "[action]attack Wolf[/action] [action]atack Ogre[/action]", expect: {queue: 1}}
  - by: gm
    post: "[gm]approve[/gm]"
    expect: {actions: [refused], Ogre.hp: 294, queue: 1, reply_has: [unclear]}
  - {delete: p1, expect: {queue: 1}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Ogre.hp: 300, queue: 0}}
  - edit: p1  # a slot is never used twice, so this is a new roll
    post: "[action]attack Ogre[/action]"
    dice: {d100: [60], 1-6: [1]}
    expect: {Ogre.hp: 299}
