# A roll may say what it is for.
ruleset: ralfer
characters:
  Mira: {player: ana, level: 6}
  Tam: {player: ana, level: 2}
steps:
  - by: ana
    post: "[roll]2d6 for damage[/roll] [roll]d20 + 1 to hit Goblin 2[/roll] [roll]d4 for off-hand damage.[/roll]"
    dice: {d6: [3, 4], d20: [11], d4: [2]}
    expect: {reply_has: ["Roll 2d6 for damage: 7", "Roll d20 + 1 to hit Goblin 2: 12", "off-hand damage: 2"]}
  - {by: ana, post: "[roll]Damage: 2d6[/roll]", dice: {d6: [3, 4]}, expect: {reply_has: ["2d6: 7"]}}
  - by: ana
    post: "[roll]d20 + level for Tam[/roll]"
    dice: {d20: [10]}
    expect: {reply_has: ["for Tam: 12"]}
  - by: ana
    post: "[roll]sum(d6 for n in [1, 2]) for luck[/roll]"
    dice: {d6: [1, 5]}
    expect: {reply_has: ["for luck: 6"]}

  # Nothing after the label is silently left out.
  - {by: ana, post: "[roll]d20 for attack + 5[/roll]", expect: {actions: [unclear], reply_has: [dice and sums first]}}
  - {by: ana, post: "[roll]d20 to hit and 2d6 for damage[/roll]", expect: {actions: [unclear]}}
  - by: ana
    post: "[roll]2d6 fire damage[/roll] [roll]4d6 (drop lowest)[/roll]"
    expect: {actions: [refused, refused], reply_has: ['"fire"', "as in: 2d6 for damage"]}
