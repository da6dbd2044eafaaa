# A fight: a type chart, durations in rounds, stacks, uses per fight, summons, and every event.
ruleset:
  lists: {types: [fire, water, grass]}
  stats: {type: {one_of: types, default: grass}, speed: 1, xp: 0, log: list}
  pools: {hp: 30}
  tables:
    against:
      fire: {grass: 2, water: 1/2, else: 1}
      else: 1
  kinds:
    move: {type: {one_of: types}, power: 0, uses: 9, inflicts: list}
    monster: {sheet: sheet}
  catalog:
    Ember: {kind: move, type: fire, power: 5, uses: 1, inflicts: [burned]}
    Toxic: {kind: move, inflicts: [poisoned]}
    Sing: {kind: move, inflicts: [asleep]}
    Crush: {kind: move, power: 40}
    Pup: {kind: monster, sheet: {speed: 0}}
  budget: {moves: 2}
  turns: {rank: speed, ties: d2, every_round: yes}
  conditions:
    fainted: {when: hp = 0, out: yes}
    burned: {lasts: 2 rounds}
    asleep: {lasts: 1d3 posts, skips_turns: yes}
    poisoned: {stacks: 2, lasts: until the end of the battle}
  triggers:
    burn: {on: end of turn, if: burned, steps: [{damage: hp_max / 10}]}
    poison: {on: [turn start, turn skipped], if: poisoned, steps: [{damage: poisoned}]}
    bounty: {on: falls, if: source, steps: [{add: {source.xp: 10}}]}
    practice: {on: deals damage, steps: [{add: {xp: 1}}]}
    opening: {on: combat start, steps: [{add: {log: "'start'"}}]}
    bell: {on: round start, steps: [{add: {log: text(round)}}]}
    closing: {on: combat end, steps: [{add: {log: "'end'"}}]}
  actions:
    use:
      forms: use MOVE on TARGET
      steps:
        - {limit: move.uses per battle, of: move}
        - damage: move.power * against(move.type, target.type)
          to: target
        - {apply: move.inflicts, to: target}
    send: {forms: send out MONSTER, steps: [{summon: monster, for: fight}]}
    recall: {type: free, steps: [{dismiss: first(summons)}]}
characters:
  Cinder: {player: ana, type: fire, speed: 5, has: [Ember, Toxic, Sing, Crush, Pup]}
  Sprout: {speed: 2}
steps:
  - {by: gm, post: "[gm]start combat[/gm]", expect: {up: [Cinder]}}
  - by: ana
    post: "[action]use Ember on Sprout[/action] [action]use Ember on Sprout[/action] [action]use Toxic on Sprout[/action]"
    expect: {actions: [resolved, refused, resolved], Sprout.hp: 19, Cinder.xp: 1, up: [Sprout]}
  - {by: gm, post: "[action=Sprout]pass[/action]", expect: {Sprout.hp: 16, Sprout.burned: true}}
  - by: ana
    post: "[action]use Toxic on Sprout[/action] [action]use Toxic on Sprout[/action]"
    expect: {Sprout.poisoned: 2, Sprout.hp: 14}
  - {by: gm, post: "[action=Sprout]pass[/action]", expect: {Sprout.hp: 11, Sprout.burned: false}}
  - by: ana
    post: "[action]use Sing on Sprout[/action]"
    dice: {d3: [1]}
    expect: {Sprout.hp: 9, Sprout.asleep: false, up: [Cinder], reply_has: [loses a turn]}
  - by: ana
    post: "[action]use Crush on Sprout[/action] [action]use Crush on Sprout[/action]"
    expect: {Sprout.fainted: true, Cinder.xp: 13}
  - by: ana
    post: "[action]send out Pup[/action] [action]recall[/action]"
    expect: {reply_has: [Pup joins the fight next round, Pup departs]}
  - by: gm
    post: "[gm]end combat[/gm]"
    expect: {Sprout.poisoned: 0, Cinder.log: [start, 1, 2, 3, 4, 5, 6, end]}
  - {by: gm, post: "[gm]heal Sprout 30[/gm] [gm]set Sprout type water[/gm] [gm]start combat[/gm]"}
  - {by: ana, post: "[action]use Ember on Sprout[/action]", expect: {Sprout.hp: 28}}
