# An area spell, moving by range band, drawing from a pack, and the working that a reply shows.
ruleset: dark-star
catalog:
  Squall: {kind: spell, school: air, accuracy: 60, attack: 10, mana: 6, range: [short, medium], area: yes}
  Spark: {kind: spell, school: fire, attack: 5}
  Gloom: {kind: spell, school: dark, attack: 5}
  Runeblade: {kind: weapon, accuracy: 45, physical: 30, types: [slash, pierce], mana: 4, range: [minimal, long]}
characters:
  Kael: {player: ana, hp_max: 10, mana_max: 19, accuracy: 7, speed: 12, fth: 12,
         wielding: [Runeblade], has: [Squall, Spark, Gloom, Bitterroot Tonic]}
  Wight: {hp_max: 19, evasion: 5, speed: 8, res_air: 20, def_slash: 20, def_pierce: 15}
  Rat: {hp_max: 19, evasion: 14, speed: 8}
steps:
  - by: gm
    post: "[gm]start combat with Kael, Wight, Rat[/gm] [gm]distance Kael Rat short[/gm]"
    dice: {d20: [20, 2, 1], d100: [30]}
    expect: {reply_has: ["target 60, half 30; Speed 12 against 8"]}
  - by: ana  # every target must be in range, and each has its own roll: 84 for the wight and 30 for the rat
    post: |
      Standard: cast Spark at Wight and Rat
      Standard: cast Squall at Rat and Wight
      Move: move away
      Move: move to medium range of Wight
      Standard: cast Squall at all enemies
      Swift: draw tonic from my backpack
    dice: {d100: [84, 30, 99]}
    expect:
      actions: [refused, refused, refused, resolved, resolved, refused]
      Wight.hp: 17
      Rat.dead: true
      Kael.mana: 13
      reply_has: ["hits at or under 84: base 60, Accuracy 7, Evasion 5", Say who Kael moves]
  - {by: gm, post: "[gm]skip[/gm]", dice: {d20: [20, 1], d100: [99]}}
  - by: ana  # one enemy is left, so it need not be named
    post: |
      Move: move to remote range
      Swift: draw tonic
    dice: {d100: [99]}
    expect: {actions: [resolved, resolved], reply_has: [remote range, 1 of 1 Standard]}
  - {by: gm, post: "[gm]skip[/gm]", dice: {d20: [20, 1], d100: [99]}}
  - by: ana
    post: "[action]move closer[/action] [action]attack Wight[/action]"
    dice: {d100: [63, 99]}
    expect: {Wight.hp: 4, Kael.mana: 9, reply_has: ["less defense 17 (slash 20, pierce 15)"]}
  - {by: gm, post: "[gm]end combat[/gm]"}
  - by: ana  # a Dark spell that the GM gave him does not bar a level-up
    post: "[sheet]level 2, str 12[/sheet]"
    expect: {actions: [held]}
  - {by: gm, post: "[gm]approve[/gm]", expect: {reply_has: [1 parameter and 12 skill points]}}
