name: S.P.E.W.A.L.
about: A d100 system of action points, Weapon Strength against Toughness, reactions and magic duels.
credit: Mechanics from Viktor's rule book.

house_rules:
  action_points:
    value: 2 + floor(agility / 8) + floor(endurance / 16)
    about: The book gives a point for every 8 Agility or 16 Endurance; both count.
  hp_per_endurance: {value: 5, about: Maximum HP for each point of Endurance.}
  base_toughness: {value: strength / 4 + endurance / 2, about: Toughness before Rend.}
  barely_successful_to:
    value: 75
    about: The top of the barely successful grade; the book puts 75 in two. The super grades are a natural 1 and 100.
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
    about: How a critical joins the row's share of damage.
  rend_comes_first: {value: no, about: "Whether Rend applies before the hit that brings it, or only after."}
  rend_mends: {value: yes, about: Whether Rend ends with the fight.}
  downed_at: {value: 0, about: At this HP or less a character is downed.}
  death_rolls_at: {value: -10, about: "At this HP or less, the downed roll against death at each of their turns."}
  reaction_gain:
    value: if left.actions > 0 then 1 + floor(agility / 32) else 0
    about: Reaction points gained by a turn. Reactions are declared ahead, and spent at the first fitting trigger.
  reactions_add_up: {value: yes, about: "Whether unspent reaction points are kept from turn to turn, within a fight."}
  defender_wins_ties: {value: yes, about: "Who wins a tie in an opposed roll. A won block or dodge stops the damage."}
  spell_points_refill: {value: yes, about: Whether spell points refill when combat ends.}
  move_distance: {value: 5, about: How far one move goes. The book gives no figure.}
  melee_reach: {value: 0, about: "How far a melee attack reaches. The book gives no figure, and 0 is no limit."}
  unarmed_strength: {value: strength, about: The Weapon Strength of bare hands. The book gives none.}
  unarmed_damage: {value: "max(1, strength_mod)", about: The damage of bare hands. The book gives none.}

lists:
  reactions_known: [block, dodge, counter-attack/counterattack, counter-spell/counterspell, overwatch]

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
    each_of: [firearms, rifle, scatter_shot, pistol, smg, flintlock, pole_arm, great_weapon, bladed, blunt, axes,
              bows, crossbow, armour, shielded, heavy_armor, medium_armor, light_armor,
              enchanted_armor, enchanted_weapons, enchanted_spell_staffs, cannons, mounted_combat, dual_wielding,
              mining, smithing, metalworking, farming, woodworking, lumberjack, butchering, cooking,
              foraging, alchemy, enchanting, brewing, pottery, glass_working, folklore, driving, music,
              languages, herbology, agrology, anthropology, astrogeology, biology, characterology,
              cosmology, criminology, enigmatology, ethnomusicology, geology, grammatology, haematology,
              hierographology, horology, lithology, mineralogy, mythology, nephology, paleoanthropology,
              pharmacology, philology, phytology, polemology, psychology, psychopathology, toxicology, magic]
    default: 1
    min: 1
    with: {mod: round(score / 16)}
  rewards:
    each_of: [stat_points, perk_points, proficient_points, power_points, super_points]
    min: 0
  carry_limit: {about: The weight that may be carried and still move. At 0 there is no limit.}
  readied: {type: list, one_of: reactions_known, about: "The reactions that are declared, oldest first."}
  rival: {type: character, about: The other side of a magic duel.}
  duel_spell: {type: entry, about: The spell chosen for a duel's next exchange.}
  duel_help: {about: Added to the next duel roll.}

formulas:
  luck_mod: round(luck / 16)
  toughness: max(0, floor(base_toughness) - rend)
  actions: action_points
  carried: sum(thing.weight for thing in has)
  spell_reach: max([0] + [known.range for known in has if known.kind = 'spell'])
  duel_reach: max([0] + [known.range for known in has if known.kind = 'spell' and known.damage])
  duel_range: min(duel_reach, rival.duel_reach)
  arms: "[x for x in wielding + has if x.kind = 'weapon']"
  gun: first([arm for arm in arms if arm.range > 0])
  in_reach(arm, foe): arm.range > 0 or melee_reach = 0 or distance(foe) <= melee_reach
  only_enemy: if count(enemies) = 1 then first(enemies) else nothing
  reactions_after_turn: >-
    if not in_combat then max(reactions, reaction_gain)
    else reaction_gain + (if reactions_add_up then reactions else 0)
  can_react: reactions > 0 and standing and not stunned
  # The block or dodge that would meet a hit now.
  guard: if can_react then first([each for each in readied if each in ['block', 'dodge']]) else nothing
  grade(natural, total): >-
    if natural = 1 then 'super fail' else if natural = 100 then 'super successful'
    else if total <= 25 then 'terrible fail' else if total <= 50 then 'fail'
    else if total <= barely_successful_to then 'barely successful' else 'successful'
  damage_share(power, against, die): >-
    if power = against then equal(die)
    else if power >= strength_gap * against then far_stronger(die)
    else if power > against then stronger(die)
    else if strength_gap * power > against then weaker(die)
    else far_weaker(die)
  # For a reply: the book's "1/16", or a percentage.
  as_share(part): if part > 0 and part < 1 and mod(1, part) = 0 then '1/' + text(1 / part) else text(100 * part) + '%'
  # 1 at a level that is a multiple of `every`.
  gained(every): floor(level / every) - floor((level - 1) / every)

pools:
  hp: {label: HP, max: hp_per_endurance * endurance, min: none}
  sp: {label: Spell points, max: floor(wisdom / 8)}
  reactions: {label: Reaction points}
  rend: {}
  death_failures: {label: Failed death rolls}

distances: {default: starting_distance}

# The share of its damage that a hit deals, by the d100 of its strength test.
tables:
  far_weaker: {1-24: 0, 25-49: 1/32, 50-74: 1/16, 75-89: 1/8, 90-100: 1}
  weaker: {1-24: 1/32, 25-49: 1/16, 50-74: 1/8, 75-100: 1}
  equal: {1-24: 1/16, 25-49: 1/8, 50-100: 1}
  stronger: {1-24: 1/8, 25-100: 1}
  far_stronger: {1-14: top_row_floor, 15-24: 1, 25-50: 110%, 51-75: 120%, 76-100: 130%}
  critical_bonus: {1-94: 0, 95: 50%, 96: 60%, 97: 70%, 98: 80%, 99: 90%, 100: 100%}

kinds:
  any: {weight: 0, effect: steps}
  weapon: {strength: 0, damage: dice, range: {about: "Its effective range. Without one, it is melee."}, rend: 0}
  spell:
    sp: 0
    strength: 0
    damage: dice
    range: 1000
    rend: 0
    guided: {default: no, about: Whether it needs no roll to hit.}
    area: {default: no, about: Whether it takes several targets. Each has its own rolls.}
  skill:
    repeatable: {default: no, about: Whether it may follow another skill in the same turn.}
    harms: {default: no, about: Whether using it on another player needs a fight.}
    perk_cost: {about: The perk points that learning it takes in a level-up.}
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
  downed: {when: hp <= downed_at, out: yes, allows: []}
  dead: {when: death_failures >= 3, out: yes, allows: []}
  stunned: {lasts: 1 round, skips_turns: yes, allows: [], about: "Outside a fight, `pass` sits it out."}
  overloaded:
    about: That is more weight than the limit.
    when: carry_limit > 0 and carried > carry_limit
    forbids: [approach, retreat, move]
  dueling:
    about: A magic duel allows only spells and moves.
    when: rival and rival.standing and standing
    forbids: [attack, use, ready, empower, execute]

triggers:
  # Choosing no spell is a choice too, so the rival's does not wait for ever.
  unanswered spell:
    on: [post end, turn end, turn skipped]
    if: dueling and rival.duel_spell and not duel_spell
    steps:
      - do: exchange spells
  gain reactions:
    on: turn end
    steps:
      - set: {reactions: reactions_after_turn}
  stay alert:
    on: post end
    if: not in_combat
    steps:
      - set: {reactions: reactions_after_turn}
  death roll:
    on: turn skipped
    if: hp <= death_rolls_at and not dead
    steps:
      - roll: {total: d100 + endurance_mod}
        label: Death roll
        note: needs 50
      - {if: total >= 50, finish: clings to life}
      - add: {death_failures: 1}
      - {result: "{if dead then 'dies' else 'failure ' + text(death_failures) + ' of 3'}", tone: bad}
  back on its feet:
    on: [turn start, post start, combat start, combat end]
    if: standing
    steps:
      - set: {death_failures: 0}
  a duelist falls:
    on: [damaged, turn skipped]
    if: not standing and rival
    steps:
      - do: end the duel
  overwatch:
    on: another acts
    if: can_react and 'overwatch' in readied and gun and actor.side != side and actor.standing
    steps:
      - {do: react, with: {who: me, reaction: "'overwatch'"}}
      - {do: weapon attack, with: {weapon: gun, target: actor, handicap: 15}}
  battle ends:
    on: combat end
    steps:
      - set: {reactions: 0, readied: "[]", rival: nothing, duel_spell: nothing, duel_help: 0}
      - clear: stunned
      - {if: rend_mends, set: {rend: 0}}
      - {if: spell_points_refill, set: {sp: sp_max}}

actions:
  attack:
    about: Melee always hits; a ranged weapon needs 50.
    forms:
      - attack/shoot TARGET (with/using WEAPON)
      - attack TARGET barehanded/unarmed
      - attack TARGET with (my/his/her/their) (bare) hands/fists
      - punch TARGET
    takes: {weapon: usual weapon}
    cost: {actions: 2}
    steps:
      - require: in_reach(weapon, target)
        else: "{target} is {distance(target)} away, and melee reaches {melee_reach}."
      - {do: weapon attack, with: {handicap: 0}}
      - if: target != me and target.can_react and 'counter-attack' in target.readied
        do: counter-attack
        as: target
        with: {foe: me}

  cast:
    about: A spell. One that is not guided needs 50 to hit. In a magic duel it waits for the rival's.
    forms: [cast/use SPELL (at/on/against TARGETS), duel (with) SPELL]
    cost: {actions: 2, sp: spell.sp}
    harms: spell.damage
    steps:
      - require: not dueling or all(each = rival for each in targets)
        else: In a duel, spells are for {rival} alone.
      - {require: targets or dueling or not spell.damage, else: "Say who {spell} is cast at."}
      - {require: spell.area or count(targets) <= 1, else: "{spell} takes only one target."}
      - let: {aimed_at: "if dueling then [rival] else targets or [me]"}
      - for each: target in aimed_at
        steps:
          - require: target = me or distance(target) <= spell.range
            else: "{target} is {distance(target)} away, and {spell} reaches {spell.range}."
      - if: dueling
        then: [{do: choose a duel spell}]
        else: [{for each: target in aimed_at, steps: [{do: spell attack}]}]

  use:
    about: A skill, once a turn.
    forms: [use SKILL (on/at/against TARGET)]
    cost: {actions: 2}
    harms: skill.harms
    steps:
      - {require: skill.repeatable or not used.use, else: Only one skill can be used in a turn.}
      - let: {target: target or me}
      - do: skill.effect

  approach:
    about: Move toward someone. With one enemy, or in a duel, you need not name them.
    forms: [move (closer) toward/towards/to TARGET, approach TARGET, move closer]
    steps:
      - do: choose a landmark
      - {distance: "max(min(1, distance(target)), distance(target) - move_distance)", to: target}

  retreat:
    about: Move away. Leaving a duel's range ends it, and stuns you.
    forms: [move away (from TARGET), back away (from TARGET), move back from TARGET, retreat (from TARGET)]
    steps:
      - do: choose a landmark
      - {distance: distance(target) + move_distance, to: target}
      - if: dueling and distance(rival) > duel_range
        then: [{apply: stunned}, {do: end the duel}]

  move:
    about: Move without changing any distance.
    forms: [move (to/around/behind/across/into/through PLACE), move forward/back/left/right]
    takes: {place: text}

  drop:
    about: Leave something behind, to be rid of its weight.
    forms: [drop THING]
    takes: {thing: [weapon, gear]}
    type: free
    steps:
      - take: {has: thing}

  check:
    about: A stat or life-skill roll, which must beat 50 or the GM's number. Luck may stand in.
    forms:
      - check STAT (with/using LUCKY) (vs/against/versus DIFFICULTY)
      - check STAT vs/against/versus DIFFICULTY with/using LUCKY
      - check STAT DIFFICULTY
    takes: {stat: [body_and_mind, luck, life_skills], lucky: [luck]}
    type: free
    steps:
      - roll: {natural: d100}
      - let: {modifier: "stat(me, (lucky or stat) + '_mod')", total: natural + modifier}
      - let: {to_beat: if difficulty = nothing then 50 else difficulty}
      - say: >-
          Modifier {modifier}: total {total},
          {if to_beat = 50 or natural in [1, 100] then grade(natural, total) else 'to beat ' + text(to_beat)}
      - check: natural = 100 or (natural > 1 and total > to_beat)

  ready:
    about: Declare a reaction. It spends a reaction point by itself at the first fitting trigger.
    forms: [ready/declare (a/an/to) REACTION]
    takes: {reaction: reactions_known}
    type: free
    anytime: yes
    steps:
      - {require: reaction != 'overwatch' or gun, else: Overwatch needs a ranged weapon.}
      # With more declared than there are points for, the oldest gives way.
      - {if: "count(readied) >= max(reactions, 1 + floor(agility / 32))", take: {readied: first(readied)}}
      - add: {readied: reaction}
      - say: "Declared: {readied}"
      - if: reactions_after_turn = 0
        say: It needs a reaction point, from a turn that leaves an action point unspent

  stand down:
    about: Take back the reactions that you have declared.
    forms: [ready/declare nothing]
    type: free
    anytime: yes
    steps:
      - take: {readied: readied}

  empower:
    about: Give a duelist +5 on the next exchange for each spell point.
    forms: [empower ALLY (with NUMBER) (sp), empower ALLY with NUMBER spell point/points]
    cost: {actions: 2, sp: "max(1, number)"}
    steps:
      - {require: ally.dueling, else: "{ally} is not in a magic duel."}
      - add: {ally.duel_help: "5 * max(1, number)"}
      - say: "{ally} has +{ally.duel_help} on the next exchange"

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
    forms: [give/award WHO NUMBER xp/exp, give/award NUMBER xp/exp to WHO]
    steps:
      - let: {earned: floor(number * (1 + xp_bonus))}
      - add: {xp: earned}
      - say: "{me} gains {earned} with the Wisdom bonus, and has {xp} XP"
      - {if: xp_needed > 0 and xp >= xp_needed, say: That is enough for a level}
  milestone:
    about: Give a level and its rewards.
    forms: [milestone WHO, level up WHO]
    steps:
      - add: {level: 1}
      - do: level rewards

routines:
  choose a landmark:
    - let: {target: target or rival or only_enemy}
    - {require: target and target != me, else: "Say who {me} moves toward or away from."}

  # An attack goes through these in turn: to hit, a block or dodge, then the strength test and damage.
  weapon attack:
    - let: {source: weapon, power: if weapon then weapon.strength else unarmed_strength, scale: 1}
    - if: weapon.range > 0
      then:
        - let: {far: distance(target), penalty: "handicap - range_penalty(far, weapon.range)"}
        - say: Distance {far}, range {weapon.range}
        - roll: {total: if penalty then d100 + perception_mod - penalty else d100 + perception_mod}
          label: To hit
          note: needs 50
        - {if: total < 50, finish: miss}
        - if: far <= close_range(weapon.range)
          then: [{let: {power: 2 * power}}, {say: Close range doubles its strength}]
    - do: reach the target

  spell attack:
    - let: {hostile: target != me and not (target.side = side and not spell.damage)}
    - if: >-
        hostile and not dueling and not target.dueling
        and target.can_react and 'counter-spell' in target.readied and distance(target) <= target.spell_reach
      then:
        - {do: oppose, with: {reaction: "'counter-spell'", attacking: wisdom_mod, defending: target.wisdom_mod}}
        - if: stopped
          then: [{do: start a duel}, {finish: countered}]
    - if: hostile and not spell.guided
      then:
        - roll: {total: d100 + perception_mod}
          label: To hit
          note: needs 50
        - {if: total < 50, finish: miss}
    - if: spell.damage
      then: [{do: reach the target, with: {source: spell, power: spell.strength, scale: 1}}]
      else: [{do: spell.effect}]

  reach the target:
    - let: {reaction: if target = me then nothing else target.guard}
    - if: reaction
      then:
        - do: oppose
          with:
            attacking: if reaction = 'block' then strength_mod else perception_mod
            defending: if reaction = 'block' then target.endurance_mod else target.agility_mod
        - {if: stopped, finish: "{if reaction = 'block' then 'blocked' else 'dodged'}"}
    - do: test strength

  test strength:
    - {if: rend_comes_first, add: {target.rend: source.rend}}
    - roll: {die: d100}
      label: Strength {power} against Toughness {target.toughness},
    - let: {share: "with_critical(damage_share(power, target.toughness, die), critical_bonus(die)) * scale"}
    - roll: {full: if source then source.damage else unarmed_damage}
      label: Damage
    - {if: share != 1, say: "It deals {as_share(share)} of that"}
    - result: "{if critical_bonus(die) > 0 then 'critical hit' else 'hit'}"
    - let: {dealt: full * share}
    - {damage: dealt, to: target}
    - {if: not rend_comes_first, add: {target.rend: source.rend}}
    - do: source.effect

  react:
    - say: "{if who = me then 'Reacts' else who.name + ' reacts'} with {reaction}"
    - take: {who.reactions: 1, who.readied: reaction}

  oppose:
    - {do: react, with: {who: target}}
    - let: {modifier: attacking}
    - roll: {attack_roll: d100 + modifier}
      label: "{me}"
    - let: {modifier: defending}
    - roll: {defense_roll: d100 + modifier}
      label: "{target}"
    - let: {stopped: defense_roll > attack_roll or (defender_wins_ties and defense_roll = attack_roll)}

  counter-attack:
    - let: {source: "first([arm for arm in arms if in_reach(arm, foe)])"}
    - {if: "not in_reach(source, foe)", finish: too far to counter-attack}
    - {do: react, with: {who: me, reaction: "'counter-attack'"}}
    - roll: {total: d100 + agility_mod}
      note: 65 for full damage
    - do: test strength
      with:
        target: foe
        power: if source then source.strength else unarmed_strength
        scale: if total >= 65 then 1 else 1/2

  # The attacker is stunned if its own spells reach farther than the duel does.
  start a duel:
    - set: {rival: target, target.rival: me}
    - say: A magic duel begins, within a distance of {duel_range}
    - {if: duel_range < duel_reach, apply: stunned}
    - {if: distance(target) > duel_range, do: end the duel}

  choose a duel spell:
    - {require: not duel_spell, else: "{me} has already chosen {duel_spell} for this exchange."}
    - set: {duel_spell: spell}
    - {if: not rival.duel_spell, finish: "waiting for {rival}"}
    - do: exchange spells

  exchange spells:
    - let: {other: rival, my_spell: duel_spell, their_spell: rival.duel_spell}
    - let: {modifier: other.wisdom_mod + other.duel_help}
    - roll: {theirs: d100 + modifier}
      label: "{other}"
    - let: {modifier: wisdom_mod + duel_help}
    - roll: {mine: d100 + modifier}
      label: "{me}"
    - set: {duel_spell: nothing, duel_help: 0, other.duel_spell: nothing, other.duel_help: 0}
    - if: theirs > mine
      then:
        - {result: overpowered, tone: bad}
        - {do: duel spell lands, as: other, with: {source: their_spell, target: me}}
    - {if: theirs = mine or (mine > theirs and not my_spell), finish: no spell gets through}
    - {if: mine > theirs, do: duel spell lands, with: {source: my_spell, target: other}}

  duel spell lands:
    - if: source.damage
      then: [{do: test strength, with: {power: source.strength, scale: 1}}]
      else: [{do: source.effect}]

  end the duel:
    - say: The duel ends
    - set: {rival.duel_spell: nothing, rival.duel_help: 0, rival.rival: nothing}
    - set: {duel_spell: nothing, duel_help: 0, rival: nothing}

  level rewards:
    - add: {stat_points: 2, perk_points: gained(2), proficient_points: gained(5)}
    - add: {power_points: gained(20), super_points: gained(50)}
    - say: "{me} reaches level {level}"

  check load:
    - require: carry_limit = 0 or carried <= carry_limit
      else: That weighs {carried}, and {me} can carry {carry_limit}.

# The book gives no starting points, so the GM judges a new character's stats.
creation:
  fields: [level, body_and_mind, luck, life_skills, has, wielding]
  steps:
    - do: check load

advancement:
  fields: [level, body_and_mind, luck, life_skills, has]
  steps:
    - let:
        raises: "[stat(base, each) - stat(before.base, each) for each in body_and_mind + ['luck']]"
        practice: "[stat(base, each) - stat(before.base, each) for each in life_skills]"
    # A sheet that spends points before there are any is asking for the next level.
    - {if: sum(raises) > 0 and stat_points = 0 and level = before.level, add: {level: 1}}
    - require: level - before.level in [0, 1]
      else: Levels are gained one at a time.
    - if: level > before.level
      then:
        - require: xp >= xp_needed
          else: The next level takes {xp_needed} XP, and {me} has {xp}.
        - take: {xp: xp_needed}
        - do: level rewards
    - {require: min(raises + practice) >= 0, else: A level-up lowers nothing.}
    - spend:
        stat_points: sum(raises)
        proficient_points: sum(practice)
        perk_points: sum(each.perk_cost for each in has if each not in before.has)
    - say: "Left to spend: {stat_points} stat, {perk_points} perk and {proficient_points} proficient points"
    - {if: carried > before.carried, do: check load}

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
