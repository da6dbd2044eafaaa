# Word counts, limits by the calendar and the thread, weekly resets, recovery, and timers by formula.
ruleset:
  stats: {level: 1, xp: 0, weekly xp: 0}
  pools: {hp: 10, gold: {start: 5}}
  conditions:
    blessed: {lasts: 1 hour 30 minutes}
    fasting: {lasts: until midnight}
  actions:
    train:
      steps:
        - require: words >= 5
          else: Training takes 5 words, and this post has {words}.
        - let: {gain: "min(words, 12 - weekly_xp)"}
        - add: {xp: gain, weekly_xp: gain}
    pray: {steps: [{limit: once per day}, {apply: [blessed, fasting]}]}
    beg: {steps: [{limit: 1 per thread}, {add: {gold: 1d4}}]}
    work: {steps: [{limit: 1/week}, {add: {gold: 10}}]}
    tithe: {steps: [{limit: 1 a month}, {take: {gold: 1}}]}
    hunt: {steps: [{cooldown: 2 days}]}
    study: {steps: [{start: studying}]}
  timers:
    studying: {lasts: level * 2 hours, stopped_by: damage, steps: [{add: {level: 1}}, {say: "{me} is wiser"}]}
    mending: {automatic: yes, while: hp < hp_max, lasts: 6 hours, steps: [{add: {hp: 2}}]}
    new week: {automatic: yes, while: weekly_xp > 0, lasts: until Monday, steps: [{set: {weekly_xp: 0}}]}
    thieves: {automatic: yes, while: gold > 100, lasts: 1d4 days, steps: [{set: {gold: 100}}]}
threads: [dojo, town]
characters:
  Kai: {player: ana, level: 2}
steps:
  - by: ana
    post: "[quote]Not one of these words counts.[/quote] Kai runs laps. [action]train[/action]"
    expect: {actions: [refused], reply_has: [this post has 3]}
  - {by: ana, post: "One two three four five six seven. [action]train[/action]", expect: {Kai.xp: 7}}
  - {by: ana, post: "One two three four five six seven. [action]train[/action]", expect: {Kai.xp: 12}}
  - by: ana
    post: "[action]pray[/action] [action]beg[/action] [action]work[/action] [action]tithe[/action] [action]hunt[/action]"
    dice: {d4: [3]}
    expect: {Kai.gold: 17, Kai.blessed: true, Kai.fasting: true, reply_has: [1d4]}
  - by: ana
    post: &all "[action]pray[/action] [action]work[/action] [action]tithe[/action] [action]hunt[/action]"
    expect: {actions: [refused, refused, refused, refused]}
  - {by: ana, post: "[action]beg[/action] [action]study[/action]", expect: {actions: [refused, resolved]}}
  - {wait: 1h 29m, expect: {Kai.blessed: true}}
  - {wait: 1m, expect: {Kai.blessed: false, Kai.fasting: true}}
  - {wait: 2h 29m, expect: {Kai.level: 2}}
  - {wait: 1m, expect: {Kai.level: 3, reply_has: [Kai is wiser]}}
  - {wait: 8h, expect: {Kai.fasting: false}}
  - {by: ana, post: *all, expect: {actions: [resolved, refused, refused, refused]}}
  - {by: ana, post: "[action]study[/action]"}
  - {by: gm, post: "[gm]damage Kai 5[/gm]", expect: {Kai.studying: false}}
  - {wait: 12h, expect: {Kai.hp: 9, Kai.level: 3}}
  - {wait: 5d 11h 59m, expect: {Kai.hp: 10, Kai.mending: false, Kai.weekly_xp: 12}}
  - {wait: 1m, expect: {Kai.weekly_xp: 0, Kai.xp: 12}}
  - {by: ana, post: *all, expect: {actions: [resolved, resolved, refused, resolved]}}
  - {wait: 3w}
  - {by: ana, post: *all, expect: {actions: [resolved, resolved, resolved, resolved]}}
  - {by: gm, post: "[gm]set Kai gold 150[/gm]", dice: {d4: [2]}}
  - {wait: 47h, expect: {Kai.gold: 150}}
  - {wait: 1h, expect: {Kai.gold: 100}}
  - {by: gm, thread: town, post: "[gm]add Kai[/gm]"}
  - {by: gm, thread: town, post: "[gm]set Kai gold 0[/gm]"}
  - {by: ana, thread: town, post: "[action]beg[/action]", dice: {d4: [1]}, expect: {Kai.gold: 1}}
