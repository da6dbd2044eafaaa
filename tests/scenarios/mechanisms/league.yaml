# A creature league: two types, stat stages, points for each move, a team that switches, and a burn.
ruleset:
  lists: {types: [normal, fire, water, electric, flying]}
  stats:
    type: {type: list, one_of: types}
    speed: 50
    stages: {each_of: [attack_stage, speed_stage], min: -6, max: 6, shown: yes}
    pp(move): {default: move.uses, label: PP}
    active: yes
  formulas:
    staged(value, stage): value * max(2, 2 + stage) / max(2, 2 - stage)
  pools: {hp: 48}
  tables:
    chart:
      fire: {water: 1/2, else: 1}
      electric: {water: 2, flying: 2, else: 1}
      else: 1
  kinds:
    move: {type: {one_of: types, default: normal}, power: 0, uses: 9, effect: steps}
  catalog:
    Ember: {kind: move, type: fire, power: 12, uses: 1, effect: [{apply: burned, to: foe}]}
    Jolt: {kind: move, type: electric, power: 6}
    Growl: {kind: move, effect: [{take: {foe.attack_stage: 1}}]}
  budget: {actions: 1}
  turns: {rank: "staged(speed, speed_stage)", every_round: yes}
  conditions:
    benched: {when: not active, skips_turns: yes, allows: [], quiet: yes}
    burned: {}
  triggers:
    burn: {on: end of round, if: burned, steps: [{damage: hp_max / 16}]}
  actions:
    use:
      forms: use MOVE
      cost: {pp(move): 1}
      steps:
        - let:
            foe: first(each for each in enemies if each.active)
            times: product(chart(move.type, each) for each in foe.type)
        - if: move.power
          damage: staged(move.power, attack_stage) * times
          to: foe
        - do: move.effect
    switch:
      forms: switch to ALLY
      steps:
        - {require: ally.player = player, else: That one is not yours.}
        - set: {active: no, ally.active: yes, stages: 0}
  gm_actions:
    nurse: {forms: nurse WHO, steps: [{set: {pp: nothing}}]}
characters:
  Cinder: {player: ana, type: fire, speed: 60, has: [Ember]}
  Volt: {player: ana, type: electric, speed: 90, active: no, has: [Jolt]}
  Gull: {type: [water, flying], has: [Growl]}
steps:
  - {by: gm, post: "[gm]start combat[/gm]", expect: {up: [Cinder]}}
  - {by: ana, post: "[action=Cinder]use Ember[/action]", expect: {Gull.hp: 42, Cinder.pp: [Ember 0]}}
  - by: gm
    post: "[action=Gull]use Growl[/action]"
    expect: {Gull.hp: 39, up: [Cinder], reply_has: [Cinder's attack stage is now -1, Burn]}
  - by: ana
    post: "[action=Cinder]use Ember[/action] [action=Cinder]switch to Gull[/action] [action=Cinder]switch to Volt[/action]"
    expect: {actions: [refused, refused, resolved], Cinder.attack_stage: 0, reply_has: [It costs 1 PP (Ember)]}
  - {by: gm, post: "[action=Gull]use Growl[/action]", expect: {Gull.hp: 36, Volt.attack_stage: -1, up: [Volt]}}
  - {by: ana, post: "[action=Volt]use Jolt[/action]", expect: {Gull.hp: 20}}
  - {by: gm, post: "[gm]nurse party[/gm]", expect: {Cinder.pp: [], Volt.pp: []}}
