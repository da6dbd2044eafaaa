# A shop, potions, drawing a weapon, a pool that starts part full, and a budget that a condition raises.
ruleset:
  stats: {level: 1, gold: 10, speed: 1}
  pools: {hp: 20, mp: {max: 10, start: level * 2}}
  kinds: {any: {price: 0}, weapon: {}, potion: {effect: steps}}
  equipment: weapon
  catalog:
    Axe: {kind: weapon, price: 4, bonuses: {speed: -1}}
    Tonic: {kind: potion, price: 3, effect: [{heal: 1d4}, {apply: hasted}]}
  budget: {actions: 1 + hasted}
  conditions: {hasted: {lasts: 1 post}}
  triggers:
    second wind: {on: post start, if: hasted, steps: {heal: 1, pool: mp}}
  actions:
    buy:
      forms: buy (NUMBER) THING
      takes: {thing: any entry}
      type: free
      cost: {gold: thing.price * (number or 1)}
      steps: {repeat: number or 1, steps: {add: {has: thing}}}
    drink: {forms: drink POTION, steps: [{do: potion.effect}, {take: {has: potion}}]}
    draw: {forms: draw WEAPON, cost: {mp: 1d2}, steps: {set: {wielding: weapon}}}
settings: {double_post_hours: 0}
characters:
  Kai: {player: ana, hp: 10}
steps:
  - by: ana
    post: "[action]buy 2 Tonic[/action] [action]buy Axe[/action] [action]buy Axe[/action] [action]drink Tonic[/action] [action]draw Axe[/action]"
    dice: {d4: [2]}
    expect: {actions: [resolved, resolved, refused, resolved, refused], Kai.gold: 0, Kai.hp: 12, Kai.mp: 2,
             Kai.has: [Axe, Tonic], Kai.speed: 1}
  - by: ana
    post: "[action]draw Axe[/action] [action]drink Tonic[/action]"
    dice: {d2: [2], d4: [1]}
    expect: {actions: [resolved, resolved], Kai.mp: 1, Kai.speed: 0, Kai.has: [Axe], reply_has: [1d2 = 2]}
