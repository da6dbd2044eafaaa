# What renews a budget outside combat, and what does not.
ruleset: ralfer
threads: [1, {id: 2, ooc: true}]
characters:
  Mira: {player: ana, level: 1}
  Bram: {player: bo, level: 1}
  Ogre: {level: 3}
steps:
  - {by: ana, post: "[action]attack Ogre[/action]", dice: {d100: [2]}}
  - {by: lurker, post: Great thread!, expect: {replies: 0}}
  - {by: lurker, post: "[action]attack Ogre[/action]", expect: {actions: [refused]}}
  - {by: bo, thread: 2, post: Back on Tuesday.}
  - {by: ana, thread: 2, post: "[action]status[/action]", expect: {actions: [resolved]}}
  - {by: ana, post: "[action]attack Ogre[/action]", expect: {actions: [refused]}}
  - {by: bo, post: Bram watches.}
  - {by: ana, post: "[action]attack Ogre[/action]", dice: {d100: [2]}, expect: {actions: [resolved]}}
  - {wait: 11h 59m}
  - {by: ana, post: "[action]attack Ogre[/action]", expect: {actions: [refused]}}
  - {wait: 1m}
  - {by: ana, post: "[action]attack Ogre[/action]", dice: {d100: [2]}, expect: {actions: [resolved]}}
