format: 1
title: "Versioned tables: the price at the time"
summary: A versioned table looks up the value as of an event's timestamp. A plain table has only its last write.
topology: Trades.java
params: {history: 20m}
topics:
  prices: {}
  trades: {}
  as-of: {}
  latest: {}
view: time
variants:
  - {name: An hour of history, params: {history: 1h}}
intro: >-
  Share prices are kept in two tables, one `versioned` and one `plain`. Each trade is joined to both: `as-of` from the
  versioned one, and `latest` from the plain one.
steps:
  - send: {topic: prices, key: acme, value: €10, at: 10:00}
    say: A versioned table stores each value with the time from which it is valid.
    expect: {as-of: [], latest: []}
  - send: {topic: prices, key: acme, value: €12, at: 10:10}
    say: The plain table overwrites €10. The versioned one keeps it, as the price from 10:00 until 10:10.
    light: {store: versioned}
    expect-rows: {plain: [{key: acme, value: €12}]}
  - send: {topic: trades, key: acme, value: buy, at: 10:04}
    ask:
      question: A trade made at 10:04 arrives only now. Which price does it get from the **plain** table?
      choices:
        - {text: €10, why: "That was the price at 10:04, but the plain table has overwritten it."}
        - {text: €12, why: "A plain table has only its last write, and ignores the time."}
        - {text: None, why: This join refuses no trade for being late.}
      answer: 2
    say: >-
      €12 did not exist yet at 10:04. The versioned join looks up the price **as of** the trade, and gets €10.
    light: [{topic: as-of, note: "versioned: right"}, {topic: latest, note: "plain: wrong"}]
    expect: {as-of: [{key: acme, value: buy at €10}], latest: [{key: acme, value: buy at €12}]}
  - send: {topic: prices, key: acme, value: €11, at: 10:06}
    ask:
      question: "A delayed price arrives: €11, from 10:06. What is the current price afterwards, in each table?"
      choices:
        - {text: €12 in both, why: "The plain table follows offsets, so the delayed record overwrites."}
        - {text: €11 in both, why: "In the versioned table, €11 is valid only from 10:06 until 10:10."}
        - {text: "Versioned €12, plain €11", why: "One goes by timestamp, and the other by offset."}
      answer: 3
    say: The versioned table slots it in between the other two. The plain table takes it for the newest.
    expect-rows: {plain: [{key: acme, value: €11}]}
  - send: {topic: trades, key: acme, value: sell, at: 10:13}
    say: >-
      So a trade at 10:13 gets the right price only from the versioned table. There, a delayed update cannot overwrite
      the present.
    light: [{topic: as-of, value: sell at €12, note: right}, {topic: latest, value: sell at €11, note: wrong}]
    expect: {as-of: [{key: acme, value: sell at €12}], latest: [{key: acme, value: sell at €11}]}
  - send: {topic: prices, key: acme, value: null, at: 10:20}
    say: Trading is halted, and the plain row is gone. In the versioned table, a delete is one more version.
    expect-rows: {plain: []}
  - send: {topic: trades, key: acme, value: buy, at: 10:17}
    say: This trade was made before the halt, so it still has a price. The plain table has nothing to offer it.
    expect: {as-of: [{key: acme, value: buy at €12}], latest: []}
  - send: {topic: prices, key: acme, value: €15, at: 10:30}
    say: Trading resumes. History is kept for 20 minutes behind the newest price, so it now starts at 10:10.
    expect-rows: {plain: [{key: acme, value: €15}]}
  - send: {topic: trades, key: acme, value: sell, at: 10:08}
    ask:
      question: A very late trade arrives, from 10:08. Which of the two joins gives it a price?
      choices:
        - text: Both
          why: "10:08 is before the history, and its price has been replaced, so the versioned table finds none."
        - text: Only the plain one
          why: "The versioned table no longer answers for 10:08, and the plain one gives €15 whatever the time."
        - {text: Neither, why: The plain table has no history to run out of.}
      answer: 2
    say: >-
      Neither join gives the right price, €11: the plain one is wrong, and the versioned one is silent. Make the history
      as long as your events can be late.
    light: {topic: latest, value: sell at €15, note: "wrong: it was €11"}
    expect: {as-of: [], latest: [{key: acme, value: sell at €15}]}
try:
  do: Raise `history` to 30 minutes, under the picture. Does the last trade get its price now?
  until: [{topic: as-of, value: sell at €11}]
  then: "Yes, €11. Its time, 10:08, is inside the history now."
rule: A versioned table orders a key's values by timestamp, deletes included, and answers for as far back as its history.
