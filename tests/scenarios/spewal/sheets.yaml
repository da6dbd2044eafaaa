# Creation, XP, milestones, the five rewards, and carrying.
ruleset: spewal
characters:
  Old Tam: {player: bo, level: 99, endurance: 4, carry_limit: 9, has: [Wheellock Carbine]}
steps:
  - {by: ana, post: "[sheet=Vik]strength 8, endurance 8, wisdom 20, has Boarding Hatchet[/sheet]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]set Vik xp needed 100[/gm] [gm]approve[/gm]", expect: {Vik.hp: 40, Vik.cooking: 1, Vik.luck: 0}}
  - {by: gm, post: "[gm]give Vik 50 xp[/gm]", expect: {Vik.xp: 57}}
  - {by: ana, post: "[sheet=Vik]level 2, strength 10[/sheet]", expect: {actions: [refused]}}
  - {by: gm, post: "[gm]award 40 xp to Vik[/gm]", expect: {Vik.xp: 103}}
  - {by: ana, post: "[sheet=Vik]level 2, strength 11[/sheet]", expect: {actions: [refused]}}
  - {by: ana, post: "[sheet=Vik]level 2, cooking 2[/sheet]", expect: {actions: [refused]}}
  - {by: ana, post: "[sheet=Vik]strength +1, endurance +1[/sheet]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve[/gm]", expect: {Vik.level: 2, Vik.xp: 3, Vik.hp_max: 45, Vik.stat_points: 0, Vik.perk_points: 1}}
  - by: gm
    post: "[gm]level up Old Tam[/gm]"
    expect: {Old Tam.stat_points: 2, Old Tam.perk_points: 1, Old Tam.proficient_points: 1,
             Old Tam.power_points: 1, Old Tam.super_points: 1}
  - {by: bo, post: "[sheet]luck 2, heavy armor 2[/sheet]", expect: {actions: [held]}}
  - {by: gm, post: "[gm]approve[/gm] [gm]give Old Tam Boarding Hatchet[/gm]", expect: {Old Tam.level: 100, Old Tam.overloaded: true}}
  - by: bo
    post: "[action]move[/action] [action]drop hatchet[/action] [action]move to the door[/action]"
    expect: {actions: [refused, resolved, resolved]}
