format: 1
title: Time the commits
summary: The record cache merges updates. Decide which of them get out.
topology: Tally.java
config: {statestore.cache.max.bytes: 1048576}
topics:
  clicks: {}
  totals: {value: long}
view: flow
panels:
  - {topic: clicks}
  - {cache: counts}
  - {topic: totals}
intro: Alice clicks four times, and the record cache is on. The **Commit** button adds a commit where you stand.
steps:
  - send: {topic: clicks, key: alice, value: /home}
  - send: {topic: clicks, key: alice, value: /tea}
  - send: {topic: clicks, key: alice, value: /jam}
  - send: {topic: clicks, key: alice, value: /pay}
try: Step back to where a count should get out, and press **Commit**.
challenge:
  goal: Make `totals` hold exactly two records for alice, 1 and then 4.
  may-change: [actions]
  at-most: 2
  judge:
    records: {totals: [{key: alice, value: 1}, {key: alice, value: 4}]}
  hints:
    - A commit flushes the cache, which holds only the latest count of each key.
    - You can step back, and add a commit between two clicks.
  solution: >-
    Commit after the first click and after the last. The counts 2 and 3 are overwritten in the cache, so nothing
    downstream ever sees them.
