# A ninja forum: poison as strong as its user, a cooldown that starts when a form ends, clones,
# techniques with limits of their own, and learning by word count.
ruleset:
  lists: {grades: [D, C, B, A, S]}
  stats:
    skills: {each_of: [ninjutsu, speed], default: 10, shown: yes}
    progress(jutsu): {shown: yes}
  pools: {hp: 100, chakra: 300}
  tables:
    price: {D: 10, C: 20, B: 30, A: 40, S: 50}
  kinds:
    jutsu: {grade: {one_of: grades, default: C}, paid with: {type: text, default: chakra}, effect: steps}
    form: {gives: text}
  catalog:
    Poison Mist: {kind: jutsu, effect: [{limit: 1 per thread}, {apply: poisoned, to: target}]}
    Blood Spear: {kind: jutsu, paid with: hp, effect: [{limit: 1 per thread}, {damage: 30, to: target}]}
    Shadow Clone: {kind: jutsu, effect: [{summon: "'Clone'", for: 2 posts}]}
    Second Wind: {kind: jutsu, grade: D, effect: [{reset: cooldowns}]}
    Hawk Eye: {kind: form, gives: sharp eyed}
    Clone: {kind: npc, chakra_max: summoner.chakra_max / 10}
  conditions:
    poisoned: {lasts: 2 posts}
    sharp eyed:
      bonuses: {speed: 10}
      upkeep: {chakra: 10}
      on_end: [{cooldown: 3 posts, of: "'Hawk Eye'"}]
  triggers:
    poison: {on: post start, if: poisoned, steps: [{damage: source_of.poisoned.ninjutsu / 5}]}
  actions:
    use:
      forms: use JUTSU (on TARGET)
      cost: {jutsu.paid_with: price(jutsu.grade)}
      steps: [{do: jutsu.effect}]
    activate: {forms: activate FORM, steps: [{cooldown: 0 posts, of: form}, {apply: form.gives}]}
    release: {forms: release FORM, steps: [{clear: form.gives}]}
    train: {forms: train SKILL, takes: {skill: skills}, steps: [{add: {skill: words / 2}}]}
    study:
      forms: study JUTSU
      takes: {jutsu: any jutsu}
      steps:
        - add: {progress(jutsu): words}
        - if: progress(jutsu) >= 4 * position(grades, jutsu.grade)
          add: {has: jutsu}
settings: {double_post_hours: 0}
characters:
  Kai: {player: ana, ninjutsu: 30, has: [Poison Mist, Blood Spear, Shadow Clone, Second Wind, Hawk Eye]}
  Rin: {player: bo, progress: {Blood Spear: 1}}
  Bandit: {}
steps:
  - by: ana
    post: "[action]use Poison Mist[/action] [action]use Poison Mist on Bandit[/action] [action]use Blood Spear on Bandit[/action]"
    expect:
      actions: [refused, resolved, resolved]
      Kai.chakra: 280
      Kai.hp: 80
      Bandit.hp: 70
      reply_has: [needs a character as its target]
  - {by: gm, post: "[action=Bandit]pass[/action]", expect: {Bandit.hp: 64, reply_has: [Poison]}}
  - by: ana
    post: "[action]use Blood Spear on Bandit[/action] [action]activate Hawk Eye[/action]"
    expect: {actions: [refused, resolved], Kai.speed: 20}
  - by: ana
    post: "[action]release Hawk Eye[/action] [action]activate Hawk Eye[/action]"
    expect:
      actions: [resolved, refused]
      Kai.chakra: 270
      reply_has: [Kai is no longer sharp eyed, cooling down for 3 more posts]
  - by: ana
    post: "[action]use Second Wind[/action] [action]activate Hawk Eye[/action] [action]use Shadow Clone[/action]"
    expect: {actions: [resolved, resolved, resolved], Clone.chakra: 30}
  - by: bo
    post: "Rin runs up the cliff. [action]train speed[/action] [action]study Blood Spear[/action]"
    expect:
      Rin.speed: 12
      Rin.ninjutsu: 10
      Rin.has: []
      reply_has: [Rin's speed is now 12, Rin's progress (Blood Spear) is now 6]
  - by: bo
    post: "She reads on. [action]study Blood Spear[/action] [action]study Poison Mist[/action]"
    expect: {Rin.has: [Blood Spear], Rin.progress: [Blood Spear 9, Poison Mist 3]}
