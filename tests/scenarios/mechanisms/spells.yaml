# A d20 game: slots by level, resistance, a save against the caster each turn, concentration, and a long rest.
ruleset:
  stats:
    dc: 12
    resists: list
    slots(tier): 3 - tier
  formulas: {save: d20}
  pools: {hp: 30}
  kinds:
    spell: {level: 1, dice: dice, type: text, inflicts: text}
  catalog:
    Flames: {kind: spell, dice: 2d6, type: fire}
    Hold: {kind: spell, inflicts: held}
  turns: {rank: dc}
  conditions:
    held: {skips_turns: yes}
    raging: {lasts: 1 round}
    concentrating:
      on_end: [{clear: held, from: "[each for each in everyone if each.source_of.held = me]"}]
  triggers:
    resistance: {on: before damage, if: damage_type in resists, steps: [{let: {amount: amount / 2}}]}
    struggle: {on: turn skipped, if: held, steps: [{if: save >= source_of.held.dc, clear: held}]}
    concentration: {on: damaged, if: concentrating, steps: [{if: save < 10, clear: concentrating}]}
  actions:
    cast:
      forms: cast SPELL (at level NUMBER) on TARGETS
      cost: {slots(number or spell.level): 1}
      steps:
        - if: spell.inflicts
          then: [{apply: concentrating}, {apply: spell.inflicts, to: targets}]
          else:
            - damage: spell.dice + (max(0, number - spell.level))d6
              type: spell.type
              to: targets
    rage: {steps: [{limit: 1 per long rest}, {apply: raging}]}
    long rest: {steps: [{set: {slots: nothing}}, {reset: long rest}]}
characters:
  Ila: {player: ana, dc: 14, has: [Flames, Hold]}
  Imp: {dc: 13, resists: fire}
  Orc: {has: [Flames]}
steps:
  - by: ana
    post: "[action]cast Flames at level 2 on Imp and Orc[/action] [action]cast Flames at level 2 on Orc[/action] [action]rage[/action]"
    dice: {d6: [3, 4, 4]}
    expect: {actions: [resolved, refused, resolved], Imp.hp: 25, Orc.hp: 19}
  - {by: gm, post: "[gm]start combat[/gm]"}
  - by: ana
    post: "[action]cast Hold on Imp[/action] [action]rage[/action]"
    dice: {d20: [13]}
    expect: {Imp.held: true, up: [Orc], reply_has: [once per long rest, d20 (13)]}
  - by: gm
    post: "[action=Orc]cast Flames on Ila[/action]"
    dice: {d6: [1, 1], d20: [9]}
    expect: {Ila.hp: 28, Ila.concentrating: false, Imp.held: false}
  - {by: gm, post: "[gm]end combat[/gm]"}
  - by: ana
    post: "[action]long rest[/action] [action]rage[/action] [action]cast Flames at level 2 on Orc[/action]"
    dice: {d6: [1, 1, 1]}
    expect: {actions: [resolved, resolved, resolved], Ila.slots: ["2 0"]}
