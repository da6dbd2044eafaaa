# Opposed rolls and margins, costs by the roll, several targets, distances, and reading the scene.
ruleset:
  stats: {might: 1, agility: 1}
  pools: {health: {max: 30, shield: barrier}, barrier: {}, energy: 10}
  formulas:
    outnumbered: count(enemies) > count(allies) + 1
    edge(foe): might - foe.might
  tables:
    degree: {up to 0: 0, 1-4: 1d6, 5+: 2d6}
  distances: {names: [close, near, far]}
  budget: {actions: 3}
  conditions:
    inspired: {lasts: until the end of your next turn, bonuses: {might: 2}}
  actions:
    strike:
      forms: strike/punch TARGET
      steps:
        - {require: distance(target) = close, else: Too far.}
        - roll: {mine: d20 + edge(target), theirs: d20 + target.agility}
        - let: {margin: mine - theirs}
        - {if: margin <= 0, finish: dodged}
        - {damage: degree(margin), to: target}
        - take: {energy: margin / 2}
    retreat: {forms: retreat from TARGET, steps: [{distance: far, to: target}]}
    blast: {steps: [{damage: 1d6 + 2 * outnumbered, to: enemies}]}
    quake: {steps: [{damage: 1, to: others}]}
    rally:
      forms: rally TARGETS
      steps: [{spend: {energy: count(targets)}}, {heal: 2, to: targets}, {apply: inspired, to: targets}]
    flurry:
      forms: flurry TARGET
      steps: [{repeat: 1 + agility, steps: [{if: d6 > 3, damage: 2, to: target}]}]
    surge: {type: free, steps: [{limit: 1 per post}, {grant: {actions: 1}}]}
    taunt:
      forms: taunt TARGET
      steps: [{do: seethe, as: target}]
  routines:
    seethe: [{take: {energy: 3}}]
settings: {double_post_hours: 0}
characters:
  Volt: {player: ana, might: 4, agility: 2}
  Moth: {player: bo, health: 20}
  Brute: {might: 2, barrier: 3}
  Thug: {}
  Goon: {}
steps:
  - by: ana
    post: "[action]punch Brute[/action] [action]strike Brute[/action]"
    dice: {d20: [12, 6, 5, 6], d6: [4, 4]}
    expect: {Brute.barrier: 0, Brute.health: 25, Volt.energy: 7, reply_has: [dodged]}
  - by: ana
    post: "[action]retreat from Brute[/action] [action]strike Brute[/action] [action]blast[/action]"
    dice: {d6: [3]}
    expect: {actions: [resolved, refused, resolved], Brute.health: 20, Thug.health: 25, Goon.health: 25,
             Moth.health: 20, reply_has: [far range, Brute takes 5, Goon takes 5]}
  - by: ana
    post: "[action]rally Moth and me[/action]"
    expect: {Moth.health: 22, Moth.might: 3, Volt.might: 6, Volt.energy: 5}
  - by: ana
    post: "[action]flurry Thug[/action] [action]surge[/action] [action]taunt Goon[/action] [action]taunt Goon[/action] [action]taunt Goon[/action] [action]taunt Goon[/action]"
    dice: {d6: [4, 2, 6]}
    expect: {actions: [resolved, resolved, resolved, resolved, resolved, refused], Thug.health: 21,
             Goon.energy: 1, Volt.might: 4, Moth.might: 3, reply_has: ["d6 (2) > 3: no"]}
  # It names nobody, but it would reach another player's character.
  - {by: ana, post: "[action]quake[/action]", expect: {actions: [held], Thug.health: 21}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Moth.health: 21, Thug.health: 20}}
