# A month of play. The GM does no sums, and posts once a round at most.
# Ana has two characters. Dee vanishes after her first turn.
ruleset: ralfer
threads: [road, town]
settings: {turn_hours: 48, skip_weekends: yes, turn_order: sides, time_zone: Europe/London}
catalog:
  Bandit: {kind: npc, hp_max: 10, reward: [Reed Blowpipe]}
  Captain: {kind: npc, hp_max: 30, str: 50, hidden: yes, reward: [Quickstep Charm]}
  Sword Drills: {kind: activity, lasts: 2 weeks, words: 10, reward: [{add: {melee_weapons: 5}}]}
characters:
  Mira: {player: ana, level: 6, has: [Militia Pike]}
  Tam: {player: ana}
  Bram: {player: bo, int: 14, has: [Hailburst]}
  Cass: {player: cy, hp: 40}
  Dara: {player: dee}
steps:
  - by: ana
    thread: town
    post: |
      While her sister takes the road, Tam reports to the drill yard.
      [action=Tam]begin Sword Drills[/action]
    expect: {reply_has: [Mon 19 Jan]}
  - {by: dee, post: "[action]orders attack nearest[/action]"}
  - {wait: 1d}

  # Round 1
  - by: gm
    post: |
      Six figures step out of the hedge.
      [gm]add 5 Bandits and a Captain[/gm]
      [gm]start combat with Mira, Bram, Cass, Dara vs Bandits, Captain[/gm]
      [gm]orders Bandits attack nearest[/gm]
      [action=Captain]attack Cass[/action]
    expect: {up: [Mira, Bram, Cass, Dara], reply_has: ["by Thu 8 Jan 12:00", "Captain: unhurt"]}
  - by: ana
    post: "[action]attack Bandit 1[/action] [action]attack Bandit 1 else Bandit 2[/action]"
    dice: {d100: [60, 2], 4-14: [11]}
    expect: {Bandit 1.hp: 0, Bandit 2.hp: 10}
  - {wait: 1d}
  - by: bo
    post: "[action]cast Hailburst at Bandits 2-4[/action]"
    dice: {d100: [50, 1, 50], 12-26: [20, 15]}
    expect: {Bandit 2.hp: 0, Bandit 3.hp: 10, Bandit 4.hp: 0, Bram.mp: 0}
  - {by: dee, post: "[action]attack Bandit 3[/action]", dice: {d100: [40], 1-6: [4]}}
  - by: cy
    post: "[action]attack Captain[/action]"
    dice: {d100: [70, 50, 3, 80], 1-6: [6, 2], 21-26: [22]}
    expect: {Mira.hp: 598, Cass.hp: 18, up: [Mira, Bram, Cass, Dara], reply_has: [Round 2, "Captain: wounded"]}

  # Round 2
  - {by: gm, post: "The captain presses on. [action=Captain]attack Cass else nearest[/action]"}
  - {by: ana, post: "[action]attack Bandit 5[/action]", dice: {d100: [55], 4-14: [10]}}
  - {wait: 1d}
  - {by: bo, post: "[action]defend[/action]"}
  - {by: cy, post: "[action]attack Captain[/action]", dice: {d100: [50], 1-6: [5]}, expect: {up: [Dara]}}
  - {wait: 12h, expect: {replies: 1, reply_has: [running out for Dara]}}
  - wait: 12h
    dice: {d100: [50, 50], 1-6: [6], 21-26: [25]}
    expect: {replies: 1, Bandit 3.hp: 0, Cass.unconscious: true, up: [Mira, Bram, Dara], reply_has: ["by Tue 13 Jan 12:00"]}

  # Round 3, over a weekend
  - {by: gm, post: "[gm]orders Captain attack nearest[/gm] [gm]away Dara until March[/gm]", dice: {d100: [50], 1-6: [3]}}
  - {wait: 3d, expect: {replies: 0}}
  - {by: bo, post: "[action]carry Cass to rest[/action]"}
  - {by: ana, thread: town, post: Tam's arms ache., expect: {replies: 0}}
  - by: ana
    post: "[action]attack Captain[/action] [action]attack Captain[/action]"
    dice: {d100: [50, 50], 4-14: [9, 9]}
    expect: {reply_has: ["Captain: down", Nobody is left to fight], reply_lacks: [/30]}

  # Round 4
  - by: gm
    post: "The road is quiet again. [gm]end combat[/gm]"
    expect:
      Cass.has: [Quickstep Charm, Reed Blowpipe, Reed Blowpipe, Reed Blowpipe, Reed Blowpipe, Reed Blowpipe]
      reply_has: [The fight lasted 3 rounds, Mira dealt 39 damage and took 2, Cass dealt 11 damage and took 47]
  - {wait: 1d, expect: {Cass.hp: 1, replies: 1}}
  - {by: cy, post: "[action]rest[/action]"}
  - {by: bo, post: "[action]rest[/action]"}
  - {wait: 1d, expect: {Cass.hp: 100, Bram.mp: 12, replies: 1}}
  - {wait: 5d, expect: {Tam.melee_weapons: 5, replies: 1}}
  - by: cy
    thread: town
    post: |
      Cass has learned something on that road, and asks Tam to show her the yard.
      [action]begin Sword Drills[/action]
  - {wait: 2w 3d, expect: {Cass.melee_weapons: 5, replies: 1, queue: 0}}
