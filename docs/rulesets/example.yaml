# yaml-language-server: $schema=ruleset.schema.json
name: Night Shift
about: Thieves roll a pool of d6s and count the 5s and 6s. Nobody has hit points; trouble is stress.

stats:
  approaches: {each_of: [force, finesse, charm], default: 1, min: 0, max: 4}
  scars: {type: list}

pools:
  stress: {max: 6, start: 0}

scene:
  alarm: 0

tables:
  outcome: {gives: words, 0: botch, 1: messy, 2+: clean}
  consequence: {gives: words, 1-3: limping, 4-5: marked, 6: haunted}

kinds:
  tool: {helps: {one_of: approaches}}

catalog:
  Lockpicks: {kind: tool, helps: finesse}
  Crowbar: {kind: tool, helps: force}

budget:
  moves: 1

conditions:
  backed: {lasts: 1 post, about: A friend adds a die to your next attempt.}
  pushing: {lasts: until next post, quiet: yes}
  caught: {when: count(scars) >= 3, out: yes}

actions:
  attempt:
    forms: [attempt APPROACH (with TOOL)]
    takes: {approach: approaches}
    steps:
      - let: {size: "stat(me, approach) + (tool.helps = approach) + backed + 2 * pushing"}
      - roll: {hits: (size)d6>=5}
      - result: "{outcome(hits)}"
      - if: hits < 2
        add: {scene.alarm: 1}
      - if: hits = 0
        add: {stress: 2}

  push:
    about: Take 2 stress for two more dice in this post.
    type: free
    steps:
      - limit: 1 per post
      - add: {stress: 2}
      - apply: pushing

  back:
    forms: [back ALLY]
    steps:
      - require: ally != me
        else: Nobody backs themselves.
      - add: {stress: 1}
      - {apply: backed, to: ally}

triggers:
  breaking point:
    on: post end
    if: stress = stress_max
    steps:
      - roll: {fate: d6}
      - add: {scars: consequence(fate)}
      - set: {stress: 0}
      - say: "{me} breaks, and is left {consequence(fate)}"

timers:
  lying low: {automatic: yes, while: stress > 0, lasts: 1 day, restarted_by: [action], steps: [{take: {stress: 1}}]}

creation:
  fields: [approaches, has]
  steps:
    - require: force + finesse + charm = 6 and count(has) <= 1
      else: Share 6 dots between the approaches, and take one tool at most.

examples:
  - about: Two dots and the right tool make three dice.
    sheet: {finesse: 2, has: [Lockpicks]}
    action: attempt finesse with Lockpicks
    dice: [5, 2, 6]
    says: [clean]
  - about: A botch on top of a push is one strain too many.
    sheet: {stress: 2}
    action: [push, attempt charm]
    dice: [1, 2, 3, 4]
    expect: {stress: 0, scene.alarm: 1, "'marked' in scars": yes}
