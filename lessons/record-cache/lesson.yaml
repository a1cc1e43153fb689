format: 1
title: The record cache
summary: With a cache, a table emits only the latest value of each key, at a commit or when the cache is full.
topology: Totals.java
params: {cached: true}
config:
  # Room for two entries. Kafka's default is 10 MB.
  statestore.cache.max.bytes: 150
topics:
  clicks: {}
  totals: {value: long}
view: dataflow
panels: [{log: duality-counts-changelog}]
variants:
  - {name: With the cache, config: {statestore.cache.max.bytes: 150}}
  - {name: No cache, config: {statestore.cache.max.bytes: 0}}
  - {name: Off for this store, params: {cached: false}}
intro: >-
  So far every write to a table came out at once. In production a **record cache** stands in front of most tables'
  stores. This one is tiny: `statestore.cache.max.bytes` leaves room for two entries.
steps:
  - send: {topic: clicks, key: alice, value: /home}
    ask:
      question: Alice clicks, and her count becomes 1. Where does the 1 arrive at once?
      choices:
        - {text: "The store, its changelog and `totals`", why: That is how it goes with no cache.}
        - {text: The store and its changelog, why: The cache stands in front of those too.}
        - {text: In none of those, why: The write stops in the cache.}
      answer: 3
    say: The 1 waits in the cache as a **dirty** entry, one that has not been passed on yet.
    light: {cache: counts, key: alice}
    expect: {totals: []}
    expect-rows: {counts: []}
  - send: {topic: clicks, key: alice, value: /tea}
    say: >-
      `count` reads through the cache, so it gets the right number. Still nothing comes out.
    light: {cache: counts, key: alice}
    expect: {totals: []}
  - send: {topic: clicks, key: alice, value: /jam}
    say: "Three clicks, and no output yet. Nothing is broken: this is why a new application can seem to be silent."
    light: {topic: totals, note: still empty}
    expect: {totals: []}
  - commit: all
    ask:
      question: Alice's count has been 1, 2 and 3. The application commits. What reaches `totals`?
      choices:
        - {text: "1, 2 and 3", why: The cache is not a queue. It keeps one value for each key.}
        - {text: Only 3, why: Each write replaced the one before it.}
        - {text: Nothing, why: "A commit must flush the cache, or the clicks that it commits could be lost."}
      answer: 2
    say: >-
      A commit **flushes** the cache: three writes leave as one, to the store, the changelog and the output alike. The
      entry stays behind, now **clean**, for the next read.
    light: [{topic: totals, key: alice}, {topic: duality-counts-changelog, key: alice}, {cache: counts, key: alice}]
    expect: {totals: [{key: alice, value: 3}]}
    expect-rows: {counts: [{key: alice, value: 3}]}
  - send: {topic: clicks, key: bob, value: /home}
    say: Bob's count waits in its turn. With alice's clean entry, that makes two.
    light: {cache: counts, key: bob}
    expect: {totals: []}
  - wait: 30s
    say: >-
      Nobody has to ask for a commit: one comes every `commit.interval.ms`, 30 seconds by default. That is how long this
      cache can hold an update.
    light: {topic: totals, key: bob}
    expect: {totals: [{key: bob, value: 1}]}
  - send: {topic: clicks, key: alice, value: /rice}
    say: Alice's entry is dirty again.
    light: {cache: counts, key: alice}
    expect: {totals: []}
  - send: {topic: clicks, key: bob, value: /tea}
    say: Bob's entry is dirty too, and the cache is full.
    light: {cache: counts, note: two of two}
    expect: {totals: []}
  - send: {topic: clicks, key: chen, value: /home}
    ask:
      question: Chen needs a third entry, and no commit is due. What comes out?
      choices:
        - {text: Nothing until the commit, why: A full cache cannot wait. It has to make room now.}
        - {text: "Only the oldest, alice", why: "Only alice's entry is evicted, but the others are flushed with it."}
        - {text: All three counts, why: The cache has to make room now.}
      answer: 3
    say: >-
      To evict one dirty entry, Kafka flushes every dirty entry of that store. So output can come at any time: never rely on a cache
      to emit once for each interval.
    light: {cache: counts, key: alice, note: one eviction flushes all three}
    expect: {totals: [{key: alice, value: 4}, {key: bob, value: 2}, {key: chen, value: 1}]}
    expect-rows: {counts: [{key: alice, value: 4}, {key: bob, value: 2}, {key: chen, value: 1}]}
  - commit: all
    view: flow
    panels: [{log: clicks}, {store: counts}, {topic: totals}]
    compare: No cache
    say: >-
      After a last commit, set beside a run with no cache: five updates against seven, and the same table.
    light: [{topic: totals, note: five}, {topic: totals, note: seven, compared: true}]
try:
  do: Get alice → 6 into `totals`, without alice → 5 ever getting there. **Application** has **Commit**.
  until: [{topic: totals, key: alice, value: 6}, {topic: totals, key: alice, value: 5, count: 0}]
  then: Two clicks, then one commit. Whoever reads `totals` must cope with such gaps.
rule: A cache changes how many updates a table emits and when, but not that table's final rows.
