# The five Weapon Strength rows against Toughness 20, criticals, Rend, range, and stat rolls.
ruleset: spewal
settings: {double_post_hours: 0}
catalog:
  Twig: {kind: weapon, strength: 10, damage: 64}
  Club: {kind: weapon, strength: 11, damage: 64}
  Mace: {kind: weapon, strength: 21, damage: 64}
  Maul: {kind: weapon, strength: 40, damage: 64}
  Saw: {kind: weapon, strength: 20, damage: 2d8, rend: 3}
  Rifle: {kind: weapon, strength: 20, damage: 10, range: 40}
  Seeker: {kind: spell, sp: 1, strength: 20, damage: 10, range: 80, guided: true}
characters:
  Vik: {player: ana, endurance: 1, agility: 48, wisdom: 16, luck: 40, mining: 24,
        has: [Twig, Club, Mace, Maul, Saw, Rifle, Seeker, Witchlight Dart, Field Dressing]}
  Golem: {strength: 20, endurance: 30, hp_max: 1000}
steps:
  - by: ana  # 0, 2, 8 and 64
    post: "[action]attack Golem with Twig[/action] [action]attack Golem with Twig[/action]
           [action]attack Golem with Twig[/action] [action]attack Golem with Twig[/action]"
    dice: {d100: [24, 25, 89, 90]}
    expect: {Golem.hp: 926, Vik.reactions: 0}
  - by: ana  # 2, 64, 8 and 64
    post: "[action]attack Golem with Club[/action] [action]attack Golem with Club[/action]
           [action]attack Golem with Mace[/action] [action]attack Golem with Mace[/action]"
    dice: {d100: [24, 75, 24, 25]}
    expect: {Golem.hp: 788}
  - by: ana  # 8, 64, 70, and 130% + 100% for 147
    post: "[action]attack Golem with Maul[/action] [action]attack Golem with Maul[/action]
           [action]attack Golem with Maul[/action] [action]attack Golem with Maul[/action]"
    dice: {d100: [14, 15, 25, 100]}
    expect: {Golem.hp: 499}
  - {by: gm, post: "[gm]distance Vik Golem 80[/gm]"}
  - by: ana  # twice the range is -45; a guided spell needs no roll to hit, and gains nothing from being near
    post: |
      Action: shoot Golem with Rifle
      Action: shoot Golem with Rifle
      Action: cast Witchlight Dart at Golem
      Action: cast Seeker at Golem
      Action: move toward Golem
    dice: {d100: [94, 95, 50, 50]}
    expect: {actions: [resolved, resolved, refused, resolved, resolved], Golem.hp: 479, Vik.sp: 1, Vik.reactions: 2}
  - {by: gm, post: "[gm]distance Vik Golem 1[/gm]"}
  - by: ana  # Rend counts from the second hit: an eighth of 16, then all of 5
    post: "[action]attack Golem with Saw[/action] [action]attack Golem with Saw[/action]
           [action]use Field Dressing[/action] [action]use Field Dressing[/action]"
    dice: {d100: [49, 49], d8: [8, 8, 2, 3, 1]}
    expect: {actions: [resolved, resolved, resolved, refused], Golem.hp: 472, Golem.rend: 6, Golem.toughness: 14}
  - by: ana
    post: |
      Action: check strength
      Action: check strength with luck
      Action: check mining
      Action: check mining
      Action: check agility
      Action: check strength vs 120
      Action: check cooking vs 30
    dice: {d100: [25, 48, 73, 74, 1, 100, 30]}
    expect:
      outcomes: [failure, success, success, success, failure, success, failure]
      reply_has: [terrible fail, "75, barely successful", "76, successful", super fail, super successful]
