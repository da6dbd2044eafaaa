# An unclear post is told how to mend itself, briefly.
ruleset: ralfer
catalog:
  Sword of Fire: {kind: weapon, min: 4, max: 10}
  Fire: {kind: spell, rank: 1, mp: 5, min: 10, max: 30}
characters:
  Mira: {player: ana, level: 6, has: [Fire]}
  Ogre: {level: 3}
steps:
  - by: ana
    post: "[action]attack Ogre with Fire[/action]"
    expect: {actions: [unclear], reply_has: [Fire is a spell, cast SPELL], reply_lacks: [Sword]}
  - by: ana
    post: "[action]attack[/action]"
    expect: {actions: [unclear], reply_has: ["attack TARGET (with WEAPON)", help attack], reply_lacks: [shoot]}
