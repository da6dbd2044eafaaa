# A small, complete ruleset. Change a little at a time, and run `turnkeeper check` on it.
name: My System
about: Roll a d20 against Guard, then roll the weapon's dice.

# The numbers on a sheet, each with the value that it has when a sheet leaves it out.
stats:
  level: 1
  might: 0
  wits: 0

# Numbers that are worked out from others.
formulas:
  guard: 10 + wits

# What is spent and regained. Damage comes off the first one.
pools:
  hp: {label: HP, max: 10 + 5 * level}

# The kinds of thing in a catalog, and the fields that each has.
kinds:
  weapon: {dice: dice}

catalog:
  Cudgel: {kind: weapon, dice: 1d6}

# What a character may do in one post.
budget:
  actions: 2

conditions:
  down: {when: hp <= 0, out: yes, allows: [rest]}

# In a form, words in capitals are filled in by the player, and (brackets) may be left out.
actions:
  attack:
    forms: [attack TARGET (with WEAPON), attack TARGET barehanded]
    takes: {weapon: usual weapon}
    steps:
      - roll: {total: d20 + might}
        note: needs {target.guard}
      - if: total < target.guard
        finish: miss
      - result: hit
      - damage: (if weapon then weapon.dice else 1) + might
        to: target

  rest:
    about: Regain all HP after 8 real hours without acting.
    type: free
    steps:
      - start: resting

timers:
  resting:
    lasts: 8 hours
    stopped_by: [action, damage]
    steps:
      - set: {hp: hp_max}
      - say: "{me} is rested"

# What a player's sheet post may give, and the rules that it must follow.
creation:
  fields: [might, wits, has]
  steps:
    - require: might >= 0 and wits >= 0 and might + wits <= 5
      else: Share 5 points between Might and Wits.

# `turnkeeper check` plays these, so that a change can't quietly break a rule.
examples:
  - about: 8 + 2 meets a Guard of 10.
    sheet: {might: 2, has: [Cudgel]}
    action: attack Target
    dice: [8, 4]
    expect: {target.hp: 9}
