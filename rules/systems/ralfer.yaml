name: Ralfer
about: A d100 system of levels, three pools and a number of Actions for each post.
credit: Mechanics from the Attributes and Combat Guide by Carlos Ralfer.

house_rules:
  skill_points_per_damage:
    value: 5
    about: Skill points that add 1 to the top of a damage range. Of the book's three rates, this is its example's.
  stance_save_bonus:
    value: floor(level / 2)
    about: What the defensive stance adds to each save. The book says the level, then half of it.
  stance_actions:
    value: 1
    about: Actions that the stance leaves, for a basic attack or a check.
  critical_multiplier:
    value: 2
    about: A critical hit multiplies the rolled damage by this, a natural 100 too.
  winded_actions:
    value: max(1, floor(actions / 2))
    about: Actions in a character's next action post after a natural 100 hits them.
  miss_beats_critical:
    value: yes
    about: Where the miss band reaches the critical band, the roll misses. A natural 100 always lands.
  wound_penalty:
    value: if hp <= hp_max / 4 then -6 else if hp <= hp_max / 2 then -2 else 0
    about: Added to attack rolls, checks and saves. A natural 1 or 100 stands.
  resisted_to(bonus):
    value: clamp(1 + bonus, 1, 99)
    about: A spell with a `save` is resisted on a d100 at or under this. One with no `save` always lands.
  area_damage_in_cover:
    value: 50%
    about: What a resisted area spell still deals where only cover made the save.
  check_die:
    value: d100
    about: Rolled for a check, with the modifier. It passes at or above the difficulty.
  usual_cover:
    value: 25
    about: The percent of cover that anyone may take. More needs the GM's approval, or the scene's `cover`.
  rest_hours:
    value: 24
    about: Real hours without a post that waking takes, from the `rest` post.
  words_that_count:
    value: 0
    about: >-
      An in-character post with at least this many words of prose starts the wait again.
      One that holds only status, help or out-of-character text never does.
  full_rest_hours:
    value: rest_hours
    about: Quiet hours after which a conscious character's `rest` refills HP, MP and AP. An action ends it.
  waking_hp:
    value: 1
    about: HP on waking.
  rest_in_combat:
    value: no
    about: Whether a conscious character may rest during a fight.
  dual_wield_basic_attacks:
    value: no
    about: >-
      Whether a basic attack with two weapons is 1 Action and one roll to hit, which the book gives to abilities alone.
      Otherwise it is two attacks.

lists:
  saves: [fortitude, reflex, will]

stats:
  level: {default: 1, min: 1}
  attributes:
    each_of: {str: Strength, dex: Dexterity, con: Constitution, int: Intelligence, wis: Wisdom, cha: Charm}
    default: 10
    min: 0
    with: {mod: floor((score - 10) / 2)}
  skills:
    each_of: [martial_arts, melee_weapons, ranged_weapons, mystic]
    min: 0
  cover: {about: The percent of cover that the character is in.}

scene:
  cover: {about: The best cover here that needs no approval.}

formulas:
  crit: floor(dex / 8)
  evasion: floor(dex / 4)
  fortitude: floor(con / 4)
  reflex: floor(dex / 4)
  will: floor(wis / 4)
  actions: 1 + floor((level - 1) / 5) + floor(base.dex / 50)  # `base` leaves out gear.
  cover_bonus: cover_bonuses(cover)
  # These two take `nothing` for bare hands.
  modifier_for(arm): if arm.ranged then dex_mod else str_mod
  skill_for(arm): if not arm then martial_arts else if arm.ranged then ranged_weapons else melee_weapons
  skill_bonus(points): floor(points / skill_points_per_damage)
  # For the bands in a reply: "2-10", or "100" alone.
  span(from, to): if from = to then text(from) else text(from) + '-' + text(to)

pools:
  hp: {label: HP, max: (100 + con_mod) * level}
  mp: {label: MP, max: (10 + int_mod) * level}
  ap: {label: AP, max: (10 + str_mod) * level}

tables:
  cover_bonuses: {up to 24: 0, 25-49: 4, 50-99: 8, 100+: 16}

kinds:
  weapon: {min: 0, max: 0, ranged: no}
  spell:
    rank: 1
    mp: 0
    min: 0
    max: 0
    save: {one_of: saves, about: "Without one, the spell always lands."}
    area: {default: no, about: Whether it takes several targets. Each has its own save and damage.}
    heals: {default: no, about: Whether its range restores HP.}
    effect: steps
  summon:
    rank: 1
    mp: 0
    sheet: {type: sheet, about: "With one, the creature appears as a character."}
  ability:
    rank: 1
    ap: 0
    min: 0
    max: 0
    attacks: {default: yes, about: Whether it rolls to hit and deals the weapon's damage.}
    dual_wield: {default: yes, about: Whether it may use two weapons.}
    effect: steps
  gear: {}  # Armor, stones and the like, which have only `bonuses`.

# Starter entries of our own invention; the book has none to speak of.
catalog:
  Militia Pike: {kind: weapon, min: 3, max: 8}
  Reed Blowpipe: {kind: weapon, min: 1, max: 6, ranged: yes}
  Cinder Wisp: {kind: spell, rank: 1, mp: 5, min: 8, max: 20}
  Hailburst: {kind: spell, rank: 2, mp: 12, min: 10, max: 24, save: reflex, area: yes}
  Knitflesh: {kind: spell, rank: 1, mp: 6, min: 10, max: 25, heals: yes}
  Shoulder Rush: {kind: ability, rank: 1, ap: 4, min: 2, max: 6}
  Marsh Hound: {kind: summon, rank: 1, mp: 20, sheet: {level: 1, str: 14}}
  Quickstep Charm: {kind: gear, bonuses: {dex: 4}}

budget:
  actions: {label: Action, amount: if winded then winded_actions else actions}

conditions:
  unconscious: {when: hp <= 0, out: yes, allows: [rest]}
  wounded: {when: wound_penalty < 0 and hp > 0, about: "The wound penalty applies to attack rolls, checks and saves."}
  winded: {lasts: 1 post, about: Fewer Actions in the next action post.}
  defending:
    lasts: until next post
    about: The stance allows only a basic attack or a check.
    forbids: [cast, summon, use, defend, carry]
    bonuses: {evasion: level, fortitude: stance_save_bonus, reflex: stance_save_bonus, will: stance_save_bonus}
  in_cover: {when: cover > 0, bonuses: {evasion: cover_bonus, reflex: cover_bonus}}
  in_pain: {lasts: until next post, bonuses: {will: 6}}

actions:
  attack:
    about: A basic attack. With two weapons it is an attack with each.
    forms:
      - attack/shoot TARGET (with/using WEAPON)
      - attack TARGET with WEAPON and SECOND
      - attack TARGET barehanded/unarmed
      - attack TARGET with (my/his/her/their) (bare) hands/fists
      - punch TARGET
    takes: {weapon: usual weapon, second: weapon}
    steps:
      - do: choose weapons
      - let: {extra_min: 0, extra_max: 0}
      - if: dual_wield_basic_attacks or not second
        then: [{do: strike}]
        else:
          - require: left.actions >= 1
            else: Two weapons make two attacks, which cost 2 Actions; only 1 is left.
          - spend: {actions: 1}
          - {do: strike, with: {arms: "[weapon]"}}
          - {do: strike, with: {arms: "[second]"}}

  throw:
    about: Throw a weapon, or whatever comes to hand.
    forms: [throw WEAPON at TARGET, throw (THING) at TARGET, attack TARGET thrown]
    takes: {thing: text}
    steps:
      - {do: check ranges, with: {entries: weapon}}
      - do: roll to hit
      - if: lands
        then:
          - let: {points: if weapon then ranged_weapons else martial_arts}
          - do: deal damage
            with: {low: 1 + weapon.min + dex_mod, high: 6 + weapon.max + dex_mod + skill_bonus(points)}

  use:
    about: An ability, on top of the weapon's damage. Rank 2 and up costs 2 Actions.
    forms:
      - use ABILITY (on/at/against TARGET) (with WEAPON)
      - use ABILITY on/at/against TARGET with WEAPON and SECOND
      - use ABILITY on/at/against TARGET barehanded/unarmed
    takes: {weapon: usual weapon, second: weapon}
    harms: ability.attacks
    cost: {actions: if ability.rank >= 2 then 2 else 1, ap: ability.ap}
    steps:
      - require: ability.dual_wield or not second
        else: "{ability} can't be used with two weapons."
      - require: target or not ability.attacks or ability.max = 0
        else: Say who {ability} is used on.
      - do: choose weapons
      - {do: check ranges, with: {entries: ability}}
      - let: {lands: yes, strikes: ability.attacks and target != nothing, target: target or me}
      - if: strikes
        do: strike
        with: {extra_min: ability.min, extra_max: ability.max}
      - {if: lands, do: ability.effect}

  cast:
    about: A spell, for 1 Action plus its rank. With too few Actions, one of rank 1 or 2 may be the whole post.
    forms: [cast/use SPELL (at/on/against TARGETS)]
    type: free
    harms: not spell.heals and (spell.max > 0 or spell.save)
    steps:
      - require: targets or spell.max = 0 or spell.heals
        else: Say who {spell} is cast at.
      - require: spell.area or count(targets) <= 1
        else: "{spell} takes only one target."
      - {do: check ranges, with: {entries: spell}}
      - do: pay for the spell
      - for each: target in (targets or [me])
        steps: [{do: spell reaches target}]

  summon:
    about: A summon, for 3 Actions plus its rank.
    forms: [summon/cast SUMMON]
    cost: {actions: 3 + summon.rank, mp: summon.mp}
    steps:
      - {if: summon.sheet, summon: summon}

  dismiss:
    about: Send your summon away.
    forms: [dismiss TARGET]
    type: free
    steps:
      - {require: target.summoner = me, else: "{target} is not {me}'s summon."}
      - dismiss: target

  defend:
    about: The defensive stance, until your next action post. It leaves 1 Action for a basic attack or a check.
    forms: [defend (myself/himself/herself), take/enter (a/the) defensive stance, defensive stance]
    type: free
    steps:
      - require: spent.actions <= stance_actions and not (used.cast or used.summon or used.use or used.carry)
        else: The stance allows only {stance_actions} basic attack or check in the same post.
      - spend: {actions: "max(0, allowed.actions - stance_actions)"}
      - apply: defending
      - say: Evasion {evasion}, Fortitude {fortitude}, Reflex {reflex}, Will {will}

  take cover:
    about: Add to Evasion and Reflex until you leave it. The percent is 25, 50 or 100.
    forms: [take cover (NUMBER) (behind/in/under PLACE), take NUMBER cover (behind/in/under PLACE)]
    takes: {place: text}
    type: free
    steps:
      - let: {percent: number or usual_cover}
      - require: percent in [25, 50, 100, usual_cover]
        else: Cover is 25%, 50% or 100%.
      - if: percent > max(usual_cover, scene.cover)
        hold: The GM has not said that there is {percent}% cover here.
      - set: {cover: percent}
      - say: "{percent}% cover: Evasion {evasion}, Reflex {reflex}"

  leave cover:
    about: Come out of cover.
    forms: [leave/break cover]
    type: free
    steps:
      - set: {cover: 0}

  check:
    about: d100 plus an attribute's modifier.
    forms: [check STAT (vs/against/versus DIFFICULTY), check STAT DIFFICULTY]
    takes: {stat: attributes}
    steps:
      - let: {modifier: "stat(me, stat + '_mod')"}
      - roll: {natural: check_die}
      - let: {total: natural + modifier + wound_penalty}
      - say: "Modifier {modifier}{if wound_penalty then ', wounds ' + text(wound_penalty) else ''}: total {total}"
      - {if: "natural in [1, 100]", say: "A natural {natural} stands"}
      - if: difficulty = nothing
        then: [{result: "{total}", tone: plain}]
        else: [{check: natural = 100 or (natural > 1 and total >= difficulty)}]

  save:
    about: A saving throw that the GM has called for. Pain adds 6 to Will.
    forms: [save/check (vs/against) SAVE (with PAIN)]
    takes: {save: saves, pain: [pain]}
    type: free
    anytime: yes
    aside: yes
    steps:
      - {if: pain, apply: in_pain}
      - do: saving throw
        with: {who: me}
      - check: resisted

  inflict pain:
    about: Hurt yourself for +6 Will, until your next action post.
    forms: [inflict pain (on myself/self/himself/herself)]
    type: free
    anytime: yes
    steps:
      - apply: in_pain
      - say: Will {will}

  rest:
    about: Wake after a real day without posting, or if conscious, refill HP, MP and AP after one.
    forms: [rest/sleep (at/in/by/on/for PLACE), take a rest]
    takes: {place: text}
    type: free
    steps:
      - require: unconscious or rest_in_combat or not in_combat
        else: Nobody can rest in a fight while conscious.
      - if: unconscious
        then: [{start: waking}]
        else: [{start: resting}]

  carry:
    about: Take an unconscious ally somewhere to rest.
    forms: [carry TARGET to/into PLACE, carry TARGET away/off]
    takes: {place: text}
    steps:
      - require: target.unconscious
        else: "{target} is conscious."
      - require: not target.waking
        else: "{target} is already resting."
      - {start: waking, for: target}

gm_actions:
  save:
    about: Roll a character's saving throw, against a trap or a poison.
    forms: [save WHO (vs/against) SAVE]
    takes: {save: saves}
    steps:
      - do: saving throw
        with: {who: me}
      - check: resisted

routines:
  # Names `lands` and `multiplier` for the steps that follow.
  roll to hit:
    - let:
        miss_to: min(99, 1 + target.evasion)
        critical_from: max(100 - crit, if miss_beats_critical then miss_to + 1 else 2)
    - roll: {natural: d100}
      note: >-
        miss {span(1, min(miss_to, critical_from - 1))},
        {if miss_to + 1 < critical_from then 'hit ' + span(miss_to + 1, critical_from - 1) + ', ' else ''}critical
        {span(critical_from, 100)}
    - let:
        total: natural + wound_penalty
        critical: natural = 100 or (natural > 1 and total >= critical_from)
        lands: critical or (natural > 1 and total > miss_to)
        multiplier: if critical then critical_multiplier else 1
    - {if: total != natural and natural > 1 and natural < 100, say: "Wounds make it {total}"}
    - {if: not lands, finish: miss}
    - result: "{if critical then 'critical hit' else 'hit'}"
    - {if: natural = 100, apply: winded, to: target}

  choose weapons:
    - require: not second or second != weapon or count(x for x in has if x = weapon) > 1
      else: "{me} has only one {weapon}."
    - let: {arms: "if second then [weapon, second] else [weapon]"}
    - {do: check ranges, with: {entries: arms}}

  # Catches a slip in the GM's catalog, which would otherwise deal the larger figure every time.
  check ranges:
    - for each: entry in entries
      steps:
        - require: entry.min <= entry.max
          else: "{entry} has a min of {entry.min}, above its max of {entry.max}. The GM must mend it."

  # One roll to hit, then damage for each of the `arms`. An ability gives `extra_min` and `extra_max`.
  strike:
    - do: roll to hit
    - if: lands
      for each: arm in arms
      steps:
        - do: deal damage
          with:
            low: 1 + arm.min + extra_min + modifier_for(arm)
            high: 6 + arm.max + extra_max + modifier_for(arm) + skill_bonus(skill_for(arm))

  deal damage:
    - roll: {rolled: "between(low, high)"}
      label: Damage
    - {if: multiplier > 1, say: "A critical multiplies it by {multiplier}"}
    - {if: multiplier < 1, say: "Only cover made the save, so it deals {100 * multiplier}%"}
    - let: {dealt: rolled * multiplier}
    - {damage: dealt, to: target}

  pay for the spell:
    - if: spell.rank <= 2 and allowed.actions < 1 + spell.rank
      then:
        - require: spent.actions = 0
          else: With fewer than {1 + spell.rank} Actions, a rank {spell.rank} spell must be the post's only action.
        - spend: {actions: allowed.actions}
      else:
        - spend: {actions: 1 + spell.rank}
    - spend: {mp: spell.mp}

  spell reaches target:
    - let:
        low: spell.min + int_mod
        high: spell.max + int_mod + skill_bonus(mystic)
        multiplier: 1
    - if: spell.save and targets
      then:
        - do: saving throw
          with: {who: target, save: spell.save}
        - let: {only_cover: spell.save = 'reflex' and natural > resisted_to(saving - target.cover_bonus)}
        - {if: resisted and not (spell.area and only_cover), finish: resisted}
        - {if: resisted, let: {multiplier: area_damage_in_cover}}
        - {if: spell.max = 0, result: "{if resisted then 'resisted' else 'not resisted'}"}
    - {if: spell.heals, heal: "between(low, high)", to: target}
    - if: spell.max > 0 and not spell.heals
      then:
        - result: "{if multiplier = 1 then 'hit' else 'half hit'}"
        - do: deal damage
    - {if: multiplier = 1, do: spell.effect}

  # The d100 is read as the attacker's: the low end is resisted.
  saving throw:
    - let: {saving: "stat(who, save) + who.wound_penalty"}
    - roll: {natural: d100}
      note: "{save} resists {span(1, resisted_to(saving))}"
    - let: {resisted: natural <= resisted_to(saving)}

timers:
  waking:
    label: wakes
    lasts: rest_hours hours
    while: unconscious
    restarted_by: [post]
    restarted_if: words >= words_that_count
    steps:
      - set: {hp: waking_hp}
      - say: "{me} wakes with {hp} HP"
  resting:
    label: is fully rested
    lasts: full_rest_hours hours
    while: not unconscious and (rest_in_combat or not in_combat)
    restarted_by: [post]
    restarted_if: words >= words_that_count
    stopped_by: [action]
    steps:
      - set: {hp: hp_max, mp: mp_max, ap: ap_max}
      - say: "{me} is fully rested"

# The book leaves starting points and level-ups to another thread, so the GM judges them.
creation:
  fields: [level, attributes, skills, has, wielding]
advancement:
  fields: [level, attributes, skills, has]
  steps:
    - require: level >= before.level
      else: A level can't go down.

examples:
  - about: Dexterity 20 gives a critical chance of 2, and Evasion 9 misses up to 10.
    sheet: {dex: 20}
    target: {dex: 36}
    action: attack Target
    dice: [10]
    says: ["miss 1-10, hit 11-97, critical 98-100"]
    expect: {crit: 2, target.evasion: 9, target.hp: 100}
  - about: Level 22 with Dexterity 51 has 6 Actions.
    sheet: {level: 22, dex: 51}
    expect: {actions: 6}
  - about: A punch with a Strength modifier of 3 and Martial Arts 22.
    sheet: {str: 16, martial_arts: 22}
    action: attack Target
    dice: [50, 13]
    says: [4-13]
  - about: A 10-30 spell with an Intelligence modifier of 6 and Mystic 13.
    catalog: {Fire: {kind: spell, min: 10, max: 30}}
    sheet: {int: 22, mystic: 13, has: [Fire]}
    action: cast Fire at Target
    dice: [38]
    says: [16-38]
  - about: A 4-10 sword with a Strength modifier of 3 and Melee Weapons 30.
    catalog: {Broad Sword: {kind: weapon, min: 4, max: 10}}
    sheet: {str: 16, melee_weapons: 30, has: [Broad Sword]}
    action: attack Target
    dice: [50, 25]
    says: [8-25]
  - about: At level 30 the stance adds 30 to Evasion and 15 to each save.
    sheet: {level: 30}
    action: defend
    expect: {evasion: 32, fortitude: 17, reflex: 17, will: 17}
