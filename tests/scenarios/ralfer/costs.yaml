# Two weapons in a basic attack, what is still free beside a lone spell, saves, and a slip in the catalog.
ruleset: ralfer
settings: {double_post_hours: 0}
catalog:
  Sabre: {kind: weapon, min: 4, max: 10}
  Dirk: {kind: weapon, min: 1, max: 3}
  Slip: {kind: weapon, min: 40, max: 10}
characters:
  Mira: {player: ana, level: 6, has: [Sabre, Dirk]}
  Pip: {player: bo, has: [Sabre, Dirk, Cinder Wisp]}
  Ogre: {level: 3, has: [Slip]}
steps:
  - by: ana
    post: "[action]attack Ogre with Sabre and Dirk[/action] [action]attack Ogre with Dirk[/action]"
    dice: {d100: [3, 99], 2-9: [4]}
    expect: {actions: [resolved, refused], Ogre.hp: 292}
  - by: bo
    post: |
      Action: attack Ogre with Sabre and Dirk
      Action: cast Cinder Wisp at Ogre
      Action: take cover
      Action: defend
    dice: {8-20: [8]}
    expect: {actions: [refused, resolved, resolved, refused], Ogre.hp: 284, Pip.evasion: 6}
  - {by: ana, post: "[action]defend[/action]"}
  - by: gm  # Reflex 2, and 3 for the stance
    post: "[gm]save Mira reflex[/gm]"
    dice: {d100: [6]}
    expect: {outcomes: [success], Mira.defending: true}
  - by: ana  # a save is not her post, so it costs neither the stance nor, in a fight, her turn
    post: "[action]save reflex[/action]"
    dice: {d100: [6]}
    expect: {outcomes: [success], Mira.defending: true}
  - {by: gm, post: "[gm]start combat with Mira, Ogre[/gm]"}
  - {by: ana, post: "[action]save will[/action]", dice: {d100: [7]}, expect: {outcomes: [failure], up: [Mira, Ogre]}}
  - {by: gm, post: "[action=Ogre]attack Mira[/action]", expect: {actions: [refused], reply_has: [above its max of 10]}}
