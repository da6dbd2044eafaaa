name: The Dark Star
about: Tactical d100 combat with initiative every round, speed checks, typed actions and range bands.
credit: Mechanics from The Dark Star's glossary.

house_rules:
  replenishment:
    value: 5%
    about: The share of each pool's maximum regained at the start of a turn in combat, rounded down.
  speed_target:
    value: if speed + rival_speed = 0 then 50 else floor(100 * speed / (speed + rival_speed))
    about: A d100 at or under half of this earns a Standard action; else, at or under it, a Swift.
  weapon_bonus(arm):
    value: 0
    about: >-
      Added to a weapon's physical attack. The book says that STR and DEX do this, and gives no figures.
      Nor do they bar a weapon, unless it has `needs_str` or `needs_dex`.
  hit_chance(base_accuracy, foe):
    value: if foe.evasion <= 0 then 100 else floor(base_accuracy * accuracy / foe.evasion)
    about: A d100 at or under this hits. It is rolled even at 100 or more.
  physical_defense(foe, kinds):
    value: floor(average(stat(foe, 'def_' + kind) for kind in kinds))
    about: Subtracted from physical damage. Each type of damage stops at 0 by itself.
  spell_bonus(school):
    value: if school in arcane then int else if school in divine then fth else 0
    about: Added to a spell's attack.
  starting_range:
    value: 1
    about: The band at which combatants start, from 1 (Minimal) to 5 (Remote), unless the GM sets a distance.
  range_outside_combat:
    value: no
    about: Whether range counts outside combat, where each post has one Standard, Move and Swift action.
  unarmed_accuracy: {value: 80, about: The base accuracy of bare hands. The book gives none.}
  unarmed_attack: {value: 5, about: The normal physical attack of bare hands. The book gives none.}
  medium_load_share: {value: 1/3, about: The share of Equip Load above which a load is medium.}
  heavy_load_share: {value: 2/3, about: The share of Equip Load above which a load is heavy.}
  medium_load_penalty: {value: 0, about: Taken from Speed and Evasion under a medium load. The book gives no figure.}
  heavy_load_penalty: {value: 0, about: Taken from Speed and Evasion under a heavy load. The book gives no figure.}
  condition_damage:
    value: 0
    about: Taken each turn for each threshold that has been passed. The book leaves the effects to the GM.
  build_up_fades: {value: yes, about: "Whether build-up, and the conditions that it brought, end with the fight."}
  dark_for_players: {value: no, about: Whether a player's character may learn and cast Dark magic.}

lists:
  bands: [minimal, short, medium/middle, long, remote]
  physical_types: [normal, slash, pierce, crush]
  arcane: [fire, earth, water, force]
  divine: [light, fey, air, ethereal]
  schools: [fire, earth, water, force, light, fey, air, ethereal, dark]

stats:
  level: {default: 1, min: 1}
  exp: {label: EXP, min: 0}
  exp_needed: {about: "The EXP that the next level takes. At 0, the GM decides."}
  parameters:
    each_of: {vit: Vitality, con: Constitution, str: Strength, dex: Dexterity, agi: Agility,
              att: Attunement, int: Intelligence, fth: Faith, prc: Precision}
    default: 10
    min: 0
    max: 99
  parameter_points: {about: Left over from earlier level-ups.}
  trees:
    each_of: {core_tree: Core, combat_tree: Combat, weapon_tree: Weapon, magic_tree: Magic,
              craft_tree: Craft, personal_tree: Personal}
    min: 0
  combat_stats:
    each_of: [initiative, accuracy, evasion, speed, perception]
  defenses:
    each_of: [def_normal, def_slash, def_pierce, def_crush]
  resistances:
    each_of: [res_fire, res_earth, res_water, res_force, res_light, res_fey, res_air, res_ethereal, res_dark]
  thresholds:
    each_of: [threshold_poison, threshold_bleed, threshold_frost]
    about: Build-up past this brings the condition. At 0 it never comes.
  equip_load: {about: The weight that may be wielded and worn. At 0 there is no limit.}
  gripping: {type: entry, about: A one-handed weapon that is held in both hands.}
  dropped: {type: entries, about: What lies where this character let it fall.}

formulas:
  rival_speed: average(other.speed for other in others)
  skill_points: 6 * level - sum(stat(me, tree) for tree in trees)
  point_cost(score): if score > 10 then (score - 10) * (score - 9) / 2 else score - 10
  free_hands: 2 - sum(held.hands for held in wielding) - (if gripping in wielding then 1 else 0)
  load: sum(piece.weight for piece in wielding + wearing)
  band_of(foe): item(bands, distance(foe))
  range_counts: in_combat or range_outside_combat
  regained(now, most): min(most - now, floor(most * replenishment))
  # For a reply's list: "5 HP", or nothing for 0.
  some(points, unit): if points > 0 then [text(points) + ' ' + unit] else []
  deals_damage(art): art.physical + sum(stat(art, school) for school in schools) > 0
  only_enemy: if count(enemies) = 1 then first(enemies) else nothing
  reaches(span, foe): >-
    foe = me or not span or not range_counts
    or (distance(foe) >= position(bands, first(span)) and distance(foe) <= position(bands, item(span, 2)))

pools:
  hp: {label: HP, max: required}
  stamina: {max: entered}
  mana: {max: entered}
  poison: {label: Poison build-up}
  bleed: {label: Bleed build-up}
  frost: {label: Frost build-up}

distances: {names: bands, default: starting_range}

kinds:
  any:
    weight: 0
    hands: 1
    stamina: 0
    mana: 0
    # Build-up that a hit adds toward the target's thresholds.
    poison: 0
    bleed: 0
    frost: 0
    effect: steps
  weapon: &damaging
    accuracy: 100
    physical: 0
    types: {type: list, one_of: physical_types, default: [normal]}
    range: {type: list, one_of: bands, default: [minimal, minimal], about: Nearest and farthest.}
    catalyst: {default: no, about: Whether it lets its wielder cast with no hand free.}
    needs_str: 0
    needs_dex: 0
    # Further damage, by school.
    fire: 0
    earth: 0
    water: 0
    force: 0
    light: 0
    fey: 0
    air: 0
    ethereal: 0
    dark: 0
  spell:
    school: {one_of: schools, required: yes}
    accuracy: 100
    attack: 0
    heals: {default: no, about: Whether its attack restores HP. It then needs no roll.}
    area: {default: no, about: Whether it takes several targets. Each has its own roll to hit.}
    range: {type: list, one_of: bands, about: "Nearest and farthest. Without it, any range."}
    cost: {one_of: action_types, default: standard}
  skill:
    <<: *damaging  # All the fields of a weapon.
    range: {type: list, one_of: bands, about: "Nearest and farthest. Without it, any range."}
    tree: text
    cost: {one_of: action_types, default: standard}
  item:
    cost: {one_of: action_types, default: standard}
    stowed: {one_of: [pocket, pack], default: pocket, about: "Drawing it is a Swift action, or from a pack a Move."}
    chance: {default: 100, about: The percent chance that it works.}
    consumed: yes
    restores_hp: dice
    restores_stamina: dice
    restores_mana: dice
  armor: {}
  accessory: {}
equipment: [weapon, armor, accessory]

# Starter entries of our own invention; the book has none.
catalog:
  Ferryman's Hook: {kind: weapon, accuracy: 70, physical: 18, types: [pierce], stamina: 8, weight: 4}
  Ashwood Recurve: {kind: weapon, accuracy: 65, physical: 20, types: [pierce], range: [short, long], stamina: 8,
                    hands: 2, weight: 3}
  Pilgrim's Crook: {kind: weapon, accuracy: 75, physical: 8, types: [crush], stamina: 5, catalyst: yes, weight: 3}
  Quilted Jack: {kind: armor, weight: 6, bonuses: {def_normal: 3, def_slash: 4}}
  Kindling Spark: {kind: spell, school: fire, accuracy: 80, attack: 12, mana: 8, range: [minimal, medium]}
  Dawn's Mercy: {kind: spell, school: light, attack: 10, heals: yes, mana: 10, range: [minimal, short]}
  Gouge: {kind: skill, tree: combat, cost: swift, physical: 6, bleed: 4, stamina: 6, range: [minimal, minimal]}
  Pewter Signet: {kind: accessory, weight: 1, bonuses: {res_fire: 2}}
  Bitterroot Tonic: {kind: item, restores_hp: 25}

budget:
  standard: {label: Standard action}
  move: {label: Move action, or: [standard]}
  swift: {label: Swift action, or: [move, standard]}
action_types:
  full-round: {cost: {standard: 1, move: 1, swift: 1}}
  immediate: {anytime: yes}

turns:
  order: strict
  roll: {natural: d20}
  rank: [natural + initiative, natural]
  ties: d20
  every_round: yes

conditions:
  dead: {when: hp <= 0, out: yes, allows: []}
  ailing:
    when: min(stat(base, parameter) for parameter in parameters) < 3
    about: A parameter is under 3. The GM says what follows.
  medium_load:
    when: equip_load > 0 and load > equip_load * medium_load_share and load <= equip_load * heavy_load_share
    bonuses: {speed: -medium_load_penalty, evasion: -medium_load_penalty}
  heavy_load:
    when: equip_load > 0 and load > equip_load * heavy_load_share
    bonuses: {speed: -heavy_load_penalty, evasion: -heavy_load_penalty}
  poisoned: {when: threshold_poison > 0 and poison > threshold_poison}
  bleeding: {when: threshold_bleed > 0 and bleed > threshold_bleed}
  frostbitten: {when: threshold_frost > 0 and frost > threshold_frost}
  willing: {lasts: until next post, about: Allies' spells and skills land without a roll.}

triggers:
  replenish:
    on: turn start
    steps:
      - let: {life: "regained(hp, hp_max)", wind: "regained(stamina, stamina_max)", will: "regained(mana, mana_max)"}
      - add: {hp: life, stamina: wind, mana: will}
      - if: life + wind + will > 0
        say: Regains {some(life, 'HP') + some(wind, 'Stamina') + some(will, 'Mana')}
  suffer conditions:
    on: turn start
    if: condition_damage > 0 and (poisoned or bleeding or frostbitten)
    steps:
      - say: Suffers from build-up
      - {damage: condition_damage * (poisoned + bleeding + frostbitten), to: me}
  speed check:
    on: turn start
    if: not dead
    steps:
      - roll: {die: d100}
        label: Speed check
        note: target {speed_target}, half {floor(speed_target / 2)}; Speed {speed} against {rival_speed}
      - {if: die > speed_target, finish: no extra action}
      - if: die <= speed_target / 2
        then: [{grant: {standard: 1}}, {result: an extra Standard action}]
        else: [{grant: {swift: 1}}, {result: an extra Swift action}]
  build-up fades:
    on: combat end
    if: build_up_fades
    steps:
      - set: {poison: 0, bleed: 0, frost: 0}

actions:
  attack:
    about: Attack with a weapon that is in hand.
    forms:
      - attack/shoot TARGET (with/using WEAPON)
      - attack TARGET barehanded/unarmed
      - attack TARGET with (my/his/her/their) (bare) hands/fists
      - punch TARGET
    takes: {weapon: usual weapon}
    cost: {stamina: weapon.stamina, mana: weapon.mana}
    steps:
      - require: not weapon or weapon in wielding
        else: "{weapon} is not in hand: draw it first."
      - {do: check requirements, with: {source: weapon}}
      - do: check the target
        with: {span: "if weapon then weapon.range else ['minimal']"}
      - do: roll to hit
        with: {base_accuracy: if weapon then weapon.accuracy else unarmed_accuracy, kindly: no}
      - if: lands
        do: deal damage
        with: {source: weapon, physical: if weapon then weapon.physical + weapon_bonus(weapon) else unarmed_attack}

  cast:
    about: Cast a spell, with a free hand or a catalyst.
    forms: [cast/use SPELL (at/on/against TARGETS)]
    type: spell.cost
    cost: {mana: spell.mana, stamina: spell.stamina}
    harms: not spell.heals and spell.attack > 0
    steps:
      - require: spell.school != 'dark' or dark_for_players or not is_player
        else: Players can't use Dark magic.
      - require: free_hands > 0 or any(held.catalyst for held in wielding)
        else: Casting needs a free hand or a catalyst, and {me}'s hands are on {wielding}.
      - require: targets or spell.heals or spell.attack = 0
        else: Say who {spell} is cast at.
      - {require: spell.area or count(targets) <= 1, else: "{spell} takes only one target."}
      - for each: target in (targets or [me])
        steps: [{do: check the target, with: {span: spell.range}}]
      - for each: target in (targets or [me])
        steps: [{do: spell reaches target}]

  use skill:
    about: Use a skill, at its own cost.
    forms: [use SKILL (on/at/against TARGET)]
    type: skill.cost
    cost: {stamina: skill.stamina, mana: skill.mana}
    harms: deals_damage(skill)
    steps:
      - {do: check requirements, with: {source: skill}}
      - let: {attacks: deals_damage(skill)}
      - require: target or not attacks
        else: Say who {skill} is used on.
      - let: {target: target or me}
      - {do: check the target, with: {span: skill.range}}
      - do: roll to hit
        with: {base_accuracy: skill.accuracy, kindly: not attacks and target.side = side}
      - if: lands and attacks
        do: deal damage
        with: {source: skill, physical: skill.physical}
      - if: lands and not attacks
        do: leave marks
        with: {source: skill}

  use item:
    about: Use an item, on yourself unless you name someone.
    forms: [use/drink ITEM (on TARGET)]
    type: item.cost
    cost: {stamina: item.stamina, mana: item.mana}
    harms: no
    steps:
      - let: {target: target or me}
      - require: not target.dead
        else: "{target} is dead."
      - {if: item.consumed, take: {has: item}}
      - if: item.chance < 100
        then:
          - roll: {die: d100}
            note: works 1-{item.chance}
          - {if: die > item.chance, finish: fails}
      - {if: item.restores_hp, heal: item.restores_hp, to: target}
      - {if: item.restores_stamina, heal: item.restores_stamina, to: target, pool: stamina}
      - {if: item.restores_mana, heal: item.restores_mana, to: target, pool: mana}
      - do: leave marks
        with: {source: item}

  draw:
    about: Take a weapon or item in hand. From a pack it is a Move action.
    forms:
      - draw/wield/unsheathe THING (GRIP)
      - draw/wield THING with/in GRIP
      - draw THING from (my/his/her/their/a) STORE
    takes:
      thing: [weapon, item]
      grip: [two-handed, both hands, two hands]
      store: [pocket, pouch, belt, sheath, scabbard, pack, backpack, satchel]
    type: if thing.stowed = 'pack' or store in ['pack', 'backpack', 'satchel'] then 'move' else 'swift'
    steps:
      - require: count(x for x in wielding if x = thing) < count(x for x in has if x = thing)
        else: "{thing} is already in hand."
      - require: free_hands >= (if grip then 2 else thing.hands)
        else: "Hands free: {free_hands}. {thing} needs {if grip then 2 else thing.hands}."
      - add: {wielding: thing}
      - {if: grip and thing.hands = 1, set: {gripping: thing}}
      - do: mind the load

  stow:
    about: Put away what is in hand.
    forms: [stow/sheathe/sheath THING, put away THING]
    takes: {thing: [weapon, item]}
    type: move
    steps:
      - do: let go

  drop:
    about: Let go of what is in hand.
    forms: [drop THING]
    takes: {thing: [weapon, item]}
    type: free
    steps:
      - do: let go
      - take: {has: thing}
      - add: {dropped: thing}

  pick up:
    about: Take back in hand what you dropped.
    forms: [pick up THING, pick up SCENERY]
    takes: {thing: any entry, scenery: text}
    type: move
    steps:
      - if: scenery
        then: [{hold: That is not in the catalog.}, {finish: approved, tone: good}]
      - {require: thing in dropped, else: "{me} has not dropped {thing}."}
      - {require: free_hands >= thing.hands, else: "Hands free: {free_hands}. {thing} needs {thing.hands}."}
      - take: {dropped: thing}
      - add: {has: thing, wielding: thing}
      - do: mind the load

  grip:
    about: Hold a weapon in both hands.
    forms: [grip WEAPON (two-handed), grip WEAPON with/in both/two hands, two-hand (WEAPON)]
    takes: {weapon: usual weapon}
    type: swift
    steps:
      - {require: weapon in wielding, else: "{me} must draw {weapon or 'a weapon'} first."}
      - require: free_hands > 0
        else: Both hands are in use.
      - set: {gripping: weapon}

  release:
    about: Free the second hand from a one-handed weapon.
    forms: [release/one-hand WEAPON, grip WEAPON one-handed]
    type: swift
    steps:
      - require: gripping = weapon
        else: "{weapon} is not a one-handed weapon held in both hands."
      - set: {gripping: nothing}

  wear:
    about: Put on armor or an accessory, outside combat.
    forms: [wear ARMOR, put on ARMOR]
    takes: {armor: [armor, accessory]}
    steps:
      - {require: not in_combat, else: There is no time for that in a fight.}
      - {require: armor not in wearing, else: "{armor} is already worn."}
      - add: {wearing: armor}
      - do: mind the load

  take off:
    about: Take off armor or an accessory.
    forms: [take off ARMOR]
    takes: {armor: [armor, accessory]}
    steps:
      - {require: armor in wearing, else: "{armor} is not worn."}
      - take: {wearing: armor}

  approach:
    about: Come one range band nearer. With one enemy, you need not name it.
    forms:
      - move (closer) toward/towards/to TARGET
      - approach/toward/towards TARGET
      - closer to TARGET
      - close on TARGET
      - move closer/in/forward
    type: move
    steps:
      - {if: not range_counts, finish: range counts only in combat}
      - do: choose a landmark
      - {require: distance(target) > minimal, else: "{target} is already at Minimal range."}
      - {distance: distance(target) - 1, to: target}

  retreat:
    about: Go one range band farther.
    forms: [move away/back (from TARGET), back away (from TARGET), retreat (from TARGET), away from TARGET]
    type: move
    steps:
      - {if: not range_counts, finish: range counts only in combat}
      - do: choose a landmark
      - {require: distance(target) < remote, else: "{target} is already at Remote range."}
      - {distance: distance(target) + 1, to: target}

  change range:
    about: Go to a range band, for one Move action a band.
    forms: [move (back/out/in) to/into BAND range (of/from TARGET)]
    takes: {band: bands}
    type: move
    steps:
      - {if: not range_counts, finish: range counts only in combat}
      - do: choose a landmark
      - let: {crossed: "abs(position(bands, band) - distance(target))"}
      - {require: crossed > 0, else: "{target} is already at {band} range."}
      - spend: {move: crossed - 1}
      - {distance: "position(bands, band)", to: target}

  strafe:
    about: Move without changing range.
    forms: [move (to/around/behind/across/into/through PLACE), strafe (PLACE)]
    takes: {place: text}
    type: move

  accept:
    about: Let allies' spells and skills land on you without a roll, until your next action post.
    forms: [accept, willing]
    type: immediate
    steps:
      - apply: willing

  speak:
    about: Talk, or turn on the spot.
    forms: [speak/say/shout/yell/whisper/pivot (REMARK), talk (to/with REMARK)]
    takes: {remark: text}
    type: free

gm_actions:
  award:
    about: Give EXP.
    forms: [give/award WHO NUMBER exp/xp, give/award NUMBER exp/xp to WHO]
    steps:
      - add: {exp: number}
      - say: "{me} has {exp} EXP"
      - {if: exp_needed > 0 and exp >= exp_needed, say: That is enough for a level}

routines:
  check requirements:
    - require: str >= source.needs_str and dex >= source.needs_dex
      else: "{source} needs STR {source.needs_str} and DEX {source.needs_dex}; {me} has {str} and {dex}."

  check the target:
    - require: not target.dead
      else: "{target} is dead."
    - require: reaches(span, target)
      else: >-
        {target} is at {band_of(target)} range, and this reaches
        {if first(span) = item(span, 2) then 'only' else first(span) + ' to'} {item(span, 2)}.

  # Names `lands`. A `kindly` spell or skill, like a willing target, needs no roll.
  roll to hit:
    - let: {lands: yes}
    - if: not (target = me or kindly or (target.willing and target.side = side))
      then:
        - let: {chance: "hit_chance(base_accuracy, target)"}
        - roll: {die: d100}
          note: "hits at or under {chance}: base {base_accuracy}, Accuracy {accuracy}, Evasion {target.evasion}"
        - let: {lands: die <= chance}
        - {if: not lands, finish: miss}
        - result: hit

  spell reaches target:
    - do: roll to hit
      with: {base_accuracy: spell.accuracy, kindly: spell.heals or (spell.attack = 0 and target.side = side)}
    - if: lands
      then:
        - let: {bonus: spell_bonus(spell.school), resistance: "stat(target, 'res_' + spell.school)"}
        - {if: spell.heals, heal: spell.attack + bonus, to: target}
        - if: spell.attack > 0 and not spell.heals
          then:
            - say: "{spell.school} {spell.attack} + {bonus}, less resistance {resistance}"
            - let: {dealt: spell.attack + bonus - resistance}
            - {damage: dealt, to: target}
        - {do: leave marks, with: {source: spell}}

  deal damage:
    - let:
        types: if source then source.types else ['normal']
        defense: physical_defense(target, types)
        total: max(0, physical - defense)
    - if: physical > 0
      say: >-
        Physical {physical}, less defense {defense}
        ({[type + ' ' + text(stat(target, 'def_' + type)) for type in types]})
    - for each: school in [school for school in schools if stat(source, school) > 0]
      steps:
        - let: {resistance: "stat(target, 'res_' + school)"}
        - let: {total: "total + max(0, stat(source, school) - resistance)"}
        - say: "{school} {stat(source, school)}, less resistance {resistance}"
    - {damage: total, to: target}
    - do: leave marks

  leave marks:
    - add: {target.poison: source.poison, target.bleed: source.bleed, target.frost: source.frost}
    - do: source.effect

  choose a landmark:
    - let: {target: target or only_enemy}
    - require: target and target != me
      else: Say who {me} moves toward or away from.

  let go:
    - {require: thing in wielding, else: "{thing} is not in hand."}
    - take: {wielding: thing}
    - {if: gripping = thing, set: {gripping: nothing}}

  mind the load:
    - require: equip_load = 0 or load <= equip_load
      else: That would weigh {load}, and {me}'s Equip Load is {equip_load}.

  check what is in use:
    - for each: piece in wielding
      steps: [{require: "piece.kind in ['weapon', 'item']", else: "{piece} is not something wielded."}]
    - for each: piece in wearing
      steps: [{require: "piece.kind in ['armor', 'accessory']", else: "{piece} is not something worn."}]

  check skills:
    - require: skill_points >= 0
      else: That spends {6 * level - skill_points} skill points, and level {level} has {6 * level}.
    - require: dark_for_players or not is_player or not any(each.school = 'dark' for each in learnt)
      else: Players can't use Dark magic.

creation:
  fields: [level, parameters, trees, has, wielding, wearing]
  steps:
    - {require: level = 1, else: A new character is level 1.}
    - for each: parameter in parameters
      steps:
        - require: stat(base, parameter) >= 3
          else: A parameter starts at 3 or more, and {parameter} is {stat(base, parameter)}.
    - let: {balance: "-sum(point_cost(stat(base, parameter)) for parameter in parameters)"}
    - require: balance = 0
      else: >-
        The point-buy balance must be exactly 0, and this
        {if balance > 0 then 'leaves ' + text(balance) + ' unspent' else 'overspends by ' + text(-balance)}.
    - do: check what is in use
    - {require: free_hands >= 0, else: That takes more than two hands.}
    - {do: check skills, with: {learnt: has}}

advancement:
  fields: [level, parameters, trees, has]
  steps:
    - let: {raises: "[stat(base, parameter) - stat(before.base, parameter) for parameter in parameters]"}
    # Parameters rise only with a level, so a sheet that raises one is asking for the next.
    - if: any(raises) and level = before.level
      then: [{add: {level: 1}}, {say: "{me} reaches level {level}"}]
    - require: level - before.level in [0, 1]
      else: Levels are gained one at a time.
    - {require: min(raises) >= 0, else: A level-up lowers no parameter.}
    - require: max(raises) <= 2
      else: A level-up raises a parameter by at most 2, and this raises one by {max(raises)}.
    - if: level > before.level
      then:
        - require: exp >= exp_needed
          else: The next level takes {exp_needed} EXP, and {me} has {exp}.
        - require: sum(raises) <= 3 + parameter_points
          else: That spends {sum(raises)} parameter points, and there are {3 + parameter_points}.
        - set: {exp: exp - exp_needed, parameter_points: 3 + parameter_points - sum(raises)}
    - require: all(stat(me, tree) >= stat(before, tree) for tree in trees)
      else: Skill points that were spent stay spent.
    - {do: check skills, with: {learnt: "[each for each in has if each not in before.has]"}}
    - say: "Left to spend: {parameter_points} parameter and {skill_points} skill points"

examples:
  - about: Raising a parameter to 11, 12 and 13 costs 1, 2 more and 3 more; lowering it earns 1 a point.
    sheet: {hp_max: 10}
    expect: {point_cost(11): 1, point_cost(12): 3, point_cost(13): 6, point_cost(8): -2}
  - about: Base 45, Accuracy 7 and Evasion 5 hit on exactly 63, and physical defenses are averaged.
    catalog: {Sabre: {kind: weapon, accuracy: 45, physical: 30, types: [slash, pierce]}}
    sheet: {hp_max: 10, accuracy: 7, has: [Sabre], wielding: [Sabre]}
    target: {hp_max: 50, evasion: 5, def_slash: 10, def_pierce: 5}
    action: attack Target
    dice: [63]
    expect: {target.hp: 27}
  - about: Speed 12 against an average of 8 has a target of 60.
    sheet: {hp_max: 10, speed: 12}
    target: {hp_max: 10, speed: 8}
    expect: {speed_target: 60}
