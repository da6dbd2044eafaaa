# Story games: tables by range, routines, Fudge dice, free text, a GM's own actions and sheet posts.
ruleset:
  stats:
    approaches: {each_of: [cool, hard], min: -1, max: 3}
    forward: 0
    aspects: list
  pools: {harm: {max: 6, start: 0}, xp: {}, fate points: 1}
  scene: {clock: {default: 0, max: 2}}
  tables:
    tier: {gives: words, 6-: miss, 7–9: weak hit, 10+: strong hit}
    ladder: {gives: words, "<0": Poor, 0 to 1: Fair, 2 or more: Good}
  routines:
    move:
      - roll: {total: 2d6 + bonus + forward}
      - set: {forward: 0}
      - result: "{tier(total)}"
      - if: total <= 6
        then: [{add: {xp: 1, scene.clock: 5}}]
  actions:
    go aggro:
      forms: go aggro on TARGET
      steps:
        - {do: move, with: {bonus: hard}}
        - {if: total >= 7, add: {target.harm: "if total >= 10 then 2 else 1"}}
    overcome:
      forms: overcome DIFFICULTY with APPROACH
      takes: {approach: approaches}
      steps:
        - check: 4dF + stat(me, approach) >= difficulty
          then: [{say: "That was {ladder(difficulty)}"}]
    invoke:
      forms: invoke ASPECT
      takes: {aspect: text}
      cost: {fate points: 1}
      steps:
        - {require: aspect in aspects, else: That is not one of yours.}
        - add: {forward: 2}
    gamble:
      steps:
        - roll: {pool: "faces(2 + hard, 6)"}
        - check: count(die for die in pool if die = max(pool)) > 1
    flashback: {steps: [{hold: The GM sets the price.}, {say: "The clock is at {scene.clock}"}]}
  gm_actions:
    compel: {forms: compel WHO, steps: [{add: {fate_points: 1}}]}
  creation:
    fields: [approaches, aspects]
    steps: [{require: cool + hard = 2, else: They add up to 2.}]
  advancement:
    fields: [approaches]
    steps: [{spend: {xp: cool + hard - before.cool - before.hard}}]
characters:
  Vex: {player: ana, hard: 1, aspects: [Last of the line]}
  Dremmer: {}
steps:
  - {expect: {Vex.harm: 0, Vex.fate_points: 1}}
  - by: ana
    post: "[action]go aggro on Dremmer[/action]"
    dice: {d6: [2, 3]}
    expect: {Vex.xp: 1, Dremmer.harm: 0, reply_has: [miss]}
  - by: ana
    post: "[action]invoke luck[/action] [action]invoke last of the line[/action] [action]go aggro on Dremmer[/action]"
    dice: {d6: [3, 4]}
    expect: {actions: [refused, resolved, resolved], Dremmer.harm: 2, Vex.forward: 0, reply_has: [strong hit]}
  - {by: ana, post: "[action]invoke last of the line[/action]", expect: {actions: [refused]}}
  - {by: gm, post: "[gm]compel Vex[/gm]", expect: {Vex.fate_points: 1}}
  - by: ana
    post: "[action]overcome 2 with hard[/action]"
    dice: {d3: [3, 3, 2, 1]}
    expect: {outcomes: [success], reply_has: ["4dF (+1, +1, 0, -1)", That was Good]}
  - by: ana
    post: "[action]gamble[/action] [action]gamble[/action]"
    dice: {d6: [5, 2, 5, 1, 1, 4]}
    expect: {outcomes: [success, failure], reply_has: ["3d6 = 5, 2, 5"]}
  - {by: ana, post: "[action]flashback[/action]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {reply_has: [The clock is at 2]}}
  - {by: ana, post: "[sheet=Vex]cool 2[/sheet]", expect: {actions: [refused]}}
  - {by: ana, post: "[sheet=Vex]cool 1[/sheet]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Vex.cool: 1, Vex.xp: 0}}
  - {by: bo, post: "[sheet=Nyx]cool 2, hard 2[/sheet]", expect: {reply_has: [They add up to 2]}}
  - {by: bo, post: "[sheet=Nyx]cool 3, hard -1[/sheet]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Nyx.hard: -1, Nyx.harm: 0}}
