# Each kind of damage, what things cost, and the edges of the d100.
ruleset: ralfer
settings: {double_post_hours: 0}
catalog:
  Sabre: {kind: weapon, min: 4, max: 10}
  Dirk: {kind: weapon, min: 1, max: 3}
  Longbow: {kind: weapon, min: 2, max: 8, ranged: true}
  Whirl: {kind: ability, rank: 2, ap: 5, min: 3, max: 7}
  Rally: {kind: ability, ap: 2, attacks: no, effect: [{heal: 5, to: target}]}
  Gloves: {kind: gear, bonuses: {dex: 10}}
characters:
  Mira: {player: ana, level: 16, str: 16, dex: 24, int: 9, martial_arts: 14, melee_weapons: 30, ranged_weapons: 9,
         wielding: [Sabre], has: [Dirk, Longbow, Whirl, Rally, Marsh Hound, Knitflesh]}
  Lyn: {player: bo, dex: 45, hp: 60, has: [Gloves]}
  Ogre: {level: 10}
  Blur: {level: 11, dex: 400}
steps:
  - expect: {Lyn.dex: 55, Lyn.actions: 1, Lyn.evasion: 13, Mira.int_mod: -1, Mira.mp: 144, Mira.ap: 208}
  - by: ana  # Strength adds 3 and Dexterity 7; each skill adds 1 in 5 to the top
    post: |
      Action: punch the ogre
      Action: throw a rock at Ogre
      Action: shoots Ogre with her longbow
      Action: throw my dirk at Ogre
    dice: {d100: [50, 50, 50, 50], 4-11: [11], 8-15: [8], 10-22: [22], 9-17: [9]}
    expect: {actions: [resolved, resolved, resolved, resolved], Ogre.hp: 950}
  - by: ana  # an ability adds to each weapon separately, on one roll to hit
    post: |
      Action: use Whirl on Ogre with Sabre and Dirk
      Action: use Whirl on Ogre
      Action: use Rally on Lyn
    dice: {d100: [50, 97], 11-32: [30, 20], 8-25: [10]}
    expect: {actions: [resolved, resolved, refused], Ogre.hp: 870, Mira.ap: 198}
  - by: ana
    post: "[action]use Rally on Lyn[/action] [action]cast Knitflesh on Lyn[/action]"
    dice: {9-24: [20]}
    expect: {actions: [resolved, resolved], Lyn.hp: 85, Mira.mp: 138}
  - by: ana
    post: "[action]summon Marsh Hound[/action] [action]attack Ogre[/action]"
    expect: {actions: [resolved, refused], Mira.mp: 118, Marsh Hound.hp: 100}
  - {by: ana, post: "[action]dismiss the hound[/action]", expect: {Mira.summons: []}}
  - by: ana  # Evasion 100 swallows the critical band, but not a natural 100
    post: "[action]attack Blur[/action] [action]attack Blur[/action]"
    dice: {d100: [99, 100], 8-25: [10]}
    expect: {Blur.hp: 1080, Blur.winded: true, reply_has: ["miss 1-99, critical 100"]}
  - {by: gm, post: "[action=Blur]pass[/action]", expect: {Blur.winded: false}}
  - {by: bo, post: "[action]attack Ogre with Sabre[/action]", expect: {actions: [refused]}}
  - {by: bo, post: "[action]shout a warning[/action]", expect: {actions: [held]}}
  - {by: bo, post: "[action]parry Ogre[/action]", expect: {actions: [held]}}
