name: Kowsauni
about: Point-built characters, one action a turn, and attacks that always land.
credit: Mechanics from The System by Kowsauni.

house_rules:
  starting_cp: {value: 30, about: Character points for a new character. What is not spent is saved.}
  starting_gold: {value: 1500, about: Gold for a new character.}
  training_cp: {value: 0, about: CP for each type or school under `trained`. The book gives no price.}
  dice_at_19: {value: 4d8, about: The check dice for a stat of 19. The book lists 4d8 and 3d12.}
  dice_above_20: {value: 6d6, about: "The check dice for a stat above 20, where the book's table ends."}
  weapon_stat(arm):
    value: if arm.stat then stat(me, arm.stat) else if arm.ranged then dexterity else might
    about: Added to a weapon's dice. There is no roll to hit.
  unarmed_dice:
    value: 0
    about: The dice of bare hands, such as 1d4. The book gives none, so a punch deals Might alone.
  rest_hours:
    value: 8
    about: Real hours of a complete rest. An action or damage ends it; prose does not.
  rest_hp: {value: hp_max / 10, about: "HP that a complete rest gives, beside refilling MP."}
  defeated_at: {value: 0, about: "At this HP a character has no turns, and no action but `rest`."}
  ties_every_round: {value: no, about: "Whether ties in Agility are rolled again each round, or only as combat starts."}

lists:
  schools: [fire, ice, earth, wind, dark, light, nature, arcane]
  damage_types: [physical, magical/magic, fire, cold/ice, earth, lightning, shadow/dark, radiant/light]
  die_ladder: [1d4, 1d6, 1d8, 1d10, 1d12, 2d8, 3d6, 2d10]

stats:
  statistics:
    each_of: [health, might, defense, magic, spirit, dexterity, agility, charisma]
    min: 0
  cp: {label: CP, min: 0, about: Saved character points.}
  gold: {min: 0}
  trained: {type: list, about: "Weapon types, armor types and schools."}
  die_steps: {about: Steps up the weapon-die ladder.}
  ap_per_turn: 1
  max_summons: 1
  capacity: {default: 8, about: "In small items: a medium one takes 2 and a large one 4."}
  readied: {type: entry, about: A power that is announced as a reaction.}

formulas:
  bulk_of(thing): if thing.size then sizes(thing.size) else 0
  bulk: sum(bulk_of(thing) for thing in has) - sum(bulk_of(thing) for thing in wearing if thing.kind = 'armor')
  hands_of(thing): if thing.size = 'large' then 2 else 1
  # Whether one stays in hand when the other is drawn, as a shield does beside a sword.
  pairs(a, b): hands_of(a) + hands_of(b) <= 2 and a.kind != b.kind and 'focus' not in [a.kind, b.kind]
  enchantments: "[thing for thing in has if thing.kind = 'enchantment']"
  spare_weapons: "[thing for thing in has if thing.kind = 'weapon' and thing not in wielding]"
  knows(thing): not thing.type or thing.type in trained
  cp_spent: sum(stat(base, each) for each in statistics) + sum(thing.cp for thing in has) + training_cp * count(trained)
  guard_against(damage_type): if damage_type in ['physical', 'earth'] then 'defense' else 'spirit'
  damage_type_of(spell): spell.damage_type or (if spell.school = 'earth' then 'earth' else 'magical')
  # A weapon's place on the ladder, or 0 for dice that are not on it.
  rung(arm): position(die_ladder, arm.dice)
  dice_of(arm): if rung(arm) = 0 then roll(arm.dice) else roll(item(die_ladder, rung(arm) + die_steps + arm.die_steps))

pools:
  hp: {label: HP, max: 10 * health, shield: temp_hp}
  mp: {label: MP, max: 2 * magic}
  ap: {label: AP}
  temp_hp: {label: Temporary HP}

tables:
  sizes: {small: 1, medium: 2, large: 4}
  check_dice:
    up to 0: 1d2
    1: 1d3
    2: 1d4
    3: 1d6
    4: 1d8
    5: 1d10
    6: 1d12
    7: 2d6
    8: 2d8
    9: 4d4
    10: 3d6
    11: 2d10
    12: 5d4
    13: 2d12
    14: 3d8
    15: 4d6
    16: 6d4
    17: 3d10
    18: 5d6
    19: dice_at_19
    20: 6d6
    21+: dice_above_20

kinds:
  any: {price: 0, effect: steps}
  weapon:
    type: text
    dice: {type: dice, required: yes}
    ranged: no
    size: &medium {one_of: [small, medium, large], default: medium}
    stat: {one_of: statistics, about: "Added to its damage, in place of Might or Dexterity."}
    die_steps: {about: Steps up the weapon-die ladder.}
    extra_damage: {type: dice, about: An enchantment on this weapon alone.}
  armor: {type: text, defense: 0, size: {<<: *medium, default: large}, allows_casting: no}
  shield: {type: text, defense: 0, size: *medium}
  focus: {size: *medium}
  trinket: {size: &small {<<: *medium, default: small}}
  potion: {hp: dice, mp: dice, size: *small}
  bomb: {dice: dice, damage_type: {one_of: damage_types, default: physical}, area: no, size: *small}
  enchantment:
    extra_damage: {type: dice, about: Added to each of its owner's weapon attacks.}
    allows_casting: {default: no, about: Whether its owner may cast in armor and with full hands.}
  spell:
    school: {one_of: schools}
    mp: 0
    dice: dice
    damage_type: {one_of: damage_types}
    temp_hp: dice
    heals: {default: no, about: Whether its dice and Magic restore HP.}
    area: {default: no, about: Whether it takes several targets. The dice are rolled for each.}
  power:
    ap: 0
    dice: dice
    stat: {one_of: statistics, default: might}
    reaction: {default: no, about: "Whether it can be announced ahead, with `ready`."}
  ability: {cp: 0, allows_casting: no}
  summon:
    school: {one_of: schools}
    mp: 0
    rounds: {about: "How long it stays. At 0, until the fight ends."}
    sheet: {type: sheet, default: {health: 1}}
equipment: [weapon, armor, shield, focus, trinket]
equipment_limits: {armor: 1, focus: 1, trinket: 1}

# Starter entries of our own invention; the book has none.
catalog:
  Drover's Falchion: {kind: weapon, type: sword, dice: 1d8, price: 300}
  Fowling Sling: {kind: weapon, type: sling, dice: 1d6, ranged: yes, size: small, price: 150}
  Boiled Cuirass: {kind: armor, type: light armor, defense: 2, price: 400}
  Wicker Targe: {kind: shield, defense: 1, price: 200}
  Agate Rod: {kind: focus, price: 500, bonuses: {mp_max: 2}}
  Hare's Foot: {kind: trinket, price: 350, bonuses: {agility: 1}}
  Nettle Draught: {kind: potion, hp: 2d6, price: 50}
  Pitch Pot: {kind: bomb, dice: 2d6, damage_type: fire, price: 80}
  Keening Edge: {kind: enchantment, extra_damage: 1, price: 600}
  Sleet Needle: {kind: spell, school: ice, mp: 2, dice: 1d8, damage_type: cold, price: 250}
  Barkhide: {kind: spell, school: nature, mp: 3, temp_hp: 8, price: 250}
  Whetting Gale: {kind: spell, school: wind, mp: 2, price: 250, effect: [{apply: honed, to: target}]}
  Riposte: {kind: power, ap: 1, dice: 1d4, stat: agility, reaction: yes, price: 300}
  Haymaker: {kind: power, ap: 2, dice: 2d6, price: 300}
  Second Wind: {kind: ability, cp: 8, bonuses: {ap_per_turn: 1}}
  Thistle Sprite: {kind: summon, school: nature, mp: 5, rounds: 3, price: 500,
                   sheet: {health: 1, might: 2, agility: 3}}

budget:
  action: {label: action}

turns:
  order: strict
  rank: [agility]
  ties: d10
  every_round: ties_every_round

conditions:
  defeated: {when: hp <= defeated_at, out: yes, allows: [rest]}
  honed: {lasts: fight, stacks: 7, bonuses: {die_steps: 1}, about: Each stack is a step up the weapon-die ladder.}
  # Carries the `defense` of armor and shields into the stat, for those who are trained in them.
  armored:
    when: any(piece.defense for piece in wearing + wielding)
    quiet: yes
    bonuses: {defense: sum(piece.defense for piece in wearing + wielding if knows(piece))}

triggers:
  gain AP:
    on: turn start
    steps:
      - add: {ap: ap_per_turn}
  battle ends:
    on: combat end
    steps:
      - set: {ap: 0, temp_hp: 0, readied: nothing}
      - {if: summoner, dismiss: me}
  react:
    on: damaged
    if: readied and source and source != me and not defeated and ap >= readied.ap
    steps:
      - let: {power: readied, target: source}
      - set: {readied: nothing}
      - take: {ap: power.ap}
      - say: Reacts with {power}
      - do: use power

actions:
  attack:
    about: A basic attack with the weapon in hand.
    forms:
      - attack/shoot TARGET (with/using WEAPON)
      - attack TARGET barehanded/unarmed
      - attack TARGET with (my/his/her/their) (bare) hands/fists
      - punch TARGET
    takes: {weapon: usual weapon}
    steps:
      - require: not weapon or weapon in wielding or not wielding
        else: "{weapon} is not in hand, and swapping takes a turn."
      - require: knows(weapon)
        else: "{me} is not trained in {weapon.type}."
      - {if: weapon and not wielding, set: {wielding: "[weapon]"}}
      - let: {bonus: weapon_stat(weapon), damage_type: "'physical'"}
      - roll: {rolled: if weapon then dice_of(weapon) else unarmed_dice}
        label: "{weapon or 'Bare hands'}"
      - if: weapon
        for each: charm in [each for each in [weapon] + enchantments if each.extra_damage]
        steps:
          - roll: {extra: charm.extra_damage}
            label: "{charm} adds"
          - let: {rolled: rolled + extra}
      - do: deal damage
      - do: weapon.effect

  use power:
    about: Spend AP on an action power.
    forms: [use POWER (on/at/against TARGET)]
    harms: power.dice
    cost: {ap: power.ap}
    steps:
      - {require: target or not power.dice, else: "Say who {power} is used on."}
      - let: {target: target or me}
      - do: use power

  ready:
    about: Announce a reaction. It is used, and paid for, on whoever next damages you.
    forms: [ready/announce POWER]
    type: free
    anytime: yes
    steps:
      - {require: power.reaction, else: "{power} can't be used as a reaction."}
      - set: {readied: power}
      - say: It will cost {power.ap} AP

  cast:
    about: Cast a spell, unarmored and with your hands free or on a focus.
    forms: [cast/use SPELL (at/on/against TARGETS)]
    harms: spell.dice and not spell.heals
    steps:
      - do: pay for the spell
      - let: {attacks: not (spell.heals or not spell.dice)}
      - {require: targets or not attacks, else: "Say who {spell} is cast at."}
      - {require: spell.area or count(targets) <= 1, else: "{spell} takes only one target."}
      - require: attacks or not spell.temp_hp or all(each.in_combat for each in (targets or [me]))
        else: Temporary HP can be had only in combat.
      - for each: target in (targets or [me])
        steps:
          - {if: spell.heals, heal: spell.dice + magic, to: target}
          - if: attacks
            then:
              - roll: {rolled: spell.dice}
              - {do: deal damage, with: {bonus: magic, damage_type: damage_type_of(spell)}}
          - {if: spell.temp_hp and not attacks, do: grant temporary HP, with: {shielded: target}}
          - do: spell.effect
      # A spell that also deals damage shields its caster.
      - {if: spell.temp_hp and attacks and in_combat, do: grant temporary HP, with: {shielded: me}}

  summon:
    about: Conjure a creature, which joins the fight in the next round.
    forms: [summon/cast SUMMON]
    steps:
      - require: count(summons) < max_summons
        else: "{me} can have only {max_summons} summon at a time."
      - do: pay for the spell
        with: {spell: summon}
      - if: summon.rounds > 0
        then: [{summon: summon, for: summon.rounds rounds}]
        else: [{summon: summon, for: fight}]

  dismiss:
    about: Send your summon away.
    forms: [dismiss TARGET]
    type: free
    steps:
      - {require: target.summoner = me, else: "{target} is not {me}'s summon."}
      - dismiss: target

  check:
    about: Roll a stat's dice. It passes only above the difficulty.
    forms: [check STAT (vs/against/versus DIFFICULTY), check STAT DIFFICULTY]
    takes: {stat: statistics}
    steps:
      - roll: {total: "check_dice(stat(me, stat))"}
      - if: difficulty = nothing
        then: [{result: "{total}", tone: plain}]
        else: [{say: "It must beat {difficulty}"}, {check: total > difficulty}]

  swap:
    about: Change what is in your hands, for up to two things. A shield stays beside a one-handed weapon.
    forms:
      - swap/switch (weapon/weapons) (to) THING (and OTHER)
      - swap/switch OLD for/to/with THING
      - wield/draw/equip THING (and OTHER)
      - swap/switch weapon/weapons
    takes: {thing: &held [weapon, shield, focus], other: *held, old: *held}
    steps:
      - require: thing or count(spare_weapons) = 1
        else: "{if spare_weapons then 'Say which weapon to swap to' else 'There is no other weapon'}."
      - let: {thing: thing or first(spare_weapons)}
      - require: not other or other != thing or count(x for x in has if x = thing) > 1
        else: "{me} has only one {thing}."
      - {require: not old or old in wielding, else: "{old} is not in hand."}
      - {require: not old or thing not in wielding, else: "{thing} is already in hand."}
      - let: {beside: "other or first([held for held in wielding if pairs(held, thing)])"}
      - if: old
        then: [{take: {wielding: old}}, {add: {wielding: thing}}]
        else: [{set: {wielding: "[x for x in [thing, beside] if x]"}}]
      - {do: check equipment, with: {pieces: wielding}}
      - say: "In hand: {wielding}"

  stow:
    about: Put away one thing, or all that is in your hands.
    forms: [stow/sheathe/unequip (THING), swap/switch to bare hands]
    takes: {thing: *held}
    steps:
      - {require: not thing or thing in wielding, else: "{thing} is not in hand."}
      - take: {wielding: thing or wielding}

  wear:
    about: Put on armor or a trinket, in place of the one you have on.
    forms: [wear/equip THING, put on THING]
    takes: {thing: [armor, trinket]}
    steps:
      - let: {old_bulk: bulk}
      - do: put on
      - do: check capacity

  take off:
    about: Take off armor or a trinket.
    forms: [take off THING]
    takes: {thing: [armor, trinket]}
    steps:
      - {require: thing in wearing, else: "{thing} is not worn."}
      - let: {old_bulk: bulk}
      - take: {wearing: thing}
      - do: check capacity

  drink:
    about: Use up a potion, on yourself unless you name someone.
    forms: [use/drink POTION (on TARGET)]
    harms: no
    steps:
      - let: {target: target or me}
      - take: {has: potion}
      - {if: potion.hp, heal: potion.hp, to: target}
      - {if: potion.mp, heal: potion.mp, to: target, pool: mp}
      - do: potion.effect

  throw:
    about: Use up a bomb.
    forms: [use/throw BOMB at/on TARGETS]
    steps:
      - {require: bomb.area or count(targets) <= 1, else: "{bomb} takes only one target."}
      - take: {has: bomb}
      - for each: target in targets
        steps:
          - if: bomb.dice
            then:
              - roll: {rolled: bomb.dice}
              - {do: deal damage, with: {bonus: 0, damage_type: bomb.damage_type}}
          - do: bomb.effect

  buy:
    about: Spend gold in the shop, outside combat. Armor that you wear at once takes no room.
    forms: [buy/purchase THING (and WEARS it), buy/purchase NUMBER THING]
    takes: {thing: any entry, wears: [wear]}
    type: free
    steps:
      - {require: not in_combat, else: The shop is closed during a fight.}
      - {require: thing.price > 0, else: "{thing} is not for sale."}
      - let: {old_bulk: bulk, wanted: if number = nothing then 1 else number}
      - {require: wanted >= 1 and wanted <= capacity, else: "Buy from 1 to {capacity} at a time."}
      - require: thing.size or (wanted = 1 and thing not in has)
        else: "{me} can have {thing} only once."
      - spend: {gold: wanted * thing.price}
      - {repeat: wanted, steps: [{add: {has: thing}}]}
      - {if: wears, do: put on}
      - do: check capacity
      - say: "Paid {wanted * thing.price} gold, with {gold} left"

  drop:
    about: Give up something that you carry.
    forms: [drop THING]
    takes: {thing: entry}
    type: free
    steps:
      - {require: thing.size, else: "{thing} is not something carried."}
      - take: {has: thing}

  rest:
    about: Start a complete rest.
    forms: [rest/sleep (at/in/by/on/for PLACE), take a (complete) rest, complete rest]
    takes: {place: text}
    type: free
    steps:
      - {require: defeated or not in_combat, else: Nobody can rest in a fight.}
      - start: resting

gm_actions:
  rest:
    about: Grant a complete rest at once.
    forms: [rest WHO, complete rest (for) WHO, grant/give WHO (a) (complete) rest, grant (a) (complete) rest to WHO]
    steps:
      - stop: resting
      - do: complete rest

routines:
  deal damage:
    - let: {guard: guard_against(damage_type), guarded: "stat(target, guard)", dealt: rolled + bonus - guarded}
    - say: "Damage {rolled}{if bonus then ' + ' + text(bonus) else ''}, less {guard} {guarded}"
    - {damage: dealt, to: target}

  put on:
    - {require: "thing.kind in ['armor', 'trinket']", else: "{thing} is not something worn."}
    - set: {wearing: "[worn for worn in wearing if worn.kind != thing.kind] + [thing]"}
    - {do: check equipment, with: {pieces: "[thing]"}}

  grant temporary HP:
    - roll: {granted: spell.temp_hp}
      label: "Temporary HP for {shielded}:"
    - {if: granted <= shielded.temp_hp, say: "They don't stack, so {shielded} keeps {shielded.temp_hp}"}
    - set: {shielded.temp_hp: "max(shielded.temp_hp, granted)"}

  use power:
    - if: power.dice
      then:
        - roll: {rolled: power.dice}
        - {do: deal damage, with: {bonus: "stat(me, power.stat)", damage_type: "'physical'"}}
    - do: power.effect

  pay for the spell:
    - require: not spell.school or spell.school in trained
      else: "{me} is not trained in {spell.school} magic."
    - require: spell.mp <= magic
      else: It costs {spell.mp} MP, which is more than {me}'s Magic of {magic}.
    - if: not any(thing.allows_casting for thing in has if thing.kind != 'armor')
      then:
        - require: all(worn.allows_casting for worn in wearing if worn.kind = 'armor')
          else: Spells can't be cast in armor.
        - require: all(held.kind = 'focus' for held in wielding)
          else: Spells need free hands or a focus, and {me} holds {wielding}.
    - spend: {mp: spell.mp}

  complete rest:
    - set: {mp: mp_max}
    - add: {hp: rest_hp}
    - say: "{me} finishes a complete rest"

  # Someone whom the GM has loaded past capacity may still do whatever adds nothing to it.
  check capacity:
    - require: bulk <= max(capacity, old_bulk)
      else: That makes a load of {bulk}, and {me} can carry {capacity} (small 1, medium 2, large 4).

  check what is in use:
    - for each: piece in wielding
      steps: [{require: "piece.kind in ['weapon', 'shield', 'focus']", else: "{piece} is not something wielded."}]
    - for each: piece in wearing
      steps: [{require: "piece.kind in ['armor', 'trinket']", else: "{piece} is not something worn."}]

  # Checks only the `pieces` that are being taken up.
  check equipment:
    - for each: piece in pieces
      steps:
        - {require: knows(piece), else: "{me} is not trained in {piece.type}."}
        - require: piece not in wielding or sum(hands_of(held) for held in wielding) <= 2
          else: That takes more than two hands.

timers:
  resting:
    label: finishes resting
    lasts: rest_hours hours
    stopped_by: [action, damage]
    steps:
      - do: complete rest

creation:
  fields: [statistics, cp, gold, trained, has, wielding, wearing]
  steps:
    - require: cp_spent <= starting_cp
      else: That spends {cp_spent} CP, and a new character has {starting_cp}.
    - let: {bill: sum(thing.price for thing in has)}
    - require: bill <= starting_gold
      else: That costs {bill} gold, and a new character has {starting_gold}.
    # A sheet may state what is left over, so long as it is right.
    - require: cp in [0, starting_cp - cp_spent]
      else: That leaves {starting_cp - cp_spent} CP, not {cp}.
    - require: gold in [0, starting_gold, starting_gold - bill]
      else: That leaves {starting_gold - bill} gold, not {gold}.
    - set: {cp: starting_cp - cp_spent, gold: starting_gold - bill}
    - do: check what is in use
    - {do: check equipment, with: {pieces: wielding + wearing}}
    - {do: check capacity, with: {old_bulk: 0}}
    - say: "{cp} CP and {gold} gold are left"

advancement:
  fields: [statistics, trained, has]
  steps:
    - let:
        new_points: cp_spent - before.cp_spent
        moved: sum(max(0, stat(before.base, each) - stat(base, each)) for each in statistics)
        bill: sum(thing.price for thing in has) - sum(thing.price for thing in before.has)
    - require: moved <= max(0, new_points)
      else: Each new CP lets one spent point move. That moves {moved} and spends {max(0, new_points)} new.
    - spend: {cp: new_points, gold: bill}
    - {do: check capacity, with: {old_bulk: before.bulk}}
    - say: "{cp} CP and {gold} gold are left"

examples:
  - about: Each point of Health gives 10 HP, and each point of Magic 2 MP.
    sheet: {health: 6, magic: 8}
    expect: {hp: 60, mp: 16, ap: 0}
  - about: A stat of 7 rolls 2d6, and a total equal to the difficulty fails.
    sheet: {health: 1, charisma: 7}
    action: check charisma vs 8
    dice: [4, 4]
    says: [2d6, failure]
  - about: One large item takes the room of two medium or four small ones.
    catalog: {Pike: {kind: weapon, dice: 1d10, size: large}}
    sheet: {health: 1, has: [Pike, Wicker Targe, Hare's Foot, Pitch Pot]}
    expect: {bulk: 8}
  - about: One step up from 1d12 is 2d8.
    catalog: {Maul: {kind: weapon, dice: 1d12}}
    sheet: {health: 1, die_steps: 1, has: [Maul]}
    target: {health: 2}
    action: attack Target
    dice: [8, 8]
    expect: {target.hp: 4}
