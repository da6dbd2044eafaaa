# Advantage, saves, spell slots, concentration, equipment, action types and reactions.
ruleset:
  stats:
    abilities: {each_of: [str, dex, con], default: 10, with: {mod: floor((score - 10) / 2)}}
    resists: list
    focus: character
  house_rules: {proficiency: 2}
  formulas: {ac: 10 + dex_mod, dc: 10 + proficiency}
  pools: {hp: {max: required}, slots: 2}
  kinds:
    weapon: {dice: 1d4, type: text}
    armor: {}
    spell: {dice: dice, save: {one_of: abilities}}
  equipment: [weapon, armor]
  budget: {standard: 1, bonus: {or: standard}, reaction: 1}
  action_types: {interrupt: {cost: {reaction: 1}, anytime: yes}}
  turns: {roll: {natural: d20}, rank: [natural + dex_mod, natural]}
  conditions:
    concentrating: {lasts: 10 rounds, on_end: [{clear: warded, from: focus}]}
    warded: {bonuses: {ac: 2}}
    watchful: {quiet: yes}
  triggers:
    concentration:
      on: damaged
      if: concentrating
      steps: [{check: "d20 + con_mod >= max(10, amount / 2)", else: [{clear: concentrating}]}]
    watch:
      on: another acts
      if: watchful and actor.side != side
      steps: [{limit: 1 per round}, {damage: 1, to: actor}]
  actions:
    attack:
      forms: attack TARGET (with WEAPON) (with MODE)
      takes: {weapon: usual weapon, mode: [advantage, disadvantage]}
      steps:
        - roll: {natural: if mode = 'advantage' then 2d20kh else if mode then 2d20kl else d20}
        - {if: natural + proficiency + str_mod < target.ac, finish: miss}
        - roll: {harm: weapon.dice + (if natural = 20 then weapon.dice else 0) + str_mod}
        - damage: if weapon.type in target.resists then harm / 2 else harm
          to: target
    cast:
      forms: cast SPELL at TARGETS
      cost: {slots: 1}
      steps:
        - roll: {harm: spell.dice}
        - for each: foe in targets
          steps:
            - roll: {save: "d20 + stat(foe, spell.save + '_mod')"}
            - {damage: if save >= dc then harm / 2 else harm, to: foe}
    ward:
      forms: ward ALLY
      type: bonus
      cost: {slots: 1}
      steps: [{clear: concentrating}, {set: {focus: ally}}, {apply: concentrating}, {apply: warded, to: ally}]
    watch: {type: interrupt, steps: [{apply: watchful}]}
house_rules: {proficiency: 3}
catalog:
  Sword: {kind: weapon, dice: 1d8, type: slashing}
  Claw: {kind: weapon}
  Mail: {kind: armor, bonuses: {ac: 4}}
  Flames: {kind: spell, dice: 2d6, save: dex}
characters:
  Ila: {player: ana, hp_max: 20, str: 14, has: [Sword, Flames, Mail]}
  Wight: {hp_max: 30, dex: 14, resists: [slashing], has: [Claw]}
  Rat: {hp_max: 9, wearing: [Mail]}
steps:
  - {expect: {Ila.ac: 10, Rat.ac: 14}}
  - {by: gm, post: "[gm]start combat[/gm]", dice: {d20: [15, 13, 1]}, expect: {up: [Ila]}}
  - by: ana
    post: "Standard: attack Wight with advantage\nBonus: ward me"
    dice: {d20: [3, 20], d8: [4, 3]}
    expect: {Wight.hp: 26, Ila.ac: 12, Ila.slots: 1, reply_has: [1 of 1 bonus]}
  - {by: ana, post: "[action]watch[/action]", expect: {actions: [resolved], up: [Wight]}}
  - by: gm
    post: "[action=Wight]attack Ila[/action]"
    dice: {d20: [9, 9], d4: [2]}
    expect: {Ila.hp: 18, Ila.concentrating: false, Ila.ac: 10, Wight.hp: 25, reply_has: [Wight takes 1]}
  - by: gm
    post: "[action=Rat]attack Ila with disadvantage[/action]"
    dice: {d20: [19, 6]}
    expect: {Ila.hp: 18, Rat.hp: 9}
  - by: ana
    post: "[action]cast Flames at Wight and Rat[/action] [action]ward me[/action]"
    dice: {d6: [3, 4], d20: [11, 12]}
    expect: {actions: [resolved, refused], Wight.hp: 22, Rat.hp: 2, Ila.slots: 0}
