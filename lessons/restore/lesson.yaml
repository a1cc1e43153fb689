format: 1
title: How a store survives a restart
summary: By default, a store's writes also go to a changelog topic, from which the store can be rebuilt.
topology: Counters.java
topics:
  clicks: {}
view: state
panels:
  - {log: duality-in-memory-changelog}
  - {log: duality-on-disk-changelog}
  - {store: in-memory}
  - {store: on-disk}
  - {store: unlogged}
intro: >-
  The same clicks are counted in three stores: `in-memory`, `on-disk`, and `unlogged`, which is on disk with no
  changelog. Then things start to go wrong.
steps:
  - send: {topic: clicks, key: alice, value: /home}
    say: >-
      Each write to a logged store is also sent to its **changelog** topic. That is the duality at work: a table, kept
      as a stream.
    expect: {duality-in-memory-changelog: [{key: alice, value: 1}], duality-on-disk-changelog: [{key: alice, value: 1}]}
  - send: {topic: clicks, key: bob, value: /home}
    say: The third store has logging off. It counts just as well, and writes to no topic.
    light: {store: unlogged, note: no changelog}
    expect: {duality-in-memory-changelog: [{key: bob, value: 1}], duality-on-disk-changelog: [{key: bob, value: 1}]}
  - send: {topic: clicks, key: alice, value: /tea}
    say: A changelog holds the new counts, and not the clicks.
    light: {topic: duality-in-memory-changelog, key: alice}
    expect: {duality-in-memory-changelog: [{key: alice, value: 2}], duality-on-disk-changelog: [{key: alice, value: 2}]}
  - restart: {instance: 1, disk: kept}
    ask:
      question: The instance restarts with its disk intact. Which stores read their changelog again?
      choices:
        - {text: "`in-memory` and `on-disk`", why: "`on-disk` knows the offset that it had reached, and there is nothing after it."}
        - {text: "Only `in-memory`", why: "It starts empty, so it replays its changelog from the start."}
        - {text: "None: the clicks are reread", why: The input's offsets were committed. These clicks are not read again.}
      answer: 2
    say: >-
      `in-memory` replays all three records. `on-disk` has noted that it already holds those three, and reads none, so
      it is ready sooner.
    light: [{store: in-memory, note: replayed}, {store: on-disk, note: has all three already}]
    expect: {duality-in-memory-changelog: [], duality-on-disk-changelog: []}
    expect-rows:
      in-memory: [{key: alice, value: 2}, {key: bob, value: 1}]
      on-disk: [{key: alice, value: 2}, {key: bob, value: 1}]
      unlogged: [{key: alice, value: 2}, {key: bob, value: 1}]
  - send: {topic: clicks, key: alice, value: /jam}
    say: All three go on from 2 to 3. So far, turning logging off seems to cost nothing.
    expect: {duality-in-memory-changelog: [{key: alice, value: 3}], duality-on-disk-changelog: [{key: alice, value: 3}]}
    expect-rows: {unlogged: [{key: alice, value: 3}, {key: bob, value: 1}]}
  - restart: {instance: 1, disk: lost}
    ask:
      question: Now the instance comes back on a new machine, with an empty disk. Which stores get their counts back?
      choices:
        - {text: "Only `in-memory`", why: "`on-disk` has a changelog too, for exactly this case."}
        - {text: All three, why: The unlogged store has nothing to be rebuilt from. The input is not read again.}
        - {text: "`in-memory` and `on-disk`", why: Each replays its changelog from the start.}
      answer: 3
    say: >-
      Both logged stores replay four records and are whole again. The clicks are not read again, since their offsets
      were committed, so `unlogged` stays empty.
    light: [{store: unlogged, note: nothing to replay}, {topic: clicks, note: not read again}]
    expect-rows:
      in-memory: [{key: alice, value: 3}, {key: bob, value: 1}]
      on-disk: [{key: alice, value: 3}, {key: bob, value: 1}]
      unlogged: []
  - send: {topic: clicks, key: alice, value: /rice}
    say: Two stores say 4, and the third says 1. It has lost its state, and nothing warns you.
    light: {store: unlogged, key: alice, note: should be 4}
    expect: {duality-in-memory-changelog: [{key: alice, value: 4}], duality-on-disk-changelog: [{key: alice, value: 4}]}
    expect-rows: {unlogged: [{key: alice, value: 1}]}
  - say: >-
      So the changelog is the real state, and a store only a local copy. That is also the cure for a logged store that is
      corrupt: delete it, and it is rebuilt like a lost one.
    light: [{topic: duality-in-memory-changelog}, {topic: duality-on-disk-changelog}]
try:
  do: >-
    Roll and compact `duality-in-memory-changelog` with its **···** button, then restart the instance. How many records
    does that store replay now?
  until: [{topic: duality-in-memory-changelog, count: 2}]
  then: Two, one for each key. A changelog is compacted, so a restore need not replay all of history.
rule: The changelog is the state; a store is a local copy of it. With logging off, a lost disk is lost state.
