# A group with two actions each, in an order that is not the one named.
ruleset: dark-star
catalog:
  Rat: {kind: npc, hp_max: 10, accuracy: 5}
  Flare: {kind: spell, school: fire, attack: 0, area: yes, effect: [{damage: 4, to: target}]}
characters:
  Kael: {player: ana, hp_max: 19, accuracy: 5, has: [Flare]}
steps:
  - by: gm
    post: |
      [gm]add 2 Rats[/gm] [gm]start combat[/gm]
      [action=Rats]attack Kael[/action]
      [action=Rats]move away from Kael[/action]
    dice: {d20: [1, 9, 5], d100: [100, 50, 100, 50, 100]}
    expect: {Kael.hp: 9, up: [Kael], reply_has: [Rat 1 and Kael are at short, Rat 2 and Kael are at short]}
  - by: ana
    post: "[action]cast Flare at all enemies[/action]"
    dice: {d100: [1, 1, 100], d20: [9, 2, 1]}
    expect: {Rat 1.hp: 6, Rat 2.hp: 6}
