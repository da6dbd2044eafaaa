name: Might, Mind and Magic
about: Three scores and no dice. Attacks always land, for attack less defense.
credit: Mechanics from the Might, Mind and Magic rules, as posted.

house_rules:
  weapon_value:
    value: if weapons then sum(held.value for held in weapons) else unarmed_value
    about: Several weapons' values add.
  unarmed_value: {value: 1, about: The attack value of bare hands.}
  armor_value:
    value: sum(worn.value for worn in wearing if worn.kind = 'armor')
    about: Several armors' values add, and with none it is 0.
  total_weight: {value: sum(thing.weight for thing in has), about: Everything in `has` counts.}
  spell_power(chant): {value: magic * chant.value, about: "A spell's damage, before Resistance."}
  evaded_at: {value: 10 * magic, about: The Mobility that evades this caster's area spells.}
  actions_per_post: {value: 1, about: "Actions in a post, beside its move. Turns within a round come in any order."}
  moves_per_post: {value: 1, about: Moves in a post.}
  defeated_at: {value: 0, about: At this HP a character is out of the fight.}

stats:
  scores:
    each_of: [might, mind, magic]
    min: 0
  modifiers:
    each_of: [might_bonus, mind_bonus, magic_bonus, attack_bonus, defense_bonus, mobility_bonus,
              resistance_bonus, awareness_bonus]
    about: A bonus or penalty that the GM has set.
  concealment: {about: The Awareness that finds this character. At 0 it is in plain sight.}

formulas:
  weapons: "[held for held in wielding if held.kind = 'weapon']"
  # Might, or the best score that a feat puts in its place.
  attack_score: max([might] + [stat(me, feat.attack) for feat in has if feat.kind = 'feat' and feat.attack])
  defense_score: max([might] + [stat(me, feat.defense) for feat in has if feat.kind = 'feat' and feat.defense])
  attack: attack_score * weapon_value
  defense: defense_score * armor_value
  mobility: 10 * might - total_weight
  spaces: max(0, floor(mobility / 5))
  resistance: (might + magic) * 10
  awareness: mind * 10
  # A skill that is listed twice in `has` has twice the ranks.
  ranks(craft): sum(known.rank for known in has if known = craft)
  rank_in(craft): min(ranks(craft), mind)

pools:
  hp: {label: HP, max: required}
  ap: {label: AP, max: entered}
  sp: {label: SP, max: entered}

kinds:
  any: {weight: 0, effect: steps}
  weapon: {value: 0}
  armor: {value: 0}
  spell:
    value: 0
    area: {default: no, about: Whether it takes several targets. Each may evade it.}
    ap: 0
  feat:
    attack: {one_of: [mind, magic], about: A score that may take Might's place in Attack.}
    defense: {one_of: [mind, magic], about: A score that may take Might's place in Defense.}
    ap: 0
  skill: {rank: {default: 1, about: The ranks that each listing in `has` gives.}}
  gear: {}
equipment: [weapon, armor]

# Starter entries of our own invention; the book has none.
catalog:
  Woodsman's Billhook: {kind: weapon, value: 4, weight: 3}
  Padded Gambeson: {kind: armor, value: 1, weight: 4}
  Thunderhead: {kind: spell, value: 12, area: yes}
  Studied Strikes: {kind: feat, attack: mind}
  Warding Sigils: {kind: feat, defense: magic}
  Keen Senses: {kind: feat, bonuses: {awareness: 10}}
  Lockpicking: {kind: skill, rank: 1}

budget:
  action: {label: action, amount: actions_per_post}
  move: {label: move, amount: moves_per_post}

conditions:
  defeated: {when: hp <= defeated_at, out: yes, allows: []}
  concealed: {when: concealment > 0}
  # Carries the GM's `set Tor attack bonus 5` and the like into the scores.
  modified:
    when: any(stat(me, each) for each in modifiers)
    quiet: yes
    bonuses: {might: might_bonus, mind: mind_bonus, magic: magic_bonus, attack: attack_bonus, defense: defense_bonus,
              mobility: mobility_bonus, resistance: resistance_bonus, awareness: awareness_bonus}

actions:
  attack:
    about: Deal your Attack, less the target's Defense.
    forms:
      - attack/shoot TARGET (with/using WEAPON)
      - attack TARGET with WEAPON and SECOND
      - attack TARGET barehanded/unarmed
      - attack TARGET with (my/his/her/their) (bare) hands/fists
      - punch TARGET
    takes: {weapon: usual weapon, second: weapon}
    steps:
      - do: find the target
      - require: not weapon or weapon in wielding or not weapons
        else: "{weapon} is not in hand."
      - {require: not second or second in wielding, else: "{second} is not in hand."}
      - {if: weapon and not weapons, add: {wielding: weapon}}
      - let:
          value: if weapon then weapon_value else unarmed_value
          # Bare hands keep Attack's bonuses, and lose only the weapons' share.
          blow: attack - attack_score * (weapon_value - value)
      - say: Attack {blow} (score {attack_score}, attack value {value}), less Defense {target.defense}
      - let: {dealt: blow - target.defense}
      - {damage: dealt, to: target}
      - do: weapon.effect

  cast:
    about: Deal Magic times the spell's value, less Resistance. Mobility can evade an area.
    forms: [cast/use SPELL (at/on/against TARGETS)]
    cost: {ap: spell.ap}
    harms: spell.value > 0
    steps:
      - {require: targets or spell.value = 0, else: "Say who {spell} is cast at."}
      - {require: spell.area or count(targets) <= 1, else: "{spell} takes only one target."}
      - for each: target in (targets or [me])
        steps:
          - {if: not spell.area, do: find the target}
          - if: spell.area and targets and (spell.value > 0 or target.side != side)
            then:
              - say: Mobility {target.mobility} (evades at {evaded_at})
              - {if: target.mobility >= evaded_at, finish: evaded}
          - if: spell.value > 0
            then:
              - say: >-
                  Spell {spell_power(spell)} (Magic {magic}, value {spell.value}),
                  less Resistance {target.resistance}
              - let: {dealt: spell_power(spell) - target.resistance}
              - {damage: dealt, to: target}
          - do: spell.effect

  use feat:
    about: Use a feat that has an effect.
    forms: [use FEAT (on TARGET)]
    cost: {ap: feat.ap}
    steps:
      - let: {target: target or me}
      - do: feat.effect

  use skill:
    about: Use a skill, at a rank no higher than your Mind.
    forms: [use/check SKILL (vs/against DIFFICULTY)]
    steps:
      - say: Rank {rank_in(skill)}
      - {if: difficulty != nothing, check: rank_in(skill) >= difficulty}

  move:
    about: Move up to your spaces.
    forms:
      - move (NUMBER) (spaces/space)
      - move (NUMBER) (spaces/space) to/toward/towards/away/behind/around/into PLACE
      - move (NUMBER) (spaces/space) north/south/east/west/forward/back/left/right/closer/away
      - toward/towards PLACE
    takes: {place: text}
    type: move
    steps:
      - require: spaces > 0 and number <= spaces
        else: With Mobility {mobility}, {me} can move {spaces} spaces.
      - say: "{if number then text(number) + ' of' else 'Up to'} {spaces} spaces"

  check mobility:
    about: Set your Mobility against the GM's number, for a leap or a climb.
    forms: [check mobility (vs/against DIFFICULTY)]
    steps:
      - say: Mobility {mobility}
      - {if: difficulty != nothing, check: mobility >= difficulty}

  search:
    about: Set your Awareness against someone hidden, or against the GM's number.
    forms: [search (for) TARGET, search (vs/against DIFFICULTY), check awareness (vs/against DIFFICULTY)]
    steps:
      - say: Awareness {awareness}
      - {if: difficulty != nothing, check: awareness >= difficulty}
      - if: target
        check: awareness >= target.concealment
        then: [{set: {target.concealment: 0}}]

  wield:
    about: Take another weapon in hand. Their values add.
    forms: [wield/draw/equip WEAPON]
    steps:
      - require: count(x for x in wielding if x = weapon) < count(x for x in has if x = weapon)
        else: "{weapon} is already in hand."
      - add: {wielding: weapon}
      - say: Attack {attack}

  wear:
    about: Put on more armor. Their values add.
    forms: [wear/equip ARMOR, put on ARMOR]
    steps:
      - {require: armor not in wearing, else: "{armor} is already worn."}
      - add: {wearing: armor}
      - say: Defense {defense}

  stow:
    about: Put away a weapon, or take off armor. It still weighs on you.
    forms: [stow/sheathe THING, take off THING]
    takes: {thing: [weapon, armor]}
    steps:
      - {require: thing in wielding + wearing, else: "{thing} is not in use."}
      - take: {wielding: thing, wearing: thing}

  drop:
    about: Leave something behind, to be rid of its weight.
    forms: [drop THING]
    takes: {thing: [weapon, armor, gear]}
    steps:
      - take: {has: thing}
      - say: Mobility {mobility}

routines:
  find the target:
    - require: target = me or awareness >= target.concealment
      else: "{target} is hidden from {me}."

  check what is in use:
    - for each: piece in wielding
      steps: [{require: "piece.kind = 'weapon'", else: "{piece} is not something wielded."}]
    - for each: piece in wearing
      steps: [{require: "piece.kind = 'armor'", else: "{piece} is not something worn."}]

  check ranks:
    - for each: craft in [known for known in has if known.kind = 'skill']
      steps:
        - require: ranks(craft) <= mind
          else: "{craft} would be rank {ranks(craft)}, and Mind caps ranks at {mind}."

# The book gives no starting points, so the GM judges the scores.
creation:
  fields: [scores, has, wielding, wearing]
  steps: [{do: check what is in use}, {do: check ranks}]
advancement:
  fields: [scores, has]
  steps: [{do: check ranks}]

examples:
  - about: The five derived scores, and spaces moved.
    catalog: {Blade: {kind: weapon, value: 5, weight: 3}, Mail: {kind: armor, value: 2, weight: 10}}
    sheet: {might: 4, mind: 3, magic: 2, hp_max: 40, has: [Blade, Mail], wielding: [Blade], wearing: [Mail]}
    expect: {attack: 20, defense: 8, mobility: 27, spaces: 5, resistance: 60, awareness: 30}
  - about: A feat puts Mind in Might's place.
    sheet: {might: 1, mind: 5, hp_max: 10, has: [Studied Strikes]}
    expect: {attack: 5}
