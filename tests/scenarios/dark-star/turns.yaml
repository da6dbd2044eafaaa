# Initiative and its ties, speed checks, trading actions, and range.
ruleset: dark-star
catalog:
  Bow: {kind: weapon, accuracy: 60, physical: 20, types: [pierce], range: [short, middle], hands: 2}
  Meteor: {kind: spell, school: fire, accuracy: 100, attack: 15, mana: 10, range: [short, remote], cost: full-round}
  Sidestep: {kind: skill, cost: immediate, stamina: 3}
characters:
  Kael: {player: ana, hp_max: 100, stamina_max: 39, stamina: 10, mana_max: 20, accuracy: 5, evasion: 5, speed: 10, int: 14,
         has: [Bow, Meteor, Sidestep]}
  Wight: {hp_max: 90, evasion: 5, speed: 5, res_fire: 4}
  Rat: {hp_max: 10, initiative: -5, speed: 10}
steps:
  - by: gm  # a full tie is rolled again until it breaks; 10 against an average of 7.5 is 57, whose half is 28
    post: "[gm]start combat with Kael, Wight, Rat[/gm]"
    dice: {d20: [9, 9, 9, 4, 4, 12, 3], d100: [28]}
    expect: {up: [Kael], Kael.stamina: 11, reply_has: [target 57, Standard]}
  - by: ana  # the extra Standard pays for a second move, and then none is left for a third
    post: |
      Swift: draw my bow
      Standard: attack Wight
      Move: away from Wight
      Move: move away from Wight
      Standard: attack Wight
      Move: away from Wight
      Free: shout "Stay back!"
    dice: {d100: [60, 34]}
    expect:
      actions: [resolved, refused, resolved, resolved, resolved, refused, resolved]
      Wight.hp: 74
      up: [Wight]
      reply_has: [medium range, no extra action]
  - {by: ana, post: "Immediate: use Sidestep", expect: {actions: [resolved], Kael.stamina: 8, up: [Wight]}}
  - by: gm
    post: "[action=Wight]attack Kael[/action] [action=Wight]move toward Kael[/action]"
    dice: {d100: [99]}
    expect: {actions: [refused, resolved], up: [Rat]}
  - by: gm
    post: "[gm]distance Kael Wight remote[/gm] [gm]skip[/gm]"
    dice: {d20: [20, 2, 1], d100: [57]}
    expect: {up: [Kael], reply_has: [Swift]}
  - by: ana  # a Full-round action leaves the extra Swift; Evasion 0 is always hit, though the die is rolled
    post: |
      Free: drop Bow
      Move: away from Wight
      Full-round: cast Meteor at Wight
      Move: strafe
      Swift: use Sidestep
    dice: {d100: [100, 99]}
    expect: {actions: [resolved, refused, resolved, refused, resolved], Wight.hp: 53, Kael.mana: 10}
  - {by: gm, post: "[gm]damage Rat 10[/gm] [gm]skip[/gm]", dice: {d20: [20, 1], d100: [99]}, expect: {Rat.dead: true}}
  - by: ana
    post: "[action]kick the brazier over[/action] [action]pick up Bow[/action] [action]attack Rat[/action]"
    expect: {actions: [held, held, held]}
  - by: gm
    post: "[gm]approve as swift[/gm]"
    dice: {d100: [99]}
    expect: {Kael.wielding: [Bow], up: [Wight], reply_has: [Rat is dead]}
