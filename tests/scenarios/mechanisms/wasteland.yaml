# A 2d6 moves game: a harm clock, a wound track that a weapon chooses, armour, and a bond with each character.
ruleset:
  stats:
    hard: 0
    armor: 0
    forward: 0
    bond(other): {min: -3, max: 3}
  pools:
    harm: {max: 6, fills: yes}
    stun: {max: 4, fills: yes}
    xp: {max: 5, start: 0}
  tables:
    outcome: {gives: words, 6-: miss, 7-9: weak hit, 10+: strong hit}
  kinds:
    weapon: {harm: 1, deadly: yes}
  catalog:
    Shotgun: {kind: weapon, harm: 3}
    Prod: {kind: weapon, harm: 2, deadly: no}
  conditions:
    dying: {when: harm = harm_max, out: yes}
  triggers:
    armor: {on: before damage, if: damage_pool = 'harm', steps: [{let: {amount: amount - armor}}]}
    gratitude: {on: healed, if: source, steps: [{add: {bond(source): 1}}]}
  routines:
    move:
      - roll: {total: 2d6 + bonus + forward}
      - set: {forward: 0}
      - result: "{outcome(total)}"
      - {if: total <= 6, add: {xp: 1}}
  actions:
    seize:
      forms: seize TARGET with WEAPON
      steps:
        - {do: move, with: {bonus: hard}}
        - if: total >= 7
          damage: weapon.harm
          pool: if weapon.deadly then 'harm' else 'stun'
          to: target
        - {if: total >= 7 and total <= 9, damage: 2, to: me}
    help:
      forms: help ALLY
      steps:
        - {do: move, with: {bonus: "bond(ally, me)"}}
        - {if: total >= 7, add: {ally.forward: 1}}
    patch: {forms: patch ALLY, steps: [{heal: 5, to: ally}]}
characters:
  Dust: {player: ana, hard: 1, bond: {Bo: 2}, has: [Shotgun, Prod]}
  Bo: {player: bo}
  Raider: {armor: 1}
steps:
  - {by: bo, post: "[action]help Dust[/action]", dice: {d6: [2, 3]}, expect: {Dust.forward: 1}}
  - by: ana
    post: "[action]seize Raider with Shotgun[/action] [action]seize Raider with Prod[/action] [action]help Bo[/action]"
    dice: {d6: [2, 3, 4, 5, 2, 3]}
    expect: {Raider.harm: 2, Raider.stun: 2, Dust.harm: 2, Dust.xp: 1, reply_has: [Raider takes 2 in place of 3]}
  - by: bo
    post: "[action]patch Dust[/action] [action]patch Dust[/action]"
    expect: {Dust.harm: 0, Dust.bond: [Bo 3], reply_has: [2 Harm healed]}
  - {by: gm, post: "[gm]damage Raider 4[/gm] [gm]damage Dust 3[/gm]", expect: {Raider.dying: true}}
  - {by: gm, post: "[gm]heal Dust fully[/gm]", expect: {Dust.harm: 0, Dust.xp: 1}}
  - {by: gm, post: "[gm]hide Raider[/gm] [gm]heal Raider fully[/gm]", expect: {reply_has: ["Raider: unhurt"]}}
  - by: ana
    post: "[action]seize Raider with Shotgun[/action]"
    dice: {d6: [6, 6]}
    expect: {Raider.harm: 2, reply_lacks: [for 2, takes 2]}
