name: S.P.E.W.A.L.
about: A d100 system of action points, Weapon Strength against Toughness, reactions and magic duels.
credit: Mechanics from Viktor's rule book.

house_rules:
  action_points:
    value: 2 + floor(agility / 8) + floor(endurance / 16)
    about: The book gives a point for every 8 Agility or 16 Endurance; both count.
  hp_per_endurance: {value: 5, about: Maximum HP for each point of Endurance.}
  base_toughness: {value: strength / 4 + endurance / 2, about: Toughness before Rend.}
  barely_successful_to: {value: 75, about: "The top of the barely successful grade; the book puts 75 in two. The super grades are a natural 1 and 100."}
  xp_bonus: {value: 5% * wisdom_mod, about: The share added to each award of XP.}
  starting_distance: {value: 1, about: The distance between two characters until the GM sets one.}
  range_penalty(far, reach):
    value: if far >= 2 * reach then -45 else if far > reach then -25 else 0
    about: Added to a ranged weapon's roll to hit. A spell past its range is refused.
  close_range(reach): {value: reach / 2, about: "At or within this distance, a ranged weapon's strength doubles."}
  strength_gap: {value: 2, about: "The outer Weapon Strength rows start at this multiple, or beyond it."}
  top_row_floor: {value: 1/8, about: "The damage of a roll under 15 on the top row, which the book leaves out."}
  with_critical(share, bonus):
    value: share + bonus
    about: How a critical joins the row's share of damage. Rend applies after the hit that brings it.
  death_rolls_at: {value: -10, about: "At this HP or less, a downed character rolls against death at each of its turns."}
  reaction_gain:
    value: if left.actions > 0 then 1 + floor(agility / 32) else 0
    about: Reaction points held after a turn. Reactions are declared ahead, and spent at the first fitting trigger.
  defender_wins_ties: {value: yes, about: "Who wins a tie in an opposed roll. A won block or dodge stops the damage."}
  spell_points_refill: {value: yes, about: Whether spell points refill when combat ends.}
  move_distance: {value: 5, about: How far one move goes. The book gives no figure.}
  unarmed_strength: {value: strength, about: The Weapon Strength of bare hands. The book gives none.}
  unarmed_damage: {value: "max(1, strength_mod)", about: The damage of bare hands. The book gives none.}

lists:
  reactions_known: [block, dodge, counter-attack, counter-spell, overwatch]

stats:
  level: {default: 1, min: 1}
  xp: {label: XP, min: 0}
  xp_needed: {label: XP needed, about: "The XP that the next level takes. At 0, levels come by milestone."}
  body_and_mind:
    each_of: [strength, perception, endurance, wisdom, agility]
    min: 0
    with: {mod: round(score / 8)}
  luck: {min: 0}
  life_skills:
    each_of: [firearms, flintlock, pole_arm, great_weapon, bladed, blunt, axes, bows, crossbow, armour,
              enchanted_armor, enchanted_weapons, spell_staffs, cannons, mounted_combat, dual_wielding,
              mining, smithing, metalworking, farming, woodworking, lumberjack, butchering, cooking,
              foraging, alchemy, enchanting, brewing, pottery, glass_working, folklore, driving, music,
              languages, herbology, agrology, anthropology, astrogeology, biology, characterology,
              cosmology, criminology, enigmatology, ethnomusicology, geology, grammatology, haematology,
              hierographology, horology, lithology, mineralogy, mythology, nephology, paleoanthropology,
              pharmacology, philology, phytology, polemology, psychology, toxicology, magic]
    default: 1
    min: 1
    with: {mod: round(score / 16)}
  rewards:
    each_of: [stat_points, perk_points, proficient_points, power_points, super_points]
    min: 0
  carry_limit: {about: The weight that may be carried. At 0 there is no limit.}
  readied: {one_of: reactions_known, about: The reaction that is declared.}
  rival: {type: character, about: The other side of a magic duel.}
  duel_spell: {type: entry, about: The spell chosen for a duel's next exchange.}
  duel_help: {about: Added to the next duel roll.}

formulas:
  luck_mod: round(luck / 16)
  toughness: max(0, floor(base_toughness) - rend)
  actions: action_points
  carried: sum(thing.weight for thing in has)
  spell_reach: max([0] + [known.range for known in has if known.kind = 'spell' and known.damage])
  duel_range: min(spell_reach, rival.spell_reach)
  ready_to(reaction): readied = reaction and reactions > 0 and not downed and not stunned
  can_block: ready_to('block')
  can_dodge: ready_to('dodge')
  can_counter: ready_to('counter-attack')
  can_counter_spell: ready_to('counter-spell') and not rival
  grade(natural, total): >-
    if natural = 1 then 'super fail' else if natural = 100 then 'super successful'
    else if total <= 25 then 'terrible fail' else if total <= 50 then 'fail'
    else if total <= barely_successful_to then 'barely successful' else 'successful'
  damage_share(power, against, die): >-
    if power >= strength_gap * against then far_stronger(die)
    else if power > against then stronger(die)
    else if power = against then equal(die)
    else if strength_gap * power > against then weaker(die)
    else far_weaker(die)
  gained(every): floor(level / every) - floor((level - 1) / every)

pools:
  hp: {label: HP, max: hp_per_endurance * endurance, min: none}
  sp: {label: Spell points, max: floor(wisdom / 8)}
  reactions: {label: Reaction points}
  rend: {}
  death_failures: {label: Failed death rolls}

distances: {default: starting_distance}

tables:
  far_weaker: {1-24: 0, 25-49: 1/32, 50-74: 1/16, 75-89: 1/8, 90-100: 1}
  weaker: {1-24: 1/32, 25-49: 1/16, 50-74: 1/8, 75-100: 1}
  equal: {1-24: 1/16, 25-49: 1/8, 50-100: 1}
  stronger: {1-24: 1/8, 25-100: 1}
  far_stronger: {1-14: top_row_floor, 15-24: 1, 25-50: 110%, 51-75: 120%, 76-100: 130%}
  critical_bonus: {1-94: 0, 95: 50%, 96: 60%, 97: 70%, 98: 80%, 99: 90%, 100: 100%}

kinds:
  any: {weight: 0, effect: steps}
  weapon: {strength: 0, damage: dice, range: 0, rend: 0}
  spell: {sp: 0, strength: 0, damage: dice, range: 0, rend: 0, guided: no}
  skill: {repeatable: no}
  gear: {}

# Starter entries of our own invention; the book has none.
catalog:
  Boarding Hatchet: {kind: weapon, strength: 12, damage: 2d8, rend: 1, weight: 3}
  Wheellock Carbine: {kind: weapon, strength: 14, damage: 20, range: 30, weight: 7}
  Witchlight Dart: {kind: spell, sp: 1, strength: 12, damage: 3d6, range: 25}
  Field Dressing: {kind: skill, effect: [{heal: 1d8 + wisdom_mod, to: target}]}

budget:
  actions: {label: action point, amount: actions}

turns:
  order: strict
  roll: {natural: d100}
  rank: [natural + agility_mod]
  ties: d100
  first: dueling

conditions:
  downed: {when: hp <= 0, out: yes, allows: []}
  dead: {when: death_failures >= 3, out: yes, allows: []}
  stunned: {lasts: 1 round, skips_turns: yes}
  dueling: {when: rival, allows: [duel, approach, retreat], about: "In a magic duel: only spells and moves, ahead of everyone else."}

triggers:
  hold reactions:
    on: [post end, turn end]
    steps:
      - set: {reactions: reaction_gain}
  death roll:
    on: turn skipped
    if: hp <= death_rolls_at and not dead
    steps:
      - roll: {total: d100 + endurance_mod}
        label: Death roll
        note: needs 50
      - {if: total >= 50, finish: clings to life}
      - add: {death_failures: 1}
      - {result: "{if dead then 'dies' else 'fails'}", tone: bad}
  back on its feet:
    on: turn start
    steps:
      - set: {death_failures: 0}
  a duelist falls:
    on: damaged
    if: downed and rival
    steps:
      - do: end the duel
  overwatch:
    on: another acts
    if: ready_to('overwatch') and actor.side != side and not actor.downed
    steps:
      - let: {weapon: "first([x for x in wielding + has if x.kind = 'weapon' and x.range > 0])", target: actor}
      - if: weapon
        then:
          - do: react
            with: {who: me}
          - do: weapon attack
            with: {handicap: -15}
  battle ends:
    on: combat end
    steps:
      - set: {rend: 0, reactions: 0, readied: nothing, rival: nothing, duel_spell: nothing, duel_help: 0}
      - {if: spell_points_refill, set: {sp: sp_max}}

actions:
  attack:
    about: Melee always hits; a ranged weapon needs 50.
    forms: [attack TARGET (with WEAPON), attack TARGET barehanded/unarmed]
    takes: {weapon: usual weapon}
    cost: {actions: 2}
    steps:
      - do: weapon attack
        with: {handicap: 0}
      - if: target.can_counter and not target.downed
        do: counter-attack
        as: target
        with: {foe: me}

  cast:
    about: A spell. One that is not guided needs 50 to hit.
    forms: [cast SPELL (at/on TARGET)]
    cost: {actions: 2, sp: spell.sp}
    harms: spell.damage
    steps:
      - {require: target or not spell.damage, else: "Say who {spell} is cast at."}
      - let: {target: if target then target else me}
      - do: check spell range
      - if: spell.damage and target.can_counter_spell and distance(target) <= target.spell_reach
        then:
          - do: oppose
            with: {attacking: wisdom_mod, defending: target.wisdom_mod}
          - if: stopped
            then:
              - set: {rival: target, target.rival: me}
              - say: A magic duel begins, within a distance of {duel_range}
              - {if: distance(target) > duel_range, do: break off}
              - finish: countered
      - if: spell.damage and not spell.guided
        then:
          - roll: {total: d100 + perception_mod}
            label: To hit
          - {if: total < 50, finish: miss}
      - if: spell.damage
        then:
          - do: block or dodge
          - {if: stopped, finish: stopped}
      - do: spell lands

  use:
    about: A skill, once a turn.
    forms: [use SKILL (on TARGET)]
    cost: {actions: 2}
    harms: no
    steps:
      - {require: skill.repeatable or not used.use, else: Only one skill can be used in a turn.}
      - let: {target: if target then target else me}
      - do: skill.effect

  approach:
    about: Move toward someone.
    forms: [move toward/towards/to TARGET, approach TARGET]
    steps:
      - {distance: "max(1, distance(target) - move_distance)", to: target}

  retreat:
    about: Move away. Leaving a duel's range ends it, and stuns you.
    forms: [move away from TARGET, retreat from TARGET]
    steps:
      - {distance: distance(target) + move_distance, to: target}
      - {if: rival and distance(rival) > duel_range, do: break off}

  move: {}

  check:
    about: A stat or life-skill roll, which must beat 50 or the GM's number. Luck may stand in.
    forms: [check STAT (with/using LUCKY) (vs/against DIFFICULTY), check STAT vs/against DIFFICULTY with/using LUCKY]
    takes: {stat: [body_and_mind, luck, life_skills], lucky: [luck]}
    type: free
    steps:
      - roll: {natural: d100}
      - let: {modifier: "stat(me, (lucky or stat) + '_mod')", total: natural + modifier}
      - say: "{total} with the modifier{if difficulty = nothing then ': ' + grade(natural, total) else ''}"
      - check: natural = 100 or (natural > 1 and total > (if difficulty = nothing then 50 else difficulty))

  ready:
    about: Declare a reaction. It spends a reaction point by itself at the first fitting trigger.
    forms: [ready/declare REACTION]
    takes: {reaction: reactions_known}
    type: free
    anytime: yes
    steps:
      - set: {readied: reaction}

  duel:
    about: In a magic duel, choose your spell. When both have, the higher Wisdom roll lands.
    forms: [duel (with) SPELL]
    cost: {actions: 2, sp: spell.sp}
    harms: no
    steps:
      - {require: rival, else: "{me} is not in a magic duel."}
      - {require: not duel_spell, else: "{me} has already chosen {duel_spell}."}
      - let: {target: rival}
      - do: check spell range
      - set: {duel_spell: spell}
      - {if: not rival.duel_spell, finish: "waiting for {rival}"}
      - roll: {mine: d100 + wisdom_mod + duel_help}
        label: "{me}"
      - roll: {theirs: d100 + rival.wisdom_mod + rival.duel_help}
        label: "{rival}"
      - let: {their_spell: rival.duel_spell}
      - set: {duel_spell: nothing, duel_help: 0, rival.duel_spell: nothing, rival.duel_help: 0}
      - {if: mine = theirs, finish: neither gives way}
      - if: mine > theirs
        then: [{do: spell lands}]
        else:
          - {result: overpowered, tone: bad}
          - {do: spell lands, as: rival, with: {spell: their_spell, target: me}}

  empower:
    about: Give a duelist +5 on the next exchange for each spell point.
    forms: [empower/aid ALLY (with NUMBER) (sp)]
    cost: {actions: 2, sp: "max(1, number)"}
    steps:
      - {require: ally.dueling, else: "{ally} is not in a magic duel."}
      - add: {ally.duel_help: "5 * max(1, number)"}
      - say: "{ally} has +{ally.duel_help}"

  execute:
    about: Kill someone who is downed.
    forms: [execute TARGET]
    cost: {actions: 2}
    harms: yes
    steps:
      - {require: target.downed and not target.dead, else: Only the downed can be executed.}
      - {apply: dead, to: target}

gm_actions:
  award:
    about: Give XP, with the Wisdom bonus.
    forms: [give/award WHO NUMBER xp/exp]
    steps:
      - add: {xp: number * (1 + xp_bonus)}
      - say: "{me} has {xp} XP"
      - {if: xp_needed > 0 and xp >= xp_needed, say: That is enough for a level}
  milestone:
    about: Give a level and its rewards.
    forms: [milestone WHO]
    steps:
      - add: {level: 1}
      - do: level rewards

routines:
  weapon attack:
    - let:
        source: weapon
        power: if weapon then weapon.strength else unarmed_strength
    - if: weapon.range > 0
      then:
        - let: {far: distance(target), penalty: "range_penalty(far, weapon.range) + handicap"}
        - roll: {total: d100 + perception_mod + penalty}
          label: To hit
        - {if: total < 50, finish: miss}
        - {if: far <= close_range(weapon.range), let: {power: 2 * power}}
    - do: block or dodge
    - {if: stopped, finish: stopped}
    - do: test strength
      with: {scale: 1}

  spell lands:
    - if: spell.damage
      then: [{do: test strength, with: {source: spell, power: spell.strength, scale: 1}}]
      else: [{do: spell.effect}]

  test strength:
    - roll: {die: d100}
      label: Strength {power} against Toughness {target.toughness},
    - let: {share: "with_critical(damage_share(power, target.toughness, die), critical_bonus(die)) * scale"}
    - roll: {full: if source then source.damage else unarmed_damage}
      label: Damage
      note: x {share}
    - result: "{if die >= 95 then 'critical hit' else 'hit'}"
    - {damage: full * share, to: target}
    - add: {target.rend: source.rend}
    - do: source.effect

  check spell range:
    - require: spell.range = 0 or target = me or distance(target) <= spell.range
      else: "{target} is {distance(target)} away, and {spell} reaches {spell.range}."

  react:
    - say: "{who} reacts: {who.readied}"
    - take: {who.reactions: 1}
    - set: {who.readied: nothing}

  oppose:
    - do: react
      with: {who: target}
    - roll: {attack_roll: d100 + attacking}
      label: "{me}"
    - roll: {defense_roll: d100 + defending}
      label: "{target}"
    - let: {stopped: defense_roll > attack_roll or (defender_wins_ties and defense_roll = attack_roll)}

  block or dodge:
    - let: {stopped: no}
    - if: target.can_block
      do: oppose
      with: {attacking: strength_mod, defending: target.endurance_mod}
    - if: target.can_dodge
      do: oppose
      with: {attacking: perception_mod, defending: target.agility_mod}

  counter-attack:
    - do: react
      with: {who: me}
    - roll: {total: d100 + agility_mod}
      note: 65 for full damage
    - let: {arm: "first([x for x in wielding + has if x.kind = 'weapon'])"}
    - do: test strength
      with:
        target: foe
        source: arm
        power: if arm then arm.strength else unarmed_strength
        scale: if total >= 65 then 1 else 1/2

  break off:
    - apply: stunned
    - do: end the duel

  end the duel:
    - say: The duel ends
    - set: {rival.duel_spell: nothing, rival.duel_help: 0, rival.rival: nothing}
    - set: {duel_spell: nothing, duel_help: 0, rival: nothing}

  level rewards:
    - add: {stat_points: 2, perk_points: gained(2), proficient_points: gained(5), power_points: gained(20), super_points: gained(50)}
    - say: Level {level}, with {stat_points} stat points to spend

  check load:
    - require: carry_limit = 0 or carried <= carry_limit
      else: That weighs {carried}, and {me} can carry {carry_limit}.

# The book gives no starting points, so the GM judges a new character's stats.
creation:
  fields: [body_and_mind, luck, life_skills, has]
  steps:
    - {require: endurance >= 1, else: A character needs at least 1 Endurance.}
    - do: check load

advancement:
  fields: [level, body_and_mind, luck, life_skills, has]
  steps:
    - require: level - before.level in [0, 1]
      else: Levels are gained one at a time.
    - if: level > before.level
      then:
        - require: xp >= xp_needed
          else: The next level takes {xp_needed} XP, and {me} has {xp}.
        - take: {xp: xp_needed}
        - do: level rewards
    - let:
        raises: "[stat(base, each) - stat(before.base, each) for each in body_and_mind + ['luck']]"
        practice: "[stat(base, each) - stat(before.base, each) for each in life_skills]"
    - {require: min(raises + practice) >= 0, else: A level-up lowers nothing.}
    - spend: {stat_points: sum(raises), proficient_points: sum(practice)}
    - do: check load

examples:
  - about: A modifier is an eighth of the stat, a half rounding up; Luck's is a sixteenth.
    sheet: {strength: 20, agility: 19, luck: 8, endurance: 1}
    expect: {strength_mod: 3, agility_mod: 2, luck_mod: 1, mining_mod: 0}
  - about: Endurance 16, Agility 17 and Strength 20.
    sheet: {strength: 20, endurance: 16, agility: 17, wisdom: 12}
    expect: {hp: 80, toughness: 13, actions: 5, sp: 1}
  - about: The five Weapon Strength rows against Toughness 20, on a roll of 60.
    expect:
      damage_share(10, 20, 60): 1/16
      damage_share(11, 20, 60): 1/8
      damage_share(20, 20, 60): 1
      damage_share(39, 20, 60): 1
      damage_share(40, 20, 60): 120%
