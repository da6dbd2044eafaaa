# A sign may stand right against a word, as dice-pool and story games write it.
ruleset:
  lists: {grade: [easy, hard]}
  stats: {traits: {each_of: [cool, sharp], default: 2}}
  tables: {needs: {easy: 1, hard: 3}}
  kinds: {blade: {}}
  catalog: {Sword+1: {kind: blade}}
  actions:
    roll:
      forms: [roll +TRAIT (MODIFIER)]
      takes: {trait: traits}
      steps: [{say: "Bonus {stat(me, trait) + modifier}"}]
    test: {forms: [test GRADE (MODIFIER)], steps: [{say: "Needs {needs(grade) + modifier}"}]}
    poke: {forms: [poke TARGET with BLADE], steps: [{say: "{blade} meets {target}"}]}
characters:
  Mira: {player: ana, has: [Sword+1]}
  Unit-7: {}
steps:
  - {by: ana, post: "Action: roll +cool", expect: {reply_has: Bonus 2}}
  - {by: ana, post: "Action: roll+cool+1", expect: {reply_has: Bonus 3}}
  - {by: ana, post: "Action: roll cool-1", expect: {reply_has: Bonus 1}}
  - {by: ana, post: "Action: test hard+1", expect: {reply_has: Needs 4}}
  - {by: ana, post: "Action: test hard-1", expect: {reply_has: Needs 2}}
  - {by: ana, post: "Action: test hard−2", expect: {reply_has: Needs 1}}
  - {by: ana, post: "Action: poke Unit-7 with Sword+1", expect: {reply_has: Sword+1 meets Unit-7}}
