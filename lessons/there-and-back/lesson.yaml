format: 1
title: From stream to table and back
summary: Aggregating a stream makes a table. The table's changes are a stream, from which the table can be made again.
topology: Checkouts.java
topics:
  clicks: {}
  checkouts: {}
  totals: {value: long}
view: dataflow
intro: >-
  Follow a click from left to right. Only checkouts pass, and they are kept in `checkouts`. They are also counted into a
  table, which is turned into a stream again, and that into a second table.
steps:
  - send: {topic: clicks, key: alice, value: /home}
    say: A stream's `filter` judges each record alone. This is not a checkout, so nothing further on hears of it.
    light: {dropped: filter}
    expect: {checkouts: [], totals: []}
  - send: {topic: clicks, key: alice, value: /checkout}
    say: >-
      This click passes, and `mapValues` replaces its value. `count` is an **aggregation**: it remembers something for each key,
      and that memory is a **table**.
    light: {store: counts, note: stream to table}
    expect: {checkouts: [{key: alice, value: checked out}], totals: [{key: alice, value: 1}]}
  - send: {topic: clicks, key: alice, value: /checkout}
    ask:
      question: Alice checks out again, so her count goes from 1 to 2. What does `toStream` send to `totals`?
      choices:
        - {text: alice → +1, why: "A changelog carries new values, not differences."}
        - {text: alice → 2, why: It sends the whole new value of the row.}
      answer: 2
    say: >-
      `count` writes 2, `toStream` sends 2, and `toTable` stores 2 in place of its 1. Nothing after `count` adds
      anything up.
    light: {topic: totals, key: alice, value: 2, note: "table to stream: its changelog"}
    expect: {checkouts: [{key: alice, value: checked out}], totals: [{key: alice, value: 2}]}
    expect-rows: {counts: [{key: alice, value: 2}]}
  - send: {topic: clicks, key: bob, value: /checkout}
    ask:
      question: Bob checks out, and `counts` gets a second row. How many new records does `totals` get?
      choices:
        - {text: One, why: Only the row that was written.}
        - {text: "Two, one for each row", why: "A changelog has the writes, and never the whole table."}
      answer: 1
    say: Each key has a count of its own. Only bob's row has changed, so only his is sent.
    light: {topic: totals, key: bob, note: only his row}
    expect: {checkouts: [{key: bob, value: checked out}], totals: [{key: bob, value: 1}]}
  - send: {topic: clicks, key: alice, value: /checkout}
    say: >-
      `checkouts` has the events, and all of alice's look alike. `totals` has the table's changelog, which here is the
      whole history of her row: 1, 2, 3.
    light: [{topic: checkouts, key: alice, note: events}, {topic: totals, key: alice, note: her changelog}]
    expect: {checkouts: [{key: alice, value: checked out}], totals: [{key: alice, value: 3}]}
    expect-rows: {counts: [{key: alice, value: 3}, {key: bob, value: 1}]}
  - send: {topic: clicks, key: bob, value: /checkout}
    say: "`toTable` computes nothing. Reading a changelog as a table is enough to get the table back."
    light: [{operator: toStream, note: sends the changelog}, {store: counts-again, key: bob, note: a table again}]
    expect: {checkouts: [{key: bob, value: checked out}], totals: [{key: bob, value: 2}]}
    expect-rows:
      counts: [{key: alice, value: 3}, {key: bob, value: 2}]
      counts-again: [{key: alice, value: 3}, {key: bob, value: 2}]
  - say: >-
      The two tables were equal after every step. A table can be rebuilt anywhere from its changelog, without the clicks
      that made it.
    light: [{store: counts}, {store: counts-again, note: the same rows}]
try:
  do: Get `chen` a count of 2 in `counts-again`, by sending only to `clicks`.
  until: [{store: counts-again, key: chen, value: 2}]
  then: Two `/checkout` clicks did it. The second table never saw them, only chen → 1 and chen → 2.
rule: Aggregating turns events into a table. `toStream` gives its changelog, and `toTable` the same table again.
