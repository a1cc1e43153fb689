format: 1
title: Repair the headcount
summary: People who move are counted twice. Fix the topology, also for records that you have not seen.
topology: Headcount.java
topics:
  homes: {}
view: flow
panels:
  - {topic: homes}
  - {store: residents}
intro: Each record says where a person lives now. Step through to see the count go wrong, then edit the code.
steps:
  - send: {topic: homes, key: alice, value: Oslo}
  - send: {topic: homes, key: bob, value: Oslo}
  - send: {topic: homes, key: alice, value: Rome}
    say: Alice moves to Rome. Two people in all should now be counted, one in each city.
try: Press **Edit code**, change the topology, and run it.
challenge:
  goal: Make the store `residents` hold how many people live in each city now.
  may-change: [code]
  judge:
    rows: {residents: [{key: Oslo, value: 1}, {key: Rome, value: 1}]}
  hidden:
    steps:
      - send: {topic: homes, key: chen, value: Rome}
      - send: {topic: homes, key: dana, value: Oslo}
      - send: {topic: homes, key: chen, value: Rome}
      - send: {topic: homes, key: erin, value: Lima}
      - send: {topic: homes, key: bob, value: null}
    judge:
      rows: {residents: [{key: Lima, value: 1}, {key: Oslo, value: 1}, {key: Rome, value: 2}]}
    otherwise: It is right for these records, but not once others move in, repeat their address, or leave with a tombstone.
  hints:
    - A stream does not know that alice's second record replaces her first. What would?
    - "A table's `groupBy` subtracts the old row before it adds the new one. Its function returns a `KeyValue`."
  solution: >-
    Read `homes` as a table: `homes.toTable().groupBy((name, city) -> KeyValue.pair(city, name))`, then count as before.
    Do not filter out the nulls: a tombstone is how somebody leaves the count.
