# Actions as story-writers phrase them.
ruleset: ralfer
settings: {double_post_hours: 0}
catalog:
  Broad Sword: {kind: weapon, min: 4, max: 10}
  Frost Brand: {kind: weapon, min: 1, max: 3}
  Frost Nova: {kind: spell, rank: 1, mp: 1, min: 5, max: 9, area: yes}
characters:
  Mira: {player: ana, level: 46, has: [Broad Sword, Frost Nova]}
  Rat 2: {level: 10}
  Rat 12: {level: 10}
  Dr. Ogre: {level: 10}
steps:
  - by: ana
    post: |
      Action: Mira attacks dr ogre with her broadsword.
      Action: She attacks rat2 :)
      Action: shoot at the ogre 🗡️
      Action: attack Rat 12 bare-handed
      [action]attack Rat 12
      with Broad Sword[/action]
    dice: {d100: [50, 50, 50, 50, 50], 5-16: [8, 9, 10, 11], 1-6: [1]}
    expect: {Dr. Ogre.hp: 982, Rat 2.hp: 991, Rat 12.hp: 988}
  - by: ana
    post: "[action]cast Frost Nova at Rat 2, rat 2[/action]"
    dice: {5-9: [5]}
    expect: {Rat 2.hp: 986}
  - {by: ana, post: "Action: attack Rat 1 2", expect: {actions: [unclear]}}
  - {by: ana, post: "Action: Mira attacks Orc", expect: {actions: [unclear], queue: 0}}
  - {by: ana, post: "Action: I atack Rat 2", expect: {actions: [unclear], reply_has: attack Rat 2?}}
  - {by: ana, post: "Action: attacking Rat 2", expect: {actions: [unclear], reply_has: attack Rat 2?}}
  - {by: ana, post: "Action: str check vs 60", expect: {actions: [unclear], reply_has: check str vs 60?}}
  - by: ana
    post: "Action: attack Rat 2, then defend"
    expect: {actions: [unclear], reply_has: [What follows Rat 2, its own tag or line]}
  - by: ana
    post: "Action: attack Rat 2 with Excalibur"
    expect: {actions: [unclear], reply_has: Mira can use Broad Sword}
  - by: ana  # her spell, and not the weapon that she lacks
    post: "Action: attack Rat 2 with Frost"
    expect: {actions: [unclear], reply_has: Frost Nova is a spell}
  - by: ana
    post: "Action: attack Rat 2 with Frost Brands"
    expect: {actions: [refused], reply_has: "doesn't have Frost Brand"}
  - by: ana
    post: "[roll=1d20]Perception[/roll]"
    expect: {actions: [unclear], reply_has: The dice go between the tags}
  - {by: ana, post: "Action: help check", expect: {reply_has: "STAT is str, dex, con, int, wis or cha"}}
  - {by: ana, post: "Action: help else", expect: {reply_has: A fallback}}
  - {by: ana, post: "Action: help me", expect: {actions: [resolved], reply_has: A basic attack}}
  - {by: ana, post: "Action: help atack", expect: {actions: [unclear], reply_has: help attack?}}

  # An invented action may start with a verb of the ruleset's, or with one like it.
  - {by: ana, post: "Action: throw sand in the Ogre's eyes", expect: {actions: [held]}}
  - {by: ana, post: "Action: take the key", expect: {actions: [held]}}
  - {by: ana, post: "Action: defend the door", expect: {actions: [held]}}
  - {by: ana, post: "Action: check the chest for traps", expect: {actions: [held]}}
  - {by: ana, post: "Action: chuck a rock at the Ogre", expect: {actions: [held]}}
  - {by: ana, post: "Action: rest a while", expect: {actions: [unclear]}}
  - {by: ana, post: "Action: throw Broad Swrod Ogre", expect: {actions: [unclear]}}
  - {by: ana, post: "Action: check her strenght", expect: {actions: [unclear]}}
  - {by: ana, post: "Action: attack the dragon", expect: {actions: [unclear]}}
