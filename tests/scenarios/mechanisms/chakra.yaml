# Cooldowns and durations in posts, upkeep, costs by rank, and what follows when a condition ends.
ruleset:
  lists: {ranks: [D, C, B, A]}
  stats: {rank: {one_of: ranks, default: D}, speed: 1}
  pools: {health: 100, chakra: "50 * position(ranks, rank)"}
  tables:
    price: {D: 10, C: 20, B: 30, A: 40}
    wait: {D: 0, C: 2, else: 3}
  kinds:
    jutsu: {rank: {one_of: ranks}, effect: steps}
  budget: {actions: 2}
  conditions:
    focused: {upkeep: {chakra: 15}, bonuses: {speed: 2}, on_end: [{say: The glow fades}]}
    unleashed: {lasts: 1 post, bonuses: {speed: base.speed}, on_end: [{apply: drained}]}
    drained: {lasts: 1 round, forbids: [use]}
    guarded: {lasts: until next post}
  actions:
    use:
      forms: [use JUTSU (on TARGET)]
      cost: {chakra: price(jutsu.rank)}
      steps:
        - require: position(ranks, jutsu.rank) <= position(ranks, rank) + 1
          else: "{jutsu} is beyond rank {rank}."
        - cooldown: wait(jutsu.rank) posts
          of: jutsu
        - do: jutsu.effect
    guard: {steps: [{apply: guarded}]}
    release: {type: free, steps: [{clear: focused}]}
catalog:
  Fireball: {kind: jutsu, rank: C, effect: [{damage: 2d6, to: target}]}
  Dragon: {kind: jutsu, rank: A}
  Focus: {kind: jutsu, rank: D, effect: [{apply: focused}]}
  Gate: {kind: jutsu, rank: D, effect: [{apply: unleashed}]}
settings: {double_post_hours: 0}
characters:
  Kai: {player: ana, rank: C, has: [Fireball, Dragon, Focus, Gate]}
  Rin: {player: bo, speed: 3, has: [Focus, Gate, Fireball]}
  Bandit: {}
steps:
  - by: ana
    post: "[action]use Fireball on Bandit[/action] [action]use Dragon[/action]"
    dice: {d6: [3, 4]}
    expect: {actions: [resolved, refused], Bandit.health: 93, Kai.chakra: 80, reply_has: [beyond rank C]}
  - by: ana
    post: "[action]use Fireball on Bandit[/action] [action]guard[/action]"
    expect: {actions: [refused, resolved], Kai.chakra: 80, Kai.guarded: true, reply_has: [2 more posts]}
  - by: ana
    post: "[action]use Focus[/action] [action]use Fireball on Bandit[/action]"
    expect: {actions: [resolved, refused], Kai.guarded: false, Kai.speed: 3, Kai.chakra: 70}
  - by: ana
    post: "[action]use Fireball on Bandit[/action] [action]release[/action]"
    dice: {d6: [1, 1]}
    expect: {Bandit.health: 91, Kai.chakra: 35, Kai.speed: 1, reply_has: [The glow fades]}

  - {by: bo, post: "[action]use Gate[/action]", expect: {Rin.speed: 6, Rin.chakra: 40}}
  - by: bo
    post: "[action]use Focus[/action]"
    expect: {Rin.unleashed: false, Rin.drained: true, Rin.speed: 5, Rin.chakra: 30}
  - by: bo
    post: "[action]use Gate[/action] [action]guard[/action]"
    expect: {actions: [refused, resolved], Rin.drained: false, Rin.chakra: 15}
  - {by: bo, post: "[action]guard[/action]", expect: {Rin.chakra: 0, Rin.focused: true}}
  - by: bo
    post: "[action]guard[/action]"
    expect: {Rin.focused: false, reply_has: [can't pay the upkeep, The glow fades]}

  # The harm is in the entry's steps, not the action's, and it still waits for the GM.
  - {by: gm, post: "[gm]set Rin chakra 50[/gm]"}
  - {by: bo, post: "[action]use Fireball on Kai[/action]", expect: {actions: [held], Kai.health: 100}}
  - {by: gm, post: "[gm]approve[/gm]", dice: {d6: [2, 3]}, expect: {Kai.health: 95}}
